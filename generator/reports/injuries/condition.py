"""A condition: its effect, and how long it has left."""

from generator.reports.injuries.report import Gravity, InjuryReport
from generator.rules.injuries.condition import Condition, Conditions
from generator.telling.durations import deadline_text, lasts_text
from generator.words import upper_first


class ConditionReport(InjuryReport):
    partial = "condition.html"
    kind = Conditions
    injury: Condition

    @property
    def label(self) -> str:
        return self.injury.numbered

    @property
    def penalty(self) -> str:
        condition = self.injury
        if condition.is_fatal:
            bench = self.say("cannot adventure") if condition.benched else ""
            return "; ".join(filter(None, (upper_first(self.deadline), bench, condition.effect)))
        if not condition.benched:
            return condition.effect
        bench = self.say("Cannot adventure while it lasts")
        if condition.until:
            bench = self.say("Cannot adventure until %(date)s", date=self.dated(condition.until))
        return "; ".join(filter(None, (bench, condition.effect)))

    @property
    def deadline(self) -> str:
        return deadline_text(self.injury.until, self.game.today, self.locale) if self.injury.is_fatal else ""

    @property
    def state(self) -> str:
        return self.locale.labelled(self.label, self.deadline) if self.deadline else super().state

    @property
    def gravity(self) -> Gravity:
        if self.injury.is_fatal:
            return Gravity.MAY_KILL
        if self.injury.benched:
            return Gravity.KEEPS_OUT
        return Gravity.SCAR if self.injury.is_scar else Gravity.PASSING

    @property
    def summary(self) -> str:
        """A scar that benches nobody is no part of its bearer's state, so it is named here."""
        if self.injury.is_scar and not self.injury.benched:
            return self.locale.labelled(self.label, self.injury.effect) if self.injury.effect else self.label
        return self.injury.effect

    @property
    def time_left(self) -> str:
        """How long it lasts, if it has no last day."""
        if left := self.injury.rests_left:
            return self.locale.plural("for %(num)s more extended rest", "for %(num)s more extended rests", left)
        return lasts_text(self.injury.lasts, self.locale)
