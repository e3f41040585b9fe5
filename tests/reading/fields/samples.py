"""A valid sample of every record, made from the field descriptions, so that a new field or verb is covered unasked."""

import json
from functools import cache
from itertools import combinations, product
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from generator.problems import Stopped
from generator.reading.content.events import read_events, subject_of
from generator.reading.content.header_records import HEADERS
from generator.reading.content.settings import Settings
from generator.reading.fields.base import Deferred
from generator.reading.fields.records import Record
from generator.reading.fields.schema import fields_of, record_type
from generator.reading.headers import nodes
from generator.reading.headers.reader import Reader
from generator.reading.read import read
from generator.rules.engine.log import LogEntry
from generator.rules.features import PRESETS, events_of
from generator.rules.injuries.condition import ConditionSpec
from generator.rules.injuries.stacking import StackSpec
from generator.rules.injuries.track import Track
from generator.rules.injuries.two_step import TwoStepSpec
from generator.rules.replay import replay
from generator.rules.tables.table import Table as InjuryTable
from tests.table import DAY_0, TABLES, Table

FILES = {
    "injuries/Twisted Knee.md": "---\nseverity: moderate\nstages: [Stiff, Sore, Limping, Lame]\nstarts: Limping\n---\n",
    "injuries/Bedridden.md": "---\nlasts: 2 weeks\n---\n",
    "notes/fen.png": "x",
    **TABLES,
}
# What may have to happen before an event can.
OPENING = [{"treasure": "99"}, {"loot": "Frost Axe"}, {"hire": "Sela", "wage": "1"}, {"hire": "Brann", "wage": "1"}]
STATES = [
    [],
    [{"injure": "Brann", "injury": "Twisted Knee"}],
    [{"injure": "Brann", "injury": "Twisted Knee"}, {"rest": "long"}],
    [{"hit": "Brann", "hp": "0"}],
    [{"hit": "Brann", "hp": "5"}],
    [{"away": "Brann"}],
    [{"death": "Sela"}],
]
VERBS = {verb: name for name in reversed(PRESETS) for verb in events_of(PRESETS[name])}  # With rules that have it.


def table_for(root, rules):
    return Table(root, rules).write(FILES)


@cache
def campaign_under(rules):
    with TemporaryDirectory() as folder:
        return read(table_for(Path(folder), rules).root, DAY_0)


def parsed(typed):
    return nodes.parse(f"key: {json.dumps(typed)}").fields["key"]


def example_of(field_type):
    return nodes.parse(f"key: {{key: {field_type.example}}}").fields["key"].fields["key"].typed()


def full_example(field_type):
    """With every field that a record inside it can have."""
    inner = field_type.inner()
    if not isinstance(inner, Record):
        return example_of(field_type)
    example = {key: full_example(field.type) for key, field in inner.fields.items()}
    return [example] if field_type.example.startswith("[") else example


def plays(rules, events):
    campaign = campaign_under(rules)
    reader = Reader("content/sessions/x.md", campaign.glossary)
    logged = read_events(reader, PRESETS[rules], parsed(events))
    if reader.problems:
        return False
    try:
        replay(campaign.log._replace(entries=[LogEntry(reader.file, DAY_0, logged, ("Brann",))]), DAY_0)
    except Stopped:
        return False
    return not logged[-1].blank


@cache
def log_with(verb):
    """Some events that end in a valid one with this verb, which has all of its text fields."""
    rules = VERBS[verb]
    kind = events_of(PRESETS[rules])[verb]
    fields = {verb if key == subject_of(kind) else key: field for key, field in fields_of(kind).items()}
    examples = {key: example_of(field.type) for key, field in fields.items()}
    if "injury" in examples and "lasts" in examples:
        examples["injury"] = "Bedridden"  # Only a condition takes an `effect`.
    needed = [verb, *(key for key, field in fields.items() if field.required or field.type.is_text)]
    optional = [key for key in fields if key not in needed]
    for count in range(3):
        for more, state in product(combinations(optional, count), STATES):
            event = {key: examples[key] for key in (*needed, *more)}
            if plays(rules, [*OPENING, *state, event]):
                return [*OPENING, *state, event]
    raise AssertionError(f"no state in which `{verb}` can happen: add one to STATES")


class Sample(NamedTuple):
    """A file whose header has a valid record."""

    rules: str
    file: str
    header: dict
    record: Record
    path: tuple = ()  # From the header to the record.

    def write(self, root, header):
        table = table_for(root, self.rules)
        typed = "".join(f"{key}: {json.dumps(value)}\n" for key, value in header.items())
        return table.write({self.file: f"---\n{typed}---\nThe story.\n" if self.file.endswith(".md") else typed})


def _of_a_header(kind, **others):
    fields = fields_of(kind)
    shown = {key: field for key, field in fields.items() if not isinstance(field.type, Deferred)}
    return {key: full_example(field.type) for key, field in shown.items()} | others


def _of_an_event(verb):
    events = log_with(verb)
    described = record_type(events_of(PRESETS[VERBS[verb]])[verb])
    fields = {verb if key == subject_of(described.kind) else key: field for key, field in described.fields.items()}
    header = {"party": "Brann", "events": events}
    return Sample(VERBS[verb], f"sessions/{DAY_0}.md", header, Record(described.kind, fields), ("events", -1))


def _of_a_page(name):
    file = {"note": "notes/x.md", "intro": "notes/index.md", "entry": f"sessions/{DAY_0}.md"}.get(name)
    header = _of_a_header(HEADERS[name], pins=[{"label": "The weir", "at": ["1", "2"]}])
    if name == "note":
        del header["title"]  # A note's `name` is read only without it, and an intro has the same `title`.
    folder = "injuries" if name == "injury" else f"{name}s"
    return Sample("none", file or f"{folder}/x.md", header, record_type(HEADERS[name]))


def _of_an_injury(kind):
    others = {"improve": "hard", "stages": [{"name": "Frost Axe", "effect": "Slowed"}]} if kind is Track else {}
    return Sample("minor-major", "injuries/x.md", _of_a_header(kind, **others), record_type(kind))


def _of_a_table():
    row = {"roll": "1", "name": "Frost Axe", "effect": "Slowed", "lasts": "1 week"}
    return Sample("none", "injuries/x.md", {"dice": "d4", "rows": [row]}, record_type(InjuryTable))


def _of_levels():
    return Sample("none", "injuries/x.md", {"levels": [{"effect": "Slowed"}]}, record_type(StackSpec))


def _of_the_settings():
    texts = {key: full_example(field.type) for key, field in fields_of(Settings).items() if text_paths(field.type)}
    texts["calendar"] |= {
        "leap": {"month": "Thaw", "every": "4"},
        "festivals": ["Seedtime"],
        "known_day": "Old Mill, 3 Thaw 412",
    }
    texts["skill_names"] = {"endurance": "Grit", "heal": "Physic", "nature": "Herbs"}
    return Sample("none", "campaign.yml", texts | {"rules": "none"}, record_type(Settings))


def _of_aid():
    sample = _of_an_event("recovery")
    sample.header["events"] = [*OPENING, *STATES[2], {"recovery": "Brann"}]
    sample.header["events"][-1]["heal"] = {
        "by": "Sela",
        "roll": "9",
        "aid": [{"by": "Kest", "roll": "12", "skill": "x"}],
    }
    return sample


SAMPLES = {
    **{f"event {verb}": lambda verb=verb: _of_an_event(verb) for verb in VERBS},
    **{name: lambda name=name: _of_a_page(name) for name in HEADERS},
    **{kind.kind: lambda kind=kind: _of_an_injury(kind) for kind in (Track, ConditionSpec, TwoStepSpec)},
    "table": _of_a_table,
    "levels": _of_levels,
    "settings": _of_the_settings,
    "aid": _of_aid,
}


def text_paths(field_type):
    """The keys that lead from a field to each text inside it."""
    inner = field_type.inner()
    if not isinstance(inner, Record):
        return [()] if field_type.is_text else []
    return [(key, *path) for key, field in inner.fields.items() for path in text_paths(field.type)]


def changed(typed, path, change):
    """A copy with the text at a path changed, wherever it has one. In a mapping of the DM's own keys, those are it."""
    if isinstance(typed, list) and path[:1] == (-1,):
        return [*typed[:-1], changed(typed[-1], path[1:], change)]
    if isinstance(typed, list):
        return [changed(item, path, change) for item in typed]
    if isinstance(typed, str):
        return typed if path else change(typed)
    if not path:
        return {change(key): value for key, value in typed.items()}
    return {key: changed(value, path[1:], change) if key == path[0] else value for key, value in typed.items()}
