from base64 import b64encode
from io import BytesIO
from random import Random

import pytest
from PIL import ExifTags, Image, ImageSequence, PngImagePlugin

from generator.pictures.photos import clean_photo
from generator.pictures.svg import clean_svg
from tests.table import leaks


def photo(kind, **options):
    picture = Image.new("RGB", (40, 20), "red")
    exif = Image.Exif()
    picture.paste("blue", (0, 0, 20, 20))
    exif[ExifTags.Base.Artist] = "CANARY"
    exif[ExifTags.Base.Orientation] = 6
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSLatitude] = (51.0, 30.0, 0.0)
    text = PngImagePlugin.PngInfo()
    saved = BytesIO()
    text.add_text("Author", "CANARY")
    picture.save(saved, kind, exif=exif, comment=b"CANARY", xmp=b"<x>CANARY</x>", pnginfo=text, **options)
    return saved.getvalue()


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "AVIF"])
def test_a_photo_loses_its_metadata_and_stays_upright(kind):
    assert b"CANARY" in photo(kind)
    data = clean_photo(photo(kind) + (b"CANARY after the end" if kind in ("JPEG", "PNG") else b""))
    cleaned = Image.open(BytesIO(data))
    assert (b"CANARY" in data, dict(cleaned.getexif()), cleaned.format, cleaned.size) == (False, {}, kind, (20, 40))
    assert cleaned.convert("RGB").getpixel((10, 5))[2] > 200


@pytest.mark.parametrize("kind", ["GIF", "PNG", "WEBP"])
@pytest.mark.parametrize("count", [1, 2])
def test_animation_and_transparency_are_kept(kind, count):
    frames = [Image.new("RGBA", (8, 8)) for _ in range(count)]
    saved = BytesIO()
    for n, frame in enumerate(frames):
        frame.putpixel((n, n), (255, 0, 0, 255))
    frames[0].save(
        saved,
        kind,
        save_all=True,
        append_images=frames[1:],
        duration=70,
        disposal=2 if kind == "GIF" else 0,
        comment=b"CANARY",
        lossless=True,
    )
    data = clean_photo(saved.getvalue())
    shown = [
        frame.convert("RGBA").getchannel("A").getbbox() for frame in ImageSequence.Iterator(Image.open(BytesIO(data)))
    ]
    assert (shown, b"CANARY" in data) == ([(n, n, n + 1, n + 1) for n in range(count)], False)


@pytest.mark.parametrize("count", [1, 2])
def test_a_lossless_webp_keeps_every_pixel_behind_a_long_colour_profile(count):
    frames = [Image.frombytes("RGB", (16, 16), Random(seed).randbytes(768)) for seed in range(count)]
    saved = BytesIO()
    frames[0].save(saved, "WEBP", save_all=True, append_images=frames[1:], lossless=True, icc_profile=b"p" * 3001)
    cleaned = Image.open(BytesIO(clean_photo(saved.getvalue())))
    pixels = [frame.convert("RGB").tobytes() for frame in ImageSequence.Iterator(cleaned)]
    assert pixels == [frame.tobytes() for frame in frames]


def test_a_lossy_webp_stays_lossy_whatever_its_profile_says():
    assert b"VP8 " in clean_photo(photo("WEBP", icc_profile=b"VP8L"))


def test_an_svg_keeps_only_what_it_draws():
    cleaned = clean_svg(
        b"""<?xml version="1.0"?><!-- CANARY -->
        <svg xmlns="http://www.w3.org/2000/svg" xmlns:e="urn:editor"
        e:docname="CANARY" content="CANARY" onload="CANARY()">
        <metadata>CANARY</metadata><desc>CANARY</desc><e:view>CANARY</e:view><script>CANARY</script>
        <style>/* CANARY */ .st0, #traps { display: none } .st1 { fill-opacity: 0; fill: url(#shade) }</style>
        <defs><linearGradient id="shade"/><text id="spare">CANARY</text></defs>
        <g display="none"><text>CANARY</text><path id="tree" d="M1 1"/></g>
        <g style="opacity:0"><text>CANARY</text></g><g id="traps"><text>CANARY</text></g>
        <text class="st1" opacity="0.5">Reed<tspan class="a st0">CANARY</tspan>ham</text>
        <a href="javascript:CANARY()"><use href="#tree"/></a></svg>""",
        lambda label: False,
    ).data.decode()
    assert "CANARY" not in cleaned
    assert all(kept in cleaned for kept in (">Reedham<", 'id="tree"', 'id="shade"', "<use"))


def test_every_way_to_the_site_is_cleaned_and_what_cannot_be_is_left_out(mortal):
    pasted = f"data:image/jpeg;base64,{b64encode(photo('JPEG')).decode()}"
    files = {
        "one.png": photo("JPEG"),
        "two.jfif": photo("JPEG"),
        "three.svg": f'<svg xmlns="http://www.w3.org/2000/svg"><image href="{pasted}"/></svg>',
        "four.jpg": b"\0\0\0\x18ftypheic CANARY",
        "five.jpg": photo("JPEG")[:-40],
        "six.svg": "<svg><g>CANARY</svg>",
    }
    mortal.write(files | {"notes/a.md": "".join(f"![[{name}]]" for name in files) + f"![]({pasted})"})
    site = mortal.write({"../templates/assets/banner.jpg": photo("JPEG")}).build()
    assert (leaks(site), sum(name.startswith("files/") for name in site)) == ([], 3)
    assert sum("data:image/jpeg" in text for text in site.values()) == 2
    assert not any(pasted in text for text in site.values())
    assert all(f"{name}: warning" in mortal.result.stderr for name in ("four.jpg", "five.jpg", "six.svg"))
