"""When an entry was played, and its place in the order of play."""

import re
from contextlib import suppress
from datetime import date
from typing import NamedTuple

from generator.problems import Problem, Refusal, Where
from generator.reading.content.addresses import natural
from generator.reading.content.sources import Source
from generator.reading.headers import values
from generator.reading.headers.dates import Order, opening_date, possible_dates, read_date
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
        day = (
            read_date(peek(node, source.secret_labels), order, language)
            if node
            else opening_date(source.file_name, order, language)
        )
    except Refusal as refusal:
        possible = possible_dates(as_typed(node), order, language) + possible_dates(source.file_name, order, language)
        is_early = any(day > today for day in possible) or _has_an_unknown_month(as_typed(node), today, language)
        problem = refusal.at(Where(source.file, node.line if node else 1))
        return Dated(source, node, None, named, session, is_early, _date_problem(problem, source, is_early))
    return Dated(source, node, day, named, session, bool(day and day > today), None)


def _has_an_unknown_month(typed: str, today: date, language: str) -> bool:
    """Whether a day of this year or the next has a misspelt month. Any other year may be the game's own."""
    year = rf"(?:{today.year}|{today.year + 1}|{today.year % 100}|{(today.year + 1) % 100})"
    shapes = rf"\d\d?\S{{0,2}} (?:de )?([^\W\d]+)\.? (?:de )?{year}|([^\W\d]+)\.? \d\d?\S{{0,3}} {year}"
    found = re.fullmatch(shapes, typed.strip())
    if not found:
        return False
    try:
        month = read_date(f"1 {found[1] or found[2]} {today.year}", None, language)
    except Refusal:
        return True
    # Its month is known, so its year has two digits.
    return month > today or typed.strip().endswith(str((today.year + 1) % 100))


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
