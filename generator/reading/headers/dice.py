"""Dice as people write them, what they showed, and the totals that one row of a table is for."""

import re

from generator.problems import Refusal
from generator.reading.headers.nodes import Node
from generator.reading.headers.values import refuse_unrolled, scalar, with_plain_signs
from generator.rules.dice.pools import MOST_DICE, MOST_FACES, Dice, Throw
from generator.rules.engine.log import OPEN_END, Band

_TERM = r"(?:\d{0,9}d(?:\d{1,9}|%)|\d{1,9})"
SUM_OF_DICE = rf"{_TERM}(?: ?[-+] ?{_TERM}){{0,60}}"
_NUMBER = r"-?\d{1,6}"
_SUM = r"-?\d{1,6}(?:[-+]\d{1,6}){0,40}"
LARGEST_ADDED = 1000


def dice_in(node: Node, typed: str) -> Dice:
    """`typed` is in lower case. Raises Refusal for anything but dice within the limits."""
    if not re.fullmatch(SUM_OF_DICE, typed, re.A) or "d" not in typed or re.search(r"- ?\d*d", typed):
        raise node.refusal(f'"{typed}" is not a sum of dice', "Write 2d6, d20, d% or 1d8+1d4+2.")
    faces: list[int] = []
    added = 0
    for term in re.findall(rf"[-+]?{_TERM}", typed.replace(" ", ""), re.A):
        count, has_dice, sides = term.removeprefix("+").partition("d")
        if not has_dice:
            added += int(count)
            continue
        each = 100 if sides == "%" else int(sides)
        if not (1 <= int(count or 1) <= MOST_DICE - len(faces) and 1 <= each <= MOST_FACES):
            remedy = f"Use from 1 to {MOST_DICE} dice, each with from 1 to {MOST_FACES:,} faces."
            raise node.refusal(f"{typed} is past the limits for dice", remedy)
        faces += [each] * int(count or 1)
    if abs(added) > LARGEST_ADDED:
        raise node.refusal(f"{typed} is past the limits for dice", f"Add or take away at most {LARGEST_ADDED:,}.")
    return Dice(tuple(sorted(faces, reverse=True)), added)


def dice(node: Node) -> Dice:
    return dice_in(node, with_plain_signs(scalar(node)).lower())


def throw(node: Node) -> Throw:
    """A total, a sum, or a roll as Avrae or Foundry reports it."""
    typed = with_plain_signs(scalar(node))
    refuse_unrolled(node, typed)
    bare = re.sub(r"[\s*`_]", "", typed).lower().replace("+-", "-")
    opening, *results = bare.split("=")
    pasted = None
    if bare == "00":
        return Throw((_total(bare),))
    if re.search(r"d[\d%]", opening):
        pasted = dice_in(node, re.sub(r"\([\d,]*\)", "", opening))
        # Avrae has what each die showed in brackets after it, and Foundry after the first =.
        shown = re.sub(r"\d*d(?:\d+|%)\(([\d,]+)\)", lambda die: die[1].replace(",", "+"), opening)
        sums = results if "d" in shown else [shown, *results]
    else:
        sums = [opening, *results]
    if not sums or not all(re.fullmatch(_SUM, it, re.A) for it in sums):
        raise node.refusal(f'"{typed}" does not say what the dice showed', "Write their total (7), or a sum (3+4).")
    terms, *totals = (tuple(map(int, re.findall(r"[-+]?\d+", it))) for it in sums)
    for total in totals:
        if sum(total) != sum(terms):
            raise node.refusal(f"{sums[0]} makes {sum(terms)}, not {sum(total)}", "Correct the sum.")
    return Throw(terms, pasted)


def band(node: Node) -> Band:
    typed = with_plain_signs(scalar(node)).lower().replace("—", "-")
    if found := re.fullmatch(rf"({_NUMBER}) or (?:less|lower|below|under)|(?:≤|<=) ?({_NUMBER})", typed, re.A):
        return Band(-OPEN_END, _total(found[1] or found[2]))
    if found := re.fullmatch(rf"({_NUMBER})(?: ?\+| or (?:more|higher|above|over))|(?:≥|>=) ?({_NUMBER})", typed, re.A):
        return Band(_total(found[1] or found[2]), OPEN_END)
    found = re.fullmatch(rf"({_NUMBER})(?: ?(?:-|to|\.\.) ?({_NUMBER}))?", typed, re.A)
    if not found:
        raise node.refusal(f'"{typed}" is no range of totals', "Write 7, 3-5, -5 to 0, 2 or less, 12+ or 12 or more.")
    first = _total(found[1])
    last = _total(found[2] or found[1])
    if last < first:
        raise Refusal(f'the range "{typed}" runs backwards', "Write the lower number first.", line=node.line)
    return Band(first, last)


def _total(typed: str) -> int:
    """Percentile dice show 100 as 00."""
    return 100 if typed == "00" else int(typed)
