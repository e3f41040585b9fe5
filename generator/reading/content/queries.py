"""Header values that the DM asks to have shown: under `show`, or by Dataview's `=this.key` in the text."""

import re
from collections.abc import Mapping

from generator.markup import blocks
from generator.markup.limits import refuse_oversized
from generator.problems import Refusal
from generator.public import BLANK, Public
from generator.reading.headers.frontmatter import MOST_BYTES
from generator.reading.headers.nodes import INDENTED_TOO_FAR, Node, word
from generator.reading.headers.reader import Reader
from generator.reading.secrets.gate import Gate, Wording, joined, on_lines, public_title, with_embeds_as_links
from generator.reading.secrets.labels import Spot
from generator.reading.secrets.naming import hiding_key, refuse_lone_flags
from generator.reading.secrets.views import Text

NEVER_SHOWN = ("dm", "events", "password", "encrypt", "pins")
_BLOCK = re.compile(r"\n\s*(?:[-*+] |\d+[.)] |\|)")
_QUERY = re.compile(r"(``++)(?:[^`]|`(?!`)){0,500}+\1|`= ?this\.([\w.-]{1,200}) ?`")


def _withholds(gate: Gate, node: Node) -> bool:
    """Whether a value is the DM's alone, by its own key or by a flag inside it. If so, the gate is told."""
    is_by_its_key = node.key and (word(node.key) in NEVER_SHOWN or gate.labels.is_secret(node.key, Spot.KEY))
    hider = node if is_by_its_key else hiding_key(node, gate.labels)
    if hider:
        gate.withhold(node, f"`{hider.key}`")
    return hider is not None


def as_markdown(node: Node | None, gate: Gate) -> Public:
    """A value of any shape on one line, with its secrets cut."""
    if not node or node.blank or _withholds(gate, node):
        return BLANK
    if isinstance(node.value, str):
        return _scalar(node, node.value, gate)
    if isinstance(node.value, list):
        refuse_lone_flags(node, gate.labels)
        between = "; " if any(item.fields for item in node.items) else ", "
        return joined((as_markdown(item, gate) for item in node.items), between)
    parts = []
    for part in node.fields.values():
        if text := as_markdown(part, gate):
            parts.append(joined([gate.markdown(part.key_as_value(), Wording.NAME), text], ": "))
    return joined(parts)


def _scalar(node: Node, typed: str, gate: Gate) -> Public:
    """A value that YAML couldn't read is taken as typed."""
    if not node.flaw or node.flaw == INDENTED_TOO_FAR:
        return gate.markdown(node, Wording.NAME)
    # Nothing has taken its comment off, or told a private key inside it from text.
    if gate.labels.may_mark(f"{typed} {node.comment}"):
        gate.withhold(node, "a label in a value that is not valid YAML")
        return BLANK
    return gate.markdown(Node(re.split(r"\s#", typed)[0], node.line), Wording.NAME)


def _as_a_fact(node: Node, gate: Gate) -> Public:
    """A box of facts has room for a line to each mapping of a list, and for a text that is a list or a table."""
    if isinstance(node.value, list) and any(item.fields for item in node.items) and not _withholds(gate, node):
        refuse_lone_flags(node, gate.labels)
        return on_lines(as_markdown(item, gate) for item in node.items)
    is_sound_text = isinstance(node.value, str) and not node.flaw
    if is_sound_text and _BLOCK.search(str(node.value)) and not _withholds(gate, node):
        return gate.lines(node, Wording.NAME) if as_markdown(node, gate) else BLANK
    return as_markdown(node, gate)


def read_facts(reader: Reader, header: Node) -> tuple[tuple[tuple[Public, Public], ...], dict[str, int]]:
    """Each key under `show` that a header has, with its value as Markdown, and the line of each by key."""
    facts = []
    lines: dict[str, int] = {}
    for key in reader.glossary.shown_keys:
        if node := header.get(word(key)):
            label = public_title(key, reader.glossary.labels)
            lines[label] = node.line
            with reader.reporting():
                if value := _as_a_fact(node, reader.gate):
                    reader.mind_hidden_names(node, value)
                    facts.append((label, with_embeds_as_links(value)))
    return tuple(facts), lines


def _value(header: Node, path: str, gate: Gate) -> Public:
    *outer, last = path.removeprefix("file.frontmatter.").split(".")
    node = header
    for key in outer:
        inner = node.get(word(key))
        if not inner or _withholds(gate, inner):
            return BLANK
        node = inner
    return as_markdown(node.get(word(last)), gate)


def answered(text: Text, header: Node, known: Mapping[str, Public], gate: Gate) -> Text:
    """`known` has the answers that have passed the gate already, by path.

    Dataview shows a dash for a missing value, and so does a hidden one here.
    """
    reading = blocks.parse(list(text.lines)).walk()
    verbatim = (block for block, _ in reading if block.kind == "fence" and not block.info.startswith("ad-"))
    code = {i for block in verbatim for i in range(block.start, block.end)}
    answers = {path: value.replace("|", "\\|") for path, value in known.items()}
    size = 0

    def answer(query: re.Match[str]) -> str:
        nonlocal size
        if not (path := query[2]):
            return query[0]
        if path not in answers:
            answers[path] = _value(header, path, gate).replace("|", "\\|")
        size += len(answers[path])
        if size > MOST_BYTES:
            raise Refusal("this file's inline queries come to more than the limit of 2 MB", "Use fewer.")
        return answers[path] or "–"

    lines = (line if i in code else _QUERY.sub(answer, line) for i, line in enumerate(text.lines))
    text = text._replace(lines=tuple(lines))
    refuse_oversized(str(text))
    return text
