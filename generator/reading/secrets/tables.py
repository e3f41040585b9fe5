"""A table's columns and rows that a label names."""

import re
from collections.abc import Iterator

from generator.markup.blocks import Block, cell_bounds, cells
from generator.markup.syntax import ANY_LINK, plain
from generator.reading.secrets.labels import LONGEST_LABEL, Labels, Spot
from generator.reading.secrets.layout import margin_of
from generator.reading.secrets.pairs import Span
from generator.reading.secrets.remainder import Fault, Finding, Hidden, Line, Remainder

UNCLEAR = "this label names a part of a table, but nothing says for sure which cells it hides"
_HTML = re.compile(r"<(table|tr|th|td)\b[^<>]{0,500}+>", re.I)
_HTML_CELL_END = re.compile(r"</?(?:table|tr|th|td)\b", re.I)


def find_in_tables(remainder: Remainder) -> Iterator[Finding]:
    """Secret rows and columns. One that can't be cut exactly stays in the text, for `first_label` to find."""
    yield from _html_faults(remainder)
    if "|" not in remainder.text:
        return
    for table in remainder.blocks:
        if table.kind == "table":
            lines = remainder.lines[table.start : table.end]
            yield from _columns(table, lines, remainder.labels)
            yield from _rows(table, lines, remainder.labels)


def first_label(table: Block, index: int, labels: Labels) -> str:
    """The label on one of a table's lines that names a column or a row, or nothing."""
    texts = cells(table.lines[index - table.start])
    if index == table.start:
        return next((text for text in texts if labels.is_secret(text, Spot.HEADING)), "")
    return texts[0] if texts and _names_its_row(texts[0], labels) else ""


def _names_its_row(cell: str, labels: Labels) -> bool:
    """Whether a first cell is a label. A link there is an item of an index."""
    return labels.may_mark(cell) and not ANY_LINK.fullmatch(cell) and labels.is_secret(cell, Spot.ROW)


def _row_span(line: Line) -> Span:
    return Span(line.start + len(margin_of(line.text)), line.end)


def _rows(table: Block, lines: list[Line], labels: Labels) -> Iterator[Hidden]:
    for index, line in enumerate(lines[2:], table.start + 2):
        if labels.may_mark(line.text) and (label := first_label(table, index, labels)):
            yield Hidden(_row_span(line)._replace(marker=f'the row "{plain(label)}"'))


def _columns(table: Block, lines: list[Line], labels: Labels) -> Iterator[Hidden]:
    head = cells(table.lines[0])
    secret = [column for column, text in enumerate(head) if labels.is_secret(text, Spot.HEADING)]
    if not secret:
        return
    whole = Span(_row_span(lines[0]).start, lines[-1].end)
    if len(secret) == len(head):
        yield Hidden(whole._replace(marker=f'the column "{plain(head[0])}"'))
        return
    columns: list[list[Span]] = [[] for _ in head]
    for line, text in zip(lines, table.lines, strict=True):
        row = _cell_spans(line)
        # A bar too many may have pushed the rest of a secret into the next column.
        if len(row) > len(head) or len(row) != len(cells(text)):
            return
        for column, cell in enumerate(row):
            columns[column].append(cell)
    for column in secret:
        # The first cell may name its row instead, in a table of keys and values.
        if column > 0:
            yield Hidden(whole._replace(marker=f'the column "{plain(head[column])}"'), tuple(columns[column]))


def _cell_spans(line: Line) -> list[Span]:
    """Each cell with the bar that follows it."""
    start = _row_span(line).start
    bounds = cell_bounds(line.text[start - line.start :].rstrip())
    return [Span(start + left, min(start + right + 1, line.end)) for left, right in bounds]


def _html_faults(remainder: Remainder) -> Iterator[Fault]:
    """A fault for each label in an HTML table, which is never cut, since cells may span others."""
    labels = remainder.labels
    rows = 0
    opens_row = False
    for tag in _HTML.finditer(remainder.text):
        name = tag[1].lower()
        if name == "table":
            rows = 0
        elif name == "tr":
            rows += 1
            opens_row = True
        else:
            cell = _HTML_CELL_END.split(remainder.text[tag.end() : tag.end() + LONGEST_LABEL], maxsplit=1)[0]
            names_a_column = (rows <= 1 or name == "th") and not (opens_row and rows > 1)
            if names_a_column:
                is_label = labels.may_mark(cell) and labels.is_secret(cell, Spot.HEADING)
            else:
                is_label = opens_row and _names_its_row(cell.strip(), labels)
            opens_row = False
            if is_label and not remainder.in_code(tag.start()):
                yield Fault(tag.start(), UNCLEAR, remedy_for(cell))


def remedy_for(label: str) -> str:
    return (
        "Put the label and each of its cells between %% and %%, or the table under a ## DM notes heading. "
        f'If players may read it, add "{plain(label).strip(":# ")}" to `not_secret` in campaign.yml.'
    )
