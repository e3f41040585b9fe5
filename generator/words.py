"""Dates, counts and chances as the table says them."""

import re
import unicodedata
from collections.abc import Iterable
from datetime import date
from fractions import Fraction

# Not strftime, whose names follow the machine's locale.
MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
UNKNOWN_DAY = date.max  # Any day that lies beyond a break with no end.
_NUMBERS = dict(enumerate(("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")))
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")


def day_month(day: date) -> str:
    return f"{day.day} {MONTHS[day.month - 1]}"


def short_month(day: date) -> str:
    return MONTHS[day.month - 1][:3]


def full_date(day: date) -> str:
    return "a day after the break" if day == UNKNOWN_DAY else f"{day_month(day)} {day.year}"


def weekday(day: date) -> str:
    return WEEKDAYS[day.weekday()]


def listed(names: Iterable[str], joint: str = "and") -> str:
    items = list(names)
    return f"{', '.join(items[:-1])} {joint} {items[-1]}" if len(items) > 1 else "".join(items)


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def spelled(number: int) -> str:
    return "twenty" if number == 20 else _NUMBERS.get(number, str(number))


def ordinal(number: int) -> str:
    """Right only as far as 20, where the rules' numbers stop."""
    return _ORDINALS[number - 1] if number <= len(_ORDINALS) else f"{number}th"


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def upper_first(text: str) -> str:
    return text[0].upper() + text[1:]


def sentence(text: str) -> str:
    """The DM's words, with a full stop if they lack one."""
    return text if not text or text[-1] in ".!?…\"”'’" else f"{text}."


def percent(chance: Fraction | None) -> str:
    """Only what is certain reads 0% or 100%."""
    if chance is None:
        return "unknown"
    rounded = int(chance * 100 + Fraction(1, 2))
    if rounded == 0 and chance > 0:
        return "<1%"
    if rounded == 100 and chance < 1:
        return ">99%"
    return f"{rounded}%"


def fine_percent(chance: Fraction) -> str:
    """To a tenth of a per cent, for the rows of a table, which may be many."""
    tenths = int(chance * 1000 + Fraction(1, 2))
    if tenths == 0 and chance > 0:
        return "<0.1%"
    if tenths == 1000 and chance < 1:
        return ">99.9%"
    return f"{tenths / 10:g}%"


def about(mean: Fraction, unit: str) -> str:
    figure = f"{float(mean):.1f}".removesuffix(".0")
    if mean and figure == "0":
        return f"under 0.1 {unit}s"
    return f"1 {unit}" if figure == "1" else f"{figure} {unit}s"


def near_date(day: date, today: date) -> str:
    """A date, with its year if that is not today's."""
    return day_month(day) if day.year == today.year else full_date(day)


def key_of(name: str) -> str:
    """The form in which the names of items and quests are compared."""
    return unicodedata.normalize("NFC", name).casefold().replace("’", "'")


def loose_key_of(name: str) -> str:
    """What "the Potions of Healing" and "potion of healing" have in common."""
    words = re.findall(r"[+-]?\d+|[^\W\d_]+", key_of(name).replace("'", ""))
    if words[:1] in (["the"], ["a"], ["an"]):
        words = words[1:]
    return "".join(map(_singular, words)) or key_of(name)


def _singular(word: str) -> str:
    """Near enough for comparing: "axe" and "axes" both lose their last letters, as "box" and "boxes" must."""
    if word.endswith("ies"):
        return f"{word.removesuffix('ies')}y"
    return re.sub(r"(?<=ch|sh|ss|.x)es?$|(?<=\w[^s])s$", "", word)
