"""A page's `map` and `pins`. Other tools use both keys, so only this very shape is a map."""

import re
from typing import Annotated, Any

from generator.public import BLANK, Public
from generator.reading.content.page import Pin, Reference
from generator.reading.fields.base import ListOf, Parsed
from generator.reading.fields.schema import record_type
from generator.reading.fields.text import Text
from generator.reading.headers import values
from generator.reading.headers.flow import Typed
from generator.reading.headers.names import Glossary, unlinked
from generator.reading.headers.nodes import Node
from generator.reading.headers.reader import Reader
from generator.reading.secrets.gate import Wording
from generator.reading.secrets.labels import Spot
from generator.reading.secrets.naming import hiding_key, refuse_lone_flags
from generator.rules.engine.log import Holds, record

MOST_PINS = 300


def is_a_map(header: Node) -> bool:
    picture = header.get("map")
    pins = header.get("pins")
    if not (picture and pins and isinstance(picture.value, str) and isinstance(pins.value, list)):
        return False
    return any(pin.get("at") for pin in pins.items)


def _position(node: Node) -> tuple[float, float]:
    typed = ",".join(map(values.scalar, node.items))
    found = re.fullmatch(r"(\d{1,3}(?:\.\d+)?) ?%?, ?(\d{1,3}(?:\.\d+)?) ?%?", typed, re.A)
    if not found or max(float(found[1]), float(found[2])) > 100:
        raise node.refusal("`at` is no position", "Give percents from the left and the top, as in [34, 61].")
    return float(found[1]), float(found[2])


def _spell_position(position: tuple[float, float]) -> Typed:
    return [f"{percent:g}" for percent in position]


def _page_name(node: Node) -> str:
    return unlinked(values.scalar(node))


PAGE_NAME = Parsed(_page_name, "a page's name", "Hilltop Camp")
POSITION = Parsed(_position, "percents from the left and the top", "[34, 61]", _spell_position)


@record
class PinFields:
    to: Annotated[str, PAGE_NAME] = ""
    label: Annotated[Public, Text(Wording.TITLE, "a few words", "The old weir")] = BLANK
    at: Annotated[tuple[float, float], POSITION]
    dm: Annotated[str, Holds.DMS_NOTE] = ""
    secret: bool = False


class Pins(ListOf[Any]):
    """A faulty pin is left out with a warning. One that is the DM's alone is there only in the DM's view."""

    def __init__(self) -> None:
        super().__init__(record_type(PinFields))
        self.example = "[{label: The old weir, at: [50, 20]}]"

    def read(self, reader: Reader, node: Node) -> tuple[Pin, ...]:
        if len(node.items) > MOST_PINS:
            raise node.refusal(f"this map has {len(node.items):,} pins", f"The limit is {MOST_PINS}.")
        refuse_lone_flags(node, reader.glossary.labels)
        pins = []
        for item in node.items:
            own = reader.aside()
            with own.reporting():
                pins.append(self._pin(own, item))
            reader.gate.cuts += own.gate.cuts
            for problem in own.problems:
                if problem.level == "error":
                    message = f"{problem.message}, so this pin is left out"
                    problem = problem._replace(level="warning", message=message, kind="pin")
                reader.problems.append(problem)
        return tuple(pin for pin in pins if reader.glossary.dm or not pin.is_secret)

    def _pin(self, reader: Reader, node: Node) -> Pin:
        labels = reader.glossary.labels
        flag = hiding_key(node, labels)
        typed = {key: field for key, field in node.fields.items() if field is not flag}
        # Nothing of a flagged pin is published, so nothing in it can give a secret away.
        reading = reader.aside() if flag else reader
        if flag:
            reader.gate.withhold(node, f"`{flag.key}` in a pin")
        pin = record_type(PinFields).fill(reading, node, typed, {}, strict=True)
        if not (node.get("to") or node.get("label")):
            raise node.refusal("nothing says what is here", "Add `to` or `label`.")
        is_labelled = labels.is_secret(pin.label, Spot.NAME)
        is_all_hidden = not (pin.to if node.get("to") else pin.label)
        if not flag and (is_labelled or is_all_hidden):
            reader.gate.withhold(node, "its label, in a pin")
        is_secret = bool(flag) or is_labelled or is_all_hidden
        if not (is_secret or pin.to):
            reader.mind_hidden_names(node.fields["label"], pin.label)
        return Pin(Reference(pin.to, pin.label, node.line), *pin.at, is_secret)

    def write(self, value: tuple[Pin, ...], glossary: Glossary) -> Typed:
        pins = (
            PinFields(to=it.place.target, label=it.place.label, at=(it.x, it.y), secret=it.is_secret) for it in value
        )
        return [self.item.write(pin, glossary) for pin in pins]
