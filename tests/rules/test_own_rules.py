"""The figures as settings, and amendments to them."""

import pytest

from tests.table import CATALOGUES

GRIEVOUS = "injure: Brann, severity: grievous"
ALL_FAIL = "recovery: Brann, at: camp, endurance: 9, heal: {by: Sela, roll: 9}, nature: {by: Kest, roll: 9}"


def test_a_gentler_table(mortal):
    mortal.set(results="{grievous: 6}", successes="{grievous: 10}", examiner_bonus=4)
    rolls = [("Brann", "Kest", 6), ("Tam", "Sela", 10), ("Kest", "Sela", 1)]
    mortal.log(0, *(f"mortal_wounds: {who}, by: {by}, roll: {roll}" for who, by, roll in rolls))
    assert mortal.injuries("Brann", "severity", "needed") == [("grievous", 10)]
    assert (mortal.injuries("Tam", "severity", "needed"), mortal["Kest"]["status"]) == ([("serious", 6)], "dead")


def test_of_two_equal_totals_the_better_applies(mortal):
    mortal.set(results="{grievous: 14}").log(0, "mortal_wounds: Brann, by: Kest, roll: 14")
    assert mortal.injuries("Brann", "severity") == ["serious"]


@pytest.mark.parametrize(
    ("setting", "value", "words"),
    [
        ("results", "{grievous: 15}", "may not descend"),
        ("results", "{grevous: 5}", '"grievous"'),
        ("results", "12", "should be a mapping"),
        ("successes", "{serious: 31}", "1 to 30"),
        ("fatal_failures", "11", "1 to 10"),
        ("fatal_failures", "0", "1 to 10"),
        ("death_saves", "21", "1 to 20"),
        ("drop_saves", "[0, 0, 0, 0, 0, 0, 0, 0, 0, 0]", "The limit is 9"),
        ("drops_reset", "never", "extended rest"),
    ],
)
def test_a_bad_figure_is_refused_in_the_settings_and_in_an_amendment(mortal, setting, value, words):
    assert mortal.log(0, f"amend: {{{setting}: {value}}}").refuses(words)
    errors = mortal.log(0, "treasure: 1").set(**{setting: value}).errors
    assert (errors.startswith("content/campaign.yml:4: error: "), words in errors) == (True, True)
    mortal.run("build", status=1)
    assert not mortal.site.exists()


def test_four_failures(mortal):
    mortal.set(fatal_failures=4).log(0, GRIEVOUS)
    assert mortal.odds("Brann", "--at", "camp")["survive"] == pytest.approx(0.9814652388)
    assert mortal.log(7, ALL_FAIL).injuries("Brann", "failures") == [3]


def test_plain_rules_kill_and_leave_no_injury(plain):
    plain.set(death_saves=1).log(
        0, "hit: Brann, hp: -3", "hit: Kest, hp: -13", "hit: Sela, hp: 0", "death_save: Sela, roll: 9"
    )
    assert [plain[name]["status"] for name in ("Brann", "Kest", "Sela")] == ["fit", "dead", "dead"]
    assert "One failed death save." in plain.words("memorial.html")


def test_an_open_challenge_keeps_its_numbers_and_takes_the_new_dcs(mortal):
    amend = "amend: {dc_table: essentials, fatal_failures: 1, successes: {grievous: 3}}"
    mortal.log(0, GRIEVOUS).log(7, "recovery: Brann, at: town, endurance: 7", amend, "injure: Kest, severity: grievous")
    mortal.log(14, "recovery: Brann, endurance: 7")
    assert mortal.injuries("Brann", "successes", "needed", "failures") == [(1, 8, 1)]
    assert mortal.injuries("Kest", "needed") == [3]


def test_a_wound_keeps_its_dcs(tracks):
    tracks.log(
        0,
        "injure: Brann, injury: Knee",
        "amend: {dc_table: essentials}",
        "rest: long",
        "recovery: Brann, endurance: 10",
    )
    assert tracks.injuries("Brann", "stage") == ["Stiff"]


def test_an_injury_system_is_taken_up_in_mid_campaign(plain):
    plain.write(CATALOGUES["minor-major"]).log(0, "hit: Kest, hp: -13")
    assert "Sprained Ankle" not in plain.words("injuries/leg")
    plain.log(7, "amend: {rules: minor-major}", "hit: Sela, hp: -12, injury: Leg")
    assert (plain.state["rules"], plain["Kest"]["status"]) == ("minor-major", "dead")
    assert (plain.injuries("Sela", "name"), "Sprained Ankle" in plain.words("injuries/leg")) == (["Broken Leg"], True)


def test_an_open_challenge_outlives_its_rules(mortal):
    mortal.log(0, "injure: Brann, severity: serious", "amend: {rules: none}")
    mortal.log(7, "recovery: Brann, at: camp, endurance: 12", "hit: Sela, hp: -1", "death_save: Sela, roll: 20")
    assert (mortal["Brann"]["can_adventure"], mortal.injuries("Brann", "successes"), mortal["Sela"]["hp"]) == (
        False,
        [1],
        6,
    )
    assert "to pull through" in mortal.words("")
    assert mortal.log(8, "mortal_wounds: Kest, by: Sela, roll: 12").refuses("the none rules have no `mortal_wounds`")


def test_the_rules_cannot_change_while_someone_is_down(mortal):
    assert mortal.log(0, "down: [Brann, Kest]", "amend: {rules: none}").refuses("Brann and Kest are down")


def test_drops_may_be_counted_until_the_nights_rest(pairs):
    pairs.set(drops_reset="extended rest", drop_saves="[0]")
    pairs.log(0, "hit: Brann, hp: -1, save: 15", "encounter: Next", "hit: Brann, from: 9, hp: -1, injury: Arm")
    assert pairs.injuries("Brann", "name") == ["Wrenched Wrist"]
    assert "The first time since your last extended rest" in pairs.words("rules.html")
    assert "There is no save" in pairs.set(drop_saves="[]").log(0, "treasure: 1").words("rules.html")


def test_the_rules_page_marks_what_differs_and_lists_the_amendments(mortal):
    assert "differs" not in mortal.set(death_saves=5).words("rules.html")
    mortal.set(fatal_failures=4).log(0, "amend: {successes: {serious: 5}}, note: By a vote")
    page = mortal.words("rules.html")
    assert "Failures that kill in recovery: 4 . As written: 3." in page
    assert "now grievous 8, serious 5, wounded 4 (was grievous 8, serious 6, wounded 4). By a vote" in page
    assert "Seriously wounded 5" in page


def test_an_edit_to_a_rule_setting_points_to_amend(mortal):
    mortal.log(0, GRIEVOUS).log(7, ALL_FAIL.replace("9", "11")).build()
    printed = mortal.set(dc_table="essentials").run("check").stdout
    assert ("Brann is now dead" in printed, "`dc_table`" in printed, "log an `amend`" in printed) == (True,) * 3
    assert "log an `amend`" in mortal.log(14, "move: Brann, to: town").errors
    assert "log an `amend`" in mortal.set(dc_table="dmg2", successes="{grievous: 9}").run("check").stdout
    assert "amend" not in mortal.set(successes="{wounded: 2}").run("check").stdout
