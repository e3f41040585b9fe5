"""The text below a header, and the title that it may supply."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from typing import Any, NamedTuple

from generator.markup import blocks
from generator.markup.syntax import folded, plain, printable
from generator.markup.veil import BEGINS, without_veiled
from generator.reading.pages import Page
from generator.reading.records import Reader
from generator.reading.secrets.dm_view import dm_view
from generator.reading.secrets.inventory import Secret, page_secrets, private_notes
from generator.reading.secrets.labels import Labels
from generator.reading.secrets.views import Passage, PlayersView, Text, players_view
from generator.reading.sources import Source
from generator.rules.problems import Refusal

MOST_TAGS = 200
NO_TEXT = Text((), ())
_MAY_HAVE_TITLE = re.compile(r"\n {0,3}(?:#[ \t]|=)")


class Story(NamedTuple):
    text: Text
    heading: str = ""  # Its only # heading.
    untitled: Text = NO_TEXT  # The text without that heading.
    passages: tuple[Passage, ...] = ()


def _with_heading(text: Text, passages: tuple[Passage, ...]) -> Story:
    if _MAY_HAVE_TITLE.search(f"\n{text}"):
        headings = (block for block in blocks.parse(list(text.lines)).children if block.kind == "heading")
        top = [block for block in headings if block.number == 1 and without_veiled(block.lines[0]).strip()]
        if len(top) == 1:
            written = " ".join(top[0].lines)
            heading = plain(re.sub(r"!\[\[[^\]]*\]\]|\[\^[^\]]*\]", "", without_veiled(written)))
            # A heading with a link, a picture or a secret in it has more to give than its words.
            if "[" in written or BEGINS in written:
                return Story(text, heading, text, passages)
            lines = ["" if top[0].start <= i < top[0].end else line for i, line in enumerate(text.lines)]
            return Story(text, heading, text._replace(lines=tuple(lines)), passages)
    return Story(text, passages=passages)


@lru_cache(maxsize=1 << 14)
def _players_story(body: str, first_line: int, labels: Labels, titled_by_heading: bool) -> Story:
    return _with_heading(*players_view(printable(body), labels, first_line, titled_by_heading=titled_by_heading))


@lru_cache(maxsize=1 << 14)
def _dms_story(body: str, first_line: int, labels: Labels, passages: tuple[Passage, ...]) -> Story:
    return _with_heading(dm_view(printable(body), labels, first_line, passages), passages)


class Stories:
    """Reads what all pages have in common. Titles are settled last, since one entry's depends on the others'."""

    def __init__(self, reader: Reader, *, dm: bool) -> None:
        self.reader = reader
        self.dm = dm
        self.read: list[tuple[Page, Story, bool]] = []
        self.secrets: list[Secret] = []  # Those in public pages, for the DM alone.

    @contextmanager
    def excusing(self, secret: str) -> Iterator[None]:
        """A hidden page is read only for the DM's view. Its faults stop no build, so they don't stop that."""
        known = len(self.reader.problems)
        yield
        if secret:
            del self.reader.problems[known:]

    def story(self, source: Source, secret: str) -> Story:
        document, labels = source.document, self.reader.labels
        assert document
        story = Story(NO_TEXT)
        with self.reader.reporting():
            titled_by_heading = source.kind == "entry" and not source.header.get("title")
            story = _players_story(document.body, document.body_line, labels, titled_by_heading)
        if self.dm:
            if not secret:
                self.secrets += page_secrets(
                    source.file, source.header, PlayersView(story.text, story.passages), labels
                )
            with suppress(Refusal):
                story = _dms_story(document.body, document.body_line, labels, story.passages)
        return story

    def add(self, source: Source, page_type: type[Page], secret: str, **more: Any) -> Any:
        named = source.kind in ("character", "place", "injury")
        with self.excusing(secret):
            story, tags = self.story(source, secret), self.tags(source)
            title = self.label(source, "name") if named else self.label(source, "title")
            if not title and source.kind == "note":
                title = self.label(source, "name")
        page = page_type(
            file=source.file,
            section=source.section,
            address=source.address,
            folder=source.path if source.intro else source.path.rpartition("/")[0],
            kind=source.kind,
            title=title or source.file_name,
            text=story.text,
            aliases=tuple(source.labels("aliases", "alias")),
            tags=tags,
            secret=secret,
            dm="\n".join(private_notes(source.header, self.reader.labels, without="events")) if self.dm else "",
            **more,
        )
        self.read.append((page, story, bool(title) or named))
        return page

    def tags(self, source: Source) -> tuple[str, ...]:
        written = (tag for tags in source.labels("tags", "tag") for tag in re.split(r",| (?=#)", tags))
        tags = tuple(dict.fromkeys(filter(None, (tag.strip().lstrip("#") for tag in written))))
        if len(tags) > MOST_TAGS:
            with self.reader.reporting():
                raise source.header.refusal(f"this page has {len(tags):,} tags", f"The limit is {MOST_TAGS}.")
        return tags

    def label(self, source: Source, key: str) -> str:
        """A value that is only shown, so a list of them will do."""
        if node := source.header.get(key):
            with self.reader.reporting():
                if key == "title" and isinstance(node.value, list):
                    raise node.refusal("YAML takes this title's brackets for a list", "Put quotes around it.")
                return ", ".join(filter(None, map(self.reader.text, node.items)))
        return ""

    def settle_titles(self) -> None:
        # A hidden page is counted apart, so that a title in the DM's view is the one that the players see.
        headings = Counter((page.kind, bool(page.secret), folded(story.heading)) for page, story, _ in self.read)
        for page, story, titled in self.read:
            if story.heading and not titled and headings[page.kind, bool(page.secret), folded(story.heading)] == 1:
                page.title = story.heading
            if story.heading and folded(story.heading) == folded(page.title):
                page.text = story.untitled
