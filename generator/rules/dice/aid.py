"""Aid Another, and the chance of a check with it."""

from collections import Counter
from enum import Enum
from fractions import Fraction
from functools import lru_cache

from generator.rules.dice.rolls import D20, Roll

MOST_HELPERS = 4


class AidRule(Enum):
    PHB = "phb"
    ERRATA = "errata"

    def dc(self, level: int) -> int:
        return 10 if self is AidRule.PHB else 10 + level // 2

    @property
    def on_success(self) -> int:
        return 2

    @property
    def on_failure(self) -> int:
        return 0 if self is AidRule.PHB else -1

    def bonus(self, level: int, roll: Roll) -> int:
        return self.on_success if roll.meets(self.dc(level)) else self.on_failure


@lru_cache(maxsize=4096)
def bonuses(rule: AidRule, aiders: tuple[tuple[int, int], ...]) -> Counter[int]:
    """How many of the aiders' combined throws give each bonus. An aider is a modifier and a level."""
    if not aiders:
        return Counter({0: 1})
    skill, level = aiders[-1]
    ways: Counter[int] = Counter()
    for added, faces in Counter(rule.bonus(level, Roll((face, skill))) for face in D20).items():
        for bonus, count in bonuses(rule, aiders[:-1]).items():
            ways[bonus + added] += count * faces
    return ways


@lru_cache(maxsize=1024)
def _faces(modifier: int, dc: int) -> int:
    return sum(Roll((face, modifier)).meets(dc) for face in D20)


def success_chance(modifier: int, dc: int, aid: Counter[int]) -> Fraction:
    ways = sum(count * _faces(modifier + bonus, dc) for bonus, count in aid.items())
    return Fraction(ways, aid.total() * len(D20))
