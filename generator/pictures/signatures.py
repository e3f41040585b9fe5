"""Knowing a photo by its first bytes. Pillow takes a while to load, and most attachments don't need it."""

import re

# HEIC, TIFF and cameras' raw formats are among those that can't be cleaned.
_CLEANABLE = re.compile(rb"\xff\xd8\xff|\x89PNG|GIF8[79]a|RIFF....WEBP|....ftypavi[fs]", re.S)
_UNCLEANABLE = re.compile(
    rb"....ftyp(?:he[iv][cxms]|m[is]f1|crx )|II[*+RU]|MM\0[*+]|FUJIFILMCCD|8BPS|\xff\x0a|\0\0\0\x0c(?:JXL|jP )", re.S
)


def is_photo(opening: bytes) -> bool:
    """By its first bytes, since a phone may give a photo any name."""
    return bool(_CLEANABLE.match(opening) or _UNCLEANABLE.match(opening))
