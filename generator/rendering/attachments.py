"""What is published of an attachment: a picture without its metadata, and any other file as it is."""

from pathlib import Path

from generator.output import Content
from generator.rules.problems import Refusal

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

_remembered: dict[Path, tuple[tuple[int, ...], Content | Refusal]] = {}


def published(path: Path) -> Content:
    """Raises Refusal for a picture that can't be cleaned."""
    status = path.stat()
    version = status.st_mtime_ns, status.st_ctime_ns, status.st_size
    if path not in _remembered or _remembered[path][0] != version:
        try:
            _remembered[path] = version, _cleaned(path)
        except Refusal as refusal:
            _remembered[path] = version, refusal
    result = _remembered[path][1]
    if isinstance(result, Refusal):
        raise Refusal(result.message, result.remedy)
    return result


def _cleaned(path: Path) -> Content:
    # Pillow takes a while to load, and many campaigns have no picture.
    from generator.pictures.photos import clean_photo, is_photo
    from generator.pictures.svg import clean_svg

    with path.open("rb") as file:
        opening = file.read(32)
    if is_photo(opening) or path.suffix.lower() in _UNCLEANABLE:
        return clean_photo(path.read_bytes())
    return clean_svg(path.read_bytes()) if path.suffix.lower() == ".svg" else path
