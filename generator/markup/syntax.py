"""Small pieces of inline syntax that headers share with the text."""

import html
import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

_BRACKETED = r"(?:[^\[\]\n]|\[[^\[\]\n]{0,100}+\])"  # Brackets may stand inside a link, in pairs.
# Each of these three follows its link's first bracket.
_WIKILINK = rf"\[(?!\[[^\[\]]{{0,100}}\]\]\])({_BRACKETED}{{1,500}}+)\]\]"
_LINK = rf"({_BRACKETED}{{0,500}}+)\]\(((?:[^()\n]|\([^()\n]{{0,200}}\)){{0,1000}}+)\)"
_REFERENCE = r"([^\[\]\n]{1,500}+)\]\[[^\[\]\n]{0,200}+\]"
WIKILINK = rf"(!?)\[{_WIKILINK}"
LINK = rf"(!?)\[{_LINK}"
# Its groups are a wikilink's inside, and a link's label and address. `!?` would make a search far slower.
ANY_LINK = re.compile(rf"(?:!\[|\[)(?:{_WIKILINK}|{_LINK})")
CODE = r"``[^\n]{1,500}?``|`[^`\n]{1,500}+`"
CITATION = r"\[\^([^\]\s]{1,200})\]"
# As in Obsidian, a price is no maths: the signs hug their formula, and no digit follows the second.
MATHS = r"(?<!\\)\$\$([^$\x02]{1,2000}+)\$\$|(?<![\\$\w])\$(?!\s)([^$\n\x02]{1,500}+)(?<![\s\\])\$(?!\d)"
ATTRIBUTE = r"""\s++[^\s"'=<>]++(?:\s*+=\s*+(?:"[^"]*+"|'[^']*+'|[^\s"'<>]++))?+"""
# The indentation, and the marks of lists and quotes, that open a line.
LINE_MARKS = re.compile(r"(?:[ \t>]|[-*+][ \t]|\d{1,9}[.)][ \t])*+")
INLINE_TAGS = (
    "a|abbr|b|bdi|big|br|cite|code|col|colgroup|del|dfn|em|font|i|img|input|ins|kbd|mark|q|rp|rt|ruby|s|samp|small|"
    "span|strike|strong|sub|sup|time|tt|u|var|wbr|audio|video|source|picture"
)
_LINKS = re.compile(rf"(?:!\[|\[)(?:{_WIKILINK}|{_LINK}|{_REFERENCE})")
# HTML tags, and marks of emphasis that aren't escaped. Each choice opens with a fixed character, which is far quicker.
_MARKUP = re.compile(
    r"</?[a-zA-Z][^<>]{0,500}>|\*(?<!\\\*)[*`]*|`(?<!\\`)[*`]*|~~(?<!\\~~)|==(?<!\\==)|_(?<!\\_)(?:(?<!\w_)_*|_*+(?!\w))"
)
_ESCAPE = re.compile(r"\\([^\w\s]|_)")
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


class Wikilink(NamedTuple):
    target: str
    label: str  # Empty if none was given.

    @property
    def shown(self) -> str:
        page, _, heading = self.target.partition("#")
        name = page.removesuffix(".md").removesuffix("/index").rpartition("/")[2]
        parts = (name, *(part for part in heading.split("#") if not part.startswith("^")))
        return self.label or " › ".join(filter(None, parts))


def wikilink(inside: str) -> Wikilink:
    # In a table the bar has to be escaped.
    target, _, label = inside.replace("\\|", "|").partition("|")
    return Wikilink(target.strip(), label.strip())


def holds_any(text: str, signs: Iterable[str]) -> bool:
    """Whether a text holds any sign. Single characters are tried first, being far quicker to find."""
    return any(sign[0] in text and sign[-1] in text and sign in text for sign in signs)


def without_links(text: str) -> str:
    """Each link as its label alone, since the target may be a hidden page's name."""
    return _LINKS.sub(_label, text)


def _label(link: re.Match[str]) -> str:
    if link[4]:
        return link[0].partition("[")[0] + link[4]  # A reference keeps its "!".
    return wikilink(link[1]).shown if link[1] else link[2]


def plain(text: str) -> str:
    """A line of Markdown as its words."""
    text = _MARKUP.sub("", without_links(text))
    if "\\" in text:
        text = _ESCAPE.sub(r"\1", text)
    return " ".join(html.unescape(text).split())


def printable(text: str) -> str:
    """The text less the characters that XML forbids or a terminal would obey."""
    return _CONTROLS.sub("", text)


@lru_cache(maxsize=4096)
def folded(name: str) -> str:
    """The form in which names are compared."""
    return " ".join(unicodedata.normalize("NFC", name).casefold().replace("’", "'").split())


def slug(name: str) -> str:
    """A name in lower case, with hyphens for punctuation. Empty if nothing else is left."""
    name = unicodedata.normalize("NFC", name).lower()
    return "-".join("".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in name).split())
