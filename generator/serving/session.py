"""The loop: wait for a change or for midnight, build, and show the result or the error."""

import threading
import time
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from datetime import date
from pathlib import Path
from urllib.parse import unquote, urlsplit

from generator.build import Built, earlier_results, make, news, save
from generator.reading.settings import Settings
from generator.rules.problems import Problem, Stopped
from generator.serving.server import Server, Showing
from generator.serving.watcher import Watcher
from generator.terminal import describe, progress, report, say


class Session:
    def __init__(self, root: Path, server: Server, today: date | None) -> None:
        self.root = root
        self.server = server
        self.fixed_day = today
        self.settings: Settings | None = None
        self.day: date | None = None
        self.results = earlier_results(root / "site")
        self.told: set[Problem | str] = set()
        # Indexing and writing come after the page is on screen, one build at a time.
        self.background = ThreadPoolExecutor(1)
        self.finishing: Future[dict[str, bytes]] | None = None

    @property
    def day_has_turned(self) -> bool:
        return bool(self.settings and not self.fixed_day and self.settings.today() != self.day)

    def rebuild(self) -> None:
        began = time.monotonic()
        self.day = self.settings.today() if self.settings else None
        try:
            with progress() as show:
                built = make(self.root, self.fixed_day, dm=self.server.dm, progress=show)
        except Stopped as stopped:
            self.fail(stopped)
            return
        self.settings, self.day = built.campaign.settings, built.campaign.today
        if self.finishing:
            self.finishing.cancel()
        self.finishing = self.background.submit(self.finish, built)
        self.server.show(Showing(built.site, self.finishing, "", unquote(urlsplit(self.settings.url).path) or "/"))
        # What was said at the last save isn't said again.
        report(self.root, (warning for warning in built.warnings if warning not in self.told))
        for line in (*news(built, self.results), *(remark for remark in built.remarks if remark not in self.told)):
            say(line)
        self.results, self.told = built.results, {*built.warnings, *built.remarks}
        say(f"Built {built.summary}, in {time.monotonic() - began:.2f} s.")

    def finish(self, built: Built) -> dict[str, bytes]:
        index: dict[str, bytes] = {}
        try:
            index = built.search()
            if not self.server.dm:
                save(built, index, self.root / "site")
        except Stopped as stopped:
            report(self.root, stopped.problems)
        return index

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
            if session.finishing:
                session.finishing.result()
            threading.Thread(target=server.serve_forever, daemon=True).start()
            view = "the DM's view, with secrets," if dm else "the site"
            say(f"Serving {view} at {server.url} until you press Ctrl+C.")
            while True:
                if watcher.wait(1) or session.day_has_turned:
                    session.rebuild()
        finally:
            watcher.stop()
            session.background.shutdown()
