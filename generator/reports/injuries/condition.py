"""A condition: its effect, and how long it has left."""

from generator.reports.injuries.report import InjuryReport
from generator.rules.injuries.condition import Condition
from generator.telling.injuries import lasts_text
from generator.words import counted


class ConditionReport(InjuryReport):
    partial = "condition.html"
    injury: Condition

    def __init__(self, injury: Condition, with_odds: bool) -> None:
        self.injury = injury

    @property
    def label(self) -> str:
        return self.injury.numbered

    @property
    def penalty(self) -> str:
        benched = "Cannot adventure while it lasts" if self.injury.benched else ""
        return "; ".join(filter(None, (benched, self.injury.effect)))

    @property
    def summary(self) -> str:
        """A scar is no part of its bearer's state, so it is named here."""
        if self.injury.is_scar:
            return ": ".join(filter(None, (self.label, self.injury.effect)))
        return self.injury.effect

    @property
    def time_left(self) -> str:
        """For one that has no last day."""
        left = self.injury.rests_left
        return f"for {counted(left, 'more extended rest')}" if left else lasts_text(self.injury.lasts)
