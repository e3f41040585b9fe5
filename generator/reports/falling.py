"""Someone who is down, as each way of falling has it. Its partial is under falling/ in the templates."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any, NamedTuple

from generator.language.locale import Locale
from generator.reports.tables import chance_through_due_rolls
from generator.rules.engine.character import Character
from generator.rules.engine.feature import Falling
from generator.rules.falling.death_saves import DeathSaves
from generator.rules.falling.examination import Examination
from generator.rules.falling.fifth_edition import TO_BE_STABLE, FifthEdition, chance_unaided
from generator.rules.falling.old_school import OldSchool
from generator.telling.company import status_text


class Down(NamedTuple):
    partial: str
    badge: str
    details: tuple[str, ...] = ()  # What more a player would ask.
    successes: int = 0
    needed: int = 0
    is_stable: bool = False
    chance: Fraction | None = None  # Of living unaided.
    chance_with_tables: Fraction | None = None  # If a roll that is due might kill too.


def _failures(character: Character, locale: Locale) -> tuple[str, ...]:
    if not (failures := character.failed_saves):
        return ()
    return (locale.plural("%(count)s failed death save", "%(count)s failed death saves", failures, count=failures),)


def _examined(falling: Examination, character: Character, locale: Locale, with_odds: bool) -> Down:
    return Down("examination.html", status_text("down", locale))


def _old_school(falling: OldSchool, character: Character, locale: Locale, with_odds: bool) -> Down:
    return Down("old-school.html", status_text("down", locale))


def _saving(falling: DeathSaves, character: Character, locale: Locale, with_odds: bool) -> Down:
    return Down("death-saves.html", locale.say("Dying"), _failures(character, locale))


def _fifth_edition(falling: FifthEdition, character: Character, locale: Locale, with_odds: bool) -> Down:
    say = locale.say
    if character.name in falling.stable:
        return Down("fifth-edition.html", say("Stable"), (say("stable"),), is_stable=True)
    saves = falling.saves_of(character)
    chance = chance_unaided(saves, falling.game.rules.death_saves) if with_odds else None
    details = []
    if saves.successes:
        details.append(
            locale.plural("%(num)s successful death save", "%(num)s successful death saves", saves.successes)
        )
    details += _failures(character, locale)
    in_all = None
    if chance is not None:
        details.append(say("%(chance)s to live unaided", chance=locale.percent(chance)))
        if (through_tables := chance_through_due_rolls(falling.game, character)) < 1:
            in_all = chance * through_tables
            details.append(say("%(chance)s with the roll that is due as well", chance=locale.percent(in_all)))
    return Down(
        "fifth-edition.html", say("Dying"), tuple(details), saves.successes, TO_BE_STABLE, False, chance, in_all
    )


_REPORTS: dict[type, Callable[[Any, Character, Locale, bool], Down]] = {
    Examination: _examined,
    DeathSaves: _saving,
    FifthEdition: _fifth_edition,
    OldSchool: _old_school,
}


def down_report(falling: Falling, character: Character, locale: Locale, *, with_odds: bool) -> Down:
    """A way of falling with no report of its own has that of the one it builds on."""
    report = next(_REPORTS[kind] for kind in type(falling).__mro__ if kind in _REPORTS)
    return report(falling, character, locale, with_odds)
