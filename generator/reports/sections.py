"""The lists that `status` prints and the chat post carries, by their headings."""

from typing import NamedTuple

from generator.reports.briefing import Briefing, Item
from generator.reports.world import WorldDates
from generator.telling.company import status_text
from generator.telling.wording import sentences


class Section(NamedTuple):
    title: str
    lines: list[str]


def dateline(briefing: Briefing) -> str:
    locale = briefing.locale
    today = locale.with_weekday(briefing.today, locale.full_date(briefing.today))
    as_of = locale.say("As of %(day)s", day=today)
    game = briefing.next_game
    upcoming = locale.say("Next session: %(day)s.", day=briefing.schedule.game_text(game)) if game else ""
    return sentences(f"{as_of}.", upcoming)


def item_text(item: Item, briefing: Briefing) -> str:
    say = briefing.locale.say
    today = briefing.today
    day = briefing.locale.near_date(item.day, today)
    if item.day == today and not item.deadline:
        line = item.title
    elif item.overdue:
        line = say("%(what)s, overdue since %(date)s", what=item.title, date=day)
    elif item.kind == "supply" and item.day < today:
        line = say("%(status)s since %(date)s", status=item.title, date=day)
    else:
        line = f"{item.title}, {day}"
    return f"{line} ({item.detail})" if item.detail else line


def sections_of(briefing: Briefing, *, with_rolls: bool = True) -> list[Section]:
    locale = briefing.locale
    say = locale.say
    labelled = locale.labelled
    game = briefing.accounts
    fit = [s.name for s in briefing.able if briefing.prospects[s.name].is_ready and not s.scars]
    able = [locale.listed(fit[i : i + 8]) for i in range(0, len(fit), 8)]
    able += [labelled(s.name, briefing.reason(s)) for s in briefing.able if s.name not in fit]
    levels = [labelled(name, say("level %(level)s", level=level)) for name, level in game.levels_due.items()]
    supplies = [item_text(item, briefing) for item in briefing.supplies]
    for supply in game.supplies.values():
        if not supply.per_week:
            supplies.append(labelled(supply.name, say("%(stock)s in store", stock=locale.number(supply.stock))))
    world_date = WorldDates(briefing.campaign).today
    sections = [
        # Translators: The date in the game's world.
        Section(say("In the world"), [world_date] if world_date else []),
        Section(status_text("break", locale), [briefing.schedule.notice] if briefing.schedule.notice else []),
        Section(say("Can play"), able),
        Section(say("Cannot play"), [labelled(s.name, briefing.reason(s)) for s in briefing.unable]),
        Section(say("Rolls due"), [item_text(item, briefing) for item in briefing.rolls] if with_rolls else []),
        Section(say("Levels due"), levels),
        Section(say("Open quests"), [quest.name for quest in game.open_quests]),
        Section(say("Wages"), [item_text(item, briefing) for item in briefing.wages]),
        Section(say("Supplies"), supplies),
        Section(say("Treasury"), [locale.money(game.treasury)] if game.has_treasury else []),
        Section(
            say("Purses"), [labelled(name, locale.money(copper)) for name, copper in game.purses.items() if copper]
        ),
    ]
    return [section for section in sections if section.lines]
