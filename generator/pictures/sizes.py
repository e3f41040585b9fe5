"""A cleaned photo at the size at which it is shown."""

import warnings
from io import BytesIO

from PIL import Image, ImageOps

LIGHT = 60_000  # Bytes. A picture that weighs less is served as it is, if it fits.
TALLEST = 2  # Times the width. A taller picture is shown narrower.


def measure(data: bytes) -> tuple[int, int]:
    with warnings.catch_warnings(action="ignore"), Image.open(BytesIO(data)) as picture:
        return picture.size


def shrunk(data: bytes, width: int, square: bool, kind: str) -> bytes:
    """Empty if the picture itself will do, as an animation must."""
    with warnings.catch_warnings(action="ignore"), Image.open(BytesIO(data)) as picture:
        is_for_preview = kind == "JPEG"
        is_small = picture.width <= width and len(data) < LIGHT
        if not is_for_preview and (is_small or getattr(picture, "is_animated", False)):
            return b""
        profile = picture.info.get("icc_profile") if picture.mode.startswith("RGB") else None
        picture.draft("RGB", (width, width))
        # Converting 16-bit greys would clip them to white.
        levelled = picture.point(lambda grey: grey / 256) if picture.mode.startswith("I") else picture
        small = levelled.convert("RGBA" if picture.has_transparency_data else "RGB")
    if square:
        small = ImageOps.fit(small, (min(width, *small.size),) * 2)
    small.thumbnail((width, width * TALLEST))
    if is_for_preview and small.mode == "RGBA":
        small = Image.alpha_composite(Image.new("RGBA", small.size, "white"), small).convert("RGB")
    saved = BytesIO()
    small.save(saved, kind, quality=76, method=2, icc_profile=profile)
    return saved.getvalue() if is_for_preview or saved.tell() < len(data) else b""
