"""A text with its comments and hidden elements blanked out, and what other tools' markers then hide in it."""

from bisect import bisect_right
from functools import cached_property
from typing import NamedTuple

from generator.markup import blocks
from generator.markup.blocks import Block
from generator.reading.secrets.labels import Labels
from generator.reading.secrets.layout import GAP, ONLY_GAPS
from generator.reading.secrets.pairs import Span, stretches
from generator.reading.secrets.spans import code_spans


class Fault(NamedTuple):
    """A marker of unknown reach. It is refused, unless something else hides it."""

    at: int
    message: str
    remedy: str
    may_be_a_label: bool = False  # As the bracket of "The crypt [secret]" is, in a title.


class Hidden(NamedTuple):
    """What one marker hides."""

    span: Span
    parts: tuple[Span, ...] = ()  # If only these parts of the span are hidden, as a column's cells are.


Finding = Hidden | Fault


class Line(NamedTuple):
    start: int
    text: str

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def is_within(at: int, spans: list[Span]) -> bool:
    """Whether one of the spans, which are in order and apart, holds a position."""
    index = bisect_right(spans, at, key=lambda span: span.start)
    return index > 0 and at < spans[index - 1].end


class Remainder:
    """A source with its spans blanked out, so that every character keeps its position."""

    def __init__(self, source: str, spans: list[Span], labels: Labels) -> None:
        self.source = source
        self.labels = labels
        self.text = "".join(GAP * len(text) if span else text for text, span in stretches(source, spans))

    @cached_property
    def lines(self) -> list[Line]:
        """The lines as they will stand once the spans are cut, but with spaces in their place."""
        lines = []
        start = 0
        for line in self.text.split("\n"):
            if not (GAP in line and ONLY_GAPS.fullmatch(line)):
                lines.append(Line(start, line.replace(GAP, " ")))
            start += len(line) + 1
        return lines

    @cached_property
    def blocks(self) -> list[Block]:
        """The text's blocks, whose lines are indexes into `lines`."""
        texts = [self.text[line.start : line.end].replace(GAP, "") for line in self.lines]
        return [block for block, _ in blocks.parse(texts, flat=True).walk()]

    @cached_property
    def _code(self) -> list[Span]:
        return code_spans(self.source, self.labels)

    def in_code(self, at: int) -> bool:
        return is_within(at, self._code)
