"""Conditions: an effect that needs no rolls, and lasts for a time, until it is cured, or for ever."""

from collections.abc import Iterator
from datetime import date
from typing import Any, ClassVar

from generator.problems import Refusal
from generator.public import BLANK, Public
from generator.rules.engine.character import Character
from generator.rules.engine.facts import Fact
from generator.rules.engine.feature import Extensions
from generator.rules.engine.log import Affliction, Lasts, record
from generator.rules.injuries import named
from generator.rules.injuries.named import Change, NamedInjury, NamedKind, fitting
from generator.rules.injuries.treatment import refuse_foreign_fields


@record
class ConditionSpec(Affliction):
    kind = "condition"
    lasts: Lasts
    effect: Public = BLANK
    benched: bool = False


@record
class Injure(named.Injure):
    """Each of these outweighs the file's."""

    lasts: Lasts | None = None
    effect: Public | None = None
    benched: bool | None = None


class Afflicted(Fact):
    injury: str
    effect: str
    lasts: Lasts
    until: date | None
    benched: bool


class WoreOff(Fact):
    injury: str


class Lifted(Fact):
    injury: str


@record
class Condition(NamedInjury):
    effect: str
    lasts: Lasts
    benched: bool
    until: date | None  # It ends at the start of that day.
    rests_left: int

    def json(self) -> dict[str, object]:
        return {"severity": None, "since": self.since, "name": self.name, "until": self.until}

    @property
    def ends_on(self) -> date | None:
        return self.until

    @property
    def is_waited_for(self) -> bool:
        return self.benched

    @property
    def is_scar(self) -> bool:
        return self.lasts.forever

    def benches(self, day: date) -> bool:
        return self.benched and (self.until is None or day < self.until)

    def decree(self, event: Change) -> None:
        game = self.kind.game
        name = self.numbered
        if event.changes != ["cure"]:
            raise Refusal(f"{name} is a condition, which has no stages and no checks", "`cure: yes` ends it.")
        opening = event.begin(game, self.bearer)
        game.cure(self)
        game.emit(self.bearer, *opening, Lifted(name))


class Conditions(NamedKind):
    affliction_type = ConditionSpec
    extensions: ClassVar[Extensions] = {"injure": Injure, "ruling": Change, "ritual": Change}

    def treats(self, patient: Character, event: Any) -> bool:
        return event.verb != "recovery" and super().treats(patient, event)

    def recover(self, patient: Character, event: Any) -> None:
        raise Refusal("a condition needs no rolls", "Remove this event.", command="Check which injury is meant.")

    def injure(self, patient: Character, event: Injure) -> None:
        assert event.injury
        game = self.game
        affliction = event.injury.affliction
        refuse_foreign_fields(event, self, "a condition")
        file = affliction if isinstance(affliction, ConditionSpec) else None
        lasts = event.lasts or (file.lasts if file else None)
        if lasts is None:
            raise Refusal(
                f"{affliction.name} has no file that says how long it lasts", "Add `lasts: 2 weeks`, or the like."
            )
        condition = Condition(
            kind=self,
            bearer=patient,
            affliction=affliction,
            since=game.today,
            effect=file.effect if file and event.effect is None else event.effect or "",
            lasts=lasts,
            benched=file.benched if file and event.benched is None else bool(event.benched),
            until=game.in_days(lasts.days) if lasts.days else None,
            rests_left=lasts.rests,
        )
        condition.inflict()
        game.emit(patient, Afflicted(condition.numbered, condition.effect, lasts, condition.until, condition.benched))

    def end(self, condition: Condition) -> None:
        name = condition.numbered
        self.game.cure(condition)
        if not condition.bearer.died:
            self.game.emit(condition.bearer, WoreOff(name))

    def stops(self) -> Iterator[date]:
        return (condition.until for condition in self.game.injuries(Condition) if condition.until)

    def day_begins(self) -> None:
        for condition in self.game.injuries(Condition):
            if condition.until and condition.until <= self.game.today:
                self.end(condition)

    def rested(self, characters: list[Character], extended: bool, nights: int) -> None:
        if not extended:
            return
        for character in characters:
            for condition in fitting(character, None, Condition, lambda condition: condition.rests_left):
                condition.rests_left = max(condition.rests_left - nights, 0)
                if not condition.rests_left:
                    self.end(condition)
