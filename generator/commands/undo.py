"""`log --undo`."""

from datetime import date
from pathlib import Path

from generator.problems import Refusal, Stopped, Where
from generator.reading.headers.frontmatter import split
from generator.reading.read import read
from generator.reports.replaying import chronicle_of
from generator.terminal import say
from generator.writing.commit import Changed, bytes_of, commit, keeps_changing, taking_turns
from generator.writing.difference import difference, shown
from generator.writing.mistakes import unsaved_problems
from generator.writing.undo import forget_last_write, is_undone, last_write, undone


def undo(root: Path, today: date | None, *, dry_run: bool) -> None:
    with taking_turns(root):
        write = last_write(root)
        now = bytes_of(root / write.file)
        if now is not None:
            _refuse_unreadable(write.file, now)
        if is_undone(write, now):
            if not dry_run:
                forget_last_write(root)
            raise Refusal(f"the last write is no longer in {write.file}", "Run this again to undo the one before it.")
        if now is None:
            raise Refusal(f"{write.file} has been moved or deleted", "Put it back, or take the lines out by hand.")
        data = undone(write, now)
        try:
            chronicle_of(read(root, today, stories=False, unsaved={write.file: data}))
        except Stopped as stopped:
            problems = unsaved_problems(stopped.problems, write.file, now, data, lambda problem: False)
            say("Nothing was undone, since the campaign would have an error without those lines.", err=True)
            raise Stopped(*problems) from None
        is_empty = write.leaves_nothing(data)
        if not dry_run:
            try:
                commit(root / write.file, now, None if is_empty else data)
            except Changed:
                raise keeps_changing() from None
            forget_last_write(root)
    say(f"Nothing was written. This would go from {write.file}:" if dry_run else f"Took out of {write.file}:")
    change = difference(*write.texts)
    say("\n".join(shown(change.come)))
    if change.gone:
        say("\n".join(["And this would come back:" if dry_run else "Put back:", *shown(change.gone)]))
    if is_empty and not dry_run:
        say("That was all of the entry, so its file is gone too.")


def _refuse_unreadable(file: str, data: bytes) -> None:
    try:
        split(data)
    except Refusal as refusal:
        raise Stopped(refusal.at(Where(file))) from None
