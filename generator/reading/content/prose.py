"""The text below a header, and the title that it may supply."""

import re
from collections import Counter
from contextlib import suppress
from typing import NamedTuple, TypeVar

from generator.cache import Cache
from generator.markup import blocks
from generator.markup.syntax import folded, plain, printable
from generator.markup.veil import BEGINS, without_veiled
from generator.problems import Refusal
from generator.reading.content.addresses import address_of
from generator.reading.content.header_records import HEADERS, MemberHeader, PageHeader, read_header
from generator.reading.content.page import Map, Page
from generator.reading.content.queries import answered, read_facts
from generator.reading.content.sources import Source
from generator.reading.headers.reader import Reader
from generator.reading.secrets.dm_view import dm_view
from generator.reading.secrets.gate import Gate, public_title
from generator.reading.secrets.inventory import Secret, text_secrets
from generator.reading.secrets.labels import Labels
from generator.reading.secrets.views import NO_TEXT, Passage, PlayersView, Text, players_view

PageT = TypeVar("PageT", bound=Page)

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


def _story_of(source: Source) -> tuple[str, int, Labels, bool]:
    """The arguments for `_players_story`."""
    assert source.document
    titled_by_heading = source.kind == "entry" and not source.header.get("title")
    return source.document.body, source.document.body_line, source.secret_labels, titled_by_heading


def prefetch_story(source: Source, cache: Cache) -> None:
    """Has the workers look for secrets in a public text, while the build reads the next headers."""
    if source.document and not source.hidden:
        cache.prefetch(_players_story, *_story_of(source))


def refuse_faulty_story(source: Source) -> None:
    """Raises Refusal if the secrets in a public text can't be told from the rest."""
    _players_story(*_story_of(source))


def has_story(source: Source, cache: Cache) -> bool:
    """Whether the players have any words to read below this header."""
    with suppress(Refusal):  # Reported when the story is read for its page.
        return cache.call(_players_story, *_story_of(source)).text.has_words
    return False


def read_page(
    source: Source, header: PageHeader, reader: Reader, cache: Cache, kind: type[PageT], secret: str = ""
) -> PageT:
    """What all pages have in common. `secret` says why the players don't have this one."""
    glossary = reader.glossary
    story = Story(NO_TEXT)
    if glossary.with_stories:
        with reader.reporting():
            story = cache.call(_players_story, *_story_of(source))
    secrets: tuple[Secret, ...] = ()
    if glossary.dm and not secret:
        secrets = tuple(text_secrets(source.file, PlayersView(story.text, story.passages)))
    with reader.reporting():
        story = _with_answers(story, source, header, reader.gate)
    if glossary.dm:
        story = _for_the_dm(story, source, header, cache)
    facts, fact_lines = read_facts(reader, source.header)
    return kind(
        file=source.file,
        section=source.section,
        address=address_of(source.path),
        folder=source.path if source.intro else source.path.rpartition("/")[0],
        kind=source.kind,
        title=header.own_title or source.file_name,
        text=story.text,
        aliases=header.aliases + header.alias,
        tags=tuple(dict.fromkeys(header.tags + header.tag)),
        facts=facts,
        fact_lines=fact_lines,
        map=Map(header.map, header.pins) if header.map and header.map.target else None,
        secret=secret,
        secrets=secrets,
        is_titled=bool(header.own_title) or isinstance(header, MemberHeader),
        heading=public_title(story.heading, glossary.labels),
        without_heading=story.untitled,
        dm=reader.private_notes(),
    )


def read_note(source: Source, reader: Reader, cache: Cache, secret: str = "") -> Page:
    """A note or a folder's introduction. A hidden page's faults stop no build, so they don't stop the DM's."""
    if secret:
        reader = reader.aside()
    return read_page(source, read_header(source, reader, HEADERS[source.kind]), reader, cache, Page, secret)


def _with_answers(story: Story, source: Source, header: PageHeader, gate: Gate) -> Story:
    assert source.document
    if "this." not in source.document.body:
        return story
    known = {"file.name": source.file_name, "file.link": source.file_name}
    if header.own_title:
        is_named = isinstance(header, MemberHeader) or not source.header.get("title")
        known["name" if is_named else "title"] = header.own_title
    return _with_heading(answered(story.text, source.header, known, gate), story.passages)


def _for_the_dm(players: Story, source: Source, header: PageHeader, cache: Cache) -> Story:
    """As much of the whole text as can be read."""
    assert source.document
    story = players
    labels = source.secret_labels
    with suppress(Refusal):
        story = cache.call(_dms_story, source.document.body, source.document.body_line, labels, players.passages)
        story = _with_answers(story, source, header, Gate(labels))
    return story


def settle_titles(pages: list[Page], among: list[Page]) -> None:
    """Makes each page's only # heading its title, unless another of its kind `among` all pages has the same."""

    def heading(page: Page) -> tuple[str, bool, str]:
        # A hidden page is counted apart, so that a title in the DM's view is the one that the players see.
        return page.kind, bool(page.secret), folded(page.heading)

    headings = Counter(heading(page) for page in among if page.heading)
    for page in pages:
        if not page.heading:
            continue
        if not page.is_titled and headings[heading(page)] == 1:
            page.title = page.heading
        if folded(page.heading) == folded(page.title):
            page.text = page.without_heading
