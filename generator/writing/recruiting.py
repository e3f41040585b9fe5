"""A new character's sheet."""

import re
from typing import NamedTuple

from generator.cache import Cache
from generator.markup.syntax import folded
from generator.problems import Problem, Refusal, Stopped
from generator.reading.campaign import Campaign
from generator.reading.content.addresses import is_index
from generator.reading.content.header_records import SheetHeader
from generator.reading.fields.base import AnyType
from generator.reading.fields.schema import record_type
from generator.reading.headers.flow import Typed, as_yaml
from generator.reading.headers.names import Glossary
from generator.reading.headers.nodes import word
from generator.reading.read import read
from generator.reports.replaying import chronicle_of
from generator.rules.engine.log import Start
from generator.writing.commit import Changed, commit
from generator.writing.entries import entry_text, folder_named, public_title
from generator.writing.merging import Fields
from generator.writing.mistakes import in_command_terms

_START = record_type(Start).parts()
_OWN = ("class", "player", "joined", "aliases", "tags", "portrait", "dm")
SHEET_KEYS = {key: record_type(SheetHeader).parts()[key] for key in _OWN} | _START
LONGEST_NAME = 100


class Recruited(NamedTuple):
    file: str
    warnings: list[Problem]
    remark: str  # Why the character is not on the roster, if they are not.


def sheet_keys(glossary: Glossary) -> dict[str, AnyType]:
    """A key under `show` is the campaign's own, and holds text as `class` does."""
    return {word(key): SHEET_KEYS["class"] for key in glossary.shown_keys} | SHEET_KEYS


def write_sheet(before: Campaign, name: str, given: Fields, cache: Cache) -> Recruited:
    """To be called inside `taking_turns`. Raises Refusal or Stopped, having written nothing."""
    root = before.root
    name = " ".join(name.split())
    shown = public_title(name, before.glossary.labels)
    # What Windows forbids in a file's name, and what would break a link to it.
    stem = " ".join(re.sub(r'[\\/:*?"<>|#^\[\]~$]', " ", shown).split()).strip(". ")
    if not stem or is_index(f"{stem}.md") or "=" in name or len(name) > LONGEST_NAME or not name.isprintable():
        raise Refusal(
            f'"{name}" is no name for a character',
            f"Give one of up to {LONGEST_NAME} letters.",
            field=("name",),
            command="For example: bloodied recruit Grub class=Wizard hp=20",
        )
    aliases = given.get("aliases", [])
    for typed in (shown, stem):
        _refuse_taken(typed, "name", before.glossary)
    for typed in [aliases] if isinstance(aliases, str) else aliases:
        _refuse_taken(typed, "aliases", before.glossary)
    data = _sheet_text(before, given if name == stem else {"name": name, **given})
    file = f"{folder_named(root, 'characters')}/{stem}.md"
    try:
        after = read(root, before.today, stories=False, cache=cache, unsaved={file: data})
        chronicle_of(after)
        commit(root / file, None, data)
    except Stopped as stopped:
        errors = (it for it in stopped.problems if it.level == "error")
        raise Stopped(*(_as_given(it) if it.where.file == file else it for it in errors)) from None
    except Changed:
        raise Refusal(f"{file} is already there", "Choose another name.", field=("name",)) from None
    remark = ""
    if file not in after.sources:
        remark = "A label in it hides the page from the players, so no event can name this character yet."
    elif "hp" not in given:
        remark = f"{shown} has no `hp`, and so is a companion who can help, but is not on the roster."
    return Recruited(file, [_as_given(warning) for warning in after.warnings if warning.where.file == file], remark)


def _sheet_text(campaign: Campaign, given: Fields) -> bytes:
    header: dict[str, Typed] = {key: value for key, value in given.items() if key not in _START}
    header.setdefault("joined", campaign.today.isoformat())
    if campaign.settings.unflagged == "hide":
        header["publish"] = "yes"
    lines = [f"{as_yaml(key)}: {as_yaml(value)}" for key, value in header.items()]
    start = [f"  {key}: {as_yaml(given[key])}" for key in _START if key in given]
    return entry_text([*lines, "start:", *start] if start else lines)


def _as_given(problem: Problem) -> Problem:
    """The figures are given without the `start` that the file has above them."""
    return in_command_terms(problem)._replace(field=tuple(step for step in problem.field if step != "start"))


def _refuse_taken(name: str, key: str, glossary: Glossary) -> None:
    if glossary.knows_person(name) or folded(name) in glossary.people.barred:
        spellings = (*glossary.people.spellings, *glossary.hirelings.values())
        owner = next((known for known in spellings if folded(known) == folded(name)), name)
        raise Refusal(f"the name {owner} is taken", "Choose another, or add a surname.", field=(key,))
