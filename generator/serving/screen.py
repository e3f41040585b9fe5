"""What `serve` is showing now, and the wait for that to change."""

import secrets
import threading
from collections.abc import Mapping
from concurrent.futures import Future
from typing import Any, NamedTuple

from generator.output import Content


class Showing(NamedTuple):
    site: Mapping[str, Content]
    search: Future[dict[str, Content]] | None = None
    error: str = ""
    sub_path: str = "/"  # Of the public address, which the 404 page's links begin with.
    unwritten: str = ""  # Why site/ can't be written.
    warnings: str = ""
    warning_count: int = 0

    @property
    def alert(self) -> tuple[str, str] | None:
        """A headline for everyone, and details for the DM."""
        if self.error and not self.site:
            return "The site could not be built. There is nothing to show until the error is fixed.", self.error
        if self.error:
            return "The site could not be built. This is the last good one, until the error is fixed.", self.error
        if self.unwritten:
            return "The site/ folder could not be written, so it may still hold what is now hidden.", self.unwritten
        return None


class Screen:
    def __init__(self) -> None:
        self.now = "", Showing({})  # With its version.
        self._news = threading.Condition()

    def show(self, showing: Showing) -> None:
        with self._news:
            self.now = secrets.token_hex(4), showing
            self._news.notify_all()

    def amend(self, **changes: Any) -> None:
        with self._news:
            self.show(self.now[1]._replace(**changes))

    def version_after(self, version: str, timeout: float) -> str:
        """Waits for another version than this one, and gives the present one either way."""
        with self._news:
            self._news.wait_for(lambda: self.now[0] != version, timeout)
            return self.now[0]
