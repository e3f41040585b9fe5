"""The world's calendar."""

import pytest

from generator.rules.engine.world import Calendar, Leap, WorldDate
from tests.table import day

CALENDAR = "months: {Ash: 30, Midsummer: 1, Deep Rime: 30}, leap: {month: midsummer, every: 4}, era: NR"


def dated(table, n, typed):
    return table.log(n, "treasure: 1", header=f"world_date: {typed}\n")


def test_every_day_has_one_number():
    calendar = Calendar(months={"A": 2, "B": 1, "C": 3}, leap=Leap(month="B", every=3))
    lengths = [
        (year, month, days + (month == "B" and year % 3 == 0))
        for year in range(1, 12)
        for month, days in calendar.months.items()
    ]
    days = [WorldDate(n + 1, month, year) for year, month, length in lengths for n in range(length)]
    assert [calendar.numbered(n) for n in range(len(days))] == days
    assert list(map(calendar.number, days)) == list(range(len(days)))


def test_the_world_keeps_real_time_but_for_breaks(mortal):
    assert mortal.set(calendar=f"{{{CALENDAR}, weekdays: [Sul, Mol]}}").state["world_date"] is None
    dated(mortal, 0, "28 Ash 412").log(1, "injure: Brann, severity: serious")
    assert mortal.on(37).state["world_date"] == "3 Ash 413"
    assert "29 Ash 412 NR" in mortal.words(f"sessions/{day(1)}")
    front = mortal.words("")
    assert ("In the world it is Mol, 3 Ash 413 NR" in front, "4 Deep Rime" in front) == (True, True)
    assert "In the world, 24 Deep Rime to 23 Ash" in mortal.words("calendar.html")
    assert mortal.set(breaks=f"[{{from: {day(10)}, to: {day(12)}}}]").state["world_date"] == "30 Deep Rime 412"


def test_otherwise_it_stands_at_the_latest_date(tracks):
    dated(tracks.set(calendar=f"{{{CALENDAR}}}"), 0, "28 Deep Rime 412")
    assert dated(tracks, 7, "2 Ash").on(90).state["world_date"] == "2 Ash 413"
    assert dated(tracks, 14, "29 Deep Rime").state["world_date"] == "29 Deep Rime 412"


@pytest.mark.parametrize("typed", ["the 3rd of deep rime, 412 NR", "Deep Rime 3, 412", "3. Deep Rime 412 %% or so %%"])
def test_a_date_as_people_type_it(mortal, typed):
    assert dated(mortal.set(calendar=f"{{{CALENDAR}}}"), 0, typed).state["world_date"] == "3 Deep Rime 412"


@pytest.mark.parametrize(
    ("typed", "words"),
    [("2 Midsummer 413", "ends on day 1"), ("3 Deep Rhyme 412", '"Deep Rime"'), ("3 Ash", "needs its year")],
)
def test_one_that_does_not_fit_is_an_error_only_beside_events(mortal, typed, words):
    assert words in dated(mortal.set(calendar=f"{{{CALENDAR}}}"), 0, typed).errors
    assert words in mortal.write({f"sessions/{day(0)}.md": f"---\nworld_date: {typed}\n---\n"}).warnings
