"""`status`: who can play, then what is due."""

import re
from datetime import date
from pathlib import Path

import click

from generator.reading.read import read
from generator.reports.briefing import Briefing, Item
from generator.reports.replaying import brief
from generator.reports.standing import Standing
from generator.reports.world import WorldDates
from generator.terminal import report, safe, say
from generator.words import full_date, listed, money, near_date, weekday

CHAT_LIMIT = 2000
LONGEST_CHAT_LINE = 240


def status(root: Path, today: date | None, *, as_json: bool, chat: bool) -> None:
    briefing = brief(read(root, today, stories=False))
    report(root, briefing.warnings)
    if as_json:
        click.echo(briefing.as_json(), nl=False)
        return
    if chat:
        say(_for_chat(briefing))
        return
    from generator.commands.tables import print_table

    say(f"{briefing.headline}\n{_dateline(briefing)}")
    for title, lines in _sections(briefing).items():
        say("\n  ".join([f"\n{title}", *lines]))
    if briefing.roster:
        say()
        print_table(
            ("Name", "Level", "HP", "Surges", "Place", "State"), (_row(briefing, s) for s in briefing.roster.values())
        )


def _row(briefing: Briefing, standing: Standing) -> tuple[str, ...]:
    c = standing.character
    surges = "" if c.surges is None else f"{c.surges}/{c.max_surges}"
    return c.name, str(c.level), f"{c.hp}/{c.max_hp}", surges, c.place.name if c.place else "", briefing.state(standing)


def _dateline(briefing: Briefing) -> str:
    upcoming = f" Next session: {briefing.schedule.game_text(briefing.next_game)}." if briefing.next_game else ""
    return f"As of {weekday(briefing.today)} {full_date(briefing.today)}.{upcoming}"


def _line(item: Item, today: date) -> str:
    when = f", {near_date(item.day, today)}"
    if item.overdue:
        when = f", overdue since {near_date(item.day, today)}"
    elif item.kind == "supply" and item.day < today:
        when = f" since {near_date(item.day, today)}"
    line = item.title + when if item.day != today or item.deadline else item.title
    return f"{line} ({item.detail})" if item.detail else line


def _sections(briefing: Briefing) -> dict[str, list[str]]:
    game = briefing.accounts
    today = briefing.today
    fit = [s.name for s in briefing.able if briefing.prospects[s.name].is_ready and not s.scars]
    others = [standing for standing in briefing.able if standing.name not in fit]
    unrationed = [
        f"{supply.name}: {supply.stock:,} in store" for supply in game.supplies.values() if not supply.per_week
    ]
    sections = {
        "In the world": [world_date] if (world_date := WorldDates(briefing.campaign).today) else [],
        "Break": [briefing.schedule.notice] if briefing.schedule.notice else [],
        "Can play": [listed(fit[i : i + 8]) for i in range(0, len(fit), 8)]
        + [f"{s.name}: {briefing.reason(s)}" for s in others],
        "Cannot play": [f"{standing.name}: {briefing.reason(standing)}" for standing in briefing.unable],
        "Rolls due": [_line(item, today) for item in briefing.rolls],
        "Levels due": [f"{name}: level {level}" for name, level in game.levels_due.items()],
        "Open quests": [quest.name for quest in game.open_quests],
        "Wages": [_line(item, today) for item in briefing.wages],
        "Supplies": [_line(item, today) for item in briefing.supplies] + unrationed,
        "Treasury": [money(game.treasury)] if game.has_treasury else [],
        "Purses": [f"{name}: {money(copper)}" for name, copper in game.purses.items() if copper],
    }
    return {title: lines for title, lines in sections.items() if lines}


def _inert(line: str) -> str:
    """Discord shows this as it is: no formatting, and a zero-width space breaks every @mention."""
    line = line if len(line) <= LONGEST_CHAT_LINE else f"{line[:LONGEST_CHAT_LINE]}…"
    return re.sub(r"[\\*_~`|<>\[\]#]", r"\\\g<0>", safe(line)).replace("@", "@\u200b")


def _for_chat(briefing: Briefing) -> str:
    sections = {title: [f"- {_inert(line)}" for line in lines] for title, lines in _sections(briefing).items()}
    shown = {title: min(len(lines), CHAT_LIMIT // 10) for title, lines in sections.items()}
    url = briefing.campaign.settings.url
    link = [f"<{url}>"] if 0 < len(url) < LONGEST_CHAT_LINE and "@" not in url else []
    while True:
        lines = [f"**{_inert(briefing.headline)}**", _dateline(briefing)]
        for title, items in sections.items():
            left_out = len(items) - shown[title]
            lines += [f"**{title}**", *items[: shown[title]]]
            if left_out:
                lines.append(f"- … and {left_out} more")
        text = "\n".join(lines + link)
        # Counted as a browser counts, with room for the final line end.
        if len(text.encode("utf-16-le")) // 2 < CHAT_LIMIT:
            return text
        shown[max(shown, key=lambda title: sum(map(len, sections[title][: shown[title]])))] -= 1
