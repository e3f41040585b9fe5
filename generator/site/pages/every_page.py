"""Which pages the site has, and what each one's template is given.

Pages from files have addresses that end in a slash, and the rest end in .html, so the two can never collide.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from typing import TypeVar

from generator.language.locale import Locale
from generator.reading.content.addresses import natural
from generator.reading.content.page import Entry, Page
from generator.reports.months import months
from generator.reports.players import by_player, duties
from generator.reports.timeline import timeline_pages, timelines
from generator.site.pages.histories import HISTORY_A_PAGE, history_pages
from generator.site.pages.layout import Layout
from generator.site.pages.listings import listings
from generator.site.pages.plans import PAGE_LENGTH, NavLink, PlannedPage, in_pieces, paged
from generator.site.pages.roll_boxes import roll_boxes

T = TypeVar("T")

STORIES_A_PAGE = 50  # Items or quests, each with its history.


def _neighbours(things: list[T]) -> Iterator[tuple[T, dict[str, object]]]:
    for i, thing in enumerate(things):
        yield thing, {"previous": things[i - 1] if i else None, "next": things[i + 1] if i + 1 < len(things) else None}


def every_page(layout: Layout) -> Iterator[PlannedPage]:
    say = layout.locale.say
    levels = sorted({standing.character.level for standing in layout.briefing.active} or {1})
    yield PlannedPage("", "front.html", "", _front(layout))
    rules = {"levels": levels, "catalogue": layout.house_rules.own}
    yield PlannedPage("rules.html", "rules.html", say("Rules"), rules)
    yield PlannedPage("search.html", "search.html", say("Search"), {})
    yield PlannedPage("404.html", "404.html", say("Not found"), {})
    if layout.briefing.roster:
        first = PlannedPage("timeline.html", "timeline.html", say("Timeline"), {})
        yield from paged(
            first,
            timeline_pages(layout.chronicle),
            lambda names: {"timelines": timelines(layout.chronicle, names[0], layout.locale)},
            layout.locale,
            1,
        )
    if layout.briefing.fallen:
        yield PlannedPage("memorial.html", "memorial.html", say("The fallen"), {"fallen": layout.briefing.fallen})
    for month, nav in _neighbours(months(layout.briefing)):
        yield PlannedPage(month.address, "calendar.html", month.title, {"month": month, **nav})
    yield from _books(layout)
    yield from history_pages(layout.briefing)
    yield from _journal(layout)
    yield from _own_pages(layout)
    yield from listings(layout)


def _front(layout: Layout) -> dict[str, object]:
    public = [entry for entry in layout.campaign.journal if not entry.secret]
    played = [entry for entry in public if entry.played] or public
    home = layout.navigation.home
    maps = (page for page in (*layout.navigation.menu, *layout.maps.drawn) if isinstance(page, Page))
    return {
        "latest": played[-1] if played else None,
        "recent": played[:-6:-1],
        "fallen": [standing for standing in layout.briefing.fallen if standing.name in layout.briefing.roster],
        "players": by_player(layout.briefing),
        "sections": layout.navigation.sections,
        "home": home,
        "welcome": layout.bodies[home] if home else "",
        "charted": next((page for page in maps if page in layout.maps.drawn and not page.secret), None),
    }


def _books(layout: Layout) -> Iterator[PlannedPage]:
    say = layout.locale.say
    accounts = layout.briefing.accounts
    is_long = len(accounts.lines) > PAGE_LENGTH
    years = [
        (year, list(lines)[::-1]) for year, lines in groupby(accounts.lines, lambda line: is_long and line.day.year)
    ]
    years = years[::-1] or [(0, [])]
    nav = [NavLink(str(year), f"ledger/{year}.html" if i else "ledger.html") for i, (year, _) in enumerate(years)]
    for link, (_, lines) in zip(nav, years, strict=True):
        title = say("Ledger") if link is nav[0] else say("Ledger, %(year)s", year=link.title)
        first = PlannedPage(link.address, "ledger.html", title, {"years": nav, "year": link})
        yield from paged(first, lines, lambda piece: {"lines": piece}, layout.locale)
    if accounts.items:
        items = sorted(accounts.items, key=lambda item: (not item.holders, natural(item.name)))
        first = PlannedPage("items.html", "items.html", say("Items"), {})
        yield from paged(first, items, lambda piece: {"items": piece}, layout.locale, STORIES_A_PAGE)
    if accounts.quests:
        first = PlannedPage("quests.html", "quests.html", say("Quests"), {})
        yield from paged(first, accounts.quest_board, lambda piece: {"quests": piece}, layout.locale, STORIES_A_PAGE)


def _part_of_the_journal(year: str, part: int, locale: Locale) -> NavLink:
    """`year` is empty for the undated. The address is the same in every language."""
    title = year or locale.say("Undated")
    stem = year or "undated"
    if part == 1:
        return NavLink(title, f"sessions/{stem}.html")
    title = locale.say("%(year)s, part %(part)s", year=title, part=part)
    return NavLink(title, f"sessions/{stem}-part-{part}.html")


def _journal(layout: Layout) -> Iterator[PlannedPage]:
    say = layout.locale.say
    entries = layout.campaign.journal
    by_year: defaultdict[str, list[Entry]] = defaultdict(list)
    year = ""
    for entry in entries:
        year = str(entry.day.year) if entry.day else year  # An undated entry stays beside the one before it.
        by_year[year].append(entry)
    pieces = ((year, n, piece) for year, group in by_year.items() for n, piece in enumerate(in_pieces(group), 1))
    years = [(_part_of_the_journal(year, n, layout.locale), piece) for year, n, piece in pieces] or [
        (NavLink("", ""), [])
    ]
    public = [i for i, (_, group) in enumerate(years) if not all(entry.secret for entry in group)]
    latest = public[-1] if public else len(years) - 1
    nav = [link for link, _ in years]
    nav[latest] = nav[latest]._replace(address="sessions/")
    journal = layout.folders.sections.get("sessions")
    folders, intro = (journal.children, journal.intro) if journal else ([], None)
    for link, (_, group) in zip(nav, years, strict=True):
        context: dict[str, object] = {"entries": group[::-1], "year": link, "years": nav, "folders": folders}
        title = say("Journal") if link is nav[latest] else say("Journal, %(year)s", year=link.title)
        yield PlannedPage(
            link.address, "journal.html", title, {**context, **layout.prose(intro if link is nav[latest] else None)}
        )
    neighbours_of = dict(_neighbours(entries))
    for entry in layout.campaign.entries:
        neighbours = neighbours_of.get(entry, {"previous": None, "next": None})
        context = {
            "outcomes": [] if entry.secret else layout.appearances.happenings[entry.file],
            "party": layout.appearances.party(entry),
            "place": layout.places.get(entry),
        }
        yield PlannedPage(entry.address, "entry.html", entry.title, {**context, **neighbours, **layout.prose(entry)})


def _own_pages(layout: Layout) -> Iterator[PlannedPage]:
    catalogue = {affliction.file: affliction for affliction in layout.house_rules.catalogue}
    items = {layout.page_named(item.name): item for item in layout.briefing.accounts.items}
    quests = {layout.page_named(quest.name): quest for quest in layout.briefing.accounts.quests}
    game = layout.chronicle.game
    for_others = duties(layout.briefing)
    boxes = roll_boxes(layout.briefing)
    for page in layout.campaign.pages:
        if page.kind == "character":
            context: dict[str, object] = {
                "standing": layout.briefing.roster.get(page.name),
                "character": game.people.get(page.name),
                "attended": layout.appearances.attended[page.name][::-1],
                "duties": for_others.get(page.name, []),
                "owed": boxes.get(page.name, []),
            }
            first = PlannedPage(page.address, "character.html", page.title, context | layout.prose(page))
            first, *earlier = paged(
                first,
                layout.appearances.histories[page.name][::-1],
                lambda piece: {"history": piece},
                layout.locale,
                HISTORY_A_PAGE,
            )
            yield from (first, *(plan._replace(template="history.html") for plan in earlier))
        elif page.kind in ("place", "injury", "note"):
            here = (
                [s for s in layout.briefing.active if s.character.place and s.character.place.file == page.file]
                if page.kind == "place"
                else []
            )
            safety = game.safety.get(page.file, page.safety)
            context = {"affliction": catalogue.get(page.file), "safety": safety, "here": here}
            context |= {"item": items.get(page), "quest": quests.get(page)}
            yield PlannedPage(page.address, "page.html", page.title, context | layout.prose(page))
