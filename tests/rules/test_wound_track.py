"""A test for each rule that the house rules state, and then for our rulings."""

import pytest

from tests.table import day

KNEE = "injure: Brann, injury: Knee"
REST = "rest: extended"


def stages(table):
    return table.injuries("Brann", "stage")


def test_hit_point_damage_alone_is_no_wound(tracks):
    assert tracks.log(0, "hit: Brann, hp: -15")["Brann"]["injuries"] == []


@pytest.mark.parametrize(
    ("roll", "after"), [(10, "Stiff"), (9, "Limping"), (5, "Limping"), ("maintained", "Limping"), ("passed", "Stiff")]
)
def test_a_wound_has_one_dc_to_improve_and_one_to_maintain(tracks, roll, after):
    assert stages(tracks.log(0, KNEE, REST, f"recovery: Brann, endurance: {roll}")) == [after]


@pytest.mark.parametrize("roll", [4, "failed"])
def test_meeting_neither_dc_moves_the_wound_down_its_track(tracks, roll):
    assert stages(tracks.log(0, KNEE, *[REST, f"recovery: Brann, endurance: {roll}"] * 2)) == ["Lame"]


def test_endurance_checks_heal_a_wound_over_time(tracks):
    assert tracks.log(0, KNEE, *[REST, "recovery: Brann, endurance: 10"] * 2)["Brann"]["status"] == "fit"


def test_a_wound_gets_one_check_at_an_extended_rest(tracks):
    assert tracks.log(0, KNEE, "rest: short", "recovery: Brann, endurance: 12").refuses("no recovery check is due")
    assert tracks.log(0, KNEE, REST, *["recovery: Brann, endurance: 5"] * 2).refuses("no recovery check is due")


def test_a_wound_may_have_a_longer_period_between_checks(tracks):
    tracks.log(
        0, "injure: Brann, injury: Ribs", KNEE, f"{REST}, nights: 3", "recovery: Brann, injury: Knee, endurance: 5"
    )
    row = {"who": "Brann", "roll": "recovery", "date": day(0), "overdue": False}
    assert tracks.on(9).state["due"] == [{**row, "injury": "Ribs", "checks": 1}, {**row, "injury": "Knee", "checks": 2}]


def test_a_wound_may_have_a_shorter_period_between_checks(tracks):
    tracks.write(
        {"injuries/Cut.md": "---\nseverity: moderate\nstages: [Cured, Open]\nstarts: open\nevery: Short Rest\n---\n"}
    )
    assert stages(tracks.log(0, "injure: Brann, injury: Cut", "rest: short", "recovery: Brann, endurance: 10")) == []


def test_anothers_heal_check_replaces_endurance(tracks):
    assert stages(tracks.log(0, KNEE, REST, "recovery: Brann, heal: {by: Kest, roll: 10}")) == ["Stiff"]


def test_heal_replaces_endurance_even_when_it_is_lower(tracks):
    assert stages(tracks.log(0, KNEE, REST, "recovery: Brann, endurance: 25, heal: {by: Kest, roll: 2}")) == ["Lame"]


@pytest.mark.parametrize(
    ("own", "after"), [("5", "Stiff"), ("4", "Limping"), ("{roll: 3, aid: {by: Tam, roll: 10}}", "Stiff")]
)
def test_endurance_that_maintains_gives_heal_plus_2(tracks, own, after):
    assert stages(tracks.log(0, KNEE, REST, f"recovery: Brann, endurance: {own}, heal: {{by: Sela, roll: 8}}")) == [
        after
    ]


def test_a_medic_who_hastens_recovery_is_a_ruling(tracks):
    assert stages(tracks.log(0, KNEE, "ruling: Brann, why: A surgeon, steps: 1")) == ["Stiff"]


def test_the_bonus_from_a_strong_patient_is_a_setting(tracks):
    tracks.log(0, KNEE, REST, "recovery: Brann, endurance: 8, heal: {by: Sela, roll: 7}")
    assert stages(tracks) == ["Limping"]
    odds = tracks.odds("Brann", "--heal", "Sela")
    assert tracks.odds("Brann", "--heal", "Sela", "--amend", "strong_patient_bonus=0") != odds
    assert stages(tracks.set(strong_patient_bonus=3)) == ["Stiff"]
    assert "Endurance: +3 . As written: +2." in tracks.words("rules.html")


def test_first_aids_bonus_is_a_setting_whose_figures_are_amended_singly(tracks):
    tracks.log(0, KNEE, "first_aid: Brann, by: Sela, roll: 5")
    odds = tracks.odds("Brann")
    assert tracks.set(first_aid_bonus="{maintain: 0}").odds("Brann") != odds
    tracks.odds("Brann", "--amend", "first_aid_bonus.improve=6")
    tracks.log(1, "amend: {first_aid_bonus: {improve: 6}}", "injure: Kest, injury: Ribs")
    tracks.log(2, "first_aid: Kest, by: Sela, roll: 20")
    assert "First aid adds 6" in tracks.words("characters/kest")
    page = tracks.words("rules.html")
    assert "improve 6, maintain 0 . As written: improve 4, maintain 2." in page
    assert "adds 6 to its next check. The maintain DC adds 0." in page


@pytest.mark.parametrize("figure", [-1, 21])
def test_first_aids_bonus_runs_from_0_to_20(tracks, figure):
    assert tracks.log(0, f"amend: {{first_aid_bonus: {{improve: {figure}}}}}").refuses("20")


def test_first_aid_at_the_maintain_dc_gives_plus_2_to_the_first_check_only(tracks):
    events = [KNEE, "first_aid: Brann, by: Sela, roll: 5", *[REST, "recovery: Brann, endurance: 8"] * 2]
    assert stages(tracks.log(0, *events)) == ["Stiff"]


def test_first_aid_at_the_improve_dc_gives_plus_4(tracks):
    assert (
        stages(tracks.log(0, KNEE, "first_aid: Brann, by: Sela, roll: 10", REST, "recovery: Brann, endurance: 6")) == []
    )


def test_first_aid_at_the_improve_dc_moves_the_wound_up_a_step_at_once(tracks):
    assert stages(tracks.log(0, KNEE, "first_aid: Brann, by: Sela, roll: 10")) == ["Stiff"]
    assert stages(tracks.log(0, KNEE, "first_aid: Brann, by: Sela, roll: 1")) == ["Limping"]


@pytest.mark.parametrize(
    "between", ["encounter: The stairs", "hit: Kest, damage: 1", REST, "first_aid: Brann, by: Kest, roll: 1"]
)
def test_first_aid_comes_once_and_straight_after_the_fight(tracks, between):
    assert tracks.log(0, KNEE, between, "first_aid: Brann, by: Sela, roll: 15").refuses("can still have first aid")


def test_first_aid_takes_minutes_so_it_ends_the_encounter(tracks):
    tracks.log(0, "hit: Kest, hp: -1", KNEE, "first_aid: Brann, by: Sela, roll: 5", "death_save: Kest, roll: 5")
    assert tracks.refuses("not dying")


def test_endurance_cannot_stand_in_for_first_aid(tracks):
    assert tracks.log(0, KNEE, "first_aid: Brann, by: Brann, roll: 15").refuses("is the patient")


def test_heroic_effort_is_open_to_anyone_who_is_bloodied(tracks):
    assert stages(tracks.log(0, "heroic_effort: Brann, hp: 16, injury: Knee")) == ["Limping"]
    assert tracks.log(0, "heroic_effort: Brann, hp: 17, injury: Knee").refuses("not bloodied")


def test_the_dm_chooses_the_wound_and_hit_points_set_its_severity(tracks):
    assert tracks.log(0, "hit: Brann, hp: 0", "heroic_effort: Brann, injury: Knee").refuses("takes a significant one")


@pytest.mark.parametrize(
    ("hp", "wound", "severity", "after"),
    [
        (1, "Knee", "moderate", 9),
        (0, "Ribs", "significant", 8),
        (-15, "Ribs", "significant", 8),
        (-16, "Skull", "severe", 8),
    ],
)
def test_bloodied_is_moderate_unconscious_significant_and_otherwise_dead_severe(tracks, hp, wound, severity, after):
    tracks.log(0, f"hit: Brann, hp: {hp}", f"heroic_effort: Brann, injury: {wound}")
    assert tracks.injuries("Brann", "severity") == [severity]
    assert [tracks["Brann"][key] for key in ("status", "can_adventure", "hp", "surges")] == ["injured", True, after, 10]


def test_a_wound_brings_a_surge_even_with_none_left(tracks):
    tracks.log(0, "hit: Kest, hp: 4", "healing: Kest, surges: 1", "heroic_effort: Kest, injury: Knee")
    assert (tracks["Kest"]["hp"], tracks["Kest"]["surges"]) == (16, 0)


def test_the_surge_may_be_declined(tracks):
    tracks.log(
        0, "encounter: x, unfinished: yes", "hit: Brann, hp: -20", "heroic_effort: Brann, injury: Skull, surge: no"
    )
    assert [tracks["Brann"][key] for key in ("status", "hp", "surges")] == ["down", 0, 11]


def test_the_dm_may_assign_any_wound_without_damage(tracks):
    assert (tracks.log(0, "injure: Brann, injury: Skull")["Brann"]["hp"], stages(tracks)) == (32, ["Split"])


def test_an_action_point_that_bloodies_may_wound(tracks):
    assert tracks.log(0, "hit: Brann, damage: 16, action_point: yes").refuses("calls for a `save`")
    assert tracks.log(0, "hit: Brann, damage: 15, action_point: yes, save: 3").refuses("calls for no `save`")
    assert tracks.log(0, "hit: Brann, from: 16, hp: 2, action_point: yes, save: 3").refuses("calls for no `save`")


def test_that_save_is_at_plus_8_and_a_failure_wounds(tracks):
    assert stages(tracks.log(0, "hit: Brann, hp: 16, action_point: yes, save: 2")) == []
    assert tracks.log(0, "hit: Brann, hp: 16, action_point: yes, save: 1").refuses("calls for an `injury`")
    assert tracks.log(0, "hit: Brann, hp: 16, action_point: yes, save: 2, injury: Knee").refuses(
        "calls for no `injury`"
    )
    assert stages(tracks.log(0, "hit: Brann, hp: 16, action_point: yes, save: 1, injury: Knee")) == ["Limping"]
    assert tracks["Brann"]["hp"] == 16


def test_an_action_point_that_drops_saves_at_plus_4(tracks):
    assert stages(tracks.log(0, "hit: Brann, hp: 0, action_point: yes, save: 6")) == []
    assert stages(tracks.log(0, "hit: Brann, hp: -1, action_point: yes, save: 5, injury: Ribs")) == ["Cracked"]


def test_aggravation_calls_for_endurance_at_the_listed_dc(tracks):
    assert stages(tracks.log(0, "injure: Brann, injury: Ribs", "aggravate: Brann, roll: 12")) == ["Cracked"]
    assert stages(tracks.log(0, KNEE, "aggravate: Brann, roll: 25")) == ["Limping"]


def test_a_failed_aggravation_check_moves_the_wound_down_a_stage(tracks):
    assert stages(tracks.log(0, "injure: Brann, injury: Ribs", "aggravate: Brann, roll: 11")) == ["Splintered"]


def test_aggravation_is_immediate_and_cannot_be_aided(tracks):
    assert tracks.log(0, KNEE, "aggravate: Brann, roll: 4, aid: {by: Sela, roll: 15}").refuses("no field `aid`")


def test_rituals_give_quicker_treatment_even_from_a_final_stage(tracks):
    events = ["treasure: 50", "injure: Brann, injury: Skull", f"{REST}, nights: 2", "recovery: Brann, endurance: 11"]
    assert (stages(tracks.log(0, *events, REST)), tracks.state["due"]) == (["Coma"], [])
    assert stages(tracks.log(0, *events, "ritual: Brann, name: Mend Injury, by: Sela, steps: 2, cost: 20")) == ["Dazed"]
    assert tracks.state["company"]["treasury_cp"] == 3000


def test_a_lethal_hit_kills_and_calls_for_no_save(tracks):
    assert [tracks.log(0, "hit: Brann, hp: -16, action_point: yes")["Brann"][key] for key in ("status", "hp")] == [
        "dead",
        0,
    ]


def test_heroic_effort_undoes_only_a_death_by_hit_points_in_the_same_encounter(tracks):
    effort = "heroic_effort: Brann, injury: Skull"
    assert tracks.log(0, "hit: Brann, hp: -16", "rest: short", effort).refuses("too late")
    assert tracks.log(0, "hit: Brann, hp: -1", *["death_save: Brann, roll: 2"] * 3, effort).refuses("too late")


def test_cheating_death_keeps_the_checks_that_were_owed(tracks):
    tracks.log(0, KNEE, REST, "hit: Brann, hp: -16", "heroic_effort: Brann, injury: Skull")
    assert [row["injury"] for row in tracks.state["due"]] == ["Knee"]


def test_a_wound_keeps_the_dcs_of_the_level_at_which_it_was_taken(tracks):
    assert stages(tracks.log(0, KNEE, "level_up: Brann, level: 10", REST, "recovery: Brann, endurance: 10")) == [
        "Stiff"
    ]


def test_which_wound_an_event_means(tracks):
    both = [KNEE, "injure: Brann, injury: Ribs"]
    assert tracks.log(0, *both, "aggravate: Brann, roll: 1").refuses("Knee or Ribs")
    assert stages(tracks.log(0, *both, REST, "recovery: Brann, endurance: 10")) == ["Stiff", "Cracked"]
    twice = ["recovery: Brann, injury: Knee, endurance: 10", "recovery: Brann, injury: Knee, endurance: 1"]
    assert stages(tracks.log(0, KNEE, KNEE, REST, *twice)) == ["Stiff", "Lame"]


def test_a_check_lapses_only_when_the_same_wounds_next_one_falls_due(tracks):
    ribs = ["injure: Brann, injury: Ribs", f"{REST}, nights: 2", REST]
    assert (tracks.log(0, *ribs).warnings, tracks.state["due"][0]["checks"]) == ("", 1)
    assert tracks.log(0, *ribs, REST).warns("lapsed")
    assert tracks.state["due"][0]["checks"] == 1


def test_the_page_shows_the_track_its_penalties_and_the_next_check(tracks):
    tracks.log(0, KNEE)
    assert 'aria-current="step"><b>Limping' in tracks.page("characters/brann")
    for words in ("Penalties in force -1 speed", "Aggravated by: Running", "DC 5 to maintain, DC 10 to improve"):
        assert words in tracks.words("characters/brann")


def test_dcs_that_are_out_of_order_at_this_level_are_refused_when_the_wound_is_taken(tracks):
    tracks.write({"injuries/Cut.md": "---\nseverity: moderate\nstages: [Open]\nstarts: Open\nmaintain: 12\n---\n"})
    assert not tracks.log(0, "injure: Tam, injury: Cut").warnings
    assert tracks.log(0, "injure: Brann, injury: Cut").refuses("at level 1")
