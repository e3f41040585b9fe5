"""Rolls and DCs in words."""

from typing import NamedTuple

from generator.rules.dice.difficulty import DC
from generator.rules.dice.rolls import Modifier, Reason, Result, Rolled, Test
from generator.rules.engine.log import Thrown
from generator.rules.engine.terms import Terms
from generator.telling.wording import Tone
from generator.words import counted, listed, ordinal, signed, upper_first

TESTS = {
    Test.AID: "Aid",
    Test.FIRST_AID: "First aid",
    Test.SAVE: "Saving throw",
    Test.DEATH_SAVE: "Death save",
    Test.EXAMINATION: "Mortal Wounds",
    Test.TABLE: "Injury table",
}
_THROWN = {
    "roll": "this",
    "save": "the saving throw",
    "injury": "the injury",
    "lasts": "how long it lasts",
}
_REASONS = {
    Reason.AID: "aid",
    Reason.FIRST_AID: "first aid",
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


def name_of_test(test: Test, terms: Terms) -> str:
    return TESTS.get(test) or terms.skill(test.value)


def _reason(modifier: Modifier, terms: Terms) -> str:
    if modifier.reason is Reason.STRONG_PATIENT:
        return terms.skill("endurance")
    if modifier.reason is Reason.INJURIES:
        return f"for {counted(modifier.nth, 'injury', 'injuries')}"
    if modifier.reason is Reason.BELOW_ZERO:
        return f"for {modifier.nth} hp below 0"
    return f"{ordinal(modifier.nth)} drop" if modifier.reason is Reason.LATER_DROP else _REASONS[modifier.reason]


def _arithmetic(rolled: Rolled, terms: Terms) -> str:
    if rolled.roll.verdict:
        return rolled.roll.verdict.value
    first, *others = rolled.roll.terms
    added = [(term, "") for term in others]
    added += [(modifier.amount, _reason(modifier, terms)) for modifier in rolled.modifiers]
    steps = "".join(f" {'−' if amount < 0 else '+'} {abs(amount)} {reason}".rstrip() for amount, reason in added)
    return f"{first}{steps} = {rolled.total}" if steps else str(first)


def _result(rolled: Rolled, terms: Terms) -> tuple[str, Tone]:
    if rolled.result is Result.ROW:
        return rolled.row, "plain"
    if rolled.result is not Result.HELPS:
        return RESULTS[rolled.result]
    if not rolled.gives:
        return "no help", "plain"
    gives = signed(rolled.gives) if rolled.test is Test.AID else f"{signed(rolled.gives)} to {terms.skill('heal')}"
    return gives, "good" if rolled.gives > 0 else "plain"


def tell_roll(rolled: Rolled, terms: Terms) -> ToldRoll:
    label = rolled.table or name_of_test(rolled.test, terms)
    if rolled.skill:
        label += f" with {terms.skill_names.get(rolled.skill.casefold()) or upper_first(rolled.skill)}"
    against = f"against {dcs_text(rolled.dcs)}" if rolled.dcs else ""
    aid = tuple(tell_roll(it, terms) for it in rolled.aid)
    return ToldRoll(label, rolled.by, _arithmetic(rolled, terms), against, *_result(rolled, terms), aid)


def thrown_text(thrown: tuple[Thrown, ...], terms: Terms) -> str:
    """Says which dice the program threw. A helper's name in `rolled` is as it was typed, so it is never shown."""
    if not thrown:
        return ""
    names = []
    for field, aider in thrown:
        name = _THROWN.get(field) or terms.skill(field)
        names.append(f"the aid to {name}" if aider else name)
    return f"Bloodied rolled the dice for {listed(dict.fromkeys(names))}."
