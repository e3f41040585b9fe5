"""What the injuries of the catalogue share: stages, and checks that fall due at rests."""

from abc import abstractmethod
from dataclasses import field
from datetime import date
from fractions import Fraction
from typing import Annotated, Any, ClassVar, NamedTuple

from generator.problems import Refusal, Where
from generator.public import BLANK, Public
from generator.rules.dice.difficulty import DC
from generator.rules.dice.rolls import Result, Rolled
from generator.rules.dice.walks import Walk
from generator.rules.engine.character import Character, Due, Slot
from generator.rules.engine.facts import Fact
from generator.rules.engine.feature import Extensions
from generator.rules.engine.game import Game
from generator.rules.engine.log import Name, Named, record
from generator.rules.injuries.checks import Care
from generator.rules.injuries.named import Change, Injure, NamedInjury, NamedKind, Recovery, fitting, last_ending, pick
from generator.rules.injuries.treatment import emit_unneeded_rolls, refuse_foreign_fields, refuse_no_change
from generator.rules.injuries.waiting import WaitingAid
from generator.words import counted


@record
class Steps(Change):
    steps: Annotated[int, range(-99, 100)] | None = None

    def __post_init__(self) -> None:
        self.steps = self.steps or None


@record
class Stage:
    name: Name
    effect: Public = BLANK


class Checked(Fact):
    injury: str
    result: Result


class Staged(Fact):
    """Where an injury is after a roll or a ruling."""

    stage: Stage | None  # None for the cure.
    moved: bool


class Decreed(Fact):
    injury: str
    steps: int
    staged: Staged


class Lapsed(Fact):
    injury: str
    checks: int
    since: date


class Night(NamedTuple):
    """One rest, which a check is owed for."""

    day: date
    number: int


@record
class StagedInjury(NamedInjury):
    """It is at some stage: 0 is the mildest, and below that it is cured."""

    kind: "StagedKind"
    stage: int
    every: int = 1
    rests: int = 0
    bonus: int = 0  # From first aid, for the next recovery check.
    owed: list[Night] = field(default_factory=list)
    checked_at: list[Where] = field(default_factory=list)  # The event of each check so far.
    checks_made: int = 0

    @property
    @abstractmethod
    def stages(self) -> tuple[Stage, ...]: ...

    @property
    @abstractmethod
    def severity(self) -> str | None: ...

    @property
    @abstractmethod
    def dcs(self) -> tuple[DC, ...]: ...

    @abstractmethod
    def check(self, event: Any) -> None: ...

    @abstractmethod
    def walk(self, care: Care) -> Walk[Any]: ...

    @property
    def present(self) -> Stage:
        return self.stages[self.stage]

    @property
    def worst(self) -> int:
        return len(self.stages) - 1

    @property
    def final(self) -> bool:
        return False

    @property
    def checks_open(self) -> int:
        return len(self.owed)

    def may_tend(self, healer: Character) -> bool:
        return True

    def is_busy(self, healer: str) -> bool:
        """Whether a healer has another patient during the rest that its next check is for."""
        return False

    def counts(self, extended: bool) -> bool:
        """Whether such a rest brings its next check nearer."""
        return extended

    def due(self) -> list[Due]:
        if not self.owed:
            return []
        return [Due(self.bearer.name, Recovery.verb, self.owed[0].day, self, checks=len(self.owed))]

    def slot(self, skill: str) -> Slot:
        """Its next check."""
        return Slot(self, self.checks_made, skill)

    def may_still_roll(self, slot: Slot) -> bool:
        return self.is_open and slot.round == self.checks_made

    def attempts(self, event: Recovery) -> list[Rolled]:
        """The rolls of its next check, with any aid that waited for them."""
        waiting = self.kind.game.feature(WaitingAid)
        rolls = []
        for skill, check in event.made.items():
            rolls.append(waiting.attempt(self.slot(skill), check))
            waiting.use_up(self.slot(skill), check)
        self.checks_made += 1
        return rolls

    def rests_to_cure(self, walk: Walk[Any]) -> Fraction | None:
        return walk.mean_rests(len(self.owed), self.every, self.rests % self.every)

    def days_to_cure(self, walk: Walk[Any]) -> Fraction | None:
        """For one that is checked by the calendar: the mean days until the check that cures it is due."""
        return None

    def moved(self, stage: int, steps: int) -> int | None:
        """The stage so many steps better than another, or None for the cure."""
        return None if steps > stage else min(stage - steps, self.worst)

    def move(self, steps: int) -> Staged:
        stage = self.moved(self.stage, steps)
        if stage is None:
            self.kind.game.cure(self)
            return Staged(None, moved=True)
        moved = stage != self.stage
        self.stage = stage
        if self.final:
            self.owed.clear()
        return Staged(self.present, moved)

    def decree(self, event: Steps) -> None:
        game = self.kind.game
        name = self.numbered
        refuse_foreign_fields(event, self.kind, name)
        refuse_no_change(event, "`steps` (a negative number worsens)", "a track's `every`")
        facts = [*event.begin(game, self.bearer), *self.retime(event)]
        steps = self.stage + 1 if event.cure else event.steps
        if steps:
            facts.append(Decreed(name, steps, self.move(steps)))
        game.emit(self.bearer, *facts)

    def retime(self, event: Any) -> list[Fact]:
        return []


class StagedKind(NamedKind):
    extensions: ClassVar[Extensions] = {"injure": Injure, "recovery": Recovery, "ruling": Steps, "ritual": Steps}

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.nights = 0
        self.healers: dict[str, str] = {}  # Who last tended each patient.

    def own(self, character: Character) -> list[StagedInjury]:
        return [injury for injury in character.injuries if isinstance(injury, StagedInjury) and injury.kind is self]

    def raised(self, character: Character) -> None:
        for injury in self.own(character):
            injury.owed.clear()

    def is_past_its_end(self, patient: Character, named: Named | None) -> bool:
        """Whether this entry has cured what a roll was for, or an earlier roll of the same list has made it final."""
        where = self.game.where
        ending = last_ending(patient, named, StagedInjury)
        if ending and ending.where and ending.where.file == where.file:
            return True
        return bool(fitting(patient, named, StagedInjury, lambda injury: injury.final and where in injury.checked_at))

    def recover(self, patient: Character, event: Recovery) -> None:
        injuries = fitting(patient, event.injury, StagedInjury, lambda injury: injury.checks_open)
        if not injuries and self.is_past_its_end(patient, event.injury):
            emit_unneeded_rolls(self.game, patient, event)
            return
        unfit = Refusal(
            f"no recovery check is due for {patient.name}{f' on {event.injury.typed}' if event.injury else ''}",
            "Checks fall due at rests or as their period begins, and none at a final stage or for a condition. "
            "Log the `rest` before the check.",
        )
        injury = pick(patient, event.injury, injuries, unfit)
        refuse_foreign_fields(event, injury.kind, injury.numbered)
        if event.heal and event.heal.roll and event.heal.by:
            injury.kind.healers[patient.name] = event.heal.by
        injury.checked_at.append(event.where)
        injury.check(event)

    def slot_for(self, patient: Character, event: Recovery, skill: str) -> Slot:
        if event.made or skill == "nature":
            raise Refusal(f"no {self.game.terms.skill(skill)} roll is a part of this check")
        injuries = fitting(patient, event.injury, StagedInjury, lambda injury: injury.checks_open)
        injuries = injuries or fitting(patient, event.injury, StagedInjury, lambda injury: not injury.final)
        return pick(patient, event.injury, injuries, Refusal("that injury has no more checks")).slot(skill)

    def rested(self, characters: list[Character], extended: bool, nights: int) -> None:
        first = self.nights
        self.nights += nights
        for injury in (injury for character in characters for injury in self.own(character)):
            if not injury.counts(extended):
                continue
            due = [
                Night(self.game.today, first + night)
                for night in range(1, nights + 1)
                if (injury.rests + night) % injury.every == 0 and not injury.final
            ]
            injury.rests += nights
            if due and injury.owed:
                self.lapse(injury)
            injury.owed = due or injury.owed

    def lapse(self, injury: StagedInjury) -> None:
        checks = len(injury.owed)
        since = injury.owed[0].day
        self.game.warn(
            f"{counted(checks, 'check')} from {self.game.dated(since)} for {injury.bearer.name}'s {injury.numbered} "
            "went unrolled, and lapsed at this rest",
            "Log the `recovery` before this rest, or write the rests as one with `nights`.",
            "lapsed",
        )
        self.game.emit(injury.bearer, Lapsed(injury.numbered, checks, since))
