"""A save to some public pages, read without reading the rest. Any doubt ends it, since reading all is always right."""

from typing import NamedTuple

from generator.cache import Cache
from generator.problems import Refusal, has_errors
from generator.reading.campaign import Campaign
from generator.reading.content import entries
from generator.reading.content.addresses import is_index
from generator.reading.content.dating import Dated, date_entry
from generator.reading.content.events import hired_in, improvised_in
from generator.reading.content.files import read_bytes
from generator.reading.content.header_records import HEADERS, read_header
from generator.reading.content.page import Entry, Page
from generator.reading.content.prose import read_note, read_page, settle_titles
from generator.reading.content.sources import Source, read_source
from generator.reading.content.stray_events import refuse_stray_events
from generator.reading.headers.reader import Reader
from generator.reading.secrets.views import Text
from generator.rules.engine.log import LogEntry


class Revision(NamedTuple):
    source: Source
    fields: dict[str, object]  # Of its page.
    logged: LogEntry | None = None  # For an entry whose header has changed.


def revise(campaign: Campaign, files: set[str]) -> list[Page] | None:
    """Brings the campaign up to date with those files, and gives their pages. None, with nothing changed, if it can't.

    The campaign has a new `log` if it must be replayed.
    """
    pages = [page for page in campaign.pages if page.file in files]
    revisions = {page: revision for page in pages if (revision := _revision(campaign, page))}
    if len(revisions) < len(files):
        return None
    titles = {page: page.title for page in pages}
    for page, revision in revisions.items():
        vars(page).update(revision.fields)
        campaign.sources[page.file] = revision.source
    settle_titles(campaign.pages)
    for page, before in titles.items():
        if page.title != before:
            campaign.targets = campaign.targets.after_retitling(page, before)
    if logged := {page.file: revision.logged for page, revision in revisions.items() if revision.logged}:
        campaign.log = campaign.log._replace(entries=[logged.get(entry.file, entry) for entry in campaign.log.entries])
    return pages


def _revision(campaign: Campaign, page: Page) -> Revision | None:
    before = campaign.sources.get(page.file)
    if not before or not before.document or is_index(page.file):
        return None
    try:
        data = read_bytes(campaign.root / page.file)
        source = read_source(page.file, before.section, data, campaign.policy, campaign.folders.holding(page.file))
        if source.hidden or source.problems or not source.document:
            return None
        has_its_header = source.document._replace(header=before.header, body="") == before.document._replace(body="")
        revision = _of_the_text(campaign, page, source) if has_its_header else None
        return revision or _of_the_whole(campaign, page, before, source)
    except Refusal:
        return None


def _has_words(text: Text) -> bool:
    return any(line.strip() for line in text.lines)


def _of_the_text(campaign: Campaign, page: Page, source: Source) -> Revision | None:
    reader = Reader(page.file, campaign.glossary)
    if source.document and page.kind == "entry":
        refuse_stray_events(source.document, reader)
    new = read_page(source, read_header(source, reader, HEADERS[source.kind]), reader, Cache(), Page)
    # The heading may be the title, and an entry with no words may be only a form.
    if has_errors(reader.problems) or new.heading != page.heading:
        return None
    if not (_has_words(new.text) and _has_words(page.text)):
        return None
    return Revision(source, {"text": new.text, "without_heading": new.without_heading})


def _of_the_whole(campaign: Campaign, page: Page, before: Source, source: Source) -> Revision | None:
    """For a note or an entry with no warning, if all that other files can know of it is the same."""
    if _standing(source) != _standing(before) or any(warning.where.file == page.file for warning in campaign.warnings):
        return None
    reader = Reader(page.file, campaign.glossary)
    revision = None
    if page.kind == "note":
        revision = Revision(source, vars(read_note(source, reader, Cache())))
    elif isinstance(page, Entry):
        revision = _of_an_entry(campaign, page, before, source, reader)
    if not revision or reader.problems or revision.fields["heading"] != page.heading:
        return None
    return revision


def _standing(source: Source) -> tuple[object, ...]:
    return source.kind, source.names, source.labels("aliases", "alias"), bool(source.opts_in)


def _of_an_entry(campaign: Campaign, page: Entry, before: Source, source: Source, reader: Reader) -> Revision | None:
    was, dated = (
        date_entry(it, campaign.settings.date_key, campaign.glossary.date_order, campaign.today)
        for it in (before, source)
    )
    if not dated.day or _bearing(dated) != _bearing(was) or _amends(dated) or _amends(was):
        return None
    # A hidden entry that doesn't say whether it counts becomes an error once a later one has a roll.
    if any(warning.kind == "draft" for warning in campaign.warnings):
        return None
    new, header = entries.read_public_page(dated, reader, Cache())
    if new.world_date != page.world_date:
        return None
    new.world_days = page.world_days
    logged = entries.read_log(dated, new, header.party, reader, campaign.presets[page.file], Cache())
    return Revision(source, vars(new), logged)


def _bearing(dated: Dated) -> tuple[object, ...]:
    """What an entry means for the reading of the others: its place in the order, and the names that it brings."""
    labels = dated.source.secret_labels
    names = (hired_in(dated.events, labels), improvised_in(dated.events, labels)) if dated.events else ({}, {})
    return dated.day, dated.session, dated.problem, names


def _amends(dated: Dated) -> bool:
    return bool(dated.events and any("amend" in event.fields for event in dated.events.items))
