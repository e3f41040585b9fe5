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
from generator.reports.briefing import Briefing
from generator.reports.results import AMEND, earlier_results, edited_rules
from generator.rules.chronicle import Chronicle
from generator.rules.replay import replay
from generator.site.workers import converting
from generator.terminal import Progress, no_progress
from generator.words import counted, full_date

if TYPE_CHECKING:
    from generator.site.render import Site


class Built(NamedTuple):
    campaign: Campaign
    briefing: Briefing
    site: "Site"
    warnings: list[Problem]
    remarks: list[str]
    origins: dict[str, str]  # By its path in the site, the campaign's file behind each page and attachment.
    state_of_files: Fingerprint  # From before they were read.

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
        from generator.site.render import render

        warnings = briefing.warnings
        try:
            rendered = render(briefing, fragments, cache)
            warnings += rendered.warnings
            site = rendered.site
            if whole:
                dms = render(brief(whole), fragments, cache, players=rendered)
                warnings += [warning for warning in dms.warnings if warning.kind != "hidden name"]
                site = dms.site
        except Stopped as stopped:
            raise Stopped(*warnings, *stopped.problems) from None
    remarks = campaign.remarks + rendered.remarks
    return Built(campaign, briefing, site, warnings, remarks, rendered.origins, state_of_files)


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
        return write(built.campaign.root, out, files)
