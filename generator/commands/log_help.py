"""`log --help`, and what a shell offers to complete a line. Both follow the campaign's rules and names."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from generator.problems import Refusal, Stopped
from generator.reading.fields.base import AnyType
from generator.reading.fields.names import ROSTER_MEMBER
from generator.reading.headers.names import Glossary
from generator.reading.headers.nodes import word
from generator.reading.read import read
from generator.reports.owed import ENTRY
from generator.rules.engine.feature import Preset
from generator.rules.engine.log import Event
from generator.rules.features import PRESETS, events_of
from generator.writing import verbs


def _in_force(root: Path | None) -> tuple[Preset, Glossary]:
    """Help is still wanted outside a campaign, and in one with an error."""
    if root:
        with suppress(Stopped):
            campaign = read(root, stories=False)
            return campaign.preset, campaign.glossary
    return next(iter(PRESETS.values())), Glossary()


def _columns(rows: Iterable[tuple[str, str]]) -> list[str]:
    return [f"  {left:<27} {right}".rstrip() for left, right in rows]


def verbs_help(root: Path | None) -> str:
    preset, _ = _in_force(root)
    lines = [
        f"  {verbs.usage(kind).removeprefix('bloodied log ')}"
        for _, kind in sorted(events_of(preset).items())
        if not kind.is_another_spelling
    ]
    return "\n".join(
        [f"The verbs under {preset.name}, each with what it must have:", *lines, f"  {ENTRY} party=Brann,Sela"]
    )


def verb_help(root: Path | None, typed: str) -> str:
    """Raises Refusal for a word that is no verb of the rules in force."""
    if word(typed) == ENTRY:
        return "\n".join(["Usage: bloodied log entry FIELD=VALUE…", "", *_columns(verbs.described(verbs.ENTRY_KEYS))])
    preset, glossary = _in_force(root)
    kind = verbs.verb_named(typed, preset)
    if not kind:
        raise Refusal(f'"{typed}" is no verb', "`bloodied log --help` lists them.")
    own = verbs.subject_type(kind)
    takes = [] if own.parts() else [f"`{kind.verb}` takes {own.help}.", ""]
    fields = _columns(verbs.described(verbs.under_own_names(verbs.line_fields(kind), glossary)))
    return "\n".join([f"Usage: {verbs.usage(kind)} [FIELD=VALUE]…", "", *takes, "Fields:", *fields])


def complete_line(root: Path | None, words: list[str], incomplete: str) -> list[str]:
    """What the last word of a line of `log` could become."""
    preset, glossary = _in_force(root)
    kinds = events_of(preset)
    if not words:
        return _starting([*sorted(kinds), ENTRY, *ROSTER_MEMBER.choices(glossary)], incomplete)
    kind = kinds.get(word(words[0]))
    if word(words[0]) == ENTRY:
        return _complete_field(verbs.ENTRY_KEYS, words, incomplete, glossary)
    if not kind:
        with_forms = (kind for kind in kinds.values() if kind.blank is not Event.blank)
        types = {key: it for kind in with_forms for key, it in verbs.fields_after(kind).items()}
        return _complete_field(types, words, incomplete, glossary)
    own = verbs.subject_type(kind)
    if len(words) == 1 and not own.parts():
        return _starting(own.choices(glossary), incomplete)
    return _complete_field(verbs.line_fields(kind), words, incomplete, glossary)


def complete_sheet(root: Path | None, keys: dict[str, AnyType], words: list[str], incomplete: str) -> list[str]:
    return _complete_field(keys, words, incomplete, _in_force(root)[1])


def complete_name(root: Path | None, incomplete: str) -> list[str]:
    return _starting(ROSTER_MEMBER.choices(_in_force(root)[1]), incomplete)


def _complete_field(types: dict[str, AnyType], words: list[str], incomplete: str, glossary: Glossary) -> list[str]:
    # Bash makes three words of by=Se, and wants only the last completed. Click drops an = with nothing after it.
    earlier = words[:-1] if words[-1:] == ["="] else words
    field = f"{earlier[-1]}=" if earlier and earlier[-2:-1] != ["="] else ""
    if field not in verbs.completions(types, field.removesuffix("="), glossary):
        field = ""
    whole = field + incomplete
    return [typed.removeprefix(field) for typed in _starting(verbs.completions(types, whole, glossary), whole)]


def _starting(candidates: Iterable[str], incomplete: str) -> list[str]:
    return [typed for typed in candidates if typed.casefold().startswith(incomplete.casefold())]
