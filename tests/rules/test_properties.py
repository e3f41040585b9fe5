"""Seeded logs of legal events under every house rule. An event that the rules refuse is dropped."""

import json
import random
import re
from datetime import date, timedelta
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from generator.problems import Stopped, Where
from generator.reading.content.events import read_events
from generator.reading.headers import nodes
from generator.reading.headers.reader import Reader
from generator.reading.read import read
from generator.rules.amendments import Amend
from generator.rules.company.treasury import Treasury
from generator.rules.dice.difficulty import ESSENTIALS
from generator.rules.engine.clock import Break, Clock
from generator.rules.engine.facts import Fact
from generator.rules.engine.log import Affliction, LogEntry
from generator.rules.features import PRESETS
from generator.rules.injuries.challenge import ChallengeBegan, FitAgain, RoundRolled, Tallied
from generator.rules.replay import replay
from generator.telling.narrator import tell
from tests.table import AILMENTS, DAY_0, ENGLISH, Table

NAMES = ["Brann", "Sela", "Kest", "Tam"]
every_log = pytest.mark.parametrize(("rules", "seed"), [(rules, seed) for rules in PRESETS for seed in range(6)])


def _table_events(rng, who):
    total = rng.randint(2, 12)
    return [
        f"injury_roll: {who}, table: Dismemberment, roll: {total}, bonus: 2",
        f"injury_roll: {who}, table: Dismemberment, roll: {total}, lasts: 3",
        f"injury_roll: {who}, roll: {rng.randint(2, 4)}",
        f"injure: {who}, injury: Exhaustion, levels: {rng.randint(1, 2)}",
        f"injure: {who}, injury: Limp, lasts: {rng.choice(['encounter', '2 days', '9 days'])}, then: dead",
        f"ritual: {who}, name: x, injury: {rng.choice(['Gangrene', 'Limp', 'Exhaustion'])}, cure: yes",
        f"raise: {who}",
    ]


def random_event(rng, rules):
    who, by = rng.sample(NAMES, 2)
    d20, hp = rng.randint(1, 20), rng.randint(-22, 25)
    common = [
        f"hit: {who}, hp: {hp}",
        f"hit: {who}, damage: {d20}",
        f"healing: {who}, {rng.choice(['surges: 1', f'amount: {d20 * 2}'])}",
        f"rest: {rng.choice(['short', 'extended', 'extended, nights: 3'])}",
        f"encounter: Fight, unfinished: {rng.choice(['yes', 'no', 'no'])}",
        f"raise: {who}, cost: 5",
        f"level_up: {who}, hp: {rng.randint(20, 45)}, surges: {d20 // 2}",
        rng.choice([f"train: {who}, weeks: 1, cost: 3", f"away: {who}", f"back: {who}", f"back: {who}"]),
        rng.choice([f"treasure: {d20} gp", f"spend: {d20} sp", f"supply: oil, add: {d20}, per_week: 3, cost: 1"]),
        rng.choice(["hire: Odo, wage: 3 cp a day", "pay: all", "pay: Odo, amount: 2 sp", "dismiss: Odo"]),
        f"injure: {who}, injury: {rng.choice(['Fever', 'Cough', 'Bedridden', '6', 'Limp, lasts: 2 rests'])}",
        f"recovery: {who}, injury: {rng.choice(['Fever', 'Cough'])}, endurance: {d20}",
        f"ruling: {who}, why: x, alive: yes",
    ]
    if rules == "mortal-wounds":
        own = [f"mortal_wounds: {who}, by: {by}, roll: {rng.randint(8, 20)}"] * 2
        own += [
            f"recovery: {who}, at: town, endurance: {d20}, heal: {{by: {by}, roll: 12}}, nature: {{by: {by}, roll: 9}}"
        ] * 9
    elif rules in ("none", "5e", "old-school"):
        own = [f"hit: {who}, hp: {hp}", *_table_events(rng, who)]
        if rules != "old-school":
            own += [f"death_save: {who}, roll: {d20}"] * 2
        if rules == "5e":
            own += [f"stabilise: {who}, by: {by}, roll: {d20}", f"hit: {who}, damage: {d20}, critical: yes"]
        if rules != "none":
            common = [re.sub(r"(?<=\d), surges: \d+", "", it).replace("surges: 1", "amount: 9") for it in common]
    else:
        injury = rng.choice(["Knee", "Ribs", "Skull"] if rules == "wound-track" else ["Leg", "Arm"])
        point = ", action_point: yes" * (rules == "wound-track")
        own = [
            f"death_save: {who}, roll: {d20}",
            f"hit: {who}, hp: {hp}, save: {d20 // 3}, injury: {injury}{point}",
        ] * 2
        own += [f"recovery: {who}, injury: {injury}, endurance: {d20}", f"hit: {who}, hp: -30, injury: {injury}"] * 2
        if rules == "wound-track":
            own += [f"heroic_effort: {who}, injury: {injury}", f"first_aid: {who}, by: {by}, roll: {d20}"] * 2
    return rng.choice(common + own)


@cache
def played(rules, seed):
    """The log, and the chronicle after each of its events."""
    rng = random.Random(seed)
    with TemporaryDirectory() as folder:
        campaign = read(
            Table(Path(folder), rules).write(AILMENTS).with_tables().set(fighting_while_wounded=seed % 2 == 0).root,
            DAY_0,
        )
    campaign.glossary.hirelings["odo"] = "Odo"
    campaign.glossary.improvised["limp"] = Affliction(name="Limp", file="")
    reader = Reader("", campaign.glossary)
    entries, today, chronicles = [], DAY_0, []
    for n in range(40):
        today += timedelta(rng.choice([0, 1, 3, 7]))
        entry = LogEntry(f"{n}.md", today, ())
        for _ in range(7):
            events = read_events(reader, PRESETS[rules], nodes.parse(f"{{{random_event(rng, rules)}}}"))
            longer = entry._replace(events=entry.events + events)
            try:
                chronicles.append(replay(campaign.log._replace(entries=[*entries, longer]), today))
                entry = longer
            except Stopped:
                pass
        entries.append(entry)
    assert not reader.problems
    assert len(chronicles) > 70
    return campaign.log._replace(entries=entries), chronicles


@every_log
def test_replay_is_deterministic(rules, seed):
    log, _ = played(rules, seed)
    first, second = (replay(log, log.entries[-1].day + timedelta(30)) for _ in range(2))
    assert (first.as_json(), first.game.happenings, first.spans) == (
        second.as_json(),
        second.game.happenings,
        second.spans,
    )


@every_log
def test_hit_points_and_surges_stay_within_their_limits(rules, seed):
    for chronicle in played(rules, seed)[1]:
        for name, c in json.loads(chronicle.as_json())["characters"].items():
            assert c["hp"] <= (c["hp_cap"] or c["max_hp"])
            assert c["hp"] >= 0 or (c["status"] == "down" and rules != "mortal-wounds")
            assert c["hp"] <= 0 or c["status"] not in ("down", "dead")
            assert c["hp"] >= 0 or rules != "5e"
            if rules in ("5e", "old-school"):
                assert c["surges"] is None
            else:
                assert 0 <= c["surges"] <= chronicle.game.people[name].max_surges


@every_log
def test_the_treasury_is_the_sum_of_its_ledger(rules, seed):
    for treasury in (chronicle.game.feature(Treasury) for chronicle in played(rules, seed)[1]):
        assert treasury.copper == sum(line.copper for line in treasury.ledger)
    assert treasury.ledger[-1].balance == treasury.copper


@every_log
def test_every_happening_can_be_told(rules, seed):
    assert all(tell(happening, ENGLISH).title for happening in played(rules, seed)[1][-1].game.happenings)


def test_no_recovery_takes_fewer_real_weeks_than_its_rounds():
    recoveries = 0
    for seed in range(8):
        fell, rounds = {}, {}
        for happening in played("mortal-wounds", seed)[1][-1].game.happenings:
            for fact in happening.facts:
                if isinstance(fact, ChallengeBegan):
                    fell[happening.who], rounds[happening.who] = fact.first_due - timedelta(7), 0
                elif isinstance(fact, RoundRolled):
                    rounds[happening.who] += 1
                elif isinstance(fact, FitAgain) or (isinstance(fact, Tallied) and fact.fit_on == happening.day):
                    assert (happening.day - fell[happening.who]).days >= 7 * rounds[happening.who] > 0
                    recoveries += 1
    assert recoveries > 10


@every_log
def test_a_break_only_shifts_dates(rules, seed):
    log, rng = played(rules, seed)[0], random.Random(seed)
    first, length = rng.choice(log.entries[5:]).day + timedelta(rng.randint(1, 3)), timedelta(rng.randint(1, 40))

    def shifted(value):
        if isinstance(value, date):
            return value + length if value >= first else value
        if isinstance(value, Fact):
            return type(value)(**{name: shifted(field) for name, field in vars(value).items()})
        return tuple(map(shifted, value)) if isinstance(value, tuple) else value

    today = log.entries[-1].day + timedelta(10)
    entries = [entry._replace(day=shifted(entry.day)) for entry in log.entries]
    clock = Clock([Break(from_=first, to=first + length - timedelta(1))])
    plain, paused = replay(log, today), replay(log._replace(entries=entries, clock=clock), shifted(today))
    assert shifted(tuple(plain.game.happenings)) == tuple(paused.game.happenings)
    later = re.sub(r"\d{4}-\d\d-\d\d", lambda day: str(shifted(date.fromisoformat(day[0]))), plain.as_json())
    assert paused.as_json() == later


@every_log
def test_an_amendment_never_changes_an_earlier_outcome(rules, seed):
    log, rng = played(rules, seed)[0], random.Random(seed)
    entries = log.entries[: rng.randint(10, 40)]
    today = entries[-1].day
    changes = {
        "dc_table": ESSENTIALS,
        "successes": {"grievous": rng.randint(1, 12), "serious": rng.randint(1, 12)},
        "fatal_failures": rng.randint(1, 5),
        "death_saves": rng.randint(1, 5),
        "drop_saves": (),
        "fall_table": "",
    }
    amend = LogEntry("amend.md", today, (Amend(where=Where("amend.md"), changes=changes),))
    before, after = (replay(log._replace(entries=played), today) for played in (entries, [*entries, amend]))
    assert after.game.happenings[:-1] == before.game.happenings
    assert after.game.rules != before.game.rules
    assert json.loads(after.as_json())["characters"] == json.loads(before.as_json())["characters"]


@pytest.mark.parametrize("rules", PRESETS)
def test_settings_at_their_defaults_change_nothing(rules, tmp_path):
    table = (
        Table(tmp_path, rules)
        .with_tables()
        .set(
            results="{grievous: 10, serious: 14, wounded: 18, up: 20}",
            successes="{grievous: 8, serious: 6, wounded: 4}",
            fatal_failures=3,
            examiner_bonus=2,
            death_saves=3,
            action_point_saves="{bloodied: 8, down: 4}",
            first_aid_bonus="{improve: 4, maintain: 2}",
            strong_patient_bonus=2,
            drop_saves="[0, -2]",
            drops_reset="encounter",
            game_every="1 week",
            breaks="[]",
        )
    )
    typed = read(table.root, DAY_0).log
    for seed in (1, 3, 5):
        log = played(rules, seed)[0]
        today = log.entries[-1].day
        spelled_out = replay(log._replace(rules=typed.rules, clock=typed.clock), today)
        assert spelled_out.game.happenings == replay(log, today).game.happenings
