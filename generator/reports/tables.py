"""Injury tables: a roll that is due on one, each row's chance, and what a fall would mean."""

from collections import defaultdict
from fractions import Fraction
from typing import NamedTuple

from generator.language.locale import Locale
from generator.problems import Refusal
from generator.reports.injuries.report import Asked, Form, Odds, number
from generator.rules.engine.character import Character, Due
from generator.rules.engine.game import Game
from generator.rules.engine.log import RolledLasts
from generator.rules.injuries.condition import ConditionSpec
from generator.rules.tables.chances import Chains, Fates, row_chances
from generator.rules.tables.rolls import InjuryTables, injuries_of
from generator.rules.tables.table import Row, Table
from generator.words import signed

MOST_FALLERS = 24


class TableFaller(NamedTuple):
    name: str
    modifier: int
    fates: Fates


def _has_dice_for_time(row: Row) -> bool:
    given = row.injury.affliction if row.injury else None
    return any(
        isinstance(it, RolledLasts) for it in (row.lasts, given.lasts if isinstance(given, ConditionSpec) else None)
    )


def ask_for_table(due: Due, game: Game, locale: Locale) -> Asked:
    tables = game.feature(InjuryTables)
    table = tables.tables[due.table]
    character = game.people[due.who]
    depth = next(it.depth for it in tables.called[due.who] if it.table is table)
    modifier = sum(table.modifiers(injuries_of(character), depth))
    dice = locale.dice(table.dice)
    if modifier:
        dice = locale.say("%(dice)s, to which Bloodied adds %(modifier)s", dice=dice, modifier=signed(modifier))
    comment = f"{table.name}: {dice}."
    if any(map(_has_dice_for_time, table.rows)):
        comment += " If the row's time has dice, add `lasts` with what they came to."
    fields: dict[str, object] = {due.verb: due.who, "table": table.name, "roll": None}
    # Translators: A roll that is due, and not an order to make it.
    title = locale.say("Roll on %(table)s", table=table.name)
    return Asked(title, dice, (Form(comment, fields, against=dice, day=due.day, table=table),))


def chances_by_row(table: Table) -> dict[Row, Fraction]:
    """With no modifier."""
    return row_chances(table, 0)


def _fates(game: Game, chains: Chains, character: Character, hp: int) -> Fates:
    table = game.feature(InjuryTables).fall_table
    fates = chains.fates(table, character, -hp) if table else Fates(Fraction(1), Fraction())
    living = game.falling.chance_of_living(character, hp)
    return Fates(fates.survive * living, fates.in_peril * living)


def chance_through_due_rolls(game: Game, character: Character) -> Fraction:
    """Of living through the next roll that they owe on a table, and all that it leads to."""
    tables = game.feature(InjuryTables)
    if not (called := tables.called.get(character.name)):
        return Fraction(1)
    return Chains(tables.tables).fates(called[0].table, character, called[0].depth).survive


def has_odds_of_a_fall(game: Game) -> bool:
    """Under 4th edition's death saves alone there are none, since a surge and the fight's end bear on those."""
    return bool(game.feature(InjuryTables).fall_table) or not game.falling.is_fourth_edition


def table_fallers(game: Game) -> list[TableFaller]:
    """For a fall to exactly 0 hit points. Empty if there is no table for one."""
    tables = game.feature(InjuryTables)
    if not (table := tables.fall_table):
        return []
    chains = Chains(tables.tables)
    return [
        TableFaller(c.name, sum(table.modifiers(injuries_of(c), 0)), _fates(game, chains, c, 0))
        for c in game.active()[:MOST_FALLERS]
    ]


def table_fall_odds(game: Game, character: Character, hp: int) -> Odds:
    if hp > 0:
        raise Refusal(f"a fall is to 0 hit points or less, and not to {hp}", f"Write --hp -{hp}.")
    tables = game.feature(InjuryTables)
    table = tables.fall_table
    fates = _fates(game, Chains(tables.tables), character, hp)
    english = Locale(game.terms)
    percent = english.percent
    peril = f" That includes {percent(fates.in_peril)} to live only if cured in time." if fates.in_peril else ""
    title = f"If {character.name} falls to {hp} hp: {percent(fates.survive)} to live.{peril}"
    by_name: defaultdict[str, Fraction] = defaultdict(Fraction)
    if not game.falling.chance_of_living(character, hp):
        title += " So much damage kills outright, before any roll."
    if table:
        modifier = sum(table.modifiers(injuries_of(character), -hp))
        title += f"\nThe roll is on {table.name}, with {table.dice}{f' at {signed(modifier)}' if modifier else ''}."
        for row, chance in row_chances(table, modifier).items():
            by_name[row.name] += chance
    if note := saves_note(game, english):
        title += f"\n{note}"
    results = {name: number(chance) for name, chance in by_name.items()}
    facts: dict[str, object] = {
        "survive": number(fates.survive),
        "in_peril": number(fates.in_peril),
        "results": results,
    }
    return Odds(title, ("Result", "Chance"), [(name, percent(chance)) for name, chance in by_name.items()], facts)


def saves_note(game: Game, locale: Locale) -> str:
    """What the chance of living makes of death saves."""
    if "death_saves" not in game.falling.settings:
        return ""
    if game.falling.is_fourth_edition:
        return locale.say("Death saves are left out of this.")
    return locale.say("The death saves are counted as if they were all made with no help.")
