"""The site as a mapping from path to content, drawn a page at a time or all at once."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress

from generator.output import Content
from generator.site.marking import for_search
from generator.site.search import indexing
from generator.site.workers import can_fork, forked
from generator.terminal import Progress, no_progress

WORTH_A_FORK = 120  # Pages.

Files = dict[str, Content | Callable[[], Content]]


class Site(Mapping[str, Content]):
    """A page is drawn when it is first asked for, so `serve` can show one before the rest are done.

    By then only a template can go wrong, which raises Stopped.
    """

    def __init__(self, files: Files, unsearched: set[str], language: str, *, dm: bool) -> None:
        self._files = files
        self._unsearched = unsearched  # These can be drawn while the others are indexed.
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
        searched = [path for path in self if path.endswith(".html") and path not in self._unsearched]
        self._draw_on_two_cores([path for path in searched if callable(self._files[path])], progress)
        pages = {path: page for path in searched if search and isinstance(page := self[path], bytes)}
        if self._dm:
            pages = {path: for_search(page.decode()).encode() for path, page in pages.items()}
        with indexing(pages, self._language) as index:
            files = self._draw(list(self), progress)
            progress("Indexing for search")
            return files | index()

    def _draw(self, paths: list[str], progress: Progress = no_progress) -> dict[str, Content]:
        drawn = {}
        for path in paths:
            drawn[path] = self[path]
            progress("Drawing pages", len(drawn), len(paths))
        return drawn

    def _draw_on_two_cores(self, paths: list[str], progress: Progress) -> None:
        if len(paths) < WORTH_A_FORK or not can_fork():
            self._draw(paths, progress)
            return
        with forked(lambda: self._draw(paths[::2])) as theirs:
            self._draw(paths[1::2], progress)
            # If the other process failed, its pages are drawn here, and any error is told as usual.
            with suppress(EOFError, OSError):
                self._files |= theirs()
