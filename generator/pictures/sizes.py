"""A cleaned photo at the size at which it is shown."""

import warnings
from io import BytesIO

from PIL import Image, ImageOps

LIGHT = 60_000  # Bytes. A picture that weighs less is served as it is, if it fits.
TALLEST = 2  # Times the width. A taller picture is shown narrower.


def measure(data: bytes) -> tuple[int, int]:
    with warnings.catch_warnings(action="ignore"), Image.open(BytesIO(data)) as picture:
        return picture.size


def eight_bit(picture: Image.Image) -> Image.Image:
    """A copy of a picture in RGB, or in RGBA if it has transparency."""
    # Converting 16-bit greys would clip them to white.
    levelled = picture.point(lambda grey: grey / 256) if picture.mode.startswith("I") else picture
    return levelled.convert("RGBA" if picture.has_transparency_data else "RGB")


def on_white(picture: Image.Image) -> Image.Image:
    """An RGB or RGBA picture with no transparency, as a JPEG needs it."""
    if picture.mode != "RGBA":
        return picture
    return Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture).convert("RGB")


def shrunk(data: bytes, width: int, square: bool, kind: str) -> bytes:
    """A photo no wider than `width`. Empty if the photo itself will do, as an animation must."""
    with warnings.catch_warnings(action="ignore"), Image.open(BytesIO(data)) as picture:
        is_for_preview = kind == "JPEG"
        is_small = picture.width <= width and len(data) < LIGHT
        if not is_for_preview and (is_small or getattr(picture, "is_animated", False)):
            return b""
        profile = picture.info.get("icc_profile") if picture.mode.startswith("RGB") else None
        picture.draft("RGB", (width, width))
        small = eight_bit(picture)
    if square:
        small = ImageOps.fit(small, (min(width, *small.size),) * 2)
    small.thumbnail((width, width * TALLEST))
    if is_for_preview:
        small = on_white(small)
    saved = BytesIO()
    small.save(saved, kind, quality=76, method=2, icc_profile=profile)
    return saved.getvalue() if is_for_preview or saved.tell() < len(data) else b""
