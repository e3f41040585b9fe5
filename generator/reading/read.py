"""The first step: a campaign's folder to a Campaign."""

from collections.abc import Iterable
from datetime import date
from pathlib import Path

from generator.markup.syntax import folded
from generator.reading.campaign import Campaign
from generator.reading.cast import Cast
from generator.reading.files import is_markdown, list_files
from generator.reading.journal import Journal
from generator.reading.pages import Page
from generator.reading.records import Reader
from generator.reading.settings import SETTINGS_FILE, read_settings
from generator.reading.sources import Source, read_sources
from generator.reading.stories import Stories
from generator.reading.targets import Nothing, Targets
from generator.rules.problems import Problem, Stopped, Where, did_you_mean, has_errors
from generator.rules.replay import Log
from generator.rules.words import counted


def read(root: Path, today: date | None = None, *, dm: bool = False) -> Campaign:
    """Raises Stopped with every problem found, if any is an error."""
    reader = Reader()
    configured = read_settings(reader, root)
    files = list_files(root, "content", reader.problems) if (root / "content").is_dir() else []
    sources = read_sources(reader, root, files, configured[0] if configured else None)
    if not configured:
        raise Stopped(*reader.problems)
    settings, options, header = configured
    today = today or settings.today()

    hidden_names = _names(source for source in sources if source.hidden) - _names(s for s in sources if not s.hidden)
    reader.spells_a_secret = lambda name: folded(name.partition("#")[0].rpartition("/")[2]) in hidden_names
    stories = Stories(reader, dm=dm)
    cast = Cast(stories, settings.rules, options.dc_table, today)
    cast.read(sources)
    journal = Journal(stories, settings, today)
    journal.read(sources)
    pages: list[Page] = [*journal.entries, *cast.pages]
    for source in sources:
        if source.kind in ("note", "intro") and source.document:
            reader.file, withheld = source.file, source.hidden or source in journal.future
            if dm or not withheld:
                pages.append(stories.add(source, Page, "Hidden from the players" * withheld))
    stories.settle_titles()

    reader.problems += _shared_addresses(pages)
    folders = {folded(file.removeprefix("content/").partition("/")[0]) for file in files}
    for folder in settings.publish:
        if not any(folded(file).startswith(folded(f"content/{folder}/")) for file in files):
            where = Where(SETTINGS_FILE, header.fields["publish"].line)
            remedy = did_you_mean(folder, folders, "Add it, or take it out of `publish`.")
            reader.problems.append(
                Problem("warning", where, f'there is nothing in a folder "content/{folder}"', remedy)
            )
    if has_errors(reader.problems):
        raise Stopped(*reader.problems)

    unlisted = sorted(set(filter(is_markdown, files)) - {source.file for source in sources})
    targets = Targets()
    for file in files:
        if not is_markdown(file):
            targets.add_attachment(file)
    for file in unlisted:
        targets.withhold(file, Nothing.UNPUBLISHED)
    for source in (*journal.future, *cast.not_joined):
        targets.withhold(source.file, Nothing.UNPUBLISHED, source.names)
    for source in (source for source in sources if source.hidden):
        targets.withhold(source.file, Nothing.HIDDEN, [*source.names, *source.labels("title")])
    for page in pages:
        if page not in journal.anonymous:
            targets.add_page(page)

    remarks = journal.remarks
    if unlisted:
        remarks.append(f"Left out {counted(len(unlisted), 'Markdown file')} outside the published folders.")
    if hidden := sum(source.hidden for source in sources):
        remarks.append(f"Kept {counted(hidden, 'page')} hidden from the players.")
    return Campaign(
        root=root,
        settings=settings,
        today=today,
        dm=dm,
        pages=pages,
        entries=journal.entries,
        catalogue=cast.catalogue,
        log=Log(settings.rules, options, cast.sheets, journal.log),
        targets=targets,
        reader=reader,
        warnings=reader.problems,
        last_session=journal.last_session,
        handles=cast.handles,
        remarks=remarks,
    )


def _names(sources: Iterable[Source]) -> set[str]:
    return {folded(name) for source in sources for name in source.names}


def _shared_addresses(pages: list[Page]) -> Iterable[Problem]:
    owners: dict[str, str] = {}
    for page in pages:
        if (other := owners.setdefault(page.address, page.file)) != page.file:
            message = f"this file and {other} would both be the page {page.address}"
            yield Problem("error", Where(page.file), message, "Rename one of them.")
