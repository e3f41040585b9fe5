"""The one place in which days are counted."""

from datetime import date, timedelta

WEEK = 7


class Clock:
    def after(self, day: date, days: int) -> date:
        return day + timedelta(min(days, (date.max - day).days))

    def between(self, start: date, end: date) -> int:
        """The days that count after `start`, up to and with `end`."""
        return (end - start).days

    def has_passed(self, day: date, today: date) -> bool:
        return self.between(day, today) > 0
