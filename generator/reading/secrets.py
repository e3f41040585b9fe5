"""A text as the players may see it, or with its secrets marked for the DM."""

import re
import textwrap
from itertools import groupby
from typing import NamedTuple

from generator.markup.limits import refuse_oversized
from generator.reading.sections import hidden_lines
from generator.reading.spans import Span, hidden_spans
from generator.rules.problems import Refusal

_GAP = "\0"  # Where hidden text was. No file's text holds this character.
_ONLY_GAPS = re.compile(r"[ \t>]*+(?:(?:[-*+]|\d{1,9}[.)]|#{1,6})[ \t]++)?[\s\0]*+")
_AROUND_GAP = re.compile(r"(?<![ \t])([ \t]*+)\0(?:[ \t]*+\0)*+([ \t]*+)")
_DELIMITERS = re.compile(r"%%|<!--\s*/?gm-only\s*-->|<!--|-->", re.I)


class Text(NamedTuple):
    lines: tuple[str, ...]
    numbers: tuple[int, ...]  # Each line's number in its file.

    def __str__(self) -> str:
        return "\n".join(self.lines)

    def without(self, indexes: set[int]) -> "Text":
        kept = [i for i in range(len(self.lines)) if i not in indexes]
        return Text(tuple(self.lines[i] for i in kept), tuple(self.numbers[i] for i in kept))


def without_spans(source: str, first_line: int = 1) -> Text:
    refuse_oversized(source)
    try:
        return _cut(source, hidden_spans(source), first_line)
    except Refusal as refusal:
        refusal.line += first_line - 1
        raise


def players_view(source: str, first_line: int = 1) -> Text:
    text = without_spans(source, first_line)
    try:
        hidden = hidden_lines(list(text.lines))
    except Refusal as refusal:
        refusal.line = text.numbers[refusal.line - 1]
        raise
    return text.without(hidden) if hidden else text


def _cut(source: str, spans: list[Span], first_line: int) -> Text:
    """Cut so that nothing, not even a space or a blank line, shows where the spans were."""
    lines, numbers = [""], [first_line]
    at, number = 0, first_line
    for start, end in (*spans, (len(source), -1)):
        first, *others = source[at:start].split("\n")
        lines[-1] += first
        lines += others
        numbers += range(number + 1, number + 1 + len(others))
        if end >= 0:
            lines[-1] += _GAP
            at, number = end, number + len(others) + source.count("\n", start, end)
    emptied = {i for i, line in enumerate(lines) if _GAP in line and _ONLY_GAPS.fullmatch(line)} if spans else set()
    closed = (_AROUND_GAP.sub(_close_gap, line) if _GAP in line else line for line in lines)
    text = Text(tuple(closed), tuple(numbers))
    return text.without(emptied) if emptied else text


def _close_gap(gap: re.Match[str]) -> str:
    following = gap.string[gap.end() : gap.end() + 1]
    if gap.start() == 0:
        return gap[1]
    if not following or (following in ".,;:!?)" and not gap[2]):
        return ""
    return gap[1] or gap[2]


def dm_view(source: str, first_line: int = 1) -> Text:
    refuse_oversized(source)
    try:
        spans = hidden_spans(source)
    except Refusal:
        spans = []  # A hidden page need not close its markers, and a public one has been refused already.
    pieces, at = [], 0
    for start, end in spans:
        secret = _DELIMITERS.sub("", source[start:end]).strip()
        pieces += [source[at:start], _marked(secret) if "\n" in secret else f'<span class="secret">{secret}</span>']
        at = end
    lines = "".join([*pieces, source[at:]]).split("\n")
    hidden = hidden_lines(lines, refuse_asides=False)
    runs = (
        (secret, "\n".join(lines[i] for i in run)) for secret, run in groupby(range(len(lines)), hidden.__contains__)
    )
    lines = "\n".join(_marked(textwrap.dedent(run)) if secret else run for secret, run in runs).split("\n")
    return Text(tuple(lines), (first_line,) * len(lines))


def _marked(secret: str) -> str:
    return f'\n<div class="secret">\n\n{secret}\n\n</div>\n'
