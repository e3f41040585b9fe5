"""Dataview's inline fields: [key:: value], (key:: value), and `key:: value` at the start of a line."""

import re

from generator.markup.syntax import CODE, MATHS

LONGEST_KEY = 80
NOT_IN_A_KEY = r"()\[\]{}<>\n:;.,!?|#`"
KEY = rf"[^{NOT_IN_A_KEY}]{{1,{LONGEST_KEY}}}+"

_IN_SQUARE = r"(?:[^\[\]\n]|\[\[[^\[\]\n]{0,300}+\]\]|\[[^\[\]\n]{0,300}+\]){0,1000}+"
_IN_ROUND = r"(?:[^()\n]|\([^()\n]{0,300}+\)){0,1000}+"
_FIELD = re.compile(
    rf"{CODE}|{MATHS}"
    rf"|(?<![\[\\/])\[(?P<key>{KEY})::(?!:) *+(?P<value>{_IN_SQUARE})\](?!\()"
    rf"|(?<![\]\\])\({KEY}::(?!:) *+(?P<bare_value>{_IN_ROUND})\)"
    rf"|^(?P<line_key>{KEY})::(?=[\s*_\[]|$)",
    re.M,
)


def with_fields_as_text(text: str) -> str:
    """Each field as "key: value". Round brackets show just the value, as they do in Obsidian."""
    return _FIELD.sub(_shown, text) if "::" in text else text


def _shown(field: re.Match[str]) -> str:
    if field["key"]:
        return f"{field['key'].strip()}: {field['value'].rstrip()}"
    if field["line_key"]:
        return f"{field['line_key'].rstrip()}:"
    if field["bare_value"] is not None:
        return field["bare_value"].rstrip()
    return field[0]
