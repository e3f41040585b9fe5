"""The site as a mapping from path to content, drawn a page at a time or all at once."""

from collections.abc import Callable, Iterator, Mapping
from typing import cast

from generator.output import Content
from generator.site.marking import for_search
from generator.site.search import Index, indexing
from generator.terminal import Progress, no_progress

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
            return self._every_file(progress)
        with indexing(self._language) as index:
            texts = {}
            for path in self._searched:
                texts[path] = self._give_to(index, path)
                progress("Gathering text for search", len(texts), len(self._searched))
            index.begin()
            files = self._every_file(progress)
            progress("Indexing for search")
            return files | index.finish(texts)

    def _every_file(self, progress: Progress) -> dict[str, Content]:
        files = {}
        for path in self:
            files[path] = self[path]
            progress("Drawing pages", len(files), len(self))
        return files

    def _give_to(self, index: Index, path: str) -> str:
        drawn = self._parts[path]() if path in self._parts else cast(bytes, self[path])
        page = drawn.decode()
        if self._dm:
            page = for_search(page)
        return index.add(path, page)
