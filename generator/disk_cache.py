"""What one run keeps on disk for the next: plain bytes, by a hash of what they were made from.

It lies outside the campaign, so that nobody commits it and nobody else's repository can bring one along.
A file that is damaged, or can't be written, costs only the time to make it again.
"""

import shutil
import time
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path

from platformdirs import user_cache_path

ABANDONED_AFTER = 90 * 24 * 3600  # Seconds without a build.
_SEAL = sha256().digest_size


def cache_folder(name: str) -> Path:
    return user_cache_path("bloodied") / name


class DiskCache:
    """One campaign's pictures."""

    def __init__(self, root: Path, *, writes: bool) -> None:
        self.folder = cache_folder(sha256(bytes(root.resolve())).hexdigest()[:20])
        self.writes = writes
        self._version = version_of(("pictures/*.py",), ("PIL", "pillow_heif")).encode()

    def name_of(self, source: bytes) -> str:
        return sha256(self._version + source).hexdigest()[:32]

    def take(self, name: str) -> bytes | None:
        try:
            sealed = (self.folder / name).read_bytes()
        except OSError:
            return None
        return sealed[_SEAL:] if sealed[:_SEAL] == _seal(name, sealed[_SEAL:]) else None

    def put(self, name: str, data: bytes) -> None:
        if self.writes:
            with suppress(OSError):
                self.folder.mkdir(0o700, parents=True, exist_ok=True)
                (self.folder / name).write_bytes(_seal(name, data) + data)

    def keep_only(self, names: set[str]) -> None:
        """Removes all else, which may have become secret, and the caches of campaigns that are no longer built."""
        if not self.writes:
            return
        with suppress(OSError):
            for path in self.folder.iterdir():
                if path.name not in names:
                    with suppress(OSError):  # One that another program holds must not keep the rest.
                        path.unlink()
            self.folder.touch()
        with suppress(OSError):
            for other in self.folder.parent.iterdir():
                if time.time() - other.stat().st_mtime > ABANDONED_AFTER:
                    shutil.rmtree(other)


def cached(disk: DiskCache | None, source: bytes, make: Callable[[], bytes]) -> tuple[str, bytes]:
    """What `make` makes of the source, from the disk if it is there, and its name on the disk."""
    if not disk:
        return "", make()
    name = disk.name_of(source)
    data = disk.take(name)
    if data is None:
        data = make()
        disk.put(name, data)
    return name, data


def version_of(code: tuple[str, ...], libraries: tuple[str, ...]) -> str:
    """A text that changes with our files that match the patterns in `code`, and when a library is installed anew."""
    ours = [path.read_bytes() for pattern in code for path in sorted(Path(__file__).parent.glob(pattern))]
    theirs = [Path(spec.origin).stat().st_mtime_ns for spec in map(find_spec, libraries) if spec and spec.origin]
    return sha256(b"".join(ours) + repr(theirs).encode()).hexdigest()[:20]


def _seal(name: str, data: bytes) -> bytes:
    return sha256(name.encode() + data).digest()
