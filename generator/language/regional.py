"""The dates, numbers and lists of any language but English, from Babel."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date
from decimal import Decimal
from functools import cache

import babel
from babel.dates import format_date, format_skeleton
from babel.lists import format_list
from babel.numbers import format_decimal, format_percent

from generator.language.catalogue import Catalogue
from generator.language.locale import ON_WEEKDAYS, Locale
from generator.rules.engine.terms import Terms

# Spanish has "e" for "y" before such a name, which may be a link. Babel doesn't know that.
_SOUNDS_AS_Y = re.compile(r"(?i)(?:<[^>]*>)?(?:[ií]|h[ií](?![aeo]))")


@cache
def region_of(language: str) -> babel.Locale | None:
    """A regional code that Babel lacks falls back to its language. None if it lacks that too."""
    for code in (language, language.partition("-")[0]):
        with suppress(ValueError, babel.UnknownLocaleError):
            return babel.Locale.parse(code, sep="-")
    return None


class RegionalLocale(Locale):
    def __init__(self, terms: Terms, catalogue: Catalogue, region: babel.Locale) -> None:
        super().__init__(terms, catalogue)
        self.region = region
        # A long campaign writes the same few dates tens of thousands of times.
        self._by_skeleton = cache(lambda skeleton, day: format_skeleton(skeleton, day, locale=region))
        self._by_pattern = cache(lambda pattern, day: format_date(day, pattern, region))
        self._grouped = cache(lambda number: format_decimal(number, locale=region))

    def listed(self, names: Iterable[str]) -> str:
        """An English sentence keeps its "and"."""
        if not self.catalogue.wordings:
            return super().listed(names)
        items = list(names)
        text = format_list(items, locale=self.region)
        if self.region.language == "es" and len(items) > 1 and _SOUNDS_AS_Y.match(items[-1]):
            return f"{text.removesuffix(f' y {items[-1]}')} e {items[-1]}"
        return text

    def number(self, number: int) -> str:
        return self._grouped(number)

    def _decimal(self, tenths: int) -> str:
        return self._grouped(Decimal(tenths) / 10)

    def _percentage(self, tenths: int) -> str:
        return format_percent(Decimal(tenths) / 1000, locale=self.region, decimal_quantization=False)

    def _coins(self, name: str) -> str:
        """We know only the English plurals."""
        return name

    def weekday(self, day: date) -> str:
        return self._by_pattern("cccc", day)

    def short_weekday(self, day: date) -> str:
        return self._by_pattern("ccc", day)

    def on_weekday(self, day: date) -> str:
        if (None, ON_WEEKDAYS[day.weekday()]) in self.catalogue.wordings:
            return super().on_weekday(day)
        # Translators: Used only for a day whose own phrase, such as "on Monday", is not translated.
        return self.say("on %(weekday)s", weekday=self.weekday(day))

    def short_month(self, day: date) -> str:
        return self._by_pattern("LLL", day)

    def month_year(self, day: date) -> str:
        return self._by_skeleton("yMMMM", day)

    def day_short_month(self, day: date) -> str:
        return self._by_skeleton("MMMd", day)

    def _long(self, day: date, *, with_year: bool) -> str:
        return self._by_pattern("long", day) if with_year else self._by_skeleton("MMMMd", day)

    def _short(self, day: date, *, with_year: bool) -> str:
        return self._by_skeleton("yMMMEd" if with_year else "MMMEd", day)
