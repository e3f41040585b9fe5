"""What the core is given: sheets, entries and the parts that events are made of.

Reading builds these records from their annotations. A field with a default is optional, a `Holds` in `Annotated`
says what it holds, a range bounds a number, and `__post_init__` refuses what can't go together.
"""

from dataclasses import dataclass, field
from datetime import date
from enum import Enum, auto
from typing import Annotated, ClassVar, NamedTuple, TypeVar, dataclass_transform

from generator.problems import Problem, Refusal, Where
from generator.public import BLANK, Public
from generator.rules.dice.difficulty import TOP_LEVEL, DCTable, Difficulty, Safety
from generator.rules.dice.pools import Dice
from generator.rules.dice.rolls import Roll


class Holds(Enum):
    """What a field holds, where its Python type doesn't say. Reading has a field type for each."""

    ROSTER_MEMBER = auto()
    ANYONE = auto()
    NEW_HIRELING = auto()
    GROUP = auto()
    HIRELINGS = auto()
    HOLDER = auto()
    MARKDOWN = auto()
    WORDS = auto()
    HEADING = auto()
    NAME = auto()
    DMS_NOTE = auto()
    MONTHS = auto()
    SKILLS = auto()
    TRAINED = auto()
    SAVE = auto()
    BARE_D20 = auto()
    MONEY = auto()
    TARGET = auto()
    REST = auto()
    DROP_SAVES = auto()
    XP_TABLE = auto()
    CHANGES = auto()
    LASTS_IN_FILE = auto()
    GIVEN_LASTS = auto()
    TABLE = auto()
    TABLE_OR_NONE = auto()
    LEVELS = auto()
    ROLLED = auto()
    NOT_TYPED = auto()  # Reading supplies it, and it is no key.


Who = Annotated[str, Holds.ROSTER_MEMBER]
Anyone = Annotated[str, Holds.ANYONE]  # A character on the roster or off it, or a hireling.
Group = Annotated[tuple[str, ...], Holds.GROUP]  # Empty for `all`, or else names or PARTY.
HirelingNames = Annotated[tuple[str, ...], Holds.HIRELINGS]  # Empty for `all`.
Holder = Annotated[str, Holds.HOLDER]  # A character on the roster, or COMPANY.
Words = Annotated[Public, Holds.WORDS]  # A few words. A bare Public is prose.
Heading = Annotated[Public, Holds.HEADING]
Name = Annotated[Public, Holds.NAME]  # Of an item, a quest or the like. It is never empty.
TableName = Annotated[Public, Holds.TABLE]
Trained = Annotated[tuple[str, ...], Holds.TRAINED]
Skills = Annotated[dict[str, int], Holds.SKILLS]
Save = Annotated[Roll, Holds.SAVE]  # A roll with one DC, which can't be `maintained`.
Money = Annotated[int, Holds.MONEY]  # In copper pieces.
Level = Annotated[int, range(1, TOP_LEVEL + 1)]
Count = Annotated[int, range(1_000_000)]
Positive = Annotated[int, range(1, 10_000)]
HitPoints = Annotated[int, range(-9_999, 10_000)]
Points = Annotated[int, range(100_000_000)]
Bonus = Annotated[int, range(-20, 21)]
OwnDC = Annotated[int, range(1, 100)]
Target = Annotated[Difficulty | int, Holds.TARGET]

COMPANY = ""
PARTY = ("",)  # No name is empty.

T = TypeVar("T")


@dataclass_transform(kw_only_default=True, eq_default=False, field_specifiers=(field,))
def record(kind: type[T]) -> type[T]:
    """A dataclass with only its __init__. There are dozens, and every command would wait for their other methods."""
    kind.__doc__ = kind.__doc__ or kind.__name__
    return dataclass(kw_only=True, eq=False, repr=False)(kind)


class Place(NamedTuple):
    name: str
    safety: Safety | None
    file: str = ""  # Empty for a bare word of safety, such as "camp".


class Period(NamedTuple):
    """A stretch of the clock's days, or of logged rests."""

    days: int = 0
    rests: int = 0
    short_rests: bool = False  # They count too.


class Lasts(NamedTuple):
    """With none of these, until it is cured."""

    days: int = 0
    rests: int = 0
    forever: bool = False
    encounter: bool = False


class RolledLasts(NamedTuple):
    """Such as 2d4 weeks."""

    dice: Dice
    unit: Lasts
    unit_name: str
    most: int  # Of that unit.

    def __str__(self) -> str:
        return f"{self.dice} {self.unit_name}s"

    def times(self, count: int) -> Lasts:
        return Lasts(self.unit.days * count, self.unit.rests * count)


LastsInFile = Annotated[Lasts | RolledLasts, Holds.LASTS_IN_FILE]
GivenLasts = Annotated[Lasts | int, Holds.GIVEN_LASTS]  # A number is what the file's dice came to.
OPEN_END = 10**9


class Band(NamedTuple):
    """The totals that one row of a table is for. An end that is open is OPEN_END away."""

    first: int
    last: int

    def __str__(self) -> str:
        first, last = (str(end).replace("-", "−") for end in self)
        if self.first == -OPEN_END:
            return f"{last} or less"
        if self.last == OPEN_END:
            return f"{first} or more"
        if self.first == self.last:
            return first
        return f"{first} to {last}" if self.first < 0 else f"{first}–{last}"


class Rows(NamedTuple):
    """The faces of a die that give one injury of a random table."""

    first: int
    last: int

    def __str__(self) -> str:
        return f"{self.first}–{self.last}" if self.last > self.first else str(self.first)

    @property
    def faces(self) -> range:
        return range(self.first, self.last + 1)


class Wage(NamedTuple):
    copper: int
    days: int


@record
class Affliction:
    """One file of the DM's catalogue."""

    kind: ClassVar[str] = ""  # Empty for an injury that an event makes up.
    name: Annotated[Public, Holds.NOT_TYPED]
    file: Annotated[str, Holds.NOT_TYPED]
    number: Rows | None = None  # Its place in a random table, which no other may share.

    @property
    def other_names(self) -> tuple[str, ...]:
        return tuple(map(str, self.number.faces)) if self.number else ()

    def check_against(self, table: DCTable) -> None:
        """Refuse what can't work with the campaign's DCs."""


class Named(NamedTuple):
    """An injury as an event names it."""

    affliction: Affliction
    typed: str
    nth: int = 0  # As in "Knee (2)", for one of several.

    @property
    def in_full(self) -> str:
        return f"{self.typed} ({self.nth})" if self.nth else self.typed


@record
class Start:
    level: Level = 1
    hp: Positive | None = None
    surges: Count | None = None
    skills: Skills = field(default_factory=dict)
    trained: Trained = ()
    xp: Points | None = None
    purse: Money = 0


class Sheet(NamedTuple):
    name: str
    start: Start
    joined: date | None = None


@record
class Aid:
    by: Anyone | None = None
    roll: Save | None = None
    skill: Words | None = None

    def __post_init__(self) -> None:
        if self.roll and not self.by:
            raise Refusal("this aid doesn't say who gave it", "Write it as {by: NAME, roll: 12}.")


@record
class Check:
    roll: Roll | None = None
    by: Anyone | None = None
    aid: tuple[Aid, ...] = ()


class Thrown(NamedTuple):
    """A field of an event whose dice the program threw."""

    field: str
    aider: str = ""  # If it was the aid to that check.


@record
class Event:
    """The first field that a subclass adds takes the verb's own value."""

    verb: ClassVar[str]
    adds_skill: ClassVar[tuple[str, str] | None] = None  # To its `roll`: the field that says whose, and which.
    ignored: ClassVar[tuple[str, ...]] = ()  # Fields that it takes, and that do nothing under its rules.
    is_another_spelling: ClassVar[bool] = False  # Of a verb, so that no list of them needs it.
    where: Where
    note: Annotated[Public, Holds.MARKDOWN] = BLANK
    dm: Annotated[str, Holds.DMS_NOTE] = ""  # Filled in the DM's view alone.
    rolled: Annotated[tuple[Thrown, ...], Holds.ROLLED] = ()

    @property
    def blank(self) -> bool:
        """Whether this is a form that nobody has filled in yet."""
        return False


class LogEntry(NamedTuple):
    file: str
    day: date
    events: tuple[Event, ...]
    party: Group | None = None
    party_line: int = 1
    hirelings: tuple[str, ...] = ()  # Those of the party who have no sheet, and whom this entry doesn't hire.
    strangers: tuple[Problem, ...] = ()  # What is wrong with each name in the party that fits nobody.
    is_hidden: bool = False  # Its party is known only for the events that name it.
