"""A recovery challenge: its rounds as forms, its plans of care and its odds."""

import math
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from generator.language.locale import Locale
from generator.problems import Refusal
from generator.reports.injuries.care import aid_text, care_text, dc_at_text, plan_name, tending
from generator.reports.injuries.report import Asked, Form, Gravity, InjuryReport, Odds, number
from generator.rules.dice.difficulty import DC, Safety
from generator.rules.engine.character import Character, Due
from generator.rules.engine.log import Check
from generator.rules.injuries.challenge import Challenges
from generator.rules.injuries.checks import SKILLS, Care, Lack, UnknownSkill, refuse_bad_care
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
from generator.telling.injuries import severity_text, tally_text
from generator.telling.places import at_place, at_safety
from generator.words import sentence, upper_first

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
    missing: tuple[Lack, ...]
    months: list[str]  # Of each of the weeks.


def _blank(skill: str, last_week: Check, done: list[str | None]) -> dict[str, object] | None:
    """The same helpers, with no rolls, less those whose aid is `done` already."""
    blank: dict[str, object] = {"roll": None} if skill == "endurance" else {"by": last_week.by, "roll": None}
    aids = [aid for aid in last_week.aid if aid.by not in done]
    if not aids:
        return None if skill == "endurance" else blank
    helpers = [{"by": aid.by, "skill": aid.skill} if aid.skill else {"by": aid.by} for aid in aids]
    return blank | {"aid": [helper | {"roll": None} for helper in helpers]}


def _deadly(patient: Character, locale: Locale) -> str:
    """The conditions that will kill unless they are cured. The odds of a challenge take it that they will be."""
    return locale.listed(it.numbered for it in patient.injuries if isinstance(it, Condition) and it.is_fatal)


class ChallengeReport(InjuryReport):
    partial = "challenge.html"
    kind = Challenges
    injury: Challenge

    @property
    def label(self) -> str:
        return severity_text(self.injury.severity, self.locale)

    @property
    def penalty(self) -> str:
        cap = self.injury.hp_cap
        if cap is not None:
            return self.say("Hit points capped at %(hp)s of %(most)s", hp=cap, most=self.injury.bearer.max_hp)
        if fit_on := self.injury.fit_on:
            return self.say("Cannot adventure until %(date)s", date=self.dated(fit_on))
        return self.say("Cannot adventure")

    @property
    def gravity(self) -> Gravity:
        return Gravity.KEEPS_OUT if self.injury.fit_on else Gravity.MAY_KILL

    @property
    def summary(self) -> str:
        challenge = self.injury
        tally = tally_text(challenge.tally, self.locale)
        if not (self.has_odds and challenge.safety):
            return tally
        try:
            chance = self.locale.percent(chances_of(challenge, present_care(challenge), challenge.safety).survive)
        except UnknownSkill:
            return tally
        odds = self.say("%(chance)s to pull through", chance=chance)
        if self.deadly:
            odds = self.say(
                "%(chance)s to pull through, if cured of %(injury)s in time", chance=chance, injury=self.deadly
            )
        return f"{tally}; {odds}"

    @property
    def deadly(self) -> str:
        return _deadly(self.injury.bearer, self.locale)

    @property
    def has_odds(self) -> bool:
        """The odds of someone who is down again hang on a roll that may replace the challenge."""
        return self.with_odds and not (self.injury.fit_on or self.injury.bearer.down_since)

    @property
    def missing(self) -> tuple[Lack, ...]:
        return self.chances.missing if self.chances else ()

    @property
    def place(self) -> str:
        return at_place(self.injury.place, self.locale) if self.injury.place else ""

    def dc_at(self, safety: Safety) -> DC:
        return recovery_dc(self.game, safety, self.injury.bearer)

    @property
    def dc(self) -> int | None:
        return self.dc_at(self.injury.safety).value if self.injury.safety else None

    @property
    def dcs(self) -> str:
        if safety := self.injury.safety:
            return dc_at_text(self.dc_at(safety), self.place, self.locale)
        unsafe, camp, town = (self.dc_at(safety).value for safety in Safety)
        return self.say(
            "DC %(unsafe)s somewhere unsafe, %(camp)s in a camp, %(town)s at a point of light",
            unsafe=unsafe,
            camp=camp,
            town=town,
        )

    @property
    def tending(self) -> str:
        return upper_first(tending(present_care(self.injury), self.locale))

    @property
    def helpers(self) -> list[tuple[str, str]]:
        care = present_care(self.injury)
        _, made = self.injury.next_round()
        rollers = {"heal": care.heal, "nature": care.nature}
        rolls = [(name, check, f"{self.skill(check)}, {self.dcs}") for check, name in rollers.items()]
        done = [(slot.skill, aid.by) for slot, aid in self.waiting]
        aiders = (aider for aider in care.aid if (aider.check, aider.name) not in done)
        for aider in aiders:
            rolls.append(
                (aider.name, aider.check, upper_first(self.say("aid to %(skill)s", skill=self.skill(aider.check))))
            )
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
                plan_name(care, self.locale),
                aid_text(care, self.locale),
                [self.cell(compared, care, safety) for safety in Safety],
            )
            for care in compared.forecasts
        ]
        charted = present or best
        weeks = week_by_week(challenge, compared.present if present else safest_care, charted) if charted else []
        step = math.ceil(len(weeks) / MOST_BARS) or 1
        advice = ""
        if best:
            chance = self.locale.percent(best.survive)
            advice = f"{chance} {at_safety(safest_safety, self.locale)}, {tending(safest_care, self.locale)}"
        shown = weeks[(len(weeks) - 1) % step :: step]
        return Chances(
            options=self.options(compared),
            plans=plans,
            dcs=[self.dc_at(safety) for safety in Safety],
            present=present,
            weeks=shown,
            charted="present" if present else "safest",
            safest=advice,
            missing=compared.lacks,
            months=[self.locale.short_month(week.due) for week in shown],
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
        titles: dict[tuple[Care, Safety], list[str]] = {(Care(), here or compared.safest[1]): [self.say("untended")]}
        if here:
            # Translators: The present plan of care.
            titles.setdefault((compared.present, here), []).append(self.say("as now"))
        # Translators: The plan of care with the best chance.
        titles.setdefault(compared.safest, []).append(self.say("safest"))
        options = []
        for (care, safety), words in titles.items():
            cell = self.cell(compared, care, safety)
            parts = [dc_at_text(self.dc_at(safety), at_safety(safety, self.locale), self.locale)]
            if care.heal or care.nature:
                parts.append(upper_first(self.say("tended by %(names)s", names=plan_name(care, self.locale))))
            if care.aid:
                parts.append(aid_text(care, self.locale))
            if cell.forecast or cell.present:
                options.append(Option(upper_first(self.locale.listed(words)), " ".join(map(sentence, parts)), cell))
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
        tally = f"{tally_text(challenge.tally, self.locale)}."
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
            skills = self.locale.listed(
                self.skill(skill) for skill in SKILLS if skill not in challenge.rounds[week - 1]
            )
            # Translators: Checks that can still be rolled for the week before.
            title = self.say("%(skills)s still open for week %(week)s", skills=skills, week=week - 1)
            return Asked(title, self.dcs, (self.form(week - 1),))
        # Every round has a check that counts, so no challenge outlasts its tallies.
        weeks = range(week, week + challenge.tally.most_checks_left)
        forms = tuple(self.form(k) for k in weeks if challenge.week_begins(k) <= self.game.today)
        begins = f"{due.who}'s week {week} begins on {self.game.dated(challenge.week_begins(week))}."
        return Asked(
            self.say("Week %(week)s of recovery", week=week),
            self.dcs,
            forms or (Form(begins, {}, upcoming=self.form(week)),),
        )


def challenge_odds(patient: Character, care: Care) -> Odds:
    if patient.down_since:
        raise Refusal(f"{patient.name} is down and not yet examined", "Log the `mortal_wounds` roll first.")
    challenge = challenge_of(patient)
    chances = NO_CHALLENGE
    title = f"{patient.name} has no recovery to roll for."
    rows = []
    if challenge and not challenge.fit_on:
        game = challenge.game
        english = Locale(game.terms)
        percent = english.percent
        refuse_bad_care(game, patient, care)
        place, safety = challenge.nursed_in(care.at, "--at")
        chances = chances_of(challenge, care, safety)
        to_go = weeks_to_go(challenge, care, chances)
        weeks = f", in {english.about(to_go, 'week')} on average" if to_go else ""
        deadly = _deadly(patient, english)
        proviso = f" That is if cured of {deadly} in time." if deadly else ""
        title = (
            f"{patient.name}: {percent(chances.survive)} to pull through{weeks}.{proviso}\n"
            f"{severity_text(challenge.severity, english)}, {tally_text(challenge.tally, english)}. "
            f"{care_text(recovery_dc(game, safety, patient), place, care, english)}"
        )
        for week in week_by_week(challenge, care, chances):
            rows.append((str(week.number), game.dated(week.due), percent(week.back), percent(week.dead)))
    facts: dict[str, object] = {"survive": number(chances.survive), "mean_weeks": number(chances.mean_weeks)}
    return Odds(title, ("Week", "By", "Fit by then", "Dead by then"), rows, facts)
