"""Which files are pages, and which of those the players may have."""

import posixpath
import re
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from generator.markup.syntax import folded, printable
from generator.reading import values
from generator.reading.files import is_markdown, read_bytes
from generator.reading.flags import read_flags, refuse_lost_events, refuse_open_markers, refuse_stray_header
from generator.reading.frontmatter import Document, split
from generator.reading.nodes import Node
from generator.reading.pages import address_of, is_index, stem
from generator.reading.records import Reader
from generator.reading.settings import Settings
from generator.rules.problems import Problem, Refusal, Where

KINDS = {"sessions": "entry", "characters": "character", "places": "place", "injuries": "injury", "notes": "note"}


@dataclass(eq=False)
class Source:
    file: str
    section: str
    document: Document | None  # None if it can't be read.
    hidden: bool = True
    intro: bool = False

    @property
    def header(self) -> Node:
        return self.document.header if self.document else Node({}, 1)

    @property
    def kind(self) -> str:
        return "intro" if self.intro else KINDS.get(self.section, "note")

    @cached_property
    def path(self) -> str:
        """Under content/, with no extension. An index.md stands for its folder."""
        path = self.file.removeprefix("content/")
        return posixpath.dirname(path) if is_index(path) else path.rpartition(".")[0]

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
                found.append(values.label(Node(item.value, item.line)))
        return list(filter(None, found))

    @cached_property
    def names(self) -> list[str]:
        return [*self.labels("name"), self.file_name, *self.labels("aliases", "alias")]


def section_of(file: str, published: tuple[str, ...]) -> str | None:
    path = folded(file.removeprefix("content/"))
    return next((name for name in (*KINDS, *published) if path.startswith(f"{folded(name)}/")), None)


def read_sources(reader: Reader, root: Path, files: list[str], settings: Settings | None) -> list[Source]:
    sources = []
    opt_in: Where | None = None
    for file in files:
        section = section_of(file, settings.publish if settings else ()) if is_markdown(file) else None
        reader.file = file
        if not section:
            _warn_of_misnamed_entry(reader, root, file)
            continue
        source = Source(file, section, None)
        sources.append(source)
        with reader.reporting():
            document = split(read_bytes(root / file))
            flags = read_flags(reader, document.header)
            source.hidden = flags.hides or bool(settings and settings.unflagged == "hide" and not flags.publishes)
            if flags.opts_in and not opt_in:
                opt_in = Where(file, flags.opts_in.line)
            refuse_lost_events(document.header, is_entry=source.kind == "entry")
            if not source.hidden:
                refuse_open_markers(document.header)
                refuse_stray_header(document)
            source.document = document
    if opt_in and settings and not settings.unflagged:
        message = "this page opts in to being published, so those with no flag may be private"
        remedy = "Say which in campaign.yml: `unflagged: hide` or `unflagged: publish`."
        reader.problems.append(Problem("error", opt_in, message, remedy))
    _find_intros(sources)
    return sources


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
    for source in (source for source in sources if not source.hidden):
        parts = source.path.split("/")
        folders.update("/".join(parts[:depth]) for depth in range(1, len(parts)))
    for source in sources:
        if is_index(source.file) and not any(map(source.header.get, ("events", "start", "safety"))):
            top = folded(source.path) == folded(source.section)
            source.intro = top or source.path in folders or stem(source.file).startswith("_")
