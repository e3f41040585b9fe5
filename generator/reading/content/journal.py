"""The entries in their order, and which of their events are replayed."""

import re
from collections import Counter
from collections.abc import Container
from contextlib import suppress
from datetime import date

from generator.cache import Cache
from generator.language.locale import Locale
from generator.problems import Problem, Refusal, Where
from generator.reading.content import entries
from generator.reading.content.dating import Dated, date_entry, says_replay
from generator.reading.content.events import hired_in, improvised_in, preset_after
from generator.reading.content.order import in_order
from generator.reading.content.page import Entry
from generator.reading.content.settings import SETTINGS_FILE, Settings
from generator.reading.content.sources import Source
from generator.reading.fields.figures import YES_OR_NO
from generator.reading.headers import values
from generator.reading.headers.dates import read_date
from generator.reading.headers.names import Glossary
from generator.reading.headers.nodes import word
from generator.reading.headers.reader import Reader
from generator.reading.headers.world_dates import read_world_date
from generator.reading.secrets.gate import public_title
from generator.reading.secrets.inventory import Secret
from generator.reading.secrets.views import NO_TEXT
from generator.rules.engine.clock import Clock
from generator.rules.engine.feature import Preset
from generator.rules.engine.log import Affliction, LogEntry
from generator.rules.engine.world import World
from generator.words import counted, full_date

FIRST_YEAR_OF_PLAY = 1974
_LEFT_OUT = "this hidden entry's events are left out"
_IN_WORLD = re.compile(r"^(?:fc|aat)_|world|in_?game|fantasy|calendar|universe|fiction")


class Journal:
    def __init__(
        self, sources: list[Source], settings: Settings, glossary: Glossary, today: date, cache: Cache
    ) -> None:
        self.settings = settings
        self.glossary = glossary
        self.cache = cache
        self.today = today
        self.preset = settings.rules  # As amended by the entries read so far.
        self.presets: dict[str, Preset] = {}  # By file, where each entry begins.
        in_journal = (source for source in sources if source.section == "sessions" and source.document)
        dated = [cache.call(date_entry, source, settings.date_key, glossary.date_order, today) for source in in_journal]
        self.dated = in_order([entry for entry in dated if entry.source.kind == "entry"])
        # A folder's introduction is no entry, but one that is dated after today waits as an entry would.
        intros = [entry for entry in dated if entry.source.kind == "intro"]
        self.early = [entry.source for entry in (*self.dated, *intros) if entry.is_early and not entry.source.hidden]
        self.problems = [entry.problem for entry in self.dated if entry.problem]
        self.entries: list[Entry] = []
        self.log: list[LogEntry] = []
        self.clock = Clock(settings.breaks)
        self.world: World | None = None
        if calendar := settings.calendar:
            real_time = settings.rules.falling.rests_overnight if calendar.real_time is None else calendar.real_time
            self.world = World(calendar, real_time, self.clock, [])
        self._last_day = date.min  # Of the public entries so far.
        self.anonymous: list[Entry] = []  # Hidden entries whose rolls are shown.
        self.remarks: list[str] = []
        self.secrets: list[Secret] = []
        self._undecided: list[Where] = []  # Hidden entries that don't say whether their events count.

    @property
    def next_session(self) -> int:
        number = max((entry.number for entry in self.dated if not entry.is_early), default=0) + 1
        while any(entry.number == number for entry in self.dated if entry.is_early):
            number += 1
        return number

    def read(self, locale: Locale, being_written: Container[str] = ()) -> None:
        """A hidden entry that counts is in the log once it has an event, or as soon as it is `being_written`."""
        for entry in self.dated:
            if events := entry.replayed:
                for key, name in hired_in(events, self.glossary.labels).items():
                    self.glossary.hirelings.setdefault(key, name)
                for key, name in improvised_in(events, self.glossary.labels).items():
                    self.glossary.improvised.setdefault(key, Affliction(name=name, file=""))
        for entry in self.dated:
            reader = Reader(entry.source.file, self.glossary)
            self.presets[entry.source.file] = self.preset
            with reader.reporting():
                if entry.source.hidden:
                    self.hidden(entry, reader, locale, entry.source.hidden.marker, entry.source.file in being_written)
                elif entry.is_early:
                    entries.refuse_far_date(entry)  # A slip in the year would put off tonight's events for years.
                    until = full_date(entry.day) if entry.day else "its date is clear"
                    self.show_to_dm(entry, reader, f"Not published until {until}")
                else:
                    page, header = entries.read_public_page(entry, reader, self.cache)
                    self.entries.append(page)
                    self.date_in_world(entry, page, reader)
                    self.record(entries.read_log(entry, page, header.party, reader, self.preset, self.cache))
            self.problems += reader.problems
            self.secrets += reader.secrets()
            if entry.replayed:
                self.preset = preset_after(self.preset, entry.replayed.items)
        for where in self._undecided:
            remedy = "Add `replay: yes` to count them, or `replay: no`."
            self.problems.append(Problem("warning", where, _LEFT_OUT, remedy, "draft"))
        self.suggest_date_key([entry for entry in self.dated if entry.is_public])
        if self.early:
            first = f"{self.early[0].file} and others" if len(self.early) > 1 else self.early[0].file
            self.remarks.append(f"Left out {counted(len(self.early), 'entry', 'entries')} dated after today: {first}.")

    def date_in_world(self, dated: Dated, entry: Entry, reader: Reader) -> None:
        self._last_day = entry.day or self._last_day
        world = self.world
        if not (world and entry.world_date):
            return
        where = Where(entry.file, dated.source.header.fields["world_date"].line)
        before = world.on(self._last_day)
        try:
            span, doubt = read_world_date(entry.world_date, world.calendar, before, real_time=world.real_time)
        except Refusal as refusal:
            problem = refusal.at(where)
            reader.problems.append(problem if dated.events else problem._replace(level="warning", kind="world date"))
            return
        entry.world_days = span
        world.typed.append((self._last_day, span.last))
        if doubt:
            reader.warn(where.line, doubt.message, doubt.remedy, "world date")

    def show_to_dm(self, entry: Dated, reader: Reader, why: str) -> None:
        if self.glossary.dm:
            self.entries.append(entries.read_hidden_page(entry, reader, self.cache, why))

    def hidden(self, entry: Dated, reader: Reader, locale: Locale, marker: str, is_being_written: bool) -> None:
        events = None if entry.is_early else entry.events
        replay = entry.source.header.get("replay")
        why = f"Hidden from the players by {marker}"
        if says_replay(entry.source.header) and not entry.is_early:
            entries.refuse_slips(entry, reader)
        if events and replay and YES_OR_NO.read(reader, replay):
            logged = entries.read_hidden_log(entry, reader, self.preset)
            self.record(logged)
            self.entries.append(self.rolls_alone(logged.file, logged.day, locale))
            why += ". Its events count, and the players see them on a page of their own"
        elif is_being_written and entry.day and not entry.is_early and says_replay(entry.source.header):
            self.record(entries.read_hidden_log(entry, reader, self.preset))
        elif events and not replay and entry.day:
            self._undecided.append(Where(entry.source.file, events.line))
        elif events and not replay:
            reader.warn(events.line, _LEFT_OUT, "Add `replay: no`.", "draft")
        self.show_to_dm(entry, reader, why)

    def rolls_alone(self, file: str, day: date, locale: Locale) -> Entry:
        """A page with nothing of the file in it but its events. Even the address is made from the date."""
        earlier = sum(other.day == day for other in self.anonymous)
        address = f"sessions/rolls-{day}-{earlier + 1}.html" if earlier else f"sessions/rolls-{day}.html"
        # Translators: The title of a page that has only the dice of a hidden entry.
        words = locale.say("Rolls of %(date)s", date=locale.full_date(day))
        title = public_title(words, self.glossary.labels)
        page = Entry(file=file, section="sessions", address=address, title=title, text=NO_TEXT, day=day, played=True)
        self.anonymous.append(page)
        return page

    def record(self, entry: LogEntry | None) -> None:
        if not entry:
            return
        if any(not event.blank for event in entry.events):
            message = f"{_LEFT_OUT}, so the results of {entry.file} would be wrong"
            remedy = "Add `replay: yes` to count them without showing the story, or `replay: no`."
            self.problems += [Problem("error", where, message, remedy) for where in self._undecided]
            self._undecided.clear()
        self.log.append(entry)

    def suggest_date_key(self, public: list[Dated]) -> None:
        undated = [entry.source for entry in public if not entry.day]
        if len(undated) * 2 <= len(public):
            return
        keys: Counter[str] = Counter()
        for key, node in (field for source in undated for field in source.header.fields.items()):
            with suppress(Refusal):
                is_new = key not in ("date", word(self.settings.date_key)) and not _IN_WORLD.search(key)
                if is_new and FIRST_YEAR_OF_PLAY <= read_date(values.label(node), "dmy").year <= self.today.year + 1:
                    keys[node.key] += 1
        lack = f"there is no date in {len(undated):,} of {counted(len(public), 'entry', 'entries')}"
        if found := [key for key, _ in keys.most_common()]:
            others = f" Other keys with dates: {', '.join(found[1:5])}." if found[1:] else ""
            remedy = f"If that is the day of play, add `date_key: {found[0]}` here.{others}"
            message = f"{lack}, but `{found[0]}` holds one"
            self.problems.append(Problem("warning", Where(SETTINGS_FILE, 0), message, remedy))
        else:
            remark = f"{lack.capitalize()}, so those go by their names. `date_key` can name a key that holds it."
            self.remarks.append(remark)
