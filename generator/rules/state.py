"""How things stand at one moment of the replay, and what has been told so far."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from generator.rules.dice import Rolled, Tone
from generator.rules.difficulty import Safety
from generator.rules.log import Event, Place, Sheet, Wage
from generator.rules.problems import Problem, Refusal, Where
from generator.rules.words import full_date, near_date


class Outcome(NamedTuple):
    day: date
    where: Where | None  # None for what the calendar alone brought about.
    verb: str
    who: tuple[str, ...]
    title: str
    detail: str
    rolls: tuple[Rolled, ...]
    tone: Tone
    note: str
    dm: str


class Injury(ABC):
    since: date

    @property
    @abstractmethod
    def severity(self) -> str: ...

    @property
    @abstractmethod
    def label(self) -> str:
        """A few words for the roster."""

    @abstractmethod
    def facts(self) -> dict[str, object]:
        """What `status --json` says of it, beside its severity and date."""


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
        self.has_file = has_file
        self.joined = sheet.joined
        self.on_roster = start.hp is not None
        self.level = start.level
        self.hp = self.max_hp = start.hp or 0
        self.surges = self.max_surges = start.surges
        self.skills = dict(start.skills)
        self.trained = set(start.trained)
        self.hp_logged = date.min
        self.down_since: date | None = None
        self.failed_saves = 0
        self.died: date | None = None
        self.died_in: Where | None = None
        self.cause = ""
        self.retired: date | None = None
        self.injuries: list[Injury] = []
        self.place: Place | None = None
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
        if self.injuries:
            return "injured"
        if self.training:
            return "training"
        return "away" if self.absence else "fit"


@dataclass
class Encounter:
    name: str
    unfinished: bool = False
    carried_over: bool = False  # It began in an earlier entry.
    fought: bool = False  # The present entry has added to it.


@dataclass
class Hireling:
    name: str
    wage: Wage
    next_due: date
    owed: int = 0
    employed: bool = True


@dataclass
class Supply:
    name: str
    stock: int = 0
    per_week: int = 0
    next_use: date | None = None
    rate_set: Where | None = None  # Where running short is reported; None once it has been.


class LedgerLine(NamedTuple):
    day: date
    where: Where
    what: str
    copper: int
    balance: int


@dataclass
class Game:
    people: dict[str, Character]
    today: date = date.min
    encounter: Encounter | None = None
    safety: dict[str, Safety] = field(default_factory=dict)  # Places whose safety has changed, by file.
    treasury: int = 0
    ledger: list[LedgerLine] = field(default_factory=list)
    hirelings: dict[str, Hireling] = field(default_factory=dict)
    supplies: dict[str, Supply] = field(default_factory=dict)
    outcomes: list[Outcome] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    remarks: dict[str, str] = field(default_factory=dict)  # For the build's summary, by character.
    touched: set[str] = field(default_factory=set)  # Those whose status may have changed since it was last noted.
    event: Event | None = None  # The one being replayed.
    noted: Event | None = None  # The last whose note has been told.

    def active(self) -> list[Character]:
        """Those on the roster who have joined, and are neither dead nor retired."""
        today = self.today
        return [
            c
            for c in self.people.values()
            if c.on_roster and not (c.died or c.retired or (c.joined and c.joined > today))
        ]

    def person(self, name: str) -> Character:
        character = self.people.get(name)
        if character is None:
            raise Refusal(f"{name} has not been hired yet", "Log the `hire` before this event.")
        if character.joined and character.joined > self.today:
            raise Refusal(
                f"{name} doesn't join until {full_date(character.joined)}",
                "Correct `joined` in the character's file, or this entry's date.",
            )
        return character

    def living(self, name: str) -> Character:
        character = self.person(name)
        if character.died:
            raise Refusal(
                f"{name} died on {full_date(character.died)}",
                "Check the name and the earlier rolls, or log a `raise` before this event.",
            )
        if character.retired:
            raise Refusal(
                f"{name} retired on {full_date(character.retired)}",
                "Check the name. If the leave was not for good, log it as `away` instead of `retire`.",
            )
        return character

    def group(self, names: tuple[str, ...]) -> list[Character]:
        return [self.living(name) for name in names] if names else self.active()

    def present_hirelings(self) -> list[Hireling]:
        return [h for h in self.hirelings.values() if h.employed and not self.people[h.name].died]

    def payroll(self) -> list[Hireling]:
        """Present hirelings, and former ones who are still owed."""
        present = self.present_hirelings()
        return [hireling for hireling in self.hirelings.values() if hireling.owed > 0 or hireling in present]

    def accounts(self) -> list[Hireling]:
        """The payroll, and former hirelings who left with an advance."""
        present = self.present_hirelings()
        return [hireling for hireling in self.hirelings.values() if hireling.owed or hireling in present]

    def dated(self, day: date) -> str:
        return near_date(day, self.today)

    def safety_of(self, place: Place) -> Safety | None:
        return self.safety.get(place.file, place.safety)

    @property
    def where(self) -> Where:
        assert self.event, "only an event has a place in the log"
        return self.event.where

    def tell(
        self,
        who: Character | None,
        title: str,
        detail: str = "",
        *,
        rolls: tuple[Rolled, ...] = (),
        tone: Tone = "plain",
    ) -> None:
        self.tell_all([who] if who else [], title, detail, rolls=rolls, tone=tone)

    def tell_all(
        self,
        who: list[Character],
        title: str,
        detail: str = "",
        *,
        rolls: tuple[Rolled, ...] = (),
        tone: Tone = "plain",
    ) -> None:
        event = self.event
        note, dm = (event.note, event.dm) if event and event is not self.noted else ("", "")
        self.noted = event
        names = tuple(character.name for character in who)
        self.touched.update(names)
        where, verb = (event.where, event.verb) if event else (None, "")
        self.outcomes.append(Outcome(self.today, where, verb, names, title, detail.strip(), rolls, tone, note, dm))

    def warn(self, message: str, remedy: str, kind: str, where: Where | None = None) -> None:
        self.problems.append(Problem("warning", where or self.where, message, remedy, kind))
