"""What dropping to 0 hit points today would mean, for `odds --fall` and the rules page."""

from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from generator.language.locale import Locale
from generator.problems import Refusal
from generator.reports.injuries.care import care_text
from generator.reports.injuries.report import Odds, number
from generator.reports.tables import MOST_FALLERS, has_odds_of_a_fall, table_fall_odds
from generator.rules.dice.difficulty import Safety
from generator.rules.dice.rolls import Result, total
from generator.rules.engine.character import Character
from generator.rules.engine.game import Game
from generator.rules.falling.examination import examiners_bonus
from generator.rules.falling.forecasts import Fall, fall_of, result_chances
from generator.rules.injuries.checks import Care, UnknownSkill, able, companions, refuse_bad_care
from generator.rules.injuries.rounds import known_safety, recovery_dc
from generator.telling.injuries import severity_text


class Faller(NamedTuple):
    name: str
    examiner: str  # Empty if nobody trained is at hand.
    falls: list[Fall]  # One for each degree of safety.


class Falls(NamedTuple):
    untrained: dict[str, Fraction]  # The chance of each result.
    trained: dict[str, Fraction]
    company: list[Faller]


def company_falls(game: Game) -> Falls | None:
    if not game.falling.examines:
        return None
    company = []
    for character in game.active()[:MOST_FALLERS]:
        examiner = next((c for c in companions(game, character) if total(examiners_bonus(game.rules, c)) > 0), None)
        bonus = game.rules.examiner_bonus if examiner else 0
        with suppress(UnknownSkill):
            falls = [fall_of(game, character, bonus, Care(), safety) for safety in Safety]
            company.append(Faller(character.name, examiner.name if examiner else "", falls))

    def chances(bonus: int) -> dict[str, Fraction]:
        return {result.value: chance for result, chance in result_chances(game.rules, bonus).items()}

    return Falls(chances(0), chances(game.rules.examiner_bonus), company)


def fall_odds(game: Game, character: Character, care: Care, examiner: str | None, hp: int) -> Odds:
    if game.falling.examines:
        return _examined_odds(game, character, care, examiner)
    if not has_odds_of_a_fall(game):
        message = f"--fall is for the Mortal Wounds roll or a `fall_table`, and {game.preset.name} has neither here"
        raise Refusal(message, "To try a table, add --amend rules=none --amend fall_table=…")
    return table_fall_odds(game, character, hp)


def _examined_odds(game: Game, character: Character, care: Care, examiner: str | None) -> Odds:
    if examiner == character.name:
        raise Refusal(f"{examiner} is the patient, and can't make the examination", "Name a companion.")
    refuse_bad_care(game, character, care)
    if not care.at:
        raise Refusal("the place of recovery sets the DC", "Add --at with a place, or with unsafe, camp or town.")
    safety = known_safety(game, care.at)
    bonus = total(examiners_bonus(game.rules, able(game, examiner))) if examiner else 0
    fall = fall_of(game, character, bonus, care, safety)
    dc = recovery_dc(game, safety, character)
    english = Locale(game.terms)
    percent = english.percent
    about = english.about
    dead = fall.branches[Result.DEAD].chance
    out = f" One who lives is out for {about(fall.mean_weeks, 'week')} on average." if fall.mean_weeks else ""
    title = (
        f"If {character.name} falls: {percent(fall.survive)} to live, {percent(dead)} to die on the spot "
        f"and {percent(fall.die_in_recovery)} to die in recovery.{out}\n"
        f"Examined by {examiner or 'someone untrained'}. {care_text(dc, care.at, care, english)}"
    )
    rows = [
        (severity_text(result.value, english), percent(chance), percent(survive), about(weeks, "week") if weeks else "")
        for result, (chance, survive, weeks) in fall.branches.items()
    ]
    facts: dict[str, object] = {
        "survive": number(fall.survive),
        "mean_weeks": number(fall.mean_weeks),
        "die_in_recovery": number(fall.die_in_recovery),
        "results": {result.value: number(branch.chance) for result, branch in fall.branches.items()},
    }
    return Odds(title, ("Result", "Chance", "Then lives", "Out for"), rows, facts)
