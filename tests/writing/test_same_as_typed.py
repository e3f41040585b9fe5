"""A campaign that is logged by command comes out as it does when it is typed."""

import json
import random
import re
import shlex
import shutil
from contextlib import suppress
from datetime import date

import pytest

from generator.problems import Stopped
from generator.reading.content.events import subject_of
from generator.reading.fields.schema import fields_of
from generator.reading.headers import nodes
from generator.reading.read import read
from generator.reports.replaying import chronicle_of
from generator.rules.features import PRESETS, events_of
from generator.writing import verbs
from generator.writing.splice import events_in, meaning, with_event_replaced
from tests.reading.fields import samples
from tests.rules.test_properties import random_event
from tests.table import AILMENTS, DAY_0, REPOSITORY, Table, day
from tests.writing.lines import entry, events, run, with_entry, words_of


def outcome(root, today):
    """The state, and all that happened on the way, whatever line it came from."""
    chronicle = chronicle_of(read(root, today, stories=False))
    happenings = [(it.day, it.verb, it.who, it.facts, it.rolls, it.note) for it in chronicle.game.happenings]
    return json.loads(chronicle.as_json()), [re.sub(r" at 0x\w+", "", repr(it)) for it in happenings]


def as_input(typed):
    return "\n".join(shlex.join(words_of(event)) for event in typed)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("rules", PRESETS)
def test_a_random_campaign(rules, seed, tmp_path):
    is_one_command, has_forms = divmod(seed, 2)
    rng = random.Random(f"{rules} {seed}")
    typed, logged = (Table(tmp_path / name, rules).write(AILMENTS).with_tables() for name in ("typed", "logged"))
    count = 0
    for _ in range(9):
        n = typed.today + rng.choice([1, 3, 7, 7])
        today = date.fromisoformat(day(n))
        legal = []
        for event in (random_event(rng, rules) for _ in range(9)):
            with suppress(Stopped):
                outcome(typed.log(n, *legal, event).root, today)
                legal.append(event)
        typed.log(n, *legal)
        logged.on(n)
        if has_forms:
            run(logged, "new")
        if is_one_command and legal:
            run(logged, "log -", as_input(events(typed)))
        else:
            for event in events(typed):
                run(logged, ["log", *words_of(event)])
        assert outcome(logged.root, today) == outcome(typed.root, today)
        count += len(legal)
    assert count > 20


@pytest.mark.parametrize("name", [name for name in samples.SAMPLES if name.startswith(("event ", "aid"))])
def test_every_verb(name, tmp_path):
    sample = samples.SAMPLES[name]()
    typed = sample.write(tmp_path / "typed", sample.header)
    logged = samples.table_for(tmp_path / "logged", sample.rules)
    run(logged, "log -", f"entry party=Brann\n{as_input(sample.header['events'])}")
    assert outcome(logged.root, DAY_0) == outcome(typed.root, DAY_0)


@pytest.mark.parametrize("rules", PRESETS)
def test_every_field_is_read_from_a_line_as_from_a_file(rules):
    glossary = samples.campaign_under(rules).glossary
    for kind in events_of(PRESETS[rules]).values():
        examples = {key: samples.full_example(field.type) for key, field in fields_of(kind).items() if key != "rolled"}
        event = {kind.verb: examples.pop(subject_of(kind)), **examples}
        from_line = verbs.event_of(kind, words_of(event)[1:], glossary)
        assert sorted(words_of(from_line)) == sorted(words_of(event))
        assert {key: type(it) for key, it in from_line.items()} == {key: type(it) for key, it in event.items()}


@pytest.mark.parametrize("has_one_command", [False, True])
@pytest.mark.parametrize("folder", [".", *(f"examples/{path.name}" for path in (REPOSITORY / "examples").iterdir())])
def test_the_demo_and_the_examples(folder, has_one_command, tmp_path):
    campaign = read(REPOSITORY / folder, stories=False)
    table = Table(tmp_path, "none")
    shutil.rmtree(tmp_path / "content")
    shutil.copytree(REPOSITORY / folder / "content", tmp_path / "content")
    table.today = (campaign.today - DAY_0).days
    played = {it.file: (tmp_path / it.file).read_bytes() for it in campaign.log.entries if it.events}
    for file, data in played.items():
        while events_in(data):
            data = with_event_replaced(data, 0, None)
        (tmp_path / file).write_bytes(data)
    for file, data in played.items():
        lines = [line for line in events_in(data) if not _is_blank(campaign, file, line)]
        if has_one_command and lines:
            run(table, ["log", "-", "--entry", file], as_input(node.typed() for node in lines))
            continue
        for node in lines:
            run(table, ["log", "--entry", file, *words_of(node.typed())])
    assert played
    assert outcome(tmp_path, campaign.today) == outcome(REPOSITORY / folder, campaign.today)


def _is_blank(campaign, file, node):
    logged = next(it.events for it in campaign.log.entries if it.file == file)
    return all(event.blank for event in logged if event.where.line == node.line)


@pytest.mark.parametrize("has_form", [False, True])
@pytest.mark.parametrize("seed", range(8))
def test_the_parts_of_a_round_join_in_any_order(seed, has_form, tmp_path):
    rng = random.Random(seed)
    rolls = [rng.randint(8, 18) for _ in range(4)]
    whole = (
        "recovery: Brann, at: camp, endurance: {}, heal: {{by: Sela, roll: {}, aid: [{{by: Tam, roll: {}}}]}}, "
        "nature: {{by: Kest, roll: {}}}"
    ).format(*rolls)
    typed, logged = (Table(tmp_path / name, "mortal-wounds") for name in ("typed", "logged"))
    for table in (typed, logged):
        table.log(0, "injure: Brann, severity: grievous", "move: Brann, to: camp").on(7)
    typed.log(7, whole)
    parts = ["endurance={0}", "heal={1} heal.by=Sela", "heal.aid.Tam={2}", "nature={3} nature.by=Kest"]
    rng.shuffle(parts)
    if has_form:
        run(logged, "new")
    for part in parts:
        run(logged, f"log Brann {part.format(*rolls)}")
    assert events(logged) == events(typed)
    assert logged.state == typed.state


def test_events_keep_the_order_in_which_they_were_logged_and_not_that_of_their_forms(mortal):
    run(mortal.log(0, "down: [Brann, Sela]").on(1), "new")
    run(mortal, "log Sela by=Tam roll=20")
    run(mortal, "log Brann by=Sela roll=10")
    assert [event["mortal_wounds"] for event in events(mortal)] == ["Sela", "Brann"]


def test_a_blank_that_the_dm_typed_is_filled_though_nothing_was_due(mortal):
    run(mortal.log(0, "mortal_wounds: Brann, by: Sela, roll: , note: Mine"), "log mortal_wounds Brann roll=12")
    assert events(mortal) == [{"mortal_wounds": "Brann", "by": "Sela", "roll": "12", "note": "Mine"}]


def test_a_form_that_cannot_be_filled_keeps_its_note_and_lends_its_figures(mortal):
    mortal.log(0, "down: Brann", "mortal_wounds: Brann, by: Sela, bonus: 3, roll: , note: Mine")
    run(mortal, "log Brann roll=12 note=New")
    _, form, logged = events(mortal)
    assert (form["note"], logged["note"], logged["bonus"]) == ("Mine", "New", "3")


@pytest.mark.parametrize("seed", range(12))
def test_several_weeks_logged_in_any_order_keep_each_check_in_its_week(mortal, seed):
    rng = random.Random(seed)
    mortal.log(0, "injure: Brann, severity: grievous", "move: Brann, to: camp").on(21)
    if seed % 2:
        run(mortal, "new")
    weeks = iter((1, 2, 3))
    for heal_week in rng.sample([0, 0, 0, 1, 2, 3], 6):
        check = f"week={heal_week} heal.by=Sela heal={10 + heal_week}" if heal_week else f"endurance={15 + next(weeks)}"
        run(mortal, f"log Brann {check}")
    (challenge,) = chronicle_of(read(mortal.root, date.fromisoformat(day(21)))).game.people["Brann"].injuries
    rolls = {week: {skill: it.roll.terms[0] for skill, it in made.items()} for week, made in challenge.rounds.items()}
    assert rolls == {week: {"endurance": 15 + week, "heal": 10 + week} for week in (1, 2, 3)}


def test_a_list_of_rolls_may_have_a_gap(tracks):
    tracks.log(0, "injure: Brann, injury: Knee", "rest: extended, nights: 2")
    run(tracks, "log Brann endurance=10,~ heal.by=Sela heal=[,10]")
    wanted = "{recovery: Brann, injury: Knee, endurance: [10, ~], heal: {by: Sela, roll: [~, 10]}}"
    assert events(tracks)[-1] == nodes.parse(wanted).typed()


def test_a_list_may_be_in_brackets_and_may_be_empty(pairs):
    run(with_entry(pairs, ""), "log -", "xp 10 'to=[Brann, Sela]'\namend drop_saves=[]")
    assert meaning(entry(pairs).read_bytes())[0] == [
        {"xp": "10", "to": ["Brann", "Sela"]},
        {"amend": {"drop_saves": []}},
    ]
