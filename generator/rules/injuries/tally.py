"""A skill challenge's tally, and the exact odds from it."""

from collections import defaultdict
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple


class Tally(NamedTuple):
    needed: int
    fatal: int
    successes: int = 0
    failures: int = 0

    @property
    def won(self) -> bool:
        return self.successes >= self.needed

    @property
    def lost(self) -> bool:
        return self.failures >= self.fatal

    @property
    def most_checks_left(self) -> int:
        return self.needed - self.successes + self.fatal - self.failures - 1

    def after(self, success: bool) -> "Tally":
        """The one step that both the replay and the odds take."""
        if success:
            return Tally(self.needed, self.fatal, self.successes + 1, self.failures)
        return Tally(self.needed, self.fatal, self.successes, self.failures + 1)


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
