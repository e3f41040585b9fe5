"""What the DM may type in the table's own language: the names of months and weekdays, and a decimal comma."""

import re
import unicodedata
from functools import cache
from typing import NamedTuple

from generator.words import MONTHS

# What stands between the parts of a date, or before its time, in the languages that have a catalogue and their kin.
_FILLERS = ("a", "am", "d", "de", "del", "den", "der", "dnia", "el", "er", "godz", "kl", "las", "le", "o", "um")
_AFTER_A_YEAR = ("r", "roku", "г")
_ROMAN = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii")
_BY_SIGNS = re.compile(r"(\d{4}) ?[年년] ?(\d\d?) ?[月월] ?(\d\d?) ?[日일](?: ?\(?[^\W\d]{1,3}\)?$)?")
_WHOLE_HOUR = re.compile(r"(?i)(?<= )(\d\d?) ?(?:h|uhr)$")
_WORD = re.compile(r"[^\W\d_]+(?:-feira)?[.’']?")


class _Names(NamedTuple):
    months: dict[str, str]  # By each spelling, its name in English.
    weekdays: dict[str, int]  # From Monday on.
    has_decimal_comma: bool


def without_region(language: str) -> str:
    return language.replace("_", "-").partition("-")[0].lower()


def _bare(word: str) -> str:
    """People leave accents off, and the point after a short form."""
    letters = unicodedata.normalize("NFKD", word.casefold().replace("ł", "l").replace("ae", "a"))
    return "".join(letter for letter in letters if letter.isalpha())


@cache
def _names(language: str) -> _Names:
    if without_region(language) == "en":
        return _Names({}, {}, False)
    from babel.numbers import get_decimal_symbol

    from generator.language.regional import region_of

    region = region_of(language)
    if not region:
        return _Names({}, {}, False)
    months = dict(zip(_ROMAN, MONTHS, strict=True))
    weekdays: dict[str, int] = {}
    for use in ("format", "stand-alone"):
        for width in ("wide", "abbreviated"):
            months |= {
                _bare(name): MONTHS[n - 1]
                for n, name in region.months[use][width].items()
                if not re.search(r"\d", name)
            }
            weekdays |= {_bare(name): n for n, name in region.days[use][width].items()}
    return _Names(months, weekdays, get_decimal_symbol(region) == ",")


def has_decimal_comma(language: str) -> bool:
    return _names(language).has_decimal_comma


def weekday_called(typed: str, language: str) -> int | None:
    """It may end in an s, as "sonntags" and "domingos" do."""
    weekdays = _names(language).weekdays
    return weekdays.get(_bare(typed), weekdays.get(_bare(typed).removesuffix("s")))


def date_in_english(text: str, language: str) -> str:
    """With its month in English, and with no weekday. Empty if it has no word of the language for either."""
    names = _names(language)
    if not names.months:
        return ""
    text = unicodedata.normalize("NFKC", text)
    if _BY_SIGNS.search(text):
        return _BY_SIGNS.sub(r"\1-\2-\3", text)
    words = [_bare(word) for word in _WORD.findall(text)]
    if not any(word in names.months or word in names.weekdays or word in _AFTER_A_YEAR for word in words):
        return ""

    def in_english(found: re.Match[str]) -> str:
        word = _bare(found[0])
        # In Spanish, "mar" is Tuesday as well as March.
        is_a_weekday = found.start() == 0 and word in names.weekdays and any(it in names.months for it in words[1:])
        if word in names.months and not is_a_weekday:
            return f" {names.months[word]} "
        return " " if word in names.weekdays or word in _FILLERS or word in _AFTER_A_YEAR else found[0]

    return " ".join(_WORD.sub(in_english, _WHOLE_HOUR.sub(r"\1:00", text)).split()).strip(" ,.").replace(" ,", ",")
