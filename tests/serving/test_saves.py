"""Whatever is remembered, in memory or on disk, the site is that of a cold build."""

import random
import re

import pytest

from generator.build import make, remake
from generator.cache import Cache
from generator.disk_cache import DiskCache
from generator.problems import Stopped
from generator.reports import replaying
from generator.reports.replaying import NEWEST, HeadStart
from generator.serving.session import Session
from tests.table import DAY_0, day

NAMES = ["Inn", "Mill", "Weir", "Fen", "Tower"]
TITLES = [*NAMES, "The Ford", "Ford/Inn"]
LINES = {
    "title": [*TITLES, "DM notes", "'[[Inn]]'"],
    "race": ["Elf", "'[[The Ford]]'"],
    "secret": ["yes", "no"],
    "tags": ["[wet]", "[wet, old]"],
    "aliases": ["[The Ford]"],
    "party": ["[Brann, Kest]", "[Nobody]"],
    "place": ["The Ford"],
    "session": ["3"],
    "date": [day(-2), day(9)],
    "world_date": ["3 Thaw 12"],
    "publish": ["yes"],
}
EVENTS = [
    *("treasure: 5", "loot: The Ford, to: Kest", "injure: Tam, severity: serious", "hit: Brann, damage: 40"),
    *("mortal_wounds: Brann, roll: 1", "ruling: Brann, alive: yes", "hire: Odo, wage: 1 gp a day", "pay: Odo"),
    *("amend: {rules: wound-track}", "amend: {fatal_failures: 4}", "rest: extended", "xp: 100"),
]


def random_text(rng):
    name, part = rng.choice(TITLES), rng.choice(["One", "Two"])
    pieces = [f"[[{name}]]", f"[[{name}#{part}]]", f"![[{name}]]", f"![[{name}#{part}]]", f"## {part}", f"# {name}"]
    pieces += [f"Word{rng.random()}", "%% CANARY %%", "## DM notes", "![[fen.svg]]", "`=this.race`", ""]
    return "\n\n".join(rng.choices(pieces, k=rng.randint(0, 5)))


def edited(rng, typed):
    header, _, text = typed.rpartition("---\n")
    chance = rng.random()
    if chance < 0.25:
        return f"{header}---\n{rng.choice([text, ''])}\n{random_text(rng)}"
    if chance < 0.28:
        return f"{typed} %% never closed"
    if chance < 0.7 and "events:" in header:
        return f"{header}- {{{rng.choice(EVENTS)}}}\n---\n{text}"
    key = rng.choice([*LINES, "title", "title", "title", "secret"])
    without = re.sub(rf"(?m)^{key}: .*\n", "", typed)
    if without != typed and rng.random() < 0.5:
        return without
    return without.replace("---\n", f"---\n{key}: {rng.choice(LINES[key])}\n", 1)


@pytest.mark.parametrize("seed", range(4))
def test_after_random_edits_serve_and_a_cached_build_give_the_bytes_of_a_cold_one(mortal, monkeypatch, seed):
    rng, quick = random.Random(seed), 0
    mortal.set(show="[race]", calendar="{months: {Thaw: 30}}", unflagged="publish")
    mortal.write({"fen.svg": '<svg xmlns="http://www.w3.org/2000/svg"/>', "notes/DM/Open.md": "---\nsecret: no\n---\n"})
    mortal.write({f"notes/{name}.md": f"---\nrace: Elf\n---\n{random_text(rng)}" for name in NAMES[:3]})
    for n in range(-4, 1):
        mortal.log(n, "treasure: 1", header="race: Orc\n")
    monkeypatch.setattr(replaying, "NEWEST", 2)
    monkeypatch.setattr(Session, "finish", lambda session, built, *_: session.get_ahead(built.campaign))
    session = Session(mortal.root, DAY_0)
    session.rebuild()
    for _ in range(20):
        session.work.result()
        path = rng.choice(sorted([*mortal.root.glob("content/notes/**/*.md"), *mortal.root.glob("content/sess*/*")]))
        typed, before = path.read_text(), session.built
        if rng.random() < 0.1 and path.parent.name == "notes" and not path.with_stem(NAMES[-1]).exists():
            path = path.rename(path.with_stem(NAMES[-1]))
        else:
            path.write_text(edited(rng, typed))
        session.rebuild()
        if session.failed:
            with pytest.raises(Stopped):
                make(mortal.root, DAY_0)
            path.write_text(typed)
            session.rebuild()
        quick += session.built.campaign.glossary is before.campaign.glossary
        cold, cached = (
            make(mortal.root, DAY_0),
            make(mortal.root, DAY_0, cache=Cache(DiskCache(mortal.root, writes=True))),
        )
        assert dict(session.built.site) == dict(cold.site) == dict(cached.site)
        assert (session.built.warnings, session.built.remarks) == (cold.warnings, cold.remarks)
    assert quick


def test_an_edit_to_prose_alone_is_not_replayed(mortal):
    built = make(mortal.log(0, "treasure: 1").root, DAY_0)
    path = mortal.root / f"content/sessions/{day(0)}.md"
    path.write_text(path.read_text() + "More.")
    revised = remake(built, Cache())
    assert revised.briefing.chronicle is built.briefing.chronicle
    assert b"More." in revised.site[f"sessions/{day(0)}/index.html"]
    assert remake(revised, Cache()) is None


@pytest.mark.parametrize(("edited_day", "has_a_head_start"), [(0, True), (1 - NEWEST, True), (-NEWEST, False)])
def test_a_roll_in_a_recent_entry_replays_only_the_newest(mortal, edited_day, has_a_head_start):
    for n in range(-NEWEST - 1, 1):
        mortal.log(n, "treasure: 1")
    built = make(mortal.root, DAY_0)
    first_log, head_start = built.campaign.log, HeadStart(built.campaign.log, DAY_0, built.campaign.locale)
    mortal.log(edited_day, "treasure: 1", "injure: Brann, severity: serious")
    revised = remake(built, Cache(), head_start)
    assert head_start.fits(first_log) is not has_a_head_start
    assert dict(revised.site) == dict(make(mortal.root, DAY_0).site)


def test_a_page_that_goes_back_into_its_hidden_folder_is_read_with_the_rest(mortal):
    built = make(mortal.write({"notes/DM/Plot.md": "---\nsecret: no\n---\nCANARY"}).root, DAY_0)
    mortal.write({"notes/DM/Plot.md": "---\ntags: [plot]\n---\nCANARY"})
    assert remake(built, Cache()) is None


def test_a_new_title_takes_the_links_that_spell_it(mortal):
    built = make(mortal.write({"notes/A.md": "[[The Ford]]"}).log(0, "treasure: 1").root, DAY_0)
    mortal.log(0, "treasure: 1", header="title: The Ford\n")
    revised = remake(built, Cache())
    assert f'sessions/{day(0)}/">The Ford'.encode() in revised.site["notes/a/index.html"]
    assert not revised.warnings


@pytest.mark.parametrize("event", ["treasure: 2", "raise: Brann"])
def test_a_save_leaves_the_last_good_build_as_it_was_even_if_it_fails(mortal, event):
    mortal.write({"notes/A.md": f"![[{day(0)}]]"}).log(0, "treasure: 1")
    built = make(mortal.root, DAY_0)
    cold = dict(make(mortal.root, DAY_0).site)
    mortal.write({f"sessions/{day(0)}.md": f"---\ntitle: New\nevents:\n- {{{event}}}\n---\nOther words."})
    if "Brann" in event:
        with pytest.raises(Stopped):
            remake(built, Cache())
    else:
        assert b"Other words." in remake(built, Cache()).site["notes/a/index.html"]
    assert dict(built.site) == cold


def test_a_roll_after_an_undecided_draft_is_an_error_at_once(mortal):
    built = make(mortal.log(-1, "treasure: 1", header="draft: yes\n").log(0).root, DAY_0)
    mortal.log(0, "treasure: 1")
    assert remake(built, Cache()) is None
    assert "would be wrong" in mortal.errors


@pytest.mark.parametrize(
    ("before", "after", "verb"),
    [("treasure: 1", "amend: {rules: none}", "mortal_wounds"), ("amend: {rules: none}", "treasure: 1", "death_save")],
)
def test_an_amendment_has_the_later_entries_read_under_its_rules(mortal, before, after, verb):
    by = ", by: Sela" if verb == "mortal_wounds" else ""
    built = make(mortal.log(-1, before).log(0, "hit: Brann, hp: 0", f"{verb}: Brann, roll: 20{by}").root, DAY_0)
    mortal.log(-1, after).on(0)
    assert remake(built, Cache()) is None
    assert f"rules have no `{verb}`" in mortal.errors


def test_a_link_to_a_heading_follows_a_save_of_that_page(mortal):
    built = make(mortal.write({"notes/A.md": "[[B#Weir|there]]", "notes/B.md": "## Mill"}).root, DAY_0)
    mortal.write({"notes/B.md": "## Weir"})
    assert b'notes/b/#weir">there' in remake(built, Cache()).site["notes/a/index.html"]
