"""Block structure, against markdown-it-py as the reference."""

import random
import re
from html.parser import HTMLParser

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from generator.markup import extension
from generator.markup.fragment import Link
from generator.markup.to_html import to_html
from generator.problems import Refusal
from tests.table import NOTICES

REFERENCE = MarkdownIt("commonmark").enable("table")


def html(text):
    parts = ["</a>" if part is None else part for part in to_html(text, NOTICES).parts]
    return "".join("<a>" if isinstance(part, Link) else part for part in parts)


class Outline(HTMLParser):
    """Block tags and words, without what we add on purpose: line breaks, a table's wrapper, a shifted heading level."""

    def __init__(self, source):
        super().__init__()
        self.items = []
        self.feed(source)

    def handle_starttag(self, tag, attrs):
        if tag not in ("br", "div"):
            self.items.append("<" + re.sub(r"h\d", "h", tag) + dict(attrs).get("start", ""))

    def handle_endtag(self, tag):
        if tag not in ("br", "div", "hr"):
            self.items.append("/" + re.sub(r"h\d", "h", tag))

    def handle_data(self, data):
        self.items += data.split()


def document(rng, depth=0):
    def words():
        return " ".join(rng.choices(["rope", "oil", "mule", "2", "torch"], k=rng.randint(1, 3)))

    def listing():
        marker = rng.choice(["-", "*", "+", "1.", "1)"])
        pad = rng.choice(["  ", "   ", "    ", "\t"] if not depth else ["    "])
        pad = pad if pad == "\t" else pad.ljust(len(marker) + 1)
        lines = []
        for _ in range(rng.randint(1, 3)):
            lines.append(f"{marker} {words()}")
            lines += [pad + line for line in document(rng, depth + 1)] if depth < 3 and rng.random() < 0.5 else []
            lines += [""] * (rng.random() < 0.2)
        return lines

    makers = [
        lambda: [words() for _ in range(rng.randint(1, 2))],
        lambda: [f"## {words()}"],
        lambda: ["```", words(), "", "- no list", "```"],
        lambda: ["***"],
        lambda: ["| a | b |", "|---|--:|", f"| {words()} | 2 |", "| short |"],
        listing,
        listing,
    ]
    makers += [lambda: [f"> {line}" for line in document(rng, depth + 1)]] * (depth < 3)
    lines = []
    for _ in range(rng.randint(1, 3)):
        lines += rng.choice(makers)() + [""] * (rng.random() < 0.5)
    return lines


@pytest.mark.parametrize("seed", range(10))
def test_generated_documents_have_the_references_structure(seed):
    rng = random.Random(seed)
    for _ in range(100):
        text = "\n".join(document(rng))
        assert Outline(html(text)).items == Outline(REFERENCE.render(text)).items, text


@pytest.mark.parametrize("pad", ["\t", "  ", "   ", "    "])
@pytest.mark.parametrize("marker", ["-", "1.", "10."])
@pytest.mark.parametrize("quote", ["", "> ", "> > "])
def test_lists_nest_by_any_indent_under_any_marker(pad, marker, quote):
    text = "".join(f"{quote}{line}\n" for line in (f"{marker} a", f"{pad}- b", f"{pad * 2}- c", f"{marker} d"))
    if not (quote == "> " and pad == "\t"):  # There, a tab is only two columns wide.
        assert re.search(r"a\s*<ul>\s*<li>b\s*<ul>\s*<li>c</li>\s*</ul>\s*</li>\s*</ul>\s*</li>\s*<li>d", html(text))
    assert "<pre>" not in html(text)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Loot:\n\t- rope", "<li>rope"),
        (
            "> [!note] Prices\n> Today:\n> - mule\n>   - lame",
            r'callout-title">Prices</p>\s*<p>Today:</p>\s*<ul>\s*<li>mule<ul>',
        ),
        ("> [!tip]- Later\n> | a |\n> |---|\n> | b |", r"<summary[^>]*>Later</summary>.*<td>b"),
        ("a | b\n-|-\n[[Brann\\|big]] | [[Sela|small]]", "<td><a>big</a></td>\n<td><a>small</a>"),
        ("- [x] done\n- [ ] not", r'<input disabled [^>]*checked[^>]*>done.*<input disabled aria-label="Not done"'),
        ("a[^x] b[^x]\n\n[^x]: Note\n    more", r'id="fnref:1".*<li id="fn:1">\s*<p>Note<br>\s*more'),
        ("~~gone~~ ==seen== a == b ~5", "<del>gone</del> <mark>seen</mark> a == b ~5"),
        ("See https://a.example/b_c_(d), www.e.example.", r'b_c_\(d\)</a>, <a href="https://www.e.example"'),
        (
            "[a] [b]\n\n[a]: https://a.example\n[b]:\n  https://b.example\n  'B'",
            r'a.example"[^>]*>a</a> <a [^>]*title="B"[^>]*>b</a></p>$',
        ),
        ("<center>[rules](https://e.example/r)</center>", 'href="https://e.example/r"[^>]*>rules'),
        ("Text^[A *note*] `^[code]`\n\n^block-1", r"Text<sup.*<code>\^\[code\]</code></p>\s*<ol.*A <em>note"),
        ("a &#12;&#2; b", "<p>a  b</p>"),
        ("one\ntwo", "one<br>\ntwo"),
        ("#npc and #loot", "<p>#npc and #loot"),
        ("The <name of ship> sank", "The &lt;name of ship&gt; sank"),
        ("{{ 6*7 }} {{% note %}} {{< figure >}}", r"\{\{ 6\*7 \}\} \{\{% note %\}\} \{\{&lt; figure &gt;\}\}"),
        ("<details><summary>More</summary>\n\n- a\n\n</details>", r"</summary>\s*<ul>.*</details>"),
        ("# One\n### Three", r'<h2 id="one">.*<h4 aria-level="3" id="three">'),
    ],
)
def test_obsidians_markdown(text, expected):
    assert re.search(expected, html(text), re.S), html(text)


@pytest.mark.parametrize(
    "text",
    [
        "<script>boom()</script>",
        "<img src=//a.example/x onerror=boom()>",
        "[x](javascript:boom()) [y](JaVa&#115;cript:boom())",
        '<a href="data:text/html,boom">x</a> <iframe src="boom"></iframe>',
        '<div style="boom" class="boom" onclick="boom">x</div>',
        '![" onload="boom](https://a.example/x.png)',
    ],
)
def test_raw_html_is_sanitised(text):
    assert not re.search(r'<(script|iframe)|<[^>]* (on\w+|style|class)="[^"]|href="(?!http)', html(text))


PIECES = [
    "- ",
    "1. ",
    "> ",
    "\n",
    "\n\n",
    "\t",
    "  ",
    "a",
    "|",
    "-|-",
    "```",
    "`",
    "[",
    "]",
    "](b)",
    "![",
    "[[",
    "]]",
    "[^1]",
    "^[",
    "]: b",
]
PIECES += [
    "[!note]",
    "*",
    "_",
    "~~",
    "==",
    "<b>",
    "</b>",
    "<div>",
    "<a href=b>",
    "&amp;",
    "\\",
    "#",
    "# ",
    "---",
    "http://a.b",
    "[ ] ",
    "<a@b.c>",
]
soup = st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=30).map("".join)


@settings(max_examples=600)
@given(soup)
def test_any_text_converts_the_same_with_and_without_skipping_idle_patterns(text):
    try:
        quick = to_html(text, NOTICES)
    except Refusal:
        return
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(extension, "SIGNS", {})
        assert to_html(text, NOTICES) == quick
