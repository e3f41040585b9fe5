"""A problem is a value: where it is, what is wrong and what to do."""

from collections.abc import Callable, Iterable
from difflib import get_close_matches
from typing import Any, Literal, NamedTuple


class Where(NamedTuple):
    file: str
    line: int = 1


FieldPath = tuple[str | int, ...]  # The keys, and places in lists, that lead to a value.


class Need(NamedTuple):
    """A field that the rules call for, with what the DM must know to give it."""

    key: str
    dc: int | None = None
    modifier: int = 0  # What the house rule adds to the roll.
    fits: Callable[[Any], bool] | None = None  # For an injury, whether one of the catalogue may be given.
    dice: Any = None  # The Dice that decide it, if they are not a d20.


class Problem(NamedTuple):
    level: Literal["error", "warning"]
    where: Where
    message: str
    remedy: str = ""
    kind: str = ""  # Warnings of one kind are counted once a few have been shown.
    command: str = ""  # The remedy on a command line, if `remedy` is only right in a file.
    field: FieldPath = ()  # Within its event or header, if it is known.
    need: Need | None = None  # If all that is wrong is that this is missing.


class Refusal(Exception):
    """A mistake of the user's. Whoever catches it knows the file, and finds the line from `line` or `field`."""

    def __init__(
        self,
        message: str,
        remedy: str = "",
        *,
        line: int = 0,
        field: FieldPath = (),
        command: str = "",
        need: Need | None = None,
    ) -> None:
        super().__init__(message)
        self.message = message
        self.remedy = remedy
        self.line = line
        self.field = field
        self.command = command
        self.need = need

    def at(self, where: Where) -> Problem:
        place = Where(where.file, self.line or where.line)
        return Problem("error", place, self.message, self.remedy, "", self.command, self.field, self.need)


class Stopped(Exception):
    """Errors were found, so nothing may be written."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = problems


def has_errors(problems: Iterable[Problem]) -> bool:
    return any(problem.level == "error" for problem in problems)


def distinct(problems: Iterable[Problem]) -> list[Problem]:
    """One of each that reads the same, whichever field of its line it is about."""
    return list(dict.fromkeys(problem._replace(field=(), need=None) for problem in problems))


def did_you_mean(typed: str, known: Iterable[str], otherwise: str = "") -> str:
    spellings = {name.casefold(): name for name in known}
    close = get_close_matches(typed.casefold()[:80], spellings, n=1, cutoff=0.7)
    return f'Did you mean "{spellings[close[0]]}"?' if close else otherwise


def is_one_slip_from(typed: str, meant: str) -> bool:
    """Whether one letter is missing, extra or swapped with the next. In a long word, it may also be a wrong one.

    The first letter must be right, and short words never count: too many of those are other words.
    """
    if typed == meant or typed[:1] != meant[:1] or len(meant) < 4 or abs(len(typed) - len(meant)) > 1:
        return False
    at = 0
    while typed[at : at + 1] == meant[at : at + 1]:
        at += 1
    if len(typed) < len(meant):
        return typed[at:] == meant[at + 1 :]
    if len(typed) > len(meant):
        return typed[at].isalpha() and typed[at + 1 :] == meant[at:]
    is_swapped = typed[at : at + 2] == meant[at : at + 2][::-1] and typed[at + 2 :] == meant[at + 2 :]
    return is_swapped or (len(meant) > 5 and typed[at + 1 :] == meant[at + 1 :])
