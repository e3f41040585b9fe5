"""How each character will stand on the next game day, with every reason. All that says who can play shows this."""

from datetime import date, timedelta
from typing import NamedTuple

from generator.reports.standing import Standing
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
    is_laid_up: bool  # An injury keeps them out, and will still do so after a night's rest.
    unrested_since: date | None  # They are short of hit points, and no extended rest is logged after this day.

    def back_on(self, fit: date) -> date | None:
        """If they were fit on that day. None if the injury isn't what they are waiting for, or that isn't all."""
        days = [hold.until for hold in self.holds if hold.until]
        return max([fit, *days]) if self.is_laid_up and len(days) == len(self.holds) else None


def prospect_of(game: Game, standing: Standing, game_day: date | None) -> Prospect:
    character, today = standing.character, game.today
    if ended := character.died or character.retired:
        return Prospect(False, f"{standing.label} since {full_date(ended)}", [], None, None, False, None)
    holds = []
    if character.training:
        holds.append(Hold("training", character.training.until, character.training.subject))
    if character.absence:
        holds.append(Hold("away", character.absence.until, character.absence.why))
    fit_on = max((injury.ends_on for injury in character.injuries if injury.ends_on), default=None)
    is_laid_up = character.is_laid_up(today + timedelta(1)) or bool(fit_on and not standing.hp_cap)
    waits = [hold.until for hold in holds] + ([fit_on] if is_laid_up else [])
    known = [day for day in waits if day]
    free_on = max(known) if known and len(known) == len(waits) and not character.down_since else None
    is_unrested = character.hp < (standing.hp_cap or character.max_hp) and character.hp_logged < today
    unrested_since = character.hp_logged if is_unrested and not game.encounter and not character.down_since else None

    def until(day: date | None) -> str:
        return f" until {near_date(day, today)}" if day else ""

    words = [standing.label + until(fit_on)] if standing.status in ("down", "injured") else []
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
        is_laid_up=is_laid_up,
        unrested_since=unrested_since,
    )
