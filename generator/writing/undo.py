"""What the last writes changed, kept outside the campaign, and the file as it would be without the last of them."""

import json
import re
from contextlib import suppress
from difflib import SequenceMatcher
from pathlib import Path
from typing import NamedTuple

from generator.problems import Refusal
from generator.reading.headers.frontmatter import split
from generator.writing.commit import commit, private_folder
from generator.writing.difference import Difference, difference, said_in
from generator.writing.splice import BOM, lines_of, meaning

MOST_KEPT = 500
_FRAME = re.compile(r"---\s*|\s*events:\s*(?:#.*\s*)?")


class Write(NamedTuple):
    """One write, by the lines of its file down to the end of the header. No story is kept."""

    file: str
    before: list[str]
    after: list[str]
    is_new: bool = False  # The write made the file, and `before` is the empty entry that it began from.

    @classmethod
    def between(cls, file: str, before: bytes, after: bytes) -> "Write":
        return cls(file, _head(before), _head(after))

    @property
    def texts(self) -> tuple[bytes, bytes]:
        """The header before and after."""
        return "".join(self.before).encode(), "".join(self.after).encode()

    def less_its_frame(self) -> "Write":
        """As if any `---` and `events:` that it brought had been there before."""
        return self._replace(before=[line for line in self.after if line in self.before or _FRAME.fullmatch(line)])

    def leaves_nothing(self, undone: bytes) -> bool:
        """Whether the write made this file, and nobody has added to it since."""
        return self.is_new and _head(undone) == self.before and not split(undone).body.strip()

    def changes(self) -> list[tuple[int, int, list[str]]]:
        """Each run of lines in `after` that the write brought, with the lines that stood there before."""
        steps = SequenceMatcher(None, self.before, self.after, autojunk=False).get_opcodes()
        return [(start, end, self.before[first:last]) for step, first, last, start, end in steps if step != "equal"]


def _head(data: bytes) -> list[str]:
    closing_line = max(split(data).header_lines, default=0)
    return lines_of(data.removeprefix(BOM.encode()))[:closing_line]


def _records(root: Path) -> list[Path]:
    """The oldest first."""
    return sorted(private_folder(root).glob("*.json"))


def commit_with_undo(root: Path, file: str, before: bytes, after: bytes, *, is_new: bool) -> None:
    """Writes the file as `commit` does, and remembers how to reverse that.

    The record comes first. A writer that is killed between the two must not leave `--undo` to take an earlier write.
    """
    if _head(before) == _head(after):
        commit(root / file, None if is_new else before, after)  # Only the story has changed, and none is kept.
        return
    records = _records(root)
    record = private_folder(root) / f"{int(records[-1].stem) + 1 if records else 0:09}.json"
    commit(record, None, json.dumps(Write.between(file, before, after)._replace(is_new=is_new)).encode())
    try:
        commit(root / file, None if is_new else before, after)
    except Exception:
        record.unlink()
        raise
    for old in records[:-MOST_KEPT]:
        with suppress(OSError):  # The write has been made, and must not be reported as failed.
            old.unlink()


def last_write(root: Path) -> Write:
    records = _records(root)
    if not records:
        raise Refusal("there is nothing to undo", "Only what Bloodied logged on this computer can be undone.")
    try:
        return Write(*json.loads(records[-1].read_bytes()))
    except (ValueError, TypeError):
        forget_last_write(root)
        raise Refusal("the record of the last write is damaged", "Take its lines out by hand.") from None


def write_id(root: Path) -> str:
    """It tells the last write from any other, even one of the same lines. Empty if there is none."""
    return "".join(f"{record.stem}-{record.stat().st_mtime_ns}" for record in _records(root)[-1:])


def forget_last_write(root: Path) -> None:
    _records(root)[-1].unlink()


def is_undone(write: Write, now: bytes | None) -> bool:
    """Whether all that a write changed is as it was before: the DM took the lines out, or the writer was killed."""
    if now is None:
        return write.is_new
    before, after = write.texts
    old_events, old_keys = meaning(before)
    new_events, new_keys = meaning(after)
    events, keys = meaning(now)
    set_keys = [key for key in new_keys if new_keys[key] != old_keys.get(key)]
    if old_events == new_events and not set_keys:
        return _head(now) == write.before  # Only the layout of a key was changed.
    keys_are_back = all(keys.get(key) == old_keys.get(key) for key in set_keys)
    return keys_are_back and old_events in (events, new_events)


def undone(write: Write, now: bytes) -> bytes:
    """The file without a write. Raises Refusal if the lines of that write have changed since."""
    # What the DM has typed since may need the header, or the `events:`, that the write began.
    for lines_of_write in (write, write.less_its_frame()):
        data = _without(lines_of_write, now)
        if data is not None and _is_exact(write, now, data):
            return data
    raise Refusal(
        f"the lines that were last written to {write.file} have changed since, so nothing was undone",
        "Take them out by hand, or put them back as they were.",
    )


def _without(write: Write, now: bytes) -> bytes | None:
    """The file with the earlier lines in place of a write's. None if those are not all there."""
    bom = BOM if now.startswith(BOM.encode()) else ""
    lines = lines_of(now.removeprefix(BOM.encode()))
    kept = SequenceMatcher(None, write.after, _head(now), autojunk=False).get_matching_blocks()
    for start, end, old in reversed(write.changes()):
        block = next((it for it in kept if it.size and it.a <= start and end <= it.a + it.size), None)
        if not block:
            return None
        shift = block.b - block.a
        lines[start + shift : end + shift] = old
    return (bom + "".join(lines)).encode()


def _is_exact(write: Write, now: bytes, undone: bytes) -> bool:
    """Whether just the write is gone. A field that was typed below its event would pass to the event above."""
    before, after = write.texts
    wanted = difference(before, after)
    try:
        found = difference(undone, now)
    except Refusal:
        return False
    written = said_in(after).events
    present = said_in(now).events
    # An earlier event that is just the same must not stand in for one that has been changed.
    is_all_there = all(present.count(event) >= written.count(event) for event in wanted.come.events)
    is_same = _in_any_order(found) == _in_any_order(wanted)
    return is_all_there and is_same and split(undone).body == split(now).body


def _in_any_order(change: Difference) -> list[list[str]]:
    return [sorted(lines) for said in change for lines in said]
