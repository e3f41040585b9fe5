"""One recovery challenge: its tally, and the calendar of its weekly rounds."""

from collections.abc import Iterable, Sequence
from dataclasses import field
from datetime import date

from generator.problems import Refusal, Where
from generator.rules.dice.difficulty import DC, Difficulty, Safety
from generator.rules.engine.character import Character, Due, Injury, Slot
from generator.rules.engine.clock import WEEK
from generator.rules.engine.game import Game
from generator.rules.engine.log import Check, Event, Place, record
from generator.rules.injuries.checks import SKILLS
from generator.rules.injuries.tally import Tally
from generator.rules.injuries.treatment import Recovery

SEVERITIES = ("wounded", "serious", "grievous")  # From the least.
DIFFICULTY = {Safety.UNSAFE: Difficulty.HARD, Safety.CAMP: Difficulty.MODERATE, Safety.POINT_OF_LIGHT: Difficulty.EASY}


def recovery_dc(game: Game, safety: Safety, patient: Character) -> DC:
    return game.rules.dc_table.dc(DIFFICULTY[safety], patient.level)


def known_safety(game: Game, place: Place) -> Safety:
    if safety := game.safety_of(place):
        return safety
    raise Refusal(f"{place.name} has no safety", f"Add `safety: unsafe`, `camp` or `town` to {place.file}.")


@record
class Challenge(Injury):
    game: Game
    severity: str
    tally: Tally
    rounds: dict[int, dict[str, Check]] = field(default_factory=dict)
    week: int = 1  # The first round that lacks Endurance.
    fit_on: date | None = None
    last_logged: date = date.min
    in_written_order: Sequence[Event] = ()  # The parts of a round whose order was found not to matter.
    last_week: int = 0  # The round that was last rolled for.
    logged: dict[int, tuple[date, Where]] = field(default_factory=dict)  # By round, the last event that added to it.
    won_by: Where | None = None  # The event that won it, until the patient's next rest.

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
        game = self.game
        will_have_rested = (
            game.falling.rests_overnight and not game.encounter and game.clock.has_passed(game.today, day)
        )
        return not (self.fights_on and (self.bearer.hp > 0 or will_have_rested))

    def due(self) -> list[Due]:
        if self.fit_on:
            return []
        name = self.bearer.name
        day = self.week_ends(self.week)
        due = [Due(name, Recovery.verb, day, self, deadline=day)]
        if self.open_week:
            due.insert(0, Due(name, Recovery.verb, self.week_ends(self.open_week), self, optional=True))
        return due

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
        return place, known_safety(self.game, place)

    @property
    def open_week(self) -> int | None:
        """The round that has its Endurance and can still take the other checks. An entry on its last day closes it."""
        week = self.week - 1
        if week < 1 or self.fit_on or len(self.rounds[week]) == len(SKILLS):
            return None
        last_day = self.week_ends(week)
        is_over = self.game.clock.has_passed(last_day, self.game.today) or self.last_logged >= last_day
        return None if is_over and week not in self.under_way else week

    @property
    def under_way(self) -> list[int]:
        """While the replay is paused, the rounds that were added to today. Their other checks may be about to come."""
        game = self.game
        return [week for week, (day, _) in sorted(self.logged.items()) if game.is_paused and day == game.today]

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

    def last_day_of(self, slot: Slot) -> date:
        return self.week_ends(slot.round)

    def may_still_roll(self, slot: Slot) -> bool:
        """A late check can go to its own round, but once a later round has that check, the DM has moved on."""
        later = (checks for week, checks in self.rounds.items() if week > slot.round)
        return self.is_open and not self.fit_on and not any(slot.skill in checks for checks in later)

    def latest_round(self, next_week: int) -> int:
        """The round for a check that is not Endurance, given the first round that lacks Endurance."""
        has_begun = self.week_begins(next_week) <= self.game.today
        return next_week if has_begun or next_week == 1 else next_week - 1

    def gives_way_to(self, result: str) -> bool:
        """Whether a second result of the Mortal Wounds roll replaces this injury."""
        if self.severity == "wounded":
            return True
        return result != "up" and bool(self.fit_on or SEVERITIES.index(result) > SEVERITIES.index(self.severity))

    def round_for(self, checks: dict[str, Check], named: int | None) -> int:
        week = named or self.week
        name = self.bearer.name
        dated = self.game.dated
        if "endurance" in checks and week != self.week:
            raise Refusal(
                f"{name}'s next Endurance check is for week {self.week}, not week {week}",
                "`week` is for a late Heal or Nature check. Log Endurance without it.",
                command="Each week has one, and the weeks are logged in order. This may have been logged already.",
            )
        if self.week_begins(week) > self.game.today:
            if "endurance" in checks or week == 1 or named:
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
                    f"week {week} of {name}'s recovery already has a {self.game.terms.skill(skill)} check",
                    "A round has at most one of each. A second helper can roll `aid` for it. "
                    "To catch up on several weeks, put their lists of rolls in one event.",
                    command=f"A round has at most one of each. A second helper can aid it: {skill}.aid.NAME=ROLL.",
                )
        return week


def challenge_of(character: Character) -> Challenge | None:
    return next((injury for injury in character.injuries if isinstance(injury, Challenge)), None)
