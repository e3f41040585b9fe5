"""The `exclude` setting: paths and globs under content/ that are never read."""

import re
from fnmatch import fnmatchcase

from generator.markup.syntax import folded


class Exclusions:
    def __init__(self, patterns: tuple[str, ...]) -> None:
        self.patterns = {pattern: _steps(pattern) for pattern in patterns}
        self.used: set[str] = set()
        self.paths: list[str] = []  # The files and folders that were left out.

    def excludes(self, path: str) -> bool:
        names = folded(path).split("/")[1:]
        matching = {pattern for pattern, steps in self.patterns.items() if _matches(steps, names)}
        if matching:
            self.used |= matching
            self.paths.append(path)
        return bool(matching)

    @property
    def unused(self) -> list[str]:
        """Patterns that matched nothing, and weren't kept from it by another that took their whole folder."""
        left_out = tuple(folded(f"{path.removeprefix('content/')}/") for path in self.paths)
        return [
            pattern
            for pattern in self.patterns
            if pattern not in self.used and not folded(pattern).startswith(left_out)
        ]


def _steps(pattern: str) -> list[str]:
    steps = folded(pattern).split("/")
    # As in .gitignore, a glob with no folder counts at any depth.
    return ["**", *steps] if len(steps) == 1 and any(sign in pattern for sign in "*?") else steps


def _matches(steps: list[str], names: list[str]) -> bool:
    taken = {0}  # How many of the names the steps so far can have matched.
    for step in steps:
        if step == "**":
            taken = set(range(min(taken, default=len(names) + 1), len(names) + 1))
        else:
            taken = {n + 1 for n in taken if n < len(names) and _fits(names[n], step)}
    return len(names) in taken


def _fits(name: str, step: str) -> bool:
    """Brackets are the name's own, as in "[Arc 2] The Fen", unless they hold digits or ranges. A page needs no .md."""
    globs = (step.replace("[", "[[]"), re.sub(r"\[(?!!?(?:\w-\w|\d)+\])", "[[]", step))
    return any(fnmatchcase(typed, glob) for typed in (name, name.removesuffix(".md")) for glob in globs)
