"""Plans of care for a Mortal Wounds patient: the present one, the others that the company could manage, the safest."""

from datetime import date
from fractions import Fraction
from itertools import accumulate
from typing import NamedTuple

from generator.rules.challenge import NO_CHALLENGE, SKILLS, Challenge, Forecast, forecast, recovery_dc
from generator.rules.difficulty import DC, Safety
from generator.rules.helpers import aid_dc, bonuses, companions, hindrance, planned_bonuses, success_chance
from generator.rules.log import MOST_HELPERS, Check, Place
from generator.rules.odds import Aider, Care, UnknownSkill, modifier
from generator.rules.roster import at_place
from generator.rules.state import Character
from generator.rules.system import AnySystem
from generator.rules.words import listed, percent


class Cell(NamedTuple):
    forecast: Forecast | None
    present: bool
    safest: bool


class Plan(NamedTuple):
    name: str
    aid: str
    cells: list[Cell]  # One for each degree of safety.


class Week(NamedTuple):
    due: date
    back: Fraction
    dead: Fraction


class Chances(NamedTuple):
    plans: list[Plan]
    dcs: list[DC]
    present: Forecast | None
    weeks: list[Week]  # Under the present plan, or else the safest.
    charted: str
    safest: str
    lacks: tuple[str, ...]


def plan_name(care: Care) -> str:
    roles = [f"{name} ({skill})" for name, skill in ((care.heal, "Heal"), (care.nature, "Nature")) if name]
    return listed(roles) or "Nobody"


def aid_text(care: Care) -> str:
    teams = {skill: [aider.name for aider in care.aid if aider.check == skill] for skill in SKILLS}
    return "; ".join(f"{skill.title()} aided by {listed(names)}" for skill, names in teams.items() if names)


def tending(care: Care) -> str:
    rollers = dict.fromkeys(filter(None, (care.heal, care.nature)))
    aiders = list(dict.fromkeys(aider.name for aider in care.aid))
    if not rollers:
        return f"Aided by {listed(aiders)}" if aiders else "Untended"
    return f"Tended by {listed(rollers)}" + ", with aid" * bool(aiders)


def present_checks(system: AnySystem, challenge: Challenge) -> dict[str, Check]:
    """Last week's checks, overlaid with this week's so far, less the helpers who can no longer help."""

    def can_help(name: str | None) -> bool:
        if name is None:
            return True
        helper = system.game.people[name]
        is_patient = any(injury is challenge for injury in helper.injuries)
        return helper.status not in ("dead", "retired", "down") and (is_patient or not hindrance(system, helper))

    still_open = challenge.open_week(system.game.today)
    ended = [week for week in challenge.rounds if week < challenge.week and week != still_open]
    checks: dict[str, Check] = {}
    for week in sorted(challenge.rounds):
        if week >= max(ended, default=0):
            checks |= challenge.rounds[week]
    return {
        skill: Check(by=check.by, aid=tuple(aid for aid in check.aid if aid.roll and can_help(aid.by)))
        for skill in SKILLS
        if (check := checks.get(skill)) and (skill == "endurance" or can_help(check.by))
    }


def present_care(system: AnySystem, challenge: Challenge) -> Care:
    checks = present_checks(system, challenge)
    aid = tuple(
        Aider(skill, aid.by, (aid.skill or skill).casefold())
        for skill, check in checks.items()
        for aid in sorted(check.aid, key=lambda aid: aid.by or "")
        if aid.by
    )
    heal, nature = (checks[skill].by if skill in checks else None for skill in ("heal", "nature"))
    return Care(heal, nature, aid)


def chances_of(system: AnySystem, patient: Character, challenge: Challenge, care: Care, safety: Safety) -> Forecast:
    if challenge.tally.won:
        return NO_CHALLENGE
    dc = recovery_dc(system.options.dc_table, safety, patient.level).value
    chances = tuple(
        (skill, success_chance(modifier(system.game.people[name], skill), dc, planned_bonuses(system, care, skill)))
        for skill, name in zip(SKILLS, (patient.name, care.heal, care.nature), strict=True)
        if name
    )
    return forecast(challenge.tally, chances, first_round(system, challenge, care)[1])


def first_round(system: AnySystem, challenge: Challenge, care: Care) -> tuple[int, frozenset[str]]:
    rollers = {"endurance": True, "heal": care.heal, "nature": care.nature}
    return challenge.next_round(system.game.today, [skill for skill, roller in rollers.items() if roller])


class Team(NamedTuple):
    roller: str | None
    aid: tuple[Aider, ...] = ()


def _best_team(system: AnySystem, skill: str, rollers: list[Character], free: list[Character], dc: int) -> Team:
    """The roller and the aid that give one check its best chance, with no more helpers than that takes."""
    rule = system.options.aid
    aiders = sorted((c for c in free if skill in c.skills), key=lambda c: aid_dc(rule, c.level) - c.skills[skill])
    aiders = aiders[: MOST_HELPERS + 1]
    # Among rollers who would not otherwise be aiding, only the most skilled can be best.
    outsider = next((c for c in rollers if c not in aiders), None)
    best = (Fraction(-1), 0), Team(None)
    for roller in (c for c in rollers if c in aiders or c is outsider):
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


def _merit(care: Care, chances: Forecast | None) -> tuple[Fraction, Fraction, int]:
    """The safer plan is better, then the quicker, then the one with fewer rolls."""
    if not chances:
        return Fraction(-1), Fraction(), 0
    return chances.survive, -(chances.mean_weeks or Fraction()), -len(care.aid) - bool(care.heal) - bool(care.nature)


def compare_plans(system: AnySystem, patient: Character, challenge: Challenge, here: Safety | None) -> Chances:
    """Survival rises with each check's own chance, so the safest plan is made of the best team for each check."""
    lacks: dict[str, None] = {}

    def outlook(care: Care, safety: Safety) -> Forecast | None:
        try:
            return chances_of(system, patient, challenge, care, safety)
        except UnknownSkill as unknown:
            lacks[unknown.remedy] = None
            return None

    free = companions(system, patient)
    herbalists = free if patient.down_since else [*free, patient]
    rollers = [
        sorted((c for c in pool if skill in c.skills), key=lambda c: -c.skills[skill])
        for skill, pool in zip(SKILLS, ([patient], free, herbalists), strict=True)
    ]
    dcs = [recovery_dc(system.options.dc_table, safety, patient.level) for safety in Safety]
    cares = _combinations(*(Team(skilled[0].name if skilled else None) for skilled in rollers))
    for safety, dc in zip(Safety, dcs, strict=True):
        teams = [_best_team(system, *pair, free, dc.value) for pair in zip(SKILLS, rollers, strict=True)]
        cares.append(max(_combinations(*teams), key=lambda care: _merit(care, outlook(care, safety))))
    now = present_care(system, challenge)
    cares = list(dict.fromkeys([*cares, now]))

    table = {(care, safety): outlook(care, safety) for care in cares for safety in Safety}
    safest = max(table, key=lambda key: (_merit(key[0], table[key]), key[1] is here))
    plans = [
        Plan(
            plan_name(care),
            aid_text(care),
            [
                Cell(table[care, s], (care, s) == (now, here), bool(table[care, s]) and (care, s) == safest)
                for s in Safety
            ],
        )
        for care in cares
    ]
    present = table[now, here] if here else None
    charted = present or table[safest]
    weeks = []
    if charted:
        first, _ = first_round(system, challenge, now if present else safest[0])
        for i, (back, dead) in enumerate(zip(accumulate(charted.won), accumulate(charted.lost), strict=True)):
            weeks.append(Week(challenge.due(first + i), back, dead))
    return Chances(
        plans, dcs, present, weeks, "present" if present else "safest", _advice(safest, table[safest]), tuple(lacks)
    )


def _advice(safest: tuple[Care, Safety], chances: Forecast | None) -> str:
    if not chances:
        return ""
    care, safety = safest
    place = at_place(Place(safety.value, safety))
    who = tending(care)
    return f"{percent(chances.survive)} {place}, {who[0].lower()}{who[1:]}"
