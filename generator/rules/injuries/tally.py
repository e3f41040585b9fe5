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

    @property
    def fewest_checks_left(self) -> int:
        return min(self.needed - self.successes, self.fatal - self.failures)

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
def forecast(tally: Tally, chances: tuple[Fraction, ...], first: tuple[tuple[Fraction, ...], ...] = ()) -> Forecast:
    """`chances` has each check of a week, in order. `first` has the checks that are left of rounds already begun.

    It counts ways out of a common number of throws, since whole numbers are many times quicker than fractions.
    """
    undecided = {tally: 1}
    throws = 1
    won: list[Fraction] = []
    lost: list[Fraction] = []
    while undecided:
        checks = first[len(won)] if len(won) < len(first) else chances
        wins = losses = 0
        for chance in checks:
            good, faces = chance.as_integer_ratio()
            reached: defaultdict[Tally, int] = defaultdict(int)
            for before, count in undecided.items():
                if good:
                    reached[before.after(True)] += count * good
                if good < faces:
                    reached[before.after(False)] += count * (faces - good)
            throws *= faces
            wins *= faces
            losses *= faces
            undecided = {}
            for after, count in reached.items():
                if after.won:
                    wins += count
                elif after.lost:
                    losses += count
                else:
                    undecided[after] = count
        won.append(Fraction(wins, throws))
        lost.append(Fraction(losses, throws))
    survive = sum(won, Fraction())
    weeks = sum((week * p for week, p in enumerate(won, 1)), Fraction())
    return Forecast(tuple(won), tuple(lost), survive, weeks / survive if survive else None)
