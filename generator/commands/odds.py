"""`odds`."""

import json
from datetime import date
from pathlib import Path

import click

from generator.build import chronicle_of
from generator.problems import Refusal
from generator.reading.headers.nodes import Node, word
from generator.reading.headers.schema import RULES_SKILLS, Reader
from generator.reading.read import read
from generator.reports.odds import recovery_odds
from generator.rules.injuries.checks import Aider, Care
from generator.terminal import report, say


def odds(
    root: Path,
    who: str,
    at: str | None,
    heal: str | None,
    nature: str | None,
    aid: tuple[str, ...],
    as_json: bool,
    today: date | None,
) -> None:
    campaign = read(root, today)
    chronicle = chronicle_of(campaign)
    report(root, [*campaign.warnings, *chronicle.game.problems])
    reader = Reader("", campaign.glossary)
    patient = chronicle.game.living(reader.roster_member(Node(who, 0)))
    care = Care(
        heal=reader.anyone(Node(heal, 0)) if heal else None,
        nature=reader.anyone(Node(nature, 0)) if nature else None,
        aid=tuple(_aider(reader, typed) for typed in aid),
        at=reader.place(Node(at, 0)) if at else None,
    )
    found = recovery_odds(chronicle, patient, care)
    if as_json:
        click.echo(json.dumps(found.json))
        return
    from generator.commands.tables import print_table

    say(found.title)
    if found.rows:
        say()
        print_table(found.columns, found.rows)


def _aider(reader: Reader, typed: str) -> Aider:
    check, name, skill, *extra = *typed.split(":"), "", ""
    if word(check) not in RULES_SKILLS or not name or any(extra):
        raise Refusal(
            f'--aid can\'t be "{typed}"',
            "Write CHECK:WHO, as in heal:Kest, or add the helper's own skill, as in endurance:Tam:religion.",
        )
    return Aider(word(check), reader.anyone(Node(name, 0)), word(skill or check).replace("_", " "))
