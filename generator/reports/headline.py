"""Who can play at the next game, in one sentence."""

from generator.language.locale import Locale
from generator.reports.schedule import Schedule
from generator.rules.engine.clock import WEEK
from generator.words import upper_first


def _when(schedule: Schedule, locale: Locale) -> str:
    day = schedule.next_game
    if not day:
        # Translators: These two, "on Monday" and "on %(date)s" are the %(when)s of the headline.
        return locale.say("when play resumes") if schedule.present_break else locale.say_as("when", "now")
    if (day - schedule.today).days < WEEK:
        return locale.on_weekday(day)
    return locale.say("on %(date)s", date=locale.near_date(day, schedule.today))


def _cannot(unable: list[str], locale: Locale) -> str:
    if len(unable) > 2:
        return locale.plural("%(count)s cannot.", "%(count)s cannot.", len(unable), count=locale.spelled(len(unable)))
    # Translators: This ends the headline, after "Three can play on Sunday;". It has one name, or two.
    return locale.plural("%(who)s cannot.", "%(who)s cannot.", len(unable), who=locale.listed(unable))


def headline_clauses(able: list[str], unable: list[str], schedule: Schedule, locale: Locale) -> list[str]:
    say = locale.say
    when = _when(schedule, locale)
    count = locale.spelled(len(able))
    if not able:
        return [upper_first(say("Nobody can play %(when)s.", when=when))]
    if len(able) == 1:
        first = say("%(name)s can play %(when)s", name=able[0], when=when)
    elif unable:
        first = upper_first(
            locale.plural(
                "%(count)s can play %(when)s", "%(count)s can play %(when)s", len(able), count=count, when=when
            )
        )
    elif len(able) == 2:
        first = upper_first(say("Both can play %(when)s", when=when))
    else:
        first = upper_first(
            locale.plural(
                "All %(count)s can play %(when)s", "All %(count)s can play %(when)s", len(able), count=count, when=when
            )
        )
    return [first, _cannot(unable, locale)] if unable else [f"{first}."]
