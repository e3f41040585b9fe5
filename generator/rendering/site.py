"""The third step: every file of the site, by its path."""

from typing import NamedTuple, cast
from urllib.parse import quote

from generator.output import Content
from generator.reading.campaign import Campaign
from generator.reading.pages import Page
from generator.rendering import feeds
from generator.rendering.briefing import Briefing
from generator.rendering.conversions import Conversions
from generator.rendering.links import ROOT, Links
from generator.rendering.plan import Leaf, Plan
from generator.rendering.results import RESULTS, results
from generator.rendering.search import Search
from generator.rendering.templates import Theme
from generator.rules.chronicle import Chronicle
from generator.rules.problems import Problem, Stopped, Where, has_errors
from generator.rules.words import counted
from generator.terminal import Progress

UNLISTED = ("404.html", "search.html")


class Rendered(NamedTuple):
    site: dict[str, Content]
    search: Search
    warnings: list[Problem]
    remarks: list[str]


def render(
    campaign: Campaign, chronicle: Chronicle, conversions: Conversions, progress: Progress, *, eager_search: bool
) -> Rendered:
    settings = campaign.settings
    theme = Theme(campaign.root)
    briefing = Briefing(campaign, chronicle)
    partial = f"systems/{chronicle.system.name}.html"
    site: dict[str, Content] = {
        **theme.assets,
        "state.json": chronicle.as_json().encode(),
        RESULTS: results(campaign, chronicle),
        "calendar.ics": feeds.icalendar(briefing),
    }
    links = Links(campaign, conversions())
    plan = Plan(briefing, links)
    theme.environment.globals |= {
        "settings": settings,
        "today": campaign.today,
        "dm": campaign.dm,
        "partial": partial,
        "system": chronicle.system,
        "game": chronicle.game,
        "roster": chronicle.roster,
        "briefing": briefing,
        "people": plan.people,
        "pages": plan.by_file,
        "portraits": plan.portraits,
        "summaries": plan.summaries,
        "more": plan.more,
    }
    leaves = list(plan.leaves())
    _refuse_shared_addresses(leaves)
    search = Search(sum(map(len, plan.bodies.values())), settings.language, eager=eager_search)
    drawn = 0
    for part in search.deal({leaf.address: leaf for leaf in leaves}):
        pages = {leaf.path: _page(theme, leaf, settings.url).encode() for leaf in part}
        search.add_part(pages)
        site |= pages
        progress("Drawing pages", drawn := drawn + len(part), len(leaves))
    site |= {address: campaign.root / file for address, file in links.attachments.items()}

    remarks = list(dict.fromkeys(f"Odds unknown. {lack}" for p in briefing.prognoses.values() for lack in p.lacks))
    if links.unpublished:
        remarks.append(f"Made plain text of {counted(len(links.unpublished), 'link')} to files that aren't published.")
    if settings.url:
        recent = [entry for entry in campaign.entries if entry.day][-feeds.FEED_LENGTH :]
        told = {
            e.file: theme.render("feed.html", body=plan.bodies[e], outcomes=plan.happenings[e.file]) for e in recent
        }
        site["feed.xml"] = feeds.atom(campaign, told)
        site["sitemap.xml"] = feeds.sitemap(
            settings.url, (leaf.address for leaf in leaves if leaf.address not in UNLISTED)
        )
    else:
        remarks.append("Left out the Atom feed, the sitemap and preview pictures, which need `url` in campaign.yml.")
    if has_errors(theme.problems):
        raise Stopped(*theme.problems)
    return Rendered(site, search, [*theme.problems, *links.warnings.values()], remarks)


def _refuse_shared_addresses(leaves: list[Leaf]) -> None:
    owners: dict[str, Leaf] = {}
    for leaf in leaves:
        if (other := owners.setdefault(leaf.address, leaf)) is not leaf:
            page = cast(Page, leaf.context.get("page") or other.context["page"])
            message = f"this file would take the address of the listing {leaf.address}"
            raise Stopped(Problem("error", Where(page.file), message, "Rename it."))


def _page(theme: Theme, leaf: Leaf, url: str) -> str:
    canonical = url and url + quote(leaf.address)
    html = theme.render(leaf.template, title=leaf.title, address=leaf.address, canonical=canonical, **leaf.context)
    # A host shows the 404 page at any depth, where relative links would lead nowhere.
    root = "/" + url.split("/", 3)[3] if url and leaf.address == "404.html" else "../" * leaf.address.count("/")
    return html.replace(ROOT, root or "./")
