"""Tables for the terminal."""

import unicodedata
from collections.abc import Iterable, Sequence

from generator.terminal import say

GAP = "   "
LONGEST_RULE = 100


def _width(text: str) -> int:
    """In columns of the terminal, where an accent takes none and an ideograph two."""
    letters = [letter for letter in text if not unicodedata.combining(letter)]
    return len(letters) + sum(unicodedata.east_asian_width(letter) in "WF" for letter in letters)


def print_table(columns: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    table = [columns, *rows]
    widths = [max(map(_width, column)) for column in zip(*table, strict=True)]
    lines = []
    for row in table:
        cells = [cell + " " * (width - _width(cell)) for cell, width in zip(row, widths, strict=True)]
        lines.append(GAP.join(cells).rstrip())
    lines.insert(1, "─" * min(max(map(_width, lines)), LONGEST_RULE))
    say("\n".join(lines))
