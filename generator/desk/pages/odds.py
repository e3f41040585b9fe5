"""Each patient's odds under the present plan of care, or under another. Nothing is written."""

from typing import NamedTuple

from werkzeug.datastructures import MultiDict

from generator.desk.controls import Control, Values
from generator.desk.sending import problems_of
from generator.desk.view import View
from generator.problems import Problem, Refusal
from generator.reading.fields.names import ANYONE, PLACE, Group
from generator.reading.headers.names import AlreadyReported
from generator.reading.headers.nodes import Node
from generator.reading.headers.reader import Reader
from generator.reports.injuries.report import Odds
from generator.reports.odds import recovery_odds
from generator.rules.engine.character import Character
from generator.rules.injuries.checks import SKILLS, Aider, Care, companions
from generator.rules.injuries.plans import present_care
from generator.rules.injuries.rounds import challenge_of
from generator.rules.injuries.staged import StagedInjury

_AID = [Control(f"aid.{skill}", Group(ANYONE), skill) for skill in SKILLS]


class Patient(NamedTuple):
    name: str
    controls: list[Control]
    helpers: list[str]
    values: Values
    is_asked: bool  # The plan is the DM's own, and not the present one.
    odds: list[Odds]
    problems: list[Problem]


def page(view: View) -> dict[str, object]:
    patients = []
    for character in view.trial.chronicle.game.active():
        challenge = challenge_of(character)
        has_rolls = any(isinstance(injury, StagedInjury) for injury in character.injuries)
        if has_rolls or (challenge and not challenge.fit_on):
            patients.append(_patient(view, character))
    return {"patients": patients}


def _patient(view: View, character: Character) -> Patient:
    chronicle = view.trial.chronicle
    challenge = challenge_of(character)
    present = present_care(challenge)._replace(at=challenge.place) if challenge else Care()
    controls = [Control("heal", ANYONE, "Heal"), *_AID[:2]]
    if challenge:
        controls = [Control("at", PLACE, "Where"), controls[0], Control("nature", ANYONE, "Nature"), *_AID]
    is_asked = view.query.get("who") == character.name
    values = view.query if is_asked else _values(present)
    helpers = [companion.name for companion in companions(chronicle.game, character)]
    patient = Patient(character.name, controls, helpers, values, is_asked, [], [])
    try:
        care = _care(Reader("", view.campaign.glossary), values, present) if is_asked else present
        return patient._replace(odds=[it for it in recovery_odds(chronicle, character, care) if it.rows])
    except Refusal as refusal:
        return patient._replace(problems=problems_of(refusal))
    except AlreadyReported:
        return patient._replace(problems=problems_of(Refusal("a file for one of these names has a fault")))


def _values(care: Care) -> Values:
    values: Values = MultiDict(
        {"at": care.at.name if care.at else "", "heal": care.heal or "", "nature": care.nature or ""}
    )
    for aider in care.aid:
        values.add(f"aid.{aider.check}", aider.name)
    return values


def _care(reader: Reader, values: Values, present: Care) -> Care:
    """A helper who aids now with another skill keeps it."""

    def person(typed: str) -> str | None:
        return ANYONE.read(reader, Node(typed, 0)) if typed else None

    skills = {(aider.check, aider.name): aider.skill for aider in present.aid}
    aid = []
    for check in SKILLS:
        for name in filter(None, map(person, values.getlist(f"aid.{check}"))):
            aid.append(Aider(check, name, skills.get((check, name), check)))
    at = PLACE.read(reader, Node(values["at"], 0)) if values.get("at") else None
    return Care(person(values.get("heal", "")), person(values.get("nature", "")), tuple(aid), at)
