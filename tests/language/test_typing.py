"""Dates, weekdays and numbers as a DM types them in the table's language."""

from datetime import date, time

import pytest

from generator.problems import Refusal
from generator.reading.headers.dates import read_date
from generator.reading.read import read
from tests.table import DAY_0, leaks


@pytest.mark.parametrize(
    ("language", "typed", "month", "day"),
    [
        ("de", "27. Dezember 2026", 12, 27),
        ("de", "Sonntag, den 1. März 2026 um 19:30 Uhr", 3, 1),
        ("de", "So., 4. Okt. 2026", 10, 4),
        ("de", "Sonntag, 4.10.2026", 10, 4),
        ("de", "4 October 2026", 10, 4),
        ("de-AT", "4. Jänner 2026", 1, 4),
        ("fr", "le 1er août 2026 à 20h", 8, 1),
        ("fr", "mar. 3 fevrier 2026", 2, 3),
        ("es", "mar, 6 de oct de 2026", 10, 6),
        ("es", "3 mar 2026", 3, 3),
        ("es", "domingo, 4 de octubre del 2026", 10, 4),
        ("pl", "4 października 2026 r.", 10, 4),
        ("pl", "4 PAZDZIERNIK 2026", 10, 4),
        ("pl", "4 listopada 2026", 11, 4),
        ("pl", "27 XII 2026", 12, 27),
        ("pl", "27.12.2026 r.", 12, 27),
        ("de", "3. Maerz 2026", 3, 3),
        ("ja", "2026年12月27日(日)", 12, 27),
        ("ko", "2026년 12월 27일 일요일", 12, 27),
        ("hr", "4. listopada 2026.", 10, 4),
        ("sv", "söndag den 4 oktober 2026", 10, 4),
        ("ru", "4 октября 2026 г.", 10, 4),
    ],
)
def test_a_date(language, typed, month, day):
    assert read_date(typed, None, language) == date(2026, month, day)


@pytest.mark.parametrize(
    ("language", "typed"), [("en", "27. Dezember 2026"), ("de", "Oktober 2026"), ("de", "31. Juni 2026")]
)
def test_what_is_no_date(language, typed):
    with pytest.raises(Refusal):
        read_date(typed, None, language)


@pytest.mark.parametrize(
    ("language", "typed", "weekday"),
    [
        ("de", "Sonntag", 6),
        ("de", "freitags", 4),
        ("de", "Sunday", 6),
        ("es", "sabado", 5),
        ("pl", "Środa", 2),
        ("fr", "mardi", 1),
    ],
)
def test_a_game_day(plain, language, typed, weekday):
    assert read(plain.set(game_day=typed, language=language).root).settings.game_day == weekday


def test_the_settings_and_a_files_name_take_such_dates(plain):
    plain.set(language="de", next_session="11. Oktober 2026 um 20 Uhr", breaks="[{from: 20. Dez. 2026}]")
    campaign = read(plain.write({"sessions/3. Oktober 2026 Die Grube.md": "Regen."}).root, DAY_0)
    assert (campaign.settings.next_session, campaign.settings.next_session_time) == (date(2026, 10, 11), time(20))
    assert (campaign.settings.breaks[0].from_, campaign.entries[0].day) == (date(2026, 12, 20), date(2026, 10, 3))


@pytest.mark.parametrize(
    "header",
    [
        "date: 27. Dezember 2026",
        "date: Ende Dezember 2026",
        "date: 27. Dezmber 2026",
        "date: 3. Jänner 2027",
        "date: 27. Dezember 26",
        "date: 27 Oct 26",
        "date: Decmber 27th, 2026",
        "published: 27. Dezember 2026",
        "publishDate: 2. Januar 2026",
    ],
)
def test_a_day_that_may_be_to_come_or_that_hid_a_page_before_hides_it(plain, header):
    assert leaks(plain.set(language="de").write({"sessions/a.md": f"---\n{header}\n---\nCANARY"}).build()) == []


@pytest.mark.parametrize(
    ("typed", "copper"),
    [
        ("2,5 gp", 250),
        ("0,500", 50),
        ("2.5 gp", 250),
        ("1,200 gp", 120_000),
        ("1 200,50 gp", 120_050),
        ("1.200,5 gp", 120_050),
        ("1.200.000", 120_000_000),
        ("3 gp, 2,5 sp", 325),
        ("1.200 gp", None),
        ("2,555 gp", 255_500),
    ],
)
def test_money_with_a_decimal_comma(plain, typed, copper):
    plain.set(language="de").log(0, f'treasure: "{typed}"')
    if copper:
        assert plain.state["company"]["treasury_cp"] == copper
    else:
        assert plain.refuses("could be a fraction or thousands")


def test_english_has_no_decimal_comma(plain):
    assert plain.log(0, 'treasure: "2,5 gp"').refuses("is not an amount of money")


def test_a_decimal_comma_between_braces_is_no_smaller_sum(plain):
    assert plain.set(language="de").log(0, "treasure: 2,5 gp").refuses("quotes")


def test_thousands_in_a_whole_number(plain):
    assert plain.set(language="fr").log(0, "xp: 1 200, to: Brann")["Brann"]["xp"] == 1200
    assert plain.log(0, "xp: 1.200, to: Brann").refuses("whole number")


@pytest.mark.parametrize("typed", ["3 Harvestmoon 2712", "3. Mai 26", "27. Dezmber 2025"])
def test_an_unclear_day_that_is_not_to_come_is_published(plain, typed):
    assert leaks(plain.set(language="de").write({"sessions/a.md": f"---\ndate: {typed}\n---\nCANARY"}).build())
    assert "published undated" in plain.result.stderr


@pytest.mark.parametrize("name", ["2026-12-01 Plan", "Plan 2026-12-01"])
def test_an_entry_that_its_files_name_kept_back_stays_back(plain, name):
    plain.set(language="de").write({f"sessions/{name}.md": "---\ndate: 3. Oktober 2026\n---\nCANARY"})
    assert leaks(plain.build()) == []
    assert "the date in this file's name is still to come" in plain.result.stderr
    assert leaks(plain.on(60).build())
