"""The site as a mapping from path to content, drawn a page at a time or all at once."""

from collections.abc import Callable, Iterator, Mapping
from typing import cast

from generator.output import Content
from generator.site.dm_marks import for_search
from generator.site.search.index import indexing
from generator.terminal import Progress, no_progress
from generator.workers import Workers

Files = dict[str, Content | Callable[[], Content]]


class Site(Mapping[str, Content]):
    """A page is drawn when it is first asked for, so `serve` can show one before the rest are done.

    By then only a template can go wrong, which raises Stopped.
    """

    def __init__(self, files: Files, pages: list[str], language: str, *, dm: bool) -> None:
        self._files = files
        self._pages = pages  # The paths of those files that are pages.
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

    def draw(self, progress: Progress = no_progress) -> dict[str, Content]:
        """Every file but those of the search index."""
        files = {}
        for path in self:
            files[path] = self[path]
            progress("Drawing pages", len(files), len(self))
        return files

    def draw_and_index(self, progress: Progress = no_progress, workers: Workers | None = None) -> dict[str, Content]:
        """Every file. The workers find each page's searched text while the next are drawn."""
        with indexing(self._language) as index:
            index.begin(self._pages, self._for_search(progress), workers or Workers())
            progress("Indexing for search")
            return dict(self) | index.finish()

    def _for_search(self, progress: Progress) -> Iterator[str]:
        for done, path in enumerate(self._pages, 1):
            page = cast(bytes, self[path]).decode()
            progress("Drawing pages", done, len(self._pages))
            yield for_search(page) if self._dm else page
