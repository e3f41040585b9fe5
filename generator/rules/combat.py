"""Encounters, hit points and rests, as all systems share them."""

from typing import Annotated, Literal

from generator.rules.log import Count, Event, Group, HitPoints, Positive, Who, record
from generator.rules.problems import Refusal
from generator.rules.state import Character, Encounter
from generator.rules.system import AnySystem, Handlers
from generator.rules.words import counted


@record
class NewEncounter(Event):
    verb = "encounter"
    name: str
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
            raise Refusal(
                "a hit needs exactly one of `damage` and `hp`", "Give the damage dealt, or the hit points left."
            )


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
    length: Literal["short", "extended"]
    who: Group = ()
    nights: Annotated[int, range(1, 367)] | None = None

    def __post_init__(self) -> None:
        if self.nights and self.length == "short":
            raise Refusal("a short rest has no `nights`", "Write `rest: extended`.", field=("nights",))


def end_encounter(system: AnySystem) -> None:
    if system.game.encounter:
        system.encounter_ends()
        system.game.encounter = None


def fight(system: AnySystem, name: str = "") -> Encounter:
    """The open encounter, which begins now if there is none."""
    game = system.game
    if not game.encounter:
        game.encounter = Encounter(name)
        system.encounter_begins()
    game.encounter.fought = True
    return game.encounter


def end_entry(system: AnySystem) -> None:
    encounter = system.game.encounter
    if encounter and (encounter.unfinished or not encounter.fought):
        encounter.carried_over = True
        encounter.unfinished = encounter.fought = False
    else:
        end_encounter(system)


def on_encounter(system: AnySystem, event: NewEncounter) -> None:
    last = system.game.encounter
    continues = last and (last.unfinished or last.carried_over) and last.name.casefold() == event.name.casefold()
    if not continues:
        end_encounter(system)
    fight(system, event.name).unfinished = event.unfinished
    detail = "The fight goes on. " * bool(continues) + "Unfinished when play stopped." * event.unfinished
    system.game.tell(None, f"Encounter: {event.name}", detail)


def ceiling(system: AnySystem, character: Character) -> int:
    cap = system.hp_cap(character)
    return character.max_hp if cap is None else cap


def logged_hp(system: AnySystem, character: Character, field: str, hp: int) -> int:
    if hp > (most := ceiling(system, character)):
        limit = "maximum" if most == character.max_hp else "cap while wounded"
        raise Refusal(
            f"`{field}: {hp}` is above {character.name}'s {limit} of {most} hp",
            "Correct the number, or log the `level_up` or recovery that raised the limit.",
        )
    return hp


def set_hp(system: AnySystem, character: Character, hp: int) -> None:
    character.hp = hp
    character.hp_logged = system.game.today
    character.down_since = None if hp > 0 else character.down_since or system.game.today


def strike(system: AnySystem, character: Character, hit: Hit) -> tuple[int, int]:
    """Hit points before and after a hit. The system decides what comes of them."""
    fight(system)
    before = character.hp if hit.from_ is None else logged_hp(system, character, "from", hit.from_)
    if hit.hp is not None:
        return before, logged_hp(system, character, "hp", hit.hp)
    return before, before - (hit.damage or 0)


def blow(character: Character, hit: Hit, before: int, after: int) -> str:
    """A hit's arithmetic."""
    left = f"{after} of {character.max_hp} hp."
    return (f"{before} − {hit.damage} damage = {left}" if hit.hp is None else f"At {left}").replace("-", "−")


def hit_title(character: Character) -> str:
    if character.down_since:
        return "Down"
    return "Bloodied" if character.hp <= character.bloodied else "Hit"


def heal(system: AnySystem, character: Character, amount: int) -> str:
    """Heal, counting up from 0, and give the arithmetic."""
    before = max(character.hp, 0)
    set_hp(system, character, min(before + amount, ceiling(system, character)))
    stopped = f", which stops at {character.hp}" if character.hp < before + amount else ""
    return f"{before} + {amount} = {before + amount} hp{stopped}."


def on_healing(system: AnySystem, event: Healing) -> None:
    game = system.game
    character = game.living(event.who)
    if not system.can_heal(character):
        game.warn(
            f"healing does nothing for {character.name}, who is down and not yet examined",
            "Log the examination first, and the healing after it.",
            "healing",
        )
        game.tell(character, "Healing has no effect", "The fallen must be examined first.")
        return
    cost = ""
    if event.surges:
        cost = f" {counted(event.surges, 'surge')} spent."
        if character.surges is not None:
            if event.surges > character.surges:
                raise Refusal(
                    f"{character.name} has {counted(character.surges, 'surge')} left, and can't spend {event.surges}",
                    "Log the extended rest that restored them, or give the healing as `amount` alone.",
                )
            character.surges -= event.surges
            cost = f"{cost[:-1]}, {character.surges} left."
    if event.hp:
        set_hp(system, character, logged_hp(system, character, "hp", event.hp))
        gain = f"At {character.hp} of {character.max_hp} hp."
    else:
        gain = heal(system, character, event.amount or (event.surges or 0) * character.surge_value)
    game.tell(character, "Healed", gain + cost, tone="good")


def restore(system: AnySystem, character: Character) -> None:
    """An extended rest."""
    if (character.hp < character.max_hp or character.surges != character.max_surges) and system.can_heal(character):
        set_hp(system, character, ceiling(system, character))
        character.surges = character.max_surges


def on_rest(system: AnySystem, event: Rest) -> None:
    end_encounter(system)
    characters = system.game.group(event.who)
    extended = event.length == "extended"
    if extended:
        for character in characters:
            restore(system, character)
    nights = event.nights or 1
    title = f"{nights} extended rests" if nights > 1 else f"{event.length.capitalize()} rest"
    system.game.tell_all(characters if event.who else [], title)
    system.rested(characters, extended, nights)


HANDLERS: Handlers = {NewEncounter: on_encounter, Healing: on_healing, Rest: on_rest}
