"""Which files are pages, and which of those the players may have."""

import posixpath
import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from pathlib import Path

from generator.markup.syntax import folded, printable
from generator.reading import slips, values
from generator.reading.files import is_markdown, read_bytes
from generator.reading.frontmatter import Document, split
from generator.reading.nodes import Node
from generator.reading.pages import address_of, is_index, stem
from generator.reading.records import Reader
from generator.reading.secrets import naming
from generator.reading.secrets.flags import Flags, Hiding, read_flags, refuse_open_markers
from generator.reading.secrets.labels import Labels, Spot
from generator.reading.settings import Settings
from generator.rules.problems import Problem, Refusal, Where

KINDS = {"sessions": "entry", "characters": "character", "places": "place", "injuries": "injury", "notes": "note"}
UNREADABLE = Hiding("a header that can't be read")
DRAWING_HEADER = 20_000  # Bytes. The drawing itself is often past the limit for a page.


@dataclass(eq=False)
class Source:
    file: str
    section: str
    document: Document | None  # None if it can't be read.
    secret_labels: Labels
    hidden: Hiding | None = UNREADABLE
    intro: bool = False

    @property
    def header(self) -> Node:
        return self.document.header if self.document else Node({}, 1)

    @property
    def kind(self) -> str:
        if self.file.lower().endswith(".excalidraw.md") or "excalidraw_plugin" in self.header.fields:
            return "drawing"
        return "intro" if self.intro else KINDS.get(self.section, "note")

    @cached_property
    def path(self) -> str:
        """Under content/, with no extension and no comment. An index.md stands for its folder."""
        path = self.file.removeprefix("content/")
        path = posixpath.dirname(path) if is_index(path) else path.rpartition(".")[0]
        return "/".join(naming.public_name(name, self.secret_labels) for name in path.split("/"))

    @property
    def address(self) -> str:
        return address_of(self.path)

    @property
    def file_name(self) -> str:
        return " ".join(printable(self.path.rpartition("/")[2]).split()) or "Untitled"

    def labels(self, *keys: str) -> list[str]:
        """Values that are only ever labels. Other tools fill these keys in their own ways, so none is refused."""
        found = []
        for item in (item for key in keys if (node := self.header.get(key)) for item in node.items):
            with suppress(Refusal):
                found.append(values.label(Node(item.value, item.line), self.secret_labels))
        return list(filter(None, found))

    @cached_property
    def names(self) -> list[str]:
        return [*self.labels("name"), self.file_name, *self.labels("aliases", "alias")]


def section_of(file: str, published: tuple[str, ...]) -> str | None:
    path = folded(file.removeprefix("content/"))
    return next((name for name in (*KINDS, *published) if path.startswith(f"{folded(name)}/")), None)


class Sources:
    """Without `settings`, which could not be read, this only finds what else is wrong."""

    def __init__(self, reader: Reader, root: Path, files: list[str], settings: Settings | None, today: date) -> None:
        self.reader = reader
        self.root = root
        self.files = files
        self.published = settings.publish if settings else ()
        self.unflagged = settings.unflagged if settings else "publish"
        self.today = today
        self.opt_in: Where | None = None
        hiding_indexes = (file for file in files if is_markdown(file) and is_index(file) and self.hides_folder(file))
        self.folders = naming.HiddenFolders(reader.labels, self.published, set(map(posixpath.dirname, hiding_indexes)))

    def read(self) -> list[Source]:
        sources = []
        for file in self.files:
            self.reader.file = file
            if is_markdown(file) and (section := section_of(file, self.published)):
                sources.append(self.source(file, section))
            elif not self.folders.holding(file):
                _warn_of_misnamed_entry(self.reader, self.root, file)
        if self.opt_in and not self.unflagged:
            message = "this page opts in to being published, so those with no flag may be private"
            remedy = "Say which in campaign.yml: `unflagged: hide` or `unflagged: publish`."
            self.reader.problems.append(Problem("error", self.opt_in, message, remedy))
        _find_intros(sources)
        return sources

    def hidden_attachment(self, file: str) -> Hiding | None:
        return self.folders.holding(file) or naming.by_file_name(file, self.reader.labels)

    def flags(self, document: Document) -> Flags:
        return read_flags(document.header, self.reader.labels, self.today, self.reader.date_order)

    def hides_folder(self, index: str) -> bool:
        try:
            document = split(read_bytes(self.root / index))
        except Refusal:
            return False  # Reported when the file is read as a page, if it is one.
        flags, labels = self.flags(document), self.reader.labels
        if flags.unclear:
            return not section_of(index, self.published)
        return bool(
            flags.hiding
            or naming.by_audience(document, labels)
            or (not flags.not_secret and naming.by_tag(document, labels))
        )

    def source(self, file: str, section: str) -> Source:
        source = Source(file, section, None, self.reader.labels)
        folder = self.folders.holding(file)
        with self.reader.reporting():
            data = read_bytes(self.root / file)
            if source.kind == "drawing":
                data = data[:DRAWING_HEADER].rpartition(b"\n")[0]
            try:
                source.document = split(data)
            except Refusal as refusal:
                if not folder:
                    raise
                source.hidden = folder
                if source.kind == "entry" and re.search(rb"(?im)^replay: *(yes|true)", data):
                    self.reader.warn(refusal.line, f"{refusal.message}, so its events are left out", refusal.remedy, "")
                return source
            self.judge(source, source.document, folder)
        return source

    def judge(self, source: Source, document: Document, folder: Hiding | None) -> None:
        flags = self.flags(document)
        if flags.opts_in and not self.opt_in:
            self.opt_in = Where(source.file, flags.opts_in.line)
        source.hidden = self.hiding(source, document, flags, folder)
        # Templates and scraps are kept in such folders, and nothing in them can reach the players.
        if folder and not flags.not_secret:
            return
        self.reader.problems += [refusal.at(Where(source.file)) for refusal in flags.unclear]
        try:
            slips.refuse_lost_events(document.header, is_entry=source.kind == "entry")
            if not source.hidden and source.kind != "drawing":
                refuse_open_markers(document.header, self.reader.labels)
                slips.refuse_stray_header(document)
            slips.refuse_broken_opening(document)
        except Refusal:
            source.document = None
            raise

    def hiding(self, source: Source, document: Document, flags: Flags, folder: Hiding | None) -> Hiding | None:
        labels = self.reader.labels
        hiding = flags.hiding or naming.by_audience(document, labels)
        if not flags.not_secret:
            name = naming.by_file_name(source.file, labels, Spot.ENTRY_NAME if source.kind == "entry" else Spot.NAME)
            hiding = folder or hiding or name
            hiding = hiding or naming.by_title(document, source.kind, labels) or naming.by_tag(document, labels)
        if not hiding and self.unflagged == "hide" and not flags.publishes:
            return Hiding("`unflagged: hide`")
        return hiding


def _warn_of_misnamed_entry(reader: Reader, root: Path, file: str) -> None:
    """Notepad saves x.md as x.md.txt, and then its rolls would never count."""
    if section_of(file, ()) == "sessions" and Path(file).suffix.lower() in ("", ".txt", ".yml", ".yaml", ".mdx"):
        with suppress(Refusal):
            if re.search(rb"(?im)^events:", read_bytes(root / file)):
                message = "this file has events, but is not read as an entry"
                reader.warn(0, message, "Give it a name that ends in .md.", "not Markdown")


def _find_intros(sources: list[Source]) -> None:
    """An index.md introduces its folder, unless it is the folder's only page, as in a Hugo page bundle."""
    folders: set[str] = set()
    for source in (source for source in sources if not source.hidden and source.kind != "drawing"):
        parts = source.path.split("/")
        folders.update("/".join(parts[:depth]) for depth in range(1, len(parts)))
    for source in sources:
        if is_index(source.file) and not any(map(source.header.get, ("events", "start", "safety"))):
            top = folded(source.path) == folded(source.section)
            source.intro = top or source.path in folders or stem(source.file).startswith("_")
