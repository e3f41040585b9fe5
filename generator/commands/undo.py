"""`log --undo`."""

from datetime import date
from pathlib import Path

from generator.problems import Refusal, Stopped
from generator.reading.read import read
from generator.reports.replaying import chronicle_of
from generator.terminal import say
from generator.writing.commit import Changed, bytes_of, commit, keeps_changing, taking_turns
from generator.writing.mistakes import unsaved_problems
from generator.writing.undo import forget_last_write, is_undone, last_write, undone


def undo(root: Path, today: date | None, *, dry_run: bool) -> None:
    with taking_turns(root):
        write = last_write(root)
        now = bytes_of(root / write.file)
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
    say("\n".join(f"| {line}" for line in write.added()))
    if replaced := write.replaced():
        say("\n".join(["In its place, as before:", *(f"| {line}" for line in replaced)]))
    if is_empty and not dry_run:
        say("That was all of the entry, so its file is gone too.")
