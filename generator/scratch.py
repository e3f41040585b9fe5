"""Temporary folders. One that a killed build has left behind is removed by the next."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import gettempdir
from uuid import uuid4

from filelock import FileLock

_PREFIX = "bloodied-scratch-"


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """A folder for this user alone. Its lock is taken before it is made, and the system frees a dead holder's."""
    for other in Path(gettempdir()).glob(_PREFIX + "[0-9a-f]" * 32):
        with suppress(OSError), _removed_afterwards(other):
            pass
    with _removed_afterwards(Path(gettempdir(), _PREFIX + uuid4().hex)) as folder:
        folder.mkdir(0o700)
        yield folder


@contextmanager
def _removed_afterwards(folder: Path) -> Iterator[Path]:
    """Raises TimeoutError if the folder is in use."""
    lock = folder.with_suffix(".lock")
    with FileLock(lock, timeout=0):
        try:
            yield folder
        finally:
            shutil.rmtree(folder, ignore_errors=True)
    with suppress(OSError):
        lock.unlink()
