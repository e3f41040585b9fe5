"""What Liquid kept from a Jekyll site's players: {% if false %}, {% if site.dm %}, and the text of a {% capture %}."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

from generator.markup.liquid import STATEMENT
from generator.reading.secrets.labels import Labels, Spot
from generator.reading.secrets.pairs import Span
from generator.reading.secrets.remainder import Fault, Finding, Hidden, Remainder

_STATEMENT = re.compile(STATEMENT)
_WORD = re.compile(r"\"[^\"]*+\"|'[^']*+'|[\w-]++")
_CAMEL = re.compile(r"(?<=[a-z])(?=[A-Z])")
# The name of a switch, such as show_spoilers, hide_spoilers or dm_mode.
_SWITCH = re.compile(
    r"(?:(?:show|is|for|reveal|include|enable)[_-]|(?P<denies>hide|no|not)[_-])?"
    r"(?P<subject>.+?)"
    r"(?:[_-](?:mode|view|build|site|version|edition|enabled|visible|safe|facing))?"
)
_PLAYERS = ("player", "players", "public")
_DENIAL = re.compile(r"!=|== *+(?:false|nil)\b")
_OPENERS = ("if", "unless", "case", "for", "capture")
_BRANCHES = ("elsif", "else", "when")
_TESTS = ("if", "unless", "case", "elsif", "when")


class _Readers(Enum):
    DM = auto()
    PLAYERS = auto()


@dataclass
class _Choice:
    """A statement that has begun, and not yet ended."""

    name: str
    start: int = 0  # Of its present branch.
    marker: str = ""  # What hides that branch.
    hides_the_rest: str = ""  # What hides every later one.


def find_conditions(remainder: Remainder) -> Iterator[Finding]:
    choices: list[_Choice] = []
    for statement in _STATEMENT.finditer(remainder.text):
        name = statement["name"]
        if remainder.in_code(statement.start()):
            continue
        if name in _OPENERS or remainder.labels.is_secret(name, Spot.TYPE):
            choices.append(_Choice(name))
            _begin_branch(choices[-1], statement, remainder.labels)
        elif choices and name in _BRANCHES:
            yield from _end_branch(choices[-1], statement.start())
            _begin_branch(choices[-1], statement, remainder.labels)
        elif choices and name == f"end{choices[-1].name}":
            yield from _end_branch(choices.pop(), statement.end())
    for choice in choices:
        if choice.marker:
            yield Fault(choice.start, "this hidden part is never closed", f"End it with {{% end{choice.name} %}}.")


def _end_branch(choice: _Choice, end: int) -> Iterator[Hidden]:
    if choice.marker:
        yield Hidden(Span(choice.start, end, choice.marker))


def _begin_branch(choice: _Choice, statement: re.Match[str], labels: Labels) -> None:
    choice.start = statement.start()
    choice.marker = choice.hides_the_rest
    name = statement["name"]
    condition = " ".join(statement["arguments"].rstrip("-").split())
    marker = f"{{% {name} {condition} %}}" if condition else f"{{% {name} %}}"
    # Jekyll shows a capture only where it is called for, which may be in the DM's branch, or nowhere.
    if name == "capture" or (name, condition) in (("if", "false"), ("if", "nil"), ("unless", "true")):
        choice.marker = marker
    elif name in _TESTS:
        is_for_the_dm, is_the_rest = _may_be_for_the_dm(name, condition, labels)
        if is_for_the_dm:
            choice.marker = marker
        if is_the_rest:
            choice.hides_the_rest = marker
    elif name not in (*_OPENERS, *_BRANCHES):
        # A plugin's own block with a label for its name, such as {% spoiler %}.
        choice.marker = marker
        choice.hides_the_rest = marker


def _may_be_for_the_dm(name: str, condition: str, labels: Labels) -> tuple[bool, bool]:
    """Whether this branch may be, and whether those after it may be."""
    named = _readers_named(condition, labels)
    if not named:
        return False, False
    is_negated = bool(_DENIAL.search(condition))
    if name == "unless":
        is_negated = not is_negated
    has_several_tests = " and " in condition or " or " in condition
    if _Readers.DM not in named:
        return is_negated, has_several_tests or not is_negated
    if has_several_tests:
        return True, is_negated or _Readers.PLAYERS in named
    return not is_negated, is_negated


def _readers_named(condition: str, labels: Labels) -> set[_Readers]:
    named = set()
    for word in _WORD.findall(condition):
        switch = _SWITCH.fullmatch(_CAMEL.sub("_", word.strip("\"'")).lower())
        if not switch:
            continue
        if labels.is_secret(switch[0], Spot.TYPE):
            named.add(_Readers.DM)
        elif labels.is_secret(switch["subject"], Spot.TYPE):
            named.add(_Readers.PLAYERS if switch["denies"] else _Readers.DM)
        elif switch["subject"] in _PLAYERS:
            named.add(_Readers.DM if switch["denies"] else _Readers.PLAYERS)
    return named
