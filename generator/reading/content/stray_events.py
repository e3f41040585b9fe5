"""Events that have slipped out of an entry's `events`, where they would never count.

Every verb is guarded alike. A slip is told from prose by its shape: where its line stands, how its verb is spelled,
and whether its keys are that verb's fields. So a new verb turns no story into an error.
"""

import re
from functools import cached_property
from itertools import chain, pairwise
from typing import NamedTuple

from generator.problems import Refusal
from generator.reading.content.events import RULE_SETTINGS, VERBS, fields_of_verb, kinds_of_verb, subject_of
from generator.reading.fields.base import AnyType
from generator.reading.fields.names import Group, RosterMember
from generator.reading.fields.schema import fields_of
from generator.reading.headers.frontmatter import Document
from generator.reading.headers.nodes import Node, word
from generator.reading.headers.reader import Reader
from generator.reading.headers.values import YES_NO

# Other tools use these as keys of a session's header. Away from `events`, one of them earns only a warning.
_OTHER_TOOLS_KEYS = ("xp", "share", "deposit", "loot", "give", "lose", "quest")
_LINE = re.compile(r"""(\s*+)(-\s*+)?(\{\s*+)?["']?([^\W\d][\w -]{0,30}?)["']?\s*+:(?:\s++(.*)|$)""")
_COMMENT = re.compile(r"%%[^%]{0,2000}%%|<!--[^>]{0,2000}-->")
_INTO_EVENTS = "List it under `events:`, beginning with a hyphen."


class Line(NamedTuple):
    """A line that opens with a key."""

    indent: int
    is_item: bool  # It opens with a hyphen.
    in_braces: bool
    key: str  # As typed.
    value: str

    @property
    def verb(self) -> str:
        return word(self.key) if word(self.key) in VERBS else ""


def _line(text: str) -> Line | None:
    found = _LINE.match(text) if ":" in text else None
    if not found:
        return None
    return Line(len(found[1]), bool(found[2]), bool(found[3]), found[4], (found[5] or "").strip())


def verb_of(item: Node) -> str:
    """The verb of a mapping that has the shape of an event: one verb, and only that verb's fields beside it."""
    verbs = [key for key in item.fields if key in VERBS]
    if len(verbs) == 1 and item.fields.keys() - set(verbs) <= fields_of_verb(verbs[0]):
        return verbs[0]
    return ""


def _subject_type(verb: str) -> AnyType:
    kind = kinds_of_verb(verb)[0]
    return fields_of(kind)[subject_of(kind)].type


def _fits(reader: Reader, verb: str, node: Node) -> bool:
    """Whether a value is one that the verb could take, and that prose would hardly hold by chance."""
    field_type = _subject_type(verb)
    if field_type.is_text or node.blank:
        return False
    trial = reader.aside()
    with trial.reporting():
        field_type.read(trial, node)
        return True
    return False


def _names_someone(reader: Reader, verb: str, node: Node) -> bool:
    return isinstance(_subject_type(verb), RosterMember | Group) and _fits(reader, verb, node)


def refuse_stray_events(document: Document, reader: Reader) -> None:
    """An entry with no `events` may use these words as it likes, unless they can only be an event."""
    guard = _Guard(document, reader)
    guard.refuse_swallowed()
    if guard.has_events:
        guard.refuse_at_top_level()
    if document.has_header:
        guard.refuse_below_header()
    for key, node in document.header.fields.items():
        if key in ("events", "dm"):
            continue
        strays = [node, *(field for item in node.items for field in item.fields.values())]
        for stray in strays:
            verb = word(stray.key)
            if verb not in VERBS:
                continue
            if _names_someone(reader, verb, stray) or (stray.fields and _fits(reader, verb, stray)):
                raise stray.refusal(f"`{stray.key}` is outside `events`, where it would never count", _INTO_EVENTS)


class _Guard:
    def __init__(self, document: Document, reader: Reader) -> None:
        self.document = document
        self.has_events = "events" in document.header.fields
        self.events = document.header.fields.get("events", Node([], 0))
        self.reader = reader
        last_verbs = [key for event in self.events.items[-1:] for key in event.fields if key in VERBS]
        self.fields_of_last_event = {key for verb in last_verbs for key in fields_of_verb(verb)}
        self.fields_of_last_event |= set(map(reader.glossary.terms.skill_key, self.fields_of_last_event))

    @cached_property
    def own_lines(self) -> list[Line]:
        """The first line of each event."""
        lines = (_line(self.document.header_lines.get(event.line, "")) for event in self.events.items)
        return [line for line in lines if line and line.is_item]

    def is_spelled_as_an_event(self, line: Line) -> bool:
        """Prose opens with a capital. An event does only if this entry's own do."""
        return line.key.islower() or any(not own.key.islower() for own in self.own_lines)

    def is_lined_up(self, line: Line) -> bool:
        return not self.own_lines or line.indent == self.own_lines[-1].indent

    def is_plainly_an_event(self, line: Line, following: Line | None) -> bool:
        """Nobody writes prose in braces, or with one of the verb's fields on the next line."""
        if (line.in_braces and line.is_item) or line.value.startswith("{"):
            return True
        if not following or following.is_item or following.indent <= line.indent or not following.key.islower():
            return False
        inner = RULE_SETTINGS if line.verb == "amend" else ()
        return word(following.key) in (*fields_of_verb(line.verb), *inner)

    def refuse_swallowed(self) -> None:
        """Refuses an event that has become part of another key's value."""
        read = {event.line for event in self.events.items}
        lines = self.document.header_lines
        for number, text in lines.items():
            # A line that opens with a key of the header's own is no part of a value.
            line = None if number in read or text[:1].isalpha() else _line(text)
            if not (line and line.verb):
                continue
            is_plain = line.is_item and self.is_plainly_an_event(line, _line(lines.get(number + 1, "")))
            if not (is_plain or self.may_be_swallowed(line, number)):
                continue
            refusal = Refusal(
                f"this `{line.key}` is read as part of the value above it, so it would never count",
                "Line it up with the other events, and close any quotation mark above it. If it is prose, reword it.",
                line=number,
            )
            self.report(refusal, line.verb, is_sure=is_plain or number > self.events.line > 0)

    def may_be_swallowed(self, line: Line, number: int) -> bool:
        """Whether a line of the header that opens with a verb, and is no event, looks meant as one."""
        value = Node(line.value, number)
        if not line.is_item:
            # It may have lost its hyphen too, and be the last line of a note.
            is_text = number not in self.key_lines
            return is_text and line.key.islower() and _fits(self.reader, line.verb, value)
        if not self.has_events:
            follows_events = self.document.header_lines.get(number - 1, "").strip() == "events:"
            return follows_events or (line.key.islower() and _names_someone(self.reader, line.verb, value))
        return self.is_spelled_as_an_event(line) or _names_someone(self.reader, line.verb, value)

    @cached_property
    def key_lines(self) -> set[int]:
        """The lines on which YAML found a key."""
        return {node.line for node in self.document.header.walk() if node.key}

    def report(self, refusal: Refusal, verb: str, *, is_sure: bool) -> None:
        if is_sure or verb not in _OTHER_TOOLS_KEYS:
            raise refusal
        self.reader.warn(refusal.line, refusal.message, refusal.remedy, "stray event")

    def refuse_at_top_level(self) -> None:
        fields = self.document.header.fields
        following = dict(pairwise(fields))
        for key, node in fields.items():
            if node.blank:
                continue
            follows_events = following.get("events") == key
            if key in VERBS:
                has_a_field = following.get(key, "dm") in fields_of_verb(key) - {"dm", "note"}
                self.check_verb_as_key(key, node, is_sure=follows_events or has_a_field)
            elif key in RULE_SETTINGS:
                raise node.refusal(
                    f"`{node.key}` is a setting, and does nothing in an entry",
                    "Move it to campaign.yml, or log it as `- amend: {…}` to change the rules from this entry on.",
                )
            elif follows_events and key != "dm" and key in self.fields_of_last_event:
                raise node.refusal(
                    f"`{node.key}` is outside the event above it, where it would never count",
                    "Indent it to line up with that event's verb. If it is no part of it, move it above `events`.",
                )

    def check_verb_as_key(self, verb: str, node: Node, *, is_sure: bool) -> None:
        is_a_flag = isinstance(node.value, str) and word(node.value) in YES_NO
        if is_a_flag or (verb in map(word, self.reader.glossary.shown_keys) and not is_sure):
            return
        refusal = node.refusal(
            f"`{node.key}` is outside `events`, where it would never count",
            f"{_INTO_EVENTS} If it is only a note, give it another key.",
        )
        self.report(refusal, verb, is_sure=is_sure)

    def refuse_below_header(self) -> None:
        """Refuses events below an early ---. Further down, only a second --- shows that they were the header's."""
        # A comment between the lines keeps their numbers.
        body = _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), self.document.body[:20_000]).split("\n")
        texts = ((n, text) for n, text in enumerate(body, self.document.body_line) if text.strip())
        strays = []
        is_first = True
        for (number, text), (_, following) in pairwise(chain(texts, [(0, "")])):
            line = _line(text)
            if line and self.belongs_in_the_header(line, _line(following)):
                strays.append(number)
            if strays and (is_first or text.strip() == "---"):
                raise Refusal(
                    "this is below the end of the header, where it would never count and would be published",
                    "Move it above the --- that closes the header. If it is story, put a line of text above it.",
                    line=strays[0],
                )
            if not (line or text.startswith((" ", "\t", "- ", "#"))):
                return
            # An indented # is a comment among the events.
            is_first = is_first and text.startswith(" ") and text.lstrip().startswith("#")

    def belongs_in_the_header(self, line: Line, following: Line | None) -> bool:
        if not line.verb or not (line.is_item or line.indent or line.key.islower()):
            return not line.is_item and line.indent > 0 and word(line.key) in self.fields_of_last_event
        if self.is_plainly_an_event(line, following):
            return True
        if not (self.has_events and self.is_spelled_as_an_event(line)):
            return False
        return (line.is_item and self.is_lined_up(line)) or _fits(self.reader, line.verb, Node(line.value, 0))
