"""What pages, `status`, `new` and `odds` ask about an injury of any kind."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from fractions import Fraction
from typing import ClassVar, NamedTuple

from generator.rules.engine.character import Due, Injury


class Form(NamedTuple):
    """An event for the DM to fill in. None is a blank. With no fields, it is only a reminder."""

    comment: str
    fields: dict[str, object]


class Asked(NamedTuple):
    """A due roll in words."""

    title: str
    dcs: str
    forms: tuple[Form, ...]


class Odds(NamedTuple):
    title: str
    columns: tuple[str, ...]
    rows: Sequence[tuple[str, ...]]
    json: dict[str, object]


def number(value: Fraction | None) -> float | None:
    return None if value is None else float(value)


class InjuryReport(ABC):
    partial: ClassVar[str]  # Its template, under injuries/.
    injury: Injury

    @property
    @abstractmethod
    def label(self) -> str:
        """A few words for the roster."""

    @property
    @abstractmethod
    def penalty(self) -> str: ...

    @property
    def summary(self) -> str:
        """What more a player would ask."""
        return self.penalty

    @property
    def lacks(self) -> tuple[str, ...]:
        """What the DM must add before the odds are known."""
        return ()

    @property
    def helpers(self) -> list[tuple[str, str]]:
        """Who is expected to roll for it next, and what."""
        return []

    def ask(self, due: Due) -> Asked:
        """For a kind that has rolls."""
        raise NotImplementedError
