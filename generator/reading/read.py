"""The first step: a campaign's folder to a Campaign."""

from collections.abc import Iterator
from datetime import date
from pathlib import Path

from generator.markup.syntax import folded
from generator.reading.campaign import Campaign
from generator.reading.cast import Cast
from generator.reading.exclusions import Exclusions
from generator.reading.files import list_files
from generator.reading.journal import Journal
from generator.reading.nodes import Node
from generator.reading.pages import Page, address_of
from generator.reading.records import Reader
from generator.reading.secrets.inventory import Secret, header_secrets
from generator.reading.settings import SETTINGS_FILE, Settings, read_settings
from generator.reading.sources import Source, Sources
from generator.reading.stories import Stories
from generator.reading.withheld import Withheld
from generator.rules.problems import Problem, Stopped, Where, did_you_mean, has_errors
from generator.rules.replay import Log


def read(root: Path, today: date | None = None, *, dm: bool = False) -> Campaign:
    """Raises Stopped with every problem found, if any is an error."""
    reader = Reader()
    configured = read_settings(reader, root)
    settings = configured[0] if configured else None
    exclusions = Exclusions(settings.exclude if settings else ())
    files = list_files(root, "content", reader.problems, exclusions) if (root / "content").is_dir() else []
    today = today or (settings.today() if settings else date.max)
    found = Sources(reader, root, files, settings, today)
    sources = found.read()
    if not configured:
        raise Stopped(*reader.problems)
    settings, options, header = configured

    stories = Stories(reader, dm=dm)
    cast = Cast(stories, settings.rules, options.dc_table, today)
    journal = Journal(stories, settings, today)
    withheld = Withheld(found, sources, exclusions.paths)
    reader.hidden_names = withheld.hidden_names()
    withheld.early = [s for s in sources if not s.hidden and (journal.is_early(s) or cast.is_early(s))]
    reader.unpublished_names = withheld.unpublished_names()
    cast.read(sources)
    journal.read(sources)
    pages: list[Page] = [*journal.entries, *cast.pages, *_notes(stories, sources, withheld.early)]
    if dm:
        pages += withheld.unread_pages(stories)
    stories.settle_titles()

    reader.problems += _settle_addresses(pages)
    reader.problems += _idle_settings(settings, header, files, exclusions)
    if has_errors(reader.problems):
        raise Stopped(*reader.problems)

    campaign = Campaign(
        root=root,
        settings=settings,
        today=today,
        dm=dm,
        pages=pages,
        entries=journal.entries,
        catalogue=cast.catalogue,
        log=Log(settings.rules, options, cast.sheets, journal.log),
        targets=withheld.targets([page for page in pages if page not in journal.anonymous]),
        reader=reader,
        warnings=reader.problems,
        next_session=journal.next_session,
        handles=cast.handles,
        remarks=journal.remarks + withheld.remarks(),
    )
    if dm:
        campaign.targets.behind = withheld.dms_targets(pages)
        in_settings = [
            Secret(Where(SETTINGS_FILE, node.line), "part of a value", marker)
            for key in ("title", "description")
            for node, marker in header_secrets(header.fields.get(key, Node("", 0)), reader.labels)
        ]
        campaign.secrets = sorted([*withheld.secrets(), *stories.secrets, *in_settings])
    return campaign


def _notes(stories: Stories, sources: list[Source], early: list[Source]) -> Iterator[Page]:
    for source in sources:
        if source.kind not in ("note", "intro") or not source.document:
            continue
        secret = ""
        if source.hidden:
            secret = f"Hidden from the players by {source.hidden.marker}"
        elif source in early:
            secret = "Not published until its date"
        if stories.dm or not secret:
            stories.reader.file = source.file
            yield stories.add(source, Page, secret)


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


def _idle_settings(settings: Settings, header: Node, files: list[str], exclusions: Exclusions) -> Iterator[Problem]:
    folders = {folded(file.removeprefix("content/").partition("/")[0]) for file in files}
    for folder in settings.publish:
        if not any(folded(file).startswith(folded(f"content/{folder}/")) for file in files):
            where = Where(SETTINGS_FILE, header.fields["publish"].line)
            remedy = did_you_mean(folder, folders, "Add it, or take it out of `publish`.")
            yield Problem("warning", where, f'there is nothing in a folder "content/{folder}"', remedy)
    for pattern in exclusions.unused:
        where = Where(SETTINGS_FILE, header.fields["exclude"].line)
        paths = {path for file in files for path in (file, file.rpartition("/")[0])}
        remedy = did_you_mean(
            pattern, {path.removeprefix("content/") for path in paths}, "Give its path from content/."
        )
        yield Problem("warning", where, f'`exclude` leaves nothing out for "{pattern}"', remedy)
