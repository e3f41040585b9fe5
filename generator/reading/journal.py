"""Entries: their dates, their order, and which of their events are replayed."""

from collections import Counter
from contextlib import suppress
from datetime import date
from typing import NamedTuple

from generator.markup.syntax import folded
from generator.reading import slips, values
from generator.reading.dates import opening_date, possible_dates, read_date
from generator.reading.events import VERBS, note_hirelings, read_events
from generator.reading.names import AlreadyReported, unlinked
from generator.reading.nodes import Node, word
from generator.reading.pages import Entry, Reference, natural
from generator.reading.records import Reader, spelled_secret
from generator.reading.secrets.inventory import as_typed
from generator.reading.settings import SETTINGS_FILE, Settings
from generator.reading.sources import Source
from generator.reading.stories import NO_TEXT, Stories
from generator.rules.log import Event, LogEntry
from generator.rules.problems import Problem, Refusal, Where
from generator.rules.words import counted, full_date


class Dated(NamedTuple):
    source: Source
    day: date | None
    session: str
    is_early: bool  # Its day has not come, or may not have.

    @property
    def number(self) -> int:
        """The first whole number in its `session`, or 0."""
        return next(map(int, natural(self.session)[1:2]), 0)

    @property
    def order(self) -> tuple[object, ...]:
        path = natural(self.source.path)
        if not self.day:
            return date.min, False, (), path, path, self.source.file
        return self.day, not self.session, natural(self.session), natural(self.source.file_name), path, self.source.file


class Journal:
    def __init__(self, stories: Stories, settings: Settings, today: date) -> None:
        self.stories = stories
        self.reader: Reader = stories.reader
        self.settings = settings
        self.today = today
        self.entries: list[Entry] = []
        self.log: list[LogEntry] = []
        self.future: list[Source] = []
        self.anonymous: list[Entry] = []  # Hidden entries whose rolls are shown.
        self.next_session = 1  # The number for a new entry.
        self.remarks: list[str] = []
        self._undecided: list[Where] = []  # Hidden entries that don't say whether their events count.

    def read(self, sources: list[Source]) -> None:
        dated = sorted((self.dated(s) for s in sources if s.kind == "entry" and s.document), key=lambda d: d.order)
        past = [entry for entry in dated if not entry.is_early]
        for entry in past:
            events = entry.source.header.get("events")
            if events and (not entry.source.hidden or _says_replay(entry.source)):
                note_hirelings(self.reader, events)
        self.next_session = max((entry.number for entry in past), default=0) + 1
        while any(entry.number == self.next_session for entry in dated):
            self.next_session += 1
        for entry in dated:
            self.reader.file = entry.source.file
            with self.reader.reporting():
                if entry.is_early:
                    self.early(entry)
                elif entry.source.hidden:
                    self.hidden(entry, entry.source.hidden.marker)
                else:
                    self.public(entry)
        intros = (s for s in sources if s.intro and s.section == "sessions" and not s.hidden)
        self.future += filter(self.is_early, intros)
        for where in self._undecided:
            remedy = "Add `replay: yes` to count them, or `replay: no`."
            self.reader.problems.append(
                Problem("warning", where, "this hidden entry's events are left out", remedy, "draft")
            )
        self.suggest_date_key([entry for entry in past if not entry.source.hidden])
        if self.future:
            first = self.future[0].file + " and others" * (len(self.future) > 1)
            self.remarks.append(f"Left out {counted(len(self.future), 'entry', 'entries')} dated after today: {first}.")

    def date_node(self, source: Source) -> Node | None:
        return source.header.get(word(self.settings.date_key)) or source.header.get("date")

    def day_of(self, source: Source) -> date | None:
        node = self.date_node(source)
        return self.reader.day(node) if node else opening_date(source.file_name, self.reader.date_order)

    def dated(self, source: Source) -> Dated:
        reader, header = self.reader, source.header
        reader.file = source.file
        day, is_early = None, self.is_early(source)
        try:
            day = self.day_of(source)
        except Refusal as refusal:
            problem = refusal.at(Where(source.file, 1))
            in_hidden_folder = source.hidden and source.hidden.folder
            replays = _says_replay(source)
            if header.get("events") and (replays or (replays is None and not in_hidden_folder)):
                reader.problems.append(problem)
                source.document = source.document and source.document._replace(header=_without(header, "events"))
            elif not source.hidden:
                fate = "withheld, since its day may be still to come" if is_early else "undated"
                message = f"{problem.message}, so this entry is {fate}"
                reader.problems.append(problem._replace(level="warning", message=message, kind="date"))
        return Dated(source, day, ", ".join(source.labels("session")), is_early)

    def is_early(self, source: Source) -> bool:
        """A folder's introduction is no entry, but one that is dated after today waits as an entry would."""
        if source.section != "sessions":
            return False
        try:
            day = self.day_of(source)
        except Refusal:
            written = (as_typed(self.date_node(source)), source.file_name)
            return any(day > self.today for text in written for day in possible_dates(text, self.reader.date_order))
        return bool(day and day > self.today)

    def early(self, entry: Dated) -> None:
        if entry.source.hidden:
            self.show_to_dm(entry, f"Hidden from the players by {entry.source.hidden.marker}")
            return
        self.refuse_far_date(entry)  # A slip in the year would put off tonight's events for years.
        self.future.append(entry.source)
        self.show_to_dm(entry, f"Not published until {full_date(entry.day) if entry.day else 'its date is clear'}")

    def show_to_dm(self, entry: Dated, why: str) -> None:
        """With its events as typed. They are the DM's prep, and the results stay the players' own."""
        if self.stories.dm:
            page = self.stories.add(entry.source, Entry, why, day=entry.day, session=entry.session)
            events = entry.source.header.get("events")
            page.planned = [as_typed(event) for event in events.items] if events else []
            self.entries.append(page)

    def hidden(self, entry: Dated, marker: str) -> None:
        header = entry.source.header
        events, replay = header.get("events"), header.get("replay")
        why = f"Hidden from the players by {marker}"
        if _says_replay(entry.source):
            self.refuse_slips(entry)
        if events and replay and values.yes_or_no(replay):
            self.record(entry, self.events(entry))
            self.entries.append(self.rolls_alone(entry))
            why += ". Its events count, and the players see them on a page of their own"
        elif events and not replay and entry.day:
            self._undecided.append(Where(entry.source.file, events.line))
        elif events and not replay:
            self.reader.warn(events.line, "this hidden entry's events are left out", "Add `replay: no`.", "draft")
        self.show_to_dm(entry, why)

    def refuse_slips(self, entry: Dated) -> None:
        assert entry.source.document
        slips.refuse_slipped_events(entry.source.document)
        self.refuse_far_date(entry)

    def refuse_far_date(self, entry: Dated) -> None:
        source = entry.source
        node = self.date_node(source)
        if node and entry.day and source.header.get("events"):
            named = None
            with suppress(Refusal):
                named = opening_date(source.file_name, self.reader.date_order)
            slips.refuse_far_date(node, entry.day, named)

    def rolls_alone(self, entry: Dated) -> Entry:
        """A page with nothing of the file in it but its events. Even the address is made from the date."""
        assert entry.day
        nth = sum(other.day == entry.day for other in self.anonymous)
        address = f"sessions/rolls-{entry.day}{f'-{nth + 1}' * bool(nth)}.html"
        title = f"Rolls of {full_date(entry.day)}"
        page = Entry(
            file=entry.source.file, section="sessions", address=address, title=title, text=NO_TEXT, day=entry.day
        )
        page.played = True
        self.anonymous.append(page)
        return page

    def public(self, dated: Dated) -> None:
        source, header = dated.source, dated.source.header
        entry: Entry = self.stories.add(source, Entry, "", day=dated.day)
        self.entries.append(entry)
        entry.session = self.stories.label(source, "session") if _is_text(header.get("session")) else dated.session
        entry.world_date = self.stories.label(source, "world_date")
        if place := header.get("place"):
            entry.place = self.place(source, place)
        self.refuse_slips(dated)
        self.refuse_stray_events(header)
        if header.get("events") and _says_replay(source) is False:
            raise header.fields["replay"].refusal(
                "`replay: no` is for hidden entries, and this one is public", "Remove the line, or hide the entry."
            )
        events = self.events(dated)
        entry.played = any(line.strip() for line in entry.text.lines) or any(not event.blank for event in events)
        entry.is_blank_form = "events" in header.fields and not entry.played
        party = header.get("party")
        names = self.party(entry, party) if party else None
        self.record(dated, events, names, party.line if party else 1)

    def place(self, source: Source, node: Node) -> Reference:
        typed = values.scalar(node, self.reader.labels) if _is_text(node) else ""
        if self.reader.spells_a_secret(typed):
            self.reader.problems.append(spelled_secret(Where(source.file, node.line), typed))
        return Reference(unlinked(typed), "" if node.fields else self.stories.label(source, "place"), node.line)

    def party(self, entry: Entry, node: Node) -> tuple[str, ...] | None:
        """Those of the party whom the replay knows."""
        reader = self.reader
        if reader.means_all(node):
            return ()
        known = []
        for item in reader.several(node):
            try:
                typed = values.scalar(item, reader.labels)
                sheet = reader.people.find(item, typed)
                if sheet:
                    known.append(sheet.name)
                entry.party.append(
                    sheet.name if sheet else reader.hirelings.get(folded(unlinked(typed))) or reader.text(item)
                )
                if not sheet and folded(unlinked(typed)) not in reader.hirelings:
                    raise reader.people.unknown(item, typed, reader.hirelings.values())
            except Refusal as refusal:
                reader.warn(refusal.line, f"in `party`, {refusal.message}", refusal.remedy, "party name")
            except AlreadyReported:
                pass
        entry.party = list(filter(None, dict.fromkeys(entry.party)))
        return tuple(dict.fromkeys(known)) or None

    def refuse_stray_events(self, header: Node) -> None:
        """An event that has slipped out of `events`. Other tools use some of the same keys, but not for the roster."""
        for key, node in header.fields.items():
            strays = [item.fields[verb] for item in node.items for verb in item.fields.keys() & VERBS]
            for stray in (node, *strays) if key in VERBS else strays if key not in ("events", "dm") else ():
                fits = (
                    self.reader.people.known.get(folded(unlinked(stray.value)))
                    if isinstance(stray.value, str)
                    else None
                )
                if fits and any(sheet.start.hp for sheet in fits.values()):
                    raise stray.refusal(
                        f"`{stray.key}` is outside `events`, where it would never count",
                        "List it under `events:`, beginning with a hyphen.",
                    )

    def events(self, entry: Dated) -> tuple[Event, ...]:
        node = entry.source.header.get("events")
        if not node or not node.items:
            return ()
        if not entry.day:
            raise node.refusal(
                "an entry with events needs a date", "Add `date: 2026-10-04`, or open the file's name with it."
            )
        return read_events(self.reader, self.settings.rules, node, dm=self.stories.dm)

    def record(
        self, entry: Dated, events: tuple[Event, ...], party: tuple[str, ...] | None = None, line: int = 1
    ) -> None:
        if any(not event.blank for event in events):
            for where in self._undecided:
                message = (
                    f"this hidden entry's events are left out, so the results of {entry.source.file} would be wrong"
                )
                remedy = "Add `replay: yes` to count them without showing the story, or `replay: no`."
                self.reader.problems.append(Problem("error", where, message, remedy))
            self._undecided.clear()
        if entry.day:
            self.log.append(LogEntry(entry.source.file, entry.day, events, party, line))

    def suggest_date_key(self, entries: list[Dated]) -> None:
        undated = [entry.source for entry in entries if not entry.day]
        if len(undated) * 2 <= len(entries):
            return
        keys: Counter[str] = Counter()
        for node in (node for source in undated for node in source.header.fields.values()):
            with suppress(Refusal):
                keys[node.key] += bool(read_date(values.label(node), "dmy")) and word(node.key) != "date"
        lack = f"there is no date in {len(undated):,} of {counted(len(entries), 'entry', 'entries')}"
        if found := [key for key, count in keys.most_common() if count and word(key) != word(self.settings.date_key)]:
            others = f" Other keys with dates: {', '.join(found[1:5])}." * (len(found) > 1)
            remedy = f"If that is the day of play, add `date_key: {found[0]}` here.{others}"
            self.reader.problems.append(
                Problem("warning", Where(SETTINGS_FILE, 0), f"{lack}, but `{found[0]}` holds one", remedy)
            )
        else:
            self.remarks.append(
                f"{lack.capitalize()}, so those go by their names. `date_key` can name a key that holds it."
            )


def _is_text(node: Node | None) -> bool:
    return bool(node and isinstance(node.value, str))


def _says_replay(source: Source) -> bool | None:
    node = source.header.get("replay")
    return values.YES_NO.get(word(node.value)) if node and isinstance(node.value, str) else None


def _without(header: Node, key: str) -> Node:
    return Node({name: node for name, node in header.fields.items() if name != key}, header.line)
