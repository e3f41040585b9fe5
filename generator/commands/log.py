"""`log` and `roll`."""

from collections.abc import Callable
from datetime import date
from functools import partial
from pathlib import Path
from random import Random, SystemRandom
from typing import BinaryIO, NamedTuple

from generator.cache import Cache
from generator.commands.outcomes import outcome_lines
from generator.problems import Problem, Refusal, Stopped
from generator.reading.headers.frontmatter import MOST_BYTES, decode
from generator.reports.owed import owed_text
from generator.telling.narrator import tell
from generator.terminal import report, say
from generator.writing.commit import MOST_TRIES, Changed, keeps_changing, taking_turns
from generator.writing.dice import LoadedDice
from generator.writing.difference import difference, shown
from generator.writing.draft import Draft
from generator.writing.line import words_in
from generator.writing.mistakes import NOWHERE, in_command_terms
from generator.writing.opening import open_entry
from generator.writing.rolling import roll_what_is_due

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
    try:
        lines = decode(source.read(MOST_BYTES + 1)).rstrip().split("\n")
    except Refusal:
        raise Refusal("the input is not UTF-8 text of up to 2 MB", "Save the lines as UTF-8.") from None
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
            raise Refusal(opening + refusal.message, refusal.remedy, command=refusal.command) from None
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
            draft = _filled(root, fill, options)
            if draft.trial.data == draft.first.data:
                say("Nothing to write." if draft.keys else "No recovery roll is due.")
                return
            lines = _preview(draft, options) if options.dry_run else _opening(draft)
            lines += _outcomes(draft)
            try:
                if not options.dry_run:
                    draft.save()
            except Changed:
                continue
            report(root, draft.warnings)
            say("\n".join(lines))
            return
    raise keeps_changing()


def _filled(root: Path, fill: Callable[[Draft], None], options: Options) -> Draft:
    """Raises Stopped if the lines are refused, having said what was thrown if other dice might have passed."""
    rng = SystemRandom() if options.seed is None else Random(options.seed)
    entry = open_entry(root, options.today, options.entry, Cache())
    draft = Draft(entry, rng)
    problems = _problems_of(fill, draft)
    if not problems:
        return draft
    rehearsals = (Draft(entry, LoadedDice(highest=it)) for it in (False, True))
    if draft.thrown and any(_problems_of(fill, rehearsal) != problems for rehearsal in rehearsals):
        opening = "Nothing was written, but these dice were thrown. To keep them, give them in place of `roll`:"
        say("\n  ".join([opening, *draft.thrown]), err=True)
    raise Stopped(*problems)


def _problems_of(fill: Callable[[Draft], None], draft: Draft) -> tuple[Problem, ...]:
    """Fills a draft, and gives whatever stops it from being written."""
    try:
        fill(draft)
        draft.finish()
    except Refusal as refusal:
        return (in_command_terms(refusal.at(NOWHERE)),)
    except Stopped as stopped:
        return stopped.problems
    return ()


def _preview(draft: Draft, options: Options) -> list[str]:
    change = difference(draft.first.data, draft.trial.data)
    lines = [f"Nothing was written. This would go into {draft.file}:", *shown(change.come)]
    if change.gone:
        lines += ["In place of:", *shown(change.gone)]
    if draft.thrown and options.seed is None:
        lines.append("A real run throws its own dice.")
    return lines


def _opening(draft: Draft) -> list[str]:
    """Which file was written, and each key that was set, with any value that it had before."""
    change = difference(draft.first.data, draft.trial.data)
    lines = [f"{'Started' if draft.is_new else 'Added to'} {draft.file}:"]
    lines += [f"  {key}" for key in change.come.keys]
    lines += [f"  In place of {key}" for key in change.gone.keys if not key.endswith(":")]
    if draft.first.is_public and not draft.trial.is_public:
        lines.append("The entry is now hidden from the players.")
    return lines


def _outcomes(draft: Draft) -> list[str]:
    """How the events came out, and what those whom they touched owe next."""
    happenings = draft.happenings
    lines = [line for happening in happenings for line in outcome_lines(tell(happening, draft.trial.campaign.locale))]
    names = dict.fromkeys(name for happening in happenings for name in happening.who)
    owed = [it for name in names for it in draft.trial.moment.owed.get(name, [])]
    if owed:
        today = draft.trial.campaign.today
        owed.sort(key=lambda it: it.form.day)
        with_weeks = len({it.form.day for it in owed if it.form.week}) > 1
        lines += ["Owed next:", *(f"  {owed_text(it, today, with_week=with_weeks)}." for it in owed)]
    return lines + draft.later_changes
