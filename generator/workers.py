"""Other processes, which take a share of the work when there is much of it."""

import os
import signal
import sys
import threading
from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from generator.problems import Problem, Refusal, Stopped, Where

if TYPE_CHECKING:
    from concurrent.futures import Future, ProcessPoolExecutor

Call = tuple[Any, ...]  # A function, and then its arguments.

WORTH_A_POOL = 150_000  # Characters of Markdown. Below this, starting processes costs more than it saves.
MOST_WORKERS = 6
BATCH = 32  # Calls.


def cores() -> int:
    return min(os.cpu_count() or 1, MOST_WORKERS)


def can_fork() -> bool:
    """Forking is much the quicker, and is safe only with no other thread."""
    return sys.platform == "linux" and threading.active_count() == 1 and cores() > 1


def _begin_work() -> None:
    """The build handles Ctrl+C, and its workers end with it even if it is killed."""
    import multiprocessing

    def follow_the_build() -> None:
        if build := multiprocessing.parent_process():
            build.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=follow_the_build, daemon=True).start()


def _results(calls: Sequence[Call]) -> list[Any]:
    """None for a call that is refused. The build makes that one again, and tells of it as usual."""
    results = []
    for function, *arguments in calls:
        try:
            results.append(function(*arguments))
        except Refusal:
            results.append(None)
    return results


class Workers:
    """A pool that makes calls before their results are asked for."""

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._begun: dict[Hashable, tuple[Future[list[Any]], int]] = {}

    @property
    def are_hired(self) -> bool:
        return self._pool is not None

    def hire(self) -> None:
        import multiprocessing
        from concurrent.futures import ProcessPoolExecutor

        if not self._pool and cores() > 1:
            context = multiprocessing.get_context("fork" if can_fork() else "spawn")
            self._pool = ProcessPoolExecutor(cores(), context, _begin_work)

    def dismiss(self) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)
        self._pool, self._begun = None, {}

    def begin(self, calls: Sequence[Call]) -> None:
        """Does nothing until they are hired."""
        if not self._pool:
            return
        new = [call for call in dict.fromkeys(calls) if call not in self._begun]
        for start in range(0, len(new), BATCH):
            batch = new[start : start + BATCH]
            with _told_if_killed():
                future = self._pool.submit(_results, batch)
            self._begun |= {call: (future, i) for i, call in enumerate(batch)}

    def result(self, call: Call) -> Any:
        """None if it was not begun."""
        if call not in self._begun:
            return None
        future, i = self._begun.pop(call)
        with _told_if_killed():
            return future.result()[i]


@contextmanager
def _told_if_killed() -> Iterator[None]:
    from concurrent.futures import BrokenExecutor

    try:
        yield
    except BrokenExecutor:
        message = "a process that was sharing the work was killed, perhaps for want of memory"
        raise Stopped(Problem("error", Where("", 0), message, "Build again.")) from None
