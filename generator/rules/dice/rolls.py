"""Rolls as they are logged, what the house rules add to them, and how they come out."""

from enum import Enum, auto
from typing import NamedTuple

from generator.rules.dice.difficulty import DC

D20 = range(1, 21)


class Verdict(Enum):
    """What the DM writes when the dice weren't kept."""

    PASSED = "passed"
    MAINTAINED = "maintained"
    FAILED = "failed"


class Roll(NamedTuple):
    terms: tuple[int, ...] = ()
    verdict: Verdict | None = None

    def meets(self, dc: int, bonus: int = 0) -> bool:
        if self.verdict:
            return self.verdict is Verdict.PASSED
        return sum(self.terms) + bonus >= dc


class Test(Enum):
    """What a roll is made for."""

    ENDURANCE = "endurance"
    HEAL = "heal"
    NATURE = "nature"
    AID = "aid"
    FIRST_AID = "first_aid"
    SAVE = "save"
    DEATH_SAVE = "death_save"
    EXAMINATION = "mortal_wounds"
    TABLE = "injury_roll"


class Reason(Enum):
    """Why the house rules add to a roll."""

    AID = auto()
    FIRST_AID = auto()
    STRONG_PATIENT = auto()
    TRAINED_EXAMINER = auto()
    BLOODIED = auto()
    DROPPED = auto()
    LATER_DROP = auto()
    THE_DM = auto()
    INJURIES = auto()
    BELOW_ZERO = auto()


class Result(Enum):
    SUCCESS = auto()
    FAILURE = auto()
    NOT_NEEDED = auto()
    IMPROVES = auto()
    MAINTAINS = auto()
    WORSENS = auto()
    NO_EFFECT = auto()
    HELPS = auto()  # The roll decides nothing itself, but `gives` something to another.
    ROW = auto()  # Of a table.
    DEAD = "dead"
    GRIEVOUS = "grievous"
    SERIOUS = "serious"
    WOUNDED = "wounded"
    UP = "up"


class Modifier(NamedTuple):
    amount: int
    reason: Reason
    nth: int = 0  # Which drop it is for, or how many injuries or hit points.


def total(modifiers: tuple[Modifier, ...]) -> int:
    return sum(modifier.amount for modifier in modifiers)


class Rolled(NamedTuple):
    """One roll and all that decided it."""

    test: Test
    by: str | None
    roll: Roll
    modifiers: tuple[Modifier, ...] = ()
    aid: tuple["Rolled", ...] = ()
    dcs: tuple[DC, ...] = ()
    result: Result = Result.NOT_NEEDED
    gives: int = 0
    skill: str = ""  # For aid, where the helper named one.
    table: str = ""
    row: str = ""

    @property
    def total(self) -> int:
        return sum(self.roll.terms) + total(self.modifiers)

    @property
    def succeeded(self) -> bool:
        return self.result is Result.SUCCESS

    def against(self, dc: DC) -> "Rolled":
        meets = self.roll.meets(dc.value, total(self.modifiers))
        return self._replace(dcs=(dc,), result=Result.SUCCESS if meets else Result.FAILURE)
