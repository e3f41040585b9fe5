"""Several writers, killed writers, full disks and editors: the file is always the old one or the new one."""

import errno
import os
import subprocess
import sys
from itertools import count
from pathlib import Path

import pytest

from generator.reading import read as reading
from generator.rules.replay import Replay
from generator.writing import commit, draft
from tests.table import REPOSITORY, day
from tests.writing.lines import entry, events, invoke, refused, run, tended, with_entry

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs fork, links and modes")
STEPS = [(Path, "open"), (Path, "unlink"), (Path, "replace"), (os, "fsync"), (os, "chmod")]


def at_step(monkeypatch, nth, fail):
    """Calls `fail` before the nth thing that a writer does to its temporary file or its records."""
    steps = count()

    def guarded(real):
        def step(target, *arguments, **options):
            is_writing = isinstance(target, int) or str(target).endswith(".bloodied-writing")
            is_forgetting = real.__name__ == "unlink" and str(target).endswith(".json")
            if (is_writing or is_forgetting) and next(steps) == nth:
                fail()
            return real(target, *arguments, **options)

        return step

    for owner, name in STEPS:
        monkeypatch.setattr(owner, name, guarded(getattr(owner, name)))


def no_space():
    raise OSError(errno.ENOSPC, "No space left on device")


def was_killed(table, words, nth, monkeypatch):
    child = os.fork()
    if not child:
        try:
            at_step(monkeypatch, nth, lambda: os._exit(9))
            invoke(table, words)
        finally:
            os._exit(0)
    return os.waitpid(child, 0)[1] != 0


def test_writers_take_turns(plain):
    command = [sys.executable, "-c", "from generator.cli import main; main()", "-C", str(plain.root), "log"]
    writers = [
        subprocess.Popen([*command, "treasure", str(n), "--today", day(0)], cwd=REPOSITORY, stdout=subprocess.DEVNULL)
        for n in range(1, 7)
    ]
    assert [writer.wait() for writer in writers] == [0] * 6
    assert sorted(event["treasure"] for event in events(plain)) == list("123456")
    for _ in writers:
        run(plain, "log --undo")
    assert not entry(plain).exists()


def test_a_full_disk_at_each_step(plain, monkeypatch):
    with_entry(plain, "The story.\n")
    run(plain, "log treasure 5")
    old = entry(plain).read_bytes()
    failures = 0
    for nth in range(14):
        with monkeypatch.context() as patch:
            at_step(patch, nth, no_space)
            result = invoke(plain, "log treasure 5")
        if result.exit_code:
            failures += 1
            assert "No space left" in result.output
        else:
            assert len(events(plain)) == 2
            run(plain, "log --undo")
        assert entry(plain).read_bytes() == old
        assert list(entry(plain).parent.iterdir()) == [entry(plain)]
    assert 8 <= failures < 14
    run(plain, "log --undo")
    assert entry(plain).read_text() == "The story.\n"


@posix_only
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize("is_edited", [False, True])
def test_a_writer_killed_at_each_step(plain, monkeypatch, is_edited):
    outcomes = set()
    for nth in count():
        with_entry(plain, "---\ntitle: Pit\n---\nThe story.\n")
        run(plain, "log treasure 5")
        old = entry(plain).read_text()
        if not was_killed(plain, "log treasure 5", nth, monkeypatch):
            break
        new = entry(plain).read_text()
        assert new in (old, old.replace("  - treasure: 5\n", "  - treasure: 5\n" * 2))
        if is_edited:
            with_entry(plain, new.replace("Pit", "Hole"))
        undoing = invoke(plain, "log --undo")
        if new != old or undoing.exit_code:
            assert new != old or "no longer in" in undoing.output
            assert len(events(plain)) == 1
            run(plain, "log --undo")
        assert events(plain) == []
        outcomes.add((new == old, undoing.exit_code))
    # Killed before its record, between its record and its write, and after both.
    assert outcomes == {(True, 0), (True, 1), (False, 0)}


@posix_only
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_an_undo_killed_at_each_step_never_takes_two_writes(plain, monkeypatch):
    run(plain, "log treasure 5")
    for nth in count():
        run(plain, "log treasure 5")
        if not was_killed(plain, "log --undo", nth, monkeypatch):
            break
        invoke(plain, "log --undo")
        assert len(events(plain)) == 1
    assert nth > 4


@pytest.mark.parametrize("is_there", [False, True])
def test_a_file_that_an_editor_saves_meanwhile_is_read_again(plain, monkeypatch, is_there):
    if is_there:
        with_entry(plain, "Old.\n")
    saves = ["---\nevents:\n- treasure: 1\n---\nNew.\n"]
    save = draft.Draft.save

    def save_second(self):
        if saves:
            with_entry(plain, saves.pop())
        save(self)

    monkeypatch.setattr(draft.Draft, "save", save_second)
    run(plain, "log treasure 5")
    assert entry(plain).read_text() == "---\nevents:\n- treasure: 1\n- treasure: 5\n---\nNew.\n"
    run(plain, "log --undo")
    assert "nothing to undo" in refused(plain, "log --undo")


def test_a_file_that_keeps_changing_is_left_alone(plain, monkeypatch):
    with_entry(plain, "Old.\n")
    monkeypatch.setattr(commit, "bytes_of", lambda path: b"Newer" if path.suffix == ".md" else None)
    assert "keeps changing" in refused(plain, "log treasure 5")


@posix_only
def test_a_link_stays_a_link_and_a_file_keeps_its_mode(plain):
    real = plain.write({"vault/today.txt": "Story.\n"}).root / "content/vault/today.txt"
    real.chmod(0o640)
    entry(plain).parent.mkdir()
    entry(plain).symlink_to(real)
    for words, is_logged in (("log treasure 5", True), ("log --undo", False)):
        run(plain, words)
        assert entry(plain).is_symlink()
        assert real.stat().st_mode & 0o777 == 0o640
        assert ("treasure" in real.read_text()) == is_logged


@posix_only
def test_what_undo_needs_is_private_and_outside_the_campaign(plain):
    run(with_entry(plain, "CANARY\n"), "log treasure 5")
    folder = commit.private_folder(plain.root)
    assert plain.root not in folder.parents
    assert folder.stat().st_mode & 0o777 == 0o700
    assert [b"CANARY" in path.read_bytes() for path in folder.glob("*.json")] == [False]


@pytest.mark.parametrize("first", ["", "new", "log treasure 1", "log Brann heal=9"])
@pytest.mark.parametrize("line", ["treasure 5", "Brann endurance=roll", "mortal_wounds Tam by=Sela roll=14"])
def test_an_ordinary_line_takes_one_read_and_two_replays(mortal, monkeypatch, first, line):
    tended(mortal)
    if first:
        run(mortal, first)
    calls = []
    for owner, name in ((Replay, "finish"), (reading, "Campaign")):
        real = getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *a, real=real, name=name, **k: calls.append(name) or real(*a, **k))
    run(mortal, f"log {line}")
    assert calls.count("Campaign") == 1
    assert 1 <= calls.count("finish") <= 2
