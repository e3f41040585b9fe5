"""The one place in which days are counted. A break stops the clock: its days, both ends included, don't count."""

from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterable
from datetime import date, timedelta
from itertools import accumulate, pairwise

from generator.problems import Refusal
from generator.public import BLANK, Public
from generator.rules.engine.log import record
from generator.words import UNKNOWN_DAY, full_date

WEEK = 7
MOST_BREAKS = 200


@record
class Break:
    from_: date
    to: date = UNKNOWN_DAY
    why: Public = BLANK

    def __post_init__(self) -> None:
        if self.to < self.from_:
            message = f"this break ends on {full_date(self.to)}, before it begins"
            raise Refusal(message, "Check its year.", field=("to",))

    @property
    def has_end(self) -> bool:
        return self.to != UNKNOWN_DAY


def refuse_overlaps(breaks: tuple[Break, ...]) -> None:
    if len(breaks) > MOST_BREAKS:
        raise Refusal(f"there are {len(breaks):,} breaks", f"The limit is {MOST_BREAKS}.", field=("breaks",))
    for first, second in pairwise(sorted(breaks, key=lambda pause: pause.from_)):
        if second.from_ <= first.to:
            raise Refusal(
                f"the breaks from {full_date(first.from_)} and from {full_date(second.from_)} overlap",
                "Join them into one, or end the first before the second begins.",
                field=("breaks", breaks.index(second)),
            )


def last_of(days: Collection[date | None]) -> date | None:
    """None unless every one is known."""
    return max(filter(None, days), default=None) if all(days) else None


class Clock:
    """Each day that counts has a tick of its own, and a day of a break has that of the last one that counted."""

    def __init__(self, breaks: Iterable[Break] = ()) -> None:
        self.breaks = sorted(breaks, key=lambda pause: pause.from_)
        self._starts = [pause.from_ for pause in self.breaks]
        lengths = ((pause.to - pause.from_).days + 1 for pause in self.breaks)
        self._skipped = [0, *accumulate(lengths)]  # By the number of breaks that are over.
        self._stops = [start.toordinal() - 1 - self._skipped[i] for i, start in enumerate(self._starts)]

    def break_on(self, day: date) -> Break | None:
        begun = bisect_right(self._starts, day)
        return self.breaks[begun - 1] if begun and day <= self.breaks[begun - 1].to else None

    def _tick(self, day: date) -> int:
        begun = bisect_right(self._starts, day)
        if begun and day <= self.breaks[begun - 1].to:
            return self._stops[begun - 1]
        return day.toordinal() - self._skipped[begun]

    def after(self, day: date, days: int) -> date:
        """The so-manyth day that counts. UNKNOWN_DAY if a break with no end comes first."""
        if not days:
            return day
        tick = self._tick(day) + days
        reached = tick + self._skipped[bisect_left(self._stops, tick)]
        return date.fromordinal(min(reached, UNKNOWN_DAY.toordinal()))

    def wait(self, day: date, days: int) -> int:
        """The real days that it takes for so many to count. A break with no end is left out, for want of a length."""
        reached = self.after(day, days)
        if reached != UNKNOWN_DAY:
            return (reached - day).days
        endless = self.breaks[-1]
        before_it = endless.from_ - timedelta(1) if endless.from_ > day else day
        return days + (before_it - day).days - self.between(day, before_it)

    def between(self, start: date, end: date) -> int:
        """The days that count after `start`, up to and with `end`."""
        return self._tick(end) - self._tick(start)

    def has_passed(self, day: date, today: date) -> bool:
        """Whether a day that counts has followed it."""
        return self.between(day, today) > 0
