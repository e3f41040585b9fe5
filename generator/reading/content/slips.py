"""Slips of the keyboard that would drop an event or publish a header without a word."""

import re
from itertools import takewhile

from generator.problems import Refusal
from generator.reading.content.events import VERBS
from generator.reading.content.stray_events import verb_of
from generator.reading.headers.frontmatter import Document
from generator.reading.headers.nodes import Node, word
from generator.reading.headers.values import LONGEST, YES_NO
from generator.reading.secrets.flags import HIDING, PUBLISHING, is_a_flag, near_miss
from generator.reading.secrets.labels import Labels
from generator.reading.secrets.naming import by_audience, by_tag

OPENING_LINES = 12
_LABELS = ("title", "date", "session", "party", "place", "world_date", "tags")
_SETTING = re.compile(r"""[\s{\ufeff\u200b]*+["']?([^\W\d][\w -]{0,30}?)["']?\s*+(?:::?|=)\s*+["']?([^"',}#]*)""")
_EVENT = re.compile(r"""[\s\[{-]*+["']?([\w -]{1,30})["']?:""")
_BROKEN_OPENING = re.compile(r"[\s\ufeff\u200b]*+(?:(--)|-|-{4,}|[–—]-?|-[–—])[ \t]*+\n\s*+[^\W\d][\w -]{0,30}:")


def refuse_lost_events(header: Node, *, is_entry: bool) -> None:
    for key, node in header.fields.items():
        if isinstance(node.value, str):
            continue
        holds_events = any(map(verb_of, node.items))
        if key == "events" and holds_events and not is_entry:
            raise node.refusal("events count only in an entry", "Move this file, or its events, to content/sessions/.")
        may_be_events = holds_events or (is_entry and any(item.fields for item in node.items))
        if key != "events" and may_be_events and near_miss(key, ("events",)):
            raise node.refusal(f"`{node.key}` holds events that would never count", 'Did you mean "events"?')
        if is_entry and key in _LABELS and holds_events:
            raise node.refusal(f"`{node.key}` holds events that would never count", "Put `events:` above them.")


def refuse_broken_opening(document: Document) -> None:
    opening = None if document.has_header else _BROKEN_OPENING.match(document.body)
    # Other dashes may be a rule above the story, unless a line below them closes a header.
    if opening and (opening[1] or re.search(r"(?m)^--- *$", document.body[:20_000])):
        line = document.body.count("\n", 0, opening.end() - len(opening[0].lstrip())) + 1
        raise Refusal("this header's first line is not three hyphens, so it isn't read", "Write ---.", line=line)


def refuse_stray_header(document: Document, labels: Labels) -> None:
    """Refuses settings in the opening lines of the text, where a missing or misplaced --- has left them."""
    lines = [(n, line) for n, line in enumerate(document.body[:20_000].split("\n")) if line.strip()]
    header_like = not document.has_header
    for i, (n, line) in enumerate(lines):
        if line.lstrip().startswith(("```", "~~~")) or (i >= OPENING_LINES and not header_like):
            return
        setting = _SETTING.match(line) if ":" in line or "=" in line else None
        if not setting:
            header_like &= not any(map(str.isalpha, line)) or line.startswith((" ", "\t", "-"))
            continue
        key = word(setting[1])
        value = word(setting[2])
        event = _EVENT.match(line[setting.start(2) :] if value else "".join(line for _, line in lines[i + 1 : i + 2]))
        if (
            (key in HIDING + PUBLISHING and (value in YES_NO or (header_like and key in HIDING)))
            or (key == "events" and event and (header_like or event[1] in VERBS))
            or (key == "dm" and (header_like or (setting[1] == "dm" and _are_keys(lines[:i]))))
            or _would_hide(setting[1], _value_at(lines, i, setting.start(2)), labels)
        ):
            raise Refusal(
                f"`{setting[1]}` is outside the header, where it does nothing and would be published",
                "A header opens the file, with a line of --- above and below it. If this is prose, reword it.",
                line=document.body_line + n,
            )


def _are_keys(lines: list[tuple[int, str]]) -> bool:
    return all(_SETTING.match(line) or line.startswith((" ", "\t", "-")) for _, line in lines)


def _value_at(lines: list[tuple[int, str]], index: int, start: int) -> list[str]:
    """The items of a setting: those on its line, or else those of the list below it."""
    rest = lines[index][1][start:]
    below = takewhile(lambda line: line.lstrip().startswith("- "), (line for _, line in lines[index + 1 :]))
    items = re.split(r"[,;]", rest) if rest.strip() else list(below)
    return [item.strip(" \t-[]\"'#") for item in items]


def _would_hide(typed_key: str, items: list[str], labels: Labels) -> bool:
    """Whether a line would hide its page if it were in the header. Notion and Logseq write theirs in the text."""
    key = word(typed_key)
    # A story may say "Status: Hidden" of a person, or "Access: Private" of a road.
    if key not in ("tags", "visibility", "audience") and typed_key not in ("status", "access", "public"):
        return False
    if key == "public":
        return [YES_NO.get(word(item)) for item in items] == [False]
    header = Node({key: Node([Node(item[:LONGEST], 0) for item in items], 0)}, 0)
    return bool(by_tag(header, labels) or by_audience(header, labels))


def refuse_swallowed_flags(header: Node) -> None:
    """A flag that is indented under a value of several lines is part of that value, whichever tool's key it has."""
    for node in header.fields.values():
        if not isinstance(node.value, str):
            continue
        for line in node.value.split("\n")[1:]:
            inner_key, _, value = line.partition(":")
            if is_a_flag(inner_key, value):
                raise node.refusal(
                    f"`{line.strip()}` is read as part of `{node.key}`, so it would not hide this page",
                    "Begin it at the start of its line, outside any quotes.",
                )
