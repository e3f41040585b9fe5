"""What the ways of falling of other games share: they have no surges, and a level adds nothing to a skill."""

from typing import Annotated, ClassVar

from generator.problems import Refusal
from generator.rules.company.levels import LevelUp
from generator.rules.engine.feature import Extensions, Falling
from generator.rules.engine.log import Holds, record
from generator.rules.falling.hit_points import Healing

NoSurges = Annotated[int | None, Holds.NOT_TYPED]


@record
class PlainHealing(Healing):
    surges: NoSurges = None

    def __post_init__(self) -> None:
        if (self.amount is None) == (self.hp is None):
            remedy = "Give the hit points regained, or those that they now have."
            raise Refusal("healing needs exactly one of `amount` and `hp`", remedy)


@record
class PlainLevelUp(LevelUp):
    surges: NoSurges = None


class Surgeless(Falling):
    is_fourth_edition = False
    extensions: ClassVar[Extensions] = {"healing": PlainHealing, "level_up": PlainLevelUp}
