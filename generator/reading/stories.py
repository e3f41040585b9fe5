"""The text below a header, and the title that it may supply."""

import re
from collections import Counter
from functools import lru_cache
from typing import Any, NamedTuple

from generator.markup import blocks
from generator.markup.syntax import folded, plain, printable
from generator.reading.pages import Page
from generator.reading.records import Reader, private
from generator.reading.secrets import Text, dm_view, players_view
from generator.reading.sources import Source

MOST_TAGS = 200
NO_TEXT = Text((), ())
_MAY_HAVE_TITLE = re.compile(r"\n {0,3}(?:#[ \t]|=)")


class Story(NamedTuple):
    text: Text
    heading: str = ""  # Its only # heading.
    untitled: Text = NO_TEXT  # The text without that heading.


@lru_cache(maxsize=1 << 14)
def _story(body: str, first_line: int, dm: bool) -> Story:
    text = (dm_view if dm else players_view)(printable(body), first_line)
    if _MAY_HAVE_TITLE.search(f"\n{text}"):
        top = [
            block for block in blocks.parse(list(text.lines)).children if block.kind == "heading" and block.number == 1
        ]
        if len(top) == 1 and 'class="secret"' not in top[0].lines[0]:
            heading = plain(re.sub(r"!\[\[[^\]]*\]\]|\[\^[^\]]*\]", "", " ".join(top[0].lines)))
            lines = ["" if top[0].start <= i < top[0].end else line for i, line in enumerate(text.lines)]
            # A heading with a link or a picture in it has more to give than its words.
            return Story(text, heading, text if "[" in top[0].lines[0] else text._replace(lines=tuple(lines)))
    return Story(text)


class Stories:
    """Reads what all pages have in common. Titles are settled last, since one entry's depends on the others'."""

    def __init__(self, reader: Reader, *, dm: bool) -> None:
        self.reader = reader
        self.dm = dm
        self.read: list[tuple[Page, Story, bool]] = []

    def add(self, source: Source, page_type: type[Page], secret: str, **more: Any) -> Any:
        document, header = source.document, source.header
        assert document
        story = Story(NO_TEXT)
        with self.reader.reporting():
            if not secret:
                story = _story(document.body, document.body_line, False)
            if self.dm:
                story = _story(document.body, document.body_line, True)
        named = source.kind in ("character", "place", "injury")
        title = self.label(source, "name") if named else self.label(source, "title")
        if not title and source.kind == "note":
            title = self.label(source, "name")
        page = page_type(
            file=source.file,
            section=source.section,
            address=source.address,
            kind=source.kind,
            title=title or source.file_name,
            text=story.text,
            aliases=tuple(source.labels("aliases", "alias")),
            tags=self.tags(source),
            secret=secret,
            dm=private(header.get("dm")) if self.dm else "",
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
        headings = Counter((page.kind, folded(story.heading)) for page, story, _ in self.read)
        for page, story, titled in self.read:
            if story.heading and not titled and headings[page.kind, folded(story.heading)] == 1:
                page.title = story.heading
            if story.heading and folded(story.heading) == folded(page.title):
                page.text = story.untitled
