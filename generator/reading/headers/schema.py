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

from generator.markup.syntax import WIKILINK, folded, wikilink, without_links
from generator.problems import Problem, Refusal, Where, did_you_mean
from generator.reading.headers import values
from generator.reading.headers.dates import read_date
from generator.reading.headers.names import AlreadyReported, Glossary, unlinked
from generator.reading.headers.nodes import Node, word
from generator.rules.company.quests import QuestStatus
from generator.rules.dice.difficulty import DCTable, Safety
from generator.rules.dice.rolls import Roll, Verdict
from generator.rules.engine.feature import Preset
from generator.rules.engine.log import COMPANY, PARTY, Check, Lasts, Named, Period, Place, Rows, Wage
from generator.rules.engine.ruleset import ActionPointSaves, Results, Rules, Successes
from generator.rules.features import PRESETS
from generator.words import listed

T = TypeVar("T")
Read = Callable[["Reader", Node], Any]

RULES_SKILLS = ("endurance", "heal", "nature")
MOST_MONTHS = 100
_NUMBERED = re.compile(r"(.+?)(?: ?[(#]| )([1-9][0-9]?)\)?")


class Field(NamedTuple):
    name: str
    read: Read
    required: bool


class Reader:
    """Reads the values of one file, and keeps that file's problems."""

    def __init__(self, file: str, glossary: Glossary) -> None:
        self.file = file
        self.glossary = glossary
        self.problems: list[Problem] = []

    @contextmanager
    def reporting(self, line: int = 1) -> Iterator[None]:
        """Note a mistake and carry on, so that one run finds them all."""
        try:
            yield
        except Refusal as refusal:
            self.problems.append(refusal.at(Where(self.file, line)))
        except AlreadyReported:
            pass

    def warn(self, line: int, message: str, remedy: str, kind: str) -> None:
        self.problems.append(Problem("warning", Where(self.file, line), message, remedy, kind))

    def record(self, kind: type[T], node: Node) -> T:
        if not isinstance(node.value, dict):
            if "name" not in fields_of(kind) or not isinstance(node.value, str):
                keys = ", ".join(f"{key}: …" for key in fields_of(kind))
                raise node.refusal(f"`{node.key or 'this'}` should be a mapping", f"Write it as {{{keys}}}.")
            node = Node({"name": node}, node.line)
        return self.fill(kind, node, node.fields, {}, strict=True)

    def fill(self, kind: type[T], node: Node, fields: Mapping[str, Node], given: dict[str, Any], strict: bool) -> T:
        """Unless `strict`, keys that the record lacks are left for others to read."""
        known = {key: field for key, field in fields_of(kind).items() if field.name not in given}
        found, failed = dict(given), False
        for key, value in fields.items():
            try:
                if key in known and not value.blank:
                    found[known[key].name] = known[key].read(self, value)
                elif key not in known and strict:
                    raise unknown_field(value, list(known))
            except Refusal as refusal:
                self.problems.append(refusal.at(Where(self.file, value.line)))
                failed = True
            except AlreadyReported:
                failed = True
        if failed:
            raise AlreadyReported
        if missing := [key for key, field in known.items() if field.required and field.name not in found]:
            blank = fields.get(missing[0])
            typos = [other.key for key, other in fields.items() if key not in known and did_you_mean(key, missing)]
            name = blank.key if blank else missing[0]
            remedy = (
                f"Check the spelling of `{typos[0]}`." if typos else "Fill it in." if blank else f"Add `{name}: …`."
            )
            raise (blank or node).refusal(f"`{name}` needs a value here", remedy)
        with at_its_field(node):
            return kind(**found)

    def text(self, node: Node) -> str:
        typed = values.scalar(node, self.glossary.labels)
        for found in re.finditer(WIKILINK, typed) if "[[" in typed else ():
            link = wikilink(found[2])
            is_hidden = self.spells_a_secret(link.target)
            if not link.label and (is_hidden or _page_name(link.target) in self.glossary.unpublished_names):
                self.problems.append(spelled_secret(Where(self.file, node.line), link.target, is_hidden=is_hidden))
        return without_links(typed)

    def spells_a_secret(self, name: str) -> bool:
        return _page_name(name) in self.glossary.hidden_names

    def day(self, node: Node) -> date:
        try:
            return read_date(values.label(node), self.glossary.date_order)
        except Refusal as refusal:
            raise node.refusal(refusal.message, refusal.remedy) from None

    def roster_member(self, node: Node) -> str:
        typed = values.scalar(node)
        sheet = self.glossary.people.find(node, typed)
        if sheet and sheet.start.hp:
            return sheet.name
        if sheet or folded(typed) in self.glossary.hirelings:
            raise node.refusal(f"{unlinked(typed)} is not on the roster", "Give them a file with `start: {hp: …}`.")
        raise self.glossary.people.unknown(node, typed)

    def anyone(self, node: Node) -> str:
        typed = values.scalar(node)
        if sheet := self.glossary.people.find(node, typed):
            return sheet.name
        if hireling := self.glossary.hirelings.get(folded(unlinked(typed))):
            return hireling
        raise self.glossary.people.unknown(node, typed, self.glossary.hirelings.values())

    def name(self, node: Node) -> str:
        if not (name := self.text(node)):
            raise node.refusal("all of this name is hidden", "Give it one that the players may see.")
        return name

    def holder(self, node: Node) -> str:
        if self.means_all(node) or self.is_the_word(node, "party"):
            raise node.refusal(f"`{node.key}` takes one holder", "Name a character, or write company.")
        is_company = self.is_the_word(node, "company") or self.is_the_word(node, "the company")
        return COMPANY if is_company else self.roster_member(node)

    def several(self, node: Node) -> list[Node]:
        """A list of names, also when it is written as one line with commas."""
        if isinstance(node.value, str) and "," in node.value and not node.flaw:
            whole = folded(unlinked(node.value))
            if whole not in self.glossary.people.known and whole not in self.glossary.hirelings:
                return [Node(name, node.line) for name in values.scalar(node).split(",") if name.strip()]
        return node.items

    def means_all(self, node: Node) -> bool:
        return self.is_the_word(node, "all") or self.is_the_word(node, "everyone")

    def is_the_word(self, node: Node, wanted: str) -> bool:
        """A real name outweighs it."""
        typed = [folded(item.value) for item in node.items if isinstance(item.value, str)]
        return typed == [wanted] and wanted not in self.glossary.people.known and wanted not in self.glossary.hirelings

    def group(self, node: Node, read: Read) -> tuple[str, ...]:
        if self.means_all(node):
            return ()
        if self.is_the_word(node, "party") or self.is_the_word(node, "the party"):
            return PARTY
        names = [read(self, item) for item in self.several(node)]
        if not names:
            raise node.refusal(f"`{node.key}` names nobody", "Give a name, a list of names, or all.")
        if len(set(names)) < len(names):
            raise node.refusal(f"{max(names, key=names.count)} is named twice", "Remove one.")
        return tuple(names)

    def place(self, node: Node) -> Place:
        typed = values.scalar(node)
        safety = values.SAFETIES.get(word(typed))
        if safety and folded(typed) not in self.glossary.places.known:
            return Place(safety.value, safety)
        place = self.glossary.places.require(node, typed, ("unsafe", "dungeon", "camp", "town", "point of light"))
        return place._replace(safety=place.safety or safety)

    def injury(self, node: Node) -> Named:
        glossary, typed = self.glossary, values.scalar(node)

        def is_known(name: str) -> bool:
            return (
                folded(unlinked(name)) in glossary.injuries.known or folded(without_links(name)) in glossary.improvised
            )

        nth, numbered = 0, _NUMBERED.fullmatch(typed)
        if numbered and not is_known(typed) and is_known(numbered[1]):
            typed, nth = numbered[1], int(numbered[2])
        name = typed.lstrip("0") if typed.isdigit() else typed
        if faults := glossary.faulty.get(folded(unlinked(name))):
            self.problems += faults
            raise node.refusal(f'the file for "{unlinked(typed)}" has a fault', f"Correct {faults[0].where.file}.")
        affliction = glossary.injuries.find(node, name) or glossary.improvised.get(folded(without_links(typed)))
        if affliction:
            return Named(affliction, unlinked(typed) if affliction.file else self.text(node), nth)
        unknown = glossary.injuries.unknown(node, name, (made_up.name for made_up in glossary.improvised.values()))
        if folded(unlinked(name)) in glossary.plain_injuries:
            raise node.refusal(f'"{unlinked(typed)}" is a plain page, and no injury', "Give it `stages` or `lasts`.")
        raise unknown

    def check(self, node: Node) -> Check:
        if isinstance(node.value, dict):
            return self.record(Check, node)
        return Check(roll=values.roll(node, self.glossary.verdicts))


def _page_name(target: str) -> str:
    return folded(target.partition("#")[0].rpartition("/")[2].removesuffix(".md"))


def spelled_secret(where: Where, name: str, *, is_hidden: bool = True) -> Problem:
    if is_hidden:
        message = f'this spells the name of the hidden page "{name}"'
    else:
        message = f'this spells the name of "{name}", which is not published'
    return Problem("warning", where, message, f"Give it a label, as in [[{name}|a stranger]].", "hidden name")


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
    Check: Reader.check,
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
    return lambda reader, node: reader.record(annotation, node)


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
