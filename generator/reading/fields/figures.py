"""The types of numbers, dates, rolls and stretches of time."""

from datetime import date
from functools import partial

from generator.reading.fields.base import FieldType, ListOf, Parsed, spelled
from generator.reading.headers import durations, values
from generator.reading.headers.dates import read_date
from generator.reading.headers.flow import Typed
from generator.reading.headers.names import Glossary
from generator.reading.headers.nodes import Node, word
from generator.reading.headers.reader import Reader
from generator.rules.dice.difficulty import DMG2, ESSENTIALS, DCTable, Difficulty
from generator.rules.dice.rolls import D20, Roll, Verdict
from generator.rules.engine.clock import WEEK
from generator.rules.engine.log import Lasts, Period, RolledLasts, Rows, Thrown
from generator.rules.engine.ruleset import XP_TABLES
from generator.words import counted


def whole_number(bounds: range) -> Parsed[int]:
    described = f"a whole number from {bounds[0]:,} to {bounds[-1]:,}"
    return Parsed(partial(values.whole, bounds=bounds), described, str(max(bounds[0], 1)), bounds=bounds)


class Day(FieldType[date]):
    help = "a date"
    example = "2026-10-04"

    def read(self, reader: Reader, node: Node) -> date:
        return read_date(
            values.label(reader.gate.uncommented(node)), reader.glossary.date_order, reader.glossary.labels.language
        )


class DiceRoll(FieldType[Roll]):
    help = "a total, a sum, or how it came out"
    example = "9+5"

    def verdicts(self, glossary: Glossary) -> tuple[Verdict, ...]:
        return glossary.verdicts

    def read(self, reader: Reader, node: Node) -> Roll:
        return values.roll(reader.gate.uncommented(node), self.verdicts(reader.glossary))

    def write(self, value: Roll, glossary: Glossary) -> Typed:
        if value.verdict:
            return value.verdict.value
        return "".join(f"{term:+}" for term in value.terms).removeprefix("+")

    def choices(self, glossary: Glossary) -> list[str]:
        return [verdict.value for verdict in self.verdicts(glossary)]


class SavingThrow(DiceRoll):
    """A roll with one DC, which can't be `maintained`."""

    def verdicts(self, glossary: Glossary) -> tuple[Verdict, ...]:
        return Verdict.PASSED, Verdict.FAILED


def _spell_days(days: int) -> str:
    if days % WEEK:
        return counted(days, "day").replace(",", "")
    return counted(days // WEEK, "week")


def _spell_period(period: Period) -> str:
    if period.short_rests:
        return "short rest"
    return _spell_days(period.days) if period.days else counted(period.rests, "rest")


def _spell_lasts(lasts: Lasts | RolledLasts | int) -> str:
    if not isinstance(lasts, Lasts):
        return str(lasts)
    if lasts.encounter:
        return "encounter"
    if lasts.forever:
        return "forever"
    if lasts.days:
        return _spell_days(lasts.days)
    return counted(lasts.rests, "rest") if lasts.rests else "until cured"


def _spell_rows(rows: Rows) -> str:
    return str(rows).replace("–", "-")


def _spell_dc_table(table: DCTable) -> Typed:
    if table in (DMG2, ESSENTIALS):
        return table.name
    return spelled(table.rows)


def _spell_xp_table(table: tuple[int, ...]) -> Typed:
    names = [name for name, known in XP_TABLES.items() if known == table]
    return names[0] if names else spelled(table)


def _thrown(node: Node) -> tuple[Thrown, ...]:
    paths = (values.scalar(item).partition(".aid.") for item in node.items)
    return tuple(Thrown(word(field), aider) for field, _, aider in paths)


def _spell_thrown(thrown: tuple[Thrown, ...]) -> Typed:
    return [f"{field}.aid.{aider}" if aider else field for field, aider in thrown]


DAY = Day()
ROLLED = Parsed(_thrown, "the fields that the program rolled", "[]", _spell_thrown, is_list=True)
YES_OR_NO = Parsed(values.yes_or_no, "yes or no", "yes", words=("yes", "no"), is_closed=True)
BARE_D20 = Parsed(values.bare_d20, "the number on the d20", "14", bounds=D20)
PERIOD = Parsed(durations.period, "so many rests, days or weeks", "2 weeks", _spell_period, words=("short rest",))
_LASTING = ("encounter", "until cured", "forever")
LASTS = Parsed(
    durations.lasts_in_event, "so many days, weeks, months or rests", "2 weeks", _spell_lasts, words=_LASTING
)
LASTS_IN_FILE = Parsed(durations.lasts_in_file, "a time, which may have dice", "2 weeks", _spell_lasts, words=_LASTING)
ROWS = Parsed(values.rows, "a number or a range", "5-7", _spell_rows)
TARGET: Parsed[Difficulty | int] = Parsed(
    values.target,
    "a difficulty or a DC",
    "moderate",
    words=tuple(difficulty.value for difficulty in Difficulty),
)
DROP_SAVES = Parsed(values.drop_saves, "a modifier for each drop's save", "[0, -2]", is_list=True)
DC_TABLE = Parsed(
    values.dc_table,
    "a table's name, or three DCs for each first level",
    "essentials",
    _spell_dc_table,
    words=(DMG2.name, ESSENTIALS.name),
    values_by_key=ListOf(whole_number(range(1, 100))),
)
XP_TABLE = Parsed(
    values.xp_table,
    "a table's name, or the least experience for each level",
    "5e",
    _spell_xp_table,
    words=tuple(XP_TABLES),
    is_list=True,
)
