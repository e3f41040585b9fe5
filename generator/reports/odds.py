"""The answer to `odds`."""

from generator.problems import Refusal
from generator.reports.injuries.challenge import challenge_odds
from generator.reports.injuries.lasting import TwoStepReport, lasting_odds
from generator.reports.injuries.report import Odds
from generator.reports.standing import standing_of
from generator.rules.chronicle import Chronicle
from generator.rules.engine.character import Character
from generator.rules.injuries.challenge import Challenges
from generator.rules.injuries.checks import Care


def recovery_odds(chronicle: Chronicle, patient: Character, care: Care) -> Odds:
    if Challenges in chronicle.preset.kinds:
        return challenge_odds(patient, care)
    if care.at or care.nature:
        message = f"neither the place nor Nature matters under {chronicle.preset.name}"
        raise Refusal(message, "Leave out --at and --nature.")
    reports = standing_of(chronicle, patient, with_odds=True).injuries
    return lasting_odds(chronicle.game, patient, [it for it in reports if isinstance(it, TwoStepReport)], care)
