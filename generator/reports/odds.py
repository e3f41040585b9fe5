"""The answer to `odds`."""

from generator.problems import Refusal
from generator.reports.injuries.challenge import challenge_odds
from generator.reports.injuries.report import Odds
from generator.reports.injuries.staged import TwoStepReport, lasting_odds
from generator.reports.standing import standing_of
from generator.rules.chronicle import Chronicle
from generator.rules.engine.character import Character
from generator.rules.injuries.challenge import Challenges
from generator.rules.injuries.checks import Care
from generator.rules.injuries.rounds import challenge_of


def recovery_odds(chronicle: Chronicle, patient: Character, care: Care) -> list[Odds]:
    """The odds of the recovery challenge, and of the injuries with checks of their own."""
    game = chronicle.game
    found = []
    if Challenges in game.preset.kinds or challenge_of(patient):
        found.append(challenge_odds(patient, care))
    elif care.at or care.nature:
        raise Refusal(
            f"neither the place nor {game.terms.skill('nature')} matters under {game.preset.name}",
            "Leave out --at and --nature.",
        )
    reports = [it for it in standing_of(chronicle, patient, with_odds=True).injuries if isinstance(it, TwoStepReport)]
    if reports or not found:
        found.append(lasting_odds(game, patient, reports, care))
    return found


def side_by_side(before: Odds, after: Odds) -> Odds:
    """A figure that an amendment changes is shown as old → new."""
    old = {row[0]: row for row in before.rows}
    new = {row[0]: row for row in after.rows}
    blank = ("–",) * len(after.columns)
    rows = []
    for key in old | new:
        cells = zip(old.get(key, blank)[1:], new.get(key, blank)[1:], strict=True)
        rows.append((key, *(was if was == now else f"{was or '–'} → {now or '–'}" for was, now in cells)))
    return after._replace(title=f"As the rules stand\n{before.title}\n\nAs amended\n{after.title}", rows=rows)
