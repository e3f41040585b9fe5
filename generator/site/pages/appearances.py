"""Who did what in which entry."""

from collections import defaultdict

from generator.reading.content.page import Entry
from generator.reports.briefing import Briefing
from generator.telling.narrator import Outcome


class Appearances:
    def __init__(self, briefing: Briefing) -> None:
        self._parties = briefing.chronicle.parties
        self.happenings: defaultdict[str, list[Outcome]] = defaultdict(list)  # By file.
        self.histories: defaultdict[str, list[Outcome]] = defaultdict(list)  # By name.
        for outcome in briefing.outcomes:
            self.happenings[outcome.where.file if outcome.where else ""].append(outcome)
            for name in outcome.who:
                self.histories[name].append(outcome)
        self.attended: defaultdict[str, list[Entry]] = defaultdict(list)
        for entry in briefing.campaign.journal:
            for name in self.party(entry):
                self.attended[name].append(entry)

    def party(self, entry: Entry) -> list[str]:
        if entry.secret:
            return []
        return list(entry.party) or self._parties.get(entry.file, [])
