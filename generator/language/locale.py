"""All that the narrator, the reports and the templates need in order to word something.

This class writes dates and numbers as the DM's messages do, so an English table never waits for Babel to load.
"""

from collections.abc import Iterable
from datetime import date
from fractions import Fraction
from typing import Literal

from generator import words
from generator.language.catalogue import NO_CATALOGUE, Catalogue, phrase, phrase_as, plural_phrase
from generator.rules.dice.pools import Dice
from generator.rules.engine.terms import Terms, plural_of_coin

Unit = Literal["day", "week", "more rest"]

ON_WEEKDAYS = (
    # Translators: As in "Brann can play on Monday".
    phrase("on Monday"),
    phrase("on Tuesday"),
    phrase("on Wednesday"),
    phrase("on Thursday"),
    phrase("on Friday"),
    phrase("on Saturday"),
    phrase("on Sunday"),
)
_NUMBERS = {
    # Translators: A small number in a sentence. If the word would have to agree with anything, give digits.
    1: phrase_as("number", "one"),
    2: phrase_as("number", "two"),
    3: phrase_as("number", "three"),
    4: phrase_as("number", "four"),
    5: phrase_as("number", "five"),
    6: phrase_as("number", "six"),
    7: phrase_as("number", "seven"),
    8: phrase_as("number", "eight"),
    9: phrase_as("number", "nine"),
    10: phrase_as("number", "ten"),
    20: phrase_as("number", "twenty"),
}
_ORDINALS = {
    # Translators: This is the %(nth)s of other phrases. Digits will do, with the ending in each of those.
    1: phrase_as("ordinal", "first"),
    2: phrase_as("ordinal", "second"),
    3: phrase_as("ordinal", "third"),
    4: phrase_as("ordinal", "fourth"),
    5: phrase_as("ordinal", "fifth"),
    6: phrase_as("ordinal", "sixth"),
    7: phrase_as("ordinal", "seventh"),
    8: phrase_as("ordinal", "eighth"),
    9: phrase_as("ordinal", "ninth"),
    10: phrase_as("ordinal", "tenth"),
}
_SKILLS = (
    # Translators: A skill of 4th edition, for bearing hardship.
    phrase_as("skill", "Endurance"),
    # Translators: A skill of 4th edition, for tending wounds.
    phrase_as("skill", "Heal"),
    phrase_as("skill", "Nature"),
    phrase_as("skill", "Constitution"),
    phrase_as("skill", "Medicine"),
)
_WHOLE: dict[Unit, tuple[str, str]] = {
    "day": plural_phrase("%(num)s day", "%(num)s days"),
    "week": plural_phrase("%(num)s week", "%(num)s weeks"),
    "more rest": plural_phrase("%(num)s more rest", "%(num)s more rests"),
}
_FRACTIONS: dict[Unit, tuple[str, str]] = {
    # Translators: For a number such as 6.3.
    "day": phrase_as("fraction", "%(num)s days"),
    "week": phrase_as("fraction", "%(num)s weeks"),
    "more rest": phrase_as("fraction", "%(num)s more rests"),
}
UNITS = tuple(_WHOLE)


class Locale:
    def __init__(self, terms: Terms, catalogue: Catalogue = NO_CATALOGUE) -> None:
        """With no catalogue it is English, as all that the DM reads is."""
        self.terms = terms
        self.catalogue = catalogue

    # Phrases

    def say(self, english: str, /, **values: object) -> str:
        return self.catalogue.text(None, english) % values

    def say_as(self, context: str, english: str, /, **values: object) -> str:
        """The context parts two phrases that are alike only in English."""
        return self.catalogue.text(context, english) % values

    def plural(self, one: str, many: str, count: int, /, **values: object) -> str:
        """The count is also the value `num`."""
        return self.catalogue.plural_text(one, many, count) % {"num": self.number(count), **values}

    def labelled(self, label: str, text: str) -> str:
        # Translators: Only the colon, as in "Brann: Died".
        return self.say("%(label)s: %(text)s", label=label, text=text)

    def listed(self, names: Iterable[str]) -> str:
        return words.listed(names)

    # Numbers

    def number(self, number: int) -> str:
        return f"{number:,}"

    def _decimal(self, tenths: int) -> str:
        return f"{tenths / 10:.1f}".removesuffix(".0")

    def _percentage(self, tenths: int) -> str:
        return f"{self._decimal(tenths)}%"

    def spelled(self, number: int) -> str:
        return self.say_as(*_NUMBERS[number]) if number in _NUMBERS else str(number)

    def ordinal(self, number: int) -> str:
        """Right in English only as far as 20, where the rules' numbers stop."""
        if number in _ORDINALS:
            return self.say_as(*_ORDINALS[number])
        return self.say_as("ordinal", "%(num)sth", num=number)

    def percent(self, chance: Fraction | None) -> str:
        return self.say("unknown") if chance is None else self._chance(chance, step=10)

    def fine_percent(self, chance: Fraction) -> str:
        """To a tenth of a per cent, for the rows of a table, which may be many."""
        return self._chance(chance, step=1)

    def _chance(self, chance: Fraction, step: int) -> str:
        """Rounded to so many tenths of a per cent. Only what is certain reads 0% or 100%."""
        tenths = int(chance * 1000 / step + Fraction(1, 2)) * step
        if tenths == 0 and chance > 0:
            return f"<{self._percentage(step)}"
        if tenths == 1000 and chance < 1:
            return f">{self._percentage(1000 - step)}"
        return self._percentage(tenths)

    def about(self, mean: Fraction, unit: Unit) -> str:
        tenths = _tenths(mean)
        if mean and not tenths:
            return self.say("under %(time)s", time=self.say_as(*_FRACTIONS[unit], num=self._decimal(1)))
        if tenths % 10:
            return self.say_as(*_FRACTIONS[unit], num=self._decimal(tenths))
        return self.plural(*_WHOLE[unit], tenths // 10, num=self._decimal(tenths))

    def about_own(self, mean: Fraction, unit: str) -> str:
        """For a unit that is no phrase of ours, and takes an s."""
        tenths = _tenths(mean)
        if mean and not tenths:
            least = f"{self._decimal(1)} {unit}s"
            return self.say("under %(time)s", time=least)
        return f"1 {unit}" if tenths == 10 else f"{self._decimal(tenths)} {unit}s"

    # The table's own terms

    def money(self, amount: int) -> str:
        return self.terms.coins.text(amount, self.number, self._coins)

    def _coins(self, name: str) -> str:
        return plural_of_coin(name)

    def skill(self, ours: str) -> str:
        return self.skill_called(self.terms.skill(ours))

    def skill_called(self, name: str) -> str:
        """Any name but those that the rules give is the DM's own."""
        return self.say_as("skill", name) if ("skill", name) in _SKILLS else name

    def dice(self, dice: Dice | str) -> str:
        # Translators: The letter in 2d6 and d20.
        return str(dice).replace("d", self.say_as("dice", "d"))

    # Dates

    def weekday(self, day: date) -> str:
        return words.weekday(day)

    def short_weekday(self, day: date) -> str:
        return words.weekday(day)[:3]

    def on_weekday(self, day: date) -> str:
        return self.say(ON_WEEKDAYS[day.weekday()])

    def short_month(self, day: date) -> str:
        return words.MONTHS[day.month - 1][:3]

    def month_year(self, day: date) -> str:
        return f"{words.MONTHS[day.month - 1]} {day.year}"

    def day_short_month(self, day: date) -> str:
        return f"{day.day} {self.short_month(day)}"

    def _long(self, day: date, *, with_year: bool) -> str:
        return words.full_date(day) if with_year else words.day_month(day)

    def _short(self, day: date, *, with_year: bool) -> str:
        short = f"{self.short_weekday(day)} {self.day_short_month(day)}"
        return f"{short} {day.year}" if with_year else short

    def full_date(self, day: date) -> str:
        if day == words.UNKNOWN_DAY:
            # Translators: It stands wherever a date would, as in "until …", while a break has no end.
            return self.say("a day after the break")
        return self._long(day, with_year=True)

    def near_date(self, day: date, today: date) -> str:
        """A date, with its year if that is not today's."""
        return self._long(day, with_year=False) if day.year == today.year else self.full_date(day)

    def short_date(self, day: date, today: date) -> str:
        if day == words.UNKNOWN_DAY:
            return self.say("after the break")
        return self._short(day, with_year=day.year != today.year)

    def with_weekday(self, day: date, written: str) -> str:
        # Translators: As in "Sunday 4 October".
        return self.say("%(weekday)s %(date)s", weekday=self.weekday(day), date=written)


def _tenths(mean: Fraction) -> int:
    return round(round(float(mean), 1) * 10)
