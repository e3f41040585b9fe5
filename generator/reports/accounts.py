"""The company's money, hirelings, supplies, experience, items and quests. Templates know this as `game`."""

from datetime import date
from functools import cached_property
from typing import NamedTuple

from generator.language.locale import Locale
from generator.problems import Where
from generator.rules.company.experience import Experience, Progress
from generator.rules.company.hirelings import Hirelings
from generator.rules.company.items import Items
from generator.rules.company.quests import Quest, Quests, QuestStatus
from generator.rules.company.supplies import Supplies
from generator.rules.company.treasury import Treasury
from generator.rules.engine.game import Game
from generator.rules.engine.log import COMPANY
from generator.telling.money import expense_text


class Line(NamedTuple):
    day: date
    where: Where
    what: str
    copper: int
    balance: int
    purse: str  # Empty for the treasury.


class Accounts:
    def __init__(self, game: Game, locale: Locale) -> None:
        self._locale = locale
        self._game = game
        self._treasury = game.feature(Treasury)
        self.treasury = self._treasury.copper
        self.wages = game.feature(Hirelings)
        self.hirelings = self.wages.hired
        self.supplies = game.feature(Supplies).stores
        self.items = list(game.feature(Items).known.values())
        self.pack = game.feature(Items).pack
        self.stores = self.pack(COMPANY)
        self.quests = list(game.feature(Quests).known.values())

    @cached_property
    def lines(self) -> list[Line]:
        """The ledger of the treasury and of every purse."""
        return [
            Line(it.day, it.where, expense_text(it.what, self._locale), it.copper, it.balance, it.purse)
            for it in self._treasury.ledger
        ]

    @cached_property
    def ledger(self) -> list[Line]:
        """The treasury's own lines."""
        return [line for line in self.lines if line.purse == COMPANY]

    @cached_property
    def purses(self) -> dict[str, int]:
        """The purses that have ever held anything."""
        used = {line.purse for line in self._treasury.ledger}
        return {name: copper for name, copper in self._treasury.purses.items() if name and (copper or name in used)}

    @property
    def has_treasury(self) -> bool:
        return any(line.purse == COMPANY for line in self._treasury.ledger)

    @property
    def has_books(self) -> bool:
        return bool(self._treasury.ledger or self.purses or self.hirelings or self.supplies or self.items)

    @cached_property
    def experience(self) -> dict[str, Progress]:
        """Empty for a table that doesn't count it."""
        feature = self._game.feature(Experience)
        return {name: feature.progress(self._game.people[name]) for name in feature.points if feature.is_counted}

    @cached_property
    def levels_due(self) -> dict[str, int]:
        earned = ((c, self.experience[c.name].earned) for c in self._game.active() if c.name in self.experience)
        return {character.name: level for character, level in earned if level > character.level}

    @property
    def open_quests(self) -> list[Quest]:
        return [quest for quest in self.quests if quest.status is QuestStatus.OPEN]

    @property
    def quest_board(self) -> list[Quest]:
        """The quests by status, and then with the freshest news first."""
        statuses = [None, *QuestStatus]
        return sorted(self.quests, key=lambda quest: (statuses.index(quest.status), -quest.history[-1]))
