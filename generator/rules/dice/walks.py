"""The exact solution of a recovery that can wander."""

from collections.abc import Callable, Hashable, Mapping
from fractions import Fraction
from typing import Generic, TypeVar

StateT = TypeVar("StateT", bound=Hashable)


class Walk(Generic[StateT]):
    """A recovery as a Markov chain, solved in fractions.

    `step` gives the chance of each next state, where None is the cure, and nothing for a state with no more checks.
    """

    def __init__(self, start: StateT, step: Callable[[StateT], Mapping[StateT | None, Fraction]]) -> None:
        self.start = start
        self.moves: dict[StateT, Mapping[StateT | None, Fraction]] = {}
        waiting = [start]
        while waiting:
            state = waiting.pop()
            if state not in self.moves:
                self.moves[state] = step(state)
                waiting += [after for after in self.moves[state] if after is not None]
        # States that can never reach the cure would make the equations singular.
        self.hopeful: list[StateT] = []
        while found := [
            state
            for state, moves in self.moves.items()
            if state not in self.hopeful and any(after is None or after in self.hopeful for after in moves)
        ]:
            self.hopeful += found
        self.cure = self._solve({state: self.moves[state].get(None, Fraction()) for state in self.hopeful})
        # The number of checks, counted only on the ways that end in the cure.
        self.checks = self._solve(self.cure)

    @property
    def cured(self) -> Fraction:
        return self.cure.get(self.start, Fraction())

    @property
    def mean_checks(self) -> Fraction | None:
        return self.checks[self.start] / self.cured if self.cured else None

    def mean_rests(self, owed: int, every: int, rested: int) -> Fraction | None:
        """Rests still to come, given a cure: owed checks need none, and `rested` count towards the next."""
        if not self.cured:
            return None
        chances = {self.start: Fraction(1)}
        for _ in range(owed):
            chances = {
                state: sum((p * self.moves[before].get(state, 0) for before, p in chances.items()), Fraction())
                for state in self.hopeful
            }
        rests = (p * (every * self.checks[state] - rested * self.cure[state]) for state, p in chances.items())
        return sum(rests, Fraction()) / self.cured

    def _solve(self, gain: dict[StateT, Fraction]) -> dict[StateT, Fraction]:
        """The x for which x = gain + moves · x, by Gauss-Jordan elimination."""
        states = self.hopeful
        # Each state has a row of (identity - moves) · x = gain, with its gain as the last cell.
        rows = [[Fraction(a == b) - self.moves[a].get(b, 0) for b in states] + [gain[a]] for a in states]
        for i in range(len(rows)):
            # Scale row i so that its own cell is 1. That cell is never 0, since every state can reach the cure.
            rows[i] = [cell / rows[i][i] for cell in rows[i]]
            # Take a multiple of it from each other row, to clear column i.
            for j, row in enumerate(rows):
                if j != i and row[i]:
                    rows[j] = [cell - row[i] * pivot for cell, pivot in zip(row, rows[i], strict=True)]
        # What is left is identity · x = the last column.
        return {state: row[-1] for state, row in zip(states, rows, strict=True)}
