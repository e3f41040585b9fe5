"""Tracks and conditions, under any house rule."""

import pytest

from generator.rules.features import PRESETS
from tests.table import AILMENTS, Table, day, leaks


@pytest.fixture(params=PRESETS)
def table(request, tmp_path):
    return Table(tmp_path / "campaign", request.param).write(AILMENTS).set(dc_table="dmg2")


def test_a_disease_runs_its_track(table):
    table.log(0, "injure: Kest, injury: Fever", "rest: extended", "recovery: Kest, endurance: 10")
    assert (table.injuries("Kest", "stage", "severity"), table["Kest"]["can_adventure"]) == ([("Shivers", None)], True)
    assert "Diseases and other afflictions" in table.words("rules.html")
    assert table.odds("Kest")["injuries"][0]["cured"] == 1


def test_a_disease_stands_beside_a_challenge(mortal):
    mortal.write(AILMENTS).log(0, "injure: Brann, injury: Fever", "mortal_wounds: Brann, by: Sela, roll: 12")
    assert [due["date"] for due in mortal.on(3).state["due"]] == [day(7)]
    mortal.log(7, "rest: extended", "recovery: Brann, at: camp, endurance: 12")
    page = mortal.words("characters/brann")
    assert "Seriously wounded and 1 more" in page
    assert "Penalties in force Cannot adventure Seriously wounded -1 surge Fever: Burning" in page
    assert mortal.odds("Brann").keys() == {"survive", "mean_weeks", "injuries"}
    assert mortal.log(8, "ruling: Brann, why: A miracle, cure: yes").injuries("Brann", "name") == ["Fever"]


def test_a_check_by_the_calendar(table):
    table.log(0, "injure: Kest, injury: Cough")
    assert table.state["due"] == [
        {"who": "Kest", "roll": "recovery", "date": day(7), "overdue": False, "injury": "Cough"}
    ]
    assert "Next check by 11 October" in table.words("characters/kest")
    assert (table.on(8).state["due"][0]["overdue"], "overdue" in table.words("")) == (True, True)
    table.log(8, "recovery: Kest, endurance: [2, 7]")
    assert (table.injuries("Kest", "stage"), table.state["due"][0]["date"]) == (["Rattling"], day(21))
    assert table.log(9, "recovery: Kest, endurance: 20").refuses("no recovery check is due")


def test_a_medic_hastens_recovery(tracks):
    tracks.write(AILMENTS).log(0, "injure: Kest, injury: Cough", "injure: Kest, injury: Ribs")
    tracks.log(
        1,
        "ruling: Kest, injury: Cough, why: x, every: 2 days",
        "ritual: Kest, injury: Ribs, name: x, every: 1",
        "rest: long",
    )
    assert [(due["injury"], due["date"]) for due in tracks.state["due"]] == [("Cough", day(3)), ("Ribs", day(1))]
    assert tracks.log(2, "ruling: Kest, injury: Cough, why: x, every: 3").refuses("checked by the calendar")


def test_conditions_end_by_themselves_or_never(table):
    nose = "injure: Sela, injury: Broken Nose, effect: -2 Diplomacy, lasts: 1 week"
    table.log(0, "injure: Brann, injury: 6", nose, "injure: Kest, injury: Bedridden, lasts: 3 weeks")
    assert (table.on(6).injuries("Sela", "name", "until"), table["Sela"]["can_adventure"]) == (
        [("Broken Nose", day(7))],
        True,
    )
    assert "Broken Nose Since 4 October -2 Diplomacy. Until Sun 11 Oct" in table.words("")
    assert (table.on(7)["Sela"]["injuries"], table["Kest"]["can_adventure"], table["Kest"]["until"]) == (
        [],
        False,
        day(21),
    )
    assert (table["Brann"]["status"], table.injuries("Brann", "name", "until")) == ("fit", [("Lost Eye", None)])
    assert "Penalties in force -2 Perception Lost Eye" in table.words("characters/brann")
    status = table.run("status").stdout
    assert "Brann: Ready (Lost Eye: -2 Perception)" in status
    assert "Kest: Bedridden until 25 October" in status


def test_only_logged_extended_rests_wear_a_condition_off(mortal):
    mortal.log(0, "injure: Kest, injury: Limp, lasts: 3 rests", "rest: short", "rest: extended, nights: 2").on(30)
    assert "1 more extended rest" in mortal.words("characters/kest")
    assert mortal.log(31, "rest: extended")["Kest"]["status"] == "fit"


def test_a_scar_takes_no_roll_and_only_a_cure_ends_it(plain):
    plain.write(AILMENTS).log(0, "injure: Brann, injury: Lost Eye", "rest: extended")
    assert plain.log(1, "recovery: Brann, endurance: 20").refuses("for a condition")
    assert plain.log(1, "ritual: Brann, name: Regrowth, cure: yes")["Brann"]["injuries"] == []


def test_a_scar_that_benches_says_so(plain):
    plain.log(0, "injure: Brann, injury: Lost Legs, lasts: forever, benched: yes")
    assert (plain["Brann"]["status"], plain["Brann"]["can_adventure"]) == ("fit", False)
    assert "Cannot play\n  Brann: Lost Legs" in plain.run("status").stdout


def test_a_return_waits_for_every_reason(mortal):
    mortal.log(0, "injure: Brann, severity: wounded", "injure: Brann, injury: Cursed, lasts: 6 weeks, benched: yes")
    assert "Back on 15 November at the earliest" in mortal.words("")
    assert "Wounded, Cursed until 15 November" in mortal.run("status").stdout


def test_a_faulty_file_is_a_plain_page_until_an_event_names_it(mortal):
    mortal.write(
        {"injuries/Rot.md": "---\nstages: [CANARY]\nstarts: Open\n---\nSmells.\n", "injuries/Surgery.md": "Boil it.\n"}
    )
    assert not leaks(mortal.build())
    assert mortal.log(0, "injure: Brann, injury: Rot").refuses("has a fault")
    assert mortal.log(0, "injure: Brann, injury: Surgery").refuses("is a plain page")
    assert mortal.log(0, "injure: Brann, injury: Nose").refuses("Nose")


def test_ranges_may_not_overlap(pairs):
    errors = pairs.write({"injuries/Scar.md": "---\nnumber: 2-4\nlasts: forever\n---\n"}).errors
    assert "is also number 2" in errors


def test_secrets_stay_out_of_the_new_places(mortal):
    mortal.set(breaks="[{from: 2026-10-20, to: 2026-10-22, why: Away %%CANARY%%}]")
    mortal.write({"injuries/Curse.md": "---\nsecret: yes\neffect: CANARY\nlasts: forever\n---\n"})
    itch = "injure: Brann, injury: Itch %%CANARY%%, effect: Scratches %%CANARY%%, lasts: 2 weeks"
    site = mortal.log(0, itch, "amend: {aid: errata}, dm: CANARY").build()
    assert (leaks(site), "Scratches" in site["index.html"]) == ([], True)
    assert mortal.log(1, "injure: Kest, injury: Curse, lasts: forever").refuses("is hidden")
