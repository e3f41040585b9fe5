"""One Markdown file: its header, its text, and whether the players may have it."""

import re
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from typing import NamedTuple

from generator.markup.syntax import folded
from generator.problems import Problem, Refusal, Where
from generator.public import Public
from generator.reading.content import slips
from generator.reading.content.addresses import page_path
from generator.reading.fields.text import labels_in
from generator.reading.headers.dates import Order
from generator.reading.headers.frontmatter import Document, split
from generator.reading.headers.nodes import Node
from generator.reading.secrets import naming
from generator.reading.secrets.flags import Flags, Hiding, read_flags, refuse_open_markers
from generator.reading.secrets.gate import Gate, public_name, public_title
from generator.reading.secrets.labels import Labels, Spot

KINDS = {"sessions": "entry", "characters": "character", "places": "place", "injuries": "injury", "notes": "note"}
UNREADABLE = Hiding("a header that can't be read")
DRAWING_HEADER = 20_000  # Bytes. The drawing itself is often past the limit for a page.


@dataclass(eq=False, frozen=True)
class Source:
    file: str
    section: str
    document: Document | None  # None if it can't be read.
    secret_labels: Labels
    hidden: Hiding | None = UNREADABLE
    intro: bool = False
    opts_in: int = 0  # The line of a flag which suggests that only flagged pages are meant to be public.
    problems: tuple[Problem, ...] = ()

    @cached_property
    def header(self) -> Node:
        return self.document.header if self.document else Node({}, 1)

    @cached_property
    def kind(self) -> str:
        if self.file.lower().endswith(".excalidraw.md") or "excalidraw_plugin" in self.header.fields:
            return "drawing"
        return "intro" if self.intro else KINDS.get(self.section, "note")

    @cached_property
    def path(self) -> str:
        """The `page_path` of its file, less any comment."""
        return "/".join(public_name(name, self.secret_labels) for name in page_path(self.file).split("/"))

    @cached_property
    def file_name(self) -> Public:
        name = public_title(self.path.rpartition("/")[2], self.secret_labels)
        return name or public_title("Untitled", self.secret_labels)

    def labels(self, *keys: str) -> list[str]:
        """The values under some keys that are only ever labels."""
        gate = Gate(self.secret_labels)
        return [label for key in keys if (node := self.header.get(key)) for label in labels_in(node, gate)]

    @cached_property
    def names(self) -> list[str]:
        return [*self.labels("name"), self.file_name, *self.labels("aliases", "alias")]


def section_of(file: str, published: tuple[str, ...]) -> str | None:
    path = folded(file.removeprefix("content/"))
    return next((name for name in (*KINDS, *published) if path.startswith(f"{folded(name)}/")), None)


class Policy(NamedTuple):
    """What decides, beside a file itself, whether the players have it."""

    labels: Labels
    today: date
    date_order: Order | None
    hides_unflagged: bool

    def flags(self, document: Document) -> Flags:
        return read_flags(document.header, self.labels, self.today, self.date_order)


def read_source(file: str, section: str, data: bytes, policy: Policy, folder: Hiding | None) -> Source:
    """`folder` says why its folder is hidden, if it is."""
    source = Source(file, section, None, policy.labels)
    if source.kind == "drawing":
        data = data[:DRAWING_HEADER].rpartition(b"\n")[0]
    try:
        document = split(data)
    except Refusal as refusal:
        problem = refusal.at(Where(file))
        if not folder:
            return replace(source, problems=(problem,))
        counts = source.kind == "entry" and re.search(rb"(?im)^replay: *(yes|true)", data)
        warning = problem._replace(level="warning", message=f"{problem.message}, so its events are left out")
        return replace(source, hidden=folder, problems=(warning,) if counts else ())
    flags = policy.flags(document)
    hidden = _hiding(Source(file, section, document, policy.labels), document, flags, policy, folder)
    source = Source(file, section, document, policy.labels, hidden, opts_in=flags.opts_in.line if flags.opts_in else 0)
    # Templates and scraps are kept in such folders, and nothing in them can reach the players.
    if folder and not flags.not_secret:
        return source
    problems = tuple(refusal.at(Where(file)) for refusal in flags.unclear)
    try:
        slips.refuse_lost_events(document.header, is_entry=source.kind == "entry")
        if not source.hidden and source.kind != "drawing":
            refuse_open_markers(document.header, policy.labels)
            if not flags.not_secret:
                naming.refuse_unclear_tags(document.header, policy.labels)
            slips.refuse_swallowed_flags(document.header)
            slips.refuse_stray_header(document, policy.labels)
        slips.refuse_broken_opening(document)
    except Refusal as refusal:
        return replace(source, document=None, problems=(*problems, refusal.at(Where(file))))
    return replace(source, problems=problems) if problems else source


def _hiding(source: Source, document: Document, flags: Flags, policy: Policy, folder: Hiding | None) -> Hiding | None:
    labels = policy.labels
    hiding = flags.hiding or naming.by_audience(document.header, labels)
    if not flags.not_secret:
        name = naming.by_file_name(source.file, labels, Spot.ENTRY_NAME if source.kind == "entry" else Spot.NAME)
        hiding = folder or hiding or name
        hiding = hiding or naming.by_title(document, source.kind, labels) or _by_tag_or_purpose(document, labels)
    if not hiding and policy.hides_unflagged and not flags.publishes:
        return Hiding("`unflagged: hide`")
    return hiding


def _by_tag_or_purpose(document: Document, labels: Labels) -> Hiding | None:
    return naming.by_tag(document.header, labels) or naming.by_purpose(document.header, labels)


def hides_its_folder(index: bytes, policy: Policy, is_published: bool) -> bool:
    try:
        document = split(index)
    except Refusal:
        return False  # Reported when the file is read as a page, if it is one.
    flags = policy.flags(document)
    if flags.unclear:
        return not is_published
    is_tagged = not flags.not_secret and _by_tag_or_purpose(document, policy.labels)
    return bool(flags.hiding or is_tagged or naming.by_audience(document.header, policy.labels))
