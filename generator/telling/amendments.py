"""The rule settings, and changes to them, in words."""

from collections.abc import Callable
from datetime import date
from typing import Any

from generator.rules.amendments import Amended
from generator.rules.dice.difficulty import DCTable, Difficulty
from generator.rules.engine.facts import Fact
from generator.rules.engine.ruleset import XP_TABLES
from generator.rules.engine.terms import Terms
from generator.telling.presets import ABOUT
from generator.telling.wording import Words
from generator.words import signed

_TABLES = {"dmg2": "that of the Dungeon Master's Guide 2", "essentials": "that of Essentials"}
_AID = {"phb": "as in the Player's Handbook", "errata": "as in the errata"}


def _table(table: DCTable) -> str:
    rows = (f"{'/'.join(map(str, dcs))} from level {level}" for level, dcs in table.rows.items())
    return _TABLES.get(table.name) or ", ".join(rows)


def _figures(figures: Any) -> str:
    return ", ".join(f"{name} {figure}" for name, figure in figures._asdict().items())


def _target(target: Difficulty | int) -> str:
    return target.value if isinstance(target, Difficulty) else str(target)


def _xp_table(table: tuple[int, ...]) -> str:
    if not table:
        return "no table"
    known = (f"as in {edition}" for edition, its_table in XP_TABLES.items() if its_table == table)
    return next(known, "; ".join(f"{points:,}" for points in table))


# Each has a title, and words for its value.
SETTINGS: dict[str, tuple[str, Callable[[Any], str]]] = {
    "rules": ("The house rule", lambda name: ABOUT[name].title),
    "dc_table": ("The table of DCs", _table),
    "aid": ("The rule for aid", lambda rule: _AID[rule.value]),
    "fighting_while_wounded": ("Fighting while wounded", lambda may: "allowed" if may else "not allowed"),
    "results": ("The lowest total for each result", _figures),
    "successes": ("Successes needed", _figures),
    "fatal_failures": ("Failures that kill in recovery", str),
    "examiner_bonus": ("A trained examiner's bonus", signed),
    "death_saves": ("Failed death saves that are lethal", str),
    "action_point_saves": (
        "Saves against an action point",
        lambda saves: f"{signed(saves.bloodied)} bloodied, {signed(saves.down)} down",
    ),
    "first_aid_bonus": ("The bonus from first aid", _figures),
    "strong_patient_bonus": ("The bonus to {heal} from the patient's {endurance}", signed),
    "drop_saves": ("The save at each drop", lambda saves: ", ".join(map(signed, saves)) or "no saves"),
    "drops_reset": ("Drops are counted afresh", lambda when: f"after each {when.value.replace('_', ' ')}"),
    "minor_dc": ("The DC for a minor injury", _target),
    "major_dc": ("The DC for a major injury", _target),
    "xp_table": ("Experience for each level", _xp_table),
    "fall_table": ("The table for a fall", lambda name: name or "none"),
}


def setting_title(setting: str, terms: Terms) -> str:
    return SETTINGS[setting][0].format(heal=terms.skill("heal"), endurance=terms.skill("endurance"))


def of_amendments(fact: Fact, day: date, terms: Terms) -> Words | None:
    if not isinstance(fact, Amended):
        return None
    title = setting_title(fact.setting, terms)
    _, text = SETTINGS[fact.setting]
    was = text(fact.was)
    now = text(fact.now)
    return Words("The rules change", f"{title}: still {now}." if was == now else f"{title}: now {now} (was {was}).")
