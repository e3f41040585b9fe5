"""Stretches of time: how often a track is checked, and how long a condition lasts."""

import re

from generator.reading.headers.dice import SUM_OF_DICE, dice_in
from generator.reading.headers.nodes import Node, word
from generator.reading.headers.values import refuse_unrolled, scalar, whole, with_plain_signs
from generator.rules.engine.log import Lasts, Period, RolledLasts

_UNIT = r"(?:extended |long )?(?P<unit>day|week|fortnight|month|rest|night)s?"
_STRETCH = re.compile(rf"(?:(?P<count>\d{{1,9}}) ?|an? |one )?{_UNIT}", re.A)
_ROLLED = re.compile(rf"(?P<dice>{SUM_OF_DICE}) ?{_UNIT}", re.A)
_DAYS = {"day": 1, "week": 7, "fortnight": 14, "month": 30}
_LONGEST = {"day": 3640, "week": 520, "fortnight": 260, "month": 120, "rest": 366, "night": 366}
_WORDS = {
    **dict.fromkeys(("forever", "for_ever", "permanent", "permanently"), Lasts(forever=True)),
    **dict.fromkeys(("until_cured", "until_healed"), Lasts()),
    **dict.fromkeys(("encounter", "the_encounter", "an_encounter", "1_encounter"), Lasts(encounter=True)),
}
_HOW = "Write 3 days, 2 weeks, 1 month, 4 rests, encounter, until cured or forever."


def _times(count: int, unit: str) -> Period:
    return Period(days=count * _DAYS[unit]) if unit in _DAYS else Period(rests=count)


def _stretch(node: Node) -> Period | None:
    """A period such as "3 days", "week" or "2 rests"."""
    found = _STRETCH.fullmatch(scalar(node).lower())
    if not found:
        return None
    count = int(found["count"] or 1)
    unit = found["unit"]
    if not 1 <= count <= _LONGEST[unit]:
        raise node.refusal(f"`{node.key}` can't be {count:,} {unit}s", f"It runs from 1 to {_LONGEST[unit]:,}.")
    return _times(count, unit)


def period(node: Node) -> Period:
    typed = word(scalar(node))
    if typed in ("short_rest", "short"):
        return Period(rests=1, short_rests=True)
    if stretch := _stretch(node):
        return stretch
    if re.search("[a-z]", typed):
        remedy = "Write a number of extended rests, or short rest, 3 days, week or 2 weeks."
        raise node.refusal(f'`{node.key}` can\'t be "{scalar(node)}"', remedy)
    return Period(rests=whole(node, range(1, _LONGEST["rest"] + 1)))


def _fixed(node: Node, remedy: str) -> Lasts:
    typed = word(scalar(node))
    refuse_unrolled(node, typed)
    if typed in _WORDS:
        return _WORDS[typed]
    if stretch := _stretch(node):
        return Lasts(stretch.days, stretch.rests)
    raise node.refusal(f'`{node.key}` can\'t be "{scalar(node)}"', remedy)


def lasts_in_event(node: Node) -> Lasts | int:
    """A number, or a sum, is what the dice in the injury's file came to."""
    typed = with_plain_signs(scalar(node)).replace(" ", "")
    if re.fullmatch(r"\d{1,6}(?:[-+]\d{1,6}){0,40}", typed, re.A):
        total = sum(map(int, re.findall(r"[-+]?\d+", typed)))
        return whole(node.with_value(str(total)), range(1, max(_LONGEST.values()) + 1))
    return _fixed(node, f"{_HOW} If dice decide, give what they came to.")


def lasts_in_file(node: Node) -> Lasts | RolledLasts:
    found = _ROLLED.fullmatch(with_plain_signs(scalar(node)).lower())
    if not found or "d" not in found["dice"]:
        return _fixed(node, f"{_HOW} The number may be dice, as in 2d4 weeks.")
    dice = dice_in(node, found["dice"])
    unit = found["unit"]
    if dice.totals[0] < 1 or dice.totals[-1] > _LONGEST[unit]:
        made = f"from {dice.totals[0]:,} to {dice.totals[-1]:,} {unit}s"
        raise node.refusal(f"{dice} can make {made}", f"A time runs from 1 to {_LONGEST[unit]:,} {unit}s.")
    one = _times(1, unit)
    return RolledLasts(dice, Lasts(one.days, one.rests), unit, _LONGEST[unit])
