"""Other tools' markers in running text, which are looked for once comments and hidden elements are out of the way."""

import re
from typing import NamedTuple

from generator.markup.syntax import holds_any
from generator.reading.secrets import tables
from generator.reading.secrets.labels import Labels
from generator.reading.secrets.pairs import Span, merged_spans
from generator.reading.secrets.remainder import Fault, Finding, Hidden, Remainder, is_within

_MAY_BE_BBCODE = re.compile(r"\[(?<!\[\[)(?:/|(?![!^])[^\[\]\n]{1,600}+\](?!\())")
_UNDER_A_TABLES_HEAD = re.compile(r"\|[ \t]*+:?-")


class Marked(NamedTuple):
    cut: list[Span]
    listed: list[Span]  # One for each marker, though a column is cut from each of its rows.
    faults: list[Fault]


def marked_by_other_tools(source: str, spans: list[Span], labels: Labels) -> Marked:
    """What other tools' markers hide or leave unclear, in order. `spans` are the source's `hidden_spans`."""
    has_shortcodes = "{{" in source or _MAY_BE_BBCODE.search(source)
    has_conditions = "{%" in source
    has_fields = "::" in source
    has_tables = holds_any(source, ("<t", "<T")) or _UNDER_A_TABLES_HEAD.search(source)
    # {% if false %} is the one marker with no label in it.
    if not (has_conditions or ((has_shortcodes or has_fields or has_tables) and labels.may_mark(source))):
        return Marked([], [], [])
    # Few campaigns have any of these, and their patterns take a while to compile.
    from generator.reading.secrets import conditions, fields, shortcodes

    remainder = Remainder(source, spans, labels)
    findings: list[Finding] = []
    if has_shortcodes:
        findings += shortcodes.find_shortcodes(remainder)
    if has_conditions:
        findings += conditions.find_conditions(remainder)
    if has_fields:
        findings += fields.find_fields(remainder)
    if has_tables:
        findings += tables.find_in_tables(remainder)
    hidden = [finding for finding in findings if isinstance(finding, Hidden)]
    cut = merged_spans([part for found in hidden for part in found.parts or (found.span,)])
    faults = [finding for finding in findings if isinstance(finding, Fault) and not is_within(finding.at, cut)]
    return Marked(cut, sorted(found.span for found in hidden), sorted(faults))
