"""The files that a campaign has."""

import os
import re
import stat
import sys
from collections.abc import Iterator, Mapping
from pathlib import Path
from types import MappingProxyType

from generator.problems import Problem, Refusal, Where
from generator.reading.content import icloud, lfs
from generator.reading.content.exclusions import Exclusions
from generator.reading.headers.frontmatter import MOST_BYTES

DEEPEST = 32
_TEMPORARY = re.compile(r"^\.|^~\$|^#.*#$|~$|\.(?:sw[a-p]|tmp|temp|bak|orig|rej|crswap)$|___jb_\w+___$|^4913$", re.I)

Fingerprint = dict[str, tuple[int, int, int, int]]  # By file: when it was modified and changed, its size and inode.
Unsaved = Mapping[str, bytes]  # By file, what is read in place of the disk's bytes. The file need not exist.
NONE_UNSAVED: Unsaved = MappingProxyType({})


def is_skipped(name: str) -> bool:
    """Dot-files, and what editors leave behind."""
    return bool(_TEMPORARY.search(name))


def is_markdown(name: str) -> bool:
    return name.lower().endswith((".md", ".markdown"))


def is_link(path: Path | os.DirEntry[str]) -> bool:
    """Whether it is a symbolic link or, on Windows, a junction, which Python takes for a plain folder."""
    if path.is_symlink():
        return True
    if sys.platform != "win32":
        return False
    try:
        status = path.stat(follow_symlinks=False)
    except OSError:
        return False
    # OneDrive's files and folders are reparse points too, of other kinds.
    return status.st_reparse_tag == stat.IO_REPARSE_TAG_MOUNT_POINT


def read_bytes(path: Path) -> bytes:
    """Enough of a text file to know whether it is past the limit. Raises Refusal if its text is not here."""
    try:
        with path.open("rb") as file:
            data = file.read(min(os.fstat(file.fileno()).st_size, MOST_BYTES) + 1)
    except OSError as error:
        if icloud.is_evicted(path):
            raise icloud.not_downloaded() from None
        raise Refusal(
            f"this file can't be read ({error.strerror})", "Check that it is there, and its permissions."
        ) from None
    lfs.refuse_pointer(data)
    return data


def _entries(folder: Path) -> list[tuple[str, os.DirEntry[str]]]:
    """A folder's entries that aren't skipped, in order, each with the name that it stands for."""
    entries = {entry.name: entry for entry in os.scandir(folder)}
    for entry in list(entries.values()):
        entries.setdefault(icloud.real_name(entry.name), entry)
    return [(name, entries[name]) for name in sorted(entries) if not is_skipped(name)]


def list_files(root: Path, folder: str, problems: list[Problem], exclusions: Exclusions | None = None) -> list[str]:
    """Every file under a folder of the campaign, as a path from the campaign's root.

    A file that iCloud has replaced by a stub is listed under its own name.
    """
    top = (root / folder).resolve()
    bounds = (top, root.resolve())

    def walk(name: str, above: tuple[Path, ...]) -> Iterator[str]:
        try:
            entries = _entries(root / name)
        except OSError as error:
            problems.append(Problem("error", Where(name, 0), f"this folder can't be read ({error.strerror})"))
            return
        for entry_name, entry in entries:
            path = f"{name}/{entry_name}"
            if exclusions and exclusions.excludes(path):
                continue
            if re.search("[\ud800-\udfff]", path):
                problems.append(Problem("error", Where(path, 0), "this file's name is not UTF-8", "Rename it."))
                continue
            real = None
            if is_link(entry):
                real = Path(os.path.realpath(entry.path))
                inside = next((real.relative_to(bound) for bound in bounds if real.is_relative_to(bound)), None)
                if inside is None or any(map(is_skipped, inside.parts)) or not real.exists():
                    message = "this link leads out of the campaign, or nowhere, and is not followed"
                    problems.append(Problem("warning", Where(path, 0), message, "Copy the file in.", "symbolic link"))
                    continue
                if any(folder.is_relative_to(real) for folder in above):
                    continue
            if entry.is_file():
                yield path
            elif entry.is_dir() and len(above) > DEEPEST:
                problems.append(
                    Problem("error", Where(path, 0), f"folders nest more than {DEEPEST} deep", "Flatten them.")
                )
            elif entry.is_dir():
                yield from walk(path, (*above, real or above[-1] / entry.name))

    return list(walk(folder, (top,)))


def fingerprint(root: Path) -> Fingerprint:
    """Differs once any of a campaign's sources has been edited, added, moved or removed."""
    found = {}
    for folder in ("content", "templates"):
        for file in list_files(root, folder, []):
            try:
                status = os.stat(f"{root}/{file}")  # noqa: PTH116 (a Path for each of thousands of files slows every save)
            except OSError:
                found[file] = 0, 0, 0, 0  # Only its stub is here.
                continue
            # A tool can put the time of modification back, but not the time of change.
            found[file] = status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino
    return found
