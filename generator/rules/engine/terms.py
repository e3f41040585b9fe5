"""A table's own coins, and its names for the three skills. They hold for the whole campaign."""

import re
from collections.abc import Callable, Mapping
from types import MappingProxyType
from typing import NamedTuple

_UNCOUNTED = ("gold", "silver", "copper", "platinum", "electrum", "bronze", "brass", "iron", "steel", "pence")


def plural_of_coin(name: str) -> str:
    """An abbreviation or a metal has none, and we don't guess at a word that is not English."""
    last = name.casefold().rpartition(" ")[2]
    if len(name) <= 2 or last in _UNCOUNTED or not name.isascii() or not re.search("[a-rt-wy]$", last):
        return name
    if re.search("[^aeiou]y$", last):
        return f"{name[:-1]}ies"
    return f"{name}es" if last.endswith(("ch", "sh")) else f"{name}s"


class Coins(NamedTuple):
    """Each is worth so many of the smallest."""

    named: tuple[tuple[str, int], ...]  # The main coin first. Amounts are shown in it and in those below it.
    others: tuple[tuple[str, int], ...] = ()  # These can only be typed.

    @property
    def main(self) -> str:
        return self.named[0][0]

    @property
    def smallest(self) -> str:
        return min(self.named, key=lambda coin: coin[1])[0]

    def text(
        self, amount: int, digits: Callable[[int], str] = "{:,}".format, plural: Callable[[str], str] = plural_of_coin
    ) -> str:
        """Such as "3 gp 5 sp"."""
        left = abs(amount)
        parts = []
        for name, worth in sorted(self.named, key=lambda coin: -coin[1]):
            if worth <= min(left, self.named[0][1]):
                count, left = divmod(left, worth)
                parts.append(f"{digits(count)} {name if count == 1 else plural(name)}")
        whole = " ".join(parts) or f"0 {plural(self.main)}"
        return f"−{whole}" if amount < 0 else whole


_COMMON_COINS = (("gp", 100), ("sp", 10), ("cp", 1))
_METALS = (("gold", 100), ("silver", 10), ("copper", 1))
COINS = {
    "4e": Coins(_COMMON_COINS, (*_METALS, ("pp", 10_000), ("platinum", 10_000), ("ad", 1_000_000))),
    "5e": Coins(_COMMON_COINS, (*_METALS, ("pp", 1000), ("platinum", 1000), ("ep", 50), ("electrum", 50))),
}


class Terms(NamedTuple):
    coins: Coins = COINS["4e"]
    skill_names: Mapping[str, str] = MappingProxyType({})  # By our own word, for those that the table renames.

    def money(self, amount: int) -> str:
        return self.coins.text(amount)

    def skill(self, ours: str) -> str:
        """A skill's name as it is shown."""
        return self.skill_names.get(ours) or ours.title()

    def skill_key(self, ours: str) -> str:
        """A skill as a key of an event. Any other key is given back as it is."""
        return "_".join(re.split(r"[\s_-]+", self.skill_names[ours].casefold())) if ours in self.skill_names else ours

    def our_key(self, key: str) -> str:
        """The reverse of `skill_key`."""
        return next((ours for ours in self.skill_names if self.skill_key(ours) == key), key)

    def our_skill(self, typed: str) -> str:
        """A skill as the sheets have it, from any name for it."""
        return next(
            (ours for ours, name in self.skill_names.items() if name.casefold() == typed.casefold()), typed.casefold()
        )
