"""Wounds that move along a track as diseases do, with first aid and aggravation."""

import math
from collections import Counter
from datetime import date
from fractions import Fraction
from typing import Any, ClassVar, Literal, cast

from generator.problems import Refusal, did_you_mean
from generator.public import BLANK, Public
from generator.rules.dice.difficulty import DC, Aim, DCTable, Difficulty
from generator.rules.dice.rolls import D20, Modifier, Reason, Result, Roll, Rolled, Test, Verdict, total
from generator.rules.dice.walks import Walk
from generator.rules.engine.character import Character, Due
from generator.rules.engine.facts import Fact
from generator.rules.engine.feature import Extensions, Handlers, Offer
from generator.rules.engine.log import Affliction, Anyone, Event, Name, Named, Period, Target, Who, record
from generator.rules.injuries.checks import (
    Care,
    helper_for,
    modifier,
    planned_bonuses,
    refuse_self_care,
    warn_of_unlikely_total,
)
from generator.rules.injuries.named import Injure, Recovery, fitting, pick
from generator.rules.injuries.staged import Checked, Stage, Staged, StagedInjury, StagedKind, Steps
from generator.rules.injuries.treatment import NotNeeded, refuse_foreign_fields
from generator.words import listed

MOST_STAGES = 20
LONGEST_WAIT = 36_500  # Days. Breaks are allowed for only so far ahead.
MOST_OVERDUE = 52  # Checks. It bounds the work of the odds, for a track that has been forgotten for years.
EVERY_NIGHT = Period(rests=1)
GRADES = {1: Result.IMPROVES, 0: Result.MAINTAINS, -1: Result.WORSENS}  # By the steps better.


@record
class TrackStage(Stage):
    final: bool = False


@record
class Track(Affliction):
    kind = "track"
    severity: Literal["moderate", "significant", "severe"] | None = None
    stages: tuple[TrackStage, ...]
    starts: Name
    maintain: Target = Difficulty.EASY
    improve: Target = Difficulty.MODERATE
    every: Period = EVERY_NIGHT
    aggravated_by: Public = BLANK
    aggravation: Target | None = None

    def __post_init__(self) -> None:
        names = [stage.name.casefold() for stage in self.stages]
        for i, name in enumerate(names):
            if name in names[:i]:
                raise Refusal(f'two stages are named "{self.stages[i].name}"', "Rename one.", field=("stages", i))
        if len(names) > MOST_STAGES:
            raise Refusal(f"a track has at most {MOST_STAGES} stages", "Merge some of them.", field=("stages",))
        if names[:1] == ["cured"]:
            self.stages = self.stages[1:]
        if self.starts.casefold() not in (stage.name.casefold() for stage in self.stages):
            known = [stage.name for stage in self.stages]
            raise Refusal(
                f'"{self.starts}" is not a stage at which this wound can start',
                did_you_mean(self.starts, known, f"Choose {listed(known, 'or')}."),
                field=("starts",),
            )

    def check_against(self, table: DCTable) -> None:
        """A number and a difficulty may be in order at only some levels. That is refused when someone is wounded."""
        if all(table.dc(self.improve, level).value < table.dc(self.maintain, level).value for level in table.rows):
            blamed = "maintain" if self.improve is Difficulty.MODERATE else "improve"
            raise Refusal("`improve` is below `maintain`", "Improving is the harder of the two.", field=(blamed,))


@record
class FirstAid(Event):
    verb = "first_aid"
    adds_skill = "by", "heal"
    who: Who
    by: Anyone
    roll: Roll
    injury: Named | None = None

    def __post_init__(self) -> None:
        refuse_self_care(self.who, self.by, "give the first aid")


@record
class Aggravate(Event):
    verb = "aggravate"
    adds_skill = "who", "endurance"
    who: Who
    roll: Roll
    injury: Named | None = None


@record
class NewPeriod(Steps):
    every: Period | None = None


class Retimed(Fact):
    injury: str
    every: Period


class WoundTaken(Fact):
    injury: str
    severity: str | None
    stage: Stage


class FirstAidGiven(Fact):
    injury: str
    result: Result


class BonusEarned(Fact):
    bonus: int


class Strained(Fact):
    injury: str
    result: Result


@record
class Wound(StagedInjury):
    affliction: Track
    maintain: DC
    improve: DC
    aggravation: DC
    fresh: bool = True  # First aid is still possible.
    period: Period
    counted_from: date  # For a period of days, the day before the next unrolled one begins.

    @property
    def severity(self) -> str | None:
        return self.affliction.severity

    @property
    def stages(self) -> tuple[TrackStage, ...]:
        return self.affliction.stages

    @property
    def dcs(self) -> tuple[DC, ...]:
        return self.maintain, self.improve

    @property
    def final(self) -> bool:
        return self.stages[self.stage].final

    def counts(self, extended: bool) -> bool:
        return bool(self.period.rests) and (extended or self.period.short_rests)

    @property
    def checks_open(self) -> int:
        """With a period of days, a check is open for each period that has begun."""
        if not self.period.days or self.final:
            return len(self.owed)
        game = self.kind.game
        return math.ceil(max(game.clock.between(self.counted_from, game.today), 0) / self.period.days)

    @property
    def next_period(self) -> tuple[date, date]:
        clock = self.kind.game.clock
        return clock.after(self.counted_from, 1), clock.after(self.counted_from, self.period.days)

    def due(self) -> list[Due]:
        if not self.period.days or self.final:
            return super().due()
        _, last_day = self.next_period
        return [Due(self.bearer.name, Recovery.verb, last_day, self, deadline=last_day)]

    def rests_to_cure(self, walk: Walk[Any]) -> Fraction | None:
        return None if self.period.days else super().rests_to_cure(walk)

    def days_to_cure(self, walk: Walk[Any]) -> Fraction | None:
        if not (self.period.days and walk.cured):
            return None
        game = self.kind.game
        passed = game.clock.between(self.counted_from, game.today)
        # The checks whose periods are over need no more days. A check that was rolled early leaves some days in hand.
        over = min(max(passed, 0) // self.period.days, MOST_OVERDUE)
        days = walk.mean_rests(over, self.period.days, passed if passed < 0 else passed % self.period.days)
        if not days:
            return days
        whole = min(math.ceil(days), LONGEST_WAIT)
        return days + game.clock.wait(game.today, whole) - whole

    def move(self, steps: int) -> Staged:
        if self.final:
            self.counted_from = self.kind.game.today  # No period ran while the stage was final.
        return super().move(steps)

    def retime(self, event: NewPeriod) -> list[Fact]:
        if not event.every:
            return []
        if bool(event.every.days) != bool(self.period.days):
            raise Refusal(
                f"{self.name} is checked by {'the calendar' if self.period.days else 'rests'}, and stays so",
                f"Give `every` as {'so many days or weeks' if self.period.days else 'a number of rests'}.",
            )
        self.period = event.every
        self.every = event.every.rests or 1
        self.rests = 0
        self.counted_from = self.kind.game.today
        return [Retimed(self.numbered, event.every)]

    def json(self) -> dict[str, object]:
        return {"severity": self.severity, "since": self.since, "name": self.name, "stage": self.present.name}

    def grade(self, roll: Roll, bonus: int) -> int:
        """Steps better for a roll. The replay and the odds both go through this."""
        if roll.meets(self.improve.value, bonus):
            return 1
        return 0 if roll.verdict is Verdict.MAINTAINED or roll.meets(self.maintain.value, bonus) else -1

    def help_from_endurance(self, grade: int) -> int:
        return self.kind.game.rules.strong_patient_bonus if grade >= 0 else 0

    def check(self, event: Recovery) -> None:
        game = self.kind.game
        if self.period.days:
            _, self.counted_from = self.next_period
        else:
            self.owed.pop(0)
        *before, deciding = self.attempts(event)
        modifiers = deciding.modifiers
        rolls = []
        for endurance in before:
            gives = self.help_from_endurance(self.grade(endurance.roll, total(endurance.modifiers)))
            rolls.append(endurance._replace(dcs=(self.maintain,), result=Result.HELPS, gives=gives))
            if gives:
                modifiers += (Modifier(gives, Reason.STRONG_PATIENT),)
        if self.bonus:
            modifiers += (Modifier(self.bonus, Reason.FIRST_AID),)
            self.bonus = 0
        grade = self.grade(deciding.roll, total(modifiers))
        rolls.append(deciding._replace(modifiers=modifiers, dcs=self.dcs, result=GRADES[grade]))
        staged = self.move(grade)
        game.emit(self.bearer, Checked(self.numbered, GRADES[grade]), staged, rolls=tuple(rolls))

    def walk(self, care: Care) -> Walk[tuple[int, int]]:
        """The states of the walk are a stage and an unspent first-aid bonus."""
        game = self.kind.game

        def grades(skill: str, roller: Character, bonus: int) -> Counter[int]:
            ways: Counter[int] = Counter()
            for aid, count in planned_bonuses(game, care, skill).items():
                for face in D20:
                    ways[self.grade(Roll((face, modifier(game, roller, skill))), aid + bonus)] += count
            return ways

        def check(bonus: int) -> Counter[int]:
            if not care.heal:
                return grades("endurance", self.bearer, bonus)
            ways: Counter[int] = Counter()
            for own, count in grades("endurance", self.bearer, 0).items():
                helped = bonus + self.help_from_endurance(own)
                for grade, more in grades("heal", game.people[care.heal], helped).items():
                    ways[grade] += count * more
            return ways

        def step(state: tuple[int, int]) -> dict[tuple[int, int] | None, Fraction]:
            stage, bonus = state
            if self.stages[stage].final:
                return {}
            moves: dict[tuple[int, int] | None, Fraction] = {}
            ways = check(bonus)
            for grade, count in ways.items():
                moved = self.moved(stage, grade)
                after = None if moved is None else (moved, 0)
                moves[after] = moves.get(after, 0) + Fraction(count, ways.total())
            return moves

        return Walk((self.stage, self.bonus), step)


class Tracks(StagedKind):
    affliction_type = Track
    settings = ("first_aid_bonus", "strong_patient_bonus")
    extensions: ClassVar[Extensions] = StagedKind.extensions | {"ruling": NewPeriod, "ritual": NewPeriod}

    def raised(self, character: Character) -> None:
        super().raised(character)
        for wound in fitting(character, None, Wound, bool):
            wound.counted_from = self.game.today

    def encounter_begins(self) -> None:
        for wound in self.game.injuries(Wound):
            wound.fresh = False

    def rested(self, characters: list[Character], extended: bool, nights: int) -> None:
        super().rested(characters, extended, nights)
        for wound in self.game.injuries(Wound):
            if extended and wound.bearer in characters:
                wound.fresh = False

    def offers(self, character: Character) -> list[Offer]:
        if character.died:
            return []
        offers = []
        for wound in fitting(character, None, Wound, bool):
            if wound.fresh and wound.severity:
                offers.append(Offer(FirstAid.verb, ("by", "roll"), wound.dcs, wound, ends_fight=True))
            if wound.affliction.aggravated_by:
                offers.append(Offer(Aggravate.verb, ("roll",), (wound.aggravation,), wound))
        return offers

    def wound(self, character: Character, track: Track) -> WoundTaken:
        table = self.game.rules.dc_table
        maintain = table.dc(track.maintain, character.level)
        improve = table.dc(track.improve, character.level)
        if improve.value < maintain.value:
            raise Refusal(
                f"at level {character.level}, {track.name} improves at DC {improve.value}, "
                f"below its maintain DC {maintain.value}",
                f"Give both as numbers or both as difficulties in {track.file}.",
            )
        wound = Wound(
            kind=self,
            bearer=character,
            affliction=track,
            since=self.game.today,
            stage=[stage.name.casefold() for stage in track.stages].index(track.starts.casefold()),
            every=track.every.rests or 1,
            period=track.every,
            counted_from=self.game.today,
            maintain=maintain._replace(aim=Aim.MAINTAIN),
            improve=improve._replace(aim=Aim.IMPROVE),
            aggravation=table.dc(track.aggravation or track.maintain, character.level),
        )
        wound.inflict()
        return WoundTaken(track.name, track.severity, wound.present)

    def injure(self, patient: Character, event: Injure) -> None:
        assert event.injury
        refuse_foreign_fields(event, self, f"the track {event.injury.typed}")
        self.game.emit(patient, self.wound(patient, cast(Track, event.injury.affliction)))

    def emit_if_unneeded(self, event: FirstAid | Aggravate, wounds: list[Wound], roll: Rolled) -> bool:
        """A roll past a cure or a death in its own entry is shown, and does nothing."""
        patient = self.game.person(event.who)
        is_dead = self.game.died_in_this_entry(patient)
        if is_dead or (not wounds and not patient.died and self.is_past_its_end(patient, event.injury)):
            self.game.emit(patient, NotNeeded(is_dead), rolls=(roll,))
            return True
        return False

    def on_first_aid(self, event: FirstAid) -> None:
        game = self.game
        wounds = fitting(game.person(event.who), event.injury, Wound, lambda wound: wound.fresh)
        if self.emit_if_unneeded(event, wounds, Rolled(Test.FIRST_AID, event.by, event.roll)):
            return
        patient = game.living(event.who)
        game.end_encounter()
        if self.emit_if_unneeded(event, wounds, Rolled(Test.FIRST_AID, event.by, event.roll)):
            return  # The end of the fight has killed them.
        warn_of_unlikely_total(game, helper_for(game, patient, event.by), "heal", event.roll)
        too_late = Refusal(
            f"{patient.name} has no such wound that can still have first aid",
            "It is given once for each wound, before another encounter begins or the patient takes an extended rest.",
        )
        wound = pick(patient, event.injury, wounds, too_late)
        grade = wound.grade(event.roll, 0)
        wound.fresh = False
        wound.bonus = {1: game.rules.first_aid_bonus.improve, 0: game.rules.first_aid_bonus.maintain, -1: 0}[grade]
        result = GRADES[grade] if grade >= 0 else Result.NO_EFFECT
        staged = wound.move(max(grade, 0))
        earned = BonusEarned(wound.bonus if staged.stage else 0)
        roll = Rolled(Test.FIRST_AID, event.by, event.roll, dcs=wound.dcs, result=result)
        game.emit(patient, FirstAidGiven(wound.numbered, result), staged, earned, rolls=(roll,))

    def on_aggravate(self, event: Aggravate) -> None:
        wounds = fitting(self.game.person(event.who), event.injury, Wound, bool)
        if self.emit_if_unneeded(event, wounds, Rolled(Test.ENDURANCE, None, event.roll)):
            return
        patient = self.game.living(event.who)
        warn_of_unlikely_total(self.game, patient, "endurance", event.roll)
        no_track = Refusal(f"{patient.name} has no such injury that can be aggravated", "Only a track can be.")
        wound = pick(patient, event.injury, wounds, no_track)
        roll = Rolled(Test.ENDURANCE, None, event.roll).against(wound.aggravation)
        if event.roll.verdict is Verdict.MAINTAINED and wound.aggravation.value <= wound.maintain.value:
            roll = roll._replace(result=Result.SUCCESS)
        staged = wound.move(0 if roll.succeeded else -1)
        self.game.emit(patient, Strained(wound.numbered, roll.result), staged, rolls=(roll,))

    handlers: ClassVar[Handlers] = {FirstAid: on_first_aid, Aggravate: on_aggravate}
