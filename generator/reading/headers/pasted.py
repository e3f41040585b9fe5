"""A roll as a dice bot reports it: Avrae's `1d20 (12) + 7 = 19`, or Foundry's `1d20 + 7 = 12 + 7 = 19`."""

import re

from generator.problems import Refusal
from generator.rules.dice.rolls import D20

DICE = r"\d{0,3}[dD](?:\d|%)"
_MODIFIERS = r"(?:[-+]\d{1,3}){0,9}"
_AVRAE = rf"1?d20\((?P<die>\d{{1,3}})\)(?P<added>{_MODIFIERS})(?:=(?P<total>-?\d{{1,4}}))?"
_FOUNDRY = rf"1?d20(?P<added>{_MODIFIERS})=(?P<die>\d{{1,3}})(?P=added)(?:=(?P<total>-?\d{{1,4}}))?"


def as_sum(typed: str) -> str:
    """A pasted roll as its die and modifiers, such as 12+7. Text that names no dice is given back as it is.

    Raises Refusal for other dice than one d20, and for a sum that is wrong.
    """
    if "d" not in typed.lower():
        return typed
    bare = re.sub(r"[\s*`_]", "", typed).lower().replace("−", "-").replace("+-", "-")
    if not re.match(DICE, bare):
        return typed
    found = re.fullmatch(_AVRAE, bare, re.A) or re.fullmatch(_FOUNDRY, bare, re.A)
    if not found:
        if not re.match(r"1?d20(?![\w!])", bare) or bare.count("d") > 1:
            raise Refusal(f'"{typed}" is not a roll of one d20', "Give the d20 that counts and what is added: 12+7.")
        raise Refusal(f'"{typed}" does not say what the d20 showed', "Give the die and what is added: 12+7.")
    die = int(found["die"])
    if die not in D20:
        raise Refusal(f"a d20 can't show {die}", "Give the die and what is added: 12+7.")
    total = die + sum(map(int, re.findall(r"[-+]\d+", found["added"])))
    if found["total"] and int(found["total"]) != total:
        raise Refusal(f"{die}{found['added']} makes {total}, not {found['total']}", "Give the die and what is added.")
    return f"{die}{found['added']}"
