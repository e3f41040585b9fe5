"""The one way in which a source is changed: lock, compare, replace."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path

from filelock import FileLock
from platformdirs import user_state_path

from generator.output import patiently
from generator.problems import Refusal

MOST_TRIES = 10
_PARTIAL = ".bloodied-writing"  # Reading passes over a name that begins with a dot.


class Changed(Exception):
    """The file is no longer as it was read, so it must be read again."""


def keeps_changing() -> Refusal:
    return Refusal("the entry keeps changing, so nothing was written", "Try again once its editor has stopped saving.")


def private_folder(root: Path) -> Path:
    """For what the writers of one campaign keep. It is this user's alone, and outside the campaign."""
    folder = user_state_path("bloodied") / sha256(bytes(root.resolve())).hexdigest()[:20]
    folder.mkdir(0o700, parents=True, exist_ok=True)
    return folder


@contextmanager
def taking_turns(root: Path) -> Iterator[None]:
    """Waits for any other writer of the campaign. The system lets go of the lock if its holder dies."""
    with FileLock(private_folder(root) / "lock"):
        yield


def bytes_of(path: Path) -> bytes | None:
    """None if there is no such file."""
    try:
        return path.read_bytes()
    except FileNotFoundError:
        return None


def commit(path: Path, before: bytes | None, after: bytes | None) -> None:
    """Replaces a file in one step, inside `taking_turns`. None stands for no file.

    Raises Changed unless the file is still as `before`. After any failure, the old file is there whole.
    """
    target = path.resolve()  # A link stays a link.
    if before is not None and target.exists() and not os.access(target, os.W_OK):
        raise Refusal(f"{path.name} is read-only", "Allow writing to it, or log into another entry with --entry.")
    target.parent.mkdir(parents=True, exist_ok=True)
    partial = target.with_name(_PARTIAL)
    try:
        partial.unlink(missing_ok=True)
        with partial.open("xb") as file:
            if before is not None and target.exists():
                shutil.copymode(target, partial)
            file.write(after or b"")
            file.flush()
            os.fsync(file.fileno())
        patiently(_replace_if_unchanged, partial, target, before, after)
    except OSError as error:
        error.filename = str(path)
        raise
    finally:
        with suppress(OSError):
            partial.unlink()


def _replace_if_unchanged(partial: Path, target: Path, before: bytes | None, after: bytes | None) -> None:
    if bytes_of(target) != before:
        raise Changed
    if after is None:
        target.unlink()
    else:
        partial.replace(target)
