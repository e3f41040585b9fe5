"""Play a log through the rules, from its first entry to today."""

from collections.abc import Callable, Sequence
from datetime import date
from typing import NamedTuple

from generator.problems import Refusal, Stopped, Where
from generator.rules.chronicle import Chronicle, Span
from generator.rules.engine.character import Character
from generator.rules.engine.clock import Clock
from generator.rules.engine.feature import Preset
from generator.rules.engine.game import Game
from generator.rules.engine.log import Affliction, LogEntry, Sheet
from generator.rules.engine.ruleset import Rules
from generator.rules.engine.terms import Terms
from generator.rules.falling.hit_points import end_entry
from generator.rules.features import COMMON
from generator.rules.injuries.treatment import Overruled


class Log(NamedTuple):
    preset: Preset
    rules: Rules
    sheets: Sequence[Sheet]
    entries: Sequence[LogEntry]  # In order, and none after today.
    clock: Clock = Clock()
    terms: Terms = Terms()
    catalogue: Sequence[Affliction] = ()


class Pause(NamedTuple):
    """A look at the game after the last event of one entry, while its encounter is still open."""

    file: str
    look: Callable[[Chronicle], None]


def replay(log: Log, today: date, pause: Pause | None = None) -> Chronicle:
    """Raises Stopped at the first error, since nothing after it is known."""
    return Replay(log, today, pause).finish(log.entries, today)


def _strike_out_death(history: list[Span], character: Character) -> None:
    """They were never dead, so what they are now holds from that day, or from when what held them ran its course."""
    ends = [ending.injury.ends_on for ending in character.endings if not ending.where]
    since = max(day for day in (history.pop().start, character.freed, *ends) if day)
    if not history or history[-1].status != character.status:
        history.append(Span(since, character.status))


class Replay:
    """It can stop between two entries, and be given the rest later."""

    def __init__(self, log: Log, today: date, pause: Pause | None = None) -> None:
        self.pause = pause
        first_day = log.entries[0].day if log.entries else today
        people = {sheet.name: Character(sheet) for sheet in log.sheets}
        self.game = game = Game(people, log.rules, log.clock, log.terms, log.catalogue, COMMON)
        game.adopt(log.preset)
        roster = (character for character in game.people.values() if character.on_roster)
        spans = {character.name: [Span(character.joined or first_day, "fit")] for character in roster}
        self.chronicle = Chronicle(game, spans)
        self.noted = 0  # How many happenings the spans take account of.
        self.down: set[str] = set()

    def play_all(self, entries: Sequence[LogEntry]) -> None:
        for entry in entries:
            self.pass_time(entry.day)
            try:
                self.play(entry)
            except Refusal as refusal:
                raise Stopped(*self.game.problems, refusal.at(self.game.where)) from None

    def finish(self, entries: Sequence[LogEntry], today: date) -> Chronicle:
        self.play_all(entries)
        self.pass_time(today)
        for feature in self.game.features.values():
            feature.replay_ends()
        return self.chronicle

    def pass_time(self, until: date) -> None:
        """Stop on each day on which something happens by itself, so that it is recorded under its own date."""
        game = self.game
        if game.today >= until:
            return
        stops = {day for feature in game.features.values() for day in feature.stops() if game.today < day < until}
        for day in sorted({*stops, until}):
            game.last_stop = game.today
            game.today = day
            for feature in game.features.values():
                feature.day_begins()
            self.note_statuses()

    def play(self, entry: LogEntry) -> None:
        game = self.game
        game.entry = entry
        named = [game.people[name] for name in entry.party or ()]
        absent = game.active() if entry.party == () else [c for c in named if c.on_roster]
        expected = named or list(absent)

        def has_joined(character: Character) -> bool:
            return not character.joined or character.joined <= entry.day

        def call_the_roll() -> None:
            absent[:] = [c for c in absent if not (has_joined(c) and c.can_adventure(entry.day))]

        call_the_roll()
        for position, event in enumerate(entry.events):
            game.event = event
            game.position = position
            game.party = named or [character for character in expected if character not in absent]
            game.handlers[event.verb](event)
            call_the_roll()
        game.event = None
        if self.pause and self.pause.file == entry.file:
            game.is_paused = True
            self.pause.look(self.chronicle)
            game.is_paused = False
        end_entry(game)
        call_the_roll()
        self.note_statuses()
        if entry.is_hidden:
            return
        self.chronicle.parties[entry.file] = [c.name for c in expected if named or c not in absent]
        if not named:
            return
        for character in absent:
            game.warn(
                f"{character.name} is in the party, but "
                f"{f'is {character.status}' if has_joined(character) else 'has not joined yet'} and can't adventure",
                "Take the name out of `party`, or log what set them free.",
                "party",
                Where(entry.file, entry.party_line),
            )

    def note_statuses(self) -> None:
        """A status changes only when something happens to the character, or to one who is down when a fight ends."""
        game = self.game
        happenings = game.happenings[self.noted :]
        names = {name for happening in happenings for name in happening.who} | self.down
        for happening in happenings:
            history = self.chronicle.spans.get(happening.who[0]) if happening.who else None
            if (
                history
                and history[-1].status == "dead"
                and any(isinstance(fact, Overruled) for fact in happening.facts)
            ):
                _strike_out_death(history, game.people[happening.who[0]])
        self.noted = len(game.happenings)
        self.down = {name for name in names if game.people[name].down_since}
        for name in names & self.chronicle.spans.keys():
            spans = self.chronicle.spans[name]
            status = game.people[name].status
            if spans[-1].start == game.today:
                spans.pop()
            if not spans or spans[-1].status != status:
                spans.append(Span(game.today, status))
