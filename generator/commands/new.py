"""`new`: today's entry, with the due rolls as a form."""

import json
import re
from datetime import date, timedelta
from pathlib import Path

from generator.commands.creating import create
from generator.markup.syntax import folded, printable, slug
from generator.problems import Refusal
from generator.reading.campaign import Campaign
from generator.reading.content.addresses import address_of, natural, stem
from generator.reading.headers import values
from generator.reading.headers.nodes import Node
from generator.reading.headers.values import SAFETIES
from generator.reading.read import read
from generator.reports.briefing import Briefing
from generator.reports.replaying import brief
from generator.rules.engine.log import Named, Place
from generator.telling.presets import ABOUT
from generator.terminal import report, say
from generator.words import counted, full_date

SMALL_HOURS = timedelta(hours=5)  # A session that runs past midnight belongs to the evening before.


def yaml_text(text: str) -> str:
    simple = re.fullmatch(r"[^\W_][\w .'()-]*", text) and text != "null"
    return text if simple else json.dumps(text, ensure_ascii=False)


def new(root: Path, title: str, today: date | None) -> None:
    campaign = read(root, today)
    if not today and (evening := campaign.settings.today(SMALL_HOURS)) != campaign.today:
        campaign = read(root, evening)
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
        return values.label(Node(title, 0), campaign.glossary.labels)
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
    number, settings = campaign.next_session, campaign.settings
    handles = {page.name: campaign.handles.get(page.file, page.name) for page in campaign.pages if page.name}

    def flow(value: object) -> str:
        if isinstance(value, dict):
            return "{" + ", ".join(f"{key}: {flow(inner)}" for key, inner in value.items()) + "}"
        if isinstance(value, list):
            return f"[{', '.join(map(flow, value))}]"
        if isinstance(value, Named):
            name = campaign.glossary.injuries.unique([value.typed]) or campaign.handles[value.affliction.file]
            return yaml_text(value._replace(typed=name).in_full)
        if isinstance(value, Place):
            # A place that is itself named Camp has taken that word.
            words = (word.replace("_", " ") for word, safety in SAFETIES.items() if safety is value.safety)
            free = (word for word in words if word not in campaign.glossary.places.known)
            return yaml_text(campaign.handles.get(value.file) or next(free, value.name))
        return "" if value is None else yaml_text(handles.get(str(value), str(value)))

    default_title, session = f"Session {number}", f"session: {number}"
    if not briefing.schedule.is_game_day(campaign.today):
        default_title = f"Note of {full_date(campaign.today)}"
        session = f"# {session}   # today is no game day, so take off the first # only if this was a game"
    lines = [
        "---",
        f"title: {yaml_text(title or default_title)}",
        f"{yaml_text(settings.date_key)}: {campaign.today}",
        *([session] if numbered else []),
        *(["publish: yes"] if settings.unflagged == "hide" else []),
        "party:    # who went, in [brackets], or: all",
        "events:   # a roll is the d20 plus the character's own modifiers; one left blank was not made",
    ]
    for form in (form for standing in briefing.by_name for form in standing.forms):
        lines.append(f"  # {form.comment}")
        if form.fields:
            lines.append("  - " + "\n    ".join(f"{key}: {flow(value)}".rstrip() for key, value in form.fields.items()))
    hints = ("encounter: The name of a fight", ABOUT[briefing.chronicle.game.preset.name].fall_hint, "treasure: 25 gp")
    lines += [*(f"  # - {hint}" for hint in hints), "---", "", ""]
    return "\n".join(lines)
