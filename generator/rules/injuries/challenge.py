"""Recovery as a skill challenge, with one round in each real week."""

from collections.abc import Iterable, Iterator
from dataclasses import field
from datetime import date
from typing import Annotated, ClassVar, Literal, NamedTuple

from generator.problems import Refusal
from generator.rules.company.whereabouts import put
from generator.rules.dice.difficulty import DC, Difficulty, Safety
from generator.rules.engine.character import Character, Due, Injury
from generator.rules.engine.clock import WEEK
from generator.rules.engine.facts import Cause, Fact
from generator.rules.engine.feature import Extensions, InjuryKind
from generator.rules.engine.game import Game
from generator.rules.engine.log import Check, Place, record
from generator.rules.engine.ruleset import Rules
from generator.rules.injuries import treatment
from generator.rules.injuries.checks import SKILLS, attempt
from generator.rules.injuries.tally import Tally

SEVERITIES = ("wounded", "serious", "grievous")  # From the least.
DIFFICULTY = {Safety.UNSAFE: Difficulty.HARD, Safety.CAMP: Difficulty.MODERATE, Safety.POINT_OF_LIGHT: Difficulty.EASY}


@record
class Injure(treatment.Injure):
    severity: Literal["wounded", "serious", "grievous"]


@record
class Recovery(treatment.Recovery):
    at: Place | None = None
    nature: Check | None = None


@record
class NewTallies(treatment.Change):
    successes: Annotated[int, range(100)] | None = None
    failures: Annotated[int, range(Rules.fatal_failures + 1)] | None = None

    def __post_init__(self) -> None:
        if self.cure == (self.successes is not None or self.failures is not None):
            raise Refusal("this needs one change", "Write `cure: yes`, or the new `successes` and `failures`.")


class Suffered(NamedTuple):
    """A severity, or the other results of the Mortal Wounds roll: up and dead."""

    result: str


class ChallengeBegan(NamedTuple):
    tally: Tally
    first_due: date
    replaces: bool


class EarlierStands(NamedTuple):
    tally: Tally


class EarlierGone(NamedTuple):
    pass


class RoundRolled(NamedTuple):
    week: int
    place: Place
    dc: DC


class Tallied(NamedTuple):
    tally: Tally
    fit_on: date | None
    by_decree: bool = False


class AlreadyWon(NamedTuple):
    pass


class FitAgain(NamedTuple):
    pass


class Cured(NamedTuple):
    pass


def recovery_dc(game: Game, safety: Safety, patient: Character) -> DC:
    return game.rules.dc_table.dc(DIFFICULTY[safety], patient.level)


@record
class Challenge(Injury):
    game: Game
    severity: str
    tally: Tally
    rounds: dict[int, dict[str, Check]] = field(default_factory=dict)
    week: int = 1  # The first round that lacks Endurance.
    fit_on: date | None = None
    last_logged: date = date.min

    def json(self) -> dict[str, object]:
        tally = {"successes": self.tally.successes, "needed": self.tally.needed, "failures": self.tally.failures}
        return {"severity": self.severity, "since": self.since, **tally}

    @property
    def ends_on(self) -> date | None:
        return self.fit_on

    @property
    def fights_on(self) -> bool:
        return self.game.rules.fighting_while_wounded and self.severity == "wounded"

    @property
    def hp_cap(self) -> int | None:
        return self.bearer.bloodied if self.fights_on else None

    def benches(self, day: date) -> bool:
        if self.fit_on and self.fit_on <= day:
            return False
        will_have_rested = day > self.game.today and not self.game.encounter
        return not (self.fights_on and (self.bearer.hp > 0 or will_have_rested))

    def due(self) -> list[Due]:
        if self.fit_on:
            return []
        name, day = self.bearer.name, self.week_ends(self.week)
        still_open = [Due(name, self, self.week_ends(self.open_week), optional=True)] if self.open_week else []
        return [*still_open, Due(name, self, day, deadline=day)]

    def week_begins(self, week: int) -> date:
        return self.game.clock.after(self.since, WEEK * (week - 1) + 1)

    def week_ends(self, week: int) -> date:
        return self.game.clock.after(self.since, WEEK * week)

    @property
    def place(self) -> Place | None:
        return self.bearer.place if self.bearer.placed_since_fall else None

    @property
    def safety(self) -> Safety | None:
        return self.game.safety_of(self.place) if self.place else None

    def nursed_in(self, place: Place | None, how_to_say: str) -> tuple[Place, Safety]:
        place = place or self.place
        if not place:
            raise Refusal(
                f"nothing says where {self.bearer.name} has been since falling",
                f"The place sets the DC. Add {how_to_say} with a place, or with unsafe, camp or town.",
            )
        if not (safety := self.game.safety_of(place)):
            raise Refusal(f"{place.name} has no safety", f"Add `safety: unsafe`, `camp` or `town` to {place.file}.")
        return place, safety

    @property
    def open_week(self) -> int | None:
        """The round that has its Endurance and can still take the other checks. An entry on its last day closes it."""
        week = self.week - 1
        if week < 1 or self.fit_on or len(self.rounds[week]) == len(SKILLS):
            return None
        last_day = self.week_ends(week)
        return week if self.game.today <= last_day and self.last_logged < last_day else None

    def next_round(self, skills: Iterable[str] = SKILLS) -> tuple[int, frozenset[str]]:
        """The first round in which one of these checks can be made, and those that it has already."""
        week = self.open_week
        if week is None or self.rounds[week].keys() >= set(skills):
            week = self.week
        return week, frozenset(self.rounds.get(week, ()))

    def earliest_return(self) -> date:
        """The day on which the patient is fit if all three checks succeed every week."""
        if self.fit_on:
            return self.fit_on
        week, made = self.next_round()
        wanted = self.tally.needed - self.tally.successes - (len(SKILLS) - len(made))
        while wanted > 0:
            week += 1
            wanted -= len(SKILLS) - len(self.rounds.get(week, ()))
        return max(self.week_ends(week), self.game.today)

    def round_for(self, checks: dict[str, Check]) -> int:
        week, name, dated = self.week, self.bearer.name, self.game.dated
        if self.week_begins(week) > self.game.today:
            if "endurance" in checks or week == 1:
                raise Refusal(
                    f"week {week} of {name}'s recovery has not begun",
                    f"The injury dates from {dated(self.since)}, so week {week} runs from "
                    f"{dated(self.week_begins(week))} to {dated(self.week_ends(week))}. "
                    "Log this round in an entry dated then or later.",
                )
            week -= 1
        for skill in checks:
            if skill in self.rounds.get(week, ()):
                raise Refusal(
                    f"week {week} of {name}'s recovery already has a {skill.title()} check",
                    "A round has at most one of each. A second helper can roll `aid` for it.",
                )
        return week


def challenge_of(character: Character) -> Challenge | None:
    return next((injury for injury in character.injuries if isinstance(injury, Challenge)), None)


def open_challenge(patient: Character) -> Challenge:
    if challenge := challenge_of(patient):
        return challenge
    if patient.down_since:
        raise Refusal(f"{patient.name} has not been examined yet", "Log the `mortal_wounds` roll first.")
    raise Refusal(f"{patient.name} has no injury to recover from", "Check the name and the entry's date.")


class Challenges(InjuryKind):
    extensions: ClassVar[Extensions] = {
        "injure": Injure,
        "recovery": Recovery,
        "ruling": NewTallies,
        "ritual": NewTallies,
    }

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        # The rest of a deciding round may follow in a second event, when the patient is already fit.
        self.decided_on: dict[str, date] = {}

    def stops(self) -> Iterator[date]:
        for character in self.game.people.values():
            if character.injuries and (challenge := challenge_of(character)) and challenge.fit_on:
                yield challenge.fit_on

    def day_begins(self) -> None:
        for character in self.game.active():
            if character.injuries and (challenge := challenge_of(character)) and challenge.fit_on == self.game.today:
                character.injuries.remove(challenge)
                self.game.emit(character, FitAgain())

    def raised(self, character: Character) -> None:
        if challenge := challenge_of(character):
            character.injuries.remove(challenge)

    def injure(self, patient: Character, event: Injure) -> None:
        self.game.emit(patient, Suffered(event.severity), *self.suffer(patient, event.severity))

    def suffer(self, patient: Character, result: str) -> list[Fact]:
        """Apply a result that the patient survives."""
        game, old = self.game, challenge_of(patient)
        dropped, patient.down_since = patient.down_since, None
        if result == "up":
            patient.set_hp(1, game.today)
        if old and old.severity != "wounded":
            is_worse = result != "up" and SEVERITIES.index(result) > SEVERITIES.index(old.severity)
            if result == "up" or not (is_worse or old.fit_on):
                return [EarlierStands(old.tally)]
        if old:
            patient.injuries.remove(old)
        if result == "up":
            return [EarlierGone()] if old else []
        tally = Tally(getattr(game.rules.successes, result), game.rules.fatal_failures)
        challenge = Challenge(game=game, bearer=patient, since=dropped or game.today, severity=result, tally=tally)
        patient.injuries.append(challenge)
        patient.hp = min(patient.hp, patient.ceiling)
        if not dropped:
            patient.placed_since_fall = False
        return [ChallengeBegan(tally, challenge.week_ends(1), replaces=bool(old))]

    def recover(self, patient: Character, event: Recovery) -> None:
        game, checks, challenge = self.game, event.made, challenge_of(patient)
        rolls = [attempt(game, patient, skill, check) for skill, check in checks.items()]
        if event.at:
            put(patient, event.at)
        is_won = challenge.fit_on if challenge else self.decided_on.get(patient.name) == game.today
        if is_won:
            game.emit(patient, AlreadyWon(), rolls=tuple(rolls))
            return
        challenge = open_challenge(patient)
        week = challenge.round_for(checks)
        place, safety = challenge.nursed_in(event.at, "`at`")
        dc = recovery_dc(game, safety, patient)
        challenge.rounds.setdefault(week, {}).update(checks)
        challenge.last_logged = game.today
        if "endurance" in checks:
            challenge.week += 1
        for i, roll in enumerate(rolls):
            if not (challenge.tally.won or challenge.tally.lost):
                rolls[i] = roll.against(dc)
                challenge.tally = challenge.tally.after(rolls[i].succeeded)
        if challenge.tally.won:
            self.decided_on[patient.name] = game.today
            challenge.fit_on = max(challenge.week_ends(week), game.today)
        self.conclude(challenge)
        game.emit(patient, RoundRolled(week, place, dc), Tallied(challenge.tally, challenge.fit_on), rolls=tuple(rolls))

    def conclude(self, challenge: Challenge) -> None:
        """Act on new tallies."""
        if challenge.tally.lost:
            self.game.kill(challenge.bearer, Cause.FAILED_RECOVERY)
        elif challenge.fit_on == self.game.today:
            challenge.bearer.injuries.remove(challenge)

    def change(self, patient: Character, event: NewTallies) -> None:
        challenge = open_challenge(patient)
        opening = event.begin(self.game, patient)
        if event.cure:
            patient.injuries.remove(challenge)
            self.game.emit(patient, *opening, Cured())
            return
        tally = challenge.tally
        if event.failures is not None:
            tally = tally._replace(failures=event.failures)
        if event.successes is not None:
            tally = tally._replace(successes=min(event.successes, tally.needed))
            challenge.fit_on = self.game.today if tally.won else None
            if tally.won and tally.lost:
                raise Refusal(
                    f"{tally.successes} of {tally.needed} successes, {tally.failures} of {tally.fatal} failures "
                    "would both cure and kill",
                    "Lower one of the tallies.",
                )
        challenge.tally = tally
        self.conclude(challenge)
        self.game.emit(patient, *opening, Tallied(tally, challenge.fit_on, by_decree=True))
