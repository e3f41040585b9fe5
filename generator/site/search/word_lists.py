"""Which pages have each word as it is spelled. Pagefind can't say, since it keeps only stems: "are" for Ares."""

import zlib
from collections import defaultdict
from collections.abc import Mapping
from itertools import chain

from generator.markup.veil import BEGINS, ENDS
from generator.site.search.words import initial, terms_in

LISTS = 32  # A query fetches only the lists for its words' first letters.


def word_lists(texts: Mapping[str, str]) -> dict[str, bytes]:
    """The files that finding.js reads, from the searched text of each page by its path.

    The pages that have any text are numbered from 0, in the order of their paths. A line of a list is a term, a tab,
    and its pages' numbers. `words.txt` names the lists, by a name that changes whenever the numbering does.
    """
    paths = sorted(path for path, text in texts.items() if text)
    lines: list[list[str]] = [[] for _ in range(LISTS)]
    pages_by_term = _pages_by_term([texts[path] for path in paths])
    for term in sorted(pages_by_term):
        lines[ord(initial(term)) % LISTS].append(f"{term}\t{' '.join(pages_by_term[term])}")
    numbering = zlib.crc32("\n".join(paths).encode())
    files = {f"words/{numbering:x}-{n}.txt": "\n".join(listed) for n, listed in enumerate(lines)}
    files["words.txt"] = "\n".join(files)
    return {f"pagefind/{name}": text.encode() for name, text in files.items()}


def _pages_by_term(texts: list[str]) -> dict[str, list[str]]:
    pages: dict[str, list[str]] = defaultdict(list)
    # Most of what stands between two spaces has been seen on an earlier page.
    known: dict[str, tuple[str, ...]] = {}
    for n, text in enumerate(texts):
        pieces = set(text.replace(BEGINS, "").replace(ENDS, "").split())
        for piece in pieces.difference(known):
            known[piece] = tuple(terms_in(piece))
        number = str(n)
        for term in set(chain.from_iterable(map(known.__getitem__, pieces))):
            pages[term].append(number)
    return pages
