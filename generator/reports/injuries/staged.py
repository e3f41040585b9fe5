"""Tracks and two-step injuries: their next check, its form and the chance of a cure."""

from datetime import date
from fractions import Fraction
from functools import cached_property
from itertools import takewhile
from typing import ClassVar, NamedTuple

from generator.language.locale import Locale
from generator.problems import Refusal
from generator.reports.injuries.report import Asked, Form, Gravity, InjuryReport, Odds, number
from generator.rules.engine.character import Character, Due
from generator.rules.engine.clock import WEEK
from generator.rules.engine.feature import InjuryKind
from generator.rules.engine.game import Game
from generator.rules.engine.log import Named
from generator.rules.falling.hit_points import Rest
from generator.rules.injuries.checks import Care, Lack, UnknownSkill, companions, is_elsewhere, refuse_bad_care
from generator.rules.injuries.staged import StagedInjury
from generator.rules.injuries.track import Tracks, Wound
from generator.rules.injuries.treatment import Recovery
from generator.rules.injuries.two_step import TwoSteps
from generator.rules.injuries.waiting import WaitingAid
from generator.telling.rolls import dcs_text

_GRAVITY = {
    "severe": Gravity.SEVERE,
    "major": Gravity.SEVERE,
    "significant": Gravity.SIGNIFICANT,
}


class Chance(NamedTuple):
    healer: str | None
    cured: Fraction | None = None  # None if a skill is unknown.
    time: str = ""  # How long a cure takes. It is empty if there can be none.
    lack: Lack | None = None


def _time_text(rests: Fraction | None, days: Fraction | None, locale: Locale) -> str:
    wait = days if rests is None else rests
    if wait is None:
        return ""
    if not wait:
        # Translators: This and the next two say when an injury will heal.
        return locale.say("by the checks that are owed now")
    if wait < Fraction(1, 2):
        return locale.say("most likely by the checks that are owed now")
    if rests is not None:
        time = locale.about(wait, "more rest")
    else:
        time = locale.about(wait, "day") if wait < WEEK else locale.about(wait / WEEK, "week")
    return locale.say("in %(time)s on average", time=time)


class TwoStepReport(InjuryReport):
    partial = "two-step.html"
    kind: ClassVar[type[InjuryKind]] = TwoSteps
    takes_one = True
    injury: StagedInjury

    @property
    def label(self) -> str:
        return self.injury.numbered

    @property
    def penalty(self) -> str:
        return self.injury.present.effect

    @property
    def gravity(self) -> Gravity:
        return _GRAVITY.get(self.injury.severity or "", Gravity.MODERATE)

    @property
    def missing(self) -> tuple[Lack, ...]:
        return tuple(chance.lack for chance in self.chances if chance.lack)

    @property
    def dcs(self) -> str:
        return dcs_text(self.injury.dcs, self.locale)

    @property
    def next_check(self) -> str:
        injury = self.injury
        if injury.final:
            return self.say("No checks: this stage is final")
        if injury.checks_open:
            return self.locale.plural("%(num)s check to roll now", "%(num)s checks to roll now", injury.checks_open)
        if due := injury.due():
            return self.say("Next check by %(date)s", date=self.dated(due[0].day))
        if injury.counts(extended=False):
            return self.say("Next check at any rest")
        left = injury.every - injury.rests % injury.every
        return self.locale.plural("Next check at the next extended rest", "Next check in %(num)s extended rests", left)

    @cached_property
    def chances(self) -> list[Chance]:
        """Alone, and with the best free healer."""
        if not self.with_odds or self.injury.final:
            return []
        healers = [
            c for c in companions(self.game, self.injury.bearer) if "heal" in c.skills and self.injury.may_tend(c)
        ]
        best = [max(healers, key=lambda healer: healer.skills["heal"]).name] if healers else []
        return [self.chance(healer) for healer in (None, *best)]

    def chance(self, healer: str | None) -> Chance:
        try:
            walk = self.injury.walk(Care(healer))
        except UnknownSkill as unknown:
            return Chance(healer, lack=unknown.lack)
        time = _time_text(self.injury.rests_to_cure(walk), self.injury.days_to_cure(walk), self.locale)
        return Chance(healer, walk.cured, time)

    def last_healer(self) -> str | None:
        """Whoever tended the patient last time, if they are still at hand."""
        patient = self.injury.bearer
        at_hand = [c.name for c in companions(self.game, patient) if not is_elsewhere(self.game, c, patient)]
        last = self.injury.kind.healers.get(patient.name)
        return last if last in at_hand else None

    @property
    def helpers(self) -> list[tuple[str, str]]:
        healer = self.last_healer()
        roll = self.say("%(roll)s for %(injury)s", roll=self.skill("heal"), injury=self.injury.numbered)
        return [(healer, f"{roll}, {self.dcs}")] if healer else []

    def form(self, day: date) -> Form:
        injury = self.injury
        checks = injury.checks_open
        healer = self.last_healer()
        # Over several checks, one injury of a row can mend into the name of another.
        needs_number = injury.numbered != injury.name or (injury.twins and checks > 1)
        fields: dict[str, object] = {
            "recovery": injury.bearer.name,
            "injury": Named(injury.affliction, injury.name, injury.nth if needs_number else 0),
            "endurance": None,
            "heal": {"by": None if healer and injury.is_busy(healer) else healer, "roll": None},
        }
        comment = f"{self.label}: {self.dcs}."
        progress = f"{self.label}."
        if checks > 1:
            comment += f" Up to {checks} checks: list the rolls in order, as in [12, 9], until it heals."
            progress += f" Up to {checks} checks are owed."
        if injury.bonus:
            comment += f" The build adds {injury.bonus} for first aid."
            progress += f" First aid adds {injury.bonus}."
        held = self.game.feature(WaitingAid).held
        begun = [waiting.where for slot, _ in self.waiting for waiting in held[slot].values()]
        form = Form(comment, fields, injury, self.dcs, day, takes_one=self.takes_one, progress=progress)
        return form._replace(begun_at=max(begun, default=None))

    def ask(self, due: Due) -> Asked:
        injury = self.injury
        checks = injury.checks_open
        dcs = self.dcs
        if injury.bonus:
            dcs = self.say("%(dcs)s; +%(bonus)s from first aid", dcs=dcs, bonus=injury.bonus)
        form = self.form(due.day) if checks else Form(f"{due.who}'s {injury.numbered} has no check yet.", {})
        title = self.say("Next check for %(injury)s", injury=injury.numbered)
        if checks:
            title = self.locale.plural(
                "%(num)s check for %(injury)s", "%(num)s checks for %(injury)s", checks, injury=injury.numbered
            )
        skills = self.say("%(skill)s or %(other)s", skill=self.skill("endurance"), other=self.skill("heal"))
        return Asked(title, f"{skills}, {dcs}", (form,))


class TrackReport(TwoStepReport):
    partial = "track.html"
    kind = Tracks
    takes_one = False
    injury: Wound

    @property
    def label(self) -> str:
        return self.locale.labelled(self.injury.numbered, self.injury.present.name)

    @property
    def aggravated_by(self) -> str:
        return self.injury.affliction.aggravated_by

    def under_way(self) -> list[Form]:
        """Endurance and Heal are one check, so each that this entry has logged since a rest may yet get the other."""
        assert self.game.entry
        since_a_rest = takewhile(lambda event: not isinstance(event, Rest), reversed(self.game.entry.events))
        checks = [event for event in since_a_rest if event.where in self.injury.checked_at]
        form = self.form(self.game.today)
        forms = []
        for event in reversed(checks):
            is_one_of_a_list = self.injury.checked_at.count(event.where) > 1
            if isinstance(event, Recovery) and len(event.made) == 1 and not is_one_of_a_list:
                fields = {key: value for key, value in form.fields.items() if key not in event.made}
                forms.append(form._replace(fields=fields, begun_at=event.where, is_owed=False, progress=""))
        return forms


def lasting_odds(game: Game, patient: Character, reports: list[TwoStepReport], care: Care) -> Odds:
    refuse_bad_care(game, patient, care)
    english = Locale(game.terms)
    rows: list[tuple[str, ...]] = []
    facts = []
    for report in reports:
        injury = report.injury
        if care.heal and not injury.may_tend(game.people[care.heal]):
            raise Refusal(f"{care.heal} is not trained in {game.terms.skill('heal')}", "Name a trained healer.")
        walk = injury.walk(care)
        checks = walk.mean_checks
        rests = injury.rests_to_cure(walk)
        average = english.about_own(checks, "check") if checks else ""
        to_come = "" if rests is None else english.about_own(rests, "rest")
        rows.append((report.label, english.percent(walk.cured), average, to_come))
        figures = {"cured": number(walk.cured), "mean_checks": number(checks), "mean_rests": number(rests)}
        facts.append({"name": injury.name, **figures})
    how = f"tended by {care.heal}" if care.heal else f"on {game.terms.skill('endurance')} alone"
    title = f"{patient.name}, {how}:" if rows else f"{patient.name} has no injury to roll for."
    return Odds(title, ("Injury", "Cured", "On average", "Still to come"), rows, {"injuries": facts})
