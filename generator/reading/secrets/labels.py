"""Whether a name marks something as secret. Every place in which a name can stand asks `Labels.is_secret`."""

import re
import unicodedata
from collections.abc import Iterator
from enum import Enum, auto
from functools import lru_cache

from generator.markup.syntax import folded, plain
from generator.reading.secrets.vocabulary import Vocabulary, words_of

LONGEST_LABEL = 500
LONGEST_PHRASE = 7  # Words.
LONGEST_LEAD_IN = 12
LONGEST_ABBREVIATION = 3  # Letters.

_SORTING = re.compile(r"^[\W_]*+(?:zz?_|[ivx]{1,4}[.)]\s|[a-z][.)]\s(?!m\b))", re.I)
_ROMAN = re.compile(r"\s[IVX]{1,4}$")
_BRACKET = re.compile(r"[(\[{]([^()\[\]{}]*)[)\]}]")
_PUNCTUATION = re.compile(r"[:()\[\]{}–—|]|\s-\s")
_SAYS_MORE = re.compile(r"(?:[:–—]|\s-\s)\W*[^\W\d]")
_LAST_DASH = re.compile(r"(.*[^\s_–—-])([\s_]*+[–—-]++[\s_]*+)([^–—-]++)")


Words = tuple[str, ...]


class Spot(Enum):
    """Where a label stands. A word that can only be a marker in one spot is part of the story in another."""

    FOLDER = auto()
    NAME = auto()  # A file's name or a title.
    ENTRY_NAME = auto()  # The same for an entry, which may well be called "Secrets".
    TAG = auto()
    STATUS = auto()
    VISIBILITY = auto()
    KEY = auto()  # In a header.
    HEADING = auto()  # Also the title of a block.
    ROW = auto()  # The first cell of a table's row, or a statblock's trait. It may be any piece of the story.
    TYPE = auto()  # A block's type, or an HTML class.
    PAIR = auto()  # A comment or #tag that has a partner.
    ALONE = auto()  # One that has none. It may be the DM's remark, so it must be a label and nothing else.
    LEAD_IN = auto()  # With its colon, if it has one.


@lru_cache(maxsize=256)
def _unnumbered(text: str) -> Words:
    """A label's words, less any numbering. Remembered, since each way of being a label asks for them."""
    words = tuple(words_of(_ROMAN.sub("", _SORTING.sub("", text.strip()))))
    named = [i for i, word in enumerate(words) if not word.isdigit()]
    return words[named[0] : named[-1] + 1] if named else ()


def gist(label: str) -> str:
    """What is left of a label without all that makes no difference. A label of only emoji or digits is itself."""
    return "".join(_unnumbered(label)) or folded(label)


def _singular(label: str) -> str:
    return "".join(word.removesuffix("s") for word in _unnumbered(label)) or folded(label)


def _holds_one_of(text: str, words: set[str]) -> bool:
    return any(map(text.__contains__, words))


def _runs(words: Words, phrases: set[str]) -> Iterator[tuple[int, int]]:
    for start in range(len(words)):
        for end in range(start + 1, min(start + LONGEST_PHRASE, len(words)) + 1):
            if "".join(words[start:end]) in phrases:
                yield start, end


class Labels:
    def __init__(self, language: str, secret_labels: tuple[str, ...], not_secret: tuple[str, ...]) -> None:
        self._settings = language, secret_labels, not_secret
        self.language = language
        self.words = Vocabulary(language)
        self._secret = {gist(label) for label in secret_labels}
        self._not_secret = {_singular(label) for label in not_secret}
        telltales = self.words.telltales()
        short = {word for word in telltales if word in self.words.dm and len(word) <= LONGEST_ABBREVIATION}
        own = {max(_unnumbered(label), key=len, default=folded(label)) for label in secret_labels}
        self._telltales = (telltales - short) | own
        # The letters of "dm" are in many words, so they count only at a word's start. They lead, for a quick search.
        self._abbreviations = [re.compile(rf"{word}(?<![^\W\d_]{word})") for word in short]
        self._humps = {spelling for word in short for spelling in (word.upper(), word.title())}
        # A line is asked about more than once, and the same few names stand in thousands of events.
        self.may_mark = lru_cache(maxsize=4096)(self._may_mark)

    def __reduce__(self) -> tuple[object, ...]:
        """Pickles only the settings, for a worker."""
        return labels_for, self._settings

    def _may_mark(self, text: str) -> bool:
        """Whether a text may hold a label. Most hold none, and this is much quicker than finding out."""
        if not text.isascii():
            text = unicodedata.normalize("NFKC", text)
        lower = text.casefold().replace(".", "")
        if _holds_one_of(text, self._humps):
            return True
        for abbreviation in self._abbreviations:
            if abbreviation.search(lower):
                return True
        return _holds_one_of(lower.replace(" ", "").replace("-", "").replace("_", ""), self._telltales)

    def is_excused(self, label: str) -> bool:
        """Whether the DM has listed the label under `not_secret`."""
        return bool(self._not_secret) and _singular(label) in self._not_secret

    def is_secret(self, label: str, spot: Spot) -> bool:
        if spot is Spot.ROW:
            return self._names_a_row(label)
        text = plain(label[:LONGEST_LABEL])
        if not (self.may_mark(text) or spot in (Spot.FOLDER, Spot.STATUS, Spot.TAG)):
            return False
        # `not_secret` undoes no comment and no flag.
        if self.is_excused(text) and spot not in (Spot.PAIR, Spot.KEY):
            return False
        if gist(text) in self._secret or gist(text.rstrip(": ")) in self._secret:
            return True
        if spot is Spot.ALONE and _SAYS_MORE.search(text):
            return False
        return (
            self._is_the_dms(text, spot)
            or self._warns_off(text)
            or self._says_secret(text, spot)
            or self._is_a_bare_word(text, spot)
            or self._ends_in_a_label(text, spot)
        )

    def _names_a_row(self, label: str) -> bool:
        """Whether a cell is just a label. "DM" there says who ran the game, and "Hidden" is the condition."""
        if not (self.is_secret(label, Spot.HEADING) and self.is_secret(label, Spot.ALONE)):
            return False
        word = gist(plain(label[:LONGEST_LABEL]))
        return word in self._secret or word not in self.words.states

    def _is_the_dms(self, text: str, spot: Spot) -> bool:
        """Whether a text is like "Session 3 DM notes", and not "The GM's Secret Weapon"."""
        if not self.words.dm_beside_kept.search("".join(words_of(text))):
            return False
        parts = [_unnumbered(part) for part in _PUNCTUATION.split(text)]
        whole = _unnumbered(text)
        if any(re.fullmatch(self.words.dms_own, "".join(words)) for words in (whole, *parts)):
            return True
        found = [(words, *run) for words in (whole, *parts) for run in _runs(words, self.words.dm_then_kept)]
        found += [(words, *run) for words in parts for run in _runs(words, self.words.kept_then_dm)]
        # "Prep (GM)" is the DM's, but "Session notes (DM: Ann)" only says who ran the game.
        found += [(whole, start, end) for start, end in _runs(whole, self.words.kept_then_dm) if end == len(whole)]
        for words in (whole, *map(_unnumbered, _BRACKET.findall(text))):
            found += [(words, start, end) for start, end in _runs(words, self.words.title_then_kept) if start == 0]
        return any(self._stands_as_a_label(words[:start], words[end:], spot) for words, start, end in found)

    def _stands_as_a_label(self, before: Words, after: Words, spot: Spot) -> bool:
        """Whether a phrase between these words is a label. In running text, it may be part of a sentence."""
        if "".join(after) in self.words.shared:
            return False
        if spot not in (Spot.ALONE, Spot.LEAD_IN):
            return True
        if len(before) + len(after) > LONGEST_LEAD_IN:
            return False
        goes_on = bool(after) and not (after[0].isdigit() or after[0] in self.words.about)
        follows_an_article = bool(before) and before[-1] in self.words.articles
        if follows_an_article and (len(before) > 1 or goes_on):
            return False
        if spot is Spot.LEAD_IN:
            return True
        return not goes_on and (not before or follows_an_article or before[-1].isdigit())

    def _warns_off(self, text: str) -> bool:
        return any(gist(part) in self.words.warnings for part in (text, *_BRACKET.findall(text)))

    def _says_secret(self, text: str, spot: Spot) -> bool:
        if spot is Spot.ENTRY_NAME:
            return False
        if spot is Spot.LEAD_IN:
            return text.endswith(":") and gist(text) in self.words.lead_ins
        if gist(text) in self.words.whole:
            return True
        parts = {gist(part) for part in (text, text.partition(":")[0], *_BRACKET.findall(text))}
        if spot is Spot.TAG:
            return bool(parts & (self.words.secret | self.words.spoilers))
        return bool(parts & (self.words.secret | self.words.secrets))

    def _ends_in_a_label(self, text: str, spot: Spot) -> bool:
        if spot is Spot.TAG:
            return self._ends_in_a_dash_and_secret(text)
        if spot not in (Spot.HEADING, Spot.NAME, Spot.FOLDER):
            return False
        if self._ends_in_a_dash_and_secret(text):
            return True
        return any(self._ends_in_for_the_dm(_unnumbered(part)) for part in _PUNCTUATION.split(text))

    def _ends_in_for_the_dm(self, words: Words) -> bool:
        """Whether words end as "Summary for the GM" does. "A gift for the Master" may be the story's."""
        for start in range(max(len(words) - LONGEST_PHRASE, 0), len(words)):
            ending = "".join(words[start:])
            if ending in self.words.for_the_dm:
                return True
            if ending in self.words.for_any_master and self.words.papers.intersection(words[:start]):
                return True
        return False

    def _ends_in_a_dash_and_secret(self, text: str) -> bool:
        """Whether a text ends as "The crypt — secret" does. "Part 3 — Secrets" or "top-secret" must be shouted."""
        found = _LAST_DASH.fullmatch(text)
        if not found:
            return False
        name, dash, ending = found.groups()
        if self.is_excused(ending):
            return False
        word = gist(ending)
        if ending.isupper() and not name.isupper():
            return word in self.words.secret or word in self.words.secrets
        if dash == "-" or word in self.words.states:
            return False
        return word in self.words.secret or word in self.words.spoilers

    def _is_a_bare_word(self, text: str, spot: Spot) -> bool:
        word = gist(text)
        if word in self.words.dm:
            return spot in (Spot.FOLDER, Spot.TAG, Spot.VISIBILITY, Spot.KEY, Spot.TYPE, Spot.PAIR, Spot.ALONE)
        if word in self.words.draft:
            return spot in (Spot.FOLDER, Spot.STATUS, Spot.TAG)
        if word in self.words.prep:
            return spot in (Spot.FOLDER, Spot.STATUS)
        return word in self.words.templates and spot is Spot.FOLDER


@lru_cache(maxsize=8)
def labels_for(language: str = "en", secret_labels: tuple[str, ...] = (), not_secret: tuple[str, ...] = ()) -> Labels:
    """The one Labels for these settings, so that what was read with it can be remembered."""
    return Labels(language, secret_labels, not_secret)
