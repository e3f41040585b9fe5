"""The first step: a campaign's folder to a Campaign."""

from collections.abc import Iterator
from datetime import date, timedelta
from pathlib import Path

from generator.cache import Cache
from generator.language.locale import Locale
from generator.problems import Problem, Stopped, Where, has_errors
from generator.reading.campaign import Campaign
from generator.reading.content.addresses import address_of
from generator.reading.content.cast import Cast, joins_later
from generator.reading.content.files import NONE_UNSAVED, Unsaved
from generator.reading.content.idle_settings import idle_settings
from generator.reading.content.journal import Journal
from generator.reading.content.language import read_locale, remarks_on_language
from generator.reading.content.page import Page
from generator.reading.content.prose import read_note, settle_titles
from generator.reading.content.settings import (
    SETTINGS_FILE,
    Configuration,
    read_settings,
    spelled_in_settings,
    with_fall_table,
)
from generator.reading.content.sources import Source
from generator.reading.content.survey import Survey
from generator.reading.content.targets import Targets
from generator.reading.content.withheld import Withheld
from generator.reading.headers.names import Glossary
from generator.reading.headers.reader import Reader
from generator.reading.secrets.inventory import Secret
from generator.rules.replay import Log


def read(
    root: Path,
    today: date | None = None,
    *,
    dm: bool = False,
    stories: bool = True,
    cache: Cache | None = None,
    unsaved: Unsaved = NONE_UNSAVED,
) -> Campaign:
    """Raises Stopped with every problem found, if any is an error.

    Without `stories`, pages have no text and no heading, a fault in a text goes unreported, and all is in English.
    """
    cache = cache or Cache()
    glossary = Glossary(dm=dm, with_stories=stories)
    reader = Reader(SETTINGS_FILE, glossary)
    configuration = _configuration(root, reader, today, cache)
    settings = configuration.settings
    today = today or settings.today()
    survey = Survey(root, settings, glossary, today, cache, unsaved)

    locale = read_locale(root, settings, cache, reader.problems) if stories else Locale(settings.terms)

    journal = Journal(survey.sources, settings, glossary, today, cache)
    not_joined = [source for source in survey.sources if not source.hidden and joins_later(source, glossary, today)]
    withheld = Withheld(survey, journal.early + not_joined)
    glossary.hidden_names = withheld.hidden_names()
    glossary.unpublished_names = withheld.unpublished_names()
    cast = Cast(configuration, glossary, today, cache)
    cast.read(survey.sources)
    rules = configuration.rules
    with reader.reporting():
        rules = with_fall_table(configuration, reader)
    journal.read(locale, being_written=unsaved)
    notes = _Notes(survey.sources, journal)
    pages = [*journal.entries, *cast.pages, *notes.pages]
    if dm:
        pages += withheld.unread_pages(glossary, cache)
    settle_titles(pages, among=pages)

    problems = [*reader.problems, *survey.problems, *cast.problems, *journal.problems, *notes.problems]
    problems += _settle_addresses(pages)
    problems += idle_settings(configuration, survey)
    problems += spelled_in_settings(configuration.header, glossary)
    if has_errors(problems):
        raise Stopped(*problems)

    targets = withheld.targets([page for page in pages if page not in journal.anonymous])
    secrets = []
    if dm:
        targets.behind = withheld.dms_targets(pages)
        secrets = [*withheld.secrets(), *reader.secrets(), *cast.secrets, *journal.secrets, *notes.secrets]
        secrets += [secret for page in pages for secret in page.secrets]
        secrets += _pins_to_hidden_pages(pages, targets)
    return Campaign(
        root=root,
        settings=settings,
        today=today,
        dm=dm,
        pages=pages,
        entries=journal.entries,
        catalogue=cast.catalogue,
        log=Log(settings.rules, rules, cast.sheets, journal.log, journal.clock, glossary.terms, cast.catalogue),
        targets=targets,
        glossary=glossary,
        warnings=problems,
        next_session=journal.next_session,
        sources={source.file: source for source in survey.sources if not source.hidden},
        presets=journal.presets,
        preset=journal.preset,
        policy=survey.policy,
        folders=survey.folders,
        locale=locale,
        world=journal.world,
        secrets=sorted(secrets),
        remarks=journal.remarks + withheld.remarks() + (remarks_on_language(root, settings) if stories else []),
    )


def dated_journal(root: Path, today: date | None, cache: Cache, *, earlier_by: timedelta) -> Journal:
    """The entries in their order, with none of them read. Without `today`, it is the day that it was `earlier_by`."""
    reader = Reader(SETTINGS_FILE, Glossary(with_stories=False))
    settings = _configuration(root, reader, today, cache).settings
    today = today or settings.today(earlier_by)
    survey = Survey(root, settings, reader.glossary, today, cache)
    if has_errors(survey.problems):
        raise Stopped(*survey.problems)
    return Journal(survey.sources, settings, reader.glossary, today, cache)


def _configuration(root: Path, reader: Reader, today: date | None, cache: Cache) -> Configuration:
    configuration = read_settings(reader, root)
    if not configuration:
        raise Stopped(*reader.problems, *Survey(root, None, reader.glossary, today or date.max, cache).problems)
    return configuration


class _Notes:
    """The notes and the folders' introductions."""

    def __init__(self, sources: list[Source], journal: Journal) -> None:
        self.pages: list[Page] = []
        self.problems: list[Problem] = []
        self.secrets: list[Secret] = []
        for source in sources:
            if source.kind not in ("note", "intro") or not source.document:
                continue
            why = _why_withheld(source, journal)
            if journal.glossary.dm or not why:
                reader = Reader(source.file, journal.glossary)
                self.pages.append(read_note(source, reader, journal.cache, why))
                self.problems += reader.problems
                self.secrets += reader.secrets()


def _why_withheld(note: Source, journal: Journal) -> str:
    if note.hidden:
        return f"Hidden from the players by {note.hidden.marker}"
    return "Not published until its date" if note.intro and note in journal.early else ""


def _pins_to_hidden_pages(pages: list[Page], targets: Targets) -> Iterator[Secret]:
    for page in pages:
        if page.secret or not page.map:
            continue
        for pin in page.map.pins:
            target = targets.find(pin.place.target, page.file) if pin.place.target and not pin.is_secret else None
            if isinstance(target, Page) and target.secret:
                yield Secret(Where(page.file, pin.place.line), "a pin", "leading to a page that the players don't have")


def _settle_addresses(pages: list[Page]) -> Iterator[Problem]:
    """In the DM's view a hidden page gives way, since it takes no address on the players' site."""
    owners: dict[str, str] = {}
    listings = {address_of(page.section) for page in pages}
    for page in sorted(pages, key=lambda page: bool(page.secret)):
        while page.secret and (page.address in owners or (page.address in listings and page.kind != "intro")):
            page.address += "hidden/"
        if (other := owners.setdefault(page.address, page.file)) != page.file:
            message = f"this file and {other} would both be the page {page.address}"
            yield Problem("error", Where(page.file), message, "Rename one of them.")
