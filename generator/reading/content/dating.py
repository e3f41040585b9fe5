"""When an entry was played, and its place in the order of play."""

from contextlib import suppress
from datetime import date
from typing import NamedTuple

from generator.problems import Problem, Refusal, Where
from generator.reading.content.addresses import natural
from generator.reading.content.sources import Source
from generator.reading.headers import values
from generator.reading.headers.dates import (
    Order,
    is_in_english,
    may_be_a_slip_for_a_later_day,
    opening_date,
    possible_dates,
    read_date,
)
from generator.reading.headers.nodes import Node, word
from generator.reading.secrets.gate import peek
from generator.reading.secrets.inventory import as_typed


class Dated(NamedTuple):
    source: Source
    node: Node | None  # The header's date.
    day: date | None
    named: date | None  # The date that opens the file's name.
    session: str
    is_early: bool  # Its day has not come, or may not have.
    problem: Problem | None

    @property
    def events(self) -> Node | None:
        """The `events` node, or None if the date is in error, since nothing more can be said."""
        return None if self.problem and self.problem.level == "error" else self.source.header.get("events")

    @property
    def is_public(self) -> bool:
        return not (self.source.hidden or self.is_early)

    @property
    def replayed(self) -> Node | None:
        """The events, if they count."""
        counts = self.is_public or (not self.is_early and says_replay(self.source.header))
        return self.events if counts else None

    @property
    def number(self) -> int:
        """The first whole number in its `session`, or 0."""
        return next(map(int, natural(self.session)[1:2]), 0)

    @property
    def order(self) -> tuple[object, ...]:
        """The sort key of a dated entry."""
        path = natural(self.source.path)
        return self.day, not self.session, natural(self.session), natural(self.source.file_name), path, self.source.file


def says_replay(header: Node) -> bool | None:
    node = header.get("replay")
    return values.YES_NO.get(word(node.value)) if node and isinstance(node.value, str) else None


def date_entry(source: Source, date_key: str, order: Order | None, today: date) -> Dated:
    node = source.header.get(word(date_key)) or source.header.get("date")
    session = ", ".join(source.labels("session"))
    language = source.secret_labels.language
    named = None
    with suppress(Refusal):
        named = opening_date(source.file_name, order, language)
    try:
        day = _day_of(source, node, order, today)
    except Refusal as refusal:
        possible = possible_dates(as_typed(node), order, language) + possible_dates(source.file_name, order, language)
        is_early = any(day > today for day in possible) or may_be_a_slip_for_a_later_day(
            as_typed(node), today, language
        )
        problem = refusal.at(Where(source.file, node.line if node else 1))
        return Dated(source, node, None, named, session, is_early, _date_problem(problem, source, is_early))
    return Dated(source, node, day, named, session, bool(day and day > today), None)


def _day_of(source: Source, node: Node | None, order: Order | None, today: date) -> date | None:
    """Raises Refusal if it is unclear."""
    language = source.secret_labels.language
    if not node:
        return opening_date(source.file_name, order, language)
    typed = peek(node, source.secret_labels)
    day = read_date(typed, order, language)
    # While only English dates were read, a file's name kept such an entry back. No upgrade may publish it.
    if day <= today and not is_in_english(typed) and any(it > today for it in possible_dates(source.file_name, order)):
        remedy = "Correct one of them, or write this date as year-month-day."
        raise Refusal(f'"{typed}" is past, but the date in this file\'s name is still to come', remedy)
    return day


def _date_problem(problem: Problem, source: Source, is_early: bool) -> Problem | None:
    """An unclear date is an error only where events hang on it."""
    replays = says_replay(source.header)
    in_hidden_folder = source.hidden and source.hidden.folder
    if source.header.get("events") and (replays or (replays is None and not in_hidden_folder)):
        return problem
    if source.hidden:
        return None
    fate = "withheld, since its day may be still to come" if is_early else "published undated"
    return problem._replace(level="warning", message=f"{problem.message}, so this entry is {fate}", kind="date")
