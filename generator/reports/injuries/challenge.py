"""A recovery challenge: its rounds as forms, its plans of care and its odds."""

import math
from functools import cached_property
from typing import NamedTuple

from generator.problems import Refusal
from generator.reports.injuries.report import Asked, Form, InjuryReport, Odds, number
from generator.rules.dice.difficulty import DC, Safety
from generator.rules.engine.character import Character, Due
from generator.rules.engine.log import Check
from generator.rules.injuries.checks import SKILLS, Care, refuse_bad_care
from generator.rules.injuries.plans import Week, chances_of, compare_plans, present_care, present_checks, week_by_week
from generator.rules.injuries.rounds import Challenge, challenge_of, recovery_dc
from generator.rules.injuries.tally import NO_CHALLENGE, Forecast
from generator.telling.company import at_place, at_safety
from generator.telling.injuries import severity_text, tally_text
from generator.words import about, listed, percent

MOST_BARS = 10  # What a phone has room for.


class Cell(NamedTuple):
    forecast: Forecast | None
    present: bool
    safest: bool


class Plan(NamedTuple):
    name: str
    aid: str
    cells: list[Cell]  # One for each degree of safety.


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
    return f"Tended by {listed(rollers)}, with aid" if aiders else f"Tended by {listed(rollers)}"


def _blank(skill: str, last_week: Check) -> dict[str, object] | None:
    """The same helpers, with no rolls."""
    blank: dict[str, object] = {"roll": None} if skill == "endurance" else {"by": last_week.by, "roll": None}
    if not last_week.aid:
        return None if skill == "endurance" else blank
    helpers = [{"by": aid.by, "skill": aid.skill} if aid.skill else {"by": aid.by} for aid in last_week.aid]
    return blank | {"aid": [helper | {"roll": None} for helper in helpers]}


class ChallengeReport(InjuryReport):
    partial = "challenge.html"
    injury: Challenge

    def __init__(self, injury: Challenge, with_odds: bool) -> None:
        self.injury = injury
        self.game = injury.game
        self.with_odds = with_odds

    @property
    def label(self) -> str:
        return severity_text(self.injury.severity)

    @property
    def penalty(self) -> str:
        cap = self.injury.hp_cap
        return "Cannot adventure" if cap is None else f"Hit points capped at {cap} of {self.injury.bearer.max_hp}"

    @property
    def summary(self) -> str:
        if self.chances and self.chances.present:
            return f"{tally_text(self.injury.tally)}; {percent(self.chances.present.survive)} to pull through"
        return tally_text(self.injury.tally)

    @property
    def lacks(self) -> tuple[str, ...]:
        return self.chances.lacks if self.chances else ()

    @property
    def place(self) -> str:
        return at_place(self.injury.place) if self.injury.place else ""

    @property
    def dc(self) -> int | None:
        safety = self.injury.safety
        return recovery_dc(self.game, safety, self.injury.bearer).value if safety else None

    @property
    def dcs(self) -> str:
        if self.dc:
            return f"DC {self.dc} {self.place}"
        each = (f"{recovery_dc(self.game, safety, self.injury.bearer).value} {at_safety(safety)}" for safety in Safety)
        return f"DC {', '.join(each)}"

    @property
    def tending(self) -> str:
        return tending(present_care(self.injury))

    @property
    def helpers(self) -> list[tuple[str, str]]:
        care, (_, made) = present_care(self.injury), self.injury.next_round()
        rolls = [(care.heal, "heal", "Heal"), (care.nature, "nature", "Nature")]
        rolls += [(aider.name, aider.check, f"Aid to {aider.check.title()}") for aider in care.aid]
        return [
            (name, f"{roll}, {self.dcs}" if roll.lower() == check else roll)
            for name, check, roll in rolls
            if name and check not in made
        ]

    @cached_property
    def chances(self) -> Chances | None:
        challenge, here = self.injury, self.injury.safety
        # The odds of someone who is down again hang on a roll that may replace the challenge.
        if not self.with_odds or challenge.fit_on or challenge.bearer.down_since:
            return None
        table, now, safest, lacks = compare_plans(challenge)
        present, best = table[now][here] if here else None, table[safest[0]][safest[1]]
        plans = []
        for care, row in table.items():
            cells = [Cell(row[s], (care, s) == (now, here), bool(best) and (care, s) == safest) for s in Safety]
            plans.append(Plan(plan_name(care), aid_text(care), cells))
        charted = present or best
        weeks = week_by_week(challenge, now if present else safest[0], charted) if charted else []
        step = math.ceil(len(weeks) / MOST_BARS) or 1
        weeks = weeks[(len(weeks) - 1) % step :: step]
        who = tending(safest[0])
        advice = f"{percent(best.survive)} {at_safety(safest[1])}, {who[0].lower()}{who[1:]}" if best else ""
        dcs = [recovery_dc(self.game, safety, challenge.bearer) for safety in Safety]
        return Chances(plans, dcs, present, weeks, "present" if present else "safest", advice, lacks)

    def form(self, week: int) -> Form:
        challenge, last_week = self.injury, present_checks(self.injury)
        fields: dict[str, object] = {"recovery": challenge.bearer.name, "at": challenge.place}
        for skill in SKILLS:
            if skill not in challenge.rounds.get(week, ()):
                fields[skill] = _blank(skill, last_week.get(skill, Check()))
        due = self.game.dated(challenge.week_ends(week))
        return Form(f"Week {week}, due {due}: {self.dcs}. {tally_text(challenge.tally)}.", fields)

    def ask(self, due: Due) -> Asked:
        challenge, week = self.injury, self.injury.week
        if due.optional:
            skills = listed(skill.title() for skill in SKILLS if skill not in challenge.rounds[week - 1])
            return Asked(f"{skills} still open for week {week - 1}", self.dcs, (self.form(week - 1),))
        # Every round has a check that counts, so no challenge outlasts its tallies.
        weeks = range(week, week + challenge.tally.most_checks_left)
        forms = tuple(self.form(k) for k in weeks if challenge.week_begins(k) <= self.game.today)
        begins = f"{due.who}'s week {week} begins on {self.game.dated(challenge.week_begins(week))}."
        return Asked(f"Week {week} of recovery", self.dcs, forms or (Form(begins, {}),))


def challenge_odds(patient: Character, care: Care) -> Odds:
    if patient.down_since:
        raise Refusal(f"{patient.name} is down and not yet examined", "Log the `mortal_wounds` roll first.")
    challenge = challenge_of(patient)
    chances, title, rows = NO_CHALLENGE, f"{patient.name} has no recovery to roll for.", []
    if challenge and not challenge.fit_on:
        game = challenge.game
        refuse_bad_care(game, patient, care)
        place, safety = challenge.nursed_in(care.at, "--at")
        chances = chances_of(challenge, care, safety)
        weeks = f", in {about(chances.mean_weeks, 'week')} on average" if chances.mean_weeks else ""
        title = (
            f"{patient.name}: {percent(chances.survive)} to pull through{weeks}.\n"
            f"{severity_text(challenge.severity)}, {tally_text(challenge.tally)}. "
            f"DC {recovery_dc(game, safety, patient).value} {at_place(place)}. "
            f"{tending(care._replace(aid=()))}. {aid_text(care)}"
        ).strip()
        for week in week_by_week(challenge, care, chances):
            rows.append((str(week.number), game.dated(week.due), percent(week.back), percent(week.dead)))
    facts: dict[str, object] = {"survive": number(chances.survive), "mean_weeks": number(chances.mean_weeks)}
    return Odds(title, ("Week", "Due", "Back by then", "Dead by then"), rows, facts)
