"""A count that is typed as a part of an item's name, as in "3x Potion"."""

import re

from generator.reading.headers.nodes import Node

_BEFORE = re.compile(r"\s*(?P<count>\d{1,6}) ?[x×]\s+(?P<name>[^\d\s].*)", re.I | re.S)
_AFTER = re.compile(r"(?P<name>.*[^\d\s])\s+(?:[x×] ?|(\()[x×] ?)(?P<count>\d{1,6})(?(2)\))\s*", re.I | re.S)


def with_count_apart(fields: dict[str, Node], subject: str) -> dict[str, Node]:
    """An event's fields, with a count in its `subject` moved to `count`. Raises Refusal if it has two counts."""
    node = fields[subject]
    if not isinstance(node.value, str):
        return fields
    found = _BEFORE.fullmatch(node.value) or _AFTER.fullmatch(node.value)
    if not found:
        return fields
    if "count" in fields and not fields["count"].blank:
        raise node.refusal("this has a number in its name, and a `count` too", "Keep one of them.")
    count = Node(found["count"], node.line, key="count")
    return fields | {subject: node.with_value(found["name"]), "count": count}
