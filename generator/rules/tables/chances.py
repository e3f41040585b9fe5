"""The exact odds of a table, and of all the tables that it leads to."""

from collections import defaultdict
from collections.abc import Mapping
from fractions import Fraction
from functools import cache
from operator import sub
from typing import NamedTuple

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


def _rows_by_onward(table: Table) -> dict[_Onward, list[int]]:
    """Rows that lead on in the same way, by their places. They are added up in whole numbers, which is far quicker."""
    places = defaultdict(list)
    for place, row in enumerate(table.rising):
        if not row.dead:
            places[_Onward(row.table, row.injuries_added if row.table else 0, row.imperils)].append(place)
    return places


class Chains:
    """It remembers what it has worked out, since many rows and many characters lead to the same rolls."""

    def __init__(self, tables: Mapping[str, Table]) -> None:
        self._tables = tables
        self._known: dict[tuple[str, int, int], Fates] = {}
        self._rows_by_onward = cache(_rows_by_onward)

    def fates(self, table: Table, injuries: int, depth: int) -> Fates:
        key = table.name, injuries, depth
        if key not in self._known:
            self._known[key] = self._fates(table, injuries, depth)
        return self._known[key]

    def _fates(self, table: Table, injuries: int, depth: int) -> Fates:
        ways_by_row = row_ways(table, sum(table.modifiers(injuries, depth)))
        survive = in_peril = Fraction()
        for (further, added, imperils), places in self._rows_by_onward(table).items():
            ways = sum([ways_by_row[place] for place in places])
            if not ways:
                continue
            # What this row leaves counts against the next roll, as it does in the replay.
            then = (
                self.fates(self._tables[further], injuries + added, depth)
                if further
                else Fates(Fraction(1), Fraction())
            )
            survive += ways * then.survive
            in_peril += ways * (then.survive if imperils else then.in_peril)
        return Fates(survive / table.dice.throws, in_peril / table.dice.throws)
