"""Falling by the core rules: death saves, and death at minus the bloodied value."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import ClassVar

from generator.problems import Need, Refusal
from generator.rules.company.roster import Died
from generator.rules.dice.rolls import Modifier, Result, Rolled, Test
from generator.rules.engine.character import Character
from generator.rules.engine.facts import Cause, CauseOfDeath, Fact, FailedSaves
from generator.rules.engine.feature import Extensions, Falling, Handlers, Marks, Offer
from generator.rules.engine.game import Game
from generator.rules.engine.log import Affliction, Event, Named, Save, Who, record
from generator.rules.falling.hit_points import (
    Hit,
    NewEncounter,
    Regained,
    Struck,
    heal,
    leave_at_zero,
    strike,
    warn_of_stale_hp,
)
from generator.rules.injuries.treatment import NotNeeded
from generator.rules.tables.rolls import InjuryTables
from generator.words import ordinal


@record
class DeathSave(Event):
    verb = "death_save"
    who: Who
    roll: Save


@record
class NextEncounter(NewEncounter):
    rested: bool = True  # By the book only a rest clears failed death saves, and we take one for granted.


@record
class InjuringDeathSave(DeathSave):
    injury: Named | None = None


@record
class InjuringHit(Hit):
    """For the ways of falling in which a hit can call for a save against an injury."""

    save: Save | None = None
    injury: Named | None = None


class Lethal(Fact):
    bloodied: int


class SaveMade(Fact):
    result: Result
    failures: int
    lethal_failures: int


class NoSurgeLeft(Fact):
    pass


class BackInTheFight(Fact):
    pass


class Surged(Fact):
    regained: Regained


def refuse_uncalled(event: Event, why: str, *names: str) -> None:
    for name in names:
        if getattr(event, name, None):
            remedy = f"Remove `{name}`, or check the numbers before it."
            raise Refusal(f"this calls for no `{name}`: {why}", remedy, field=(name,))


def called_injury(event: InjuringHit | InjuringDeathSave, why: str, fits: Callable[[Affliction], bool]) -> Named:
    if not event.injury:
        raise Refusal(
            f"this calls for an `injury`: {why}", "Name one from content/injuries/.", need=Need("injury", fits=fits)
        )
    return event.injury


def injury_after(save: Rolled, hit: InjuringHit, fits: Callable[[Affliction], bool]) -> Named | None:
    """The injury that a failed save calls for. A hit whose save succeeds must name none."""
    why = save.roll.verdict.value if save.roll.verdict else f"a total of {save.total}"
    if save.succeeded:
        refuse_uncalled(hit, f"the save succeeds ({why})", "injury")
        return None
    return called_injury(hit, f"the save fails ({why})", fits)


class DeathSaves(Falling):
    settings: ClassVar[tuple[str, ...]] = ("death_saves", "fall_table")
    extensions: ClassVar[Extensions] = {"encounter": NextEncounter}

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.unrested: dict[str, int] = {}  # The failures with which each left the last encounter.

    def encounter_begins(self) -> None:
        if isinstance(self.game.event, NextEncounter) and not self.game.event.rested:
            for name, failures in self.unrested.items():
                self.game.people[name].failed_saves = failures

    def encounter_ends(self) -> None:
        self.unrested = {c.name: c.failed_saves for c in self.game.people.values() if c.failed_saves}
        for character in self.game.people.values():
            character.failed_saves = 0
            if character.down_since:
                leave_at_zero(character)

    def rested(self, characters: list[Character], extended: bool, nights: int) -> None:
        for character in characters:
            self.unrested.pop(character.name, None)

    def raised(self, character: Character) -> None:
        character.failed_saves = 0
        self.unrested.pop(character.name, None)

    def revived(self, character: Character) -> None:
        # The end of the fight would have left them so.
        if character.down_since and not self.game.died_in_this_fight(character):
            leave_at_zero(character)

    def marks(self, character: Character) -> Marks:
        return (
            super()
            .marks(character)
            ._replace(lethal_hp=-character.bloodied, lethal_failures=self.game.rules.death_saves)
        )

    def offers(self, character: Character) -> list[Offer]:
        if not character.down_since:
            return []
        return [Offer(DeathSave.verb, ("roll",), (self.game.rules.save,), is_urgent=True)]

    def chance_of_living(self, character: Character, hp: int) -> Fraction:
        return Fraction(hp > -character.bloodied)

    def take_back_death(self, character: Character) -> None:
        """One whom damage or death saves killed is not left to make them again."""
        self.raised(character)
        leave_at_zero(character)

    def lethal(self, character: Character, event: Event, facts: list[Fact], rolls: tuple[Rolled, ...]) -> None:
        """What the core rules call death has happened."""
        cause = FailedSaves(character.failed_saves) if isinstance(event, DeathSave) else Cause.DAMAGE
        self.die(character, cause, facts, rolls)

    def die(self, character: Character, cause: CauseOfDeath, facts: list[Fact], rolls: tuple[Rolled, ...]) -> None:
        self.game.kill(character, cause, partial(self.take_back_death, character))
        self.game.emit(character, *facts, Died(), rolls=rolls)

    def survived(self, character: Character, event: Hit, struck: Struck) -> None:
        is_felled = struck.before > 0 >= struck.after
        called = self.game.feature(InjuryTables).fell(character, -struck.after) if is_felled else []
        self.game.emit(character, struck, *called)

    def on_hit(self, event: Hit) -> None:
        game = self.game
        character = game.living(event.who)
        struck = strike(game, character, event)
        warn_of_stale_hp(game, character, event, struck)
        character.set_hp(struck.after, game.today)
        if struck.after <= -character.bloodied:
            refuse_uncalled(event, "the hit is lethal", "save")
            self.lethal(character, event, [struck, Lethal(character.bloodied)], ())
        else:
            self.survived(character, event, struck)

    def save(self, event: InjuringHit, why: str, modifier: Modifier) -> Rolled:
        if not event.save:
            remedy = "Log the saving throw; the build adds the house rule's part."
            raise Refusal(
                f"this calls for a `save`: {why}",
                remedy,
                need=Need("save", self.game.rules.save.value, modifier.amount),
            )
        modifiers = (modifier,) if modifier.amount else ()
        return Rolled(Test.SAVE, None, event.save, modifiers).against(self.game.rules.save)

    def dying(self, who: str, roll: Rolled | None) -> Character | None:
        """The one whom an event for the dying names. None if they have died in this entry, so that it isn't needed."""
        game = self.game
        character = game.person(who)
        if game.died_in_this_entry(character):
            game.emit(character, NotNeeded(is_dead=True), rolls=(roll,) if roll else ())
            return None
        if not game.living(who).down_since:
            raise Refusal(
                f"{character.name} is not dying",
                "Log the `hit` first. If the fight ran on from an earlier entry, mark its `encounter` as `unfinished`.",
            )
        game.add_to_fight()
        return character

    def on_death_save(self, event: DeathSave) -> None:
        game = self.game
        rules = game.rules
        character = self.dying(event.who, Rolled(Test.DEATH_SAVE, None, event.roll))
        if not character:
            return
        roll = Rolled(Test.DEATH_SAVE, None, event.roll).against(rules.save)
        if not roll.succeeded:
            character.failed_saves += 1
        facts: list[Fact] = [SaveMade(roll.result, character.failed_saves, rules.death_saves)]
        if not roll.succeeded and character.failed_saves >= rules.death_saves:
            self.lethal(character, event, facts, (roll,))
            return
        refuse_uncalled(event, f"it is not the {ordinal(rules.death_saves)} failure", "injury")
        if roll.total >= rules.surge_on and character.surges == 0:
            facts.append(NoSurgeLeft())
        elif roll.total >= rules.surge_on:
            facts = [BackInTheFight(), self.surge(character)]
        game.emit(character, *facts, rolls=(roll,))

    def surge(self, character: Character) -> Surged:
        if character.surges:
            character.surges -= 1
        return Surged(heal(self.game, character, character.surge_value))

    handlers: ClassVar[Handlers] = {Hit: on_hit, DeathSave: on_death_save}
