"""Dataview's inline fields whose key is the DM's: (dm:: …), [dm:: …], and `dm:: …` on a line of its own."""

import re
from collections.abc import Iterator

from generator.markup.fields import KEY, LONGEST_KEY, NOT_IN_A_KEY
from generator.reading.secrets.labels import Labels, Spot
from generator.reading.secrets.layout import margin_of
from generator.reading.secrets.pairs import Span
from generator.reading.secrets.remainder import Fault, Finding, Hidden, Line, Remainder
from generator.reading.secrets.switches import is_yes

_FIELD = re.compile(rf"({KEY})::(?!:)")
_IN_BRACKETS = re.compile(rf"[(\[]{_FIELD.pattern}")
_SEPARATOR = re.compile(r"::(?<!:::)(?!:)")
_BEFORE_A_KEY = re.compile(f"[{NOT_IN_A_KEY}]")
# An escaped bracket, a smiley and a list's number are no brackets.
_BRACKET = re.compile(r"\\.| [:;]-?[()]|\n[ \t>]*+(?:(?=\n)|\d{1,9}\) )|[()\[\]]")
_OPENERS = {")": "(", "]": "["}
_ENDS_A_PARAGRAPH = re.compile(r"#{1,6}\s|```|~~~|:::|</|(?:---+|\*\*\*+)\s*$")


def find_fields(remainder: Remainder) -> Iterator[Finding]:
    yield from _in_brackets(remainder)
    yield from _on_their_own_lines(remainder)
    yield from _all_as_faults(remainder)


def _hidden(start: int, end: int, key: str) -> Hidden:
    return Hidden(Span(start, end, f'the field "{key.strip(" *_")}"'))


def _in_brackets(remainder: Remainder) -> Iterator[Hidden]:
    text = remainder.text
    closers = _closers(text)
    for field in _IN_BRACKETS.finditer(text):
        closer = closers.get(field.start())
        if closer and remainder.labels.is_secret(field[1], Spot.TYPE) and not _is_a_flag(text, field.end(), closer):
            yield _hidden(field.start(), closer + 1, field[1])


def _is_a_flag(text: str, start: int, end: int) -> bool:
    """Whether a value is a yes. `secret:: yes` is about the text around it, so cutting it would hide nothing."""
    return is_yes(text[start : min(end, start + LONGEST_KEY)].strip(" *_"))


def _closers(text: str) -> dict[int, int]:
    """The position of each bracket's partner in its paragraph. A stray closer puts those before it in doubt."""
    closers: dict[int, int] = {}
    opened: dict[str, list[int]] = {"(": [], "[": []}
    closed: dict[str, list[int]] = {"(": [], "[": []}
    for found in _BRACKET.finditer(text):
        mark = found[0]
        if mark in opened:
            opened[mark].append(found.start())
        elif kind := _OPENERS.get(mark):
            if opened[kind]:
                start = opened[kind].pop()
                closers[start] = found.start()
                closed[kind].append(start)
            else:
                while closed[kind]:
                    del closers[closed[kind].pop()]
        elif not mark.strip("\n \t>"):
            for positions in (*opened.values(), *closed.values()):
                positions.clear()
    return closers


def _on_their_own_lines(remainder: Remainder) -> Iterator[Hidden]:
    for index, line in enumerate(remainder.lines):
        field = _field_of(line)
        if not field or not remainder.labels.is_secret(field[1], Spot.TYPE):
            continue
        start = line.start + field.start()
        if remainder.in_code(start) or _is_a_flag(line.text, field.end(), len(line.text)):
            continue
        has_value = bool(line.text[field.end() :].strip(" \t*_"))
        if _ends_with_its_line(remainder.lines, index, has_value):
            yield _hidden(start, line.end, field[1])


def _field_of(line: Line) -> re.Match[str] | None:
    return _FIELD.match(line.text, len(margin_of(line.text)))


def _ends_with_its_line(lines: list[Line], index: int, has_value: bool) -> bool:
    """Whether a field is all on its line. Dataview reads no further, but the DM may have written on below."""
    below = index + 1
    while below < len(lines) and not lines[below].text.strip(" \t>"):
        below += 1
    if below == len(lines):
        return True
    own_margin = margin_of(lines[index].text).expandtabs(4)
    next_margin = margin_of(lines[below].text)
    if _ENDS_A_PARAGRAPH.match(lines[below].text, len(next_margin)):
        return True
    next_margin = next_margin.expandtabs(4)
    if _indent(next_margin) > _indent(own_margin):
        return False
    is_next_item = bool(own_margin.strip(" >")) and bool(next_margin.strip(" >"))
    if is_next_item or _field_of(lines[below]):
        return True
    return has_value and below > index + 1


def _indent(margin: str) -> int:
    return len(margin) - len(margin.lstrip(" >"))


def _all_as_faults(remainder: Remainder) -> Iterator[Fault]:
    """A fault for each secret field. Those in hidden text are dropped, which leaves the ones with no clear end."""
    for separator in _SEPARATOR.finditer(remainder.text):
        at = separator.start()
        key = _BEFORE_A_KEY.split(remainder.text[max(at - LONGEST_KEY, 0) : at])[-1].strip(" \t*_-\0")
        if _ends_in_a_label(key, remainder.labels) and not remainder.in_code(at):
            yield Fault(
                at,
                "this field looks meant for the DM alone, but nothing says how much it hides",
                "Put the secret between %% and %%. To hide the page, write `secret: yes` in its header. "
                f'If players may read it, add "{key}" to `not_secret` in campaign.yml.',
            )


def _ends_in_a_label(key: str, labels: Labels) -> bool:
    """Whether a key or its last word is a label. With no bracket, nothing says where a key begins."""
    if not labels.may_mark(key) or labels.is_excused(key):
        return False
    return labels.is_secret(key, Spot.TYPE) or labels.is_secret(key.rpartition(" ")[2], Spot.TYPE)
