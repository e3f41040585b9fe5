"""What the replay gives out: facts, with no words in them. Each feature declares its own."""

from datetime import date
from enum import Enum, auto
from typing import ClassVar, NamedTuple, dataclass_transform

from generator.problems import Where
from generator.rules.dice.rolls import Rolled
from generator.rules.engine.log import Thrown


@dataclass_transform(frozen_default=True)
class Fact:
    """A frozen value, declared as a dataclass is. Every command imports them all, and real dataclasses are slow."""

    __match_args__: ClassVar[tuple[str, ...]] = ()

    def __init_subclass__(cls) -> None:
        cls.__match_args__ = tuple(cls.__annotations__)  # type: ignore[misc]

    def __init__(self, *values: object, **named: object) -> None:
        for i, value in enumerate(values):
            named[self.__match_args__[i]] = value
        self.__dict__.update(named)

    def __setattr__(self, name: str, value: object = None) -> None:
        raise AttributeError(name)

    __delattr__ = __setattr__

    def _values(self) -> tuple[object, ...]:
        return tuple(getattr(self, name) for name in self.__match_args__)

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and other._values() == self._values()

    def __hash__(self) -> int:
        return hash(self._values())

    def __repr__(self) -> str:
        return f"{type(self).__name__}{self._values()}"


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
    thrown: tuple[Thrown, ...] = ()


class Cause(Enum):
    """How the rules themselves can kill."""

    MORTAL_WOUNDS = auto()
    FAILED_RECOVERY = auto()
    DAMAGE = auto()


class FailedSaves(NamedTuple):
    failures: int


class Succumbed(NamedTuple):
    condition: str


class SlainByRow(NamedTuple):
    table: str
    row: str


CauseOfDeath = Cause | FailedSaves | Succumbed | SlainByRow | str  # Text is the DM's own words.
