"""The rules in force, as one value. The replay, the odds, the forms and the rules page all read their figures here."""

from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from generator.rules.dice.aid import AidRule
from generator.rules.dice.difficulty import DC, DMG2, DCTable, Difficulty
from generator.rules.engine.log import Target


class Results(NamedTuple):
    """The lowest total for each Mortal Wounds result. Anything less is death."""

    grievous: int = 10
    serious: int = 14
    wounded: int = 18
    up: int = 20


class Successes(NamedTuple):
    grievous: int = 8
    serious: int = 6
    wounded: int = 4


class ActionPointSaves(NamedTuple):
    bloodied: int = 8
    down: int = 4


@dataclass(frozen=True, kw_only=True)
class Rules:
    """Each field is a setting."""

    dc_table: DCTable = DMG2
    aid: AidRule = AidRule.PHB
    fighting_while_wounded: bool = False
    minor_dc: Target = Difficulty.MODERATE
    major_dc: Target = Difficulty.HARD

    results: ClassVar = Results()
    successes: ClassVar = Successes()
    fatal_failures: ClassVar = 3
    examiner_bonus: ClassVar = 2
    death_saves: ClassVar = 3
    action_point_saves: ClassVar = ActionPointSaves()
    drop_saves: ClassVar = (0, -2)

    save: ClassVar = DC(10)
    surge_on: ClassVar = 20  # A death save this high spends a surge.
    strong_patient_bonus: ClassVar = 2  # To Heal, when the patient's Endurance maintains a wound.
    first_aid_improves: ClassVar = 4
    first_aid_maintains: ClassVar = 2
