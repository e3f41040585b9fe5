"""The treasury, each character's purse, and their ledger."""

from datetime import date
from enum import Enum, auto
from typing import Any, ClassVar, NamedTuple

from generator.problems import Where
from generator.public import BLANK, Public
from generator.rules.engine.character import Character
from generator.rules.engine.facts import Fact
from generator.rules.engine.feature import Feature, Handlers
from generator.rules.engine.game import Game
from generator.rules.engine.log import COMPANY, Event, Group, Holder, Money, Who, record


@record
class Treasure(Event):
    verb = "treasure"
    amount: Money
    for_: Public = BLANK
    to: Group | None = None


@record
class Spend(Event):
    verb = "spend"
    amount: Money
    for_: Public = BLANK
    purse: Holder | None = None


@record
class Share(Event):
    verb = "share"
    amount: Money
    to: Group


@record
class Deposit(Event):
    verb = "deposit"
    amount: Money
    purse: Who


class Gained(Fact):
    copper: int
    what: str


class Spent(Fact):
    copper: int
    what: str


class Cost(Fact):
    copper: int
    purse: str = COMPANY


class Balance(Fact):
    copper: int
    purse: str = COMPANY


class Split(Fact):
    copper: int
    among: int
    each: int
    left_over: int  # In the treasury.


class SharedOut(Fact):
    copper: int


class Deposited(Fact):
    copper: int


class Purpose(Enum):
    TREASURE = auto()
    SPENDING = auto()
    WAGES = auto()
    SUPPLIES = auto()
    RAISING = auto()
    TRAINING = auto()
    RITUAL = auto()
    SHARE = auto()
    DEPOSIT = auto()
    SALE = auto()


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
    purse: str


class Treasury(Feature):
    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.purses = {COMPANY: 0} | {c.name: c.start.purse for c in game.people.values() if c.on_roster}
        self.ledger: list[LedgerLine] = []

    @property
    def copper(self) -> int:
        return self.purses[COMPANY]

    def balance(self, purse: str = COMPANY) -> Balance:
        return Balance(self.purses[purse], purse)

    def book(self, copper: int, what: Expense, purse: str = COMPANY) -> None:
        self.purses[purse] += copper
        self.ledger.append(LedgerLine(self.game.today, self.game.where, what, copper, self.purses[purse], purse))
        if copper < 0 and self.purses[purse] < 0:
            message = f"{purse}'s purse" if purse else "the treasury"
            remedy = "Log the `treasure` that paid for it before this event."
            self.game.warn(f"this leaves {message} at {self.game.terms.money(self.purses[purse])}", remedy, "treasury")

    def pay(self, copper: int, what: Expense, purse: str | None) -> Cost:
        """Book another event's `cost`, which may be nothing."""
        payer = self.game.person(purse).name if purse else COMPANY
        if copper:
            self.book(-copper, what, payer)
        return Cost(copper, payer)

    def split(self, copper: int, among: list[Character], what: Expense) -> Split:
        each = copper // len(among) if among else 0
        if each:
            for character in among:
                self.book(each, what, character.name)
        return Split(copper, len(among), each, copper - each * len(among))

    def on_treasure(self, event: Treasure) -> None:
        what = Expense(Purpose.TREASURE, event.for_)
        gained = Gained(event.amount, event.for_)
        if event.to is None:
            self.book(event.amount, what)
            self.game.emit(None, gained, self.balance())
            return
        among = self.game.group(event.to)
        split = self.split(event.amount, among, what)
        if split.left_over:
            self.book(split.left_over, what)
        self.game.emit(among, gained, split)

    def on_spend(self, event: Spend) -> None:
        payer = self.game.person(event.purse) if event.purse else None
        self.book(-event.amount, Expense(Purpose.SPENDING, event.for_), event.purse or COMPANY)
        self.game.emit(payer, Spent(event.amount, event.for_), self.balance(event.purse or COMPANY))

    def on_share(self, event: Share) -> None:
        among = self.game.group(event.to)
        split = self.split(event.amount, among, Expense(Purpose.SHARE))
        self.book(split.left_over - event.amount, Expense(Purpose.SHARE))
        self.game.emit(among, SharedOut(event.amount), split, self.balance())

    def on_deposit(self, event: Deposit) -> None:
        payer = self.game.person(event.purse)
        what = Expense(Purpose.DEPOSIT, event.purse)
        self.book(-event.amount, what, event.purse)
        self.book(event.amount, what)
        self.game.emit(payer, Deposited(event.amount), self.balance(event.purse), self.balance())

    def add_json(self, state: dict[str, Any]) -> None:
        state["company"]["treasury_cp"] = self.copper
        for name, character in state["characters"].items():
            character["purse_cp"] = self.purses[name]

    handlers: ClassVar[Handlers] = {Treasure: on_treasure, Spend: on_spend, Share: on_share, Deposit: on_deposit}
