"""A header with a slip under another tool's key. It is read if all that is ours can still be read for certain."""

import re
from difflib import get_close_matches
from itertools import pairwise

from generator.reading.headers import nodes
from generator.reading.headers.nodes import Node, Unreadable, word

# Every key that decides what a page is, or whether the players have it.
_OUR_KEYS = """
    title name aliases alias tags tag date session party place world_date events replay dm class player portrait
    joined start hp trained safety severity stages starts maintain improve every aggravated_by aggravation minor
    major number lasts effect benched map pins secret draft private hidden unlisted publish published dg_publish
    password encrypt encrypted share layout build _build render publishdate pubdate status visibility access
    audience params extra meta cascade excalidraw_plugin hide gm dm_only gm_only spoiler public visible
"""
_KEY = re.compile(r"(\w[\w -]{0,80}):(?: +(.*))?$")
_INNER_KEY = re.compile(r"(?:^|[\s{,])([\w-]+)[\"']? *:")
_ANCHOR = re.compile(r"(?m)(?:^|[:,\[-] +)&\w")
MOST_KEYS = 500


def _is_ours(key: str) -> bool:
    return bool(get_close_matches(word(key), _OUR_KEYS.split(), n=1, cutoff=0.8))


def _may_hold_ours(key: str, value: str, below: list[str], has_events: bool) -> bool:
    below = [line for line in below if line.strip() and not line.lstrip().startswith("#")]
    if _is_ours(key) or (below and has_events) or any(not line.startswith((" ", "\t", "- ")) for line in below):
        return True
    text = "\n".join([value, *below])
    is_open_quote = value[:1] in ("'", '"') and text.count(value[0]) % 2 == 1
    return is_open_quote or any(map(_is_ours, _INNER_KEY.findall(text)[:MOST_KEYS]))


def parse_leniently(source: str, first_line: int) -> Node:
    try:
        return nodes.parse(source, first_line)
    except Unreadable:
        lines = source.split("\n")
        keys = {i: pair for i, line in enumerate(lines) if (pair := _KEY.match(line))}
        opening = (line for line in lines[: min(keys, default=len(lines))] if not line.startswith("#"))
        if any(map(str.strip, opening)) or len(keys) > MOST_KEYS or _ANCHOR.search(source):
            raise
        has_events = any(word(pair[1]) == "events" for pair in keys.values())
        fields: dict[str, Node] = {}
        for start, end in pairwise([*keys, len(lines)]):
            key, value = keys[start].groups("")
            try:
                found = nodes.parse("\n".join(lines[start:end]), first_line + start).fields
            except Unreadable:
                if _may_hold_ours(key, value, lines[start + 1 : end], has_events):
                    raise
                found = {word(key): Node(value, first_line + start, "it is not valid YAML", key)}
            for name, node in found.items():
                if fields.setdefault(name, node) is not node and (_is_ours(name) or has_events):
                    raise
        return Node(fields, first_line)
