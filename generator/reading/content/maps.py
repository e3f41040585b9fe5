"""A page's `map` and `pins`. Other tools use both keys, so only this very shape is a map."""

import re
from datetime import date

from generator.problems import Refusal
from generator.reading.content.page import Map, Pin, Reference
from generator.reading.headers import values
from generator.reading.headers.names import unlinked
from generator.reading.headers.nodes import Node
from generator.reading.headers.reader import Reader
from generator.reading.secrets.flags import read_flags
from generator.reading.secrets.labels import Spot

MOST_PINS = 300


def read_map(reader: Reader, header: Node) -> Map | None:
    picture, pins = header.get("map"), header.get("pins")
    if not (picture and pins and isinstance(pins.value, list) and any(pin.get("at") for pin in pins.items)):
        return None
    if not isinstance(picture.value, str):
        return None
    if len(pins.items) > MOST_PINS:
        raise pins.refusal(f"this map has {len(pins.items):,} pins", f"The limit is {MOST_PINS}.")
    found = []
    for node in pins.items:
        try:
            found.append(_pin(reader, node))
        except Refusal as refusal:
            reader.warn(refusal.line, f"{refusal.message}, so this pin is left out", refusal.remedy, "pin")
    name = unlinked(values.scalar(picture, reader.glossary.labels))
    return Map(Reference(name, "", picture.line), tuple(filter(None, found))) if name else None


def _pin(reader: Reader, node: Node) -> Pin | None:
    """None for one that is the DM's alone."""
    labels = reader.glossary.labels
    x, y = _position(node)
    if slips := [field for key, field in node.fields.items() if key not in ("to", "label", "at", "dm", "secret")]:
        raise slips[0].refusal(f"a pin has no `{slips[0].key}`", "It has `to`, `label`, `at`, `dm` and `secret`.")
    to, label = node.get("to"), node.get("label")
    if not (to or label):
        raise node.refusal("nothing says what is here", "Add `to` or `label`.")
    place = Reference(unlinked(values.scalar(to, labels)) if to else "", reader.text(label) if label else "", node.line)
    is_marked = read_flags(node, labels, date.min, None).hiding or labels.is_secret(place.label, Spot.NAME)
    if (is_marked and not reader.glossary.dm) or not (place.target if to else place.label):
        return None
    return Pin(place, x, y)


def _position(pin: Node) -> tuple[float, float]:
    at = pin.get("at")
    typed = ",".join(map(values.scalar, at.items)) if at else ""
    found = re.fullmatch(r"(\d{1,3}(?:\.\d+)?) ?%?, ?(\d{1,3}(?:\.\d+)?) ?%?", typed, re.A)
    if not found or max(float(found[1]), float(found[2])) > 100:
        raise (at or pin).refusal("`at` is no position", "Give percents from the left and the top, as in [34, 61].")
    return float(found[1]), float(found[2])
