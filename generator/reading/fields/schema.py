"""From a record's annotations to the type of each of its fields."""

import dataclasses
from datetime import date
from enum import Enum
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, cast, get_args, get_origin

from generator.problems import Where
from generator.public import Public
from generator.reading.fields import figures, money, names, skills, tables, text
from generator.reading.fields.base import AnyType, FieldType, ListOf, one_of
from generator.reading.fields.records import Field, Record, SkillCheck
from generator.reading.fields.rule_settings import Changes, Figures
from generator.reading.headers import values
from generator.reading.headers.nodes import word
from generator.rules.company.quests import QuestStatus
from generator.rules.dice.difficulty import DCTable, Safety
from generator.rules.dice.pools import Dice, Throw
from generator.rules.dice.rolls import Roll
from generator.rules.engine.log import Band, Check, Holds, Named, Period, Place, Rows, Wage
from generator.rules.engine.ruleset import ActionPointSaves, FirstAidBonus, Results, Rules, Successes
from generator.rules.injuries.stacking import StackLevel

T = TypeVar("T")

# There is no type for a bare `str`, so no record can hold text that the gate has not seen.
_TYPES: dict[object, AnyType] = {
    Public: text.PROSE,
    Holds.MARKDOWN: text.MARKDOWN,
    Holds.WORDS: text.WORDS,
    Holds.HEADING: text.HEADING,
    Holds.NAME: text.NAME,
    Holds.DMS_NOTE: text.DMS_NOTE,
    Holds.MONTHS: text.MonthLengths(),
    Holds.SKILLS: skills.Modifiers(),
    Holds.TRAINED: skills.Training(),
    Holds.ROSTER_MEMBER: names.ROSTER_MEMBER,
    Holds.ANYONE: names.ANYONE,
    Holds.NEW_HIRELING: names.NewHireling(),
    Holds.HOLDER: names.Holder(),
    Holds.GROUP: names.Group(names.ROSTER_MEMBER),
    Holds.HIRELINGS: names.Group(names.ANYONE),
    Place: names.PLACE,
    Named: names.InjuryName(),
    bool: figures.YES_OR_NO,
    date: figures.DAY,
    Roll: figures.DiceRoll(),
    Holds.SAVE: figures.SavingThrow(),
    Holds.BARE_D20: figures.BARE_D20,
    Holds.MONEY: money.Amount(),
    Holds.TARGET: figures.TARGET,
    Holds.DROP_SAVES: figures.DROP_SAVES,
    Holds.ROLLED: figures.ROLLED,
    Holds.XP_TABLE: figures.XP_TABLE,
    Wage: money.Rate(),
    Period: figures.PERIOD,
    Holds.GIVEN_LASTS: figures.LASTS,
    Holds.LASTS_IN_FILE: figures.LASTS_IN_FILE,
    Holds.TABLE: tables.TABLE,
    Holds.TABLE_OR_NONE: tables.TableOrNone(),
    Dice: tables.DICE,
    Throw: tables.THROW,
    Band: tables.BAND,
    Rows: figures.ROWS,
    DCTable: figures.DC_TABLE,
    Safety: one_of(values.SAFETIES),
    Holds.REST: one_of({"short": "short", "extended": "extended", "long": "extended"}),
    QuestStatus: one_of({status.value: status for status in QuestStatus} | {"rumor": QuestStatus.RUMOUR}),
}
_RECORDS: dict[type, Record[Any]] = {}


def type_of(annotation: Any) -> AnyType:
    """The field type for an annotation, or for the hint inside an `Annotated`."""
    if isinstance(annotation, FieldType):
        return annotation
    if isinstance(annotation, range):
        return figures.whole_number(annotation)
    if annotation is Holds.CHANGES:
        return CHANGES
    if annotation is Holds.LEVELS:
        return tables.Levels(record_type(StackLevel))
    origin = get_origin(annotation)
    arguments = get_args(annotation)
    if origin is Annotated:
        return type_of(arguments[1])
    if origin in (Union, UnionType):
        return type_of(next(option for option in arguments if option is not NoneType))
    if origin is Literal:
        return one_of({word(option): option for option in arguments})
    if origin is tuple:
        return ListOf(type_of(arguments[0]))
    if annotation in _TYPES:
        return _TYPES[annotation]
    if annotation is Check:
        return SkillCheck(record_type(Check))
    if annotation in (Results, Successes, ActionPointSaves, FirstAidBonus):
        return Figures(annotation, {key: type_of(hint) for key, hint in annotation.__annotations__.items()})
    if issubclass(annotation, Enum):
        return one_of({word(member.value): member for member in annotation})
    if not hasattr(annotation, "__dataclass_fields__"):
        raise TypeError(f"no field type reads {annotation.__name__}. Text that the site shows is declared as Public")
    return record_type(annotation)


def _field(declared: dataclasses.Field[Any]) -> Field:
    field_type = type_of(declared.type)
    if declared.default_factory is not dataclasses.MISSING:
        return Field(declared.name, field_type, False, declared.default_factory())
    return Field(declared.name, field_type, declared.default is dataclasses.MISSING, declared.default)


def record_type(kind: type[T]) -> Record[T]:
    if kind not in _RECORDS:
        fields = {}
        for declared in dataclasses.fields(cast(Any, kind)):
            if declared.type is not Where and Holds.NOT_TYPED not in get_args(declared.type):
                # A field named for a Python keyword ends in an underscore, and its key doesn't.
                fields[declared.name.removesuffix("_")] = _field(declared)
        _RECORDS[kind] = Record(kind, fields)
    return _RECORDS[kind]


def fields_of(kind: type) -> dict[str, Field]:
    """A record's fields, by key."""
    return record_type(kind).fields


CHANGES = Changes(record_type(Rules))
