"""One entry: its page, its party and its events."""

from generator.cache import Cache
from generator.markup.syntax import folded
from generator.problems import Refusal, Where
from generator.reading.content import slips
from generator.reading.content.dating import Dated, says_replay
from generator.reading.content.events import read_events
from generator.reading.content.page import Entry, Reference
from generator.reading.content.prose import read_page, shown
from generator.reading.content.sources import Source
from generator.reading.headers import values
from generator.reading.headers.names import AlreadyReported, unlinked
from generator.reading.headers.nodes import Node
from generator.reading.headers.reader import Reader, spelled_secret
from generator.reading.secrets.inventory import as_typed
from generator.rules.engine.feature import Preset
from generator.rules.engine.log import Event, LogEntry


def read_public_page(dated: Dated, reader: Reader, cache: Cache) -> Entry:
    source, header = dated.source, dated.source.header
    entry = read_page(source, reader, cache, Entry, day=dated.day)
    entry.session = shown(source, reader, "session") if _is_text(header.get("session")) else dated.session
    entry.world_date = shown(source, reader, "world_date")
    if place := header.get("place"):
        entry.place = _place(source, reader, place)
    return entry


def read_hidden_page(dated: Dated, reader: Reader, cache: Cache, why: str) -> Entry:
    """With its events as typed. They are the DM's prep, and the results stay the players' own."""
    entry = read_page(dated.source, reader, cache, Entry, why, day=dated.day, session=dated.session)
    entry.planned = [as_typed(event) for event in dated.events.items] if dated.events else []
    return entry


def read_log(dated: Dated, entry: Entry, reader: Reader, preset: Preset) -> LogEntry | None:
    """What a public entry gives the replay. Its page learns the party, and whether anything was played."""
    header = dated.source.header
    refuse_slips(dated)
    _refuse_stray_events(reader, header)
    if dated.events and says_replay(dated.source) is False:
        message = "`replay: no` is for hidden entries, and this one is public"
        raise header.fields["replay"].refusal(message, "Remove the line, or hide the entry.")
    events = events_of_entry(dated, reader, preset)
    entry.played = any(line.strip() for line in entry.text.lines) or any(not event.blank for event in events)
    entry.is_blank_form = "events" in header.fields and not entry.played
    party = header.get("party")
    names = _party(entry.party, reader, party) if party else None
    return LogEntry(entry.file, dated.day, events, names, party.line if party else 1) if dated.day else None


def hidden_party(dated: Dated, reader: Reader) -> tuple[str, ...] | None:
    """For the events that name it. It is on no page, so it earns no warning."""
    party = dated.source.header.get("party")
    return _party([], Reader(reader.file, reader.glossary), party) if party else None


def events_of_entry(dated: Dated, reader: Reader, preset: Preset) -> tuple[Event, ...]:
    if not dated.events or not dated.events.items:
        return ()
    if not dated.day:
        remedy = "Add `date: 2026-10-04`, or open the file's name with it."
        raise dated.events.refusal("an entry with events needs a date", remedy)
    return read_events(reader, preset, dated.events)


def refuse_slips(dated: Dated) -> None:
    assert dated.source.document
    if dated.events or not dated.source.header.get("events"):
        slips.refuse_slipped_events(dated.source.document)
    refuse_far_date(dated)


def refuse_far_date(dated: Dated) -> None:
    if dated.node and dated.day and dated.events:
        slips.refuse_far_date(dated.node, dated.day, dated.named)


def _is_text(node: Node | None) -> bool:
    return bool(node and isinstance(node.value, str))


def _place(source: Source, reader: Reader, node: Node) -> Reference | None:
    with reader.reporting():
        typed = values.scalar(node, reader.glossary.labels) if _is_text(node) else ""
        if reader.spells_a_secret(typed):
            reader.problems.append(spelled_secret(Where(source.file, node.line), typed))
        return Reference(unlinked(typed), "" if node.fields else shown(source, reader, "place"), node.line)
    return None


def _party(names: list[str], reader: Reader, node: Node) -> tuple[str, ...] | None:
    """Those of the party whom the replay knows. All their names are added to `names`."""
    if reader.means_all(node):
        return ()
    glossary, known = reader.glossary, []
    for item in reader.several(node):
        try:
            typed = values.scalar(item, glossary.labels)
            sheet, hireling = glossary.people.find(item, typed), glossary.hirelings.get(folded(unlinked(typed)))
            if sheet:
                known.append(sheet.name)
            names.append(sheet.name if sheet else hireling or reader.text(item))
            if not (sheet or hireling):
                raise glossary.people.unknown(item, typed, glossary.hirelings.values())
        except Refusal as refusal:
            reader.warn(refusal.line, f"in `party`, {refusal.message}", refusal.remedy, "party name")
        except AlreadyReported:
            pass
    names[:] = filter(None, dict.fromkeys(names))
    return tuple(dict.fromkeys(known)) or None


def _refuse_stray_events(reader: Reader, header: Node) -> None:
    """An event that has slipped out of `events`. Other tools use some of the same keys, but not for the roster."""
    for key, node in header.fields.items():
        if key in ("events", "dm"):
            continue
        strays = [node] if key in slips.FIRST_VERBS else []
        strays += [item.fields[verb] for item in node.items for verb in item.fields.keys() & slips.FIRST_VERBS]
        for stray in strays:
            fits = (
                reader.glossary.people.known.get(folded(unlinked(stray.value)))
                if isinstance(stray.value, str)
                else None
            )
            if fits and any(sheet.start.hp for sheet in fits.values()):
                message = f"`{stray.key}` is outside `events`, where it would never count"
                raise stray.refusal(message, "List it under `events:`, beginning with a hyphen.")
