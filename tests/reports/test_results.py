"""results.json holds facts, and the next build words those that an edit has changed."""

import json

import pytest

from generator.rules.dice.rolls import Result
from generator.telling import rolls
from tests.table import day

FALL = ("mortal_wounds: Brann, by: Sela, roll: 12", "hire: Odo, wage: 1")


def test_a_change_of_wording_changes_no_result(mortal, monkeypatch):
    mortal.log(0, *FALL).log(1, "treasure: 1").run("build")
    before = (mortal.site / "results.json").read_bytes()
    monkeypatch.setitem(rolls.RESULTS, Result.SERIOUS, ("schwer verwundet", "bad"))
    monkeypatch.setitem(rolls.TESTS, rolls.Test.EXAMINATION, "Todeswunden")
    assert "changed" not in mortal.run("build").stdout
    assert (mortal.site / "results.json").read_bytes() == before
    mortal.log(0, "mortal_wounds: Brann, by: Sela, roll: 1").on(1)
    assert "Brann's Todeswunden roll: schwer verwundet is now dead" in mortal.run("build").stdout


@pytest.mark.parametrize(
    ("first", "edited", "said"),
    [
        ("hit: Brann, hp: 20", "hit: Brann, hp: 3", "Brann's `hit`: hit is now bloodied"),
        ("hit: Brann, hp: 20", "hit: Brann, hp: 21", ""),
        ("hit: Brann, hp: 0", "treasure: 1", "Brann's `hit`: down is now not logged"),
        ("retire: Brann", "treasure: 1", "Brann's `retire`: logged is now not logged"),
        ("treasure: 1, to: Brann", "treasure: 2, to: Brann", "1 gp is now 2 gp"),
        ("xp: 1000, to: Brann", "xp: 5, to: Brann", "1,000 XP is now 5 XP"),
        ("level_up: Brann, hp: 40", "level_up: Brann, level: 3, hp: 40", "level 2 is now level 3"),
        ("loot: Rope, to: Brann", "loot: Rope, to: Brann, count: 2", "Rope is now Rope ×2"),
        ("move: Brann, to: camp", "move: Brann, to: Reedham", "moved to camp is now moved to Reedham"),
        ("away: Brann", f"away: Brann, until: {day(3)}", "is now until 7 October 2026"),
        ("injure: Brann, severity: serious", "injure: Brann, severity: wounded", "6 successes before 3 failures is"),
        (
            "injure: Brann, injury: Cut, lasts: 1 week",
            "injure: Brann, injury: Burn, lasts: 1 week",
            "Cut for 1 week is now Burn for 1 week",
        ),
        ("death: Brann", "death: Kest", "Brann is now alive.\n  Kest is now dead."),
    ],
)
def test_an_edit_is_told_by_how_its_event_came_out(mortal, first, edited, said):
    mortal.log(0, first).log(1, "treasure: 1").run("build")
    printed = mortal.log(0, edited).on(1).run("check").stdout
    assert said in printed
    assert ("An edit changed" in printed) == bool(said)


def test_it_has_no_secret_and_no_hidden_files_name(mortal):
    events = "[{injure: Brann, severity: serious, dm: CANARY}, {train: Kest, weeks: 1, in: Locks %%CANARY%%}]"
    mortal.write({"sessions/canary.md": f"---\ndate: {day(0)}\nsecret: yes\nreplay: yes\nevents: {events}\n---\n"})
    written = mortal.build()["results.json"]
    assert "Locks" in written
    assert "canary" not in written.lower()


FIRST_FORMAT = {
    f"sessions/{day(0)}/": {"Brann's Mortal Wounds roll": ["dead"], "Kest's `level_up`": ["Reached level 2"]},
    "": {"Brann": ["dead"]},
    "campaign.yml": {"fatal_failures": ["4"]},
}


@pytest.mark.parametrize("earlier", [json.dumps(FIRST_FORMAT), '{"format": 3}', "[]", "{"])
def test_another_releases_file_is_not_compared(mortal, earlier):
    mortal.log(0, *FALL, "level_up: Kest").log(1, "treasure: 1").run("build")
    (mortal.site / "results.json").write_text(earlier)
    printed = mortal.run("check").stdout
    assert "changed" not in printed
    assert "no new `hp`" not in printed


@pytest.mark.parametrize(
    ("first", "edited", "said"),
    [
        ("failures: 2", "failures: 3", "Brann is now dead."),
        ("successes: 3", "cure: yes", "3 of 6 successes, 0 of 3 failures is now cured"),
        ("successes: 3", "severity: grievous", "is now 0 of 8 successes"),
    ],
)
def test_an_edit_to_a_ruling_is_reported(mortal, first, edited, said):
    hurt = "injure: Brann, severity: serious"
    mortal.log(0, hurt, f"ruling: Brann, why: luck, {first}").log(1, "treasure: 1").run("build")
    assert said in mortal.log(0, hurt, f"ruling: Brann, why: luck, {edited}").on(1).run("check").stdout


def test_an_edit_to_how_long_a_condition_lasts_is_reported(mortal):
    mortal.log(0, "injure: Brann, injury: Limp, lasts: 2 weeks").log(1, "treasure: 1").run("build")
    mortal.log(0, "injure: Brann, injury: Limp, lasts: 3 weeks").on(1)
    assert "Limp for 2 weeks is now Limp for 3 weeks" in mortal.run("check").stdout


@pytest.mark.parametrize("is_newest", [True, False])
def test_an_edit_that_brings_a_deadline_forward_says_who_is_now_dead(old, is_newest):
    old.log(0, "hit: Brann, hp: 0", "injury_roll: Brann, roll: 4, lasts: 3")
    if not is_newest:
        old.log(7, "treasure: 5")
    old.on(16).run("build")
    said = old.log(0, "hit: Brann, hp: 0", "injury_roll: Brann, roll: 4, lasts: 2").on(16).run("build").stdout
    assert "Brann is now dead." in said
    assert "Brann's Gangrene: for 3 weeks and then fatal is now for 2 weeks and then fatal" in said


def test_taking_back_a_cure_says_who_is_now_dead(old):
    old.log(0, "hit: Brann, hp: 0", "injury_roll: Brann, roll: 4, lasts: 2").on(7)
    old.run("log", "ruling", "Brann", "why=Maggots", "cure=yes")
    old.on(16).run("build")
    assert "Brann is dead. Died of Gangrene on 18 October 2026." in old.run("log", "--undo").stdout
    assert "Brann is now dead." in old.run("build").stdout
