"""Records as field types: a mapping whose keys are a record's fields."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, NamedTuple, TypeVar

from generator.problems import Refusal, did_you_mean
from generator.reading.fields.base import AnyType, FieldType
from generator.reading.fields.figures import DiceRoll
from generator.reading.headers.flow import Typed
from generator.reading.headers.names import AlreadyReported, Glossary
from generator.reading.headers.nodes import Node, word
from generator.reading.headers.reader import Reader
from generator.rules.engine.log import Check
from generator.words import listed

T = TypeVar("T")


class Field(NamedTuple):
    name: str  # The record's attribute.
    type: AnyType
    required: bool
    default: object = None


class Record(FieldType[T]):
    def __init__(self, kind: type[T], fields: dict[str, Field]) -> None:
        self.kind = kind
        self.fields = fields  # By key.
        self.help = f"a mapping with {listed(f'`{key}`' for key in fields)}"
        self.required = [key for key, field in fields.items() if field.required]
        needed = [key for key in fields if key in self.required or key == "name"] or list(fields)[:1]
        self.example = "{" + ", ".join(f"{key}: {fields[key].type.example}" for key in needed) + "}"

    def read(self, reader: Reader, node: Node) -> T:
        if not isinstance(node.value, dict):
            if "name" not in self.fields or not isinstance(node.value, str):
                keys = ", ".join(f"{key}: …" for key in self.fields)
                raise node.refusal(f"`{node.key or 'this'}` should be a mapping", f"Write it as {{{keys}}}.")
            node = Node({"name": node}, node.line)
        return self.fill(reader, node, node.fields, {}, strict=True)

    def fill(self, reader: Reader, node: Node, typed: Mapping[str, Node], given: dict[str, Any], *, strict: bool) -> T:
        """The record that has the `given` attributes, and the rest from the `typed` fields of `node`.

        Unless `strict`, keys that the record lacks are left for others to read.
        """
        found = dict(given)
        if not self.read_into(found, reader, typed, strict=strict):
            raise AlreadyReported
        for key in self.required:
            if self.fields[key].name not in found:
                missing = self._missing(node, typed, key)
                missing.field = (key,)
                raise missing
        with at_its_field(node):
            return self.kind(**found)

    def parts(self) -> dict[str, AnyType]:
        return {key: field.type for key, field in self.fields.items()}

    def read_into(self, found: dict[str, Any], reader: Reader, typed: Mapping[str, Node], *, strict: bool) -> bool:
        """Adds the attributes that `found` lacks. Returns False if a value had a mistake, which is reported."""
        is_sound = True
        for key, value in typed.items():
            field = self.fields.get(key)
            known = len(reader.problems)
            try:
                if field and not value.blank and field.name not in found:
                    found[field.name] = field.type.read(reader, value)
                elif strict and not field:
                    raise unknown_field(value, list(self.fields))
            except Refusal as refusal:
                reader.report(refusal, value.line)
                reader.place_under(key, since=known)
                is_sound = False
            except AlreadyReported:
                reader.place_under(key, since=known)
                is_sound = False
        return is_sound

    def _missing(self, node: Node, typed: Mapping[str, Node], key: str) -> Refusal:
        field_type = self.fields[key].type
        described = f"It takes {field_type.help}, as in {field_type.example}."
        for other, value in typed.items():
            if other not in self.fields and did_you_mean(other, [key]):
                return node.refusal(f"`{key}` needs a value here", f"Check the spelling of `{value.key}`.")
        if blank := typed.get(key):
            return blank.refusal(f"`{blank.key}` needs a value here", f"Fill it in. {described}")
        return node.refusal(f"`{key}` needs a value here", f"Add `{key}: …`. {described}")

    def write(self, value: T | Mapping[str, object], glossary: Glossary) -> dict[str, Typed]:
        """A record less its defaults, or a form: a mapping from key to value, in which None is a blank."""
        if isinstance(value, Mapping):
            form = dict(value)
        else:
            form = {}
            for key, field in self.fields.items():
                if field.required or getattr(value, field.name) != field.default:
                    form[key] = getattr(value, field.name)
        return {key: "" if part is None else self.fields[key].type.write(part, glossary) for key, part in form.items()}


class SkillCheck(FieldType[Check]):
    """A record, or just its roll."""

    help = "a roll, or a mapping with `roll`, `by` and `aid`"
    example = "{by: Sela, roll: 12}"

    def __init__(self, record: Record[Check]) -> None:
        self.record = record

    def read(self, reader: Reader, node: Node) -> Check:
        if isinstance(node.value, dict):
            return self.record.read(reader, node)
        return Check(roll=DiceRoll().read(reader, node))

    def write(self, value: Check | Mapping[str, object], glossary: Glossary) -> Typed:
        written = self.record.write(value, glossary)
        return written["roll"] if list(written) == ["roll"] else written

    def inner(self) -> Record[Check]:
        return self.record


def unknown_field(node: Node, known: list[str], what: str = "field") -> Refusal:
    if node.blank and not did_you_mean(node.key, known):
        remedy = "Inside braces a comma starts a new field, so put quotes around a value that holds one."
        if ":" in node.key:
            remedy = "Put a space after the colon."
    else:
        remedy = did_you_mean(word(node.key), known, f"The {what}s here are {listed(known)}.")
    return node.refusal(f"there is no {what} `{node.key}` here", remedy)


@contextmanager
def at_its_field(node: Node) -> Iterator[None]:
    """A record's refusal names a field. This finds that field's line."""
    try:
        yield
    except Refusal as refusal:
        for step in refusal.field:
            node = node.items[step] if isinstance(step, int) else node.fields.get(step, node)
        refusal.line = node.line
        raise
