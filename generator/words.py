"""Dates, counts and lists as the DM's messages have them, in English. Players' text goes through a `Locale`."""

import re
import unicodedata
from collections.abc import Iterable
from datetime import date

# Not strftime, whose names follow the machine's locale.
MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
UNKNOWN_DAY = date.max  # Any day that lies beyond a break with no end.
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")


def day_month(day: date) -> str:
    return f"{day.day} {MONTHS[day.month - 1]}"


def full_date(day: date) -> str:
    return "a day after the break" if day == UNKNOWN_DAY else f"{day_month(day)} {day.year}"


def weekday(day: date) -> str:
    return WEEKDAYS[day.weekday()]


def listed(names: Iterable[str], joint: str = "and") -> str:
    items = list(names)
    return f"{', '.join(items[:-1])} {joint} {items[-1]}" if len(items) > 1 else "".join(items)


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def ordinal(number: int) -> str:
    """Right only as far as 20, where the rules' numbers stop."""
    return _ORDINALS[number - 1] if number <= len(_ORDINALS) else f"{number}th"


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def minus(number: int) -> str:
    return str(number).replace("-", "−")


def upper_first(text: str) -> str:
    return text[:1].upper() + text[1:]


def sentence(text: str) -> str:
    """The DM's words, with a full stop if they lack one."""
    return text if not text or text[-1] in ".!?…\"”'’" else f"{text}."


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
