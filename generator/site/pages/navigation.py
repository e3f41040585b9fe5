"""The header and the footer, which link only what the campaign has."""

from generator.problems import Problem, Where
from generator.reading.content.page import Page
from generator.reading.content.settings import SETTINGS_FILE
from generator.reports.briefing import Briefing
from generator.site.pages.folders import SECTIONS, Folder, Folders
from generator.site.pages.plans import NavLink

MOST_SECTIONS_IN_HEADER = 4


def _holds_only(folder: Folder, files: set[str]) -> bool:
    if folder.intro or any(page.file not in files for page in folder.pages):
        return False
    return bool(files) and all(_holds_only(child, files) for child in folder.children)


class Navigation:
    def __init__(self, briefing: Briefing, folders: Folders, unmet: set[str], has_tags: bool) -> None:
        """`unmet` are the files of injuries that nobody has had. A folder with nothing else gets no link."""
        self.campaign = campaign = briefing.campaign
        self.warnings: list[Problem] = []
        self.home = self._page(campaign.settings.home, "home") if campaign.settings.home else None
        self.menu = [
            found for name in campaign.settings.menu if (found := folders.named(name) or self._page(name, "menu"))
        ]
        names = dict.fromkeys((*SECTIONS, *campaign.settings.publish, *folders.sections))
        filled = (folders.sections[name] for name in names if name in folders.sections and name != "sessions")
        self.sections = [folder for folder in dict.fromkeys(filled) if not _holds_only(folder, unmet)]
        sections = [NavLink(folder.title, folder.address) for folder in self.sections]
        menu = [NavLink(found.title, found.address) for found in self.menu]
        accounts = briefing.accounts
        say = briefing.locale.say
        has_roster = bool(briefing.roster)
        has_dates = briefing.next_game or briefing.agenda or any(entry.day for entry in campaign.journal)
        header = {
            # Translators: The links at the top of every page should be short. This one lists the characters.
            NavLink(say("Roster") if has_roster else say("Home"), ""): True,
            NavLink(say("Journal"), "sessions/"): campaign.journal,
            **dict.fromkeys(menu if menu or has_roster else sections[:MOST_SECTIONS_IN_HEADER], True),
            NavLink(say("Quests"), "quests.html"): accounts.quests,
            NavLink(say("Calendar"), "calendar.html"): has_dates,
            NavLink(say("Ledger"), "ledger.html"): accounts.has_books,
            NavLink(say("Rules"), "rules.html"): has_roster,
            NavLink(say("Search"), "search.html"): True,
        }
        footer = {
            **dict.fromkeys(sections, True),
            NavLink(say("Items"), "items.html"): accounts.items,
            NavLink(say("Timeline"), "timeline.html"): has_roster,
            NavLink(say("The fallen"), "memorial.html"): briefing.fallen,
            NavLink(say("Tags"), "tags.html"): has_tags,
        }
        self.header = [link for link, has_content in header.items() if has_content]
        self.more = [link for link, has_content in footer.items() if has_content]

    def _page(self, name: str, setting: str) -> Page | None:
        found = self.campaign.targets.find(name, SETTINGS_FILE)
        if isinstance(found, Page) and not found.secret:
            return found
        message = f'`{setting}` names "{name}", which is no published page, so it is left out'
        self.warnings.append(Problem("warning", Where(SETTINGS_FILE, 0), message, "Correct the name, or publish it."))
        return None
