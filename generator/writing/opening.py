"""The entry that is to be added to, with the campaign around it."""

from datetime import date
from pathlib import Path
from typing import NamedTuple

from generator.cache import Cache
from generator.reading.content.files import read_bytes
from generator.reading.read import dated_journal, read
from generator.writing import entries
from generator.writing.trial import Trial


class OpenEntry(NamedTuple):
    trial: Trial
    is_new: bool  # It has no file yet, and the trial has the text that it would begin with.
    is_unplayed: bool = False  # It has no date, or one still to come.


def open_entry(root: Path, today: date | None, named: Path | None, cache: Cache) -> OpenEntry:
    """Raises Stopped for an error in the campaign, and Refusal if it isn't clear which entry is meant."""
    journal = dated_journal(root, today, cache, earlier_by=entries.SMALL_HOURS)
    file, dated = entries.entry_to_log_in(root, journal, named)
    if dated:
        data = read_bytes(root / file)
    else:
        numbered = entries.may_be_numbered(journal, file)
        data = entries.entry_text(entries.opening_lines(journal, "", numbered=numbered, with_hint=False))
    campaign = read(root, journal.today, stories=False, cache=cache, unsaved={file: data})
    is_unplayed = bool(dated and (dated.is_early or not dated.day))
    return OpenEntry(Trial(campaign, file, data, cache), dated is None, is_unplayed)
