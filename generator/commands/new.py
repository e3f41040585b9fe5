"""`new`: today's entry, with the due rolls as a form."""

import re
from datetime import date, timedelta
from pathlib import Path

from generator.commands.creating import create
from generator.markup.syntax import folded, printable, slug
from generator.problems import Refusal
from generator.reading.campaign import Campaign
from generator.reading.content.addresses import address_of, natural, stem
from generator.reading.content.events import write_form
from generator.reading.headers.flow import as_yaml
from generator.reading.headers.nodes import Node
from generator.reading.read import read
from generator.reading.secrets.gate import Gate, Wording
from generator.reports.briefing import Briefing
from generator.reports.replaying import brief
from generator.telling.presets import ABOUT
from generator.terminal import report, say
from generator.words import counted, full_date

SMALL_HOURS = timedelta(hours=5)  # A session that runs past midnight belongs to the evening before.


def new(root: Path, title: str, today: date | None) -> None:
    campaign = read(root, today, stories=False)
    if not today and (evening := campaign.settings.today(SMALL_HOURS)) != campaign.today:
        campaign = read(root, evening, stories=False)
    briefing = brief(campaign)
    report(root, briefing.warnings)
    title = " ".join(printable(title).split())
    if title.count("%%") == 1:
        # In "100%% fun" nothing is meant to be hidden. An invisible joiner keeps the two signs from being a marker.
        title = re.sub(r"(?<=\d)%%", "%\u2060%", title)
    name = "-".join(filter(None, (campaign.today.isoformat(), slug(_public_title(campaign, title))[:60].strip("-"))))
    folder = next((p.name for p in sorted((root / "content").iterdir()) if folded(p.name) == "sessions"), "sessions")
    file = f"content/{folder}/{name}.md"
    taken = next((page.file for page in campaign.pages if page.address == address_of(f"sessions/{name}")), file)
    if (root / taken).exists():
        raise Refusal(f"{taken} is already there", "Add to it, or give the new entry another title.")
    forms = sum(1 for standing in briefing.by_name for form in standing.forms if form.fields)
    numbered = not forms or _may_be_numbered(campaign, name)
    create(root / file, _entry(briefing, title, numbered=numbered))
    say(f"Wrote {file}, with {counted(forms, 'form')} to fill in" if forms else f"Wrote {file}")
    if briefing.schedule.present_break:
        say(briefing.schedule.notice)
    if campaign.settings.as_of and not today:
        say("It has the date of `as_of` in campaign.yml. Remove that setting to let the clock run.")


def _public_title(campaign: Campaign, title: str) -> str:
    """The file's name becomes the page's address, so it is made of only what the players may read."""
    try:
        return Gate(campaign.glossary.labels).text(Node(title, 0), Wording.TITLE)
    except Refusal as refusal:
        remedy = "A title's secret needs its closer, as in any text. If this is no secret, reword the title."
        raise Refusal(f"in the title, {refusal.message}", remedy) from None


def _may_be_numbered(campaign: Campaign, name: str) -> bool:
    """A form must replay after the events that made it due, and a day's unnumbered entries replay last, by name."""
    numbered = {entry.file for entry in campaign.entries if entry.session}
    later = [e.file for e in campaign.log.entries if e.day == campaign.today and e.events and e.file not in numbered]
    if later and natural(stem(later[-1])) > natural(name):
        raise Refusal(
            f"{later[-1]} has today's date and no `session`, so it would replay after the new entry",
            "Add the rolls to that file, or give it a session number.",
        )
    return not later


def _entry(briefing: Briefing, title: str, *, numbered: bool) -> str:
    campaign = briefing.campaign
    settings = campaign.settings
    preset = briefing.chronicle.game.preset
    default_title = f"Session {campaign.next_session}"
    session = f"session: {campaign.next_session}"
    if not briefing.schedule.is_game_day(campaign.today):
        default_title = f"Note of {full_date(campaign.today)}"
        session = f"# {session}   # today is no game day, so take off the first # only if this was a game"
    lines = [
        "---",
        f"title: {as_yaml(title or default_title)}",
        f"{as_yaml(settings.date_key)}: {campaign.today}",
        *([session] if numbered else []),
        *(["publish: yes"] if settings.unflagged == "hide" else []),
        "party:    # who went, in [brackets], or: all",
        "events:   # a roll is the d20 plus the character's own modifiers; one left blank was not made",
    ]
    for form in (form for standing in briefing.by_name for form in standing.forms):
        lines.append(f"  # {form.comment}")
        if form.fields:
            written = write_form(form.fields, preset, campaign.glossary)
            lines.append("  - " + "\n    ".join(f"{key}: {as_yaml(value)}".rstrip() for key, value in written.items()))
    hints = ("encounter: The name of a fight", ABOUT[preset.name].fall_hint, "treasure: 25 gp")
    lines += [*(f"  # - {hint}" for hint in hints), "---", "", ""]
    return "\n".join(lines)
