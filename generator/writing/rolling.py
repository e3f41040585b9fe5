"""Every recovery roll that is due, thrown by the program under the present plan of care."""

from typing import NamedTuple

from generator.problems import Refusal
from generator.reading.fields.names import ANYONE, ROSTER_MEMBER
from generator.reading.headers.values import ROLL
from generator.reports.injuries.report import Form
from generator.reports.owed import Owed, quoted
from generator.writing.draft import Draft
from generator.writing.merging import Fields


class _Due(NamedTuple):
    form: Form
    dice: list[Owed]


def roll_what_is_due(typed_names: list[str], draft: Draft) -> None:
    """Rolls for those who are named, or for everyone: the oldest first, until each is cured, dead or up to date."""
    draft.refuse_uncounted()
    names = [draft.read(ROSTER_MEMBER, typed) for typed in typed_names]
    while due := _next_due(draft, names):
        patient = due.dice[0].patient
        if "at" in due.form.fields and not due.form.fields["at"]:
            command = f"The place sets the DC. Log it first: bloodied log move {quoted(patient)} to=PLACE"
            message = f"nothing says where {patient} has been since falling"
            raise Refusal(message, "The place sets the DC, so give that with the first roll.", command=command)
        draft.add_to_form(due.form, _asking_for(due.dice, draft))


def _next_due(draft: Draft, names: list[str]) -> _Due | None:
    moment = draft.trial.moment
    found = []
    for name in names or moment.forms:
        for form in moment.forms.get(name, []):
            dice = [owed for owed in moment.owed[name] if owed.form is form and owed.check]
            if dice and form.day <= moment.day:
                found.append(_Due(form, dice))
    return min(found, key=lambda due: due.form.day, default=None)


def _asking_for(dice: list[Owed], draft: Draft) -> Fields:
    """The checks of an event, with the word that asks for the dice in place of each roll."""
    checks: Fields = {}
    for owed in dice:
        check = checks.setdefault(owed.check, {})
        if not owed.is_aid:
            check["roll"] = ROLL
            continue
        aid = {"by": ANYONE.write(owed.roller, draft.trial.campaign.glossary), "roll": ROLL}
        if owed.skill != owed.check:
            aid["skill"] = owed.skill
        check.setdefault("aid", []).append(aid)
    return checks
