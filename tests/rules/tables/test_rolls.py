"""Rolls on a table: when one is due, what a row does, and where that meets the other rules."""

import pytest

from tests.table import AILMENTS, TABLES, Table, day, leaks


def due(table):
    return [(it["who"], it.get("table"), it["date"], it["overdue"]) for it in table.state["due"]]


def with_rows(table, *rows, keys="dice: d6"):
    listed = "".join(f"  - {{{row}}}\n" for row in rows)
    return table.write({"injuries/Hurts.md": f"---\n{keys}\nrows:\n{listed}---\n"})


def test_no_damage_kills_and_the_roll_is_due(old):
    old.log(0, "hit: Brann, damage: 60", "hit: Brann, damage: 1")
    assert (old["Brann"]["status"], old["Brann"]["hp"], old["Brann"]["surges"]) == ("down", -29, None)
    assert (due(old), due(old.on(1))) == (
        [("Brann", "Dismemberment", day(0), False)],
        [("Brann", "Dismemberment", day(0), True)],
    )


def test_a_roll_is_not_overdue_until_its_fight_has_ended(old):
    old.log(0, "encounter: Pit, unfinished: yes", "hit: Brann, hp: 0").on(5)
    assert due(old)[0][2:] == (day(0), False)
    assert (due(old.log(7, "hit: Sela, damage: 1"))[0][3], due(old.on(8))[0][3]) == (False, True)


def test_a_row_with_dice_needs_what_they_came_to(old):
    assert old.log(0, "hit: Brann, hp: -2", "injury_roll: Brann, roll: 3+4").refuses("3d4 weeks")
    old.log(0, "hit: Brann, hp: -2", "injury_roll: Brann, roll: 3+4, lasts: 6")
    assert (old.injuries("Brann", "name", "until"), old["Brann"]["hp"], due(old)) == ([("Broken Arm", day(42))], 0, [])
    assert old.log(0, "injury_roll: Brann, table: Dismemberment, roll: 7, lasts: 13").warns("can't come to 13")
    assert old.log(0, "injury_roll: Brann, table: Dismemberment, roll: 7, lasts: 1 month").injuries(
        "Brann", "until"
    ) == [day(30)]
    assert old.log(0, "injury_roll: Brann, table: Dismemberment, roll: 10, lasts: 3").refuses("no `lasts`")


@pytest.mark.parametrize(
    "roll", ["13", "1", "7+1", "3+4+2", "passed", '"1d20 (7) = 7"', '"2d6 (3, 4) = 8"', "2d6", "roll"]
)
def test_a_roll_that_the_dice_cannot_make(old, roll):
    assert old.log(0, f"injury_roll: Brann, table: Dismemberment, roll: {roll}").refuses("")


@pytest.mark.parametrize(
    "roll", ["10", "4 + 6", "4+6=10", '"2d6 (4, **6**) = `10`"', "2d6 = 10 = 10", "2d6 = 4 + 6 = 10"]
)
def test_ways_to_write_a_roll(old, roll):
    assert "Knocked Out" in old.log(0, f"injury_roll: Brann, table: Dismemberment, roll: {roll}").run("check").stdout


def test_a_number_that_the_dice_add_is_a_part_of_them(old):
    with_rows(old, "roll: 3-7, name: Low", "roll: 8-13, name: High", keys="dice: 2d6+1")
    assert "High" in old.log(0, "injury_roll: Brann, table: Hurts, roll: 3+4+1").run("check").stdout
    assert old.log(0, "injury_roll: Brann, table: Hurts, roll: 3+4").refuses("2d6+1 can't make 3+4")


def test_injuries_depth_and_the_dms_bonus_all_count(old):
    with_rows(
        old,
        "roll: -9 to 0, name: Dead, dead: yes",
        "roll: 1+, name: Fine",
        keys="dice: d6\nper_injury: -1\nper_hp_below_zero: -1",
    )
    events = ("injure: Brann, injury: Lip, lasts: forever", "injure: Brann, injury: Exhaustion", "hit: Brann, hp: -3")
    old.set(fall_table="Hurts").log(0, *events, "healing: Brann, amount: 5", "injury_roll: Brann, roll: 6, bonus: -1")
    assert "6 − 1 for 1 injury − 3 for 3 hp below 0 − 1 from the DM = 1, Fine" in old.run("check").stdout
    assert old.log(0, *events, "injury_roll: Brann, roll: 1, bonus: -50")["Brann"]["status"] == "dead"


def test_one_table_leads_to_another_and_the_fallen_stay_down_until_the_last(old):
    events = ("hit: Brann, hp: -4", "injury_roll: Brann, roll: 5")
    assert (old.log(0, *events)["Brann"]["status"], due(old)[0][1]) == ("down", "Lost Parts")
    old.log(0, *events, "injury_roll: Brann, roll: 3").on(7)
    assert (old["Brann"]["status"], old["Brann"]["hp"], old.injuries("Brann", "name")) == ("fit", 0, ["Lost Ear"])


def test_with_no_roll_due_the_table_must_be_named_unless_there_is_one(old, tmp_path):
    assert old.log(0, "injury_roll: Brann, roll: 3").refuses("Dismemberment or Lost Parts")
    plain = Table(tmp_path / "plain", "none")
    assert plain.log(0, "injury_roll: Brann, roll: 3").refuses("no table")
    assert with_rows(plain, "roll: 1-6, name: Ow, lasts: 1 day").injuries("Brann", "name") == ["Ow"]


def test_a_row_gives_a_track_a_condition_or_a_level(old):
    old.write(AILMENTS | {"injuries/Rot.md": "---\nlasts: 1d4 days\nthen: dead\n---\n"})
    with_rows(
        old, "roll: 1, injury: Fever", "roll: 2, name: Cut, lasts: 1 week, injury: Rot", "roll: 3-6, injury: Exhaustion"
    )
    old.log(0, *(f"injury_roll: Brann, table: Hurts, roll: {it}" for it in ("1", "2, lasts: 2", "3", "6")))
    assert [(it["name"], it.get("until"), it.get("level")) for it in old["Brann"]["injuries"]] == [
        ("Fever", None, None),
        ("Cut", day(7), None),
        ("Rot", day(2), None),
        ("Exhaustion", None, 2),
    ]
    assert old.on(2)["Brann"]["status"] == "dead"


def test_a_roll_after_a_death_is_not_needed_and_a_blank_one_is_skipped(old):
    old.log(0, "hit: Brann, hp: 0", "injury_roll: Brann, roll: 2", "injury_roll: Brann, roll: 9", "injury_roll: Sela")
    assert ("Not needed" in old.run("check").stdout, due(old)) == (True, [])


def test_an_overruled_roll_is_due_again_but_not_after_a_raise(old):
    old.log(0, "hit: Brann, hp: -5", "injury_roll: Brann, roll: 2")
    old.log(3, "ruling: Brann, why: Cocked die, alive: yes")
    assert (old["Brann"]["status"], old["Brann"]["hp"], due(old)) == (
        "down",
        -5,
        [("Brann", "Dismemberment", day(0), True)],
    )
    assert due(old.log(3, "ruling: Brann, why: x, alive: yes", "death: Brann", "raise: Brann")) == []
    assert due(old.log(3, "ruling: Brann, why: x, alive: yes", "retire: Brann")) == []


def test_an_overruled_row_that_killed_by_a_level_leaves_nothing(old):
    with_rows(old, "roll: 1-6, name: Worn, lasts: 1 week, injury: Exhaustion, table: Lost Parts")
    events = ("injure: Brann, injury: Exhaustion, levels: 3", "injury_roll: Brann, table: Hurts, roll: 1")
    assert old.log(0, *events)["Brann"]["status"] == "dead"
    old.log(0, *events, "ruling: Brann, why: x, alive: yes")
    assert (old.injuries("Brann", "name", "level"), due(old)) == ([("Exhaustion", 3)], [])


def test_turning_the_table_off_leaves_due_rolls(old):
    old.log(0, "hit: Brann, hp: 0", "amend: {fall_table: none}", "hit: Sela, hp: 0")
    assert ([it[0] for it in due(old)], old["Sela"]["status"]) == (["Brann"], "fit")


@pytest.mark.parametrize("rules", ["none", "5e"])
def test_under_death_saves_only_the_fall_itself_calls_for_a_roll(tmp_path, rules):
    table = Table(tmp_path, rules).with_tables()
    events = ("hit: Brann, hp: -1", "injury_roll: Brann, roll: 10", "hit: Brann, damage: 1", "hit: Sela, hp: 0")
    table.log(0, *events, "hit: Kest, damage: 99", "ruling: Kest, why: x, alive: yes")
    assert [it[0] for it in due(table)] == ["Sela"]


@pytest.mark.parametrize("rules", ["mortal-wounds", "wound-track", "minor-major"])
def test_a_table_works_beside_a_house_rule_and_changes_no_fall(tmp_path, rules):
    table = Table(tmp_path, rules).with_tables()
    table.log(
        0, "encounter: Pit, unfinished: yes", "hit: Brann, hp: 0", "injury_roll: Sela, table: Lost Parts, roll: 2"
    )
    assert ([it[1] for it in due(table) if it[1]], table.injuries("Sela", "name")) == ([], ["Lost Ear"])
    table.log(0, "hit: Brann, hp: 0", "injury_roll: Brann, table: Dismemberment, roll: 12")
    assert table["Brann"]["hp"] == (0 if rules == "mortal-wounds" else 1)


def test_old_school_rests_restore_nothing_and_levels_add_nothing(old):
    old.log(0, "hit: Brann, damage: 9", "rest: extended", "level_up: Brann", "xp: 99999, to: all")
    old.log(7, "hit: Brann, damage: 1")
    assert (old["Brann"]["hp"], old.warnings, "Levels due" in old.run("status").stdout) == (22, "", False)
    assert "Endurance +7" in old.words("characters/brann")
    assert old.log(7, "death_save: Brann, roll: 3").refuses("have no `death_save`")
    assert old.log(7, "healing: Brann, surges: 1").refuses("no use for `surges`")


@pytest.mark.parametrize(
    ("rows", "line", "words"),
    [
        (["roll: 1-2, name: A", "roll: 4-6, name: B"], 5, "total of 3"),
        (["roll: 4+, name: A", "roll: 1-4, name: B"], 5, "overlap"),
        (["roll: 3 or less, name: A", "roll: 2 or less, name: B"], 5, "overlap"),
        (["roll: 6-1, name: A"], 4, "backwards"),
        (["roll: some, name: A"], 4, "no range"),
        (["roll: 1"], 4, "no `name`"),
        (["roll: 1, name: A, dead: yes, hp: 1"], 4, "no use for `hp`"),
        (["roll: 1, name: A, benched: yes"], 4, "Add `lasts`"),
        (["roll: 1, name: A, lasts: forever, then: dead"], 4, "needs a time"),
        (["roll: 1, name: A, lasts: 1d4-1 days"], 4, "from 0 to 3"),
        (["roll: 1, name: A, lasts: 1d4 days, injury: Rot"], 4, "both"),
        (["roll: 1, injury: Lost Parts"], 4, "is a table"),
        (["roll: 1, injury: Nothing"], 4, "no injury is named"),
        (["roll: 1, injury: Hidden"], 4, "is hidden"),
        (["roll: 1, table: Lost Part"], 4, 'Did you mean "Lost Parts"'),
        (["roll: 1, name: A", "roll: 2, table: Hurts"], 5, "loop"),
        (["roll: 1, name: A, efect: x"], 4, '"effect"'),
    ],
)
@pytest.mark.parametrize("rules", ["mortal-wounds", "wound-track"])
def test_a_faulty_table_is_always_an_error_at_its_line(tmp_path, rules, rows, line, words):
    table = Table(tmp_path, rules).write(TABLES)
    table.write(
        {"injuries/Rot.md": "---\nlasts: d4 days\n---\n", "injuries/Hidden.md": "---\nsecret: yes\nlasts: 1 day\n---\n"}
    )
    errors = with_rows(table, *rows).errors
    assert (f"Hurts.md:{line}: error" in errors, words in errors) == (True, True), errors


@pytest.mark.parametrize(
    "dice", ["21d6", "d1001", "0d6", "10d6+11d4", "7", "2d6-1d4", "2d6*10", "d6+5000", "999999999d9"]
)
def test_dice_past_the_limits(old, dice):
    assert "Hurts.md:2: error" in with_rows(old, "roll: 1, name: A", keys=f"dice: {dice}").errors


def test_a_chain_past_the_limit_is_refused(old):
    old.write({f"injuries/T{n}.md": f"---\ndice: d2\nrows: [{{roll: 1, table: T{n + 1}}}]\n---\n" for n in range(10)})
    old.write({"injuries/T10.md": "---\ndice: d2\nrows: [{roll: 1, name: End}]\n---\n"})
    assert "The limit is 10" in old.errors


def test_a_blogs_way_of_writing_rows_is_read(old):
    with_rows(old, "roll: 96–00, name: Top", "roll: 06-95, name: Middle", "roll: 01—05, name: Low", keys="dice: D%")
    assert "96–100 Top 5% 6–95 Middle 90% 1–5 Low 5%" in old.words("injuries/hurts")


def test_a_hidden_table_cannot_be_rolled_on_and_a_rows_secret_is_cut(old):
    with_rows(
        old, 'roll: 1-6, name: "Cut %%CANARY%%", effect: "Sore %%CANARY%%", lasts: 1 week', keys="dice: d6\ndm: CANARY"
    )
    old.write({"injuries/Canary.md": "---\nsecret: yes\ndice: d2\nrows: [{roll: 1, name: CANARY}]\n---\n"})
    old.log(0, "injury_roll: Brann, table: Hurts, roll: 1")
    assert (leaks(old.build()), old.run("check", "--secrets").stdout.count("Hurts.md")) == ([], 2)
    assert old.log(0, "injury_roll: Brann, table: Canary, roll: 1").refuses("is hidden")
    assert "campaign.yml:4: error" in old.log(0, "treasure: 1").set(fall_table="Canary").errors
