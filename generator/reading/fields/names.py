"""The types that name people, places and injuries. Each is looked up in the glossary."""

import re

from generator.markup.syntax import folded, without_links
from generator.problems import Refusal
from generator.reading.fields.base import FieldType
from generator.reading.fields.text import NAME
from generator.reading.headers import values
from generator.reading.headers.flow import Typed
from generator.reading.headers.names import Glossary, unlinked
from generator.reading.headers.nodes import Node, word
from generator.reading.headers.reader import Reader
from generator.rules.engine.log import COMPANY, PARTY, Named, Place

_NUMBERED = re.compile(r"(.+?)(?: ?[(#]| )([1-9][0-9]?)\)?")
_WORDS_OF_SAFETY = ("unsafe", "dungeon", "camp", "town", "point of light")


def is_the_word(glossary: Glossary, node: Node, *wanted: str) -> bool:
    """Whether a value is just one of some fixed words. A real name outweighs it."""
    typed = [folded(item.value) for item in node.items if isinstance(item.value, str)]
    return len(typed) == 1 and typed[0] in wanted and not glossary.knows_person(typed[0])


def means_all(glossary: Glossary, node: Node) -> bool:
    return is_the_word(glossary, node, "all", "everyone")


def several(reader: Reader, node: Node) -> list[Node]:
    """A list of names, also when it is written as one line with commas."""
    if not isinstance(node.value, str) or "," not in node.value or node.flaw:
        return node.items
    typed = reader.name(node)
    if reader.glossary.knows_person(unlinked(typed)) or reader.glossary.hireling(typed):
        return node.items
    return [node.with_value(name) for name in typed.split(",") if name.strip()]


class RosterMember(FieldType[str]):
    help = "a character on the roster"
    example = "Brann"
    is_closed = True

    def read(self, reader: Reader, node: Node) -> str:
        glossary = reader.glossary
        typed = reader.name(node)
        sheet = glossary.people.find(node, typed)
        if sheet and sheet.start.hp:
            return sheet.name
        if sheet or glossary.hireling(typed):
            raise Refusal(
                f"{unlinked(typed)} is not on the roster",
                "Give them a file with `start: {hp: …}`.",
                line=node.line,
                command="That takes a sheet in content/characters/, with `hp` under `start`.",
            )
        raise glossary.people.unknown(node, typed)

    def write(self, value: str, glossary: Glossary) -> Typed:
        return glossary.people.handles.get(value, value)

    def choices(self, glossary: Glossary) -> list[str]:
        return [sheet.name for sheet in glossary.people.everything() if sheet.start.hp]


class Anyone(RosterMember):
    help = "a character or a hireling"
    example = "Sela"

    def read(self, reader: Reader, node: Node) -> str:
        glossary = reader.glossary
        typed = reader.name(node)
        if name := glossary.person(node, typed):
            return name
        raise glossary.people.unknown(node, typed, glossary.hirelings.values())

    def choices(self, glossary: Glossary) -> list[str]:
        names = [sheet.name for sheet in glossary.people.everything()]
        return list(dict.fromkeys([*names, *glossary.hirelings.values()]))


class NewHireling(Anyone):
    """Someone with no file is known by the words that hired them."""

    help = "anyone's name"
    example = "Odo"
    is_closed = False
    is_text = True

    def read(self, reader: Reader, node: Node) -> str:
        typed = reader.aside().name(node)
        if not reader.glossary.people.has(unlinked(typed)):
            name = NAME.read(reader, node)
            return reader.glossary.person(node, typed) or name
        return super().read(reader, node)


class Holder(RosterMember):
    help = "a character on the roster, or company"

    def read(self, reader: Reader, node: Node) -> str:
        if is_the_word(reader.glossary, node, "all", "everyone", "party"):
            raise node.refusal(f"`{node.key}` takes one holder", "Name a character, or write company.")
        if is_the_word(reader.glossary, node, "company", "the company"):
            return COMPANY
        return super().read(reader, node)

    def write(self, value: str, glossary: Glossary) -> Typed:
        return "company" if value == COMPANY else super().write(value, glossary)

    def choices(self, glossary: Glossary) -> list[str]:
        return [*super().choices(glossary), "company"]


class Group(FieldType[tuple[str, ...]]):
    """It reads as no names for `all`, and as PARTY for `party`."""

    help = "a name, a list of names, all or party"
    example = "[Brann, Sela]"
    is_closed = True
    is_list = True

    def __init__(self, member: RosterMember) -> None:
        self.member = member

    def read(self, reader: Reader, node: Node) -> tuple[str, ...]:
        if means_all(reader.glossary, node):
            return ()
        if is_the_word(reader.glossary, node, "party", "the party"):
            return PARTY
        names = [self.member.read(reader, item) for item in several(reader, node)]
        if not names:
            raise node.refusal(f"`{node.key}` names nobody", "Give a name, a list of names, or all.")
        if len(set(names)) < len(names):
            raise node.refusal(f"{max(names, key=names.count)} is named twice", "Remove one.")
        return tuple(names)

    def write(self, value: tuple[str, ...], glossary: Glossary) -> Typed:
        if value == PARTY:
            return "party"
        return [self.member.write(name, glossary) for name in value] or "all"

    def choices(self, glossary: Glossary) -> list[str]:
        return [*self.member.choices(glossary), "all", "party"]


class PlaceName(FieldType[Place]):
    help = "a place, or unsafe, camp or town"
    example = "Hilltop Camp"
    is_closed = True

    def read(self, reader: Reader, node: Node) -> Place:
        places = reader.glossary.places
        typed = reader.name(node)
        safety = values.SAFETIES.get(word(typed))
        if safety and not places.has(typed):
            return Place(safety.value, safety)
        place = places.find(node, typed)
        if not place:
            raise places.unknown(node, typed, _WORDS_OF_SAFETY)
        return place._replace(safety=place.safety or safety)

    def write(self, value: Place, glossary: Glossary) -> Typed:
        if handle := glossary.places.handles.get(value.file):
            return handle
        # A place that is itself named Camp has taken that word.
        words = (typed.replace("_", " ") for typed, safety in values.SAFETIES.items() if safety is value.safety)
        return next((typed for typed in words if not glossary.places.has(typed)), value.name)

    def choices(self, glossary: Glossary) -> list[str]:
        return [*(place.name for place in glossary.places.everything()), "unsafe", "camp", "town"]


class InjuryName(FieldType[Named]):
    """One of the catalogue, or one that an `injure` with `lasts` makes up."""

    help = "an injury's name or number"
    example = "Twisted Knee"

    def read(self, reader: Reader, node: Node) -> Named:
        glossary = reader.glossary
        typed, nth = self._numbered(glossary, reader.aside().name(node))
        name = typed.lstrip("0") if typed.isdigit() else typed
        if faults := glossary.faulty.get(folded(unlinked(name))):
            reader.problems += faults
            raise node.refusal(f'the file for "{unlinked(typed)}" has a fault', f"Correct {faults[0].where.file}.")
        if affliction := glossary.injuries.find(node, name):
            reader.name(node)  # For the gate's record.
            return Named(affliction, unlinked(typed), nth)
        shown, _ = self._numbered(glossary, NAME.read(reader, node))
        if made_up := glossary.improvised.get(folded(shown)):
            return Named(made_up, shown, nth)
        values.refuse_unrolled(node, typed)
        if glossary.tables.has(unlinked(name)):
            raise node.refusal(
                f'"{unlinked(typed)}" is a table, and no injury', "Name it as the `table` of a roll or a row."
            )
        if folded(unlinked(name)) in glossary.plain_injuries:
            raise node.refusal(
                f'"{unlinked(typed)}" is a plain page, and no injury', "Give it `stages`, `lasts` or `levels`."
            )
        raise glossary.injuries.unknown(node, name, (other.name for other in glossary.improvised.values()))

    def _numbered(self, glossary: Glossary, typed: str) -> tuple[str, int]:
        """The name and the number of "Knee (2)", unless all of that is a name."""

        def is_known(name: str) -> bool:
            return glossary.injuries.has(unlinked(name)) or folded(without_links(name)) in glossary.improvised

        numbered = _NUMBERED.fullmatch(typed)
        if numbered and not is_known(typed) and is_known(numbered[1]):
            return numbered[1], int(numbered[2])
        return typed, 0

    def write(self, value: Named, glossary: Glossary) -> Typed:
        injuries = glossary.injuries
        name = injuries.unique([value.typed]) or injuries.handles.get(value.affliction.file, value.typed)
        return value._replace(typed=name).in_full

    def choices(self, glossary: Glossary) -> list[str]:
        return [affliction.name for affliction in (*glossary.injuries.everything(), *glossary.improvised.values())]


ROSTER_MEMBER = RosterMember()
ANYONE = Anyone()
PLACE = PlaceName()
