"""The world's date in words, for today, an entry or a day to come."""

from collections.abc import Iterable
from datetime import date

from generator.language.locale import Locale
from generator.reading.campaign import Campaign
from generator.reading.content.page import Entry
from generator.rules.engine.world import Calendar, WorldDate, WorldSpan


def _day_month(calendar: Calendar, when: WorldDate) -> str:
    """A festival of one day has no number."""
    return when.month if calendar.days_in(when.month, when.year) == 1 else f"{when.day} {when.month}"


def _in_full(calendar: Calendar, when: WorldDate) -> str:
    year = str(when.year).replace("-", "−")
    return f"{_day_month(calendar, when)} {year} {calendar.era}".strip()


def _span_text(calendar: Calendar, span: WorldSpan, locale: Locale) -> str:
    first, last = span
    if first == last:
        weekday = calendar.weekday(first)
        return f"{weekday}, {_in_full(calendar, first)}" if weekday else _in_full(calendar, first)
    if (first.year, first.month) == (last.year, last.month):
        return f"{first.day}–{_in_full(calendar, last)}"
    opening = _day_month(calendar, first) if first.year == last.year else _in_full(calendar, first)
    # Translators: From one date in the game's world to another.
    return locale.say("%(first)s to %(last)s", first=opening, last=_in_full(calendar, last))


class WorldDates:
    def __init__(self, campaign: Campaign) -> None:
        self.world = campaign.world
        self._locale = campaign.locale
        now = self.world.on(campaign.today) if self.world else None
        self.today = _span_text(self.world.calendar, WorldSpan(now, now), self._locale) if self.world and now else ""

    def _by_the_clock(self, day: date | None) -> WorldSpan | None:
        when = self.world.on(day) if day and self.world and self.world.real_time else None
        return WorldSpan(when, when) if when else None

    def _span_of(self, entry: Entry) -> WorldSpan | None:
        """None if the entry has no date in the world, or one that doesn't fit the calendar."""
        return entry.world_days if entry.world_date else self._by_the_clock(entry.day)

    def on(self, day: date | None) -> str:
        """A day in the world, without its year. Empty unless the world keeps real time."""
        span = self._by_the_clock(day)
        return _day_month(self.world.calendar, span.first) if self.world and span else ""

    def of(self, entry: Entry) -> str:
        span = self._span_of(entry)
        return _span_text(self.world.calendar, span, self._locale) if self.world and span else entry.world_date

    def during(self, days: Iterable[date], entries: Iterable[Entry]) -> str:
        """The span of world dates that some days and their entries have. Empty if none has any."""
        spans = [*map(self._by_the_clock, days), *map(self._span_of, entries)]
        dates = [when for span in spans if span for when in span]
        if not (self.world and dates):
            return ""
        calendar = self.world.calendar
        return _span_text(
            calendar, WorldSpan(min(dates, key=calendar.number), max(dates, key=calendar.number)), self._locale
        )
