"""The exact odds of a table, and of all the tables that it leads to."""

from collections import Counter
from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import NamedTuple

from generator.rules.tables.table import Row, Table


class Fates(NamedTuple):
    """Of a roll and all that follow from it."""

    survive: Fraction
    in_peril: Fraction  # Of living, but with a condition that kills unless it is cured.


def row_ways(table: Table, modifier: int) -> Iterator[tuple[Row, int]]:
    """Each row from the lowest up, with the number of throws that give it."""
    below = 0
    for row in table.rising[:-1]:
        up_to_it = table.dice.ways_up_to(row.roll.last - modifier)
        yield row, up_to_it - below
        below = up_to_it
    yield table.rising[-1], table.dice.throws - below


def row_chances(table: Table, modifier: int) -> dict[Row, Fraction]:
    throws = table.dice.throws
    return {row: Fraction(ways, throws) for row, ways in row_ways(table, modifier)}


class Chains:
    """It remembers what it has worked out, since many rows and many characters lead to the same rolls."""

    def __init__(self, tables: Mapping[str, Table]) -> None:
        self._tables = tables
        self._known: dict[tuple[str, int, int], Fates] = {}

    def fates(self, table: Table, injuries: int, depth: int) -> Fates:
        key = table.name, injuries, depth
        if key not in self._known:
            self._known[key] = self._fates(table, injuries, depth)
        return self._known[key]

    def _fates(self, table: Table, injuries: int, depth: int) -> Fates:
        # Rows that lead on in the same way are added up first, in whole numbers, which is far quicker.
        ways_on: Counter[tuple[str | None, int, bool]] = Counter()
        for row, ways in row_ways(table, sum(table.modifiers(injuries, depth))):
            if ways and not row.dead:
                ways_on[row.table, row.injuries_added if row.table else 0, row.imperils] += ways
        survive = in_peril = Fraction()
        for (further, added, imperils), ways in ways_on.items():
            # What this row leaves counts against the next roll, as it does in the replay.
            then = (
                self.fates(self._tables[further], injuries + added, depth)
                if further
                else Fates(Fraction(1), Fraction())
            )
            survive += ways * then.survive
            in_peril += ways * (then.survive if imperils else then.in_peril)
        return Fates(survive / table.dice.throws, in_peril / table.dice.throws)
