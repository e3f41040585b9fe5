"""Rolls and DCs in words."""

from typing import NamedTuple

from generator.rules.dice.difficulty import DC
from generator.rules.dice.rolls import Modifier, Reason, Result, Rolled, Test
from generator.rules.engine.log import Thrown
from generator.telling.wording import Tone
from generator.words import listed, ordinal, signed, upper_first

TESTS = {
    Test.ENDURANCE: "Endurance",
    Test.HEAL: "Heal",
    Test.NATURE: "Nature",
    Test.AID: "Aid",
    Test.FIRST_AID: "First aid",
    Test.SAVE: "Saving throw",
    Test.DEATH_SAVE: "Death save",
    Test.EXAMINATION: "Mortal Wounds",
}
_THROWN = {
    "endurance": "Endurance",
    "heal": "Heal",
    "nature": "Nature",
    "roll": "this",
    "save": "the saving throw",
    "injury": "the injury",
    "lasts": "how long it lasts",
}
_REASONS = {
    Reason.AID: "aid",
    Reason.FIRST_AID: "first aid",
    Reason.STRONG_PATIENT: "Endurance",
    Reason.TRAINED_EXAMINER: "trained examiner",
    Reason.BLOODIED: "when bloodied",
    Reason.DROPPED: "when dropped",
    Reason.THE_DM: "from the DM",
}
RESULTS: dict[Result, tuple[str, Tone]] = {
    Result.SUCCESS: ("success", "good"),
    Result.FAILURE: ("failure", "bad"),
    Result.NOT_NEEDED: ("not needed", "plain"),
    Result.IMPROVES: ("improves", "good"),
    Result.MAINTAINS: ("maintains", "plain"),
    Result.WORSENS: ("worsens", "bad"),
    Result.NO_EFFECT: ("no effect", "plain"),
    Result.DEAD: ("dead", "bad"),
    Result.GRIEVOUS: ("grievously wounded", "bad"),
    Result.SERIOUS: ("seriously wounded", "bad"),
    Result.WOUNDED: ("wounded", "bad"),
    Result.UP: ("up at 1 hp", "good"),
}


class ToldRoll(NamedTuple):
    label: str
    by: str | None
    arithmetic: str
    against: str
    result: str
    tone: Tone
    aid: tuple["ToldRoll", ...]

    def __str__(self) -> str:
        by = f" ({self.by})" if self.by else ""
        return f"{self.label}{by}: {self.arithmetic} {self.against}".rstrip() + f", {self.result}"


def tone_of(result: Result) -> Tone:
    return RESULTS[result][1]


def dc_text(dc: DC) -> str:
    return f"DC {dc.value} to {dc.aim.value}" if dc.aim else f"DC {dc.value}"


def dcs_text(dcs: tuple[DC, ...]) -> str:
    return ", ".join(map(dc_text, dcs))


def _reason(modifier: Modifier) -> str:
    return f"{ordinal(modifier.nth)} drop" if modifier.reason is Reason.LATER_DROP else _REASONS[modifier.reason]


def _arithmetic(rolled: Rolled) -> str:
    if rolled.roll.verdict:
        return rolled.roll.verdict.value
    first, *others = rolled.roll.terms
    added = [(term, "") for term in others] + [(modifier.amount, _reason(modifier)) for modifier in rolled.modifiers]
    steps = "".join(f" {'−' if amount < 0 else '+'} {abs(amount)} {reason}".rstrip() for amount, reason in added)
    return f"{first}{steps} = {rolled.total}" if steps else str(first)


def _result(rolled: Rolled) -> tuple[str, Tone]:
    if rolled.result is not Result.HELPS:
        return RESULTS[rolled.result]
    if not rolled.gives:
        return "no help", "plain"
    gives = signed(rolled.gives) if rolled.test is Test.AID else f"{signed(rolled.gives)} to Heal"
    return gives, "good" if rolled.gives > 0 else "plain"


def tell_roll(rolled: Rolled) -> ToldRoll:
    label = TESTS[rolled.test]
    if rolled.skill:
        label += f" with {upper_first(rolled.skill)}"
    against = f"against {dcs_text(rolled.dcs)}" if rolled.dcs else ""
    return ToldRoll(label, rolled.by, _arithmetic(rolled), against, *_result(rolled), tuple(map(tell_roll, rolled.aid)))


def thrown_text(thrown: tuple[Thrown, ...]) -> str:
    """Says which dice the program threw. A helper's name in `rolled` is as it was typed, so it is never shown."""
    if not thrown:
        return ""
    names = (f"the aid to {_THROWN[field]}" if aider else _THROWN[field] for field, aider in thrown)
    return f"Bloodied rolled the dice for {listed(dict.fromkeys(names))}."
