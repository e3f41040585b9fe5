"""Characters, places and the catalogue of injuries: whatever an event can name."""

from collections import Counter
from contextlib import suppress
from datetime import date
from typing import Any, TypeVar

from generator.cache import Cache
from generator.markup.syntax import folded
from generator.problems import Problem, Refusal, has_errors
from generator.reading.content import keys
from generator.reading.content.header_records import (
    HEADERS,
    HeaderT,
    MemberHeader,
    PlaceHeader,
    SheetHeader,
    read_header,
)
from generator.reading.content.injury_tables import faults_of_chains, is_a_table, name_conditions
from generator.reading.content.page import Page
from generator.reading.content.prose import read_page
from generator.reading.content.settings import Configuration
from generator.reading.content.sources import UNREADABLE, Source
from generator.reading.fields.figures import DAY
from generator.reading.fields.records import at_its_field
from generator.reading.fields.schema import fields_of, record_type
from generator.reading.headers import values
from generator.reading.headers.names import AlreadyReported, Glossary, Names
from generator.reading.headers.reader import Reader
from generator.reading.secrets.inventory import Secret
from generator.rules.dice.rolls import Verdict
from generator.rules.engine.log import Affliction, Place, Sheet, Start
from generator.rules.injuries.condition import ConditionSpec
from generator.rules.injuries.stacking import StackSpec
from generator.rules.injuries.track import Track
from generator.rules.injuries.two_step import TwoStepSpec
from generator.rules.tables.table import Table
from generator.words import full_date

AfflictionT = TypeVar("AfflictionT", bound=Affliction)

HIDDEN = Refusal("is hidden, and players would see the name here", "Publish the page, or name another.")
# By the key that shows what kind of injury a file holds.
_AFFLICTIONS: dict[str, type[Affliction]] = {
    "stages": Track,
    "lasts": ConditionSpec,
    "minor": TwoStepSpec,
    "major": TwoStepSpec,
    "levels": StackSpec,
}


def _day_of_joining(source: Source, glossary: Glossary) -> date:
    """The `joined` of a character, or the earliest date if there is none."""
    if source.kind == "character" and (joined := source.header.get("joined")):
        with suppress(Refusal):  # Reported when the sheet is read.
            return DAY.read(Reader(source.file, glossary), joined)
    return date.min


def joins_later(source: Source, glossary: Glossary, today: date) -> bool:
    return _day_of_joining(source, glossary) > today


class Cast:
    """Reads characters, places and injuries into the glossary, and refuses names that clash."""

    def __init__(self, configuration: Configuration, glossary: Glossary, today: date, cache: Cache) -> None:
        self.configuration = configuration
        self.glossary = glossary
        self.today = today
        self.cache = cache
        self.problems: list[Problem] = []
        self.sheets: list[Sheet] = []
        self.catalogue: list[Affliction] = []
        self.pages: list[Page] = []
        self.secrets: list[Secret] = []
        self._names_of_sheets: dict[str, str] = {}  # By file.
        self._rows: dict[int, str] = {}
        self._unread_tables: dict[Source, tuple[Page, Reader]] = {}
        self._roster: dict[str, str] = {}

    def read(self, sources: list[Source]) -> None:
        glossary = self.glossary
        indexes: dict[str, Names[Any]] = {
            "character": glossary.people,
            "place": glossary.places,
            "injury": glossary.injuries,
        }
        cast = [source for source in sources if source.kind in indexes]
        taken = Counter(folded(s.names[0]) for s in cast if s.kind == "character" and not s.hidden)
        for source in cast:
            # A name stays barred unless its file is public, and is read without an error.
            why = HIDDEN if source.hidden not in (None, UNREADABLE) else None
            names = glossary.tables if is_a_table(source) else indexes[source.kind]
            names.bar([*source.names, *_inner_names(source)], why)
            if not source.document:
                continue
            reader = Reader(source.file, glossary)
            with reader.reporting():
                if source.hidden:
                    self.add_hidden_page(source, f"Hidden from the players by {source.hidden.marker}")
                elif source.kind == "character":
                    self.character(source, reader, shared_name=taken[folded(source.names[0])] > 1)
                elif source.kind == "place":
                    self.place(source, reader)
                elif is_a_table(source):
                    self.name_table(source, reader)
                else:
                    self.injury(source, reader)
            if source not in self._unread_tables:
                self.problems += reader.problems
                self.secrets += reader.secrets()
        self.read_tables()
        for source in cast:
            handle = indexes[source.kind].unique((*source.names, source.path))
            if source.file in self._names_of_sheets:
                name = self._names_of_sheets[source.file]
                glossary.people.handles[name] = handle or name
            elif handle:
                indexes[source.kind].handles[source.file] = handle

    def add_hidden_page(self, source: Source, secret: str) -> None:
        """Adds a hidden page to the DM's view. Its faults stop no build, so they don't stop the DM's."""
        if self.glossary.dm:
            self.add_page(source, Reader(source.file, self.glossary), HEADERS[source.kind], secret)

    def add_page(self, source: Source, reader: Reader, kind: type[HeaderT], secret: str = "") -> tuple[Page, HeaderT]:
        """Raises AlreadyReported if a public page's header has an error, since nothing can then be said of its name."""
        header = read_header(source, reader, kind)
        is_faulty = has_errors(reader.problems)
        page = read_page(source, header, reader, self.cache, Page, secret)
        if isinstance(header, MemberHeader):
            page.portrait = header.portrait
        if isinstance(header, SheetHeader):
            page.player = header.player
            page.class_ = header.class_
        self.pages.append(page)
        if is_faulty and not secret:
            raise AlreadyReported
        return page, header

    def character(self, source: Source, reader: Reader, *, shared_name: bool) -> None:
        people = self.glossary.people
        joined = _day_of_joining(source, self.glossary)
        if joined > self.today:
            people.bar(source.names, Refusal(f"doesn't join until {full_date(joined)}", "Correct `joined`."))
            self.add_hidden_page(source, f"Joins on {full_date(joined)}")
            return
        page, header = self.add_page(source, reader, SheetHeader)
        start = header.start or Start()
        page.name = page.title
        if shared_name and not start.hp:
            page.name = f"{page.title} ({source.path.partition('/')[2]})"
        if start.hp and (other := self._roster.setdefault(folded(page.name), source.file)) != source.file:
            message = f"{other} is also on the roster as {page.name}"
            raise (source.header.get("name") or source.header).refusal(message, "Give one of them another `name`.")
        self.sheets.append(Sheet(page.name, start, header.joined))
        self._names_of_sheets[source.file] = page.name
        people.add(source.file, source.names, self.sheets[-1])

    def place(self, source: Source, reader: Reader) -> None:
        page, header = self.add_page(source, reader, PlaceHeader)
        page.safety = header.safety
        self.glossary.places.add(source.file, source.names, Place(page.title, page.safety, source.file))

    def injury(self, source: Source, reader: Reader) -> None:
        """Rules that have a catalogue of their own hold every file to it. Under others, a fault waits for an event."""
        glossary = self.glossary
        page, _ = self.add_page(source, reader, MemberHeader)
        own = self.configuration.settings.rules.falling.affliction_type
        fitting = [kind for key, kind in _AFFLICTIONS.items() if key in source.header.fields]
        kind = own if own in fitting or not fitting else fitting[0]
        if own:
            self.enlist(source, reader, kind or own, page)
            return
        names = [*source.names, *_inner_names(source)]
        lenient = reader.aside()
        lenient.gate = reader.gate
        if kind:
            with lenient.reporting():
                self.enlist(source, lenient, kind, page)
        if has_errors(lenient.problems):
            glossary.faulty |= dict.fromkeys(map(folded, names), lenient.problems)
        else:
            reader.problems += lenient.problems
        if not kind:
            glossary.plain_injuries.update(map(folded, source.names))
        glossary.injuries.unbar(names)

    def name_table(self, source: Source, reader: Reader) -> None:
        """Its rows name other files, so they are read last."""
        page, _ = self.add_page(source, reader, MemberHeader)
        for other, _ in self._unread_tables.values():
            if folded(other.title) == folded(page.title):
                raise source.header.refusal(f"{other.file} is also a table named {page.title}", "Rename one of them.")
        self.glossary.tables.add(source.file, source.names, page.title)
        self._unread_tables[source] = page, reader

    def read_tables(self) -> None:
        tables: dict[Table, Source] = {}
        for source, (page, reader) in self._unread_tables.items():
            self.glossary.tables.handles[page.title] = (
                self.glossary.tables.unique((*source.names, source.path)) or page.title
            )
            with reader.reporting():
                tables[self.described(source, reader, Table, page)] = source
            self.problems += reader.problems
            self.secrets += reader.secrets()
        for table in tables:
            name_conditions(table, self.glossary)
        self.problems += faults_of_chains(tables)
        self.catalogue += tables

    def described(self, source: Source, reader: Reader, kind: type[AfflictionT], page: Page) -> AfflictionT:
        header = source.header
        described = record_type(kind)
        keys.refuse_near_misses(header, described.fields)
        keys.refuse_outdented(reader, header, described.fields | fields_of(MemberHeader))
        given = {"name": page.title, "file": source.file}
        affliction = described.fill(reader, header, header.fields, given, strict=False)
        page.dm = reader.private_notes()
        return affliction

    def enlist(self, source: Source, reader: Reader, kind: type[Affliction], page: Page) -> None:
        header = source.header
        affliction = self.described(source, reader, kind, page)
        with at_its_field(header):
            affliction.check_against(self.configuration.rules.dc_table)
        rows = affliction.number.faces if affliction.number else ()
        for row in rows:
            if (other := self._rows.setdefault(row, source.file)) != source.file:
                raise header.fields["number"].refusal(f"{other} is also number {row}", "Renumber one of them.")
        self.catalogue.append(affliction)
        self.glossary.injuries.add(source.file, (*source.names, *affliction.other_names), affliction)
        if isinstance(affliction, Track):
            self.glossary.verdicts = tuple(Verdict)


def _inner_names(source: Source) -> list[str]:
    """The names and number that a row of the injury table has inside its header."""
    if source.kind != "injury":
        return []
    number = source.header.get("number")
    found = [number, *(node.get("name") for node in source.header.fields.values())]
    names = [node.value for node in found if node and isinstance(node.value, str)]
    if number:
        with suppress(Refusal):
            names += map(str, values.rows(number).faces)
    return names
