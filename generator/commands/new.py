"""`new`: today's entry, with a form for each roll that is due, and a line for each chore."""

import re
from datetime import date
from pathlib import Path

from generator.cache import Cache
from generator.markup.syntax import printable
from generator.problems import Refusal
from generator.reading.content.addresses import address_of
from generator.reading.content.events import write_form
from generator.reading.headers.flow import Typed, as_yaml
from generator.reading.read import dated_journal, read
from generator.reports.briefing import Briefing
from generator.reports.chores import chores
from generator.reports.owed import quoted
from generator.reports.replaying import brief
from generator.telling.presets import ABOUT
from generator.terminal import report, say
from generator.words import counted
from generator.writing import entries
from generator.writing.commit import Changed, commit, taking_turns
from generator.writing.splice import TypedEvent, event_lines


def new(root: Path, title: str, today: date | None) -> None:
    title = " ".join(printable(title).split())
    if title.count("%%") == 1:
        # In "100%% fun" nothing is meant to be hidden. An invisible joiner keeps the two signs from being a marker.
        title = re.sub(r"(?<=\d)%%", "%\u2060%", title)
    cache = Cache()
    with taking_turns(root):
        journal = dated_journal(root, today, cache, earlier_by=entries.SMALL_HOURS)
        campaign = read(root, journal.today, stories=False, cache=cache)
        briefing = brief(campaign)
        report(root, briefing.warnings)
        file = entries.new_file(root, journal, entries.public_title(title, campaign.glossary.labels))
        address = address_of(f"sessions/{Path(file).stem}")
        taken = next((page.file for page in campaign.pages if page.address == address), file)
        is_there = Refusal(f"{taken} is already there", "Add to it, or give the new entry another title.")
        if (root / taken).exists():
            raise is_there
        forms = sum(1 for standing in briefing.by_name for form in standing.forms if form.fields)
        numbered = not forms or entries.may_be_numbered(journal, file)
        opening = entries.opening_lines(journal, title, numbered=numbered, with_hint=True)
        try:
            commit(root / file, None, entries.entry_text(opening + _blanks(briefing)))
        except Changed:
            raise is_there from None
    say(f"Wrote {file}, with {counted(forms, 'form')} to fill in" if forms else f"Wrote {file}")
    if offered := _chores(briefing):
        say("This week's chores:")
    for why, event in offered:
        # Each command has a line to itself, since neither zsh nor cmd takes a pasted # for a comment.
        say(f"  {why}:\n    {_as_command(event)}")
    if briefing.schedule.present_break:
        say(briefing.schedule.notice)
    if campaign.settings.as_of and not today:
        say("It has the date of `as_of` in campaign.yml. Remove that setting to let the clock run.")


def _chores(briefing: Briefing) -> list[tuple[str, TypedEvent]]:
    found = []
    for chore in chores(briefing.accounts, briefing.today, briefing.terms):
        event = write_form(chore.fields, briefing.chronicle.game.preset, briefing.campaign.glossary)
        # Each is for one person, whose name needs no brackets.
        found.append((chore.why, {key: it[0] if isinstance(it, list) else it for key, it in event.items()}))
    return found


def _as_command(event: dict[str, Typed]) -> str:
    (verb, value), *fields = event.items()
    return " ".join(["bloodied log", verb, quoted(str(value)), *(quoted(f"{key}={it}") for key, it in fields)])


def _blanks(briefing: Briefing) -> list[str]:
    """The lines of a header that the DM is to fill in."""
    preset = briefing.chronicle.game.preset
    lines = []
    for form in (form for standing in briefing.by_name for form in standing.forms):
        lines.append(f"# {form.comment}")
        if form.fields:
            lines += event_lines(write_form(form.fields, preset, briefing.campaign.glossary))
    lines += [f"# - {as_yaml(event)}   # {why}" for why, event in _chores(briefing)]
    hints = ("encounter: The name of a fight", ABOUT[preset.name].fall_hint, "treasure: 25 gp")
    lines += [f"# - {hint}" for hint in hints]
    return [
        "party:    # who went, in [brackets], or: all",
        "events:   # a check is the d20 plus the character's own modifiers; one left blank was not made",
        *(f"  {line}" for line in lines),
    ]
