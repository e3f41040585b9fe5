"""Death saves with a save at each drop below 0, and a major injury where the core rules would kill."""

from collections import Counter
from typing import ClassVar, cast

from generator.rules.dice.rolls import Modifier, Reason, Rolled
from generator.rules.engine.character import Character
from generator.rules.engine.facts import Fact
from generator.rules.engine.feature import DropCount, Extensions, Marks
from generator.rules.engine.game import Game
from generator.rules.engine.log import Affliction, Event
from generator.rules.engine.ruleset import DropsReset
from generator.rules.falling.death_saves import (
    DeathSaves,
    InjuringDeathSave,
    InjuringHit,
    called_injury,
    injury_after,
    refuse_uncalled,
)
from generator.rules.falling.hit_points import Hit, Struck
from generator.rules.injuries.two_step import MAJOR, MINOR, PairedInjury, TwoSteps, TwoStepSpec
from generator.words import ordinal


class Unhurt(Fact):
    pass


class NoSaveAllowed(Fact):
    drop: int


class Spared(Fact):
    pass


class Replaced(Fact):
    injury: str


def _is_a_row(affliction: Affliction) -> bool:
    return isinstance(affliction, TwoStepSpec)


class Drops(DeathSaves):
    affliction_type = TwoStepSpec
    settings = ("death_saves", "drop_saves", "drops_reset")
    extensions: ClassVar[Extensions] = DeathSaves.extensions | {"hit": InjuringHit, "death_save": InjuringDeathSave}

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.drops: Counter[str] = Counter()
        self.taken: dict[str, tuple[PairedInjury, int]] = {}  # This encounter's injury, and how grave it was.

    def encounter_ends(self) -> None:
        super().encounter_ends()
        self.taken.clear()
        if self.game.rules.drops_reset is DropsReset.ENCOUNTER:
            self.drops.clear()

    def rules_changed(self) -> None:
        if not self.game.encounter and self.game.rules.drops_reset is DropsReset.ENCOUNTER:
            self.drops.clear()

    def rested(self, characters: list[Character], extended: bool, nights: int) -> None:
        super().rested(characters, extended, nights)
        if extended:
            for character in characters:
                del self.drops[character.name]

    def marks(self, character: Character) -> Marks:
        so_far = self.drops[character.name]
        saves = self.game.rules.drop_saves
        next_save = saves[so_far] if so_far < len(saves) else None
        return super().marks(character)._replace(drops=DropCount(so_far, next_save, character.name in self.taken))

    def hurt(self, character: Character, pair: Affliction, stage: int) -> Fact:
        injury, taken = self.game.feature(TwoSteps).hurt(character, pair, stage)
        self.taken[character.name] = injury, stage
        return taken

    def survived(self, character: Character, event: Hit, struck: Struck) -> None:
        name = character.name
        hit = cast(InjuringHit, event)
        drops = struck.before >= 0 > struck.after
        if drops:
            self.drops[name] += 1
        if name in self.taken:
            refuse_uncalled(hit, f"{name} already has this encounter's injury", "save", "injury")
        elif drops:
            self.drop(character, hit, struck)
            return
        else:
            refuse_uncalled(hit, f"{name} doesn't drop from 0 or more to below 0", "save", "injury")
        self.game.emit(character, struck)

    def drop(self, character: Character, hit: InjuringHit, struck: Struck) -> None:
        game = self.game
        name = character.name
        nth = self.drops[name]
        if nth > len(game.rules.drop_saves):
            why = f"it is {name}'s {ordinal(nth)} drop in this encounter"
            if game.rules.drops_reset is DropsReset.EXTENDED_REST:
                why = f"it is {name}'s {ordinal(nth)} drop since an extended rest"
            refuse_uncalled(hit, why, "save")
            taken = self.hurt(character, called_injury(hit, why, _is_a_row).affliction, MINOR)
            game.emit(character, struck, NoSaveAllowed(nth), taken)
            return
        modifier = Modifier(game.rules.drop_saves[nth - 1], Reason.LATER_DROP, nth)
        save = self.save(hit, f"{name} drops below 0 hp", modifier)
        named = injury_after(save, hit, _is_a_row)
        result = self.hurt(character, named.affliction, MINOR) if named else Unhurt()
        game.emit(character, struck, result, rolls=(save,))

    def lethal(self, character: Character, event: Event, facts: list[Fact], rolls: tuple[Rolled, ...]) -> None:
        blow = cast(InjuringHit | InjuringDeathSave, event)
        character.set_hp(0, self.game.today)
        character.failed_saves = 0
        facts = [*facts, Spared()]
        earlier, stage = self.taken.get(character.name, (None, None))
        if stage == MAJOR:
            refuse_uncalled(blow, f"{character.name} already has this encounter's major injury", "injury")
            self.game.emit(character, *facts, rolls=rolls)
            return
        if earlier and not blow.injury:
            pair: Affliction = earlier.affliction
        else:
            pair = called_injury(blow, "a major injury comes instead of death", _is_a_row).affliction
        if earlier and earlier in character.injuries:
            character.injuries.remove(earlier)
            facts.append(Replaced(earlier.name))
        self.game.emit(character, *facts, self.hurt(character, pair, MAJOR), rolls=rolls)
