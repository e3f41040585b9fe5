"""The one way through: read, replay, render, write."""

from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from generator.output import Written, write
from generator.reading.campaign import Campaign
from generator.reading.read import read
from generator.rendering.conversions import converting
from generator.rules.chronicle import Chronicle
from generator.rules.problems import Problem, Stopped
from generator.rules.replay import replay
from generator.rules.words import counted, full_date
from generator.terminal import Progress, no_progress

if TYPE_CHECKING:
    from generator.rendering.site import Site


class Built(NamedTuple):
    campaign: Campaign
    chronicle: Chronicle
    site: "Site"
    warnings: list[Problem]
    remarks: list[str]

    @property
    def summary(self) -> str:
        pages = counted(sum(name.endswith(".html") for name in self.site), "page")
        warnings = f", with {counted(len(set(self.warnings)), 'warning')}" * bool(self.warnings)
        return f"{pages} as of {full_date(self.campaign.today)}{warnings}"


def chronicle_of(campaign: Campaign) -> Chronicle:
    try:
        return replay(campaign.log, campaign.today)
    except Stopped as stopped:
        raise Stopped(*campaign.warnings, *stopped.problems) from None


def make(root: Path, today: date | None, *, dm: bool = False, progress: Progress = no_progress) -> Built:
    """The site, in memory. Raises Stopped if there are errors."""
    progress("Reading")
    campaign = read(root, today, dm=dm)
    # Other processes convert the Markdown while this one replays and loads the templates.
    with converting(campaign.pages, progress) as conversions:
        chronicle = chronicle_of(campaign)
        from generator.rendering.site import render

        warnings = [*campaign.warnings, *chronicle.game.problems]
        try:
            rendered = render(campaign, chronicle, conversions)
        except Stopped as stopped:
            raise Stopped(*warnings, *stopped.problems) from None
    return Built(campaign, chronicle, rendered.site, warnings + rendered.warnings, campaign.remarks + rendered.remarks)


def save(built: Built, out: Path, progress: Progress = no_progress) -> Written:
    files = built.site.draw(progress, search=True)
    progress("Writing")
    return write(built.campaign.root, out, files)
