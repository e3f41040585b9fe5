"""The types that only injury tables, and conditions with levels, have."""

from generator.public import BLANK, Public
from generator.reading.fields.base import FieldType, ListOf, Parsed
from generator.reading.headers import dice
from generator.reading.headers.flow import Typed
from generator.reading.headers.names import Glossary
from generator.reading.headers.nodes import Node, word
from generator.reading.headers.reader import Reader
from generator.rules.dice.pools import Throw
from generator.rules.engine.log import Band
from generator.rules.injuries.stacking import StackLevel

NO_TABLE = "none"


class TableNamed(FieldType[Public]):
    """It reads as the table's title, which no other table may have."""

    help = "the name of an injury table"
    example = "Dismemberment"
    is_closed = True

    def read(self, reader: Reader, node: Node) -> Public:
        tables = reader.glossary.tables
        typed = reader.name(node)
        if title := tables.find(node, typed):
            return title
        raise tables.unknown(node, typed)

    def write(self, value: Public, glossary: Glossary) -> Typed:
        return glossary.tables.handles.get(value, value)

    def choices(self, glossary: Glossary) -> list[str]:
        return list(glossary.tables.everything())


class TableOrNone(TableNamed):
    help = "the name of an injury table, or none"
    example = NO_TABLE

    def read(self, reader: Reader, node: Node) -> Public:
        return BLANK if word(reader.name(node)) == NO_TABLE else super().read(reader, node)

    def write(self, value: Public, glossary: Glossary) -> Typed:
        return super().write(value, glossary) or NO_TABLE

    def choices(self, glossary: Glossary) -> list[str]:
        return [*super().choices(glossary), NO_TABLE]


class Levels(ListOf[StackLevel]):
    """A blank item is a level with no effect, and one of just words is its effect."""

    def read(self, reader: Reader, node: Node) -> tuple[StackLevel, ...]:
        if not isinstance(node.value, list):
            raise node.refusal("`levels` should be a list", "Write each level as `- {effect: Half speed}`.")
        levels = []
        for item in node.value:
            is_words = isinstance(item.value, str)
            levels.append(self.item.read(reader, Node({"effect": item}, item.line) if is_words else item))
        return tuple(levels)


def _spell_throw(throw: Throw) -> str:
    return "".join(f"{term:+}" for term in throw.terms).removeprefix("+")


def _spell_band(band: Band) -> str:
    return str(band).replace("–", "-").replace("−", "-")


DICE = Parsed(dice.dice, "dice", "2d6", str)
THROW = Parsed(dice.throw, "what the table's dice alone came to", "7", _spell_throw)
BAND = Parsed(dice.band, "a total or a range of them", "3-5", _spell_band)
TABLE = TableNamed()
