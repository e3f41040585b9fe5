"""The types of the rule settings, as campaign.yml and an `amend` give them."""

from operator import attrgetter
from typing import Any

from generator.problems import Refusal
from generator.reading.fields.base import AnyType, FieldType, Parsed
from generator.reading.fields.records import Record, unknown_field
from generator.reading.headers import values
from generator.reading.headers.flow import Typed
from generator.reading.headers.names import AlreadyReported, Glossary
from generator.reading.headers.nodes import Node, word
from generator.reading.headers.reader import Reader
from generator.rules.engine.feature import Preset
from generator.rules.engine.ruleset import Rules
from generator.rules.features import PRESETS


def _preset(node: Node) -> Preset:
    try:
        return values.choice(node, {word(name): preset for name, preset in PRESETS.items()})
    except Refusal as refusal:
        raise node.refusal(refusal.message, f"Write one of {', '.join(PRESETS)}.") from None


HOUSE_RULE: Parsed[Preset] = Parsed(
    _preset, "the name of a house rule", next(iter(PRESETS)), attrgetter("name"), words=tuple(PRESETS), is_closed=True
)


class Figures(FieldType[dict[str, int]]):
    """Some of the figures of one setting, such as `results`. It reads as only those that are given."""

    def __init__(self, kind: Any, types: dict[str, AnyType]) -> None:
        self.types = types
        self.help = f"a number for any of {', '.join(self.types)}"
        self.example = f"{{{kind._fields[0]}: {kind()[0]}}}"

    def parts(self) -> dict[str, AnyType]:
        return self.types

    def read(self, reader: Reader, node: Node) -> dict[str, int]:
        if not node.fields:
            raise node.refusal(f"`{node.key}` should be a mapping", f"Write it as {self.example}.")
        figures = {}
        for key, field in node.fields.items():
            if key not in self.types:
                raise unknown_field(field, list(self.types))
            if not field.blank:
                figures[key] = self.types[key].read(reader, field)
        return figures


class Changes(FieldType[dict[str, Any]]):
    """Fields of Rules, and `rules` for another Preset."""

    help = "rule settings in braces"
    example = "{dc_table: essentials}"

    def __init__(self, rules: Record[Rules]) -> None:
        self.figures = {key: field.type for key, field in rules.fields.items()}
        self.types = {"rules": HOUSE_RULE, **self.figures}
        self.words = tuple(self.types)

    def parts(self) -> dict[str, AnyType]:
        return self.types

    def read(self, reader: Reader, node: Node) -> dict[str, Any]:
        for key, field in node.fields.items():
            if key in ("coins", "skill_names"):
                raise field.refusal(
                    f"`{field.key}` can't be amended", "It holds for the whole campaign, in campaign.yml."
                )
            if key not in self.types:
                raise unknown_field(field, list(self.types), "rule setting")
        changes = self.read_figures(reader, node)
        if rules := node.get("rules"):
            changes["rules"] = HOUSE_RULE.read(reader, rules)
        if not changes:
            raise node.refusal("this amends nothing", f"Write the settings in braces, as in amend: {self.example}.")
        return changes

    def read_figures(self, reader: Reader, node: Node) -> dict[str, Any]:
        """The fields of Rules that a mapping gives. An empty list is a value here: `drop_saves: []` allows no save."""
        changes = {}
        known = len(reader.problems)
        for key, field in node.fields.items():
            is_given = not field.blank or (key == "drop_saves" and field.value == [])
            if key in self.figures and is_given:
                earlier = len(reader.problems)
                with reader.reporting(field.line):
                    changes[key] = self.figures[key].read(reader, field)
                reader.place_under(key, since=earlier)
        if len(reader.problems) > known:
            raise AlreadyReported
        return changes

    def write(self, value: dict[str, Any], glossary: Glossary) -> Typed:
        return {key: self.types[key].write(setting, glossary) for key, setting in value.items()}
