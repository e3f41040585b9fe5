"""The journal as an Atom feed, and the sitemap."""

from collections.abc import Iterable, Mapping
from datetime import date, timedelta
from html import escape
from typing import NamedTuple
from urllib.parse import quote
from xml.etree.ElementTree import Element, SubElement, tostring

from generator.reports.briefing import Briefing
from generator.site.feeds.stamps import feed_id, noon
from generator.site.hrefs import ROOT

FEED_LENGTH = 20
NOTICE_OF_A_BREAK = timedelta(weeks=4)


def _add(parent: Element, **texts: str) -> None:
    for tag, text in texts.items():
        SubElement(parent, tag).text = text


class Post(NamedTuple):
    day: date
    updated: date
    identity: tuple[object, ...]
    title: str
    url: str
    html: str
    summary: str = ""


def _overruled_on(briefing: Briefing) -> dict[str, date]:
    """By an entry's file, the day of the last ruling that changed what it tells."""
    days: dict[str, date] = {}
    for outcome in briefing.outcomes:
        if outcome.where and outcome.overruled_by:
            file = outcome.where.file
            days[file] = max(outcome.overruled_by.day, days.get(file, date.min))
    return days


def _posts(briefing: Briefing, contents: Mapping[str, str], summaries: Mapping[str, str]) -> list[Post]:
    """The newest first."""
    root = briefing.campaign.settings.url
    schedule = briefing.schedule
    posts = []
    overruled_on = _overruled_on(briefing)
    for entry in briefing.campaign.entries:
        if entry.day and entry.file in contents:
            url = root + quote(entry.address)
            html = contents[entry.file].replace(ROOT, root).replace(' href="#', f' href="{url}#')
            # An edit has no date among the sources: a file's own time differs from one copy to the next.
            updated = overruled_on.get(entry.file, entry.day)
            summary = summaries.get(entry.file, "")
            posts.append(Post(entry.day, updated, (entry.address,), entry.title, url, html, summary))
    oldest = posts[0].day if posts else briefing.today
    for pause in schedule.clock.breaks:
        if pause.from_ <= briefing.today + NOTICE_OF_A_BREAK and pause.to >= oldest:
            html = f"<p>{escape(schedule.announcement(pause))}</p>"
            identity = "break", pause.from_, pause.to
            announced = max(pause.from_, date.min + NOTICE_OF_A_BREAK) - NOTICE_OF_A_BREAK
            posts.append(Post(announced, announced, identity, schedule.break_text(pause), root, html))
    for death in briefing.deaths_between_entries:
        title = briefing.locale.labelled(death.who[0], death.title)
        html = f"<p>{escape(title)}.</p>"
        if ruling := death.overruled_by:
            overruled = briefing.locale.say("Overruled: %(ruling)s", ruling=ruling.detail)
            html += f"<p>{escape(overruled)}</p>"
        if death.day >= oldest:
            posts.append(Post(death.day, (ruling or death).day, ("death", death.who[0], death.day), title, root, html))
    return sorted(posts, key=lambda post: post.day)[::-1]


def atom(briefing: Briefing, contents: Mapping[str, str], summaries: Mapping[str, str]) -> bytes:
    """By file, `contents` has the HTML of each entry that the feed carries, and `summaries` sum up some of them."""
    campaign = briefing.campaign
    settings = campaign.settings
    posts = _posts(briefing, contents, summaries)
    feed = Element("feed", {"xmlns": "http://www.w3.org/2005/Atom", "xml:lang": settings.language})
    updated = max((post.updated for post in posts), default=campaign.today)
    _add(feed, id=feed_id(campaign, "feed").urn, title=settings.title, updated=noon(updated).isoformat())
    if settings.description:
        _add(feed, subtitle=settings.description)
    _add(SubElement(feed, "author"), name=settings.title)
    SubElement(feed, "link", href=settings.url)
    SubElement(feed, "link", href=f"{settings.url}feed.xml", rel="self")
    for post in posts:
        element = SubElement(feed, "entry")
        _add(element, id=feed_id(campaign, *post.identity).urn, title=post.title)
        _add(element, published=noon(post.day).isoformat(), updated=noon(post.updated).isoformat())
        SubElement(element, "link", href=post.url)
        if post.summary:
            _add(element, summary=post.summary)
        SubElement(element, "content", type="html").text = post.html
    return bytes(tostring(feed, "utf-8", xml_declaration=True))


def sitemap(url: str, addresses: Iterable[str]) -> bytes:
    urls = Element("urlset", xmlns="http://www.sitemaps.org/schemas/sitemap/0.9")
    for address in sorted(addresses):
        _add(SubElement(urls, "url"), loc=url + quote(address))
    return bytes(tostring(urls, "utf-8", xml_declaration=True))
