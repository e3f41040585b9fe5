"""Dying by the core rules, and checks that fall due at rests: the ground that two of the systems share."""

from abc import abstractmethod
from collections.abc import Callable
from dataclasses import field
from datetime import date
from fractions import Fraction
from typing import Annotated, Any, NamedTuple, TypeVar

from generator.rules import combat, rulings
from generator.rules.dice import SAVE, Modifier, Rolled, Tone, judged
from generator.rules.difficulty import DC
from generator.rules.helpers import Checks, check_care, companions
from generator.rules.log import Affliction, Event, Named, Options, Save, Who, record
from generator.rules.odds import Care, Odds, UnknownSkill, Walk, number
from generator.rules.problems import Refusal
from generator.rules.state import Character, Game, Injury
from generator.rules.system import Due, Form, Handlers, Penalty, Prognosis, System
from generator.rules.words import about, counted, listed, percent

LETHAL_FAILURES = 3
SURGE_ON = 20


@record
class DeathSave(Event):
    verb = "death_save"
    who: Who
    roll: Save
    injury: Named | None = None


@record
class Hit(combat.Hit):
    save: Save | None = None
    injury: Named | None = None


@record
class Recovery(Checks):
    injury: Named | None = None


@record
class Steps(rulings.Change):
    steps: Annotated[int, range(-99, 100)] = 0
    injury: Named | None = None

    def __post_init__(self) -> None:
        if self.cure == bool(self.steps):
            raise Refusal("this needs one change", "Write `cure: yes`, or `steps: 1` (a negative number worsens).")


@record
class Ruling(rulings.Ruling, Steps):
    pass


@record
class Ritual(rulings.Ritual, Steps):
    pass


def refuse_uncalled(event: Hit | DeathSave, why: str, *names: str) -> None:
    for name in names:
        if getattr(event, name, None):
            raise Refusal(f"this calls for no `{name}`: {why}", f"Remove `{name}`, or check the numbers before it.")


def called_injury(event: Hit | DeathSave, why: str) -> Named:
    if not event.injury:
        raise Refusal(f"this calls for an `injury`: {why}", "Name one from content/injuries/.")
    return event.injury


class Night(NamedTuple):
    """One rest, which a check is owed for."""

    day: date
    number: int


@record
class Lasting(Injury):
    """An injury from the catalogue. It is at some stage: 0 is the mildest, and below that it is cured."""

    affliction: Affliction
    since: date
    stage: int
    every: int = 1
    rests: int = 0
    nth: int = 1  # Its number among its bearer's injuries of one file. It keeps that when the others heal.
    beside: list[Injury] = field(default_factory=list)  # All its bearer's injuries.
    bonus: int = 0  # From first aid, for the next recovery check.
    owed: list[Night] = field(default_factory=list)

    @property
    @abstractmethod
    def name(self) -> str: ...

    @property
    @abstractmethod
    def effect(self) -> str: ...

    @property
    @abstractmethod
    def worst(self) -> int: ...

    @property
    @abstractmethod
    def state(self) -> str:
        """The name of the present stage."""

    @property
    def numbered(self) -> str:
        has_a_twin = any(isinstance(i, Lasting) and i is not self and i.name == self.name for i in self.beside)
        return f"{self.name} ({self.nth})" if has_a_twin else self.name

    @property
    def described(self) -> str:
        return f"{self.state} ({self.effect})" if self.effect else self.state

    @property
    def final(self) -> bool:
        return False

    def counts(self, extended: bool) -> bool:
        """Whether such a rest brings its next check nearer."""
        return extended

    def rests_to_cure(self, walk: Walk[Any]) -> Fraction | None:
        return walk.mean_rests(len(self.owed), self.every, self.rests % self.every)

    def moved(self, stage: int, steps: int) -> int | None:
        """The stage so many steps better than another, or None for the cure."""
        return None if steps > stage else min(stage - steps, self.worst)


LastingT = TypeVar("LastingT", bound=Lasting)


class Chance(NamedTuple):
    healer: str | None
    cured: Fraction | None  # None if a skill is unknown.
    rests: Fraction | None


class Outlook(NamedTuple):
    injury: Lasting
    dcs: tuple[DC, ...]
    next_check: str
    chances: list[Chance]


class Dying(System[LastingT]):
    fall_hint = "{hit: WHO FELL, hp: -3}, and then each {death_save: WHO FELL, roll: 12}"
    lethal_failures = LETHAL_FAILURES

    def __init__(self, game: Game, options: Options) -> None:
        super().__init__(game, options)
        self.nights = 0
        self.healers: dict[str, str] = {}  # Who last tended each patient.

    @abstractmethod
    def lethal(self, character: Character, event: Hit | DeathSave, detail: str, rolls: tuple[Rolled, ...]) -> None:
        """What the core rules would call death has happened."""

    @abstractmethod
    def survived(self, character: Character, event: Any, before: int, detail: str) -> None:
        """A hit that was not lethal has been taken."""

    @abstractmethod
    def dcs(self, patient: Character, injury: LastingT) -> tuple[DC, ...]: ...

    @abstractmethod
    def walk(self, patient: Character, injury: LastingT, care: Care) -> Walk[Any]: ...

    def may_tend(self, healer: Character) -> bool:
        return True

    def encounter_ends(self) -> None:
        for character in self.game.people.values():
            character.failed_saves = 0
        for character in self.game.active():
            if character.down_since:
                character.hp, character.down_since = 0, None
                self.game.touched.add(character.name)

    def raised(self, character: Character) -> None:
        character.failed_saves = 0
        for injury in self.injuries(character):
            injury.owed.clear()

    # Dying

    def on_hit(self, event: Hit) -> None:
        character = self.game.living(event.who)
        before, after = combat.strike(self, character, event)
        stale = character.hp_logged < self.game.today and before < character.max_hp
        if stale and event.hp is None and event.from_ is None and not combat.fight(self).carried_over:
            logged = self.game.dated(character.hp_logged)
            self.game.warn(
                f"this damage comes off the {before} hp that {character.name} had on {logged}",
                "If the party has rested since, log the `rest`. Or give the hit points before the hit as `from`.",
                "stale hit points",
            )
        combat.set_hp(self, character, after)
        detail = combat.blow(character, event, before, after)
        if after <= -character.bloodied:
            refuse_uncalled(event, "the hit is lethal", "save")
            self.lethal(character, event, f"{detail} That is −{character.bloodied} or less, and lethal.", ())
        else:
            self.survived(character, event, before, detail)

    def tell_hit(self, character: Character, detail: str, *rolls: Rolled) -> None:
        tone: Tone = "bad" if character.down_since else "plain"
        self.game.tell(character, combat.hit_title(character), detail, rolls=rolls, tone=tone)

    def save(self, event: Hit, why: str, *modifiers: Modifier) -> Rolled:
        if not event.save:
            raise Refusal(
                f"this calls for a `save`: {why}", "Log the saving throw; the build adds the house rule's part."
            )
        return judged("Saving throw", None, event.save, SAVE, modifiers)

    def on_death_save(self, event: DeathSave) -> None:
        character = self.game.living(event.who)
        if not character.down_since:
            raise Refusal(
                f"{character.name} is not dying",
                "Log the `hit` first. If the fight ran on from an earlier entry, mark its `encounter` as `unfinished`.",
            )
        combat.fight(self)
        roll = judged("Death save", None, event.roll, SAVE)
        character.failed_saves += roll.tone == "bad"
        detail = f"{character.failed_saves} of {LETHAL_FAILURES} failures."
        if character.failed_saves >= LETHAL_FAILURES:
            self.lethal(character, event, detail, (roll,))
            return
        refuse_uncalled(event, "it is not the third failure", "injury")
        title = "Dying"
        if sum(event.roll.terms) >= SURGE_ON:
            if character.surges == 0:
                detail += " There is no surge left to spend."
            else:
                title, detail = "Back in the fight", self.surge(character)
        self.game.tell(character, title, detail, rolls=(roll,), tone=roll.tone)

    def surge(self, character: Character) -> str:
        if character.surges:
            character.surges -= 1
        return f"A healing surge: {combat.heal(self, character, character.surge_value)}"

    # Injuries and their checks

    def inflict(self, patient: Character, injury: LastingT) -> None:
        twins = [other for other in self.injuries(patient) if other.affliction is injury.affliction]
        injury.nth, injury.beside = twins[-1].nth + 1 if twins else 1, patient.injuries
        patient.injuries.append(injury)

    def pick(
        self, patient: Character, named: Named | None, fits: Callable[[LastingT], bool], unfit: Refusal | None = None
    ) -> LastingT:
        """The injury that an event means. `unfit` is raised if it names only injuries that don't fit."""
        injuries = [i for i in self.injuries(patient) if not named or i.affliction is named.affliction]
        if named and named.nth:
            injuries = [injury for injury in injuries if injury.nth == named.nth]
        if not injuries:
            has = listed(injury.numbered for injury in self.injuries(patient))
            raise Refusal(
                f"{patient.name} has no {f'injury of the name {named.in_full}' if named else 'injury'}",
                f"{patient.name} has {has}." if has else "Check the name, and whether it has already healed.",
            )
        injuries = list(filter(fits, injuries))
        if unfit and not injuries:
            raise unfit
        if named:
            return min(injuries, key=lambda injury: injury.name.casefold() != named.typed.casefold())
        if len(injuries) > 1:
            names = listed(dict.fromkeys(injury.numbered for injury in injuries), "or")
            raise Refusal(f"{patient.name} has more than one injury that this could mean", f"Add `injury`: {names}.")
        return injuries[0]

    def take_check(self, patient: Character, event: Recovery) -> tuple[LastingT, Night]:
        unfit = Refusal(
            f"no recovery check is due for {patient.name}{f' on {event.injury.typed}' if event.injury else ''}",
            "Checks fall due at rests, and none at a final stage. Log the `rest` before the check.",
        )
        injury = self.pick(patient, event.injury, lambda injury: bool(injury.owed), unfit)
        if event.heal and event.heal.roll and event.heal.by:
            self.healers[patient.name] = event.heal.by
        return injury, injury.owed.pop(0)

    def move(self, patient: Character, injury: LastingT, steps: int) -> str:
        """Move an injury along its stages, and say where it is now."""
        before, stage = injury.stage, injury.moved(injury.stage, steps)
        if stage is None:
            patient.injuries.remove(injury)
            return "Healed."
        injury.stage = stage
        if injury.final:
            injury.owed.clear()
        return f"{'Still' if stage == before else 'Now'} {injury.described}."

    def on_change(self, event: Steps) -> None:
        patient = self.game.living(event.who)
        injury = self.pick(patient, event.injury, lambda _: True)
        title, why = event.announce(self, patient)
        name, steps = injury.numbered, injury.stage + 1 if event.cure else event.steps
        change = self.move(patient, injury, steps)
        self.game.tell(
            patient, title, f"{why} {name}: {change[0].lower()}{change[1:]}", tone="good" if steps > 0 else "bad"
        )

    def rested(self, characters: list[Character], extended: bool, nights: int) -> None:
        first, self.nights = self.nights, self.nights + nights
        for character in characters:
            for injury in self.injuries(character):
                if not injury.counts(extended):
                    continue
                due = [
                    Night(self.game.today, first + night)
                    for night in range(1, nights + 1)
                    if (injury.rests + night) % injury.every == 0 and not injury.final
                ]
                injury.rests += nights
                if due and injury.owed:
                    lapsed = f"{counted(len(injury.owed), 'check')} from {self.game.dated(injury.owed[0].day)}"
                    self.game.warn(
                        f"{lapsed} for {character.name}'s {injury.numbered} went unrolled, and lapsed at this rest",
                        "Log the `recovery` before this rest, or write the rests as one with `nights`.",
                        "lapsed",
                    )
                    self.game.tell(character, f"{injury.numbered}: lapsed", f"{lapsed} went unrolled.")
                injury.owed = due or injury.owed

    # Looking ahead

    def due(self, character: Character) -> list[Due]:
        rows = []
        for injury in self.injuries(character):
            if injury.owed:
                dcs, checks = ", ".join(map(str, self.dcs(character, injury))), len(injury.owed)
                healer = self.last_healer(character)
                # Over several checks, one injury of a row can mend into the name of another.
                twins = [other for other in self.injuries(character) if other.affliction is injury.affliction]
                needs_number = injury.numbered != injury.name or (len(twins) > 1 and checks > 1)
                fields = {
                    "recovery": character.name,
                    "injury": Named(injury.affliction, injury.name, injury.nth if needs_number else 0),
                    "endurance": None,
                }
                form = Form(f"{injury.label}: {dcs}.", {**fields, "heal": {"by": healer, "roll": None}})
                forms = [form] * checks
                if injury.bonus:
                    forms[0] = form._replace(comment=f"{form.comment} The build adds {injury.bonus} for first aid.")
                    dcs += f"; +{injury.bonus} from first aid"
                dcs = f"Endurance or Heal, {dcs}"
                title = f"{counted(checks, 'check')} for {injury.numbered}"
                day = injury.owed[0].day
                rows.append(Due(character.name, "recovery", day, False, title, dcs, tuple(forms), injury.name, checks))
        return rows

    def last_healer(self, patient: Character) -> str | None:
        last = self.healers.get(patient.name)
        return last if last and any(companion.name == last for companion in companions(self, patient)) else None

    def penalties(self, character: Character) -> list[Penalty]:
        return [Penalty(injury.effect, injury.label) for injury in self.injuries(character) if injury.effect]

    def odds(self, character: Character, care: Care) -> Odds:
        if care.at or care.nature:
            raise Refusal(f"neither the place nor Nature matters under {self.name}", "Leave out --at and --nature.")
        check_care(self, character, care)
        if care.heal and not self.may_tend(self.game.people[care.heal]):
            raise Refusal(f"{care.heal} is not trained in Heal", "Name a trained healer.")
        rows: list[tuple[str, ...]] = []
        facts = []
        for injury in self.injuries(character):
            walk = self.walk(character, injury, care)
            rests = injury.rests_to_cure(walk)
            checks = walk.mean_checks
            means = (about(checks, "check"), about(rests or Fraction(), "rest")) if checks else ("", "")
            rows.append((injury.label, percent(walk.cured), *means))
            facts.append(
                {
                    "name": injury.name,
                    "cured": number(walk.cured),
                    "mean_checks": number(checks),
                    "mean_rests": number(rests),
                }
            )
        how = f"tended by {care.heal}" if care.heal else "on Endurance alone"
        title = f"{character.name}, {how}:" if rows else f"{character.name} has no injury."
        return Odds(title, ("Injury", "Cured", "On average", "Still to come"), rows, {"injuries": facts})

    def prognosis(self, character: Character, with_odds: bool) -> Prognosis:
        healers = [c for c in companions(self, character) if "heal" in c.skills and self.may_tend(c)]
        best = [max(healers, key=lambda healer: healer.skills["heal"]).name] if healers else []
        lacks: dict[str, None] = {}
        outlooks = []
        for injury in self.injuries(character):
            chances = []
            for healer in (None, *best) if with_odds and not injury.final else ():
                try:
                    walk = self.walk(character, injury, Care(healer))
                    rests = injury.rests_to_cure(walk)
                    chances.append(Chance(healer, walk.cured, rests))
                except UnknownSkill as unknown:
                    lacks[unknown.remedy] = None
                    chances.append(Chance(healer, None, None))
            outlooks.append(Outlook(injury, self.dcs(character, injury), _next_check(injury), chances))
        summary = "; ".join(penalty.effect for penalty in self.penalties(character))
        return Prognosis(summary, outlooks, tuple(lacks))


HANDLERS: Handlers = {DeathSave: Dying.on_death_save, Ruling: Dying.on_change, Ritual: Dying.on_change}


def _next_check(injury: Lasting) -> str:
    if injury.final:
        return "No checks: this stage is final"
    if injury.owed:
        return f"{counted(len(injury.owed), 'check')} to roll now"
    if injury.counts(extended=False):
        return "Next check at any rest"
    left = injury.every - injury.rests % injury.every
    return "Next check at the next extended rest" if left == 1 else f"Next check in {left} extended rests"
