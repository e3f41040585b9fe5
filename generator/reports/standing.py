"""How each character stands today, in words: their injuries, penalties and due rolls."""

from datetime import date
from typing import NamedTuple

from generator.language.locale import Locale
from generator.reports.falling import Down, down_report
from generator.reports.injuries.challenge import ChallengeReport
from generator.reports.injuries.condition import ConditionReport
from generator.reports.injuries.report import Asked, Form, InjuryReport
from generator.reports.injuries.stacking import StackReport
from generator.reports.injuries.staged import TrackReport, TwoStepReport
from generator.reports.tables import ask_for_table
from generator.rules.chronicle import Chronicle
from generator.rules.engine.character import Character, Due, Injury
from generator.rules.engine.game import Game
from generator.rules.falling.examination import MortalWoundsRoll
from generator.rules.injuries.condition import Condition
from generator.rules.injuries.rounds import Challenge, challenge_of
from generator.rules.injuries.stacking import Stack
from generator.rules.injuries.track import Wound
from generator.rules.injuries.treatment import Recovery
from generator.rules.injuries.two_step import PairedInjury
from generator.rules.tables.rolls import InjuryRoll
from generator.telling.company import cause_text, status_text
from generator.words import signed

REPORTS: dict[type[Injury], type[InjuryReport]] = {
    Challenge: ChallengeReport,
    Wound: TrackReport,
    PairedInjury: TwoStepReport,
    Condition: ConditionReport,
    Stack: StackReport,
}
Day = date  # Inside DueRoll, `date` is a field.


class Penalty(NamedTuple):
    effect: str
    source: str


class DueRoll(NamedTuple):
    who: str
    verb: str
    injury: Injury | None
    date: Day
    deadline: Day | None
    overdue: bool
    optional: bool
    title: str
    dcs: str
    forms: tuple[Form, ...]


class Standing(NamedTuple):
    character: Character
    status: str
    label: str
    can_adventure: bool
    until: date | None
    hp_cap: int | None
    injuries: list[InjuryReport]
    penalties: list[Penalty]
    due: list[DueRoll]
    down: Down | None = None
    cause: str = ""  # Of death.

    @property
    def name(self) -> str:
        return self.character.name

    @property
    def active(self) -> bool:
        return self.status not in ("dead", "retired")

    @property
    def is_out_of_danger(self) -> bool:
        challenge = challenge_of(self.character)
        is_doomed = any(report.deadline for report in self.injuries)
        return not (self.character.down_since or is_doomed) and (not challenge or challenge.tally.won)

    @property
    def scars(self) -> list[InjuryReport]:
        return [report for report in self.injuries if report.injury.is_scar]

    @property
    def forms(self) -> list[Form]:
        """The rounds of an old challenge are logged before an examination, which may replace it."""
        return [form for due in sorted(self.due, key=lambda due: due.verb != Recovery.verb) for form in due.forms]


def _ask_for_examination(due: Due, game: Game, locale: Locale) -> Asked:
    say = locale.say
    dcs = say(
        "%(total)s or more to live; %(bonus)s if the examiner is trained in %(skill)s",
        total=game.rules.results.grievous,
        bonus=signed(game.rules.examiner_bonus),
        skill=locale.skill("heal"),
    )
    title = say("Mortal Wounds roll") if due.deadline else say("Mortal Wounds roll, once the fight ends")
    opening = "The" if due.deadline else "Once the fight ends, the"
    fields: dict[str, object] = {due.verb: due.who, "by": None, "roll": None}
    form = Form(f"{opening} bare d20: {dcs}, which the build adds.", fields, against=dcs, day=due.day)
    return Asked(title, dcs, (form,))


_ASKS = {MortalWoundsRoll.verb: _ask_for_examination, InjuryRoll.verb: ask_for_table}


def standing_of(
    chronicle: Chronicle, character: Character, locale: Locale | None = None, *, with_odds: bool
) -> Standing:
    """With no `locale`, it is for the DM."""
    status = character.status
    game = chronicle.game
    locale = locale or Locale(game.terms)
    if status in ("dead", "retired"):
        cause = cause_text(character.cause, locale)
        return Standing(character, status, status_text(status, locale), False, None, None, [], [], [], cause=cause)
    reports = {injury: REPORTS[type(injury)](game, injury, locale, with_odds) for injury in character.injuries}
    gravest_first = sorted(reports.values(), key=lambda report: report.gravity)
    due = []
    for row in chronicle.due(character):
        asked = reports[row.injury].ask(row) if row.injury else _ASKS[row.verb](row, game, locale)
        is_overdue = chronicle.is_overdue(row)
        due.append(DueRoll(row.who, row.verb, row.injury, row.day, row.deadline, is_overdue, row.optional, *asked))
    label = locale.say("Ready") if status == "fit" else status_text(status, locale)
    if status == "injured":
        label = ", ".join(report.label for report in gravest_first if not report.injury.is_scar)
    return Standing(
        character=character,
        status=status,
        label=label,
        can_adventure=character.can_adventure(game.today),
        until=chronicle.until(character),
        hp_cap=character.hp_cap,
        injuries=gravest_first,
        penalties=[Penalty(report.penalty, report.label) for report in gravest_first if report.penalty],
        due=due,
        down=down_report(game.falling, character, locale, with_odds=with_odds) if character.down_since else None,
    )
