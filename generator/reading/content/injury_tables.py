"""What the injury tables need of each other and of the catalogue, once all are read."""

from collections.abc import Iterator

from generator.markup.syntax import folded
from generator.problems import Problem, Where
from generator.reading.content.sources import Source
from generator.reading.headers.names import Glossary
from generator.rules.engine.log import Affliction
from generator.rules.tables.table import LONGEST_CHAIN, MOST_FATAL_STACKS, Table
from generator.words import listed


def is_a_table(source: Source) -> bool:
    return source.kind == "injury" and {"dice", "rows"} <= source.header.fields.keys()


def name_conditions(table: Table, glossary: Glossary) -> None:
    """A row's own condition has no file, but later events must be able to name it."""
    for row in table.rows:
        if row.lasts is None:
            continue
        in_catalogue = list(glossary.injuries.known.get(folded(row.name), {}).values())
        if len(in_catalogue) == 1:
            row.known_as = in_catalogue[0]
        else:
            row.known_as = glossary.improvised.setdefault(folded(row.name), Affliction(name=row.name, file=table.file))


def faults_of_chains(tables: dict[Table, Source]) -> Iterator[Problem]:
    """A loop, or a chain of tables that is past the limit."""
    by_name: dict[str, Table] = {table.name: table for table in tables}
    lengths: dict[str, int] = {}  # Of the longest chain that begins with each.

    def follow(path: list[Table]) -> Problem | None:
        table = path[-1]
        length = 1
        for row, node in zip(table.rows, tables[table].header.fields["rows"].items, strict=True):
            further = by_name.get(row.table or "")
            if not further:
                continue
            where = Where(table.file, node.line)
            if further in path:
                names = listed(it.name for it in path[path.index(further) :])
                return Problem("error", where, f"this row closes a loop of tables: {names}", "Have one row end it.")
            if len(path) + lengths.get(further.name, 1) > LONGEST_CHAIN:
                return Problem("error", where, "too many tables lead one to another", f"The limit is {LONGEST_CHAIN}.")
            if further.name not in lengths and (fault := follow([*path, further])):
                return fault
            length = max(length, 1 + lengths[further.name])
        lengths[table.name] = length
        return None

    stacks = set()
    for table, source in tables.items():
        for row, node in zip(table.rows, source.header.fields["rows"].items, strict=True):
            if row.table and row.fatal_stack:
                stacks.add(row.fatal_stack)
            if len(stacks) > MOST_FATAL_STACKS:
                message = "rows that lead to another table give too many conditions whose levels can kill"
                yield Problem("error", Where(table.file, node.line), message, f"The limit is {MOST_FATAL_STACKS}.")
                return
    for table in tables:
        if table.name not in lengths and (fault := follow([table])):
            yield fault
            return
