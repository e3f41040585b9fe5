"""Slips of the keyboard that would drop an event or publish a header without a word."""

import re
from datetime import date

from generator.problems import Refusal
from generator.reading.content.events import RULE_SETTINGS, VERBS, fields_of_verb
from generator.reading.headers.frontmatter import Document
from generator.reading.headers.nodes import Node, word
from generator.reading.headers.values import YES_NO
from generator.reading.secrets.flags import HIDING, PUBLISHING, near_miss
from generator.words import full_date

OPENING_LINES = 12
MOST_DAYS_FROM_NAME = 300
# Later verbs are common keys in other tools' headers, so they are never taken for stray events.
FIRST_VERBS = VERBS - {"amend", "xp", "share", "deposit", "loot", "give", "lose", "quest"}
_LABELS = ("title", "date", "session", "party", "place", "world_date", "tags")
_SETTING = re.compile(r"""[\s{\ufeff\u200b]*+["']?([^\W\d][\w -]{0,30}?)["']?\s*+(?:::?|=)\s*+["']?([^"',}#]*)""")
_EVENT = re.compile(r"""[\s\[{-]*+["']?([\w -]{1,30})["']?:""")
_ITEM = re.compile(r"""\s*+-\s*+\{?\s*+["']?([\w -]{1,30}?)["']?\s*:""")
_KEY = re.compile(r"(\s*+)([^\W\d][\w -]{0,30}):(?:\s|$)")
_BROKEN_OPENING = re.compile(r"[\s\ufeff\u200b]*+(?:(--)|-|-{4,}|[–—]-?|-[–—])[ \t]*+\n\s*+[^\W\d][\w -]{0,30}:")


def _holds_events(node: Node) -> bool:
    return any(FIRST_VERBS & item.fields.keys() for item in node.items)


def refuse_lost_events(header: Node, *, is_entry: bool) -> None:
    for key, node in header.fields.items():
        if isinstance(node.value, str):
            continue
        holds_events = _holds_events(node)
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


def refuse_stray_header(document: Document) -> None:
    """Settings in the opening lines of the text, where a missing or misplaced --- has left them."""
    lines = [(n, line) for n, line in enumerate(document.body[:20_000].split("\n")) if line.strip()]
    header_like = not document.has_header
    for i, (n, line) in enumerate(lines):
        if line.lstrip().startswith(("```", "~~~")) or (i >= OPENING_LINES and not header_like):
            return
        setting = _SETTING.match(line) if ":" in line or "=" in line else None
        if not setting:
            header_like &= not any(map(str.isalpha, line)) or line.startswith((" ", "\t", "-"))
            continue
        key, value = word(setting[1]), word(setting[2])
        event = _EVENT.match(line[setting.start(2) :] if value else "".join(line for _, line in lines[i + 1 : i + 2]))
        if (
            (key in HIDING + PUBLISHING and (value in YES_NO or (header_like and key in HIDING)))
            or (key == "events" and event and (header_like or word(event[1]) in FIRST_VERBS))
            or (key == "dm" and header_like)
        ):
            raise Refusal(
                f"`{setting[1]}` is outside the header, where it does nothing and would be published",
                "A header opens the file, with a line of --- above and below it. If this is prose, reword it.",
                line=document.body_line + n,
            )


def refuse_slipped_events(document: Document) -> None:
    """For an entry with `events`. One without may use any of these words as it likes."""
    events = document.header.fields.get("events")
    if events is not None:
        _refuse_swallowed(document, events)
        _refuse_at_top_level(document.header, events)
        _refuse_below_header(document)


def _verb_of(line: str) -> str:
    item = _ITEM.match(line)
    # "- Loot: a rope" is everyday prose, but nobody writes prose in braces.
    return item[1] if item and word(item[1]) in (VERBS if "{" in item[0] else FIRST_VERBS) else ""


def _refuse_swallowed(document: Document, events: Node) -> None:
    read = {event.line for event in events.items}
    for number, line in document.header_lines.items():
        if number not in read and (verb := _verb_of(line)):
            raise Refusal(
                f"this `{verb}` is read as part of the value above it, so it would never count",
                "Line it up with the other events, and close any quotation mark above it. If it is prose, reword it.",
                line=number,
            )


def _refuse_at_top_level(header: Node, events: Node) -> None:
    last_verbs = [key for event in events.items[-1:] for key in event.fields if key in VERBS]
    keys = list(header.fields)
    next_key = keys[keys.index("events") + 1 :][:1]
    for key, node in header.fields.items():
        if node.blank:
            continue
        if key in FIRST_VERBS:
            raise node.refusal(
                f"`{node.key}` is outside `events`, where it would never count",
                "List it under `events:`, beginning with a hyphen. If it is only a note, give it another key.",
            )
        if key in RULE_SETTINGS:
            raise node.refusal(
                f"`{node.key}` is a setting, and does nothing in an entry",
                "Move it to campaign.yml, or log it as `- amend: {…}` to change the rules from this entry on.",
            )
        if key in next_key and key != "dm" and any(key in fields_of_verb(verb) for verb in last_verbs):
            raise node.refusal(
                f"`{node.key}` is outside the event above it, where it would never count",
                "Indent it to line up with that event's verb. If it is not part of the event, move it above `events`.",
            )


def _refuse_below_header(document: Document) -> None:
    """A --- that has come too early. Further down, only a second --- shows that the lines were the header's."""
    lines = [(n, line) for n, line in enumerate(document.body[:20_000].split("\n"), document.body_line) if line.strip()]
    strays = []
    for number, line in lines:
        key = _KEY.match(line)
        if _verb_of(line) or (key and (key[2] == "dm" or (key[1] and _is_a_field(word(key[2]))))):
            strays.append(number)
        if strays and (number == lines[0][0] or line.strip() == "---"):
            raise Refusal(
                "this is below the end of the header, where it would never count and would be published",
                "Move it above the --- that closes the header. If it is story, put a line of text above it.",
                line=strays[0],
            )
        if not (key or line.startswith((" ", "\t", "- ", "#"))):
            return


def _is_a_field(key: str) -> bool:
    return any(key in fields_of_verb(verb) for verb in FIRST_VERBS)


def refuse_far_date(node: Node, day: date, named: date | None) -> None:
    if named and abs((day - named).days) > MOST_DAYS_FROM_NAME:
        raise node.refusal(
            f"this says {full_date(day)}, but the file's name says {full_date(named)}",
            "Correct the year, or rename the file. The date decides when its events happen.",
        )
