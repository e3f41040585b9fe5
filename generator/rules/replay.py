"""Play a log through a system, from its first entry to today."""

from collections.abc import Iterable, Sequence
from datetime import date
from typing import NamedTuple

from generator.rules import combat, company, roster
from generator.rules.chronicle import Chronicle, Span
from generator.rules.log import LogEntry, Options, Sheet
from generator.rules.problems import Refusal, Stopped, Where
from generator.rules.state import Character, Game
from generator.rules.system import AnySystem


class Log(NamedTuple):
    system: type[AnySystem]
    options: Options
    sheets: Sequence[Sheet]
    entries: Sequence[LogEntry]  # In order, and none after today.


def replay(log: Log, today: date) -> Chronicle:
    """Raises Stopped at the first error, since nothing after it is known."""
    game = Game({sheet.name: Character(sheet) for sheet in log.sheets})
    chronicle = Chronicle(log.system(game, log.options))
    first_day = log.entries[0].day if log.entries else today
    for character in game.people.values():
        if character.on_roster:
            chronicle.spans[character.name] = [Span(character.joined or first_day, "fit")]
    for entry in log.entries:
        _pass_time(chronicle, entry.day)
        try:
            _play(chronicle, entry)
        except Refusal as refusal:
            raise Stopped(*game.problems, refusal.at(game.where)) from None
    _pass_time(chronicle, today)
    return chronicle


def _returns(system: AnySystem) -> Iterable[date | None]:
    for character in system.game.people.values():
        if character.injuries:
            yield system.recovers_on(character)
        if character.training:
            yield character.training.until
        if character.absence:
            yield character.absence.until


def _pass_time(chronicle: Chronicle, until: date) -> None:
    """Stop on each day on which someone comes free, so that it is told under its own date."""
    system, game = chronicle.system, chronicle.game
    if game.today >= until:
        return
    for day in sorted({until, *(day for day in _returns(system) if day and game.today < day < until)}):
        game.today = day
        for character in game.people.values():
            if (character.training or character.absence) and not character.died:
                roster.come_free(game, character)
        system.day_begins()
        _note_statuses(chronicle)
    company.accrue(game)


def _play(chronicle: Chronicle, entry: LogEntry) -> None:
    system, game = chronicle.system, chronicle.game
    named = [game.people[name] for name in entry.party or ()]
    absent = game.active() if entry.party == () else [c for c in named if c.on_roster]
    expected = named or list(absent)

    def call_the_roll() -> None:
        absent[:] = [c for c in absent if (c.joined and c.joined > entry.day) or not system.can_adventure(c)]

    call_the_roll()
    for event in entry.events:
        game.event = event
        system.handlers[type(event)](system, event)
        call_the_roll()
    game.event = None
    combat.end_entry(system)
    call_the_roll()
    _note_statuses(chronicle)
    chronicle.parties[entry.file] = [c.name for c in expected if named or c not in absent]
    for character in absent if named else ():
        state = "has not joined yet" if character.joined and character.joined > entry.day else f"is {character.status}"
        game.warn(
            f"{character.name} is in the party, but {state} and can't adventure",
            "Take the name out of `party`, or log what set them free.",
            "party",
            Where(entry.file, entry.party_line),
        )


def _note_statuses(chronicle: Chronicle) -> None:
    game = chronicle.game
    for name in game.touched & chronicle.spans.keys():
        spans, status = chronicle.spans[name], game.people[name].status
        if spans[-1].start == game.today:
            spans.pop()
        if not spans or spans[-1].status != status:
            spans.append(Span(game.today, status))
    game.touched.clear()
