"""Markdown conversions, remembered by their text, and shared among processes when there are many to do."""

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache

from generator.markup.converted import Converted
from generator.reading.pages import Page
from generator.rules.problems import Problem, Refusal, Stopped, Where
from generator.terminal import Progress

WORTH_A_POOL = 150_000  # Characters. Below this, starting processes costs more than it saves.
MOST_WORKERS = 6

Failure = tuple[str, str, int]
Conversions = Callable[[], dict[Page, Converted]]

_remembered: dict[str, Converted | Failure] = {}


def _convert(text: str) -> Converted | Failure:
    from generator.markup.convert import convert

    try:
        return convert(text)
    except Refusal as refusal:
        return refusal.message, refusal.remedy, refusal.line


def converted_part(text: str) -> Converted | None:
    """For an embedded section of a page."""
    if text not in _remembered:
        _remembered[text] = _convert(text)
    result = _remembered[text]
    return result if isinstance(result, Converted) else None


def _begin_work() -> None:
    """The build handles Ctrl+C, and its workers end with it even if it is killed."""
    import multiprocessing

    def follow_the_build() -> None:
        if build := multiprocessing.parent_process():
            build.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=follow_the_build, daemon=True).start()


@contextmanager
def _in_other_processes(texts: list[str], workers: int) -> Iterator[Iterator[Converted | Failure]]:
    import multiprocessing
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

    # Forking is much the quicker, and is safe only with no other thread.
    method = "fork" if sys.platform == "linux" and threading.active_count() == 1 else "spawn"
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context(method), _begin_work)
    try:
        yield pool.map(_convert, texts, chunksize=max(len(texts) // (workers * 8), 1))
    except BrokenExecutor:
        message = "a process that was converting the text was killed, perhaps for want of memory"
        raise Stopped(Problem("error", Where("", 0), message, "Build again.")) from None
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def converting(pages: list[Page], progress: Progress) -> Iterator[Conversions]:
    """Starts the work, and gives a function that waits for it."""
    texts = {page: str(page.text) for page in pages}
    for stale in _remembered.keys() - texts.values():
        del _remembered[stale]
    wanted = [text for text in dict.fromkeys(texts.values()) if text not in _remembered]
    with ExitStack() as stack:
        results: Iterator[Converted | Failure] = map(_convert, wanted)
        workers = min(os.cpu_count() or 1, MOST_WORKERS)
        if workers > 1 and len(wanted) > 1 and sum(map(len, wanted)) > WORTH_A_POOL:
            results = stack.enter_context(_in_other_processes(wanted, workers))

        @cache
        def wait() -> dict[Page, Converted]:
            for done, (text, result) in enumerate(zip(wanted, results, strict=True), 1):
                _remembered[text] = result
                progress("Converting text", done, len(wanted))
            converted, errors = {}, []
            for page, text in texts.items():
                if isinstance(result := _remembered[text], Converted):
                    converted[page] = result
                elif page.secret:
                    converted[page] = Converted((f"<p>This page can't be shown: {result[0]}.</p>",), {}, "")
                else:
                    message, remedy, line = result
                    errors.append(Refusal(message, remedy).at(Where(page.file, page.text.numbers[max(line - 1, 0)])))
            if errors:
                raise Stopped(*errors)
            return converted

        yield wait
