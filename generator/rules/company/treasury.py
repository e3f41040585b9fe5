"""The treasury and its ledger."""

from datetime import date
from enum import Enum, auto
from typing import Any, ClassVar, NamedTuple

from generator.problems import Where
from generator.rules.engine.feature import Feature, Handlers
from generator.rules.engine.game import Game
from generator.rules.engine.log import Event, Money, record
from generator.words import money


@record
class Treasure(Event):
    verb = "treasure"
    amount: Money
    for_: str = ""


@record
class Spend(Treasure):
    verb = "spend"


class Gained(NamedTuple):
    copper: int
    what: str


class Spent(NamedTuple):
    copper: int
    what: str


class Cost(NamedTuple):
    copper: int


class Balance(NamedTuple):
    copper: int


class Purpose(Enum):
    TREASURE = auto()
    SPENDING = auto()
    WAGES = auto()
    SUPPLIES = auto()
    RAISING = auto()
    TRAINING = auto()
    RITUAL = auto()


class Expense(NamedTuple):
    """What a line of the ledger is for."""

    purpose: Purpose
    name: str = ""
    patient: str = ""
    number: int = 0


class LedgerLine(NamedTuple):
    day: date
    where: Where
    what: Expense
    copper: int
    balance: int


class Treasury(Feature):
    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.copper = 0
        self.ledger: list[LedgerLine] = []

    def book(self, copper: int, what: Expense) -> None:
        self.copper += copper
        self.ledger.append(LedgerLine(self.game.today, self.game.where, what, copper, self.copper))
        if copper < 0 and self.copper < 0:
            remedy = "Log the `treasure` that paid for it before this event."
            self.game.warn(f"this leaves the treasury at {money(self.copper)}", remedy, "treasury")

    def pay(self, copper: int, what: Expense) -> Cost:
        """Another event's `cost`, which may be nothing."""
        if copper:
            self.book(-copper, what)
        return Cost(copper)

    def on_treasure(self, event: Treasure) -> None:
        self.book(event.amount, Expense(Purpose.TREASURE, event.for_))
        self.game.emit(None, Gained(event.amount, event.for_), Balance(self.copper))

    def on_spend(self, event: Spend) -> None:
        self.book(-event.amount, Expense(Purpose.SPENDING, event.for_))
        self.game.emit(None, Spent(event.amount, event.for_), Balance(self.copper))

    def add_json(self, state: dict[str, Any]) -> None:
        state["company"]["treasury_cp"] = self.copper

    handlers: ClassVar[Handlers] = {Treasure: on_treasure, Spend: on_spend}
