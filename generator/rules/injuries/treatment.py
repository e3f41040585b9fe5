"""The events that every kind of injury shares. Each kind adds its own fields to them, and does the work."""

from typing import ClassVar, NamedTuple

from generator.rules.company.treasury import Expense, Purpose, Treasury
from generator.rules.engine.character import Character
from generator.rules.engine.facts import Fact
from generator.rules.engine.feature import Feature, Handlers
from generator.rules.engine.game import Game
from generator.rules.engine.log import Anyone, Check, Event, Group, Money, Who, record
from generator.rules.injuries.checks import SKILLS, helper_for, refuse_bad_checks


class Ruled(NamedTuple):
    why: str


class RitualPerformed(NamedTuple):
    name: str
    by: str | None


@record
class Injure(Event):
    verb = "injure"
    who: Group


@record
class Recovery(Event):
    verb = "recovery"
    who: Who
    endurance: Check | None = None
    heal: Check | None = None

    def __post_init__(self) -> None:
        refuse_bad_checks(self.who, self.made)

    @property
    def made(self) -> dict[str, Check]:
        """The checks that have a roll, in the order in which they count."""
        return {skill: check for skill in SKILLS if (check := getattr(self, skill, None)) and check.roll}

    @property
    def blank(self) -> bool:
        return not self.made


@record
class Change(Event):
    who: Who
    cure: bool = False

    def begin(self, game: Game, patient: Character) -> tuple[Fact, ...]:
        """Do what precedes the change itself."""
        raise NotImplementedError


@record
class Ruling(Change):
    verb = "ruling"
    why: str

    def begin(self, game: Game, patient: Character) -> tuple[Fact, ...]:
        return (Ruled(self.why),)


@record
class Ritual(Change):
    verb = "ritual"
    name: str
    by: Anyone | None = None
    cost: Money = 0

    def begin(self, game: Game, patient: Character) -> tuple[Fact, ...]:
        if self.by:
            helper_for(game, patient, self.by)
        cost = game.feature(Treasury).pay(self.cost, Expense(Purpose.RITUAL, self.name, patient.name))
        return RitualPerformed(self.name, self.by), cost


class Treatment(Feature):
    def on_injure(self, event: Injure) -> None:
        for patient in self.game.group(event.who):
            self.game.kinds[0].injure(patient, event)

    def on_recovery(self, event: Recovery) -> None:
        if not event.blank:
            self.game.kinds[0].recover(self.game.living(event.who), event)

    def on_change(self, event: Change) -> None:
        self.game.kinds[0].change(self.game.living(event.who), event)

    handlers: ClassVar[Handlers] = {Injure: on_injure, Recovery: on_recovery, Ruling: on_change, Ritual: on_change}
