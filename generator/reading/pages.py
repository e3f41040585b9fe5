"""Pages, and the addresses that they get."""

import re
import zlib
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from generator.markup.syntax import folded, slug
from generator.reading.secrets.views import Text
from generator.rules.difficulty import Safety

_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(?:com|lpt)[0-9¹²³]")


class Reference(NamedTuple):
    """A header's mention of a file or page."""

    target: str
    label: str
    line: int


@dataclass(kw_only=True, eq=False)
class Page:
    file: str
    section: str  # One of the five folders, or one listed under `publish`.
    address: str  # From the site's root.
    title: str
    folder: str = ""  # Under content/, as a listing names it.
    text: Text
    kind: str = "note"  # Or entry, character, place, injury, or intro for a folder's index.md.
    aliases: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    name: str = ""  # What the rules core calls a character.
    player: str = ""
    class_: str = ""
    portrait: Reference | None = None
    safety: Safety | None = None
    secret: str = ""  # In the DM's view, why players don't have this page.
    dm: str = ""


@dataclass(kw_only=True, eq=False)
class Entry(Page):
    kind: str = "entry"
    day: date | None = None
    session: str = ""
    party: list[str] = field(default_factory=list)
    place: Reference | None = None
    world_date: str = ""
    played: bool = False  # It has a story or a roll, and isn't only a form.
    is_blank_form: bool = False  # As `new` wrote it. It has a page, but nothing lists it yet.
    planned: list[str] = field(default_factory=list)  # In the DM's view, a hidden entry's events as typed.


def stem(file: str) -> str:
    return file.rpartition("/")[2].rpartition(".")[0]


def is_index(file: str) -> bool:
    return stem(file).lower() in ("index", "_index")


def segment(name: str) -> str:
    """Never empty, never too long for a file system, and never a name that Windows refuses."""
    short = slug(name).encode()[:200].decode(errors="ignore")
    if short and short == slug(name) and not _WINDOWS_DEVICE.fullmatch(short):
        return short
    return distinct(short or "page", name)


def distinct(short: str, name: str) -> str:
    return f"{short}-{zlib.crc32(folded(name).encode()):08x}"


def address_of(path: str) -> str:
    return "".join(f"{segment(part)}/" for part in path.split("/"))


def natural(name: str) -> tuple[str | int, ...]:
    """Text and numbers by turns, so that 0.5 sorts before 1, 1 before 1UP, and 2 before 10."""
    return tuple(int(part) if i % 2 else part for i, part in enumerate(re.split("([0-9]{1,15})", folded(name))))
