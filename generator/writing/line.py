"""A line such as `recovery Brann heal.by=Sela heal.roll=9`, as the mapping that a DM would have typed."""

import re
import shlex
from collections.abc import Mapping
from typing import Any

from generator.markup.syntax import folded
from generator.problems import Refusal, did_you_mean
from generator.reading.fields.base import ANY_KEY, AnyType
from generator.reading.fields.records import SkillCheck
from generator.reading.headers.flow import Typed
from generator.reading.headers.names import Glossary, unlinked
from generator.reading.headers.nodes import parse, word
from generator.reading.headers.pasted import DICE
from generator.words import listed

_FIELD = re.compile(r"([\w -]+(?:\.[^=]+)?)=(.*)", re.S)
_APOSTROPHE = re.compile(r"(?<=\w)'(?=\w)")
# A pasted roll has spaces in it, and runs to the next field.
_PASTED = re.compile(rf"(?<=\w=)[*`]*{DICE}[\d\s()*`~,+−=kdhl-]*?(?=\s+[^\s=\d]\S*=|\s*$)")
_HAS_MARKUP = re.compile(r"%%|[<\[|]")


def words_in(line: str) -> list[str]:
    """The words of a line that was pasted, as a shell would part them. Empty for a blank line or a comment."""
    line = line.strip()
    if line.startswith("`") and line.endswith("`"):
        line = line.strip("` ")
    if line.startswith("#"):
        return []
    # A phone curls its quotation marks, and nobody quotes K'thara.
    line = re.sub(r'(?<![^\s=])“([^“”"]*)”(?!\S)', r'"\1"', line) if '"' not in line else line
    line = _PASTED.sub(lambda roll: roll[0].replace(" ", "\1"), _APOSTROPHE.sub("\0", line))
    try:
        words = shlex.split(line.removeprefix("bloodied log "))
    except ValueError:
        raise Refusal("a quotation mark is never closed", "Close it, or put \\ before it.") from None
    return [typed.replace("\0", "'").replace("\1", " ") for typed in words]


def is_field(typed: str, types: Mapping[str, AnyType]) -> bool:
    """Whether a word gives one of these fields."""
    found = _FIELD.fullmatch(typed)
    return bool(found and word(found[1].partition(".")[0]) in types)


def mapping_of(words: list[str], types: Mapping[str, AnyType], glossary: Glossary) -> dict[str, Any]:
    """The fields that some FIELD=VALUE words give. Raises Refusal for any other word, or a field that is unknown."""
    mapping: dict[str, Any] = {}
    for typed in words:
        found = _FIELD.fullmatch(typed)
        if not found:
            remedy = "Write a field as FIELD=VALUE, and put quotes around a value with spaces, as in at='Hilltop Camp'."
            raise Refusal(f'"{typed}" belongs to no field', remedy)
        if not found[2].strip():
            raise Refusal(f"`{found[1]}=` has no value", "Give it one, with no space after the =.")
        _put(mapping, found[1], found[2].strip(), types, glossary, found[1])
    return mapping


def value_of(typed: str, field_type: AnyType, glossary: Glossary) -> Typed:
    """A list, where the field takes one and the value has commas. Reading parts any other at its commas if need be."""
    if typed.startswith("{") and ANY_KEY in field_type.parts():
        return parse(f"key: {typed}").fields["key"].typed()
    if not field_type.is_list or glossary.knows_person(unlinked(typed)):
        return typed
    if typed == "[]":
        return []
    bare = without_brackets(typed)
    if "," not in bare or _HAS_MARKUP.search(bare):
        return bare
    return [item.strip() for item in bare.split(",") if item.strip()] or typed


def without_brackets(typed: str) -> str:
    """The items of a list that is given as a file has it."""
    found = re.fullmatch(r"\[([^\[\]]+)\]", typed)
    return found[1] if found else typed


def named_parts(field_type: AnyType) -> list[str]:
    """The keys to offer for a field that is always a mapping. Empty for any other."""
    parts = field_type.parts()
    if not (parts and field_type.example.startswith("{")):
        return []
    return list(field_type.words if ANY_KEY in parts else parts)


def _put(
    mapping: dict[str, Any], path: str, typed: str, types: Mapping[str, AnyType], glossary: Glossary, whole: str
) -> None:
    first, dot, rest = path.partition(".")
    key = glossary.terms.our_key(word(first))
    if ANY_KEY in types:
        key = next((given for given in mapping if glossary.terms.our_key(word(given)) == key), first)
    field_type = types.get(key) or types.get(ANY_KEY)
    if not field_type:
        known = list(map(glossary.terms.skill_key, types))
        remedy = did_you_mean(key, known, f"The fields are {listed(known)}.")
        raise Refusal(f"there is no field `{whole.removesuffix(dot + rest)}`", remedy)
    if isinstance(field_type, SkillCheck):
        _put_in_check(mapping.setdefault(key, {}), rest or "roll", typed, field_type, glossary, whole)
    elif not dot and named_parts(field_type):
        raise Refusal(f"`{whole}` has parts", f"Give each its own value, as in {whole}.{named_parts(field_type)[0]}=N.")
    elif dot and not field_type.parts():
        raise Refusal(f"`{first}` has no part `{rest}`", f"Write {whole.removesuffix(dot + rest)}={typed}.")
    elif dot and isinstance(mapping.setdefault(key, {}), dict):
        _put(mapping[key], rest, typed, field_type.parts(), glossary, whole)
    elif key in mapping:
        raise Refusal(f"`{whole}` is given twice", "Keep one.")
    else:
        mapping[key] = value_of(typed, field_type, glossary)


def _put_in_check(
    check: dict[str, Any], path: str, typed: str, field_type: SkillCheck, glossary: Glossary, whole: str
) -> None:
    """Aid is named by its helper, as in aid.Tam=12 and aid.Tam.skill=religion."""
    types = field_type.record.parts()
    first, _, name = path.partition(".")
    if word(first) != "aid":
        _put(check, path, typed, types, glossary, whole)
        return
    if not name:
        raise Refusal(f"`{whole}` doesn't say who aids", f"Write {whole}.NAME={typed}.")
    key = "roll"
    if word(name.rpartition(".")[2]) in ("roll", "skill") and "." in name:
        name, _, key = name.rpartition(".")
    aids = check.setdefault("aid", [])
    if folded(name) not in [folded(aid["by"]) for aid in aids]:
        aids.append({"by": name})
    aid = next(aid for aid in aids if folded(aid["by"]) == folded(name))
    _put(aid, key, typed, types["aid"].inner().parts(), glossary, whole)
