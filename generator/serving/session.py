"""The loop: wait for a change or for midnight, build, and show the result or the error."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import date
from pathlib import Path
from urllib.parse import unquote, urlsplit

from generator.build import Built, make
from generator.output import Content, write
from generator.rendering.results import earlier_results, news, results
from generator.rules.problems import Problem, Stopped, Where
from generator.serving.server import Server, Showing
from generator.serving.watcher import Watcher
from generator.terminal import describe, progress, report, say

HEAD_START = 0.1  # Seconds for the browser to fetch its page before the rest are drawn.


class Superseded(Exception):
    """A newer build has made this one's remaining work pointless."""


class Session:
    def __init__(self, root: Path, server: Server, today: date | None) -> None:
        self.root = root
        self.server = server
        self.fixed_day = today
        self.built: Built | None = None  # The last good one.
        self.day: date | None = None
        self.results = earlier_results(root / "site")
        self.told: set[Problem | str] = set()
        self.building = threading.Lock()
        # Indexing and writing come after the page is on screen, one build at a time.
        self.background = ThreadPoolExecutor(1)

    def today(self) -> date | None:
        return self.fixed_day or (self.built.campaign.settings.today() if self.built else None)

    def rebuild(self) -> None:
        began, self.day = time.monotonic(), self.today()
        try:
            with self.building, progress() as show:
                built = make(self.root, self.fixed_day, dm=self.server.dm, progress=show)
                if any((self.root / "templates").rglob("*.html")):
                    built.site.draw(show, search=False)  # The DM's own templates may fail on any page.
                self.built, self.day = built, built.campaign.today
        except Stopped as stopped:
            self.fail(stopped)
            return
        except OSError as error:  # A folder went away while it was being read.
            self.fail(Stopped(Problem("error", Where("", 0), str(error))))
            return
        sub_path = unquote(urlsplit(built.campaign.settings.url).path) or "/"
        self.server.show(Showing(built.site, self.background.submit(self.finish, built), "", sub_path))
        before, self.results = self.results, results(built.campaign, built.chronicle)
        # What was said at the last save isn't said again.
        report(self.root, (warning for warning in built.warnings if warning not in self.told))
        for line in (*news(built.campaign, before, self.results), *(r for r in built.remarks if r not in self.told)):
            say(line)
        self.told = {*built.warnings, *built.remarks}
        say(f"Built {built.summary}, in {time.monotonic() - began:.2f} s.")

    def finish(self, built: Built) -> dict[str, Content]:
        def give_way(step: str, done: int = 0, total: int = 0) -> None:
            with self.building:
                if self.built is not built:
                    raise Superseded

        time.sleep(HEAD_START)
        files: dict[str, Content] = {}
        try:
            files = built.site.draw(give_way, search=True)
            if not self.server.dm:
                write(self.root, self.root / "site", files)
        except Stopped as stopped:
            report(self.root, stopped.problems)
        return files

    def fail(self, stopped: Stopped) -> None:
        errors = [problem for problem in stopped.problems if problem.level == "error"]
        self.server.show(self.server.now[1]._replace(error=describe(self.root, errors)))
        report(self.root, errors)
        say("Waiting for a fix. Nothing was written.", err=True)


def serve(root: Path, host: str, port: int, today: date | None, *, dm: bool) -> None:
    with Server(host, port, dm=dm) as server, suppress(KeyboardInterrupt):
        session, watcher = Session(root, server, today), Watcher(root)
        try:
            session.rebuild()
            if first := server.now[1].search:
                first.result()
            threading.Thread(target=server.serve_forever, daemon=True).start()
            view = "the DM's view, with secrets," if dm else "the site"
            say(f"Serving {view} at {server.url} until you press Ctrl+C.")
            while True:
                if watcher.wait(1) or session.today() != session.day:
                    session.rebuild()
        finally:
            watcher.stop()
            session.background.shutdown()
