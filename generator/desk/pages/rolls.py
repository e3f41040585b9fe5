"""The rolls that are due, each as a form with its helpers filled in."""

from typing import NamedTuple

from generator.desk.controls import Control, Values, event_controls, values_of
from generator.desk.events import event_values, log_with
from generator.desk.labels import verb_title
from generator.desk.sending import Sent
from generator.desk.workspace import mark_of
from generator.problems import Refusal
from generator.reading.content.events import subject_of
from generator.reading.fields.names import ROSTER_MEMBER
from generator.reading.fields.tables import TABLE
from generator.reading.headers.flow import Typed
from generator.reports.injuries.report import Form
from generator.reports.owed import Owed
from generator.rules.engine.log import Event, Place
from generator.rules.features import events_of
from generator.rules.injuries.checks import SKILLS
from generator.rules.injuries.named import NamedInjury
from generator.writing.choosing import verb_of
from generator.writing.merging import Fields
from generator.writing.trial import Trial


class RollCard(NamedTuple):
    id: str
    form: Form
    kind: type[Event]
    who: str
    title: str
    controls: tuple[Control, ...]
    values: Values
    dice: list[str]  # The controls of the dice that the present plan has.
    weeks_behind: int  # How many more rounds are owed after this one.


def roll_cards(trial: Trial) -> list[RollCard]:
    """An Endurance check goes to the oldest round that lacks one, so a later round has no card yet."""
    cards = []
    for who, forms in trial.moment.forms.items():
        for form in forms:
            rounds = [it for it in forms if it.week and it.injury is form.injury and "endurance" in it.fields]
            is_full = not form.fields.keys() & {"roll", *SKILLS}
            if not (is_full or form in rounds[1:] or (form.week and not form.is_owed)):
                cards.append(_card(trial, who, form, len(rounds) - 1 if form in rounds else 0))
    return list({card.id: card for card in reversed(cards)}.values())[::-1]


def _card(trial: Trial, who: str, form: Form, weeks_behind: int) -> RollCard:
    kind = events_of(trial.preset)[verb_of(form)]
    title = verb_title(kind.verb)
    identity: object = form.week
    if form.week:
        title = f"Week {form.week} of recovery"
    elif isinstance(form.injury, NamedInjury):
        title = form.injury.numbered
        identity = form.injury.affliction.name, form.injury.nth  # Its title changes when a twin heals.
    elif form.table:
        title = form.table.name
        identity = title
    fixed = (subject_of(kind), "injury", "week", "table")
    controls = []
    for control in event_controls(kind):
        if control.name in form.fields and control.name not in fixed:
            controls.append(control)
        elif control.name in ("bonus", "dc", "note", "dm"):
            controls.append(control._replace(is_folded=True))
    values = values_of({key: _shown(value) for key, value in form.fields.items() if key not in (kind.verb, *fixed)})
    dice = [_control_name(owed, values) for owed in trial.moment.owed[who] if owed.form is form]
    id = mark_of(who, identity, form.is_owed, list(form.fields))
    return RollCard(id, form, kind, who, title, tuple(controls), values, dice, weeks_behind)


def _shown(value: object) -> Typed:
    """A form's value as the choices of its control spell it."""
    if isinstance(value, dict):
        return {key: _shown(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return list(map(_shown, value))
    if isinstance(value, Place):
        return value.name
    return "" if value is None else str(value)


def _control_name(owed: Owed, values: Values) -> str:
    if not owed.check:
        return owed.field
    if not owed.is_aid:
        return f"{owed.check}.roll"
    by = next(name for name, it in values.items() if name.startswith(f"{owed.check}.aid.") and it == owed.roller)
    return f"{by.rpartition('.')[0]}.roll"


def log_due_roll(sent: Sent) -> None:
    card = next((card for card in roll_cards(sent.draft.trial) if card.id == sent.reply.form), None)
    if not card:
        raise Refusal("this roll is no longer due")

    # If the rules ask for more, the answer is sent as a whole event.
    if card.form.table:
        glossary = sent.draft.trial.campaign.glossary
        event = {
            card.kind.verb: ROSTER_MEMBER.write(card.who, glossary),
            "table": TABLE.write(card.form.table.name, glossary),
        }
        for name, value in event_values(card.kind, event).items():
            sent.values[name] = value

    def add(fields: Fields) -> None:
        fields.pop(subject_of(card.kind), None)
        sent.draft.add_to_form(card.form, fields)

    log_with(sent, card.kind, add)
