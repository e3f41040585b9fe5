"""What the last writes changed, kept outside the campaign, and the file as it would be without the last of them."""

import json
from difflib import SequenceMatcher
from pathlib import Path
from typing import NamedTuple

from generator.problems import Refusal
from generator.reading.headers.frontmatter import split
from generator.writing.commit import commit, private_folder
from generator.writing.splice import BOM, lines_of, meaning

MOST_KEPT = 500


class Write(NamedTuple):
    """One write, by the lines of its file down to the end of the header. No story is kept."""

    file: str
    before: list[str]
    after: list[str]
    is_new: bool = False  # The write made the file, and `before` is the empty entry that it began from.

    @classmethod
    def between(cls, file: str, before: bytes, after: bytes) -> "Write":
        return cls(file, _head(before), _head(after))

    def added(self) -> list[str]:
        return [line.rstrip() for start, end, _ in self.changes() for line in self.after[start:end]]

    def replaced(self) -> list[str]:
        return [line.rstrip() for _, _, old in self.changes() for line in old]

    def leaves_nothing(self, undone: bytes) -> bool:
        """Whether the write made this file, and nobody has added to it since."""
        return self.is_new and _head(undone) == self.before and not split(undone).body.strip()

    def changes(self) -> list[tuple[int, int, list[str]]]:
        """Each run of lines in `after` that the write brought, with the lines that stood there before."""
        steps = SequenceMatcher(None, self.before, self.after, autojunk=False).get_opcodes()
        return [(start, end, self.before[first:last]) for step, first, last, start, end in steps if step != "equal"]


def _head(data: bytes) -> list[str]:
    return lines_of(data.removeprefix(BOM.encode()))[: split(data).body_line - 1]


def _records(root: Path) -> list[Path]:
    """The oldest first."""
    return sorted(private_folder(root).glob("*.json"))


def commit_with_undo(root: Path, file: str, before: bytes, after: bytes, *, is_new: bool) -> None:
    """Writes the file as `commit` does, and remembers how to reverse that.

    The record comes first. A writer that is killed between the two must not leave `--undo` to take an earlier write.
    """
    records = _records(root)
    record = private_folder(root) / f"{int(records[-1].stem) + 1 if records else 0:09}.json"
    commit(record, None, json.dumps(Write.between(file, before, after)._replace(is_new=is_new)).encode())
    try:
        commit(root / file, None if is_new else before, after)
    except Exception:
        record.unlink()
        raise
    for old in records[:-MOST_KEPT]:
        old.unlink()


def last_write(root: Path) -> Write:
    records = _records(root)
    if not records:
        raise Refusal("there is nothing to undo", "Only what `log` and `roll` wrote on this computer can be undone.")
    try:
        return Write(*json.loads(records[-1].read_bytes()))
    except (ValueError, TypeError):
        forget_last_write(root)
        raise Refusal("the record of the last write is damaged", "Take its lines out by hand.") from None


def forget_last_write(root: Path) -> None:
    _records(root)[-1].unlink()


def is_undone(write: Write, now: bytes | None) -> bool:
    """Whether the header is as it was before the write: the DM took the lines out, or the writer was killed."""
    return write.is_new if now is None else _head(now) == write.before


def undone(write: Write, now: bytes) -> bytes:
    """The file without a write. Raises Refusal if the lines of that write have changed since."""
    bom = BOM if now.startswith(BOM.encode()) else ""
    lines = lines_of(now.removeprefix(BOM.encode()))
    changed = Refusal(
        f"the lines that were last written to {write.file} have changed since, so nothing was undone",
        "Take them out by hand, or put them back as they were.",
    )
    kept = SequenceMatcher(None, write.after, _head(now), autojunk=False).get_matching_blocks()
    for start, end, old in reversed(write.changes()):
        shifts = [
            block.b - block.a for block in kept if block.size and block.a <= start and end <= block.a + block.size
        ]
        if not shifts:
            raise changed
        lines[start + shifts[0] : end + shifts[0]] = old
    data = (bom + "".join(lines)).encode()
    # A line that was typed below an event is a part of it, and would pass to the event above.
    try:
        is_exact = _difference(now, data) == _difference("".join(write.after).encode(), "".join(write.before).encode())
    except Refusal:
        raise changed from None
    if not is_exact or split(data).body != split(now).body:
        raise changed
    return data


def _difference(one: bytes, other: bytes) -> tuple[list[str], list[str]]:
    """The events and keys that only the first header has, and those that only the second has."""
    first, second = ([*map(repr, events), *map(repr, keys.items())] for events, keys in map(meaning, (one, other)))
    for said in list(first):
        if said in second:
            first.remove(said)
            second.remove(said)
    return sorted(first), sorted(second)
