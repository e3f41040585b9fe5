"""Inline syntax that Python-Markdown lacks: wikilinks, bare addresses, maths, and other generators' links."""

import html
import re
from urllib.parse import quote, unquote, urlsplit
from xml.etree.ElementTree import Element

from markdown.inlinepatterns import InlineProcessor
from markdown.util import AtomicString

from generator.markup.leaflet import is_an_address
from generator.markup.maths import mathml
from generator.markup.notices import Notices
from generator.markup.syntax import LINK, WIKILINK, Wikilink, wikilink

_URL_END = r"(?:[^\s<>()\x02\x03]|\([^\s<>()\x02\x03]{0,200}\))*(?<![.,;:!?'\"’”*_~\]])"
BARE_URL = rf"(?:https?://|(?<![\w@.-])www\.)[\w-]{_URL_END}"
BRACKETS_OF_A_WIKILINK = WIKILINK.removeprefix("(!?)")  # A pattern that opens with fixed text is found far sooner.
EMAIL = r"(?<![\w.+/:-])[a-zA-Z0-9][\w.+-]{0,63}+@(?:[a-zA-Z0-9-]{1,63}+\.){1,8}[a-zA-Z]{2,24}\b"
TIMES = r"(?<=[\d)])\*(?=[(\d])"
_IN_OBSIDIAN = re.compile(r"obsidian://open\?(?:[^&]*+&)*?file=([^&]++)")
FRAME = re.compile(
    r"""<iframe\b[^<>]{0,2000}?\ssrc=["']?(https?://[\w.-]+[^\s"'<>]*)[^<>]{0,2000}>(?:\s*</iframe>)?""", re.I
)
# Other generators' ways to name a page. Nothing else of their templates is understood, and none of it is run.
_TEMPLATE_LINK = re.compile(
    r"""\{\{[<%] *(?:rel)?ref +(?:path=)?["`]?([^"`{}\n]{1,300}?)["`]? *[>%]\}\}"""
    r"""|\{% *(?:post_url|link) +([^{}\n]{1,300}?) *%\}"""
    r"""|\{\{ *["']([^"'{}\n]{1,300})["'] *\| *(?:relative|absolute)_url *\}\}"""
    r"""|\{\{ *site\.(?:base)?url *\}\}"""
)


def template_links(text: str) -> str:
    return _TEMPLATE_LINK.sub(lambda link: link[1] or link[2] or link[3] or "", text)


def links_in_html(source: str) -> str:
    return re.sub(LINK, _link_html, re.sub(WIKILINK, _wikilink_html, source))


def frame_as_link(frame: re.Match[str], notices: Notices) -> str:
    words = notices.open_at % {"host": urlsplit(frame[1]).hostname}
    # This is yet to be read as Markdown, and no mark in it may count.
    inert = re.sub(r"[^\w .]|_", lambda mark: f"&#{ord(mark[0])};", words)
    return f'<a href="{frame[1]}">{inert}</a>'


def wikilink_element(inside: str, *, embed: bool) -> Element:
    link = wikilink(inside)
    if embed:
        return Element("img", {"src": quote(link.target, "/#"), "alt": link.label, "data-wiki": "embed"})
    element = Element("a", {"href": quote(link.target, "/#"), "data-wiki": "label" if link.label else "bare"})
    element.text = link.label or AtomicString(link.shown)
    return element


def layer_element(layer: Wikilink, notices: Notices) -> Element:
    """An <img>, which for a file of the campaign is an embed like any other."""
    if is_an_address(layer.target):
        return Element("img", src=layer.target, alt=notices.a_map)
    in_obsidian = _IN_OBSIDIAN.match(layer.target)
    return wikilink_element(unquote(in_obsidian[1]) if in_obsidian else layer.target, embed=True)


def _wikilink_html(match: re.Match[str]) -> str:
    element = wikilink_element(match[2], embed=bool(match[1]))
    attributes = "".join(f' {name}="{html.escape(value)}"' for name, value in element.items())
    return f"<{element.tag}{attributes}>" + (f"{html.escape(element.text)}</a>" if element.text else "")


def _link_html(link: re.Match[str]) -> str:
    address = html.escape(link[3].partition(' "')[0].strip(" <>"))
    return f'<img src="{address}" alt="{html.escape(link[2])}">' if link[1] else f'<a href="{address}">{link[2]}</a>'


class Wikilinks(InlineProcessor):
    def handleMatch(self, m: re.Match[str], data: str) -> tuple[Element, int, int]:  # type: ignore[override]
        is_embed = data.endswith("!", 0, m.start())
        start = m.start() - 1 if is_embed else m.start()
        return wikilink_element(m[1], embed=is_embed), start, m.end()


class BareAddresses(InlineProcessor):
    ANCESTOR_EXCLUDES = ("a",)

    def handleMatch(self, m: re.Match[str], data: str) -> tuple[Element, int, int]:  # type: ignore[override]
        scheme = "https://" if m[0].startswith("www.") else ""
        link = Element("a", href=f"mailto:{m[0]}" if self.pattern == EMAIL else scheme + m[0])
        link.text = AtomicString(m[0])
        return link, m.start(), m.end()


class Times(InlineProcessor):
    """The asterisk of a sum is no emphasis."""

    def handleMatch(self, m: re.Match[str], data: str) -> tuple[str, int, int]:  # type: ignore[override]
        return self.md.htmlStash.store("&#42;"), m.start(), m.end()


class Maths(InlineProcessor):
    def handleMatch(self, m: re.Match[str], data: str) -> tuple[str, int, int]:  # type: ignore[override]
        return self.md.htmlStash.store(mathml(m[1] or m[2], "block" if m[1] else "inline")), m.start(), m.end()
