"""What the rules page lists: where the table differs from the house rule, its amendments and its catalogue."""

from typing import NamedTuple

from generator.reports.briefing import Briefing
from generator.reports.falls import Falls, company_falls
from generator.rules.engine.log import Affliction
from generator.rules.engine.ruleset import Rules
from generator.rules.features import COMMON
from generator.rules.injuries.condition import Ailment
from generator.rules.injuries.track import Track
from generator.telling.amendments import SETTINGS
from generator.telling.narrator import Outcome


class Difference(NamedTuple):
    title: str
    here: str
    as_written: str


class HouseRules:
    def __init__(self, briefing: Briefing) -> None:
        self.briefing = briefing
        self.game = game = briefing.chronicle.game
        # A file of a kind that no rules of this campaign have known is a plain page.
        known = [kind.affliction_type for kind in game.preset.all_kinds]
        self.catalogue = [affliction for affliction in briefing.campaign.catalogue if type(affliction) in known]

    @property
    def own(self) -> list[Affliction]:
        """The injuries that a fall can give."""
        kind = self.game.falling.affliction_type
        return [it for it in self.catalogue if type(it) is kind and not (isinstance(it, Track) and not it.severity)]

    @property
    def tracks(self) -> list[Affliction]:
        own = self.own
        return [it for it in self.catalogue if isinstance(it, Track) and it not in own]

    @property
    def conditions(self) -> list[Affliction]:
        return [it for it in self.catalogue if isinstance(it, Ailment)]

    @property
    def random_table(self) -> list[Affliction]:
        """Of the tracks and conditions, those that a die can give."""
        return sorted((it for it in (*self.tracks, *self.conditions) if it.number), key=lambda it: it.number or ())

    @property
    def differences(self) -> list[Difference]:
        preset, rules, written = self.game.preset, self.game.rules, Rules()
        in_use = {name for feature in (*COMMON, *preset.kinds, preset.falling) for name in feature.settings}
        return [
            Difference(title, text(getattr(rules, name)), text(getattr(written, name)))
            for name, (title, text) in SETTINGS.items()
            if name in in_use and getattr(rules, name) != getattr(written, name)
        ]

    @property
    def amendments(self) -> list[Outcome]:
        return [outcome for outcome in reversed(self.briefing.outcomes) if outcome.verb == "amend"]

    @property
    def falls(self) -> Falls | None:
        return company_falls(self.game) if self.briefing.campaign.settings.odds else None
