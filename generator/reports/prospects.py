"""How each character will stand on the next game day, with every reason. All that says who can play shows this."""

from datetime import date
from typing import NamedTuple

from generator.language.catalogue import phrase, phrase_as
from generator.language.locale import Locale
from generator.reports.standing import Standing
from generator.rules.engine.character import Character, Injury
from generator.rules.engine.clock import last_of
from generator.rules.engine.game import Game
from generator.words import upper_first

_STATES = {
    # Translators: Each of these follows a character's name, as in "Brann ready". None may need a gender.
    "ready": phrase_as("state", "ready"),
    "at 0 hp": phrase_as("state", "at 0 hp"),
    "laid up": phrase_as("state", "laid up"),
    "training": phrase_as("state", "training"),
    "away": phrase_as("state", "away"),
}
_HOLDS_UNTIL = {"training": phrase("training until %(date)s"), "away": phrase("away until %(date)s")}


class Hold(NamedTuple):
    """Training or an absence."""

    kind: str
    until: date | None
    why: str

    def word(self, locale: Locale) -> str:
        return locale.say_as(*_STATES[self.kind])

    def text(self, today: date, locale: Locale) -> str:
        if not self.until:
            return self.word(locale)
        return locale.say(_HOLDS_UNTIL[self.kind], date=locale.near_date(self.until, today))


class Prospect(NamedTuple):
    can_play: bool
    is_ready: bool  # Their state has no injury, hold or want of rest to tell of.
    word: str  # How they will stand then: ready, at 0 hp, laid up, training or away.
    state: str  # A few words, with each date that matters.
    holds: list[Hold]
    free_on: date | None  # For one who can't adventure today, if the day is known.
    fit_on: date | None  # For one whose injury will end on another day than that.
    waits: dict[Hold | Injury, date | None]  # All that keeps them out, even after a night's rest, and until when.
    unrested_since: date | None  # They are short of hit points, and no extended rest is logged after this day.

    def back_on(self, injury: Injury, fit: date) -> date | None:
        """Their return, if an injury ended on `fit`. None if they don't wait for it, or another wait has no end."""
        return last_of({**self.waits, injury: fit}.values()) if injury in self.waits else None

    def waits_besides(self, injury: Injury) -> bool:
        """Whether anything but this injury keeps them out."""
        return any(wait is not injury for wait in self.waits)

    def free_on_but_for(self, injury: Injury) -> date | None:
        """The day on which all else that keeps them out is over, if that is known."""
        return last_of([day for wait, day in self.waits.items() if wait is not injury])


def _keeps_out(game: Game, injury: Injury) -> bool:
    return injury.benches(game.today if injury.ends_on and not injury.hp_cap else game.in_days(1))


def _word(character: Character, holds: list[Hold], day: date, *, is_spent: bool) -> str:
    if character.down_since or character.is_laid_up(day):
        return "laid up"
    for hold in holds:
        if hold.until is None or hold.until > day:
            return hold.kind
    return "at 0 hp" if is_spent else "ready"


def prospect_of(game: Game, standing: Standing, game_day: date | None, locale: Locale) -> Prospect:
    character = standing.character
    today = game.today
    if ended := character.died or character.retired:
        state = locale.say("%(status)s since %(date)s", status=standing.label, date=locale.full_date(ended))
        return Prospect(False, False, standing.status, state, [], None, None, {}, None)
    holds = []
    if character.training:
        holds.append(Hold("training", character.training.until, character.training.subject))
    if character.absence:
        holds.append(Hold("away", character.absence.until, character.absence.why))
    fit_on = last_of([injury.ends_on for injury in character.injuries if not injury.is_scar])
    waits: dict[Hold | Injury, date | None] = {hold: hold.until for hold in holds}
    waits |= {injury: injury.ends_on for injury in character.injuries if _keeps_out(game, injury)}
    free_on = None if character.down_since else last_of(waits.values())
    is_unrested = character.hp < (standing.hp_cap or character.max_hp) and character.hp_logged < today
    # Where no night's rest is taken for granted, 0 hit points matter from the day of the fall.
    is_spent = character.hp <= 0 and not game.falling.rests_overnight
    is_short = is_spent or (is_unrested and game.falling.rests_heal and not game.encounter)
    unrested_since = character.hp_logged if is_short and not character.down_since else None

    told = [report for report in standing.injuries if report.injury in waits or not report.injury.is_scar]
    words = [standing.label] if character.down_since else [report.state for report in told]
    if character.down_since:
        words += [report.state for report in told if report.deadline]
    if unrested_since and character.hp <= 0:
        since = locale.near_date(unrested_since, today)
        if game.falling.rests_heal:
            words.append(locale.say("at 0 hp since %(date)s, with no rest logged", date=since))
        else:
            words.append(locale.say("at 0 hp since %(date)s, with no healing logged", date=since))
    words += [hold.text(today, locale) for hold in holds]
    word = _word(character, holds, game_day or today, is_spent=is_spent)
    return Prospect(
        can_play=character.can_adventure(game_day or today),
        is_ready=not words,
        word=locale.say_as(*_STATES[word]),
        state=upper_first(", ".join(words) or standing.label),
        holds=holds,
        free_on=free_on,
        fit_on=fit_on if fit_on != free_on else None,
        waits=waits,
        unrested_since=unrested_since,
    )
