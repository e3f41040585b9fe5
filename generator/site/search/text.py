"""The text of a page that is searched, without its markup."""

import re
from html import unescape
from typing import NamedTuple

SEARCHED = "data-pagefind-body"
IGNORED = "data-pagefind-ignore"
HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})

_CODE = re.compile(r"<!--.*?-->|<!doctype[^>]*>|<(script|style)\b.*?</\1>", re.S | re.I)
_TAG = re.compile(r"""<(/?)([a-zA-Z][\w-]*+)((?:[^<>"']++|"[^"]*+"|'[^']*+')*+)>""")
_QUOTED = re.compile(r""""[^"]*"|'[^']*'""")
_VOID = frozenset({"area", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "track", "wbr"})
_FURNITURE = frozenset({"footer", "form", "iframe", "label", "nav", "noscript", "svg", "template"})
_BLOCKS = HEADINGS | {
    *("article", "aside", "blockquote", "caption", "dd", "details", "div", "dt", "figcaption", "figure", "header"),
    *("hr", "li", "main", "ol", "p", "pre", "section", "summary", "td", "th", "title", "ul"),
}
_GAPS = frozenset({"br", "img", "math", "mrow", "mtd", "rt"})
_TITLES = ("h1", "title")


class Block(NamedTuple):
    element: str  # A heading's own name, or "p".
    text: str


class _Open(NamedTuple):
    """An element that has begun and not ended."""

    name: str
    is_searched: bool
    block: str  # The name of the innermost block around its text.


def searched_blocks(page: str) -> list[Block]:
    """The headings and paragraphs inside the elements that are marked for search, less those marked to be ignored.

    The innermost mark decides. If there is any such text, the page's title is among the blocks, as the first `h1`.
    """
    if SEARCHED not in page:
        return []
    blocks = []
    titles: dict[str, str] = {}
    stack = [_Open("", False, "p")]
    searched = ""
    whole = ""
    # The last tag ends a block that the page has left open.
    pieces = _TAG.split(_CODE.sub("", page) + "<hr>")
    for text, slash, name, attributes in zip(*(pieces[n::4] for n in range(4)), strict=False):
        name = name.lower()
        inside = stack[-1]
        # A footnote's number is no part of the word before it.
        if name in _GAPS or 'href="#fn:' in attributes:
            text += " "
        whole += text
        if inside.is_searched:
            searched += text
        elif text:
            searched += " "
        if name in _BLOCKS:
            if inside.block in _TITLES and whole.strip():
                titles.setdefault(inside.block, _plain(whole))
            if searched.strip():
                blocks.append(Block(inside.block if inside.block in HEADINGS else "p", _plain(searched)))
            searched = ""
            whole = ""
        if slash:
            _close(stack, name)
        elif name not in _VOID and not attributes.endswith("/"):
            stack.append(_opened(name, attributes, inside))
    title = Block("h1", titles.get("h1") or titles.get("title", ""))
    if blocks and title not in blocks:
        blocks.insert(0, title)
    return blocks


def _plain(html: str) -> str:
    return unescape(html).strip()


def _opened(name: str, attributes: str, parent: _Open) -> _Open:
    block = name if name in _BLOCKS else parent.block
    # A link's address or a picture's description may mention a mark.
    marks = _QUOTED.sub("", attributes) if "data-pagefind" in attributes else ""
    if SEARCHED in marks:
        return _Open(name, True, block)
    is_way_back = 'href="#fnref:' in attributes  # The arrow at the end of a footnote.
    if IGNORED in marks or name in _FURNITURE or is_way_back:
        return _Open(name, False, block)
    return _Open(name, parent.is_searched, block)


def _close(stack: list[_Open], name: str) -> None:
    """Ends the innermost element of this name, and any inside it whose end tags were left out."""
    for depth in range(len(stack) - 1, 0, -1):
        if stack[depth].name == name:
            del stack[depth:]
            return
