"""DCs by level, and the three degrees of safety that choose among them."""

from enum import Enum
from typing import NamedTuple

TOP_LEVEL = 30


class Difficulty(Enum):
    EASY = "easy"
    MODERATE = "moderate"
    HARD = "hard"


class Safety(Enum):
    UNSAFE = "unsafe"
    CAMP = "camp"
    POINT_OF_LIGHT = "point of light"


class Aim(Enum):
    """What a DC is for, where a roll has two."""

    MAINTAIN = "maintain"
    IMPROVE = "improve"


class DC(NamedTuple):
    value: int
    difficulty: Difficulty | None = None  # With the level, where it came from the table.
    level: int = 0
    aim: Aim | None = None


class DCTable(NamedTuple):
    name: str
    rows: dict[int, tuple[int, ...]]  # From a band's first level to its easy, moderate and hard DCs.

    def row(self, level: int) -> tuple[int, ...]:
        return self.rows[max(first for first in self.rows if first <= level)]

    def dc(self, difficulty: Difficulty | int, level: int) -> DC:
        if isinstance(difficulty, int):
            return DC(difficulty)
        return DC(self.row(level)[list(Difficulty).index(difficulty)], difficulty, level)


def _table(name: str, levels_a_row: int, *columns: str) -> DCTable:
    rows = zip(*(map(int, column.split()) for column in columns), strict=True)
    return DCTable(name, dict(zip(range(1, TOP_LEVEL + 1, levels_a_row), rows, strict=True)))


DMG2 = _table(
    "dmg2",
    3,
    " 5  7  8 10 11 13 14 16 17 19",
    "10 12 14 16 18 20 22 24 26 28",
    "15 17 19 21 23 25 27 29 31 33",
)
ESSENTIALS = _table(
    "essentials",
    1,
    " 8  9  9 10 10 11 11 12 12 13  13 14 14 15 15 16 16 17 17 18  19 20 20 21 21 22 22 23 23 24",
    "12 13 13 14 15 15 16 16 17 18  19 20 20 21 22 22 23 23 24 25  26 27 27 28 29 29 30 30 31 32",
    "19 20 21 21 22 23 23 24 25 26  27 28 29 29 30 31 31 32 33 34  35 36 37 37 38 39 39 40 41 42",
)
