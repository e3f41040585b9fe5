"""What the players are asked to roll, in the chat post and on their pages. One roll may be owed for several weeks."""

from collections import defaultdict
from datetime import date
from typing import NamedTuple

from generator.reports.briefing import Briefing
from generator.reports.owed import Owed, owed_in, roll_text
from generator.reports.standing import DueRoll
from generator.rules.injuries.staged import StagedInjury
from generator.words import near_date, spelled


class Debt(NamedTuple):
    """One person's part in one due roll."""

    due: DueRoll
    dice: list[Owed]  # One for each week, the oldest first.

    @property
    def first(self) -> Owed:
        return self.dice[0]

    @property
    def is_upcoming(self) -> bool:
        """Whether its week has yet to begin."""
        return any(form.upcoming for form in self.due.forms)

    @property
    def checks(self) -> int:
        """How many checks its one form can take."""
        injury = self.due.injury
        return injury.checks_open if isinstance(injury, StagedInjury) else 1


def debts_in(due: DueRoll, briefing: Briefing) -> list[Debt]:
    weeks: defaultdict[tuple[str, str], list[Owed]] = defaultdict(list)
    for owed in owed_in(list(due.forms), briefing.chronicle.game):
        weeks[owed.roller, owed.field].append(owed)
    return [Debt(due, dice) for dice in weeks.values()]


def debts_by_roller(briefing: Briefing) -> dict[str, list[Debt]]:
    """Each character's own rolls, and then those for others. An examination is nobody's until the DM says whose."""
    found = defaultdict(list)
    for due in (due for standing in briefing.by_name for due in standing.due):
        for debt in debts_in(due, briefing):
            if debt.first.roller:
                found[debt.first.roller].append(debt)
    return {name: sorted(debts, key=lambda debt: _place_on_a_page(debt.first)) for name, debts in found.items()}


def _place_on_a_page(owed: Owed) -> tuple[bool, str, date]:
    return owed.patient != owed.roller, owed.patient, owed.form.day


def debt_text(debt: Debt, briefing: Briefing) -> str:
    """The roll, and a sentence on when it is owed unless that is now or at the next game."""
    owed = debt.first
    if not owed.roller:
        opening = "Somebody" if debt.due.deadline else "Once the fight ends, somebody"
        return f"{opening} must examine {owed.patient}. {roll_text(owed)}."
    return f"{roll_text(owed)}. {_when(debt, briefing)}".rstrip()


def _when(debt: Debt, briefing: Briefing) -> str:
    form = debt.first.form
    day = near_date(form.day, briefing.today)
    if len(debt.dice) > 1:
        joint = "and" if len(debt.dice) == 2 else "to"
        return f"Weeks {form.week} {joint} {debt.dice[-1].form.week} are owed, and the first was due on {day}."
    if debt.checks > 1:
        return f"Up to {spelled(debt.checks)} checks are owed."
    if debt.due.overdue and briefing.chronicle.game.clock.has_passed(form.day, briefing.today):
        return f"It is overdue since {day}."
    if form.day <= briefing.today or form.day == briefing.next_game:
        return ""
    return f"It is due on {day}."
