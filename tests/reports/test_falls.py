"""The odds of a fall, and trying a rule."""

import random
from functools import cache

import pytest

from tests.table import sheet


def test_what_a_fall_would_mean(mortal):
    odds = mortal.odds("Brann", "--fall", "--at", "camp", "--examiner", "Sela")
    assert odds["survive"] == pytest.approx(0.6267584767)
    assert odds["results"] == {"dead": 0.35, "grievous": 0.2, "serious": 0.2, "wounded": 0.1, "up": 0.15}
    assert "Brann examined by Sela" in mortal.words("rules.html")
    assert " 63% " in mortal.words("rules.html")
    assert "%" not in mortal.set(odds="no").words("rules.html")


def test_trying_a_rule_shows_both(mortal):
    words = ("Brann", "--fall", "--at", "camp", "--amend", "fatal_failures=4")
    assert mortal.odds(*words)["survive"] == pytest.approx(0.5443540290)
    assert "93% → 98%" in mortal.run("odds", *words).stdout


def test_a_tried_rule_leaves_an_open_challenge_its_numbers(mortal):
    mortal.log(0, "injure: Brann, severity: grievous", "move: Brann, to: camp")
    assert mortal.odds("Brann", "--amend", "fatal_failures=9", "--amend", "successes.grievous=1") == mortal.odds(
        "Brann"
    )
    assert mortal.odds("Brann", "--amend", "dc_table=essentials")["survive"] < mortal.odds("Brann")["survive"]


def test_trying_another_house_rule(plain):
    assert "--amend rules=" in plain.run("odds", "Brann", "--fall", "--at", "camp", status=1).stderr
    assert 0.5 < plain.odds("Brann", "--fall", "--at", "town", "--amend", "rules=mortal-wounds")["survive"] <= 0.55


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("", "Add --at"),
        ("--at camp --examiner Brann", "is the patient"),
        ("--at camp --amend fatal_failures", "KEY=VALUE"),
        ("--at camp --amend fatal_failure=4", '"fatal_failures"'),
        ("--at camp --amend fatal_failures=99", "1 to 10"),
        ("--at camp --amend results={up:", "in --amend"),
        ("--at camp --amend results.up=3", "may not descend"),
    ],
)
def test_what_cannot_be_tried(mortal, arguments, words):
    assert words in mortal.run("odds", "Brann", "--fall", *arguments.split(), status=1).stderr


@pytest.mark.parametrize("seed", range(12))
def test_against_every_throw_under_random_figures(mortal, seed):
    rng = random.Random(seed)
    totals = sorted(rng.randint(1, 23) for _ in range(4))
    needed, fatal, bonus = [rng.randint(1, 12) for _ in range(3)], rng.randint(1, 6), rng.randint(-2, 5)
    endurance, dc = rng.randint(0, 9), rng.randint(6, 18)
    mortal.write({"characters/Brann.md": sheet(32, 11, f"endurance: {endurance}")}).set(
        results="{{grievous: {}, serious: {}, wounded: {}, up: {}}}".format(*totals),
        successes="{{grievous: {}, serious: {}, wounded: {}}}".format(*needed),
        fatal_failures=fatal,
        examiner_bonus=bonus,
        dc_table=f"{{1: [1, {dc}, 30]}}",
    )

    @cache
    def lives(wanted, spare, check):
        """The chance, and the weeks weighted by it. Even checks are Endurance, and odd ones Sela's Heal."""
        if not wanted or not spare:
            return (1, (check + 1) // 2) if spare else (0, 0)
        met = [face + (6 if check % 2 else endurance) >= dc for face in range(1, 21)]
        after = [lives(wanted - success, spare - (not success), check + 1) for success in met]
        return sum(chance for chance, _ in after) / 20, sum(weeks for _, weeks in after) / 20

    grades = [sum(face + bonus >= total for total in totals) for face in range(1, 21)]
    ways = [lives([*needed, 0][grade - 1], fatal, 0) for grade in grades if grade]
    odds = mortal.odds("Brann", "--fall", "--at", "camp", "--examiner", "Sela", "--heal", "Sela")
    assert odds["survive"] == pytest.approx(sum(chance for chance, _ in ways) / 20)
    assert odds["mean_weeks"] * odds["survive"] == pytest.approx(sum(weeks for _, weeks in ways) / 20)
