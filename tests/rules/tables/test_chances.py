"""The odds of tables, against icepool, and against replaying every throw."""

import random
from collections import Counter
from fractions import Fraction
from itertools import pairwise, product

import icepool
import pytest

from generator.problems import Where
from generator.reading.read import read
from generator.rules.dice.pools import Dice, Throw
from generator.rules.engine.log import LogEntry, RolledLasts
from generator.rules.falling.hit_points import Hit
from generator.rules.injuries.condition import Condition
from generator.rules.replay import replay
from generator.rules.tables.chances import Chains, row_chances
from generator.rules.tables.rolls import InjuryRoll, InjuryTables
from tests.table import AILMENTS, DAY_0

DICE = ("d4", "2d3", "d2+d3+1", "d6-1")
DOES = (
    "",
    ", dead: yes",
    ", lasts: 1 week",
    ", lasts: 2 days, then: dead",
    ", injury: Lost Eye",
    ", injury: Exhaustion",
)


def random_tables(rng):
    files = {}
    for n in range(3):
        ends = sorted(rng.sample(range(-2, 8), rng.randint(2, 5)))
        rows = []
        for first, after in zip(ends, [*ends[1:], ends[-1] + 2], strict=True):
            does = rng.choice(DOES)
            further = f", table: T{rng.randint(n + 1, 2)}" if n < 2 and does != DOES[1] and rng.random() < 0.6 else ""
            rows.append(f"{{roll: {first} to {after - 1}, name: Row {n} {first}{does}{further}}}")
        rng.shuffle(rows)
        keys = f"dice: {rng.choice(DICE)}\nper_injury: {rng.randint(-2, 1)}\nper_hp_below_zero: {rng.randint(-1, 1)}"
        files[f"injuries/T{n}.md"] = f"---\n{keys}\nrows: [{', '.join(rows)}]\n---\n"
    return files


def by_replay(log, events):
    """The chances of living, and of living in peril, over every throw of every roll that falls due."""
    game = replay(log._replace(entries=[LogEntry("x.md", DAY_0, events)]), DAY_0).game
    brann = game.people["Brann"]
    called = game.feature(InjuryTables).called["Brann"]
    if brann.died or not called:
        is_in_peril = any(isinstance(it, Condition) and it.is_fatal for it in brann.injuries)
        return Fraction(not brann.died), Fraction(is_in_peril and not brann.died)
    dice = called[0].table.dice
    throws = Counter(sum(faces) + dice.added for faces in product(*(range(1, n + 1) for n in dice.faces)))
    live = peril = Fraction()
    for total, ways in throws.items():
        more = by_replay(log, (*events, InjuryRoll(where=Where("x.md"), who="Brann", roll=Throw((total,)))))
        live += more[0] * ways / throws.total()
        peril += more[1] * ways / throws.total()
    return live, peril


@pytest.mark.parametrize("seed", range(25))
def test_a_fall_through_random_tables_matches_every_throw_replayed(old, seed):
    rng = random.Random(seed)
    old.write(AILMENTS | random_tables(rng)).set(fall_table="T0")
    old.log(0, f"injure: Brann, injury: Exhaustion, levels: {1 + seed % 3}")
    log = read(old.root, DAY_0).log
    assert not any(isinstance(getattr(it, "lasts", None), RolledLasts) for it in log.catalogue)
    hp = -rng.randint(0, 3)
    live, peril = by_replay(log, (*log.entries[0].events, Hit(where=Where("x.md"), who="Brann", hp=hp)))
    game = replay(log, DAY_0).game
    tables = game.feature(InjuryTables).tables
    assert Chains(tables).fates(tables["T0"], game.people["Brann"], -hp) == (live, peril)
    printed = old.odds("Brann", "--fall", "--hp", str(hp))
    assert (printed["survive"], printed["in_peril"]) == (float(live), float(peril))


@pytest.mark.parametrize("seed", range(12))
def test_each_rows_chance_matches_icepool(old, seed):
    rng = random.Random(seed)
    faces = [rng.choice([2, 6, 8, 20, 100]) for _ in range(rng.randint(1, 8))]
    added, modifier = rng.randint(-9, 9), rng.randint(-30, 30)
    ends = sorted(rng.sample(range(-20, sum(faces) + 20), 7))
    rows = ", ".join(f"{{roll: {low} to {high - 1}, name: R{low}}}" for low, high in pairwise(ends))
    dice = "+".join(f"d{n}" for n in faces) + f"{added:+}"
    campaign = read(old.write({"injuries/T.md": f"---\ndice: {dice}\nrows: [{rows}]\n---\n"}).root, DAY_0)
    table = next(it for it in campaign.catalogue if it.name == "T")
    totals = sum(icepool.d(n) for n in faces) + added + modifier
    named = totals.map(lambda total: f"R{max((low for low in ends[:-1] if low <= total), default=ends[0])}")
    assert {row.name: chance for row, chance in row_chances(table, modifier).items()} == {
        f"R{low}": named.probability(f"R{low}") for low in ends[:-1]
    }


def test_the_largest_dice_are_exact():
    dice = Dice((1000,) * 20)
    assert dice.ways_up_to([19, 21, 10**6]) == [0, 21, 1000**20]
    assert sum(dice.ways_up_to([10_009, 10_010])) == 1000**20


def test_the_odds_go_through_both_tables_and_follow_an_amendment(old):
    odds = old.odds("Brann", "--fall")
    assert (odds["survive"], odds["in_peril"], odds["results"]["Bed Rest"]) == (131 / 144, 5 / 36, 0.25)
    assert old.odds("Brann", "--fall", "--amend", "fall_table=Lost Parts")["survive"] == 0.75
    assert old.odds("Brann", "--fall", "--amend", "rules=5e")["survive"] == pytest.approx(131 / 144 * 0.595125)
    assert old.odds("Brann", "--fall", "--amend", "rules=none", "--hp", "-16")["survive"] == 0
    assert "3% → –" in old.run("odds", "Brann", "--fall", "--amend", "fall_table=Lost Parts").stdout


def test_the_rules_page_gives_each_rows_chance_and_each_characters_odds(old):
    words = old.log(0, "injure: Sela, injury: Lip, lasts: forever").words("rules.html")
    assert all(it in words for it in ("Brann – 91% 14%", "Sela −1 84% 19%", "2 or less Slain Death. 2.8%"))
    assert "%" not in old.set(odds="no").words("rules.html")


def test_a_level_that_would_kill_counts_as_a_death(old):
    rows = "[{roll: 1, injury: Exhaustion}, {roll: 2-4, name: Fine}]"
    old.write({"injuries/T.md": f"---\ndice: d4\nrows: {rows}\n---\n"}).set(fall_table="T")
    assert old.log(0, "injure: Brann, injury: Exhaustion, levels: 2").odds("Brann", "--fall")["survive"] == 1
    assert old.log(0, "injure: Brann, injury: Exhaustion, levels: 3").odds("Brann", "--fall")["survive"] == 0.75


def test_too_many_fatal_levels_on_the_way_are_refused(old):
    old.write({f"injuries/S{n}.md": "---\nlevels: [Weak, {dead: yes}]\n---\n" for n in range(1, 5)})
    rows = ", ".join(f"{{roll: {n}, injury: S{n}, table: Lost Parts}}" for n in range(1, 5))
    assert "whose levels can kill" in old.write({"injuries/T.md": f"---\ndice: d4\nrows: [{rows}]\n---\n"}).errors
