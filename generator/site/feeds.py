"""Atom, iCalendar and the sitemap."""

from collections.abc import Iterable, Mapping
from datetime import UTC, date, datetime, time, timedelta
from itertools import islice
from urllib.parse import quote
from uuid import NAMESPACE_URL, UUID, uuid5
from xml.etree.ElementTree import Element, SubElement, tostring

from generator.reading.campaign import Campaign
from generator.reports.briefing import Briefing, Item
from generator.site.links import ROOT

FEED_LENGTH = 20
GAME_DAYS_AHEAD = 13


def _id(campaign: Campaign, *parts: object) -> UUID:
    """Neither a title nor the site's address goes into it, so that readers see nothing twice when those change."""
    return uuid5(NAMESPACE_URL, "\n".join(map(str, ("bloodied", campaign.settings.feed_id, *parts))))


def _noon(day: date) -> datetime:
    """The same date in nearly every time zone."""
    return datetime.combine(day, time(12), UTC)


def _add(parent: Element, **texts: str) -> None:
    for tag, text in texts.items():
        SubElement(parent, tag).text = text


def atom(campaign: Campaign, contents: Mapping[str, str]) -> bytes:
    """`contents` has the HTML of each entry that the feed carries, by file."""
    settings = campaign.settings
    entries = [(entry, entry.day) for entry in reversed(campaign.entries) if entry.day and entry.file in contents]
    feed = Element("feed", {"xmlns": "http://www.w3.org/2005/Atom", "xml:lang": settings.language})
    updated = entries[0][1] if entries else campaign.today
    _add(feed, id=_id(campaign, "feed").urn, title=settings.title, updated=_noon(updated).isoformat())
    if settings.description:
        _add(feed, subtitle=settings.description)
    _add(SubElement(feed, "author"), name=settings.title)
    SubElement(feed, "link", href=settings.url)
    SubElement(feed, "link", href=f"{settings.url}feed.xml", rel="self")
    for entry, day in entries:
        element, url, when = SubElement(feed, "entry"), settings.url + quote(entry.address), _noon(day).isoformat()
        _add(element, id=_id(campaign, entry.address).urn, title=entry.title, published=when, updated=when)
        SubElement(element, "link", href=url)
        html = contents[entry.file].replace(ROOT, settings.url).replace(' href="#', f' href="{url}#')
        SubElement(element, "content", type="html").text = html
    return bytes(tostring(feed, "utf-8", xml_declaration=True))


def sitemap(url: str, addresses: Iterable[str]) -> bytes:
    urls = Element("urlset", xmlns="http://www.sitemaps.org/schemas/sitemap/0.9")
    for address in sorted(addresses):
        _add(SubElement(urls, "url"), loc=url + quote(address))
    return bytes(tostring(urls, "utf-8", xml_declaration=True))


def icalendar(briefing: Briefing) -> bytes:
    from icalendar import Calendar, Event, Timezone

    campaign, settings = briefing.campaign, briefing.campaign.settings
    games_played = {e.day for e in campaign.journal if e.day and (e.session or e.party or briefing.is_game_day(e.day))}
    played = sorted(games_played)[-GAME_DAYS_AHEAD:]
    days = dict.fromkeys([*played, *islice(briefing.game_days(), GAME_DAYS_AHEAD)])
    calendar = Calendar()
    calendar.add("prodid", "-//Bloodied//Campaign calendar//EN")
    calendar.add("version", "2.0")
    calendar.add("name", settings.title)
    calendar.add("x-wr-calname", settings.title)
    games = [Item(day, "game", "", f"{settings.title}: game day") for day in days]
    used: list[tuple[object, ...]] = []
    for item in (*games, *briefing.rolls, *briefing.returns):
        # A date that moves is a new event. To move the old one takes a rising SEQUENCE, and a build remembers nothing.
        identity = item.kind, item.who, item.day
        event = Event()
        event.add("uid", str(_id(campaign, *identity, used.count(identity))))
        used.append(identity)
        event.add("dtstamp", _noon(briefing.today))
        event.add("dtstart", item.day)
        event.add("dtend", item.day + timedelta(1))
        event.add("summary", item.title)
        event.add("transp", "TRANSPARENT")
        if item.detail:
            event.add("description", item.detail)
        if settings.url:
            event.add("url", settings.url)
        calendar.add_component(event)
    if not calendar.subcomponents:
        # RFC 5545 wants at least one component, and a time zone shows nothing.
        calendar.add_component(Timezone.from_tzid("UTC", first_date=date(1970, 1, 1), last_date=date(1971, 1, 1)))
    return bytes(calendar.to_ical())
