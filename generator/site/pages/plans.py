"""A page of the site before it is drawn, and a long list as several pages."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, TypeVar

from generator.language.locale import Locale

T = TypeVar("T")

PAGE_LENGTH = 200


class PlannedPage(NamedTuple):
    address: str
    template: str
    title: str
    context: dict[str, object]

    @property
    def path(self) -> str:
        return self.address if self.address.endswith(".html") else f"{self.address}index.html"


class NavLink(NamedTuple):
    title: str
    address: str


def in_pieces(things: Sequence[T], length: int = PAGE_LENGTH) -> list[Sequence[T]]:
    """At least one, even if it is empty."""
    return [things[start : start + length] for start in range(0, len(things) or 1, length)]


def paged(
    first: PlannedPage,
    things: Sequence[T],
    context: Callable[[Sequence[T]], dict[str, object]],
    locale: Locale,
    length: int = PAGE_LENGTH,
) -> Iterator[PlannedPage]:
    """The further pages stand beside the first. No address from a file has a dot before its number."""
    pieces = in_pieces(things, length)
    stem = first.path.removesuffix(".html")
    links = [NavLink(str(n), f"{stem}.{n}.html" if n > 1 else first.address) for n in range(1, len(pieces) + 1)]
    for link, piece in zip(links, pieces, strict=True):
        own = first.context | context(piece) | {"sheets": links}
        if link is links[0]:
            yield first._replace(context=own)
        else:
            title = locale.say("%(title)s, page %(page)s", title=first.title, page=link.title)
            yield PlannedPage(link.address, first.template, title, own | {"page": None})
