"""What a word is, for search. `templates/assets/words.js` says the same in the browser, and a test holds them together.

A word is a run of letters and digits, with their accents. It goes on over an apostrophe, as in K'thara, and over a
point, comma or slash between digits, as in 3.5. Anything else ends it.
"""

import re
import unicodedata
from itertools import chain

MOST_STARTS = 12  # In one word. Each repeats the rest of it, which is too much for a pasted row of figures.

# Thai, Lao, Burmese and Khmer, and then Japanese and Chinese. They put no space between words.
_UNSPACED_ALPHABETS = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff"
_UNSPACED = (
    f"{_UNSPACED_ALPHABETS}\u3005-\u3007\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff\uff66-\uff9f\U00020000-\U0003ffff"
)
_APOSTROPHES = "'’‘ʼʻ´"
_FRACTIONS = "¼-¾⅐-⅞"
_INVISIBLE = "\xad\u200b-\u200d\u2060\ufeff"
# `re` has no class for combining marks. These stretches hold all that are below U+10000.
_MARKED_STRETCHES = chain(range(0x300, 0x3100), range(0xA600, 0xAC00), range(0xFB00, 0xFE30))
_MARKS = "".join(mark for mark in map(chr, _MARKED_STRETCHES) if unicodedata.category(mark).startswith("M"))
# These belong to the letter before them.
ATTACHED = _MARKS + _INVISIBLE

_LETTER = rf"[^\W_{_UNSPACED}{_APOSTROPHES}{_FRACTIONS}]"
_JOINT = rf"[{_APOSTROPHES}]|(?<=[0-9])[.,/](?=[0-9])"
_UNSPACED_LETTER = rf"(?=\w)[{_UNSPACED}]"
_WORD = re.compile(
    rf"{_LETTER}(?:(?:{_JOINT})?{_LETTER}|[{ATTACHED}])*"
    rf"|{_UNSPACED_LETTER}(?:{_UNSPACED_LETTER}|[{ATTACHED}])*"
    rf"|[{_FRACTIONS}]"
)
# Accents, the vowel points of Hebrew and Arabic, and variation selectors.
_OPTIONAL = re.compile(f"[\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0670\ufe00-\ufe0f{_INVISIBLE}]")
_APOSTROPHE = re.compile(f"[{_APOSTROPHES}]")
_AFTER_A_JOINT = re.compile(r"(?<=['.,/])(?=.)")
_IS_UNSPACED = re.compile(f"[{_UNSPACED}]")
_IS_UNSPACED_ALPHABET = re.compile(f"[{_UNSPACED_ALPHABETS}]")
_PLAIN = str.maketrans(
    {"ø": "o", "ł": "l", "ß": "ss", "æ": "ae", "œ": "oe", "đ": "d", "ð": "d", "þ": "th", "ı": "i", "ħ": "h"}
)


def terms_in(text: str) -> set[str]:
    """Every term by which a text is found. A word of a query finds the terms that it begins."""
    # Most of a campaign is plain words, which need none of the steps below.
    bare = text.rstrip(".,")
    if bare.isascii() and bare.isalnum():
        return {bare.lower()}
    terms = set()
    for word in _WORD.findall(text):
        terms.update(_terms_of(_spelling(word)))
    return terms - {""}


def initial(term: str) -> str:
    """The first letter of a term, as someone with a plain keyboard would type it."""
    return term[0].translate(_PLAIN)[0]


def _spelling(word: str) -> str:
    """A word in small letters, with no accents and one kind of apostrophe."""
    if word.isascii():
        return word.lower()
    word = _APOSTROPHE.sub("'", word)
    word = unicodedata.normalize("NFKD", word).lower()
    word = _OPTIONAL.sub("", word)
    word = word.replace("ς", "σ").replace("⁄", "/")
    return unicodedata.normalize("NFC", word)


def _terms_of(spelling: str) -> list[str]:
    """The word, and what follows each of its joints, with and without a possessive."""
    if _IS_UNSPACED.match(spelling):
        # A word may begin at any letter. It takes four letters of an alphabet to be as rare as two ideographs.
        length = 4 if _IS_UNSPACED_ALPHABET.match(spelling) else 2
        return [spelling[start : start + length] for start in range(len(spelling))]
    if spelling.isalnum():
        return [spelling]
    owner = spelling.removesuffix("'s")
    starts = [0, *(joint.start() for joint in _AFTER_A_JOINT.finditer(owner))]
    return [form[start:] for start in starts[:MOST_STARTS] for form in (spelling, owner)]
