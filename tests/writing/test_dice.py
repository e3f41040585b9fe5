"""The program's own dice: fair, repeatable, in line with the odds, and never thrown twice for one roll."""

import re
from collections import Counter
from datetime import date
from fractions import Fraction
from random import Random

import pytest

from generator.cache import Cache
from generator.reading.read import read
from generator.rules.features import PRESETS, events_of
from generator.writing.dice import Thrower
from generator.writing.draft import Draft
from generator.writing.opening import open_entry
from generator.writing.rolling import roll_what_is_due
from tests.table import AILMENTS, day
from tests.writing.lines import entry, events, invoke, refused, run, tended, with_entry

NEAR_DEATH = ("injure: Brann, severity: wounded", "move: Brann, to: camp", "ruling: Brann, why: x, failures: 2")


def test_the_dice_are_uniform(pairs):
    glossary = read(pairs.write(AILMENTS).root).glossary
    rng = Random(0)
    hit = events_of(PRESETS["minor-major"])["hit"]
    asked = {"hit": "Brann", "save": "roll", "injury": "roll"}
    throws = [Thrower(rng, None, glossary).thrown(asked, hit, None) for _ in range(10_000)]
    faces = Counter(int(it["save"]) for it in throws)
    assert sorted(faces) == list(range(1, 21))
    assert sum((n - 500) ** 2 / 500 for n in faces.values()) < 43.8  # Chi-squared, at 1 in 1,000.
    rows = Counter(it["injury"] for it in throws)
    assert rows == pytest.approx({"Leg": 2000, "Arm": 2000, "Lost Eye": 6000}, abs=160)


def test_a_seed_repeats_a_run_and_no_seed_does_not(mortal):
    tended(mortal).on(28)
    assert run(mortal, "roll --dry-run --seed 3") == run(mortal, "roll --dry-run --seed 3")
    assert len({run(mortal, f"roll --dry-run --seed {seed}") for seed in range(3)}) == 3
    unseeded = {run(mortal, "roll --dry-run") for _ in range(4)}
    assert len(unseeded) > 1
    assert "A real run throws its own dice" in unseeded.pop()


def after_rolling(table, runs, name="Brann"):
    """A patient, as each of many runs of `roll` leaves him."""
    draft = Draft(open_entry(table.root, date.fromisoformat(day(table.today)), None, Cache()), Random())
    for seed in range(runs):
        draft.rng.seed(seed)
        draft.trial = draft.first
        roll_what_is_due([], draft)
        yield draft.trial.chronicle.game.people[name]


def agrees(outcomes, chance):
    assert 0.15 < chance < 0.85
    spread = (chance * (1 - chance) / len(outcomes)) ** 0.5
    return abs(sum(outcomes) / len(outcomes) - chance) < 3 * spread


def test_roll_agrees_with_the_odds_of_a_challenge(mortal):
    plan = "endurance: 14, heal: {by: Sela, roll: 9, aid: [{by: Kest, roll: 2}]}, nature: {by: Kest, roll: 3}"
    mortal.log(0, "injure: Brann, severity: serious").log(7, f"recovery: Brann, at: camp, {plan}")
    chance = float(Fraction(mortal.odds("Brann")["survive"]))
    patients = list(after_rolling(mortal.on(70), 300))
    assert {patient.status for patient in patients} == {"fit", "dead"}
    assert agrees([patient.status == "fit" for patient in patients], chance)


def test_roll_agrees_with_the_odds_of_a_track(tracks):
    tracks.log(0, "injure: Brann, injury: Skull")
    chance = float(Fraction(tracks.odds("Brann")["injuries"][0]["cured"]))
    tracks.log(1, "rest: extended, nights: 60")
    assert agrees([not patient.injuries for patient in after_rolling(tracks, 200)], chance)


def test_roll_agrees_with_the_odds_of_a_two_step_injury(pairs):
    pairs.log(0, "injure: Sela, injury: Leg, severity: minor")
    mean_checks = float(Fraction(pairs.odds("Sela")["injuries"][0]["mean_checks"]))
    pairs.log(1, "rest: extended")
    assert agrees([not patient.injuries for patient in after_rolling(pairs, 400, "Sela")], 1 / mean_checks)


def test_roll_throws_the_whole_plan_with_the_sheets_modifiers(mortal):
    plan = "endurance: 14, heal: {by: Sela, roll: 15, aid: [{by: Kest, roll: 12, skill: nature}]}"
    mortal.log(0, "injure: Brann, severity: grievous").log(7, f"recovery: Brann, at: camp, {plan}").on(14)
    run(mortal, "roll Brann")
    (event,) = events(mortal)
    (aid,) = event["heal"]["aid"]
    assert [it.partition("+")[2] for it in (event["endurance"], event["heal"]["roll"], aid["roll"])] == ["7", "6", "6"]
    assert sorted(event["rolled"]) == ["endurance", "heal", "heal.aid.Kest"]


@pytest.mark.parametrize("seed", range(6))
def test_roll_stops_at_a_cure_or_a_death(mortal, seed):
    run(mortal.log(0, *NEAR_DEATH, "ruling: Brann, why: x, successes: 3").on(70), f"roll --seed {seed}")
    assert len(events(mortal)) == 1
    assert mortal["Brann"]["status"] in ("fit", "dead")
    assert run(mortal, "roll") == "No recovery roll is due.\n"


def test_roll_respects_a_break_and_waits_for_the_day(mortal):
    mortal.set(breaks=f"[{{from: {day(8)}, to: {day(21)}}}]", fatal_failures=5)
    mortal.log(0, "injure: Brann, severity: grievous", "move: Brann, to: Reedham")
    assert "No recovery roll is due" in run(mortal.on(6), "roll")
    assert not entry(mortal).exists()
    run(mortal.on(34), "roll")
    assert len(events(mortal)) == 2


def test_roll_is_only_for_those_named_and_needs_a_place(mortal):
    mortal.log(0, "injure: [Brann, Tam], severity: grievous", "move: Brann, to: camp").on(7)
    printed = refused(mortal, "roll")
    assert "bloodied log move Tam to=PLACE" in printed
    assert "thrown" not in printed
    run(mortal, "roll Brann")
    assert [event["recovery"] for event in events(mortal)] == ["Brann"]


@pytest.mark.parametrize("line", ["log hit Brann hp=-2 save=roll", "log -"])
def test_a_refusal_that_hangs_on_the_dice_says_what_was_thrown(pairs, line):
    outcomes = set()
    for seed in range(8):
        die = Random(seed).choice(range(1, 21))
        result = invoke(pairs, f"{line} --seed {seed} --dry-run", "treasure 5\nhit Brann hp=-2 save=roll\n")
        assert (f"hit Brann: save={die}\n" in result.stderr) == (die < 10) == bool(result.exit_code)
        outcomes.add(result.exit_code)
    assert outcomes == {0, 1}


def test_a_refusal_that_no_dice_could_avoid_shows_none(mortal):
    assert "thrown" not in refused(mortal, "log mortal_wounds Brann by=Sella roll=roll")


def test_a_throw_that_could_decide_waits_for_endurance_whatever_it_shows(mortal):
    mortal.log(0, *NEAR_DEATH).on(7)
    printed = {refused(mortal, f"log Brann heal.by=Sela heal=roll --seed {seed}") for seed in range(8)}
    assert len(printed) == 1
    assert printed.pop().startswith("error: this check could decide Brann's recovery")
    run(mortal, "log - --dry-run", "Brann heal.by=Sela heal=roll\nBrann endurance=19")
    run(mortal, "log Brann heal.by=Sela heal=roll endurance=roll")


def test_a_throw_that_cannot_decide_need_not_wait(mortal):
    run(tended(mortal), "log Brann heal=roll")
    assert re.fullmatch(r"\d+\+6", events(mortal)[0]["heal"]["roll"])


def test_aid_is_thrown_with_the_skill_on_the_dms_own_form(mortal):
    form = "{recovery: Brann, heal: {by: Sela, roll: , aid: [{by: Kest, skill: nature, roll: }]}}"
    run(with_entry(tended(mortal), f"---\nevents:\n- {form}\n---\n"), "log Brann heal.aid.Kest=roll")
    (aid,) = events(mortal)[0]["heal"]["aid"]
    assert (aid["skill"], aid["roll"][-2:]) == ("nature", "+6")


def test_saves_and_examinations_are_the_die_alone_and_first_aid_adds_heal(tracks):
    tracks.log(0, "hit: Tam, hp: -1", "heroic_effort: Brann, injury: Knee, hp: 9")
    run(tracks, "log -", "death_save Tam roll=roll\nfirst_aid Brann by=Sela roll=roll")
    save, aid = events(tracks)[2:]
    assert save["roll"].isdigit()
    assert aid["roll"].endswith("+6")


def test_a_skill_that_the_sheet_lacks_is_an_error(mortal):
    assert "Tam has no Nature modifier" in refused(tended(mortal), "log Brann nature.by=Tam nature=roll")


def test_the_site_says_which_dice_the_program_threw(mortal):
    run(tended(mortal), "log Brann endurance=roll")
    assert re.search(r"endurance: \d+\+7, rolled: \[endurance\]", entry(mortal).read_text())
    run(mortal, "log Brann heal=9")
    assert "Bloodied rolled the dice for Endurance." in mortal.words("sessions/2026-10-18")


def test_rolled_may_be_given_beside_new_dice(mortal):
    run(tended(mortal), "log Brann endurance=9+7 rolled=endurance heal=roll")
    assert events(mortal)[0]["rolled"] == ["endurance", "heal"]


def test_a_build_never_rolls(mortal):
    tended(mortal).log(14, "recovery: Brann, endurance: roll")
    assert mortal.refuses("`bloodied log` roll it, with endurance=roll")


PASTED = ["1d20 (12) + 7 = 19", "1d20 (**12**) + 7 = `19`", "1d20 + 7 = 12 + 7 = 19"]


@pytest.mark.parametrize("pasted", PASTED)
def test_a_pasted_roll_is_a_roll_anywhere(mortal, pasted):
    tended(mortal)
    for words, lines in ((["log", "Brann", f"endurance={pasted}", "heal=9"], None), ("log -", "")):
        run(mortal, words, lines if lines is None else f"Brann endurance={pasted} heal=9")
        assert events(mortal)[0]["endurance"] == "12+7"
        run(mortal, "log --undo")
    mortal.log(14, f"recovery: Brann, endurance: {pasted}")
    assert "12 + 7" in mortal.words("sessions/2026-10-18")


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("Brann endurance=1d20 (12) + 7 = 20", "makes 19, not 20"),
        ("Brann endurance=2d6 (3, 4) + 7 = 14", "not a roll of one d20"),
        ("Brann endurance=2d20kh1 (~~3~~, 14) + 7 = 21", "not a roll of one d20"),
        ("Brann endurance=1d20 (21)", "can't show 21"),
        ("Brann endurance=1d20+7", "does not say what the d20 showed"),
        ("mortal_wounds Tam by=Sela roll=1d20 (12) + 2 = 14", "bare d20"),
    ],
)
def test_a_wrong_pasted_roll(mortal, line, says):
    assert says in refused(tended(mortal), "log -", line)


@pytest.mark.parametrize("injury", ["roll", "Leg"])
def test_an_injury_beside_a_thrown_save_is_given_only_if_the_save_fails(pairs, injury):
    hurt = set()
    for seed in range(6):
        run(pairs, f"log hit Brann hp=-2 save=roll injury={injury} --seed {seed}")
        (event,) = events(pairs)
        assert ("injury" in event) == (int(event["save"]) < 10) == bool(pairs["Brann"]["injuries"])
        hurt.add("injury" in event)
        run(pairs, "log --undo")
        assert "Lge" in refused(pairs, f"log hit Brann hp=-2 save=roll injury=Lge --seed {seed}")
    assert hurt == {True, False}


@pytest.mark.parametrize("seed", range(12))
def test_a_table_is_rolled_with_its_own_dice_and_a_duration_only_if_the_row_has_one(old, seed):
    old.run("log", "hit", "Brann", "hp=0")
    old.run("log", "Brann", "roll=roll", "lasts=roll", "--seed", str(seed))
    text = (old.root / f"content/sessions/{day(0)}.md").read_text()
    first, second, lasts = re.search(r"table: Dismemberment, roll: (\d)\+(\d)(?:, lasts: ([\d+]+))?", text).groups()
    dice = {3: 1, 4: 1, 7: 3, 8: 3, 9: 3}.get(int(first) + int(second), 0)
    assert len(re.findall(r"\d", lasts or "")) == dice
    assert ("rolled: [roll, lasts]" if dice else "rolled: [roll]") in text


def test_a_duration_in_a_file_is_rolled_and_a_throw_that_needs_one_is_told(old):
    old.write({"injuries/Rot.md": "---\nlasts: 2d4+1 days\n---\n"})
    old.run("log", "injure", "Brann", "injury=Rot", "lasts=roll", "--seed", "1")
    assert old.injuries("Brann", "until") == [day(4)]
    refused = old.run("log", "injury_roll", "Sela", "table=Dismemberment", "roll=roll", "--seed", "1", status=1).stderr
    assert ("roll=2+5" in refused, "3d4 weeks" in refused) == (True, True)


def test_new_writes_a_form_for_each_table_and_log_fills_the_right_one(old):
    old.log(0, "injury_roll: Brann, table: Dismemberment, roll: 5", "hit: Brann, hp: 0").on(1).run("new")
    assert "table=Dismemberment" in old.run("log", "Brann", "roll=3", status=1).stderr
    old.run("log", "Brann", "table=dismemberment", "roll=12")
    assert [it["table"] for it in old.state["due"]] == ["Lost Parts"]
    assert "No recovery roll is due" in old.run("roll").stdout
    old.run("log", "injury_roll", "Brann", "roll=3")
    text = (old.root / f"content/sessions/{day(1)}.md").read_text()
    assert (text.count("- {injury_roll"), "- injury_roll" in text, old.state["due"]) == (2, False, [])
