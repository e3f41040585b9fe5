"""Levels, and the skills that come with them."""

from dataclasses import field
from typing import ClassVar

from generator.problems import Refusal, Where
from generator.rules.dice.difficulty import TOP_LEVEL
from generator.rules.engine.character import Character
from generator.rules.engine.facts import Fact
from generator.rules.engine.feature import Feature, Handlers
from generator.rules.engine.game import Game
from generator.rules.engine.log import Count, Event, Group, Level, Positive, Skills, Trained, record


@record
class LevelUp(Event):
    verb = "level_up"
    who: Group
    level: Level | None = None
    hp: Positive | None = None
    surges: Count | None = None
    skills: Skills = field(default_factory=dict)
    trained: Trained = ()


class LevelReached(Fact):
    level: int
    max_hp: int | None
    surges: int | None
    half_level: int  # What each skill that the event doesn't name has gained.
    names_skills: bool


class Learned(Fact):
    skills: dict[str, int]
    trained: tuple[str, ...]


def learn(character: Character, skills: dict[str, int], trained: tuple[str, ...]) -> Learned:
    character.skills.update(skills)
    character.trained.update(trained)
    return Learned(skills, trained)


class Levels(Feature):
    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.without_hp: dict[str, Where] = {}  # By character, a level that has not yet brought a new maximum.

    def on_level_up(self, event: LevelUp) -> None:
        for character in self.game.group(event.who):
            level = event.level or character.level + 1
            if not character.level <= level <= TOP_LEVEL:
                raise Refusal(
                    f"{character.name} is level {character.level}, and can't rise to {level}",
                    f"Levels go up, as far as {TOP_LEVEL}. To change only the figures, give the present `level`.",
                )
            if event.hp:
                self.without_hp.pop(character.name, None)
            elif level > character.level:
                self.without_hp[character.name] = event.where
            has_other_skills = character.skills.keys() - event.skills.keys()
            gains_half = has_other_skills and self.game.falling.is_fourth_edition
            half_level = level // 2 - character.level // 2 if gains_half else 0
            character.level = level
            character.skills = {skill: modifier + half_level for skill, modifier in character.skills.items()}
            self.set_maximums(character, event)
            reached = LevelReached(level, event.hp, event.surges, half_level, bool(event.skills))
            self.game.emit(character, reached, learn(character, event.skills, event.trained))

    def set_maximums(self, character: Character, event: LevelUp) -> None:
        if event.hp:
            if character.hp == character.max_hp:
                character.hp_logged = self.game.today  # It is this event that leaves them below the maximum.
            character.max_hp = event.hp
            character.hp = min(character.hp, character.ceiling)
        if event.surges is not None:
            character.max_surges = event.surges
            character.surges = event.surges if character.surges is None else min(character.surges, event.surges)

    handlers: ClassVar[Handlers] = {LevelUp: on_level_up}
