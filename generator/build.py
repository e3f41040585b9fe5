"""The one way through: read, replay, render, write."""

from collections.abc import Mapping
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from generator.cache import Cache
from generator.output import Content, Written, sole_writer, write
from generator.problems import Problem, Stopped, Where
from generator.reading.campaign import Campaign
from generator.reading.content.files import Fingerprint, fingerprint
from generator.reading.content.settings import SETTINGS_FILE
from generator.reading.read import read
from generator.reading.revision import revise
from generator.reports.briefing import Briefing
from generator.reports.results import AMEND, earlier_results, edited_rules
from generator.rules.chronicle import Chronicle
from generator.rules.replay import replay
from generator.shelf import Shelf
from generator.site.workers import converting, shelved_texts
from generator.terminal import Progress, no_progress
from generator.words import counted, full_date

if TYPE_CHECKING:
    from generator.site.drawing import Site
    from generator.site.render import Rendered


class Built(NamedTuple):
    campaign: Campaign
    briefing: Briefing
    rendered: "Rendered"
    site: "Site"  # The DM's, in the DM's view.
    warnings: list[Problem]
    state_of_files: Fingerprint  # From before they were read.
    shelf: Shelf | None

    @property
    def remarks(self) -> list[str]:
        return self.campaign.remarks + self.rendered.remarks

    @property
    def origins(self) -> dict[str, str]:
        """By its path in the site, the campaign's file behind each page and attachment."""
        return self.rendered.origins

    def tidy_shelf(self) -> None:
        if self.shelf:
            self.shelf.keep_only(shelved_texts(self.campaign.pages, self.shelf) | self.rendered.shelved)

    @property
    def summary(self) -> str:
        pages = counted(sum(name.endswith(".html") for name in self.site), "page")
        warnings = f", with {counted(len(set(self.warnings)), 'warning')}" if self.warnings else ""
        return f"{pages} as of {full_date(self.campaign.today)}{warnings}"

    @property
    def is_outdated(self) -> bool:
        return fingerprint(self.campaign.root) != self.state_of_files


def chronicle_of(campaign: Campaign) -> Chronicle:
    try:
        return replay(campaign.log, campaign.today)
    except Stopped as stopped:
        problems = [*campaign.warnings, *stopped.problems]
        if edited := edited_rules(campaign, earlier_results(campaign.root / "site")):
            problems.append(Problem("warning", Where(SETTINGS_FILE, 0), edited, AMEND))
        raise Stopped(*problems) from None


def brief(campaign: Campaign) -> Briefing:
    return Briefing(campaign, chronicle_of(campaign))


def make(
    root: Path, today: date | None, *, dm: bool = False, cache: Cache | None = None, progress: Progress = no_progress
) -> Built:
    """The site, in memory. Raises Stopped if there are errors."""
    progress("Reading")
    cache, state_of_files = cache or Cache(), fingerprint(root)
    campaign = read(root, today, cache=cache)
    whole = read(root, campaign.today, dm=True, cache=cache) if dm else None
    # Other processes convert the Markdown while this one replays and loads the templates.
    with converting(campaign.pages + whole.pages if whole else campaign.pages, cache, progress) as fragments:
        briefing = brief(campaign)
        from generator.site.links import Links
        from generator.site.render import render

        warnings = briefing.warnings
        try:
            rendered = render(briefing, lambda: Links(campaign, fragments(), cache, progress), cache)
            warnings += rendered.warnings
            site = rendered.site
            if whole:
                dms = render(brief(whole), lambda: Links(whole, fragments(), cache, progress), cache, players=rendered)
                warnings += [warning for warning in dms.warnings if warning.kind != "hidden name"]
                site = dms.site
        except Stopped as stopped:
            raise Stopped(*warnings, *stopped.problems) from None
    return Built(campaign, briefing, rendered, site, warnings, state_of_files, cache.shelf)


def remake(built: Built, cache: Cache) -> Built | None:
    """The players' site on the same day, if only the text of some pages has changed. Raises Stopped as `make` does."""
    from generator.site.links import Links
    from generator.site.render import render

    campaign, before, now = built.campaign, built.state_of_files, fingerprint(built.campaign.root)
    changed = {file for file in now if now[file] != before.get(file)}
    pages = revise(campaign, changed) if changed and now.keys() == before.keys() else None
    if not pages:
        return None
    # With a cache of its own, so that the versions of a text don't pile up between whole builds.
    with converting(pages, Cache(cache.shelf), no_progress) as fragments:
        earlier = built.rendered.links
        links = Links(campaign, earlier.fragments | fragments(), cache, earlier=earlier)
    rendered = render(built.briefing, lambda: links, cache)
    warnings = built.briefing.warnings + rendered.warnings
    return built._replace(rendered=rendered, site=rendered.site, warnings=warnings, state_of_files=now)


class Outdated(Exception):
    """The files have changed since this build read them, so what it would write may hold a page that is now secret."""


def save(built: Built, out: Path, progress: Progress = no_progress) -> Written:
    files = built.site.draw(progress, search=True)
    progress("Writing")
    return write_if_current(built, out, files)


def write_if_current(built: Built, out: Path, files: Mapping[str, Content]) -> Written:
    """Of two builds, the one that read later wins, whichever is the last to reach the folder."""
    with sole_writer(built.campaign.root, out):
        if built.is_outdated:
            raise Outdated
        built.tidy_shelf()
        return write(built.campaign.root, out, files)
