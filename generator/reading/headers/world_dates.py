"""Which days of the world's own calendar a typed date means."""

from generator.problems import Refusal
from generator.reading.headers.world_forms import TypedDate, is_surely_a_year, take_apart
from generator.rules.engine.world import Calendar, WorldDate, WorldSpan

MOST_DAYS_BACK = 30  # An entry may tell of days just past. One that seems to go further back is in the next year.


def read_world_date(
    typed: str, calendar: Calendar, before: WorldDate | None, *, real_time: bool
) -> tuple[WorldSpan, Refusal | None]:
    """The days typed, and any doubt worth a warning. Raises Refusal if there is no such day.

    `before` is where the world stands, which supplies a missing year.
    """
    weekday, dates = take_apart(typed, calendar)
    opening = dates[0]
    closing = dates[-1]
    if opening.year is None and is_surely_a_year(opening.day, opening.month, calendar):
        raise Refusal(f'"{typed}" has no day', f"Write it as 1 {opening.month} {opening.day}.")
    if opening.year is not None:
        first = WorldDate(opening.day, opening.month, opening.year)
    elif closing.year is not None:
        is_later = _place(opening, calendar) > _place(closing, calendar) and opening.month != closing.month
        first = WorldDate(opening.day, opening.month, closing.year - 1 if is_later else closing.year)
    elif not before:
        raise Refusal("the first `world_date` needs its year", f"Write it as {closing.day} {closing.month} 412.")
    elif real_time:
        first = _nearest(opening, calendar, before)
    else:
        first = _next(opening, calendar, before)
    span = WorldSpan(first, _end_of_range(first, closing, calendar))
    for when in span:
        _refuse_missing_day(when, calendar)
    if calendar.number(span.last) < calendar.number(first):
        raise Refusal(f'the range "{typed}" runs backwards', "Write its first day first.")
    if before and opening.year is None and closing.year is None and first.year > before.year + 1:
        doubt = Refusal(f"this moves the world on to the leap year {first.year}", "If that is meant, give the year.")
        return span, doubt
    return span, _wrong_weekday(weekday, first, calendar)


def first_weekday(calendar: Calendar) -> int:
    """The weekday on which year 1 must open, for the calendar's `known_day` to have the weekday typed with it."""
    weekday, dates = take_apart(calendar.known_day, calendar)
    day, month, year = dates[0]
    if not weekday or year is None or month in calendar.festivals:
        example = f"{next(iter(calendar.weekdays), 'Sunday')}, 3 {next(iter(calendar.months))} 412"
        raise Refusal("`known_day` needs one of `weekdays`, and a whole date", f"Write it as {example}.")
    when = WorldDate(day, month, year)
    _refuse_missing_day(when, calendar)
    return list(map(str, calendar.weekdays)).index(weekday) - calendar.number(when, calendar.festivals)


def _place(when: TypedDate | WorldDate, calendar: Calendar) -> tuple[int, int]:
    """A date's sort key within its year."""
    return list(calendar.months).index(when.month), when.day


def _end_of_range(first: WorldDate, closing: TypedDate, calendar: Calendar) -> WorldDate:
    if closing.year is not None:
        return WorldDate(closing.day, closing.month, closing.year)
    is_next_year = _place(closing, calendar) < _place(first, calendar) and closing.month != first.month
    return WorldDate(closing.day, closing.month, first.year + 1 if is_next_year else first.year)


def _nearest(typed: TypedDate, calendar: Calendar, before: WorldDate) -> WorldDate:
    near = (WorldDate(typed.day, typed.month, year) for year in (before.year + 1, before.year, before.year - 1))
    return min(near, key=lambda when: abs(calendar.number(when) - calendar.number(before)))


def _next(typed: TypedDate, calendar: Calendar, before: WorldDate) -> WorldDate:
    """The first such day that is no more than a little before another. A leap day may be some years off."""
    earliest = calendar.number(before) - MOST_DAYS_BACK
    last_year = before.year + (calendar.leap.every if calendar.leap else 1)
    days = [WorldDate(typed.day, typed.month, year) for year in range(before.year - 1, last_year + 1)]
    to_come = [when for when in days if calendar.number(when) >= earliest]
    real = [when for when in to_come if when.day <= calendar.days_in(when.month, when.year)]
    if before in real:
        return before
    return (real or to_come)[0]


def _refuse_missing_day(when: WorldDate, calendar: Calendar) -> None:
    last = calendar.days_in(when.month, when.year)
    if not last:
        raise Refusal(f"the year {when.year} has no {when.month}", "Only a leap year has it.")
    if not 1 <= when.day <= last:
        raise Refusal(f"there is no {when}", f"In that year, {when.month} ends on day {last}.")


def _wrong_weekday(typed: str, when: WorldDate, calendar: Calendar) -> Refusal | None:
    weekday = calendar.weekday(when)
    if not typed or typed == weekday:
        return None
    if not weekday:
        return Refusal(f"{when.month} is outside the week, so it is no {typed}", "Leave out the weekday.")
    remedy = f"Correct it. If it is right, put `known_day: {typed}, {when}` under `calendar` in campaign.yml."
    return Refusal(f"{when} is a {weekday}, not a {typed}", remedy)
