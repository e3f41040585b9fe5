"""Saves under `serve`: how soon the page shows one, against Hugo, and whether memory levels off."""

import os
import re
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from http.client import HTTPException
from pathlib import Path
from statistics import median
from urllib.request import ProxyHandler, build_opener

from benchmarks.builds import BLOODIED, megabytes

SAVES = 7
PATIENCE = 60

Edit = Callable[[str, str], str]


def in_prose(text: str, word: str) -> str:
    return f"{text}\n{word}\n"


def in_header(text: str, word: str) -> str:
    return re.sub(r"\A---\n(?:title: .*\n)?", f"---\ntitle: {word}\n", text)


def in_names(text: str, word: str) -> str:
    """An alias bears on other files, so the whole campaign is read again."""
    text = re.sub(r"(?m)^aliases: .*\n", "", in_header(text, word))
    return text.replace("\n---\n", f"\naliases: [{word}]\n---\n", 1)


def in_events(text: str, word: str) -> str:
    """Hugo has no events, so there it is one more change of title."""
    if "\nevents:\n" not in text:
        return in_header(text, word)
    return re.sub(r"\nevents:\n(?:.*note: .*\n)?", f"\nevents:\n  - {{treasure: 1 gp, note: {word}}}\n", text)


@contextmanager
def serving(command: list[str], root: Path, page: str) -> Iterator[tuple[int, Callable[[Edit, str], float]]]:
    """Gives the server's process id, and a function that saves an edit and times the wait for it."""
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    opener, file, quiet = build_opener(ProxyHandler({})), root / f"content/{page}.md", subprocess.DEVNULL

    def wait_for(word: str) -> float:
        began = time.perf_counter()
        while time.perf_counter() - began < PATIENCE:
            with (
                suppress(OSError, HTTPException),
                opener.open(f"http://127.0.0.1:{port}/{page}/", timeout=PATIENCE) as answer,
            ):
                if word in answer.read().decode():
                    return time.perf_counter() - began
            time.sleep(0.01)
        raise TimeoutError(f"{command[0]} never showed {word}")

    def save(edit: Edit, word: str) -> float:
        file.write_text(edit(file.read_text(), word))
        return wait_for(word)

    with subprocess.Popen(
        [*command, "--port", str(port)], cwd=root, stdout=quiet, stderr=quiet, process_group=0
    ) as server:
        try:
            wait_for("<h1")
            yield server.pid, save
        finally:
            if sys.platform == "win32":
                server.terminate()
            else:
                os.killpg(server.pid, signal.SIGTERM)


def save_to_page(command: list[str], root: Path, page: str) -> dict[Edit, float]:
    edits = [in_prose, in_header, in_names]
    if page.startswith("sessions/"):
        edits.append(in_events)
    times: dict[Edit, list[float]] = {edit: [] for edit in edits}
    with serving(command, root, page) as (_, save):
        for edit, taken in times.items():
            for n in range(SAVES):
                time.sleep(2 + n / SAVES)  # Uneven, so that the saves fall all over any timer's period.
                taken.append(save(edit, f"Marker{edit.__name__[3:]}{n}x"))
    return {edit: median(taken) for edit, taken in times.items()}


def compare_saves(ours: Path, theirs: Path, hugo: Path, page: str) -> None:
    own, rival = save_to_page([BLOODIED, "serve"], ours, page), save_to_page([str(hugo), "server"], theirs, page)
    for edit, took in own.items():
        name = edit.__name__.replace("_", " ")
        print(f"  save {name}: {took:.2f} s, Hugo {rival[edit]:.2f} s, ratio {took / rival[edit]:.2f}", flush=True)


def watch_growth(root: Path, page: str) -> None:
    held = []
    with serving([BLOODIED, "serve"], root, page) as (pid, save):
        for n in range(1, 1001):
            save((in_names, in_prose, in_header, in_events)[n % 4], f"Growth{n}x")
            if n % 250 == 0:
                time.sleep(3)
                held.append(f"{megabytes(pid):.0f}")
    print(f"  serve, after each 250 of 1,000 saves: {', '.join(held)} MB", flush=True)
