"""Makes the DM's view true. It marks what is veiled, and also whatever the players' own page turns out not to have.

So a template or a feature that forgets a secret's mark can't make it look public.
"""

import re
from collections.abc import Iterator
from html import unescape
from typing import NamedTuple

from generator.markup.veil import BEGINS, ENDS

_TOKEN = re.compile(r"(<[^<>]*>)")
_TAG = re.compile(r"<(/?)([a-zA-Z][\w-]*)")
_CLASSES = re.compile(r' class="([^"]*)"')
_VEIL = re.compile(f"({BEGINS} ?| ?{ENDS})")
_SOURCE = re.compile(r' src="(?:\.\.?/)*([^"]*)"')
_VOID = ("area", "br", "col", "hr", "img", "input", "link", "meta", "source", "track", "wbr")
_REGIONS = frozenset({"<main>", "<nav>", "<article>", "<figure>", "inline"})
_MARKED_WHOLE = re.compile(r"<(?:img|audio|video|math)\b")  # By a class, since no span can go inside.
_HOLDS_NO_SPAN = {"<title>", "<style>", "<script>", "<svg>", "<textarea>", "<option>", "<math>", "dm-banner"}


class Token(NamedTuple):
    html: str
    is_text: bool
    within: set[str]  # The classes, and the names as in "<svg>", of the elements around it.
    parent: str  # The opening tag of the innermost.


def _tokens(page: str) -> Iterator[Token]:
    stack: list[tuple[str, set[str], str]] = [("", set(), "")]
    for i, piece in enumerate(_TOKEN.split(page)):
        yield Token(piece, i % 2 == 0, *stack[-1][1:])
        tag = _TAG.match(piece) if i % 2 else None
        if not tag or tag[2] in _VOID or piece.endswith("/>"):
            continue
        if not tag[1]:
            classes = " ".join(_CLASSES.findall(piece)).split()
            stack.append((tag[2], {*stack[-1][1], f"<{tag[2]}>", *classes}, piece))
        elif any(name == tag[2] for name, *_ in stack):
            while stack.pop()[0] != tag[2]:
                pass


def _letters(html: str) -> str:
    """Cutting a secret out changes the spaces and punctuation beside it."""
    return re.sub(r"[\W_]+", "", unescape(html)).casefold()


def _label(token: Token) -> tuple[str, str, frozenset[str]]:
    """A template's text, with its link and its region.

    That a page names the Inn, or has it in its menu, says nothing of whether the Inn links to it.
    """
    link = re.search(r' href="(?:\.\.?/)*([^"]*)"', token.parent)
    if not link:
        return _letters(token.html), "", frozenset()
    return _letters(token.html), link[1], _REGIONS & token.within


class _Public:
    """What one of the players' pages has."""

    def __init__(self, page: str) -> None:
        texts = [token for token in _tokens(page) if token.is_text]
        self.prose = "".join(_letters(token.html) for token in texts if "prose" in token.within)
        self.labels = {_label(token) for token in texts if "prose" not in token.within}
        self.sources = set(_SOURCE.findall(page))
        title = (token.html for token in texts if "<h1>" in token.within)
        self.prose += _letters("".join(title))  # The DM's view keeps a heading that the players have as the title.

    def has_source(self, tag: str) -> bool:
        """Whether it has the picture or recording that a tag shows, if the tag shows one."""
        return self.sources.issuperset(_SOURCE.findall(tag))

    def has(self, token: Token) -> bool:
        letters = _letters(token.html)
        return not letters or (letters in self.prose if "prose" in token.within else _label(token) in self.labels)


def _with_class(tag: str) -> str:
    if ' class="' in tag:
        return tag.replace(' class="', ' class="secret ', 1)
    return re.sub(r"\s*/?>$", r' class="secret"\g<0>', tag)


def marked(page: str, players_page: str, *, is_hidden: bool) -> str:
    """For a page that `is_hidden`, `players_page` is any other, for the header and footer that they share."""
    public = _Public(players_page)
    html = []
    is_veiled = False
    for token in _tokens(page):
        if not token.is_text:
            hides_all = is_hidden and re.match(r"<(?:main|title)\b", token.html)
            is_secret = hides_all or (
                _MARKED_WHOLE.match(token.html) and (is_veiled or not public.has_source(token.html))
            )
            html.append(_VEIL.sub("", _with_class(token.html) if is_secret else token.html))
        is_marked = "secret" in token.within or (is_hidden and "<main>" in token.within)
        for piece in _VEIL.split(token.html):
            if BEGINS in piece or ENDS in piece:
                is_veiled = BEGINS in piece
            elif token.is_text:
                is_secret = is_veiled or not (is_marked or public.has(token._replace(html=piece)))
                html.append(_span(piece) if is_secret and not token.within & _HOLDS_NO_SPAN else piece)
    return "".join(html)


def _span(text: str) -> str:
    words = text.strip()
    return text.replace(words, f'<span class="secret">{words}</span>', 1) if words else text


def for_search(page: str) -> str:
    """Search keeps no tags, so each secret stretch of text is put between two characters for excerpts.js to find."""
    html = []
    for token in _tokens(page):
        is_secret = token.is_text and "secret" in token.within
        html.append(re.sub(r"(?s)\S(?:.*\S)?", rf"{BEGINS}\g<0>{ENDS}", token.html) if is_secret else token.html)
    return "".join(html)
