"""The campaign's tags, with their addresses and their pages."""

import re
from collections import defaultdict
from collections.abc import Iterable

from generator.markup.syntax import folded
from generator.reading.content.addresses import distinct, segment
from generator.reading.content.page import Page


def _tag_addresses(tags: Iterable[str]) -> dict[str, str]:
    """Spaces and hyphens make no other tag, but signs do: C++ is not C. The plainest has the plain address."""
    signs = {tag: re.sub(r"[\w\s/.,'’-]", "", folded(tag)) for tag in tags}
    plainest: dict[str, str] = {}
    addresses = {}
    for tag in sorted(signs, key=lambda tag: (len(signs[tag]), signs[tag])):
        name = segment(tag)
        if plainest.setdefault(name, signs[tag]) != signs[tag]:
            name = distinct(name, signs[tag])
        addresses[tag] = f"tags/{name}.html"
    return addresses


class Tags:
    def __init__(self, pages: list[Page]) -> None:
        self.addresses = _tag_addresses({tag for page in pages for tag in page.tags})
        self.pages: defaultdict[str, dict[Page, str]] = defaultdict(dict)  # By address, with each page's spelling.
        for page in pages:
            for tag in page.tags:
                self.pages[self.addresses[tag]][page] = tag
