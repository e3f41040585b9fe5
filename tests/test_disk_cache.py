"""What is kept on disk between builds."""

import os
from io import BytesIO

import pytest
from jinja2 import Environment
from PIL import Image

from generator import disk_cache
from generator.pictures import photos


def kept(folder):
    return [path for path in folder.rglob("*") if path.is_file()]


@pytest.fixture
def album(mortal):
    saved = BytesIO()
    Image.new("RGB", (40, 30), "red").save(saved, "PNG")
    return mortal.write({"fen.png": saved.getvalue(), "notes/A.md": "Rumour. ![[fen.png]]"})


def pictures(folder):
    return [path for path in kept(folder) if b"PNG" in path.read_bytes()[:40]]


def test_it_saves_cleaning_and_compiling_and_holds_only_public_pictures(album, cache_folder, monkeypatch):
    album.run("check")
    assert not kept(cache_folder)
    site = album.build()
    assert pictures(cache_folder)
    assert not any(b"Rumour" in path.read_bytes() for path in kept(cache_folder))
    monkeypatch.setattr(photos, "clean_photo", None)
    monkeypatch.setattr(Environment, "compile", None)
    assert album.build() == site
    album.write({"notes/A.md": "%% ![[fen.png]] %%"}).build()
    assert not pictures(cache_folder)


@pytest.mark.parametrize("length", [20, 200])
def test_a_damaged_or_unwritable_cache_costs_only_time(album, cache_folder, monkeypatch, length):
    site = album.build()
    for path in kept(cache_folder):
        path.write_bytes(path.read_bytes()[: min(length, path.stat().st_size - 1)])
    assert album.build() == site
    monkeypatch.setenv("XDG_CACHE_HOME", str(kept(cache_folder)[0]))
    assert (album.build(), album.result.stderr) == (site, "")


def test_what_other_code_has_made_is_not_used(album, tmp_path, monkeypatch):
    cleaner = tmp_path / "package/pictures/photos.py"
    cleaner.parent.mkdir(parents=True)
    monkeypatch.setattr(disk_cache, "__file__", str(tmp_path / "package/disk_cache.py"))
    cleaned = []
    monkeypatch.setattr(photos, "clean_photo", lambda data: cleaned.append(cleaner.read_text()) or data)
    for release in ("one", "one", "two"):
        cleaner.write_text(release)
        album.build()
    assert cleaned == ["one", "two"]


def test_an_edited_template_is_compiled_again(mortal):
    (mortal.root / "templates").mkdir()
    for words in ("First", "Other"):
        (mortal.root / "templates/ledger.html").write_text(words)
        assert mortal.build()["ledger.html"].endswith(words)


def test_the_caches_of_abandoned_campaigns_go(mortal, cache_folder):
    old, recent = (cache_folder / "bloodied" / name for name in ("old", "recent"))
    old.mkdir(parents=True)
    recent.mkdir()
    os.utime(old, (0, 0))
    mortal.build()
    assert (old.exists(), recent.exists()) == (False, True)
