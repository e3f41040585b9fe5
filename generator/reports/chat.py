"""`status --chat`: the news, what each player owes and who can play, as one Discord message."""

import re
from dataclasses import dataclass

from generator.language.locale import Locale
from generator.reports.briefing import Briefing
from generator.reports.debts import Debt, debt_text, debts_in
from generator.reports.highlights import Highlights, latest_entries, person_by_person
from generator.reports.players import players_of
from generator.reports.sections import dateline, item_text, sections_of
from generator.telling.deeds import Weight
from generator.terminal import safe
from generator.words import sentence

LIMIT = 2000
LONGEST_LINE = 240
LEAST_NEWS = Weight.RETIREMENT  # Anything lighter is told only if nothing else happened.


@dataclass
class _Section:
    title: str
    lines: list[str]
    left_out: int = 0

    @property
    def size(self) -> int:
        return sum(map(len, self.lines))

    def cut(self, keep: int) -> None:
        self.left_out += len(self.lines[keep:])
        del self.lines[keep:]

    def printed(self, locale: Locale) -> list[str]:
        rest = locale.say("and %(num)s more", num=self.left_out)
        more = [f"- … {_inert(rest)}"] if self.left_out else []
        return [f"**{_inert(self.title)}**", *self.lines, *more] if self.lines else []


def chat_post(briefing: Briefing) -> str:
    locale = briefing.locale
    leading = [
        _section(*_news(briefing)),
        _section(locale.say("Since then"), _later_deaths(briefing)),
        _section(locale.say("Rolls due"), _rolls_with_today_open(briefing)),
    ]
    headline = [f"**{_inert(briefing.headline)}**", _inert(dateline(briefing))]
    others = [_section(title, lines) for title, lines in sections_of(briefing, with_rolls=False)]
    url = briefing.campaign.settings.url
    link = [f"<{url}>"] if 0 < len(url) < LONGEST_LINE and "@" not in url else []
    while True:
        text = "\n".join([*_printed(leading, locale), *headline, *_printed(others, locale), *link])
        # Counted as a browser counts, with room for the final line end.
        if len(text.encode("utf-16-le")) // 2 < LIMIT:
            return text
        longest = max([it for it in others if it.lines] or leading, key=lambda section: section.size)
        longest.cut(len(longest.lines) - 1)


def _printed(sections: list[_Section], locale: Locale) -> list[str]:
    return [line for section in sections for line in section.printed(locale)]


def _section(title: str, lines: list[str]) -> _Section:
    section = _Section(title, [f"- {_inert(line)}" for line in lines])
    section.cut(LIMIT // 10)  # No more could fit, and each further cut measures the whole post.
    return section


def _inert(line: str) -> str:
    """Discord shows this as it is: no formatting, and a zero-width space breaks every @mention."""
    line = line if len(line) <= LONGEST_LINE else f"{line[:LONGEST_LINE]}…"
    return re.sub(r"[\\*_~`|<>\[\]#]", r"\\\g<0>", safe(line)).replace("@", "@\u200b")


def _news(briefing: Briefing) -> tuple[str, list[str]]:
    """A heading and its lines. The heading has only the day, which a hidden entry may give away too."""
    entries = latest_entries(briefing.campaign)
    if not (entries and entries[0].day):
        return "", []
    highlights = Highlights(briefing.chronicle.game, briefing.locale).of(entries)
    told = [highlight for highlight in highlights if highlight.weight <= LEAST_NEWS] or highlights[:1]
    day = briefing.locale.near_date(entries[0].day, briefing.today)
    return briefing.locale.say("What happened on %(date)s", date=day), [it.text for it in person_by_person(told)]


def _later_deaths(briefing: Briefing) -> list[str]:
    locale = briefing.locale
    lines = []
    for death in briefing.deaths_since_the_last_entry:
        day = locale.near_date(death.day, briefing.today)
        # Translators: As in "Brann: Died of Gangrene on 18 October."
        lines.append(locale.say("%(name)s: %(what)s on %(date)s.", name=death.who[0], what=death.title, date=day))
    return lines


def _rolls_with_today_open(briefing: Briefing) -> list[str]:
    """A round that was begun on its last day is closed for the site, which is read all week. `log` still takes it."""
    game = briefing.chronicle.game
    game.is_paused = True
    try:
        return _rolls(Briefing(briefing.campaign, briefing.chronicle))
    finally:
        game.is_paused = False


def _rolls(briefing: Briefing) -> list[str]:
    """Examinations, then each player's rolls, then those of people with no player, then what asks for no die yet."""
    debts: list[Debt] = []
    reminders = []
    dues = (due for standing in briefing.by_name for due in standing.due)
    for due, item in zip(dues, briefing.rolls, strict=True):
        found = debts_in(due, briefing)
        debts += found
        if not (found or due.optional):
            reminders.append(sentence(item_text(item, briefing)))
    # The rest of a week comes first. Its next round would only say the same roll again.
    begun = {debt.due.injury for debt in debts if not debt.is_upcoming}
    debts = [debt for debt in debts if not (debt.is_upcoming and debt.due.injury in begun)]
    players = players_of(briefing)

    def turn(debt: Debt) -> tuple[bool, bool, str, str]:
        roller = debt.first.roller
        return bool(roller), roller not in players, players.get(roller, "").casefold(), roller

    lines = []
    for debt in sorted(debts, key=turn):
        player = players.get(debt.first.roller)
        text = debt_text(debt, briefing)
        lines.append(briefing.locale.labelled(player, text) if player else text)
    return lines + reminders
