"""The files that the players don't have: why not, what a link to one finds, and how the DM's view shows them."""

import posixpath
from contextlib import suppress
from pathlib import Path

from generator.cache import Cache
from generator.markup.syntax import folded
from generator.problems import Refusal, Where
from generator.reading.content.addresses import stem
from generator.reading.content.files import is_markdown, read_bytes
from generator.reading.content.page import Page
from generator.reading.content.prose import read_note
from generator.reading.content.sources import Source
from generator.reading.content.survey import Survey
from generator.reading.content.targets import Nothing, Targets
from generator.reading.headers.frontmatter import Document, decode, split
from generator.reading.headers.names import Glossary
from generator.reading.headers.nodes import Node
from generator.reading.headers.reader import Reader
from generator.reading.secrets.flags import Hiding
from generator.reading.secrets.inventory import Secret, summary_of
from generator.reading.secrets.labels import Labels, gist
from generator.words import counted

LOOSE_FILES = "Loose files"


class Withheld:
    def __init__(self, found: Survey, early: list[Source]) -> None:
        self.root = found.root
        self.sources = sources = found.sources
        self.excluded = found.exclusions.paths
        self.attachments = [file for file in found.files if not is_markdown(file)]
        self.unlisted = sorted(set(filter(is_markdown, found.files)) - {source.file for source in sources})
        self.drawings = [source for source in sources if source.kind == "drawing" and not source.hidden]
        self.hidden_pages = {source.file: source.hidden for source in sources if source.hidden}
        self.hidden_attachments = {file: why for file in self.attachments if (why := found.hidden_attachment(file))}
        labels = found.policy.labels
        self.templates = {source for source in sources if _is_for_templates(source.hidden, labels)}
        folders = {file: found.folders.holding(file) for file in self.unlisted}
        self.unlisted_in_hidden_folders = [
            file for file, why in folders.items() if why and not _is_for_templates(why, labels)
        ]
        self.early = early  # Entries and characters whose day has not come.

    def hidden_names(self) -> set[str]:
        """The folded names of hidden pages. A template's, such as NPC or Item, gives nothing away."""
        hidden = (source for source in self.sources if source.hidden and source not in self.templates)
        names = [name for source in hidden for name in source.names]
        return self._not_public(names + [stem(file) for file in self.unlisted_in_hidden_folders])

    def unpublished_names(self) -> set[str]:
        names = [name for source in (*self.early, *self.templates) for name in (*source.names, *source.labels("title"))]
        return self._not_public(names + [stem(file) for file in (*self.unlisted, *self.excluded)])

    def _not_public(self, names: list[str]) -> set[str]:
        early = set(self.early)
        public = (source for source in self.sources if not source.hidden and source not in early)
        return set(map(folded, names)) - {folded(name) for source in public for name in source.names}

    def targets(self, pages: list[Page]) -> Targets:
        targets = Targets(self.root)
        for file in self.attachments:
            targets.add_attachment(file, hidden=file in self.hidden_attachments)
        for file in (*self.unlisted, *self.excluded):
            targets.withhold(file, Nothing.UNPUBLISHED)
        for source in self.early:
            targets.withhold(source.file, Nothing.UNPUBLISHED, [*source.names, *source.labels("title")])
        for file in self.attachments:
            if file.lower().endswith(".excalidraw") and file not in self.hidden_attachments:
                targets.add_drawing(file)
        for source in self.drawings:
            targets.add_drawing(source.file)
        for source in self.sources:
            if source.hidden:
                targets.withhold(source.file, Nothing.HIDDEN, [*source.names, *source.labels("title")])
        for page in pages:
            if not page.secret:
                targets.add_page(page)
        return targets

    def dms_targets(self, pages: list[Page]) -> Targets:
        targets = Targets(self.root)
        for file in self.attachments:
            targets.add_attachment(file)
        for file in (*self.hidden_pages, *self.unlisted):
            if file.lower().endswith(".excalidraw.md"):
                targets.add_drawing(file)
        for page in pages:
            if page.secret:
                targets.add_page(page)
        return targets

    def remarks(self) -> list[str]:
        remarks = []
        if self.unlisted:
            remarks.append(f"Left out {counted(len(self.unlisted), 'Markdown file')} outside the published folders.")
        if self.drawings:
            drawings = counted(len(self.drawings), "Excalidraw drawing")
            remarks.append(f"Made no page of {drawings}. An embed shows the exported picture, if there is one.")
        if self.hidden_pages:
            remarks.append(f"Kept {counted(len(self.hidden_pages), 'page')} hidden from the players.")
        return remarks + summary_of(self.hidden_pages | self.hidden_attachments)

    def secrets(self) -> list[Secret]:
        pages = dict.fromkeys(self.unlisted, Hiding("being outside the published folders"))
        pages |= {source.file: Hiding("its date, which has not come") for source in self.early}
        pages |= {source.file: Hiding("being an Excalidraw drawing") for source in self.drawings}
        kinds = {
            "the page": pages | self.hidden_pages,
            "the attachment": self.hidden_attachments,
            "all of it": dict.fromkeys(self.excluded, Hiding("`exclude`")),
        }
        secrets = []
        for what, files in kinds.items():
            for file, hiding in files.items():
                marker = f"{hiding.marker} ({hiding.folder}/)" if hiding.folder else hiding.marker
                secrets.append(Secret(Where(file, hiding.line), what, marker))
        return secrets

    def unread_pages(self, glossary: Glossary, cache: Cache) -> list[Page]:
        """The DM's pages for files outside the published folders, or in hidden ones with a faulty header."""
        files = dict.fromkeys(self.unlisted, "In a folder that isn't published")
        for source in self.sources:
            if source.hidden and not source.document:
                files[source.file] = f"Hidden from the players by {source.hidden.marker}"
        pages = []
        for file, why in files.items():
            folders = posixpath.dirname(file).split("/")[1:]
            section = folded(folders[0]) if file in self.hidden_pages else next(iter(folders), LOOSE_FILES)
            source = Source(file, "notes", _leniently(self.root / file), glossary.labels)
            if source.document and source.kind != "drawing":
                page = read_note(source, Reader(file, glossary), cache, why)
                page.section = section
                pages.append(page)
        return pages


def _is_for_templates(hiding: Hiding | None, labels: Labels) -> bool:
    return bool(hiding and gist(posixpath.basename(hiding.folder)) in labels.words.templates)


def _leniently(path: Path) -> Document | None:
    with suppress(Refusal):
        data = read_bytes(path)
        with suppress(Refusal):
            return split(data)
        return Document(Node({}, 1), decode(data), 1, False, {})
    return None
