"""Overruling, the DM's own numbers, lists of rolls and the smaller fields."""

import pytest

from tests.table import day

SERIOUS = "injure: Brann, severity: serious"
ALL_FAIL = "recovery: Brann, at: camp, endurance: 9, heal: {by: Sela, roll: 9}, nature: {by: Kest, roll: 9}"
ALIVE = "ruling: Brann, why: We forgot the potion, alive: yes"


def test_a_bonus_and_a_dc_of_the_dms_own(mortal):
    mortal.log(0, "mortal_wounds: Brann, by: Sela, roll: 7, bonus: +1").log(7, "recovery: Brann, endurance: 8, dc: 8")
    assert mortal.injuries("Brann", "severity", "successes") == [("grievous", 1)]
    page = mortal.words("characters/brann")
    assert ("7 + 2 trained examiner + 1 from the DM = 10" in page, "DC 8 is the DM&#39;s own" in page) == (True, True)


def test_a_late_check_goes_to_its_own_week_and_a_late_win_dates_from_it(mortal):
    mortal.set(successes="{serious: 2}").log(0, SERIOUS).log(3, "recovery: Brann, at: camp, endurance: 12")
    assert mortal.log(8, "recovery: Brann, week: 3, heal: {by: Sela, roll: 12}").refuses("has not begun")
    assert mortal.log(8, "recovery: Brann, week: 1, heal: {by: Sela, roll: 12}")["Brann"]["status"] == "fit"


def test_a_fortnights_rest_in_two_lines(tracks):
    tracks.log(
        0,
        "injure: Brann, injury: Knee",
        "rest: extended, nights: 14",
        "recovery: Brann, endurance: [6, 12, 3, 15, 15, 2, 2]",
    )
    assert (tracks["Brann"]["injuries"], tracks.state["due"]) == ([], [])
    assert tracks.words(f"sessions/{day(0)}").count("not needed") == 2
    assert tracks.log(1, "recovery: Brann, endurance: 12").refuses("Knee ended on 4 October 2026, by the `recovery`")


@pytest.mark.parametrize(
    ("more", "words"),
    [
        ("heal: {by: Sela, roll: [1, 2, 3]}", "equally long"),
        ("heal: {by: Sela, roll: 1}", "single roll"),
        ("heal: {by: Sela, roll: [1, 2], aid: {by: Kest, roll: 12}}", "`aid` can't stand"),
        ("week: 1", "`week` can't stand"),
    ],
)
def test_what_cannot_stand_beside_a_list(mortal, more, words):
    assert mortal.log(0, SERIOUS).log(14, f"recovery: Brann, at: camp, endurance: [12, 12], {more}").refuses(words)


def test_rolls_past_a_death_in_that_entry_are_not_needed(plain):
    plain.log(0, "hit: Brann, hp: -1", *["death_save: Brann, roll: 2"] * 4)
    assert "Not needed" in plain.words(f"sessions/{day(0)}")
    assert plain.log(1, "death_save: Brann, roll: 2").refuses("died on 4 October 2026, by the event at")


def test_a_new_severity_keeps_the_tallies(mortal):
    mortal.log(0, SERIOUS).log(7, ALL_FAIL.replace("9", "12"), "ruling: Brann, why: x, severity: grievous")
    assert mortal.injuries("Brann", "since", "successes", "needed") == [(day(0), 3, 8)]
    mortal.log(8, "recovery: Brann, endurance: 12", "ruling: Brann, why: x, severity: wounded")
    assert mortal["Brann"]["status"] == "fit"


def test_an_overruled_roll_is_due_again_unless_a_severity_replaces_it(mortal):
    mortal.log(0, "mortal_wounds: Brann, by: Kest, roll: 8").log(7, ALIVE)
    assert [(due["roll"], due["date"]) for due in mortal.state["due"]] == [("mortal_wounds", day(0))]
    mortal.log(7, f"{ALIVE}, severity: grievous", "recovery: Brann, at: camp, endurance: 12")
    assert mortal.injuries("Brann", "since", "successes") == [(day(0), 1)]


def test_the_site_shows_the_ruling_beside_what_it_overruled(mortal):
    site = mortal.log(0, "mortal_wounds: Brann, by: Kest, roll: 8").log(7, f"{ALIVE}, severity: serious").build()
    assert "Overruled on 11 October" in site[f"sessions/{day(0)}/index.html"]
    assert "<s>Dead. Mortal Wounds (Kest): 8, dead.</s>" in site[f"sessions/{day(7)}/index.html"]
    assert "Overruled on 11 October 2026: We forgot the potion" in site["feed.xml"]
    assert ("memorial.html" in site, "Dead from" in site["timeline.html"]) == (False, False)
    assert not any("Raised" in text for text in site.values())


def test_a_fatal_round_stays_rolled_less_its_fatal_check(mortal):
    mortal.log(0, SERIOUS).log(7, ALL_FAIL).log(21, ALIVE)
    assert mortal.injuries("Brann", "failures") == [2]
    assert [(due["date"], due["overdue"]) for due in mortal.state["due"]] == [(day(14), True)]


def test_one_who_died_of_damage_is_left_at_0(plain):
    assert plain.log(0, ALIVE).refuses("is not dead")
    plain.log(0, "hit: Brann, hp: -20", ALIVE)
    assert (plain["Brann"]["status"], plain["Brann"]["hp"]) == ("fit", 0)
    assert plain.log(0, "hit: Brann, hp: -20", "amend: {rules: wound-track}", ALIVE).refuses("`rules` has changed")


@pytest.mark.parametrize(("between", "status"), [("treasure: 1", "dead"), ("rest: short", "fit")])
def test_with_no_rest_failures_carry_over(tracks, between, status):
    tracks.log(0, "hit: Brann, hp: -1", *["death_save: Brann, roll: 3"] * 2, "healing: Brann, amount: 5", between)
    tracks.log(7, "encounter: More, rested: no", "hit: Brann, hp: -1", "death_save: Brann, roll: 5")
    assert tracks["Brann"]["status"] == status


def test_a_monsters_wound_may_be_of_any_severity(tracks):
    tracks.log(0, "hit: Brann, hp: 10, action_point: yes, save: 1, injury: Skull")
    assert tracks.injuries("Brann", "severity") == ["severe"]


def test_the_party_by_that_word(mortal):
    assert mortal.log(0, "level_up: party").refuses("the entry has none")
    mortal.log(0, "death: Sela", "level_up: party", "treasure: 1 ad", header="party: [Brann, Sela]\n")
    assert [mortal[name]["level"] for name in ("Brann", "Sela", "Kest")] == [2, 1, 1]
    assert mortal.state["company"]["treasury_cp"] == 1_000_000
