"""A `recovery` with lists of rolls, as that many events."""

from generator.reading.headers.nodes import Node
from generator.rules.injuries.checks import SKILLS

MOST_ROLLS = 366


def _rolls(check: Node) -> list[Node] | None:
    """A blank in the list is a check that was not made. Outside braces, commas alone make a list."""
    roll = check.fields.get("roll", check)
    if isinstance(roll.value, str) and "," in roll.value and not roll.flaw:
        return [Node(part, roll.line) for part in roll.value.split(",")]
    return roll.value if isinstance(roll.value, list) and roll.value else None


def _with(mapping: Node, changes: dict[str, Node], without: tuple[str, ...] = ()) -> Node:
    for key, value in changes.items():
        value.key = mapping.fields[key].key
    fields = {key: value for key, value in {**mapping.fields, **changes}.items() if key not in without}
    return Node(fields, mapping.line, key=mapping.key)


def one_for_each_roll(event: Node) -> list[Node]:
    checks = {skill: check for skill in SKILLS if (check := event.get(skill))} if event.get("recovery") else {}
    lists = {skill: rolls for skill, check in checks.items() if (rolls := _rolls(check))}
    if not lists:
        return [event]
    _refuse_mixtures(event, checks, lists)
    events = []
    for i in range(len(next(iter(lists.values())))):
        nth = {skill: listed[i] for skill, listed in lists.items()}
        changes = {
            skill: _with(checks[skill], {"roll": roll}) if checks[skill].fields else roll for skill, roll in nth.items()
        }
        events.append(_with(event, changes, without=("note", "dm") if i else ()))
    return events


def _refuse_mixtures(event: Node, checks: dict[str, Node], lists: dict[str, list[Node]]) -> None:
    apart = "Log that check as an event of its own."
    if week := event.get("week"):
        raise week.refusal("`week` can't stand beside a list of rolls", apart)
    first, *_ = lists
    for skill, check in checks.items():
        aid = check.get("aid")
        if aid and any(helper.get("roll") or not helper.fields for helper in aid.items):
            raise aid.refusal("`aid` can't stand beside a list of rolls", apart)
        if skill not in lists and (check.get("roll") or not check.fields):
            raise check.refusal(
                f"`{skill}` is a single roll, beside a list for `{first}`",
                "Make it a list too, or log it as an event of its own.",
            )
        if skill in lists and len(lists[skill]) != len(lists[first]):
            message = f"`{skill}` has {len(lists[skill])} rolls, and `{first}` has {len(lists[first])}"
            raise check.refusal(message, "Make the lists equally long. Write ~ for a check that was not made.")
    if len(lists[first]) > MOST_ROLLS:
        raise checks[first].refusal(f"this lists {len(lists[first]):,} rolls", f"The limit is {MOST_ROLLS}.")
