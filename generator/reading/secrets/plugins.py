"""What is the DM's inside a plugin's block, such as a statblock or an encounter, whose text is shown as it is."""

import re
from collections.abc import Iterator

from generator.markup.blocks import Block
from generator.markup.leaflet import first_layer
from generator.markup.plugins import KEYED, MAP, plugin_of
from generator.markup.syntax import holds_any
from generator.reading.secrets.labels import Labels, Spot
from generator.reading.secrets.outline import Entry, Line, outline
from generator.reading.secrets.pairs import Span
from generator.reading.secrets.switches import is_no, switches_off

_OPENING = re.compile(rf"[`~]{{3}}[ \t]*+(?:{'|'.join(KEYED)})", re.I)
# In braces, in a comment or after a sentence. The value is only looked at, since another key may begin in it.
_INNER_KEY = re.compile(r"""(?:^|[{\[(,#.])\s*+["']?([\w' -]{1,60}?)["']?:(?=([^,}\]]{0,100}))""")
_HIDDEN_CREATURE = re.compile(r"""(?:^|[,\[])\s*+["']?hidden["']?\s*+(?:[,\]}#:]|$)(?!\s*+(?:false|no)\b)""", re.I)
_NAMES = ("name", "title")


def may_have_plugins(text: str) -> bool:
    return holds_any(text, ("```", "~~~")) and bool(_OPENING.search(text))


def hidden_in_plugin(fence: Block, labels: Labels) -> Iterator[Span]:
    """The hidden parts of a block, by the indexes of their lines in the page. They may overlap."""
    plugin = plugin_of(fence)
    if plugin not in KEYED:
        return
    first = fence.start + 1
    if plugin == MAP and any(fence.lines):
        layer = first_layer(fence)
        if not layer or labels.is_secret(layer.label, Spot.TYPE):
            marker = f'the layer "{layer.label}"' if layer else "being the markers and settings of a Leaflet map"
            yield Span(first, first + len(fence.lines), marker)
            return
    lines = outline(fence.lines)
    found: list[tuple[Entry, str]] = []  # Each with the marker that hides it.
    for line in lines:
        found += _by_its_key(line, labels)
        if "{" in line.value or labels.may_mark(line.value):
            found += _by_its_value(line, labels)
    if plugin.startswith("encounter"):
        found += _hidden_creatures(lines)
    for entry, marker in found:
        if entry.parent:
            yield Span(first + entry.start, first + entry.end, marker)
        else:
            yield Span(fence.start, fence.end, marker)


def _by_its_key(line: Line, labels: Labels) -> Iterator[tuple[Entry, str]]:
    entry = line.entry
    if not line.key or not entry.parent:
        return
    owner = entry.item or entry.parent
    value = _bare(line.value)
    if switches_off(line.key, value, labels):
        yield owner, f"`{line.key}: {value}`"
    elif _is_the_dms_key(line.key, value, labels):
        yield entry, f'the key "{line.key}"'
    elif line.key.casefold() in _NAMES and labels.is_secret(value, Spot.ROW):
        yield owner, f'the name "{value}"'


def _by_its_value(line: Line, labels: Labels) -> Iterator[tuple[Entry, str]]:
    entry = line.entry
    for inner in _INNER_KEY.finditer(line.value):
        key = inner[1].strip()
        value = _bare(inner[2])
        if switches_off(key, value, labels):
            yield entry.item or entry, f"`{key}: {value}`"
            return
        if _is_the_dms_key(key, value, labels):
            yield entry, f'the key "{key}"'
    # A trait may be written as a pair, with its name first.
    name = _bare(line.value.partition(",")[0])
    if not line.key and line.value.startswith("[") and labels.is_secret(name, Spot.ROW):
        yield entry, f'the name "{name}"'


def _is_the_dms_key(key: str, value: str, labels: Labels) -> bool:
    return not is_no(value) and labels.is_secret(key, Spot.TYPE)


def _bare(value: str) -> str:
    """A value without its comment, its quotes and the brackets of a list or a mapping around it."""
    return value.partition(" #")[0].strip(" \"',[]{}")


def _hidden_creatures(lines: list[Line]) -> Iterator[tuple[Entry, str]]:
    """Initiative Tracker takes the word `hidden` among a creature's numbers, and `hide: creatures` for them all."""
    naming = [line.entry for line in lines if "creatures" in line.value]
    if any(entry.key == "hide" or (entry.parent and entry.parent.key == "hide") for entry in naming):
        yield from ((line.entry, "`hide: creatures`") for line in lines if line.key == "creatures")
    for line in lines:
        names_the_encounter = line.key in _NAMES and not line.entry.item
        if names_the_encounter or not _HIDDEN_CREATURE.search(line.value):
            continue
        creature = line.entry.item or line.entry
        is_an_item_by_itself = not line.key and _bare(line.value).casefold() == "hidden"
        if is_an_item_by_itself and creature.parent:
            creature = creature.parent.item or creature.parent
        yield creature, "the word `hidden`"
