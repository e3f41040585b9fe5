"""Other processes, which take a share of the work when there is much of it."""

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, Self, TypeVar

from generator.problems import Problem, Refusal, Stopped, Where

if TYPE_CHECKING:
    from concurrent.futures import Future, ProcessPoolExecutor

T = TypeVar("T")
Call = tuple[Any, ...]  # A function, and then its arguments.

WORTH_A_POOL = 150_000  # Characters of Markdown. Below this, starting processes costs more than it saves.
MOST_WORKERS = 6
BATCH = 32  # Calls.


def cores() -> int:
    return min(os.cpu_count() or 1, MOST_WORKERS)


def can_fork() -> bool:
    """Whether workers can be forked, which is far quicker than starting them, and safe only with no other thread."""
    return sys.platform == "linux" and threading.active_count() == 1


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
    """A pool of processes. It has none until `start`, and they stop at the end of a `with` block."""

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._batch: list[Call] = []
        self._sent: dict[Call, tuple[Future[list[Any]], int]] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)
        self._pool = None
        self._batch.clear()
        self._sent.clear()

    def start(self) -> None:
        import multiprocessing
        from concurrent.futures import ProcessPoolExecutor

        if not self._pool and cores() > 1:
            context = multiprocessing.get_context("fork" if can_fork() else "spawn")
            self._pool = ProcessPoolExecutor(cores(), context, _begin_work)

    def map(self, function: Callable[..., T], *arguments: Iterable[Any]) -> list[T]:
        """The results in order. The workers begin while the later arguments are still being made."""
        if not self._pool:
            return list(map(function, *arguments))
        with _told_if_killed():
            return list(self._pool.map(function, *arguments, chunksize=BATCH))

    def prefetch(self, call: Call) -> None:
        """Has a worker make a call before its result is asked for, if there are any workers."""
        if self._pool and call not in self._sent:
            self._batch.append(call)
        if len(self._batch) == BATCH:
            self._send()

    def result(self, call: Call) -> Any:
        """The result of a prefetched call, or None for any other."""
        if call in self._batch:
            self._send()
        if call not in self._sent:
            return None
        future, index = self._sent.pop(call)
        with _told_if_killed():
            return future.result()[index]

    def _send(self) -> None:
        assert self._pool
        with _told_if_killed():
            future = self._pool.submit(_results, self._batch)
        self._sent |= {call: (future, index) for index, call in enumerate(self._batch)}
        self._batch = []


@contextmanager
def _told_if_killed() -> Iterator[None]:
    from concurrent.futures import BrokenExecutor

    try:
        yield
    except BrokenExecutor:
        message = "a process that was sharing the work was killed, perhaps for want of memory"
        raise Stopped(Problem("error", Where("", 0), message, "Build again.")) from None
