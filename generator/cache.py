"""What one build remembers for the next. Whoever runs the builds owns it, and passes it in."""

from collections.abc import Callable, Hashable, Iterable
from typing import Any, TypeVar, TypeVarTuple

from generator.shelf import Shelf
from generator.workers import Workers

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


class Cache:
    """It holds only results of pure functions, by their arguments, so nothing in it can go stale."""

    def __init__(self, shelf: Shelf | None = None) -> None:
        self.shelf = shelf  # Never for the DM's view.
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

    def begin(self, function: Callable[[*Arguments], object], calls: Iterable[tuple[*Arguments]]) -> None:
        """Let the workers, if any are hired, make these calls before they are asked for."""
        if self.workers.are_hired:
            keys = ((function, *arguments) for arguments in calls)
            self.workers.begin([key for key in keys if self.get(*key) is None])

    def get(self, *key: Any) -> Any:
        if key not in self._used and key in self._earlier:
            self._used[key] = self._earlier[key]
        return self._used.get(key)

    def sweep(self) -> None:
        """Forget whatever has not been used since the last sweep."""
        self._used, self._earlier = {}, self._used
