"""The week ahead: who can play, why the others can't, and what falls due. The site and `status` both tell it."""

from collections.abc import Iterator
from datetime import date, timedelta
from functools import cached_property
from itertools import count
from typing import NamedTuple

from generator.reading.campaign import Campaign
from generator.rules.chronicle import Chronicle, Standing
from generator.rules.company import runs_out, wage_text
from generator.rules.system import Prognosis
from generator.rules.words import day_month, full_date, listed, money, weekday

_NUMBERS = ("nobody", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


class Item(NamedTuple):
    day: date
    kind: str  # roll, return, wages, supply, game or entry.
    who: str
    what: str
    detail: str = ""
    overdue: bool = False
    deadline: bool = False  # It is overdue once its day has passed.

    @property
    def title(self) -> str:
        return f"{self.who}: {self.what}" if self.who else self.what


def _number(n: int) -> str:
    return _NUMBERS[n] if n < len(_NUMBERS) else str(n)


class Briefing:
    def __init__(self, campaign: Campaign, chronicle: Chronicle) -> None:
        self.campaign = campaign
        self.chronicle = chronicle
        self.today = campaign.today
        self.next_game = next(self.game_days(), None)
        self.active = [standing for standing in chronicle.roster.values() if standing.active]
        can_play = {s.name: chronicle.system.can_adventure(s.character, self.next_game) for s in self.active}
        self.able = [standing for standing in self.active if can_play[standing.name]]
        self.unable = [standing for standing in self.active if not can_play[standing.name]]

    def game_days(self) -> Iterator[date]:
        """Those still to come. Today is one until its entry is written."""
        settings = self.campaign.settings
        played = any(entry.day == self.today and entry.played and not entry.secret for entry in self.campaign.entries)
        day = self.today + timedelta(played)
        if settings.next_session and settings.next_session >= day:
            yield settings.next_session
            day = settings.next_session + timedelta(1)
        if settings.game_day is not None:
            day += timedelta((settings.game_day - day.weekday()) % 7)
            yield from (day + timedelta(weeks=n) for n in count())

    @property
    def headline(self) -> str:
        if not self.chronicle.roster:
            return "The story so far." if self.campaign.entries else "The company has yet to muster."
        if not self.active:
            return "Nobody is left to play."
        when = "now"
        if self.next_game:
            soon = (self.next_game - self.today).days < 7
            when = f"on {weekday(self.next_game) if soon else day_month(self.next_game)}"
        if not self.able:
            return f"Nobody can play {when}."
        able = self.able[0].name if len(self.able) == 1 else _number(len(self.able)).capitalize()
        if not self.unable:
            everyone = {1: able, 2: "Both"}.get(len(self.able), f"All {able.lower()}")
            return f"{everyone} can play {when}."
        unable = listed(s.name for s in self.unable) if len(self.unable) <= 2 else _number(len(self.unable))
        return f"{able} can play {when}; {unable} cannot."

    @cached_property
    def prognoses(self) -> dict[str, Prognosis]:
        system, with_odds = self.chronicle.system, self.campaign.settings.odds
        return {s.name: system.prognosis(s.character, with_odds) for s in self.active if s.character.injuries}

    def state(self, standing: Standing) -> str:
        """A few words, with the date that matters."""
        character = standing.character
        if character.died or character.retired:
            return f"{standing.label} since {full_date(character.died or character.retired or self.today)}"
        holds = [standing.label]
        if standing.status == "injured":
            holds += ["training"] * bool(character.training)
        if standing.status in ("injured", "training"):
            holds += ["away"] * bool(character.absence)
        return ", ".join(holds) + (f" until {day_month(standing.until)}" if standing.until else "")

    def reason(self, standing: Standing) -> str:
        """The state, and whatever more a player would ask."""
        character, prognosis = standing.character, self.prognoses.get(standing.name)
        details = (
            character.cause if character.died else "",
            "in a fight that is still going on" if standing.status == "down" and self.chronicle.game.encounter else "",
            prognosis.summary if prognosis else "",
            character.training.subject if character.training and standing.active else "",
            character.absence.why if character.absence and standing.active else "",
        )
        return self.state(standing) + (f" ({more})" if (more := "; ".join(filter(None, details))) else "")

    @cached_property
    def rolls(self) -> list[Item]:
        return [
            Item(due.date, "roll", due.who, due.title, due.dcs, due.overdue, deadline=due.checks is None)
            for due in self.chronicle.due
        ]

    @cached_property
    def returns(self) -> list[Item]:
        return [Item(s.until, "return", s.name, "Free to play") for s in self.active if s.until]

    @cached_property
    def wages(self) -> list[Item]:
        game, items = self.chronicle.game, []
        present = game.present_hirelings()
        for hireling in game.payroll():
            if hireling.owed > 0:
                rate = wage_text(hireling.wage) if hireling in present else "no longer hired"
                items.append(Item(self.today, "wages", hireling.name, f"{money(hireling.owed)} owed", rate))
            else:
                advance = f"{money(-hireling.owed)} paid in advance" * bool(hireling.owed)
                items.append(
                    Item(hireling.next_due, "wages", hireling.name, f"Wages of {money(hireling.wage.copper)}", advance)
                )
        return items

    @cached_property
    def supplies(self) -> list[Item]:
        items = []
        for supply in (supply for supply in self.chronicle.game.supplies.values() if supply.per_week):
            what = f"{'The last of the' if supply.stock else 'Out of'} {supply.name}"
            detail = f"{supply.stock:,} left, {supply.per_week:,} a week"
            items.append(Item(runs_out(supply) or self.today, "supply", "", what, detail))
        return items

    @cached_property
    def agenda(self) -> list[Item]:
        return sorted([*self.rolls, *self.returns, *self.wages, *self.supplies], key=lambda item: item.day)
