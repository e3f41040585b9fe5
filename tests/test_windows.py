"""What differs on Windows, with stand-ins for the system's part."""

import ctypes
import errno
import os
import stat
import sys
from contextlib import nullcontext
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import MagicMock, patch

import pytest
from click.testing import CliRunner

from generator import output
from generator.cli import main
from generator.commands import init
from generator.disk_cache import DiskCache
from generator.output import write
from generator.problems import Stopped
from generator.reading.content import files
from generator.reading.read import read
from generator.serving import watcher
from tests.table import leaks
from tests.test_output import NEW, OLD, contents

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="stands in for Windows")

WINDOWS = SimpleNamespace(platform="win32")
MOUNT_POINT = 0xA0000003
CLOUD = 0x9000001A


class Entry:
    """A folder's entry as Windows gives it. Each symbolic link is a junction, and all else is in OneDrive."""

    def __init__(self, path):
        self.path = str(path)
        self.name = path.name
        self.is_dir = path.is_dir
        self.is_file = path.is_file

    def is_symlink(self):
        return False

    def stat(self, *, follow_symlinks=True):
        is_junction = stat.S_ISLNK(os.lstat(self.path).st_mode) and not follow_symlinks
        return SimpleNamespace(st_reparse_tag=MOUNT_POINT if is_junction else CLOUD)


def entries(folder):
    return [Entry(path) for path in Path(folder).iterdir()]


@pytest.fixture
def junctions(monkeypatch):
    monkeypatch.setattr(stat, "IO_REPARSE_TAG_MOUNT_POINT", MOUNT_POINT, raising=False)
    monkeypatch.setattr(files, "sys", WINDOWS)
    monkeypatch.setattr(files, "os", SimpleNamespace(**vars(os) | {"scandir": entries}))
    listing = {"scandir": lambda folder: nullcontext(entries(folder))}
    monkeypatch.setattr(watcher, "os", SimpleNamespace(**vars(os) | listing))
    monkeypatch.setattr(output, "is_link", lambda path: files.is_link(Entry(path)))


def test_a_junction_out_of_the_campaign_is_not_followed(mortal, tmp_path, junctions):
    (tmp_path / "Documents").mkdir()
    (tmp_path / "Documents/Diary.md").write_text("CANARY")
    mortal.write({"notes/Inn.md": "Warm."})
    (mortal.root / "content/notes/More").symlink_to(tmp_path / "Documents")
    site = mortal.build()
    assert leaks(site) == []
    assert "notes/inn/index.html" in site
    assert "content/notes/More: warning: this link leads out of the campaign" in mortal.result.stderr


def test_a_junction_within_the_campaign_is_followed_and_watched_but_not_in_circles(mortal, junctions):
    mortal.write({"../lore/Gods.md": "Many.", "notes/Inn.md": "Warm."})
    (mortal.root / "content/notes/Lore").symlink_to(mortal.root / "lore")
    (mortal.root / "content/notes/Again").symlink_to(mortal.root / "content/notes")
    listed = files.list_files(mortal.root, "content/notes", [])
    assert listed == ["content/notes/Inn.md", "content/notes/Lore/Gods.md"]
    watching = watcher.Watcher(mortal.root)
    watching.stop()
    assert watching.folders == [mortal.root / name for name in ("content", "templates", "lore")]


def test_the_site_is_not_written_through_a_junction(tmp_path, junctions):
    write(tmp_path, tmp_path / "site", OLD)
    (tmp_path / "mine").mkdir()
    (tmp_path / "site/a").symlink_to(tmp_path / "mine")
    with pytest.raises(Stopped, match="this is a link"):
        write(tmp_path, tmp_path / "site", NEW)
    assert list((tmp_path / "mine").iterdir()) == []


def hold(monkeypatch, method, name, times):
    """Has a method of Path fail so many times on files whose names begin so. Gives the pauses that are taken."""
    real = getattr(Path, method)
    refused = []
    pauses = []

    def held(path, *arguments, **options):
        if path.name.startswith(name) and len(refused) < times:
            refused.append(path)
            raise PermissionError(errno.EACCES, "Access is denied")
        return real(path, *arguments, **options)

    monkeypatch.setattr(Path, method, held)
    monkeypatch.setattr(output, "time", SimpleNamespace(sleep=pauses.append))
    return pauses


@pytest.mark.parametrize(
    ("method", "name"),
    [("replace", ".bloodied-partial"), ("unlink", "index.html"), ("unlink", ".bloodied-partial"), ("open", "kept")],
)
def test_a_file_that_an_antivirus_holds_for_a_moment_is_waited_for(tmp_path, monkeypatch, method, name):
    out = tmp_path / "site"
    write(tmp_path, out, OLD)
    (out / ".bloodied-partial-1").touch()
    pauses = hold(monkeypatch, method, name, times=3)
    assert write(tmp_path, out, NEW) == (3, 1)
    assert pauses == [0.01, 0.05, 0.1]
    assert contents(out) == NEW


def test_a_file_that_stays_held_is_an_error_and_leaves_nothing_behind(tmp_path, monkeypatch):
    out = tmp_path / "site"
    write(tmp_path, out, OLD)
    pauses = hold(monkeypatch, "replace", ".bloodied-partial", times=99)
    with pytest.raises(Stopped, match=r"Access is denied.*close what has the files open"):
        write(tmp_path, out, NEW)
    assert len(pauses) == 6
    assert contents(out) == {"index.html": b"old", "kept.html": b"same"}
    assert list(out.glob(".bloodied-partial*")) == []


def test_one_held_file_does_not_keep_the_rest_in_the_cache(tmp_path, monkeypatch):
    disk = DiskCache(tmp_path, writes=True)
    for name in ("a", "b", "c"):
        disk.put(name, b"now secret")
    hold(monkeypatch, "unlink", "", times=1)
    disk.keep_only(set())
    assert len(list(disk.folder.iterdir())) == 1


def test_windows_is_asked_for_every_change_but_not_for_reads(mortal, monkeypatch):
    monkeypatch.setattr(ctypes, "WinDLL", MagicMock(), raising=False)
    monkeypatch.setattr(watcher, "sys", WINDOWS)
    with patch.dict(sys.modules):
        from watchdog.observers import read_directory_changes

        reader = MagicMock()
        monkeypatch.setattr(read_directory_changes, "DirectoryChangeReader", reader)
        monkeypatch.setattr(read_directory_changes.WindowsApiEmitter, "run", lambda emitter: None)
        watcher.Watcher(mortal.root).stop()
    masks = {Path(call.args[0]): call.kwargs["notify_filter"] for call in reader.call_args_list}
    # Every flag of ReadDirectoryChangesW but 0x20, which is the time of last access.
    assert masks == {mortal.root: 0x15F, mortal.root / "content": 0x15F}


@pytest.mark.parametrize("error", [LookupError("No configuration"), KeyError("Mars"), FileNotFoundError("No key")])
def test_init_falls_back_to_utc_when_the_registry_names_no_zone(tmp_path, monkeypatch, error):
    monkeypatch.setattr(init, "get_localzone_name", MagicMock(side_effect=error))
    result = CliRunner().invoke(main, ["init", str(tmp_path)], catch_exceptions=False)
    assert "campaign.yml says UTC" in result.stdout
    assert read(tmp_path).settings.timezone.key == "UTC"
