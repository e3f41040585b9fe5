"""The rule settings, and changes to them, in words."""

from collections.abc import Callable
from datetime import date
from typing import Any

from generator.language.catalogue import phrase, phrase_as
from generator.language.locale import Locale
from generator.rules.amendments import Amended
from generator.rules.dice.difficulty import DCTable, Difficulty
from generator.rules.engine.facts import Fact
from generator.rules.engine.ruleset import XP_TABLES
from generator.telling.presets import ABOUT
from generator.telling.rolls import difficulty_text
from generator.telling.wording import Words
from generator.words import signed

_TABLES = {"dmg2": phrase("that of the Dungeon Master's Guide 2"), "essentials": phrase("that of Essentials")}
_AID = {"phb": phrase("as in the Player's Handbook"), "errata": phrase("as in the errata")}
_RESETS = {"ENCOUNTER": phrase("after each encounter"), "EXTENDED_REST": phrase("after each extended rest")}
_FIGURES = {
    # Translators: Each of these names one figure of a house rule.
    "grievous": phrase_as("figure", "grievous %(num)s"),
    "serious": phrase_as("figure", "serious %(num)s"),
    "wounded": phrase_as("figure", "wounded %(num)s"),
    "up": phrase_as("figure", "up %(num)s"),
    "improve": phrase_as("figure", "improve %(num)s"),
    "maintain": phrase_as("figure", "maintain %(num)s"),
}


def _table(table: DCTable, locale: Locale) -> str:
    if table.name in _TABLES:
        return locale.say(_TABLES[table.name])
    rows = {level: "/".join(map(str, dcs)) for level, dcs in table.rows.items()}
    return ", ".join(locale.say("%(dcs)s from level %(level)s", dcs=dcs, level=level) for level, dcs in rows.items())


def _figures(figures: Any, locale: Locale) -> str:
    return ", ".join(locale.say_as(*_FIGURES[name], num=figure) for name, figure in figures._asdict().items())


def _target(target: Difficulty | int, locale: Locale) -> str:
    return difficulty_text(target, locale) if isinstance(target, Difficulty) else str(target)


def _xp_table(table: tuple[int, ...], locale: Locale) -> str:
    if not table:
        return locale.say("no table")
    for edition, its_table in XP_TABLES.items():
        if its_table == table:
            return locale.say("as in %(edition)s", edition=edition)
    return "; ".join(map(locale.number, table))


def _number(number: int, locale: Locale) -> str:
    return locale.number(number)


def _bonus(number: int, locale: Locale) -> str:
    return signed(number)


def _allowed(may: bool, locale: Locale) -> str:
    return locale.say("allowed") if may else locale.say("not allowed")


def _action_point_saves(saves: Any, locale: Locale) -> str:
    return locale.say("%(bloodied)s bloodied, %(down)s down", bloodied=signed(saves.bloodied), down=signed(saves.down))


def _drop_saves(saves: tuple[int, ...], locale: Locale) -> str:
    return ", ".join(map(signed, saves)) or locale.say("no saves")


# Each has a title, and words for its value.
SETTINGS: dict[str, tuple[str, Callable[[Any, Locale], str]]] = {
    "rules": (phrase("The house rule"), lambda name, locale: locale.say(ABOUT[name].title)),
    "dc_table": (phrase("The table of DCs"), _table),
    "aid": (phrase("The rule for aid"), lambda rule, locale: locale.say(_AID[rule.value])),
    "fighting_while_wounded": (phrase("Fighting while wounded"), _allowed),
    "results": (phrase("The lowest total for each result"), _figures),
    "successes": (phrase("Successes needed"), _figures),
    "fatal_failures": (phrase("Failures that kill in recovery"), _number),
    "examiner_bonus": (phrase("A trained examiner's bonus"), _bonus),
    "death_saves": (phrase("Failed death saves that are lethal"), _number),
    "action_point_saves": (phrase("Saves against an action point"), _action_point_saves),
    "first_aid_bonus": (phrase("The bonus from first aid"), _figures),
    "strong_patient_bonus": (phrase("The bonus to %(heal)s from the patient's %(endurance)s"), _bonus),
    "drop_saves": (phrase("The save at each drop"), _drop_saves),
    "drops_reset": (phrase("Drops are counted afresh"), lambda when, locale: locale.say(_RESETS[when.name])),
    "minor_dc": (phrase("The DC for a minor injury"), _target),
    "major_dc": (phrase("The DC for a major injury"), _target),
    "xp_table": (phrase("Experience for each level"), _xp_table),
    "fall_table": (phrase("The table for a fall"), lambda name, locale: name or locale.say_as("table", "none")),
}


def setting_title(setting: str, locale: Locale) -> str:
    return locale.say(SETTINGS[setting][0], heal=locale.skill("heal"), endurance=locale.skill("endurance"))


def of_amendments(fact: Fact, day: date, locale: Locale) -> Words | None:
    if not isinstance(fact, Amended):
        return None
    title = setting_title(fact.setting, locale)
    _, text = SETTINGS[fact.setting]
    was = text(fact.was, locale)
    now = text(fact.now, locale)
    if was == now:
        detail = locale.say("%(setting)s: still %(now)s.", setting=title, now=now)
    else:
        detail = locale.say("%(setting)s: now %(now)s (was %(was)s).", setting=title, now=now, was=was)
    return Words(locale.say("The rules change"), detail)
