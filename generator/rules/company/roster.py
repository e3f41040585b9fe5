"""Leaving the roster, by death or retirement, and coming back from the dead."""

from typing import ClassVar

from generator.problems import Refusal
from generator.public import BLANK, Public
from generator.rules.company.hirelings import Hirelings
from generator.rules.company.treasury import Expense, Purpose, Treasury
from generator.rules.engine.facts import CauseOfDeath, Fact
from generator.rules.engine.feature import Feature, Handlers
from generator.rules.engine.log import Anyone, Event, Holder, Money, Who, record


@record
class Death(Event):
    verb = "death"
    who: Anyone
    cause: Public = BLANK


@record
class Raise(Event):
    verb = "raise"
    who: Anyone
    cost: Money = 0
    purse: Holder | None = None


@record
class Retire(Event):
    verb = "retire"
    who: Who


class Died(Fact):
    cause: CauseOfDeath = ""


class CauseGiven(Fact):
    cause: CauseOfDeath


class Raised(Fact):
    was_hired: bool


class Retired(Fact):
    pass


class Roster(Feature):
    def on_death(self, event: Death) -> None:
        game = self.game
        character = game.person(event.who)
        if character.died and character.death:
            character.death.happenings.append(len(game.happenings))
            character.cause = event.cause or character.cause
            game.emit(character, CauseGiven(character.cause))
        else:
            game.kill(game.living(event.who), event.cause)
            game.emit(character, Died(event.cause))

    def on_raise(self, event: Raise) -> None:
        game = self.game
        character = game.person(event.who)
        if not character.died:
            raise Refusal(f"{character.name} is not dead", "Check the name, and the rolls before this.")
        character.died = character.training = character.absence = None
        character.cause = ""
        for feature in game.features.values():
            feature.raised(character)
        character.surges = character.max_surges
        if character.on_roster:
            character.set_hp(character.max_hp, game.today)
        cost = game.feature(Treasury).pay(event.cost, Expense(Purpose.RAISING, character.name), event.purse)
        game.emit(character, cost, Raised(was_hired=character.name in game.feature(Hirelings).hired))

    def on_retire(self, event: Retire) -> None:
        character = self.game.living(event.who)
        character.retired = self.game.today
        character.training = character.absence = character.down_since = None
        character.hp = max(character.hp, 0)
        self.game.emit(character, Retired())

    handlers: ClassVar[Handlers] = {Death: on_death, Raise: on_raise, Retire: on_retire}
