"""A table's own coins, and its own names for the three skills."""

import pytest

from tests.desk.tab import desk_of, entry
from tests.table import AILMENTS, leaks

CROWNS = "{crown: 240, guinea: 252, shilling: 12, penny: 1}"


@pytest.mark.parametrize(
    ("coins", "typed", "smallest", "shown"),
    [
        ("4e", "5 pp", 50_000, "500 gp"),
        ("5e", "5 pp 3 ep", 5150, "51 gp 5 sp"),
        (CROWNS, "2", 480, "2 crowns"),
        (CROWNS, "1 Guinea and 3 pennies", 255, "1 crown 1 shilling 3 pennies"),
        (CROWNS, "1.5 crowns 2 pennys", 362, "1 crown 10 shillings 2 pennies"),
        ("{silver: 10, gold: 500, copper: 1}", "1 gold 12 coppers", 512, "51 silver 2 copper"),
        ("{Złoty Cesarski: 1}", "7 złoty cesarski", 7, "7 Złoty Cesarski"),
    ],
)
def test_money_is_read_and_shown_in_the_tables_coins(plain, coins, typed, smallest, shown):
    plain.set(coins=coins).log(0, f"treasure: {typed}")
    assert plain.state["company"]["treasury_cp"] == smallest
    assert (f"{shown} in the treasury" in plain.words("ledger.html"), shown in plain.run("status").stdout) == (
        True,
        True,
    )
    assert plain.log(0, f"treasure: {shown}").state["company"]["treasury_cp"] == smallest


def test_no_page_or_message_has_another_tables_coins(plain):
    plain.set(coins=CROWNS).log(0, "hire: Odo, wage: 2 shillings a day", "spend: 1 penny", "treasure: 1, to: all").on(3)
    printed = plain.run("status", "--chat").output + plain.run("new").output + plain.run("check").output
    pages = "".join(text for name, text in plain.build().items() if name.endswith((".html", ".xml", ".ics")))
    assert ("6 shillings" in printed, " gp" in printed + pages, " cp" in printed + pages) == (True, False, False)
    assert plain.log(0, "treasure: 5 gp").refuses("Write 12 crowns")
    assert plain.log(0, "treasure: 0.5 penny").refuses("whole pennies")


@pytest.mark.parametrize(
    ("setting", "value", "words"),
    [
        ("coins", "{crown: 240}", "worth 1"),
        ("coins", "{d6: 1}", "no digit"),
        ("coins", "3e", "4e or 5e"),
        ("skill_names", "{heal: Nature}", "can't be called"),
        ("skill_names", "{heal: First Aid}", "can't be called"),
        ("skill_names", "{heal: Grit, endurance: grit}", "can't be called"),
        ("skill_names", "{stealth: Sneak}", "no field"),
    ],
)
def test_a_faulty_setting_is_an_error_at_its_line(plain, setting, value, words):
    errors = plain.set(**{setting: value}).errors
    assert ("campaign.yml:4" in errors, words in errors) == (True, True)


def test_coins_cannot_be_amended_and_a_secret_in_a_name_is_cut(plain):
    assert plain.log(0, "amend: {coins: 5e}").refuses("can't be amended")
    plain.set(coins='{"mark %%CANARY%%": 1}', skill_names='{heal: "Physic %%CANARY%%"}').log(0, "treasure: 2 marks")
    assert leaks(plain.build()) == []


@pytest.fixture
def renamed(mortal):
    mortal.write(AILMENTS).set(skill_names="{endurance: Grit, heal: Field Physic, nature: Herbs}")
    mortal.write(
        {"characters/Sela.md": "---\nstart: {hp: 25, skills: {field physic: 6}, trained: Field Physic}\n---\n"}
    )
    return mortal.log(
        0, "mortal_wounds: Brann, by: Sela, roll: 12", "move: all, to: camp", "injure: Kest, injury: Cough"
    )


def test_either_name_may_be_typed_and_only_the_tables_is_shown(renamed):
    aid = "aid: {by: Kest, skill: herbs, roll: 12}"
    renamed.log(7, f"recovery: Brann, Grit: 9, heal: {{by: Sela, roll: 8, {aid}}}, herbs: {{by: Kest, roll: 15}}")
    assert renamed.injuries("Brann", "severity", "successes", "failures") == [("serious", 2, 1)]
    printed = "".join(renamed.on(14).run(*words).output for words in (["status", "--chat"], ["check"], ["new"]))
    printed += renamed.run("odds", "Brann", "--heal", "Sela", "--aid", "field_physic:Kest:herbs").output
    pages = "".join(text for name, text in renamed.build().items() if name.endswith((".html", ".xml", ".ics")))
    everything = printed + pages + entry(renamed) + desk_of(renamed).words
    assert [
        name for name in ("Endurance", "Heal ", "Heal,", "Nature", "endurance", "heal:") if name in everything
    ] == []
    assert "Sela's Field Physic for Brann, d20+6" in printed


def test_log_fills_and_joins_under_the_tables_names(renamed):
    renamed.on(7).run("new")
    renamed.run("log", "Brann", "grit=14")
    renamed.run("log", "Brann", "heal.by=Sela", "field_physic=roll", "--seed", "1")
    assert "- {recovery: Brann, at: camp, grit: 14, field_physic: {by: Sela, roll: 5+6}" in entry(renamed)
    assert (entry(renamed).count("recovery: Brann"), "grit=12" in renamed.run("log", "recovery", "-h").stdout) == (
        1,
        True,
    )


def test_one_check_under_both_names_or_outside_its_event_is_an_error(renamed):
    assert renamed.log(7, "recovery: Brann, grit: 9, endurance: 12").refuses("the same check")
    renamed.write({"sessions/2026-10-11.md": "---\nevents:\n  - recovery: Brann\ngrit: 12\n---\n"})
    assert "would never count" in renamed.errors
