"""How long a condition lasts, and how often a track is checked, in words."""

from datetime import date

from generator.language.catalogue import phrase
from generator.language.locale import Locale
from generator.rules.engine.clock import WEEK
from generator.rules.engine.log import Lasts, Period, RolledLasts
from generator.words import UNKNOWN_DAY

_ROLLED = {
    # Translators: As in "for 2d4 days". These, like the others that begin with "for", go into "It lasts …".
    "day": phrase("for %(dice)s days"),
    "week": phrase("for %(dice)s weeks"),
    "fortnight": phrase("for %(dice)s fortnights"),
    "month": phrase("for %(dice)s months"),
    "rest": phrase("for %(dice)s rests"),
    "night": phrase("for %(dice)s nights"),
}


def period_text(every: Period, locale: Locale) -> str:
    if every.days % WEEK:
        # Translators: How often a check is rolled.
        return locale.plural("every day", "every %(num)s days", every.days)
    if every.days:
        return locale.plural("every week", "every %(num)s weeks", every.days // WEEK)
    if every.short_rests:
        return locale.say("at every rest, short or extended")
    return locale.plural("at every extended rest", "at intervals of %(num)s extended rests", every.rests)


def deadline_text(until: date | None, today: date, locale: Locale) -> str:
    """For a condition that kills. With no day, it lasts for an encounter."""
    if until == UNKNOWN_DAY:
        return locale.say("dies some time after the break unless cured")
    if until:
        return locale.say("dies on %(date)s unless cured", date=locale.near_date(until, today))
    return locale.say("dies when the fight ends unless cured")


def lasts_text(lasts: Lasts | RolledLasts, locale: Locale) -> str:
    if isinstance(lasts, RolledLasts):
        return locale.say(_ROLLED[lasts.unit_name], dice=locale.dice(lasts.dice))
    if lasts.encounter:
        return locale.say("until the fight ends")
    if lasts.days % WEEK:
        return locale.plural("for %(num)s day", "for %(num)s days", lasts.days)
    if lasts.days:
        return locale.plural("for %(num)s week", "for %(num)s weeks", lasts.days // WEEK)
    if lasts.rests:
        return locale.plural("for %(num)s extended rest", "for %(num)s extended rests", lasts.rests)
    return locale.say("for ever") if lasts.forever else locale.say("until cured")
