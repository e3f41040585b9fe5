"""The third step: every file of the site, by its path."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import NamedTuple, cast
from urllib.parse import quote, urlsplit

from generator.cache import Cache
from generator.output import Content
from generator.problems import Problem, Stopped, Where, has_errors
from generator.reading.content.page import Page
from generator.reports.briefing import Briefing
from generator.reports.results import RESULTS, results
from generator.reports.world import WorldDates
from generator.rules.dice.aid import MOST_HELPERS
from generator.rules.engine.ruleset import Rules
from generator.site import feeds
from generator.site.forbidden import forbidden_words
from generator.site.layout import Layout
from generator.site.links import ROOT, Links
from generator.site.marking import for_search, marked
from generator.site.planned import PlannedPage
from generator.site.search import indexer, search_files
from generator.site.theme import Theme
from generator.site.workers import Fragments
from generator.telling.presets import ABOUT
from generator.terminal import Progress, no_progress
from generator.words import UNKNOWN_DAY, counted

UNLISTED = ("404.html", "search.html")
FEEDS = ("feed.xml", "sitemap.xml", "calendar.ics", "state.json", RESULTS)

Files = dict[str, Content | Callable[[], Content]]


class Site(Mapping[str, Content]):
    """A page is drawn when it is first asked for, so `serve` can show one before the rest are done.

    By then only a template can go wrong, which raises Stopped.
    """

    def __init__(self, files: Files, language: str, *, dm: bool) -> None:
        self._files = files
        self._dm = dm
        self._language = language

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
        """Every file, and with `search` the index too."""
        files: dict[str, Content] = {}
        for path in self:
            files[path] = self[path]
            progress("Drawing pages", len(files), len(self))
        if search:
            progress("Indexing for search")
            pages = {path: page for path, page in files.items() if path.endswith(".html") and isinstance(page, bytes)}
            if self._dm:
                pages = {path: for_search(page.decode()).encode() for path, page in pages.items()}
            files |= search_files(pages, self._language)
        return files


class Rendered(NamedTuple):
    site: Site
    warnings: list[Problem]
    remarks: list[str]
    origins: dict[str, str]  # By its path in the site, the campaign's file behind each page and attachment.
    summaries: dict[str, str]  # By address.


class System(NamedTuple):
    """The rules in force, as templates know them."""

    name: str
    title: str
    options: Rules


def render(briefing: Briefing, fragments: Fragments, cache: Cache, players: Rendered | None = None) -> Rendered:
    """The DM's view is given the `players` site, to be held against."""
    campaign, chronicle = briefing.campaign, briefing.chronicle
    settings, rules = campaign.settings, chronicle.game.preset.name
    theme = Theme(campaign.root, rules, campaign.today, cache)
    remarks = briefing.remarks
    links = Links(campaign, fragments(), cache)
    layout = Layout(briefing, links)
    if players:
        layout.summaries |= {page: players.summaries[page.address] for page in campaign.pages if not page.secret}
    theme.share(
        settings=settings,
        today=campaign.today,
        dm=campaign.dm,
        system=System(rules, ABOUT[rules].title, chronicle.game.rules),
        most_helpers=MOST_HELPERS,
        game=briefing.accounts,
        roster=briefing.roster,
        briefing=briefing,
        schedule=briefing.schedule,
        unknown_day=UNKNOWN_DAY,
        people=layout.people,
        pages=layout.by_file,
        portraits=layout.portraits,
        summaries=layout.summaries,
        menu=layout.navigation.header,
        more=layout.navigation.more,
        world=WorldDates(campaign),
        facts=layout.facts,
        maps=layout.maps,
        outline=layout.outline,
        page_named=layout.page_named,
    )
    planned = list(layout.planned())
    _refuse_shared_addresses(planned)
    files: Files = {
        **theme.assets,
        **{plan.path: partial(_page, theme, plan, settings.url) for plan in planned},
        **links.files,
        "state.json": lambda: briefing.as_json().encode(),
        RESULTS: partial(results, briefing),
        "calendar.ics": partial(feeds.icalendar, briefing),
    }
    if links.unpublished:
        remarks.append(f"Made plain text of {counted(len(links.unpublished), 'link')} to files that aren't published.")
    if undrawn := sum(links.fragments[page].undrawn for page in campaign.pages):
        remarks.append(
            f"Folded away or linked {counted(undrawn, 'query, diagram or frame', 'queries, diagrams or frames')}."
        )
    if links.cut_embeds:
        remarks.append(f"Made links of {counted(links.cut_embeds, 'embed')}, past the limit for a page.")
    if settings.url:
        files["feed.xml"] = partial(_feed, theme, layout)
        unlisted = {*UNLISTED, *(entry.address for entry in campaign.entries if entry.is_blank_form)}
        files["sitemap.xml"] = partial(feeds.sitemap, settings.url, {plan.address for plan in planned} - unlisted)
    else:
        remarks.append("Left out the Atom feed, the sitemap and preview pictures, which need `url` in campaign.yml.")
    if has_errors(theme.problems):
        raise Stopped(*theme.problems)
    if players:
        files |= {plan.path: partial(_marked_page, theme, plan, players.site) for plan in planned}
        files |= {path: partial(players.site.__getitem__, path) for path in FEEDS if path in players.site}
    indexer(settings.language)  # So that `check` says if it is missing.
    site = Site(files, settings.language, dm=campaign.dm)
    if not players and (forbidden := forbidden_words(campaign, site, links.attachments | theme.own_assets)):
        raise Stopped(*forbidden)
    pages = {plan.path: page.file for plan in planned if isinstance(page := plan.context.get("page"), Page)}
    summaries = {page.address: summary for page, summary in layout.summaries.items()}
    warnings = [*theme.problems, *links.warnings.values(), *layout.navigation.warnings]
    return Rendered(site, warnings, remarks, pages | links.attachments, summaries)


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
    return html.replace(ROOT, root or "./").encode()


def _marked_page(theme: Theme, plan: PlannedPage, players: Site) -> bytes:
    theirs = cast(bytes, players.get(plan.path) or players["index.html"]).decode()
    return marked(_page(theme, plan, "").decode(), theirs, is_hidden=plan.path not in players).encode()


def _feed(theme: Theme, layout: Layout) -> bytes:
    recent = [entry for entry in layout.campaign.journal if entry.day][-feeds.FEED_LENGTH :]
    told = {
        e.file: theme.render("feed.html", body=layout.bodies[e], outcomes=layout.happenings[e.file]) for e in recent
    }
    return feeds.atom(layout.briefing, told)
