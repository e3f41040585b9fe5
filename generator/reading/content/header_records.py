"""A record for each kind of page's header. Any other key in it is another tool's."""

from datetime import date
from typing import Annotated, Any, TypeVar

from generator.public import BLANK, Public
from generator.reading.content import keys
from generator.reading.content.maps import Pins, is_a_map
from generator.reading.content.page import Pin, Reference
from generator.reading.content.page_fields import Aliases, Party, PictureName, PlaceLabel, Session, Tags, WhoWent
from generator.reading.content.sources import Source
from generator.reading.fields.base import Deferred
from generator.reading.fields.schema import record_type
from generator.reading.fields.text import CAPTION, TITLE
from generator.reading.headers.nodes import Node
from generator.reading.headers.reader import Reader
from generator.reading.secrets.gate import Wording
from generator.rules.dice.difficulty import Safety
from generator.rules.engine.log import Holds, Start, record

Title = Annotated[Public, TITLE]
Caption = Annotated[Public, CAPTION]
Picture = Annotated[Reference | None, PictureName()]
Audience = Annotated[Node | None, Deferred("who the page is for", "players")]


@record
class PageHeader:
    tags: Annotated[tuple[Public, ...], Tags()] = ()
    tag: Annotated[tuple[Public, ...], Tags()] = ()
    aliases: Annotated[tuple[Public, ...], Aliases()] = ()
    alias: Annotated[tuple[Public, ...], Aliases()] = ()
    map: Picture = None
    pins: Annotated[tuple[Pin, ...], Pins()] = ()
    dm: Annotated[str, Holds.DMS_NOTE] = ""
    status: Audience = None
    visibility: Audience = None
    access: Audience = None
    audience: Audience = None

    @property
    def own_title(self) -> Public:
        """Its `title`, or else its `name`. Not every kind has both keys."""
        return getattr(self, "title", BLANK) or getattr(self, "name", BLANK)


@record
class IntroHeader(PageHeader):
    title: Title = BLANK


@record
class NoteHeader(IntroHeader):
    name: Title = BLANK


@record
class EntryHeader(IntroHeader):
    date: Annotated[Node | None, Deferred("the day of play", "2026-10-04")] = None
    session: Annotated[Public, Session(Wording.NAME, "any label", "12")] = BLANK
    party: Annotated[Party | None, WhoWent()] = None
    place: Annotated[Reference | None, PlaceLabel()] = None
    world_date: Caption = BLANK
    events: Annotated[Node | None, Deferred("a list of events", "[{rest: extended}]")] = None
    replay: Annotated[Node | None, Deferred("yes or no", "yes")] = None


@record
class MemberHeader(PageHeader):
    """The header of a character, place or injury. An injury's own keys are those of its kind's `Affliction`."""

    name: Title = BLANK
    portrait: Picture = None


@record
class SheetHeader(MemberHeader):
    class_: Caption = BLANK
    player: Caption = BLANK
    joined: date | None = None
    start: Start | None = None


@record
class PlaceHeader(MemberHeader):
    safety: Safety | None = None


HEADERS: dict[str, type[PageHeader]] = {
    "note": NoteHeader,
    "intro": IntroHeader,
    "entry": EntryHeader,
    "character": SheetHeader,
    "place": PlaceHeader,
    "injury": MemberHeader,
}
HeaderT = TypeVar("HeaderT", bound=PageHeader)


def read_header(source: Source, reader: Reader, kind: type[HeaderT]) -> HeaderT:
    """A value with a mistake in it is reported to the reader, and counts as absent."""
    header = source.header
    described = record_type(kind)
    keys.report_slips(reader, header, described.fields)
    with reader.reporting():
        keys.refuse_indented_flags(reader, header, source.document.body if source.document else "")
    # Other tools use these keys in their own ways, so they are read only where we have a use for them.
    found: dict[str, Any] = {}
    if not is_a_map(header):
        found |= {"map": None, "pins": ()}
    if kind is NoteHeader and header.get("title"):
        found["name"] = BLANK
    described.read_into(found, reader, header.fields, strict=False)
    return described.kind(**found)
