"""New files for `init` and `new`: never over an old one, and never left half-written."""

from pathlib import Path


def create(path: Path, text: str) -> None:
    """Raises FileExistsError. What a full disk cuts short is removed, so that the command can be run again."""
    path.parent.mkdir(parents=True, exist_ok=True)
    file = path.open("x", encoding="utf-8")
    try:
        with file:
            file.write(text)
    except OSError as error:
        path.unlink()
        error.filename = str(path)
        raise
