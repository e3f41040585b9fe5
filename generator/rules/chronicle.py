"""What a replay found: the game as it stands today, what is due, and the same as JSON."""

import json
from dataclasses import dataclass, field
from datetime import date
from typing import Any, NamedTuple

from generator.rules.engine.character import Character, Due
from generator.rules.engine.clock import last_of
from generator.rules.engine.game import Game
from generator.rules.tables.rolls import InjuryTables
from generator.words import UNKNOWN_DAY


class Span(NamedTuple):
    """A status, from its first day until the next span's."""

    start: date
    status: str


def _date_json(day: date) -> str | None:
    return None if day == UNKNOWN_DAY else day.isoformat()


@dataclass
class Chronicle:
    game: Game
    spans: dict[str, list[Span]]  # For everyone on the roster.
    parties: dict[str, list[str]] = field(default_factory=dict)  # By the entry's file.

    @property
    def roster(self) -> list[Character]:
        return [self.game.people[name] for name in self.spans]

    def due(self, character: Character) -> list[Due]:
        if character.died or character.retired:
            return []
        tables = self.game.feature(InjuryTables).due(character)
        return [*self.game.falling.due(character), *tables, *(due for it in character.injuries for due in it.due())]

    def is_overdue(self, due: Due) -> bool:
        return due.deadline is not None and self.game.clock.has_passed(due.deadline, self.game.today)

    def until(self, character: Character) -> date | None:
        """The day on which the character is free again, if that is known."""
        if character.died or character.retired or character.down_since:
            return None
        waits = [hold.until for hold in (character.training, character.absence) if hold]
        waits += [injury.ends_on for injury in character.injuries if injury.is_waited_for]
        return None if UNKNOWN_DAY in waits else last_of(waits)

    def as_json(self, **more: object) -> str:
        due = (due for character in sorted(self.roster, key=lambda c: c.name) for due in self.due(character))
        state: dict[str, Any] = {
            "as_of": self.game.today,
            "rules": self.game.preset.name,
            "characters": {character.name: self._character_json(character) for character in self.roster},
            "due": [self._due_json(row) for row in due if not row.optional],
            "company": {},
        }
        for feature in self.game.features.values():
            feature.add_json(state)
        return json.dumps(state | more, default=_date_json, indent=1) + "\n"

    def _character_json(self, character: Character) -> dict[str, object]:
        return {
            "status": character.status,
            "can_adventure": character.can_adventure(self.game.today),
            "until": self.until(character),
            "level": character.level,
            "hp": character.hp,
            "max_hp": character.max_hp,
            "hp_cap": None if character.died or character.retired else character.hp_cap,
            "surges": character.surges,
            "place": character.place.name if character.place else None,
            "injuries": [injury.json() for injury in character.injuries],
        }

    def _due_json(self, due: Due) -> dict[str, object]:
        row: dict[str, object] = {"who": due.who, "roll": due.verb, "date": due.day, "overdue": self.is_overdue(due)}
        if due.injury and (name := due.injury.json().get("name")):
            row["injury"] = name
        if due.table:
            row["table"] = due.table
        if due.checks:
            row["checks"] = due.checks
        return row
