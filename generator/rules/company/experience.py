"""Experience, and the way to the next level. Nobody levels by experience alone."""

from bisect import bisect_right
from typing import Any, ClassVar, NamedTuple

from generator.public import BLANK, Public
from generator.rules.engine.character import Character
from generator.rules.engine.facts import Fact
from generator.rules.engine.feature import Feature, Handlers
from generator.rules.engine.game import Game
from generator.rules.engine.log import PARTY, Event, Group, Points, record


@record
class Award(Event):
    verb = "xp"
    points: Points
    to: Group = PARTY
    split: bool = False
    for_: Public = BLANK


class Awarded(Fact):
    each: int
    shared: int | None  # What was split.
    among: int
    what: str


class LevelEarned(Fact):
    name: str
    level: int


class Progress(NamedTuple):
    xp: int
    earned: int  # The level that it is enough for.
    floor: int  # What their present level takes.
    goal: int | None  # What the next takes, if the table has one.


class Experience(Feature):
    settings = ("xp_table",)

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        roster = [character for character in game.people.values() if character.on_roster]
        self.points = {c.name: self.least_for(c.level) if c.start.xp is None else c.start.xp for c in roster}
        self.is_counted = any(character.start.xp is not None for character in roster)

    def least_for(self, level: int) -> int:
        return max(self.game.rules.xp_table[:level], default=0)

    def rules_changed(self) -> None:
        """Someone who has yet to join will start by the table that is then in force."""
        for name in self.points:
            character = self.game.people[name]
            if character.start.xp is None and character.joined and character.joined > self.game.today:
                self.points[name] = self.least_for(character.level)

    def progress(self, character: Character) -> Progress:
        table = self.game.rules.xp_table
        xp = self.points[character.name]
        goal = table[character.level] if character.level < len(table) else None
        return Progress(xp, bisect_right(table, xp), self.least_for(character.level), goal)

    def on_award(self, event: Award) -> None:
        characters = self.game.group(event.to)
        earned = []
        each = event.points // len(characters) if event.split and characters else event.points
        for character in characters:
            before = max(self.progress(character).earned, character.level)
            self.points[character.name] += each
            if (level := self.progress(character).earned) > before:
                earned.append(LevelEarned(character.name, level))
        self.is_counted = True
        awarded = Awarded(each, event.points if event.split else None, len(characters), event.for_)
        self.game.emit(characters, awarded, *earned)

    def add_json(self, state: dict[str, Any]) -> None:
        for name, character in state["characters"].items():
            character["xp"] = self.points[name]

    handlers: ClassVar[Handlers] = {Award: on_award}
