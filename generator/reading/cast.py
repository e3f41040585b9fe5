"""Characters, places and the catalogue of injuries: whatever an event can name."""

from collections import Counter
from contextlib import suppress
from datetime import date
from difflib import get_close_matches
from typing import Any

from generator.markup.syntax import folded
from generator.reading import values
from generator.reading.names import Names, unlinked
from generator.reading.nodes import Node
from generator.reading.pages import Page, Reference
from generator.reading.records import Reader, at_its_field, fields_of
from generator.reading.sources import UNREADABLE, Source
from generator.reading.stories import Stories
from generator.rules.difficulty import DCTable
from generator.rules.log import Affliction, Place, Sheet, Start
from generator.rules.problems import Refusal, did_you_mean
from generator.rules.system import AnySystem
from generator.rules.words import full_date

HIDDEN = Refusal("is hidden, and players would see the name here", "Publish the page, or name another.")


class Cast:
    def __init__(self, stories: Stories, system: type[AnySystem], table: DCTable, today: date) -> None:
        self.stories = stories
        self.reader: Reader = stories.reader
        self.system = system
        self.table = table
        self.today = today
        self.sheets: list[Sheet] = []
        self.catalogue: list[Affliction] = []
        self.pages: list[Page] = []
        self.handles: dict[str, str] = {}
        self._rows: dict[int, str] = {}
        self._roster: dict[str, str] = {}

    def read(self, sources: list[Source]) -> None:
        reader = self.reader
        indexes: dict[str, Names[Any]] = {"character": reader.people, "place": reader.places, "injury": reader.injuries}
        cast = [source for source in sources if source.kind in indexes]
        taken = Counter(folded(s.names[0]) for s in cast if s.kind == "character" and not s.hidden)
        for source in cast:
            reader.file, names = source.file, indexes[source.kind]
            # A name stays barred unless its file is public, and is read without an error.
            names.bar(
                [*source.names, *_inner_names(source)], HIDDEN if source.hidden not in (None, UNREADABLE) else None
            )
            if source.document and source.hidden:
                self.show_to_dm(source, f"Hidden from the players by {source.hidden.marker}")
            elif source.document:
                with reader.reporting():
                    if source.kind == "character":
                        self.character(source, shared_name=taken[folded(source.names[0])] > 1)
                    elif source.kind == "place":
                        self.place(source)
                    else:
                        self.injury(source)
        for source in cast:
            if handle := indexes[source.kind].unique((*source.names, source.path)):
                self.handles[source.file] = handle

    def is_early(self, source: Source) -> bool:
        joined = source.header.get("joined") if source.kind == "character" else None
        with suppress(Refusal):  # Reported when the sheet is read.
            return bool(joined and self.reader.day(joined) > self.today)
        return False

    def show_to_dm(self, source: Source, why: str) -> None:
        if self.stories.dm:
            with self.stories.excusing(why):
                self.add_page(source, why)

    def add_page(self, source: Source, secret: str = "", **more: Any) -> Page:
        if portrait := source.header.get("portrait"):
            with self.reader.reporting():
                more["portrait"] = Reference(unlinked(values.scalar(portrait)), "", portrait.line)
        player, class_ = (
            self.stories.label(source, key) if source.kind == "character" else "" for key in ("player", "class")
        )
        page: Page = self.stories.add(source, Page, secret, player=player, class_=class_, **more)
        self.pages.append(page)
        return page

    def character(self, source: Source, *, shared_name: bool) -> None:
        reader, header = self.reader, source.header
        joined = reader.day(node) if (node := header.get("joined")) else None
        if joined and joined > self.today:
            reader.people.bar(source.names, Refusal(f"doesn't join until {full_date(joined)}", "Correct `joined`."))
            self.show_to_dm(source, f"Joins on {full_date(joined)}")
            return
        page = self.add_page(source)
        self.check_outside_start(header)
        start = reader.record(Start, node) if (node := header.get("start")) else Start()
        page.name = page.title if start.hp or not shared_name else f"{page.title} ({source.path.partition('/')[2]})"
        if start.hp and (other := self._roster.setdefault(folded(page.name), source.file)) != source.file:
            raise (header.get("name") or header).refusal(
                f"{other} is also on the roster as {page.name}", "Give one of them another `name`."
            )
        sheet = Sheet(page.name, start, joined)
        self.sheets.append(sheet)
        reader.people.add(source.file, source.names, sheet)

    def check_outside_start(self, header: Node) -> None:
        if trained := header.get("trained"):
            raise trained.refusal("`trained` counts only inside `start`", "Indent it under `start:`.")
        start, hp = header.get("start"), header.get("hp")
        if hp and not (start and start.get("hp")):
            remedy = "To put this character on the roster, indent `hp` under `start:`."
            self.reader.warn(hp.line, "`hp` counts only inside `start`", remedy, "hp outside start")
        for key, node in header.fields.items():
            if not start and node.get("hp") and did_you_mean(key, ["start"]) and key != "stats":
                raise node.refusal(f"`{node.key}` holds a sheet that would never count", 'Did you mean "start"?')
            if start and key in ("level", "surges", "skills") and not node.blank and not start.get(key):
                self.reader.warn(node.line, f"`{key}` counts only inside `start`", "Indent it under `start:`.", "sheet")

    def place(self, source: Source) -> None:
        page = self.add_page(source)
        if safety := source.header.get("safety"):
            page.safety = values.choice(safety, values.SAFETIES)
        self.reader.places.add(source.file, source.names, Place(page.title, page.safety, source.file))

    def injury(self, source: Source) -> None:
        page = self.add_page(source)
        if not (kind := self.system.affliction_type):
            return
        header = source.header
        for key, node in header.fields.items():
            # Other tools' keys are ignored, but a slip in one of ours would silently change a DC.
            if key not in fields_of(kind) and (close := get_close_matches(key, fields_of(kind), n=1, cutoff=0.8)):
                raise node.refusal(f"there is no field `{node.key}` here", f'Did you mean "{close[0]}"?')
        affliction = self.reader.fill(kind, header, header.fields, {"name": page.title, "file": source.file}, False)
        with at_its_field(header):
            affliction.check_against(self.table)
        if affliction.row and (other := self._rows.setdefault(affliction.row, source.file)) != source.file:
            raise header.fields["number"].refusal(f"{other} is also number {affliction.row}", "Renumber one of them.")
        self.catalogue.append(affliction)
        self.reader.injuries.add(source.file, (*source.names, *affliction.other_names), affliction)


def _inner_names(source: Source) -> list[str]:
    """The names and number that a row of the injury table has inside its header."""
    found = [source.header.get("number"), *(node.get("name") for node in source.header.fields.values())]
    return [node.value for node in found if node and isinstance(node.value, str) and source.kind == "injury"]
