"""One entry: its page, its party and its events."""

from generator.cache import Cache
from generator.reading.content import keys
from generator.reading.content.dating import Dated, says_replay
from generator.reading.content.events import read_events
from generator.reading.content.header_records import EntryHeader, read_header
from generator.reading.content.page import Entry
from generator.reading.content.page_fields import Party
from generator.reading.content.prose import has_story, read_page
from generator.reading.content.stray_events import refuse_stray_events
from generator.reading.fields.schema import fields_of
from generator.reading.headers.reader import Reader
from generator.reading.secrets.inventory import as_typed
from generator.rules.company.hirelings import Hire
from generator.rules.engine.feature import Preset
from generator.rules.engine.log import Event, LogEntry
from generator.words import full_date

MOST_DAYS_FROM_NAME = 300


def read_public_page(dated: Dated, reader: Reader, cache: Cache) -> tuple[Entry, EntryHeader]:
    header = read_header(dated.source, reader, EntryHeader)
    entry = read_page(dated.source, header, reader, cache, Entry)
    entry.day = dated.day
    entry.session = header.session
    entry.world_date = header.world_date
    entry.place = header.place
    entry.party = list(header.party.shown) if header.party else []
    return entry, header


def read_hidden_page(dated: Dated, reader: Reader, cache: Cache, why: str) -> Entry:
    """The DM's page, with its events as typed. They are prep, and the results stay the players' own."""
    reader = reader.aside()  # A hidden page's faults stop no build, so they don't stop the DM's.
    header = read_header(dated.source, reader, EntryHeader)
    entry = read_page(dated.source, header, reader, cache, Entry, why)
    entry.day = dated.day
    entry.session = header.session
    entry.planned = [as_typed(event) for event in dated.events.items] if dated.events else []
    return entry


def read_log(
    dated: Dated, entry: Entry, party: Party | None, reader: Reader, preset: Preset, cache: Cache
) -> LogEntry | None:
    """What a public entry gives the replay. Its page learns whether anything was played."""
    header = dated.source.header
    refuse_slips(dated, reader)
    if dated.events and says_replay(dated.source.header) is False:
        message = "`replay: no` is for hidden entries, and this one is public"
        raise header.fields["replay"].refusal(message, "Remove the line, or hide the entry.")
    events = events_of_entry(dated, reader, preset)
    entry.played = any(not event.blank for event in events) or has_story(dated.source, cache)
    entry.is_blank_form = "events" in header.fields and not entry.played
    if not dated.day:
        return None
    return _with_party(LogEntry(entry.file, dated.day, events), party)


def read_hidden_log(dated: Dated, reader: Reader, preset: Preset) -> LogEntry:
    """What a hidden entry gives the replay. Its party is on no page, and is read for the events that name it."""
    header = dated.source.header
    keys.report_slips(reader, header, {key: fields_of(EntryHeader)[key] for key in ("date", "session", "party")})
    events = events_of_entry(dated, reader, preset)
    assert dated.day
    party = read_header(dated.source, reader.aside(), EntryHeader).party
    return _with_party(LogEntry(dated.source.file, dated.day, events, is_hidden=True), party)


def _with_party(logged: LogEntry, party: Party | None) -> LogEntry:
    if not party:
        return logged
    hired_here = {event.name for event in logged.events if isinstance(event, Hire)}
    hirelings = tuple(name for name in party.hirelings if name not in hired_here)
    return logged._replace(party=party.known, party_line=party.line, hirelings=hirelings, strangers=party.strangers)


def events_of_entry(dated: Dated, reader: Reader, preset: Preset) -> tuple[Event, ...]:
    if not dated.events or not dated.events.items:
        return ()
    if not dated.day:
        remedy = "Add `date: 2026-10-04`, or open the file's name with it."
        raise dated.events.refusal("an entry with events needs a date", remedy)
    return read_events(reader, preset, dated.events)


def refuse_slips(dated: Dated, reader: Reader) -> None:
    assert dated.source.document
    if dated.events or not dated.source.header.get("events"):
        refuse_stray_events(dated.source.document, reader)
    refuse_far_date(dated)


def refuse_far_date(dated: Dated) -> None:
    if not (dated.node and dated.day and dated.named and dated.events):
        return
    if abs((dated.day - dated.named).days) > MOST_DAYS_FROM_NAME:
        raise dated.node.refusal(
            f"this says {full_date(dated.day)}, but the file's name says {full_date(dated.named)}",
            "Correct the year, or rename the file. The date decides when its events happen.",
        )
