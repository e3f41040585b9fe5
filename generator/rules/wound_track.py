"""Wound tracks: wounds taken by choice or from great monsters, which move along a track as diseases do."""

from collections import Counter
from fractions import Fraction
from typing import Annotated, ClassVar, Literal, cast

from generator.rules import combat, company, dying, roster
from generator.rules.dice import D20, Modifier, Roll, Rolled, Tone, Verdict, judged, total
from generator.rules.difficulty import DC, DCTable, Difficulty
from generator.rules.dying import DeathSave, Dying, Lasting, Recovery, called_injury, refuse_uncalled
from generator.rules.helpers import attempt, helper_for, planned_bonuses, refuse_self_care
from generator.rules.log import Affliction, Anyone, Event, Group, HitPoints, Named, Options, Target, Who, record
from generator.rules.odds import Care, Walk, modifier
from generator.rules.problems import Refusal, did_you_mean
from generator.rules.state import Character, Game
from generator.rules.system import Handlers
from generator.rules.words import listed

MOST_STAGES = 20
STRONG_PATIENT = Modifier(2, "Endurance")
FIRST_AID = {1: 4, 0: 2, -1: 0}  # The bonus for each grade of a first-aid roll.
GRADES: dict[int, tuple[str, Tone]] = {1: ("improves", "good"), 0: ("maintains", "plain"), -1: ("worsens", "bad")}


@record
class Stage:
    name: str
    effect: str = ""
    final: bool = False


@record
class Track(Affliction):
    severity: Literal["moderate", "significant", "severe"]
    stages: tuple[Stage, ...]
    starts: str
    maintain: Target = Difficulty.EASY
    improve: Target = Difficulty.MODERATE
    every: Annotated[int | None, "period"] = 1  # None for every rest, short ones too.
    aggravated_by: str = ""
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
class Wound(Lasting):
    affliction: Track
    maintain: DC
    improve: DC
    aggravation: DC
    fresh: bool = True  # First aid is still possible.

    @property
    def severity(self) -> str:
        return self.affliction.severity

    @property
    def name(self) -> str:
        return self.affliction.name

    @property
    def present(self) -> Stage:
        return self.affliction.stages[self.stage]

    @property
    def label(self) -> str:
        return f"{self.numbered}: {self.present.name}"

    @property
    def effect(self) -> str:
        return self.present.effect

    @property
    def worst(self) -> int:
        return len(self.affliction.stages) - 1

    @property
    def final(self) -> bool:
        return self.present.final

    @property
    def state(self) -> str:
        return self.present.name

    def counts(self, extended: bool) -> bool:
        return extended or self.affliction.every is None

    def facts(self) -> dict[str, object]:
        return {"name": self.name, "stage": self.present.name}

    def grade(self, roll: Roll, bonus: int) -> int:
        """Steps better for a roll. The replay and the odds both go through this."""
        if roll.meets(self.improve.value, bonus):
            return 1
        return 0 if roll.verdict is Verdict.MAINTAINED or roll.meets(self.maintain.value, bonus) else -1


@record
class Hit(dying.Hit):
    action_point: bool = False


@record
class HeroicEffort(Event):
    verb = "heroic_effort"
    who: Who
    injury: Named
    hp: HitPoints | None = None
    surge: bool = True


@record
class FirstAid(Event):
    verb = "first_aid"
    who: Who
    by: Anyone
    roll: Roll
    injury: Named | None = None

    def __post_init__(self) -> None:
        refuse_self_care(self.who, self.by, "give the first aid")


@record
class Aggravate(Event):
    verb = "aggravate"
    who: Who
    roll: Roll
    injury: Named | None = None


@record
class Injure(Event):
    verb = "injure"
    who: Group
    injury: Named


def severity_at(character: Character, hp: int) -> str:
    if hp > 0:
        return "moderate"
    return "severe" if hp <= -character.bloodied else "significant"


class WoundTrack(Dying[Wound]):
    name = "wound-track"
    title = "Wound Tracks"
    affliction_type = Track
    verdicts = tuple(Verdict)

    def __init__(self, game: Game, options: Options) -> None:
        super().__init__(game, options)
        self.slain: dict[str, int] = {}  # The hit points of those who died by them in this encounter.

    def encounter_begins(self) -> None:
        self.close_first_aid(list(self.game.people.values()))

    def encounter_ends(self) -> None:
        super().encounter_ends()
        self.slain.clear()

    def rested(self, characters: list[Character], extended: bool, nights: int) -> None:
        super().rested(characters, extended, nights)
        if extended:
            self.close_first_aid(characters)

    def raised(self, character: Character) -> None:
        super().raised(character)
        self.slain.pop(character.name, None)

    def close_first_aid(self, characters: list[Character]) -> None:
        for character in characters:
            for wound in self.injuries(character):
                wound.fresh = False

    # Taking wounds

    def wound(self, character: Character, named: Named, hp: int | None = None) -> str:
        """Inflict a wound, as severe as `hp` demands if that is given, and describe it."""
        track = cast(Track, named.affliction)
        if hp is not None and track.severity != (severity := severity_at(character, hp)):
            raise Refusal(
                f"{track.name} is a {track.severity} wound, but at {hp} hp {character.name} takes a {severity} one",
                f"Name a {severity} wound, or correct the hit points. `injure` gives any wound.",
            )
        maintain, improve, aggravation = (
            self.options.dc_table.dc(target, character.level)
            for target in (track.maintain, track.improve, track.aggravation or track.maintain)
        )
        if improve.value < maintain.value:
            raise Refusal(
                f"at level {character.level}, {track.name} improves at {improve}, below its maintain {maintain}",
                f"Give both as numbers or both as difficulties in {track.file}.",
            )
        wound = Wound(
            affliction=track,
            since=self.game.today,
            stage=[stage.name.casefold() for stage in track.stages].index(track.starts.casefold()),
            every=track.every or 1,
            maintain=maintain._replace(purpose="to maintain"),
            improve=improve._replace(purpose="to improve"),
            aggravation=aggravation,
        )
        self.inflict(character, wound)
        return f"A {track.severity} wound, which starts at {wound.described}."

    def lethal(
        self, character: Character, event: dying.Hit | DeathSave, detail: str, rolls: tuple[Rolled, ...]
    ) -> None:
        refuse_uncalled(event, "it is death, unless a `heroic_effort` follows a lethal hit", "injury")
        if isinstance(event, DeathSave):
            roster.kill(self.game, character, "Three failed death saves")
        else:
            self.slain[character.name] = character.hp
            roster.kill(self.game, character, "Slain in battle")
        self.game.tell(character, "Died", detail, rolls=rolls, tone="bad")

    def survived(self, character: Character, event: Hit, before: int, detail: str) -> None:
        if event.action_point and before > 0 >= character.hp:
            save = self.save(event, f"an action point drops {character.name}", Modifier(4, "when dropped"))
        elif event.action_point and before > character.bloodied >= character.hp:
            save = self.save(event, f"an action point bloodies {character.name}", Modifier(8, "when bloodied"))
        else:
            refuse_uncalled(event, f"it is no action point that bloodies or drops {character.name}", "save", "injury")
            self.tell_hit(character, detail)
            return
        if save.tone == "good":
            refuse_uncalled(event, f"the save succeeds ({save.arithmetic})", "injury")
            self.tell_hit(character, f"{detail} The action point leaves no wound.", save)
        else:
            named = called_injury(event, f"the save fails ({save.arithmetic})")
            detail += f" {self.wound(character, named, character.hp)}"
            self.game.tell(character, f"Wounded: {named.affliction.name}", detail, rolls=(save,), tone="bad")

    def on_heroic_effort(self, event: HeroicEffort) -> None:
        character = self.game.person(event.who)
        cheated = event.who in self.slain
        if cheated:
            character.died, character.cause = None, ""
            hp = self.slain.pop(event.who)
            if event.hp is not None and event.hp > 0:
                raise Refusal(f"the last hit left {character.name} at {hp} hp, not {event.hp}", "Correct one of them.")
        elif character.died:
            raise Refusal(
                f"it is too late for {character.name}'s Heroic Effort",
                "It undoes only a death by hit points, and only in the same encounter.",
            )
        else:
            self.game.living(event.who)
            hp = character.hp if event.hp is None else combat.logged_hp(self, character, "hp", event.hp)
        if hp > character.bloodied:
            raise Refusal(
                f"{character.name} is not bloodied, at {hp} of {character.max_hp} hp",
                f"Heroic Effort needs {character.bloodied} hp or less. Give the hit points before it as `hp`.",
            )
        if not self.game.encounter:
            combat.fight(self)
        detail = "Death is cheated. " * cheated + self.wound(character, event.injury, hp)
        if cheated or event.hp is not None:
            combat.set_hp(self, character, 0 if hp <= -character.bloodied else hp)
        if event.surge:
            detail += f" {self.surge(character)}"
        self.game.tell(character, f"Heroic Effort: {event.injury.affliction.name}", detail, tone="bad")

    def on_injure(self, event: Injure) -> None:
        for character in self.game.group(event.who):
            detail = self.wound(character, event.injury)
            self.game.tell(character, f"Wounded: {event.injury.affliction.name}", detail, tone="bad")

    # Living with them

    def dcs(self, patient: Character, injury: Wound) -> tuple[DC, ...]:
        return injury.maintain, injury.improve

    def on_first_aid(self, event: FirstAid) -> None:
        patient = self.game.living(event.who)
        combat.end_encounter(self)
        helper_for(self, patient, event.by)
        too_late = Refusal(
            f"{patient.name} has no such wound that can still have first aid",
            "It is given once for each wound, before another encounter begins or the patient takes an extended rest.",
        )
        wound = self.pick(patient, event.injury, lambda wound: wound.fresh, too_late)
        grade = wound.grade(event.roll, 0)
        wound.fresh, wound.bonus = False, FIRST_AID[grade]
        result, tone = GRADES[grade] if grade >= 0 else ("no effect", "plain")
        detail = self.move(patient, wound, max(grade, 0))
        if wound.bonus and wound in patient.injuries:
            detail += f" +{wound.bonus} to the next recovery check."
        roll = Rolled("First aid", event.by, event.roll, (), self.dcs(patient, wound), result, tone)
        self.game.tell(patient, f"First aid for {wound.numbered}", detail, rolls=(roll,), tone=tone)

    def on_recovery(self, event: Recovery) -> None:
        if event.blank:
            return
        patient = self.game.living(event.who)
        wound, _ = self.take_check(patient, event)
        *before, deciding = (attempt(self, patient, skill, check) for skill, check in event.made.items())
        modifiers, rolls = deciding.modifiers, []
        for endurance in before:
            held = wound.grade(endurance.roll, total(endurance.modifiers)) >= 0
            modifiers += (STRONG_PATIENT,) * held
            result: tuple[str, Tone] = ("+2 to Heal", "good") if held else ("no help", "plain")
            rolls.append(
                Rolled(
                    "Endurance", None, endurance.roll, endurance.modifiers, (wound.maintain,), *result, endurance.aid
                )
            )
        if wound.bonus:
            modifiers += (Modifier(wound.bonus, "first aid"),)
            wound.bonus = 0
        grade = wound.grade(deciding.roll, total(modifiers))
        by = None if deciding.by is patient else deciding.by.name
        dcs = self.dcs(patient, wound)
        rolls.append(Rolled(deciding.skill.title(), by, deciding.roll, modifiers, dcs, *GRADES[grade], deciding.aid))
        detail = self.move(patient, wound, grade)
        self.game.tell(patient, f"Recovery from {wound.numbered}", detail, rolls=tuple(rolls), tone=rolls[-1].tone)

    def on_aggravate(self, event: Aggravate) -> None:
        patient = self.game.living(event.who)
        wound = self.pick(patient, event.injury, lambda _: True)
        roll = judged("Endurance", None, event.roll, wound.aggravation)
        if event.roll.verdict is Verdict.MAINTAINED and wound.aggravation.value <= wound.maintain.value:
            roll = roll._replace(result="success", tone="good")
        detail = self.move(patient, wound, -(roll.tone == "bad"))
        self.game.tell(patient, f"Strain on {wound.numbered}", detail, rolls=(roll,), tone=roll.tone)

    def walk(self, patient: Character, injury: Wound, care: Care) -> Walk[tuple[int, int]]:
        def grades(skill: str, roller: Character, bonus: int) -> Counter[int]:
            ways: Counter[int] = Counter()
            for aid, count in planned_bonuses(self, care, skill).items():
                for face in D20:
                    ways[injury.grade(Roll((face, modifier(roller, skill))), aid + bonus)] += count
            return ways

        def check(bonus: int) -> Counter[int]:
            if not care.heal:
                return grades("endurance", patient, bonus)
            ways: Counter[int] = Counter()
            for own, count in grades("endurance", patient, 0).items():
                helped = STRONG_PATIENT.amount * (own >= 0)
                for grade, more in grades("heal", self.game.people[care.heal], bonus + helped).items():
                    ways[grade] += count * more
            return ways

        def step(state: tuple[int, int]) -> dict[tuple[int, int] | None, Fraction]:
            stage, bonus = state
            moves: dict[tuple[int, int] | None, Fraction] = {}
            if not injury.affliction.stages[stage].final:
                ways = check(bonus)
                for grade, count in ways.items():
                    after = None if (moved := injury.moved(stage, grade)) is None else (moved, 0)
                    moves[after] = moves.get(after, 0) + Fraction(count, ways.total())
            return moves

        return Walk((injury.stage, injury.bonus), step)

    handlers: ClassVar[Handlers] = {
        **combat.HANDLERS,
        **roster.HANDLERS,
        **company.HANDLERS,
        **dying.HANDLERS,
        Hit: Dying.on_hit,
        HeroicEffort: on_heroic_effort,
        FirstAid: on_first_aid,
        Aggravate: on_aggravate,
        Injure: on_injure,
        Recovery: on_recovery,
    }
