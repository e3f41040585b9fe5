"""Tables and deadlines where they meet other rules."""

import pytest

ROLL = "injury_roll: Brann, table: Dismemberment, roll: 4, lasts: 1"


def test_a_dying_card_counts_the_roll_that_is_due_too(fifth):
    fifth.with_tables().set(fall_table="Lost Parts").log(0, "encounter: Pit, unfinished: yes", "hit: Brann, hp: 0")
    assert "60% to live unaided; 45% with the roll that is due as well" in fifth.run("status").stdout
    assert "With the roll that is due as well, it is 45%." in fifth.words("")


def test_a_recoverys_odds_name_the_cure_that_they_count_on(mortal):
    mortal.with_tables().log(0, ROLL, "mortal_wounds: Brann, by: Sela, roll: 15", "move: Brann, to: town")
    assert "to pull through, if cured of Gangrene in time" in mortal.run("status").stdout
    assert "That is if cured of Gangrene in time." in mortal.run("odds", "Brann").stdout
    assert "hold only with a cure for Gangrene" in mortal.words("characters/brann")


def test_a_table_for_a_fall_that_the_rules_would_ignore_earns_a_warning(tracks):
    assert tracks.with_tables().log(0, "amend: {fall_table: Dismemberment}").warns("calls for no roll on a table")


@pytest.mark.parametrize(("roll", "row"), [("3+2+2", "High"), ("5+2", None), ("3+2", None), ("7", "High")])
def test_a_sum_that_may_lack_the_dices_own_number_is_refused(old, roll, row):
    rows = "[{roll: 4-6, name: Low}, {roll: 7-14, name: High}]"
    old.write({"injuries/T.md": f"---\ndice: 1d8+1d4+2\nrows: {rows}\n---\n"})
    old.log(0, f"injury_roll: Brann, table: T, roll: {roll}")
    if row:
        assert f"T: {row}" in old.run("check").stdout
    else:
        assert old.refuses("The +2 is a part of the dice")


def test_percentile_dice_show_100_as_00(old):
    old.write({"injuries/T.md": "---\ndice: d%\nrows: [{roll: 01-99, name: Low}, {roll: 00, name: Top}]\n---\n"})
    assert "T: 100, Top" in old.log(0, "injury_roll: Brann, table: T, roll: 00").run("check").stdout


def test_with_no_fight_open_a_brief_condition_kills_when_the_session_ends(old):
    old.log(0, "injure: Brann, injury: Bleeding, lasts: encounter, then: dead")
    assert "Dies at the end of this session unless cured." in old.run("check").stdout


def test_the_retired_have_no_deadline(old):
    assert "then" not in old.log(0, ROLL, "retire: Brann")["Brann"]["injuries"][0]
