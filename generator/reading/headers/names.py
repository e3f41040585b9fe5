"""Finding a character, place or injury by any of its names."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from generator.markup.syntax import WIKILINK, folded, wikilink, without_links
from generator.problems import Problem, Refusal, did_you_mean
from generator.public import Public
from generator.reading.headers.dates import Order
from generator.reading.headers.nodes import Node
from generator.reading.secrets.labels import Labels, labels_for
from generator.rules.dice.rolls import Verdict
from generator.rules.engine.log import Affliction, Place, Sheet
from generator.rules.engine.terms import Terms
from generator.words import listed

T = TypeVar("T")


class AlreadyReported(Exception):
    """Reading can't go on here, because of an error that has its own message."""


def unlinked(typed: str) -> str:
    link = re.fullmatch(WIKILINK, typed) if "[[" in typed else None
    return wikilink(link[2]).target.partition("#")[0].removesuffix(".md") if link else typed


class Names(Generic[T]):
    def __init__(self, kind: str, folder: str) -> None:
        self.kind = kind
        self.folder = folder
        self.known: dict[str, dict[str, T]] = {}  # By folded name, then by file.
        self.spellings: set[str] = set()
        self.handles: dict[str, str] = {}  # A name that fits nothing else: by file, or for a character by name.
        self.barred: dict[str, Refusal | None] = {}  # None for a file that can't be read.

    def add(self, file: str, names: Sequence[str], value: T) -> None:
        path = file.rpartition(".")[0].split("/")
        self.spellings.update(names)
        for name in (*names, *("/".join(path[i:]) for i in range(len(path)))):
            self.known.setdefault(folded(name), {})[file] = value

    def has(self, name: str) -> bool:
        return folded(name) in self.known

    def everything(self) -> list[T]:
        by_file = {file: value for fits in self.known.values() for file, value in fits.items()}
        return list(by_file.values())

    def unbar(self, names: Iterable[str]) -> None:
        for name in map(folded, names):
            if name in self.barred and self.barred[name] is None:
                del self.barred[name]

    def bar(self, names: Iterable[str], why: Refusal | None) -> None:
        self.barred.update(dict.fromkeys(map(folded, names), why))

    def unique(self, names: Iterable[str]) -> str | None:
        """The first of some names that fits only one."""
        return next((name for name in names if len(self.known.get(folded(name), ())) == 1), None)

    def find(self, node: Node, typed: str) -> T | None:
        name = folded(unlinked(typed))
        last_part = name.rpartition("/")[2] if typed.startswith("[[") else name
        for key in (name, last_part):
            if fits := self.known.get(key):
                if len(fits) > 1:
                    raise node.refusal(
                        f'"{unlinked(typed)}" could be {listed(fits, "or")}',
                        "Use a name that only one of them has, or remove the shared alias.",
                    )
                return next(iter(fits.values()))
            if key in self.barred:
                if not (why := self.barred[key]):
                    raise AlreadyReported
                raise node.refusal(f'"{unlinked(typed)}" {why.message}', why.remedy)
        return None

    def unknown(self, node: Node, typed: str, also: Iterable[str] = ()) -> Refusal:
        name = unlinked(typed)
        spellings = sorted({*self.spellings, *also})
        longer = [known for known in spellings if folded(name) in folded(known).split()]
        add = f"Add a file for it in content/{self.folder}/, or add this name to a file's `aliases`."
        remedy = f'Did you mean "{longer[0]}"? To use the short name, add it to `aliases`.' if longer else ""
        return node.refusal(f'no {self.kind} is named "{name}"', remedy or did_you_mean(name, spellings, add))


@dataclass
class Glossary:
    """All that the reading of one file may know of the others."""

    labels: Labels = field(default_factory=labels_for)
    date_order: Order | None = None
    verdicts: tuple[Verdict, ...] = (Verdict.PASSED, Verdict.FAILED)  # And `maintained`, once there is a track.
    shown_keys: tuple[str, ...] = ()  # The `show` setting.
    date_key: str = "date"
    terms: Terms = field(default_factory=Terms)
    dm: bool = False  # Whether the files are read for the DM's view.
    with_stories: bool = True  # Whether the texts below the headers are read.
    people: Names[Sheet] = field(default_factory=lambda: Names("character", "characters"))
    places: Names[Place] = field(default_factory=lambda: Names("place", "places"))
    injuries: Names[Affliction] = field(default_factory=lambda: Names("injury", "injuries"))
    tables: Names[Public] = field(default_factory=lambda: Names("table", "injuries"))  # Their titles.
    hirelings: dict[str, Public] = field(default_factory=dict)  # Those with no file, by folded name.
    improvised: dict[str, Affliction] = field(default_factory=dict)  # Injuries with no file, by folded name.
    # Pages in content/injuries/ that are no injury, or a faulty one. That matters only once an event names them.
    plain_injuries: set[str] = field(default_factory=set)
    faulty: dict[str, list[Problem]] = field(default_factory=dict)
    # Folded names that no public page has.
    hidden_names: set[str] = field(default_factory=set)
    unpublished_names: set[str] = field(default_factory=set)

    def knows_person(self, name: str) -> bool:
        return self.people.has(name) or folded(name) in self.hirelings

    def hireling(self, typed: str) -> Public | None:
        """The hireling that a link names by its page, or else by its label."""
        return self.hirelings.get(folded(unlinked(typed))) or self.hirelings.get(folded(without_links(typed)))

    def person(self, node: Node, typed: str) -> str | None:
        """The name by which the replay knows a character or a hireling."""
        hireling = self.hireling(typed)
        # A hireling may be a hidden character, as long as only the link's label is shown.
        if hireling and not self.people.has(unlinked(typed)) and folded(hireling) != folded(unlinked(typed)):
            return hireling
        sheet = self.people.find(node, typed)
        return sheet.name if sheet else hireling
