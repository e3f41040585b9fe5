"""How each character will stand on the next game day, with every reason. All that says who can play shows this."""

from collections.abc import Collection
from datetime import date
from typing import NamedTuple

from generator.reports.standing import Standing
from generator.rules.engine.character import Injury
from generator.rules.engine.game import Game
from generator.words import full_date, near_date


class Hold(NamedTuple):
    """Training or an absence."""

    kind: str
    until: date | None
    why: str


class Prospect(NamedTuple):
    can_play: bool
    state: str  # A few words, with each date that matters.
    holds: list[Hold]
    free_on: date | None  # For one who can't adventure today, if the day is known.
    fit_on: date | None  # For one whose injury will end on another day than that.
    waits: dict[Hold | Injury, date | None]  # All that keeps them out, even after a night's rest, and until when.
    unrested_since: date | None  # They are short of hit points, and no extended rest is logged after this day.

    def back_on(self, injury: Injury, fit: date) -> date | None:
        """If it ended on that day. None if it isn't what they are waiting for, or the rest has no known end."""
        return _last({**self.waits, injury: fit}.values()) if injury in self.waits else None


def _last(days: Collection[date | None]) -> date | None:
    known = [day for day in days if day]
    return max(known) if known and len(known) == len(days) else None


def _keeps_out(game: Game, injury: Injury) -> bool:
    return injury.benches(game.today if injury.ends_on and not injury.hp_cap else game.in_days(1))


def prospect_of(game: Game, standing: Standing, game_day: date | None) -> Prospect:
    character, today = standing.character, game.today
    if ended := character.died or character.retired:
        return Prospect(False, f"{standing.label} since {full_date(ended)}", [], None, None, {}, None)
    holds = []
    if character.training:
        holds.append(Hold("training", character.training.until, character.training.subject))
    if character.absence:
        holds.append(Hold("away", character.absence.until, character.absence.why))
    fit_on = _last([injury.ends_on for injury in character.injuries if not injury.is_scar])
    waits: dict[Hold | Injury, date | None] = {hold: hold.until for hold in holds}
    waits |= {injury: injury.ends_on for injury in character.injuries if _keeps_out(game, injury)}
    free_on = None if character.down_since else _last(waits.values())
    is_unrested = character.hp < (standing.hp_cap or character.max_hp) and character.hp_logged < today
    unrested_since = character.hp_logged if is_unrested and not game.encounter and not character.down_since else None

    def until(day: date | None) -> str:
        return f" until {near_date(day, today)}" if day else ""

    told = [report for report in standing.injuries if report.injury in waits or not report.injury.is_scar]
    words = [standing.label] if character.down_since else [r.label + until(r.injury.ends_on) for r in told]
    if unrested_since and character.hp <= 0:
        words.append(f"at 0 hp since {near_date(unrested_since, today)}, with no rest logged")
    words += [hold.kind + until(hold.until) for hold in holds]
    state = ", ".join(words) or standing.label
    return Prospect(
        can_play=character.can_adventure(game_day or today),
        state=state[0].upper() + state[1:],
        holds=holds,
        free_on=free_on,
        fit_on=fit_on if fit_on != free_on else None,
        waits=waits,
        unrested_since=unrested_since,
    )
