"""Problems with a text that is not on disk, put in the terms of the command that made it."""

import re
from collections.abc import Callable, Iterable
from difflib import SequenceMatcher

from generator.problems import Problem, Where
from generator.reading.content.events import VERBS, fields_of_verb
from generator.reports.owed import quoted
from generator.writing.splice import lines_of

NOWHERE = Where("", 0)
# Our own remedies name an event's field as a file has it: "Write `cure: yes`", or "Add `by`".
_AS_YAML = re.compile(r"`([a-z_]+): ([^`{}]+)`|(?<=^Add )`([a-z_]+)`")
_A_LIST = re.compile(r"(?<=[n:] )\[([\w, -]+)\](?=\.)")  # As in "as in [Brann, Sela]."


def in_command_terms(problem: Problem) -> Problem:
    """A problem with what was typed on the command line. It has no place in a file."""
    remedy = _A_LIST.sub(lambda found: found[1].replace(", ", ","), _AS_YAML.sub(_as_a_word, problem.remedy))
    message = _AS_YAML.sub(_as_a_word, problem.message)
    return problem._replace(where=NOWHERE, message=message, remedy=problem.command or remedy)


def _as_a_word(field: re.Match[str]) -> str:
    key = field[1] or field[3]
    if not any(key in fields_of_verb(verb) for verb in VERBS):
        return field[0]
    return f"`{key}={quoted(field[2]) if field[2] and field[2] != '…' else '…'}`"


def unsaved_problems(
    problems: Iterable[Problem], file: str, saved: bytes, unsaved: bytes, is_ours: Callable[[Problem], bool]
) -> list[Problem]:
    """The errors, each at its line in the file as it is saved, or in the command's terms if it has no such line."""
    kept = SequenceMatcher(None, lines_of(unsaved), lines_of(saved), autojunk=False).get_matching_blocks()
    saved_line = {block.a + n + 1: block.b + n + 1 for block in kept for n in range(block.size)}

    def as_saved(mention: re.Match[str]) -> str:
        line = saved_line.get(int(mention[1]))
        return f"at {file}:{line}" if line else "that you are logging"

    errors = []
    for found in problems:
        if found.level != "error":
            continue
        problem = found._replace(message=re.sub(rf"at {re.escape(file)}:(\d+)", as_saved, found.message))
        if problem.where.file != file:
            errors.append(problem)
        elif is_ours(problem) or problem.where.line not in saved_line:
            errors.append(in_command_terms(problem))
        else:
            where = Where(file, saved_line[problem.where.line])
            errors.append(problem._replace(where=where, remedy=problem.command or problem.remedy))
    return errors
