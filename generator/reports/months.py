"""The calendar, month by month."""

from calendar import Calendar
from collections import defaultdict
from datetime import date, timedelta
from itertools import takewhile
from typing import NamedTuple

from generator.reading.content.page import Entry
from generator.reports.briefing import Briefing, Item
from generator.rules.engine.clock import WEEK
from generator.words import upper_first

DAYS_AHEAD = 366


class Month(NamedTuple):
    first: date
    address: str
    days: dict[date, list[Item | Entry]]
    title: str
    weekdays: list[str]  # From Monday on.

    @property
    def weeks(self) -> list[list[date | None]]:
        weeks = Calendar().monthdayscalendar(self.first.year, self.first.month)
        return [[self.first.replace(day=day) if day else None for day in week] for week in weeks]


def months(briefing: Briefing) -> list[Month]:
    """This month, the next, and any other in which something happens."""
    today = briefing.today
    schedule = briefing.schedule
    locale = briefing.locale
    dated: list[tuple[date, Item | Entry]] = [(entry.day, entry) for entry in briefing.campaign.journal if entry.day]
    for outcome in briefing.outcomes:
        if not outcome.where:
            kind = "deadline" if outcome.tone == "bad" else "return"
            what = (
                locale.say("%(what)s, which was overruled", what=outcome.title)
                if outcome.overruled_by
                else outcome.title
            )
            dated.append((outcome.day, briefing.item(outcome.day, kind, outcome.who[0], what)))
    dated += [(item.day, item) for item in briefing.agenda if (item.day - today).days <= DAYS_AHEAD]
    this = today.replace(day=1)
    breaks = schedule.clock.breaks
    firsts = {this, (this + timedelta(31)).replace(day=1), (briefing.next_game or this).replace(day=1)}
    firsts |= {day.replace(day=1) for day, _ in dated}
    firsts |= {pause.from_.replace(day=1) for pause in breaks if (pause.from_ - today).days <= DAYS_AHEAD}
    for pause in breaks:
        # A break is listed in each month that it touches.
        starts = (max(first, pause.from_) for first in firsts if pause.from_.replace(day=1) <= first <= pause.to)
        dated += [(day, Item(day, "break", "", schedule.break_text(pause))) for day in starts]
    last = max(firsts)
    game_days = takewhile(lambda day: day.replace(day=1) <= last, schedule.game_days())
    dated = [
        *((day, Item(day, "game", "", schedule.with_time(day, locale.say("Game day")))) for day in game_days),
        *dated,
    ]
    days: defaultdict[date, dict[date, list[Item | Entry]]] = defaultdict(dict)
    for day, thing in sorted(dated, key=lambda pair: pair[0]):
        days[day.replace(day=1)].setdefault(day, []).append(thing)
    weekdays = [locale.short_weekday(date.min + timedelta(n)) for n in range(WEEK)]  # The first day was a Monday.
    return [
        Month(
            first,
            "calendar.html" if first == this else f"calendar/{first.isoformat()[:7]}.html",
            days[first],
            upper_first(locale.month_year(first)),
            weekdays,
        )
        for first in sorted(firsts)
    ]
