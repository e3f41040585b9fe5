"""YAML as a tree in which every value is still the text that was typed, and knows its line."""

import re
import textwrap
from collections.abc import Iterator, Mapping
from functools import lru_cache
from types import MappingProxyType
from typing import Any, TypeAlias

import yaml

from generator.problems import Refusal
from generator.reading.headers.flow import Typed

DEEPEST = 20
MOST_VALUES = 50_000
INDENTED_TOO_FAR = "the next item of its list is indented too far, so YAML joins the two"

Value: TypeAlias = "str | list[Node] | dict[str, Node]"

_LOADER = yaml.CBaseLoader if yaml.__with_libyaml__ else yaml.BaseLoader
_NO_FIELDS: Mapping[str, Any] = MappingProxyType({})
_CUT_SHORT = re.compile(r"\s*#[^\s#]")
_PASTED_SPACES = re.compile(r"(?m)^[ \xa0]+|(?<=[:,-])\xa0")


class Unreadable(Refusal):
    """A slip in the YAML itself, as opposed to a header past a limit."""


class Node:
    __slots__ = ("blank", "comment", "fields", "flaw", "key", "line", "value")

    def __init__(self, value: Value, line: int, flaw: str = "", key: str = "", comment: str = "") -> None:
        self.value = value
        self.line = line
        self.key = key  # As typed, if the node is a mapping's value.
        self.flaw = flaw  # Why YAML didn't read it as typed. That matters only if the value is used.
        self.comment = comment  # What follows a # that YAML took for the start of a comment.
        self.blank = not flaw and not (value.strip() if isinstance(value, str) else value)
        self.fields: Mapping[str, Node] = value if isinstance(value, dict) else _NO_FIELDS

    @property
    def items(self) -> list["Node"]:
        """Where a list is wanted, one item may stand alone."""
        if isinstance(self.value, list):
            return [item for item in self.value if not item.blank]
        return [] if self.blank else [self]

    def get(self, key: str) -> "Node | None":
        node = self.fields.get(key)
        return None if node is None or node.blank else node

    def with_value(self, value: Value) -> "Node":
        """Another value in this one's place, with its key, line and flaw."""
        return Node(value, self.line, self.flaw, self.key)

    def key_as_value(self) -> "Node":
        """The key as a node, for a mapping whose keys are the DM's own words."""
        return Node(self.key, self.line)

    def walk(self) -> Iterator["Node"]:
        """This node, and every value inside it."""
        yield self
        children = self.value if isinstance(self.value, list) else self.fields.values()
        for inner in children:
            yield from inner.walk()

    def typed(self) -> Typed:
        if isinstance(self.value, str):
            return self.value
        if isinstance(self.value, list):
            return [item.typed() for item in self.value]
        return {field.key: field.typed() for field in self.value.values()}

    def refusal(self, message: str, remedy: str = "") -> Refusal:
        return Refusal(message, remedy, line=self.line)


@lru_cache(maxsize=2048)
def word(text: str) -> str:
    """Keys and fixed words match in any letter case, with spaces, hyphens and underscores alike."""
    return "_".join(re.split(r"[\s_-]+", text.strip().casefold()))


def with_plain_spaces(source: str) -> str:
    """A header as YAML is given it. Every character keeps its place."""
    if source.isascii():
        return source
    # YAML counts the last three as line ends, and editors don't.
    return re.sub("[\x85\u2028\u2029]", " ", _PASTED_SPACES.sub(lambda spaces: " " * len(spaces[0]), source))


def parse(source: str, first_line: int = 1) -> Node:
    source = with_plain_spaces(source)
    lines = source.split("\n")
    try:
        return _Tree(lines, first_line).document(yaml.parse(source, _LOADER))
    except yaml.MarkedYAMLError as error:
        # YAML wants a space even before a blank, as in {roll: }.
        spaced = re.sub(r"(?<=\w):(?=[},])", ": ", source)
        if "unexpected ':'" in (error.problem or "") and spaced != source:
            return parse(spaced, first_line)
        raise _explained(error, lines, first_line) from None
    except yaml.YAMLError:
        at = next((i for i, line in enumerate(lines) if not line.replace("\t", "").isprintable()), 0)
        raise Refusal(
            "this holds a control character", "Delete it, or retype the line.", line=first_line + at
        ) from None


def _explained(error: yaml.MarkedYAMLError, lines: list[str], first_line: int) -> Refusal:
    unfinished = "flow" in (error.context or "") or "scanning" in (error.context or "")
    mark = error.context_mark if unfinished and error.context_mark else error.problem_mark
    at = min(mark.line if mark else 0, len(lines) - 1)
    line = lines[at]
    pair = re.match(r"\s*(?:- )?([\w -]+): +(\S.*)", line)
    if "\t" in line[: len(line) - len(line.lstrip())]:
        remedy = "Indent with spaces: YAML allows no tabs."
    elif pair and pair[2].count("{") + pair[2].count("[") != pair[2].count("}") + pair[2].count("]"):
        remedy = "Close each { and [ on this line, or put quotes around the value."
    elif pair and pair[2].startswith("[[") and "," in pair[2]:
        remedy = f'Write several links as a list, each in quotes: {pair[1]}: ["[[One]]", "[[Two]]"]'
    elif pair and re.search(r""": |:$|^[\[%@`>|"'*&!,-]""", pair[2]) and pair[2][0] != "{":
        remedy = "Put quotes around the value: {}: '{}'".format(pair[1], pair[2][:80].strip().replace("'", "''"))
    elif re.match(r"\s*(?:- )?[\w-]+:\S", line):
        remedy = "Put a space after the colon."
    else:
        remedy = (
            "Line this up with its neighbours, close each { and [, put a space after each colon, "
            "and put quotes around text that holds a colon."
        )
    return Unreadable(f"this can't be read as YAML ({error.problem})", remedy, line=first_line + at)


def _as_link(item: Node) -> Node:
    if isinstance(item.value, list) and len(item.value) == 1 and isinstance(name := item.value[0].value, str):
        return Node(name if name.startswith("[[") else f"[[{name}]]", item.line, item.flaw or item.value[0].flaw)
    return item


class _Tree:
    def __init__(self, lines: list[str], first_line: int) -> None:
        self.lines = lines
        self.first_line = first_line
        self.values = 0

    def document(self, events: Iterator[Any]) -> Node:
        root = None
        for event in events:
            if isinstance(event, yaml.NodeEvent):
                node = self.node(event, events, 1)
                if root and not node.blank:
                    raise node.refusal("a second YAML document begins here", "Remove the --- above it.")
                root = root or node
        return root or Node({}, self.first_line)

    def node(self, event: Any, events: Iterator[Any], depth: int) -> Node:
        line = self.first_line + event.start_mark.line
        kind = type(event)
        self.values += 1
        if self.values > MOST_VALUES:
            raise Refusal(f"this header has more than {MOST_VALUES:,} values", "Split the file.", line=line)
        if kind is yaml.AliasEvent:
            raise Unreadable(
                "YAML aliases (*name) are not allowed", "Write the value out, in quotes if it opens with *.", line=line
            )
        flaw = "YAML takes its opening ! or & for an instruction" if event.tag or event.anchor else ""
        if kind is yaml.ScalarEvent:
            return self.scalar(event, line, flaw)
        if depth > DEEPEST:
            raise Refusal(f"this nests more than {DEEPEST} levels deep", "Flatten it.", line=line)
        children = []
        while not isinstance(inner := next(events), yaml.CollectionEndEvent):
            children.append(self.node(inner, events, depth + 1))
        if kind is yaml.MappingStartEvent:
            return self.mapping(children, line, flaw)
        # To YAML, an unquoted [[Brann]] is a list in a list. A tool that rewrites the header makes it `- - Brann`.
        if len(children) == 1 and isinstance(parts := children[0].value, list):
            texts = [part.value for part in parts if isinstance(part.value, str)]
            if texts and len(texts) == len(parts):
                return Node(f"[[{', '.join(texts)}]]", line, flaw)
        if event.flow_style:
            return Node(children, line, flaw)
        for child in children:
            if self.has_swallowed_an_item(child):
                child.flaw = INDENTED_TOO_FAR
        return Node([_as_link(child) for child in children], line, flaw)

    def has_swallowed_an_item(self, item: Node) -> bool:
        """One space too many before a hyphen joins its line to the item above: 12 and 9 become "12 - 9"."""
        if not isinstance(item.value, str) or "\n-" not in item.value:
            return False
        opening = self.lines[item.line - self.first_line].lstrip(" -")
        return not opening.startswith(("|", ">", '"', "'"))

    def scalar(self, event: Any, line: int, flaw: str) -> Node:
        end = event.end_mark
        value = event.value
        if end.line > event.start_mark.line and event.style != "|":
            value = self.unfolded(event)
        if event.style:
            return Node(value, line, flaw)
        comment = ""
        if end.line < len(self.lines) and _CUT_SHORT.match(self.lines[end.line], end.column):
            flaw = "YAML takes its # for the start of a comment"
            comment = self.lines[end.line][end.column :].partition("#")[2]
        return Node("" if value in ("null", "~") else value, line, flaw, comment=comment)

    def unfolded(self, event: Any) -> str:
        """A value of several lines, with the line breaks that YAML would turn into spaces.

        They show where a secret callout begins, or that a line was indented by mistake.
        """
        start = event.start_mark
        end = event.end_mark
        lines = self.lines[start.line : end.line + 1]
        if end.line < len(self.lines):
            lines[-1] = lines[-1][: end.column]
        lines[0] = lines[0][start.column :]
        if event.style == ">":
            return textwrap.dedent("\n".join(lines[1:]))
        if not event.style:
            return "\n".join(line.strip() for line in lines)
        # In quotes, YAML keeps a line break only if a blank line follows it.
        spaced = re.sub(r"(?<!\\)\n", "\n\n", "\n".join(lines))
        return str(yaml.load(spaced, _LOADER))

    def mapping(self, children: list[Node], line: int, flaw: str) -> Node:
        fields: dict[str, Node] = {}
        for key, value in zip(children[::2], children[1::2], strict=True):
            if not isinstance(key.value, str):
                flaw = "YAML takes its braces for a mapping"
                continue
            name = word(key.value)
            if name in fields:
                raise Unreadable(
                    f"`{key.value}` is given twice, first on line {fields[name].line}",
                    "Keep one. If this begins a new event, put a hyphen and a space before it.",
                    line=key.line,
                )
            fields[name] = value
            value.key = key.value
            value.line = key.line
        return Node(fields, line, flaw)
