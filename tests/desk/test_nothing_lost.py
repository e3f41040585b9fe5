"""Each way in which something could be lost or doubled."""

import threading
from datetime import timedelta

import pytest

from generator.desk import workspace
from generator.reading.content.settings import Settings
from generator.writing.draft import Draft
from tests.desk.tab import desk_of, entry, events
from tests.table import DAY_0, day

HIT = "{hit: Brann, damage: 5}"


def test_a_double_tap_logs_once(mortal):
    form = desk_of(mortal).go("fight").form("blow Brann")
    form.send(number=5)
    assert "sent twice, and done once" in form.send(number=5).words
    assert events(mortal) == [HIT]


def test_taps_that_arrive_together_log_once(mortal):
    form = desk_of(mortal).go("fight").form("blow Brann")
    taps = [threading.Thread(target=form.send, kwargs={"number": 5}) for _ in range(6)]
    for tap in taps:
        tap.start()
    for tap in taps:
        tap.join()
    assert events(mortal) == [HIT]


def test_the_same_hit_twice_on_purpose_is_two_hits(mortal):
    desk_of(mortal).blow("Brann", 5).form("blow Brann").send(number=5)
    assert events(mortal) == [HIT, HIT]


def test_a_reload_shows_the_outcome_again_and_logs_nothing(mortal):
    assert "27 of 32 hp" in desk_of(mortal).blow("Brann", 5).reload().reload().words
    assert events(mortal) == [HIT]


def test_back_to_a_form_with_another_number_asks_first(mortal):
    form = desk_of(mortal).go("fight").form("blow Brann")
    form.send(number=5)
    tab = form.send(number=7)
    assert ("Nothing was written" in tab.words, events(mortal)) == (True, [HIT])
    tab.form("blow Brann").send()
    assert events(mortal) == [HIT, "{hit: Brann, damage: 7}"]


def test_back_to_a_question_that_was_answered_does_not_ask_again(pairs):
    tab = desk_of(pairs).blow("Brann", 35)
    address, question = tab.address, tab.forms[0]
    question.send(save=15)
    assert "Not logged yet" not in tab.go(address).words
    question.send(save=15)
    question.send(save=16)
    assert events(pairs) == ["{hit: Brann, damage: 35, save: 15}"]


def test_a_second_tab_is_told_that_the_log_has_changed_and_keeps_what_was_typed(mortal):
    first = desk_of(mortal.log(-7, "mortal_wounds: Brann, by: Sela, roll: 12", "move: Brann, to: camp").on(0))
    second = first.another().go()
    first.form("Week 1").send(endurance__roll=14)
    second.form("Week 1").send(endurance__roll=14)
    assert "Nothing was written" in second.words
    assert len(events(mortal)) == 1
    assert "14" in second.words.partition("This was not logged")[2][:120]


def test_a_stale_answer_is_asked_again_on_its_present_terms(pairs):
    tab = desk_of(pairs).blow("Brann", 35)
    pairs.run("log", "amend", "drop_saves=-1,-2")
    tab.answer(save=12)
    assert ("Nothing was written" in tab.words, "saving throw at −1" in tab.words) == (True, True)
    tab.answer()
    assert events(pairs)[1:] == ["{hit: Brann, damage: 35, save: 12}"]


def test_an_answer_that_is_no_longer_wanted_is_listed_and_not_logged(pairs):
    tab = desk_of(pairs).blow("Brann", 35)
    pairs.run("log", "hit", "Brann", "damage=34", "save=15")
    tab.answer(save=12)
    assert ("Damage 35" in tab.words, "Saving throw 12" in tab.words, len(events(pairs))) == (True, True, 1)


def test_a_change_to_another_entry_makes_a_form_stale(plain):
    form = desk_of(plain.log(-1, "treasure: 1").on(0)).go("fight").form("blow Brann")
    plain.log(-1, "hit: Brann, damage: 20").on(0)
    assert ("Nothing was written" in form.send(number=5).words, events(plain)) == (True, [])


def test_a_story_saved_in_an_editor_is_kept_and_makes_no_form_stale(mortal):
    form = desk_of(mortal.log(0, "treasure: 1")).go("fight").form("blow Brann")
    mortal.write({f"sessions/{day(0)}.md": entry(mortal) + "More, from the editor.\n", "notes/New.md": "New"})
    form.send(number=5)
    assert (events(mortal)[-1], entry(mortal).endswith("The story.\nMore, from the editor.\n")) == (HIT, True)


def test_a_save_in_an_editor_at_the_very_moment_of_writing_is_kept(mortal, monkeypatch):
    form = desk_of(mortal.log(0, "treasure: 1")).go("fight").form("blow Brann")
    save = Draft.save

    def after_the_editor(draft):
        monkeypatch.setattr(Draft, "save", save)
        mortal.write({f"sessions/{day(0)}.md": entry(mortal) + "Late.\n"})
        save(draft)

    monkeypatch.setattr(Draft, "save", after_the_editor)
    form.send(number=5)
    assert (events(mortal), entry(mortal).endswith("Late.\n")) == (["{treasure: 1}", HIT], True)


def test_an_error_elsewhere_writes_nothing_and_keeps_what_was_typed(mortal):
    form = desk_of(mortal).go("events/treasure").form("event treasure")
    mortal.log(-1, "down: Bran").on(0)
    tab = form.send(amount="5 gp", note="A long note")
    assert (f"{day(-1)}.md:3" in tab.words, events(mortal)) == (True, [])
    mortal.log(-1, "treasure: 1").on(0)
    tab.reload().form("event treasure").send()
    assert events(mortal) == ["{treasure: 5 gp, note: A long note}"]


def test_a_campaign_that_is_broken_from_the_start_says_where(mortal):
    tab = desk_of(mortal.log(0, "down: Bran"))
    assert (tab.status, 'Did you mean "Brann"?' in tab.words) == (503, True)


@pytest.fixture
def clock(monkeypatch):
    """Hours from the midnight at which day 0 begins."""
    hours = [20]
    monkeypatch.setattr(Settings, "today", lambda _, grace=timedelta(): DAY_0 + (timedelta(hours=hours[0]) - grace))
    monkeypatch.setattr(workspace, "now", lambda: hours[0] * 3600)
    return hours


def test_a_fight_goes_on_past_midnight_and_past_the_small_hours(pairs, clock):
    tab = desk_of(pairs, runs_by_the_clock=True)
    clock[0] = 23.9
    tab.blow("Brann", 35).answer(save=15)
    for hour in (24.1, 26, 27.5, 28.9, 29.1, 30):
        form = tab.form("blow Sela")
        clock[0] = hour
        pairs.write({f"notes/{hour}.md": "A new file has everything read again."})
        form.send(number=1)
    assert (len(events(pairs, 0)), entry(pairs, 1)) == (7, "")
    assert "next: save at −2" in tab.words


def test_a_page_left_open_overnight_asks_before_it_starts_another_entry(mortal, clock):
    tab = desk_of(mortal, runs_by_the_clock=True).blow("Brann", 5)
    clock[0] = 34
    assert "Nothing was written" in tab.form("blow Brann").send(number=3).words
    tab.form("blow Brann").send()
    assert (events(mortal, 0), events(mortal, 1)) == ([HIT], ["{hit: Brann, damage: 3}"])


def test_the_night_is_over_once_a_command_has_started_the_next_days_entry(mortal, clock):
    clock[0] = 28.9
    tab = desk_of(mortal, runs_by_the_clock=True).blow("Brann", 5)
    clock[0] = 29.5
    mortal.log(1, "treasure: 1")
    tab.blow("Sela", 1)
    assert (len(events(mortal, 0)), len(events(mortal, 1))) == (1, 2)


def test_a_story_begun_at_night_is_saved_to_that_nights_entry(mortal, clock):
    form = desk_of(mortal.log(0, "treasure: 1"), runs_by_the_clock=True).go("entry").form("entry")
    clock[0] = 34
    form.send(story="Written slowly.")
    assert (entry(mortal, 0).endswith("---\nWritten slowly.\n"), entry(mortal, 1)) == (True, "")


def test_a_story_that_conflicts_is_not_overwritten_and_both_are_shown(mortal):
    form = desk_of(mortal.log(0, "treasure: 1")).go("entry").form("entry")
    theirs = entry(mortal).replace("The story.", "From the editor.")
    mortal.write({f"sessions/{day(0)}.md": theirs})
    tab = form.send(story="From the desk.", title="Mine")
    assert "changed in the file" in tab.mistake_at("story")
    assert ("From the editor." in tab.words, tab.form("entry").values["story"]) == (True, "From the desk.")
    tab.form("entry").send()
    assert entry(mortal) == theirs
    form = tab.form("entry")
    mortal.write({f"sessions/{day(0)}.md": theirs + "And more.\n"})
    form.send(mark=form.choices["mark"])
    assert entry(mortal) == theirs + "And more.\n"
    tab.form("entry").send(mark=tab.form("entry").choices["mark"])
    assert entry(mortal).endswith("---\nFrom the desk.\n")


def test_only_what_was_changed_at_the_desk_is_written(mortal):
    form = (
        desk_of(mortal.log(0, "treasure: 1", header="tags:\n  - fen\ndm: |\n  Two\n  lines\n"))
        .go("entry")
        .form("entry")
    )
    theirs = entry(mortal).replace("The story.", "From the editor.")
    mortal.write({f"sessions/{day(0)}.md": theirs})
    form.send(title="Mine")
    assert entry(mortal) == theirs.replace("events:", "title: Mine\nevents:")


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("old", ["", "\n", "\nOld.", "\n\nOld.\n"])
def test_a_story_keeps_the_header_its_line_ends_and_its_bom(mortal, line_end, old):
    header = "\ufeff---\ntitle:   Odd  # spacing\n---"
    mortal.write({f"sessions/{day(0)}.md": (header + old).replace("\n", line_end)})
    desk_of(mortal).go("entry").form("entry").send(story="    Code\r\n\r\n</textarea> é")
    gap = "\n" if old.startswith("\n\n") else ""
    assert entry(mortal) == f"{header}\n{gap}    Code\n\n</textarea> é\n".replace("\n", line_end)


@pytest.mark.parametrize(
    ("story", "why"),
    [
        ("An %% open secret", "%%"),
        ("- hit: Brann\n  damage: 5", "never count"),
        ("x" * 2_200_000, "2 MB"),
    ],
    ids=["secret", "event", "long"],
)
def test_a_faulty_story_is_refused_and_stays_on_the_screen(mortal, story, why):
    before = entry(mortal.log(0, "treasure: 1"))
    tab = desk_of(mortal).go("entry").form("entry").send(story=story)
    assert why in tab.mistake_at("story")
    assert (entry(mortal), tab.form("entry").values["story"]) == (before, story.replace("\n", "\r\n"))


def test_the_desk_neither_publishes_a_hidden_entry_nor_hides_its_events(mortal):
    tab = desk_of(mortal.log(0, "treasure: 1"))
    assert "no longer count" in tab.go("entry").form("entry").send(tags="secret").words
    tab.form("entry").send(tags="secret", replay="yes")
    assert "would publish" in tab.form("entry").send(tags="fen").words
    assert ("tags: secret" in entry(mortal), mortal.state["company"]["treasury_cp"]) == (True, 100)


def test_undo_takes_out_one_write_however_often_it_is_tapped(mortal):
    tab = desk_of(mortal).blow("Brann", 5).blow("Brann", 5)
    undo = tab.form("Undo")
    undo.send()
    undo.send()
    assert events(mortal) == [HIT]
    assert "Taken out: Hit: Brann, damage 5" in tab.go("entry").form("undo").send().words
    assert entry(mortal) == ""


def test_undo_refuses_if_something_else_has_been_logged_since(mortal):
    undo = desk_of(mortal).blow("Brann", 5).form("Undo")
    mortal.run("log", "hit", "Brann", "damage=5")
    assert "nothing was undone" in undo.send().words
    assert events(mortal) == [HIT, HIT]


def test_the_command_undoes_the_desks_write_and_leaves_its_story(mortal):
    tab = desk_of(mortal).blow("Brann", 5)
    tab.go("entry").form("entry").send(story="Kept.")
    mortal.run("log", "--undo")
    assert (events(mortal), entry(mortal).endswith("Kept.\n")) == ([], True)
    assert "32 of 32" in tab.go("fight").words


def test_a_die_is_thrown_once_however_often_its_button_is_tapped(pairs):
    pairs.set(drop_saves="[-20]")
    question = desk_of(pairs).blow("Brann", 35).forms[0]
    thrown = {question.send("Roll").forms[0].values["save"] for _ in range(8)}
    assert (len(thrown), events(pairs)) == (1, [])
    question.tab.answer(injury="Leg")
    assert events(pairs) == [f"{{hit: Brann, damage: 35, save: {thrown.pop()}, injury: Leg, rolled: [save]}}"]


def test_a_throw_that_the_dm_types_over_is_not_said_to_be_thrown(mortal):
    tab = desk_of(mortal.log(-7, "mortal_wounds: Brann, by: Sela, roll: 12").on(0))
    tab.form("Week 1").send("endurance.roll")
    assert tab.form("Week 1").values["endurance.roll"].endswith("+7")
    tab.form("Week 1").send(at="camp", endurance__roll=19)
    assert events(mortal) == ["{recovery: Brann, at: camp, endurance: 19}"]
