"""Builds the core's records from header nodes, guided by their annotations."""

import dataclasses
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from datetime import date
from enum import Enum
from functools import cache, partial
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, TypeVar, Union, get_args, get_origin

from generator.problems import Refusal, Where, did_you_mean
from generator.reading.headers import values
from generator.reading.headers.names import AlreadyReported
from generator.reading.headers.nodes import Node, word
from generator.reading.headers.reader import Reader
from generator.rules.company.quests import QuestStatus
from generator.rules.dice.difficulty import DCTable, Safety
from generator.rules.dice.rolls import Roll, Verdict
from generator.rules.engine.feature import Preset
from generator.rules.engine.log import Check, Lasts, Named, Period, Place, Rows, Wage
from generator.rules.engine.ruleset import ActionPointSaves, Results, Rules, Successes
from generator.rules.features import PRESETS
from generator.words import listed

T = TypeVar("T")
Read = Callable[[Reader, Node], Any]

RULES_SKILLS = ("endurance", "heal", "nature")
MOST_MONTHS = 100


class Field(NamedTuple):
    name: str
    read: Read
    required: bool


def read_record(reader: Reader, kind: type[T], node: Node) -> T:
    if not isinstance(node.value, dict):
        if "name" not in fields_of(kind) or not isinstance(node.value, str):
            keys = ", ".join(f"{key}: …" for key in fields_of(kind))
            raise node.refusal(f"`{node.key or 'this'}` should be a mapping", f"Write it as {{{keys}}}.")
        node = Node({"name": node}, node.line)
    return fill(reader, kind, node, node.fields, {}, strict=True)


def fill(
    reader: Reader, kind: type[T], node: Node, fields: Mapping[str, Node], given: dict[str, Any], strict: bool
) -> T:
    """Unless `strict`, keys that the record lacks are left for others to read."""
    known = {key: field for key, field in fields_of(kind).items() if field.name not in given}
    found, failed = dict(given), False
    for key, value in fields.items():
        try:
            if key in known and not value.blank:
                found[known[key].name] = known[key].read(reader, value)
            elif key not in known and strict:
                raise unknown_field(value, list(known))
        except Refusal as refusal:
            reader.problems.append(refusal.at(Where(reader.file, value.line)))
            failed = True
        except AlreadyReported:
            failed = True
    if failed:
        raise AlreadyReported
    if missing := [key for key, field in known.items() if field.required and field.name not in found]:
        blank = fields.get(missing[0])
        typos = [other.key for key, other in fields.items() if key not in known and did_you_mean(key, missing)]
        name = blank.key if blank else missing[0]
        remedy = f"Check the spelling of `{typos[0]}`." if typos else "Fill it in." if blank else f"Add `{name}: …`."
        raise (blank or node).refusal(f"`{name}` needs a value here", remedy)
    with at_its_field(node):
        return kind(**found)


def _check(reader: Reader, node: Node) -> Check:
    if isinstance(node.value, dict):
        return read_record(reader, Check, node)
    return Check(roll=values.roll(node, reader.glossary.verdicts))


def unknown_field(node: Node, known: list[str], what: str = "field") -> Refusal:
    if node.blank and not did_you_mean(node.key, known):
        remedy = "Inside braces a comma starts a new field, so put quotes around a value that holds one."
        if ":" in node.key:
            remedy = "Put a space after the colon."
    else:
        remedy = did_you_mean(word(node.key), known, f"The {what}s here are {listed(known)}.")
    return node.refusal(f"there is no {what} `{node.key}` here", remedy)


@contextmanager
def at_its_field(node: Node) -> Iterator[None]:
    """A record's refusal names a field. This finds that field's line."""
    try:
        yield
    except Refusal as refusal:
        for step in refusal.field:
            node = node.items[step] if isinstance(step, int) else node.fields.get(step, node)
        refusal.line = node.line
        raise


def _skill(node: Node) -> str:
    name = word(values.label(node))
    # Any skill may be on a sheet, but a slip in one that the rules use would silently cost its bonus.
    if name not in RULES_SKILLS and (guess := did_you_mean(name, RULES_SKILLS)) and name != "stealth":
        raise node.refusal(f'there is no skill "{name}"', guess)
    return name.replace("_", " ")


def _skills(_: Reader, node: Node) -> dict[str, int]:
    if not node.fields:
        raise node.refusal("`skills` should be a mapping", "Write it as {endurance: 7, heal: 1}.")
    return {
        _skill(Node(bonus.key, bonus.line)): values.whole(bonus, range(-20, 100))
        for bonus in node.fields.values()
        if not bonus.blank or not re.fullmatch(r"[A-Za-z ]+", bonus.key)
    }


def _skill_list(_: Reader, node: Node) -> tuple[str, ...]:
    names = (name for item in node.items for name in re.split(r",| and ", values.label(item)))
    return tuple(_skill(Node(name, node.line)) for name in names if name.strip())


def _months(reader: Reader, node: Node) -> dict[str, int]:
    if not 1 <= len(node.fields) <= MOST_MONTHS:
        raise node.refusal(f"`months` should give the days of up to {MOST_MONTHS}", "Write {Thaw: 30, Seedtime: 30}.")
    names = {reader.text(Node(days.key, days.line)): days for days in node.fields.values()}
    if "" in names or len(names) < len(node.fields):
        raise node.refusal("each month needs a name of its own", "Rename one.")
    return {name: values.whole(days, range(1, 1001)) for name, days in names.items()}


def _plain(read: Callable[[Node], Any]) -> Read:
    return lambda _, node: read(node)


def _figures(reader: Reader, node: Node, kind: Any) -> dict[str, int]:
    """Only those that the mapping gives."""
    known = list(kind._fields)
    if not node.fields:
        raise node.refusal(f"`{node.key}` should be a mapping", f"Write it as {{{known[0]}: {kind()[0]}}}.")
    if unknown := [field for key, field in node.fields.items() if key not in known]:
        raise unknown_field(unknown[0], known)
    given = {key: field for key, field in node.fields.items() if not field.blank}
    return {key: _reader_for(kind.__annotations__[key])(reader, field) for key, field in given.items()}


def preset(node: Node) -> Preset:
    try:
        return values.choice(node, {word(name): preset for name, preset in PRESETS.items()})
    except Refusal as refusal:
        raise node.refusal(refusal.message, f"Write one of {', '.join(PRESETS)}.") from None


def read_figures(reader: Reader, node: Node) -> dict[str, Any]:
    """The fields of Rules that a mapping gives. An empty list is a value here: `drop_saves: []` allows no save."""
    changes, known = {}, len(reader.problems)
    for key, field in node.fields.items():
        if key in fields_of(Rules) and (not field.blank or (key == "drop_saves" and field.value == [])):
            with reader.reporting(field.line):
                changes[key] = fields_of(Rules)[key].read(reader, field)
    if len(reader.problems) > known:
        raise AlreadyReported
    return changes


def read_changes(reader: Reader, node: Node) -> dict[str, Any]:
    known = ["rules", *fields_of(Rules)]
    if unknown := [field for key, field in node.fields.items() if key not in known]:
        raise unknown_field(unknown[0], known, "rule setting")
    changes = read_figures(reader, node)
    if rules := node.get("rules"):
        changes["rules"] = preset(rules)
    if not changes:
        raise node.refusal("this amends nothing", "Write the settings in braces, as in amend: {dc_table: essentials}.")
    return changes


_READERS: dict[object, Read] = {
    str: Reader.text,
    bool: _plain(values.yes_or_no),
    date: Reader.day,
    Roll: lambda reader, node: values.roll(node, reader.glossary.verdicts),
    Check: _check,
    Place: Reader.place,
    Named: Reader.injury,
    Wage: _plain(values.wage),
    DCTable: _plain(values.dc_table),
    Safety: _plain(partial(values.choice, choices=values.SAFETIES)),
    "save": _plain(partial(values.roll, verdicts=(Verdict.PASSED, Verdict.FAILED))),
    "roster": Reader.roster_member,
    "anyone": Reader.anyone,
    "group": partial(Reader.group, read=Reader.roster_member),
    "hirelings": partial(Reader.group, read=Reader.anyone),
    "skills": _skills,
    "trained": _skill_list,
    "money": _plain(values.money),
    "dc": _plain(values.target),
    "d20": _plain(values.bare_d20),
    "rest": _plain(values.rest_length),
    Rows: _plain(values.rows),
    "drop_saves": _plain(values.drop_saves),
    "xp_table": _plain(values.xp_table),
    "holder": Reader.holder,
    "name": Reader.name,
    "months": _months,
    "changes": read_changes,
    QuestStatus: _plain(
        partial(values.choice, choices={it.value: it for it in QuestStatus} | {"rumor": QuestStatus.RUMOUR})
    ),
    Period: _plain(values.period),
    Lasts: _plain(values.lasts),
    **{kind: partial(_figures, kind=kind) for kind in (Results, Successes, ActionPointSaves)},
}


def _reader_for(annotation: Any) -> Read:
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        hint = arguments[1]
        if isinstance(hint, range):
            return _plain(partial(values.whole, bounds=hint))
        return _plain(hint) if callable(hint) else _READERS[hint]
    if origin in (Union, UnionType):
        return _reader_for(next(option for option in arguments if option is not NoneType))
    if origin is Literal:
        return _plain(partial(values.choice, choices={word(option): option for option in arguments}))
    if origin is tuple:
        read = _reader_for(arguments[0])
        return lambda reader, node: tuple(read(reader, item) for item in node.items)
    if annotation in _READERS:
        return _READERS[annotation]
    if issubclass(annotation, Enum):
        return _plain(partial(values.choice, choices={word(member.value): member for member in annotation}))
    return lambda reader, node: read_record(reader, annotation, node)


def _fields_of(kind: Any) -> dict[str, Field]:
    """By key. A field named for a Python keyword ends in an underscore, and its key doesn't."""
    return {
        field.name.removesuffix("_"): Field(
            field.name,
            _reader_for(field.type),
            field.default is dataclasses.MISSING and field.default_factory is dataclasses.MISSING,
        )
        for field in dataclasses.fields(kind)
        if field.type is not Where
    }


fields_of: Callable[[Any], dict[str, Field]] = cache(_fields_of)
