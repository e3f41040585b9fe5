"""The page that asks for one more field, before anything is written."""

from generator.desk.choices import injuries_that_fit
from generator.desk.controls import event_controls
from generator.desk.replies import Question
from generator.desk.view import View
from generator.reading.content.events import subject_of
from generator.rules.features import events_of


def page(view: View, question: Question) -> dict[str, object]:
    kind = events_of(view.trial.preset)[question.verb]
    controls = event_controls(kind)
    need = question.need
    catalogue = view.campaign.catalogue
    fitting = [it for it in catalogue if need.fits(it)] if need.fits else []
    numbered = [it for it in catalogue if it.number]
    return {
        "question": question,
        "kind": kind,
        "subject": subject_of(kind),
        "asked": next(control for control in controls if control.name == need.key),
        "given": [control for control in controls if control.name not in (need.key, subject_of(kind))],
        "injuries": injuries_that_fit(view.campaign, need.fits) if need.fits else None,
        "can_roll_injury": bool(numbered) and all(it in fitting for it in numbered),
    }
