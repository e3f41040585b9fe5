"""Pictures at the size shown."""

import random
import re
import tracemalloc
from io import BytesIO

import pytest
from PIL import Image

from generator.build import make
from generator.output import chunks_of
from generator.pictures import photos, sizes
from tests.table import DAY_0


def photo(size=(2400, 1800), kind="JPEG", mode="RGB", **options):
    noise = Image.frombytes(mode, (300, 225), random.Random(1).randbytes(300 * 225 * len(mode)))
    saved = BytesIO()
    noise.resize(size).save(saved, kind, **options)
    return saved.getvalue()


def served(table, address):
    return Image.open(table.site / address.lstrip("./"))


def test_a_photo_is_served_at_the_size_shown_and_links_its_original(mortal):
    text = "![[a.jpg]]\n\n![[a.jpg|200]]\n\n[![Go](a.jpg)](https://dm.example)"
    page = mortal.write({"a.jpg": photo(quality=95), "notes/A.md": text}).build()["notes/a/index.html"]
    wide, narrow = re.findall(r'<a href="([^"]*jpg)"><img src="([^"]*)" alt="a" (width="\d+" height="\d+")', page)
    assert (served(mortal, wide[0]).size, served(mortal, wide[1]).size) == ((2400, 1800), (1280, 960))
    assert (wide[2], narrow[2]) == ('width="1280" height="960"', 'width="200" height="150"')
    assert served(mortal, narrow[1]).size == (400, 300)
    assert 'rel="noreferrer"><img' in page


def test_a_portrait_is_small_and_its_preview_a_jpeg(mortal):
    mortal.write({"a.png": photo(kind="PNG", mode="RGBA"), "b.svg": '<svg xmlns="http://www.w3.org/2000/svg"/>'})
    site = mortal.write(
        {f"characters/{name}.md": f"---\nportrait: {name}\n---\n" for name in ("a.png", "b.svg")}
    ).build()
    face = served(mortal, re.search(r'class="portrait" src="([^"]*)"', site["characters/a-png/index.html"])[1])
    assert (face.size, face.mode) == ((192, 192), "RGBA")
    previews = (
        re.search(r'og:image" content="https://dm.example/fen/([^"?]*)', site[f"characters/{name}/index.html"])
        for name in ("a-png", "b-svg")
    )
    assert [served(mortal, preview[1]).format for preview in previews] == ["JPEG", "PNG"]


@pytest.mark.parametrize(
    "data",
    [photo((40, 30)), photo((1400, 20), "GIF", save_all=True, append_images=[Image.new("RGB", (1400, 20))])],
    ids=["small", "animated"],
)
def test_what_is_served_as_it_is(mortal, data):
    site = mortal.write({"a.gif": data, "notes/A.md": "![[a.gif]]"}).build()
    assert len([name for name in site if name.startswith("files/")]) == 1
    assert re.search(r'<img [^>]*width="\d+" height="\d+"', site["notes/a/index.html"])


def test_an_unchanged_picture_is_never_redone(mortal, monkeypatch):
    before = mortal.write({"a.jpg": photo(), "notes/A.md": "![[a.jpg]]"}).build()
    monkeypatch.delattr(photos, "_saved_again")
    monkeypatch.setattr(sizes, "shrunk", None)
    (mortal.root / "content/a.jpg").touch()
    assert mortal.build() == before


def test_an_album_is_not_held_in_memory(mortal):
    for n in range(6):
        noise = Image.frombytes("RGB", (1500, 1000), random.Random(n).randbytes(4_500_000))
        noise.save(mortal.root / f"content/{n}.jpg", quality=95)
    mortal.write({"notes/Album.md": "".join(f"![[{n}.jpg|40]]" for n in range(6))})
    make(mortal.root, DAY_0).site.draw()  # What is imported here would count too.
    tracemalloc.start()
    files = make(mortal.root, DAY_0).site.draw()
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    photos = [content for name, content in files.items() if name.endswith(".jpg")]
    assert [len(b"".join(chunks_of(photo))) for photo in photos] == [photo.size for photo in photos]
    assert held < sum(photo.size for photo in photos) / 2
