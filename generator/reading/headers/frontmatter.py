"""A file's bytes as a header and a body."""

import json
import re
from typing import NamedTuple

from generator.problems import Refusal
from generator.reading.headers import nodes
from generator.reading.headers.nodes import Node
from generator.reading.headers.salvage import parse_leniently

MOST_BYTES = 2 * 1024 * 1024
MOST_TOML = 10_000

_OPENING = re.compile(
    r"[\s\ufeff\u200b]*+(?:(---|\+\+\+)[ \t\xa0]*+(?:yaml|json|toml)?[ \t]*+(?:\n|$)|(?=\{\s*+\"[^\"\n]*+\"\s*+:))"
)
_CLOSING = {
    "---": re.compile(r"^(?:---|\.\.\.)[ \t\xa0]*+(?:\n|\Z)", re.M),
    "+++": re.compile(r"^\+\+\+[ \t]*+(?:\n|\Z)", re.M),
}


class Document(NamedTuple):
    header: Node
    body: str
    body_line: int
    has_header: bool
    header_lines: dict[int, str]  # As typed, by number.


def decode(data: bytes) -> str:
    if len(data) > MOST_BYTES:
        raise Refusal("this file is larger than the limit of 2 MB", "Split it, or move pasted images into files.")
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise Refusal("this file is not UTF-8", "Save it as UTF-8.", line=line) from None
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        remedy = "Save it as UTF-8, or delete the character."
        raise Refusal("this holds a NUL character, as UTF-16 does", remedy, line=line)
    return text.replace("\r\n", "\n").replace("\r", "\n")


def split(data: bytes) -> Document:
    text = decode(data)
    opening = _OPENING.match(text)
    if not opening:
        return Document(Node({}, 1), text, 1, False, {})
    line = text.count("\n", 0, opening.end()) + 1
    if not opening[1]:
        end = _json_end(text, opening.end())
        source = text[opening.end() : end]
    elif closing := _CLOSING[opening[1]].search(text, opening.end()):
        end = closing.end()
        source = text[opening.end() : closing.start()]
    else:
        raise Refusal(
            "this header is never closed",
            f"End it with a line of just {opening[1]}.",
            line=text.count("\n", 0, opening.start(1)) + 1,
        )
    if opening[1] == "+++":
        header = _toml(source, line)
    elif source.lstrip().startswith("{"):
        header = nodes.parse(_json_as_yaml(source), line)
    else:
        header = parse_leniently(source, line)
    if not header.blank and not isinstance(header.value, dict):
        raise header.refusal(
            "this header is not made of `key: value` lines",
            "Put a space after each colon. If the --- above was meant as a rule, write *** instead.",
        )
    return Document(header, text[end:], text.count("\n", 0, end) + 1, True, dict(enumerate(source.split("\n"), line)))


def _json_end(text: str, start: int) -> int:
    try:
        return json.JSONDecoder().raw_decode(text, start)[1]
    except (ValueError, RecursionError) as error:
        line = getattr(error, "lineno", 1)
        raise Refusal("this header can't be read as JSON", "Check its commas, quotes and braces.", line=line) from None


def _json_as_yaml(source: str) -> str:
    """JSON is YAML, but for its tabs and the pairs of escapes in which it writes an emoji."""
    pairs = r"\\u[dD][89abAB][0-9a-fA-F]{2}\\u[dD][c-fC-F][0-9a-fA-F]{2}"
    return re.sub(pairs, lambda pair: json.loads(f'"{pair[0]}"'), source.replace("\t", " "))


def _toml(source: str, line: int) -> Node:
    """Hugo's headers. TOML's reader keeps no positions, so every value gets the header's first line."""
    import tomllib

    if len(source) > MOST_TOML:
        raise Refusal(f"this TOML header is longer than the limit of {MOST_TOML:,} characters", "Use YAML.", line=line)
    try:
        return nodes.parse(json.dumps(tomllib.loads(source), default=str, ensure_ascii=False), line)
    except (ValueError, RecursionError) as error:
        raise Refusal(f"this header can't be read as TOML ({error})", "Correct it, or use YAML.", line=line) from None
