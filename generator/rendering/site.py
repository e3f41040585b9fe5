"""The third step: every file of the site, by its path."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import NamedTuple, cast
from urllib.parse import quote

from generator.output import Content
from generator.reading.campaign import Campaign
from generator.reading.pages import Page
from generator.rendering import feeds
from generator.rendering.briefing import Briefing
from generator.rendering.conversions import Conversions
from generator.rendering.forbidden import forbidden_words
from generator.rendering.links import ROOT, Links
from generator.rendering.marking import for_search, marked
from generator.rendering.plan import Leaf, Plan
from generator.rendering.results import RESULTS, results
from generator.rendering.search import Search
from generator.rendering.templates import Theme
from generator.rules.chronicle import Chronicle
from generator.rules.problems import Problem, Stopped, Where, has_errors
from generator.rules.words import counted
from generator.terminal import Progress, no_progress

UNLISTED = ("404.html", "search.html")
FEEDS = ("feed.xml", "sitemap.xml", "calendar.ics", "state.json", RESULTS)

Files = dict[str, Content | Callable[[], Content]]


class Site(Mapping[str, Content]):
    """A page is drawn when it is first asked for, so `serve` can show one before the rest are done.

    By then only a template can go wrong, which raises Stopped.
    """

    def __init__(self, files: Files, search: Search, *, dm: bool) -> None:
        self._files = files
        self._dm = dm
        self._search = search

    def __getitem__(self, path: str) -> Content:
        file = self._files[path]
        if callable(file):
            file = self._files[path] = file()
        return file

    def __contains__(self, path: object) -> bool:
        return path in self._files

    def __iter__(self) -> Iterator[str]:
        return iter(self._files)

    def __len__(self) -> int:
        return len(self._files)

    def draw(self, progress: Progress = no_progress, *, search: bool) -> dict[str, Content]:
        """Every file. With `search`, the index too, each part of it begun as soon as its pages are drawn."""
        files: dict[str, Content] = {}
        for part in self._search.deal(path for path in self if path.endswith(".html")):
            for path in part:
                files[path] = self[path]
                progress("Drawing pages", len(files), len(self))
            if search:
                pages = {path: page for path in part if isinstance(page := files[path], bytes)}
                if self._dm:
                    pages = {path: for_search(page.decode()).encode() for path, page in pages.items()}
                self._search.add_part(pages)
        files |= self
        if search:
            progress("Indexing for search")
            files |= self._search.files()
        return files


class Rendered(NamedTuple):
    site: Site
    warnings: list[Problem]
    remarks: list[str]
    origins: dict[str, str]  # By its path in the site, the campaign's file behind each page and attachment.
    summaries: dict[str, str]  # By address.


def render(
    campaign: Campaign, chronicle: Chronicle, conversions: Conversions, players: Rendered | None = None
) -> Rendered:
    """The DM's view is given the `players` site, to be held against."""
    settings, briefing = campaign.settings, Briefing(campaign, chronicle)
    theme = Theme(campaign.root, chronicle.system.name, campaign.today)
    remarks = list(dict.fromkeys(f"Odds unknown. {lack}" for p in briefing.prognoses.values() for lack in p.lacks))
    links = Links(campaign, conversions())
    plan = Plan(briefing, links)
    if players:
        plan.summaries |= {page: players.summaries[page.address] for page in campaign.pages if not page.secret}
    theme.share(
        settings=settings,
        today=campaign.today,
        dm=campaign.dm,
        system=chronicle.system,
        game=chronicle.game,
        roster=chronicle.roster,
        briefing=briefing,
        people=plan.people,
        pages=plan.by_file,
        portraits=plan.portraits,
        summaries=plan.summaries,
        more=plan.more,
    )
    leaves = list(plan.leaves())
    _refuse_shared_addresses(leaves)
    files: Files = {
        **theme.assets,
        **{leaf.path: partial(_page, theme, leaf, settings.url) for leaf in leaves},
        **links.files,
        "state.json": lambda: chronicle.as_json().encode(),
        RESULTS: partial(results, campaign, chronicle),
        "calendar.ics": partial(feeds.icalendar, briefing),
    }
    if links.unpublished:
        remarks.append(f"Made plain text of {counted(len(links.unpublished), 'link')} to files that aren't published.")
    if settings.url:
        files["feed.xml"] = partial(_feed, theme, plan)
        unlisted = {*UNLISTED, *(entry.address for entry in campaign.entries if entry.is_blank_form)}
        files["sitemap.xml"] = partial(feeds.sitemap, settings.url, {leaf.address for leaf in leaves} - unlisted)
    else:
        remarks.append("Left out the Atom feed, the sitemap and preview pictures, which need `url` in campaign.yml.")
    if has_errors(theme.problems):
        raise Stopped(*theme.problems)
    if players:
        files |= {leaf.path: partial(_marked_page, theme, leaf, players.site) for leaf in leaves}
        files |= {path: partial(players.site.__getitem__, path) for path in FEEDS if path in players.site}
    site = Site(files, Search(sum(map(len, plan.bodies.values())), settings.language), dm=campaign.dm)
    if not players and (forbidden := forbidden_words(campaign, site, links.attachments | theme.own_assets)):
        raise Stopped(*forbidden)
    pages = {leaf.path: page.file for leaf in leaves if isinstance(page := leaf.context.get("page"), Page)}
    summaries = {page.address: summary for page, summary in plan.summaries.items()}
    return Rendered(site, [*theme.problems, *links.warnings.values()], remarks, pages | links.attachments, summaries)


def _refuse_shared_addresses(leaves: list[Leaf]) -> None:
    owners: dict[str, Leaf] = {}
    for leaf in leaves:
        if (other := owners.setdefault(leaf.address, leaf)) is not leaf:
            page = cast(Page, leaf.context.get("page") or other.context["page"])
            message = f"this file would take the address of the listing {leaf.address}"
            raise Stopped(Problem("error", Where(page.file), message, "Rename it."))


def _page(theme: Theme, leaf: Leaf, url: str) -> bytes:
    canonical = url and url + quote(leaf.address)
    html = theme.render(leaf.template, title=leaf.title, address=leaf.address, canonical=canonical, **leaf.context)
    # A host shows the 404 page at any depth, where relative links would lead nowhere.
    root = "/" + url.split("/", 3)[3] if url and leaf.address == "404.html" else "../" * leaf.address.count("/")
    return html.replace(ROOT, root or "./").encode()


def _marked_page(theme: Theme, leaf: Leaf, players: Site) -> bytes:
    theirs = cast(bytes, players.get(leaf.path) or players["index.html"]).decode()
    return marked(_page(theme, leaf, "").decode(), theirs, is_hidden=leaf.path not in players).encode()


def _feed(theme: Theme, plan: Plan) -> bytes:
    recent = [entry for entry in plan.campaign.journal if entry.day][-feeds.FEED_LENGTH :]
    told = {e.file: theme.render("feed.html", body=plan.bodies[e], outcomes=plan.happenings[e.file]) for e in recent}
    return feeds.atom(plan.campaign, told)
