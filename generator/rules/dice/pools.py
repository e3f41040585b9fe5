"""Dice other than the d20: a sum such as 2d6+1, and the exact chance of each total."""

from functools import lru_cache
from itertools import accumulate
from math import prod
from operator import sub
from typing import NamedTuple

from generator.problems import Refusal

MOST_DICE = 20
MOST_FACES = 1000


class Dice(NamedTuple):
    faces: tuple[int, ...]  # Of each die, the largest first.
    added: int = 0

    def __str__(self) -> str:
        counts = {faces: self.faces.count(faces) for faces in self.faces}
        dice = "+".join(f"{count}d{faces}" for faces, count in counts.items())
        return f"{dice}{self.added:+}" if self.added else dice

    @property
    def totals(self) -> range:
        return range(len(self.faces) + self.added, sum(self.faces) + self.added + 1)

    @property
    def throws(self) -> int:
        """How many ways they can fall."""
        return prod(self.faces)

    def ways_up_to(self, totals: list[int]) -> list[int]:
        """For each total, how many of the throws make it or less."""
        running = running_ways(self.faces)
        lowest = self.totals[0]
        highest = self.totals[-1]
        return [running[min(total, highest) - lowest] if total >= lowest else 0 for total in totals]


@lru_cache(maxsize=64)
def running_ways(dice: tuple[int, ...]) -> list[int]:
    """For each total from the lowest up, the number of throws that make it or less."""
    running = [1]
    for faces in sorted(dice):
        # One more die makes a total from any of the `faces` totals below it, and so that is a difference of two sums.
        longer = running + [running[-1]] * (faces - 1)
        running = list(accumulate(map(sub, longer, [0] * faces + longer)))
    return running


class Throw(NamedTuple):
    """What some dice showed: their total, or each of them."""

    terms: tuple[int, ...]
    pasted: Dice | None = None  # The dice that a bot said it threw.

    def refuse_unless_made_by(self, dice: Dice) -> None:
        total = sum(self.terms)
        typed = "".join(f"{term:+}" for term in self.terms).removeprefix("+")
        if self.pasted and self.pasted != dice:
            raise Refusal(f"this is a roll of {self.pasted}, and the table takes {dice}", field=("roll",))
        if total not in dice.totals or not (self.pasted or self._fits_each(dice)):
            possible = f"from {dice.totals[0]:,} to {dice.totals[-1]:,}"
            remedy = f"Give what {dice} came to, {possible}. A modifier of your own goes under `bonus`."
            if dice.added:
                remedy += f" The {dice.added:+} is a part of the dice, so count it in."
            raise Refusal(f"{dice} can't make {typed}", remedy, field=("roll",))

    def _fits_each(self, dice: Dice) -> bool:
        shown = list(self.terms)
        if len(shown) == 1:
            return True
        # With no such last term, nothing would say whether the number that the dice add was meant to be in the sum.
        if dice.added and (len(shown) == len(dice.faces) or shown.pop() != dice.added):
            return False
        if dice.faces == (100,) and len(shown) == 2:
            return shown[0] % 10 == 0 and 0 <= shown[1] <= 10  # The tens and the units.
        if len(shown) == len(dice.faces):
            return all(1 <= face <= faces for face, faces in zip(sorted(shown, reverse=True), dice.faces, strict=True))
        return len(shown) < len(dice.faces) and min(shown) > 0
