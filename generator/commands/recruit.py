"""`recruit`: a new character's sheet."""

import re
from datetime import date
from pathlib import Path

from generator.cache import Cache
from generator.markup.syntax import folded
from generator.problems import Refusal, Stopped
from generator.reading.content.addresses import is_index
from generator.reading.content.header_records import SheetHeader
from generator.reading.fields.schema import record_type
from generator.reading.headers.flow import Typed, as_yaml
from generator.reading.headers.names import Glossary
from generator.reading.headers.nodes import word
from generator.reading.read import dated_journal, read
from generator.reports.replaying import chronicle_of
from generator.rules.engine.log import Start
from generator.terminal import report, say
from generator.writing.commit import Changed, commit, taking_turns
from generator.writing.entries import SMALL_HOURS, entry_text, folder_named, public_title
from generator.writing.line import mapping_of
from generator.writing.mistakes import in_command_terms

_START = record_type(Start).parts()
_OWN = ("class", "player", "joined", "aliases", "tags", "portrait", "dm")
SHEET_KEYS = {key: record_type(SheetHeader).parts()[key] for key in _OWN} | _START
LONGEST_NAME = 100


def recruit(root: Path, name: str, words: list[str], today: date | None) -> None:
    name = " ".join(name.split())
    cache = Cache()
    with taking_turns(root):
        journal = dated_journal(root, today, cache, earlier_by=SMALL_HOURS)
        before = read(root, journal.today, stories=False, cache=cache)
        glossary = before.glossary
        shown = public_title(name, glossary.labels)
        # What Windows forbids in a file's name, and what would break a link to it.
        stem = " ".join(re.sub(r'[\\/:*?"<>|#^\[\]~$]', " ", shown).split()).strip(". ")
        if not stem or is_index(f"{stem}.md") or "=" in name or len(name) > LONGEST_NAME or not name.isprintable():
            raise Refusal(
                f'"{name}" is no name for a character', "For example: bloodied recruit Grub class=Wizard hp=20"
            )
        # A key under `show` is the campaign's own, and holds text as `class` does.
        keys = {word(key): SHEET_KEYS["class"] for key in glossary.shown_keys} | SHEET_KEYS
        given = mapping_of(words, keys, glossary)
        aliases = given.get("aliases", [])
        for typed in (shown, stem, *([aliases] if isinstance(aliases, str) else aliases)):
            _refuse_taken(typed, glossary)
        header: dict[str, Typed] = {} if name == stem else {"name": name}
        header |= {key: value for key, value in given.items() if key not in _START}
        header.setdefault("joined", journal.today.isoformat())
        if journal.settings.unflagged == "hide":
            header["publish"] = "yes"
        lines = [f"{as_yaml(key)}: {as_yaml(value)}" for key, value in header.items()]
        start = [f"  {key}: {as_yaml(given[key])}" for key in _START if key in given]
        data = entry_text([*lines, "start:", *start] if start else lines)
        file = f"{folder_named(root, 'characters')}/{stem}.md"
        try:
            after = read(root, journal.today, stories=False, cache=cache, unsaved={file: data})
            chronicle_of(after)
            commit(root / file, None, data)
        except Stopped as stopped:
            errors = (it for it in stopped.problems if it.level == "error")
            raise Stopped(*(in_command_terms(it) if it.where.file == file else it for it in errors)) from None
        except Changed:
            raise Refusal(f"{file} is already there", "Choose another name.") from None
    report(root, [in_command_terms(warning) for warning in after.warnings if warning.where.file == file])
    say(f"Wrote {file}")
    if file not in after.sources:
        say("A label in it hides the page from the players, so no event can name this character yet.")
    elif "hp" not in given:
        say(f"{shown} has no `hp`, and so is a companion who can help, but is not on the roster.")


def _refuse_taken(name: str, glossary: Glossary) -> None:
    if glossary.knows_person(name) or folded(name) in glossary.people.barred:
        spellings = (*glossary.people.spellings, *glossary.hirelings.values())
        owner = next((known for known in spellings if folded(known) == folded(name)), name)
        raise Refusal(f"the name {owner} is taken", "Choose another, or add a surname.")
