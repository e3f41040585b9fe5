"""The company's money, hirelings and supplies. Templates know this as `game`."""

from datetime import date
from functools import cached_property
from typing import NamedTuple

from generator.problems import Where
from generator.rules.company.hirelings import Hirelings
from generator.rules.company.supplies import Supplies
from generator.rules.company.treasury import Treasury
from generator.rules.engine.game import Game
from generator.telling.company import expense_text


class Line(NamedTuple):
    day: date
    where: Where
    what: str
    copper: int
    balance: int


class Accounts:
    def __init__(self, game: Game) -> None:
        self._treasury = game.feature(Treasury)
        self.treasury = self._treasury.copper
        self.wages = game.feature(Hirelings)
        self.hirelings = self.wages.hired
        self.supplies = game.feature(Supplies).stores

    @cached_property
    def ledger(self) -> list[Line]:
        return [Line(day, where, expense_text(what), *sums) for day, where, what, *sums in self._treasury.ledger]
