"""Measures Bloodied against Beancount, Pelican with Pagefind, Hugo and Fava.

Usage: python -m benchmarks FOLDER [PART]…, where FOLDER is a virtual environment with benchmarks/requirements.txt.
Linux only: memory is read from /proc.
"""

import compileall
import os
import platform
import sys
import time
from collections.abc import Callable, Iterator
from datetime import date, timedelta
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import generator
from benchmarks import corpus
from benchmarks.builds import compare_builds, weigh_photos
from benchmarks.commands import compare_commands
from benchmarks.desk import compare_desks
from benchmarks.saves import compare_saves, watch_growth
from benchmarks.tables import time_tables
from generator.problems import Where
from generator.reports.injuries.challenge import ChallengeReport
from generator.reports.standing import standing_of
from generator.rules.dice.aid import bonuses
from generator.rules.engine.log import LogEntry, Sheet, Start
from generator.rules.engine.ruleset import MOST_FAILURES, MOST_SUCCESSES, Rules, Successes
from generator.rules.features import PRESETS
from generator.rules.injuries.challenge import Injure
from generator.rules.injuries.tally import forecast
from generator.rules.replay import Log, replay

SIZES = (150, 1500)
NOTES = 3000
ALBUMS = (5, 100)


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
        assert isinstance(report, ChallengeReport) and report.chances
        times.append(time.perf_counter() - began)
    return median(times)


def plans(folder: Path, rivals: Path) -> None:
    longest = Rules(successes=Successes(grievous=MOST_SUCCESSES), fatal_failures=MOST_FAILURES)
    for name, rules in (("roster of 40", Rules()), ("at the limits", longest)):
        print(f"Plans of care, {name}: {plan_search(rules) * 1000:.0f} ms a patient", flush=True)


def tables(folder: Path, rivals: Path) -> None:
    time_tables(folder)


def photos(folder: Path, rivals: Path) -> None:
    for count in ALBUMS:
        weigh_photos(folder / f"album-{count}", count)


def _campaigns(folder: Path, rival: Callable[[Path, int], None]) -> Iterator[tuple[int, Path, Path]]:
    """Each size, with our campaign's folder and the rival's."""
    for entries in SIZES:
        print(f"{entries:,} entries")
        corpus.bloodied(folder / f"ours-{entries}", entries)
        rival(folder / f"theirs-{entries}", entries)
        yield entries, folder / f"ours-{entries}", folder / f"theirs-{entries}"


def commands(folder: Path, rivals: Path) -> None:
    for entries, ours, theirs in _campaigns(folder, corpus.beancount):
        tomorrow = corpus.FIRST_DAY + timedelta(weeks=entries - 1, days=1)
        compare_commands(ours, theirs, rivals / "bean-check", corpus.roster(entries)[-1], tomorrow.isoformat())


def builds(folder: Path, rivals: Path) -> None:
    for _, ours, theirs in _campaigns(folder, corpus.pelican):
        compare_builds(ours, theirs, rivals / "pelican")


def saves(folder: Path, rivals: Path) -> None:
    for entries, ours, theirs in _campaigns(folder, corpus.hugo):
        compare_saves(ours, theirs, rivals / "hugo", f"sessions/entry-{entries - 1}")


def desk(folder: Path, rivals: Path) -> None:
    for entries, ours, theirs in _campaigns(folder, corpus.beancount):
        compare_desks(ours, theirs, rivals / "fava", corpus.roster(entries)[-4])


def vault(folder: Path, rivals: Path) -> None:
    corpus.bloodied_vault(folder / "ours", NOTES)
    corpus.hugo_vault(folder / "theirs", NOTES)
    print(f"{NOTES:,} notes")
    compare_saves(folder / "ours", folder / "theirs", rivals / "hugo", "notes/folder-0/note-0")


def growth(folder: Path, rivals: Path) -> None:
    corpus.bloodied(folder / "ours", SIZES[0])
    watch_growth(folder / "ours", "sessions/entry-1")


def main() -> None:
    parts = {part.__name__: part for part in (commands, builds, saves, desk, vault, growth, photos, plans, tables)}
    compileall.compile_dir(Path(generator.__file__).parent, quiet=1)  # As pip does when it installs a package.
    print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}", flush=True)
    for name in sys.argv[2:] or parts:
        with TemporaryDirectory() as folder:
            os.environ["XDG_CACHE_HOME"] = f"{folder}/cache"
            os.environ["XDG_STATE_HOME"] = f"{folder}/state"
            parts[name](Path(folder), Path(sys.argv[1]).absolute() / "bin")


main()
