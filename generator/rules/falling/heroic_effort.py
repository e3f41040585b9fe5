"""Death saves with wounds: taken by choice in a Heroic Effort, or from a great monster's action point."""

from functools import partial
from typing import ClassVar, cast

from generator.problems import Refusal
from generator.rules.dice.rolls import Modifier, Reason, Rolled
from generator.rules.engine.character import Character
from generator.rules.engine.facts import Fact
from generator.rules.engine.feature import Extensions, Handlers, Offer
from generator.rules.engine.game import Game
from generator.rules.engine.log import Affliction, Event, HitPoints, Named, Who, record
from generator.rules.falling.death_saves import (
    DeathSaves,
    InjuringDeathSave,
    InjuringHit,
    injury_after,
    refuse_uncalled,
)
from generator.rules.falling.hit_points import Hit, Struck, logged_hp
from generator.rules.injuries.track import Track, Tracks, WoundTaken


@record
class ActionPointHit(InjuringHit):
    action_point: bool = False


@record
class HeroicEffort(Event):
    verb = "heroic_effort"
    who: Who
    injury: Named
    hp: HitPoints | None = None
    surge: bool = True


class Unwounded(Fact):
    pass


class DeathCheated(Fact):
    pass


class EffortMade(Fact):
    injury: str


def severity_at(character: Character, hp: int) -> str:
    if hp > 0:
        return "moderate"
    return "severe" if hp <= -character.bloodied else "significant"


def _is_a_wound(affliction: Affliction, severity: str = "") -> bool:
    """Of that severity, if one is given."""
    return isinstance(affliction, Track) and affliction.severity is not None and severity in ("", affliction.severity)


class HeroicEfforts(DeathSaves):
    affliction_type = Track
    settings = ("death_saves", "action_point_saves")
    extensions: ClassVar[Extensions] = DeathSaves.extensions | {"hit": ActionPointHit, "death_save": InjuringDeathSave}

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.slain: dict[str, int] = {}  # The hit points of those who died by them in this encounter.

    def encounter_ends(self) -> None:
        super().encounter_ends()
        self.slain.clear()

    def raised(self, character: Character) -> None:
        super().raised(character)
        self.slain.pop(character.name, None)

    def offers(self, character: Character) -> list[Offer]:
        offers = super().offers(character)
        cheats_death = character.name in self.slain
        hp = self.slain.get(character.name, character.hp)
        if cheats_death or (not character.died and hp <= character.bloodied):
            fits = partial(_is_a_wound, severity=severity_at(character, hp))
            offers.append(Offer(HeroicEffort.verb, ("injury",), fits=fits, is_urgent=cheats_death))
        return offers

    def wound(self, character: Character, named: Named, hp: int | None = None) -> WoundTaken:
        """Given `hp`, it must be as severe as those demand. The house rule asks that only of a Heroic Effort."""
        track = named.affliction
        if not (isinstance(track, Track) and track.severity):
            remedy = "Name one that is, or give this with `injure`."
            raise Refusal(f"{track.name} is no track with a `severity`", remedy)
        if hp is not None and track.severity != (severity := severity_at(character, hp)):
            raise Refusal(
                f"{track.name} is a {track.severity} wound, but at {hp} hp {character.name} takes a {severity} one",
                f"Name a {severity} wound, or correct the hit points. `injure` gives any wound.",
            )
        return self.game.feature(Tracks).wound(character, track)

    def lethal(self, character: Character, event: Event, facts: list[Fact], rolls: tuple[Rolled, ...]) -> None:
        refuse_uncalled(event, "it is death, unless a `heroic_effort` follows a lethal hit", "injury")
        if isinstance(event, Hit):
            self.slain[character.name] = character.hp
        super().lethal(character, event, facts, rolls)

    def survived(self, character: Character, event: Hit, struck: Struck) -> None:
        game = self.game
        hit = cast(ActionPointHit, event)
        saves = game.rules.action_point_saves
        if hit.action_point and struck.before > 0 >= struck.after:
            save = self.save(hit, f"an action point drops {character.name}", Modifier(saves.down, Reason.DROPPED))
        elif hit.action_point and struck.before > character.bloodied >= struck.after:
            modifier = Modifier(saves.bloodied, Reason.BLOODIED)
            save = self.save(hit, f"an action point bloodies {character.name}", modifier)
        else:
            refuse_uncalled(hit, f"it is no action point that bloodies or drops {character.name}", "save", "injury")
            game.emit(character, struck)
            return
        named = injury_after(save, hit, _is_a_wound)
        result = self.wound(character, named) if named else Unwounded()
        game.emit(character, struck, result, rolls=(save,))

    def on_heroic_effort(self, event: HeroicEffort) -> None:
        game = self.game
        character = game.person(event.who)
        cheats_death = event.who in self.slain
        hp = self.hp_before_effort(character, event)
        if hp > character.bloodied:
            raise Refusal(
                f"{character.name} is not bloodied, at {hp} of {character.max_hp} hp",
                f"Heroic Effort needs {character.bloodied} hp or less. Give the hit points before it as `hp`.",
            )
        if not game.encounter:
            game.add_to_fight()
        facts: list[Fact] = [DeathCheated()] if cheats_death else []
        facts.append(self.wound(character, event.injury, hp))
        if cheats_death or event.hp is not None:
            character.set_hp(0 if hp <= -character.bloodied else hp, game.today)
        if event.surge:
            facts.append(self.surge(character))
        game.emit(character, *facts, EffortMade(event.injury.affliction.name))

    def hp_before_effort(self, character: Character, event: HeroicEffort) -> int:
        """The hit points at which the effort is made. A death by hit points is undone."""
        if event.who in self.slain:
            character.died = None
            character.cause = ""
            hp = self.slain.pop(event.who)
            if event.hp is not None and event.hp > 0:
                raise Refusal(f"the last hit left {character.name} at {hp} hp, not {event.hp}", "Correct one of them.")
            return hp
        if character.died:
            raise Refusal(
                f"it is too late for {character.name}'s Heroic Effort",
                "It undoes only a death by hit points, and only in the same encounter.",
            )
        self.game.living(event.who)
        return character.hp if event.hp is None else logged_hp(character, "hp", event.hp)

    handlers: ClassVar[Handlers] = DeathSaves.handlers | {HeroicEffort: on_heroic_effort}
