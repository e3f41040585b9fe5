"""The types of the DM's own words. All of them pass through the gate."""

from contextlib import suppress
from dataclasses import dataclass

from generator.problems import Refusal
from generator.public import BLANK, Public
from generator.reading.fields.base import FieldType
from generator.reading.headers import values
from generator.reading.headers.nodes import Node, word
from generator.reading.headers.reader import Reader
from generator.reading.secrets.gate import Gate, Wording, joined, with_only_inner_links

# A DM who writes one of these under `dm` believes that it hides the event.
_MEANT_AS_A_FLAG = ("yes", "true", "on", "y", "only", "secret", "hidden", "private")


def labels_in(node: Node, gate: Gate) -> list[Public]:
    """The texts in a value or a list. Other tools fill such keys in their own ways, so nothing is refused."""
    labels = []
    for item in node.items:
        with suppress(Refusal):
            labels.append(gate.text(Node(item.value, item.line), Wording.UNSHOWN))
    return list(filter(None, labels))


@dataclass(eq=False)
class Text(FieldType[Public]):
    wording: Wording
    help: str
    example: str
    is_text = True

    def read(self, reader: Reader, node: Node) -> Public:
        text = reader.text(node, self.wording)
        if self.wording is not Wording.TITLE:
            reader.mind_hidden_names(node, text)
        return text


class NeverBlank(Text):
    """The name of something that later events refer to."""

    def read(self, reader: Reader, node: Node) -> Public:
        name = super().read(reader, node)
        if not name:
            raise node.refusal("all of this name is hidden", "Give it one that the players may see.")
        return name


class Markdown(Text):
    """It keeps its links to the campaign's pages, which the site closes. A link to anywhere else is only its label."""

    def read(self, reader: Reader, node: Node) -> Public:
        markdown = reader.markdown(node, self.wording)
        reader.mind_hidden_names(node, markdown)
        return with_only_inner_links(markdown)


class Caption(Text):
    """A value that is only shown, so a list of them will do."""

    def read(self, reader: Reader, node: Node) -> Public:
        if word(node.key) == "title" and isinstance(node.value, list):
            raise node.refusal("YAML takes this title's brackets for a list", "Put quotes around it.")
        return joined(reader.text(item, self.wording) for item in node.items)


class DMsNote(FieldType[Public]):
    """The gate keeps all of it, so it always reads as blank."""

    help = "a note that is never published"
    example = "He is lying"

    def read(self, reader: Reader, node: Node) -> Public:
        if isinstance(node.value, str) and word(node.value) in _MEANT_AS_A_FLAG:
            raise Refusal(
                f"`{node.key}` holds a private note, and `{node.key}: {node.value}` hides nothing else",
                "Move the secret itself under `dm`, or put it between %% and %%. "
                "To keep an event back for now, put a # before its lines.",
                line=node.line,
                command="Give the secret itself as dm=TEXT, or put it between %% and %%.",
            )
        reader.gate.withhold(node, "`dm`")
        return BLANK


class MonthLengths(FieldType[dict[Public, int]]):
    MOST = 100
    help = "each month's name with its days"
    example = "{Thaw: 30, Seedtime: 30}"
    is_text = True

    def read(self, reader: Reader, node: Node) -> dict[Public, int]:
        if not 1 <= len(node.fields) <= self.MOST:
            raise node.refusal(f"`months` should give the days of up to {self.MOST}", f"Write {self.example}.")
        months = {}
        for days in node.fields.values():
            name = reader.text(days.key_as_value(), Wording.NAME)
            if not name or name in months:
                raise node.refusal("each month needs a name of its own", "Rename one.")
            months[name] = values.whole(reader.gate.uncommented(days), range(1001))
        return months


PROSE = Text(Wording.PROSE, "any text", "The ferry")
MARKDOWN = Markdown(Wording.PROSE, "any text, in Markdown", "The ferry")
WORDS = Text(Wording.NAME, "a few words", "Old Mill")
HEADING = Text(Wording.HEADING, "a title", "The Sludge Pit")
NAME = NeverBlank(Wording.NAME, "a name", "Frost Axe")
TITLE = Caption(Wording.TITLE, "a title", "The Sludge Pit")
CAPTION = Caption(Wording.NAME, "a few words", "Old Mill")
DMS_NOTE = DMsNote()
