"""`odds`."""

import json
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import Any

import click

from generator.problems import Refusal
from generator.reading.fields.names import ANYONE, PLACE, ROSTER_MEMBER
from generator.reading.fields.schema import CHANGES
from generator.reading.headers import nodes
from generator.reading.headers.names import AlreadyReported
from generator.reading.headers.nodes import Node, word
from generator.reading.headers.reader import Reader
from generator.reading.read import read
from generator.reports.falls import fall_odds
from generator.reports.injuries.report import Odds
from generator.reports.odds import recovery_odds, side_by_side
from generator.reports.replaying import chronicle_of
from generator.rules.amendments import Amendments
from generator.rules.injuries.checks import SKILLS, Aider, Care
from generator.terminal import report, say


def odds(
    root: Path,
    who: str,
    at: str | None,
    heal: str | None,
    nature: str | None,
    aid: tuple[str, ...],
    fall: bool,
    examiner: str | None,
    hp: int | None,
    amend: tuple[str, ...],
    as_json: bool,
    today: date | None,
) -> None:
    campaign = read(root, today, stories=False)
    chronicle = chronicle_of(campaign)
    game = chronicle.game
    report(root, [*campaign.warnings, *game.problems])
    reader = Reader("", campaign.glossary)
    patient = game.living(ROSTER_MEMBER.read(reader, Node(who, 0)))
    care = Care(
        heal=ANYONE.read(reader, Node(heal, 0)) if heal else None,
        nature=ANYONE.read(reader, Node(nature, 0)) if nature else None,
        aid=tuple(_aider(reader, typed) for typed in aid),
        at=PLACE.read(reader, Node(at, 0)) if at else None,
    )
    examiner = ANYONE.read(reader, Node(examiner, 0)) if examiner else None

    def work_out() -> list[Odds]:
        return [fall_odds(game, patient, care, examiner, hp or 0)] if fall else recovery_odds(chronicle, patient, care)

    before: dict[tuple[str, ...], Odds] = {}
    if amend:
        with suppress(Refusal):  # The question may make sense only under the amended rules.
            before = {it.columns: it for it in work_out()}
        game.feature(Amendments).amend(_changes(reader, amend))
    found = work_out()
    if as_json:
        click.echo(json.dumps({key: value for it in found for key, value in it.json.items()}))
    else:
        _print([side_by_side(before[it.columns], it) if it.columns in before else it for it in found])


def _print(found: list[Odds]) -> None:
    from generator.commands.tables import print_table

    for i, it in enumerate([it for it in found if it.rows] or found[:1]):
        say(f"\n{it.title}" if i else it.title)
        if it.rows:
            say()
            print_table(it.columns, it.rows)


def _changes(reader: Reader, settings: tuple[str, ...]) -> dict[str, Any]:
    changes: dict[str, Any] = {}
    for typed in settings:
        key, _, value = typed.partition("=")
        outer, _, inner = key.partition(".")
        if not (outer.strip() and value.strip()):
            remedy = "Write KEY=VALUE, as in fatal_failures=4 or successes.grievous=6."
            raise Refusal(f'--amend can\'t be "{typed}"', remedy)
        try:
            read = CHANGES.read(reader, nodes.parse(f"{outer}:\n  {inner}: {value}" if inner else f"{outer}: {value}"))
        except AlreadyReported:
            raise Refusal(f"in --amend, {reader.problems[0].message}", reader.problems[0].remedy) from None
        except Refusal as refusal:
            raise Refusal(f"in --amend, {refusal.message}", refusal.remedy) from None
        for name, new in read.items():
            changes[name] = changes.get(name, {}) | new if isinstance(new, dict) else new
    return changes


def _aider(reader: Reader, typed: str) -> Aider:
    check, name, skill, *extra = *typed.split(":"), "", ""
    terms = reader.glossary.terms
    check = terms.our_key(word(check))
    if check not in SKILLS or not name or any(extra):
        raise Refusal(
            f'--aid can\'t be "{typed}"',
            "Write CHECK:WHO, as in heal:Kest, or add the helper's own skill, as in endurance:Tam:religion.",
        )
    return Aider(check, ANYONE.read(reader, Node(name, 0)), terms.our_key(word(skill or check)).replace("_", " "))
