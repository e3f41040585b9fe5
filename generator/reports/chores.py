"""What the DM might log this week though no roll is due: wages, supplies and levels."""

from datetime import date
from typing import NamedTuple

from generator.reports.accounts import Accounts
from generator.rules.engine.clock import WEEK
from generator.rules.engine.terms import Terms
from generator.words import near_date, upper_first


class Chore(NamedTuple):
    title: str
    why: str
    fields: dict[str, object]  # As a form has them, with no blank.
    asks: tuple[str, ...] = ()  # The fields that the DM may want to add.


def chores(accounts: Accounts, today: date, terms: Terms) -> list[Chore]:
    found = []
    for hireling in accounts.wages.payroll():
        if hireling.owed > 0:
            found.append(
                Chore(
                    f"Pay {hireling.name}",
                    f"{hireling.name} is owed {terms.money(hireling.owed)}",
                    {"pay": (hireling.name,)},
                )
            )
    for supply in accounts.supplies.values():
        runs_out = supply.runs_out or today
        if supply.per_week and (runs_out - today).days <= WEEK:
            why = f"{supply.stock:,} left, to last until {near_date(runs_out, today)}"
            found.append(
                Chore(
                    f"Add {supply.per_week:,} {supply.name}",
                    f"{upper_first(supply.name)}: {why}" if supply.stock else f"No {supply.name} left",
                    {"supply": supply.name, "add": supply.per_week},
                )
            )
    for name, level in accounts.levels_due.items():
        found.append(
            Chore(
                f"Raise {name} to level {level}",
                f"Level {level} is due; add the new `hp`",
                {"level_up": (name,), "level": level},
                ("hp",),
            )
        )
    return found
