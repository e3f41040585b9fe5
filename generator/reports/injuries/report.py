"""What pages, `status`, `new` and `odds` ask about an injury of any kind."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from datetime import date
from enum import IntEnum, auto
from fractions import Fraction
from typing import ClassVar, NamedTuple

from generator.language.locale import Locale
from generator.problems import Where
from generator.rules.dice.rolls import Rolled
from generator.rules.engine.character import Due, Injury, Slot
from generator.rules.engine.feature import InjuryKind
from generator.rules.engine.game import Game
from generator.rules.injuries.checks import Lack
from generator.rules.injuries.waiting import WaitingAid
from generator.rules.tables.table import Table


class Form(NamedTuple):
    """An event for the DM to fill in. None is a blank. With no fields, it is only a reminder."""

    comment: str
    fields: dict[str, object]
    injury: Injury | None = None
    against: str = ""  # Its DCs, in words.
    day: date = date.min  # On which it is due.
    week: int = 0  # Its round of a challenge.
    is_late: bool = False  # Without `week`, an event would go to another round.
    is_owed: bool = True  # False if it is only there to take the rest of a roll that is settled.
    takes_one: bool = False  # Heal is rolled instead of Endurance.
    begun_at: Where | None = None  # The event that has its first parts.
    upcoming: "Form | None" = None  # For a reminder, the form that it waits for.
    fewest_to_decide: int = 0  # How few checks could win or lose its challenge.
    progress: str = ""  # Sentences on how the recovery stands.
    table: Table | None = None  # The one that it is rolled on.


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


def lack_text(lack: Lack, locale: Locale) -> str:
    key = locale.terms.skill_key(lack.skill)
    return locale.say(
        "Add %(skill)s to %(key)s in %(name)s's file under %(folder)s.",
        skill=key,
        key="start.skills",
        name=lack.name,
        folder="content/characters/",
    )


class Gravity(IntEnum):
    """The order in which a character's injuries are shown, the gravest first."""

    MAY_KILL = auto()
    KEEPS_OUT = auto()
    SEVERE = auto()
    SIGNIFICANT = auto()
    MODERATE = auto()
    PASSING = auto()
    SCAR = auto()


class InjuryReport(ABC):
    partial: ClassVar[str]  # Its template, under injuries/.
    kind: ClassVar[type[InjuryKind]]

    def __init__(self, game: Game, injury: Injury, locale: Locale, with_odds: bool) -> None:
        self.game = game
        self.injury = injury
        self.with_odds = with_odds
        self.locale = locale
        self.say = locale.say
        self.skill = locale.skill

    def dated(self, day: date) -> str:
        return self.locale.near_date(day, self.game.today)

    @property
    @abstractmethod
    def label(self) -> str:
        """A few words for the roster."""

    @property
    @abstractmethod
    def penalty(self) -> str: ...

    @property
    @abstractmethod
    def gravity(self) -> Gravity: ...

    @property
    def waiting(self) -> list[tuple[Slot, Rolled]]:
        """The aid that is rolled for its checks still to come."""
        held = self.game.feature(WaitingAid).held
        slots = [slot for slot in held if slot.injury is self.injury and self.injury.may_still_roll(slot)]
        return [(slot, waiting.rolled) for slot in slots for waiting in held[slot].values()]

    @property
    def summary(self) -> str:
        """What more a player would ask."""
        return self.penalty

    @property
    def state(self) -> str:
        """Its label, with any day that matters."""
        ends_on = self.injury.ends_on
        return (
            self.say("%(injury)s until %(date)s", injury=self.label, date=self.dated(ends_on))
            if ends_on
            else self.label
        )

    @property
    def deadline(self) -> str:
        """When it will kill, if it will."""
        return ""

    @property
    def aggravated_by(self) -> str:
        return ""

    @property
    def missing(self) -> tuple[Lack, ...]:
        """What the DM must add before the odds are known."""
        return ()

    @property
    def lacks(self) -> tuple[str, ...]:
        """The same, in words."""
        return tuple(lack_text(lack, self.locale) for lack in self.missing)

    @property
    def helpers(self) -> list[tuple[str, str]]:
        """Who is expected to roll for it next, and what."""
        return []

    def under_way(self) -> list[Form]:
        """While the replay is paused, a form for the rest of each roll that was begun today."""
        return []

    def ask(self, due: Due) -> Asked:
        """Word a due roll. Only a kind that has rolls is asked."""
        raise NotImplementedError
