"""The order of the journal. An undated entry takes its place among the dated ones by its session, or by its name."""

import re
from bisect import bisect_right
from collections.abc import Callable
from itertools import accumulate

from generator.reading.content.addresses import natural
from generator.reading.content.dating import Dated

Rank = tuple[str | int, ...]  # Empty for an entry that has none.


def _by_number(entry: Dated) -> Rank:
    label = entry.session or ("" if entry.named else entry.source.file_name)
    number = re.search("[0-9].*", label) if entry.session else re.search("[0-9]+(?:[.][0-9]+)?", label)
    return natural(number[0]) if number else ()


def _by_name(entry: Dated) -> Rank:
    return () if entry.named else natural(entry.source.path)


def _merged(placed: list[Dated], others: list[Dated], rank: Callable[[Dated], Rank]) -> list[Dated]:
    """Each of the others follows the last that ranks no higher. Hidden entries may not sway the players' order."""
    if not others:
        return placed
    public = ((i, entry) for i, entry in enumerate(placed) if entry.is_public)
    marks = sorted((rank(entry), i) for i, entry in public if rank(entry))
    follows = [-1, *accumulate((i for _, i in marks), max)]
    others = sorted(others, key=lambda entry: (rank(entry), natural(entry.source.path), entry.source.file))
    slots = [(follows[bisect_right(marks, (rank(entry), len(placed)))], entry) for entry in others]
    return [entry for _, entry in sorted([*enumerate(placed), *slots], key=lambda slot: slot[0])]


def in_order(entries: list[Dated]) -> list[Dated]:
    placed = sorted((entry for entry in entries if entry.day), key=lambda entry: entry.order)
    placed = _merged(placed, [entry for entry in entries if not entry.day and entry.session], _by_number)
    public = [entry for entry in placed if entry.is_public]
    names_compare = not public or any(map(_by_name, public))
    unnumbered = [entry for entry in entries if not entry.day and not entry.session]
    return _merged(placed, unnumbered, _by_name if names_compare else _by_number)
