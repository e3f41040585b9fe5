"""A character as they stand at one moment of the replay, and what every kind of injury must answer."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from datetime import date
from typing import NamedTuple

from generator.problems import Where
from generator.rules.engine.facts import CauseOfDeath
from generator.rules.engine.log import Place, Sheet, record


class Due(NamedTuple):
    """A roll that is owed, or may still be made."""

    who: str
    verb: str  # Of the event that logs it.
    day: date
    injury: "Injury | None" = None  # The one that it is rolled for.
    deadline: date | None = None  # The day after which it is overdue, if there is one.
    checks: int | None = None  # How many are owed for rests.
    optional: bool = False
    table: str = ""  # The one that it is rolled on.


class Slot(NamedTuple):
    """One check of one round of a recovery."""

    injury: "Injury"
    round: int
    skill: str


@record
class Injury(ABC):
    bearer: "Character"
    since: date

    @abstractmethod
    def json(self) -> dict[str, object]: ...

    @property
    def ends_on(self) -> date | None:
        """The day on which it will end by itself."""
        return None

    @property
    def kills_on(self) -> date | None:
        """The day on which it will kill, unless it is cured."""
        return None

    @property
    def weighs_on_tables(self) -> bool:
        """Whether a table's `per_injury` counts it."""
        return True

    @property
    def is_waited_for(self) -> bool:
        """Whether its end is a part of the day on which its bearer is free again."""
        return self.benches(date.max) or self.ends_on is not None

    @property
    def is_scar(self) -> bool:
        """It never heals, and so doesn't make its bearer count as injured."""
        return False

    @property
    def hp_cap(self) -> int | None:
        return None

    def benches(self, day: date) -> bool:
        """Whether it keeps its bearer from adventuring on a day, today or later, if nothing more is logged."""
        return False

    def due(self) -> list[Due]:
        return []

    @property
    def is_open(self) -> bool:
        """Whether it is still to be recovered from."""
        return self in self.bearer.injuries and not (self.bearer.died or self.bearer.retired)

    def last_day_of(self, slot: Slot) -> date:
        """The day by which a check belongs, however late it is logged."""
        return date.max

    def may_still_roll(self, slot: Slot) -> bool:
        """Whether a check that aid is waiting for may yet be made."""
        return False


class Ending(NamedTuple):
    """How an injury was cured, for the rolls that are logged after it."""

    injury: Injury
    day: date
    where: Where | None  # None if it ran its course.
    verb: str


class Death(NamedTuple):
    """What a ruling needs to strike a death out."""

    day: date
    happenings: list[int]  # The one that tells of it, and any that only gave its cause.
    preset: object
    encounter: object  # The one that was open, if any was.
    undo: Callable[[], None]


class Training(NamedTuple):
    until: date
    subject: str
    skills: dict[str, int]
    trained: tuple[str, ...]


class Absence(NamedTuple):
    until: date | None
    why: str


class Character:
    def __init__(self, sheet: Sheet, *, has_file: bool = True) -> None:
        start = sheet.start
        self.name = sheet.name
        self.start = start
        self.has_file = has_file
        self.joined = sheet.joined
        self.on_roster = start.hp is not None
        self.level = start.level
        self.hp = self.max_hp = start.hp or 0
        self.surges = self.max_surges = start.surges
        self._uncounted_surges: int | None = None  # The maximum, while the rules have none.
        self.skills = dict(start.skills)
        self.trained = set(start.trained)
        self.hp_logged = date.min
        self.down_since: date | None = None
        self.failed_saves = 0
        self.died: date | None = None
        self.died_in: Where | None = None
        self.cause: CauseOfDeath = ""
        self.death: Death | None = None
        self.endings: list[Ending] = []
        self.retired: date | None = None
        self.injuries: list[Injury] = []
        self.place: Place | None = None
        self.placed_on = date.min
        self.placed_since_fall = False
        self.training: Training | None = None
        self.absence: Absence | None = None
        self.freed: date | None = None  # When training or an absence last ran its course.

    @property
    def bloodied(self) -> int:
        return self.max_hp // 2

    @property
    def surge_value(self) -> int:
        return self.max_hp // 4

    @property
    def status(self) -> str:
        if self.died:
            return "dead"
        if self.retired:
            return "retired"
        if self.down_since:
            return "down"
        if any(not injury.is_scar for injury in self.injuries):
            return "injured"
        if self.training:
            return "training"
        return "away" if self.absence else "fit"

    @property
    def hp_cap(self) -> int | None:
        return min((cap for injury in self.injuries if (cap := injury.hp_cap) is not None), default=None)

    @property
    def ceiling(self) -> int:
        """The most hit points that they can have now."""
        cap = self.hp_cap if self.injuries else None
        return self.max_hp if cap is None else cap

    def is_laid_up(self, day: date) -> bool:
        return any(injury.benches(day) for injury in self.injuries)

    def can_adventure(self, day: date) -> bool:
        """On a day, today or later, if nothing more is logged."""
        if self.died or self.retired or self.down_since:
            return False
        if self.training and self.training.until > day:
            return False
        if self.absence and (self.absence.until is None or self.absence.until > day):
            return False
        return not self.is_laid_up(day)

    def count_surges(self, counted: bool) -> None:
        """A sheet's surges are put by under rules that have none."""
        if counted and self._uncounted_surges is not None:
            self.surges = self.max_surges = self._uncounted_surges
            self._uncounted_surges = None
        elif not counted and self.max_surges is not None:
            self._uncounted_surges = self.max_surges
            self.surges = self.max_surges = None

    def set_hp(self, hp: int, today: date) -> None:
        self.hp = hp
        self.hp_logged = today
        self.down_since = None if hp > 0 else self.down_since or today
