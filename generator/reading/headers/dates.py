"""Dates as people write them. What could be two dates, or lacks a part, is refused and never guessed."""

import re
from contextlib import suppress
from datetime import date, time, timedelta
from typing import Literal

from generator.language.typing_in import date_in_english
from generator.problems import Refusal
from generator.words import MONTHS, full_date

Order = Literal["dmy", "mdy"]
LAST_YEAR = 9000  # Leaves room to count weeks ahead.

_MONTHS = {name[:length].lower(): n for n, name in enumerate(MONTHS, 1) for length in (3, 4, 9)}
_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? +)?(?:the )?"
_YEAR = r"(?P<year>\d{4})"
_NAME = rf"(?P<month>{'|'.join(_MONTHS)})\.?"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
_GAP = r"[-/._, ]+"
# Most campaigns need only the first form, so `re` compiles each when it is first used.
_FORMS = [
    rf"(?ia){_WEEKDAY}{form}(?!\d)"
    for form in (
        rf"{_YEAR}(?P<gap>[-/._ ])(?P<month>\d\d?)(?P=gap){_DAY}",
        r"(?P<year>(?:19|20)\d\d)(?P<month>[01]\d)(?P<day>[0-3]\d)",
        rf"(?P<day>\d\d?)\. ?(?P<month>\d\d?)\. ?{_YEAR}",
        rf"(?P<first>\d\d?)[-/_](?P<second>\d\d?)[-/_]{_YEAR}",
        rf"{_DAY}{_GAP}(?:of )?{_NAME}{_GAP}{_YEAR}",
        rf"{_NAME}{_GAP}{_DAY}{_GAP}{_YEAR}",
        rf"{_YEAR}{_GAP}{_NAME}{_GAP}{_DAY}",
    )
]
_NUMBERS = r"(?a)(?<!\d)(\d{4}|\d\d?)([-/._]) ?(\d\d?)\2 ?(\d{4}|\d\d?)(?!\d)"
_REAL_MONTH = rf"(?ia)\b(?:{'|'.join(_MONTHS)})\b|(?<=^ [-/.])\d\d?\b|^\d\d?(?=[-/.] $)"
_TIME = re.compile(r"(?:(?:T|,? +(?:at +|@ *|- +)?)\d\d?(?:[:.h]\d\d| ?[ap]\.?m).*|,? \(?[a-z]+day\)?|Z)?", re.I)


def _match(text: str) -> re.Match[str] | None:
    return next(filter(None, (re.match(form, text) for form in _FORMS)), None)


def _match_whole(text: str) -> re.Match[str] | None:
    found = _match(text)
    return found if found and _TIME.fullmatch(text, found.end()) else None


def is_in_english(text: str) -> bool:
    """Whether it is a whole date without any other language's words."""
    return _match_whole(text) is not None


def read_date(text: str, order: Order | None, language: str = "en") -> date:
    """Here and below, what can be read in English is, whatever the `language`."""
    found = _match_whole(text) or _match_whole(date_in_english(text, language))
    if not found:
        raise Refusal(
            f'"{text}" is not a whole date',
            "Give the day, the month and a four-digit year, as in 2026-10-04 or 4 Oct 2026.",
        )
    return _date(found, order)


def read_time(text: str) -> time:
    found = re.fullmatch(r"(\d\d?)(?:[:.h](\d\d)(?::\d\d)?)? ?(?:([ap])\.?m\.?|(h|uhr))?", text, re.I | re.A)
    if found and (found[2] or found[3] or found[4]):
        hour = int(found[1])
        minute = int(found[2] or 0)
        if found[3] and 1 <= hour <= 12:
            hour = hour % 12 + (12 if found[3].lower() == "p" else 0)
        if hour < 24 and minute < 60:
            return time(hour, minute)
    raise Refusal(f'"{text}" is not a time of day', "Write 19:30 or 7:30 pm.")


def time_after_date(text: str, language: str) -> time | None:
    """The time that follows a date, less any zone, since the campaign has its own."""
    found = _match(text) or _match(date_in_english(text, language))
    rest = found.string[found.end() :] if found else ""
    typed = re.search(r"\d\d?(?:[:.h]\d\d(?::\d\d)?(?: ?[ap]\.?m)?| ?[ap]\.?m)", rest, re.I)
    return read_time(typed[0]) if typed else None


def opening_date(name: str, order: Order | None, language: str) -> date | None:
    """The date with which a file's name opens."""
    found = _match(name) or _match(date_in_english(name, language))
    return _date(found, order) if found else None


def possible_dates(text: str, order: Order | None, language: str = "en") -> list[date]:
    """Every day that an unclear date might mean. A partial one stands for its first day."""
    return _possible(text[:200], order) + _possible(date_in_english(text[:200], language), order)


def may_be_a_slip_for_a_later_day(text: str, today: date, language: str) -> bool:
    """For a date with a misspelt month or a short year. Any year but this or the next may be the game's own."""
    day = r"(?P<day>\d\d?)\S{0,3}"
    month = r"(?P<month>[^\W\d]+)\.?"
    year = r"(?:20)?(?P<year>\d\d)"
    found = re.fullmatch(f"{day} (?:de )?{month} (?:de )?{year}", text) or re.fullmatch(f"{month} {day} {year}", text)
    if not found or 2000 + int(found["year"]) not in (today.year, today.year + 1):
        return False
    try:
        first_of_the_month = read_date(f"1 {found['month']} 20{found['year']}", None, language)
    except Refusal:
        return True
    return first_of_the_month + timedelta(int(found["day"]) - 1) > today


def _possible(text: str, order: Order | None) -> list[date]:
    readings: list[tuple[int, int, int]] = []
    for found in re.finditer(_NUMBERS, text):
        first, second, third = map(int, found.group(1, 3, 4))
        if len(found[1]) == 4:
            readings.append((first, second, third))
            continue
        year = third if len(found[4]) == 4 else 2000 + third
        if order != "mdy" or first > 12:
            readings.append((year, second, first))
        if order != "dmy" or second > 12:
            readings.append((year, first, second))
        if found[2] == "-" and len(found[4]) < 4 and not order:
            readings.append((2000 + first, second, third))
    rest = re.sub(_NUMBERS, " ", text)
    for whole in filter(None, (re.search(form, rest) for form in _FORMS)):
        with suppress(Refusal):
            readings.append(_date(whole, order or "dmy").timetuple()[:3])
    # A year beside other words, as in "3 Harvestmoon 2712", belongs to the game's world.
    if named_year := re.search(r"(?<!\d)20\d\d(?!\d)", rest, re.A):
        month = re.search(_REAL_MONTH, rest.replace(named_year[0], " "))
        if month:
            readings.append((int(named_year[0]), _MONTHS.get(month[0].lower()) or int(month[0]), 1))
        elif not re.search(r"[^\W\d_x]{4}", rest, re.I):
            readings.append((int(named_year[0]), 1, 1))
    # The 31st of a short month still says which month was meant.
    return [
        date(year, month, 1) + timedelta(day - 1)
        for year, month, day in readings
        if 1 <= year <= LAST_YEAR and 1 <= month <= 12 and 1 <= day <= 31
    ]


def _date(found: re.Match[str], order: Order | None) -> date:
    parts = found.groupdict()
    year = int(found["year"])
    if "first" in parts:
        day = int(parts["first"])
        month = int(parts["second"])
        if 1 <= day <= 12 and 1 <= month <= 12 and day != month and year and not order:
            raise Refusal(
                f'"{found[0]}" could be {full_date(date(year, month, day))} or {full_date(date(year, day, month))}',
                "Set `date_order: dmy` or `mdy` in campaign.yml, or write the date as year-month-day.",
            )
        if month > 12 or (order == "mdy" and day <= 12):
            day, month = month, day
    else:
        day = int(parts["day"])
        month = _MONTHS.get(parts["month"].lower()) or int(parts["month"])
    if year > LAST_YEAR:
        raise Refusal(f'"{found[0]}" is after the year {LAST_YEAR}', "A date in the game's world goes in `world_date`.")
    try:
        return date(year, month, day)
    except ValueError:
        raise Refusal(f'the date "{found[0]}" does not exist', "Check its day and month.") from None
