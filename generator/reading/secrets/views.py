"""A text as the players may see it."""

import re
from typing import NamedTuple

from generator.markup.limits import refuse_oversized
from generator.problems import Refusal
from generator.reading.secrets.blocks import hidden_runs, line_indexes
from generator.reading.secrets.labels import Labels
from generator.reading.secrets.layout import GAP, ONLY_GAPS, Layout
from generator.reading.secrets.other_tools import marked_by_other_tools
from generator.reading.secrets.pairs import Span, merged_spans, stretches
from generator.reading.secrets.remainder import Fault
from generator.reading.secrets.spans import hidden_spans

MOST_LABELS = 10_000
_BETWEEN_LABELS = re.compile(r"[\n#(\[{<%|:*]")
_TITLE = re.compile(r"\s*+# .*")
_AROUND_GAP = re.compile(r"(?<![ \t])([ \t]*+)\0(?:[ \t]*+\0)*+([ \t]*+)")


class Text(NamedTuple):
    lines: tuple[str, ...]
    numbers: tuple[int, ...]  # Each line's number in its file.

    def __str__(self) -> str:
        return "\n".join(self.lines)

    @property
    def has_words(self) -> bool:
        return any(line.strip() for line in self.lines)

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


def refuse_too_large(source: str, labels: Labels) -> None:
    """Raises Refusal for a text past a limit on its size, or with too many phrases to judge."""
    refuse_oversized(source)
    if len(source) > MOST_LABELS and labels.may_mark(source):
        count = sum(labels.may_mark(piece) for piece in _BETWEEN_LABELS.split(source) if len(piece) > 1)
        if count > MOST_LABELS:
            message = f"this file has {count:,} phrases that might mark a secret, and the limit is {MOST_LABELS:,}"
            raise Refusal(message, "Split it into several files.")


def without_spans(source: str, labels: Labels, first_line: int = 1) -> PlayersView:
    """The text less what lies between two markers. No label in it hides a block, so it suits a name or a title."""
    reading = _Reading(source, labels, first_line)
    for fault in reading.marked.faults:
        if not fault.may_be_a_label:
            raise reading.refusal(fault)
    return PlayersView(reading.without(reading.marked.cut), tuple(reading.passages()))


def without_comments(source: str, labels: Labels) -> str:
    """The text less its comments and hidden elements. It keeps markers such as [secret], which are labels as well."""
    return str(_Reading(source, labels, 1).without([]))


def players_view(source: str, labels: Labels, first_line: int = 1, *, titled_by_heading: bool = False) -> PlayersView:
    """The text less all that is hidden. Raises a Refusal for a marker of unknown reach."""
    reading = _Reading(source, labels, first_line)
    cut = reading.marked.cut
    blocks: list[Passage] = []
    if cut:
        # Such a marker may be a label as well, as in "## [secret]Odo[/secret]", so blocks are judged with it too.
        _, blocks = reading.without_blocks([], titled_by_heading, refuses_asides=False)
        cut = [*cut, *map(reading.span_of, blocks)]
    text, more = reading.without_blocks(cut, titled_by_heading, refuses_asides=True)
    blocks += more
    reading.refuse_faults(blocks, titled_by_heading)
    return PlayersView(text, tuple(sorted([*reading.passages(), *blocks])))


class _Reading:
    """A source with its spans found, which turns its positions into the lines of its file."""

    def __init__(self, source: str, labels: Labels, first_line: int) -> None:
        refuse_too_large(source, labels)
        self.source = source
        self.labels = labels
        self.above = first_line - 1
        self.layout = Layout(source)
        try:
            self.spans = hidden_spans(source, labels)
            self.marked = marked_by_other_tools(source, self.spans, labels)
        except Refusal as refusal:
            refusal.line += self.above
            raise

    def line(self, at: int) -> int:
        return self.above + self.layout.line(at)

    def without(self, more: list[Span]) -> Text:
        """The text less its own spans and these."""
        return _cut(self.source, merged_spans([*self.spans, *more]), self.above + 1)

    def passages(self) -> list[Passage]:
        spans = sorted([*self.spans, *self.marked.listed])
        return [Passage(self.line(span.start), self.line(span.end - 1), span.marker) for span in spans]

    def without_blocks(self, more: list[Span], titled: bool, *, refuses_asides: bool) -> tuple[Text, list[Passage]]:
        """The text less its own spans, `more` and its hidden blocks, and where those blocks were."""
        text = self.without(more)
        try:
            runs = hidden_runs(list(text.lines), self.labels, titled_by_heading=titled, refuses_asides=refuses_asides)
        except Refusal as refusal:
            refusal.line = text.numbers[refusal.line - 1]
            raise
        return text.without(line_indexes(runs)), [self.passage_of(run, text) for run in runs]

    def passage_of(self, run: Span, text: Text) -> Passage:
        if run.end < len(text.numbers):
            last = text.numbers[run.end] - 1
        else:
            last = self.above + self.source.rstrip("\n").count("\n") + 1
        return Passage(text.numbers[run.start], last, run.marker, whole_lines=True)

    def span_of(self, block: Passage) -> Span:
        starts = self.layout.starts
        return Span(starts[block.first - self.above - 1], starts[block.last - self.above] - 1)

    def refusal(self, fault: Fault) -> Refusal:
        return Refusal(fault.message, fault.remedy, line=self.line(fault.at))

    def refuse_faults(self, blocks: list[Passage], titled_by_heading: bool) -> None:
        """Raises the first fault that no hidden block holds. A bracket in an entry's title is part of that title."""
        hidden = {number for block in blocks for number in range(block.first, block.last + 1)}
        title = _TITLE.match(self.source) if titled_by_heading else None
        for fault in self.marked.faults:
            is_in_title = title and fault.may_be_a_label and fault.at < title.end()
            if self.line(fault.at) not in hidden and not is_in_title:
                raise self.refusal(fault)


def _cut(source: str, spans: list[Span], first_line: int) -> Text:
    """The source less the spans. Nothing, not even a space or a blank line, shows where they were."""
    lines = [""]
    numbers = [first_line]
    number = first_line
    for stretch, span in stretches(source, spans):
        if span:
            lines[-1] += GAP
            number += stretch.count("\n")
        else:
            first, *others = stretch.split("\n")
            lines[-1] += first
            lines += others
            numbers += range(number + 1, number + 1 + len(others))
            number += len(others)
    emptied = {i for i, line in enumerate(lines) if spans and GAP in line and ONLY_GAPS.fullmatch(line)}
    closed = (_AROUND_GAP.sub(_close_gap, line) if GAP in line else line for line in lines)
    return Text(tuple(closed), tuple(numbers)).without(emptied)


def _close_gap(gap: re.Match[str]) -> str:
    following = gap.string[gap.end() : gap.end() + 1]
    if gap.start() == 0:
        return gap[1]
    if not following or (following in ".,;:!?)" and not gap[2]):
        return ""
    return gap[1] or gap[2]
