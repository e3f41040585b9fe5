"""Recovery as a skill challenge, with one round in each real week."""

from bisect import insort
from collections.abc import Callable, Iterator
from datetime import date
from functools import partial
from typing import Annotated, ClassVar, Literal

from generator.problems import Refusal
from generator.rules.company.whereabouts import put
from generator.rules.dice.difficulty import DC
from generator.rules.dice.rolls import Rolled
from generator.rules.engine.character import Character, Ending, Slot
from generator.rules.engine.facts import Cause, Fact, Happening
from generator.rules.engine.feature import Extensions, InjuryKind
from generator.rules.engine.game import Game
from generator.rules.engine.log import Event, Place, record
from generator.rules.engine.ruleset import MOST_FAILURES
from generator.rules.injuries import treatment
from generator.rules.injuries.checks import SKILLS, attempt, refuse_maintained
from generator.rules.injuries.named import fitting
from generator.rules.injuries.round_parts import Recovery, dc_of, parts_that_count_now, place_of
from generator.rules.injuries.rounds import SEVERITIES, Challenge, challenge_of
from generator.rules.injuries.staged import StagedInjury
from generator.rules.injuries.tally import Tally
from generator.rules.injuries.treatment import (
    Severity,
    ending_message,
    given_fields,
    refuse_foreign_fields,
    refuse_no_change,
)
from generator.rules.injuries.waiting import WaitingAid
from generator.words import listed


@record
class Injure(treatment.Injure):
    severity: Severity | None = None


@record
class NewTallies(treatment.Change):
    successes: Annotated[int, range(100)] | None = None
    failures: Annotated[int, range(MOST_FAILURES + 1)] | None = None


@record
class NewSeverity(NewTallies):
    severity: Literal["wounded", "serious", "grievous"] | None = None


class Suffered(Fact):
    """A severity, or the other results of the Mortal Wounds roll: up and dead."""

    result: str


class ChallengeBegan(Fact):
    tally: Tally
    first_due: date
    replaces: bool


class EarlierStands(Fact):
    tally: Tally


class EarlierGone(Fact):
    pass


class RoundRolled(Fact):
    week: int
    place: Place | None
    dc: DC


class Tallied(Fact):
    tally: Tally
    fit_on: date | None
    by_decree: bool = False


class Regraded(Fact):
    severity: str


class AlreadyWon(Fact):
    pass


class FitAgain(Fact):
    pass


class Cured(Fact):
    pass


def _last_ending(patient: Character) -> Ending | None:
    return next((ending for ending in reversed(patient.endings) if isinstance(ending.injury, Challenge)), None)


def open_challenge(patient: Character) -> Challenge:
    if challenge := challenge_of(patient):
        return challenge
    if patient.down_since:
        raise Refusal(f"{patient.name} has not been examined yet", "Log the `mortal_wounds` roll first.")
    ending = _last_ending(patient)
    raise Refusal(
        f"{patient.name} has no injury to recover from",
        f"{ending_message(ending, 'recovery') if ending else ''} Check the name and the entry's date.".strip(),
    )


def decided_without_endurance(game: Game, happening: Happening) -> bool:
    """Whether a round has won or lost its challenge, though its Endurance check, which counts first, is not made."""
    match happening.facts:
        case RoundRolled(week), Tallied(tally) if tally.won or tally.lost:
            patient = game.people[happening.who[0]]
            injuries = (*patient.injuries, *(ending.injury for ending in patient.endings))
            challenges = (it for it in injuries if isinstance(it, Challenge) and it.week <= week)
            return any(
                week in it.logged and it.logged[week][0] == happening.day and it.tally == tally for it in challenges
            )
    return False


class Challenges(InjuryKind):
    settings = ("fighting_while_wounded", "successes", "fatal_failures")
    extensions: ClassVar[Extensions] = {
        "injure": Injure,
        "recovery": Recovery,
        "ruling": NewSeverity,
        "ritual": NewTallies,
    }

    def open(self) -> list[Challenge]:
        return [challenge for challenge in self.game.injuries(Challenge) if challenge.is_open]

    def stops(self) -> Iterator[date]:
        return (challenge.fit_on for challenge in self.open() if challenge.fit_on)

    def day_begins(self) -> None:
        for challenge in self.open():
            if challenge.fit_on and challenge.fit_on <= self.game.today:
                self.game.cure(challenge)
                self.game.emit(challenge.bearer, FitAgain())

    def raised(self, character: Character) -> None:
        if challenge := challenge_of(character):
            character.injuries.remove(challenge)

    def revived(self, character: Character) -> None:
        self.day_begins()

    def rules_changed(self) -> None:
        for challenge in self.open():
            challenge.bearer.hp = min(challenge.bearer.hp, challenge.bearer.ceiling)

    def rested(self, characters: list[Character], extended: bool, nights: int) -> None:
        for patient in characters:
            if challenge := challenge_of(patient) or self.just_ended(patient):
                challenge.won_by = None

    def just_ended(self, patient: Character) -> Challenge | None:
        """The rest of a deciding round may follow in another event, when the patient is already fit."""
        ending = _last_ending(patient)
        if not (ending and ending.where and isinstance(ending.injury, Challenge)):
            return None
        is_of_today = ending.verb == "recovery" and ending.day == self.game.today
        return ending.injury if is_of_today or ending.where.file == self.game.where.file else None

    def is_for_another_injury(self, won: Challenge, event: Event) -> bool:
        """Whether a roll with no `injury` is for a check that is due, and not a leftover of a challenge that is won."""
        others = fitting(won.bearer, None, StagedInjury, lambda injury: injury.checks_open)
        if not others or given_fields(event) & {"at", "nature", "week", "dc"} or won.won_by == event.where:
            return False
        if won.won_by and won.won_by.file == event.where.file:
            self.game.warn(
                f"this is taken for the rest of {won.bearer.name}'s last round, and is not needed",
                f"If it is for {others[0].numbered}, say so with `injury`. If not, add `at`.",
                "not needed",
            )
            return False
        return True

    def treats(self, patient: Character, event: Event) -> bool:
        if getattr(event, "injury", None):
            return False
        if isinstance(event, treatment.Recovery):
            challenge = challenge_of(patient)
            if challenge and not challenge.fit_on:
                return True
            won = challenge or self.just_ended(patient)
            return won is not None and not self.is_for_another_injury(won, event)
        return bool(challenge_of(patient) or getattr(event, "severity", None))

    def injure(self, patient: Character, event: Injure) -> None:
        refuse_foreign_fields(event, self, "an injury with no name")
        if not event.severity:
            raise Refusal("`severity` needs a value here", "Add it, or name a track or a condition with `injury`.")
        if event.severity not in SEVERITIES:
            raise Refusal(f'`severity` can\'t be "{event.severity}"', f"Write {listed(SEVERITIES, 'or')}.")
        self.game.emit(patient, Suffered(event.severity), *self.suffer(patient, event.severity))

    def suffer(self, patient: Character, result: str) -> list[Fact]:
        """Apply a result that the patient survives."""
        game = self.game
        old = challenge_of(patient)
        dropped = patient.down_since
        patient.down_since = None
        if result == "up":
            patient.set_hp(1, game.today)
        if old and not old.gives_way_to(result):
            return [EarlierStands(old.tally)]
        if old:
            patient.injuries.remove(old)
        if result == "up":
            return [EarlierGone()] if old else []
        tally = Tally(getattr(game.rules.successes, result), game.rules.fatal_failures)
        challenge = Challenge(game=game, bearer=patient, since=dropped or game.today, severity=result, tally=tally)
        # It dates from the fall, which may be older than the patient's other injuries.
        insort(patient.injuries, challenge, key=lambda injury: injury.since)
        patient.hp = min(patient.hp, patient.ceiling)
        if not dropped:
            patient.placed_since_fall = False
        return [ChallengeBegan(tally, challenge.week_ends(1), replaces=bool(old))]

    def nurse_at(self, patient: Character, place: Place | None) -> None:
        """An `at` that only repeats where the patient is doesn't bring back a helper who has left since."""
        if place and (place != patient.place or not patient.placed_since_fall):
            put(patient, place, self.game.today)

    def recover(self, patient: Character, event: Recovery) -> None:
        game = self.game
        challenge = challenge_of(patient)
        if getattr(event, "injury", None):
            raise Refusal(f"{patient.name} has no injury of that name", "Leave out `injury` for a recovery challenge.")
        refuse_maintained(event.made)
        is_won = challenge.fit_on if challenge else self.just_ended(patient)
        if is_won:
            self.nurse_at(patient, event.at)
            rolls = tuple(attempt(game, patient, skill, check) for skill, check in event.made.items())
            game.emit(patient, AlreadyWon(), rolls=rolls)
            return
        challenge = open_challenge(patient)
        week = challenge.round_for(event.made, event.week)
        parts = parts_that_count_now(challenge, event, week)
        if len(parts) > 1:
            self.take_together(challenge, week, parts)
        attempts: dict[str, tuple[Rolled, DC]] = {}
        for part in parts:
            if not part.made:
                continue
            game.event = part  # So that a problem is reported at its own line.
            self.nurse_at(patient, part.at or place_of(parts))
            attempts |= self.attempts(challenge, week, part)
        game.event = event
        told = RoundRolled(week, challenge.place, dc_of(challenge, event, None))
        rolls = self.count(challenge, week, attempts)
        game.emit(patient, told, Tallied(challenge.tally, challenge.fit_on), rolls=rolls)

    def take_together(self, challenge: Challenge, week: int, parts: list[Recovery]) -> None:
        """Keep the aid of every part before any check is made, and see that no part is replayed again."""
        waiting = self.game.feature(WaitingAid)
        for part in parts:
            self.game.event = part
            self.game.counted_early.add(part)
            for skill, check in part.aided.items():
                waiting.keep(Slot(challenge, week, skill), check)

    def attempts(self, challenge: Challenge, week: int, part: Recovery) -> dict[str, tuple[Rolled, DC]]:
        """Add an event's checks to their round. Gives each with its DC, by skill."""
        refuse_maintained(part.made)
        waiting = self.game.feature(WaitingAid)
        challenge.logged[week] = self.game.today, part.where
        attempts = {}
        for skill, check in part.made.items():
            slot = Slot(challenge, week, skill)
            attempts[skill] = waiting.attempt(slot, check), dc_of(challenge, part, None)
            challenge.rounds.setdefault(week, {})[skill] = waiting.use_up(slot, check)
        return attempts

    def count(self, challenge: Challenge, week: int, attempts: dict[str, tuple[Rolled, DC]]) -> tuple[Rolled, ...]:
        """Tally some checks of a round in their order, until one decides the challenge. Gives how each came out."""
        game = self.game
        challenge.last_logged = game.today
        challenge.last_week = week
        if "endurance" in attempts:
            challenge.week += 1
        skills = [skill for skill in SKILLS if skill in attempts]
        before = challenge.tally
        unsurvived = skills
        rolls = []
        for i, skill in enumerate(skills):
            roll, dc = attempts[skill]
            if not (challenge.tally.won or challenge.tally.lost):
                before = challenge.tally
                unsurvived = skills[i:]
                roll = roll.against(dc)
                challenge.tally = challenge.tally.after(roll.succeeded)
            rolls.append(roll)
        if challenge.tally.won:
            challenge.fit_on = max(challenge.week_ends(week), game.today)

        def take_back() -> None:
            """A fatal round stays rolled, less its fatal check and any after it."""
            challenge.tally = before
            for skill in unsurvived:
                if skill != "endurance":
                    del challenge.rounds[week][skill]

        self.conclude(challenge, take_back)
        return tuple(rolls)

    def slot_for(self, patient: Character, event: Recovery, skill: str) -> Slot:
        challenge = open_challenge(patient)
        if challenge.fit_on:
            raise Refusal(f"{patient.name}'s recovery is already won")
        week = challenge.last_week if event.made else event.week or challenge.latest_round(challenge.week)
        if skill in challenge.rounds.get(week, ()):
            raise Refusal(
                f"week {week} of {patient.name}'s recovery already has its {self.game.terms.skill(skill)} check"
            )
        self.nurse_at(patient, event.at)
        challenge.logged[week] = self.game.today, event.where
        return Slot(challenge, week, skill)

    def conclude(self, challenge: Challenge, undo: Callable[[], None]) -> None:
        """Act on new tallies."""
        challenge.won_by = self.game.where if challenge.tally.won else None
        if challenge.tally.lost:
            self.game.kill(challenge.bearer, Cause.FAILED_RECOVERY, undo)
        elif challenge.fit_on == self.game.today:
            self.game.cure(challenge)

    def change(self, patient: Character, event: NewTallies) -> None:
        game = self.game
        severity = getattr(event, "severity", None)
        if severity and getattr(event, "alive", False) and patient.down_since:
            # The severity stands in for a Mortal Wounds roll that was struck out.
            game.emit(patient, Suffered(severity), *self.suffer(patient, severity))
            if event.changes == ["severity"]:
                return
            severity = None
        challenge = open_challenge(patient)
        refuse_foreign_fields(event, self, "a recovery challenge")
        refuse_no_change(event, "`successes`", "`failures`", "a ruling's `severity`")
        facts = list(event.begin(game, patient))
        if event.cure:
            challenge.won_by = game.where
            game.cure(challenge)
            game.emit(patient, *facts, Cured())
            return
        undo = partial(_undo_change, challenge, challenge.tally, challenge.severity, challenge.fit_on, patient.hp)
        tally = _new_tally(challenge.tally, event, severity and getattr(game.rules.successes, severity))
        if severity:
            challenge.severity = severity
            patient.hp = min(patient.hp, patient.ceiling)
            facts.append(Regraded(severity))
        if severity or event.successes is not None:
            challenge.fit_on = game.today if tally.won else None
        challenge.tally = tally
        self.conclude(challenge, undo)
        game.emit(patient, *facts, Tallied(tally, challenge.fit_on, by_decree=True))


def _new_tally(tally: Tally, event: NewTallies, needed: int | None) -> Tally:
    needed = needed or tally.needed
    successes = tally.successes if event.successes is None else event.successes
    failures = tally.failures if event.failures is None else event.failures
    if failures > tally.fatal:
        raise Refusal(f"`failures` can't be {failures}", f"In this challenge it runs from 0 to {tally.fatal}.")
    new = Tally(needed, tally.fatal, min(successes, needed), failures)
    if new.won and new.lost and event.successes is not None:
        raise Refusal(
            f"{new.successes} of {needed} successes, {failures} of {new.fatal} failures would both cure and kill",
            "Lower one of the tallies.",
        )
    return new


def _undo_change(challenge: Challenge, tally: Tally, severity: str, fit_on: date | None, hp: int) -> None:
    challenge.tally = tally
    challenge.severity = severity
    challenge.fit_on = fit_on
    challenge.bearer.hp = hp
