"""Where a position of a text lies: on which line, and in which block."""

import re
from bisect import bisect_right
from functools import cached_property

from generator.markup import blocks
from generator.markup.blocks import Block
from generator.markup.syntax import LINE_MARKS

GAP = "\0"  # Where hidden text was. No file's text holds this character.
ONLY_GAPS = re.compile(r"[ \t>]*+(?:(?:[-*+]|\d{1,9}[.)]|#{1,6})[ \t]++)?[\s\0]*+")
_SPACES = re.compile(r"[ \t]*+")


def margin_of(line: str) -> str:
    """The indentation and the marks of lists and quotes that open a line."""
    marks = LINE_MARKS.match(line)
    return marks[0] if marks else ""


class Layout:
    """A text's lines and blocks, worked out only when asked for, since few markers depend on them."""

    def __init__(self, text: str) -> None:
        self.text = text

    @cached_property
    def starts(self) -> list[int]:
        """Where each line begins, and where one after the last would."""
        return [0, *(end.end() for end in re.finditer("\n", self.text)), len(self.text) + 1]

    @cached_property
    def _leaves(self) -> dict[int, Block]:
        document = blocks.parse(self.text.split("\n"), flat=True)
        leaves = (block for block, _ in document.walk() if not block.children)
        return {index: leaf for leaf in leaves for index in range(leaf.start, leaf.end)}

    def line(self, at: int) -> int:
        """A position's line, counted from 1."""
        return bisect_right(self.starts, at)

    def in_table(self, at: int) -> bool:
        leaf = self._leaves.get(self.line(at) - 1)
        return bool(leaf and leaf.kind == "table")

    def paragraph_end(self, at: int) -> int:
        """The end of the paragraph, or the table's row, that holds a position."""
        line = self.line(at)
        leaf = self._leaves.get(line - 1)
        last = leaf.end if leaf and leaf.kind != "table" else line
        return self.starts[last] - 1

    def opens_line(self, at: int) -> bool:
        """Whether only the marks of lists and quotes come before a position."""
        start = self.starts[self.line(at) - 1]
        return at - start < 200 and bool(LINE_MARKS.fullmatch(self.text, start, at))

    def ends_line(self, at: int) -> bool:
        return bool(_SPACES.fullmatch(self.text, at, self.starts[self.line(at)] - 1))
