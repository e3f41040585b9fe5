"""The search index. Pagefind is given the built pages, so it can't see a secret."""

import re
import subprocess
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from html import unescape
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from generator.problems import Problem, Stopped, Where
from generator.reading.content.settings import SETTINGS_FILE

INDEXED = b"data-pagefind-body"
UNSPACED_LANGUAGES = ("zh", "ja")
# Pagefind splits words only at spaces and ASCII punctuation.
_SPACED = {mark.encode(): f" {mark} ".encode() for mark in "—–…·→"}
_SPACED |= {mark.encode(): b"&#39;" for mark in "‘’"} | {mark.encode(): b"&quot;" for mark in "“”„«»"}
_NOT_ITS_INTERFACES = re.compile(r"pagefind\.js|pagefind-entry\.json|wasm\..*|.*\.pf_\w+")
_SLASH = re.compile(rb"/(?<=\w/)(?=\w)")  # Pagefind would also index the two words as one.
_TAG = re.compile(rb"<[^>]*>")
_INLINE_TAG = re.compile(rb"</?(?:em|strong|b|i|mark)>")
_WORD = re.compile(r"(?:[^\W_\u3040-\u9fff]|[\u0300-\u036f\u0900-\u0dff])+")


def indexer(language: str) -> Path:
    package = "pagefind_bin_extended" if language.lower().partition("-")[0] in UNSPACED_LANGUAGES else "pagefind_bin"
    try:
        return Path(import_module(package).get_executable())
    except ModuleNotFoundError:
        message = f"search in `language: {language}` needs Pagefind's extended build, which is not installed"
        raise Stopped(
            Problem("error", Where(SETTINGS_FILE, 0), message, "Run: pip install pagefind-bin-extended")
        ) from None


@contextmanager
def indexing(pages: Mapping[str, bytes], language: str) -> Iterator[Callable[[], dict[str, bytes]]]:
    """Starts Pagefind, and gives a function that waits for its files.

    The folder is this user's alone, so the DM's view may pass through it.
    """
    indexed = {path: page for path, page in pages.items() if INDEXED in page}
    if not indexed:
        yield dict
        return
    options = ["--site", "site", "--output-path", "bundle", "--silent", "--force-language", language.lower()]
    try:
        with TemporaryDirectory(prefix="bloodied-") as folder:
            for path, page in indexed.items():
                file = Path(folder, "site", path)
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_bytes(_spaced(page))
            with subprocess.Popen([indexer(language), *options], cwd=folder) as pagefind:
                try:
                    yield partial(_finished, pagefind, Path(folder, "bundle"), indexed.values())
                finally:
                    pagefind.kill()
    except OSError as error:
        message = f"Pagefind could not index the site ({error})"
        remedy = "Check that the temporary folder has room, or reinstall Pagefind."
        raise Stopped(Problem("error", Where("", 0), message, remedy)) from None


def _finished(pagefind: "subprocess.Popen[bytes]", bundle: Path, pages: Iterable[bytes]) -> dict[str, bytes]:
    files = {"pagefind/words.txt": _vocabulary(pages)}
    if pagefind.wait():
        raise OSError(f"it ended with status {pagefind.returncode}")
    wanted = (path for path in sorted(bundle.rglob("*")) if _NOT_ITS_INTERFACES.fullmatch(path.name))
    return files | {f"pagefind/{path.relative_to(bundle).as_posix()}": path.read_bytes() for path in wanted}


def _spaced(page: bytes) -> bytes:
    for mark, spaced in _SPACED.items():
        if mark[-1] in page:  # Looking for one byte is many times the quicker.
            page = page.replace(mark, spaced)
    return _SLASH.sub(b" / ", page)


def _vocabulary(pages: Iterable[bytes]) -> bytes:
    """Every word of the pages. The index has only stems, so it can't say which words a query begins."""
    tokens: set[bytes] = set()
    for page in pages:
        marked = page[page.rindex(b"<", 0, page.index(INDEXED)) :]
        tokens.update(_TAG.sub(b" ", _INLINE_TAG.sub(b"", marked)).split())
    return "\n".join(sorted(set(_WORD.findall(unescape(b" ".join(tokens).decode()).lower())))).encode()
