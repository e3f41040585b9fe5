"""The last step. The output folder is ours only by its manifest, and nothing else in it is ever touched."""

import json
import os
import re
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath
from typing import NamedTuple, ParamSpec, TypeVar

from generator.problems import Problem, Refusal, Stopped, Where
from generator.reading.content.files import is_link

MANIFEST = ".bloodied-manifest.json"
LOCK = ".bloodied-lock"
_PARTIAL = ".bloodied-partial-"
_HOSTS_FILES = ("CNAME", "Thumbs.db", "desktop.ini")
PAUSES = (0.01, 0.05, 0.1, 0.25, 0.5, 1.0)  # Seconds between tries at a file that another program holds.

P = ParamSpec("P")
T = TypeVar("T")


class Streamed(NamedTuple):
    """An attachment, which stays on disk until it is copied or served. Only `chunks_of` gives what is public of it."""

    source: Path
    size: int
    read: Callable[[], Iterable[bytes]]


Content = bytes | Streamed


class Written(NamedTuple):
    changed: int
    removed: int


def _refusal(path: Path, message: str, remedy: str) -> Stopped:
    return Stopped(
        Problem(
            "error", Where(os.path.relpath(path) if path.is_relative_to(Path.cwd()) else str(path), 0), message, remedy
        )
    )


def chunks_of(content: Content) -> Iterator[bytes]:
    """The bytes to publish, a piece at a time. Raises Stopped for a file that can no longer be cleaned."""
    if isinstance(content, bytes):
        yield content
        return
    try:
        yield from content.read()
    except Refusal as refusal:
        raise _refusal(content.source, refusal.message, refusal.remedy) from None


def _is_inside(name: object) -> bool:
    return (
        isinstance(name, str)
        and not any(c in name for c in "\\:\0")
        and all(p and p[0] != "." for p in name.split("/"))
    )


def owned_files(root: Path, out: Path, names: Iterable[str] = ()) -> set[str]:
    """What the manifest lists. Raises Stopped if the folder is not ours to write `names` in."""
    real = out.resolve()
    for source in (root / "content", root / "templates", root / ".git"):
        if real.is_relative_to(source.resolve()) or source.resolve().is_relative_to(real) or root.is_relative_to(real):
            raise _refusal(out, "the output folder overlaps the campaign's sources", "Choose another with --out.")
    if not out.exists():
        return set()
    if not out.is_dir():
        raise _refusal(out, "this is a file, not a folder", "Move it, or choose another place with --out.")
    try:
        owned = set(filter(_is_inside, json.loads((out / MANIFEST).read_bytes())["files"]))
    except FileNotFoundError:
        others = sorted(p.name for p in out.iterdir() if not p.name.startswith(".") and p.name not in _HOSTS_FILES)
        if others:
            message = f"this folder holds files that Bloodied did not write, such as {others[0]}"
            raise _refusal(out, message, "Empty it, or choose another with --out.") from None
        return set()
    except (ValueError, KeyError, TypeError):
        raise _refusal(out / MANIFEST, "this manifest is damaged", "Empty the folder, and build again.") from None
    wanted = set(names)
    for name in sorted(wanted - owned):
        if os.path.lexists(out / name) and not _differs_in_case(name, owned):
            raise _refusal(out / name, "the site needs this name, and Bloodied did not write the file", "Move it away.")
    for folder in sorted({name[:i] for name in wanted | owned for i in _slashes(name)}):
        if is_link(out / folder):
            raise _refusal(out / folder, "this is a link, and the site needs a folder here", "Remove the link.")
    return owned


def _slashes(name: str) -> Iterator[int]:
    return (slash.start() for slash in re.finditer("/", name))


def _differs_in_case(name: str, owned: set[str]) -> bool:
    """A renamed file is still ours where the file system ignores case."""
    return any(name.casefold() == other.casefold() for other in owned)


def _unwritable(out: Path, error: OSError) -> Stopped:
    remedy = (
        "No file is half-written. Make room, fix the permissions or close what has the files open, and build again."
    )
    return _refusal(out, f"the site can't be written ({error.strerror})", remedy)


@contextmanager
def sole_writer(root: Path, out: Path) -> Iterator[None]:
    """Waits for any other build to leave the folder. The system lets go of the lock if its holder dies."""
    from filelock import FileLock

    try:
        if not (out / LOCK).exists():
            owned_files(root, out)  # Not even a lock is put in a folder that isn't ours.
        out.mkdir(parents=True, exist_ok=True)
        with FileLock(out / LOCK):
            yield
    except OSError as error:
        raise _unwritable(out, error) from None


def write(root: Path, out: Path, site: Mapping[str, Content]) -> Written:
    try:
        owned = owned_files(root, out, site)
        out.mkdir(parents=True, exist_ok=True)
        for leftover in out.glob(f"{_PARTIAL}*"):
            patiently(leftover.unlink, missing_ok=True)
        # What has turned secret goes first, in case there is no room for anything else.
        stale = owned - site.keys()
        for name in stale:
            _remove(out, name)
        partial = out / f"{_PARTIAL}{os.getpid()}"
        # Listed before they are written, so that a build that is killed orphans nothing.
        _put(out / MANIFEST, json.dumps({"files": sorted(site)}, indent=0).encode(), partial)
        if not (out / ".nojekyll").exists():
            _put(out / ".nojekyll", b"", partial)
        return Written(sum(_put(out / name, content, partial) for name, content in site.items()), len(stale))
    except OSError as error:
        raise _unwritable(out, error) from None


def patiently(action: Callable[P, T], *arguments: P.args, **options: P.kwargs) -> T:
    """Calls `action`, and again after each of a few pauses for as long as it raises PermissionError.

    Windows refuses a file while an antivirus, an indexer or a sync program has it open, which is seldom for long.
    """
    for pause in PAUSES:
        try:
            return action(*arguments, **options)
        except PermissionError:
            time.sleep(pause)
    return action(*arguments, **options)


def _remove(out: Path, name: str) -> None:
    patiently((out / name).unlink, missing_ok=True)
    with suppress(OSError):
        for folder in PurePosixPath(name).parents[:-1]:
            (out / folder).rmdir()


def _holds(path: Path, content: Content) -> bool:
    with path.open("rb") as file:
        return all(file.read(len(chunk)) == chunk for chunk in chunks_of(content)) and not file.read(1)


def _put(path: Path, content: Content, partial: Path) -> bool:
    """Replace a file in one step, if it has changed."""
    if os.access(path, os.F_OK):
        if patiently(_holds, path, content):
            return False
    elif not os.access(path.parent, os.F_OK):
        path.parent.mkdir(parents=True)
    try:
        if isinstance(content, Streamed):
            with partial.open("wb") as file:
                file.writelines(chunks_of(content))
        else:
            partial.write_bytes(content)
        patiently(partial.replace, path)
    except BaseException:
        with suppress(OSError):  # The next build clears it away.
            partial.unlink()
        raise
    return True
