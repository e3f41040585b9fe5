"""Undo, which takes out the last write of the desk or of a command, if that is the one that the page named."""

from pathlib import Path
from typing import NamedTuple

from generator.desk.labels import in_words, verb_title
from generator.desk.sending import Sent
from generator.problems import Refusal
from generator.reading.headers.flow import Typed
from generator.writing.splice import meaning
from generator.writing.taking_back import StillNeeded, take_back
from generator.writing.undo import Write, last_write, write_id


class Undoable(NamedTuple):
    mark: str
    file: str
    lines: list[str]


def undoable(root: Path) -> Undoable | None:
    try:
        write = last_write(root)
    except (Refusal, OSError):
        return None
    return Undoable(write_id(root), write.file, _lines(write))


def _lines(write: Write) -> list[str]:
    """What a write brought, in plain words."""
    before, after = write.texts
    old_events, old_keys = meaning(before)
    events, keys = meaning(after)
    changed = []
    for event in old_events:
        if event in events:
            events.remove(event)
        else:
            changed.append(event)
    lines = [f"{in_words(key)}: {_plain(it) or 'nothing'}" for key, it in keys.items() if it != old_keys.get(key)]
    for event in events:
        if isinstance(event, dict):
            (verb, value), *fields = event.items()
            # Of an event that was only added to, the rest stays.
            earlier = next((it for it in changed if isinstance(it, dict) and it.get(verb) == value), {})
            new = (_plain({key: it}) for key, it in fields if key != "rolled" and earlier.get(key) != it)
            lines.append(", ".join([f"{verb_title(verb)}: {_plain(value)}", *new]))
    return lines


def _plain(typed: Typed) -> str:
    if isinstance(typed, dict):
        parts = (_plain(it) if key == "roll" else f"{key.replace('_', ' ')} {_plain(it)}" for key, it in typed.items())
        return " ".join(parts)
    return typed if isinstance(typed, str) else ", ".join(map(_plain, typed))


def undo(sent: Sent) -> None:
    root = sent.workspace.root
    mark = write_id(root)
    if mark != sent.values.get("mark"):
        raise Refusal("that is no longer the last thing that was logged, so nothing was undone")
    try:
        write, _ = take_back(root, sent.workspace.replays)
    except StillNeeded:
        sent.reply.lines = ["Nothing was undone, since the campaign would then have this error."]
        raise
    sent.replies.forget_write(mark)
    sent.reply.is_done = True
    sent.reply.lines = [f"Taken out: {line}" for line in _lines(write)] or ["The last write is undone."]
