"""Keys of ours that a slip has misspelt or outdented, so that they would pass for another tool's."""

from itertools import pairwise

from generator.problems import Refusal, did_you_mean, is_one_slip_from
from generator.reading.fields.records import Field, Record
from generator.reading.headers.nodes import Node, word
from generator.reading.headers.reader import Reader
from generator.reading.secrets.flags import near_miss
from generator.reading.secrets.labels import Spot
from generator.reading.secrets.naming import AUDIENCE_KEYS, hiding_key

# Each is one slip from a key of ours, and a word that other tools use as a key.
_ORDINARY_WORDS = {
    *("pace", "palace", "part", "parity", "pin", "pains", "pints", "pines", "pings", "tile", "event"),
    *("payer", "played", "prayer", "joiner", "relay", "repay", "reply", "star", "stat"),
}
# A slip in one of these can publish a page that was meant to wait or to stay hidden.
_CAN_HIDE = ("tags", "date", "joined")
# The sheet still works without these, and other tools keep a character's present figures under the same keys.
_COMMON_ON_SHEETS = ("hp", "level", "surges", "skills")


def report_slips(reader: Reader, header: Node, fields: dict[str, Field]) -> None:
    """Tell the reader of each key that looks like a slip for one of `fields`, or for a field inside one of those."""
    if "start" in fields:
        with reader.reporting():
            _check_the_sheet(reader, header, fields["start"])
    for key, node in header.fields.items():
        if key not in fields and not node.blank:
            with reader.reporting():
                _check_the_spelling(reader, header, node, fields)
    with reader.reporting():
        refuse_outdented(reader, header, fields)


def refuse_indented_flags(reader: Reader, header: Node, body: str) -> None:
    """Refuses a flag on the last line of another key's mapping or list. Unless that key is shown, it hides nothing."""
    for key, node in header.fields.items():
        last = node.items[-1] if node.items else node
        flag = next(reversed(list(last.fields.values())), None)
        # Hugo's themes say `hidden` of a cover picture.
        if not flag or flag.line == node.line or word(flag.key) not in ("secret", "draft", "private", "tags"):
            continue
        is_in_use = key in ("events", "pins", "dm") or _is_shown(reader, key) or f"this.{node.key}" in body
        # In a list of mappings, a flag belongs to its item.
        if is_in_use or (last is not node and len(last.fields) > 1):
            continue
        if hiding_key(Node({word(flag.key): flag}, flag.line), reader.glossary.labels):
            raise flag.refusal(
                f"`{flag.key}` is inside `{node.key}`, so it would not hide this page",
                f"Begin it at the start of its line. If it is about `{node.key}` alone, put it first there.",
            )


def refuse_near_misses(header: Node, fields: dict[str, Field]) -> None:
    """Refuses any key close to an injury's. Those are long, and a slip in one would change a DC."""
    for key, node in header.fields.items():
        if key not in fields and (meant := near_miss(key, tuple(fields))):
            raise _misspelt(node, meant)


def _misspelt(node: Node, meant: str) -> Refusal:
    return node.refusal(
        f"there is no field `{node.key}` here", f'Did you mean "{meant}"? If not, give it a name less like ours.'
    )


def _is_shown(reader: Reader, key: str) -> bool:
    return key in map(word, reader.glossary.shown_keys)


def _check_the_spelling(reader: Reader, header: Node, node: Node, fields: dict[str, Field]) -> None:
    key = word(node.key)
    meant = next((known for known in fields if is_one_slip_from(key, known)), None)
    if not meant or key in _ORDINARY_WORDS or key == reader.glossary.date_key or _is_shown(reader, key):
        return
    # A plural or a past tense, such as `places` or `dated`, is a word of its own.
    if key in (f"{meant}s", f"{meant}d"):
        return
    typed = [item.value for item in node.items if isinstance(item.value, str)]
    would_hide = any(reader.glossary.labels.is_secret(value, Spot.VISIBILITY) for value in typed)
    if not would_hide and (header.get(meant) or meant in AUDIENCE_KEYS):
        return
    refusal = _misspelt(node, meant)
    is_written_for_us = "events" in header.fields or "start" in header.fields
    if would_hide or is_written_for_us or meant in (*_CAN_HIDE, "start", "safety"):
        raise refusal
    reader.warn(node.line, refusal.message, refusal.remedy, "key")


def _inner_fields(field: Field | None) -> dict[str, Field]:
    """The fields of the record that a field holds, alone or in a list."""
    inner = field.type.inner() if field else None
    return inner.fields if isinstance(inner, Record) else {}


def refuse_outdented(reader: Reader, header: Node, fields: dict[str, Field]) -> None:
    """Refuses a key that follows a mapping, and is one that the mapping lacks."""
    for (key_above, above), (key, node) in pairwise(header.fields.items()):
        if key in fields or key_above == "start" or node.blank or _is_shown(reader, key):
            continue
        last = above.items[-1:]
        if last and last[0].fields and key in _inner_fields(fields.get(key_above)) and not last[0].get(key):
            raise node.refusal(
                f"`{node.key}` is outside `{above.key}`, where it would never count",
                f"Indent it to line up with the keys above it. If it is not part of `{above.key}`, move it above that.",
            )


def _check_the_sheet(reader: Reader, header: Node, start_field: Field) -> None:
    start = header.get("start")
    for key, node in header.fields.items():
        if not start and node.get("hp") and did_you_mean(key, ["start"]) and key != "stats":
            raise node.refusal(f"`{node.key}` holds a sheet that would never count", 'Did you mean "start"?')
        if node.blank or key not in _inner_fields(start_field):
            continue
        message = f"`{key}` counts only inside `start`"
        remedy = "Indent it under `start:`."
        if key == "trained":
            raise node.refusal(message, remedy)
        if start and start.get(key):
            continue
        if key == "hp":
            remedy = "To put this character on the roster, indent `hp` under `start:`."
            reader.warn(node.line, message, remedy, "hp outside start")
        elif start and (key in _COMMON_ON_SHEETS or _is_shown(reader, key)):
            reader.warn(node.line, message, remedy, "sheet")
        elif start:
            raise node.refusal(message, remedy)
