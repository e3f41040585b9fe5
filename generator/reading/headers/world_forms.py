"""The ways in which people type a date of the world, or a range of them, taken apart."""

import re
from typing import NamedTuple

from generator.markup.syntax import folded
from generator.problems import Refusal, did_you_mean
from generator.rules.engine.world import Calendar

_SURELY_A_YEAR = 100  # A smaller number before the month may be a slip for a day.
_MONTH = r"<(?P<month>\d+)>"  # A month's name is replaced by its place, in these brackets.
_DAY = r"(?P<day>\d{1,4})"
_YEAR = r"(?: (?P<year>-?\d{1,6}))?"
_FILLERS = re.compile(r"(?<=\d)(?:st|nd|rd|th)\b|\b(?:from|on|in|the|day|days|of|year)\b|[,.()]")
_UNTIL = " (?:-|to|until|till|through) "
_BETWEEN_DAYS = re.compile(rf"{_UNTIL}|(?<=\d)-(?=[\d<])|(?<=>)-(?=[\d<])")


class TypedDate(NamedTuple):
    day: int
    month: str
    year: int | None


def take_apart(typed: str, calendar: Calendar) -> tuple[str, list[TypedDate]]:
    """The weekday, if typed, and one date or a range's two ends, which may not exist. Raises Refusal for no date."""
    text = folded(re.sub("[−–—]", "-", typed))
    weekday, text = _without_weekday(text, calendar)
    shape = _shape(text, calendar)
    ends = [_hyphenated(end, typed, calendar) for end in re.split(_UNTIL, shape, maxsplit=1)]
    dates = [when for when in ends if when] if all(ends) else _in_words(shape, calendar)
    if not dates:
        raise Refusal(f'"{typed}" is no date in the world\'s calendar', _remedy(shape, calendar))
    return weekday, dates


def is_surely_a_year(number: int, month: str, calendar: Calendar) -> bool:
    longest = calendar.months[month] + 1  # With a leap day.
    return number >= _SURELY_A_YEAR and number > longest


def _name(name: str) -> str:
    """A pattern for a name as whole words."""
    return rf"(?<![^\W\d]){re.escape(folded(name))}(?![^\W\d])"


def _shape(text: str, calendar: Calendar) -> str:
    """The text with each month as <its place>, and without the era and the small words."""
    places = {folded(month): place for place, month in enumerate(calendar.months)}
    months = "|".join(map(_name, sorted(places, key=len, reverse=True)))
    text = re.sub(months, lambda month: f"<{places[month[0]]}>", re.sub("[<>]", " ", text))
    for name in filter(None, (calendar.era, *calendar.weekdays)):
        text = re.sub(_name(name), " ", text)
    return " ".join(_FILLERS.sub(" ", text).split())


def _without_weekday(text: str, calendar: Calendar) -> tuple[str, str]:
    """The weekday that opens or closes a date, and the rest. A month may have a weekday's name, or begin with one."""
    for weekday in sorted(calendar.weekdays, key=len, reverse=True):
        for pattern in (rf"^(?:on )?{_name(weekday)}(?! \d+$)", rf"(?<=\W){_name(weekday)}\W*$"):
            rest = re.sub(pattern, "", text)
            if rest != text and "<" in _shape(rest, calendar):
                return weekday, rest
    return "", text


def _hyphenated(shape: str, typed: str, calendar: Calendar) -> TypedDate | None:
    """412-Sowing-15 or 15-Sowing-412. Only the size of a number says which is the year."""
    found = re.fullmatch(rf"(-?\d{{1,6}})([-/ ]){_MONTH}\2(\d{{1,6}})", shape)
    if not found:
        return None
    month = list(calendar.months)[int(found["month"])]
    first = int(found[1])
    last = int(found[4])
    longest = calendar.months[month] + 1
    if (first <= 0 or is_surely_a_year(first, month, calendar)) and last <= longest:
        return TypedDate(last, month, first)
    if found[2] == " " or last > longest or first == last:
        return TypedDate(first, month, last)
    raise Refusal(f'in "{typed}", either number could be the year', f"Write the day first, with spaces: 3 {month} 412.")


def _in_words(shape: str, calendar: Calendar) -> list[TypedDate]:
    parts = _BETWEEN_DAYS.split(shape)
    if len(parts) == 2:
        parts = _with_the_month_twice(*parts)
    dates = [_one_day(part, calendar) for part in parts]
    return [when for when in dates if when] if all(dates) and len(dates) <= 2 else []


def _with_the_month_twice(first: str, last: str) -> list[str]:
    """In "3-5 Thaw" and "Thaw 3-5", one end has the other's month."""
    if first.isdigit() and (month := re.match(rf"\d+ ({_MONTH})", last)):
        return [f"{first} {month[1]}", last]
    if "<" not in last and (month := re.fullmatch(rf"({_MONTH}) \d+", first)):
        return [first, f"{month[1]} {last}"]
    return [first, last]


def _one_day(shape: str, calendar: Calendar) -> TypedDate | None:
    months = list(calendar.months)
    alone = re.fullmatch(_MONTH + _YEAR, shape)
    # After a festival of one day, a number is the year, unless it could be that day or its leap day.
    if alone and calendar.months[months[int(alone["month"])]] <= 1 and alone["year"] not in ("1", "2"):
        return TypedDate(1, months[int(alone["month"])], _year(alone))
    found = re.fullmatch(f"{_DAY} {_MONTH}{_YEAR}", shape) or re.fullmatch(f"{_MONTH} {_DAY}{_YEAR}", shape)
    return TypedDate(int(found["day"]), months[int(found["month"])], _year(found)) if found else None


def _year(found: re.Match[str]) -> int | None:
    return None if found["year"] is None else int(found["year"])


def _remedy(shape: str, calendar: Calendar) -> str:
    example = f"Write it as 3 {next(iter(calendar.months))} 412."
    unknown = " ".join(re.findall(r"[^\W\d]+", _BETWEEN_DAYS.sub(" ", shape)))
    if not unknown:
        return example
    if "<" in shape:
        return f'{example} If "{unknown}" is the era or a weekday, add it to `calendar` in campaign.yml.'
    return did_you_mean(unknown, calendar.months, example)
