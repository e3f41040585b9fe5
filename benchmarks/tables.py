"""The odds of a fall on injury tables, from a common one up to the limits."""

import time
from datetime import date
from pathlib import Path
from statistics import median

from generator.reading.read import read
from generator.reports.replaying import chronicle_of
from generator.reports.tables import table_fall_odds
from generator.rules.dice import pools
from generator.rules.tables.table import LONGEST_CHAIN, MOST_ROWS


def _write(root: Path, dice: int, faces: int, rows: int, chain: int) -> None:
    """Every row but the first leads on to the next table, and every other one leaves a scar that counts against it."""
    content = root / "content"
    (content / "injuries").mkdir(parents=True)
    (content / "characters").mkdir()
    (content / "campaign.yml").write_text("title: Tables\nrules: old-school\nfall_table: T0\n", encoding="utf-8")
    (content / "characters/Brann.md").write_text("---\nstart: {hp: 8}\n---\n", encoding="utf-8")
    width = dice * faces // rows
    for table in range(chain):
        lines = [f"dice: {dice}d{faces}", "per_injury: -1", "rows:", f"  - {{roll: 1-{width}, name: Slain, dead: yes}}"]
        further = f", table: T{table + 1}" if table + 1 < chain else ""
        for row in range(1, rows):
            scar = ", lasts: forever" if row % 2 else ""
            lines.append(f"  - {{roll: {row * width + 1}-{(row + 1) * width}, name: R{row}{scar}{further}}}")
        (content / f"injuries/T{table}.md").write_text("\n".join(["---", *lines, "---"]), encoding="utf-8")


def time_tables(folder: Path) -> None:
    sizes = {
        "2d6 with 12 rows": (2, 6, 12, 1),
        "the largest table": (pools.MOST_DICE, pools.MOST_FACES, MOST_ROWS, 1),
        "the longest chain of the largest tables": (pools.MOST_DICE, pools.MOST_FACES, MOST_ROWS, LONGEST_CHAIN),
    }
    for name, size in sizes.items():
        _write(folder / name, *size)
        game = chronicle_of(read(folder / name, date(2026, 1, 4))).game
        times = []
        for _ in range(21):
            pools.running_ways.cache_clear()
            began = time.perf_counter()
            table_fall_odds(game, game.people["Brann"], 0)
            times.append(time.perf_counter() - began)
        print(f"The odds of a fall, {name}: {median(times) * 1000:.1f} ms", flush=True)
