"""Whole builds: their time against Pelican and Pagefind, their memory, and the weight of what they make."""

import os
import re
import shutil
import subprocess
import sys
import time
from collections import defaultdict
from contextlib import suppress
from pathlib import Path
from statistics import median

from benchmarks import corpus
from generator.site.search.index import indexer

ROUNDS = 5
CORES = os.cpu_count() or 1
BLOODIED = str(Path(sys.executable).parent / "bloodied")
BUILD = [BLOODIED, "build", "--strict"]
PUBLISH = [BLOODIED, "publish", "--yes", "--remote", "host.git"]


def seconds(root: Path, *commands: list[str]) -> float:
    began = time.perf_counter()
    for command in commands:
        subprocess.run(command, cwd=root, check=True, capture_output=True)
    return time.perf_counter() - began


def processor_seconds() -> float:
    """Of all the commands so far, and their own processes."""
    times = os.times()
    return times.children_user + times.children_system


def forget(*folders: Path) -> None:
    for folder in (*folders, Path(os.environ["XDG_CACHE_HOME"])):
        shutil.rmtree(folder, ignore_errors=True)
    if sys.platform != "win32":
        os.sync()  # Or whichever build comes first may wait for the disk.


def megabytes(pid: int | str) -> float:
    """What a process and all its children hold, with shared pages counted once."""
    with suppress(OSError, IndexError):
        own = int(Path(f"/proc/{pid}/smaps_rollup").read_text().split("Pss:")[1].split()[0]) / 1000
        lists = (path.read_text() for path in Path(f"/proc/{pid}/task").glob("*/children"))
        return own + sum(map(megabytes, " ".join(lists).split()))
    return 0


def peak_megabytes(root: Path) -> float:
    forget(root / "site")
    peak = 0.0
    with subprocess.Popen(BUILD, cwd=root, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            peak = max(peak, megabytes(process.pid))
            time.sleep(0.01)
    return peak


def compare_builds(ours: Path, theirs: Path, pelican: Path) -> None:
    """They take turns, and the first round only warms the file cache."""
    pagefind = [str(indexer("en")), "--site", "output", "--glob", "entry-*.html", "--silent"]
    _start_repository(ours)
    times = defaultdict(list)
    for n in range(ROUNDS + 1):
        forget(ours / "site", theirs / "output")
        spent = processor_seconds()
        times["cold build"].append(seconds(ours, BUILD))
        times["its processor time, spread evenly"].append((processor_seconds() - spent) / CORES)
        times["Pelican"].append(seconds(theirs, [str(pelican)]))
        times["Pagefind after Pelican"].append(seconds(theirs, pagefind))
        for name, command in (("build", BUILD), ("check", [BLOODIED, "check"]), ("publish", PUBLISH)):
            with (ours / "content/sessions/entry-1.md").open("a") as file:
                file.write(f"\nOne more {name}, number {n}.\n")
            spent = processor_seconds()
            times[f"{name} after one edit"].append(seconds(ours, command))
            times[f"{name}'s processor time, spread evenly"].append((processor_seconds() - spent) / CORES)
    medians = {name: median(taken[1:]) for name, taken in times.items()}
    rival = medians["Pelican"] + medians["Pagefind after Pelican"]
    print(f"  Pelican and then Pagefind: {rival:.2f} s")
    for name, took in medians.items():
        print(f"  {name}: {took:.2f} s, ratio {took / rival:.2f}")
    print(f"  memory: {peak_megabytes(ours):.0f} MB")
    print(f"  largest page: {largest_page(ours):.0f} kB", flush=True)


def _start_repository(root: Path) -> None:
    """One for the campaign, and a bare one inside it to publish to."""
    seconds(root, ["git", "init"], ["git", "init", "--bare", "host.git"])
    seconds(root, ["git", "config", "user.name", "Bench"], ["git", "config", "user.email", "bench@example.org"])


def largest_page(root: Path) -> float:
    return max(path.stat().st_size for path in (root / "site").rglob("*.html")) / 1000


def weigh_photos(root: Path, photos: int) -> None:
    corpus.album(root, photos)
    began = time.perf_counter()
    memory = peak_megabytes(root)
    cold = time.perf_counter() - began
    shown = re.findall(r'<img src="[./]*([^"]*)"', (root / "site/notes/album/index.html").read_text())
    served = sum((root / "site" / name).stat().st_size for name in shown)
    files = sum(path.stat().st_size for path in root.glob("content/*.jpg"))
    print(f"{len(shown)} photos: {served / 1e6:.2f} MB of {files / 1e6:.1f} MB, {served / files:.1%}")
    print(f"  built in {cold:.2f} s and {memory:.0f} MB, and again in {seconds(root, BUILD):.2f} s", flush=True)
