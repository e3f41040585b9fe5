"""Seeded campaigns that mix every feature. Wherever one fact is told twice, the two must agree."""

import json
import random
import re
from datetime import date, timedelta
from html import unescape

import pytest

from generator.build import make
from generator.problems import Stopped
from generator.reading.read import read
from generator.rules.dice.difficulty import Safety
from generator.rules.features import PRESETS
from generator.rules.injuries.plans import compare_plans, week_by_week
from generator.rules.injuries.rounds import challenge_of
from generator.rules.replay import replay
from generator.words import MONTHS, near_date
from tests.rules.test_properties import NAMES, random_event
from tests.table import AILMENTS, CAST, DAY_0, ENGLISH, Table, day

DATE = rf"(\d+) ({'|'.join(MONTHS)})(?: (\d{{4}}))?"


def mixed_event(rng, rules, n):
    who, by = rng.sample(NAMES, 2)
    until = day(n + rng.randint(0, 30))
    more = [
        f"away: {who}, until: {until}",
        f"injure: {who}, injury: Bedridden, lasts: {rng.randint(1, 20)} days",
        f"injure: {who}, injury: Broken Nose, lasts: {rng.randint(1, 40)} days",
        f"injure: {who}, severity: {rng.choice(['wounded', 'serious'])}",
        f"injure: {who}, severity: wounded",
        f"move: {rng.choice([who, 'all'])}, to: {rng.choice(['Reedham', 'Hilltop Camp'])}",
        f"recovery: {who}, at: town, endurance: {rng.randint(8, 20)}",
        f"recovery: {who}, heal: {{by: {by}, roll: 15}}",
        f"recovery: {who}, nature: {{aid: [{{by: {by}, roll: 15}}]}}",
        f"ruling: {who}, why: x, successes: 3",
        rng.choice([f"amend: {{rules: {rng.choice(list(PRESETS))}}}", "amend: {fighting_while_wounded: yes}"]),
        rng.choice([f"death: {who}", f"retire: {who}", "xp: 1500, to: all", "treasure: 1", "treasure: 2"]),
    ]
    return rng.choice(more) if rng.random() < 0.6 else random_event(rng, rules)


def is_legal(table):
    try:
        today = DAY_0 + timedelta(table.today)
        replay(read(table.root, today).log, today)
    except Stopped:
        return False
    return True


def play(table, rng, rules):
    """Yields the table on several days, as its log grows."""
    table.with_tables().write(
        AILMENTS | {file: CAST[file].replace("---\n", "---\nplayer: Ann\n", 1) for file in list(CAST)[:4]}
    )
    first = rng.randint(5, 30)
    table.set(game_day="Sunday", breaks=f"[{{from: {day(first)}, to: {day(first + rng.randint(0, 15))}}}]")
    n = 0
    for _ in range(6):
        events = []
        for _ in range(7):
            events.append(mixed_event(rng, rules, n))
            if not is_legal(table.log(n, *events)):
                events.pop()
        table.log(n, *events)
        n += rng.choice([0, 1, 3, 6, 16])
        yield table.on(n)
        n += 1


def words(html):
    return unescape(" ".join(re.sub(r"<[^>]*>", " ", html).split()))


def dates_in(pattern, text, today):
    found = re.findall(pattern.format(DATE), text)
    return [date(int(year or today.year), MONTHS.index(month) + 1, int(number)) for number, month, year in found]


class Told:
    """What each place says on one day."""

    def __init__(self, table):
        self.today = DAY_0 + timedelta(table.today)
        built = make(table.root, self.today)
        self.site = built.site
        self.game = built.briefing.chronicle.game
        self.state = json.loads(self.site["state.json"])
        self.next_game = date.fromisoformat(self.state["next_game"])
        self.status = table.run("status").stdout
        self.front = self.site["index.html"].decode()
        self.calendar = self.site["calendar.ics"].decode().replace("\r\n ", "")
        self.active = {
            name: it for name, it in self.state["characters"].items() if it["status"] not in ("dead", "retired")
        }
        # The reference: the replay itself, run on to each day with nothing more logged.
        log = built.campaign.log
        self.on = lambda when: json.loads(replay(log, when).as_json())["characters"]
        self.at_the_game = self.on(self.next_game)

    def section(self, title):
        return self.status.partition(f"\n{title}\n")[2].partition("\n\n")[0]

    def page(self, name):
        return self.site[f"characters/{name.lower()}/index.html"].decode()

    def calendar_days(self, summary):
        found = re.findall(rf"SUMMARY:{summary}\r\nDTSTART;VALUE=DATE:(\d+)", self.calendar)
        return [date.fromisoformat(it) for it in found]


def check_who_can_play(told):
    able = [name for name in told.active if told.at_the_game[name]["can_adventure"]]
    unable = [name for name in told.active if name not in able]
    headline = words(re.search(r'<h1 class="headline">.*?</h1>', told.front)[0])
    assert told.status.startswith(headline)
    if able and unable:
        can, _, cannot = headline.partition("; ")
        assert can.startswith(able[0] if len(able) == 1 else ENGLISH.spelled(len(able)).capitalize())
        assert all(name in cannot for name in unable) or cannot.startswith(ENGLISH.spelled(len(unable)))
    else:
        assert headline.startswith("Nobody") == (not able)
    box = words(told.front.partition('class="players"')[2].partition("</ul>")[0])
    for name in told.active:
        then = told.at_the_game[name]
        assert bool(re.search(rf"(?m)^  (\w+(, | and ))*{name}\b", told.section("Can play"))) == (name in able)
        assert (f"  {name}:" in told.section("Cannot play")) == (name in unable)
        assert (" able" in re.search(r'class="(state [^"]*)"', told.page(name))[1]) == (name in able)
        word = re.search(f"{name} (ready|at 0 hp|laid up|away|training)", box)[1]
        assert (word in ("ready", "at 0 hp")) == (name in able)
        if word == "laid up":
            assert then["injuries"] or then["status"] == "down"
        elif word in ("away", "training"):
            assert word in told.section("Cannot play").partition(f"  {name}:")[2].partition("\n")[0].lower()
        elif word == "ready":
            assert then["hp"] > 0 or told.game.falling.rests_overnight


def check_from_when(told, name):
    now = told.active[name]
    page = told.page(name)
    card = words(page.partition("<main")[2].partition("Chances from here")[0].partition("How it went")[0])
    free = told.calendar_days(f"{name}: Free to play")
    assert dates_in("(?:can play|fighting on) from {}", card, told.today) in ([], free)
    for when in free:
        assert told.on(when)[name]["can_adventure"]
        assert not told.on(when - timedelta(1))[name]["can_adventure"]
        assert near_date(when, told.today) in told.status
    if now["hp_cap"] is None:
        assert free == ([date.fromisoformat(now["until"])] if now["until"] else [])
    if "can play" in card and "Cannot adventure" in card:
        assert (
            dates_in("can play from {}", card, told.today)
            >= dates_in("Cannot adventure until {}", card, told.today)[:1]
            > []
        )
    chart = re.findall(rf"By {DATE}: ([<>\d]+)% (back|fit)", unescape(page))
    days = dates_in("By {}:", page, told.today)
    assert all(when >= told.today for when in days)
    earliest = dates_in("(?:Back|Fit) on {} at the earliest", card, told.today)
    for when, (*_, chance, word) in zip(days, chart, strict=True):
        if chance != "0" and (word == "back" or "Fit on" in card):
            assert when >= earliest[0]


def check_the_safest_plan(told, name):
    challenge = challenge_of(told.game.people[name])
    if not challenge or challenge.fit_on:
        return
    plans = compare_plans(challenge)

    def outlook(care, safety):
        """The chance of living, and the mean day of being fit, from the rows of the chart."""
        forecast = plans.forecasts[care][safety]
        weeks = week_by_week(challenge, care, forecast)
        gains = (week.back - earlier for week, earlier in zip(weeks, [0, *(it.back for it in weeks)], strict=False))
        days = sum(gain * (week.due - told.today).days for gain, week in zip(gains, weeks, strict=True))
        return forecast.survive, -days

    known = [(care, safety) for care, row in plans.forecasts.items() for safety in Safety if row[safety]]
    assert all(outlook(*plan) <= outlook(*plans.safest) for plan in known)


@pytest.mark.parametrize(
    ("rules", "seed"), [*(("mortal-wounds", seed) for seed in range(10)), *((rules, 8) for rules in PRESETS)]
)
def test_every_statement_of_a_fact_agrees_with_the_others(tmp_path, rules, seed):
    rng = random.Random(f"{rules}{seed}")
    for table in play(Table(tmp_path, rules), rng, rules):
        told = Told(table)
        check_who_can_play(told)
        for name in told.active:
            check_from_when(told, name)
            check_the_safest_plan(told, name)
