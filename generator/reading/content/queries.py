"""Header values that the DM asks to have shown: under `show`, or by Dataview's `=this.key` in the text."""

import re

from generator.markup import blocks
from generator.markup.limits import refuse_oversized
from generator.problems import Refusal
from generator.reading.headers import values
from generator.reading.headers.frontmatter import MOST_BYTES
from generator.reading.headers.nodes import Node, word
from generator.reading.secrets.labels import Labels, Spot
from generator.reading.secrets.views import Text

NEVER_SHOWN = ("dm", "events", "password", "encrypt", "pins")
_QUERY = re.compile(r"(``++)(?:[^`]|`(?!`)){0,500}+\1|`= ?this\.([\w.-]{1,200}) ?`")


def is_private(key: str, labels: Labels) -> bool:
    return word(key) in NEVER_SHOWN or labels.is_secret(key, Spot.KEY)


def as_markdown(node: Node | None, labels: Labels) -> str:
    """With its secrets cut. A value that YAML couldn't read is taken as typed."""
    if not node or (node.key and is_private(node.key, labels)):
        return ""
    if isinstance(node.value, str):
        typed = node.value
        if node.flaw:
            # Nothing has taken its comment off, or told a private key inside it from text.
            typed = "" if labels.may_mark(typed) else re.split(r"\s#", typed)[0]
        return values.scalar(Node(typed, node.line), labels)
    if node.fields:
        parts = ((part.key, as_markdown(part, labels)) for part in node.fields.values())
        return ", ".join(f"{values.scalar(Node(key, node.line), labels)}: {text}" for key, text in parts if text)
    return ", ".join(filter(None, (as_markdown(item, labels) for item in node.items)))


def _value(header: Node, path: str, labels: Labels) -> str:
    node: Node | None = header
    for key in path.removeprefix("file.frontmatter.").split("."):
        node = node.get(word(key)) if node and not is_private(key, labels) else None
    return as_markdown(node, labels)


def answered(text: Text, header: Node, file_name: str, labels: Labels) -> Text:
    """Dataview shows a dash for a missing value, and so does a hidden one here."""
    reading = blocks.parse(list(text.lines)).walk()
    verbatim = (block for block, _ in reading if block.kind == "fence" and not block.info.startswith("ad-"))
    code = {i for block in verbatim for i in range(block.start, block.end)}
    answers, size = {"file.name": file_name, "file.link": file_name}, 0

    def answer(query: re.Match[str]) -> str:
        nonlocal size
        if not (path := query[2]):
            return query[0]
        if path not in answers:
            answers[path] = _value(header, path, labels).replace("|", "\\|")
        size += len(answers[path])
        if size > MOST_BYTES:
            raise Refusal("this file's inline queries come to more than the limit of 2 MB", "Use fewer.")
        return answers[path] or "–"

    lines = (
        line if i in code or "this." not in line else _QUERY.sub(answer, line) for i, line in enumerate(text.lines)
    )
    text = text._replace(lines=tuple(lines))
    refuse_oversized(str(text))
    return text
