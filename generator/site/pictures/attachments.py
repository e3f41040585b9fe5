"""What is published of an attachment: a picture or recording without its metadata, and a photo at the size shown."""

import zlib
from functools import lru_cache, partial
from hashlib import sha256
from pathlib import Path, PurePath, PurePosixPath
from typing import NamedTuple

from generator.cache import Cache
from generator.disk_cache import DiskCache, cached
from generator.markup.syntax import slug
from generator.output import Content, Streamed, chunks_of
from generator.pictures.recordings import check_recording, cleaned_chunks
from generator.pictures.signatures import is_photo
from generator.problems import Problem, Refusal, Where
from generator.reading.content import icloud, lfs
from generator.reading.content.addresses import segment
from generator.reading.secrets.gate import public_name
from generator.reading.secrets.labels import Labels, Spot

_PUBLISHED_AS_JPEG = (".heic", ".heif", ".hif")
# A file with such a name is cleaned or left out, whatever its first bytes are.
_NEVER_COPIED = (
    *_PUBLISHED_AS_JPEG,
    ".tif",
    ".tiff",
    ".dng",
    ".cr2",
    ".cr3",
    ".nef",
    ".arw",
    ".raf",
    ".jxl",
    ".psd",
    ".svgz",
)

Version = tuple[int, int, int]  # Of a file. It is part of a key, so that a file which has changed is read again.


class Size(NamedTuple):
    """In pixels, of which a phone has two or three to each of the page's."""

    width: int
    square: bool = False
    kind: str = "WEBP"


IN_TEXT = Size(1280)
ON_A_MAP = Size(1800)
FACE = Size(192, square=True)
PREVIEW = Size(600, kind="JPEG")


class Published(NamedTuple):
    content: Content
    size: tuple[int, int] | None = None  # For a photo.
    name: str = ""  # In the disk cache.
    secret_layers: tuple[str, ...] = ()  # The labels of what an SVG has lost.


def address_of_file(file: str, labels: Labels) -> str:
    """Its folders stay out of the address: only its name was made public."""
    path = PurePosixPath(file)
    name = segment(public_name(path.stem, labels))[:60]
    return _address(f"{name}-{zlib.crc32(file.encode()):08x}", path)


def neutral_address(path: Path, file: Published, cache: Cache) -> str:
    """An address made from what is published of a file. A checksum of its name would let a player test guesses."""
    return _address(cache.call(_digest, file.content, _version(path)), path)


def _address(stem: str, path: PurePath) -> str:
    if path.suffix.lower() in _PUBLISHED_AS_JPEG:
        return f"files/{stem}.jpg"
    return f"files/{stem}.{slug(path.suffix) or 'bin'}"


def _digest(content: Content, version: Version) -> str:
    digest = sha256()
    for chunk in chunks_of(content):
        digest.update(chunk)
    return digest.hexdigest()[:16]


def published(path: Path, cache: Cache, labels: Labels | None = None) -> Published:
    """A file without its metadata and, given `labels`, its secret layers. Raises Refusal if it can't be cleaned."""
    if icloud.is_evicted(path):
        raise icloud.not_downloaded()
    return cache.call(_cleaned, path, _version(path), labels, cache.disk)


def resized(path: Path, size: Size, cache: Cache) -> Published:
    """A smaller copy of a published photo. It has no content if that would gain nothing."""
    return cache.call(_resized, path, _version(path), size, cache.disk)


def left_out(file: str, refusal: Refusal) -> Problem:
    """The warning for a file that can't be published."""
    return Problem("warning", Where(file, 0), f"{refusal.message}, so it is left out", refusal.remedy, "picture")


def _version(path: Path) -> Version:
    status = path.stat()
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size


def _is_secret_layer(labels: Labels | None, label: str) -> bool:
    """A layer is judged as an HTML class is, so a bare "GM" counts and "Draft" doesn't."""
    return labels is not None and labels.is_secret(label, Spot.TYPE)


def _cleaned(path: Path, version: Version, labels: Labels | None, disk: DiskCache | None) -> Published:
    lfs.refuse_pointer_at(path)
    if path.suffix.lower() == ".svg" and not _is_photo(path):
        from generator.pictures.svg import clean_svg

        svg = clean_svg(path.read_bytes(), partial(_is_secret_layer, labels))
        return Published(svg.data, secret_layers=svg.secret_layers)
    if not (_is_photo(path) or path.suffix.lower() in _NEVER_COPIED):
        check_recording(path)
        return Published(Streamed(path, path.stat().st_size, partial(cleaned_chunks, path)))
    from generator.pictures.sizes import measure

    name, data = _cleaned_photo(path, version, disk)
    content = Streamed(path, len(data), lambda: [_cleaned_photo(path, version, disk)[1]])
    return Published(content, measure(data), name)


@lru_cache(maxsize=1)
def _cleaned_photo(path: Path, version: Version, disk: DiskCache | None) -> tuple[str, bytes]:
    """Its name in the disk cache, and its bytes. An album would fill the memory, so only the last photo is held."""
    from generator.pictures.photos import clean_photo

    data = path.read_bytes()
    return cached(disk, data, lambda: clean_photo(data))


def _is_photo(path: Path) -> bool:
    with path.open("rb") as file:
        return is_photo(file.read(32))


def _resized(path: Path, version: Version, size: Size, disk: DiskCache | None) -> Published:
    from generator.pictures.sizes import measure, shrunk

    whole_name, whole = _cleaned_photo(path, version, disk)
    name, data = cached(disk, f"{whole_name} {size}".encode(), lambda: shrunk(whole, *size))
    return Published(data, measure(data) if data else None, name)
