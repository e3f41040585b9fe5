"""Minor and major injuries: a save at each drop below 0, and a major injury where the core rules would kill."""

from collections import Counter
from fractions import Fraction
from typing import Annotated, ClassVar, Literal, cast

from generator.rules import combat, company, dying, roster
from generator.rules.dice import Modifier, Rolled, judged
from generator.rules.difficulty import DC, Difficulty
from generator.rules.dying import DeathSave, Dying, Hit, Lasting, Night, called_injury, refuse_uncalled
from generator.rules.helpers import attempt, planned_bonuses, success_chance
from generator.rules.log import Affliction, Event, Group, Named, Options, Target, record
from generator.rules.odds import Care, Odds, Walk, modifier
from generator.rules.problems import Refusal
from generator.rules.state import Character, Game
from generator.rules.system import Handlers
from generator.rules.words import sentence

SEVERITIES = ("minor", "major")
MINOR, MAJOR = 0, 1
SECOND_DROP = Modifier(-2, "second drop")


@record
class PairOptions(Options):
    minor_dc: Target = Difficulty.MODERATE
    major_dc: Target = Difficulty.HARD


@record
class Hurt:
    name: str
    effect: str = ""


@record
class Pair(Affliction):
    minor: Hurt
    major: Hurt
    number: Annotated[int, range(1, 1001)] | None = None

    @property
    def other_names(self) -> tuple[str, ...]:
        return (self.minor.name, self.major.name, *([str(self.number)] if self.number else []))

    @property
    def row(self) -> int | None:
        return self.number


@record
class PairedInjury(Lasting):
    affliction: Pair

    @property
    def severity(self) -> str:
        return SEVERITIES[self.stage]

    @property
    def present(self) -> Hurt:
        return self.affliction.major if self.stage == MAJOR else self.affliction.minor

    @property
    def name(self) -> str:
        return self.present.name

    @property
    def label(self) -> str:
        return self.numbered

    @property
    def state(self) -> str:
        return self.name

    @property
    def effect(self) -> str:
        return self.present.effect

    @property
    def worst(self) -> int:
        return MAJOR

    def facts(self) -> dict[str, object]:
        return {"name": self.name}


@record
class Injure(Event):
    verb = "injure"
    who: Group
    injury: Named
    severity: Literal["minor", "major"]


@record
class Recovery(dying.Recovery):
    def __post_init__(self) -> None:
        super().__post_init__()
        if len(self.made) > 1:
            raise Refusal(
                "this has both `endurance` and `heal`", "The Heal check is made instead of Endurance. Keep one."
            )


class MinorMajor(Dying[PairedInjury]):
    name = "minor-major"
    title = "Minor and Major Injuries"
    option_type = PairOptions
    affliction_type = Pair
    fall_hint = "{hit: WHO FELL, hp: -3, save: 12}, with an `injury` if the save fails"
    options: PairOptions

    def __init__(self, game: Game, options: Options) -> None:
        super().__init__(game, options)
        self.drops: Counter[str] = Counter()
        self.taken: dict[str, tuple[PairedInjury, int]] = {}  # This encounter's injury, and how grave it was.
        self.patients: dict[tuple[str, Night], str] = {}  # Whom each healer tended at each rest.

    def encounter_ends(self) -> None:
        super().encounter_ends()
        self.drops.clear()
        self.taken.clear()

    def injure(
        self, character: Character, pair: Affliction, stage: int, detail: str = "", rolls: tuple[Rolled, ...] = ()
    ) -> PairedInjury:
        injury = PairedInjury(affliction=cast(Pair, pair), since=self.game.today, stage=stage)
        self.inflict(character, injury)
        title = f"{injury.severity.capitalize()} injury: {injury.numbered}"
        effect = f"Penalty: {injury.effect}" if injury.effect else ""
        self.game.tell(character, title, f"{detail} {sentence(effect)}", rolls=rolls, tone="bad")
        return injury

    def on_injure(self, event: Injure) -> None:
        for character in self.game.group(event.who):
            self.injure(character, event.injury.affliction, SEVERITIES.index(event.severity))

    def survived(self, character: Character, event: Hit, before: int, detail: str) -> None:
        name = character.name
        if name in self.taken or not before >= 0 > character.hp:
            why = (
                "already has this encounter's injury"
                if name in self.taken
                else "doesn't drop from 0 or more to below 0"
            )
            refuse_uncalled(event, f"{name} {why}", "save", "injury")
            self.tell_hit(character, detail)
            return
        self.drops[name] += 1
        rolls: tuple[Rolled, ...] = ()
        if self.drops[name] < 3:
            save = self.save(event, f"{name} drops below 0 hp", *[SECOND_DROP] * (self.drops[name] == 2))
            if save.tone == "good":
                refuse_uncalled(event, f"the save succeeds ({save.arithmetic})", "injury")
                self.tell_hit(character, f"{detail} No injury.", save)
                return
            rolls, why = (save,), f"the save fails ({save.arithmetic})"
        else:
            why = f"it is {name}'s third drop in this encounter"
            refuse_uncalled(event, why, "save")
            detail += " A third drop allows no save."
        self.taken[name] = self.injure(character, called_injury(event, why).affliction, MINOR, detail, rolls), MINOR

    def lethal(self, character: Character, event: Hit | DeathSave, detail: str, rolls: tuple[Rolled, ...]) -> None:
        combat.set_hp(self, character, 0)
        character.failed_saves = 0
        detail += " Down at 0 hp instead of dead."
        earlier, stage = self.taken.get(character.name, (None, None))
        if stage == MAJOR:
            refuse_uncalled(event, f"{character.name} already has this encounter's major injury", "injury")
            self.game.tell(character, "Down", detail, rolls=rolls, tone="bad")
            return
        if earlier and not event.injury:
            pair: Affliction = earlier.affliction
        else:
            pair = called_injury(event, "a major injury comes instead of death").affliction
        if earlier and earlier in character.injuries:
            character.injuries.remove(earlier)
            detail += f" This replaces {earlier.name}."
        self.taken[character.name] = self.injure(character, pair, MAJOR, detail, rolls), MAJOR

    def dc(self, patient: Character, stage: int) -> DC:
        return self.options.dc_table.dc((self.options.minor_dc, self.options.major_dc)[stage], patient.level)

    def dcs(self, patient: Character, injury: PairedInjury) -> tuple[DC, ...]:
        return (self.dc(patient, injury.stage),)

    def may_tend(self, healer: Character) -> bool:
        return "heal" in healer.trained

    def on_recovery(self, event: Recovery) -> None:
        if event.blank:
            return
        patient = self.game.living(event.who)
        injury, night = self.take_check(patient, event)
        (check,) = (attempt(self, patient, skill, check) for skill, check in event.made.items())
        healer = None if check.by is patient else check.by.name
        if healer and not self.may_tend(check.by):
            raise Refusal(
                f"{healer} is not trained in Heal",
                f"Roll `endurance` instead, or add heal to start.trained in {healer}'s file.",
            )
        if healer and (other := self.patients.setdefault((healer, night), patient.name)) != patient.name:
            raise Refusal(
                f"{healer} is already tending {other} during this rest",
                "A healer has one patient a rest. Roll `endurance`, or name another healer.",
            )
        roll = judged(
            check.skill.title(), healer, check.roll, self.dc(patient, injury.stage), check.modifiers, check.aid
        )
        title = f"Recovery from {injury.numbered}"
        self.game.tell(patient, title, self.move(patient, injury, roll.tone == "good"), rolls=(roll,), tone=roll.tone)

    def odds(self, character: Character, care: Care) -> Odds:
        if care.heal and any(aider.check == "endurance" for aider in care.aid):
            raise Refusal("no Endurance check is made beside a Heal check", "Aid the healer, with --aid heal:WHO.")
        return super().odds(character, care)

    def walk(self, patient: Character, injury: PairedInjury, care: Care) -> Walk[int]:
        skill, roller = ("heal", self.game.people[care.heal]) if care.heal else ("endurance", patient)

        def step(stage: int) -> dict[int | None, Fraction]:
            dc = self.dc(patient, stage).value
            success = success_chance(modifier(roller, skill), dc, planned_bonuses(self, care, skill))
            return {injury.moved(stage, steps): p for steps, p in ((1, success), (0, 1 - success)) if p}

        return Walk(injury.stage, step)

    handlers: ClassVar[Handlers] = {
        **combat.HANDLERS,
        **roster.HANDLERS,
        **company.HANDLERS,
        **dying.HANDLERS,
        Hit: Dying.on_hit,
        Injure: on_injure,
        Recovery: on_recovery,
    }
