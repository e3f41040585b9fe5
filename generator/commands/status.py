"""`status`: who can play, then what is due."""

from datetime import date
from pathlib import Path

import click

from generator.reading.read import read
from generator.reports.briefing import Briefing
from generator.reports.chat import chat_post
from generator.reports.replaying import brief
from generator.reports.sections import dateline, sections_of
from generator.reports.standing import Standing
from generator.site.never_publish import refuse_forbidden
from generator.terminal import report, say


def status(root: Path, today: date | None, *, as_json: bool, chat: bool) -> None:
    # These two are for the players. A stray #secret in a story may mean that its whole entry was to be hidden.
    briefing = brief(read(root, today, stories=as_json or chat))
    report(root, briefing.warnings)
    if as_json:
        click.echo(briefing.as_json(), nl=False)
        return
    if chat:
        post = chat_post(briefing)
        refuse_forbidden(briefing.campaign, post)
        say(post)
        return
    from generator.commands.tables import print_table

    say(f"{briefing.headline}\n{dateline(briefing)}")
    for title, lines in sections_of(briefing):
        say("\n  ".join([f"\n{title}", *lines]))
    if briefing.roster:
        say()
        headings: tuple[str, ...] = ("Name", "Level", "HP", "Surges", "Place", "State")
        table = [headings, *(_row(briefing, standing) for standing in briefing.roster.values())]
        if not briefing.chronicle.game.falling.is_fourth_edition:
            surges = headings.index("Surges")
            table = [row[:surges] + row[surges + 1 :] for row in table]
        print_table(table[0], table[1:])


def _row(briefing: Briefing, standing: Standing) -> tuple[str, ...]:
    c = standing.character
    surges = "" if c.surges is None else f"{c.surges}/{c.max_surges}"
    return c.name, str(c.level), f"{c.hp}/{c.max_hp}", surges, c.place.name if c.place else "", briefing.state(standing)
