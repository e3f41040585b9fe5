"""Whatever shape a header has, only the event's own lines change, and undoing gives every byte back."""

import random
import re

import pytest

from generator.problems import Refusal
from generator.reading.headers.frontmatter import split
from generator.writing.splice import lines_of, meaning, stripped, with_event, with_event_replaced, with_key
from generator.writing.undo import Write, is_undone, undone
from tests.table import leaks
from tests.writing.headers import AWKWARD, random_entry
from tests.writing.lines import entry, events, files, refused, run, tended, with_entry

FORMS = [
    ["- recovery: Brann", "  at: Hilltop Camp", "  endurance:", "  heal: {by: Sela, roll: }"],
    ["- recovery: Brann  # mine", "  endurance:   # d20+7", "  note: |", "    # He groans"],
    ["-", "  recovery: Brann", "  dm: 'Keep #this'"],
    ["- {recovery: Brann, endurance: , heal: {by: Sela, roll: }}  # mine"],
]


def only_adds(before, after):
    """Whether every byte is still there, in its order, but for a word that stood for no events."""
    rest = iter(after)
    return all(byte in rest for byte in re.sub(rb'events: (~|null|"")', b"events:", before))


def line_ends(data):
    return set(re.findall(rb"\r\n|\r|\n", data))


def every_entry(count):
    for seed in range(count):
        rng = random.Random(seed)
        yield rng, random_entry(rng)


def test_adding_an_event_changes_nothing_else_and_can_be_undone():
    for rng, first in every_entry(250):
        texts = [first]
        for _ in range(3):
            event = {"treasure": "5"} | rng.choice([{}, {"for": rng.choice(AWKWARD)}])
            before = texts[-1]
            after = with_event(before, event)
            old, keys = meaning(before)
            assert stripped(list(meaning(after))) == stripped([[*old, event], keys]), before
            assert meaning(after)[0][-1] == event
            assert only_adds(before, after), before
            assert line_ends(after) == (line_ends(before) or {b"\n"})
            if not re.search(rb'events:[^\r\n]*[\[~"n]|\[\{', before):
                kept = iter(lines_of(after.removeprefix(b"\xef\xbb\xbf")))
                assert all(line in kept for line in lines_of(before.removeprefix(b"\xef\xbb\xbf"))), before
            texts.append(after)
        while len(texts) > 1:
            after = texts.pop()
            write = Write.between("x.md", texts[-1], after)
            assert not is_undone(write, after)
            assert undone(write, after) == texts[-1], after
            assert is_undone(write, texts[-1])


def test_setting_a_key_changes_nothing_else_and_can_be_undone():
    for rng, before in every_entry(250):
        key = rng.choice(["title", "party", "tags", "aliases", "place"])
        value = rng.choice([rng.choice(AWKWARD), rng.sample(AWKWARD, 2)])
        after = with_key(before, key, value)
        old, keys = meaning(before)
        assert stripped(list(meaning(after))) == stripped([old, keys | {key: value}]), before
        assert split(after).body == split(before).body
        assert all(after.count(it) >= before.count(it) for it in (b"# so far", b"# a comment", b"# - treasure"))
        assert key in keys or only_adds(before, after)
        assert undone(Write.between("x.md", before, after), after) == before


def test_replacing_an_event_leaves_the_others_and_every_comment():
    for rng, before in every_entry(250):
        old, keys = meaning(before)
        if not old:
            continue
        index = rng.randrange(len(old))
        old[index] = {"spend": "1", "for": rng.choice(AWKWARD)}
        after = with_event_replaced(before, index, old[index])
        assert stripped(list(meaning(after))) == stripped([old, keys]), before
        assert all(after.count(it) == before.count(it) for it in (b"# why", b"# between", b"# a comment", b"# last"))
        assert undone(Write.between("x.md", before, after), after) == before


def test_undoing_keeps_what_was_typed_since():
    def edited(data):
        data = data.replace(b"The Pit", b"The Deep Pit").replace(b"rain: yes", b"rain: no")
        return data.replace(b"# a comment", b"# another").replace(b"Toll", b"Tolls") + b"\nMore of the story.\n"

    for _, before in every_entry(250):
        if before.endswith(b"\r"):
            continue  # The new line end would become a part of the last.
        after = with_event(before, {"spend": "1"})
        assert undone(Write.between("x.md", before, after), edited(after)) == edited(before), before


@pytest.mark.parametrize("change", [rb"\1spend: 2\2", rb"\1spend: 1\2\3  for: Mine\2", rb"\1spend: 1  # mine\2"])
def test_undoing_refuses_lines_that_have_changed(change):
    count = 0
    for _, before in every_entry(200):
        after = with_event(before, {"spend": "1"})
        if found := re.search(rb"( *)- spend: 1(\r\n?|\n)", after):
            count += 1
            line = change.replace(rb"\1", found[1] + b"- ").replace(rb"\2", found[2]).replace(rb"\3", found[1])
            with pytest.raises(Refusal, match="have changed since"):
                undone(Write.between("x.md", before, after), after.replace(found[0], line))
    assert count > 100


@pytest.mark.parametrize("seed", range(21))
def test_the_commands_on_any_header(mortal, seed):
    rng = random.Random(seed)
    form = rng.choice(FORMS) if seed % 3 else ()
    with_entry(tended(mortal), random_entry(rng, form))
    lines = ["Brann endurance=14", "Brann heal=15", "entry party=Sela,Kest", "treasure 3"]
    rng.shuffle(lines)
    texts = []
    for line in lines:
        texts.append(entry(mortal).read_bytes())
        run(mortal, f"log {line}")
    written = entry(mortal).read_bytes()
    assert mortal.injuries("Brann", "successes") == [4]
    assert sum("recovery" in event for event in events(mortal)) == 1
    for words in (b"# mine", b"# d20+7", b"# He groans", b"Keep #this", b"# a comment", b"# no comment", b"# why"):
        assert written.count(words) == texts[0].count(words)
    for text in reversed(texts):
        run(mortal, "log --undo")
        assert entry(mortal).read_bytes() == text


def test_awkward_text_reads_back_as_typed_and_secrets_still_hide(plain):
    for text in AWKWARD:
        run(plain, ["log", "treasure", "1", f"for={text}", f"note={text}"])
    assert events(plain) == [{"treasure": "1", "for": text, "note": text} for text in AWKWARD]
    run(plain, ["log", "entry", "title=The Pit %% CANARY %%", "dm=CANARY"])
    run(plain, ["log", "encounter", "Eels %% CANARY %%", "dm=CANARY: a, b", "note=Seen\n> [!secret]\n> CANARY"])
    site = plain.build()
    assert not leaks(site)
    assert any("Toll #3" in text for text in site.values())


@pytest.mark.parametrize("name", ["-the pit", "--the end", "-5"])
def test_a_value_that_opens_with_a_hyphen_is_no_option(plain, name):
    run(plain, ["log", "encounter", name])
    assert events(plain) == [{"encounter": name}]


@pytest.mark.parametrize("text", ['+++\ntitle = "x"\n+++\n', '{"title": "x"}\nStory\n', '---\n{"title": "x"}\n---\n'])
@pytest.mark.parametrize("line", ["treasure 5", "entry party=Brann"])
def test_toml_and_json_are_refused(plain, text, line):
    assert "TOML or JSON" in refused(with_entry(plain, text), f"log {line}")


def test_an_event_in_brackets_is_told_alone_and_can_be_joined(mortal):
    with_entry(tended(mortal), "---\nevents: [{treasure: 5}]\n---\n")
    assert "5 gp" not in run(mortal, "log Brann endurance=14")
    run(mortal, "log Brann heal=9")
    assert len(events(mortal)) == 2


@pytest.mark.parametrize("before", [None, "Story.\n", "---\ntitle: x\n---\n", "---\nevents: ~\n---\n"])
def test_undo_leaves_an_event_that_was_typed_below_the_first(plain, before):
    if before:
        with_entry(plain, before)
    run(plain, "log treasure 5")
    with_entry(plain, entry(plain).read_text().replace("5\n---", "5\n  - treasure: 7\n---"))
    run(plain, "log --undo")
    assert events(plain) == [{"treasure": "7"}]


def test_undo_passes_over_a_write_that_was_taken_out_by_hand(plain):
    run(plain, "log treasure 5")
    run(plain, "log treasure 7")
    with_entry(plain, entry(plain).read_text().replace("  - treasure: 7\n", "").replace("Session 1", "The Pit"))
    assert "no longer in" in refused(plain, "log --undo")
    run(plain, "log --undo")
    assert events(plain) == []


@pytest.mark.parametrize("text", [b"---\nevents: [\n---\n", b"---\ntitle: caf\xe9\n---\n"])
def test_undo_points_to_a_header_that_cannot_be_read(plain, text):
    run(plain, "log treasure 5")
    assert re.match(r"content/sessions/2026-10-04.md:\d: error", refused(with_entry(plain, text), "log --undo"))


def test_undo_and_dry_run_show_whole_events(mortal):
    run(tended(mortal), "new")
    form = "| - {recovery: Brann, at: Hilltop Camp, endurance: , heal: {by: Sela, roll: }, nature: {by: , roll: }}\n"
    filled = "| - {recovery: Brann, at: Hilltop Camp, endurance: 14}\n"
    before = files(mortal)
    assert f"{filled}In place of:\n{form}" in run(mortal, "log Brann endurance=14 --dry-run")
    assert files(mortal) == before
    run(mortal, "log Brann endurance=14")
    assert run(mortal, "log --undo --dry-run").endswith(f"{filled}And this would come back:\n{form}")
    assert run(mortal, "log --undo") == f"Took out of content/sessions/2026-10-18.md:\n{filled}Put back:\n{form}"
    assert files(mortal) == before


def test_a_key_that_is_replaced_is_shown(plain):
    with_entry(plain, "---\nDM: The miller lies\n---\n")
    assert "  dm: New\n  In place of dm: The miller lies" in run(plain, "log entry dm=New")
    assert "Put back:\n| dm: The miller lies" in run(plain, "log --undo")
