"""The word `roll`, and pasted rolls, as the numbers that go into the file. Nothing else in Bloodied throws dice."""

from collections.abc import Callable
from random import Random
from typing import Any

from generator.problems import Refusal
from generator.reading.content.events import subject_of
from generator.reading.fields.figures import BARE_D20, LASTS, DiceRoll
from generator.reading.fields.names import InjuryName
from generator.reading.fields.records import SkillCheck
from generator.reading.fields.schema import fields_of
from generator.reading.fields.tables import THROW
from generator.reading.headers.flow import Typed
from generator.reading.headers.names import Glossary
from generator.reading.headers.pasted import as_sum
from generator.reading.headers.values import ROLL
from generator.reports.owed import quoted
from generator.rules.dice.pools import Dice
from generator.rules.dice.rolls import D20
from generator.rules.engine.log import Event
from generator.rules.tables.table import Table
from generator.writing.line import without_brackets
from generator.writing.merging import Fields

Modifier = Callable[[str, str], int]  # From a name as it was typed and a skill.


class LoadedDice(Random):
    """Dice that always show their lowest face, or their highest. They tell whether a refusal hangs on a throw."""

    def __init__(self, *, highest: bool) -> None:
        super().__init__()
        self.highest = highest

    def choice(self, faces: Any) -> Any:
        return faces[-1 if self.highest else 0]


class Thrower:
    """Throws the dice that one event asks for."""

    def __init__(self, rng: Random, modifier: Modifier, glossary: Glossary) -> None:
        self.rng = rng
        self.modifier = modifier
        self.glossary = glossary
        self.rolled: dict[str, str] = {}  # What came up, by the field as a line names it.
        self.put_off = ""  # The field of a duration that is to be rolled.

    def thrown(self, event: Fields, kind: type[Event], table: Callable[[], Table]) -> Fields:
        """The event with a number for each `roll`, and those fields listed under `rolled`.

        `table` gives the one that it is rolled on. A duration is left out, since only the replay knows its dice.
        """
        subject = subject_of(kind)
        fields = dict(event)
        for key, value in event.items():
            field_type = fields_of(kind)[subject if key == kind.verb else key].type
            if isinstance(field_type, SkillCheck):
                fields[key] = self._check(key, value, event[kind.verb])
            elif isinstance(field_type, DiceRoll) and kind.adds_skill:
                whose, skill = kind.adds_skill
                fields[key] = self._d20(key, value, event.get(kind.verb if whose == subject else whose, ""), skill)
            elif isinstance(field_type, DiceRoll) or field_type is BARE_D20:
                fields[key] = self._d20(key, value)
            elif isinstance(field_type, InjuryName) and _asks(value) and not self.glossary.injuries.has(value):
                fields[key] = self._row(key)
            elif field_type is THROW and _asks(value):
                fields[key] = self._dice(key, table().dice)
            elif field_type is LASTS and _asks(value):
                self.put_off = key
                del fields[key]
        return self._with_rolled(fields)

    def with_duration(self, event: Fields, dice: Dice) -> Fields:
        """The event with the field that was put off."""
        return self._with_rolled(event | {self.put_off: self._dice(self.put_off, dice)})

    def _with_rolled(self, event: Fields) -> Fields:
        if not self.rolled:
            return event
        given = event.get("rolled", [])
        earlier = [given] if isinstance(given, str) else given
        return event | {"rolled": list(dict.fromkeys([*earlier, *self.rolled]))}

    def _dice(self, path: str, dice: Dice) -> str:
        shown = "+".join(str(self.rng.choice(range(1, faces + 1))) for faces in dice.faces)
        self.rolled[path] = f"{shown}{dice.added:+}" if dice.added else shown
        return self.rolled[path]

    @property
    def words(self) -> str:
        """The fields that would log the same dice again."""
        return " ".join(f"{path}={quoted(value)}" for path, value in self.rolled.items())

    def _check(self, skill: str, check: Fields, patient: str) -> Fields:
        check = dict(check)
        if "roll" in check:
            roller = check.get("by", "") or (patient if skill == "endurance" else "")
            # Commas part the rolls of several checks, unless they are inside a pasted roll.
            typed = [check["roll"]] if "(" in check["roll"] else without_brackets(check["roll"]).split(",")
            rolls = ["" if roll.strip() == "~" else self._d20(skill, roll.strip(), roller, skill) for roll in typed]
            if skill in self.rolled:
                self.rolled[skill] = ",".join(rolls)
            check["roll"] = rolls if len(rolls) > 1 else rolls[0]
        if "aid" in check:
            check["aid"] = [self._aid(skill, aid) for aid in check["aid"]]
        return check

    def _aid(self, check: str, aid: Fields) -> Fields:
        if "roll" not in aid:
            return aid
        return aid | {"roll": self._d20(f"{check}.aid.{aid['by']}", aid["roll"], aid["by"], aid.get("skill", check))}

    def _d20(self, path: str, typed: str, roller: str = "", skill: str = "") -> str:
        """A roll as it is written. With no `skill`, the word `roll` is the die alone."""
        if not _asks(typed):
            return as_sum(typed)
        if skill and not roller:
            by = "by" if path == "roll" else f"{path}.by"
            raise Refusal(
                f"nothing says who rolls {self.glossary.terms.skill(skill)}",
                "Say who.",
                field=tuple(by.split(".")),
                command=f"Add {by}=NAME.",
            )
        added = f"{self.modifier(roller, skill):+}" if skill else ""
        self.rolled[path] = f"{self.rng.choice(D20)}{added}"
        return self.rolled[path]

    def _row(self, path: str) -> str:
        injuries = self.glossary.injuries
        faces = {face: it for it in injuries.everything() if it.number for face in it.number.faces}
        if not faces:
            raise Refusal("no injury has a `number` to roll for", f"Give its name, as in {path}=NAME.")
        face = self.rng.choice(sorted(faces))
        # By its name, so that numbering the table anew changes no result.
        self.rolled[path] = injuries.unique([faces[face].name]) or str(face)
        return self.rolled[path]


def _asks(typed: Typed) -> bool:
    return isinstance(typed, str) and typed.casefold() == ROLL
