"""What a replay found, in the forms that pages, feeds, the terminal and JSON all tell."""

import json
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from typing import NamedTuple

from generator.rules.state import Character, Game
from generator.rules.system import AnySystem, Due, Penalty


class Span(NamedTuple):
    """A status, from its first day until the next span's."""

    start: date
    status: str


class Standing(NamedTuple):
    character: Character
    status: str
    label: str
    can_adventure: bool
    until: date | None
    hp_cap: int | None
    penalties: list[Penalty]
    due: list[Due]

    @property
    def name(self) -> str:
        return self.character.name

    @property
    def active(self) -> bool:
        return self.status not in ("dead", "retired")


@dataclass
class Chronicle:
    system: AnySystem
    spans: dict[str, list[Span]] = field(default_factory=dict)
    parties: dict[str, list[str]] = field(default_factory=dict)  # By the entry's file.

    @property
    def game(self) -> Game:
        return self.system.game

    @cached_property
    def roster(self) -> dict[str, Standing]:
        return {name: self._standing(self.game.people[name]) for name in self.spans}

    @cached_property
    def due(self) -> list[Due]:
        return [row for name in sorted(self.roster) for row in self.roster[name].due]

    @cached_property
    def fallen(self) -> list[Standing]:
        """Hirelings and other companions too."""
        dead = (character for character in self.game.people.values() if character.died)
        return [self._standing(character) for character in sorted(dead, key=lambda character: str(character.died))]

    def _standing(self, character: Character) -> Standing:
        system, status = self.system, character.status
        if status in ("dead", "retired"):
            return Standing(character, status, status.capitalize(), False, None, None, [], [])
        labels = {"down": "Down", "training": "Training", "away": "Away", "fit": "Ready"}
        return Standing(
            character,
            status,
            labels.get(status) or ", ".join(injury.label for injury in character.injuries),
            system.can_adventure(character),
            self._until(character),
            system.hp_cap(character),
            system.penalties(character),
            system.due(character),
        )

    def _until(self, character: Character) -> date | None:
        holds = [hold.until for hold in (character.training, character.absence) if hold]
        if character.injuries:
            recovers = self.system.recovers_on(character)
            if recovers or self.system.laid_up(character, date.max):
                holds.append(recovers)
        known = [day for day in holds if day]
        return max(known) if known and len(known) == len(holds) and not character.down_since else None

    def as_json(self) -> str:
        """What `status --json` prints and state.json holds."""
        return json.dumps(self._facts(), default=date.isoformat, indent=1) + "\n"

    def _facts(self) -> dict[str, object]:
        game = self.game
        return {
            "as_of": game.today,
            "rules": self.system.name,
            "characters": {name: _character_facts(standing) for name, standing in self.roster.items()},
            "due": [
                {"who": row.who, "roll": row.roll, "date": row.date, "overdue": row.overdue}
                | ({"injury": row.injury, "checks": row.checks} if row.injury else {})
                for row in self.due
                if not row.optional
            ],
            "company": {
                "treasury_cp": game.treasury,
                "owed_cp": {hireling.name: hireling.owed for hireling in game.payroll()},
                "supplies": {supply.name: supply.stock for supply in game.supplies.values()},
            },
        }


def _character_facts(standing: Standing) -> dict[str, object]:
    character = standing.character
    return {
        "status": standing.status,
        "can_adventure": standing.can_adventure,
        "until": standing.until,
        "level": character.level,
        "hp": character.hp,
        "max_hp": character.max_hp,
        "hp_cap": standing.hp_cap,
        "surges": character.surges,
        "place": character.place.name if character.place else None,
        "injuries": [{"severity": i.severity, "since": i.since, **i.facts()} for i in character.injuries],
    }
