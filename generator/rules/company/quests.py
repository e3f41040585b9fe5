"""Quests, from rumour to their end."""

from dataclasses import dataclass, field
from enum import Enum
from typing import Any, ClassVar

from generator.problems import Refusal, did_you_mean
from generator.public import BLANK
from generator.rules.company.lookalikes import Lookalikes
from generator.rules.engine.facts import Fact
from generator.rules.engine.feature import Feature, Handlers
from generator.rules.engine.game import Game
from generator.rules.engine.log import Event, Name, Words, record
from generator.words import key_of


class QuestStatus(Enum):
    OPEN = "open"
    RUMOUR = "rumour"
    DONE = "done"
    FAILED = "failed"
    DROPPED = "dropped"


@record
class QuestNews(Event):
    verb = "quest"
    name: Name
    status: QuestStatus | None = None
    giver: Words = BLANK
    reward: Words = BLANK


class QuestMoved(Fact):
    name: str
    status: QuestStatus | None  # None if it is as it was.
    giver: str
    reward: str


@dataclass
class Quest:
    name: str
    status: QuestStatus | None = None
    giver: str = ""
    reward: str = ""
    history: list[int] = field(default_factory=list)  # Its happenings.


class Quests(Feature):
    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.known: dict[str, Quest] = {}
        self.lookalikes = Lookalikes(game, "quest")

    def names(self) -> list[str]:
        return [quest.name for quest in self.known.values()]

    def on_quest(self, event: QuestNews) -> None:
        key = key_of(event.name)
        if key not in self.known:
            if event.status not in (None, QuestStatus.OPEN, QuestStatus.RUMOUR):
                remedy = did_you_mean(event.name, (it.name for it in self.known.values()), "Log it as open first.")
                raise Refusal(f'there is no quest "{event.name}" yet', remedy)
            self.lookalikes.add(event.name)
        quest = self.known.setdefault(key, Quest(event.name))
        before = quest.status
        quest.status = event.status or before or QuestStatus.OPEN
        quest.giver = event.giver or quest.giver
        quest.reward = event.reward or quest.reward
        quest.history.append(len(self.game.happenings))
        status = None if quest.status is before else quest.status
        self.game.emit(None, QuestMoved(quest.name, status, event.giver, event.reward))

    def add_json(self, state: dict[str, Any]) -> None:
        state["quests"] = {quest.name: quest.status.value for quest in self.known.values() if quest.status}

    handlers: ClassVar[Handlers] = {QuestNews: on_quest}
