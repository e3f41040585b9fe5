"""Loot: who holds each item, and how it came to them."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Annotated, Any, ClassVar

from generator.problems import Refusal, did_you_mean
from generator.rules.company.lookalikes import Lookalikes
from generator.rules.company.treasury import Expense, Purpose, Treasury
from generator.rules.engine.facts import Fact
from generator.rules.engine.feature import Feature, Handlers
from generator.rules.engine.game import Game
from generator.rules.engine.log import COMPANY, Event, Holder, Money, Name, record
from generator.words import key_of, listed

HowMany = Annotated[int, range(1, 1_000_000)]


@record
class Loot(Event):
    verb = "loot"
    name: Name
    to: Holder = COMPANY
    count: HowMany = 1


@record
class Give(Event):
    verb = "give"
    name: Name
    to: Holder
    from_: Holder | None = None
    count: HowMany = 1


@record
class Lose(Event):
    verb = "lose"
    name: Name
    from_: Holder | None = None
    count: HowMany = 1
    sold: Money | None = None


class Looted(Fact):
    name: str
    number: int
    to: str


class Given(Fact):
    name: str
    number: int
    giver: str
    to: str


class Lost(Fact):
    name: str
    number: int
    holder: str
    sold: int | None


@dataclass
class Item:
    name: str
    holders: Counter[str] = field(default_factory=Counter)
    history: list[int] = field(default_factory=list)  # Its happenings.


def _holder_message(holder: str) -> str:
    return holder or "the company"


class Items(Feature):
    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.known: dict[str, Item] = {}
        self.lookalikes = Lookalikes(game, "item")

    def names(self) -> list[str]:
        return [item.name for item in self.known.values()]

    def pack(self, holder: str) -> dict[str, int]:
        return {item.name: item.holders[holder] for item in self.known.values() if holder in item.holders}

    def held(self, name: str) -> Item:
        item = self.known.get(key_of(name))
        if not item or not item.holders:
            held = (other.name for other in self.known.values() if other.holders)
            raise Refusal(f'nobody holds "{name}"', did_you_mean(name, held, "Log the `loot` first."))
        return item

    def take(self, item: Item, named: str | None, count: int, to: str | None = None) -> str:
        """Take some from the holder who is named, or else the only one who could give them. Gives that holder."""
        holders = [holder for holder in item.holders if holder != to]
        if named is None and len(holders) > 1:
            remedy = f"Add `from`: {listed((holder or 'company' for holder in holders), 'or')}."
            raise Refusal(f"several hold {item.name}", remedy)
        holder = next(iter(holders or item.holders)) if named is None else named
        if holder == to:
            raise Refusal(f"{_holder_message(holder)} would give {item.name} to nobody else", "Check `to` and `from`.")
        if item.holders[holder] < count:
            remedy = listed(f"{_holder_message(other)} has {number:,}" for other, number in item.holders.items())
            raise Refusal(f"{_holder_message(holder)} doesn't have {count:,} of {item.name}", f"As logged, {remedy}.")
        item.holders -= Counter({holder: count})
        return holder

    def put(self, item: Item, holder: str, count: int) -> None:
        item.holders[self.game.living(holder).name if holder else COMPANY] += count

    def tell(self, item: Item, holders: list[str], *facts: Fact) -> None:
        item.history.append(len(self.game.happenings))
        self.game.emit([self.game.people[holder] for holder in holders if holder], *facts)

    def on_loot(self, event: Loot) -> None:
        if key_of(event.name) not in self.known:
            self.lookalikes.add(event.name)
        item = self.known.setdefault(key_of(event.name), Item(event.name))
        self.put(item, event.to, event.count)
        self.tell(item, [event.to], Looted(item.name, event.count, event.to))

    def on_give(self, event: Give) -> None:
        item = self.held(event.name)
        giver = self.take(item, event.from_, event.count, event.to)
        self.put(item, event.to, event.count)
        self.tell(item, [giver, event.to], Given(item.name, event.count, giver, event.to))

    def on_lose(self, event: Lose) -> None:
        item = self.held(event.name)
        treasury = self.game.feature(Treasury)
        holder = self.take(item, event.from_, event.count)
        facts: list[Fact] = [Lost(item.name, event.count, holder, event.sold)]
        if event.sold:
            treasury.book(event.sold, Expense(Purpose.SALE, item.name, number=event.count), holder)
            facts.append(treasury.balance(holder))
        self.tell(item, [holder], *facts)

    def add_json(self, state: dict[str, Any]) -> None:
        state["company"]["items"] = self.pack(COMPANY)
        for name, character in state["characters"].items():
            character["items"] = self.pack(name)

    handlers: ClassVar[Handlers] = {Loot: on_loot, Give: on_give, Lose: on_lose}
