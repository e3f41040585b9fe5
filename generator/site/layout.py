"""Which pages the site has, and what each one's template is given.

Pages from files have addresses that end in a slash, and the rest end in .html, so the two can never collide.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple, TypeVar

from markupsafe import Markup

from generator.markup.syntax import folded, printable
from generator.reading.content.addresses import address_of, distinct, natural, segment
from generator.reading.content.page import Entry, Page
from generator.reports.briefing import Briefing
from generator.reports.house_rules import HouseRules
from generator.reports.months import months
from generator.reports.timeline import timelines
from generator.site.links import Links
from generator.telling.narrator import Outcome

T = TypeVar("T")

SECTIONS = {
    "sessions": "Journal",
    "characters": "Characters",
    "places": "Places",
    "injuries": "Injuries",
    "notes": "Notes",
}


class PlannedPage(NamedTuple):
    """One page of the site."""

    address: str
    template: str
    title: str
    context: dict[str, object]

    @property
    def path(self) -> str:
        return self.address if self.address.endswith(".html") else f"{self.address}index.html"


class NavLink(NamedTuple):
    title: str
    address: str


def _neighbours(things: list[T]) -> Iterator[tuple[T, dict[str, object]]]:
    for i, thing in enumerate(things):
        yield thing, {"previous": things[i - 1] if i else None, "next": things[i + 1] if i + 1 < len(things) else None}


def _tag_addresses(tags: Iterable[str]) -> dict[str, str]:
    """Spaces and hyphens make no other tag, but signs do: C++ is not C. The plainest has the plain address."""
    signs = {tag: re.sub(r"[\w\s/.,'’-]", "", folded(tag)) for tag in tags}
    plainest: dict[str, str] = {}
    addresses = {}
    for tag in sorted(signs, key=lambda tag: (len(signs[tag]), signs[tag])):
        name = segment(tag)
        if plainest.setdefault(name, signs[tag]) != signs[tag]:
            name = distinct(name, signs[tag])
        addresses[tag] = f"tags/{name}.html"
    return addresses


class Layout:
    def __init__(self, briefing: Briefing, links: Links) -> None:
        self.briefing = briefing
        self.links = links
        self.campaign = campaign = briefing.campaign
        self.chronicle = briefing.chronicle
        # Every link is followed before any page is drawn, since a page lists those that link to it.
        self.bodies = {page: Markup(links.body(page)) for page in campaign.pages}
        self.portraits = {page: links.portrait(page) for page in campaign.pages if page.portrait}
        self.places = {entry: links.mention(entry, entry.place) for entry in campaign.journal if entry.place}
        self.summaries = {page: links.fragments[page].summary for page in campaign.pages}
        self.people = {page.name: page for page in campaign.pages if page.name}
        # In the DM's view, a hidden entry whose events count has two pages. Its events are on the players' one.
        self.by_file = {page.file: page for page in sorted(campaign.pages, key=lambda page: not page.secret)}
        self.intros = {page.address: page for page in campaign.pages if page.kind == "intro"}
        self.sections: defaultdict[str, list[Page]] = defaultdict(list)
        self.tags: defaultdict[str, dict[Page, str]] = defaultdict(dict)
        self.tag_addresses = _tag_addresses(tag for page in campaign.pages for tag in page.tags)
        for page in campaign.pages:
            is_listed = page.kind != "intro" and not (isinstance(page, Entry) and page.is_blank_form)
            self.sections[page.section] += [page] if is_listed else []
            for tag in page.tags:
                self.tags[self.tag_addresses[tag]][page] = tag
        self.happenings: defaultdict[str, list[Outcome]] = defaultdict(list)
        self.histories: defaultdict[str, list[Outcome]] = defaultdict(list)
        for outcome in briefing.outcomes:
            self.happenings[outcome.where.file if outcome.where else ""].append(outcome)
            for name in outcome.who:
                self.histories[name].append(outcome)
        self.attended: defaultdict[str, list[Entry]] = defaultdict(list)
        for entry in campaign.journal:
            for name in self.party(entry):
                self.attended[name].append(entry)
        self.fallen = briefing.fallen
        self.house_rules = HouseRules(briefing)

    def party(self, entry: Entry) -> list[str]:
        if entry.secret:
            return []
        return entry.party or self.chronicle.parties.get(entry.file, [])

    def section_title(self, section: str) -> str:
        return SECTIONS.get(section) or section.rpartition("/")[2]

    @property
    def more(self) -> list[NavLink]:
        """The pages that have no room in the header."""
        names = dict.fromkeys((*SECTIONS, *self.campaign.settings.publish, *self.sections))
        nav = [NavLink(self.section_title(s), address_of(s)) for s in names if s in self.sections and s != "sessions"]
        if self.briefing.roster:
            nav.append(NavLink("Timeline", "timeline.html"))
        if self.fallen:
            nav.append(NavLink("The fallen", "memorial.html"))
        if self.tags:
            nav.append(NavLink("Tags", "tags.html"))
        return nav

    def planned(self) -> Iterator[PlannedPage]:
        campaign = self.campaign
        levels = sorted({standing.character.level for standing in self.briefing.active} or {1})
        public = [entry for entry in campaign.journal if not entry.secret]
        latest = [entry for entry in public if entry.played][-1:] or public[-1:]
        fallen = [standing for standing in self.fallen if standing.name in self.briefing.roster]
        yield PlannedPage("", "front.html", "", {"latest": latest[0] if latest else None, "fallen": fallen})
        yield PlannedPage("ledger.html", "ledger.html", "Ledger", {})
        rules = {"levels": levels, "catalogue": self.house_rules.own, "house": self.house_rules}
        yield PlannedPage("rules.html", "rules.html", "Rules", rules)
        yield PlannedPage("search.html", "search.html", "Search", {})
        yield PlannedPage("404.html", "404.html", "Not found", {})
        if self.briefing.roster:
            yield PlannedPage("timeline.html", "timeline.html", "Timeline", {"timelines": timelines(self.chronicle)})
        if self.fallen:
            yield PlannedPage("memorial.html", "memorial.html", "The fallen", {"fallen": self.fallen})
        for month, nav in _neighbours(months(self.briefing)):
            yield PlannedPage(month.address, "calendar.html", month.title, {"month": month, **nav})
        yield from self.journal()
        yield from self.own_pages()
        yield from self.listings()

    def prose(self, page: Page | None) -> dict[str, object]:
        if not page:
            return {"page": None}
        return {
            "page": page,
            "body": self.bodies[page],
            "backlinks": list(self.links.backlinks.get(page, ())),
            "tags": [NavLink(tag, self.tag_addresses[tag]) for tag in page.tags],
        }

    def journal(self) -> Iterator[PlannedPage]:
        entries = self.campaign.journal
        by_year: defaultdict[str, list[Entry]] = defaultdict(list)
        year = "Undated"
        for entry in entries:
            year = str(entry.day.year) if entry.day else year  # An undated entry stays beside the one before it.
            by_year[year].append(entry)
        years = list(by_year.items()) or [("", [])]
        public = [i for i, (_, group) in enumerate(years) if not all(entry.secret for entry in group)]
        latest = public[-1] if public else len(years) - 1
        nav = [NavLink(title, f"sessions/{title.lower()}.html") for title, _ in years]
        nav[latest] = nav[latest]._replace(address="sessions/")
        folders = [page for page in self.intros.values() if page.section == "sessions" and page.address != "sessions/"]
        for link, (_, group) in zip(nav, years, strict=True):
            context: dict[str, object] = {"entries": group[::-1], "year": link, "years": nav, "folders": folders}
            title = "Journal" if link is nav[latest] else f"Journal, {link.title}"
            yield PlannedPage(
                link.address, "journal.html", title, {**context, **self.prose(self.intros.get(link.address))}
            )
        neighbours_of = dict(_neighbours(entries))
        for entry in self.campaign.entries:
            neighbours = neighbours_of.get(entry, {"previous": None, "next": None})
            context = {
                "outcomes": [] if entry.secret else self.happenings[entry.file],
                "party": self.party(entry),
                "place": self.places.get(entry),
            }
            yield PlannedPage(entry.address, "entry.html", entry.title, {**context, **neighbours, **self.prose(entry)})

    def own_pages(self) -> Iterator[PlannedPage]:
        catalogue = {affliction.file: affliction for affliction in self.house_rules.catalogue}
        game = self.chronicle.game
        for page in self.campaign.pages:
            if page.kind == "character":
                context: dict[str, object] = {
                    "standing": self.briefing.roster.get(page.name),
                    "character": game.people.get(page.name),
                    "history": self.histories[page.name][::-1],
                    "attended": self.attended[page.name][::-1],
                }
                yield PlannedPage(page.address, "character.html", page.title, context | self.prose(page))
            elif page.kind in ("place", "injury", "note"):
                here = [s for s in self.briefing.active if s.character.place and s.character.place.file == page.file]
                safety = game.safety.get(page.file, page.safety)
                context = {"affliction": catalogue.get(page.file), "safety": safety, "here": here}
                yield PlannedPage(page.address, "page.html", page.title, context | self.prose(page))

    def listings(self) -> Iterator[PlannedPage]:
        folders = {address_of(section): section for section in self.sections}
        folders |= {address: intro.section for address, intro in self.intros.items()}
        for address, section in folders.items():
            if address != "sessions/":
                intro = self.intros.get(address)
                title = self.section_title(section)
                if intro and (address != address_of(section) or folded(intro.title) != folded(section)):
                    title = intro.title
                pages = self.sections[section]
                if address != address_of(section):
                    pages = [page for page in pages if page.address.startswith(address)]
                yield PlannedPage(
                    address, "listing.html", title, {"groups": self.groups(pages, address), **self.prose(intro)}
                )
        tags = sorted((NavLink(next(iter(pages.values())), key), list(pages)) for key, pages in self.tags.items())
        for link, pages in tags:
            yield PlannedPage(
                link.address, "listing.html", f"Tagged {link.title}", {"groups": [(None, pages)], "page": None}
            )
        if tags:
            yield PlannedPage(
                "tags.html", "tags.html", "Tags", {"all_tags": [(link, len(pages)) for link, pages in tags]}
            )

    def groups(self, pages: list[Page], address: str) -> list[tuple[NavLink | None, list[Page]]]:
        """By sub-folder, each linked to its own listing if it has an introduction."""
        depth = address.count("/")
        folders: defaultdict[str, list[Page]] = defaultdict(list)
        for page in (
            pages if pages and pages[0].kind == "entry" else sorted(pages, key=lambda page: natural(page.title))
        ):
            folders[page.folder if page.folder.count("/") >= depth else ""].append(page)
        for intro in self.intros.values():
            if intro.address.startswith(address) and intro.address != address:
                folders.setdefault(intro.folder, [])
        groups: list[tuple[NavLink | None, list[Page]]] = []
        for folder in sorted(folders, key=natural):
            title = printable(" › ".join(folder.split("/")[depth:]))
            listing = address_of(folder) if folder and address_of(folder) in self.intros else ""
            groups.append((NavLink(title, listing) if folder else None, folders[folder]))
        return groups
