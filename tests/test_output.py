import errno
import json
import os
import subprocess
import sys
import tempfile
import threading
from pathlib import Path

import pytest

from generator.build import Outdated, make, save
from generator.commands import building
from generator.output import MANIFEST, sole_writer, write
from generator.problems import Stopped
from generator.scratch import scratch_folder
from tests.table import DAY_0, leaks, published

OLD = {"index.html": b"old", "secret/index.html": b"old", "kept.html": b"same"}
NEW = {"index.html": b"new" * 9999, "a/b/index.html": b"new" * 9999, "c.html": b"new", "kept.html": b"same"}


def contents(folder):
    return {
        p.relative_to(folder).as_posix(): p.read_bytes() for p in folder.rglob("*") if p.is_file() and p.name[0] != "."
    }


def test_only_what_the_manifest_lists_is_deleted_and_only_what_changed_is_written(tmp_path):
    out = tmp_path / "site"
    (out / ".git").mkdir(parents=True)
    theirs = {"CNAME": b"dm.example", ".git/HEAD": b"ref"}
    for name, data in theirs.items():
        (out / name).write_bytes(data)
    write(tmp_path, out, OLD)
    (out / "secret/mine.txt").write_bytes(b"mine")
    assert write(tmp_path, out, NEW) == (3, 1)
    assert contents(out) == NEW | theirs | {"secret/mine.txt": b"mine"}


@pytest.mark.parametrize("out", [".", "..", "content", "content/site", "templates/x", ".git", "mine", "link"])
def test_a_folder_that_is_not_ours_is_refused(mortal, out):
    (mortal.root / "mine").mkdir()
    (mortal.root / "mine/thesis.txt").write_text("years of work")
    (mortal.root / "link").symlink_to("content")
    before = contents(mortal.root)
    assert "--out" in mortal.run("build", "--out", str(mortal.root / out), status=1).stderr
    assert contents(mortal.root) == before


def test_someone_elses_file_is_not_overwritten(tmp_path):
    write(tmp_path, tmp_path / "site", OLD)
    (tmp_path / "site/c.html").write_bytes(b"mine")
    with pytest.raises(Stopped):
        write(tmp_path, tmp_path / "site", NEW)
    assert contents(tmp_path / "site") == OLD | {"c.html": b"mine"}


def test_a_manifest_cannot_reach_outside_its_folder(tmp_path):
    write(tmp_path, tmp_path / "site", OLD)
    (tmp_path / "mine.txt").write_text("mine")
    (tmp_path / "site" / MANIFEST).write_text(json.dumps({"files": [*OLD, "../mine.txt", str(tmp_path / "mine.txt")]}))
    write(tmp_path, tmp_path / "site", NEW)
    assert (tmp_path / "mine.txt").exists()


DIES = """
import os, sys
from pathlib import Path
from generator.output import write
from tests.test_output import NEW
real, calls = Path.write_bytes, []
def dying(path, data):
    calls.append(path)
    if len(calls) == int(sys.argv[2]):
        real(path, data[: len(data) // 2])
        os._exit(9)
    real(path, data)
Path.write_bytes = dying
write(Path(sys.argv[1]), Path(sys.argv[1]) / "site", NEW)
"""


@pytest.mark.parametrize("nth", [1, 2, 3, 4])
@pytest.mark.parametrize("how", ["killed", "disk full"])
def test_a_build_that_stops_part_way_leaves_whole_files_and_the_next_is_right(tmp_path, monkeypatch, how, nth):
    out = tmp_path / "site"
    write(tmp_path, out, OLD)
    if how == "killed":
        assert subprocess.run([sys.executable, "-c", DIES, tmp_path, str(nth)]).returncode == 9
    else:
        real, calls = Path.write_bytes, []

        def full(path, data):
            calls.append(path)
            real(path, data[: len(data) // 2] if len(calls) == nth else data)
            if len(calls) == nth:
                raise OSError(errno.ENOSPC, "No space left on device")

        with monkeypatch.context() as patch, pytest.raises(Stopped, match="No space"):
            patch.setattr(Path, "write_bytes", full)
            write(tmp_path, out, NEW)
    assert all(data in (OLD.get(name), NEW.get(name)) for name, data in contents(out).items())
    write(tmp_path, out, {"last.html": b"last"})
    assert sorted(path.name for path in out.iterdir()) == [MANIFEST, ".nojekyll", "last.html"]


def test_a_build_that_read_before_a_page_turned_secret_cannot_write_it_back(mortal):
    slow = make(mortal.write({"notes/Lair.md": "CANARY"}).root, DAY_0)
    mortal.write({"notes/Lair.md": "---\nsecret: yes\n---\nCANARY"}).build()
    with pytest.raises(Outdated):
        save(slow, mortal.site)
    assert not leaks(published(mortal.site))


def test_a_build_begins_again_if_a_file_changes_under_it(mortal, monkeypatch):
    edits = [{"notes/Lair.md": "---\nsecret: yes\n---\nCANARY"}]

    def edited_meanwhile(*arguments):
        mortal.write(edits.pop() if edits else {})
        return save(*arguments)

    monkeypatch.setattr(building, "save", edited_meanwhile)
    assert not leaks(mortal.write({"notes/Lair.md": "CANARY"}).build())


def test_one_writer_is_let_in_at_a_time(mortal):
    order = []

    def second():
        with sole_writer(mortal.root, mortal.site):
            order.append("second")

    waiting = threading.Thread(target=second)
    with sole_writer(mortal.root, mortal.site):
        waiting.start()
        waiting.join(0.3)
        order.append("first")
    waiting.join()
    assert order == ["first", "second"]


def test_a_killed_builds_temporary_folder_goes_and_a_running_ones_stays(mortal, tmp_path, monkeypatch):
    temporary = tmp_path / "temporary"
    (temporary / "bloodied-scratch-notes").mkdir(parents=True)
    monkeypatch.setattr(tempfile, "tempdir", str(temporary))
    killed = "import os; from generator.scratch import *; (held := scratch_folder()).__enter__(); os._exit(9)"
    with scratch_folder() as running:
        subprocess.run([sys.executable, "-c", killed], env=os.environ | {"TMPDIR": str(temporary)}, check=False)
        assert sum(path.is_dir() for path in temporary.iterdir()) == 3
        mortal.build()
        assert {path.stem for path in temporary.iterdir()} == {running.name, "bloodied-scratch-notes"}
    assert [path.name for path in temporary.iterdir()] == ["bloodied-scratch-notes"]
