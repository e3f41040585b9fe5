"""`serve`."""

import threading
from contextlib import suppress
from datetime import date
from pathlib import Path

from generator.hosts import in_a_url
from generator.serving.app import create_app
from generator.serving.server import Server
from generator.serving.session import Session
from generator.serving.watcher import Watcher
from generator.terminal import say


def serve(root: Path, host: str, port: int, today: date | None, *, dm: bool) -> None:
    server = Server(host, port)
    with suppress(KeyboardInterrupt):
        session = Session(root, today, dm=dm)
        app = create_app(session.screen, dm=dm)
        watcher = Watcher(root)
        try:
            session.rebuild()
            if session.work:
                session.work.result()
            threading.Thread(target=server.run, args=[app], daemon=True).start()
            view = "the DM's view, with secrets," if dm else "the site"
            say(f"Serving {view} at http://{in_a_url(host, server.port)}/ until you press Ctrl+C.")
            while True:
                session.follow(watcher)
        finally:
            watcher.stop()
            session.background.shutdown()
