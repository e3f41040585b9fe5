"""Characters, places and the catalogue of injuries: whatever an event can name."""

from collections import Counter
from contextlib import suppress
from datetime import date
from difflib import get_close_matches
from typing import Any

from generator.cache import Cache
from generator.markup.syntax import folded
from generator.problems import Problem, Refusal, did_you_mean
from generator.reading.content.page import Page, Reference
from generator.reading.content.prose import read_page, shown
from generator.reading.content.settings import Configuration
from generator.reading.content.sources import UNREADABLE, Source
from generator.reading.headers import values
from generator.reading.headers.names import Glossary, Names, unlinked
from generator.reading.headers.nodes import Node
from generator.reading.headers.reader import Reader
from generator.reading.headers.schema import at_its_field, fields_of, fill, read_record
from generator.rules.dice.rolls import Verdict
from generator.rules.engine.log import Affliction, Place, Sheet, Start
from generator.rules.injuries.condition import Ailment
from generator.rules.injuries.track import Track
from generator.rules.injuries.two_step import Pair
from generator.words import full_date

HIDDEN = Refusal("is hidden, and players would see the name here", "Publish the page, or name another.")
# By the key that shows what kind of injury a file holds.
_AFFLICTIONS: dict[str, type[Affliction]] = {"stages": Track, "lasts": Ailment, "minor": Pair, "major": Pair}


def joins_later(source: Source, glossary: Glossary, today: date) -> bool:
    joined = source.header.get("joined") if source.kind == "character" else None
    with suppress(Refusal):  # Reported when the sheet is read.
        return bool(joined and Reader(source.file, glossary).day(joined) > today)
    return False


def _read_member(source: Source, reader: Reader, cache: Cache, secret: str = "") -> Page:
    page = read_page(source, reader, cache, Page, secret)
    if secret:
        reader = Reader(source.file, reader.glossary)
    if portrait := source.header.get("portrait"):
        with reader.reporting():
            page.portrait = Reference(unlinked(values.scalar(portrait)), "", portrait.line)
    if source.kind == "character":
        page.player, page.class_ = shown(source, reader, "player"), shown(source, reader, "class")
    return page


def _read_start(reader: Reader, header: Node) -> Start:
    if trained := header.get("trained"):
        raise trained.refusal("`trained` counts only inside `start`", "Indent it under `start:`.")
    start, hp = header.get("start"), header.get("hp")
    if hp and not (start and start.get("hp")):
        remedy = "To put this character on the roster, indent `hp` under `start:`."
        reader.warn(hp.line, "`hp` counts only inside `start`", remedy, "hp outside start")
    for key, node in header.fields.items():
        if not start and node.get("hp") and did_you_mean(key, ["start"]) and key != "stats":
            raise node.refusal(f"`{node.key}` holds a sheet that would never count", 'Did you mean "start"?')
        if start and key in ("level", "surges", "skills") and not node.blank and not start.get(key):
            reader.warn(node.line, f"`{key}` counts only inside `start`", "Indent it under `start:`.", "sheet")
    return read_record(reader, Start, start) if start else Start()


def _read_affliction(reader: Reader, header: Node, kind: type[Affliction], name: str) -> Affliction:
    for key, node in header.fields.items():
        # Other tools' keys are ignored, but a slip in one of ours would silently change a DC.
        if key not in fields_of(kind) and (close := get_close_matches(key, fields_of(kind), n=1, cutoff=0.8)):
            raise node.refusal(f"there is no field `{node.key}` here", f'Did you mean "{close[0]}"?')
    return fill(reader, kind, header, header.fields, {"name": name, "file": reader.file}, False)


class Cast:
    """Fills the glossary with their names, and refuses those that clash."""

    def __init__(self, configuration: Configuration, glossary: Glossary, today: date, cache: Cache) -> None:
        self.configuration = configuration
        self.glossary = glossary
        self.today = today
        self.cache = cache
        self.problems: list[Problem] = []
        self.sheets: list[Sheet] = []
        self.catalogue: list[Affliction] = []
        self.pages: list[Page] = []
        self.handles: dict[str, str] = {}
        self._rows: dict[int, str] = {}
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
            indexes[source.kind].bar([*source.names, *_inner_names(source)], why)
            if not source.document:
                continue
            reader = Reader(source.file, glossary)
            with reader.reporting():
                if source.hidden:
                    self.add_page(source, reader, f"Hidden from the players by {source.hidden.marker}")
                elif source.kind == "character":
                    self.character(source, reader, shared_name=taken[folded(source.names[0])] > 1)
                elif source.kind == "place":
                    self.place(source, reader)
                else:
                    self.injury(source, reader)
            self.problems += reader.problems
        for source in cast:
            if handle := indexes[source.kind].unique((*source.names, source.path)):
                self.handles[source.file] = handle

    def add_page(self, source: Source, reader: Reader, secret: str = "") -> Page:
        page = _read_member(source, reader, self.cache, secret)
        if self.glossary.dm or not secret:
            self.pages.append(page)
        return page

    def character(self, source: Source, reader: Reader, *, shared_name: bool) -> None:
        header, people = source.header, self.glossary.people
        joined = reader.day(node) if (node := header.get("joined")) else None
        if joined and joined > self.today:
            people.bar(source.names, Refusal(f"doesn't join until {full_date(joined)}", "Correct `joined`."))
            self.add_page(source, reader, f"Joins on {full_date(joined)}")
            return
        page, start = self.add_page(source, reader), _read_start(reader, header)
        page.name = page.title if start.hp or not shared_name else f"{page.title} ({source.path.partition('/')[2]})"
        if start.hp and (other := self._roster.setdefault(folded(page.name), source.file)) != source.file:
            message = f"{other} is also on the roster as {page.name}"
            raise (header.get("name") or header).refusal(message, "Give one of them another `name`.")
        self.sheets.append(Sheet(page.name, start, joined))
        people.add(source.file, source.names, self.sheets[-1])

    def place(self, source: Source, reader: Reader) -> None:
        page = self.add_page(source, reader)
        if safety := source.header.get("safety"):
            page.safety = values.choice(safety, values.SAFETIES)
        self.glossary.places.add(source.file, source.names, Place(page.title, page.safety, source.file))

    def injury(self, source: Source, reader: Reader) -> None:
        """Rules that have a catalogue of their own hold every file to it. Under others, a fault waits for an event."""
        page, glossary = self.add_page(source, reader), self.glossary
        own = self.configuration.settings.rules.falling.affliction_type
        fitting = [kind for key, kind in _AFFLICTIONS.items() if key in source.header.fields]
        kind = own if own in fitting or not fitting else fitting[0]
        if own:
            self.enlist(source, reader, kind or own, page.title)
            return
        names, lenient = [*source.names, *_inner_names(source)], Reader(source.file, glossary)
        if kind:
            with lenient.reporting():
                self.enlist(source, lenient, kind, page.title)
        if lenient.problems:
            glossary.faulty |= dict.fromkeys(map(folded, names), lenient.problems)
        if not kind:
            glossary.plain_injuries.update(map(folded, source.names))
        glossary.injuries.unbar(names)

    def enlist(self, source: Source, reader: Reader, kind: type[Affliction], name: str) -> None:
        header = source.header
        affliction = _read_affliction(reader, header, kind, name)
        with at_its_field(header):
            affliction.check_against(self.configuration.rules.dc_table)
        for row in affliction.number.faces if affliction.number else ():
            if (other := self._rows.setdefault(row, source.file)) != source.file:
                raise header.fields["number"].refusal(f"{other} is also number {row}", "Renumber one of them.")
        self.catalogue.append(affliction)
        self.glossary.injuries.add(source.file, (*source.names, *affliction.other_names), affliction)
        if isinstance(affliction, Track):
            self.glossary.verdicts = tuple(Verdict)


def _rows(header: Node) -> range:
    with suppress(Refusal):
        return values.rows(header.fields.get("number", Node("", 0))).faces
    return range(0)


def _inner_names(source: Source) -> list[str]:
    """The names and number that a row of the injury table has inside its header."""
    found = [source.header.get("number"), *(node.get("name") for node in source.header.fields.values())]
    names = [node.value for node in found if node and isinstance(node.value, str)]
    return [*names, *map(str, _rows(source.header))] if source.kind == "injury" else []
