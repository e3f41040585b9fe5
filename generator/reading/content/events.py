"""An entry's `events`, as the campaign's rules understand them."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cache

from generator.markup.syntax import folded
from generator.problems import Refusal, Where, did_you_mean
from generator.public import Public
from generator.reading.content.counts import with_count_apart
from generator.reading.content.roll_lists import one_for_each_roll
from generator.reading.fields.rule_settings import HOUSE_RULE
from generator.reading.fields.schema import fields_of, record_type
from generator.reading.headers.flow import Typed
from generator.reading.headers.names import AlreadyReported, Glossary, unlinked
from generator.reading.headers.nodes import Node
from generator.reading.headers.reader import Reader
from generator.reading.secrets.gate import Gate, Wording, with_links_as_labels
from generator.reading.secrets.labels import Labels
from generator.rules.engine.feature import Preset
from generator.rules.engine.log import Event
from generator.rules.engine.ruleset import Rules
from generator.rules.engine.terms import Terms
from generator.rules.features import PRESETS, events_of
from generator.rules.injuries.checks import SKILLS
from generator.words import listed

VERBS = {verb for preset in PRESETS.values() for verb in events_of(preset)}
RULE_SETTINGS = {"rules", *fields_of(Rules)}
_IN_EVERY_EVENT = set(fields_of(Event))
ROLLABLE = (*SKILLS, "roll", "save", "injury", "lasts")
CHANGED_RULES = "If the table has changed its rules, keep the first in campaign.yml and log an `amend`."


def subject_of(kind: type[Event]) -> str:
    """The field that takes the verb's own value."""
    return next(key for key in fields_of(kind) if key not in _IN_EVERY_EVENT)


@cache
def kinds_of_verb(verb: str) -> list[type[Event]]:
    """A verb's record under each of the house rules that have it."""
    return [events_of(preset)[verb] for preset in PRESETS.values() if verb in events_of(preset)]


@cache
def fields_of_verb(verb: str) -> set[str]:
    """The keys that a verb has under any rules."""
    return {key for kind in kinds_of_verb(verb) for key in fields_of(kind)}


def hired_in(events: Node, labels: Labels) -> dict[str, Public]:
    """The hirelings' names, by each folded name that means them. They need no file, so these are gathered first.

    One who is hired as [[Vampire|a porter]] is shown as the label, and answers to either.
    """
    names: dict[str, Public] = {}
    for node in filter(None, (event.get("hire") for event in events.items)):
        with suppress(Refusal):  # Reported when the event is read.
            typed = Gate(labels).markdown(node, Wording.NAME)
            if name := with_links_as_labels(typed):
                names.setdefault(folded(name), name)
                names.setdefault(folded(unlinked(typed)), name)
    return names


def improvised_in(events: Node, labels: Labels) -> dict[str, Public]:
    """The injuries that an event makes up by saying how long they last, by folded name."""
    names: dict[str, Public] = {}
    for event in events.items:
        node = event.get("injury") if event.get("injure") and event.get("lasts") else None
        with suppress(Refusal):  # Reported when the event is read.
            if node and (name := Gate(labels).text(node, Wording.NAME)) and not name.isdigit():
                names.setdefault(folded(name), name)
    return names


def write_form(form: Mapping[str, object], preset: Preset, glossary: Glossary) -> dict[str, Typed]:
    """An event as the DM would type it. `form` has the verb first, then its fields by key, with None for a blank."""
    verb, *others = form
    kind = events_of(preset)[verb]
    subject = subject_of(kind)
    written = record_type(kind).write({subject: form[verb], **{key: form[key] for key in others}}, glossary)
    return {verb: written.pop(subject), **{glossary.terms.skill_key(key): value for key, value in written.items()}}


def preset_after(preset: Preset, events: Iterable[Node]) -> Preset:
    """The house rule in force after some events. It decides which verbs and fields the next may have."""
    for event in events:
        amend = event.get("amend")
        if amend and (rules := amend.get("rules")):
            with suppress(Refusal):  # Reported when the event is read.
                new = HOUSE_RULE.read(Reader("", Glossary()), rules)
                preset = preset if new.name == preset.name else new.after(preset)
    return preset


def read_events(reader: Reader, preset: Preset, events: Node) -> tuple[Event, ...]:
    read = []
    for node in events.items:
        with reader.reporting(node.line):
            read += [_event(reader, preset, single) for single in one_for_each_roll(_in_our_keys(node, reader))]
        preset = preset_after(preset, [node])
    return tuple(read)


def _in_our_keys(event: Node, reader: Reader) -> Node:
    """The event, with each check that has the table's own name under ours."""
    terms = reader.glossary.terms
    if not (terms.skill_names and event.fields):
        return event
    fields: dict[str, Node] = {}
    for key, node in event.fields.items():
        first = fields.setdefault(terms.our_key(key), node)
        if first is not node:
            raise node.refusal(f"`{first.key}` and `{node.key}` are the same check", "Keep one of them.")
    return Node(fields, event.line, event.flaw, event.key)


def _event(reader: Reader, preset: Preset, node: Node) -> Event:
    verb = _verb(node, preset)
    kind = events_of(preset)[verb]
    described = record_type(kind)
    subject = subject_of(kind)
    fields = dict(node.fields)
    if verb == "amend" and (stray := [field for key, field in fields.items() if key in RULE_SETTINGS]):
        remedy = "Put it in the braces, or indent it further than `amend`."
        raise stray[0].refusal(f"`{stray[0].key}` is beside `amend`, and not inside it", remedy)
    if subject in fields:
        raise fields[subject].refusal(f"`{verb}` has no field `{subject}`", f"Give it as the value of `{verb}` itself.")
    fields[subject] = fields.pop(verb)
    unused = [field for key, field in fields.items() if key not in described.fields and key in fields_of_verb(verb)]
    for field in unused:
        message = f"the {preset.name} rules have no use for `{field.key}` in `{verb}`"
        reader.report(field.refusal(message, "Remove it."))
    if unused:
        raise AlreadyReported
    _refuse_swallowed_fields(fields, verb, reader.glossary.terms)
    if "count" in described.fields:
        fields = with_count_apart(fields, subject)
    earlier_cuts = len(reader.gate.cuts)
    event = described.fill(reader, node, fields, {"where": Where(reader.file, node.line)}, strict=True)
    event.rolled = tuple(it._replace(field=reader.glossary.terms.our_key(it.field)) for it in event.rolled)
    _refuse_stray_dice(event, fields)
    event.dm = reader.private_notes(since=earlier_cuts)
    # Free text, such as an encounter's name or a cause of death, can name a hidden page as well as `by` can.
    for field in fields.values():
        if isinstance(field.value, str) and reader.spells_a_secret(field.value) and field.value in vars(event).values():
            for names in (reader.glossary.people, reader.glossary.places):
                names.find(field, field.value)
    return event


def _refuse_stray_dice(event: Event, fields: dict[str, Node]) -> None:
    """Raises Refusal if `rolled` names a field that the event lacks, or one that has no dice."""
    for thrown in event.rolled:
        if thrown.field not in fields or thrown.field not in ROLLABLE:
            message = f'`rolled` names "{thrown.field}", which is no roll of this event'
            raise fields["rolled"].refusal(message, "`bloodied log` writes it, for the dice that it throws. Remove it.")


def _refuse_swallowed_fields(fields: dict[str, Node], verb: str, terms: Terms) -> None:
    """A field that is indented too far becomes a line of the text above it."""
    for field in fields.values():
        if not isinstance(field.value, str):
            continue
        for line in field.value.split("\n")[1:]:
            key, colon, _ = line.strip().partition(": ")
            if colon and terms.our_key(key) in fields_of_verb(verb) and key not in (*fields, "dm", "note"):
                raise field.refusal(
                    f"`{key}` is read as part of `{field.key}`, so it would never count",
                    f"Line it up with `{verb}`. If it is prose, reword it.",
                )


def _verb(node: Node, preset: Preset) -> str:
    kinds = events_of(preset)
    if not node.fields:
        raise node.refusal("an event is a verb, a colon, a space and a value", "For example: - rest: extended")
    verbs = [key for key in node.fields if key in VERBS]
    if len(verbs) > 1:
        raise node.fields[verbs[1]].refusal(
            f"one event has both `{verbs[0]}` and `{verbs[1]}`", "Begin each event on its own line, with a hyphen."
        )
    if verbs and verbs[0] in kinds:
        return verbs[0]
    known = f"Its events are {listed(sorted(kinds))}."
    if verbs:
        raise node.refusal(f"the {preset.name} rules have no `{verbs[0]}`", f"{CHANGED_RULES} {known}")
    key, first = next(iter(node.fields.items()))
    if any(key in fields_of(kind) for kind in kinds.values()):
        raise node.refusal(
            f"`{first.key}` is a field, not an event", "If it belongs to the event above, remove its hyphen."
        )
    raise node.refusal(f"there is no event `{first.key}` under {preset.name}", did_you_mean(key, kinds, known))
