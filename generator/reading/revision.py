"""A save to some public pages, read without reading the rest. Any doubt ends it, since reading all is always right."""

from dataclasses import replace
from typing import NamedTuple

from generator.cache import Cache
from generator.problems import Refusal, has_errors
from generator.reading.campaign import Campaign
from generator.reading.content import entries
from generator.reading.content.addresses import is_index
from generator.reading.content.dating import Dated, date_entry
from generator.reading.content.events import hired_in, improvised_in
from generator.reading.content.files import NONE_UNSAVED, Unsaved, read_bytes
from generator.reading.content.header_records import HEADERS, read_header
from generator.reading.content.page import Entry, Page
from generator.reading.content.prose import read_note, read_page, settle_titles
from generator.reading.content.sources import Source, read_source
from generator.reading.content.stray_events import refuse_stray_events
from generator.reading.headers.reader import Reader
from generator.rules.engine.log import LogEntry


class _Revision(NamedTuple):
    source: Source
    page: Page
    logged: LogEntry | None = None  # For an entry whose header has changed.


def revise(campaign: Campaign, files: set[str], unsaved: Unsaved = NONE_UNSAVED) -> Campaign | None:
    """The campaign with these files read again, or None if all must be. Its `log` is new only if it has changed."""
    revisions = {page: _revision(campaign, page, unsaved) for page in campaign.pages if page.file in files}
    found = [revision for revision in revisions.values() if revision]
    if len(found) < len(files):
        return None
    new = {revision.page.file: revision.page for revision in found}
    pages = [new.get(page.file, page) for page in campaign.pages]
    settle_titles(list(new.values()), among=pages)
    log = campaign.log
    if logged := {revision.page.file: revision.logged for revision in found if revision.logged}:
        log = log._replace(entries=[logged.get(entry.file, entry) for entry in log.entries])
    return replace(
        campaign,
        pages=pages,
        entries=[page for page in pages if isinstance(page, Entry)],
        log=log,
        targets=campaign.targets.with_pages(new),
        sources=campaign.sources | {revision.page.file: revision.source for revision in found},
    )


def _revision(campaign: Campaign, page: Page, unsaved: Unsaved) -> _Revision | None:
    before = campaign.sources.get(page.file)
    if not before or not before.document or is_index(page.file):
        return None
    try:
        data = unsaved[page.file] if page.file in unsaved else read_bytes(campaign.root / page.file)
        source = read_source(page.file, before.section, data, campaign.policy, campaign.folders.holding(page.file))
        if source.hidden or source.problems or not source.document:
            return None
        if source.document._replace(header=before.header, body="") == before.document._replace(body=""):
            revision = _of_the_text(campaign, page, source)
            if revision:
                return revision
        return _of_the_whole(campaign, page, before, source)
    except Refusal:
        return None


def _of_the_text(campaign: Campaign, page: Page, source: Source) -> _Revision | None:
    """For any page whose header is as it was."""
    reader = Reader(page.file, campaign.glossary)
    if source.document and page.kind == "entry":
        refuse_stray_events(source.document, reader)
    new = read_page(source, read_header(source, reader, HEADERS[source.kind]), reader, Cache(), Page)
    # The heading may be the title, and an entry with no words may be only a form.
    if has_errors(reader.problems) or new.heading != page.heading or not (new.text.has_words and page.text.has_words):
        return None
    return _Revision(source, replace(page, text=new.text, without_heading=new.without_heading))


def _of_the_whole(campaign: Campaign, page: Page, before: Source, source: Source) -> _Revision | None:
    """For a note or an entry with no warning, if all that other files can know of it is the same."""
    if _identity(source) != _identity(before) or any(warning.where.file == page.file for warning in campaign.warnings):
        return None
    reader = Reader(page.file, campaign.glossary)
    revision = None
    if page.kind == "note":
        revision = _Revision(source, read_note(source, reader, Cache()))
    elif isinstance(page, Entry):
        revision = _of_an_entry(campaign, page, before, source, reader)
    if not revision or reader.problems or revision.page.heading != page.heading:
        return None
    return revision


def _identity(source: Source) -> tuple[object, ...]:
    return source.kind, source.names, bool(source.opts_in)


def _of_an_entry(campaign: Campaign, page: Entry, before: Source, source: Source, reader: Reader) -> _Revision | None:
    was = date_entry(before, campaign.settings.date_key, campaign.glossary.date_order, campaign.today)
    dated = date_entry(source, campaign.settings.date_key, campaign.glossary.date_order, campaign.today)
    if not dated.day or _order_and_names(dated) != _order_and_names(was) or _amends(dated) or _amends(was):
        return None
    # A hidden entry that doesn't say whether it counts becomes an error once a later one has a roll.
    if any(warning.kind == "draft" for warning in campaign.warnings):
        return None
    new, header = entries.read_public_page(dated, reader, Cache())
    if new.world_date != page.world_date:
        return None
    new.world_days = page.world_days
    logged = entries.read_log(dated, new, header.party, reader, campaign.presets[page.file], Cache())
    return _Revision(source, new, logged)


def _order_and_names(dated: Dated) -> tuple[object, ...]:
    """What an entry means for the reading of the others: its place in the order, and the names that it brings."""
    labels = dated.source.secret_labels
    names = (hired_in(dated.events, labels), improvised_in(dated.events, labels)) if dated.events else ({}, {})
    return dated.day, dated.session, dated.problem, names


def _amends(dated: Dated) -> bool:
    return bool(dated.events and any("amend" in event.fields for event in dated.events.items))
