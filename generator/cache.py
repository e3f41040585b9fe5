"""What one build remembers for the next. Whoever runs the builds owns it, and passes it in."""

from collections.abc import Callable, Hashable
from typing import TYPE_CHECKING, Any, TypeVar, TypeVarTuple

from generator.workers import Workers

if TYPE_CHECKING:
    from generator.disk_cache import DiskCache

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


class Cache:
    """It holds only results of pure functions, by their arguments, so nothing in it can go stale."""

    def __init__(self, disk: "DiskCache | None" = None) -> None:
        self.disk = disk  # Never for the DM's view.
        self.workers = Workers()
        self._used: dict[Hashable, Any] = {}
        self._earlier: dict[Hashable, Any] = {}

    def call(self, function: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        result: T | None = self.get(function, *arguments)
        if result is None:
            result = self.workers.result((function, *arguments))
        if result is None:
            result = function(*arguments)
        self._used[function, *arguments] = result
        return result

    def prefetch(self, function: Callable[[*Arguments], object], *arguments: *Arguments) -> None:
        """Has the workers, if they are started, make a call before it is asked for."""
        if self.get(function, *arguments) is None:
            self.workers.prefetch((function, *arguments))

    def get(self, *key: Any) -> Any:
        if key not in self._used and key in self._earlier:
            self._used[key] = self._earlier[key]
        return self._used.get(key)

    def sweep(self) -> None:
        """Forget whatever has not been used since the last sweep."""
        self._earlier = self._used
        self._used = {}
