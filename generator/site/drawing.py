"""The site as a mapping from path to content, drawn a page at a time or all at once."""

from collections.abc import Callable, Iterator, Mapping
from typing import cast

from generator.output import Content
from generator.site.marking import for_search
from generator.site.search import indexing
from generator.terminal import Progress, no_progress
from generator.workers import Workers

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

    def draw(self, progress: Progress = no_progress) -> dict[str, Content]:
        """Every file but those of the search index."""
        files = {}
        for path in self:
            files[path] = self[path]
            progress("Drawing pages", len(files), len(self))
        return files

    def draw_and_index(self, progress: Progress = no_progress, workers: Workers | None = None) -> dict[str, Content]:
        """Every file. Pagefind works on the searched pages while the others are drawn."""
        with indexing(self._language) as index:
            index.begin(self._searched, self._for_search(progress), workers or Workers())
            files = self.draw(progress)
            progress("Indexing for search")
            return files | index.finish()

    def _for_search(self, progress: Progress) -> Iterator[str]:
        for done, path in enumerate(self._searched, 1):
            drawn = self._parts[path]() if path in self._parts else cast(bytes, self[path])
            progress("Gathering text for search", done, len(self._searched))
            yield for_search(drawn.decode()) if self._dm else drawn.decode()
