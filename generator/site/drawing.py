"""The site as a mapping from path to content, drawn a page at a time or all at once."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack
from functools import partial
from typing import TypeVar, cast

from generator.output import Content
from generator.site.marking import for_search
from generator.site.search import Index, indexing
from generator.terminal import Progress, no_progress
from generator.workers import can_fork, cores, forked

T = TypeVar("T")

WORTH_A_FORK = 120  # Pages.
WORTH_A_WAIT = 500  # With so many, indexing takes longer than drawing, so it goes first.

Files = dict[str, Content | Callable[[], Content]]
Parts = Mapping[str, Callable[[], bytes]]  # All that search needs of a page, which is quicker to draw than the whole.


class Site(Mapping[str, Content]):
    """A page is drawn when it is first asked for, so `serve` can show one before the rest are done.

    By then only a template can go wrong, which raises Stopped.
    """

    def __init__(self, files: Files, searched: list[str], parts: Parts, language: str, *, dm: bool) -> None:
        self._files = files
        self._searched = searched
        self._parts = parts
        self._dm = dm
        self._language = language

    def __getitem__(self, path: str) -> Content:
        file = self._files[path]
        if callable(file):
            file = self._files[path] = file()
        return file

    def __contains__(self, path: object) -> bool:
        return path in self._files

    def __iter__(self) -> Iterator[str]:
        return iter(self._files)

    def __len__(self) -> int:
        return len(self._files)

    def draw(self, progress: Progress = no_progress, *, search: bool) -> dict[str, Content]:
        """Every file, and with `search` the index too."""
        if not search:
            self._files |= _shared(self._draw, list(self), progress)
            return dict(self)
        with indexing(self._language) as index:
            pages = _shared(partial(self._draw_into, index), self._searched, progress)
            index.begin()
            if len(pages) >= WORTH_A_WAIT:
                progress("Indexing for search")
                index.wait_until_read()
            files = self._draw(list(self), progress)
            progress("Indexing for search")
            return files | index.finish(pages.values())

    def _draw(self, paths: list[str], progress: Progress) -> dict[str, Content]:
        drawn = {}
        for path in paths:
            drawn[path] = self[path]
            progress("Drawing pages", len(drawn), len(paths))
        return drawn

    def _draw_into(self, index: Index, paths: list[str], progress: Progress) -> dict[str, bytes]:
        drawn = {}
        for path in paths:
            page = self._parts[path]() if path in self._parts else cast(bytes, self[path])
            drawn[path] = for_search(page.decode()).encode() if self._dm else page
            index.add(path, drawn[path])
            progress("Gathering text for search", len(drawn), len(paths))
        return drawn


def _shared(draw: Callable[[list[str], Progress], dict[str, T]], paths: list[str], progress: Progress) -> dict[str, T]:
    """Among the cores, if there are many pages."""
    count = cores() if len(paths) >= WORTH_A_FORK and can_fork() else 1
    ours, *theirs = (paths[n::count] for n in range(count))
    with ExitStack() as stack:
        results = [stack.enter_context(forked(partial(draw, share, no_progress))) for share in theirs]
        drawn = draw(ours, progress)
        for share, result in zip(theirs, results, strict=True):
            try:
                drawn |= result()
            except (EOFError, OSError):
                drawn |= draw(share, progress)  # Here, any error is told as usual.
    return drawn
