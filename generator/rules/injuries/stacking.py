"""A condition that stacks in levels, as exhaustion does. It needs no rolls."""

from functools import partial
from typing import Annotated, Any, ClassVar

from generator.problems import Refusal
from generator.public import BLANK, Public
from generator.rules.company.roster import Died
from generator.rules.engine.character import Character
from generator.rules.engine.facts import Fact, Succumbed
from generator.rules.engine.feature import Extensions
from generator.rules.engine.log import Affliction, Holds, record
from generator.rules.injuries import named
from generator.rules.injuries.named import NamedInjury, NamedKind, fitting
from generator.rules.injuries.staged import Steps
from generator.rules.injuries.treatment import refuse_foreign_fields, refuse_no_change

MOST_LEVELS = 20
LevelCount = Annotated[int, range(1, MOST_LEVELS + 1)]


@record
class StackLevel:
    effect: Public = BLANK
    benched: bool = False
    dead: bool = False


@record
class StackSpec(Affliction):
    kind = "levels"
    levels: Annotated[tuple[StackLevel, ...], Holds.LEVELS]
    per_rest: Annotated[int, range(MOST_LEVELS + 1)] = 0

    def __post_init__(self) -> None:
        if len(self.levels) > MOST_LEVELS:
            raise Refusal(f"this has {len(self.levels):,} levels", f"The limit is {MOST_LEVELS}.", field=("levels",))

    @property
    def fatal_level(self) -> int | None:
        return next((number for number, level in enumerate(self.levels, 1) if level.dead), None)


@record
class Injure(named.Injure):
    levels: LevelCount | None = None


class Stacked(Fact):
    """A level of 0 is none."""

    injury: str
    before: int
    level: int
    effects: tuple[str, ...]  # Of every level reached.
    benched: bool


@record
class Stack(NamedInjury):
    kind: "Stacks"
    affliction: StackSpec
    level: int = 0

    def json(self) -> dict[str, object]:
        return {"severity": None, "since": self.since, "name": self.name, "level": self.level}

    @property
    def reached(self) -> tuple[StackLevel, ...]:
        return self.affliction.levels[: self.level]

    @property
    def effects(self) -> tuple[str, ...]:
        return tuple(level.effect for level in self.reached if level.effect)

    @property
    def weighs_on_tables(self) -> bool:
        return False

    def benches(self, day: object) -> bool:
        return any(level.benched for level in self.reached)

    def move(self, levels: int) -> list[Fact]:
        """Adds so many levels, or takes them off. No level lies beyond one that kills."""
        game = self.kind.game
        spec = self.affliction
        before = self.level
        self.set_level(min(before + levels, spec.fatal_level or len(spec.levels)))
        facts: list[Fact] = [Stacked(self.name, before, self.level, self.effects, self.benches(game.today))]
        if self.level == spec.fatal_level:
            game.kill(self.bearer, Succumbed(self.name), partial(self.set_level, before))
            facts.append(Died(Succumbed(self.name)))
        return facts

    def set_level(self, level: int) -> None:
        self.level = max(level, 0)
        if not self.level and self in self.bearer.injuries:
            self.kind.game.cure(self)

    def decree(self, event: Steps) -> None:
        game = self.kind.game
        refuse_foreign_fields(event, self.kind, self.name)
        refuse_no_change(event, "`steps` (a negative number adds levels)")
        opening = event.begin(game, self.bearer)
        game.emit(self.bearer, *opening, *self.move(-(event.steps or self.level)))


class Stacks(NamedKind):
    affliction_type = StackSpec
    extensions: ClassVar[Extensions] = {"injure": Injure, "ruling": Steps, "ritual": Steps}

    def treats(self, patient: Character, event: Any) -> bool:
        return event.verb != "recovery" and super().treats(patient, event)

    def recover(self, patient: Character, event: Any) -> None:
        raise Refusal("a condition needs no rolls", "Check which injury is meant.")

    def injure(self, patient: Character, event: Injure) -> None:
        assert event.injury and isinstance(event.injury.affliction, StackSpec)
        refuse_foreign_fields(event, self, "a condition with levels")
        self.game.emit(patient, *self.add(patient, event.injury.affliction, event.levels or 1))

    def add(self, patient: Character, spec: StackSpec, levels: int) -> list[Fact]:
        stack = next(iter(fitting(patient, None, Stack, lambda stack: stack.affliction is spec)), None)
        if not stack:
            stack = Stack(kind=self, bearer=patient, affliction=spec, since=self.game.today)
            stack.inflict()
        return stack.move(levels)

    def rested(self, characters: list[Character], extended: bool, nights: int) -> None:
        if not extended:
            return
        for character in characters:
            for stack in fitting(character, None, Stack, lambda stack: stack.affliction.per_rest):
                self.game.emit(character, *stack.move(-stack.affliction.per_rest * nights))

    def raised(self, character: Character) -> None:
        for stack in fitting(character, None, Stack, lambda stack: stack.level == stack.affliction.fatal_level):
            stack.set_level(stack.level - 1)
