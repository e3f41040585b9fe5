"""Every field type reads its own example, and reads again what it writes."""

import pytest

from generator.reading.content.header_records import HEADERS
from generator.reading.content.settings import Settings
from generator.reading.fields.records import Record
from generator.reading.fields.schema import CHANGES, record_type
from generator.reading.headers import nodes
from generator.reading.headers.flow import as_yaml
from generator.reading.headers.reader import Reader
from generator.rules.features import PRESETS, events_of
from generator.rules.injuries.condition import ConditionSpec
from generator.rules.injuries.stacking import StackSpec
from generator.rules.injuries.track import Track
from generator.rules.injuries.two_step import TwoStepSpec
from generator.rules.tables.table import Table
from tests.reading.fields.samples import campaign_under

EVENTS = [kind for preset in PRESETS.values() for kind in events_of(preset).values()]


def types_in(record):
    for key, field in record.fields.items():
        yield field.type, key
        if isinstance(field.type.inner(), Record):
            yield from types_in(field.type.inner())


RECORDS = [
    record_type(kind)
    for kind in (*EVENTS, *HEADERS.values(), Track, ConditionSpec, TwoStepSpec, StackSpec, Table, Settings)
]
TYPES = {field_type: key for record in RECORDS for field_type, key in types_in(record)}
TYPES |= {field_type: key for key, field_type in CHANGES.types.items()}
# One of each, since every bounded number and every choice is a type of its own.
DISTINCT = {f"{key} {field_type.example} {field_type.help}": field_type for field_type, key in TYPES.items()}


def read_value(field_type, yaml):
    reader = Reader("x.md", campaign_under("wound-track").glossary)
    value = field_type.read(reader, nodes.parse(f"key: {{key: {yaml}}}").fields["key"].fields["key"])
    assert not reader.problems
    return value


def comparable(value):
    if isinstance(value, nodes.Node):
        return value.typed()
    if isinstance(value, tuple):
        return [comparable(item) for item in value]
    return comparable(tuple(vars(value).values())) if hasattr(value, "__dataclass_fields__") else value


@pytest.mark.parametrize("name", DISTINCT)
def test_what_is_written_reads_the_same(name):
    field_type = DISTINCT[name]
    glossary = campaign_under("wound-track").glossary
    typed = [field_type.example]
    if field_type.bounds and not field_type.is_text:
        typed += [field_type.bounds[0], field_type.bounds[-1]]
    if not field_type.example.startswith("{") or isinstance(field_type.inner(), Record):
        typed += map(as_yaml, field_type.choices(glossary))
    for yaml in typed:
        value = read_value(field_type, yaml)
        written = as_yaml(field_type.write(value, glossary))
        if written:  # A `dm` note is kept by the gate, and reads as blank.
            assert comparable(read_value(field_type, written)) == comparable(value)


@pytest.mark.parametrize(
    "text", ["No", "null", "a: b", "a, b", "# x", "a #b", "[[Odo|he]]", "'tis", "- x", "1,200 gp", 'é"\\']
)
def test_text_is_written_so_that_it_stays_text(text):
    assert nodes.parse(f"key: {as_yaml({'a': [text]})}").typed() == {"key": {"a": [text]}}


def test_a_missing_field_is_described(mortal):
    assert mortal.log(0, "hire: Odo").refuses("It takes money a week or a day, as in 2 sp a day.")
