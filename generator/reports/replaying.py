"""From a campaign to its briefing. Commands that draw no page need nothing more."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date

from generator.language.locale import Locale
from generator.problems import Problem, Stopped, Where
from generator.reading.campaign import Campaign
from generator.reading.content.settings import SETTINGS_FILE
from generator.reports.briefing import Briefing
from generator.reports.results import AMEND, earlier_results, edited_rules
from generator.rules.chronicle import Chronicle
from generator.rules.replay import Log, Pause, Replay, replay
from generator.telling.narrator import tell

NEWEST = 8  # Entries. These are the ones that a DM is still filling in.


class HeadStart:
    """A replay of all but the newest entries, which `serve` makes while nobody is waiting. It can be used once."""

    def __init__(self, log: Log, today: date, locale: Locale) -> None:
        self._entries = log.entries[:-NEWEST]
        self._sheets = log.sheets
        self._replay = Replay(log, today)
        self._replay.play_all(self._entries)
        self._told = [tell(happening, locale) for happening in self._replay.game.happenings]
        self._is_used = False

    def fits(self, log: Log) -> bool:
        """The sheets are the same list only if the settings and the cast have not been read again."""
        return not self._is_used and log.sheets is self._sheets and log.entries[:-NEWEST] == self._entries

    def brief(self, campaign: Campaign) -> Briefing:
        self._is_used = True
        with _explained(campaign):
            chronicle = self._replay.finish(campaign.log.entries[-NEWEST:], campaign.today)
        return Briefing(campaign, chronicle, self._told)


@contextmanager
def _explained(campaign: Campaign) -> Iterator[None]:
    try:
        yield
    except Stopped as stopped:
        problems = [*campaign.warnings, *stopped.problems]
        if edited := edited_rules(campaign, earlier_results(campaign.root / "site")):
            problems.append(Problem("warning", Where(SETTINGS_FILE, 0), edited, AMEND))
        raise Stopped(*problems) from None


def chronicle_of(campaign: Campaign, pause: Pause | None = None) -> Chronicle:
    with _explained(campaign):
        return replay(campaign.log, campaign.today, pause)


def brief(campaign: Campaign, head_start: HeadStart | None = None) -> Briefing:
    if head_start and head_start.fits(campaign.log):
        return head_start.brief(campaign)
    return Briefing(campaign, chronicle_of(campaign))
