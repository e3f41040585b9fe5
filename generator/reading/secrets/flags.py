"""Whether a header hides its page, and the near misses that would publish it without a word."""

import re
from datetime import date
from difflib import get_close_matches
from functools import lru_cache
from typing import NamedTuple

from generator.problems import Refusal
from generator.reading.headers.dates import Order, possible_dates
from generator.reading.headers.nodes import Node, word
from generator.reading.headers.values import LONGEST, YES_NO
from generator.reading.secrets.labels import Labels, Spot
from generator.reading.secrets.spans import hidden_spans

HIDING = ("secret", "draft", "private", "hidden", "unlisted")
PUBLISHING = ("publish", "published", "dg_publish")
_LOCKS = ("password", "encrypt", "encrypted")
# Not markers, but whoever writes one of these believes that the page is hidden. They are compared without underscores.
_YES_WOULD_HIDE = ("hide", "dm", "gm", "dmonly", "gmonly", "spoiler", "unpublished", "issecret")
_NO_WOULD_HIDE = ("public", "visible", "playervisible", "playersvisible", "visibletoplayers", "playerfacing")


class Hiding(NamedTuple):
    """Why the players don't have a file."""

    marker: str
    line: int = 0  # 0 where no line of the file says so.
    by_label: bool = False  # Nobody set a flag, so the build says what became of the file.
    folder: str = ""  # The hidden folder that holds it.


class Flags(NamedTuple):
    hiding: Hiding | None
    publishes: bool
    opts_in: Node | None  # A flag that suggests that only flagged pages are meant to be public.
    not_secret: bool  # `secret: no`.
    unclear: list[Refusal]


@lru_cache(maxsize=1024)
def near_miss(key: str, known: tuple[str, ...]) -> str | None:
    close = get_close_matches(key, known, n=1, cutoff=0.8) or [name for name in known if sorted(name) == sorted(key)]
    return close[0] if close else None


def _text(node: Node | None) -> str:
    return node.value if node and isinstance(node.value, str) else ""


def _answer(node: Node | None) -> bool | None:
    return YES_NO.get(word(_text(node)))


def _likely_answer(node: Node, labels: Labels) -> bool | None:
    """The yes or no of a key that only looks like a flag, which may be in the campaign's language."""
    return True if word(_text(node)) in labels.words.yes else _answer(node)


def _is_dated(node: Node) -> bool:
    text = _text(node)
    return bool(re.search(r"\d{4}|\d[-/.]\d", text)) and not re.match(r"(?i)(no|not|false|off)\b", text)


def _is_never_rendered(key: str, node: Node) -> bool:
    if key in ("build", "_build"):
        render = node.get("render")
        return word(_text(render)) in ("never", "link") or _answer(render) is False
    return key == "render" and word(_text(node)) == "never"


def _says_hide(key: str, node: Node) -> bool:
    if key in HIDING:
        return _answer(node) is True
    if key in PUBLISHING:
        return _answer(node) is False
    if key in _LOCKS:
        return not node.blank and _answer(node) is not False
    return _is_never_rendered(key, node)


def is_a_flag(key: str, value: str) -> bool:
    """Whether a line of a header, typed as `key: value`, would hide its page."""
    return word(key) in HIDING + PUBLISHING and _says_hide(word(key), Node(value.partition(" #")[0], 0))


def hides_its_mapping(key: str, node: Node, labels: Labels) -> bool:
    """Whether a key hides its pin or fact. There, whatever looks like a flag is one."""
    answer = _likely_answer(node, labels)
    if _says_hide(key, node) or (answer is not None and _would_hide(node, answer, labels)):
        return True
    return bool(answer is not None and near_miss(key, HIDING if answer else PUBLISHING))


def _is_not_yet_due(key: str, node: Node, today: date, order: Order | None, language: str) -> bool:
    if key == "published":
        return any(day > today for day in possible_dates(_text(node), order, language))
    if key.replace("_", "") not in ("publishdate", "pubdate") or node.blank:
        return False
    # A date in the table's own language has always hidden its page, so no day can publish that.
    if not possible_dates(_text(node), order):
        return True
    return max(possible_dates(_text(node), order, language)) > today


def read_flags(header: Node, labels: Labels, today: date, order: Order | None) -> Flags:
    """What a header's flags say. One that is unclear is an error, and hides the page."""
    hidings = []
    opt_ins = []
    for key, node in header.fields.items():
        # To Jekyll's themes, `share` is a row of buttons.
        is_share = key == "share" and "layout" not in header.fields
        if _says_hide(key, node) or (is_share and _answer(node) is False):
            hidings.append(Hiding(f"`{node.key}` in its header", node.line))
        elif _is_not_yet_due(key, node, today, order, labels.language):
            hidings.append(Hiding(f"`{node.key}`, which is not a date in the past", node.line, by_label=True))
        elif _answer(node) and (is_share or key in ("publish", "dg_publish")):
            opt_ins.append(node)
    found = (_unclear(key, node, labels, is_hidden=bool(hidings)) for key, node in header.fields.items())
    unclear = [refusal for refusal in found if refusal]
    hidings += [Hiding("a flag that is unclear", refusal.line) for refusal in unclear]
    return Flags(
        hiding=hidings[0] if hidings else None,
        publishes=any(_answer(header.get(key)) for key in PUBLISHING),
        opts_in=opt_ins[0] if opt_ins else None,
        not_secret=_answer(header.get("secret")) is False,
        unclear=unclear,
    )


def _unclear(key: str, node: Node, labels: Labels, *, is_hidden: bool) -> Refusal | None:
    answer = _answer(node)
    if key in HIDING or key in PUBLISHING:
        if answer is None and not (key == "published" and _is_dated(node)):
            return node.refusal(f"`{node.key}` is neither yes nor no", "Write yes or no, or remove the line.")
        return None
    answer = _likely_answer(node, labels)
    if answer is not None and (meant := near_miss(key, HIDING + PUBLISHING)) and key != "unpublished":
        return node.refusal(f"`{node.key}` looks like a flag, but isn't one", f'Did you mean "{meant}"?')
    if is_hidden:
        return None
    if answer is not None and _would_hide(node, answer, labels):
        return node.refusal(f"`{node.key}` does not hide a page", "To hide it, write `secret: yes`.")
    if key in ("params", "extra", "meta", "cascade") and any(_says_hide(*field) for field in node.fields.items()):
        remedy = "Put it at the top level of each page's header."
        return node.refusal(f"a flag inside `{node.key}` does nothing", remedy)
    return None


def _would_hide(node: Node, answer: bool, labels: Labels) -> bool:
    key = word(node.key).replace("_", "")
    if answer:
        return key in _YES_WOULD_HIDE or key in labels.words.draft or labels.is_secret(node.key, Spot.KEY)
    return key in _NO_WOULD_HIDE


def refuse_open_markers(header: Node, labels: Labels) -> None:
    """Raises Refusal for a marker left open in a tag or alias. Each is read alone, so only its ends would be hidden."""
    for node in filter(None, map(header.get, ("tags", "tag", "party", "session", "aliases", "alias"))):
        for item in node.items:
            if len(_text(item)) > LONGEST:
                raise item.refusal(f"this is longer than the limit of {LONGEST:,} characters", "Shorten it.")
            try:
                hidden_spans(_text(item), labels)
            except Refusal as refusal:
                raise item.refusal(refusal.message, "Open and close it within one item, in quotes.") from None
