"""One form as it is to be drawn: what it holds, what it offers, and each mistake beside its control."""

from dataclasses import dataclass
from functools import cached_property

from generator.desk.choices import choices_for
from generator.desk.controls import Control, Values, name_nearest
from generator.desk.replies import PLUMBING, Reply
from generator.desk.workspace import mark_of
from generator.problems import Problem
from generator.reading.content.events import subject_of
from generator.rules.engine.log import Event
from generator.rules.injuries.checks import SKILLS
from generator.words import signed
from generator.writing.trial import Trial


@dataclass
class FormView:
    id: str  # The same whenever its page is drawn.
    once: str  # New each time, so that sending it twice can be told from sending two alike.
    values: Values
    controls: tuple[Control, ...]
    trial: Trial
    kind: type[Event] | None = None
    patient: str = ""
    address: str = ""  # Where it is sent, if not to its own page.
    focus: str = ""  # The control that has the focus, unless there is a reply.
    reply: Reply | None = None  # If it was sent, and nothing was written.

    def id_of(self, name: str) -> str:
        return f"_{mark_of(self.id)[:8]}-{name}"

    def value(self, name: str) -> str:
        return self.values.get(name, "")

    @cached_property
    def _errors(self) -> dict[str, list[Problem]]:
        errors: dict[str, list[Problem]] = {}
        for problem in self.reply.errors if self.reply else ():
            name = "" if problem.where.file else name_nearest(self.controls, problem.field)
            errors.setdefault(name, []).append(problem)
        return errors

    def errors(self, name: str) -> list[Problem]:
        """With an empty name, those that are about no one control."""
        return self._errors.get(name, [])

    @property
    def has_errors(self) -> bool:
        return bool(self._errors)

    def takes_focus(self, name: str) -> bool:
        """The first mistake does, or else what is asked for, or else the reply itself."""
        if not self.reply:
            return bool(name) and name == self.focus
        asked = self.reply.question.need.key if self.reply.question else ""
        return name == next(iter(self._errors), asked)

    def can_roll(self, control: Control) -> bool:
        question = self.reply.question if self.reply else None
        return control.can_roll or bool(question and question.need.dice and question.need.key == control.name)

    def is_used(self, control: Control) -> bool:
        """Whether a control that would be folded away has something in it to see."""
        filled = [name for name, value in self.values.items() if value]
        return any(f"{name}.".startswith(f"{control.name}.") for name in (*filled, *self._errors))

    def uses_any(self, controls: list[Control]) -> bool:
        return any(map(self.is_used, controls))

    def choices(self, control: Control) -> list[str]:
        """With any value that it holds now, which must not be lost for being unknown."""
        choices = choices_for(control, self.trial, self.kind)
        if control.key == "by" and control.name != "nature.by":
            choices = [name for name in choices if name != self.patient]
        held = self.values.getlist(control.name) if control.type.is_closed else []
        return list(dict.fromkeys([*choices, *filter(None, held)]))

    def remark(self, control: Control, choice: str) -> str:
        """Beside each who could roll, the modifier."""
        skill, _ = self._skill_and_roller(control)
        modifier = self.trial.moment.skills.get(choice, {}).get(skill)
        return f" ({signed(modifier)})" if control.key == "by" and modifier is not None else ""

    def label(self, control: Control) -> str:
        """A skill has the table's name for it, and a patient's own roll has the modifier."""
        if control.key in SKILLS:
            name = self.trial.campaign.log.terms.skill(control.key)
            return f"Aid to {name}" if control.name.startswith("aid.") else name
        skill, roller = self._skill_and_roller(control)
        modifier = self.trial.moment.skills.get(roller, {}).get(skill)
        if control.can_roll and modifier is not None:
            return f"{control.label}, d20{signed(modifier)}"
        return control.label

    def _skill_and_roller(self, control: Control) -> tuple[str, str]:
        """The skill of the roll that a control is a part of, and the patient if the roll can be nobody else's."""
        first = control.name.partition(".")[0]
        within = control.name.rpartition(".")[0]
        if first in SKILLS:
            skill = self.trial.campaign.log.terms.our_skill(self.value(f"{within}.skill")) or first
            return skill, self.patient if within == "endurance" else ""
        if self.kind and self.kind.adds_skill:
            whose, skill = self.kind.adds_skill
            return skill, self.patient if whose == subject_of(self.kind) else ""
        return "", ""

    def carried(self, prefix: str = "", *, less: str = "") -> list[tuple[str, str]]:
        """The values that go back to the server unseen."""
        pairs = self.values.items(multi=True)
        return [(name, it) for name, it in pairs if name.startswith(prefix) and name not in (*PLUMBING, less) and it]
