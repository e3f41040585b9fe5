"""Games, breaks, rolls and returns as an iCalendar feed."""

from datetime import date, datetime, timedelta
from itertools import islice
from typing import NamedTuple

from generator.reports.briefing import Briefing, Item
from generator.site.feeds.stamps import feed_id, noon
from generator.words import UNKNOWN_DAY

GAME_DAYS_AHEAD = 13
GAME_LENGTH = timedelta(hours=4)


class Span(NamedTuple):
    """When a calendar's event is, and how its reader is to tell that from where it was before.

    RFC 5545 has SEQUENCE rise whenever an event moves. A build can't count the edits to a setting, so a time or an end
    that the DM can edit goes into the UID, and the moved event is a new one.
    """

    start: date
    end: date
    identity: tuple[object, ...] = ()  # What the UID holds beside the day.
    sequence: int = 0


def _span(briefing: Briefing, item: Item) -> Span:
    """With no time zone, a game's time is the reader's own."""
    schedule = briefing.schedule
    if item.kind == "game" and (hour := schedule.time_on(item.day)):
        start = datetime.combine(item.day, hour, schedule.settings.timezone)
        return Span(start, start + GAME_LENGTH, identity=(start.isoformat(),))
    if item.kind == "break" and (pause := schedule.clock.break_on(item.day)):
        if pause.has_end:
            return Span(item.day, pause.to + timedelta(1), identity=(pause.to,))
        # It is shown up to today, so its end moves once a day.
        last = max(item.day, briefing.today)
        return Span(item.day, last + timedelta(1), sequence=(last - item.day).days)
    return Span(item.day, item.day + timedelta(1))


def icalendar(briefing: Briefing) -> bytes:
    from icalendar import Calendar, Event, Timezone

    campaign = briefing.campaign
    settings = campaign.settings
    schedule = briefing.schedule
    games_played = {e.day for e in campaign.journal if e.day and (e.session or e.party or schedule.is_game_day(e.day))}
    played = sorted(games_played)[-GAME_DAYS_AHEAD:]
    days = dict.fromkeys([*played, *islice(schedule.game_days(), GAME_DAYS_AHEAD)])
    calendar = Calendar()
    calendar.add("prodid", "-//Bloodied//Campaign calendar//EN")
    calendar.add("version", "2.0")
    calendar.add("name", settings.title)
    calendar.add("x-wr-calname", settings.title)
    say = briefing.locale.say
    games = [Item(day, "game", "", say("%(campaign)s: game day", campaign=settings.title)) for day in days]
    used: list[tuple[object, ...]] = []
    breaks = [
        Item(
            pause.from_, "break", "", say("%(campaign)s: break", campaign=settings.title), schedule.announcement(pause)
        )
        for pause in schedule.clock.breaks
    ]
    items = (*games, *breaks, *briefing.rolls, *briefing.returns, *briefing.deadlines)
    for item in (item for item in items if item.day != UNKNOWN_DAY):
        span = _span(briefing, item)
        identity = item.kind, item.who, item.day, *span.identity
        event = Event()
        event.add("uid", str(feed_id(campaign, *identity, used.count(identity))))
        used.append(identity)
        event.add("dtstamp", noon(briefing.today))
        event.add("sequence", span.sequence)
        event.add("dtstart", span.start)
        event.add("dtend", span.end)
        event.add("summary", item.title)
        event.add("transp", "TRANSPARENT")
        if item.detail:
            event.add("description", item.detail)
        if settings.url:
            event.add("url", settings.url)
        calendar.add_component(event)
    if days:
        calendar.add_missing_timezones(min(days) - timedelta(366), max(days) + timedelta(366))
    if not calendar.subcomponents:
        # RFC 5545 wants at least one component, and a time zone shows nothing.
        calendar.add_component(Timezone.from_tzid("UTC", first_date=date(1970, 1, 1), last_date=date(1971, 1, 1)))
    return bytes(calendar.to_ical())
