"""The rules in force, as one value. The replay, the odds, the forms and the rules page all read their figures here."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import Enum
from itertools import pairwise
from typing import Annotated, Any, ClassVar, NamedTuple

from generator.problems import Refusal
from generator.rules.dice.aid import AidRule
from generator.rules.dice.difficulty import DC, DMG2, DCTable, Difficulty
from generator.rules.engine.log import Bonus, Holds, Target

# These bound the work of the exact odds.
MOST_SUCCESSES = 30
MOST_FAILURES = 10

# The least experience for each level.
XP_TABLES: dict[str, tuple[int, ...]] = {
    "4e": (
        *(0, 1000, 2250, 3750, 5500, 7500, 10_000, 13_000, 16_500, 20_500),
        *(26_000, 32_000, 39_000, 47_000, 57_000, 69_000, 83_000, 99_000, 119_000, 143_000),
        *(175_000, 210_000, 255_000, 310_000, 375_000, 450_000, 550_000, 675_000, 825_000, 1_000_000),
    ),
    "5e": (
        *(0, 300, 900, 2700, 6500, 14_000, 23_000, 34_000, 48_000, 64_000),
        *(85_000, 100_000, 120_000, 140_000, 165_000, 195_000, 225_000, 265_000, 305_000, 355_000),
    ),
    "none": (),
}

Total = Annotated[int, range(100)]
Gain = Annotated[int, range(21)]
Needed = Annotated[int, range(1, MOST_SUCCESSES + 1)]


class Results(NamedTuple):
    """The lowest total for each Mortal Wounds result. Anything less is death."""

    grievous: Total = 10
    serious: Total = 14
    wounded: Total = 18
    up: Total = 20


class Successes(NamedTuple):
    grievous: Needed = 8
    serious: Needed = 6
    wounded: Needed = 4


class ActionPointSaves(NamedTuple):
    bloodied: Bonus = 8
    down: Bonus = 4


class FirstAidBonus(NamedTuple):
    improve: Gain = 4
    maintain: Gain = 2


class DropsReset(Enum):
    ENCOUNTER = "encounter"
    EXTENDED_REST = "extended_rest"


@dataclass(frozen=True, kw_only=True)
class Rules:
    """Each field is a setting, and its default is the house rule as written."""

    dc_table: DCTable = DMG2
    aid: AidRule = AidRule.PHB
    fighting_while_wounded: bool = False
    results: Results = Results()
    successes: Successes = Successes()
    fatal_failures: Annotated[int, range(1, MOST_FAILURES + 1)] = 3
    examiner_bonus: Bonus = 2
    death_saves: Annotated[int, range(1, 21)] = 3
    action_point_saves: ActionPointSaves = ActionPointSaves()
    first_aid_bonus: FirstAidBonus = FirstAidBonus()
    strong_patient_bonus: Gain = 2  # To Heal, when the patient's Endurance maintains a wound.
    drop_saves: Annotated[tuple[int, ...], Holds.DROP_SAVES] = (0, -2)
    drops_reset: DropsReset = DropsReset.ENCOUNTER
    minor_dc: Target = Difficulty.MODERATE
    major_dc: Target = Difficulty.HARD
    xp_table: Annotated[tuple[int, ...], Holds.XP_TABLE] = XP_TABLES["4e"]
    fall_table: Annotated[str, Holds.TABLE_OR_NONE] = ""

    save: ClassVar = DC(10)
    surge_on: ClassVar = 20  # A death save this high spends a surge.

    def __post_init__(self) -> None:
        for (worse, low), (better, high) in pairwise(self.results._asdict().items()):
            if high < low:
                raise Refusal(
                    f"in `results`, {better} begins at {high}, below {worse} at {low}",
                    "The totals may not descend. Give the later ones too.",
                    field=("results",),
                )

    def amended(self, changes: Mapping[str, Any]) -> "Rules":
        """A mapping of figures gives only those that differ."""
        whole = {
            name: getattr(self, name)._replace(**value) if isinstance(value, dict) else value
            for name, value in changes.items()
        }
        return replace(self, **whole)
