"""Falling as in the System Reference Document 5.1: hit points stop at 0, and three saves either way settle it."""

from collections import Counter
from fractions import Fraction
from functools import cache
from typing import Any, ClassVar, NamedTuple

from generator.problems import Refusal
from generator.rules.dice.rolls import D20, Result, Roll, Rolled, Test
from generator.rules.engine.character import Character
from generator.rules.engine.facts import Cause, Fact, FailedSaves
from generator.rules.engine.feature import Extensions, Handlers, Marks, Offer
from generator.rules.engine.game import Game
from generator.rules.engine.log import Anyone, Event, Save, Who, record
from generator.rules.engine.ruleset import Rules
from generator.rules.falling.death_saves import BackInTheFight, DeathSave, DeathSaves, NextEncounter
from generator.rules.falling.hit_points import Hit, RestoredTo, Struck, strike, warn_of_stale_hp
from generator.rules.falling.surgeless import Surgeless
from generator.rules.injuries.checks import helper_for, refuse_self_care, warn_of_unlikely_total
from generator.rules.injuries.treatment import NotNeeded
from generator.rules.tables.rolls import InjuryTables

TO_BE_STABLE = 3  # Successes.


@record
class CriticalHit(Hit):
    critical: bool = False


@record
class FreshEncounter(NextEncounter):
    ignored = ("rested",)


@record
class Stabilise(Event):
    verb = "stabilise"
    adds_skill = "by", "heal"
    who: Who
    by: Anyone | None = None
    roll: Save | None = None

    def __post_init__(self) -> None:
        refuse_self_care(self.who, self.by, "be the one to help")


@record
class Stabilize(Stabilise):
    verb = "stabilize"
    is_another_spelling = True


class StoppedAtZero(Fact):
    left_over: int


class Overwhelmed(Fact):
    damage: int  # What was left over, or all of it for someone at 0.
    max_hp: int


class StruckWhileDown(Fact):
    damage: int
    failures: int  # That this counts as.


class SavesCounted(Fact):
    result: Result
    successes: int
    failures: int
    lethal_failures: int
    is_natural_1: bool = False


class Stabilised(Fact):
    by: str | None = None


class StillDying(Fact):
    pass


class Saves(NamedTuple):
    successes: int = 0
    failures: int = 0

    def after(self, die: int | None, succeeded: bool) -> "Saves | None":
        """None for a natural 20, which ends them."""
        if die == D20[-1]:
            return None
        if die == D20[0]:
            return self._replace(failures=self.failures + 2)
        return Saves(self.successes + succeeded, self.failures + (not succeeded))


@cache
def chance_unaided(saves: Saves | None, lethal_failures: int) -> Fraction:
    """Of living, for one who rolls the bare d20 and gets no help."""
    if saves is None or saves.successes >= TO_BE_STABLE:
        return Fraction(1)
    if saves.failures >= lethal_failures:
        return Fraction()
    faces = Counter(saves.after(die, die >= Rules.save.value) for die in D20)
    return sum(
        (Fraction(ways, len(D20)) * chance_unaided(it, lethal_failures) for it, ways in faces.items()), Fraction()
    )


def _natural_die(roll: Roll) -> int | None:
    """None if only a word was logged."""
    if roll.terms and roll.terms[0] not in D20:
        remedy = "Begin with the number on the die, and then add any bonus, as in 19+3."
        raise Refusal(f"a d20 can't show {roll.terms[0]}", remedy, field=("roll",))
    return roll.terms[0] if roll.terms else None


class FifthEdition(Surgeless, DeathSaves):
    settings = DeathSaves.settings
    extensions: ClassVar[Extensions] = Surgeless.extensions | {"hit": CriticalHit, "encounter": FreshEncounter}

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.successes: dict[str, int] = {}
        self.stable: set[str] = set()

    def saves_of(self, character: Character) -> Saves:
        return Saves(self.successes.get(character.name, 0), character.failed_saves)

    def _clear(self, character: Character) -> None:
        self.successes.pop(character.name, None)
        self.stable.discard(character.name)
        character.failed_saves = 0

    def healed(self, character: Character) -> None:
        self._clear(character)

    def raised(self, character: Character) -> None:
        self._clear(character)

    def encounter_begins(self) -> None:
        """No failure carries over, whether or not there was a rest."""

    def encounter_ends(self) -> None:
        super().encounter_ends()
        self.successes.clear()
        self.stable.clear()

    def marks(self, character: Character) -> Marks:
        successes = self.saves_of(character).successes, TO_BE_STABLE
        return Marks(
            lethal_failures=self.game.rules.death_saves, successes=successes, is_stable=character.name in self.stable
        )

    def offers(self, character: Character) -> list[Offer]:
        if not character.down_since or character.name in self.stable:
            return []
        return [*super().offers(character), Offer(Stabilise.verb, ("by", "roll"), (self.game.rules.save,))]

    def chance_of_living(self, character: Character, hp: int) -> Fraction:
        return chance_unaided(Saves(), self.game.rules.death_saves) if -hp < character.max_hp else Fraction()

    def on_critical_hit(self, event: CriticalHit) -> None:
        game = self.game
        character = game.living(event.who)
        struck = strike(game, character, event)
        warn_of_stale_hp(game, character, event, struck)
        if struck.before > 0 or struck.after > 0:
            self._clear(character)
        character.set_hp(max(struck.after, 0), game.today)
        if struck.before <= 0 and event.damage:
            self._struck_while_down(character, event.damage, 2 if event.critical else 1)
        elif struck.after > 0:
            game.emit(character, struck)
        else:
            self._dropped(character, struck)

    def _dropped(self, character: Character, struck: Struck) -> None:
        left_over = -struck.after
        facts: list[Fact] = [struck, StoppedAtZero(left_over)] if left_over else [struck]
        if left_over >= character.max_hp:
            self.die(character, Cause.DAMAGE, [*facts, Overwhelmed(left_over, character.max_hp)], ())
            return
        if struck.before > 0:
            facts += self.game.feature(InjuryTables).fell(character, left_over)
        self.game.emit(character, *facts)

    def _struck_while_down(self, character: Character, damage: int, failures: int) -> None:
        self.stable.discard(character.name)
        if damage >= character.max_hp:
            self.die(character, Cause.DAMAGE, [StruckWhileDown(damage, 0), Overwhelmed(damage, character.max_hp)], ())
            return
        saves = self.saves_of(character)
        self._count(character, saves._replace(failures=saves.failures + failures), [StruckWhileDown(damage, failures)])

    def on_death_save(self, event: DeathSave) -> None:
        game = self.game
        character = self.dying(event.who, Rolled(Test.DEATH_SAVE, None, event.roll))
        if not character:
            return
        if character.name in self.stable:
            raise Refusal(
                f"{character.name} is stable, and makes no death saves", "Log the `hit` that ended that first."
            )
        die = _natural_die(event.roll)
        roll = Rolled(Test.DEATH_SAVE, None, event.roll).against(game.rules.save)
        saves = self.saves_of(character).after(die, roll.succeeded)
        if saves is None:
            character.set_hp(1, game.today)
            self._clear(character)
            game.emit(
                character,
                BackInTheFight(),
                RestoredTo(1, character.max_hp),
                rolls=(roll._replace(result=Result.SUCCESS),),
            )
        elif die == D20[0]:
            self._count(character, saves, [], roll._replace(result=Result.FAILURE), is_natural_1=True)
        else:
            self._count(character, saves, [], roll)

    def _count(
        self,
        character: Character,
        saves: Saves,
        facts: list[Fact],
        roll: Rolled | None = None,
        *,
        is_natural_1: bool = False,
    ) -> None:
        lethal = self.game.rules.death_saves
        rolls = (roll,) if roll else ()
        self.successes[character.name] = saves.successes
        character.failed_saves = min(saves.failures, lethal)
        result = roll.result if roll else Result.FAILURE
        facts = [*facts, SavesCounted(result, saves.successes, character.failed_saves, lethal, is_natural_1)]
        if saves.failures >= lethal:
            self.die(character, FailedSaves(lethal), facts, rolls)
        elif saves.successes >= TO_BE_STABLE:
            self.game.emit(character, *facts, self._stabilise(character), rolls=rolls)
        else:
            self.game.emit(character, *facts, rolls=rolls)

    def _stabilise(self, character: Character, by: str | None = None) -> Stabilised:
        self._clear(character)
        self.stable.add(character.name)
        return Stabilised(by)

    def on_stabilise(self, event: Stabilise) -> None:
        game = self.game
        roll = Rolled(Test.HEAL, event.by, event.roll) if event.roll else None
        character = self.dying(event.who, roll)
        if not character:
            return
        helper = helper_for(game, character, event.by) if event.by else None
        if helper and event.roll:
            warn_of_unlikely_total(game, helper, "heal", event.roll)
        rolls = (roll.against(game.rules.save),) if roll else ()
        if all(it.succeeded for it in rolls):
            game.emit(character, self._stabilise(character, event.by), rolls=rolls)
        else:
            game.emit(
                character, NotNeeded(is_dead=False) if character.name in self.stable else StillDying(), rolls=rolls
            )

    def add_json(self, state: dict[str, Any]) -> None:
        for name, character in state["characters"].items():
            if character["status"] == "down":
                saves = self.saves_of(self.game.people[name])
                character["death_saves"] = {**saves._asdict(), "stable": name in self.stable}

    handlers: ClassVar[Handlers] = {
        CriticalHit: on_critical_hit,
        DeathSave: on_death_save,
        Stabilise: on_stabilise,
        Stabilize: on_stabilise,
    }
