"""Tonight: who came, the rolls that are due, and the chores."""

from contextlib import suppress
from typing import NamedTuple

from werkzeug.datastructures import MultiDict

from generator.desk.controls import Control, Values, event_controls
from generator.desk.events import event_values
from generator.desk.pages.rolls import roll_cards
from generator.desk.sending import Sent
from generator.desk.view import View
from generator.desk.workspace import mark_of
from generator.problems import Refusal
from generator.reading.content.events import write_form
from generator.reading.fields.names import means_all, several
from generator.reading.headers.frontmatter import split
from generator.reading.headers.names import AlreadyReported
from generator.reading.headers.reader import Reader
from generator.reports.accounts import Accounts
from generator.reports.chores import chores
from generator.reports.schedule import Schedule
from generator.rules.features import events_of
from generator.words import listed


class Seat(NamedTuple):
    name: str
    remark: str


class ChoreForm(NamedTuple):
    id: str
    title: str
    why: str
    values: Values
    asks: tuple[Control, ...]


def page(view: View) -> dict[str, object]:
    accounts = Accounts(view.trial.chronicle.game, view.campaign.locale)
    seats = _seats(view, accounts)
    came = _who_came(view, seats)
    schedule = Schedule(view.campaign)
    known = [seat.name for seat in seats]
    return {
        "on_break": schedule.notice if schedule.present_break else "",
        "seats": [*seats, *(Seat(name, "") for name in came if name not in known)],
        "party": MultiDict(("party", name) for name in came),
        "cards": roll_cards(view.trial),
        "reminders": [form.comment for forms in view.moment.forms.values() for form in forms if not form.fields],
        "chores": _chores(view, accounts),
    }


def _seats(view: View, accounts: Accounts) -> list[Seat]:
    game = view.trial.chronicle.game
    seats = [Seat(c.name, "" if c.can_adventure(game.today) else c.status) for c in game.active()]
    return seats + [
        Seat(hireling.name, "hireling")
        for hireling in accounts.wages.present()
        if not game.people[hireling.name].on_roster
    ]


def _who_came(view: View, seats: list[Seat]) -> list[str]:
    """A name that fits nobody is kept as the file has it."""
    node = split(view.trial.data).header.get("party")
    if not node:
        return []
    glossary = view.campaign.glossary
    if means_all(glossary, node):
        return view.trial.chronicle.parties.get(view.trial.file) or [seat.name for seat in seats if not seat.remark]
    reader = Reader(view.trial.file, glossary)
    names = []
    for item in several(reader, node):
        known = None
        with suppress(Refusal, AlreadyReported):
            known = glossary.person(item, reader.name(item))
        names.append(known or str(item.value).strip())
    return names


def _chores(view: View, accounts: Accounts) -> list[ChoreForm]:
    preset = view.trial.preset
    forms = []
    for chore in chores(accounts, view.campaign.today, view.campaign.log.terms):
        event = write_form(chore.fields, preset, view.campaign.glossary)
        kind = events_of(preset)[next(iter(event))]
        asks = tuple(control for control in event_controls(kind) if control.name in chore.asks)
        forms.append(ChoreForm(mark_of(event), chore.title, chore.why, event_values(kind, event), asks))
    return forms


def set_party(sent: Sent) -> None:
    names = sent.values.getlist("party")
    if names or split(sent.draft.trial.data).header.get("party"):
        sent.draft.set_keys({"party": names or ""})
        sent.reply.lines = [f"{listed(names)} came." if names else "Nobody is ticked."]
