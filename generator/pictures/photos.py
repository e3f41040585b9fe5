"""Photos and other pictures made of pixels, less their position, author and comments."""

import re
import warnings
from base64 import b64decode, b64encode
from io import BytesIO
from typing import Any

from PIL import Image, ImageOps, ImageSequence, JpegImagePlugin, UnidentifiedImageError

from generator.pictures.signatures import is_heic
from generator.pictures.sizes import eight_bit, on_white
from generator.pictures.webp import is_lossless_webp
from generator.problems import Refusal

MOST_PIXELS = 150_000_000  # In all its frames.
_FORMATS = ("JPEG", "PNG", "GIF", "WEBP", "AVIF")
_DRAWS_THE_PICTURE = ("icc_profile", "transparency", "loop")
_DATA_ADDRESS = re.compile(r"(\s*data:image/[\w.+-]+;base64,)(.*)", re.I | re.S)
SAVE_AGAIN = "Save a copy as JPEG or PNG, and use that."


def clean_photo(data: bytes) -> bytes:
    """A photo's pixels saved afresh, so no kind of metadata has to be known. Raises Refusal if that fails."""
    try:
        if is_heic(data):
            return _heic_as_jpeg(data)
        with warnings.catch_warnings(action="ignore"), Image.open(BytesIO(data), formats=_FORMATS) as picture:
            return _saved_again(picture, is_lossless=is_lossless_webp(data))
    except Image.DecompressionBombError:
        raise _too_large() from None
    except UnidentifiedImageError:
        raise Refusal("this is in a form whose position and author can't be removed", SAVE_AGAIN) from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError) as error:
        raise Refusal(f"this picture is damaged ({str(error).strip()})", SAVE_AGAIN) from None


def clean_data_address(address: str) -> str:
    """The cleaned data: address of a pasted picture. Empty if it can't be cleaned."""
    pasted = _DATA_ADDRESS.fullmatch(address)
    try:
        return pasted[1] + b64encode(clean_photo(b64decode(pasted[2] + "=="))).decode() if pasted else ""
    except (Refusal, ValueError):
        return ""


def _too_large() -> Refusal:
    return Refusal(f"this picture has more than the limit of {MOST_PIXELS:,} pixels", "Save a smaller copy.")


def _heic_as_jpeg(data: bytes) -> bytes:
    """The main picture of a HEIC, which few browsers can show. The decoder turns it upright."""
    from pillow_heif import open_heif

    heic = open_heif(BytesIO(data))
    width, height = heic.size
    if width * height > MOST_PIXELS:
        raise _too_large()
    picture = on_white(eight_bit(heic.to_pillow()))
    picture.info = {}
    saved = BytesIO()
    profile = heic.info.get("icc_profile") if heic.mode.startswith("RGB") else None
    picture.save(saved, "JPEG", quality=90, icc_profile=profile)
    return saved.getvalue()


def _saved_again(picture: Image.Image, *, is_lossless: bool) -> bytes:
    options: dict[str, Any] = {key: picture.info[key] for key in _DRAWS_THE_PICTURE if key in picture.info}
    kind = picture.format
    count = getattr(picture, "n_frames", 1)
    if isinstance(picture, JpegImagePlugin.JpegImageFile):
        # A phone's further frames are depth maps and previews. The file's own tables lose least in a second saving.
        kind = "JPEG"
        count = 1
        options |= {"qtables": picture.quantization, "subsampling": JpegImagePlugin.get_sampling(picture)}
    elif kind in ("WEBP", "AVIF"):
        options |= {"quality": 90, "lossless": is_lossless}
    if picture.width * picture.height * count > MOST_PIXELS:
        raise _too_large()
    if count > 1:
        frames = []
        durations = []
        for frame in ImageSequence.Iterator(picture):
            frames.append(ImageOps.exif_transpose(frame).convert("RGBA"))
            durations.append(frame.info.get("duration", 0))
        options.pop("transparency", None)
        options |= {"save_all": True, "append_images": frames[1:], "duration": durations}
        if kind == "GIF":
            options["disposal"] = 2  # Each frame is whole, so the one before must not show through it.
    else:
        frames = [ImageOps.exif_transpose(picture)]
    for frame in frames:
        frame.info = {}
    saved = BytesIO()
    frames[0].save(saved, kind, **options)
    return saved.getvalue()
