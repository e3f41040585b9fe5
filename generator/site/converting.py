"""Work that is shared among processes when there is much of it: converting Markdown, and drawing."""

import functools
import os
import re
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import TypeVar

from generator.cache import Cache
from generator.markup.fragment import Fragment
from generator.problems import Problem, Refusal, Stopped, Where
from generator.reading.content.page import Page
from generator.shelf import Shelf
from generator.terminal import Progress

T = TypeVar("T")

WORTH_A_POOL = 150_000  # Characters. Below this, starting processes costs more than it saves.
MOST_WORKERS = 6

Failure = tuple[str, str, int]
Fragments = Callable[[], dict[Page, Fragment]]


def _fragment(text: str) -> Fragment | Failure:
    from generator.markup.to_html import to_html

    try:
        return to_html(text)
    except Refusal as refusal:
        return refusal.message, refusal.remedy, refusal.line


def fragment_of(text: str, cache: Cache) -> Fragment | None:
    """For an embedded section of a page, or a fact."""
    result = cache.call(_fragment, text)
    return result if isinstance(result, Fragment) else None


def has_markup(fact: str) -> bool:
    return bool(re.search(r"[\[*_`\\]|://", fact))


def _begin_work() -> None:
    """The build handles Ctrl+C, and its workers end with it even if it is killed."""
    import multiprocessing

    def follow_the_build() -> None:
        if build := multiprocessing.parent_process():
            build.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=follow_the_build, daemon=True).start()


def can_fork() -> bool:
    """Forking is much the quicker, and is safe only with no other thread."""
    return sys.platform == "linux" and threading.active_count() == 1 and (os.cpu_count() or 1) > 1


@contextmanager
def forked(work: Callable[[], T]) -> Iterator[Callable[[], T]]:
    """Starts the work, and gives a function that waits for its result, or raises EOFError if there is none."""
    import multiprocessing

    ours, theirs = multiprocessing.Pipe(duplex=False)

    def run() -> None:
        _begin_work()
        with suppress(Stopped):
            theirs.send(work())

    process = multiprocessing.get_context("fork").Process(target=run)
    process.start()
    theirs.close()
    try:
        yield ours.recv
    finally:
        process.kill()
        process.join()
        ours.close()


@contextmanager
def _in_other_processes(texts: list[str], workers: int) -> Iterator[Iterator[Fragment | Failure]]:
    import multiprocessing
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

    method = "fork" if can_fork() else "spawn"
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context(method), _begin_work)
    try:
        yield pool.map(_fragment, texts, chunksize=max(len(texts) // (workers * 8), 1))
    except BrokenExecutor:
        message = "a process that was converting the text was killed, perhaps for want of memory"
        raise Stopped(Problem("error", Where("", 0), message, "Build again.")) from None
    finally:
        pool.shutdown(cancel_futures=True)


def _all_texts(texts: dict[Page, str]) -> list[str]:
    return [*texts.values(), *(text for page in texts for _, text in page.facts if has_markup(text))]


def _take_from_shelf(text: str, cache: Cache) -> bool:
    if data := cache.shelf.take(cache.shelf.name_of(text.encode())) if cache.shelf else None:
        cache.put(Fragment.from_json(data), _fragment, text)
    return bool(data)


def shelved_texts(pages: list[Page], shelf: Shelf) -> set[str]:
    return {shelf.name_of(text.encode()) for text in _all_texts({page: str(page.text) for page in pages})}


@contextmanager
def converting(pages: list[Page], cache: Cache, progress: Progress) -> Iterator[Fragments]:
    """Starts the work, and gives a function that waits for it."""
    texts = {page: str(page.text) for page in pages}
    unknown = [text for text in dict.fromkeys(_all_texts(texts)) if not cache.get(_fragment, text)]
    wanted = [text for text in unknown if not _take_from_shelf(text, cache)]
    with ExitStack() as stack:
        results: Iterator[Fragment | Failure] = map(_fragment, wanted)
        workers = min(os.cpu_count() or 1, MOST_WORKERS)
        if workers > 1 and len(wanted) > 1 and sum(map(len, wanted)) > WORTH_A_POOL:
            results = stack.enter_context(_in_other_processes(wanted, workers))

        @functools.cache
        def wait() -> dict[Page, Fragment]:
            for done, (text, result) in enumerate(zip(wanted, results, strict=True), 1):
                cache.put(result, _fragment, text)
                if cache.shelf and isinstance(result, Fragment):
                    cache.shelf.put(cache.shelf.name_of(text.encode()), result.as_json())
                progress("Converting text", done, len(wanted))
            fragments, errors = {}, []
            for page, text in texts.items():
                if isinstance(result := cache.get(_fragment, text), Fragment):
                    fragments[page] = result
                elif page.secret:
                    fragments[page] = Fragment((f"<p>This page can't be shown: {result[0]}.</p>",), {}, "")
                else:
                    message, remedy, line = result
                    errors.append(Refusal(message, remedy).at(Where(page.file, page.text.numbers[max(line - 1, 0)])))
            if errors:
                raise Stopped(*errors)
            return fragments

        yield wait
