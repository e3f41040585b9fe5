"""What every field type answers."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import Enum
from functools import partial
from typing import Any, Generic, TypeVar

from generator.reading.headers import values
from generator.reading.headers.flow import Typed
from generator.reading.headers.names import Glossary
from generator.reading.headers.nodes import Node
from generator.reading.headers.reader import Reader

T = TypeVar("T")

ANY_KEY = "*"


def spelled(value: object) -> Typed:
    """The plain way to type a value, with a tuple as a list."""
    if isinstance(value, dict):
        return {str(key): spelled(inner) for key, inner in value.items()}
    if isinstance(value, tuple):
        return [spelled(item) for item in value]
    if isinstance(value, bool):
        return "yes" if value else "no"
    return str(value.value if isinstance(value, Enum) else value)


class FieldType(ABC, Generic[T]):
    help: str  # What to give, in words that can follow "It takes".
    example: str  # A value as the DM would type it, which is also right inside braces.
    bounds: range | None = None  # For a number.
    words: tuple[str, ...] = ()  # Fixed words that it takes, perhaps among other things.
    is_text = False  # Whether the DM's own words reach the site.
    is_closed = False  # Whether it takes nothing but its choices.
    is_list = False  # Whether it takes several values, which a command line parts with commas.

    @abstractmethod
    def read(self, reader: Reader, node: Node) -> T:
        """Raises Refusal for a mistake, or AlreadyReported once the reader has its problems."""

    def write(self, value: T, glossary: Glossary) -> Typed:
        """What the DM would type for `read` to give this value."""
        return spelled(value)

    def choices(self, glossary: Glossary) -> list[str]:
        """The words or names to pick from, if there are any."""
        return list(self.words)

    def inner(self) -> "FieldType[Any]":
        """The type of a list's items, or of a value in its full form. For most types, it is itself."""
        return self

    def parts(self) -> "Mapping[str, FieldType[Any]]":
        """The type of each key that it has as a mapping. ANY_KEY stands for keys of the DM's choosing."""
        return {}


@dataclass(eq=False)
class Parsed(FieldType[T]):
    """A value that is worked out from what was typed, and needs no other file."""

    parse: Callable[[Node], T]
    help: str
    example: str
    spell: Callable[[T], Typed] = spelled
    bounds: range | None = None
    words: tuple[str, ...] = ()
    is_list: bool = False
    is_closed: bool = False
    values_by_key: "FieldType[Any] | None" = None  # If it may be a mapping, with any keys.

    def parts(self) -> "Mapping[str, FieldType[Any]]":
        return {ANY_KEY: self.values_by_key} if self.values_by_key else {}

    def read(self, reader: Reader, node: Node) -> T:
        return self.parse(reader.gate.uncommented(node))

    def write(self, value: T, glossary: Glossary) -> Typed:
        return self.spell(value)


def one_of(meanings: Mapping[str, T]) -> Parsed[T]:
    """The type of some fixed words. Of those that mean the same, the first is offered and written."""
    spellings: dict[T, str] = {}
    for typed, value in meanings.items():
        spellings.setdefault(value, typed.replace("_", " "))
    words = tuple(spellings.values())
    parse = partial(values.choice, choices=meanings)
    return Parsed(parse, f"one of {', '.join(words)}", words[0], spellings.__getitem__, words=words, is_closed=True)


class ListOf(FieldType[tuple[T, ...]]):
    is_list = True

    def __init__(self, item: FieldType[T]) -> None:
        self.item = item
        self.help = f"a list, each item {item.help}"
        self.example = f"[{item.example}]"
        self.is_text = item.is_text

    def read(self, reader: Reader, node: Node) -> tuple[T, ...]:
        return tuple(self.item.read(reader, item) for item in node.items)

    def write(self, value: tuple[T, ...], glossary: Glossary) -> Typed:
        return [self.item.write(item, glossary) for item in value]

    def choices(self, glossary: Glossary) -> list[str]:
        return self.item.choices(glossary)

    def inner(self) -> FieldType[T]:
        return self.item


@dataclass(eq=False)
class Deferred(FieldType[Node]):
    """A key of ours that another step reads, since it decides whether or how the rest is read. It is never shown."""

    help: str
    example: str

    def read(self, reader: Reader, node: Node) -> Node:
        return node

    def write(self, value: Node, glossary: Glossary) -> Typed:
        return value.typed()


AnyType = FieldType[Any]
