"""What the pages share: their texts with the links closed, portraits, maps, folders and menus."""

from markupsafe import Markup

from generator.markup.fragment import Anchor
from generator.markup.syntax import folded
from generator.reading.content.addresses import stem
from generator.reading.content.page import Page
from generator.reading.content.settings import SETTINGS_FILE
from generator.reports.briefing import Briefing
from generator.reports.highlights import Highlights
from generator.reports.house_rules import HouseRules
from generator.site.links.media import Picture
from generator.site.links.notes import Notes
from generator.site.links.resolver import Links
from generator.site.pages.appearances import Appearances
from generator.site.pages.folders import Folders
from generator.site.pages.maps import Maps
from generator.site.pages.navigation import Navigation
from generator.site.pages.plans import NavLink
from generator.site.pages.tags import Tags
from generator.site.pictures.attachments import FACE, IN_TEXT, PREVIEW

LONG_PAGE = 2500  # Characters. With a few headings, it gets a table of contents.


class Layout:
    def __init__(self, briefing: Briefing, links: Links) -> None:
        self.briefing = briefing
        self.links = links
        self.campaign = campaign = briefing.campaign
        self.chronicle = briefing.chronicle
        self.locale = briefing.locale
        # Every link is followed before any page is drawn, since a page lists those that link to it.
        self.bodies = {page: links.body(page) for page in campaign.pages}
        self.facts = {page: self.facts_of(page) for page in campaign.pages}
        self.pictures: dict[Page, Picture] = {}
        self.previews: dict[Page, str] = {}  # For link previews, which show only JPEG and PNG.
        for page in campaign.pages:
            self.add_portrait(page)
        self.places = {entry: links.mention(entry, entry.place) for entry in campaign.journal if entry.place}
        self.maps = Maps(briefing, links)
        self.summaries = {page: links.summary(page) for page in campaign.pages}
        self.storyless = {entry for entry in campaign.journal if not (entry.secret or self.bodies[entry].strip())}
        self.sum_up_by_outcomes()
        self.people = {page.name: page for page in campaign.pages if page.name}
        # In the DM's view, a hidden entry whose events count has two pages. Its events are on the players' one.
        self.by_file = {page.file: page for page in sorted(campaign.pages, key=lambda page: not page.secret)}
        self.notes = Notes(links, briefing.outcomes, self.by_file)
        self.folders = Folders(campaign.pages, self.locale)
        self.tags = Tags(campaign.pages)
        self.house_rules = HouseRules(briefing)
        unmet = {affliction.file for affliction in self.house_rules.unmet}
        self.navigation = Navigation(briefing, self.folders, unmet, bool(self.tags.pages))
        self.appearances = Appearances(briefing)

    def sum_up_by_outcomes(self) -> None:
        """For each entry that has no opening words. A page for the DM alone has no outcomes."""
        wordless = [entry for entry in self.campaign.journal if not (entry.secret or self.summaries[entry])]
        if wordless:
            highlights = Highlights(self.chronicle.game, self.locale)
            self.summaries |= {entry: highlights.summary(entry) for entry in wordless}

    def facts_of(self, page: Page) -> dict[str, Markup]:
        return {key: Markup(self.links.fact(page, text, page.fact_lines[key])) for key, text in page.facts}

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

    def prose(self, page: Page | None) -> dict[str, object]:
        if not page:
            return {"page": None}
        folder = self.folders.of(page)
        return {
            "page": page,
            "body": self.bodies[page],
            "backlinks": self.links.backlinks.get(page, []),
            "tags": [NavLink(tag, self.tags.addresses[tag]) for tag in page.tags],
            "trail": folder.trail[:-1] if page.kind == "intro" else folder.trail,
        }
