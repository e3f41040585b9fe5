"""A recovery challenge: its rounds as forms, its plans of care and its odds."""

import math
from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from generator.problems import Refusal
from generator.reports.injuries.report import Asked, Form, Gravity, InjuryReport, Odds, number
from generator.rules.dice.difficulty import DC, Safety
from generator.rules.engine.character import Character, Due
from generator.rules.engine.log import Check, Place
from generator.rules.engine.terms import Terms
from generator.rules.injuries.challenge import Challenges
from generator.rules.injuries.checks import SKILLS, Care, UnknownSkill, refuse_bad_care
from generator.rules.injuries.condition import Condition
from generator.rules.injuries.plans import (
    Plans,
    Week,
    chances_of,
    compare_plans,
    present_care,
    present_checks,
    week_by_week,
    weeks_to_go,
)
from generator.rules.injuries.rounds import Challenge, challenge_of, recovery_dc
from generator.rules.injuries.tally import NO_CHALLENGE, Forecast
from generator.telling.company import at_place, at_safety
from generator.telling.injuries import severity_text, tally_text
from generator.words import about, listed, near_date, percent, sentence, short_month, upper_first

MOST_BARS = 10  # What a phone has room for.


class Cell(NamedTuple):
    forecast: Forecast | None
    weeks: Fraction | None  # From today, for a patient who lives.
    present: bool
    safest: bool


class Plan(NamedTuple):
    name: str
    aid: str
    cells: list[Cell]  # One for each degree of safety.


class Option(NamedTuple):
    """One of the few plans that most players ask about."""

    title: str
    care: str
    cell: Cell


class Chances(NamedTuple):
    options: list[Option]
    plans: list[Plan]
    dcs: list[DC]
    present: Forecast | None
    weeks: list[Week]  # Under the present plan, or else the safest.
    charted: str
    safest: str
    lacks: tuple[str, ...]

    @property
    def months(self) -> list[str]:
        return [short_month(week.due) for week in self.weeks]


def plan_name(care: Care, terms: Terms) -> str:
    roles = [f"{name} ({terms.skill(skill)})" for name, skill in ((care.heal, "heal"), (care.nature, "nature")) if name]
    return listed(roles) or "Nobody"


def aid_text(care: Care, terms: Terms) -> str:
    teams = {skill: [aider.name for aider in care.aid if aider.check == skill] for skill in SKILLS}
    return "; ".join(f"{terms.skill(skill)} aided by {listed(names)}" for skill, names in teams.items() if names)


def tending(care: Care) -> str:
    rollers = dict.fromkeys(filter(None, (care.heal, care.nature)))
    aiders = list(dict.fromkeys(aider.name for aider in care.aid))
    if not rollers:
        return f"aided by {listed(aiders)}" if aiders else "untended"
    return f"tended by {listed(rollers)}{', with aid' if aiders else ''}"


def care_text(dc: DC, place: Place, care: Care, terms: Terms) -> str:
    tended = upper_first(tending(care._replace(aid=())))
    return f"DC {dc.value} {at_place(place)}. {tended}. {aid_text(care, terms)}".rstrip()


def _blank(skill: str, last_week: Check, done: list[str | None]) -> dict[str, object] | None:
    """The same helpers, with no rolls, less those whose aid is `done` already."""
    blank: dict[str, object] = {"roll": None} if skill == "endurance" else {"by": last_week.by, "roll": None}
    aids = [aid for aid in last_week.aid if aid.by not in done]
    if not aids:
        return None if skill == "endurance" else blank
    helpers = [{"by": aid.by, "skill": aid.skill} if aid.skill else {"by": aid.by} for aid in aids]
    return blank | {"aid": [helper | {"roll": None} for helper in helpers]}


def _deadly(patient: Character) -> str:
    """The conditions that will kill unless they are cured. The odds of a challenge take it that they will be."""
    return listed(it.numbered for it in patient.injuries if isinstance(it, Condition) and it.is_fatal)


class ChallengeReport(InjuryReport):
    partial = "challenge.html"
    kind = Challenges
    injury: Challenge

    @property
    def label(self) -> str:
        return severity_text(self.injury.severity)

    @property
    def penalty(self) -> str:
        cap = self.injury.hp_cap
        if cap is not None:
            return f"Hit points capped at {cap} of {self.injury.bearer.max_hp}"
        fit_on = self.injury.fit_on
        return f"Cannot adventure until {near_date(fit_on, self.game.today)}" if fit_on else "Cannot adventure"

    @property
    def gravity(self) -> Gravity:
        return Gravity.KEEPS_OUT if self.injury.fit_on else Gravity.MAY_KILL

    @property
    def summary(self) -> str:
        challenge = self.injury
        if self.has_odds and challenge.safety:
            with suppress(UnknownSkill):
                present = chances_of(challenge, present_care(challenge), challenge.safety)
                proviso = f", if cured of {self.deadly} in time" if self.deadly else ""
                return f"{tally_text(challenge.tally)}; {percent(present.survive)} to pull through{proviso}"
        return tally_text(challenge.tally)

    @property
    def deadly(self) -> str:
        return _deadly(self.injury.bearer)

    @property
    def has_odds(self) -> bool:
        """The odds of someone who is down again hang on a roll that may replace the challenge."""
        return self.with_odds and not (self.injury.fit_on or self.injury.bearer.down_since)

    @property
    def lacks(self) -> tuple[str, ...]:
        return self.chances.lacks if self.chances else ()

    @property
    def place(self) -> str:
        return at_place(self.injury.place) if self.injury.place else ""

    def dc_at(self, safety: Safety) -> DC:
        return recovery_dc(self.game, safety, self.injury.bearer)

    @property
    def dc(self) -> int | None:
        return self.dc_at(self.injury.safety).value if self.injury.safety else None

    @property
    def dcs(self) -> str:
        if self.dc:
            return f"DC {self.dc} {self.place}"
        each = (f"{self.dc_at(safety).value} {at_safety(safety)}" for safety in Safety)
        return f"DC {', '.join(each)}"

    @property
    def tending(self) -> str:
        return upper_first(tending(present_care(self.injury)))

    @property
    def helpers(self) -> list[tuple[str, str]]:
        care = present_care(self.injury)
        _, made = self.injury.next_round()
        rollers = {"heal": care.heal, "nature": care.nature}
        rolls = [(name, check, f"{self.skill(check)}, {self.dcs}") for check, name in rollers.items()]
        done = [(slot.skill, aid.by) for slot, aid in self.waiting]
        aiders = (aider for aider in care.aid if (aider.check, aider.name) not in done)
        rolls += [(aider.name, aider.check, f"Aid to {self.skill(aider.check)}") for aider in aiders]
        return [(name, roll) for name, check, roll in rolls if name and check not in made]

    @cached_property
    def chances(self) -> Chances | None:
        if not self.has_odds:
            return None
        challenge = self.injury
        here = challenge.safety
        compared = compare_plans(challenge)
        safest_care, safest_safety = compared.safest
        present = compared.forecasts[compared.present][here] if here else None
        best = compared.forecasts[safest_care][safest_safety]
        plans = [
            Plan(
                plan_name(care, self.game.terms),
                aid_text(care, self.game.terms),
                [self.cell(compared, care, safety) for safety in Safety],
            )
            for care in compared.forecasts
        ]
        charted = present or best
        weeks = week_by_week(challenge, compared.present if present else safest_care, charted) if charted else []
        step = math.ceil(len(weeks) / MOST_BARS) or 1
        advice = ""
        if best:
            advice = f"{percent(best.survive)} {at_safety(safest_safety)}, {tending(safest_care)}"
        return Chances(
            options=self.options(compared),
            plans=plans,
            dcs=[self.dc_at(safety) for safety in Safety],
            present=present,
            weeks=weeks[(len(weeks) - 1) % step :: step],
            charted="present" if present else "safest",
            safest=advice,
            lacks=compared.lacks,
        )

    def cell(self, compared: Plans, care: Care, safety: Safety) -> Cell:
        forecast = compared.forecasts[care][safety]
        return Cell(
            forecast=forecast,
            weeks=weeks_to_go(self.injury, care, forecast) if forecast else None,
            present=(care, safety) == (compared.present, self.injury.safety),
            safest=forecast is not None and (care, safety) == compared.safest,
        )

    def options(self, compared: Plans) -> list[Option]:
        """Untended, as now and safest. A plan that is more than one of them is given once."""
        here = self.injury.safety
        titles: dict[tuple[Care, Safety], list[str]] = {(Care(), here or compared.safest[1]): ["untended"]}
        if here:
            titles.setdefault((compared.present, here), []).append("as now")
        titles.setdefault(compared.safest, []).append("safest")
        options = []
        for (care, safety), words in titles.items():
            cell = self.cell(compared, care, safety)
            parts = [f"DC {self.dc_at(safety).value} {at_safety(safety)}"]
            if care.heal or care.nature:
                parts.append(f"Tended by {plan_name(care, self.game.terms)}")
            if care.aid:
                parts.append(aid_text(care, self.game.terms))
            if cell.forecast or cell.present:
                options.append(Option(listed(words).capitalize(), " ".join(map(sentence, parts)), cell))
        return options

    def form(self, week: int) -> Form:
        challenge = self.injury
        last_week = present_checks(self.injury)
        fields: dict[str, object] = {"recovery": challenge.bearer.name, "at": challenge.place}
        for skill in SKILLS:
            if skill not in challenge.rounds.get(week, ()):
                done = [aid.by for slot, aid in self.waiting if (slot.round, slot.skill) == (week, skill)]
                fields[skill] = _blank(skill, last_week.get(skill, Check()), done)
        day = challenge.week_ends(week)
        tally = f"{tally_text(challenge.tally)}."
        comment = f"Week {week}, due {self.game.dated(day)}: {self.dcs}. {tally}"
        is_late = week != challenge.latest_round(challenge.week)
        margin = challenge.tally.fewest_checks_left
        return Form(comment, fields, challenge, self.dcs, day, week, is_late, fewest_to_decide=margin, progress=tally)

    def under_way(self) -> list[Form]:
        challenge = self.injury
        is_owed = challenge.is_open and not challenge.fit_on
        return [
            self.form(week)._replace(begun_at=challenge.logged[week][1], is_owed=is_owed)
            for week in challenge.under_way
        ]

    def ask(self, due: Due) -> Asked:
        challenge = self.injury
        week = self.injury.week
        if due.optional:
            skills = listed(self.skill(skill) for skill in SKILLS if skill not in challenge.rounds[week - 1])
            return Asked(f"{skills} still open for week {week - 1}", self.dcs, (self.form(week - 1),))
        # Every round has a check that counts, so no challenge outlasts its tallies.
        weeks = range(week, week + challenge.tally.most_checks_left)
        forms = tuple(self.form(k) for k in weeks if challenge.week_begins(k) <= self.game.today)
        begins = f"{due.who}'s week {week} begins on {self.game.dated(challenge.week_begins(week))}."
        return Asked(f"Week {week} of recovery", self.dcs, forms or (Form(begins, {}, upcoming=self.form(week)),))


def challenge_odds(patient: Character, care: Care) -> Odds:
    if patient.down_since:
        raise Refusal(f"{patient.name} is down and not yet examined", "Log the `mortal_wounds` roll first.")
    challenge = challenge_of(patient)
    chances = NO_CHALLENGE
    title = f"{patient.name} has no recovery to roll for."
    rows = []
    if challenge and not challenge.fit_on:
        game = challenge.game
        refuse_bad_care(game, patient, care)
        place, safety = challenge.nursed_in(care.at, "--at")
        chances = chances_of(challenge, care, safety)
        to_go = weeks_to_go(challenge, care, chances)
        weeks = f", in {about(to_go, 'week')} on average" if to_go else ""
        proviso = f" That is if cured of {_deadly(patient)} in time." if _deadly(patient) else ""
        title = (
            f"{patient.name}: {percent(chances.survive)} to pull through{weeks}.{proviso}\n"
            f"{severity_text(challenge.severity)}, {tally_text(challenge.tally)}. "
            f"{care_text(recovery_dc(game, safety, patient), place, care, game.terms)}"
        )
        for week in week_by_week(challenge, care, chances):
            rows.append((str(week.number), game.dated(week.due), percent(week.back), percent(week.dead)))
    facts: dict[str, object] = {"survive": number(chances.survive), "mean_weeks": number(chances.mean_weeks)}
    return Odds(title, ("Week", "By", "Fit by then", "Dead by then"), rows, facts)
