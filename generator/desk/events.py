"""A filled form as an event, with the dice that its buttons ask for."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from generator.desk.controls import Control, Values, event_controls, fields_from, leaves, values_of
from generator.desk.sending import Sent
from generator.problems import Refusal, Stopped
from generator.reading.content.events import subject_of
from generator.reading.headers.values import ROLL
from generator.rules.engine.log import Event
from generator.writing.merging import Fields
from generator.writing.verbs import unknown_verb, verb_named


def kind_named(sent: Sent) -> type[Event]:
    verb = sent.values.get("verb", "")
    preset = sent.draft.trial.preset
    kind = verb_named(verb, preset)
    if not kind:
        raise unknown_verb(verb, preset, [])
    return kind


def event_values(kind: type[Event], event: Fields) -> Values:
    """What a form must hold to give an event."""
    fields = {subject_of(kind) if key == kind.verb else key: value for key, value in event.items()}
    return values_of({"verb": kind.verb, **fields})


def log_event(sent: Sent) -> None:
    kind = kind_named(sent)

    def add(fields: Fields) -> None:
        subject = subject_of(kind)
        if subject not in fields:
            raise Refusal("this needs a value", field=(subject,))
        sent.draft.add_event(kind, {kind.verb: fields.pop(subject), **fields})

    log_with(sent, kind, add)


def log_with(sent: Sent, kind: type[Event], add: Callable[[Fields], None]) -> None:
    """Reads the form as one for this kind of event, and has `add` put its fields into the draft."""
    sent.draft.refuse_uncounted()
    controls = tuple(leaves(event_controls(kind)))
    values = sent.values.copy()
    for name in sent.values.get("throw", "").split():
        if not values.get(name, "").strip():
            values[name] = ROLL
    asks_for_dice = any(it.can_roll or it.key in ("injury", "lasts") for it in controls if _asks(values, it))
    if asks_for_dice and sent.reply.is_preview:
        sent.reply.lines = ["The dice are thrown when you log it."]
        return
    fields = fields_from(event_controls(kind), values, sent.draft.trial.campaign.glossary)
    kept = [it for it in controls if values.get(it.name) and values.get(f"thrown.{it.name}") == values[it.name]]
    if kept:
        fields["rolled"] = [_as_in_a_line(control, values) for control in kept]
    with _keeping_dice(sent, controls):
        add(fields)
        sent.draft.finish()


def _asks(values: Values, control: Control) -> bool:
    return values.get(control.name, "").strip().casefold() == ROLL


def _as_in_a_line(control: Control, values: Values) -> str:
    """How `rolled` names a control's field."""
    match control.name.split("."):
        case [check, "aid", n, "roll"]:
            return f"{check}.aid.{values.get(f'{check}.aid.{n}.by', '').strip()}"
        case [check, "roll"]:
            return check
    return control.name


@contextmanager
def _keeping_dice(sent: Sent, controls: tuple[Control, ...]) -> Iterator[None]:
    """If an event is refused, what was thrown for it goes into its form, and still counts as thrown."""
    try:
        yield
    except (Refusal, Stopped):
        for control in controls:
            if came_up := sent.draft.dice.get(_as_in_a_line(control, sent.values)):
                sent.values[control.name] = came_up
                sent.values[f"thrown.{control.name}"] = came_up
        raise
