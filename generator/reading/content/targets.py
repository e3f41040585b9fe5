"""What a link can point at."""

import filecmp
import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable
from copy import copy
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from generator.markup.syntax import folded, slug
from generator.reading.content.addresses import page_path
from generator.reading.content.files import is_markdown
from generator.reading.content.page import Page

# Browsers would run these, or they are the DM's own workings and may hold hidden text.
_NEVER_COPIED = (
    *(".html", ".htm", ".xhtml", ".xml", ".js", ".mjs", ".yml", ".yaml", ".canvas", ".base", ".excalidraw"),
    *(".mdx", ".mdown", ".mdwn", ".mkd", ".mkdn", ".rmd", ".qmd"),
)


class Attachment(NamedTuple):
    file: str


class Nothing(Enum):
    """Why a link has no target. It carries no name."""

    MISSING = auto()
    HIDDEN = auto()
    UNPUBLISHED = auto()
    AMBIGUOUS = auto()


Target = Page | Attachment | Nothing


def _key(file: str) -> str:
    return folded(page_path(file) if is_markdown(file) else file.removeprefix("content/"))


def _last(path: str) -> str:
    return path.rpartition("/")[2]


class Targets:
    def __init__(self, root: Path) -> None:
        self._root = root
        self._pages: dict[str, Page] = {}
        self._by_name: list[defaultdict[str, list[str]]] = [defaultdict(list) for _ in range(3)]  # Keys of `_pages`.
        self._attachments: defaultdict[str, dict[str, Attachment | Nothing]] = defaultdict(dict)
        self._withheld: dict[str, Attachment | Nothing] = {}  # A drawing is withheld, and its picture stands in.
        self.behind: Targets | None = None  # In the DM's view, what a link finds if the players' finds nothing.
        self._found: dict[tuple[str, str], Target] = {}  # By path, and by the asker's folder.

    def add_page(self, page: Page) -> None:
        key = _key(page.file)
        self._pages[key] = page
        by_file, by_alias, by_slug = self._by_name
        by_file[_last(key)].append(key)
        for name in {folded(name) for name in (page.title, *page.aliases)}:
            by_alias[name].append(key)
        # Jekyll leaves the date out of a post's address.
        for name in {slug(_last(key)), slug(re.sub(r"^\d{4}-\d\d-\d\d", "", _last(key)))} - {""}:
            by_slug[name].append(key)

    def with_pages(self, new: dict[str, Page]) -> "Targets":
        """A copy in which these pages, by file, stand in place of the earlier ones."""
        after = copy(self)
        after._pages = self._pages | {_key(file): page for file, page in new.items()}
        after._found = {}
        if any(page.title != self._pages[_key(file)].title for file, page in new.items()):
            after._by_name = [defaultdict(list) for _ in range(3)]
            for page in list(after._pages.values()):
                after.add_page(page)
        return after

    def add_attachment(self, file: str, *, hidden: bool = False) -> None:
        """A hidden attachment keeps its place, so that a link which meant it never finds another of its name."""
        if file.lower().endswith(_NEVER_COPIED):
            self.withhold(file, Nothing.UNPUBLISHED)
        else:
            self._attachments[_last(_key(file))][_key(file)] = Nothing.HIDDEN if hidden else Attachment(file)

    def add_drawing(self, file: str) -> None:
        """Excalidraw exports its picture beside the drawing, under the drawing's name."""
        name = _key(file)
        stems = (name, name.removesuffix(".excalidraw"))
        keys = (
            f"{stem}{theme}.{kind}" for stem in stems for theme in ("", ".light", ".dark") for kind in ("png", "svg")
        )
        pictures = (self._attachments.get(_last(key), {}).get(key) for key in keys)
        self.withhold(file, next(filter(None, pictures), Nothing.UNPUBLISHED), [_last(stems[1])])

    def withhold(self, file: str, why: Attachment | Nothing, names: Iterable[str] = ()) -> None:
        for name in (_key(file), _last(_key(file)), *map(folded, names)):
            if self._withheld.get(name) is not Nothing.HIDDEN:
                self._withheld[name] = why

    def find(self, path: str, source: str) -> Target:
        """`path` has no #heading, and `source` is the file that holds the link."""
        folder = source.rpartition("/")[0]
        if (path, folder) not in self._found:
            self._found[path, folder] = self._find(path, folder)
        target = self._found[path, folder]
        if self.behind and isinstance(target, Nothing):
            hidden = self.behind.find(path, source)
            return target if isinstance(hidden, Nothing) else hidden
        return target

    def _are_alike(self, one: Attachment | Nothing, other: Attachment | Nothing) -> bool:
        if not (isinstance(one, Attachment) and isinstance(other, Attachment)):
            return False
        return filecmp.cmp(self._root / one.file, self._root / other.file, shallow=False)

    def _find(self, path: str, folder: str) -> Target:
        path = folded(path.replace("\\", "/"))
        folder = folded(folder.removeprefix("content/"))
        tail = re.sub(r"^(?:\.{0,2}/)*(?:content/)?", "", path)
        places = [posixpath.normpath(posixpath.join(folder, path)), posixpath.normpath(tail)]
        files = self._attachments.get(_last(path), {})
        for place in places:
            if place in files:
                return files[place]
        # Never by the name alone when a folder was given: players/map.png is not dm/map.png.
        fits = [f for key, f in files.items() if f"/{key}".endswith(f"/{tail}") or f"/{tail}".endswith(f"/{key}")]
        if fits:
            return fits[0] if all(self._are_alike(fits[0], other) for other in fits[1:]) else Nothing.AMBIGUOUS
        keys = [re.sub(r"(?:/_?index)?(?:\.(?:md|markdown|html))?$", "", place) for place in places]
        for key in keys:
            if key in self._pages:
                return self._pages[key]
        name = _last(keys[1])
        if "/" in tail and (why := next(filter(None, map(self._withheld.get, keys)), None)):
            return why
        by_file, by_alias, by_slug = self._by_name
        pages = by_file.get(name) or by_alias.get(keys[1]) or by_alias.get(name)
        if not pages and (why := self._withheld.get(name) or self._withheld.get(_last(path))):
            return why
        pages = pages or by_slug.get(slug(name))
        if not pages:
            return Nothing.MISSING
        return self._pages[min(pages, key=lambda key: _distance(key, keys[1], folder))]


def _distance(key: str, written: str, folder: str) -> tuple[bool, int, int, str]:
    shared = len(posixpath.commonprefix([key.split("/"), folder.split("/")]))
    return not f"/{key}".endswith(f"/{written}"), -shared, key.count("/"), key
