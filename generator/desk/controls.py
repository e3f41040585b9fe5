"""A form's controls, made from the field types, and the fields that a filled form gives."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from werkzeug.datastructures import MultiDict

from generator.desk.labels import field_label
from generator.problems import FieldPath
from generator.reading.content.events import subject_of
from generator.reading.fields.base import ANY_KEY, AnyType
from generator.reading.fields.figures import BARE_D20, DAY, DiceRoll
from generator.reading.fields.records import SkillCheck
from generator.reading.fields.schema import fields_of
from generator.reading.fields.tables import THROW
from generator.reading.headers.flow import Typed
from generator.reading.headers.names import Glossary
from generator.rules.dice.aid import MOST_HELPERS
from generator.rules.engine.log import Event
from generator.words import ordinal, upper_first
from generator.writing.line import named_parts, value_of
from generator.writing.merging import Fields
from generator.writing.verbs import fields_after, subject_type

Values = MultiDict[str, str]  # By a control's name, what it holds.


class Control(NamedTuple):
    name: str  # The keys that lead to its value, with dots between them.
    type: AnyType
    label: str
    hint: str = ""
    required: bool = False
    parts: tuple["Control", ...] = ()  # For a group.
    is_folded: bool = False  # It is seldom wanted.

    @property
    def key(self) -> str:
        return self.name.rpartition(".")[2]

    @property
    def widget(self) -> str:
        if self.parts:
            return "group"
        if self.type.is_closed:
            return "ticks" if self.type.is_list else "select"
        return "date" if self.type is DAY else "text"

    @property
    def can_roll(self) -> bool:
        return isinstance(self.type, DiceRoll) or self.type in (BARE_D20, THROW)

    @property
    def is_a_count(self) -> bool:
        """Whether a phone's keypad, which has no minus sign, is enough for it."""
        return bool(self.type.bounds and self.type.bounds.start >= 0 and not self.can_roll)

    def part(self, key: str) -> "Control":
        return next(part for part in self.parts if part.key == key)


def controls_of(verb: str, types: Mapping[str, AnyType], within: str = "") -> tuple[Control, ...]:
    """`verb` only chooses the labels."""
    return tuple(_control(verb, f"{within}{key}", it) for key, it in types.items() if key != "rolled")


def event_controls(kind: type[Event]) -> tuple[Control, ...]:
    types = {subject_of(kind): subject_type(kind), **fields_after(kind)}
    controls = controls_of(kind.verb, {key: it for key, it in types.items() if key not in kind.ignored})
    return tuple(control._replace(required=fields_of(kind)[control.name].required) for control in controls)


def _control(verb: str, name: str, field_type: AnyType) -> Control:
    key = name.rpartition(".")[2]
    label, hint = field_label(verb, key)
    control = Control(name, field_type, label, hint, is_folded=key in ("note", "dm"))
    if isinstance(field_type, SkillCheck):
        return control._replace(parts=_check_controls(verb, name, field_type))
    if keys := named_parts(field_type):
        types = field_type.parts()
        parts = {part: types.get(part) or types[ANY_KEY] for part in keys}
        return control._replace(parts=controls_of("", parts, f"{name}."))
    if hint or control.widget != "text" or field_type.is_text or field_type.bounds or control.can_roll:
        return control
    return control._replace(hint=f"{upper_first(field_type.help)}, such as {field_type.example.strip('[]')}.")


def _check_controls(verb: str, name: str, check: SkillCheck) -> tuple[Control, ...]:
    types = check.record.parts()
    # Only the patient rolls Endurance.
    own = {key: types[key] for key in (("roll",) if name == "endurance" else ("by", "roll"))}
    helpers = []
    for n in range(MOST_HELPERS):
        parts = controls_of(verb, types["aid"].inner().parts(), f"{name}.aid.{n}.")
        helpers.append(Control(f"{name}.aid.{n}", types["aid"], f"{upper_first(ordinal(n + 1))} helper", parts=parts))
    aid = Control(f"{name}.aid", types["aid"], "Aid", parts=tuple(helpers), is_folded=True)
    return *controls_of(verb, own, f"{name}."), aid


def leaves(controls: tuple[Control, ...]) -> Iterator[Control]:
    for control in controls:
        if control.parts:
            yield from leaves(control.parts)
        else:
            yield control


def name_nearest(controls: tuple[Control, ...], field: FieldPath) -> str:
    """The innermost control that a field is in. Empty if it is in none."""
    for control in controls:
        if field and control.key == str(field[0]):
            return name_nearest(control.parts, field[1:]) or control.name
    return ""


def fields_from(controls: tuple[Control, ...], values: Values, glossary: Glossary) -> Fields:
    """What the DM would have typed in a file. A blank is left out."""
    fields = {}
    for control in controls:
        if value := _value(control, values, glossary):
            fields[control.key] = value
    return fields


def _value(control: Control, values: Values, glossary: Glossary) -> Any:
    if control.parts:
        parts = fields_from(control.parts, values, glossary)
        if control.key == "aid":
            return [{"by": ""} | aid for aid in parts.values() if "roll" in aid]
        # A helper who is named for a check that nobody has rolled is only a plan.
        is_only_planned = isinstance(control.type, SkillCheck) and parts.keys() <= {"by"}
        return {} if is_only_planned else parts
    given = [typed.strip() for typed in values.getlist(control.name) if typed.strip()]
    if not given:
        return ""
    if control.widget == "ticks":
        return given if len(given) > 1 else given[0]
    return value_of(given[0], control.type, glossary)


def values_of(fields: Mapping[str, Typed], within: str = "") -> Values:
    """The reverse of `fields_from`."""
    values: Values = MultiDict()
    for key, value in fields.items():
        if isinstance(value, dict):
            values.update(values_of(value, f"{within}{key}."))
        elif isinstance(value, str):
            values.add(f"{within}{key}", value)
        else:
            for n, item in enumerate(value):
                values.update(
                    values_of({str(n): item}, f"{within}{key}.") if key == "aid" else values_of({key: item}, within)
                )
    return values
