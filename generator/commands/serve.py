"""`serve` and `desk`."""

import threading
import webbrowser
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from pathlib import Path

from flask import Flask

from generator.hosts import in_a_url
from generator.serving.app import create_app
from generator.serving.server import Server
from generator.serving.session import Session
from generator.serving.watcher import Watcher
from generator.terminal import say


def serve(root: Path, host: str, port: int, today: date | None, *, dm: bool) -> None:
    server = Server(host, port)
    session = Session(root, today, dm=dm)

    def announce() -> None:
        view = "the DM's view, with secrets," if dm else "the site"
        say(f"Serving {view} at http://{in_a_url(host, server.port)}/ until you press Ctrl+C.")

    _run(server, session, create_app(session.screen, dm=dm), announce)


def desk(root: Path, host: str, port: int, today: date | None, *, opens_browser: bool) -> None:
    from generator.desk.access import Access, hosts_of
    from generator.desk.routes import Desk

    server = Server(host, port)
    session = Session(root, today)
    access = Access(hosts_of(host), server.port)
    desk = Desk(root, today, access, session.foreground, lambda: session.screen.now[1].alert)
    app = create_app(session.screen, dm=False)
    desk.add_to(app)

    def announce() -> None:
        say("The players' site:")
        for name in access.hosts:
            say(f"  http://{in_a_url(name, server.port)}/")
        say("Your desk. Whoever has this address can read your secrets and write to your log:")
        for name in access.hosts:
            say(f"  {access.address(name)}")
        say("Both are served until you press Ctrl+C.")
        if opens_browser:
            # A browser in the terminal doesn't return until it is closed.
            threading.Thread(target=webbrowser.open, args=[access.single_use_address()], daemon=True).start()

    _run(server, session, app, announce)


def _run(server: Server, session: Session, app: Flask, announce: Callable[[], None]) -> None:
    with suppress(KeyboardInterrupt):
        watcher = Watcher(session.root)
        try:
            session.rebuild()
            if session.work:
                session.work.result()
            threading.Thread(target=server.run, args=[app], daemon=True).start()
            announce()
            while True:
                session.follow(watcher)
        finally:
            watcher.stop()
            session.background.shutdown()
