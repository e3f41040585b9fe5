"""Two parts of one event as one. Here a check is always a mapping, though a file may have just its roll."""

from typing import Any

from generator.markup.syntax import folded
from generator.reading.headers.flow import Typed
from generator.reading.headers.nodes import word
from generator.rules.engine.terms import Terms
from generator.rules.injuries.checks import SKILLS

Fields = dict[str, Any]


class Conflict(Exception):
    """The two parts give different values for one field."""


def in_full(event: Any, terms: Terms) -> Fields:
    """An event as it was typed, with its keys in their plain spelling, each check a mapping, and its aid a list."""
    fields = {terms.our_key(word(key)): value for key, value in event.items()}
    for skill in fields.keys() & SKILLS:
        check = in_full(fields[skill], terms) if isinstance(fields[skill], dict) else {"roll": fields[skill]}
        aids = check.get("aid") or []
        if aids:
            check["aid"] = [in_full(aid, terms) for aid in (aids if isinstance(aids, list) else [aids]) if aid]
        fields[skill] = check
    return fields


def in_short(event: Fields, order: list[str], terms: Terms) -> dict[str, Typed]:
    """An event as it is written: its fields in this order, and a check with nothing but a roll as that roll."""
    short = {key: event[key] for key in sorted(event, key=order.index)}
    for skill in short.keys() & SKILLS:
        check = {key: short[skill][key] for key in ("by", "roll", "aid") if key in short[skill]}
        short[skill] = check["roll"] if list(check) == ["roll"] else check
    return {terms.skill_key(key): value for key, value in short.items()}


def says_anything(typed: Typed) -> bool:
    if isinstance(typed, str):
        return bool(typed.strip())
    return any(map(says_anything, typed.values() if isinstance(typed, dict) else typed))


def checks_made(event: Fields) -> int:
    return sum(bool(event[skill].get("roll")) for skill in event.keys() & SKILLS)


def has_list_of_rolls(event: Fields) -> bool:
    rolls = [event[skill].get("roll", "") for skill in event.keys() & SKILLS]
    return any(isinstance(roll, list) or "," in roll for roll in rolls)


def merged(old: Fields, new: Fields, *, new_wins: bool) -> Fields:
    """All that either says. Raises Conflict where they differ, unless `new_wins`."""
    fields = dict(old)
    for key, value in new.items():
        if not says_anything(old.get(key, "")):
            fields[key] = value
        elif key in SKILLS:
            fields[key] = _merged_roll(old[key], value)
        elif key == "aid":
            fields[key] = _merged_aid(old[key], value)
        elif key == "rolled":
            fields[key] = [*old[key], *value] if isinstance(old[key], list) else [old[key], *value]
        elif old[key] != value and key in ("note", "dm") and not new_wins and isinstance(old[key], str):
            fields[key] = f"{old[key]}\n\n{value}"
        elif old[key] != value and (key in ("note", "dm") or not new_wins):
            raise Conflict
        else:
            fields[key] = value
    return fields


def _merged_roll(old: Fields, new: Fields) -> Fields:
    """A check or an aid of both parts. Who makes it is only a plan until it is rolled, and it has one roll."""
    if old.get("roll") and new.get("roll"):
        raise Conflict
    return merged(old, new, new_wins=not old.get("roll"))


def _merged_aid(old: list[Fields], new: list[Fields]) -> list[Fields]:
    aids = list(old)
    for aid in new:
        same = [n for n, other in enumerate(aids) if folded(other.get("by", "")) == folded(aid["by"])]
        if same:
            aids[same[0]] = _merged_roll(aids[same[0]], aid | {"by": aids[same[0]]["by"]})
        else:
            aids.append(aid)
    return aids


def with_aid_skills(event: Fields, form: Fields) -> Fields:
    """An event in which each helper who names no skill has the one that the form gives them."""
    fields = dict(event)
    for key in event.keys() & SKILLS & form.keys():
        planned = (aid for aid in form[key].get("aid") or () if aid.get("by") and aid.get("skill"))
        skills = {folded(aid["by"]): {"skill": aid["skill"]} for aid in planned}
        if "aid" in event[key]:
            aids = [skills.get(folded(aid["by"]), {}) | aid for aid in event[key]["aid"]]
            fields[key] = event[key] | {"aid": aids}
    return fields


def with_helpers(event: Fields, form: Fields) -> Fields:
    """An event with each `at` and `by` that it lacks taken from its form."""
    fields = {key: form[key] for key in ("at", "by") if form.get(key)}
    for key, value in event.items():
        if key in SKILLS and key in form:
            fields[key] = with_helpers(value, form[key])
        elif says_anything(value) or key not in fields:
            fields[key] = value
    return fields
