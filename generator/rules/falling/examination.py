"""Falling under Mortal Wounds: no death saves, and one roll when the fight is over."""

from datetime import date
from typing import Annotated, ClassVar

from generator.problems import Refusal
from generator.rules.dice.rolls import Modifier, Reason, Result, Roll, Rolled, Test
from generator.rules.engine.character import Character, Due
from generator.rules.engine.facts import Cause, Fact
from generator.rules.engine.feature import Falling, Handlers
from generator.rules.engine.game import Game
from generator.rules.engine.log import Anyone, Bonus, Event, Group, Holds, Who, record
from generator.rules.engine.ruleset import Rules
from generator.rules.falling.hit_points import Hit, restore, strike
from generator.rules.injuries.challenge import Challenges, Suffered
from generator.rules.injuries.checks import helper_for, refuse_self_care


@record
class Down(Event):
    verb = "down"
    who: Group


@record
class MortalWoundsRoll(Event):
    verb = "mortal_wounds"
    who: Who
    by: Anyone | None = None
    roll: Annotated[int, Holds.BARE_D20] | None = None
    bonus: Bonus = 0

    def __post_init__(self) -> None:
        if self.roll and not self.by:
            raise Refusal("this roll doesn't say who made the examination", "Add `by`: training in Heal adds to it.")
        refuse_self_care(self.who, self.by, "make the examination")

    @property
    def blank(self) -> bool:
        return self.roll is None


class Dropped(Fact):
    pass


def result_of(rules: Rules, total: int) -> Result:
    """Of two results with the same lowest total, the better applies."""
    for result in (Result.UP, Result.WOUNDED, Result.SERIOUS, Result.GRIEVOUS):
        if total >= getattr(rules.results, result.value):
            return result
    return Result.DEAD


def examiners_bonus(rules: Rules, examiner: Character) -> tuple[Modifier, ...]:
    is_trained = "heal" in examiner.trained
    return (Modifier(rules.examiner_bonus, Reason.TRAINED_EXAMINER),) if is_trained and rules.examiner_bonus else ()


class Examination(Falling):
    rests_overnight = True
    examines = True
    settings = ("results", "examiner_bonus")

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.fight_ended: dict[str, date] = {}  # For each who is down, the day from which the roll can be made.

    def can_heal(self, character: Character) -> bool:
        return not character.down_since

    def due(self, character: Character) -> list[Due]:
        if not character.down_since:
            return []
        deadline = self.fight_ended.get(character.name)
        return [Due(character.name, MortalWoundsRoll.verb, character.down_since, deadline=deadline)]

    def encounter_ends(self) -> None:
        for character in self.game.people.values():
            if character.down_since:
                self.fight_ended.setdefault(character.name, self.game.today)

    def day_begins(self) -> None:
        game = self.game
        if not game.encounter and game.clock.has_passed(game.last_stop, game.today):
            restore(game, game.active())

    def revived(self, character: Character) -> None:
        game = self.game
        if character.down_since:
            if not game.died_in_this_fight(character):
                self.fight_ended.setdefault(character.name, character.down_since)
        elif character.on_roster and not game.encounter and game.clock.has_passed(character.hp_logged, game.today):
            restore(game, [character])

    def drop(self, character: Character) -> None:
        if not character.down_since:
            character.placed_since_fall = False
            self.fight_ended.pop(character.name, None)
        character.set_hp(0, self.game.today)

    def on_hit(self, event: Hit) -> None:
        character = self.game.living(event.who)
        if character.down_since and max(event.hp or 0, event.from_ or 0) > 0:
            raise Refusal(
                f"{character.name} is down, and has no hit points until examined",
                "Log the `mortal_wounds` roll before this hit.",
            )
        struck = strike(self.game, character, event)
        if struck.after > 0:
            character.set_hp(struck.after, self.game.today)
        else:
            self.drop(character)
        self.game.emit(character, struck)

    def on_down(self, event: Down) -> None:
        characters = self.game.group(event.who)
        self.game.add_to_fight()
        for character in characters:
            self.drop(character)
            self.game.emit(character, Dropped())

    def on_roll(self, event: MortalWoundsRoll) -> None:
        game = self.game
        if not (event.roll and event.by):
            if game.person(event.who).status in ("fit", "training", "away"):
                game.warn(
                    f"this has no roll, so it is skipped, and nothing says that {event.who} is down",
                    f"Fill in the roll, or log `down: {event.who}` so that it shows as due.",
                    "blank",
                )
            return
        patient = game.living(event.who)
        self.drop(patient)
        game.end_encounter()
        game.living(event.who)  # The end of the fight may have killed them.
        modifiers = examiners_bonus(game.rules, helper_for(game, patient, event.by))
        if event.bonus:
            modifiers += (Modifier(event.bonus, Reason.THE_DM),)
        roll = Rolled(Test.EXAMINATION, event.by, Roll((event.roll,)), modifiers)
        roll = roll._replace(result=result_of(game.rules, roll.total))
        if roll.result is Result.DEAD:
            game.kill(patient, Cause.MORTAL_WOUNDS)
            consequences = []
        else:
            consequences = game.feature(Challenges).suffer(patient, roll.result.value)
        game.emit(patient, Suffered(roll.result.value), *consequences, rolls=(roll,))

    handlers: ClassVar[Handlers] = {Hit: on_hit, Down: on_down, MortalWoundsRoll: on_roll}
