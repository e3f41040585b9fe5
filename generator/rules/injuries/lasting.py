"""What the injuries of the catalogue share: stages, and checks that fall due at rests."""

from abc import abstractmethod
from collections.abc import Callable
from dataclasses import field
from datetime import date
from fractions import Fraction
from typing import Annotated, Any, ClassVar, NamedTuple

from generator.problems import Refusal
from generator.rules.dice.difficulty import DC
from generator.rules.dice.rolls import Result
from generator.rules.dice.walks import Walk
from generator.rules.engine.character import Character, Due, Injury
from generator.rules.engine.feature import Extensions, InjuryKind
from generator.rules.engine.game import Game
from generator.rules.engine.log import Affliction, Named, record
from generator.rules.injuries import treatment
from generator.rules.injuries.checks import Care
from generator.words import counted, listed


@record
class Injure(treatment.Injure):
    injury: Named


@record
class Recovery(treatment.Recovery):
    injury: Named | None = None


@record
class Steps(treatment.Change):
    steps: Annotated[int, range(-99, 100)] = 0
    injury: Named | None = None

    def __post_init__(self) -> None:
        if self.cure == bool(self.steps):
            raise Refusal("this needs one change", "Write `cure: yes`, or `steps: 1` (a negative number worsens).")


@record
class Stage:
    name: str
    effect: str = ""


class Checked(NamedTuple):
    injury: str
    result: Result


class Staged(NamedTuple):
    """Where an injury is after a roll or a ruling."""

    stage: Stage | None  # None for the cure.
    moved: bool


class Decreed(NamedTuple):
    injury: str
    steps: int
    staged: Staged


class Lapsed(NamedTuple):
    injury: str
    checks: int
    since: date


class Night(NamedTuple):
    """One rest, which a check is owed for."""

    day: date
    number: int


@record
class Lasting(Injury):
    """It is at some stage: 0 is the mildest, and below that it is cured."""

    kind: "LastingKind"
    affliction: Affliction
    stage: int
    nth: int = 1  # Its number among its bearer's injuries of one file. It keeps that when the others heal.
    every: int = 1
    rests: int = 0
    bonus: int = 0  # From first aid, for the next recovery check.
    owed: list[Night] = field(default_factory=list)

    @property
    @abstractmethod
    def name(self) -> str: ...

    @property
    @abstractmethod
    def stages(self) -> tuple[Stage, ...]: ...

    @property
    @abstractmethod
    def dcs(self) -> tuple[DC, ...]: ...

    @abstractmethod
    def check(self, event: Recovery, night: Night) -> None: ...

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
    def twins(self) -> list["Lasting"]:
        """Its bearer's other injuries of the same file."""
        return [other for other in lasting(self.bearer) if other.affliction is self.affliction and other is not self]

    @property
    def numbered(self) -> str:
        """As the DM would type it."""
        return f"{self.name} ({self.nth})" if any(twin.name == self.name for twin in self.twins) else self.name

    def may_tend(self, healer: Character) -> bool:
        return True

    def counts(self, extended: bool) -> bool:
        """Whether such a rest brings its next check nearer."""
        return extended

    def due(self) -> list[Due]:
        return [Due(self.bearer.name, self, self.owed[0].day, checks=len(self.owed))] if self.owed else []

    def rests_to_cure(self, walk: Walk[Any]) -> Fraction | None:
        return walk.mean_rests(len(self.owed), self.every, self.rests % self.every)

    def moved(self, stage: int, steps: int) -> int | None:
        """The stage so many steps better than another, or None for the cure."""
        return None if steps > stage else min(stage - steps, self.worst)

    def move(self, steps: int) -> Staged:
        before, stage = self.stage, self.moved(self.stage, steps)
        if stage is None:
            self.bearer.injuries.remove(self)
            return Staged(None, moved=True)
        self.stage = stage
        if self.final:
            self.owed.clear()
        return Staged(self.present, moved=stage != before)

    def inflict(self) -> None:
        self.nth = max((twin.nth for twin in self.twins), default=0) + 1
        self.bearer.injuries.append(self)


def lasting(character: Character) -> list[Lasting]:
    return [injury for injury in character.injuries if isinstance(injury, Lasting)]


def pick(
    patient: Character, named: Named | None, fits: Callable[[Lasting], bool] = bool, unfit: Refusal | None = None
) -> Lasting:
    """The injury that an event means. `unfit` is raised if it names only injuries that don't fit."""
    injuries = [injury for injury in lasting(patient) if not named or injury.affliction is named.affliction]
    if named and named.nth:
        injuries = [injury for injury in injuries if injury.nth == named.nth]
    if not injuries:
        has = listed(injury.numbered for injury in lasting(patient))
        raise Refusal(
            f"{patient.name} has no {f'injury of the name {named.in_full}' if named else 'injury'}",
            f"{patient.name} has {has}." if has else "Check the name, and whether it has already healed.",
        )
    injuries = list(filter(fits, injuries))
    if unfit and not injuries:
        raise unfit
    if named:
        return min(injuries, key=lambda injury: injury.name.casefold() != named.typed.casefold())
    if len(injuries) > 1:
        names = listed(dict.fromkeys(injury.numbered for injury in injuries), "or")
        raise Refusal(f"{patient.name} has more than one injury that this could mean", f"Add `injury`: {names}.")
    return injuries[0]


class LastingKind(InjuryKind):
    extensions: ClassVar[Extensions] = {"injure": Injure, "recovery": Recovery, "ruling": Steps, "ritual": Steps}

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.nights = 0
        self.healers: dict[str, str] = {}  # Who last tended each patient.

    def own(self, character: Character) -> list[Lasting]:
        return [injury for injury in lasting(character) if injury.kind is self]

    def raised(self, character: Character) -> None:
        for injury in self.own(character):
            injury.owed.clear()

    def recover(self, patient: Character, event: Recovery) -> None:
        unfit = Refusal(
            f"no recovery check is due for {patient.name}{f' on {event.injury.typed}' if event.injury else ''}",
            "Checks fall due at rests, and none at a final stage. Log the `rest` before the check.",
        )
        injury = pick(patient, event.injury, lambda injury: bool(injury.owed), unfit)
        if event.heal and event.heal.roll and event.heal.by:
            injury.kind.healers[patient.name] = event.heal.by
        injury.check(event, injury.owed.pop(0))

    def change(self, patient: Character, event: Steps) -> None:
        injury = pick(patient, event.injury)
        opening = event.begin(self.game, patient)
        name, steps = injury.numbered, injury.stage + 1 if event.cure else event.steps
        self.game.emit(patient, *opening, Decreed(name, steps, injury.move(steps)))

    def rested(self, characters: list[Character], extended: bool, nights: int) -> None:
        first, self.nights = self.nights, self.nights + nights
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

    def lapse(self, injury: Lasting) -> None:
        checks, since = len(injury.owed), injury.owed[0].day
        self.game.warn(
            f"{counted(checks, 'check')} from {self.game.dated(since)} for {injury.bearer.name}'s {injury.numbered} "
            "went unrolled, and lapsed at this rest",
            "Log the `recovery` before this rest, or write the rests as one with `nights`.",
            "lapsed",
        )
        self.game.emit(injury.bearer, Lapsed(injury.numbered, checks, since))
