"""The search index. Pagefind is given the built pages, so it can't see a secret."""

import os
import re
import shutil
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from html import unescape
from importlib import import_module
from pathlib import Path
from subprocess import PIPE, STDOUT, Popen
from tempfile import TemporaryDirectory

from generator.problems import Problem, Stopped, Where
from generator.reading.content.settings import SETTINGS_FILE

INDEXED = b"data-pagefind-body"
UNSPACED_LANGUAGES = ("zh", "ja")
# Pagefind promises none of these three. Without them a build is only slower, and takes more memory.
_HAS_READ = b"[Reading languages]"
HINTS = {
    "PAGEFIND_UNSTABLE_INDEX_CHUNK_SIZE": "3000",  # Smaller pieces compress far sooner, and a phone fetches less.
    "_RJEM_MALLOC_CONF": "narenas:1",  # Its threads share one heap, so that each can use what another has freed.
}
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


class Index:
    """Its folder is this user's alone, so the DM's view may pass through it."""

    def __init__(self, folder: Path, language: str, stack: ExitStack) -> None:
        self._folder = folder
        self._language = language
        self._stack = stack
        self._pagefind: Popen[bytes] | None = None

    def add(self, path: str, page: bytes) -> None:
        """Any process may add pages."""
        if INDEXED in page:
            file = self._folder / "site" / path
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(_spaced(page))

    def begin(self) -> None:
        if (self._folder / "site").exists():
            options = ["--site", "site", "--output-path", "bundle", "--force-language", self._language.lower()]
            pagefind = Popen(
                [indexer(self._language), *options],
                cwd=self._folder,
                env=os.environ | HINTS,
                stdout=PIPE,
                stderr=STDOUT,
            )
            self._pagefind = self._stack.enter_context(pagefind)
            self._stack.callback(pagefind.kill)

    def wait_until_read(self) -> None:
        """Pagefind reads the pages on every core, and does the rest of its work on one."""
        if self._pagefind and self._pagefind.stdout and any(_HAS_READ in line for line in self._pagefind.stdout):
            shutil.rmtree(self._folder / "site")

    def finish(self, pages: Iterable[bytes]) -> dict[str, bytes]:
        """`pages` are those that were added."""
        if not self._pagefind:
            return {}
        files = {"pagefind/words.txt": _vocabulary(page for page in pages if INDEXED in page)}
        said = self._pagefind.communicate()[0].decode(errors="replace").strip()
        if self._pagefind.returncode:
            last_words = said.rpartition("\n")[2]
            raise OSError(f"it ended with status {self._pagefind.returncode}. {last_words}".strip())
        for place, _, names in sorted(os.walk(self._folder / "bundle")):
            folder = Path("pagefind", Path(place).relative_to(self._folder / "bundle")).as_posix()
            for name in filter(_NOT_ITS_INTERFACES.fullmatch, sorted(names)):
                files[f"{folder}/{name}"] = Path(place, name).read_bytes()
        return files


@contextmanager
def indexing(language: str) -> Iterator[Index]:
    try:
        with TemporaryDirectory(prefix="bloodied-") as folder, ExitStack() as stack:
            yield Index(Path(folder), language, stack)
    except OSError as error:
        message = f"Pagefind could not index the site ({error})"
        remedy = "Check that the temporary folder has room, or reinstall Pagefind."
        raise Stopped(Problem("error", Where("", 0), message, remedy)) from None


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
