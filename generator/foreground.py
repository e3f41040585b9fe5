"""Lets work that nobody is waiting for stand aside. Python's threads share one core, so it would slow the rest."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

LULL = 0.15  # Seconds. A form's answer is followed at once by a request for the next page.
LONGEST_WAIT = 3.0


class Foreground:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._waiting = 0
        self._quiet_from = 0.0

    @contextmanager
    def busy(self) -> Iterator[None]:
        with self._lock:
            self._waiting += 1
        try:
            yield
        finally:
            with self._lock:
                self._waiting -= 1
                self._quiet_from = time.monotonic() + LULL

    def give_way(self) -> None:
        """Returns once there is a lull, or at last without one."""
        give_up = time.monotonic() + LONGEST_WAIT
        while (self._waiting or time.monotonic() < self._quiet_from) and time.monotonic() < give_up:
            time.sleep(0.02)
