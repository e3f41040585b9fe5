"""The world's own calendar, and its date on any day of play."""

from bisect import bisect_right
from collections.abc import Collection
from dataclasses import dataclass
from datetime import date
from itertools import takewhile
from typing import Annotated, NamedTuple

from generator.problems import Refusal, did_you_mean
from generator.public import BLANK
from generator.rules.engine.clock import Clock
from generator.rules.engine.log import Holds, Positive, Words, record
from generator.words import UNKNOWN_DAY


class WorldDate(NamedTuple):
    day: int
    month: str
    year: int

    def __str__(self) -> str:
        return f"{self.day} {self.month} {self.year}"


@record
class Leap:
    month: Annotated[str, Holds.WORDS]
    every: Positive


class WorldSpan(NamedTuple):
    """The days that one entry covers. Most have only one."""

    first: WorldDate
    last: WorldDate


@record
class Calendar:
    months: Annotated[dict[str, int], Holds.MONTHS]
    festivals: tuple[Annotated[str, Holds.WORDS], ...] = ()  # The months that are outside the week.
    weekdays: tuple[Words, ...] = ()
    known_day: Words = BLANK  # Any date with its weekday. Reading works out `first_weekday` from it.
    leap: Leap | None = None
    era: Words = BLANK
    real_time: bool | None = None
    first_weekday: Annotated[int, Holds.NOT_TYPED] = 0  # The one on which year 1 opens.

    def __post_init__(self) -> None:
        if self.leap:
            self.leap.month = self._month_named(self.leap.month, "leap")
        self.festivals = tuple(self._month_named(name, "festivals") for name in self.festivals)
        for month, days in self.months.items():
            if not days and not (self.leap and self.leap.month == month):
                remedy = f"If only leap years have it, add `leap: {{month: {month}, every: 4}}`."
                raise Refusal(f"{month} has no days", remedy, field=("months",))
        if not any(self.months.values()):
            raise Refusal("this year has no days", "Add its months.", field=("months",))

    def _month_named(self, name: str, setting: str) -> str:
        months = {month.casefold(): month for month in self.months}
        if name.casefold() not in months:
            remedy = did_you_mean(name, self.months, "Give it its place in `months`, with its days.")
            raise Refusal(f'there is no month "{name}"', remedy, field=(setting,))
        return months[name.casefold()]

    def days_in(self, month: str, year: int) -> int:
        if self.leap and self.leap.month == month and year % self.leap.every == 0:
            return self.months[month] + 1
        return self.months[month]

    def _days_before(self, year: int, without: Collection[str] = ()) -> int:
        """The days since the start of year 1, or below 0 for an earlier year. The months `without` don't count."""
        length = sum(days for month, days in self.months.items() if month not in without)
        leap_days = (year - 1) // self.leap.every if self.leap and self.leap.month not in without else 0
        return (year - 1) * length + leap_days

    def number(self, when: WorldDate, without: Collection[str] = ()) -> int:
        """0 for the first day of year 1. The months `without` don't count."""
        earlier = takewhile(lambda month: month != when.month, self.months)
        this_year = sum(self.days_in(month, when.year) for month in earlier if month not in without)
        return self._days_before(when.year, without) + this_year + when.day - 1

    def numbered(self, number: int) -> WorldDate:
        cycle = self.leap.every if self.leap else 1
        cycles, left = divmod(number, self._days_before(cycle + 1))
        year = cycles * cycle + min(left // sum(self.months.values()), cycle - 1) + 1
        left = number - self._days_before(year)
        for month in self.months:
            if left < self.days_in(month, year):
                break
            left -= self.days_in(month, year)
        return WorldDate(left + 1, month, year)

    def weekday(self, when: WorldDate) -> str:
        """Empty for a festival, and in a world with no week."""
        if not self.weekdays or when.month in self.festivals:
            return ""
        return self.weekdays[(self.number(when, self.festivals) + self.first_weekday) % len(self.weekdays)]


@dataclass
class World:
    calendar: Calendar
    real_time: bool
    clock: Clock
    typed: list[tuple[date, WorldDate]]  # In the order of play, each with its day, or date.min before any is known.

    def on(self, day: date) -> WorldDate | None:
        known = bisect_right(self.typed, day, key=lambda pair: pair[0])
        if not known or day == UNKNOWN_DAY:
            return None
        since, when = self.typed[known - 1]
        if not self.real_time or since == date.min:
            return when
        return self.calendar.numbered(self.calendar.number(when) + self.clock.between(since, day))
