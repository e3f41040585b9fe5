"""Headings of the Lazy DM's prep template. They are a story's words too, so they count only beside its others."""

import re

from generator.markup.syntax import plain
from generator.reading.secrets.labels import LONGEST_LABEL, Labels, gist
from generator.reading.secrets.titles import heading_words

_BETWEEN_PARTS = re.compile(r"[:()\[\]–—]|\s-\s")


def prepared_headings(headings: list[str], labels: Labels) -> set[str]:
    """Those of a page's headings that hold what the DM has prepared. With no "Secrets and Clues", there are none."""
    clues = [heading for heading in headings if labels.may_mark(heading)]
    if not _named(clues, labels.words.whole, labels):
        return set()
    prepared = _named(headings, labels.words.prepared, labels)
    if prepared:
        prepared |= _named(headings, labels.words.scenes, labels)
    return prepared


def _named(headings: list[str], names: set[str], labels: Labels) -> set[str]:
    found = set()
    for heading in headings:
        words = plain(heading_words(heading)[:LONGEST_LABEL])
        parts = [part for part in _BETWEEN_PARTS.split(words) if gist(part) in names]
        if parts and not labels.is_excused(words) and not labels.is_excused(parts[0]):
            found.add(heading)
    return found
