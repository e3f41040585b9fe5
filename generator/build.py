"""The one way through: read, replay, render, write."""

from collections.abc import Iterable, Mapping
from datetime import date
from pathlib import Path
from typing import NamedTuple

from generator.cache import Cache
from generator.disk_cache import DiskCache
from generator.output import Content, Written, sole_writer, write
from generator.problems import Problem, Stopped
from generator.reading.campaign import Campaign
from generator.reading.content.files import Fingerprint, fingerprint, is_markdown
from generator.reading.read import read
from generator.reading.revision import revise
from generator.reports.briefing import Briefing
from generator.reports.replaying import HeadStart, brief
from generator.reports.results import levels_without_hp
from generator.site.contents import Rendered, render
from generator.site.lazy_site import Site
from generator.site.links.converting import convert, prefetch_fragments
from generator.site.links.resolver import Links
from generator.terminal import Progress, no_progress
from generator.words import counted, full_date
from generator.workers import WORTH_A_POOL, Workers, can_fork

NO_FEED = "Left out the Atom feed, the sitemap and preview pictures, which need `url` in campaign.yml."


class Built(NamedTuple):
    campaign: Campaign
    briefing: Briefing
    rendered: Rendered
    site: Site  # The DM's, in the DM's view.
    warnings: list[Problem]
    state_of_files: Fingerprint  # From before they were read.
    disk: DiskCache | None

    @property
    def remarks(self) -> list[str]:
        return self.campaign.remarks + self.rendered.remarks

    def first_remarks(self, before: bytes, had_feed: bool) -> list[str]:
        """What is worth saying once. `before` are the earlier site's results, which are empty if there was none."""
        remarks = levels_without_hp(self.briefing, before)
        if not self.campaign.settings.url and (had_feed or not before):
            remarks.append(NO_FEED)
        return remarks

    def tidy_disk_cache(self) -> None:
        if self.disk:
            self.disk.keep_only(self.rendered.cached)

    @property
    def summary(self) -> str:
        pages = counted(sum(name.endswith(".html") for name in self.site), "page")
        warnings = f", with {counted(len(set(self.warnings)), 'warning')}" if self.warnings else ""
        return f"{pages} as of {full_date(self.campaign.today)}{warnings}"

    @property
    def is_outdated(self) -> bool:
        return fingerprint(self.campaign.root) != self.state_of_files


def _markdown_in(files: Fingerprint) -> int:
    """In bytes."""
    return sum(size for file, (_, _, size, _) in files.items() if is_markdown(file))


def make(
    root: Path, today: date | None, *, dm: bool = False, cache: Cache | None = None, progress: Progress = no_progress
) -> Built:
    """The site, in memory. Raises Stopped if there are errors."""
    progress("Reading")
    cache = cache or Cache()
    state_of_files = fingerprint(root)
    if can_fork() and _markdown_in(state_of_files) > WORTH_A_POOL:
        cache.workers.start()
    campaign = read(root, today, cache=cache)
    prefetch_fragments(campaign.pages, campaign.locale, cache)
    briefing = brief(campaign)
    warnings = briefing.warnings
    try:
        links = Links(campaign, convert(campaign.pages, campaign.locale, cache, progress), cache, progress)
        rendered = render(briefing, links, cache)
        warnings += rendered.warnings
        site = rendered.site
        if dm:
            whole = read(root, campaign.today, dm=True, cache=cache)
            prefetch_fragments(whole.pages, whole.locale, cache)
            dms = render(
                brief(whole), Links(whole, convert(whole.pages, whole.locale, cache), cache), cache, players=rendered
            )
            warnings += [warning for warning in dms.warnings if warning.kind != "hidden name"]
            site = dms.site
    except Stopped as stopped:
        raise Stopped(*warnings, *stopped.problems) from None
    return Built(campaign, briefing, rendered, site, warnings, state_of_files, cache.disk)


def remake(built: Built, cache: Cache, head_start: HeadStart | None = None, saved: Iterable[str] = ()) -> Built | None:
    """The players' site on the same day, if the files that changed can be read alone. Raises Stopped as `make` does.

    `built` stays as it is. The files in `saved` are read again even if they look the same, as on Windows they may.
    """
    before = built.state_of_files
    now = fingerprint(built.campaign.root)
    changed = {file for file in now if now[file] != before.get(file)} | (now.keys() & saved)
    campaign = revise(built.campaign, changed) if changed and now.keys() == before.keys() else None
    if not campaign:
        return None
    if campaign.log is built.campaign.log:
        briefing = built.briefing.with_pages_of(campaign)
    else:
        briefing = brief(campaign, head_start)
    earlier = built.rendered.links
    # With a cache of its own, so that the versions of a text don't pile up between whole builds.
    new = convert([page for page in campaign.pages if page.file in changed], campaign.locale, Cache())
    fragments = {page: new.get(page) or earlier.fragments[page] for page in campaign.pages}
    links = Links(campaign, fragments, cache, earlier=earlier)
    rendered = render(briefing, links, cache)
    return Built(campaign, briefing, rendered, rendered.site, briefing.warnings + rendered.warnings, now, built.disk)


class Outdated(Exception):
    """The files have changed since this build read them, so what it would write may hold a page that is now secret."""


def save(built: Built, out: Path, progress: Progress = no_progress, workers: Workers | None = None) -> Written:
    files = built.site.draw_and_index(progress, workers)
    progress("Writing")
    return write_if_current(built, out, files)


def write_if_current(built: Built, out: Path, files: Mapping[str, Content]) -> Written:
    """Of two builds, the one that read later wins, whichever is the last to reach the folder."""
    with sole_writer(built.campaign.root, out):
        if built.is_outdated:
            raise Outdated
        built.tidy_disk_cache()
        return write(built.campaign.root, out, files)
