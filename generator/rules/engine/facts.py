"""What the replay gives out: facts, with no words in them. Each feature declares its own, as named tuples."""

from datetime import date
from enum import Enum, auto
from typing import Any, NamedTuple

from generator.problems import Where
from generator.rules.dice.rolls import Rolled

Fact = tuple[Any, ...]


class Happening(NamedTuple):
    """What one event, or the calendar alone, did to someone or to the company."""

    day: date
    where: Where | None  # None for what the calendar alone brought about.
    verb: str
    who: tuple[str, ...]
    facts: tuple[Fact, ...]
    rolls: tuple[Rolled, ...]
    note: str
    dm: str


class Cause(Enum):
    """How the rules themselves can kill."""

    MORTAL_WOUNDS = auto()
    FAILED_RECOVERY = auto()
    DAMAGE = auto()


class FailedSaves(NamedTuple):
    failures: int


CauseOfDeath = Cause | FailedSaves | str  # Text is the DM's own words.
