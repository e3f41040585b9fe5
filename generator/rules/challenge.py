"""The weekly skill challenge of Mortal Wounds: its tallies, its calendar and its exact odds."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date, timedelta
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from generator.rules.difficulty import DC, DCTable, Difficulty, Safety
from generator.rules.log import Check
from generator.rules.state import Injury

SKILLS = ("endurance", "heal", "nature")  # In the order in which they count.
FATAL_FAILURES = 3
NEEDED = {"wounded": 4, "serious": 6, "grievous": 8}
LABELS = {"wounded": "Wounded", "serious": "Seriously wounded", "grievous": "Grievously wounded"}
DIFFICULTY = {Safety.UNSAFE: Difficulty.HARD, Safety.CAMP: Difficulty.MODERATE, Safety.POINT_OF_LIGHT: Difficulty.EASY}


def recovery_dc(table: DCTable, safety: Safety, level: int) -> DC:
    return table.dc(DIFFICULTY[safety], level)


class Tally(NamedTuple):
    needed: int
    successes: int = 0
    failures: int = 0

    @property
    def won(self) -> bool:
        return self.successes >= self.needed

    @property
    def lost(self) -> bool:
        return self.failures >= FATAL_FAILURES

    def after(self, success: bool) -> "Tally":
        """The one step that both the replay and the odds take."""
        return Tally(self.needed, self.successes + success, self.failures + (not success))

    def __str__(self) -> str:
        return f"{self.successes} of {self.needed} successes, {self.failures} of {FATAL_FAILURES} failures"


@dataclass
class Challenge(Injury):
    result: str
    since: date
    tally: Tally
    rounds: dict[int, dict[str, Check]] = field(default_factory=dict)
    week: int = 1  # The first round that lacks Endurance.
    fit_on: date | None = None
    last_logged: date = date.min

    @property
    def severity(self) -> str:
        return self.result

    @property
    def label(self) -> str:
        return LABELS[self.severity]

    def facts(self) -> dict[str, object]:
        return {"successes": self.tally.successes, "needed": self.tally.needed, "failures": self.tally.failures}

    def begins(self, week: int) -> date:
        return self.since + timedelta(7 * week - 6)

    def due(self, week: int) -> date:
        return self.since + timedelta(7 * week)

    def open_week(self, today: date) -> int | None:
        """The round that has its Endurance and can still take the other checks. An entry on its last day closes it."""
        week = self.week - 1
        if week < 1 or self.fit_on or len(self.rounds[week]) == len(SKILLS):
            return None
        return week if max(today, self.last_logged + timedelta(1)) <= self.due(week) else None

    def next_round(self, today: date, skills: Iterable[str] = SKILLS) -> tuple[int, frozenset[str]]:
        """The first round in which one of these checks can be made, and those that it has already."""
        week = self.open_week(today)
        if week is None or self.rounds[week].keys() >= set(skills):
            week = self.week
        return week, frozenset(self.rounds.get(week, ()))

    def earliest_return(self, today: date) -> date:
        """The day on which the patient is fit if all three checks succeed every week."""
        if self.fit_on:
            return self.fit_on
        week, _ = self.next_round(today)
        wanted = self.tally.needed - self.tally.successes
        while (wanted := wanted - len(SKILLS) + len(self.rounds.get(week, ()))) > 0:
            week += 1
        return max(self.due(week), today)


class Forecast(NamedTuple):
    """The chance that the challenge is won, and that it is lost, in each of the rounds to come."""

    won: tuple[Fraction, ...]
    lost: tuple[Fraction, ...]
    survive: Fraction
    mean_weeks: Fraction | None


NO_CHALLENGE = Forecast((), (), Fraction(1), Fraction())


@lru_cache(maxsize=4096)
def forecast(tally: Tally, chances: tuple[tuple[str, Fraction], ...], made: frozenset[str]) -> Forecast:
    """`chances` has each check of a week, in order. Those in `made` are left out of the first round."""
    undecided = {tally: Fraction(1)}
    won: list[Fraction] = []
    lost: list[Fraction] = []
    while undecided:
        won.append(Fraction())
        lost.append(Fraction())
        for skill, chance in chances:
            if len(won) == 1 and skill in made:
                continue
            reached: defaultdict[Tally, Fraction] = defaultdict(Fraction)
            for success, odds in ((True, chance), (False, 1 - chance)):
                for before, p in undecided.items() if odds else ():
                    reached[before.after(success)] += p * odds
            won[-1] += sum(p for after, p in reached.items() if after.won)
            lost[-1] += sum(p for after, p in reached.items() if after.lost)
            undecided = {after: p for after, p in reached.items() if not (after.won or after.lost)}
    survive = sum(won, Fraction())
    weeks = sum((week * p for week, p in enumerate(won, 1)), Fraction())
    return Forecast(tuple(won), tuple(lost), survive, weeks / survive if survive else None)
