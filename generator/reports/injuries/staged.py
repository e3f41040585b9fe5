"""Tracks and two-step injuries: their next check, its form and the chance of a cure."""

from datetime import date
from fractions import Fraction
from functools import cached_property
from itertools import takewhile
from typing import ClassVar, NamedTuple

from generator.problems import Refusal
from generator.reports.injuries.report import Asked, Form, Gravity, InjuryReport, Odds, number
from generator.rules.engine.character import Character, Due
from generator.rules.engine.clock import WEEK
from generator.rules.engine.feature import InjuryKind
from generator.rules.engine.game import Game
from generator.rules.engine.log import Named
from generator.rules.falling.hit_points import Rest
from generator.rules.injuries.checks import Care, UnknownSkill, companions, is_elsewhere, refuse_bad_care
from generator.rules.injuries.staged import StagedInjury
from generator.rules.injuries.track import Tracks, Wound
from generator.rules.injuries.treatment import Recovery
from generator.rules.injuries.two_step import TwoSteps
from generator.rules.injuries.waiting import WaitingAid
from generator.telling.rolls import dcs_text
from generator.words import about, counted, percent

_GRAVITY = {
    "severe": Gravity.SEVERE,
    "major": Gravity.SEVERE,
    "significant": Gravity.SIGNIFICANT,
}


class Chance(NamedTuple):
    healer: str | None
    cured: Fraction | None = None  # None if a skill is unknown.
    rests: Fraction | None = None
    days: Fraction | None = None
    lack: str = ""

    @property
    def time(self) -> str:
        """How long a cure takes. It is empty if there can be none."""
        wait = self.days if self.rests is None else self.rests
        if wait is None:
            return ""
        if wait < Fraction(1, 2):
            return "most likely by the checks that are owed now" if wait else "by the checks that are owed now"
        if self.rests is not None:
            return f"in {about(wait, 'more rest')} on average"
        return f"in {about(wait, 'day') if wait < WEEK else about(wait / WEEK, 'week')} on average"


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
    def lacks(self) -> tuple[str, ...]:
        return tuple(chance.lack for chance in self.chances if chance.lack)

    @property
    def dcs(self) -> str:
        return dcs_text(self.injury.dcs)

    @property
    def next_check(self) -> str:
        injury = self.injury
        if injury.final:
            return "No checks: this stage is final"
        if injury.checks_open:
            return f"{counted(injury.checks_open, 'check')} to roll now"
        if due := injury.due():
            return f"Next check by {self.game.dated(due[0].day)}"
        if injury.counts(extended=False):
            return "Next check at any rest"
        left = injury.every - injury.rests % injury.every
        return "Next check at the next extended rest" if left == 1 else f"Next check in {left} extended rests"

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
            return Chance(healer, lack=unknown.remedy)
        return Chance(healer, walk.cured, self.injury.rests_to_cure(walk), self.injury.days_to_cure(walk))

    def last_healer(self) -> str | None:
        """Whoever tended the patient last time, if they are still at hand."""
        patient = self.injury.bearer
        at_hand = [c.name for c in companions(self.game, patient) if not is_elsewhere(self.game, c, patient)]
        last = self.injury.kind.healers.get(patient.name)
        return last if last in at_hand else None

    @property
    def helpers(self) -> list[tuple[str, str]]:
        healer = self.last_healer()
        return [(healer, f"{self.skill('heal')} for {self.injury.numbered}, {self.dcs}")] if healer else []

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
        dcs = f"{self.dcs}; +{injury.bonus} from first aid" if injury.bonus else self.dcs
        form = self.form(due.day) if checks else Form(f"{due.who}'s {injury.numbered} has no check yet.", {})
        title = f"{counted(checks, 'check') if checks else 'Next check'} for {injury.numbered}"
        return Asked(title, f"{self.skill('endurance')} or {self.skill('heal')}, {dcs}", (form,))


class TrackReport(TwoStepReport):
    partial = "track.html"
    kind = Tracks
    takes_one = False
    injury: Wound

    @property
    def label(self) -> str:
        return f"{self.injury.numbered}: {self.injury.present.name}"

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
    rows: list[tuple[str, ...]] = []
    facts = []
    for report in reports:
        injury = report.injury
        if care.heal and not injury.may_tend(game.people[care.heal]):
            raise Refusal(f"{care.heal} is not trained in {game.terms.skill('heal')}", "Name a trained healer.")
        walk = injury.walk(care)
        checks = walk.mean_checks
        rests = injury.rests_to_cure(walk)
        average = about(checks, "check") if checks else ""
        to_come = "" if rests is None else about(rests, "rest")
        rows.append((report.label, percent(walk.cured), average, to_come))
        figures = {"cured": number(walk.cured), "mean_checks": number(checks), "mean_rests": number(rests)}
        facts.append({"name": injury.name, **figures})
    how = f"tended by {care.heal}" if care.heal else f"on {game.terms.skill('endurance')} alone"
    title = f"{patient.name}, {how}:" if rows else f"{patient.name} has no injury to roll for."
    return Odds(title, ("Injury", "Cured", "On average", "Still to come"), rows, {"injuries": facts})
