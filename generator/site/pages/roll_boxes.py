"""The rolls on a character's page, each with the line that its player sends to the DM."""

from datetime import date
from typing import NamedTuple

from generator.reports.briefing import Briefing
from generator.reports.debts import Debt, debts_by_roller
from generator.reports.owed import Owed, dice_text, what_text
from generator.rules.dice.pools import Dice
from generator.rules.injuries.rounds import Challenge
from generator.words import UNKNOWN_DAY


class RollBox(NamedTuple):
    what: str  # Such as "Heal", or "aid to Heal".
    patient: str
    injury: str
    dice: str
    against: str
    skill: str
    modifier: int | None  # None if the sheet lacks the skill.
    week: int
    begins: date | None  # For a week that is still to come.
    day: date
    has_deadline: bool
    overdue: bool
    checks: int
    line: str  # Up to where the roll goes.
    placeholder: str  # What stands there until the player has rolled.
    table_dice: Dice | None = None  # For a roll on a table.


def _placeholder(owed: Owed) -> str:
    """`log` refuses this, whereas the word "roll" would have it throw the die."""
    # Translators: One word in capitals, which a player replaces by what they rolled.
    number = owed.locale.say("NUMBER")
    if owed.form.table:
        return number
    if owed.modifier is None:
        return number + "+" + owed.locale.say("MODIFIER")
    return f"{number}{owed.modifier:+}"


def roll_boxes(briefing: Briefing) -> dict[str, list[list[RollBox]]]:
    """By character, each roll that they owe, with a box for each of its weeks."""
    return {
        name: [[_box(owed, debt, briefing) for owed in debt.dice] for debt in debts]
        for name, debts in debts_by_roller(briefing).items()
    }


def _box(owed: Owed, debt: Debt, briefing: Briefing) -> RollBox:
    has_deadline = debt.due.deadline is not None
    day = owed.form.day if owed.form.week else debt.due.deadline or owed.form.day
    injury = debt.due.injury
    begins = injury.week_begins(owed.form.week) if debt.is_upcoming and isinstance(injury, Challenge) else None
    return RollBox(
        what=what_text(owed),
        patient=owed.patient,
        injury=owed.injury,
        dice=dice_text(owed),
        against=owed.against,
        skill=owed.locale.skill(owed.skill),
        modifier=owed.modifier,
        week=owed.form.week,
        begins=None if begins == UNKNOWN_DAY else begins,
        day=day,
        has_deadline=has_deadline,
        overdue=has_deadline and briefing.chronicle.game.clock.has_passed(day, briefing.today),
        checks=debt.checks,
        line=owed.line,
        placeholder=_placeholder(owed),
        table_dice=owed.form.table.dice if owed.form.table else None,
    )
