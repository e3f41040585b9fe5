"""Measures cold builds against Pelican, saves under `serve` against Hugo, and the search for plans of care.

Usage: python -m benchmarks FOLDER, where FOLDER is a virtual environment with benchmarks/requirements.txt in it.
Linux only: memory is read from /proc.
"""

import os
import platform
import shutil
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from urllib.request import ProxyHandler, build_opener

from benchmarks import corpus
from generator.problems import Where
from generator.reports.standing import standing_of
from generator.rules.dice.aid import bonuses
from generator.rules.engine.log import LogEntry, Sheet, Start
from generator.rules.engine.ruleset import MOST_FAILURES, MOST_SUCCESSES, Rules, Successes
from generator.rules.features import PRESETS
from generator.rules.injuries.challenge import Injure
from generator.rules.injuries.tally import forecast
from generator.rules.replay import Log, replay

SIZES = (150, 1500)
BUILDS = 7
SAVES = 9
PATIENCE = 60
BLOODIED = str(Path(sys.executable).parent / "bloodied")


def cold_build(command: list[str], root: Path, out: str) -> tuple[float, float]:
    """Seconds on the clock, and of processor time."""
    shutil.rmtree(root / out, ignore_errors=True)
    began, used = time.perf_counter(), sum(os.times()[2:4])
    subprocess.run(command, cwd=root, check=True, capture_output=True)
    return time.perf_counter() - began, sum(os.times()[2:4]) - used


def peak_megabytes(command: list[str], root: Path) -> float:
    """The most that the command and all its processes held at once, with shared pages counted once."""

    def kilobytes(pid: str) -> int:
        with suppress(OSError, IndexError):
            own = int(Path(f"/proc/{pid}/smaps_rollup").read_text().split("Pss:")[1].split()[0])
            lists = (path.read_text() for path in Path(f"/proc/{pid}/task").glob("*/children"))
            return own + sum(map(kilobytes, " ".join(lists).split()))
        return 0

    shutil.rmtree(root / "site", ignore_errors=True)
    peak = 0
    with subprocess.Popen(command, cwd=root, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            peak = max(peak, kilobytes(str(process.pid)))
            time.sleep(0.01)
    return peak / 1000


def save_to_page(command: list[str], root: Path, entry: str) -> float:
    """Median seconds from saving an entry until its page has the new word."""
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    opener = build_opener(ProxyHandler({}))

    def wait_for(word: str) -> float:
        began = time.perf_counter()
        while time.perf_counter() - began < PATIENCE:
            with suppress(OSError), opener.open(f"http://127.0.0.1:{port}/sessions/{entry}/", timeout=PATIENCE) as page:
                if word in page.read().decode():
                    return time.perf_counter() - began
            time.sleep(0.01)
        raise TimeoutError(f"{command[0]} never showed {word}")

    quiet = subprocess.DEVNULL
    with subprocess.Popen(
        [*command, "--port", str(port)], cwd=root, stdout=quiet, stderr=quiet, process_group=0
    ) as server:
        try:
            wait_for(entry)
            times = []
            for n in range(SAVES):
                # Uneven, so that the saves fall all over any timer's period.
                time.sleep(2 + n / SAVES)
                with (root / f"content/sessions/{entry}.md").open("a") as file:
                    file.write(f"\nMarker{n}.\n")
                times.append(wait_for(f"Marker{n}"))
        finally:
            os.killpg(server.pid, signal.SIGINT)
    return median(times)


def plan_search(rules: Rules) -> float:
    """Median seconds for one grievously wounded patient's table, with a roster of 40 and nothing remembered."""
    day = date(2026, 1, 4)
    sheets = [
        Sheet(f"c{n}", Start(hp=30, level=1 + n % 6, skills={"endurance": n % 9, "heal": n % 11, "nature": n % 7}))
        for n in range(40)
    ]
    wound = Injure(where=Where(""), who=("c0",), severity="grievous")
    chronicle = replay(Log(PRESETS["mortal-wounds"], rules, sheets, [LogEntry("", day, (wound,))]), day)
    times = []
    for _ in range(21):
        forecast.cache_clear()
        bonuses.cache_clear()
        began = time.perf_counter()
        (report,) = standing_of(chronicle, chronicle.game.people["c0"], with_odds=True).injuries
        assert report.summary
        times.append(time.perf_counter() - began)
    return median(times)


def main() -> None:
    rivals = Path(sys.argv[1]).absolute() / "bin"
    print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}", flush=True)
    longest = Rules(successes=Successes(grievous=MOST_SUCCESSES), fatal_failures=MOST_FAILURES)
    for name, rules in (("roster of 40", Rules()), ("at the limits", longest)):
        print(f"Plans of care, {name}: {plan_search(rules) * 1000:.0f} ms a patient", flush=True)
    sizes = []
    for entries in SIZES:
        with TemporaryDirectory() as folder:
            writers: tuple[Callable[[Path, int], None], ...] = (corpus.bloodied, corpus.pelican, corpus.hugo)
            ours, pelican, hugo = roots = [Path(folder) / write.__name__ for write in writers]
            for write, root in zip(writers, roots, strict=True):
                write(root, entries)
            builds = (([BLOODIED, "build", "--strict"], ours, "site"), ([str(rivals / "pelican")], pelican, "output"))
            # They take turns, and the first round only warms the file cache.
            rounds = [[cold_build(*build) for build in builds] for _ in range(BUILDS + 1)][1:]
            (a, a_cpu), (b, b_cpu) = (map(median, zip(*runs, strict=True)) for runs in zip(*rounds, strict=True))
            unindexed = median(cold_build([BLOODIED, "check"], ours, "site")[0] for _ in range(BUILDS))
            megabytes = peak_megabytes(builds[0][0], ours)
            sizes.append(sum(path.stat().st_size for path in (ours / "site").rglob("*") if path.is_file()))
            print(f"{entries} entries")
            print(f"  cold build: {a:.2f} s, Pelican {b:.2f} s, ratio {a / b:.2f}")
            print(f"  processor time: {a_cpu:.2f} s, Pelican {b_cpu:.2f} s")
            print(f"  check, which neither indexes nor writes: {unindexed:.2f} s, ratio {unindexed / b:.2f}")
            print(f"  memory: {megabytes:.0f} MB")
            print(f"  site: {sizes[-1] / 1e6:.1f} MB, {sizes[-1] / sizes[0]:.1f} times the first")
            a = save_to_page([BLOODIED, "serve"], ours, f"entry-{entries - 1}")
            b = save_to_page([str(rivals / "hugo"), "server"], hugo, f"entry-{entries - 1}")
            print(f"  save to new page: {a:.2f} s, Hugo {b:.2f} s, ratio {a / b:.2f}", flush=True)


main()
