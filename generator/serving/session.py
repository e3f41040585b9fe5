"""The loop: wait for a change or for midnight, build, and show the result or the error."""

import gc
import threading
import time
from collections.abc import Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from datetime import date
from pathlib import Path
from urllib.parse import unquote, urlsplit

from generator.build import Built, Outdated, make, remake, write_if_current
from generator.cache import Cache
from generator.disk_cache import DiskCache
from generator.foreground import Foreground
from generator.output import MANIFEST, Content
from generator.problems import Problem, Stopped, Where
from generator.reading.campaign import Campaign
from generator.reports.replaying import HeadStart
from generator.reports.results import earlier_results, news, results
from generator.serving.screen import Screen, Showing
from generator.serving.watcher import Watcher
from generator.terminal import Progress, describe, progress, report, say

BROWSERS_TURN = 0.1  # Seconds for the browser to fetch its page before the rest are drawn.
BUILDS_A_COLLECTION = 4
STALE_FOLDER = "site/ is out of date, and may hold what is now hidden. It will be written as soon as it can be."


class Session:
    def __init__(self, root: Path, today: date | None, *, dm: bool = False) -> None:
        self.root = root
        self.dm = dm
        self.screen = Screen()
        self.foreground = Foreground()  # The desk's requests.
        self.fixed_day = today
        self.built: Built | None = None  # The last good one.
        self.day: date | None = None
        self.results = earlier_results(root / "site")
        self.told: set[Problem | str] = set()
        self.cache = Cache(None if dm else DiskCache(root, writes=True))
        self.head_start: HeadStart | None = None
        self.builds = 0
        self.building = threading.Lock()
        # Indexing and writing come after the page is on screen, one build at a time.
        self.background = ThreadPoolExecutor(1)
        self.work: Future[None] | None = None
        self.unsaved: tuple[Built, dict[str, Content]] | None = None
        self.unwritten = ""  # Why site/ could not be written, the last time that it was tried.
        self.missed_a_change = False
        self.failed = False  # The files as they are now have an error.

    def today(self) -> date | None:
        return self.fixed_day or (self.built.campaign.settings.today() if self.built else None)

    def make(self, show: Progress, saved: Iterable[str]) -> Built:
        is_current = self.built and not self.failed and self.built.campaign.today == self.today()
        if self.built and is_current and not self.dm:
            revised = remake(self.built, self.cache, self.head_start, saved)
            if revised:
                return revised
        built = make(self.root, self.fixed_day, dm=self.dm, cache=self.cache, progress=show)
        self.cache.sweep()
        return built

    def rebuild(self, saved: Iterable[str] = ()) -> None:
        """Builds, and shows the result. `saved` are the files that the watcher saw being written."""
        began = time.monotonic()
        self.day = self.today()
        self.missed_a_change = False
        try:
            with self.building, self.cache.workers, progress() as show:
                earlier = self.built
                built = self.make(show, saved)
                if any((self.root / "templates").rglob("*.html")):
                    built.site.draw(show)  # The DM's own templates may fail on any page.
                self.built = built
                self.day = built.campaign.today
        except Stopped as stopped:
            self.fail(stopped)
            return
        except OSError as error:  # A folder went away while it was being read.
            self.fail(Stopped(Problem("error", Where("", 0), str(error))))
            return
        self.failed = False
        sub_path = unquote(urlsplit(built.campaign.settings.url).path) or "/"
        search: Future[dict[str, Content]] = Future()
        warnings = describe(self.root, built.warnings)
        self.screen.show(Showing(built.site, search, "", sub_path, self.unwritten, warnings, len(set(built.warnings))))
        before = self.results
        if not earlier or earlier.briefing.chronicle is not built.briefing.chronicle:
            self.results = results(built.briefing)
        # What was said at the last save isn't said again.
        report(self.root, (warning for warning in built.warnings if warning not in self.told))
        had_feed = "feed.xml" in earlier.site if earlier else (self.root / "site" / "feed.xml").exists()
        remarks = [*built.first_remarks(before, had_feed), *(it for it in built.remarks if it not in self.told)]
        for line in (*news(built.campaign, before, self.results), *remarks):
            say(line)
        self.told = {*built.warnings, *built.remarks}
        self.work = self.background.submit(self.finish, built, search, time.monotonic() - began)

    def finish(self, built: Built, search: Future[dict[str, Content]], seconds: float) -> None:
        def give_way(step: str, done: int = 0, total: int = 0) -> None:
            self.foreground.give_way()
            with self.building:
                if self.built is not built:
                    raise Outdated

        if self.built is built:
            time.sleep(BROWSERS_TURN)
            self.foreground.give_way()
        if self.built is built:
            self.get_ahead(built.campaign)
        self.builds += 1
        if self.builds % BUILDS_A_COLLECTION == 0:
            gc.collect()  # A build's parts refer to each other, and the command has made collections rare.
        files: dict[str, Content] = {}
        try:
            files = built.site.draw_and_index(give_way)
        except Stopped as stopped:
            self.fail(stopped)
            return
        except Outdated:
            pass  # The newer build does the rest.
        finally:
            search.set_result(files)
        if files and not self.dm:
            self.unsaved = built, files
            self.save()
        if not self.unwritten:
            say(f"Built {built.summary}, in {seconds:.2f} s.")

    def get_ahead(self, campaign: Campaign) -> None:
        if not (self.dm or (self.head_start and self.head_start.fits(campaign.log))):
            with suppress(Stopped):  # A save has changed the log meanwhile, and tells of its own error.
                self.head_start = HeadStart(campaign.log, campaign.today, campaign.locale)

    def save(self) -> None:
        """Until site/ is written it may hold a page that is now secret, so a failure stays on screen."""
        if not self.unsaved:
            return
        built, files = self.unsaved
        problems: tuple[Problem, ...] = ()
        try:
            write_if_current(built, self.root / "site", files)
        except Outdated:
            self.unsaved = None
            self.missed_a_change = self.built is built and not self.failed
            return
        except Stopped as stopped:
            problems = stopped.problems
        if not problems:
            self.unsaved = None
        if (unwritten := describe(self.root, problems)) != self.unwritten:
            self.unwritten = unwritten
            self.screen.amend(unwritten=unwritten)
            report(self.root, problems)
            say(STALE_FOLDER if problems else "site/ is up to date again.", err=bool(problems))

    def fail(self, stopped: Stopped) -> None:
        errors = [problem for problem in stopped.problems if problem.level == "error"]
        self.failed = True
        self.screen.amend(error=describe(self.root, errors))
        report(self.root, errors)
        say("Waiting for a fix. Nothing was written.", err=True)

    def has_its_folder(self) -> bool:
        """False once site/ has been deleted or emptied. A shell's * leaves the manifest, whose name has a dot."""
        return all((self.root / "site" / name).exists() for name in (MANIFEST, "index.html"))

    def follow(self, watcher: Watcher) -> None:
        """Wait a moment for a change, and do whatever has become necessary."""
        if watcher.wait(1) or self.missed_a_change or self.today() != self.day:
            self.foreground.give_way()
            self.rebuild(watcher.take_saved())
        elif self.work and self.work.done():
            if self.unsaved:
                self.work = self.background.submit(self.save)
            elif not (self.dm or self.failed or self.has_its_folder()):
                self.rebuild()
