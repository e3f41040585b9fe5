"""Whether a header hides its page, and the slips that would publish a secret or drop a roll without a word."""

import re
from difflib import get_close_matches
from functools import lru_cache
from typing import NamedTuple

from generator.reading import values
from generator.reading.events import VERBS
from generator.reading.frontmatter import Document
from generator.reading.nodes import Node, word
from generator.reading.records import Reader
from generator.reading.spans import hidden_spans
from generator.rules.problems import Refusal

HIDING = ("secret", "draft", "private", "hidden", "unlisted")
PUBLISHING = ("publish", "published", "dg_publish")
# Not markers, but whoever writes one of these believes that the page is hidden.
_WOULD_HIDE = dict.fromkeys(("hide", "dm", "gm", "dm_only", "gm_only", "spoiler", "unpublished", "is_secret"), True)
_WOULD_HIDE |= dict.fromkeys(("public", "visible"), False)
_SETTING = re.compile(r"""[\s{\ufeff\u200b]*+["']?([^\W\d][\w -]{0,30}?)["']?\s*+(?:::?|=)\s*+["']?([^"',}#]*)""")
_EVENT = re.compile(r"""[\s\[{-]*+["']?([\w -]{1,30})["']?:""")
OPENING_LINES = 12


class Flags(NamedTuple):
    hides: bool
    publishes: bool
    opts_in: Node | None  # A flag that suggests that only flagged pages are meant to be public.


@lru_cache(maxsize=1024)
def _near(key: str, known: tuple[str, ...]) -> str | None:
    close = get_close_matches(key, known, n=1, cutoff=0.8) or [name for name in known if sorted(name) == sorted(key)]
    return close[0] if close else None


def _answer(node: Node) -> bool | None:
    return values.YES_NO.get(word(node.value)) if isinstance(node.value, str) else None


def _is_dated(node: Node) -> bool:
    text = node.value if isinstance(node.value, str) else ""
    return bool(re.search(r"\d{4}|\d[-/.]\d", text)) and not re.match(r"(?i)(no|not|false|off)\b", text)


def _hides(field: tuple[str, Node]) -> bool:
    key, node = field
    return key in HIDING + PUBLISHING and _answer(node) == (key in HIDING)


def read_flags(reader: Reader, header: Node) -> Flags:
    """Whatever is unclear is an error, and the page counts as hidden."""
    hides, publishes, opts_in = False, False, None
    for key, node in header.fields.items():
        answer = _answer(node)
        try:
            if key in HIDING or key in PUBLISHING:
                if key == "published" and _is_dated(node):
                    continue
                if answer is None:
                    raise node.refusal(f"`{node.key}` is neither yes nor no", "Write yes or no, or remove the line.")
                hides |= _hides((key, node))
                publishes |= answer and key in PUBLISHING
                opts_in = opts_in or (node if answer and key in ("publish", "dg_publish") else None)
            elif answer is not None and _WOULD_HIDE.get(key) == answer:
                raise node.refusal(f"`{node.key}` does not hide a page", "To hide it, write `secret: yes`.")
            elif answer is not None and (meant := _near(key, HIDING + PUBLISHING)):
                raise node.refusal(f"`{node.key}` looks like a flag, but isn't one", f'Did you mean "{meant}"?')
            elif key in ("params", "extra", "meta", "cascade") and any(map(_hides, node.fields.items())):
                raise node.refusal(
                    f"a flag inside `{node.key}` does nothing", "Put it at the top level of each page's header."
                )
        except Refusal as refusal:
            hides = True
            with reader.reporting():
                raise refusal
    return Flags(hides, publishes, opts_in)


def refuse_open_markers(header: Node) -> None:
    """Labels are read leniently and item by item, so a comment that spans several would hide only its ends."""
    for key in ("tags", "tag", "party", "session", "aliases", "alias"):
        for item in node.items if (node := header.get(key)) else ():
            try:
                hidden_spans(item.value if isinstance(item.value, str) else "")
            except Refusal as refusal:
                raise item.refusal(refusal.message, "Open and close it within one item, in quotes.") from None


def refuse_lost_events(header: Node, *, is_entry: bool) -> None:
    for key, node in header.fields.items():
        mappings = [item.fields for item in node.items if item.fields] if not isinstance(node.value, str) else []
        rolls = any(VERBS & fields.keys() for fields in mappings)
        if key == "events" and rolls and not is_entry:
            raise node.refusal("events count only in an entry", "Move this file, or its events, to content/sessions/.")
        if key != "events" and mappings and (is_entry or rolls) and _near(key, ("events",)):
            raise node.refusal(f"`{node.key}` holds events that would never count", 'Did you mean "events"?')


def refuse_stray_header(document: Document) -> None:
    """Settings in the opening lines of the text, where a missing or misplaced --- has left them."""
    lines = [(n, line) for n, line in enumerate(document.body[:20_000].split("\n")) if line.strip()]
    header_like = not document.has_header
    for i, (n, line) in enumerate(lines):
        if line.lstrip().startswith(("```", "~~~")) or (i >= OPENING_LINES and not header_like):
            return
        setting = _SETTING.match(line)
        if not setting:
            header_like &= not any(map(str.isalpha, line)) or line.startswith((" ", "\t", "-"))
            continue
        key, value = word(setting[1]), word(setting[2])
        event = _EVENT.match(line[setting.start(2) :] if value else "".join(line for _, line in lines[i + 1 : i + 2]))
        if (
            (key in HIDING + PUBLISHING and (value in values.YES_NO or (header_like and key in HIDING)))
            or (key == "events" and event and (header_like or word(event[1]) in VERBS))
            or (key == "dm" and header_like)
        ):
            raise Refusal(
                f"`{setting[1]}` is outside the header, where it does nothing and would be published",
                "A header opens the file, with a line of --- above and below it. If this is prose, reword it.",
                line=document.body_line + n,
            )
