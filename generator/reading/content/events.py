"""An entry's `events`, as the campaign's rules understand them."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache

from generator.markup.syntax import folded, without_links
from generator.problems import Refusal, Where, did_you_mean
from generator.reading.content.roll_lists import one_for_each_roll
from generator.reading.headers import schema, values
from generator.reading.headers.names import AlreadyReported, unlinked
from generator.reading.headers.nodes import Node
from generator.reading.headers.reader import Reader
from generator.reading.headers.schema import fields_of, fill
from generator.reading.secrets.inventory import private_notes
from generator.rules.engine.feature import Preset
from generator.rules.engine.log import Event
from generator.rules.engine.ruleset import Rules
from generator.rules.features import PRESETS, events_of
from generator.words import listed

VERBS = {verb for preset in PRESETS.values() for verb in events_of(preset)}
RULE_SETTINGS = {"rules", *fields_of(Rules)}
_IN_EVERY_EVENT = set(fields_of(Event))
CHANGED_RULES = "If the table has changed its rules, keep the first in campaign.yml and log an `amend`."


def _subject(kind: type[Event]) -> str:
    """The field that takes the verb's own value."""
    return next(key for key in fields_of(kind) if key not in _IN_EVERY_EVENT)


@cache
def fields_of_verb(verb: str) -> set[str]:
    """Under any rules."""
    kinds = (events_of(preset).get(verb) for preset in PRESETS.values())
    return {key for kind in kinds if kind for key in fields_of(kind)}


def hired_in(events: Node) -> dict[str, str]:
    """Hirelings need no file, so their names are gathered before any event is read."""
    return _names(event.get("hire") for event in events.items)


def improvised_in(events: Node) -> dict[str, str]:
    """Nor does an injury whose event says how long it lasts."""
    named = _names(
        (event.get("injury") for event in events.items if event.get("injure") and event.get("lasts")), without_links
    )
    return {key: name for key, name in named.items() if not name.isdigit()}


def _names(nodes: Iterable[Node | None], bare: Callable[[str], str] = unlinked) -> dict[str, str]:
    names: dict[str, str] = {}
    for node in filter(None, nodes):
        with suppress(Refusal):  # Reported when the event is read.
            name = bare(values.scalar(node))
            names.setdefault(folded(name), name)
    return names


def preset_after(preset: Preset, events: Iterable[Node]) -> Preset:
    """The house rule in force after some events. It decides which verbs and fields the next may have."""
    for event in events:
        amend = event.get("amend")
        if amend and (rules := amend.get("rules")):
            with suppress(Refusal):  # Reported when the event is read.
                new = schema.preset(rules)
                preset = preset if new.name == preset.name else new.after(preset)
    return preset


def read_events(reader: Reader, preset: Preset, events: Node) -> tuple[Event, ...]:
    read = []
    for node in events.items:
        with reader.reporting(node.line):
            read += [_event(reader, preset, single) for single in one_for_each_roll(node)]
        preset = preset_after(preset, [node])
    return tuple(read)


def _event(reader: Reader, preset: Preset, node: Node) -> Event:
    kinds = events_of(preset)
    verb = _verb(node, preset)
    kind, fields = kinds[verb], dict(node.fields)
    subject = _subject(kind)
    fields.pop("dm", None)
    if verb == "amend" and (stray := [field for key, field in fields.items() if key in RULE_SETTINGS]):
        remedy = "Put it in the braces, or indent it further than `amend`."
        raise stray[0].refusal(f"`{stray[0].key}` is beside `amend`, and not inside it", remedy)
    if subject in fields:
        raise fields[subject].refusal(f"`{verb}` has no field `{subject}`", f"Give it as the value of `{verb}` itself.")
    fields[subject] = fields.pop(verb)
    unused = [field for key, field in fields.items() if key not in fields_of(kind) and key in fields_of_verb(verb)]
    for field in unused:
        with reader.reporting():
            raise field.refusal(f"the {preset.name} rules have no use for `{field.key}` in `{verb}`", "Remove it.")
    if unused:
        raise AlreadyReported
    given = {
        "where": Where(reader.file, node.line),
        "dm": "\n".join(private_notes(node, reader.glossary.labels)) if reader.glossary.dm else "",
    }
    event = fill(reader, kind, node, fields, given, strict=True)
    # Free text, such as an encounter's name or a cause of death, can name a hidden page as well as `by` can.
    for field in fields.values():
        if isinstance(field.value, str) and reader.spells_a_secret(field.value) and field.value in vars(event).values():
            for names in (reader.glossary.people, reader.glossary.places):
                names.find(field, field.value)
    return event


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
