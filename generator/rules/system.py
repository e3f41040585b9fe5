"""The protocol that an injury system follows."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from datetime import date
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar, cast

from generator.rules.dice import Verdict
from generator.rules.log import Affliction, Event, Options
from generator.rules.odds import Care, Odds
from generator.rules.state import Character, Game, Injury

Day = date  # Inside Due, `date` is a field.
InjuryT = TypeVar("InjuryT", bound=Injury)
Handlers = dict[type[Event], Callable[[Any, Any], None]]


class Form(NamedTuple):
    """An event for the DM to fill in. None is a blank. With no fields, it is only a reminder."""

    comment: str
    fields: dict[str, object]


class Due(NamedTuple):
    who: str
    roll: str
    date: date
    overdue: bool
    title: str
    dcs: str
    forms: tuple[Form, ...]
    injury: str | None = None
    checks: int | None = None
    deadline: Day | None = None  # The day after which it is overdue, if there is one.
    optional: bool = False  # Checks that may still be made, and that nobody owes.


class Penalty(NamedTuple):
    effect: str
    source: str


class Prognosis(NamedTuple):
    """A patient's outlook. `detail` is the system's own, and only its template partial reads it."""

    summary: str
    detail: object
    lacks: tuple[str, ...] = ()  # What the DM must add before the odds are known.


class System(ABC, Generic[InjuryT]):
    name: ClassVar[str]
    title: ClassVar[str]
    handlers: ClassVar[Handlers]
    fall_hint: ClassVar[str]  # How to log a fall, for a new entry's comments.
    option_type: ClassVar[type[Options]] = Options
    affliction_type: ClassVar[type[Affliction] | None] = None
    verdicts: ClassVar[tuple[Verdict, ...]] = (Verdict.PASSED, Verdict.FAILED)

    def __init__(self, game: Game, options: Options) -> None:
        self.game = game
        self.options = options

    def injuries(self, character: Character) -> list[InjuryT]:
        return cast(list[InjuryT], character.injuries)

    # What the common ground tells a system.

    def day_begins(self) -> None:
        """The date has moved on."""

    def encounter_begins(self) -> None:
        """A new fight is open."""

    def encounter_ends(self) -> None:
        """The open fight is over."""

    def rested(self, characters: list[Character], extended: bool, nights: int) -> None:
        """A `rest` event has been replayed."""

    @abstractmethod
    def raised(self, character: Character) -> None:
        """The character lives again."""

    # What the common ground asks of it.

    def can_heal(self, character: Character) -> bool:
        return True

    def hp_cap(self, character: Character) -> int | None:
        return None

    def laid_up(self, character: Character, day: date) -> bool:
        """Whether injuries keep the character from adventuring on a day, today or later, if nothing more is logged."""
        return False

    def recovers_on(self, character: Character) -> date | None:
        """The day on which an injury will end by itself."""
        return None

    @abstractmethod
    def due(self, character: Character) -> list[Due]: ...

    @abstractmethod
    def penalties(self, character: Character) -> list[Penalty]: ...

    @abstractmethod
    def odds(self, character: Character, care: Care) -> Odds: ...

    @abstractmethod
    def prognosis(self, character: Character, with_odds: bool) -> Prognosis:
        """For a living character with an injury."""

    def can_adventure(self, character: Character, day: date | None = None) -> bool:
        day = day or self.game.today
        training, absence = character.training, character.absence
        return not (
            character.died
            or character.retired
            or character.down_since
            or (training and training.until > day)
            or (absence and (absence.until is None or absence.until > day))
            or (character.injuries and self.laid_up(character, day))
        )


AnySystem = System[Any]
