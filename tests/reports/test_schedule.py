"""Breaks, game days and their time."""

from datetime import date, datetime
from zoneinfo import ZoneInfo

import pytest
from icalendar import Calendar

from tests.table import AILMENTS, day

HALF_TERM = f"[{{from: {day(8)}, to: {day(21)}, why: Half term}}]"
SERIOUS = "injure: Brann, severity: serious"


@pytest.fixture
def busy(mortal):
    mortal.write(AILMENTS).set(game_day="Sunday", breaks=HALF_TERM)
    company = ("treasure: 100 gp", "hire: Odo, wage: 1 gp", "supply: rations, add: 50, per_week: 10")
    hurt = (SERIOUS, "injure: Tam, injury: Bedridden", "injure: Tam, injury: Cough")
    mortal.log(0, *hurt, "train: Sela, weeks: 2", f"away: Kest, until: {day(16)}", *company)
    return mortal.log(7, "recovery: Brann, at: camp, endurance: 12", "recovery: Tam, endurance: 7")


def test_a_break_stops_the_clock_and_typed_dates_stay(busy):
    state = busy.on(20).state
    assert (state["on_break"], state["next_game"]) == (True, day(28))
    assert [busy[name]["until"] for name in ("Sela", "Tam", "Kest")] == [day(28), day(28), None]
    assert {(due["date"], due["overdue"]) for due in state["due"]} == {(day(28), False)}
    assert (state["company"]["owed_cp"], state["company"]["supplies"]) == ({"Odo": 100}, {"rations": 40})
    state = busy.on(29).state
    assert (state["on_break"], state["due"][0]["overdue"], busy["Sela"]["status"]) == (False, True, "fit")
    assert (state["company"]["owed_cp"], state["company"]["supplies"]) == ({"Odo": 200}, {"rations": 30})


def test_no_week_begins_in_a_break_and_no_roll_grows_overdue(mortal):
    mortal.set(breaks=HALF_TERM).log(0, SERIOUS)
    assert not mortal.on(21).state["due"][0]["overdue"]
    assert f'data-relative="due" data-overdue="{day(22)}"' in mortal.page("")
    assert mortal.log(14, "recovery: Brann, at: camp, endurance: [12, 12]").refuses(
        "week 2 of Brann's recovery has not"
    )


def test_the_nights_rest_needs_a_counted_day(mortal):
    mortal.set(breaks=HALF_TERM).log(7, "hit: Brann, hp: 3")
    assert (mortal.on(21)["Brann"]["hp"], mortal.on(22)["Brann"]["hp"]) == (3, 32)


def test_a_break_is_announced_everywhere(busy):
    notice = "A break from 12 October to 25 October (Half term). Play resumes on Sunday 1 November."
    site = busy.build()
    assert all(notice in site[name] for name in ("index.html", "feed.xml", "calendar.ics"))
    assert all(notice in busy.run("status", *words).stdout for words in ([], ["--chat"]))
    assert (site["calendar.html"].count("paused"), "Game day" in site["calendar.html"]) == (14, False)
    assert "A break from 12 October" in busy.on(30).words("timeline.html")
    assert "break" not in busy.words("")


def test_new_asks_for_no_roll_that_a_break_has_put_off(busy):
    assert notice_and_forms(busy.on(14)) == (True, 0)
    assert notice_and_forms(busy.on(28)) == (False, 2)


def notice_and_forms(table):
    printed = table.run("new").stdout
    return "Play resumes" in printed, (table.root / f"content/sessions/{day(table.today)}.md").read_text().count(
        "- recovery"
    )


def test_with_no_end_later_dates_are_unknown(busy):
    state = busy.set(breaks=f"[{{from: {day(8)}}}]").on(150).state
    assert (state["on_break"], state["next_game"], busy["Sela"]["until"]) == (True, None, None)
    assert {(due["date"], due["overdue"]) for due in state["due"]} == {(None, False)}
    site = busy.build()
    assert "can play when play resumes" in site["index.html"]
    shown = [*(text for name, text in site.items() if not name.startswith("pagefind")), busy.run("status").stdout]
    assert not any(far in text for text in shown for far in ("9999-", " 9999", "99991231"))


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"breaks": "[{from: 2026-10-08, to: 2026-10-20}, {from: 2026-10-20}]"}, "overlap"),
        ({"breaks": "[{from: 2026-12-21, to: 2026-01-10}]"}, "before it begins"),
        ({"breaks": "[{to: 2026-12-21}]"}, "`from` needs a value"),
        ({"game_every": "2 weeks"}, "`game_from`"),
        ({"game_every": "10 days"}, "number of weeks"),
        ({"game_from": "2026-10-05", "game_day": "Sunday"}, "is a Monday"),
        ({"game_time": "teatime"}, "19:30"),
    ],
)
def test_a_calendar_that_cannot_be(mortal, settings, words):
    errors = mortal.set(**settings).errors
    assert (errors.startswith("content/campaign.yml:4: error: "), words in errors) == (True, True)


def test_every_other_sunday(mortal):
    mortal.set(game_day="Sunday", game_every="2 weeks", game_from=day(-14))
    assert [mortal.on(n).state["next_game"] for n in (0, 1, 15)] == [day(0), day(14), day(28)]


def test_a_game_moved_forward_replaces_the_regular_one(mortal):
    mortal.set(game_day="Sunday", next_session=day(13)).log(13, "treasure: 1 gp")
    assert mortal.on(14).state["next_game"] == day(21)
    assert mortal.set(next_session=day(10)).state["next_game"] == day(14)


def test_games_with_a_time_are_timed_events_in_the_campaigns_zone(mortal):
    mortal.set(game_day="Sunday", game_time="19:30", timezone="Europe/London", next_session=f"{day(13)} 14:00")
    calendar = Calendar.from_ical(mortal.set(breaks=f"[{{from: {day(50)}, to: {day(60)}}}]").page("calendar.ics"))
    starts, london = [event.start for event in calendar.events], ZoneInfo("Europe/London")
    assert starts[:2] == [datetime(2026, 10, 17, 14, tzinfo=london), datetime(2026, 10, 25, 19, 30, tzinfo=london)]
    assert (starts[-1], len(calendar.timezones)) == (date(2026, 11, 23), 1)
    assert "next session Saturday 17 October at 14:00" in mortal.words("")
