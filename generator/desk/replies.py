"""What came of each form that was sent. A page shows its reply by an id, so Back and a reload send nothing again."""

from dataclasses import dataclass, field
from typing import NamedTuple

from werkzeug.datastructures import MultiDict

from generator.desk.controls import Values
from generator.desk.labels import field_label
from generator.problems import Need, Problem
from generator.telling.narrator import Outcome

MOST_KEPT = 300
# What every form carries, beside what the DM types.
PLUMBING = ("token", "once", "seen", "form", "do", "near", "answering", "preview", "throw", "mark")


class Question(NamedTuple):
    """The rules call for one more field before an event can be logged."""

    need: Need
    why: str
    verb: str


@dataclass
class Reply:
    id: str
    form: str  # The id of the form that was sent.
    sent: str = ""  # A mark of all that it held.
    seen: str = ""  # The state that its page showed.
    near: str = ""  # The character beside whom it is to be shown.
    values: Values = field(default_factory=MultiDict)
    is_done: bool = False
    is_preview: bool = False
    was_repeated: bool = False
    is_loose: bool = False  # Its values fit no form of the page, so they are only listed.
    lines: list[str] = field(default_factory=list)  # What was done, or why nothing was.
    outcomes: list[Outcome] = field(default_factory=list)
    deaths: list[str] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    question: Question | None = None
    write: str = ""  # A mark of the write that it made.
    entry: str = ""  # The file that the next page must be told to open.

    @property
    def errors(self) -> list[Problem]:
        return [problem for problem in self.problems if problem.level == "error"]

    @property
    def warnings(self) -> list[Problem]:
        return [problem for problem in self.problems if problem.level == "warning"]


def typed_in(values: Values) -> list[tuple[str, str]]:
    """What the DM typed or chose, to be shown where its form can't be."""
    return [
        (_label(name), value)
        for name, value in values.items(multi=True)
        if value.strip() and name not in (*PLUMBING, "as") and not name.startswith(("was.", "thrown."))
    ]


def _label(name: str) -> str:
    return ", ".join(field_label("", key)[0] for key in name.split(".") if not key.isdigit())


class Replies:
    def __init__(self) -> None:
        self._kept: dict[str, Reply] = {}

    def get(self, id: str) -> Reply | None:
        return self._kept.get(id)

    def keep(self, reply: Reply) -> None:
        self._kept.pop(reply.id, None)
        self._kept[reply.id] = reply
        if len(self._kept) > MOST_KEPT:
            del self._kept[next(iter(self._kept))]

    def forget_write(self, write: str) -> None:
        """Once a write is undone, its form may be sent again."""
        self._kept = {id: reply for id, reply in self._kept.items() if reply.write != write}
