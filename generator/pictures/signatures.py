"""Knowing a photo by its first bytes. Pillow takes a while to load, and most attachments don't need it."""

import re

_FOR_THE_WEB = re.compile(rb"\xff\xd8\xff|\x89PNG|GIF8[79]a|RIFF....WEBP|....ftypavi[fs]", re.S)
# An AVIF may have one of the two general brands too, so after those a HEIC's own must be listed.
_HEIC = re.compile(rb"....ftyp(?:m[is]f1(?:....){1,8}?)?he[iv][cxms]", re.S)
# The rest, of which only a HEIC can be cleaned: TIFF, cameras' raw formats and the like.
_OTHERS = re.compile(
    rb"....ftyp(?:he[iv][cxms]|m[is]f1|crx )|II[*+RU]|MM\0[*+]|FUJIFILMCCD|8BPS|\xff\x0a|\0\0\0\x0c(?:JXL|jP )", re.S
)


def is_photo(opening: bytes) -> bool:
    """Whether a file's first bytes are a photo's. A phone may give one any name."""
    return bool(_FOR_THE_WEB.match(opening) or _OTHERS.match(opening))


def is_heic(opening: bytes) -> bool:
    """Whether a file that opens with these bytes is in the format of an iPhone's photos."""
    return bool(_HEIC.match(opening))
