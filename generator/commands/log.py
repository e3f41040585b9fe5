"""`log` and `roll`."""

from collections.abc import Callable
from datetime import date
from functools import partial
from pathlib import Path
from random import Random, SystemRandom
from typing import BinaryIO, NamedTuple

from generator.commands.outcomes import outcome_lines
from generator.problems import Refusal, Stopped
from generator.reading.headers.frontmatter import MOST_BYTES, decode
from generator.reports.briefing import Briefing
from generator.reports.owed import owed_text
from generator.reports.results import news, results
from generator.telling.narrator import tell
from generator.terminal import report, say
from generator.writing.commit import MOST_TRIES, Changed, keeps_changing, taking_turns
from generator.writing.draft import Draft
from generator.writing.line import words_in
from generator.writing.rolling import roll_what_is_due
from generator.writing.undo import Write

MOST_LINES = 1000


class Options(NamedTuple):
    entry: Path | None
    dry_run: bool
    seed: int | None
    today: date | None


def log(root: Path, words: list[str], options: Options) -> None:
    _write(root, lambda draft: draft.log(words), options)


def log_lines(root: Path, source: BinaryIO, options: Options) -> None:
    """All of the lines, or none."""
    lines = decode(source.read(MOST_BYTES + 1)).rstrip().split("\n")
    if len(lines) > MOST_LINES:
        raise Refusal(f"this is {len(lines):,} lines, and the limit is {MOST_LINES:,}", "Log them in parts.")
    _write(root, partial(_log_each, lines), options)


def _log_each(lines: list[str], draft: Draft) -> None:
    for number, line in enumerate(lines, 1):
        opening = f"line {number}, {line.strip()[:80]}: "
        try:
            if words := words_in(line):
                draft.log(words)
        except Refusal as refusal:
            raise Refusal(opening + refusal.message, refusal.remedy) from None
        except Stopped as stopped:
            problems = (it if it.where.file else it._replace(message=opening + it.message) for it in stopped.problems)
            raise Stopped(*problems) from None
    if draft.trial is draft.first:
        raise Refusal("there is no line to log", "Give one event to a line, as in: treasure '5 gp'")


def roll(root: Path, who: list[str], options: Options) -> None:
    _write(root, partial(roll_what_is_due, who), options)


def _write(root: Path, fill: Callable[[Draft], None], options: Options) -> None:
    with taking_turns(root):
        for _ in range(MOST_TRIES):
            rng = SystemRandom() if options.seed is None else Random(options.seed)
            draft = Draft(root, options.today, options.entry, rng)
            fill(draft)
            if draft.trial.data == draft.first.data:
                say("Nothing to write." if draft.keys else "No recovery roll is due.")
                return
            draft.finish()
            lines = _report(draft)
            try:
                if not options.dry_run:
                    draft.save()
            except Changed:
                continue
            report(root, draft.warnings)
            say("\n".join([*_opening(draft, options), *lines]))
            return
    raise keeps_changing()


def _opening(draft: Draft, options: Options) -> list[str]:
    if not options.dry_run:
        return [f"{'Started' if draft.is_new else 'Added to'} {draft.file}:"]
    added = Write.between(draft.file, draft.first.data, draft.trial.data).added()
    return [f"Nothing was written. This would go into {draft.file}:", *(f"| {line}" for line in added)]


def _report(draft: Draft) -> list[str]:
    """How the events came out, and what those whom they touched owe next."""
    lines = []
    if draft.keys:
        write = Write.between(draft.file, draft.first.data, draft.trial.data)
        lines += [f"  {line}" for line in write.added() if line.partition(":")[0].strip() in draft.keys]
    happenings = draft.happenings
    lines += [line for happening in happenings for line in outcome_lines(tell(happening))]
    names = dict.fromkeys(name for happening in happenings for name in happening.who)
    owed = [it for name in names for it in draft.trial.moment.owed.get(name, [])]
    if owed:
        lines += ["Owed next:", *(f"  {owed_text(it, draft.trial.campaign.today)}." for it in owed)]
    return lines + _changes_to_later_entries(draft)


def _changes_to_later_entries(draft: Draft) -> list[str]:
    campaign = draft.trial.campaign
    if not campaign.log.entries or campaign.log.entries[-1].file == draft.file:
        return []
    try:
        before = results(Briefing(draft.first.campaign, draft.first.chronicle))
    except Stopped:
        return []  # What was logged has put an error right.
    return news(campaign, before, results(Briefing(campaign, draft.trial.chronicle)))
