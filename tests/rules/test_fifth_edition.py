"""Falling under `rules: 5e`."""

import re
from fractions import Fraction

import icepool
import pytest

from generator.rules.falling.fifth_edition import Saves, chance_unaided
from tests.table import AILMENTS

FIGHT = "encounter: The pit, unfinished: yes"
DOWN = "hit: Brann, hp: 0"


def saves(*rolls):
    return [f"death_save: Brann, roll: {roll}" for roll in rolls]


@pytest.mark.parametrize(
    ("events", "status", "hp", "counts"),
    [
        (["hit: Brann, damage: 63"], "down", 0, (0, 0, False)),
        (["hit: Brann, damage: 64"], "dead", 0, None),
        (["hit: Brann, hp: -32"], "dead", 0, None),
        ([DOWN, *saves(10, 9)], "down", 0, (1, 1, False)),
        ([DOWN, *saves(9, 20)], "fit", 1, None),
        ([DOWN, *saves("20-15")], "fit", 1, None),
        ([DOWN, *saves("17+3", "passed")], "down", 0, (2, 0, False)),
        ([DOWN, *saves("1+12")], "down", 0, (0, 2, False)),
        ([DOWN, *saves(1, "failed")], "dead", 0, None),
        ([DOWN, *saves(5, 10, 11, 12)], "down", 0, (0, 0, True)),
        ([DOWN, "hit: Brann, damage: 31"], "down", 0, (0, 1, False)),
        ([DOWN, "hit: Brann, damage: 32"], "dead", 0, None),
        ([DOWN, *saves(15), "hit: Brann, damage: 1, critical: yes"], "down", 0, (1, 2, False)),
        ([DOWN, *saves(5), "hit: Brann, hp: -3", "hit: Brann, damage: 0"], "down", 0, (0, 1, False)),
        ([DOWN, *saves(5, 15), "hit: Brann, hp: 4", DOWN], "down", 0, (0, 0, False)),
        ([DOWN, *saves(5, 15), "hit: Brann, from: 4, damage: 9"], "down", 0, (0, 0, False)),
        ([DOWN, *saves(5, 15), "healing: Brann, amount: 2", DOWN], "down", 0, (0, 0, False)),
        ([DOWN, *saves(5, 5), "stabilise: Brann", "hit: Brann, damage: 1"], "down", 0, (0, 1, False)),
        ([DOWN, *saves(5), "stabilize: Brann, by: Sela, roll: 9"], "down", 0, (0, 1, False)),
        ([DOWN, *saves(5), "stabilize: Brann, by: Sela, roll: 4+6"], "down", 0, (0, 0, True)),
        ([DOWN, *saves(5, 5), "rest: short"], "fit", 0, None),
        ([DOWN, "rest: long"], "fit", 32, None),
        (
            [DOWN, *saves(5, 5), "encounter: Next, rested: no, unfinished: yes", "hit: Brann, damage: 1"],
            "down",
            0,
            (0, 1, False),
        ),
        ([DOWN, *saves(1, 1, 20), "ruling: Brann, why: x, alive: yes"], "fit", 0, None),
        (["amend: {death_saves: 4}", DOWN, *saves(1, 2)], "down", 0, (0, 3, False)),
    ],
)
def test_a_fall(fifth, events, status, hp, counts):
    brann = fifth.log(0, FIGHT, *events)["Brann"]
    told = tuple(brann["death_saves"].values()) if "death_saves" in brann else None
    assert (brann["status"], brann["hp"], told) == (status, hp, counts)
    assert "Brann" in fifth.words("")


@pytest.mark.parametrize(
    ("events", "words"),
    [
        ([DOWN, *saves(10, 15, 19, 2)], "is stable"),
        ([DOWN, *saves(21)], "can't show 21"),
        (["stabilise: Brann"], "not dying"),
        ([DOWN, "stabilise: Brann, by: Brann"], "the patient"),
        ([DOWN, "hit: Sela, hp: 0", "stabilise: Brann, by: Sela"], "is down"),
        (["healing: Brann, amount: 3, surges: 1"], "no use for `surges`"),
        (["level_up: Brann, surges: 1"], "no use for `surges`"),
        (["healing: Brann"], "`amount` and `hp`"),
    ],
)
def test_what_is_refused(fifth, events, words):
    assert fifth.log(0, *events).refuses(words)


@pytest.mark.parametrize("lethal", [1, 3, 5])
def test_the_chance_unaided_matches_icepool(lethal):
    def step(state, die):
        successes, failures = state
        if successes >= 3 or failures >= lethal:
            return state
        if die == 20:
            return 3, failures
        return successes + (die >= 10), failures + (die < 10) + (die == 1)

    for start in ((0, 0), (2, 0), (1, lethal - 1)):
        ends = icepool.Die([start])
        for _ in range(lethal + 3):
            ends = icepool.map(step, ends, icepool.d20, star=False)
        lives = sum((ends.probability(end) for end in ends.outcomes() if end[0] >= 3), Fraction())
        assert chance_unaided(Saves(*start), lethal) == lives


def test_the_dying_have_their_chance_on_their_card_and_in_the_chat(fifth):
    assert fifth.odds("Brann", "--fall") == {"survive": 0.595125, "in_peril": 0, "results": {}}
    fifth.log(0, FIGHT, DOWN, *saves(12, 13, 2, 3))
    assert "2 of 3 successes 2 of 3 failures 55% to live unaided" in fifth.words("")
    assert "2 successful death saves; 2 failed death saves; 55% to live unaided" in fifth.run("status", "--chat").stdout
    assert "unaided" not in fifth.set(odds="no").words("")


@pytest.mark.parametrize("rules", ["5e", "old-school"])
def test_no_page_speaks_of_fourth_edition(fifth, rules):
    fifth.set(rules=rules).write(AILMENTS | {"injuries/Fever.md": "---\nstages: [A, B]\nstarts: B\n---\n"})
    events = (
        "hit: Sela, hp: 3",
        "healing: Sela, amount: 1",
        "level_up: Kest",
        "injure: Kest, injury: Fever",
        "rest: long",
    )
    pages = fifth.log(0, *events, "amend: {aid: errata}", FIGHT, DOWN).build()
    texts = [text for name, text in pages.items() if name.endswith((".html", ".xml"))] + [fifth.run("status").stdout]
    assert re.findall("(?i)surge|Aid Another|4th edition|Bloodied ·|· Bloodied|half the level", "".join(texts)) == []


def test_its_defaults_follow_the_first_rules_and_no_amendment(fifth):
    fifth.log(0, "treasure: 5 pp 3 ep", "xp: 300, to: Brann", "amend: {rules: none}", "treasure: 1 pp")
    assert (fifth.state["company"]["treasury_cp"], "Level 2 is due" in fifth.words("")) == (6150, True)
    assert (fifth["Brann"]["surges"], "Constitution +7" in fifth.words("characters/brann")) == (11, True)
    assert fifth.log(1, "amend: {rules: old-school}")["Brann"]["surges"] is None
