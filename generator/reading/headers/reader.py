"""The values of one file that name people, places and injuries, or are shown as text."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import date

from generator.markup.syntax import WIKILINK, folded, wikilink, without_links
from generator.problems import Problem, Refusal, Where
from generator.reading.headers import values
from generator.reading.headers.dates import read_date
from generator.reading.headers.names import AlreadyReported, Glossary, unlinked
from generator.reading.headers.nodes import Node, word
from generator.rules.engine.log import COMPANY, PARTY, Named, Place

_NUMBERED = re.compile(r"(.+?)(?: ?[(#]| )([1-9][0-9]?)\)?")


class Reader:
    """Reads the values of one file, and keeps that file's problems."""

    def __init__(self, file: str, glossary: Glossary) -> None:
        self.file = file
        self.glossary = glossary
        self.problems: list[Problem] = []

    @contextmanager
    def reporting(self, line: int = 1) -> Iterator[None]:
        """Note a mistake and carry on, so that one run finds them all."""
        try:
            yield
        except Refusal as refusal:
            self.problems.append(refusal.at(Where(self.file, line)))
        except AlreadyReported:
            pass

    def warn(self, line: int, message: str, remedy: str, kind: str) -> None:
        self.problems.append(Problem("warning", Where(self.file, line), message, remedy, kind))

    def text(self, node: Node) -> str:
        typed = values.scalar(node, self.glossary.labels)
        for found in re.finditer(WIKILINK, typed) if "[[" in typed else ():
            link = wikilink(found[2])
            is_hidden = self.spells_a_secret(link.target)
            if not link.label and (is_hidden or _page_name(link.target) in self.glossary.unpublished_names):
                self.problems.append(spelled_secret(Where(self.file, node.line), link.target, is_hidden=is_hidden))
        return without_links(typed)

    def spells_a_secret(self, name: str) -> bool:
        return _page_name(name) in self.glossary.hidden_names

    def day(self, node: Node) -> date:
        try:
            return read_date(values.label(node), self.glossary.date_order)
        except Refusal as refusal:
            raise node.refusal(refusal.message, refusal.remedy) from None

    def roster_member(self, node: Node) -> str:
        typed = values.scalar(node)
        sheet = self.glossary.people.find(node, typed)
        if sheet and sheet.start.hp:
            return sheet.name
        if sheet or folded(typed) in self.glossary.hirelings:
            raise node.refusal(f"{unlinked(typed)} is not on the roster", "Give them a file with `start: {hp: …}`.")
        raise self.glossary.people.unknown(node, typed)

    def anyone(self, node: Node) -> str:
        typed = values.scalar(node)
        if sheet := self.glossary.people.find(node, typed):
            return sheet.name
        if hireling := self.glossary.hirelings.get(folded(unlinked(typed))):
            return hireling
        raise self.glossary.people.unknown(node, typed, self.glossary.hirelings.values())

    def name(self, node: Node) -> str:
        if not (name := self.text(node)):
            raise node.refusal("all of this name is hidden", "Give it one that the players may see.")
        return name

    def holder(self, node: Node) -> str:
        if self.means_all(node) or self.is_the_word(node, "party"):
            raise node.refusal(f"`{node.key}` takes one holder", "Name a character, or write company.")
        is_company = self.is_the_word(node, "company") or self.is_the_word(node, "the company")
        return COMPANY if is_company else self.roster_member(node)

    def several(self, node: Node) -> list[Node]:
        """A list of names, also when it is written as one line with commas."""
        if isinstance(node.value, str) and "," in node.value and not node.flaw:
            whole = folded(unlinked(node.value))
            if whole not in self.glossary.people.known and whole not in self.glossary.hirelings:
                return [Node(name, node.line) for name in values.scalar(node).split(",") if name.strip()]
        return node.items

    def means_all(self, node: Node) -> bool:
        return self.is_the_word(node, "all") or self.is_the_word(node, "everyone")

    def is_the_word(self, node: Node, wanted: str) -> bool:
        """A real name outweighs it."""
        typed = [folded(item.value) for item in node.items if isinstance(item.value, str)]
        return typed == [wanted] and wanted not in self.glossary.people.known and wanted not in self.glossary.hirelings

    def group(self, node: Node, read: Callable[["Reader", Node], str]) -> tuple[str, ...]:
        if self.means_all(node):
            return ()
        if self.is_the_word(node, "party") or self.is_the_word(node, "the party"):
            return PARTY
        names = [read(self, item) for item in self.several(node)]
        if not names:
            raise node.refusal(f"`{node.key}` names nobody", "Give a name, a list of names, or all.")
        if len(set(names)) < len(names):
            raise node.refusal(f"{max(names, key=names.count)} is named twice", "Remove one.")
        return tuple(names)

    def place(self, node: Node) -> Place:
        typed = values.scalar(node)
        safety = values.SAFETIES.get(word(typed))
        if safety and folded(typed) not in self.glossary.places.known:
            return Place(safety.value, safety)
        place = self.glossary.places.require(node, typed, ("unsafe", "dungeon", "camp", "town", "point of light"))
        return place._replace(safety=place.safety or safety)

    def injury(self, node: Node) -> Named:
        glossary, typed = self.glossary, values.scalar(node)

        def is_known(name: str) -> bool:
            return (
                folded(unlinked(name)) in glossary.injuries.known or folded(without_links(name)) in glossary.improvised
            )

        nth, numbered = 0, _NUMBERED.fullmatch(typed)
        if numbered and not is_known(typed) and is_known(numbered[1]):
            typed, nth = numbered[1], int(numbered[2])
        name = typed.lstrip("0") if typed.isdigit() else typed
        if faults := glossary.faulty.get(folded(unlinked(name))):
            self.problems += faults
            raise node.refusal(f'the file for "{unlinked(typed)}" has a fault', f"Correct {faults[0].where.file}.")
        affliction = glossary.injuries.find(node, name) or glossary.improvised.get(folded(without_links(typed)))
        if affliction:
            return Named(affliction, unlinked(typed) if affliction.file else self.text(node), nth)
        unknown = glossary.injuries.unknown(node, name, (made_up.name for made_up in glossary.improvised.values()))
        if folded(unlinked(name)) in glossary.plain_injuries:
            raise node.refusal(f'"{unlinked(typed)}" is a plain page, and no injury', "Give it `stages` or `lasts`.")
        raise unknown


def _page_name(target: str) -> str:
    return folded(target.partition("#")[0].rpartition("/")[2].removesuffix(".md"))


def spelled_secret(where: Where, name: str, *, is_hidden: bool = True) -> Problem:
    if is_hidden:
        message = f'this spells the name of the hidden page "{name}"'
    else:
        message = f'this spells the name of "{name}", which is not published'
    return Problem("warning", where, message, f"Give it a label, as in [[{name}|a stranger]].", "hidden name")
