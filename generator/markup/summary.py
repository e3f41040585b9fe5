"""A page's opening words, for listings and link previews."""

import html
import re
from itertools import islice

from generator.markup.maths_words import is_a_small_number, lowered, maths_as_words, raised
from generator.markup.veil import without_veiled

SUMMARY_LENGTH = 200
MOST_PARAGRAPHS = 3
MOST_HTML = 6000  # Characters, once each formula has become words.

_PARAGRAPH = re.compile(r'<p(?: id="[^"]*")?>((?:[^<]++|<(?!/p>))*+)')
_FORMULA = re.compile(r"<math\b(?:[^<]++|<(?!/?math\b))*+</math>")
_CITATION = re.compile(r'<sup\b[^<>]*+><a href="#[^<>]*+>[^<>]*+</a></sup>')
_SCRIPT = re.compile(r"<(su[pb])>([^<>]*+)</\1>")
_PICTURE = re.compile(r"<img\b[^<>]*+>")
_TAG = re.compile(r"<[^>]*(?:>|$)")
_LINK = re.compile(r"<a\b[^<>]*+>(?:[^<]++|<(?!/?a\b))*+</a>")
_WORD = re.compile(r"[^\W\d_]+")
_DIRECTIONS = ("previous", "prev", "next")
_AROUND_LINKS = frozenset(
    (
        *_DIRECTIONS,
        *("back", "forward", "onward", "first", "last", "up", "home", "index", "contents", "none", "go", "to", "the"),
        *("session", "sessions", "entry", "chapter", "episode", "part", "page", "post", "time"),
    )
)
# Arrows of every kind, and what is typed between the links of a menu.
_SIGNPOST = re.compile("[<>«»‹›←-⇿⏩-⏮▶-◄➔-➾⟵-⟿⬅⮕👈👉|·•]")


def summary_of(clean: str) -> str:
    """Takes a page's sanitised HTML, and gives plain text."""
    story = clean.partition('<ol class="footnotes">')[0]
    story = _FORMULA.sub(lambda formula: html.escape(maths_as_words(formula[0])), story[: 10 * MOST_HTML])[:MOST_HTML]
    paragraphs = (_prose(paragraph[1]) for paragraph in _PARAGRAPH.finditer(without_veiled(story)))
    words = " ".join(islice(filter(None, paragraphs), MOST_PARAGRAPHS))
    return words if len(words) <= SUMMARY_LENGTH else words[:SUMMARY_LENGTH].rsplit(" ", 1)[0] + "…"


def _prose(paragraph: str) -> str:
    lines = _CITATION.sub("", paragraph).split("<br>")
    return _words(" ".join(line for line in lines if not _is_navigation(line)))


def _words(source: str) -> str:
    source = _SCRIPT.sub(_script, _PICTURE.sub(" ", source))
    return " ".join(html.unescape(_TAG.sub("", source)).split())


def _script(script: re.Match[str]) -> str:
    if not is_a_small_number(script[2]):
        return script[2]
    return raised(script[2]) if script[1] == "sup" else lowered(script[2])


def _is_navigation(line: str) -> bool:
    """Whether a line only leads to other pages, as "« Previous | Next »" does."""
    if "</a>" not in line:
        return False
    around = _WORD.findall(_words(_LINK.sub(" ", line)).casefold())
    if not _AROUND_LINKS.issuperset(around):
        return False
    words = _words(line).casefold()
    if words.startswith(_DIRECTIONS) or _SIGNPOST.search(words):
        return True
    return bool(around) and ":" in words
