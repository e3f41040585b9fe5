"""Problems, progress and plain lines, written so that a user's text can't steer the terminal."""

import re
import sys
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache, partial
from pathlib import Path
from typing import Protocol

import click

from generator.problems import Problem, Where, distinct
from generator.words import counted

WARNINGS_OF_A_KIND = 10
_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


class Progress(Protocol):
    def __call__(self, step: str, done: int = 0, total: int = 0) -> None: ...


def safe(text: str) -> str:
    return _UNSAFE.sub("\ufffd", text)


def say(text: str = "", *, err: bool = False) -> None:
    click.echo(safe(text), err=err)


def location(where: Where) -> str:
    return safe(f"{where.file}:{where.line}" if where.line else where.file).replace("\n", " ")


def _lines(root: Path, file: str) -> list[str]:
    try:
        with (root / file).open(encoding="utf-8-sig", errors="replace") as source:
            return source.read(1 << 22).split("\n")
    except OSError:
        return []


def describe(root: Path, problems: Iterable[Problem], *, every: bool = False, colour: bool = False) -> str:
    """Warnings first, so that the errors are what is left on the screen."""
    lines_of = cache(partial(_lines, root))
    seen: Counter[str] = Counter()
    told = []
    for problem in sorted(distinct(problems), key=lambda p: (p.level == "error", p.where)):
        seen[problem.kind] += 1
        if problem.kind and seen[problem.kind] > WARNINGS_OF_A_KIND and not every:
            continue
        file, line = problem.where
        level = click.style(problem.level, "red" if problem.level == "error" else "yellow") if colour else problem.level
        place = location(problem.where)
        opening = f"{place}: {level}" if place else level
        told.append(f"{opening}: {safe(_clip(problem.message, 400 if file else 2000))}")
        if 0 < line <= len(lines_of(file)):
            told.append(safe(f"{line:>5} | {_clip(lines_of(file)[line - 1].rstrip(), 160)}"))
        if problem.remedy:
            told.append(f"  {safe(_clip(problem.remedy, 500))}")
    for kind, count in seen.items():
        if kind and count > WARNINGS_OF_A_KIND and not every:
            more = counted(count - WARNINGS_OF_A_KIND, "more warning")
            told.append(f"… and {more} of one kind ({kind}). `bloodied check --all` lists them.")
    return "\n".join(told)


def _clip(text: str, length: int) -> str:
    return text if len(text) <= length else f"{text[:length]}…"


def report(root: Path, problems: Iterable[Problem], *, every: bool = False) -> None:
    if text := describe(root, problems, every=every, colour=True):
        click.echo(text, err=True)


def no_progress(step: str, done: int = 0, total: int = 0) -> None:
    pass


@contextmanager
def progress() -> Iterator[Progress]:
    """One line that rewrites itself, on a terminal, once the work has gone on long enough to notice."""
    next_time = time.monotonic() + 0.2
    width = 0

    def show(step: str, done: int = 0, total: int = 0) -> None:
        nonlocal next_time, width
        if time.monotonic() >= next_time or (width and not done):
            line = f"{step} {done:,} of {total:,}" if total else f"{step}…"
            click.echo(f"\r{line:<{width}}", nl=False, err=True)
            next_time = time.monotonic() + 0.1
            width = len(line)

    try:
        yield show if sys.stderr.isatty() else no_progress
    finally:
        if width:
            click.echo(f"\r{'':<{width}}\r", nl=False, err=True)
