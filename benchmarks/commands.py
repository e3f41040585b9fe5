"""The commands that draw no page, against `bean-check` on a transaction for each event."""

from collections import defaultdict
from pathlib import Path
from statistics import median

from benchmarks.builds import BLOODIED, ROUNDS, seconds


def compare_commands(ours: Path, theirs: Path, bean_check: Path, patient: str, tomorrow: str) -> None:
    """They take turns, and the first round only warms the file cache."""
    times = defaultdict(list)
    for _ in range(ROUNDS + 1):
        times["bean-check"].append(seconds(theirs, [str(bean_check), "--no-cache", "ledger.beancount"]))
        times["status"].append(seconds(ours, [BLOODIED, "status"]))
        times["odds"].append(seconds(ours, [BLOODIED, "odds", patient, "--at", "camp"]))
        times["new"].append(seconds(ours, [BLOODIED, "new", "Scratch"]))
        next(ours.glob("content/sessions/*-scratch.md")).unlink()
        # The newest entry has today's date, and the patient's first week begins on the next day.
        for name, words in (
            ("log", ["log", "treasure", "5 gp"]),
            ("log, a due roll in a new entry", ["log", patient, "at=camp", "endurance=roll", "--today", tomorrow]),
        ):
            times[name].append(seconds(ours, [BLOODIED, *words]))
            times["log --undo"].append(seconds(ours, [BLOODIED, "log", "--undo"]))
    medians = {name: median(taken[1:]) for name, taken in times.items()}
    for name, took in medians.items():
        print(f"  {name}: {took:.2f} s, ratio {took / medians['bean-check']:.2f}", flush=True)
