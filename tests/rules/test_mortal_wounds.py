import pytest

from tests.table import day

TALLY = ("successes", "failures")


def test_the_fighters_first_week_in_a_field_camp(mortal):
    mortal.log(0, "mortal_wounds: Brann, by: Kest, roll: 11")
    mortal.log(
        7, "recovery: Brann, at: Hilltop Camp, endurance: 14, heal: {by: Sela, roll: 4+6}, nature: {by: Kest, roll: 9}"
    )
    assert mortal["Brann"] == {
        "status": "injured",
        "can_adventure": False,
        "until": None,
        "level": 1,
        "place": "Hilltop Camp",
        "hp": 32,
        "max_hp": 32,
        "hp_cap": None,
        "surges": 11,
        "xp": 0,
        "purse_cp": 0,
        "items": {},
        "injuries": [{"severity": "grievous", "since": day(0), "successes": 2, "needed": 8, "failures": 1}],
    }
    assert mortal.state["due"] == [{"who": "Brann", "roll": "recovery", "date": day(14), "overdue": False}]


@pytest.mark.parametrize(
    ("by", "roll", "status", "hp", "injuries"),
    [
        ("Kest", 9, "dead", 0, []),
        ("Kest", 10, "injured", 0, [("grievous", 8)]),
        ("Kest", 13, "injured", 0, [("grievous", 8)]),
        ("Kest", 14, "injured", 0, [("serious", 6)]),
        ("Kest", 17, "injured", 0, [("serious", 6)]),
        ("Kest", 18, "injured", 0, [("wounded", 4)]),
        ("Kest", 19, "injured", 0, [("wounded", 4)]),
        ("Kest", 20, "fit", 1, []),
        ("Sela", 7, "dead", 0, []),
        ("Sela", 8, "injured", 0, [("grievous", 8)]),
        ("Sela", 18, "fit", 1, []),
    ],
)
def test_the_table_and_the_trained_examiner(mortal, by, roll, status, hp, injuries):
    mortal.log(0, f"mortal_wounds: Brann, by: {by}, roll: {roll}")
    assert (mortal["Brann"]["status"], mortal["Brann"]["hp"]) == (status, hp)
    assert mortal.injuries("Brann", "severity", "needed") == injuries


@pytest.mark.parametrize(
    ("events", "words"),
    [
        (["mortal_wounds: Brann, by: Sela, roll: 11+2"], "bare d20"),
        (["mortal_wounds: Brann, by: Sela, roll: 21"], "from 1 to 20"),
        (["mortal_wounds: Brann, roll: 12"], "who made the examination"),
        (["mortal_wounds: Brann, by: Brann, roll: 12"], "is the patient"),
        (["down: Brann", "death_save: Brann, roll: 12"], "no `death_save`"),
        (["hit: Brann, hp: 0, save: 12"], "no use for `save`"),
        (["down: Sela", "mortal_wounds: Brann, by: Sela, roll: 12"], "Sela is down"),
        (["down: Brann", "hit: Brann, from: 5, damage: 1"], "until examined"),
        (["down: Brann", "recovery: Brann, endurance: 12"], "not been examined"),
        (["recovery: Brann, at: camp, endurance: 12"], "no injury"),
        (["injure: Brann, severity: serious", "recovery: Brann, at: camp, heal: {by: Sela, roll: 9}"], "week 1"),
        (["injure: Brann, severity: serious", "recovery: Brann, endurance: maintained"], "not a roll"),
        (["injure: Brann, severity: wounded", "ruling: Brann, why: x, successes: 4, failures: 3"], "cure and kill"),
        (["injure: Brann, severity: wounded", "ruling: Brann, why: x"], "one change"),
        (["injure: Brann, severity: wounded", "ruling: Brann, why: x, failures: +1"], "not a change"),
    ],
)
def test_impossible_events(mortal, events, words):
    assert mortal.log(0, *events).refuses(words)


def test_neither_healing_nor_time_lifts_the_fallen(mortal):
    assert mortal.log(0, "hit: Brann, damage: 60", "healing: Brann, surges: 1").warns("does nothing")
    assert [mortal.on(2)["Brann"][key] for key in ("status", "hp", "surges")] == ["down", 0, 11]
    assert mortal.state["due"] == [{"who": "Brann", "roll": "mortal_wounds", "date": day(0), "overdue": True}]


def test_day_0_is_the_day_of_the_fall_not_of_the_examination(mortal):
    mortal.log(0, "down: Brann").log(3, "mortal_wounds: Brann, by: Kest, roll: 15")
    assert mortal.state["due"][0]["date"] == day(7)


@pytest.mark.parametrize(("place", "dc"), [("dungeon", 15), ("field camp", 10), ("Reedham", 5), ("Point-of-Light", 5)])
def test_the_place_sets_the_dc(mortal, place, dc):
    mortal.log(0, "injure: Brann, severity: serious")
    mortal.log(7, f"recovery: Brann, at: {place}, endurance: {dc}, heal: {{by: Sela, roll: {dc - 1}}}")
    assert mortal.injuries("Brann", *TALLY) == [(1, 1)]


@pytest.mark.parametrize(
    ("table", "level", "dc"),
    [
        ("dmg2", 3, 10),
        ("dmg2", 4, 12),
        ("dmg2", 30, 28),
        ("essentials", 1, 12),
        ("essentials", 17, 23),
        ("essentials", 30, 32),
    ]
    + [("{1: [2, 3, 4], 6: [8, 9, 10]}", level, dc) for level, dc in ((5, 3), (6, 9))],
)
def test_the_level_sets_the_dc(mortal, table, level, dc):
    mortal.set(dc_table=table).log(0, f"level_up: Brann, level: {level}", "injure: Brann, severity: serious")
    mortal.log(7, f"recovery: Brann, at: camp, endurance: {dc}, heal: {{by: Sela, roll: {dc - 1}}}")
    assert mortal.injuries("Brann", *TALLY) == [(1, 1)]


@pytest.mark.parametrize("change", ["level_up: Brann, level: 4", "safety: Hilltop Camp, now: unsafe"])
def test_a_change_leaves_the_past_alone(mortal, change):
    mortal.log(0, "injure: Brann, severity: serious", "move: Brann, to: Hilltop Camp")
    mortal.log(7, "recovery: Brann, endurance: 11", change).log(14, "recovery: Brann, endurance: 11")
    assert mortal.injuries("Brann", *TALLY) == [(1, 1)]


@pytest.mark.parametrize("fall", ["mortal_wounds: Brann, by: Sela, roll: 12", "injure: Brann, severity: serious"])
def test_a_place_from_before_the_fall_is_not_assumed(mortal, fall):
    assert mortal.log(0, "move: Brann, to: Reedham", fall).log(7, "recovery: Brann, endurance: 7").refuses("Add `at`")


def test_being_carried_off_before_the_examination_counts_as_a_place(mortal):
    mortal.log(0, "down: Brann", "move: Brann, to: Reedham", "mortal_wounds: Brann, by: Sela, roll: 12")
    assert mortal.log(7, "recovery: Brann, endurance: 5").injuries("Brann", *TALLY) == [(1, 0)]


def test_aid_helps_the_check_and_is_no_success_or_failure_itself(mortal):
    mortal.log(0, "injure: Brann, severity: grievous")
    aid = "[{by: Tam, skill: religion, roll: 10}, {by: Kest, roll: 2}]"
    mortal.log(7, f"recovery: Brann, at: camp, endurance: {{roll: 9, aid: {aid}}}")
    assert mortal.injuries("Brann", *TALLY) == [(1, 0)]
    assert "9 + 2 aid = 11 against DC 10" in mortal.words("characters/brann")


@pytest.mark.parametrize(("aid", "roll", "tally"), [(11, 12, (0, 1)), (12, 10, (1, 0))])
def test_errata_aid_goes_by_the_helpers_level_and_can_hinder(mortal, aid, roll, tally):
    mortal.set(aid="errata", dc_table="essentials").log(0, "injure: Brann, severity: grievous")
    mortal.log(7, f"recovery: Brann, at: camp, endurance: {{roll: {roll}, aid: {{by: Tam, roll: {aid}}}}}")
    assert mortal.injuries("Brann", *TALLY) == [tally]


@pytest.mark.parametrize(
    ("checks", "words"),
    [
        ("heal: {by: Brann, roll: 9}", "is the patient"),
        ("heal: 9", "who rolled it"),
        ("endurance: {by: Sela, roll: 9}", "only the patient"),
        ("heal: {by: Sela, roll: 9, aid: {by: Sela, roll: 9}}", "rolls this check"),
        ("heal: {by: Sela, roll: 9, aid: {by: Brann, roll: 9}}", "is the patient"),
        ("endurance: {roll: 9, aid: [{by: Tam, roll: 9}, {by: Tam, roll: 9}]}", "twice"),
        ("endurance: {roll: 9, aid: [" + "{by: Tam, roll: 9}, " * 5 + "]}", "At most 4"),
        ("endurance: {roll: 9, aid: {roll: 9}}", "who gave it"),
    ],
)
def test_who_may_help(mortal, checks, words):
    assert (
        mortal.log(0, "injure: Brann, severity: serious").log(7, f"recovery: Brann, at: camp, {checks}").refuses(words)
    )


def test_a_helper_who_is_away_or_laid_up_earns_a_warning_but_not_on_their_own_check(mortal):
    mortal.log(0, "injure: [Brann, Kest], severity: serious", "away: Sela")
    assert not mortal.log(7, "recovery: Kest, at: camp, nature: {by: Kest, roll: 12}").warnings
    assert mortal.log(7, "recovery: Brann, at: camp, nature: {by: Kest, roll: 12}").warns("too injured")
    assert mortal.log(7, "recovery: Brann, at: camp, heal: {by: Sela, roll: 12}").warns("while away")


def test_the_third_failure_kills_and_endurance_counts_first(mortal):
    mortal.log(0, "injure: Brann, severity: wounded", "ruling: Brann, why: carried over, successes: 3, failures: 2")
    mortal.log(7, "recovery: Brann, at: camp, heal: {by: Sela, roll: 20}, endurance: 9")
    assert (mortal["Brann"]["status"], mortal.injuries("Brann", *TALLY), mortal.state["due"]) == ("dead", [(3, 3)], [])
    assert "not needed" in mortal.words("characters/brann")


def test_a_round_comes_in_parts_with_one_heal_check(mortal):
    mortal.log(0, "injure: Brann, severity: grievous").log(3, "recovery: Brann, at: camp, endurance: passed")
    mortal.log(7, "recovery: Brann, heal: {by: Sela, roll: 12}").log(
        10, "recovery: Brann, heal: {by: Sela, roll: failed}"
    )
    assert (mortal.injuries("Brann", *TALLY), mortal.state["due"][0]["date"]) == ([(2, 1)], day(14))
    assert mortal.log(11, "recovery: Brann, heal: {by: Kest, roll: 12}").refuses("already has a Heal check")


def test_the_calendar_cannot_be_skipped(mortal):
    mortal.log(0, "injure: Brann, severity: wounded").log(7, *["recovery: Brann, at: town, endurance: 12"] * 2)
    assert mortal.refuses("week 2 runs from 12 October to 18 October")


def test_a_missed_week_is_overdue_not_failed(mortal):
    mortal.log(0, "injure: Brann, severity: wounded").on(22)
    assert mortal.injuries("Brann", *TALLY) == [(0, 0)]
    assert mortal.state["due"] == [{"who": "Brann", "roll": "recovery", "date": day(7), "overdue": True}]


def test_two_weeks_laid_up_are_two_real_weeks(mortal):
    week = "recovery: Brann, at: town, endurance: 12, heal: {by: Sela, roll: 12}"
    mortal.log(0, "injure: Brann, severity: wounded").log(8, week, week + ", nature: {by: Kest, roll: 1}")
    mortal.log(9, "recovery: Brann, endurance: 1")
    assert mortal.on(7).injuries("Brann", *TALLY) == [(0, 0)]
    assert (mortal.on(13)["Brann"]["until"], mortal.injuries("Brann", *TALLY), mortal.state["due"]) == (
        day(14),
        [(4, 0)],
        [],
    )
    assert [mortal.on(14)["Brann"][key] for key in ("status", "hp", "injuries")] == ["fit", 32, []]


def test_the_rest_of_a_deciding_round_is_not_needed(mortal):
    mortal.log(0, "injure: Brann, severity: wounded", "ruling: Brann, why: x, successes: 3")
    mortal.log(7, "recovery: Brann, at: camp, endurance: 12", "recovery: Brann, heal: {by: Sela, roll: 2}")
    assert mortal["Brann"]["status"] == "fit"


@pytest.mark.parametrize(("change", "status"), [("successes: 4", "fit"), ("cure: yes", "fit"), ("failures: 3", "dead")])
def test_a_ruling_takes_effect_at_once(mortal, change, status):
    assert (
        mortal.log(0, "injure: Brann, severity: wounded", f"ruling: Brann, why: x, {change}")["Brann"]["status"]
        == status
    )


def test_fighting_while_wounded_caps_32_hp_at_16(mortal):
    mortal.set(fighting_while_wounded="yes").log(0, "mortal_wounds: Brann, by: Kest, roll: 18")
    assert not mortal["Brann"]["can_adventure"]
    mortal.log(
        0, "mortal_wounds: Brann, by: Kest, roll: 18", "healing: Brann, surges: 3", "injure: Tam, severity: serious"
    )
    assert [mortal["Brann"][key] for key in ("can_adventure", "hp", "hp_cap", "surges")] == [True, 16, 16, 8]
    assert (mortal["Tam"]["can_adventure"], mortal["Tam"]["hp_cap"]) == (False, None)
    assert mortal.on(1)["Brann"]["hp"] == 16
    assert mortal.log(1, "healing: Brann, hp: 17").refuses("cap while wounded")


def test_without_the_option_the_wounded_stay_behind(mortal):
    mortal.log(0, "injure: Brann, severity: wounded").log(1, "encounter: The bridge", header="party: [Brann, Sela]\n")
    assert f"{day(1)}.md:2: warning: Brann is in the party" in mortal.warnings


@pytest.mark.parametrize(
    ("first", "roll", "after"),
    [
        ("wounded", 15, [("serious", day(7), 0)]),
        ("wounded", 18, [("wounded", day(7), 0)]),
        ("wounded", 20, []),
        ("serious", 10, [("grievous", day(7), 0)]),
        ("serious", 15, [("serious", day(0), 1)]),
        ("grievous", 20, [("grievous", day(0), 1)]),
    ],
)
def test_a_second_fall(mortal, first, roll, after):
    mortal.log(0, f"injure: Brann, severity: {first}")
    mortal.log(7, "recovery: Brann, at: camp, endurance: 15", f"mortal_wounds: Brann, by: Kest, roll: {roll}")
    assert mortal.injuries("Brann", "severity", "since", "successes") == after


@pytest.mark.parametrize(("roll", "severity"), [(18, "wounded"), (20, "grievous")])
def test_only_an_injury_replaces_a_challenge_that_is_already_won(mortal, roll, severity):
    mortal.log(0, "injure: Brann, severity: grievous", "ruling: Brann, why: x, successes: 7")
    mortal.log(1, "recovery: Brann, at: town, endurance: 9", f"mortal_wounds: Brann, by: Kest, roll: {roll}")
    assert mortal.injuries("Brann", "severity") == [severity]


def test_a_patient_who_is_down_again_owes_both_rolls(mortal):
    mortal.log(0, "injure: Brann, severity: serious").log(2, "down: Brann")
    assert [row["roll"] for row in mortal.state["due"]] == ["mortal_wounds", "recovery"]


def test_everyone_rests_when_the_date_moves_on_but_not_in_a_cliffhanger(mortal):
    assert mortal.log(0, "hit: Brann, hp: 4").on(1)["Brann"]["hp"] == 32
    mortal.log(0, "encounter: The throne room, unfinished: yes", "hit: Brann, hp: 4").log(3, "move: Tam, to: Reedham")
    assert mortal.log(7, "hit: Brann, damage: 3")["Brann"]["hp"] == 1
    assert mortal.on(8)["Brann"]["hp"] == 32


def test_the_dead_roll_no_more_until_raised(mortal):
    mortal.log(
        0, "injure: Brann, severity: serious", "mortal_wounds: Brann, by: Kest, roll: 2", "death: Brann, cause: A spear"
    )
    assert "A spear." in mortal.words("memorial.html")
    assert mortal.log(7, "healing: Brann, amount: 3").refuses("died on 4 October 2026")
    assert [mortal.log(7, "raise: Brann")["Brann"][key] for key in ("status", "hp")] == ["fit", 32]


def test_a_half_filled_form_is_skipped(mortal):
    mortal.log(0, "injure: Brann, severity: serious").log(
        7, "recovery: Brann, at: camp, endurance: , heal: {by: Sela, roll:}"
    )
    assert (mortal.state["due"][0]["date"], mortal["Brann"]["place"], mortal.warnings) == (day(7), None, "")


def test_a_blank_examination_of_someone_who_is_not_down_is_not_skipped_in_silence(mortal):
    assert mortal.log(0, "mortal_wounds: Brann, by: Sela, roll: ").warns("down: Brann")
