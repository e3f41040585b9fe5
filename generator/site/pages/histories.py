"""The pages with the whole history of an item or a quest, where the lists show only its latest events."""

from collections.abc import Iterator

from generator.reading.content.addresses import distinct, segment
from generator.reports.briefing import Briefing
from generator.rules.company.items import Item
from generator.rules.company.quests import Quest
from generator.site.pages.plans import PlannedPage, paged

LATEST = 12  # Events, in a list of items or quests.
HISTORY_A_PAGE = 150


def history_address(subject: Item | Quest) -> str:
    """Names such as "Sword +1" and "Sword -1" have the same words, so the address has a checksum too."""
    kind = "item" if isinstance(subject, Item) else "quest"
    return f"history/{kind}-{distinct(segment(subject.name)[:80], subject.name)}.html"


def history_pages(briefing: Briefing) -> Iterator[PlannedPage]:
    subjects: list[Item | Quest] = [*briefing.accounts.items, *briefing.accounts.quests]
    for subject in subjects:
        if len(subject.history) > LATEST:
            first = PlannedPage(history_address(subject), "history.html", subject.name, {})
            yield from paged(
                first, briefing.told(subject.history), lambda piece: {"history": piece}, briefing.locale, HISTORY_A_PAGE
            )
