"""The lists that `status` prints and the chat post carries, by their headings."""

from datetime import date

from generator.reports.briefing import Briefing, Item
from generator.reports.world import WorldDates
from generator.words import full_date, listed, near_date, weekday

ROLLS_DUE = "Rolls due"


def dateline(briefing: Briefing) -> str:
    upcoming = f" Next session: {briefing.schedule.game_text(briefing.next_game)}." if briefing.next_game else ""
    return f"As of {weekday(briefing.today)} {full_date(briefing.today)}.{upcoming}"


def item_text(item: Item, today: date) -> str:
    when = f", {near_date(item.day, today)}"
    if item.overdue:
        when = f", overdue since {near_date(item.day, today)}"
    elif item.kind == "supply" and item.day < today:
        when = f" since {near_date(item.day, today)}"
    line = item.title + when if item.day != today or item.deadline else item.title
    return f"{line} ({item.detail})" if item.detail else line


def sections_of(briefing: Briefing) -> dict[str, list[str]]:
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
        ROLLS_DUE: [item_text(item, today) for item in briefing.rolls],
        "Levels due": [f"{name}: level {level}" for name, level in game.levels_due.items()],
        "Open quests": [quest.name for quest in game.open_quests],
        "Wages": [item_text(item, today) for item in briefing.wages],
        "Supplies": [item_text(item, today) for item in briefing.supplies] + unrationed,
        "Treasury": [briefing.terms.money(game.treasury)] if game.has_treasury else [],
        "Purses": [f"{name}: {briefing.terms.money(copper)}" for name, copper in game.purses.items() if copper],
    }
    return {title: lines for title, lines in sections.items() if lines}
