"""Names of files, and the addresses that they give."""

import re
import zlib
from functools import lru_cache

from generator.markup.syntax import folded, slug

_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(?:com|lpt)[0-9¹²³]")


def stem(file: str) -> str:
    return file.rpartition("/")[2].rpartition(".")[0]


def is_index(file: str) -> bool:
    return stem(file).lower() in ("index", "_index")


def page_path(file: str) -> str:
    """A page's path under content/, with no extension. An index.md stands for its folder."""
    return file.removeprefix("content/").rpartition("/" if is_index(file) else ".")[0]


@lru_cache(maxsize=20_000)
def segment(name: str) -> str:
    """A name as a part of an address: never empty, too long for a file system, or refused by Windows."""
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
