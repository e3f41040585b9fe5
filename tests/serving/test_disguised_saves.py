"""A save that leaves a file's size and time of modification as they were."""

import os

from generator import build
from generator.build import make, remake
from generator.cache import Cache
from generator.serving.session import Session
from generator.serving.watcher import Watcher
from tests.live import eventually
from tests.table import DAY_0

PAGES = {"notes/Plot.md": "---\nsecret: no \n---\nCANARY", "notes/Inn.md": "Warm."}


def hide_the_plot(table):
    path = table.root / "content/notes/Plot.md"
    before = path.stat()
    path.write_bytes(path.read_bytes().replace(b"no ", b"yes"))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


def test_it_outdates_the_build_and_is_not_passed_over_beside_another_save(mortal):
    built = make(mortal.write(PAGES).root, DAY_0)
    hide_the_plot(mortal)
    assert built.is_outdated
    mortal.write({"notes/Inn.md": "Warmer."})
    assert remake(built, Cache()) is None


def test_serve_reads_it_even_where_the_file_system_shows_no_change(mortal, monkeypatch):
    files = build.fingerprint(mortal.write(PAGES).root)
    monkeypatch.setattr(build, "fingerprint", lambda root: dict(files))
    monkeypatch.setattr(Session, "finish", lambda *_: None)
    watcher = Watcher(mortal.root)
    session = Session(mortal.root, DAY_0)
    session.rebuild()
    assert "notes/plot/index.html" in session.built.site
    hide_the_plot(mortal)
    mortal.write({"notes/Inn.md": "Warmer."})
    files["content/notes/Inn.md"] = (1, 1, 1, 1)
    eventually(watcher.changed.is_set)
    session.follow(watcher)
    watcher.stop()
    assert "notes/plot/index.html" not in session.built.site
