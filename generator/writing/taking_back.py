"""Undoing the last write, if the campaign can do without it."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from generator.problems import Refusal, Stopped, Where
from generator.reading.headers.frontmatter import split
from generator.writing.commit import Changed, bytes_of, commit, keeps_changing
from generator.writing.mistakes import unsaved_problems
from generator.writing.undo import Write, forget_last_write, is_undone, last_write, undone

Replays = Callable[[str, bytes], object]  # Given a file and its new text, raises Stopped if there would be an error.


class StillNeeded(Stopped):
    """The errors that the campaign would have without the last write."""


class TakenBack(NamedTuple):
    write: Write
    was_all: bool  # Nothing else was in the entry, so its file goes too.


def take_back(root: Path, replays: Replays, *, dry_run: bool = False) -> TakenBack:
    """To be called inside `taking_turns`. Raises Refusal or Stopped, having changed no source."""
    write = last_write(root)
    now = bytes_of(root / write.file)
    if now is not None:
        _refuse_unreadable(write.file, now)
    if is_undone(write, now):
        if not dry_run:
            forget_last_write(root)
        raise Refusal(f"the last write is no longer in {write.file}", "Undo again to take out the one before it.")
    if now is None:
        raise Refusal(f"{write.file} has been moved or deleted", "Put it back, or take the lines out by hand.")
    data = undone(write, now)
    try:
        replays(write.file, data)
    except Stopped as stopped:
        raise StillNeeded(*unsaved_problems(stopped.problems, write.file, now, data, lambda problem: False)) from None
    was_all = write.leaves_nothing(data)
    if not dry_run:
        try:
            commit(root / write.file, now, None if was_all else data)
        except Changed:
            raise keeps_changing() from None
        forget_last_write(root)
    return TakenBack(write, was_all)


def _refuse_unreadable(file: str, data: bytes) -> None:
    try:
        split(data)
    except Refusal as refusal:
        raise Stopped(refusal.at(Where(file))) from None
