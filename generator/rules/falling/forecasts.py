"""What a fall would mean under Mortal Wounds: the chance of each result, and of living through the recovery."""

from collections import Counter
from fractions import Fraction
from typing import NamedTuple

from generator.rules.dice.difficulty import Safety
from generator.rules.dice.rolls import D20, Result
from generator.rules.engine.character import Character
from generator.rules.engine.game import Game
from generator.rules.engine.ruleset import Rules
from generator.rules.falling.examination import result_of
from generator.rules.injuries.checks import Care
from generator.rules.injuries.plans import chances_of, weekly_chances
from generator.rules.injuries.rounds import challenge_of
from generator.rules.injuries.tally import NO_CHALLENGE, Tally, forecast

WORST_FIRST = (Result.DEAD, Result.GRIEVOUS, Result.SERIOUS, Result.WOUNDED, Result.UP)


class Branch(NamedTuple):
    chance: Fraction
    survive: Fraction  # Given this result.
    mean_weeks: Fraction | None


class Fall(NamedTuple):
    branches: dict[Result, Branch]

    @property
    def survive(self) -> Fraction:
        return sum((branch.chance * branch.survive for branch in self.branches.values()), Fraction())

    @property
    def die_in_recovery(self) -> Fraction:
        return 1 - self.survive - self.branches[Result.DEAD].chance

    @property
    def mean_weeks(self) -> Fraction | None:
        """The mean weeks out, for one who lives."""
        weeks = (branch.chance * branch.survive * (branch.mean_weeks or 0) for branch in self.branches.values())
        return sum(weeks, Fraction()) / self.survive if self.survive else None


def result_chances(rules: Rules, bonus: int) -> dict[Result, Fraction]:
    faces = Counter(result_of(rules, face + bonus) for face in D20)
    return {result: Fraction(faces[result], len(D20)) for result in WORST_FIRST}


def fall_of(game: Game, character: Character, bonus: int, care: Care, safety: Safety) -> Fall:
    old = challenge_of(character)
    branches: dict[Result, Branch] = {}
    for result, chance in result_chances(game.rules, bonus).items():
        if result is Result.DEAD:
            branches[result] = Branch(chance, Fraction(), None)
            continue
        if old and not old.gives_way_to(result.value):
            recovery = chances_of(old, care, safety)
        elif result is Result.UP:
            recovery = NO_CHALLENGE
        else:
            tally = Tally(getattr(game.rules.successes, result.value), game.rules.fatal_failures)
            recovery = forecast(tally, weekly_chances(game, character, care, safety))
        branches[result] = Branch(chance, recovery.survive, recovery.mean_weeks)
    return Fall(branches)
