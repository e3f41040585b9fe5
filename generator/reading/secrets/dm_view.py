"""A text for the DM: whole, with each hidden stretch of each line veiled."""

import re
from contextlib import suppress

from generator.markup import blocks
from generator.markup.blocks import BLOCK_TAGS
from generator.markup.syntax import LINE_MARKS
from generator.markup.veil import BEGINS, ENDS, veiled
from generator.problems import Refusal
from generator.reading.secrets.labels import Labels
from generator.reading.secrets.other_tools import marked_by_other_tools
from generator.reading.secrets.pairs import Span, merged_spans, stretches
from generator.reading.secrets.spans import COMMENT_CLOSES, COMMENT_OPENS, hidden_spans
from generator.reading.secrets.views import Passage, Text, refuse_too_large

_DELIMITERS = re.compile(
    rf"(?:%%|{COMMENT_OPENS}|\{{%-? *comment *-?%\}}|\{{::comment\}}) ?"
    rf"|{COMMENT_CLOSES}|\{{%-? *endcomment *-?%\}}|\{{:/(?:comment)?\}}",
    re.I,
)
# What must stay at the start of its line to keep its meaning.
_LINE_MARKS = re.compile(
    rf"{LINE_MARKS.pattern}(?:#{{1,6}}[ \t]|\[.\] |\[\^[^\]\s]+\]:|\[![^\]]*\][+-]?)?"
    rf"(?:\s*</?(?:{BLOCK_TAGS})\b[^<>]*>)*+",
    re.I,
)
_ONLY_SYNTAX = re.compile(r"[\s|:=*_-]*|\s*(?:```|~~~).*|\[[^\[\]]+\]:\s*\S+\s*")
_CELL_BORDER = re.compile(r"((?<!\\)\|(?![^\[\]]*\]\]))")

Piece = tuple[str, bool]  # Some of a line, and whether it is hidden.


def dm_view(source: str, labels: Labels, first_line: int, passages: tuple[Passage, ...]) -> Text:
    """The whole text, with what is hidden veiled. `passages` are what the players' view cut from it."""
    refuse_too_large(source, labels)
    spans: list[Span] = []
    with suppress(Refusal):  # A hidden page need not close its markers, and a public one has been refused already.
        spans = hidden_spans(source, labels)
        spans = merged_spans([*spans, *marked_by_other_tools(source, spans, labels).cut])
    whole = {n for passage in passages if passage.whole_lines for n in range(passage.first, passage.last + 1)}
    lines: dict[int, list[Piece]] = {}
    for number, typed in enumerate(_lines(source, spans), first_line):
        pieces = [(_DELIMITERS.sub("", text) if hidden else text, hidden) for text, hidden in typed]
        line = "".join(text for text, _ in pieces)
        # A line of just %% is gone for the players too, so it ends no table or paragraph.
        if line.strip(" \t>") or pieces == typed:
            lines[number] = [(line, True)] if number in whole else pieces
    document = blocks.parse(["".join(text for text, _ in pieces) for pieces in lines.values()])
    rows = {i for block, _ in document.walk() if block.kind == "table" for i in range(block.start, block.end)}
    return Text(tuple(_veil(pieces, i in rows) for i, pieces in enumerate(lines.values())), tuple(lines))


def _lines(source: str, spans: list[Span]) -> list[list[Piece]]:
    lines: list[list[Piece]] = [[]]
    for text, span in stretches(source, spans):
        if span and span.marker in ("||", ">!"):
            text = re.sub(r"^(?:\|\||>!)|(?:\|\||!<)$", "", text)
        first, *others = text.split("\n")
        lines[-1].append((first, bool(span)))
        lines += [[(other, bool(span))] for other in others]
    return lines


def _veil(pieces: list[Piece], is_row: bool) -> str:
    line = "".join(text for text, _ in pieces)
    marks = _LINE_MARKS.match(line)
    start = marks.end() if marks else 0
    if not any(hidden for _, hidden in pieces) or _ONLY_SYNTAX.fullmatch(line, start):
        return line
    parts = []
    at = 0
    for text, hidden in pieces:
        kept = max(start - at, 0) if hidden else len(text)
        rest = text[kept:].replace(BEGINS, "").replace(ENDS, "")
        cells = _CELL_BORDER.split(rest) if is_row else [rest]
        parts += [text[:kept], *(cell if cell == "|" else veiled(cell) for cell in cells)]
        at += len(text)
    return "".join(parts)
