"""The verbs as a line has them: their fields, their help and the words that complete them."""

from generator.problems import Refusal, did_you_mean
from generator.reading.content.events import CHANGED_RULES, VERBS, subject_of
from generator.reading.content.header_records import EntryHeader
from generator.reading.fields.base import AnyType
from generator.reading.fields.records import SkillCheck
from generator.reading.fields.rule_settings import Changes
from generator.reading.fields.schema import fields_of, record_type
from generator.reading.headers.names import Glossary
from generator.reading.headers.nodes import word
from generator.reports.owed import ENTRY, quoted
from generator.rules.engine.feature import Preset
from generator.rules.engine.log import Event
from generator.rules.features import events_of
from generator.writing.line import is_field, mapping_of, named_parts, value_of
from generator.writing.merging import Fields

_LISTS_THE_VERBS = "`bloodied log --help` lists the verbs."
_NOT_BY_COMMAND = ("events", "map", "pins", "tag", "alias", "status", "visibility", "access", "audience")
ENTRY_KEYS = {key: it for key, it in record_type(EntryHeader).parts().items() if key not in _NOT_BY_COMMAND}


def verb_named(typed: str, preset: Preset) -> type[Event] | None:
    """None if the word is no verb. Raises Refusal for one that only other rules have."""
    kind = events_of(preset).get(word(typed))
    if not kind and word(typed) in VERBS:
        raise Refusal(f"the {preset.name} rules have no `{word(typed)}`", f"{CHANGED_RULES} {_LISTS_THE_VERBS}")
    return kind


def unknown_verb(typed: str, preset: Preset, names: list[str]) -> Refusal:
    remedy = did_you_mean(typed, [*events_of(preset), ENTRY, *names], _LISTS_THE_VERBS)
    return Refusal(f'"{typed}" is neither a verb nor a character', remedy)


def subject_type(kind: type[Event]) -> AnyType:
    return fields_of(kind)[subject_of(kind)].type


def fields_after(kind: type[Event]) -> dict[str, AnyType]:
    """The fields that follow a verb's own value, as they are written: who and where, the rolls, then the notes."""
    types = record_type(kind).parts()
    del types[subject_of(kind)]
    last = list(fields_of(Event))
    in_order = sorted(types, key=lambda key: (key in last, isinstance(types[key], SkillCheck), key not in ("at", "by")))
    return {key: types[key] for key in in_order}


def line_fields(kind: type[Event]) -> dict[str, AnyType]:
    """The FIELD=VALUE words of a verb. One whose own value is a mapping takes that mapping's keys too."""
    return {**subject_type(kind).parts(), **fields_after(kind)}


def event_of(kind: type[Event], words: list[str], glossary: Glossary) -> Fields:
    """The event that the words after a verb give. Raises Refusal for a mistake in their shape."""
    own = subject_type(kind)
    if isinstance(own, Changes):
        fields = mapping_of(words, line_fields(kind), glossary)
        changes = {key: fields.pop(key) for key in list(fields) if key in own.parts()}
        if not changes:
            raise Refusal(f"`{kind.verb}` needs a setting", f"For example: bloodied log {kind.verb} fatal_failures=4")
        return {kind.verb: changes, **fields}
    if not words or not words[0].strip() or is_field(words[0], fields_after(kind)):
        raise Refusal(f"`{kind.verb}` needs a value", f"It takes {own.help}, as in: {usage(kind)}")
    fields = mapping_of(words[1:], fields_after(kind), glossary)
    return {kind.verb: value_of(words[0].strip(), own, glossary), **fields}


def example(key: str, field_type: AnyType) -> str:
    """A field as a word of a line."""
    if isinstance(field_type, SkillCheck):
        return f"{key}=12"
    if parts := named_parts(field_type):
        return example(f"{key}.{parts[0]}", next(iter(field_type.parts().values())))
    typed = field_type.example
    if typed.startswith("["):
        typed = typed.strip("[]").replace(", ", ",")
    return f"{key}={quoted(typed)}" if key else quoted(typed)


def usage(kind: type[Event]) -> str:
    """A line with the verb, and all that it must have."""
    own = subject_type(kind)
    required = [example(key, it) for key, it in fields_after(kind).items() if fields_of(kind)[key].required]
    value = example(*list(own.parts().items())[1]) if isinstance(own, Changes) else example("", own)
    return " ".join(["bloodied log", kind.verb, value, *required])


def under_own_names(types: dict[str, AnyType], glossary: Glossary) -> dict[str, AnyType]:
    """With each check under the table's name for it."""
    return {glossary.terms.skill_key(key): field_type for key, field_type in types.items()}


def described(types: dict[str, AnyType]) -> list[tuple[str, str]]:
    """Each field's example and its help."""
    rows = []
    for key, field_type in types.items():
        if isinstance(field_type, SkillCheck):
            rows.append((example(key, field_type), "a total, a sum, a pasted roll, or the word roll"))
            rows.append((f"{key}.by=Sela", "who rolls it"))
            rows.append((f"{key}.aid.Tam=12", f"a helper's roll, with {key}.aid.Tam.skill=SKILL for another skill"))
        elif key != "rolled":
            rows.append((example(key, field_type), field_type.help))
    return rows


def completions(types: dict[str, AnyType], incomplete: str, glossary: Glossary) -> list[str]:
    """The FIELD=VALUE words that could be meant by the beginning of one."""
    paths: dict[str, AnyType | None] = {}
    for key, field_type in under_own_names(types, glossary).items():
        if isinstance(field_type, SkillCheck):
            by = field_type.record.parts()["by"]
            paths |= {key: None, f"{key}.by": by}
            if incomplete.startswith(f"{key}."):
                paths |= dict.fromkeys(f"{key}.aid.{name}" for name in by.choices(glossary))
        elif parts := named_parts(field_type):
            paths |= dict.fromkeys(f"{key}.{glossary.terms.skill_key(part)}" for part in parts)
        elif key != "rolled":
            paths[key] = field_type
    path, equals, value = incomplete.partition("=")
    if not equals:
        return [f"{path}=" for path in paths]
    chosen = paths.get(path)
    earlier = value[: value.rfind(",") + 1]
    return [f"{path}={earlier}{choice}" for choice in chosen.choices(glossary)] if chosen else []
