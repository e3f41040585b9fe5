"""Single values: text, numbers, fixed words and rolls."""

import re
from collections.abc import Mapping
from typing import TypeVar

from generator.markup.syntax import printable, without_links
from generator.problems import Refusal, did_you_mean
from generator.reading.headers.nodes import INDENTED_TOO_FAR, Node, word
from generator.reading.headers.pasted import as_sum
from generator.rules.dice.difficulty import DMG2, ESSENTIALS, TOP_LEVEL, DCTable, Difficulty, Safety
from generator.rules.dice.rolls import D20, Roll, Verdict
from generator.rules.engine.log import Rows
from generator.rules.engine.ruleset import XP_TABLES
from generator.words import listed

T = TypeVar("T")

LONGEST = 10_000
ROLL = "roll"  # As a value on the command line, it has the program throw the dice.
YES_NO = dict.fromkeys(("yes", "true", "on", "y"), True) | dict.fromkeys(("no", "false", "off", "n"), False)
SAFETIES = {
    **dict.fromkeys(("unsafe", "dungeon"), Safety.UNSAFE),
    **dict.fromkeys(("camp", "field_camp", "base_camp"), Safety.CAMP),
    **dict.fromkeys(("point_of_light", "town"), Safety.POINT_OF_LIGHT),
}
_VERDICTS = {verdict.value: verdict for verdict in Verdict} | {"pass": Verdict.PASSED, "fail": Verdict.FAILED}
MOST_DROPS = 9


def _name(node: Node) -> str:
    return f"`{node.key}`" if node.key else "this"


def as_text(node: Node) -> str:
    """A single value as it was typed, secrets and all. Only the gate's own result may be shown."""
    if node.flaw:
        remedy = "Put quotes around the value. If a comment was meant, put a space after its #."
        if node.flaw == INDENTED_TOO_FAR:
            remedy = "Line up the hyphens of the list."
        raise node.refusal(f"{_name(node)} would not be read as typed: {node.flaw}", remedy)
    if not isinstance(node.value, str):
        kind = "list" if isinstance(node.value, list) else "mapping"
        raise node.refusal(
            f"{_name(node)} is a {kind}, and should be one value", "If it is text, put quotes around it."
        )
    if len(node.value) > LONGEST:
        raise node.refusal(
            f"{_name(node)} is longer than the limit of {LONGEST:,} characters", "Move it below the header."
        )
    return printable(node.value.replace("\r", "\n"))


def scalar(node: Node) -> str:
    return " ".join(as_text(node).split())


def label(node: Node) -> str:
    return without_links(scalar(node))


def choice(node: Node, choices: Mapping[str, T]) -> T:
    typed = label(node)
    if word(typed) not in choices:
        known = [name.replace("_", " ") for name in choices]
        raise node.refusal(
            f'`{node.key}` can\'t be "{typed}"', did_you_mean(typed, known, f"Write {listed(known, 'or')}.")
        )
    return choices[word(typed)]


def yes_or_no(node: Node) -> bool:
    typed = scalar(node)
    if word(typed) not in YES_NO:
        raise node.refusal(f'`{node.key}` can\'t be "{typed}"', "Write yes or no.")
    return YES_NO[word(typed)]


def with_plain_signs(text: str) -> str:
    return text.replace("−", "-").replace("–", "-")


def whole(node: Node, bounds: range) -> int:
    typed = with_plain_signs(scalar(node))
    if not re.fullmatch(r"[-+]?(?:\d{1,9}|[1-9]\d{0,2}(?:(?:[, ]\d{3}){1,2}|(?:\.\d{3}){2}))(?:\.0)?", typed, re.A):
        raise node.refusal(f'{_name(node)} should be a whole number, not "{typed}"', "Write it in digits alone.")
    # A modifier or a number of steps has a sign. On any other number it means "so many more", which isn't read.
    if typed[0] == "+" and not -100 < bounds.start < 0:
        raise node.refusal(
            f'{_name(node)} is a figure, not a change, so it can\'t be "{typed}"', "Give the figure itself."
        )
    number = int(re.sub("[,. ]", "", typed.removesuffix(".0")))
    if number not in bounds:
        raise node.refusal(f"{_name(node)} can't be {number}", f"It runs from {bounds[0]:,} to {bounds[-1]:,}.")
    return number


def refuse_unrolled(node: Node, typed: str) -> None:
    """Raises Refusal for the word that asks for dice. A build must give the same result every time."""
    if typed.casefold() == ROLL:
        remedy = f"Write what was rolled, or have `bloodied log` roll it, with {word(node.key) or 'FIELD'}={ROLL}."
        raise node.refusal("a build never rolls dice", remedy)


def _rolled(node: Node) -> str:
    """A roll as it was typed, or a pasted one as its sum."""
    typed = with_plain_signs(scalar(node))
    refuse_unrolled(node, typed)
    try:
        return as_sum(typed)
    except Refusal as refusal:
        raise node.refusal(refusal.message, refusal.remedy) from None


def roll(node: Node, verdicts: tuple[Verdict, ...]) -> Roll:
    typed = _rolled(node)
    if (verdict := _VERDICTS.get(word(typed))) in verdicts:
        return Roll(verdict=verdict)
    found = re.fullmatch(r"(-?\d{1,3}(?: ?[-+] ?\d{1,3}){0,9})(?: ?= ?(-?\d{1,3}))?", typed, re.A)
    if not found:
        words = [verdict.value for verdict in verdicts]
        raise node.refusal(
            f'"{typed}" is not a roll',
            did_you_mean(typed, words, f"Write a total (14), a sum (9+5), {listed(words, 'or')}."),
        )
    terms = tuple(map(int, re.findall(r"[-+]?\d+", found[1].replace(" ", ""))))
    if found[2] and int(found[2]) != sum(terms):
        raise node.refusal(
            f"{found[1]} makes {sum(terms)}, not {found[2]}", "Correct the sum, or give the total alone."
        )
    return Roll(terms)


def bare_d20(node: Node) -> int:
    typed = _rolled(node)
    if not re.fullmatch(r"\d+(\.0)?", typed):
        raise node.refusal(
            f'this roll is the bare d20, not "{scalar(node)}"',
            "Write the number on the die. The build adds the bonus if the examiner is trained in Heal.",
        )
    return whole(node.with_value(typed), D20)


def target(node: Node) -> Difficulty | int:
    if scalar(node)[:1].isdigit():
        return whole(node, range(1, 100))
    return choice(node, {difficulty.value: difficulty for difficulty in Difficulty})


def rows(node: Node) -> Rows:
    """A number on a random table, or a range such as 5-7."""
    both = re.fullmatch(r"(\d+) ?(?:-|to|\.\.) ?(\d+)", with_plain_signs(scalar(node)), re.A)
    ends = [Node(end, node.line) for end in both.groups()] if both else [node]
    numbers = [whole(end, range(1, 1001)) for end in ends]
    if numbers[-1] < numbers[0]:
        raise node.refusal(
            f'the range "{scalar(node)}" runs backwards', "Write the lower number first, and 100 for 00."
        )
    return Rows(numbers[0], numbers[-1])


def drop_saves(node: Node) -> tuple[int, ...]:
    if len(node.items) > MOST_DROPS:
        raise node.refusal(f"this lists {len(node.items):,} saves", f"The limit is {MOST_DROPS}.")
    return tuple(whole(item, range(-20, 21)) for item in node.items)


def dc_table(node: Node) -> DCTable:
    if not node.fields:
        return choice(node, {table.name: table for table in (DMG2, ESSENTIALS)})
    rows: dict[int, tuple[int, ...]] = {}
    for row in node.fields.values():
        level = whole(row.key_as_value(), range(1, TOP_LEVEL + 1))
        dcs = tuple(whole(item, range(1, 100)) for item in row.items)
        if len(dcs) != len(Difficulty) or list(dcs) != sorted(dcs) or level in rows:
            raise row.refusal(
                f"level {level} needs one row of three DCs", "Write [easy, moderate, hard], lowest first."
            )
        rows[level] = dcs
    if 1 not in rows:
        raise node.refusal("this table has no row for level 1", "Add one, such as 1: [5, 10, 15].")
    return DCTable("custom", dict(sorted(rows.items())))


def xp_table(node: Node) -> tuple[int, ...]:
    if not isinstance(node.value, list):
        return choice(node, XP_TABLES)
    table = tuple(whole(item, range(100_000_000)) for item in node.items)
    if table[:1] != (0,) or len(table) > TOP_LEVEL or list(table) != sorted(set(table)):
        remedy = f"List the least for each level, up to {TOP_LEVEL}, with no thousands commas: [0, 300, 900]."
        raise node.refusal("`xp_table` should begin at 0, and rise", remedy)
    return table
