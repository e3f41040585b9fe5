"""What one build remembers for the next. Whoever runs the builds owns it, and passes it in."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar, TypeVarTuple

from generator.shelf import Shelf

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


class Cache:
    """It holds only results of pure functions, by their arguments, so nothing in it can go stale."""

    def __init__(self, shelf: Shelf | None = None) -> None:
        self.shelf = shelf  # Never for the DM's view.
        self._used: dict[Hashable, Any] = {}
        self._earlier: dict[Hashable, Any] = {}

    def call(self, function: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        result: T | None = self.get(function, *arguments)
        if result is None:
            result = function(*arguments)
            self.put(result, function, *arguments)
        return result

    def get(self, *key: Any) -> Any:
        if key not in self._used and key in self._earlier:
            self._used[key] = self._earlier[key]
        return self._used.get(key)

    def put(self, result: object, *key: Any) -> None:
        self._used[key] = result

    def sweep(self) -> None:
        """Forget whatever has not been used since the last sweep."""
        self._used, self._earlier = {}, self._used
