"""The field types that only a page's header has."""

import re
from typing import NamedTuple

from generator.problems import Problem, Refusal, Where
from generator.public import BLANK, Public
from generator.reading.content.page import Reference
from generator.reading.fields.base import FieldType
from generator.reading.fields.names import ANYONE, means_all, several
from generator.reading.fields.text import CAPTION, WORDS, Caption, labels_in
from generator.reading.headers.flow import Typed
from generator.reading.headers.names import AlreadyReported, Glossary, unlinked
from generator.reading.headers.nodes import Node
from generator.reading.headers.reader import Reader
from generator.reading.secrets.gate import Wording, joined, public_title
from generator.reading.secrets.naming import tags_in

MOST_TAGS = 200


class Aliases(FieldType[tuple[Public, ...]]):
    help = "a list of other names"
    example = "[Brann]"
    is_list = True

    def read(self, reader: Reader, node: Node) -> tuple[Public, ...]:
        return tuple(labels_in(node, reader.gate))


class Tags(Aliases):
    help = "a list of tags"
    example = "[npc, fen]"
    is_text = True

    def read(self, reader: Reader, node: Node) -> tuple[Public, ...]:
        tags = tuple(dict.fromkeys(tag for tag, _ in tags_in(node, reader.gate, Wording.TITLE)))
        if len(tags) > MOST_TAGS:
            raise node.refusal(f"this page has {len(tags):,} tags", f"The limit is {MOST_TAGS}.")
        return tags


class Session(Caption):
    def read(self, reader: Reader, node: Node) -> Public:
        if isinstance(node.value, str):
            return CAPTION.read(reader, node)
        # Other tools keep a list or a mapping under this key.
        labels = (Node(item.value, item.line) for item in node.items if isinstance(item.value, str))
        return joined(CAPTION.read(reader, label) for label in labels)


class PictureName(FieldType[Reference]):
    help = "a picture's name or address"
    example = "fen.png"
    is_text = True

    def read(self, reader: Reader, node: Node) -> Reference:
        typed = reader.name(node)
        if re.match("https?://", typed):
            # An address goes into the page as it is.
            typed = reader.gate.markdown(node, Wording.NAME)
        return Reference(unlinked(typed), BLANK, node.line)

    def write(self, value: Reference, glossary: Glossary) -> Typed:
        return value.target


class PlaceLabel(FieldType[Reference]):
    help = "a label or a link"
    example = "Hilltop Camp"
    is_text = True

    def read(self, reader: Reader, node: Node) -> Reference:
        if node.fields:
            return Reference("", BLANK, node.line)
        label = joined(WORDS.read(reader, item) for item in node.items)
        target = unlinked(reader.aside().gate.markdown(node, Wording.NAME)) if isinstance(node.value, str) else ""
        return Reference(target, label, node.line)

    def write(self, value: Reference, glossary: Glossary) -> Typed:
        return value.label if value.target in ("", value.label) else f"[[{value.target}|{value.label}]]"

    def choices(self, glossary: Glossary) -> list[str]:
        return [place.name for place in glossary.places.everything()]


class Party(NamedTuple):
    line: int
    shown: tuple[Public, ...] = ()  # Everyone who is named.
    known: tuple[str, ...] | None = ()  # Those of them who have a sheet. Empty for `all`, and None for nobody.
    hirelings: tuple[str, ...] = ()  # Those who have none.
    strangers: tuple[Problem, ...] = ()  # The warning for each name that fits nobody.


class WhoWent(FieldType[Party]):
    """A name that fits nobody is shown as typed, with a warning. The replay refuses it if an event uses the party."""

    help = "a list of names, or all"
    example = "[Brann, Sela]"
    is_list = True
    is_text = True

    def read(self, reader: Reader, node: Node) -> Party:
        glossary = reader.glossary
        if means_all(glossary, node):
            return Party(node.line)
        shown = []
        names = []
        mistakes = []
        trial = reader.aside()
        for item in several(reader, node):
            try:
                name = glossary.person(item, trial.name(item))
            except Refusal as refusal:
                mistakes.append(refusal)
                continue
            except AlreadyReported:
                continue
            if name:
                reader.name(item)  # For the gate's record.
                names.append(name)
                shown.append(public_title(name, glossary.labels))
            elif label := WORDS.read(reader, item):
                shown.append(label)
                mistakes.append(glossary.people.unknown(item, label, glossary.hirelings.values()))
        strangers = [
            Problem("warning", Where(reader.file, it.line), f"in `party`, {it.message}", it.remedy, "party name")
            for it in mistakes
        ]
        reader.problems += strangers
        return Party(
            line=node.line,
            shown=tuple(dict.fromkeys(shown)),
            known=tuple(name for name in dict.fromkeys(names) if name in glossary.people.handles) or None,
            hirelings=tuple(name for name in names if name not in glossary.people.handles),
            strangers=tuple(strangers),
        )

    def write(self, value: Party, glossary: Glossary) -> Typed:
        return [ANYONE.write(name, glossary) for name in value.shown] or "all"

    def choices(self, glossary: Glossary) -> list[str]:
        return [*ANYONE.choices(glossary), "all"]
