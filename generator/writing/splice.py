"""Pure functions that change one event or key of a header, and leave every other byte of the file as it is."""

import re
from itertools import pairwise
from typing import Any

import yaml

from generator.problems import Refusal
from generator.reading.headers.flow import Typed, as_yaml
from generator.reading.headers.frontmatter import split
from generator.reading.headers.nodes import Node, with_plain_spaces, word

TypedEvent = dict[str, Typed]

BOM = "\ufeff"
LONGEST_LINE = 100
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
_REST_OF_LINE = re.compile(r"(?P<comma>[ \t]*,)?[ \t]*(?:#[^\r\n]*)?(?=[\r\n])")


def lines_of(data: bytes) -> list[str]:
    """With their line ends, and with any BOM."""
    return _LINE.findall(data.decode())


def events_in(data: bytes) -> list[Node]:
    events = split(data).header.get("events")
    return events.items if events else []


def event_lines(event: TypedEvent) -> list[str]:
    """An event as an item of a list, with no indentation. A short one with no blank takes one line."""
    line = as_yaml(event)
    if len(event) > 1 and len(line) <= LONGEST_LINE and not has_blank(event):
        return [f"- {line}"]
    first, *others = (f"{as_yaml(key)}: {as_yaml(value)}".rstrip() for key, value in event.items())
    return [f"- {first}", *(f"  {other}" for other in others)]


def has_blank(typed: Typed) -> bool:
    if isinstance(typed, str):
        return not typed
    return any(map(has_blank, typed.values() if isinstance(typed, dict) else typed))


def with_event(data: bytes, event: TypedEvent) -> bytes:
    """The file with one more event, after the others. Raises Refusal if that can't be done safely."""
    header = _Header(data)
    if "events" not in header.keys:
        header.replace(header.end, header.end, ["events:"], header.indent)
        return with_event(header.checked(), event)
    start, end = header.extent("events")
    if header.is_in_brackets:
        header.write_in_brackets(len(header.events), event)
    elif items := header.items():
        header.replace(items[-1][1], items[-1][1], event_lines(event), header.indent_of(items[0][0]))
    elif header.events:
        raise _unsafe("its `events` is a single event, and not a list", "Put a hyphen before that event.")
    else:
        header.lines[start] = re.sub(r""":\s+(?:~|null|""|'')(?=\s)""", ":", header.lines[start], count=1)
        header.replace(end, end, event_lines(event), f"{header.indent}  ")
    header.events.append(event)
    return header.checked()


def with_event_before(data: bytes, index: int, event: TypedEvent) -> bytes:
    """The file with one more event, above the one at `index`. Raises Refusal as `with_event` does."""
    header = _Header(data)
    start, _ = header.lines_of_event(events_in(data)[index])
    header.replace(start, start, event_lines(event), header.indent_of(start))
    header.events.insert(index, event)
    return header.checked()


def with_event_replaced(data: bytes, index: int, event: TypedEvent | None, its_comment: str = "") -> bytes:
    """The file with an event in place of the one at `index`, or with none there. Comments in the old one stay.

    A comment just above goes too, if only its figures differ from `its_comment`. Raises Refusal as `with_event` does.
    """
    header = _Header(data)
    if header.is_in_brackets and event:
        header.write_in_brackets(index, event)
    else:
        start, end = header.lines_of_event(events_in(data)[index])
        lines = _with_comments(event_lines(event) if event else [], "".join(header.lines[start:end]))
        is_ours = its_comment and re.sub(r"\d", "", header.lines[start - 1].strip()) == re.sub(r"\d", "", its_comment)
        header.replace(start - 1 if is_ours else start, end, lines, header.indent_of(start))
    header.events[index : index + 1] = [event] if event else []
    return header.checked()


def with_key(data: bytes, key: str, value: Typed) -> bytes:
    """The file with a key of its header set. Raises Refusal as `with_event` does."""
    header = _Header(data)
    if word(key) in header.keys:
        start, end = header.extent(word(key))
    elif "events" in header.keys:
        # Below the events, it could be taken for a field that has slipped out of the last.
        start, _ = header.extent("events")
        while header.lines[start - 1].startswith(("#", f"{header.indent}#")):
            start -= 1
        end = start
    else:
        start = end = header.end
    lines = _with_comments([f"{as_yaml(key)}: {as_yaml(value)}"], "".join(header.lines[start:end]))
    header.replace(start, end, lines, header.indent)
    header.others[word(key)] = value
    return header.checked()


def meaning(data: bytes) -> tuple[list[Typed], dict[str, Typed]]:
    """What a file's header says: its events, and its other keys."""
    fields = split(data).header.fields
    others = {key: node.typed() for key, node in fields.items() if key != "events"}
    return [event.typed() for event in events_in(data)], others


def _unsafe(why: str, remedy: str = "Type this into the file yourself.") -> Refusal:
    return Refusal(f"this file can't be added to safely, since {why}", remedy)


def _comments(source: str) -> list[str]:
    """The comments in some YAML, each with the spaces before it. Only YAML can tell them from a # in a text."""
    if "#" not in source:
        return []
    outside = list(source)
    try:
        for token in yaml.scan(with_plain_spaces(source)):
            if isinstance(token, yaml.ScalarToken):
                start = token.start_mark.index
                if token.style in ("|", ">"):
                    start += len(re.split("[\r\n]", source[start:])[0])  # Its first line may have a comment.
                outside[start : token.end_mark.index] = "\n" * (token.end_mark.index - start)
    except yaml.YAMLError:
        raise _unsafe("a comment in it can't be told from its text") from None
    return re.findall(r"[ \t]*#[^\r\n]*", "".join(outside))


def _with_comments(lines: list[str], old: str) -> list[str]:
    """New lines, with the comments of the `old` ones: a single one at the end of the first, and several above it."""
    comments = _comments(old)
    if len(comments) == 1 and lines and comments[0][0] != "#":
        return [lines[0] + comments[0], *lines[1:]]
    return [*(comment.strip() for comment in comments), *lines]


def stripped(typed: Typed) -> Typed:
    """Without the line ends that a block of text takes from the blank lines below it."""
    if isinstance(typed, dict):
        return {key: stripped(value) for key, value in typed.items()}
    return typed.strip() if isinstance(typed, str) else list(map(stripped, typed))


class _Header:
    """A file's lines, counted from 0, and what its header is to say once they have been changed."""

    def __init__(self, data: bytes) -> None:
        document = split(data)
        self.body = document.body
        self.bom = BOM if data.startswith(BOM.encode()) else ""
        self.lines = lines_of(data.removeprefix(BOM.encode()))
        line_end = re.search(r"\r\n?|\n", data.decode())
        self.line_end = line_end[0] if line_end else "\n"
        self.events, self.others = meaning(data)
        self.keys = {key: node.line - 1 for key, node in document.header.fields.items()}
        if not document.has_header:
            self.lines[:0] = [f"---{self.line_end}"] * 2
            self.end = 1
        else:
            self.end = max(document.header_lines) - 1  # The line that closes it.
            is_yaml = self.lines[self.end].startswith(("---", "..."))
            if not is_yaml or "\n".join(document.header_lines.values()).lstrip().startswith("{"):
                raise _unsafe("its header is TOML or JSON", "Write the header as YAML, or log into another entry.")
        self.indent = self.indent_of(min(self.keys.values())) if self.keys else ""

    def indent_of(self, line: int) -> str:
        text = self.lines[line]
        return " " * (len(text) - len(text.lstrip(" \xa0")))

    def extent(self, key: str) -> tuple[int, int]:
        """The first line of a key, and the one after its value."""
        start = self.keys[key]
        end = min((line for line in self.keys.values() if line > start), default=self.end)
        # A key with no value has no comments of its own, however far they are indented.
        is_blank = not (self.events if key == "events" else self.others[key])
        return start, self._before_comments(start, end, deepest=LONGEST_LINE if is_blank else len(self.indent))

    def _before_comments(self, start: int, end: int, deepest: int) -> int:
        """An end, moved up past blank lines, and past comments that are indented no more than `deepest`."""
        while end - 1 > start:
            text = self.lines[end - 1].strip()
            if text and not (text.startswith("#") and len(self.indent_of(end - 1)) <= deepest):
                break
            end -= 1
        return end

    def items(self) -> list[tuple[int, int]]:
        """The first line of each item of `events`, and the one after its last."""
        start, end = self.extent("events")
        hyphens = [line for line in range(start + 1, end) if re.match(r"\s*-(?:\s|$)", self.lines[line])]
        if not hyphens:
            return []
        depth = len(self.indent_of(hyphens[0]))
        starts = [line for line in hyphens if len(self.indent_of(line)) == depth]
        return [(first, self._before_comments(first, after, depth)) for first, after in pairwise([*starts, end])]

    def lines_of_event(self, event: Node) -> tuple[int, int]:
        """Its first line, and the one after its last."""
        for start, end in self.items():
            if start <= event.line - 1 < end:
                return start, end
        raise _unsafe("that event has no lines of its own")

    @property
    def is_in_brackets(self) -> bool:
        start, end = self.extent("events")
        return bool(re.match(r"[^:]*:(?:\s|#[^\r\n]*)*+\[", "".join(self.lines[start:end])))

    def write_in_brackets(self, index: int, event: TypedEvent) -> None:
        """Writes an event at an index of `events: [...]`, in place of any that is there."""
        start, end = self.extent("events")
        text = "".join(self.lines[start:end])
        try:
            header: Any = yaml.compose(with_plain_spaces(text), yaml.BaseLoader)
        except yaml.YAMLError:
            raise _unsafe("its `events` is not plain YAML") from None
        ((_, events),) = header.value
        new = as_yaml(event)
        if index < len(events.value):
            first = events.value[index].start_mark.index
            last = events.value[index].end_mark.index
            if _comments(text[first:last]):
                raise _unsafe("that event has a comment inside brackets")
        elif events.value:
            # An event is known by its line, so it gets one of its own, below any comment on the one before.
            first = events.value[-1].end_mark.index
            rest = _REST_OF_LINE.match(text, first)
            last = rest.end() if rest else first
            comma = "" if rest and rest["comma"] else ","
            indent = max(self.indent_of(start + events.value[-1].start_mark.line), f"{self.indent}  ")
            new = f"{comma}{text[first:last]}{self.line_end}{indent}{new}"
        else:
            first = last = events.start_mark.index + 1
        self.lines[start:end] = [text[:first] + new + text[last:]]

    def replace(self, start: int, end: int, lines: list[str], indent: str) -> None:
        self.lines[start:end] = [f"{indent}{line}{self.line_end}" for line in lines]

    def checked(self) -> bytes:
        """The file's bytes. Raises Refusal unless they say just what they should, whatever shape the header had."""
        data = (self.bom + "".join(self.lines)).encode()
        wanted: Typed = [self.events, self.others]
        try:
            is_right = stripped(list(meaning(data))) == stripped(wanted) and split(data).body == self.body
        except Refusal as refusal:
            raise _unsafe(f"then {refusal.message}", refusal.remedy) from None
        if not is_right:
            raise _unsafe("that would change what another part of its header says")
        return data
