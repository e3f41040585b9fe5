"""What the players are asked to roll, in the chat post and on their pages. One roll may be owed for several weeks."""

from collections import defaultdict
from datetime import date
from typing import NamedTuple

from generator.reports.briefing import Briefing
from generator.reports.owed import Owed, owed_in, roll_text
from generator.reports.standing import DueRoll
from generator.rules.injuries.staged import StagedInjury
from generator.telling.wording import sentences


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
    for owed in owed_in(list(due.forms), briefing.chronicle.game, briefing.locale):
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
    say = briefing.locale.say
    roll = f"{roll_text(owed)}."
    if owed.roller:
        return sentences(roll, _when(debt, briefing))
    if debt.due.deadline:
        return sentences(say("Somebody must examine %(name)s.", name=owed.patient), roll)
    return sentences(say("Once the fight ends, somebody must examine %(name)s.", name=owed.patient), roll)


def _when(debt: Debt, briefing: Briefing) -> str:
    locale = briefing.locale
    form = debt.first.form
    day = locale.near_date(form.day, briefing.today)
    weeks = {"first": form.week, "last": debt.dice[-1].form.week, "date": day}
    if len(debt.dice) == 2:
        return locale.say("Weeks %(first)s and %(last)s are owed, and the first was due on %(date)s.", **weeks)
    if len(debt.dice) > 2:
        return locale.say("Weeks %(first)s to %(last)s are owed, and the first was due on %(date)s.", **weeks)
    if debt.checks > 1:
        count = locale.spelled(debt.checks)
        return locale.plural(
            "Up to %(count)s check is owed.", "Up to %(count)s checks are owed.", debt.checks, count=count
        )
    if debt.due.overdue and briefing.chronicle.game.clock.has_passed(form.day, briefing.today):
        return locale.say("It is overdue since %(date)s.", date=day)
    if form.day <= briefing.today or form.day == briefing.next_game:
        return ""
    return locale.say("It is due on %(date)s.", date=day)
