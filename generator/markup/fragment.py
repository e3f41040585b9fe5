"""A text as safe HTML, with its links left open so that it can be remembered whatever becomes of their targets."""

from typing import NamedTuple

from generator.markup.syntax import plain, slug


class Link(NamedTuple):
    """An `<a>` or `<img>` that points inside the campaign."""

    address: str  # As written, and percent-encoded if it is a wikilink's.
    image: bool
    wiki: str  # "bare", "label", "embed", or empty for a Markdown or HTML link.
    alt: str
    attributes: str  # The rest of them, as HTML.
    is_linked: bool = False  # A picture inside a link.


class Anchor(NamedTuple):
    """A heading with its section, or a block with a ^name."""

    id: str
    start: int  # Its lines.
    end: int
    level: int = 0  # 0 for a block.
    words: str = ""


class Fragment(NamedTuple):
    parts: tuple[str | Link | None, ...]  # None closes the last open link.
    anchors: dict[str, Anchor]  # By id.
    summary: str
    definitions: tuple[tuple[int, int], ...] = ()  # The lines of footnotes and link references, for any section.
    undrawn: int = 0  # Queries, diagrams and frames that are folded away or linked.

    def find(self, written: str) -> Anchor | None:
        """What `#^block`, `#Heading` or `#Heading#Subheading` names."""
        if written.startswith("^"):
            return self.anchors.get(written.lower())
        found = None
        for name in (slug(plain(part)) for part in written.split("#") if part):
            fits = [anchor for anchor in self.anchors.values() if anchor.id.partition("_")[0] == name]
            inside = [anchor for anchor in fits if not found or found.start < anchor.start < found.end]
            if found and not inside:
                return self.anchors.get(slug(plain(written)))  # The # may be part of one heading's words.
            found = inside[0] if inside else None
        return found or self.anchors.get(slug(plain(written)))
