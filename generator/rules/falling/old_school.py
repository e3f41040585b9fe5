"""Falling with no death saves, where only a table, a condition or the DM kills."""

from typing import ClassVar

from generator.rules.engine.character import Character
from generator.rules.engine.feature import Handlers
from generator.rules.falling.hit_points import Hit, leave_at_zero, strike
from generator.rules.falling.surgeless import Surgeless
from generator.rules.tables.rolls import InjuryTables


class OldSchool(Surgeless):
    settings = ("fall_table",)
    rests_heal = False

    def _leave_at_zero_if_settled(self, character: Character) -> None:
        if character.down_since and not self.game.feature(InjuryTables).due(character):
            leave_at_zero(character)

    def last_roll_made(self, character: Character) -> None:
        self._leave_at_zero_if_settled(character)

    def encounter_ends(self) -> None:
        for character in self.game.people.values():
            self._leave_at_zero_if_settled(character)

    def revived(self, character: Character) -> None:
        if not self.game.died_in_this_fight(character):
            self._leave_at_zero_if_settled(character)

    def on_hit(self, event: Hit) -> None:
        game = self.game
        character = game.living(event.who)
        struck = strike(game, character, event)
        character.set_hp(struck.after, game.today)
        is_felled = struck.after <= 0 and event.damage != 0
        called = game.feature(InjuryTables).fell(character, -struck.after) if is_felled else []
        game.emit(character, struck, *called)

    handlers: ClassVar[Handlers] = {Hit: on_hit}
