"""A condition with levels: the one that is reached, and all that comes with it."""

from generator.reports.injuries.report import Gravity, InjuryReport
from generator.rules.injuries.stacking import Stack, Stacks
from generator.telling.tables import effects_text, level_text


class StackReport(InjuryReport):
    partial = "levels.html"
    kind = Stacks
    injury: Stack

    @property
    def label(self) -> str:
        return level_text(self.injury.name, self.injury.level, self.locale)

    @property
    def penalty(self) -> str:
        bench = (self.say("Cannot adventure"),) if self.injury.benches(self.game.today) else ()
        return effects_text((*bench, *self.injury.effects))

    @property
    def gravity(self) -> Gravity:
        return Gravity.KEEPS_OUT if self.injury.benches(self.game.today) else Gravity.MODERATE

    @property
    def summary(self) -> str:
        return effects_text(self.injury.effects)
