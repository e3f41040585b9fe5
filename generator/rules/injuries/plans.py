"""Plans of care for a challenge: the present one, the others that the company could manage, and the safest."""

from datetime import date
from fractions import Fraction
from itertools import accumulate
from typing import NamedTuple

from generator.rules.dice.aid import MOST_HELPERS, AidRule, bonuses, success_chance
from generator.rules.dice.difficulty import Safety
from generator.rules.engine.character import Character, Slot
from generator.rules.engine.clock import WEEK
from generator.rules.engine.game import Game
from generator.rules.engine.log import Check
from generator.rules.injuries.checks import (
    SKILLS,
    Aider,
    Care,
    Lack,
    UnknownSkill,
    companions,
    hindrance_warning,
    is_elsewhere,
    modifier,
    planned_bonuses,
)
from generator.rules.injuries.rounds import Challenge, recovery_dc
from generator.rules.injuries.tally import NO_CHALLENGE, Forecast, forecast
from generator.rules.injuries.waiting import WaitingAid


class Week(NamedTuple):
    number: int
    due: date
    back: Fraction  # The chance of each by then.
    dead: Fraction


class Plans(NamedTuple):
    forecasts: dict[Care, dict[Safety, Forecast | None]]  # None where a skill is unknown.
    present: Care
    safest: tuple[Care, Safety]
    lacks: tuple[Lack, ...]  # What the DM must add before those are known.


def present_checks(challenge: Challenge) -> dict[str, Check]:
    """Last week's checks, overlaid with this week's so far, less the helpers who can no longer help."""
    game = challenge.game
    patient = challenge.bearer

    def can_help(name: str | None) -> bool:
        if name is None:
            return True
        helper = game.people[name]
        if helper.status in ("dead", "retired", "down"):
            return False
        return helper is patient or not (hindrance_warning(game, helper) or is_elsewhere(game, helper, patient))

    still_open = (challenge.open_week, *challenge.under_way)
    ended = [week for week in challenge.rounds if week < challenge.week and week not in still_open]
    checks: dict[str, Check] = {}
    for week in sorted(challenge.rounds):
        if week >= max(ended, default=0):
            checks |= challenge.rounds[week]
    return {
        skill: Check(by=check.by, aid=tuple(aid for aid in check.aid if aid.roll and can_help(aid.by)))
        for skill in SKILLS
        if (check := checks.get(skill)) and (skill == "endurance" or can_help(check.by))
    }


def present_care(challenge: Challenge) -> Care:
    checks = present_checks(challenge)
    aid = tuple(
        Aider(skill, aid.by, challenge.game.terms.our_skill(aid.skill or skill))
        for skill, check in checks.items()
        for aid in sorted(check.aid, key=lambda aid: aid.by or "")
        if aid.by
    )
    rollers = {skill: check.by for skill, check in checks.items()}
    return Care(rollers.get("heal"), rollers.get("nature"), aid)


def _first_round(challenge: Challenge, care: Care) -> int:
    week, _ = challenge.next_round(_rollers(challenge.bearer, care))
    return week


def _rollers(patient: Character, care: Care) -> dict[str, str]:
    """Who makes each check of a plan, in their order."""
    return {skill: name for skill, name in zip(SKILLS, (patient.name, care.heal, care.nature), strict=True) if name}


def weekly_chances(game: Game, patient: Character, care: Care, safety: Safety) -> tuple[Fraction, ...]:
    dc = recovery_dc(game, safety, patient).value
    return tuple(
        success_chance(modifier(game, game.people[name], skill), dc, planned_bonuses(game, care, skill))
        for skill, name in _rollers(patient, care).items()
    )


def _chances_left(challenge: Challenge, week: int, care: Care, safety: Safety) -> tuple[Fraction, ...]:
    """The chances of the checks that a round still lacks, with the aid that is waiting for them."""
    game = challenge.game
    dc = recovery_dc(game, safety, challenge.bearer).value
    chances = []
    for skill, name in _rollers(challenge.bearer, care).items():
        if skill not in challenge.rounds.get(week, ()):
            waiting = game.feature(WaitingAid).fitting(Slot(challenge, week, skill), Check(by=name))
            aid = planned_bonuses(game, care, skill, [it.rolled for it in waiting])
            chances.append(success_chance(modifier(game, game.people[name], skill), dc, aid))
    return tuple(chances)


def chances_of(challenge: Challenge, care: Care, safety: Safety) -> Forecast:
    """The forecast's rounds count from the first in which this plan has a check to make."""
    if challenge.tally.won:
        return NO_CHALLENGE
    begun = range(_first_round(challenge, care), max(challenge.week, *challenge.rounds, 0) + 1)
    first = tuple(_chances_left(challenge, week, care, safety) for week in begun)
    return forecast(challenge.tally, weekly_chances(challenge.game, challenge.bearer, care, safety), first)


def week_by_week(challenge: Challenge, care: Care, chances: Forecast) -> list[Week]:
    """The rounds that are overdue will be rolled today at the soonest, so they share a line."""
    totals = zip(accumulate(chances.won), accumulate(chances.lost), strict=True)
    weeks: list[Week] = []
    for week, (back, dead) in enumerate(totals, _first_round(challenge, care)):
        due = max(challenge.week_ends(week), challenge.game.today)
        if weeks and weeks[-1].due == due == challenge.game.today:
            weeks.pop()
        weeks.append(Week(week, due, back, dead))
    return weeks


def weeks_to_go(challenge: Challenge, care: Care, chances: Forecast) -> Fraction | None:
    """For a patient who lives, the mean time from today until they are fit. Plans are compared by this."""
    if not chances.survive:
        return None
    clock = challenge.game.clock
    today = challenge.game.today
    passed = clock.between(challenge.since, today)
    rounds = enumerate(chances.won, _first_round(challenge, care))
    days = sum((chance * clock.wait(today, max(week * WEEK - passed, 0)) for week, chance in rounds), Fraction())
    return days / chances.survive / WEEK


class Team(NamedTuple):
    roller: str | None
    aid: tuple[Aider, ...] = ()


def _best_team(rule: AidRule, skill: str, rollers: list[Character], free: list[Character], dc: int) -> Team:
    """The roller and the aid that give one check its best chance, with no more helpers than that takes."""
    aiders = sorted((c for c in free if skill in c.skills), key=lambda c: rule.dc(c.level) - c.skills[skill])
    aiders = aiders[: MOST_HELPERS + 1]
    # Among rollers who would not otherwise be aiding, only the most skilled can be best.
    outsider = next((c for c in rollers if c not in aiders), None)
    best = (Fraction(-1), 0), Team(None)
    for roller in rollers:
        if roller not in aiders and roller is not outsider:
            continue
        others = [c for c in aiders if c is not roller][:MOST_HELPERS]
        for size in range(len(others) + 1):
            aid = bonuses(rule, tuple((c.skills[skill], c.level) for c in others[:size]))
            merit = (success_chance(roller.skills[skill], dc, aid), -size)
            if merit > best[0]:
                best = merit, Team(roller.name, tuple(sorted(Aider(skill, c.name, skill) for c in others[:size])))
    return best[1]


def _combinations(endurance: Team, heal: Team, nature: Team) -> list[Care]:
    return [
        Care(healer.roller, herbalist.roller, endurance.aid + healer.aid + herbalist.aid)
        for herbalist in (Team(None), nature)
        for healer in (Team(None), heal)
    ]


def _merit(challenge: Challenge, care: Care, chances: Forecast | None) -> tuple[Fraction, Fraction, int]:
    """The safer plan is better, then the quicker, then the one with fewer rolls."""
    if not chances:
        return Fraction(-1), Fraction(), 0
    helpers = [helper for helper in (care.heal, care.nature, *care.aid) if helper]
    return chances.survive, -(weeks_to_go(challenge, care, chances) or Fraction()), -len(helpers)


def compare_plans(challenge: Challenge) -> Plans:
    """Survival rises with each check's own chance, so the safest plan is made of the best team for each check."""
    game = challenge.game
    patient = challenge.bearer
    lacks: dict[Lack, None] = {}

    def outlook(care: Care, safety: Safety) -> Forecast | None:
        try:
            return chances_of(challenge, care, safety)
        except UnknownSkill as unknown:
            lacks[unknown.lack] = None
            return None

    free = companions(game, patient)
    rollers = [
        sorted((c for c in pool if skill in c.skills), key=lambda c: -c.skills[skill])
        for skill, pool in zip(SKILLS, ([patient], free, [*free, patient]), strict=True)
    ]
    cares = _combinations(*(Team(skilled[0].name if skilled else None) for skilled in rollers))
    for safety in Safety:
        dc = recovery_dc(game, safety, patient).value
        teams = [_best_team(game.rules.aid, *pair, free, dc) for pair in zip(SKILLS, rollers, strict=True)]
        cares.append(max(_combinations(*teams), key=lambda care: _merit(challenge, care, outlook(care, safety))))
    present = present_care(challenge)
    table = {care: {safety: outlook(care, safety) for safety in Safety} for care in (*cares, present)}

    def merit(plan: tuple[Care, Safety]) -> tuple[object, bool]:
        care, safety = plan
        return _merit(challenge, care, table[care][safety]), safety is challenge.safety

    safest = max(((care, safety) for care in table for safety in Safety), key=merit)
    return Plans(table, present, safest, tuple(lacks))
