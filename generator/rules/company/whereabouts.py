"""Where each character is: at a place, in training or away."""

from collections.abc import Iterator
from dataclasses import field
from datetime import date
from typing import Annotated, ClassVar

from generator.problems import Refusal
from generator.public import BLANK, Public
from generator.rules.company.levels import learn
from generator.rules.company.treasury import Expense, Purpose, Treasury
from generator.rules.dice.difficulty import Safety
from generator.rules.engine.character import Absence, Character, Training
from generator.rules.engine.clock import WEEK
from generator.rules.engine.facts import Fact
from generator.rules.engine.feature import Feature, Handlers
from generator.rules.engine.log import Event, Group, Holder, Money, Place, Skills, Trained, Who, Words, record
from generator.words import full_date


@record
class Move(Event):
    verb = "move"
    who: Group
    to: Place


@record
class NewSafety(Event):
    verb = "safety"
    place: Place
    now: Safety

    def __post_init__(self) -> None:
        if not self.place.file:
            raise Refusal(f'"{self.place.name}" is a degree of safety, not a place', "Name a file in content/places/.")


@record
class Train(Event):
    verb = "train"
    who: Who
    weeks: Annotated[int, range(1, 521)]
    in_: Words = BLANK
    cost: Money = 0
    purse: Holder | None = None
    skills: Skills = field(default_factory=dict)
    trained: Trained = ()


@record
class Away(Event):
    verb = "away"
    who: Who
    until: date | None = None
    why: Public = BLANK


@record
class Back(Event):
    verb = "back"
    who: Who


class Moved(Fact):
    to: Place


class SafetyChanged(Fact):
    place: Place
    now: Safety


class TrainingBegan(Fact):
    subject: str
    weeks: int
    until: date


class TrainingEnded(Fact):
    subject: str


class Left(Fact):
    until: date | None
    why: str


class CameBack(Fact):
    cut_training_short: bool = False


def put(character: Character, place: Place, today: date) -> None:
    character.place = place
    character.placed_on = today
    character.placed_since_fall = True


class Whereabouts(Feature):
    def on_move(self, event: Move) -> None:
        characters = self.game.group(event.who)
        for character in characters:
            put(character, event.to, self.game.today)
        self.game.emit(characters, Moved(event.to))

    def on_safety(self, event: NewSafety) -> None:
        self.game.safety[event.place.file] = event.now
        self.game.emit(None, SafetyChanged(event.place, event.now))

    def on_train(self, event: Train) -> None:
        game = self.game
        character = game.living(event.who)
        if not character.can_adventure(game.today):
            raise Refusal(
                f"{character.name} is {character.status} and can't adventure, so can't train",
                "Log the training once they are free. `back` ends an absence or other training.",
            )
        until = game.in_days(event.weeks * WEEK)
        character.training = Training(until, event.in_, event.skills, event.trained)
        cost = game.feature(Treasury).pay(event.cost, Expense(Purpose.TRAINING, character.name), event.purse)
        game.emit(character, TrainingBegan(event.in_, event.weeks, until), cost)

    def on_away(self, event: Away) -> None:
        character = self.game.living(event.who)
        if event.until and event.until < self.game.today:
            raise Refusal(f"`until` is {full_date(event.until)}, before this entry's date", "Check its month and year.")
        character.absence = Absence(event.until, event.why)
        self.game.emit(character, Left(event.until, event.why))
        self.come_free(character)

    def on_back(self, event: Back) -> None:
        character = self.game.living(event.who)
        if not (character.training or character.absence or character.freed):
            message = f"{character.name} is neither away nor training"
            raise Refusal(message, "Check the name, or remove this event.", command="Check the name.")
        self.game.emit(character, CameBack(cut_training_short=bool(character.training)))
        character.training = character.absence = character.freed = None

    def come_free(self, character: Character) -> None:
        """End the training or absence whose day has come."""
        game = self.game
        training = character.training
        absence = character.absence
        if training and training.until <= game.today:
            character.training = None
            character.freed = training.until
            game.emit(character, TrainingEnded(training.subject), learn(character, training.skills, training.trained))
        if absence and absence.until and absence.until <= game.today:
            character.absence = None
            character.freed = absence.until
            game.emit(character, CameBack())

    def revived(self, character: Character) -> None:
        self.come_free(character)

    def stops(self) -> Iterator[date]:
        for character in self.game.people.values():
            if character.training:
                yield character.training.until
            if character.absence and character.absence.until:
                yield character.absence.until

    def day_begins(self) -> None:
        for character in self.game.people.values():
            if (character.training or character.absence) and not character.died:
                self.come_free(character)

    handlers: ClassVar[Handlers] = {Move: on_move, NewSafety: on_safety, Train: on_train, Away: on_away, Back: on_back}
