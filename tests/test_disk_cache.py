"""What is kept on disk between builds."""

import os

from generator.markup import to_html


def kept(folder):
    return [path for path in folder.rglob("*") if path.is_file()]


def test_the_disk_cache_saves_converting_and_holds_only_what_is_public(mortal, cache_folder, monkeypatch):
    mortal.write({"notes/A.md": "Public. %% CANARY %%", "notes/B.md": "Rumour."}).run("check")
    assert not kept(cache_folder)
    site = mortal.build()
    assert [
        b"".join(path.read_bytes() for path in kept(cache_folder)).count(word) > 0 for word in (b"Rumour", b"CANARY")
    ] == [True, False]
    monkeypatch.setattr(to_html, "to_html", None)
    assert mortal.build() == site
    mortal.write({"notes/B.md": "---\nsecret: yes\n---\nRumour."}).build()
    assert not any(b"Rumour" in path.read_bytes() for path in kept(cache_folder))


def test_a_damaged_or_unwritable_disk_cache_costs_only_time(mortal, cache_folder, monkeypatch):
    site = mortal.write({"notes/A.md": "Public."}).build()
    for path in kept(cache_folder):
        path.write_bytes(path.read_bytes().replace(b"Public", b"Broken"))
    assert mortal.build() == site
    monkeypatch.setenv("XDG_CACHE_HOME", str(kept(cache_folder)[0]))
    assert (mortal.build(), mortal.result.stderr) == (site, "")


def test_the_caches_of_abandoned_campaigns_go(mortal, cache_folder):
    old, recent = (cache_folder / "bloodied" / name for name in ("old", "recent"))
    old.mkdir(parents=True)
    recent.mkdir()
    os.utime(old, (0, 0))
    mortal.build()
    assert (old.exists(), recent.exists()) == (False, True)
