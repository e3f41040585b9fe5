"""How things stand at one moment of the replay, and all that has happened so far."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from functools import partial
from itertools import islice
from typing import TypeVar, cast

from generator.problems import Problem, Refusal, Where
from generator.rules.dice.difficulty import Safety
from generator.rules.dice.rolls import Rolled
from generator.rules.engine.character import Character, Death, Ending, Injury
from generator.rules.engine.clock import Clock
from generator.rules.engine.facts import CauseOfDeath, Fact, Happening
from generator.rules.engine.feature import Falling, Feature, InjuryKind, Preset
from generator.rules.engine.log import PARTY, Affliction, Event, LogEntry, Place
from generator.rules.engine.ruleset import Rules
from generator.rules.engine.terms import Terms
from generator.words import full_date, near_date

InjuryT = TypeVar("InjuryT", bound=Injury)
FeatureT = TypeVar("FeatureT", bound=Feature)


@dataclass
class Encounter:
    name: str
    began_at: Where
    unfinished: bool = False
    carried_over: bool = False  # It began in an earlier entry.
    fought: bool = False  # The present entry has added to it.
    ended: date | None = None


class Game:
    preset: Preset
    falling: Falling

    def __init__(
        self,
        people: dict[str, Character],
        rules: Rules,
        clock: Clock,
        terms: Terms,
        catalogue: Sequence[Affliction],
        common: Iterable[type[Feature]],
    ) -> None:
        self.people = people
        self._seats = {name: seat for seat, name in enumerate(people)}
        self.rules = rules
        self.clock = clock
        self.terms = terms
        self.catalogue = catalogue
        self.today = self.last_stop = date.min
        self.kinds: list[InjuryKind] = []
        self.handlers: dict[str, Callable[[Event], None]] = {}
        self.entry: LogEntry | None = None  # The one that is being replayed.
        self.party: list[Character] | None = None  # Of that entry.
        self.encounter: Encounter | None = None
        self.safety: dict[str, Safety] = {}  # Places whose safety has changed, by file.
        self.happenings: list[Happening] = []
        self.overruled: dict[int, int] = {}  # From a death's happening to that of the ruling that struck it out.
        self.problems: list[Problem] = []
        self.event: Event | None = None  # The one being replayed.
        self.is_paused = False  # After the last event of an entry, with more of today's rolls perhaps to come.
        self.position = 0  # Of that event in its entry.
        self.counted_early: set[Event] = set()  # Events whose rolls were counted together, at the first of them.
        self._noted: set[Event | None] = set()  # Those whose notes have been given out.
        self.features: dict[type[Feature], Feature] = {}
        for feature in common:
            self.features[feature] = feature(self)

    def adopt(self, preset: Preset) -> None:
        """Put a house rule in force. The kinds of injury that are there already keep their state."""
        self.preset = preset
        self.features = {kind: feature for kind, feature in self.features.items() if not issubclass(kind, Falling)}
        for added in (*preset.all_kinds, preset.falling):
            self.features.setdefault(added, added(self))
        self.falling = self.feature(preset.falling)
        for character in self.people.values():
            character.count_surges(self.falling.is_fourth_edition)
        self.kinds = [self.feature(kind) for kind in preset.all_kinds]
        self.handlers = {
            event.verb: partial(handler, feature)
            for feature in self.features.values()
            for event, handler in feature.handlers.items()
        }

    def feature(self, kind: type[FeatureT]) -> FeatureT:
        return cast(FeatureT, self.features[kind])

    def active(self, among: Iterable[Character] | None = None) -> list[Character]:
        """The characters on the roster who have joined, and are neither dead nor retired."""
        today = self.today
        return [
            c
            for c in (self.people.values() if among is None else among)
            if c.on_roster and not (c.died or c.retired or (c.joined and c.joined > today))
        ]

    def injuries(self, kind: type[InjuryT]) -> list[InjuryT]:
        """Everyone's injuries of one kind. Most people have none, and passing them by is much quicker."""
        return [it for c in self.people.values() if c.injuries for it in c.injuries if isinstance(it, kind)]

    def person(self, name: str) -> Character:
        character = self.people.get(name)
        if character is None:
            raise Refusal(f"{name} has not been hired yet", "Log the `hire` before this event.")
        if character.joined and character.joined > self.today:
            raise Refusal(
                f"{name} doesn't join until {full_date(character.joined)}",
                "Correct `joined` in the character's file, or this entry's date.",
            )
        return character

    def living(self, name: str) -> Character:
        character = self.person(name)
        if character.died and (at := character.died_in):
            why = f"by the event at {at.file}:{at.line}" if at.line else f"at the end of {at.file}"
            raise Refusal(
                f"{name} died on {full_date(character.died)}, {why}",
                "Check the name and the earlier rolls. A `raise`, or a `ruling` with `alive: yes`, brings them back.",
            )
        if character.retired:
            raise Refusal(
                f"{name} retired on {full_date(character.retired)}",
                "Check the name. If the leave was not for good, log it as `away` instead of `retire`.",
            )
        return character

    def group(self, names: tuple[str, ...]) -> list[Character]:
        if names != PARTY:
            return [self.living(name) for name in names] if names else self.active()
        self.refuse_strangers()
        members = self.active(sorted(set(self.party or ()), key=lambda character: self._seats[character.name]))
        if not members:
            raise Refusal(
                f"this names the party, but {'nobody in it is left' if self.party else 'the entry has none'}",
                "Add `party: [NAME, NAME]` to the entry's header, or give the names here.",
                field=("party",),
                command="Say who went with `bloodied log entry party=NAME,NAME`, or give the names here.",
            )
        return members

    def refuse_strangers(self) -> None:
        """A slip in one name of the party would give that character's share to the others."""
        entry = self.entry
        assert entry
        remedy = f"The event on line {self.where.line} uses the party."
        why = "This event uses the party. Correct that with `bloodied log entry party=NAME,NAME`."
        if entry.strangers:
            stranger = entry.strangers[0]
            remedy = f"{stranger.remedy} {remedy}"
            raise Refusal(stranger.message, remedy, line=stranger.where.line, command=f"{stranger.remedy} {why}")
        for name in (*(entry.party or ()), *entry.hirelings):
            try:
                self.person(name)
            except Refusal as refusal:
                message = f"in `party`, {refusal.message}"
                raise Refusal(message, f"{refusal.remedy} {remedy}", line=entry.party_line, command=why) from None

    def safety_of(self, place: Place) -> Safety | None:
        return self.safety.get(place.file, place.safety)

    def in_days(self, days: int) -> date:
        return self.clock.after(self.today, days)

    def dated(self, day: date) -> str:
        """A date for a message to the DM."""
        return near_date(day, self.today)

    def add_to_fight(self, name: str = "") -> Encounter:
        """Note that this entry adds to the open encounter, and begin one if there is none."""
        if not self.encounter:
            self.encounter = Encounter(name, self.where)
            for feature in self.features.values():
                feature.encounter_begins()
        self.encounter.fought = True
        return self.encounter

    def end_encounter(self) -> None:
        if self.encounter:
            for feature in self.features.values():
                feature.encounter_ends()
            self.encounter.ended = self.today
            self.encounter = None

    def kill(
        self,
        character: Character,
        cause: CauseOfDeath,
        undo: Callable[[], None] | None = None,
        where: Where | None = None,
    ) -> None:
        """To be called before the death is emitted. `undo` takes back what killed, if a ruling strikes the death out.

        Training, absence and wages are left as they are, since a Heroic Effort or a ruling may yet undo this.
        `where` is for a death that is not the present event's own doing.
        """
        before = character.hp, character.down_since

        def restore() -> None:
            character.hp, character.down_since = before
            if undo:
                undo()

        character.death = Death(self.today, [len(self.happenings)], self.preset, self.encounter, restore)
        character.died = self.today
        character.died_in = where or self.where
        character.cause = cause
        character.down_since = None
        character.hp = 0

    def died_in_this_fight(self, character: Character) -> bool:
        """Whether the encounter in which someone last died is still open."""
        return bool(self.encounter and character.death and character.death.encounter is self.encounter)

    def died_in_this_entry(self, character: Character) -> bool:
        return bool(character.died and character.died_in and character.died_in.file == self.where.file)

    def cure(self, injury: Injury) -> None:
        injury.bearer.injuries.remove(injury)
        where, verb = (self.event.where, self.event.verb) if self.event else (None, "")
        injury.bearer.endings.append(Ending(injury, self.today, where, verb))

    @property
    def where(self) -> Where:
        assert self.event, "only an event has a place in the log"
        return self.event.where

    def later_events(self) -> Iterator[Event]:
        """The events of this entry that are still to be replayed."""
        assert self.entry
        return islice(self.entry.events, self.position + 1, None)

    def emit(self, who: Character | list[Character] | None, *facts: Fact, rolls: tuple[Rolled, ...] = ()) -> None:
        """An event that touches several characters gives its note with the first."""
        event = self.event
        is_first = event not in self._noted
        note, dm, thrown = (event.note, event.dm, event.rolled) if event and is_first else ("", "", ())
        self._noted.add(event)
        characters = [who] if isinstance(who, Character) else who or []
        names = tuple(character.name for character in characters)
        where, verb = (event.where, event.verb) if event else (None, "")
        self.happenings.append(Happening(self.today, where, verb, names, facts, rolls, note, dm, thrown))

    def emit_apart(self, who: Character, *facts: Fact, where: Where | None, verb: str) -> None:
        """For what happens by itself, even in the middle of an event. It has none of that event's notes."""
        self.happenings.append(Happening(self.today, where, verb, (who.name,), facts, (), "", ""))

    def warn(self, message: str, remedy: str, kind: str, where: Where | None = None) -> None:
        self.problems.append(Problem("warning", where or self.where, message, remedy, kind))
