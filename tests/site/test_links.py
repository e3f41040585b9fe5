import re

import pytest


@pytest.mark.parametrize(
    ("link", "address"),
    [
        ("[[ren\u00e9e|x]]", "notes/ren%C3%A9e/"),
        ("[[龍|x]]", "notes/%E9%BE%8D/"),
        ("[[the smuggler|x]]", "notes/ren%C3%A9e/"),
        ("[[Old Mill#The Wheel|x]]", "notes/fen/old-mill/#the-wheel"),
        ("[[Old Mill#Nowhere|x]]", "notes/fen/old-mill/"),
        ("[x](../characters/brann)", "characters/brann/"),
        ("[x](../notes/[Fen]/Old%20Mill.md#the-wheel)", "notes/fen/old-mill/#the-wheel"),
        ("[x](</wiki/Old Mill.md>)", "notes/fen/old-mill/"),
        ("[x](/posts/old-mill/)", "notes/fen/old-mill/"),
        ('[x]({{< ref "Old Mill.md" >}})', "notes/fen/old-mill/"),
        ('[x]({{% relref "/posts/bundle" %}})', "sessions/bundle/"),
        ("[x]({{ site.baseurl }}{% post_url 2020-01-05-ford %})", "sessions/2020-01-05-ford/"),
        ("[x][m]\n\n[m]: Brann.md", "characters/brann/"),
    ],
)
def test_links_resolve(mortal, link, address):
    mortal.write(
        {
            "notes/Rene\u0301e.md": "---\naliases: The Smuggler\n---\n",
            "notes/龍.md": "",
            "notes/[Fen]/Old Mill.md": "## The wheel",
        }
    )
    mortal.write({"sessions/bundle/index.md": "", "sessions/2020-01-05-ford.md": "", "sessions/a.md": link})
    assert f'<a href="../../{address}">x</a>' in mortal.page("sessions/a")


def test_a_link_to_nothing_is_plain_text_with_one_warning(mortal):
    mortal.write(
        {"notes/a.md": "\n[[Nobody]] [[nobody|him]] [[Plot|Plot]]", "notes/b.md": "[[Nobody]]", "Prep/Plot.md": ""}
    )
    result = mortal.run("check")
    assert re.findall(r"\S+: warning", result.stderr) == ["content/notes/a.md:2: warning"]
    assert "1 link to files that aren't published" in result.stdout
    assert "Left out 1 Markdown file" in result.stdout
    assert "<p>Nobody him Plot</p>" in mortal.page("notes/a")


def test_a_warning_has_the_line_of_its_link(mortal):
    links = ["[[g\\|x]]", "[x](b%20c.md#top)", "![[d (2).png|30]]", '<img src="e.png">', '[x]({{< ref "f" >}})']
    stderr = mortal.write({"notes/a.md": "%% a\nb %%\n" + "\n".join(links)}).run("check").stderr
    assert re.findall(r"a.md:(\d+)", stderr) == ["3", "4", "5", "6", "7"]


def test_pictures_are_copied_only_when_shown(mortal):
    mortal.write(
        {"notes/a.md": "![[Fen & Ford (2).png|300]]", "maps/Fen & Ford (2).png": "fen", "maps/other.png": "other"}
    )
    site = mortal.build()
    (picture,) = (name for name in site if name.startswith("files/"))
    assert f'<img src="../../{picture}" alt="Fen &amp; Ford (2)" width="300"' in site["notes/a/index.html"]


def test_embeds_show_a_page_or_a_section_and_never_loop(mortal):
    mortal.write(
        {
            "notes/a.md": "Alpha\n\n![[b#Two]]\n\n![[a]]",
            "notes/b.md": "## One\nFirst\n## Two\nSecond ![[a]]\n## Three\nThird",
        }
    )
    assert "Alpha Two Second a From b a" in mortal.words("notes/a")


def test_embeds_cannot_multiply_without_end(mortal):
    mortal.write({f"notes/n{n}.md": f"![[n{n + 1}]]\n\n" * 9 + "x" for n in range(15)} | {"notes/n15.md": "x"})
    assert len(mortal.page("notes/n0")) < 300_000


def test_backlinks_tags_and_folder_introductions(mortal):
    mortal.set(publish="Lore").write(
        {"Lore/index.md": "Old tales.", "Lore/Gods/Ione.md": "---\ntags: [Gods, '#sea']\n---\n[[Brann]]"}
    )
    assert "Pages that link here Ione" in mortal.words("characters/brann")
    assert "Lore Old tales. Gods Ione" in mortal.words("lore")
    assert "Ione" in mortal.words("tags/sea.html")
