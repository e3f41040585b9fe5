"""A text as the players may see it."""

import re
from typing import NamedTuple

from generator.markup.limits import refuse_oversized
from generator.problems import Refusal
from generator.reading.secrets.blocks import hidden_runs
from generator.reading.secrets.labels import Labels
from generator.reading.secrets.layout import Layout
from generator.reading.secrets.pairs import Span
from generator.reading.secrets.spans import hidden_spans

MOST_LABELS = 10_000
_BETWEEN_LABELS = re.compile(r"[\n#(\[{<%|:*]")
_GAP = "\0"  # Where hidden text was. No file's text holds this character.
_ONLY_GAPS = re.compile(r"[ \t>]*+(?:(?:[-*+]|\d{1,9}[.)]|#{1,6})[ \t]++)?[\s\0]*+")
_AROUND_GAP = re.compile(r"(?<![ \t])([ \t]*+)\0(?:[ \t]*+\0)*+([ \t]*+)")


class Text(NamedTuple):
    lines: tuple[str, ...]
    numbers: tuple[int, ...]  # Each line's number in its file.

    def __str__(self) -> str:
        return "\n".join(self.lines)

    def without(self, indexes: set[int]) -> "Text":
        kept = [i for i in range(len(self.lines)) if i not in indexes]
        return Text(tuple(self.lines[i] for i in kept), tuple(self.numbers[i] for i in kept))


NO_TEXT = Text((), ())


class Passage(NamedTuple):
    """Where something was cut, by the lines of its file. It holds none of the hidden text but its label."""

    first: int
    last: int
    marker: str
    whole_lines: bool = False


class PlayersView(NamedTuple):
    text: Text
    passages: tuple[Passage, ...]


def refuse_too_many_labels(source: str, labels: Labels) -> None:
    """Each of these is judged, and only a long text can have so many."""
    if len(source) > MOST_LABELS and labels.may_mark(source):
        count = sum(labels.may_mark(piece) for piece in _BETWEEN_LABELS.split(source) if len(piece) > 1)
        if count > MOST_LABELS:
            message = f"this file has {count:,} phrases that might mark a secret, and the limit is {MOST_LABELS:,}"
            raise Refusal(message, "Split it into several files.")


def without_spans(source: str, labels: Labels, first_line: int = 1) -> PlayersView:
    refuse_oversized(source)
    refuse_too_many_labels(source, labels)
    above = first_line - 1
    try:
        spans = hidden_spans(source, labels)
    except Refusal as refusal:
        refusal.line += above
        raise
    line = Layout(source).line
    passages = tuple(Passage(above + line(span.start), above + line(span.end - 1), span.marker) for span in spans)
    return PlayersView(_cut(source, spans, first_line), passages)


def players_view(source: str, labels: Labels, first_line: int = 1, *, titled_by_heading: bool = False) -> PlayersView:
    text, spans = without_spans(source, labels, first_line)
    try:
        runs = hidden_runs(list(text.lines), labels, titled_by_heading=titled_by_heading)
    except Refusal as refusal:
        refusal.line = text.numbers[refusal.line - 1]
        raise
    if not runs:
        return PlayersView(text, spans)
    numbers = (*text.numbers, first_line + source.rstrip("\n").count("\n") + 1)
    blocks = [Passage(numbers[run.start], numbers[run.end] - 1, run.marker, whole_lines=True) for run in runs]
    hidden = {index for run in runs for index in range(run.start, run.end)}
    return PlayersView(text.without(hidden), tuple(sorted([*spans, *blocks])))


def _cut(source: str, spans: list[Span], first_line: int) -> Text:
    """Cut so that nothing, not even a space or a blank line, shows where the spans were."""
    lines, numbers = [""], [first_line]
    at, number = 0, first_line
    for start, end, _ in (*spans, Span(len(source), -1)):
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
