"""The week ahead: who can play, why the others can't, and what falls due. The site and `status` both tell it."""

from collections.abc import Callable, Sequence
from copy import copy
from datetime import date
from functools import cached_property, partial
from typing import NamedTuple

from generator.language.locale import Locale
from generator.problems import Problem
from generator.reading.campaign import Campaign
from generator.reports.accounts import Accounts
from generator.reports.headline import headline_clauses
from generator.reports.highlights import latest_entries
from generator.reports.injuries.report import InjuryReport, lack_text
from generator.reports.prospects import prospect_of
from generator.reports.schedule import Schedule
from generator.reports.standing import Standing, standing_of
from generator.rules.chronicle import Chronicle
from generator.telling.deeds import is_a_death
from generator.telling.money import wage_text
from generator.telling.narrator import Outcome, tell_all


class Prognosis(NamedTuple):
    summary: str
    detail: list[InjuryReport]
    lacks: tuple[str, ...]  # What the DM must add before the odds are known.


class Item(NamedTuple):
    day: date
    kind: str  # roll, return, deadline, wages, supply, game, break or entry.
    who: str
    what: str
    detail: str = ""
    overdue: bool = False
    deadline: bool = False  # It is overdue once its day has passed.
    colon: Callable[[str, str], str] = "{}: {}".format  # As the language writes it.

    @property
    def title(self) -> str:
        return self.colon(self.who, self.what) if self.who else self.what


class Briefing:
    def __init__(self, campaign: Campaign, chronicle: Chronicle, told: Sequence[Outcome] = ()) -> None:
        self._told = told
        self.campaign = campaign
        self.chronicle = chronicle
        self.today = campaign.today
        self.terms = campaign.log.terms
        self.locale = locale = campaign.locale
        self.item = partial(Item, colon=locale.labelled)
        self.accounts = Accounts(chronicle.game, locale)
        with_odds = campaign.settings.odds
        self.roster = {c.name: standing_of(chronicle, c, locale, with_odds=with_odds) for c in chronicle.roster}
        self.schedule = Schedule(campaign)
        self.next_game = self.schedule.next_game
        self.active = [standing for standing in self.roster.values() if standing.active]
        self.prospects = {
            name: prospect_of(chronicle.game, s, self.next_game, locale) for name, s in self.roster.items()
        }
        self.able = [standing for standing in self.active if self.prospects[standing.name].can_play]
        self.unable = [standing for standing in self.active if not self.prospects[standing.name].can_play]

    def with_pages_of(self, campaign: Campaign) -> "Briefing":
        """A copy for a campaign whose log is this one's, so that all that has been worked out is kept."""
        briefing = copy(self)
        briefing.campaign = campaign
        return briefing

    def as_json(self) -> str:
        """What `status --json` prints and state.json holds."""
        world_date = self.campaign.world.on(self.today) if self.campaign.world else None
        return self.chronicle.as_json(
            next_game=self.next_game,
            on_break=bool(self.schedule.present_break),
            world_date=str(world_date) if world_date else None,
        )

    @property
    def headline(self) -> str:
        return "; ".join(self.headline_clauses)

    @property
    def headline_clauses(self) -> list[str]:
        say = self.locale.say
        if not self.roster:
            has_pages = self.campaign.journal or any(page.kind in ("note", "place") for page in self.campaign.pages)
            return [say("The story so far.") if has_pages else say("The company has yet to muster.")]
        if not self.active:
            return [say("Nobody is left to play.")]
        able = [standing.name for standing in self.able]
        return headline_clauses(able, [standing.name for standing in self.unable], self.schedule, self.locale)

    @cached_property
    def prognoses(self) -> dict[str, Prognosis]:
        prognoses = {}
        for standing in self.active:
            if not standing.injuries:
                continue
            summary = "; ".join(filter(None, (report.summary for report in standing.injuries)))
            lacks = tuple(dict.fromkeys(lack for report in standing.injuries for lack in report.lacks))
            prognoses[standing.name] = Prognosis(summary, standing.injuries, lacks)
        return prognoses

    @cached_property
    def outcomes(self) -> list[Outcome]:
        return tell_all(self.chronicle.game, self.locale, self._told)

    @cached_property
    def deaths_between_entries(self) -> list[Outcome]:
        """Those that the calendar alone has brought, which no entry tells of."""
        happenings = enumerate(self.chronicle.game.happenings)
        return [self.outcomes[i] for i, it in happenings if not it.where and any(map(is_a_death, it.facts))]

    @property
    def deaths_since_the_last_entry(self) -> list[Outcome]:
        """A death on the day of the latest entry came before it, and is news all the same."""
        last_day = max((entry.day for entry in latest_entries(self.campaign) if entry.day), default=self.today)
        return [it for it in self.deaths_between_entries if it.day >= last_day and not it.overruled_by]

    def told(self, happenings: list[int]) -> list[Outcome]:
        """The outcomes of some happenings, the newest first."""
        return [self.outcomes[i] for i in reversed(happenings)]

    @cached_property
    def fallen(self) -> list[Standing]:
        """The dead, with hirelings and other companions."""
        dead = (character for character in self.chronicle.game.people.values() if character.died)
        return [
            standing_of(self.chronicle, c, self.locale, with_odds=False)
            for c in sorted(dead, key=lambda c: str(c.died))
        ]

    @property
    def by_name(self) -> list[Standing]:
        return [self.roster[name] for name in sorted(self.roster)]

    @property
    def warnings(self) -> list[Problem]:
        return [*self.campaign.warnings, *self.chronicle.game.problems]

    @property
    def remarks(self) -> list[str]:
        """What a build's summary tells the DM."""
        lacks = (lack for standing in self.active for report in standing.injuries for lack in report.missing)
        return [f"Odds unknown. {lack_text(lack, Locale(self.terms))}" for lack in dict.fromkeys(lacks)]

    def state(self, standing: Standing) -> str:
        return self.prospects[standing.name].state

    def reason(self, standing: Standing) -> str:
        """The state, and whatever more a player would ask."""
        character = standing.character
        prospect = self.prospects[standing.name]
        details = [standing.cause] if character.died else []
        if standing.status == "down" and self.chronicle.game.encounter:
            details.append(self.locale.say("in a fight that is still going on"))
        if standing.down:
            details += standing.down.details
        details += [report.summary for report in standing.injuries]
        details += [hold.why for hold in prospect.holds]
        more = "; ".join(filter(None, details))
        return f"{prospect.state} ({more})" if more else prospect.state

    @cached_property
    def rolls(self) -> list[Item]:
        items = []
        for due in (due for standing in self.by_name for due in standing.due):
            waits_for_the_fight = not (due.injury or due.deadline)
            day = (self.next_game or self.today) if waits_for_the_fight else (due.deadline or due.date)
            items.append(self.item(day, "roll", due.who, due.title, due.dcs, due.overdue, deadline=bool(due.deadline)))
        return items

    @cached_property
    def returns(self) -> list[Item]:
        say = self.locale.say
        items = []
        for name, prospect in self.prospects.items():
            days = [(prospect.fit_on, say("Fit again")), (prospect.free_on, say("Free to play"))]
            for report in self.roster[name].injuries:
                if report.injury.ends_on not in (prospect.fit_on, prospect.free_on):
                    days.append((report.injury.ends_on, say("%(injury)s ends", injury=report.label)))
            items += [self.item(day, "return", name, what) for day, what in days if day]
        return items

    @cached_property
    def deadlines(self) -> list[Item]:
        items = []
        for report in (report for standing in self.active for report in standing.injuries):
            if day := report.injury.kills_on:
                what = self.locale.say("Dies of %(injury)s unless cured", injury=report.label)
                items.append(self.item(day, "deadline", report.injury.bearer.name, what))
        return items

    @cached_property
    def wages(self) -> list[Item]:
        say = self.locale.say
        money = self.locale.money
        items = []
        for hireling in self.accounts.wages.payroll():
            if hireling.owed > 0:
                is_present = self.accounts.wages.is_present(hireling)
                rate = wage_text(hireling.wage, self.locale) if is_present else say("no longer hired")
                owed = say("%(money)s owed", money=money(hireling.owed))
                items.append(self.item(self.today, "wages", hireling.name, owed, rate))
            else:
                advance = say("%(money)s paid in advance", money=money(-hireling.owed)) if hireling.owed else ""
                what = say("Wages of %(money)s", money=money(hireling.wage.copper))
                items.append(self.item(hireling.next_due, "wages", hireling.name, what, advance))
        return items

    @cached_property
    def supplies(self) -> list[Item]:
        say = self.locale.say
        number = self.locale.number
        items = []
        for supply in self.accounts.supplies.values():
            if not supply.per_week:
                continue
            name = supply.name
            # Translators: The day on which a supply, such as rations, runs out.
            what = (
                say("The last of the %(supply)s", supply=name)
                if supply.stock
                else say("Out of %(supply)s", supply=name)
            )
            detail = say("%(stock)s left, %(used)s a week", stock=number(supply.stock), used=number(supply.per_week))
            items.append(Item(supply.runs_out or self.today, "supply", "", what, detail))
        return items

    @cached_property
    def agenda(self) -> list[Item]:
        return sorted(
            [*self.rolls, *self.returns, *self.deadlines, *self.wages, *self.supplies], key=lambda item: item.day
        )
