"""A problem is a value: where it is, what is wrong and what to do."""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import Literal, NamedTuple


class Where(NamedTuple):
    file: str
    line: int = 1


class Problem(NamedTuple):
    level: Literal["error", "warning"]
    where: Where
    message: str
    remedy: str = ""
    kind: str = ""  # Warnings of one kind are counted once a few have been shown.


class Refusal(Exception):
    """A mistake of the user's. Whoever catches it knows the file, and finds the line from `line` or `field`."""

    def __init__(self, message: str, remedy: str = "", *, line: int = 0, field: tuple[str | int, ...] = ()) -> None:
        super().__init__(message)
        self.message = message
        self.remedy = remedy
        self.line = line
        self.field = field

    def at(self, where: Where) -> Problem:
        return Problem("error", Where(where.file, self.line or where.line), self.message, self.remedy)


class Stopped(Exception):
    """Errors were found, so nothing may be written."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = problems


def has_errors(problems: Iterable[Problem]) -> bool:
    return any(problem.level == "error" for problem in problems)


def did_you_mean(typed: str, known: Iterable[str], otherwise: str = "") -> str:
    spellings = {name.casefold(): name for name in known}
    close = get_close_matches(typed.casefold()[:80], spellings, n=1, cutoff=0.7)
    return f'Did you mean "{spellings[close[0]]}"?' if close else otherwise
