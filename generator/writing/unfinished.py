"""Marking the open fight as one that goes on in a later entry."""

from generator.problems import Refusal
from generator.rules.falling.hit_points import NewEncounter
from generator.writing.draft import Draft
from generator.writing.merging import in_full
from generator.writing.splice import TypedEvent, events_in, with_event, with_event_before, with_event_replaced

UNNAMED = "The fight"


def mark_unfinished(draft: Draft) -> None:
    """A second `encounter` would begin another fight, so the mark goes where this one began. Raises Refusal."""
    encounter = draft.trial.moment.encounter
    if not encounter:
        raise Refusal("no fight is going on", "Begin one, or log a hit.")
    data = draft.trial.data
    marked: TypedEvent = {NewEncounter.verb: encounter.name or UNNAMED, "unfinished": "yes"}
    if encounter.began_at.file != draft.file:
        draft.rewrite(with_event(data, marked))
        return
    events = events_in(data)
    indexes = [index for index, event in enumerate(events) if event.line == encounter.began_at.line]
    if len(indexes) != 1:
        raise Refusal("several events share the line on which this fight began", "Give each a line of its own.")
    opener = in_full(events[indexes[0]].typed(), draft.trial.campaign.log.terms)
    if NewEncounter.verb in opener:
        draft.rewrite(with_event_replaced(data, indexes[0], opener | {"unfinished": "yes"}))
    else:
        draft.rewrite(with_event_before(data, indexes[0], marked))
