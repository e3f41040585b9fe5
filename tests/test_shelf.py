"""Whatever is remembered, in memory or on disk, the site is that of a cold build."""

import os
import random

import pytest

from generator.build import make, remake
from generator.cache import Cache
from generator.markup import to_html
from generator.problems import Stopped
from generator.serving.server import Server
from generator.serving.session import Session
from generator.shelf import Shelf
from tests.table import DAY_0, day

NAMES = ["Inn", "Mill", "Weir", "Fen", "Tower"]


def kept(folder):
    return [path for path in folder.rglob("*") if path.is_file()]


def random_text(rng):
    name, part = rng.choice(NAMES), rng.choice(["One", "Two"])
    pieces = [f"[[{name}]]", f"[[{name}#{part}]]", f"![[{name}]]", f"![[{name}#{part}]]", f"## {part}", f"# {name}"]
    pieces += [f"Word{rng.random()}", "%% CANARY %%", "## DM notes", "![[fen.svg]]", "`=this.race`", ""]
    return "\n\n".join(rng.choices(pieces, k=rng.randint(0, 5)))


def random_edit(rng, table):
    path = rng.choice(sorted([*table.root.glob("content/notes/*"), *table.root.glob("content/sessions/*")]))
    header, _, text = path.read_text().rpartition("---\n")
    chance = rng.random()
    if chance < 0.6:
        path.write_text(f"{header}---\n{rng.choice([text, ''])}\n{random_text(rng)}")
    elif chance < 0.65:
        path.write_text(f"{header}---\n{text} %% never closed")
    elif chance < 0.8:
        flag = "secret: yes\n"
        path.write_text(f"{header.replace(flag, '') if flag in header else header + flag}---\n{text}")
    elif chance < 0.9:
        path.write_text(f"{header.replace('race: ', 'race: Half').replace('treasure: ', 'treasure: 1')}---\n{text}")
    elif not (renamed := path.with_stem(rng.choice(NAMES))).exists() and path.parent.name == "notes":
        path.rename(renamed)
    return path


@pytest.mark.parametrize("seed", range(3))
def test_after_random_edits_serve_and_a_cached_build_give_the_bytes_of_a_cold_one(mortal, monkeypatch, seed):
    rng, quick = random.Random(seed), 0
    mortal.set(show="[race]").write({"fen.svg": '<svg xmlns="http://www.w3.org/2000/svg"/>'})
    mortal.write({f"notes/{name}.md": f"---\nrace: Elf\n---\n{random_text(rng)}" for name in NAMES[:4]})
    mortal.log(0, "treasure: 1", header="race: Orc\n")
    monkeypatch.setattr(Session, "finish", lambda *_: None)
    with Server("127.0.0.1", 0, dm=False) as server:
        session = Session(mortal.root, server, DAY_0)
        session.rebuild()
        for _ in range(22):
            path, before = random_edit(rng, mortal), session.built
            session.rebuild()
            if session.failed:
                with pytest.raises(Stopped):
                    make(mortal.root, DAY_0)
                path.write_text(path.read_text().replace(" %% never closed", ""))
                session.rebuild()
            quick += session.built.briefing is before.briefing
            cold, cached = (
                make(mortal.root, DAY_0),
                make(mortal.root, DAY_0, cache=Cache(Shelf(mortal.root, writes=True))),
            )
            assert dict(session.built.site) == dict(cold.site) == dict(cached.site)
            assert session.built.warnings == cold.warnings
    assert quick


def test_an_edit_to_prose_alone_is_not_replayed(mortal):
    built = make(mortal.log(0, "treasure: 1").root, DAY_0)
    path = mortal.root / f"content/sessions/{day(0)}.md"
    path.write_text(path.read_text() + "More.")
    revised = remake(built, Cache())
    assert (revised.briefing is built.briefing, b"More." in revised.site[f"sessions/{day(0)}/index.html"]) == (
        True,
        True,
    )
    assert remake(revised, Cache()) is None
    mortal.log(0, "treasure: 22")
    assert remake(revised, Cache()) is None


def test_the_shelf_saves_converting_and_holds_only_what_is_public(mortal, cache_folder, monkeypatch):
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


def test_a_damaged_or_unwritable_shelf_costs_only_time(mortal, cache_folder, monkeypatch):
    site = mortal.write({"notes/A.md": "Public."}).build()
    for path in kept(cache_folder):
        path.write_bytes(path.read_bytes().replace(b"Public", b"Broken"))
    assert mortal.build() == site
    monkeypatch.setenv("XDG_CACHE_HOME", str(kept(cache_folder)[0]))
    assert (mortal.build(), mortal.result.stderr) == (site, "")


def test_the_shelves_of_abandoned_campaigns_go(mortal, cache_folder):
    old, recent = (cache_folder / "bloodied" / name for name in ("old", "recent"))
    old.mkdir(parents=True)
    recent.mkdir()
    os.utime(old, (0, 0))
    mortal.build()
    assert (old.exists(), recent.exists()) == (False, True)
