"""Someone who is down, as each way of falling has it. Its partial is under falling/ in the templates."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any, NamedTuple

from generator.reports.tables import chance_through_due_rolls
from generator.rules.engine.character import Character
from generator.rules.engine.feature import Falling
from generator.rules.falling.death_saves import DeathSaves
from generator.rules.falling.examination import Examination
from generator.rules.falling.fifth_edition import TO_BE_STABLE, FifthEdition, chance_unaided
from generator.rules.falling.old_school import OldSchool
from generator.words import counted, percent


class Down(NamedTuple):
    partial: str
    badge: str
    details: tuple[str, ...] = ()  # What more a player would ask.
    successes: int = 0
    needed: int = 0
    is_stable: bool = False
    chance: Fraction | None = None  # Of living unaided.
    chance_with_tables: Fraction | None = None  # If a roll that is due might kill too.


def _failures(character: Character) -> tuple[str, ...]:
    return (counted(character.failed_saves, "failed death save"),) if character.failed_saves else ()


def _examined(falling: Examination, character: Character, with_odds: bool) -> Down:
    return Down("examination.html", "Down")


def _old_school(falling: OldSchool, character: Character, with_odds: bool) -> Down:
    return Down("old-school.html", "Down")


def _saving(falling: DeathSaves, character: Character, with_odds: bool) -> Down:
    return Down("death-saves.html", "Dying", _failures(character))


def _fifth_edition(falling: FifthEdition, character: Character, with_odds: bool) -> Down:
    if character.name in falling.stable:
        return Down("fifth-edition.html", "Stable", ("stable",), is_stable=True)
    saves = falling.saves_of(character)
    chance = chance_unaided(saves, falling.game.rules.death_saves) if with_odds else None
    details = [counted(saves.successes, "successful death save")] if saves.successes else []
    details += _failures(character)
    in_all = None
    if chance is not None:
        details.append(f"{percent(chance)} to live unaided")
        if (through_tables := chance_through_due_rolls(falling.game, character)) < 1:
            in_all = chance * through_tables
            details.append(f"{percent(in_all)} with the roll that is due as well")
    return Down("fifth-edition.html", "Dying", tuple(details), saves.successes, TO_BE_STABLE, False, chance, in_all)


_REPORTS: dict[type, Callable[[Any, Character, bool], Down]] = {
    Examination: _examined,
    DeathSaves: _saving,
    FifthEdition: _fifth_edition,
    OldSchool: _old_school,
}


def down_report(falling: Falling, character: Character, *, with_odds: bool) -> Down:
    """A way of falling with no report of its own has that of the one it builds on."""
    report = next(_REPORTS[kind] for kind in type(falling).__mro__ if kind in _REPORTS)
    return report(falling, character, with_odds)
