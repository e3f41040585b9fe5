"""Changing the rules from an event on. The past stands."""

from dataclasses import fields
from typing import Annotated, Any, ClassVar

from generator.problems import Refusal
from generator.rules.engine.facts import Fact
from generator.rules.engine.feature import Feature, Handlers, Preset
from generator.rules.engine.log import Event, Holds, record
from generator.rules.injuries.condition import Conditions
from generator.words import listed


@record
class Amend(Event):
    verb = "amend"
    changes: Annotated[dict[str, Any], Holds.CHANGES]  # Fields of Rules, and `rules` for another Preset.


class Amended(Fact):
    setting: str
    was: object
    now: object


class Amendments(Feature):
    def amend(self, changes: dict[str, Any]) -> list[Amended]:
        game = self.game
        before = game.rules
        game.rules = before.amended({name: value for name, value in changes.items() if name != "rules"})
        named = (field.name for field in fields(before) if field.name in changes)
        amended = [Amended(name, getattr(before, name), getattr(game.rules, name)) for name in named]
        if preset := changes.get("rules"):
            amended.insert(0, Amended("rules", game.preset.name, preset.name))
            if preset.name != game.preset.name:
                self.change_system(preset)
        for feature in game.features.values():
            feature.rules_changed()
        return amended

    def change_system(self, preset: Preset) -> None:
        game = self.game
        if game.encounter:
            game.feature(Conditions).encounter_ends()  # Whoever that kills is no longer down.
        if down := [character.name for character in game.active() if character.down_since]:
            raise Refusal(
                f"`rules` can't change while {listed(down)} {'are' if len(down) > 1 else 'is'} down",
                "First log what becomes of them under the old rules.",
            )
        game.end_encounter()
        game.adopt(preset.after(game.preset))

    def on_amend(self, event: Amend) -> None:
        self.game.emit(None, *self.amend(event.changes))
        if event.changes.get("fall_table") and "fall_table" not in self.game.falling.settings:
            message = f"a fall calls for no roll on a table under {self.game.preset.name}"
            self.game.warn(message, "Remove this, and log an `injury_roll` whenever you want one.", "fall table")

    handlers: ClassVar[Handlers] = {Amend: on_amend}
