"""Other tools' markers in running text, which are looked for once comments and hidden elements are out of the way."""

from typing import NamedTuple

from generator.reading.secrets import conditions, fields, shortcodes, tables
from generator.reading.secrets.labels import Labels
from generator.reading.secrets.pairs import Span, merged_spans
from generator.reading.secrets.remainder import Fault, Hidden, Remainder, is_within

# Each with a quick test that rules out most texts.
_FINDERS = (
    (shortcodes.may_have_shortcodes, shortcodes.find_shortcodes),
    (conditions.may_have_conditions, conditions.find_conditions),
    (fields.may_have_fields, fields.find_fields),
    (tables.may_have_tables, tables.find_in_tables),
)


class Marked(NamedTuple):
    cut: list[Span]
    listed: list[Span]  # One for each marker, though a column is cut from each of its rows.
    faults: list[Fault]


def marked_by_other_tools(source: str, spans: list[Span], labels: Labels) -> Marked:
    """`spans` are the source's `hidden_spans`. All that is returned is in order."""
    finders = [find for may_find, find in _FINDERS if may_find(source)]
    # {% if false %} is the one marker with no label in it.
    if not finders or not (labels.may_mark(source) or conditions.may_have_conditions(source)):
        return Marked([], [], [])
    remainder = Remainder(source, spans, labels)
    findings = [finding for find in finders for finding in find(remainder)]
    hidden = [finding for finding in findings if isinstance(finding, Hidden)]
    cut = merged_spans([part for found in hidden for part in found.parts or (found.span,)])
    faults = [finding for finding in findings if isinstance(finding, Fault) and not is_within(finding.at, cut)]
    return Marked(cut, sorted(found.span for found in hidden), sorted(faults))
