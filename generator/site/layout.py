"""Which pages the site has, and what each one's template is given.

Pages from files have addresses that end in a slash, and the rest end in .html, so the two can never collide.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import TypeVar

from markupsafe import Markup

from generator.markup.fragment import Anchor
from generator.markup.syntax import folded
from generator.reading.content.addresses import distinct, natural, segment, stem
from generator.reading.content.page import Entry, Page
from generator.reading.content.settings import SETTINGS_FILE
from generator.reports.briefing import Briefing
from generator.reports.house_rules import HouseRules
from generator.reports.months import months
from generator.reports.players import by_player, duties
from generator.reports.timeline import crews, timelines
from generator.site.attachments import FACE, IN_TEXT, PREVIEW
from generator.site.folders import Folder, Folders
from generator.site.links import Links, Picture
from generator.site.maps import Maps
from generator.site.navigation import Navigation
from generator.site.planned import PAGE_LENGTH, NavLink, PlannedPage, in_pieces, paged
from generator.telling.narrator import Outcome

T = TypeVar("T")

LONG_PAGE = 2500  # Characters. With a few headings, it gets a table of contents.
HISTORY_A_PAGE = 150
STORIES_A_PAGE = 50  # Items or quests, each with its history.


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
        self.bodies = {page: links.body(page) for page in campaign.pages}
        self.facts = {
            page: {key: Markup(links.fact(page, text)) for key, text in page.facts} for page in campaign.pages
        }
        self.pictures: dict[Page, Picture] = {}
        self.previews: dict[Page, str] = {}  # For link previews, which show only JPEG and PNG.
        for page in campaign.pages:
            self.add_portrait(page)
        self.places = {entry: links.mention(entry, entry.place) for entry in campaign.journal if entry.place}
        self.maps = Maps(briefing, links)
        self.summaries = {page: links.fragments[page].summary for page in campaign.pages}
        self.people = {page.name: page for page in campaign.pages if page.name}
        # In the DM's view, a hidden entry whose events count has two pages. Its events are on the players' one.
        self.by_file = {page.file: page for page in sorted(campaign.pages, key=lambda page: not page.secret)}
        self.folders = Folders(campaign.pages)
        self.tags: defaultdict[str, dict[Page, str]] = defaultdict(dict)
        self.tag_addresses = _tag_addresses({tag for page in campaign.pages for tag in page.tags})
        for page in campaign.pages:
            for tag in page.tags:
                self.tags[self.tag_addresses[tag]][page] = tag
        self.navigation = Navigation(briefing, self.folders, bool(self.tags))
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
        accounts = briefing.accounts
        self.items = {own: item for item in accounts.items if (own := self.page_named(item.name))}
        self.quests = {own: quest for quest in accounts.quests if (own := self.page_named(quest.name))}

    def add_portrait(self, page: Page) -> None:
        size = FACE if page.kind == "character" else IN_TEXT
        if not (page.portrait and (picture := self.links.picture(page, page.portrait, size))):
            return
        self.pictures[page] = picture
        is_elsewhere = picture.src.startswith("http") and not picture.src.lower().endswith(".svg")
        if self.campaign.settings.url and (picture.size or is_elsewhere):
            self.previews[page] = (self.links.picture(page, page.portrait, PREVIEW) or picture).src

    def page_named(self, name: str) -> Page | None:
        """The page of an item, a quest or its giver. Never by an alias, since the link would give a true name away."""
        found = self.campaign.targets.find(name, SETTINGS_FILE) if name else None
        if not isinstance(found, Page) or found.kind in ("entry", "intro"):
            return None
        return found if folded(name) in (folded(found.title), folded(stem(found.file))) else None

    def outline(self, page: Page) -> list[Anchor]:
        """The two highest levels of a long page's headings."""
        headings = [anchor for anchor in self.links.fragments[page].anchors.values() if anchor.level and anchor.words]
        levels = sorted({heading.level for heading in headings})[:2]
        shown = [heading._replace(level=levels.index(heading.level)) for heading in headings if heading.level in levels]
        return shown if len(shown) >= 3 and len(self.bodies[page]) > LONG_PAGE else []

    def party(self, entry: Entry) -> list[str]:
        if entry.secret:
            return []
        return entry.party or self.chronicle.parties.get(entry.file, [])

    def planned(self) -> Iterator[PlannedPage]:
        levels = sorted({standing.character.level for standing in self.briefing.active} or {1})
        yield PlannedPage("", "front.html", "", self.front())
        rules = {"levels": levels, "catalogue": self.house_rules.own, "house": self.house_rules}
        yield PlannedPage("rules.html", "rules.html", "Rules", rules)
        yield PlannedPage("search.html", "search.html", "Search", {})
        yield PlannedPage("404.html", "404.html", "Not found", {})
        if self.briefing.roster:
            first = PlannedPage("timeline.html", "timeline.html", "Timeline", {})
            yield from paged(
                first, crews(self.chronicle), lambda crew: {"timelines": timelines(self.chronicle, crew[0])}, 1
            )
        if self.fallen:
            yield PlannedPage("memorial.html", "memorial.html", "The fallen", {"fallen": self.fallen})
        for month, nav in _neighbours(months(self.briefing)):
            yield PlannedPage(month.address, "calendar.html", month.title, {"month": month, **nav})
        yield from self.books()
        yield from self.journal()
        yield from self.own_pages()
        yield from self.listings()

    def front(self) -> dict[str, object]:
        public = [entry for entry in self.campaign.journal if not entry.secret]
        played = [entry for entry in public if entry.played] or public
        home = self.navigation.home
        maps = (page for page in (*self.navigation.menu, *self.maps.drawn) if isinstance(page, Page))
        return {
            "latest": played[-1] if played else None,
            "recent": played[:-6:-1],
            "fallen": [standing for standing in self.fallen if standing.name in self.briefing.roster],
            "players": by_player(self.briefing),
            "sections": self.navigation.sections,
            "home": home,
            "welcome": self.bodies[home] if home else "",
            "charted": next((page for page in maps if page in self.maps.drawn and not page.secret), None),
        }

    def books(self) -> Iterator[PlannedPage]:
        accounts = self.briefing.accounts
        is_long = len(accounts.lines) > PAGE_LENGTH
        years = [
            (year, list(lines)[::-1]) for year, lines in groupby(accounts.lines, lambda line: is_long and line.day.year)
        ]
        years = years[::-1] or [(0, [])]
        nav = [NavLink(str(year), f"ledger/{year}.html" if i else "ledger.html") for i, (year, _) in enumerate(years)]
        for link, (_, lines) in zip(nav, years, strict=True):
            title = "Ledger" if link is nav[0] else f"Ledger, {link.title}"
            first = PlannedPage(link.address, "ledger.html", title, {"years": nav, "year": link})
            yield from paged(first, lines, lambda piece: {"lines": piece})
        if accounts.items:
            items = sorted(accounts.items, key=lambda item: (not item.holders, natural(item.name)))
            first = PlannedPage("items.html", "items.html", "Items", {})
            yield from paged(first, items, lambda piece: {"items": piece}, STORIES_A_PAGE)
        if accounts.quests:
            first = PlannedPage("quests.html", "quests.html", "Quests", {})
            yield from paged(first, accounts.quest_board, lambda piece: {"quests": piece}, STORIES_A_PAGE)

    def prose(self, page: Page | None) -> dict[str, object]:
        if not page:
            return {"page": None}
        folder = self.folders.of(page)
        return {
            "page": page,
            "body": self.bodies[page],
            "backlinks": self.links.backlinks.get(page, []),
            "tags": [NavLink(tag, self.tag_addresses[tag]) for tag in page.tags],
            "trail": folder.trail[:-1] if page.kind == "intro" else folder.trail,
        }

    def journal(self) -> Iterator[PlannedPage]:
        entries = self.campaign.journal
        by_year: defaultdict[str, list[Entry]] = defaultdict(list)
        year = "Undated"
        for entry in entries:
            year = str(entry.day.year) if entry.day else year  # An undated entry stays beside the one before it.
            by_year[year].append(entry)
        pieces = ((year, n, piece) for year, group in by_year.items() for n, piece in enumerate(in_pieces(group), 1))
        years = [(f"{year}, part {n}" if n > 1 else year, piece) for year, n, piece in pieces] or [("", [])]
        public = [i for i, (_, group) in enumerate(years) if not all(entry.secret for entry in group)]
        latest = public[-1] if public else len(years) - 1
        nav = [NavLink(title, f"sessions/{segment(title)}.html") for title, _ in years]
        nav[latest] = nav[latest]._replace(address="sessions/")
        journal = self.folders.sections.get("sessions")
        folders, intro = (journal.children, journal.intro) if journal else ([], None)
        for link, (_, group) in zip(nav, years, strict=True):
            context: dict[str, object] = {"entries": group[::-1], "year": link, "years": nav, "folders": folders}
            title = "Journal" if link is nav[latest] else f"Journal, {link.title}"
            yield PlannedPage(
                link.address, "journal.html", title, {**context, **self.prose(intro if link is nav[latest] else None)}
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
        game, owed = self.chronicle.game, duties(self.briefing)
        for page in self.campaign.pages:
            if page.kind == "character":
                context: dict[str, object] = {
                    "standing": self.briefing.roster.get(page.name),
                    "character": game.people.get(page.name),
                    "attended": self.attended[page.name][::-1],
                    "duties": owed.get(page.name, []),
                }
                first = PlannedPage(page.address, "character.html", page.title, context | self.prose(page))
                first, *earlier = paged(
                    first, self.histories[page.name][::-1], lambda piece: {"history": piece}, HISTORY_A_PAGE
                )
                yield from (first, *(plan._replace(template="history.html") for plan in earlier))
            elif page.kind in ("place", "injury", "note"):
                here = (
                    [s for s in self.briefing.active if s.character.place and s.character.place.file == page.file]
                    if page.kind == "place"
                    else []
                )
                safety = game.safety.get(page.file, page.safety)
                context = {"affliction": catalogue.get(page.file), "safety": safety, "here": here}
                context |= {"item": self.items.get(page), "quest": self.quests.get(page)}
                yield PlannedPage(page.address, "page.html", page.title, context | self.prose(page))

    def listings(self) -> Iterator[PlannedPage]:
        for folder in self.folders.by_address.values():
            if folder.address != "sessions/":
                yield from self.folder_pages(folder)
        tags = sorted((NavLink(next(iter(pages.values())), key), list(pages)) for key, pages in self.tags.items())
        for link, pages in tags:
            context: dict[str, object] = {"page": None, "trail": [NavLink("Tags", "tags.html")]}
            yield from self.listing(PlannedPage(link.address, "listing.html", f"Tagged {link.title}", context), pages)
        if tags:
            counts = [(link, len(pages)) for link, pages in tags]
            yield from paged(
                PlannedPage("tags.html", "tags.html", "Tags", {}), counts, lambda piece: {"all_tags": piece}, 1000
            )

    def folder_pages(self, folder: Folder) -> Iterator[PlannedPage]:
        """A small folder lists all that is below it. A large one lists its own pages, and links to its folders."""
        first = PlannedPage(
            folder.address, "listing.html", folder.title, {"trail": folder.trail[:-1], **self.prose(folder.intro)}
        )
        if folder.size > PAGE_LENGTH // 2:
            first.context["folders"] = folder.children
            yield from self.listing(first, _in_order(folder.pages))
            return
        groups: list[tuple[NavLink | None, list[Page]]] = [(None, _in_order(folder.pages))]
        for inner in (inner for inner in folder.below() if inner.pages or inner.intro):
            title = " › ".join(link.title for link in inner.trail[len(folder.trail) :])
            groups.append((NavLink(title, inner.address), _in_order(inner.pages)))
        columns = self.columns([page for _, pages in groups for page in pages])
        yield first._replace(
            context=first.context | {"groups": groups, "columns": columns, "folders": [], "sheets": []}
        )

    def listing(self, first: PlannedPage, pages: list[Page]) -> Iterator[PlannedPage]:
        first = first._replace(context={"folders": [], "columns": self.columns(pages)} | first.context)
        return paged(first, pages, lambda piece: {"groups": [(None, piece)]})

    def columns(self, pages: Sequence[Page]) -> list[str]:
        keys = {key for page in pages for key, _ in page.facts}
        return [key for key in self.campaign.settings.show if key in keys]


def _in_order(pages: list[Page]) -> list[Page]:
    return pages if pages and pages[0].kind == "entry" else sorted(pages, key=lambda page: natural(page.title))
