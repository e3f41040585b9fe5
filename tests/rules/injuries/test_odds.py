import itertools
import random
from collections import Counter
from datetime import date
from fractions import Fraction

import pytest

from generator.reading.read import read
from generator.reports.replaying import chronicle_of
from generator.reports.standing import standing_of
from generator.rules.dice.difficulty import Safety
from generator.rules.injuries.checks import Aider, Care
from generator.rules.injuries.plans import chances_of
from tests.table import ENGLISH, day, sheet

D20 = range(1, 21)
GRIEVOUS = "injure: Brann, severity: grievous"


@pytest.mark.parametrize(
    ("care", "survive", "weeks"),
    [
        ("", 0.9298091736, 8.7037037),
        ("--heal Sela --nature Kest", 0.869793436, 3.2438384),
        ("--heal Kest --nature Sela", 0.4274202816, None),
    ],
)
def test_a_grievous_wound_in_camp(mortal, care, survive, weeks):
    odds = mortal.log(0, GRIEVOUS).odds("Brann", "--at", "camp", *care.split())
    assert odds["survive"] == pytest.approx(survive)
    assert weeks is None or odds["mean_weeks"] == pytest.approx(weeks)


@pytest.mark.parametrize("aid", ["phb", "errata"])
def test_against_every_throw_of_the_dice(mortal, aid):
    """Two successes are wanted before two failures, so three checks decide it. Heal was made this week."""
    mortal.set(aid=aid).log(0, "injure: Brann, severity: wounded", "ruling: Brann, why: x, successes: 1, failures: 1")
    mortal.log(1, "recovery: Brann, at: dungeon, heal: {by: Sela, roll: 20}")
    missed = 0 if aid == "phb" else -1
    endurance = [face + 7 >= 15 for face in D20]
    nature = [face + 6 + (2 if help + 1 >= 10 else missed) >= 15 for face in D20 for help in D20]
    lived = Counter()
    for first, second, third in itertools.product(endurance, nature, endurance):
        if first + second + third >= 2:
            lived[1 if first and second else 2] += 1
    odds = mortal.odds("Brann", "--heal", "Sela", "--nature", "Kest", "--aid", "nature:Sela")
    assert odds["survive"] == pytest.approx(lived.total() / 20**4)
    assert odds["mean_weeks"] == pytest.approx((lived[1] + 2 * lived[2]) / lived.total())


def test_against_the_replay_of_every_next_roll(mortal):
    mortal.log(
        0,
        "injure: Brann, severity: wounded",
        "ruling: Brann, why: x, successes: 2, failures: 2",
        "move: Brann, to: dungeon",
    )
    before, after = mortal.odds("Brann")["survive"], 0
    for face in D20:
        mortal.log(7, f"recovery: Brann, endurance: {face}+7")
        after += 0 if mortal["Brann"]["status"] == "dead" else mortal.odds("Brann")["survive"] / 20
    assert before == pytest.approx(after)


def test_no_open_challenge_is_certain_and_no_chance_has_no_mean(mortal):
    assert mortal.odds("Brann") == {"survive": 1, "mean_weeks": 0}
    mortal.log(0, GRIEVOUS, "level_up: Brann, level: 30, skills: {endurance: 7}")
    assert mortal.odds("Brann", "--at", "dungeon") == {"survive": 0, "mean_weeks": None}


@pytest.mark.parametrize(
    ("events", "arguments", "words"),
    [
        ([GRIEVOUS], "Brann", "--at"),
        ([GRIEVOUS], "Brann --at Reedam", 'Did you mean "Reedham"'),
        ([GRIEVOUS], "Brann --at camp --heal Tam", "Add heal to start.skills in Tam's file"),
        ([GRIEVOUS], "Brann --at camp --heal Brann", "is the patient"),
        ([GRIEVOUS], "Brann --at camp --aid heal:Kest", "Add --heal"),
        ([GRIEVOUS], "Brann --at camp --aid Kest", "CHECK:WHO"),
        (["down: Brann"], "Brann", "not yet examined"),
        (["death: Brann"], "Brann", "died"),
    ],
)
def test_what_cannot_be_answered(mortal, events, arguments, words):
    assert words in mortal.log(0, *events).run("odds", *arguments.split(), status=1).stderr


def test_a_major_injury(pairs):
    (alone,) = pairs.log(0, "injure: Brann, injury: Leg, severity: major").odds("Brann")["injuries"]
    assert (alone["name"], alone["cured"], alone["mean_checks"]) == ("Broken Leg", 1, pytest.approx(2.6495726))
    assert pairs.odds("Brann", "--heal", "Sela")["injuries"][0]["mean_checks"] == pytest.approx(20 / 12 + 20 / 17)
    assert "not trained" in pairs.run("odds", "Brann", "--heal", "Kest", status=1).stderr


def test_a_track_with_a_final_stage(tracks):
    assert tracks.log(0, "injure: Brann, injury: Skull").odds("Brann")["injuries"][0]["cured"] == pytest.approx(
        0.6410256
    )
    (coma,) = tracks.log(1, "ruling: Brann, why: x, steps: -1").odds("Brann")["injuries"]
    assert (coma["cured"], coma["mean_checks"]) == (0, None)


def test_a_healer_and_first_aid_against_every_throw_of_the_dice(tracks):
    chances, cured, checks = {(1, 2): 1.0}, 0, 0
    for n in range(1, 120):
        after = Counter()
        for ((stage, bonus), p), own, heal in itertools.product(chances.items(), D20, D20):
            total = heal + 6 + bonus + 2 * (own + 7 >= 12)
            after[stage - (total >= 18) + (total < 12), 0] += p / 400
        cured, checks = cured + after[-1, 0], checks + n * after[-1, 0]
        chances = {state: p for state, p in after.items() if state[0] in (0, 1)}
    tracks.log(0, "injure: Brann, injury: Skull", "first_aid: Brann, by: Sela, roll: 12")
    (odds,) = tracks.odds("Brann", "--heal", "Sela")["injuries"]
    assert (odds["cured"], odds["mean_checks"]) == pytest.approx((cured, checks / cured))


@pytest.mark.parametrize(("nights", "rests"), [(0, 6), (1, 5), (2, 4), (5, 1), (8, 0)])
def test_rests_to_come_allow_for_the_period_and_for_checks_already_owed(tracks, nights, rests):
    tracks.write({"characters/Brann.md": sheet(32, 11, "endurance: 20")})
    tracks.log(0, "injure: Brann, injury: Ribs", *[f"rest: extended, nights: {nights}"] * bool(nights))
    assert tracks.odds("Brann")["injuries"][0]["mean_rests"] == rests


@pytest.mark.parametrize(
    ("chance", "shown"),
    [(0, "0%"), (Fraction(1, 10**30), "<1%"), (Fraction(1, 200), "1%"), (1 - Fraction(1, 10**30), ">99%"), (1, "100%")],
)
def test_only_certainty_reads_0_or_100(chance, shown):
    assert ENGLISH.percent(chance) == shown


@pytest.mark.parametrize("seed", range(4))
def test_no_plan_is_safer_than_the_one_marked_safest(mortal, seed):
    rng = random.Random(seed)
    for name in ("Brann", "Sela", "Kest", "Tam"):
        skills = ", ".join(f"{skill}: {rng.randint(-1, 11)}" for skill in ("endurance", "heal", "nature"))
        mortal.write({f"characters/{name}.md": sheet(30, 7, skills, level=rng.randint(1, 9))})
    mortal.set(aid=["phb", "errata"][seed % 2], dc_table="essentials").log(0, GRIEVOUS, "away: Tam")
    chronicle = chronicle_of(read(mortal.root, date.fromisoformat(day(0))))
    brann, free = chronicle.game.people["Brann"], ["Sela", "Kest"]

    def teams(check, rollers):
        for roller in rollers:
            others = [name for name in free if roller and name != roller]
            for size in range(len(others) + 1):
                yield from (
                    (roller, tuple(Aider(check, n, check) for n in aid)) for aid in itertools.combinations(others, size)
                )

    every = itertools.product(
        teams("endurance", ["Brann"]), teams("heal", [None, *free]), teams("nature", [None, "Brann", *free])
    )
    cares = [Care(heal[0], nature[0], own[1] + heal[1] + nature[1]) for own, heal, nature in every]
    plans = standing_of(chronicle, brann, with_odds=True).injuries[0].chances.plans
    for column, safety in enumerate(Safety):
        best = max(chances_of(brann.injuries[0], care, safety).survive for care in cares)
        assert max(plan.cells[column].forecast.survive for plan in plans) == best
    assert [cell.forecast.survive for plan in plans for cell in plan.cells if cell.safest] == [best]
    assert not any("Tam" in plan.name + plan.aid for plan in plans)


def test_the_page_marks_last_weeks_plan_and_gives_the_earliest_return(mortal):
    mortal.log(0, GRIEVOUS).log(
        7, "recovery: Brann, at: camp, endurance: 14, heal: {by: Sela, roll: 10}, nature: {by: Kest, roll: 9}"
    )
    words = mortal.words("characters/brann")
    for expected in (
        "78% to pull through",
        "78% 2.5 weeks as now",
        "100% 2 weeks safest",
        "25 October at the earliest",
    ):
        assert expected in words
    assert "By 25 October: 42% back, 18% dead" in mortal.page("characters/brann")


def test_an_unknown_skill_is_unknown_and_the_dm_is_told_what_to_add(mortal):
    mortal.log(0, GRIEVOUS).log(7, "recovery: Brann, at: camp, endurance: 14, heal: {by: Tam, roll: 10}")
    assert "Odds unknown" in mortal.words("")
    assert "Add heal to start.skills in Tam's file" in mortal.run("check", "--strict").stdout


@pytest.mark.parametrize("rules", ["mortal", "tracks"])
def test_odds_no_removes_them_everywhere(request, rules):
    table = request.getfixturevalue(rules)
    table.log(0, GRIEVOUS if rules == "mortal" else "injure: Brann, injury: Knee", "move: Brann, to: camp")

    def shown():
        pages = [
            text for name, text in table.build().items() if not name.startswith(("assets", "pagefind/pagefind", "404"))
        ]
        return [
            text
            for text in (*pages, table.run("status").stdout)
            if "pull through" in text or "Heals alone" in text or "Chances" in text
        ]

    assert shown()
    table.set(odds="no")
    assert not shown()
