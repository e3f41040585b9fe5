"""Measures builds against Pelican and Pagefind, saves under `serve` against Hugo, and the search for plans of care.

Usage: python -m benchmarks FOLDER, where FOLDER is a virtual environment with benchmarks/requirements.txt in it.
Linux only: memory is read from /proc.
"""

import compileall
import os
import platform
import sys
import time
from datetime import date
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import generator
from benchmarks import corpus
from benchmarks.builds import compare_builds, largest_page, weigh_photos
from benchmarks.saves import compare_saves, watch_growth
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
NOTES = 3000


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
    compileall.compile_dir(Path(generator.__file__).parent, quiet=1)  # As pip does when it installs a package.
    rivals = Path(sys.argv[1]).absolute() / "bin"
    print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}", flush=True)
    longest = Rules(successes=Successes(grievous=MOST_SUCCESSES), fatal_failures=MOST_FAILURES)
    for name, rules in (("roster of 40", Rules()), ("at the limits", longest)):
        print(f"Plans of care, {name}: {plan_search(rules) * 1000:.0f} ms a patient", flush=True)
    with TemporaryDirectory() as temporary:
        folder = Path(temporary)
        os.environ["XDG_CACHE_HOME"] = str(folder / "cache")
        weigh_photos(folder / "album")
        for entries in SIZES:
            ours, pelican, hugo = (folder / f"{name}-{entries}" for name in ("bloodied", "pelican", "hugo"))
            corpus.bloodied(ours, entries)
            corpus.pelican(pelican, entries)
            corpus.hugo(hugo, entries)
            print(f"{entries:,} entries")
            compare_builds(ours, pelican, rivals / "pelican")
            compare_saves(ours, hugo, rivals / "hugo", f"sessions/entry-{entries - 1}")
            if entries == SIZES[0]:
                watch_growth(ours, "sessions/entry-1")
        corpus.bloodied_vault(folder / "vault", NOTES)
        corpus.hugo_vault(folder / "hugo-vault", NOTES)
        print(f"{NOTES:,} notes")
        compare_saves(folder / "vault", folder / "hugo-vault", rivals / "hugo", "notes/folder-0/note-0")
        print(f"  largest page: {largest_page(folder / 'vault'):.0f} kB")


main()
