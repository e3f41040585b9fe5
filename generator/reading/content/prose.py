"""The text below a header, and the title that it may supply."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple, TypeVar

from generator.cache import Cache
from generator.markup import blocks
from generator.markup.syntax import folded, plain, printable
from generator.markup.veil import BEGINS, without_veiled
from generator.problems import Refusal
from generator.reading.content.maps import read_map
from generator.reading.content.page import Page
from generator.reading.content.queries import answered, as_markdown
from generator.reading.content.sources import Source
from generator.reading.headers.nodes import word
from generator.reading.headers.reader import Reader
from generator.reading.secrets.dm_view import dm_view
from generator.reading.secrets.inventory import page_secrets, private_notes
from generator.reading.secrets.labels import Labels
from generator.reading.secrets.views import NO_TEXT, Passage, PlayersView, Text, players_view

PageT = TypeVar("PageT", bound=Page)

MOST_TAGS = 200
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


def _players_story(body: str, first_line: int, labels: Labels, titled_by_heading: bool) -> Story:
    return _with_heading(*players_view(printable(body), labels, first_line, titled_by_heading=titled_by_heading))


def _dms_story(body: str, first_line: int, labels: Labels, passages: tuple[Passage, ...]) -> Story:
    return _with_heading(dm_view(printable(body), labels, first_line, passages), passages)


def _story_of(source: Source, labels: Labels) -> tuple[str, int, Labels, bool]:
    """The arguments for `_players_story`."""
    assert source.document
    titled_by_heading = source.kind == "entry" and not source.header.get("title")
    return source.document.body, source.document.body_line, labels, titled_by_heading


def begin_stories(sources: Iterable[Source], labels: Labels, cache: Cache) -> None:
    """The workers look for secrets in the texts while the build reads the next headers."""
    public = (source for source in sources if source.document and not source.hidden)
    cache.begin(_players_story, (_story_of(source, labels) for source in public))


def likely_texts(public: Iterable[Source], labels: Labels, cache: Cache) -> Iterator[str]:
    """What these pages' texts will be, unless a heading turns out not to be the title."""
    for source in public:
        with suppress(Refusal):  # Reported when the page is read.
            story = cache.call(_players_story, *_story_of(source, labels))
            is_titled_by_heading = story.heading and not source.header.get("title")
            yield str(story.untitled if is_titled_by_heading else story.text)


def read_page(source: Source, reader: Reader, cache: Cache, kind: type[PageT], secret: str = "", **more: Any) -> PageT:
    """What all pages have in common. `secret` says why the players don't have this one."""
    assert source.document
    glossary, document = reader.glossary, source.document
    if secret:
        reader = Reader(source.file, glossary)  # A hidden page's faults stop no build, so they don't stop the DM's.
    story = Story(NO_TEXT)
    with reader.reporting():
        story = cache.call(_players_story, *_story_of(source, glossary.labels))
    if glossary.dm:
        view = PlayersView(story.text, story.passages)
        more["secrets"] = () if secret else tuple(page_secrets(source.file, source.header, view, glossary.labels))
        more["dm"] = "\n".join(private_notes(source.header, glossary.labels, without="events"))
        with suppress(Refusal):
            story = cache.call(_dms_story, document.body, document.body_line, glossary.labels, story.passages)
    if "this." in document.body:
        with reader.reporting():
            story = _with_heading(
                answered(story.text, source.header, source.file_name, glossary.labels), story.passages
            )
    with reader.reporting():
        facts = ((key, as_markdown(source.header.get(word(key)), glossary.labels)) for key in glossary.shown_keys)
        more["facts"] = tuple((key, value.replace("![", "[")) for key, value in facts if value)
        more["map"] = read_map(reader, source.header)
    named = source.kind in ("character", "place", "injury")
    title = shown(source, reader, "name" if named else "title")
    if not title and source.kind == "note":
        title = shown(source, reader, "name")
    return kind(
        file=source.file,
        section=source.section,
        address=source.address,
        folder=source.path if source.intro else source.path.rpartition("/")[0],
        kind=source.kind,
        title=title or source.file_name,
        text=story.text,
        aliases=tuple(source.labels("aliases", "alias")),
        tags=_tags(source, reader),
        secret=secret,
        is_titled=bool(title) or named,
        heading=story.heading,
        without_heading=story.untitled,
        **more,
    )


def _tags(source: Source, reader: Reader) -> tuple[str, ...]:
    written = (tag for tags in source.labels("tags", "tag") for tag in re.split(r",| (?=#)", tags))
    tags = tuple(dict.fromkeys(filter(None, (tag.strip().lstrip("#") for tag in written))))
    if len(tags) > MOST_TAGS:
        with reader.reporting():
            raise source.header.refusal(f"this page has {len(tags):,} tags", f"The limit is {MOST_TAGS}.")
    return tags


def shown(source: Source, reader: Reader, key: str) -> str:
    """A value that is only shown, so a list of them will do."""
    if node := source.header.get(key):
        with reader.reporting():
            if key == "title" and isinstance(node.value, list):
                raise node.refusal("YAML takes this title's brackets for a list", "Put quotes around it.")
            return ", ".join(filter(None, map(reader.text, node.items)))
    return ""


def settle_titles(pages: list[Page]) -> None:
    """A page's only # heading is its title, unless another page of its kind has the same."""

    def heading(page: Page) -> tuple[str, bool, str]:
        # A hidden page is counted apart, so that a title in the DM's view is the one that the players see.
        return page.kind, bool(page.secret), folded(page.heading)

    headings = Counter(heading(page) for page in pages if page.heading)
    for page in (page for page in pages if page.heading):
        if not page.is_titled and headings[heading(page)] == 1:
            page.title = page.heading
        if folded(page.heading) == folded(page.title):
            page.text = page.without_heading
