"""The third step: every file of the site, by its path."""

from functools import partial
from typing import NamedTuple, cast
from urllib.parse import quote, urlsplit

from generator.cache import Cache
from generator.problems import Problem, Stopped, Where, has_errors
from generator.reading.content.page import Page
from generator.reports.briefing import Briefing
from generator.reports.results import RESULTS, results
from generator.site.dm_marks import marked
from generator.site.feeds.atom import FEED_LENGTH, atom, sitemap
from generator.site.feeds.ical import icalendar
from generator.site.hrefs import ROOT
from generator.site.lazy_site import Files, Site
from generator.site.links.media import PICTURES
from generator.site.links.resolver import Links
from generator.site.never_publish import forbidden_words
from generator.site.pages.every_page import every_page
from generator.site.pages.layout import Layout
from generator.site.pages.plans import PlannedPage
from generator.site.pages.variables import shared_variables
from generator.site.search.index import indexer
from generator.site.theme.templates import Theme

UNLISTED = ("404.html", "search.html")
FEEDS = ("feed.xml", "sitemap.xml", "calendar.ics", "state.json", RESULTS)


class Rendered(NamedTuple):
    site: Site
    warnings: list[Problem]
    remarks: list[str]
    theme_files: dict[str, str]  # By name, the campaign's own templates and assets that are in use.
    summaries: dict[str, str]  # By address.
    storyless: set[str]  # The addresses of the entries with no story.
    links: Links
    cached: set[str]  # The pictures that it uses.


def render(briefing: Briefing, links: Links, cache: Cache, players: Rendered | None = None) -> Rendered:
    """Raises Stopped for a faulty template or a forbidden word. The DM's view is held against the `players` site."""
    campaign = briefing.campaign
    theme = Theme(campaign.root, campaign.today, campaign.locale, cache)
    layout = Layout(briefing, links)
    if players:
        layout.summaries |= {page: players.summaries[page.address] for page in campaign.pages if not page.secret}
        layout.storyless = {entry for entry in campaign.journal if entry.address in players.storyless}
    theme.share(briefing.chronicle.game.preset.name, shared_variables(layout))
    planned = list(every_page(layout))
    _refuse_shared_addresses(planned)
    if has_errors(theme.problems):
        raise Stopped(*theme.problems)
    indexer(campaign.settings.language)  # So that `check` says if it is missing.
    files = _files(theme, layout, planned)
    if players:
        files |= {plan.path: partial(_marked_page, theme, plan, players.site) for plan in planned}
        files |= {path: partial(players.site.__getitem__, path) for path in FEEDS if path in players.site}
    site = Site(files, [plan.path for plan in planned], campaign.settings.language, dm=campaign.dm)
    if not players and (forbidden := forbidden_words(campaign, site, links.results.attachments | theme.own_assets)):
        raise Stopped(*forbidden)
    summaries = {page.address: summary for page, summary in layout.summaries.items()}
    storyless = {entry.address for entry in layout.storyless}
    warnings = [*theme.problems, *links.results.warnings.values(), *layout.navigation.warnings]
    warnings += _dms_pictures(theme, links)
    undrawn = sum(fragment.undrawn for fragment in links.fragments.values())
    remarks = briefing.remarks + links.results.remarks(undrawn)
    return Rendered(
        site, warnings, remarks, theme.own, summaries, storyless, links, links.results.cached | theme.cached
    )


def _files(theme: Theme, layout: Layout, planned: list[PlannedPage]) -> Files:
    briefing = layout.briefing
    url = layout.campaign.settings.url
    files: Files = {
        **theme.assets,
        **{plan.path: partial(_page, theme, plan, url) for plan in planned},
        **layout.links.results.files,
        "state.json": lambda: briefing.as_json().encode(),
        RESULTS: partial(results, briefing),
        "calendar.ics": partial(icalendar, briefing),
    }
    if url:
        files["feed.xml"] = partial(_feed, theme, layout)
        unlisted = {*UNLISTED, *(entry.address for entry in layout.campaign.entries if entry.is_blank_form)}
        files["sitemap.xml"] = partial(sitemap, url, {plan.address for plan in planned} - unlisted)
    return files


def _dms_pictures(theme: Theme, links: Links) -> list[Problem]:
    """Warnings for the theme's own pictures that are named as the DM's. A font may well be called DM Sans."""
    pictures = (file for file in theme.own_assets.values() if file.lower().endswith(PICTURES))
    return list(filter(None, map(links.media.names.dms_version_warning, pictures)))


def _refuse_shared_addresses(planned: list[PlannedPage]) -> None:
    owners: dict[str, PlannedPage] = {}
    for plan in planned:
        if (other := owners.setdefault(plan.address, plan)) is not plan:
            page = cast(Page, plan.context.get("page") or other.context["page"])
            message = f"this file would take the address of the listing {plan.address}"
            raise Stopped(Problem("error", Where(page.file), message, "Rename it."))


def _page(theme: Theme, plan: PlannedPage, url: str) -> bytes:
    canonical = url and url + quote(plan.address)
    html = theme.render(plan.template, title=plan.title, address=plan.address, canonical=canonical, **plan.context)
    # A host shows the 404 page at any depth, where relative links would lead nowhere.
    root = urlsplit(url).path if url and plan.address == "404.html" else "../" * plan.address.count("/")
    return html.encode().replace(ROOT.encode(), (root or "./").encode())


def _marked_page(theme: Theme, plan: PlannedPage, players: Site) -> bytes:
    theirs = cast(bytes, players.get(plan.path) or players["index.html"]).decode()
    return marked(_page(theme, plan, "").decode(), theirs, is_hidden=plan.path not in players).encode()


def _feed(theme: Theme, layout: Layout) -> bytes:
    recent = [entry for entry in layout.campaign.journal if entry.day][-FEED_LENGTH:]
    told = {
        e.file: theme.render("feed.html", body=layout.bodies[e], outcomes=layout.appearances.happenings[e.file])
        for e in recent
    }
    summaries = {entry.file: layout.summaries[entry] for entry in recent if entry in layout.storyless}
    return atom(layout.briefing, told, summaries)
