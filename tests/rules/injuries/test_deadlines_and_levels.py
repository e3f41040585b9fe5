"""Conditions that kill in time, and those that stack in levels."""

import pytest

from tests.table import AILMENTS, TABLES, day

GANGRENE = "injury_roll: Brann, table: Dismemberment, roll: 4, lasts: 2"
BLEEDING = "injure: Brann, injury: Bleeding, lasts: encounter, then: dead"


def test_it_kills_on_its_day_unless_it_is_cured(old):
    old.log(0, GANGRENE, GANGRENE.replace("Brann", "Sela")).log(
        13, "ritual: Sela, name: Cure, injury: Gangrene, cure: yes"
    )
    assert (old["Brann"]["status"], old["Brann"]["until"], old.injuries("Brann", "until")) == (
        "injured",
        None,
        [day(14)],
    )
    assert (old.on(14)["Brann"]["status"], old["Sela"]["status"]) == ("dead", "fit")


def test_every_place_tells_of_the_deadline_and_then_of_the_death(old):
    site = old.set(game_day="Sunday").log(0, GANGRENE).build()
    assert "Gangrene: dies on 18 October unless cured" in old.run("status", "--chat").stdout
    for name in ("index.html", "characters/brann/index.html", "timeline.html", "feed.xml"):
        assert "ies on 18 October unless cured" in site[name], name
    assert "SUMMARY:Brann: Dies of Gangrene unless cured\r\nDTSTART;VALUE=DATE:20261018".replace("\r", "") in site[
        "calendar.ics"
    ].replace("\r", "")
    assert ("Dies of Gangrene unless cured" in site["calendar.html"], "Free to play" in site["calendar.html"]) == (
        True,
        False,
    )
    site = old.on(15).build()
    for name in ("memorial.html", "characters/brann/index.html", "calendar.html", "feed.xml"):
        assert "Died of Gangrene" in site[name], name
    assert "Died of Gangrene on 18 October" in old.run("status", "--chat").stdout


def test_one_who_will_be_dead_by_the_next_game_cannot_play_in_it(plain):
    plain.set(game_day="Sunday").log(1, "injure: Brann, injury: Venom, lasts: 3 days, then: dead")
    assert (plain["Brann"]["can_adventure"], "Brann cannot" in plain.run("status").stdout) == (True, True)


def test_a_break_holds_it_off(old):
    old.set(breaks=f"[{{from: {day(1)}, to: {day(7)}}}]").log(0, GANGRENE).on(20)
    assert old.injuries("Brann", "until") == [day(21)]
    assert "after the break unless cured" in old.set(breaks=f"[{{from: {day(1)}}}]").words("characters/brann")


def test_that_days_wages_and_training_come_first(plain):
    plain.log(
        0,
        "hire: Brann, wage: 1",
        "train: Brann, weeks: 1, skills: {heal: 9}",
        "injure: Brann, injury: V, lasts: 1 week, then: dead",
    )
    assert (plain.on(30).state["company"]["owed_cp"], "Heal +9" in plain.words("characters/brann")) == (
        {"Brann": 100},
        True,
    )


def test_on_the_dead_and_retired_it_just_ends(old):
    old.log(0, GANGRENE, GANGRENE.replace("Brann", "Sela"), "death: Brann", "retire: Sela").log(20, "raise: Brann")
    assert (old["Brann"]["status"], old["Sela"]["status"]) == ("fit", "retired")


def test_a_ruling_strikes_that_death_out_and_the_condition_stays_ended(old):
    site = old.log(0, GANGRENE).log(20, "ruling: Brann, why: He was cured, alive: yes").build()
    assert (old["Brann"]["status"], "Fit from 18 October" in site["timeline.html"]) == ("fit", True)
    assert "Overruled" in site["characters/brann/index.html"]


def test_bleeding_kills_when_its_fight_ends_and_before_the_event_that_ends_it(plain):
    assert plain.log(0, "encounter: Pit, unfinished: yes", BLEEDING)["Brann"]["status"] == "injured"
    plain.log(0, "hit: Brann, hp: 0", BLEEDING, "rest: extended, note: Quiet")
    printed = plain.run("check").stdout
    assert printed.index("Died of Bleeding") < printed.index("Extended rest")
    assert "Extended rest Quiet" in plain.words(f"sessions/{day(0)}")
    assert plain.log(0, "hit: Brann, hp: 0", BLEEDING, "rest: short, who: Brann").refuses("died")
    assert plain.log(0, "hit: Brann, hp: 0", BLEEDING, "amend: {rules: 5e}").state["rules"] == "5e"
    assert (
        plain.log(0, "hit: Brann, hp: 0", BLEEDING, "ruling: Brann, why: Bound, cure: yes")["Brann"]["status"] == "fit"
    )


def test_with_no_fight_open_it_ends_with_its_entry(plain):
    plain.log(0, BLEEDING, "encounter: Pit", "rest: short", "healing: Brann, amount: 1")
    assert (plain["Brann"]["status"], "Died of Bleeding" in plain.words(f"sessions/{day(0)}")) == ("dead", True)
    assert plain.log(1, "hit: Brann, damage: 1").refuses(f"at the end of content/sessions/{day(0)}.md")


def test_an_examination_comes_too_late_for_one_who_bleeds_to_death(mortal):
    assert mortal.log(0, "down: Brann", BLEEDING, "mortal_wounds: Brann, by: Sela, roll: 20").refuses("died")


@pytest.mark.parametrize(
    ("event", "words"),
    [
        ("injury: Venom, lasts: 2 rests, then: dead", "needs a time"),
        ("injury: Rot", "2d4 weeks"),
        ("injury: Rot, lasts: 2d4 weeks", "what they came to"),
        ("injury: Rot, lasts: 600", "from 1 to 520"),
        ("injury: Bedridden, lasts: 3", "3 days, 3 weeks"),
        ("injury: Bedridden, levels: 2", "no use for `levels`"),
        ("injury: Exhaustion, lasts: 2 days", "no use for `lasts`"),
    ],
)
def test_mistakes_in_giving_a_condition(plain, event, words):
    plain.write(AILMENTS | TABLES | {"injuries/Rot.md": "---\nlasts: 2d4 weeks\n---\n"})
    assert plain.log(0, f"injure: Brann, {event}").refuses(words)


def test_levels_stack_and_rests_take_them_off(old):
    old.log(0, "injure: [Brann, Sela, Kest], injury: Exhaustion")
    old.log(
        1,
        "injure: [Brann, Sela, Kest], injury: Exhaustion, levels: 2",
        "rest: long, who: Sela, nights: 2",
        "rest: short",
    )
    assert old["Brann"]["injuries"] == [{"severity": None, "since": day(0), "name": "Exhaustion", "level": 3}]
    assert (old["Brann"]["can_adventure"], old["Sela"]["can_adventure"], old.state["due"]) == (False, True, [])
    assert "Cannot adventure; Weary; Slow; Spent" in old.words("characters/brann")
    old.log(
        2, "rest: long, who: Sela, nights: 9", "ruling: Brann, why: x, steps: 2", "ritual: Kest, name: x, cure: yes"
    )
    assert [old.injuries(name, "level") for name in ("Brann", "Sela", "Kest")] == [[1], [], []]


@pytest.mark.parametrize(("undoing", "level"), [("raise: Brann", 3), ("ruling: Brann, why: x, alive: yes", 1)])
@pytest.mark.parametrize("blow", ["injure: Brann, injury: Exhaustion, levels: 9", "ruling: Brann, why: x, steps: -3"])
def test_the_last_level_kills(mortal, blow, undoing, level):
    mortal.write(TABLES).log(0, "injure: Brann, injury: Exhaustion", blow)
    assert "Died of Exhaustion" in mortal.words("memorial.html")
    assert mortal.log(1, undoing).injuries("Brann", "level") == [level]


def test_a_level_may_be_just_words_or_blank(plain):
    plain.write({"injuries/Dread.md": "---\nlevels:\n  - Jumpy\n  - {}\n  -\n  - Frozen\n---\n"})
    assert "Jumpy; Frozen" in plain.log(0, "injure: Brann, injury: Dread, levels: 9").run("status").stdout
    assert plain.injuries("Brann", "level") == [4]
