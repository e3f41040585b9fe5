"""`log --undo`."""

from datetime import date
from pathlib import Path

from generator.reading.read import read
from generator.reports.replaying import brief
from generator.telling.narrator import Outcome
from generator.terminal import say
from generator.words import full_date
from generator.writing.commit import taking_turns
from generator.writing.difference import difference, shown
from generator.writing.taking_back import StillNeeded, take_back


def undo(root: Path, today: date | None, *, dry_run: bool) -> None:
    later_deaths: list[Outcome] = []

    def replays(file: str, data: bytes) -> None:
        briefing = brief(read(root, today, stories=False, unsaved={file: data}))
        later_deaths[:] = briefing.deaths_since_the_last_entry

    try:
        with taking_turns(root):
            write, was_all = take_back(root, replays, dry_run=dry_run)
    except StillNeeded:
        say("Nothing was undone, since the campaign would have an error without those lines.", err=True)
        raise
    say(f"Nothing was written. This would go from {write.file}:" if dry_run else f"Took out of {write.file}:")
    change = difference(*write.texts)
    say("\n".join(shown(change.come)))
    if change.gone:
        say("\n".join(["And this would come back:" if dry_run else "Put back:", *shown(change.gone)]))
    if was_all and not dry_run:
        say("That was all of the entry, so its file is gone too.")
    for death in later_deaths:
        say(f"As the log then stands, {death.who[0]} is dead. {death.title} on {full_date(death.day)}.")
