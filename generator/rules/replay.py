"""Play a log through the rules, from its first entry to today."""

from collections.abc import Callable, Sequence
from datetime import date
from functools import partial
from typing import NamedTuple

from generator.problems import Refusal, Stopped, Where
from generator.rules.chronicle import Chronicle, Span
from generator.rules.engine.character import Character
from generator.rules.engine.clock import Clock
from generator.rules.engine.game import Game
from generator.rules.engine.log import Event, LogEntry, Sheet
from generator.rules.engine.ruleset import Rules
from generator.rules.falling.hit_points import end_entry
from generator.rules.features import Preset


class Log(NamedTuple):
    preset: Preset
    rules: Rules
    sheets: Sequence[Sheet]
    entries: Sequence[LogEntry]  # In order, and none after today.


def replay(log: Log, today: date) -> Chronicle:
    """Raises Stopped at the first error, since nothing after it is known."""
    player = _Replay(log, log.entries[0].day if log.entries else today)
    for entry in log.entries:
        player.pass_time(entry.day)
        try:
            player.play(entry)
        except Refusal as refusal:
            raise Stopped(*player.game.problems, refusal.at(player.game.where)) from None
    player.pass_time(today)
    return player.chronicle


class _Replay:
    def __init__(self, log: Log, first_day: date) -> None:
        self.game = game = Game({sheet.name: Character(sheet) for sheet in log.sheets}, log.rules, Clock())
        game.features = {feature: feature(game) for feature in log.preset.features}
        game.falling = game.feature(log.preset.falling)
        game.kinds = [game.feature(kind) for kind in log.preset.kinds]
        self.handlers: dict[str, Callable[[Event], None]] = {
            kind.verb: partial(handler, feature)
            for feature in game.features.values()
            for kind, handler in feature.handlers.items()
        }
        roster = (character for character in game.people.values() if character.on_roster)
        spans = {character.name: [Span(character.joined or first_day, "fit")] for character in roster}
        self.chronicle = Chronicle(game, log.preset, spans)
        self.noted = 0  # How many happenings the spans take account of.
        self.down: set[str] = set()

    def pass_time(self, until: date) -> None:
        """Stop on each day on which something happens by itself, so that it is recorded under its own date."""
        game = self.game
        if game.today >= until:
            return
        stops = {day for feature in game.features.values() for day in feature.stops() if game.today < day < until}
        for day in sorted({*stops, until}):
            game.today = day
            for feature in game.features.values():
                feature.day_begins()
            self.note_statuses()
        for feature in game.features.values():
            feature.caught_up()

    def play(self, entry: LogEntry) -> None:
        game = self.game
        named = [game.people[name] for name in entry.party or ()]
        absent = game.active() if entry.party == () else [c for c in named if c.on_roster]
        expected = named or list(absent)

        def has_joined(character: Character) -> bool:
            return not character.joined or character.joined <= entry.day

        def call_the_roll() -> None:
            absent[:] = [c for c in absent if not (has_joined(c) and c.can_adventure(entry.day))]

        call_the_roll()
        for event in entry.events:
            game.event = event
            self.handlers[event.verb](event)
            call_the_roll()
        game.event = None
        end_entry(game)
        call_the_roll()
        self.note_statuses()
        self.chronicle.parties[entry.file] = [c.name for c in expected if named or c not in absent]
        for character in absent if named else ():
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
        names = {name for happening in game.happenings[self.noted :] for name in happening.who} | self.down
        self.noted = len(game.happenings)
        self.down = {name for name in names if game.people[name].down_since}
        for name in names & self.chronicle.spans.keys():
            spans, status = self.chronicle.spans[name], game.people[name].status
            if spans[-1].start == game.today:
                spans.pop()
            if not spans or spans[-1].status != status:
                spans.append(Span(game.today, status))
