"""The exact odds of a table, and of all the tables that it leads to."""

from collections import defaultdict
from collections.abc import Mapping
from fractions import Fraction
from functools import cache
from operator import sub
from typing import NamedTuple

from generator.rules.engine.character import Character
from generator.rules.injuries.stacking import Stack, StackSpec
from generator.rules.tables.rolls import injuries_of
from generator.rules.tables.table import Row, Table


class Fates(NamedTuple):
    """Of a roll and all that follow from it."""

    survive: Fraction
    in_peril: Fraction  # Of living, but with a condition that kills unless it is cured.


def row_ways(table: Table, modifier: int) -> list[int]:
    """For each row from the lowest up, the number of throws that give it."""
    up_to_each = table.dice.ways_up_to([last - modifier for last in table.bounds])
    return list(map(sub, [*up_to_each, table.dice.throws], [0, *up_to_each]))


def row_chances(table: Table, modifier: int) -> dict[Row, Fraction]:
    throws = table.dice.throws
    return {row: Fraction(ways, throws) for row, ways in zip(table.rising, row_ways(table, modifier), strict=True)}


class _Onward(NamedTuple):
    """All that matters of a row that doesn't kill."""

    table: str | None
    injuries_added: int
    imperils: bool
    stack: StackSpec | None  # A condition that kills at some level, of which it gives one.


def _rows_by_onward(table: Table) -> dict[_Onward, list[int]]:
    """Rows that lead on in the same way, by their places. They are added up in whole numbers, which is far quicker."""
    places = defaultdict(list)
    for place, row in enumerate(table.rising):
        if not row.dead:
            places[_Onward(row.table, row.injuries_added if row.table else 0, row.imperils, row.fatal_stack)].append(
                place
            )
    return places


class _Roller(NamedTuple):
    """All that matters of whoever rolls."""

    injuries: int
    depth: int
    levels: tuple[str, ...]  # Each condition with levels, once for each level reached, in the order of their files.


class Chains:
    """It remembers what it has worked out, since many rows and many characters lead to the same rolls."""

    def __init__(self, tables: Mapping[str, Table]) -> None:
        self._tables = tables
        self._fates = cache(self._work_out)
        self._rows_by_onward = cache(_rows_by_onward)

    def fates(self, table: Table, character: Character, depth: int) -> Fates:
        stacks = [injury for injury in character.injuries if isinstance(injury, Stack)]
        levels = sorted(stack.affliction.file for stack in stacks for _ in stack.reached)
        return self._fates(table, _Roller(injuries_of(character), depth, tuple(levels)))

    def _work_out(self, table: Table, roller: _Roller) -> Fates:
        ways_by_row = row_ways(table, sum(table.modifiers(roller.injuries, roller.depth)))
        survive = in_peril = Fraction()
        for onward, places in self._rows_by_onward(table).items():
            if ways := sum([ways_by_row[place] for place in places]):
                then = self._after(onward, roller)
                survive += ways * then.survive
                in_peril += ways * (then.survive if onward.imperils else then.in_peril)
        return Fates(survive / table.dice.throws, in_peril / table.dice.throws)

    def _after(self, row: _Onward, roller: _Roller) -> Fates:
        """What a row leaves counts against the next roll, as it does in the replay."""
        levels = roller.levels
        if row.stack:
            levels = tuple(sorted((*levels, row.stack.file)))
            if levels.count(row.stack.file) == row.stack.fatal_level:
                return Fates(Fraction(), Fraction())
        if not row.table:
            return Fates(Fraction(1), Fraction())
        return self._fates(self._tables[row.table], _Roller(roller.injuries + row.injuries_added, roller.depth, levels))
