"""All that is hidden, for the DM: `check --secrets` lists it, and the DM's view shows what headers hold."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from generator.markup.syntax import CITATION, printable
from generator.markup.veil import only_veiled
from generator.problems import Where
from generator.reading.headers import values
from generator.reading.headers.nodes import Node, word
from generator.reading.secrets.dm_view import dm_view
from generator.reading.secrets.flags import Hiding
from generator.reading.secrets.gate import Cut
from generator.reading.secrets.labels import Labels
from generator.reading.secrets.views import Passage, PlayersView
from generator.words import counted

NAMES_IN_A_SUMMARY = 20
_FOOTNOTE = re.compile(rf"{CITATION}(:?)")


class Secret(NamedTuple):
    where: Where
    what: str
    marker: str


def as_typed(node: Node | None) -> str:
    """A value of any shape, on one line and with nothing cut."""
    if node is None:
        return ""
    if isinstance(node.value, str):
        return " ".join(printable(node.value).split())
    if node.fields:
        return ", ".join(f"{part.key}: {_nested(part)}" for part in node.fields.values() if not part.blank)
    return "; ".join(map(as_typed, node.items))


def _nested(node: Node) -> str:
    return as_typed(node) if isinstance(node.value, str) else f"({as_typed(node)})"


def header_secrets(file: str, cuts: list[Cut]) -> list[Secret]:
    """What the gate cut from one file's header."""
    found = (
        Secret(Where(file, cut.node.line), "part of a value" if cut.passages else "a value", cut.marker) for cut in cuts
    )
    return list(dict.fromkeys(found))


def private_notes(cuts: list[Cut], labels: Labels) -> str:
    """The text that was cut from a header, a line for each value."""
    notes = []
    for cut in cuts:
        if cut.passages:
            hidden = " … ".join(only_veiled(str(dm_view(values.as_text(cut.node), labels, 1, cut.passages))))
        else:
            hidden = as_typed(cut.node)
        has_its_key = cut.node.key and word(cut.node.key) != "dm"
        notes.append(f"In {cut.node.key}: {hidden}" if has_its_key else hidden)
    return "\n".join(dict.fromkeys(notes))


def text_secrets(file: str, view: PlayersView) -> Iterator[Secret]:
    for passage in (*view.passages, *_uncited_footnotes(view)):
        what = "a passage" if passage.first == passage.last else f"a passage, to line {passage.last}"
        yield Secret(Where(file, passage.first), what, passage.marker)


def _uncited_footnotes(view: PlayersView) -> list[Passage]:
    defined = {}
    cited = set()
    for number, line in zip(view.text.numbers, view.text.lines, strict=True):
        for note in _FOOTNOTE.finditer(line):
            if note[2] and not line[: note.start()].strip(" >"):
                defined[note[1].casefold()] = number
            else:
                cited.add(note[1].casefold())
    marker = "being a footnote that no public text cites"
    return [Passage(number, number, marker) for label, number in defined.items() if label not in cited]


def summary_of(hidden: dict[str, Hiding]) -> list[str]:
    """Lines that name what a label hid, since with no flag those would vanish unexplained."""
    lines = {}
    for file, hiding in hidden.items():
        if hiding.folder:
            lines[f"{hiding.folder}/"] = hiding.marker.replace("folder's ", "")
        elif hiding.by_label:
            lines[file] = hiding.marker
    told = [f"Hid {name}, because of {marker}." for name, marker in sorted(lines.items())]
    if len(told) > NAMES_IN_A_SUMMARY:
        more = counted(len(told) - NAMES_IN_A_SUMMARY, "other")
        return [*told[:NAMES_IN_A_SUMMARY], f"Hid {more} by a name or tag. `bloodied check --secrets` lists them."]
    return told
