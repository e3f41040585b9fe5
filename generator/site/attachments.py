"""What is published of an attachment: a picture without its metadata, and any other file as it is."""

from pathlib import Path

from generator.cache import Cache
from generator.output import Content

_UNCLEANABLE = (
    ".heic",
    ".heif",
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


def published(path: Path, cache: Cache) -> Content:
    """Raises Refusal for a picture that can't be cleaned."""
    status = path.stat()
    return cache.call(_cleaned, path, (status.st_mtime_ns, status.st_ctime_ns, status.st_size))


def _cleaned(path: Path, version: tuple[int, ...]) -> Content:
    # Pillow takes a while to load, and many campaigns have no picture.
    from generator.pictures.photos import clean_photo, is_photo
    from generator.pictures.svg import clean_svg

    with path.open("rb") as file:
        opening = file.read(32)
    if is_photo(opening) or path.suffix.lower() in _UNCLEANABLE:
        return clean_photo(path.read_bytes())
    return clean_svg(path.read_bytes()) if path.suffix.lower() == ".svg" else path
