"""The campaign as the desk last read it. Each request sees the files as they are now, but reads only what changed."""

from datetime import date, timedelta
from hashlib import sha256
from pathlib import Path
from time import time as now

from generator.cache import Cache
from generator.problems import Refusal, Stopped
from generator.reading.content.files import Fingerprint, fingerprint
from generator.reading.content.settings import Settings
from generator.reading.read import dated_journal, read
from generator.reports.replaying import chronicle_of
from generator.writing.commit import bytes_of
from generator.writing.draft import Draft
from generator.writing.entries import SMALL_HOURS
from generator.writing.opening import OpenEntry, open_entry
from generator.writing.splice import meaning

LONGEST_PAUSE = 2 * 60 * 60  # Seconds without a write, after which a night that has run into the morning is over.


def mark_of(*parts: object) -> str:
    return sha256(ascii(parts).encode()).hexdigest()[:24]


def state_mark(entry: OpenEntry) -> str:
    """It differs once anything has changed that could give an event another meaning. A story has no such thing."""
    trial = entry.trial
    events, keys = meaning(trial.data)
    chronicle = trial.chronicle
    return mark_of(trial.file, events, keys.get("party"), len(chronicle.game.happenings), chronicle.as_json())


class Workspace:
    def __init__(self, root: Path, today: date | None) -> None:
        self.root = root
        self.cache = Cache()
        self.last_good: OpenEntry | None = None
        self._fixed_day = today
        self._named = ""  # The entry that `last_good` was asked for by, if it wasn't simply today's.
        self._files: Fingerprint = {}  # From before they were read. Empty if they must all be read again.
        self._night: date | None = None  # The day of the last write.
        self._written_at = 0.0

    def open(self, named: str) -> OpenEntry:
        """Raises Stopped for an error in the campaign, and Refusal if it isn't clear which entry is meant."""
        if "\0" in named:
            raise Refusal("that is no entry")
        files = fingerprint(self.root)
        entry = self._revised(files) if named == self._named else None
        if not entry:
            self._files = {}
            entry = open_entry(self.root, self._day(), Path(self.root, named) if named else None, self.cache)
            self.cache.sweep()
        _ = entry.trial.chronicle
        self.last_good = entry
        self._named = named
        self._files = files
        return entry

    def as_it_was(self, named: str) -> OpenEntry | None:
        """The same entry, from before whatever error the campaign has now."""
        entry = self.last_good
        return entry if entry and named in (self._named, entry.trial.file) else None

    def save(self, draft: Draft) -> None:
        """To be called inside `taking_turns`, with a draft of the entry that was last opened. Raises Changed."""
        draft.save()
        self._night = draft.trial.campaign.today
        self._written_at = now()
        self.last_good = OpenEntry(draft.trial, is_new=False)
        # A key can hide the entry or move it, and then another may be today's.
        if set(draft.keys) - {"party"} or not (draft.first.is_public and draft.trial.is_public):
            self._files = {}

    def replays(self, file: str, data: bytes) -> None:
        """Raises Stopped if the campaign would have an error with this text in a file."""
        entry = self._revised(fingerprint(self.root))
        if entry and entry.trial.file == file:
            _ = entry.trial.with_text(data).chronicle
        else:
            chronicle_of(read(self.root, self._fixed_day, stories=False, cache=self.cache, unsaved={file: data}))

    def _revised(self, files: Fingerprint) -> OpenEntry | None:
        """The last entry, with any saves since. None if everything must be read again."""
        entry = self.last_good
        if not (entry and self._files and self._is_still_today(entry)):
            return None
        trial = entry.trial
        others = (files.keys() | self._files.keys()) - {trial.file}
        changed = {file for file in others if files.get(file) != self._files.get(file)}
        data = bytes_of(self.root / trial.file)
        if (data is None) != entry.is_new or changed - files.keys():
            return None
        if data is not None and data != trial.data:
            changed.add(trial.file)
        if not changed:
            return entry
        revised = trial.after_saves(changed, trial.data if data is None else data)
        return entry._replace(trial=revised) if revised else None

    def _is_still_today(self, entry: OpenEntry) -> bool:
        campaign = entry.trial.campaign
        if self._fixed_day:
            return True
        is_running_on = campaign.today == self._night and self._runs_on(campaign.settings)
        return is_running_on or campaign.today == campaign.settings.today(SMALL_HOURS)

    def _runs_on(self, settings: Settings) -> bool:
        """Whether the night of the last write has gone on past the small hours. A new entry would end its fight."""
        if not self._night or settings.as_of or now() - self._written_at > LONGEST_PAUSE:
            return False
        return settings.today(SMALL_HOURS) == self._night + timedelta(1)

    def _day(self) -> date | None:
        """None leaves it to the clock."""
        if self._fixed_day or not (self.last_good and self._runs_on(self.last_good.trial.campaign.settings)):
            return self._fixed_day
        journal = dated_journal(self.root, None, self.cache, earlier_by=SMALL_HOURS)
        return None if any(entry.day == journal.today for entry in journal.dated) else self._night


MISTAKES = (Refusal, Stopped, OSError)
