"""Pages, attachments and folders that are hidden by what they are called."""

import posixpath
import re
from contextlib import suppress

from generator.markup.syntax import folded
from generator.problems import Refusal
from generator.reading.headers import values
from generator.reading.headers.frontmatter import Document
from generator.reading.headers.nodes import Node
from generator.reading.secrets.flags import Hiding
from generator.reading.secrets.labels import Labels, Spot, gist
from generator.reading.secrets.titles import heading_label
from generator.reading.secrets.views import without_spans

_TOP_HEADING = re.compile(r"^ {0,3}#[ \t]+(.*)", re.M)


def public_name(name: str, labels: Labels) -> str:
    """A file's or folder's name, less any comment in it. A lone %% there is only text."""
    if "%%" in name or "<!" in name:
        with suppress(Refusal):
            return str(without_spans(name, labels).text)
    return name


def _values(document: Document, labels: Labels, *keys: str) -> list[tuple[str, int]]:
    found = []
    for node in filter(None, map(document.header.get, keys)):
        for item in node.items:
            with suppress(Refusal):
                found.append((values.label(Node(item.value, item.line), labels), item.line))
    return found


def _tags(document: Document, labels: Labels) -> list[tuple[str, int]]:
    typed = _values(document, labels, "tags", "tag")
    for node in filter(None, map(document.header.get, ("tags", "tag"))):
        # YAML takes `tags: #secret` for a comment, but the DM took it for a tag.
        cut_short = (item.line for item in node.items if item.flaw)
        typed += [("#" + document.header_lines.get(line, "").partition("#")[2], line) for line in cut_short]
    tags = [(tag.strip(), line) for text, line in typed for tag in re.split(r",| (?=#)", text)]
    return tags + [(part, line) for tag, line in tags if "/" in tag for part in tag.split("/")]


def by_audience(document: Document, labels: Labels) -> Hiding | None:
    for key in ("status", "visibility", "access", "audience"):
        typed = _values(document, labels, key)
        named = [(part.strip(), line) for text, line in typed for part in text.split(",")]
        if key != "status" and any(gist(value) in labels.words.everyone for value, _ in named):
            continue
        for value, line in (*typed, *named):
            if labels.is_secret(value, Spot.STATUS if key == "status" else Spot.VISIBILITY):
                return Hiding(f"`{key}: {value}`", line, by_label=True)
    return None


def by_tag(document: Document, labels: Labels) -> Hiding | None:
    for tag, line in _tags(document, labels):
        if labels.is_secret(tag, Spot.TAG):
            return Hiding(f'the tag "{tag}"', line, by_label=True)
    return None


def by_title(document: Document, kind: str, labels: Labels) -> Hiding | None:
    if kind == "entry":
        titles, spot = _values(document, labels, "title"), Spot.ENTRY_NAME
    else:
        titles, spot = _values(document, labels, "title", "name"), Spot.NAME
    for title, line in titles:
        if labels.is_secret(title, spot):
            return Hiding(f'the title "{title}"', line, by_label=True)
    # A note's opening heading is its title, if it has no other. Hiding only that section would leave the file's name.
    opening = _TOP_HEADING.match(document.body.lstrip("\n")) if kind == "note" and not titles else None
    if opening and (title := heading_label(public_name(opening[1], labels), labels)):
        is_the_only_one = len(_TOP_HEADING.findall(document.body)) == 1
        if is_the_only_one:
            blank_lines = len(document.body) - len(opening.string)
            return Hiding(f'the title "{title}"', document.body_line + blank_lines, by_label=True)
    return None


def by_file_name(file: str, labels: Labels, spot: Spot = Spot.NAME) -> Hiding | None:
    name = public_name(posixpath.splitext(posixpath.basename(file))[0], labels)
    return Hiding("its name", by_label=True) if labels.is_secret(name, spot) else None


class HiddenFolders:
    """Folders that their name hides, or their index's header."""

    def __init__(self, labels: Labels, published: tuple[str, ...], by_index: set[str]) -> None:
        self.labels = labels
        self.published = [folded(f"content/{folder}/") for folder in published]
        self.by_index = by_index
        self._known: dict[str, Hiding | None] = {"content": None}

    def holding(self, file: str) -> Hiding | None:
        folder = posixpath.dirname(file)
        # A folder listed under `publish` outweighs the names on the way to it.
        listed = max((path.count("/") for path in self.published if folded(file).startswith(path)), default=1)
        if folder not in self._known:
            parts = folder.split("/")
            above = (self._own("/".join(parts[:depth]), depth > listed) for depth in range(2, len(parts) + 1))
            self._known[folder] = next(filter(None, above), None)
        return self._known[folder]

    def _own(self, folder: str, name_counts: bool) -> Hiding | None:
        name = public_name(posixpath.basename(folder), self.labels)
        if name_counts and self.labels.is_secret(name, Spot.FOLDER):
            return Hiding("its folder's name", by_label=True, folder=folder)
        if folder in self.by_index:
            return Hiding("its folder's index", by_label=True, folder=folder)
        return None
