"""The pages that list a folder or a tag."""

from collections.abc import Iterator, Sequence

from generator.reading.content.addresses import natural
from generator.reading.content.page import Page
from generator.site.pages.folders import Folder
from generator.site.pages.layout import Layout
from generator.site.pages.plans import PAGE_LENGTH, NavLink, PlannedPage, paged


def listings(layout: Layout) -> Iterator[PlannedPage]:
    say = layout.locale.say
    for folder in layout.folders.by_address.values():
        if folder.address != "sessions/":
            yield from _folder_pages(layout, folder)
    tags = sorted((NavLink(next(iter(pages.values())), key), list(pages)) for key, pages in layout.tags.pages.items())
    for link, pages in tags:
        context: dict[str, object] = {"page": None, "trail": [NavLink(say("Tags"), "tags.html")]}
        title = say("Tagged %(tag)s", tag=link.title)
        yield from _listing(layout, PlannedPage(link.address, "listing.html", title, context), pages)
    if tags:
        counts = [(link, len(pages)) for link, pages in tags]
        yield from paged(
            PlannedPage("tags.html", "tags.html", say("Tags"), {}),
            counts,
            lambda piece: {"all_tags": piece},
            layout.locale,
            1000,
        )


def _folder_pages(layout: Layout, folder: Folder) -> Iterator[PlannedPage]:
    """A small folder lists all that is below it. A large one lists its own pages, and links to its folders."""
    first = PlannedPage(
        folder.address, "listing.html", folder.title, {"trail": folder.trail[:-1], **layout.prose(folder.intro)}
    )
    if folder.size > PAGE_LENGTH // 2:
        first.context["folders"] = folder.children
        yield from _listing(layout, first, _in_order(folder.pages))
        return
    groups: list[tuple[NavLink | None, list[Page]]] = [(None, _in_order(folder.pages))]
    for inner in (inner for inner in folder.below() if inner.pages or inner.intro):
        title = " › ".join(link.title for link in inner.trail[len(folder.trail) :])
        groups.append((NavLink(title, inner.address), _in_order(inner.pages)))
    columns = _columns(layout, [page for _, pages in groups for page in pages])
    yield first._replace(context=first.context | {"groups": groups, "columns": columns, "folders": [], "sheets": []})


def _listing(layout: Layout, first: PlannedPage, pages: list[Page]) -> Iterator[PlannedPage]:
    first = first._replace(context={"folders": [], "columns": _columns(layout, pages)} | first.context)
    return paged(first, pages, lambda piece: {"groups": [(None, piece)]}, layout.locale)


def _columns(layout: Layout, pages: Sequence[Page]) -> list[str]:
    keys = {key for page in pages for key, _ in page.facts}
    return [key for key in layout.campaign.settings.show if key in keys]


def _in_order(pages: list[Page]) -> list[Page]:
    return pages if pages and pages[0].kind == "entry" else sorted(pages, key=lambda page: natural(page.title))
