"""What the rules page lists: where the table differs from the house rule, its amendments and its catalogue."""

from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from generator.reports.briefing import Briefing
from generator.reports.falls import Falls, company_falls
from generator.reports.tables import TableFaller, saves_note, table_fallers
from generator.rules.engine.character import Character
from generator.rules.engine.feature import InjuryKind
from generator.rules.engine.log import Affliction, Sheet, Start
from generator.rules.features import ANY_INJURY, COMMON
from generator.rules.injuries.condition import ConditionSpec
from generator.rules.injuries.named import NamedInjury
from generator.rules.injuries.stacking import StackSpec
from generator.rules.injuries.track import Track
from generator.rules.tables.rolls import InjuryTables
from generator.rules.tables.table import Table
from generator.telling.amendments import SETTINGS, setting_title
from generator.telling.narrator import Outcome


class Difference(NamedTuple):
    title: str
    here: str
    as_written: str


class Earlier(NamedTuple):
    kind: type[InjuryKind]
    partial: str  # Its template, under injuries/.
    bearers: list[str]


class HouseRules:
    def __init__(self, briefing: Briefing) -> None:
        self.briefing = briefing
        self.game = briefing.chronicle.game
        # A file of a kind that no rules of this campaign have known is a plain page.
        known = [kind.affliction_type for kind in self.game.preset.all_kinds] + [Table]
        self.catalogue = [affliction for affliction in briefing.campaign.catalogue if type(affliction) in known]

    @property
    def own(self) -> list[Affliction]:
        """The injuries that a fall can give."""
        kind = self.game.falling.affliction_type
        return [it for it in self.catalogue if type(it) is kind and not (isinstance(it, Track) and not it.severity)]

    @cached_property
    def unmet(self) -> list[Affliction]:
        """The diseases and conditions that nobody has had, and that neither a fall nor a die can give."""
        people = self.game.people.values()
        injuries = [it for person in people for it in (*person.injuries, *(end.injury for end in person.endings))]
        in_rows = {row.injury.affliction for table in self.tables for row in table.rows if row.injury}
        met = {injury.affliction for injury in injuries if isinstance(injury, NamedInjury)} | set(self.own) | in_rows
        return [
            it for it in self.catalogue if isinstance(it, Track | ConditionSpec) and not it.number and it not in met
        ]

    @property
    def tracks(self) -> list[Affliction]:
        """The tracks in play, other than what a fall can give."""
        apart = {*self.own, *self.unmet}
        return [it for it in self.catalogue if isinstance(it, Track) and it not in apart]

    @property
    def conditions(self) -> list[Affliction]:
        """The conditions in play."""
        unmet = set(self.unmet)
        return [it for it in self.catalogue if isinstance(it, ConditionSpec) and it not in unmet]

    @property
    def stacks(self) -> list[Affliction]:
        return [it for it in self.catalogue if isinstance(it, StackSpec)]

    @property
    def fall_table(self) -> Table | None:
        return self.game.feature(InjuryTables).fall_table

    @property
    def tables(self) -> list[Table]:
        """The one for a fall first."""
        return sorted(self.game.feature(InjuryTables).tables.values(), key=lambda table: table is not self.fall_table)

    @cached_property
    def table_fallers(self) -> list[TableFaller]:
        return table_fallers(self.game) if self.briefing.campaign.settings.odds else []

    @property
    def saves_note(self) -> str:
        return saves_note(self.game, self.briefing.locale)

    @property
    def fall_chance(self) -> Fraction | None:
        """Of living through a fall to 0, before any table."""
        anyone = Character(Sheet("", Start(hp=1)))
        return self.game.falling.chance_of_living(anyone, 0) if self.briefing.campaign.settings.odds else None

    @property
    def is_fourth_edition(self) -> bool:
        return self.game.falling.is_fourth_edition

    @property
    def explains_tracks(self) -> bool:
        """Whether the house rule's own text says how a track runs."""
        return self.game.falling.affliction_type is Track

    @property
    def has_aid(self) -> bool:
        """Whether there is any check that a companion could aid."""
        has_its_own = any(kind not in ANY_INJURY for kind in self.game.preset.kinds) or self.explains_tracks
        return has_its_own or bool(self.tracks or self.earlier)

    @cached_property
    def earlier(self) -> list[Earlier]:
        """The kinds of injury that the rules no longer give, and that someone still has."""
        found = []
        for kind in self.game.preset.earlier_kinds:
            still_open = [it for standing in self.briefing.active for it in standing.injuries if it.kind is kind]
            if still_open:
                names = list(dict.fromkeys(report.injury.bearer.name for report in still_open))
                found.append(Earlier(kind, still_open[0].partial, names))
        return found

    @property
    def random_table(self) -> list[Affliction]:
        """Of the tracks and conditions, those that a die can give."""
        return sorted(
            (it for it in (*self.tracks, *self.conditions, *self.stacks) if it.number), key=lambda it: it.number or ()
        )

    @property
    def differences(self) -> list[Difference]:
        preset = self.game.preset
        locale = self.briefing.locale
        rules = self.game.rules
        written = self.briefing.campaign.settings.rules.rules
        features = (*COMMON, *preset.kinds, preset.falling, *(earlier.kind for earlier in self.earlier))
        in_use = {name for feature in features for name in feature.settings}
        return [
            Difference(
                setting_title(name, locale), text(getattr(rules, name), locale), text(getattr(written, name), locale)
            )
            for name, (_, text) in SETTINGS.items()
            if name in in_use - {"fall_table"} and getattr(rules, name) != getattr(written, name)
        ]

    @property
    def amendments(self) -> list[Outcome]:
        return [outcome for outcome in reversed(self.briefing.outcomes) if outcome.verb == "amend"]

    @property
    def falls(self) -> Falls | None:
        return company_falls(self.game) if self.briefing.campaign.settings.odds else None
