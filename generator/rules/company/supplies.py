"""Supplies, and their weekly use."""

from dataclasses import dataclass
from datetime import date
from typing import Any, ClassVar

from generator.problems import Refusal, Where, did_you_mean, is_one_slip_from
from generator.rules.company.lookalikes import Lookalikes
from generator.rules.company.treasury import Expense, Purpose, Treasury
from generator.rules.engine.clock import WEEK
from generator.rules.engine.facts import Fact
from generator.rules.engine.feature import Feature, Handlers
from generator.rules.engine.game import Game
from generator.rules.engine.log import Count, Event, Holder, Money, Name, record


@record
class Restock(Event):
    verb = "supply"
    name: Name
    add: Count | None = None
    use: Count | None = None
    per_week: Count | None = None
    cost: Money = 0
    purse: Holder | None = None

    def __post_init__(self) -> None:
        if self.add is None and self.use is None and self.per_week is None:
            raise Refusal("this supply doesn't change", "Give at least one of `add`, `use` and `per_week`.")


class Restocked(Fact):
    name: str
    before: int
    added: int | None  # None where the event neither adds nor uses any.
    used: int | None
    stock: int
    per_week: int | None


@dataclass
class Supply:
    name: str
    stock: int = 0
    per_week: int = 0
    next_use: date | None = None
    runs_out: date | None = None  # The day on which the last of it will be used, or was.
    rate_set: Where | None = None  # Where running short is reported; None once it has been.


class Supplies(Feature):
    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.stores: dict[str, Supply] = {}
        self.lookalikes = Lookalikes(game, "supply")

    def names(self) -> list[str]:
        return [supply.name for supply in self.stores.values()]

    def store(self, name: str) -> Supply:
        key = name.casefold()
        if key not in self.stores:
            # There are few supplies, and their names are everyday words, so a slip of one letter counts too.
            slipped = [other.name for known, other in self.stores.items() if is_one_slip_from(key, known)]
            if slipped:
                self.lookalikes.warn(name, slipped[0])
            else:
                self.lookalikes.add(name)
            self.stores[key] = Supply(name)
        return self.stores[key]

    def on_supply(self, event: Restock) -> None:
        game = self.game
        supply = self.store(event.name)
        self.use_up(supply)
        before = supply.stock
        used = None
        supply.stock += event.add or 0
        if event.use:
            if event.use > supply.stock:
                others = [other.name for other in self.stores.values() if other is not supply]
                game.warn(
                    f"this uses {event.use} {supply.name}, and the company has {supply.stock}",
                    did_you_mean(event.name, others, "The stock stops at 0. Log what was bought with `add`."),
                    "supplies",
                )
            used = min(event.use, supply.stock)
            supply.stock -= used
        if event.per_week is not None:
            supply.per_week = event.per_week
            supply.rate_set = event.where
            supply.next_use = game.in_days(WEEK) if event.per_week else None
        self.look_ahead(supply)
        bought = Expense(Purpose.SUPPLIES, supply.name, number=event.add or 0)
        cost = game.feature(Treasury).pay(event.cost, bought, event.purse)
        game.emit(None, Restocked(supply.name, before, event.add or None, used, supply.stock, event.per_week), cost)

    def look_ahead(self, supply: Supply) -> None:
        if supply.next_use and supply.stock:
            supply.runs_out = self.game.clock.after(supply.next_use, (supply.stock - 1) // supply.per_week * WEEK)
        elif supply.stock:
            supply.runs_out = None
        elif not supply.runs_out or supply.runs_out > self.game.today:
            supply.runs_out = self.game.today

    def replay_ends(self) -> None:
        for supply in self.stores.values():
            self.use_up(supply)

    def use_up(self, supply: Supply) -> None:
        """Take off the weekly use up to today. That is done only when it matters, since a long log has many entries."""
        game = self.game
        if not supply.next_use or supply.next_use > game.today:
            return
        weeks = game.clock.between(supply.next_use, game.today) // WEEK + 1
        if weeks * supply.per_week > supply.stock and supply.rate_set:
            short = game.clock.after(supply.next_use, supply.stock // supply.per_week * WEEK)
            game.warn(
                f"the company ran short of {supply.name} on {game.dated(short)}",
                "The stock stops at 0. Log more with `add`, or stop the use with `per_week: 0`.",
                "supplies",
                supply.rate_set,
            )
            supply.rate_set = None
        supply.stock = max(supply.stock - weeks * supply.per_week, 0)
        supply.next_use = game.clock.after(supply.next_use, weeks * WEEK)
        self.look_ahead(supply)

    def add_json(self, state: dict[str, Any]) -> None:
        state["company"]["supplies"] = {supply.name: supply.stock for supply in self.stores.values()}

    handlers: ClassVar[Handlers] = {Restock: on_supply}
