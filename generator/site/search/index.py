"""The search index. It is made from the built pages, so it can't hold a secret.

Our own word lists say which pages have a word. Pagefind adds inflections, ranks the pages, and keeps their text.
"""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from html import escape
from importlib import import_module
from pathlib import Path
from subprocess import PIPE, STDOUT, Popen

from generator.problems import Problem, Stopped, Where
from generator.reading.content.settings import SETTINGS_FILE
from generator.scratch import scratch_folder
from generator.site.search.text import SEARCHED, Block, searched_blocks
from generator.site.search.word_lists import word_lists
from generator.site.search.words import ATTACHED
from generator.workers import Workers

UNSPACED_LANGUAGES = ("zh", "ja")
_NOT_ITS_INTERFACES = re.compile(r"pagefind\.js|pagefind-entry\.json|wasm\..*|.*\.pf_\w+")
# Pagefind would take "2d6+3" or "rope—and" for one word. So it gets a space after such punctuation, with an invisible
# separator by which excerpts.js knows to take the space out again. Naming `a-z` beside `\w` makes it quicker.
_SEAM = "\u2063 "
_INNER_PUNCTUATION = re.compile(rf"[^a-z \w\s{ATTACHED}](?<=[\w{ATTACHED}].)[^\w\s]*+(?=\w)")
_HAS_A_WORD = re.compile(r"[^\W_]")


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
        self._texts: dict[str, str] = {}
        self._pagefind: Popen[bytes] | None = None

    def begin(self, paths: list[str], pages: Iterable[str], workers: Workers) -> None:
        """Starts Pagefind on the searched text of these pages."""
        texts = workers.map(partial(_write_searched_text, self._folder / "site"), paths, pages)
        self._texts = dict(zip(paths, texts, strict=True))
        if any(texts):
            options = ["--site", "site", "--output-path", "bundle", "--force-language", self._language.lower()]
            pagefind = Popen(
                [indexer(self._language), *options],
                cwd=self._folder,
                stdout=PIPE,
                stderr=STDOUT,
            )
            self._pagefind = self._stack.enter_context(pagefind)
            self._stack.callback(pagefind.kill)

    def finish(self) -> dict[str, bytes]:
        """The files of the index."""
        if not self._pagefind:
            return {}
        files = word_lists(self._texts)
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
        with scratch_folder() as folder, ExitStack() as stack:
            yield Index(folder, language, stack)
    except OSError as error:
        message = f"Pagefind could not index the site ({error})"
        remedy = "Check that the temporary folder has room, or reinstall Pagefind."
        raise Stopped(Problem("error", Where("", 0), message, remedy)) from None


def _write_searched_text(folder: Path, path: str, page: str) -> str:
    """Writes the searched text of a page for Pagefind, and returns that text, if it has any."""
    blocks = searched_blocks(page)
    text = "\n".join(block.text for block in blocks)
    # Pagefind leaves out a page with no word, and the word lists must count the same pages.
    if not _HAS_A_WORD.search(text):
        return ""
    file = folder / path
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(_for_pagefind(path, blocks).encode())
    return text


def _for_pagefind(path: str, blocks: list[Block]) -> str:
    """A page of just these blocks. Sorted by `path`, Pagefind's pages are in the order of the word lists' numbers."""
    html = [f'<html><body {SEARCHED} data-pagefind-sort="path:{escape(path)}">']
    for element, text in blocks:
        parted = _INNER_PUNCTUATION.sub(rf"\g<0>{_SEAM}", text)
        # A word that begins with three underscores can be an instruction to Pagefind.
        parted = parted.replace("__", f"_{_SEAM}_")
        html.append(f"<{element}>{escape(parted, quote=False)}</{element}>")
    html.append("</body></html>")
    return "".join(html)
