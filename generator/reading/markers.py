"""The words with which a DM marks a heading, a callout or an aside as private."""

import re

from generator.markup.blocks import BLOCK_TAGS
from generator.markup.syntax import plain

# Every marker has one of these. Each begins with fixed letters, which makes the search quick.
_HINTS = [re.compile(hint) for hint in ("secret", "spoiler", "master", r"\.m", "dm(?<![a-z]dm)", "gm(?<![a-z]gm)")]

# These match bare words: lower case, with single spaces between.
_DM = r"(?:[dg]m|(?:dungeon|game) ?master)"
_THE_DMS = rf"(?:(?:secret|private|hidden|for) )?(?:the )?(?:{_DM} )?{_DM} ?s?"
_KEPT = r"(?:notes?|only|prep|secrets?|eyes only)"
_PHRASE = (
    rf"{_THE_DMS} (?:private |session )?{_KEPT}(?: (?:and )?{_KEPT})*(?: (?:info|information|section|stuff|content))?"
    rf"|{_THE_DMS} (?:notes|prep|secrets) (?!.*\bplayers?\b)(?:on|for|about|from|of|session|\d+)\b.*"
    rf"|(?:secret |private )?{_KEPT} (?:for |of |to )?(?:the )?{_DM}(?: only)?"
)
_DMS_OWN = re.compile(_PHRASE)
_HEADING = re.compile(rf"{_PHRASE}|{_DM} ?s? (?:notes|prep|secrets) (?!.*\bplayers?\b).*")
_ASIDE = re.compile(rf"{_PHRASE}|for (?:the )?{_DM}")
_CALLOUT_KIND = re.compile(rf"secrets?|spoilers?|{_DM}|{_DM}{_KEPT}|{_PHRASE}")

_CALLOUT = re.compile(r"[\s*_`#=]*+\\?\[[\s*_]*+!([^\]|]{1,80})[^\]]{0,80}\](.*)")
_ADMONITION = re.compile(r"(?:```|~~~) *ad-([\w-]+)", re.I)
_ANCHOR = re.compile(r"\{[:#][^{}]*\}|\s\^[\w-]+\s*$")
_PUNCTUATION = re.compile(r"[:()\[\]–—|]|\s-\s")
_OPENING = re.compile(r"(?:\[.\] )?[\W_]*+([^:()\[\]–—|!]{1,80}?)\s*([:()\]–—|!]|\s-\s|\.(?=\s[A-Z]|$)|$)")
_BLOCK_TAG = re.compile(rf"(?i)(?=<(?:{BLOCK_TAGS})\b)|</(?:{BLOCK_TAGS})>")
_MOCK_HEADING = re.compile(r"\s*(?:##+|\*\*|__|<(?:h\d|summary|b|strong|p)\b)", re.I)


def may_mark(text: str) -> bool:
    text = text.casefold()
    return any(hint.search(text) for hint in _HINTS)


def _words(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", text.replace(".", "").casefold()))


def is_secret_heading(line: str) -> bool:
    """Such as "DM's notes" or "The mill (GM only)", and not "The GM's Secret Weapon"."""
    text = plain(_ANCHOR.sub("", line[:500]))
    parts = map(_words, (text, *_PUNCTUATION.split(text)))
    return _words(text) in ("secret", "secrets") or any(map(_HEADING.fullmatch, parts))


def is_secret_callout(line: str) -> bool:
    callout = _CALLOUT.match(line)
    return bool(callout and (_CALLOUT_KIND.fullmatch(_words(callout[1])) or is_secret_heading(callout[2])))


def is_secret_fence(line: str) -> bool:
    """A callout as Obsidian's Admonition plugin writes it."""
    fence = _ADMONITION.search(line)
    return bool(fence and _CALLOUT_KIND.fullmatch(_words(fence[1])))


def is_aside(line: str, *, opens: bool) -> bool:
    """A marker that hides nothing. Unless the line `opens` its paragraph, it may be the tail of a wrapped sentence."""
    if is_secret_callout(line):
        return True
    for piece in filter(may_mark, _BLOCK_TAG.split(line) if "<" in line else [line]):
        if _MOCK_HEADING.match(piece) and len(plain(piece[:1000])) < 80 and _is_only_a_marker(piece):
            return True
        bold = re.match(r"(?:\[.\] )?(\*\*|__)(.{1,60}?)\1", piece)
        opening = _OPENING.match(plain(piece[:1000]))
        if bold and _ASIDE.fullmatch(_words(bold[2])):
            return True
        if opening and (opens or opening[2] not in ("", ".", "!")) and _ASIDE.fullmatch(_words(opening[1])):
            return True
        if opening and opening[2] == ":" and re.fullmatch("secrets?", opening[1], re.I):
            return opens or opening[1][0] == "S"
    return False


def _is_only_a_marker(piece: str) -> bool:
    words = _words(plain(piece[:1000]))
    return words in ("secret", "secrets") or bool(_DMS_OWN.fullmatch(words))
