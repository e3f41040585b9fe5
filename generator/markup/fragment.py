"""A text as safe HTML, with its links left open so that it can be remembered whatever becomes of their targets."""

from typing import NamedTuple


class Link(NamedTuple):
    """An `<a>` or `<img>` that points inside the campaign."""

    address: str  # As written, and percent-encoded if it is a wikilink's.
    image: bool
    wiki: str  # "bare", "label", "embed", or empty for a Markdown or HTML link.
    alt: str
    attributes: str  # The rest of them, as HTML.


class Heading(NamedTuple):
    level: int
    id: str
    line: int


class Fragment(NamedTuple):
    parts: tuple[str | Link | None, ...]  # None closes the last open link.
    headings: dict[str, Heading]  # By id.
    summary: str
