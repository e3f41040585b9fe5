"""Running the writing commands at a table, and turning a typed event into the line that would log it."""

import shlex

from click.testing import CliRunner

from generator.cli import main
from generator.rules.injuries.checks import SKILLS
from generator.writing.splice import meaning
from tests.table import day

TENDED = "recovery: Brann, at: Hilltop Camp, endurance: 14, heal: {by: Sela, roll: 15}"


def invoke(table, words, lines=None):
    words = shlex.split(words) if isinstance(words, str) else words
    arguments = ["-C", str(table.root), words[0], "--today", day(table.today), *words[1:]]
    return CliRunner().invoke(main, arguments, input=lines, catch_exceptions=False)


def run(table, words, lines=None):
    result = invoke(table, words, lines)
    assert result.exit_code == 0, f"{words}\n{result.output}"
    return result.output


def refused(table, words, lines=None):
    """What a command prints when it fails. It must have written nothing."""
    before = files(table)
    result = invoke(table, words, lines)
    assert result.exit_code, result.output
    assert files(table) == before
    return result.output


def files(table):
    return {path: path.read_bytes() for path in (table.root / "content").rglob("*") if path.is_file()}


def entry(table):
    return table.root / "content" / "sessions" / f"{day(table.today)}.md"


def events(table):
    return meaning(entry(table).read_bytes())[0]


def with_entry(table, text):
    return table.write({f"sessions/{day(table.today)}.md": text})


def tended(table):
    """Brann's second week is due, and Sela tended him in the first."""
    return table.log(0, "injure: Brann, severity: grievous").log(7, TENDED).on(14)


def words_of(event):
    (verb, value), *fields = event.items()
    if isinstance(value, dict):
        return [verb, *_fields("", [*value.items(), *fields])]
    return [verb, value if isinstance(value, str) else ",".join(value), *_fields("", fields)]


def _fields(prefix, fields):
    for key, value in fields:
        if key == "aid" and prefix[:-1] in SKILLS:
            for aid in value if isinstance(value, list) else [value]:
                yield from _fields(f"{prefix}aid.{aid['by']}.", (pair for pair in aid.items() if pair[0] != "by"))
        elif isinstance(value, dict):
            yield from _fields(f"{prefix}{key}.", value.items())
        elif value:
            yield f"{prefix}{key}={value if isinstance(value, str) else ','.join(value)}"
