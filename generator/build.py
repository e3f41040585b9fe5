"""The one way through: read, replay, render, write."""

from collections.abc import Callable
from datetime import date
from pathlib import Path
from typing import NamedTuple, cast

from generator.output import Content, Written, write
from generator.reading.campaign import Campaign
from generator.reading.read import read
from generator.rendering.conversions import converting
from generator.rendering.results import RESULTS, changes
from generator.rules.chronicle import Chronicle
from generator.rules.problems import Problem, Stopped
from generator.rules.replay import replay
from generator.rules.words import counted, full_date
from generator.terminal import Progress, no_progress

MOST_NEWS = 20


class Built(NamedTuple):
    campaign: Campaign
    chronicle: Chronicle
    site: dict[str, Content]  # All of it but the search index.
    search: Callable[[], dict[str, bytes]]  # Waits for the index.
    warnings: list[Problem]
    remarks: list[str]

    @property
    def results(self) -> bytes:
        return cast(bytes, self.site[RESULTS])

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


def make(
    root: Path, today: date | None, *, dm: bool = False, eager_search: bool = False, progress: Progress = no_progress
) -> Built:
    """The site, in memory. Raises Stopped if there are errors."""
    progress("Reading")
    campaign = read(root, today, dm=dm)
    # Other processes convert the Markdown while this one replays and loads the templates.
    with converting(campaign.pages, progress) as conversions:
        chronicle = chronicle_of(campaign)
        from generator.rendering.site import render

        warnings = [*campaign.warnings, *chronicle.game.problems]
        try:
            rendered = render(campaign, chronicle, conversions, progress, eager_search=eager_search)
        except Stopped as stopped:
            raise Stopped(*warnings, *stopped.problems) from None
    return Built(
        campaign,
        chronicle,
        rendered.site,
        rendered.search.files,
        warnings + rendered.warnings,
        campaign.remarks + rendered.remarks,
    )


def save(built: Built, index: dict[str, bytes], out: Path) -> Written:
    return write(built.campaign.root, out, {**built.site, **index})


def earlier_results(out: Path) -> bytes:
    """How the events came out in the site that is there now."""
    try:
        return (out / RESULTS).read_bytes()
    except OSError:
        return b""


def news(built: Built, before: bytes) -> list[str]:
    """What an edit has changed in earlier entries."""
    changed = list(changes(built.campaign, before, built.results))
    more = [f"… and {len(changed) - MOST_NEWS:,} more."] * (len(changed) > MOST_NEWS)
    return (
        ["An edit changed earlier results:", *(f"  {line}" for line in changed[:MOST_NEWS] + more)] if changed else []
    )
