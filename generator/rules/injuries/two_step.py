"""Injuries in two steps: a major one mends into a minor one, and that heals."""

from fractions import Fraction
from typing import ClassVar

from generator.problems import Refusal
from generator.rules.dice.aid import success_chance
from generator.rules.dice.difficulty import DC
from generator.rules.dice.walks import Walk
from generator.rules.engine.character import Character
from generator.rules.engine.facts import Fact
from generator.rules.engine.feature import Extensions
from generator.rules.engine.game import Game
from generator.rules.engine.log import Affliction, OwnDC, record
from generator.rules.injuries import named
from generator.rules.injuries.checks import Care, modifier, planned_bonuses, refuse_maintained
from generator.rules.injuries.staged import Checked, Night, Stage, StagedInjury, StagedKind
from generator.rules.injuries.treatment import Severity, refuse_foreign_fields

SEVERITIES = ("minor", "major")
MINOR = 0
MAJOR = 1


@record
class TwoStepSpec(Affliction):
    kind = "two-step"
    minor: Stage
    major: Stage

    @property
    def other_names(self) -> tuple[str, ...]:
        return (self.minor.name, self.major.name, *super().other_names)


@record
class Injure(named.Injure):
    severity: Severity | None = None


@record
class Recovery(named.Recovery):
    dc: OwnDC | None = None


class PairTaken(Fact):
    injury: str
    severity: str
    effect: str


@record
class PairedInjury(StagedInjury):
    kind: "TwoSteps"
    affliction: TwoStepSpec

    @property
    def severity(self) -> str:
        return SEVERITIES[self.stage]

    @property
    def name(self) -> str:
        return self.present.name

    @property
    def stages(self) -> tuple[Stage, ...]:
        return self.affliction.minor, self.affliction.major

    @property
    def dcs(self) -> tuple[DC, ...]:
        return (self.dc_at(self.stage),)

    def dc_at(self, stage: int) -> DC:
        rules = self.kind.game.rules
        return rules.dc_table.dc(rules.major_dc if stage == MAJOR else rules.minor_dc, self.bearer.level)

    def json(self) -> dict[str, object]:
        return {"severity": self.severity, "since": self.since, "name": self.name}

    def may_tend(self, healer: Character) -> bool:
        return "heal" in healer.trained

    def is_busy(self, healer: str) -> bool:
        patient = self.bearer.name
        return bool(self.owed) and self.kind.patients.get((healer, self.owed[0]), patient) != patient

    def check(self, event: Recovery) -> None:
        game = self.kind.game
        patient = self.bearer
        night = self.owed.pop(0)
        refuse_maintained(event.made)
        if len(event.made) > 1:
            remedy = "The Heal check is made instead of Endurance. Keep one."
            raise Refusal("this has both `endurance` and `heal`", remedy)
        (roll,) = self.attempts(event)
        if roll.by and not self.may_tend(game.people[roll.by]):
            raise Refusal(
                f"{roll.by} is not trained in Heal",
                f"Roll `endurance` instead, or add heal to start.trained in {roll.by}'s file.",
            )
        if roll.by and (other := self.kind.patients.setdefault((roll.by, night), patient.name)) != patient.name:
            raise Refusal(
                f"{roll.by} is already tending {other} during this rest",
                "A healer has one patient a rest. Roll `endurance`, or name another healer.",
            )
        roll = roll.against(DC(event.dc) if event.dc else self.dc_at(self.stage))
        game.emit(patient, Checked(self.numbered, roll.result), self.move(1 if roll.succeeded else 0), rolls=(roll,))

    def walk(self, care: Care) -> Walk[int]:
        game = self.kind.game
        if care.heal and any(aider.check == "endurance" for aider in care.aid):
            raise Refusal("no Endurance check is made beside a Heal check", "Aid the healer, with --aid heal:WHO.")
        skill, roller = ("heal", game.people[care.heal]) if care.heal else ("endurance", self.bearer)

        def step(stage: int) -> dict[int | None, Fraction]:
            dc = self.dc_at(stage).value
            success = success_chance(modifier(game, roller, skill), dc, planned_bonuses(game, care, skill))
            return {self.moved(stage, steps): p for steps, p in ((1, success), (0, 1 - success)) if p}

        return Walk(self.stage, step)


class TwoSteps(StagedKind):
    affliction_type = TwoStepSpec
    settings = ("minor_dc", "major_dc")
    extensions: ClassVar[Extensions] = StagedKind.extensions | {"injure": Injure, "recovery": Recovery}

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.patients: dict[tuple[str, Night], str] = {}  # Whom each healer tended at each rest.

    def hurt(self, character: Character, pair: Affliction, stage: int) -> tuple[PairedInjury, PairTaken]:
        if not isinstance(pair, TwoStepSpec):
            raise Refusal(f"{pair.name} is no row of the injury table", "Name a file with `minor` and `major`.")
        injury = PairedInjury(kind=self, bearer=character, affliction=pair, since=self.game.today, stage=stage)
        injury.inflict()
        return injury, PairTaken(injury.numbered, injury.severity, injury.present.effect)

    def injure(self, patient: Character, event: Injure) -> None:
        assert event.injury
        refuse_foreign_fields(event, self, "a minor or major injury")
        if not event.severity:
            raise Refusal("`severity` needs a value here", "Add `severity: minor` or `major`.")
        if event.severity not in SEVERITIES:
            raise Refusal(f'`severity` can\'t be "{event.severity}"', "Write minor or major.")
        _, taken = self.hurt(patient, event.injury.affliction, SEVERITIES.index(event.severity))
        self.game.emit(patient, taken)
