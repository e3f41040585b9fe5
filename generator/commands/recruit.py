"""`recruit`."""

from datetime import date
from pathlib import Path

from generator.cache import Cache
from generator.problems import Refusal, Stopped
from generator.reading.read import dated_journal, read
from generator.terminal import report, say
from generator.writing.commit import taking_turns
from generator.writing.entries import SMALL_HOURS
from generator.writing.line import mapping_of
from generator.writing.mistakes import NOWHERE, in_command_terms
from generator.writing.recruiting import sheet_keys, write_sheet


def recruit(root: Path, name: str, words: list[str], today: date | None) -> None:
    cache = Cache()
    with taking_turns(root):
        journal = dated_journal(root, today, cache, earlier_by=SMALL_HOURS)
        campaign = read(root, journal.today, stories=False, cache=cache)
        given = mapping_of(words, sheet_keys(campaign.glossary), campaign.glossary)
        try:
            recruited = write_sheet(campaign, name, given, cache)
        except Refusal as refusal:
            raise Stopped(in_command_terms(refusal.at(NOWHERE))) from None
    report(root, recruited.warnings)
    say(f"Wrote {recruited.file}")
    if recruited.remark:
        say(recruited.remark)
