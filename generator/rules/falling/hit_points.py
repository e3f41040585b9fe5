"""Encounters, hit points and rests, as every way of falling shares them."""

from typing import Annotated, ClassVar

from generator.problems import Refusal
from generator.rules.engine.character import Character
from generator.rules.engine.facts import Fact
from generator.rules.engine.feature import Feature, Handlers
from generator.rules.engine.game import Game
from generator.rules.engine.log import Count, Event, Group, Heading, HitPoints, Holds, Positive, Who, record
from generator.words import counted


@record
class NewEncounter(Event):
    verb = "encounter"
    name: Heading
    unfinished: bool = False


@record
class Hit(Event):
    verb = "hit"
    who: Who
    damage: Count | None = None
    hp: HitPoints | None = None
    from_: HitPoints | None = None

    def __post_init__(self) -> None:
        if (self.damage is None) == (self.hp is None):
            remedy = "Give the damage dealt, or the hit points left."
            raise Refusal("a hit needs exactly one of `damage` and `hp`", remedy)


@record
class Healing(Event):
    verb = "healing"
    who: Who
    amount: Positive | None = None
    hp: Positive | None = None
    surges: Count | None = None

    def __post_init__(self) -> None:
        if (self.amount and self.hp) or not (self.amount or self.hp or self.surges):
            raise Refusal(
                "healing needs one of `amount`, `hp` and `surges`",
                "`surges` may also stand beside one of the others, to give its cost.",
            )


@record
class Rest(Event):
    verb = "rest"
    length: Annotated[str, Holds.REST]
    who: Group = ()
    nights: Annotated[int, range(1, 367)] | None = None

    def __post_init__(self) -> None:
        if self.nights and self.length == "short":
            message = "a short rest has no `nights`"
            raise Refusal(message, "Write `rest: extended`.", field=("nights",), command="Log it as `rest extended`.")


class EncounterBegan(Fact):
    name: str
    continues: bool
    unfinished: bool


class Struck(Fact):
    before: int
    damage: int | None  # None where the hit gave only what was left.
    after: int
    max_hp: int
    bloodied: int

    @property
    def state(self) -> str:
        if self.after <= 0:
            return "down"
        return "bloodied" if self.after <= self.bloodied else "hit"


class Healed(Fact):
    pass


class HealingWasted(Fact):
    pass


class Regained(Fact):
    before: int
    amount: int
    after: int


class RestoredTo(Fact):
    hp: int
    max_hp: int


class SurgesSpent(Fact):
    surges: int
    left: int | None


class Rested(Fact):
    extended: bool
    nights: int


def logged_hp(character: Character, field: str, hp: int) -> int:
    if hp > character.ceiling:
        raise Refusal(
            f"`{field}: {hp}` is above {character.name}'s "
            f"{'maximum' if character.hp_cap is None else 'cap while wounded'} of {character.ceiling} hp",
            "Correct the number, or log the `level_up` or recovery that raised the limit.",
            field=(field,),
        )
    return hp


def strike(game: Game, character: Character, hit: Hit) -> Struck:
    """Hit points before and after a hit. The way of falling decides what comes of them."""
    game.add_to_fight()
    before = character.hp if hit.from_ is None else logged_hp(character, "from", hit.from_)
    after = before - (hit.damage or 0) if hit.hp is None else logged_hp(character, "hp", hit.hp)
    bloodied = character.bloodied if game.falling.is_fourth_edition else 0
    return Struck(before, hit.damage, after, character.max_hp, bloodied)


def warn_of_stale_hp(game: Game, character: Character, hit: Hit, struck: Struck) -> None:
    is_stale = character.hp_logged < game.today and struck.before < character.max_hp
    is_carried_over = game.encounter and game.encounter.carried_over
    if is_stale and hit.hp is None and hit.from_ is None and not is_carried_over:
        game.warn(
            f"this damage comes off the {struck.before} hp that {character.name} had "
            f"on {game.dated(character.hp_logged)}",
            "If the party has rested since, log the `rest`. Or give the hit points before the hit as `from`.",
            "stale hit points",
        )


def leave_at_zero(character: Character) -> None:
    """They are no longer down."""
    character.hp = 0
    character.down_since = None


def heal(game: Game, character: Character, amount: int) -> Regained:
    """Healing counts up from 0."""
    before = max(character.hp, 0)
    character.set_hp(min(before + amount, character.ceiling), game.today)
    return Regained(before, amount, character.hp)


def restore(game: Game, characters: list[Character]) -> None:
    """An extended rest."""
    for character in characters:
        is_spent = character.hp < character.max_hp or character.surges != character.max_surges
        if is_spent and game.falling.can_heal(character):
            character.set_hp(character.ceiling, game.today)
            character.surges = character.max_surges


def end_entry(game: Game) -> None:
    encounter = game.encounter
    if encounter and (encounter.unfinished or not encounter.fought):
        encounter.carried_over = True
        encounter.unfinished = encounter.fought = False
    else:
        game.end_encounter()
    for feature in game.features.values():
        feature.entry_ends()


class Encounters(Feature):
    def on_encounter(self, event: NewEncounter) -> None:
        game = self.game
        last = game.encounter
        continues = False
        if last and (last.unfinished or last.carried_over):
            continues = last.name.casefold() == event.name.casefold()
        if not continues:
            game.end_encounter()
        encounter = game.add_to_fight(event.name)
        encounter.unfinished = event.unfinished
        game.emit(None, EncounterBegan(event.name, continues, event.unfinished))

    def on_healing(self, event: Healing) -> None:
        game = self.game
        character = game.living(event.who)
        if not game.falling.can_heal(character):
            game.warn(
                f"healing does nothing for {character.name}, who is down and not yet examined",
                "Log the examination first, and the healing after it.",
                "healing",
            )
            game.emit(character, HealingWasted())
            return
        surges = event.surges or 0
        if character.surges is not None:
            if surges > character.surges:
                raise Refusal(
                    f"{character.name} has {counted(character.surges, 'surge')} left, and can't spend {surges}",
                    "Log the extended rest that restored them, or give the healing as `amount` alone.",
                    field=("surges",),
                )
            character.surges -= surges
        gain: Regained | RestoredTo
        if event.hp:
            character.set_hp(logged_hp(character, "hp", event.hp), game.today)
            gain = RestoredTo(character.hp, character.max_hp)
        else:
            gain = heal(game, character, event.amount or surges * character.surge_value)
        game.falling.healed(character)
        game.emit(character, Healed(), gain, SurgesSpent(surges, character.surges))

    def on_rest(self, event: Rest) -> None:
        game = self.game
        game.end_encounter()
        characters = game.group(event.who)
        extended = event.length == "extended"
        nights = event.nights or 1
        if extended and game.falling.rests_heal:
            restore(game, characters)
        game.emit(characters if event.who else None, Rested(extended, nights))
        for feature in game.features.values():
            feature.rested(characters, extended, nights)

    handlers: ClassVar[Handlers] = {NewEncounter: on_encounter, Healing: on_healing, Rest: on_rest}
