"""Rolls as they are logged, and the arithmetic that the house rules add to them."""

from enum import Enum
from typing import Literal, NamedTuple

from generator.rules.difficulty import DC

D20 = range(1, 21)
SAVE = DC(10, "a saving throw")

Tone = Literal["good", "bad", "plain"]


class Verdict(Enum):
    """What the DM writes when the dice weren't kept."""

    PASSED = "passed"
    MAINTAINED = "maintained"
    FAILED = "failed"


class Roll(NamedTuple):
    terms: tuple[int, ...] = ()
    verdict: Verdict | None = None

    def meets(self, dc: int, bonus: int = 0) -> bool:
        if self.verdict:
            return self.verdict is Verdict.PASSED
        return sum(self.terms) + bonus >= dc


class Modifier(NamedTuple):
    amount: int
    reason: str


def total(modifiers: tuple[Modifier, ...]) -> int:
    return sum(modifier.amount for modifier in modifiers)


class Rolled(NamedTuple):
    """One roll and all that decided it."""

    label: str
    by: str | None
    roll: Roll
    modifiers: tuple[Modifier, ...]
    dcs: tuple[DC, ...]
    result: str
    tone: Tone
    aid: tuple["Rolled", ...] = ()

    @property
    def arithmetic(self) -> str:
        if self.roll.verdict:
            return self.roll.verdict.value
        first, *others = self.roll.terms
        added = [*(Modifier(term, "") for term in others), *self.modifiers]
        steps = "".join(f" {'−' if n < 0 else '+'} {abs(n)} {reason}".rstrip() for n, reason in added)
        return f"{first}{steps} = {sum(self.roll.terms) + total(self.modifiers)}" if steps else str(first)

    @property
    def against(self) -> str:
        return f"against {', '.join(map(str, self.dcs))}" if self.dcs else ""

    def __str__(self) -> str:
        by = f" ({self.by})" if self.by else ""
        return f"{self.label}{by}: {self.arithmetic} {self.against}".rstrip() + f", {self.result}"


def judged(
    label: str,
    by: str | None,
    roll: Roll,
    dc: DC,
    modifiers: tuple[Modifier, ...] = (),
    aid: tuple[Rolled, ...] = (),
) -> Rolled:
    if roll.meets(dc.value, total(modifiers)):
        return Rolled(label, by, roll, modifiers, (dc,), "success", "good", aid)
    return Rolled(label, by, roll, modifiers, (dc,), "failure", "bad", aid)
