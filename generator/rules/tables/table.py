"""A table of injuries as its file gives it: dice, modifiers and rows."""

from bisect import bisect_left
from functools import cached_property
from itertools import pairwise
from typing import Annotated

from generator.problems import Refusal
from generator.public import BLANK, Public
from generator.rules.dice.pools import Dice
from generator.rules.engine.log import (
    Affliction,
    Band,
    Holds,
    LastsInFile,
    Name,
    Named,
    Positive,
    RolledLasts,
    Rows,
    TableName,
    record,
)
from generator.rules.injuries.condition import ConditionSpec, Fate, refuse_timeless_death
from generator.rules.injuries.stacking import StackSpec
from generator.rules.injuries.track import Track

MOST_ROWS = 1000
LONGEST_CHAIN = 10  # Tables, each leading to the next.
MOST_FATAL_STACKS = 3  # In rows that lead on. The odds must follow every mix of their levels.
PerPoint = Annotated[int, range(-99, 100)]


@record
class Row:
    roll: Band
    name: Name = BLANK
    dead: bool = False
    lasts: LastsInFile | None = None
    effect: Public = BLANK
    benched: bool = False
    then: Fate | None = None
    injury: Named | None = None
    hp: Positive | None = None
    table: TableName | None = None
    # What later events name its own condition by. Reading supplies it once the catalogue is known.
    known_as: Annotated[Affliction | None, Holds.NOT_TYPED] = None

    def __post_init__(self) -> None:
        others = [
            key
            for key in ("lasts", "benched", "then", "injury", "hp", "table")
            if getattr(self, key) not in (None, False)
        ]
        if self.dead and others:
            raise Refusal(f"a row that kills has no use for `{others[0]}`", "Keep one of the two.", field=(others[0],))
        self.name = self.name or (self.injury.affliction.name if self.injury else self.table) or BLANK
        if not self.name:
            raise Refusal("this row has no `name`", "Give it one, or an `injury` or a `table`.")
        if self.benched and self.lasts is None:
            raise Refusal("nothing says how long this row benches anyone", "Add `lasts`.", field=("benched",))
        refuse_timeless_death(self.lasts, self.then)
        given = self.injury.affliction if self.injury else None
        if given and not isinstance(given, Track | ConditionSpec | StackSpec):
            remedy = "Name a file with `stages`, `lasts` or `levels`."
            raise Refusal(f"{given.name} is no track or condition of the catalogue", remedy, field=("injury",))
        if (
            isinstance(given, ConditionSpec)
            and isinstance(given.lasts, RolledLasts)
            and isinstance(self.lasts, RolledLasts)
        ):
            remedy = "An event has one `lasts`, so give one of them a fixed time."
            raise Refusal(f"both this row and {given.name} have dice to roll", remedy, field=("lasts",))

    @property
    def injuries_added(self) -> int:
        """How many more its bearer then has, as `per_injury` counts them."""
        has_another = self.injury is not None and not isinstance(self.injury.affliction, StackSpec)
        return (self.lasts is not None) + has_another

    @property
    def fatal_stack(self) -> StackSpec | None:
        """The condition of which it gives a level, if some level of that kills."""
        given = self.injury.affliction if self.injury else None
        return given if isinstance(given, StackSpec) and given.fatal_level else None

    @property
    def imperils(self) -> bool:
        """Whether it leaves a condition that kills unless it is cured."""
        given = self.injury.affliction if self.injury else None
        return bool(self.then or (isinstance(given, ConditionSpec) and given.then))


@record
class Table(Affliction):
    kind = "table"
    number: Annotated[Rows | None, Holds.NOT_TYPED] = None
    dice: Dice
    per_injury: PerPoint = 0
    per_hp_below_zero: PerPoint = 0
    rows: tuple[Row, ...]  # As the file has them.

    def __post_init__(self) -> None:
        if len(self.rows) > MOST_ROWS:
            raise Refusal(f"this table has {len(self.rows):,} rows", f"The limit is {MOST_ROWS:,}.", field=("rows",))
        for low, high in pairwise(self.rising):
            place = (
                ("rows", max(self.rows.index(low), self.rows.index(high)))
                if low.roll.last + 1 != high.roll.first
                else ()
            )
            if low.roll.last >= high.roll.first:
                raise Refusal(f"the rows for {low.roll} and {high.roll} overlap", "Correct one of them.", field=place)
            if place:
                gap = Band(low.roll.last + 1, high.roll.first - 1)
                remedy = "Add one, or widen a row beside it."
                if self.dice.faces == (66,):
                    remedy = "For two d6 as tens and units, number the rows from 1 to 36, with `dice: d36`."
                raise Refusal(f"no row is for a total of {gap}", remedy, field=place)

    @cached_property
    def rising(self) -> list[Row]:
        return sorted(self.rows, key=lambda row: row.roll)

    @cached_property
    def bounds(self) -> list[int]:
        """The highest total of each row but the last, from the lowest up."""
        return [row.roll.last for row in self.rising[:-1]]

    def row_for(self, total: int) -> Row:
        """A total past either end takes the end row."""
        return self.rising[bisect_left(self.bounds, total)]

    def modifiers(self, injuries: int, depth: int) -> tuple[int, int]:
        """For so many injuries, and for so many hit points below 0."""
        return self.per_injury * injuries, self.per_hp_below_zero * depth
