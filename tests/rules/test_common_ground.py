import pytest

from tests.table import day

FAIL = "death_save: Brann, roll: 9"


def vitals(table):
    return tuple(table["Brann"][key] for key in ("status", "hp", "surges"))


@pytest.mark.parametrize(
    ("healing", "hp", "surges"),
    [
        ("amount: 5", 5, 11),
        ("amount: 99", 32, 11),
        ("hp: 20", 20, 11),
        ("surges: 2", 16, 9),
        ("surges: 1, amount: 13", 13, 10),
    ],
)
def test_healing_counts_up_from_0_and_stops_at_the_maximum(tracks, healing, hp, surges):
    assert vitals(tracks.log(0, "hit: Brann, hp: -9", f"healing: Brann, {healing}")) == ("fit", hp, surges)


@pytest.mark.parametrize(
    ("events", "words"),
    [
        (["hit: Brann"], "exactly one"),
        (["hit: Brann, hp: 3, damage: 3"], "exactly one"),
        (["hit: Brann, hp: 33"], "maximum of 32"),
        (["hit: Brann, from: 33, damage: 3"], "maximum of 32"),
        (["healing: Brann, amount: 3, hp: 9"], "one of"),
        (["healing: Kest, surges: 2"], "1 surge left"),
        (["rest: short, nights: 2"], "no `nights`"),
        ([FAIL], "not dying"),
        (["level_up: Brann, hp: +6"], "not a change"),
        (["hit: Brann, hp: -1", "death_save: Brann, roll: maintained"], "passed or failed"),
        (["hit: Brann, hp: -20", "heroic_effort: Brann, injury: Skull, hp: 9"], "at -20 hp"),
        (["raise: Brann"], "not dead"),
        (["back: Brann"], "neither away nor training"),
        (["retire: Brann", "away: Brann"], "retired"),
        (["away: Brann", "train: Brann, weeks: 1"], "can't train"),
        (["away: Brann, until: 2025-01-01"], "before this entry"),
        (["level_up: Tam, level: 3"], "can't rise"),
        (["level_up: [Tam, tam]"], "named twice"),
        (["safety: camp, now: unsafe"], "not a place"),
    ],
)
def test_impossible_events(tracks, events, words):
    assert tracks.log(0, *events).refuses(words)


def test_three_failed_death_saves_kill_and_healing_does_not_clear_them(tracks):
    assert vitals(tracks.log(0, "hit: Brann, hp: -2", FAIL, FAIL, "death_save: Brann, roll: 20")) == ("fit", 8, 10)
    tracks.log(0, "hit: Brann, hp: -2", FAIL, FAIL, "death_save: Brann, roll: 20", "hit: Brann, damage: 9", FAIL)
    assert tracks["Brann"]["status"] == "dead"


def test_a_20_does_nothing_without_a_surge_and_passed_is_not_a_20(tracks):
    events = ["encounter: x, unfinished: yes", "healing: Kest, surges: 1", "hit: Kest, hp: -2", "hit: Brann, hp: -2"]
    tracks.log(0, *events, "death_save: Kest, roll: 20", "death_save: Brann, roll: passed")
    assert (tracks["Kest"]["hp"], vitals(tracks)) == (-2, ("down", -2, 11))


def test_the_end_of_an_encounter_clears_failures_and_lifts_the_dying_to_0(tracks):
    assert vitals(tracks.log(0, "hit: Brann, hp: -2", FAIL, FAIL, "encounter: Two", "hit: Brann, hp: -2", FAIL)) == (
        "fit",
        0,
        11,
    )


@pytest.mark.parametrize(
    ("between", "status"), [([], "dead"), (["encounter: the THRONE"], "dead"), (["encounter: Other"], "fit")]
)
def test_an_unfinished_encounter_runs_on_past_a_midweek_note(tracks, between, status):
    tracks.log(0, "encounter: The throne, unfinished: yes", "hit: Brann, hp: -2", FAIL, FAIL).log(3, "treasure: 5")
    assert vitals(tracks) == ("down", -2, 11)
    assert tracks.log(7, *between, "hit: Brann, hp: -3", FAIL)["Brann"]["status"] == status


def test_it_ends_with_the_next_entry_that_has_a_hit(tracks):
    tracks.log(0, "encounter: The throne, unfinished: yes", "hit: Brann, hp: -2").log(7, "hit: Brann, damage: 1")
    assert (vitals(tracks), tracks.warnings) == (("fit", 0, 11), "")


def test_last_weeks_hit_points_earn_a_warning(tracks):
    assert (
        tracks.log(0, "hit: Brann, hp: 20").log(7, "hit: Brann, damage: 5").warns("20 hp that Brann had on 4 October")
    )
    assert tracks["Brann"]["hp"] == 15
    assert not tracks.log(7, "hit: Brann, from: 32, damage: 5").warnings


def test_a_rest_can_be_for_some_and_passes_the_dead_by(tracks):
    tracks.log(0, "hit: Brann, hp: 3", "hit: Sela, hp: 3", "death: Kest", "rest: extended, who: Sela")
    assert [tracks[name]["hp"] for name in ("Brann", "Sela")] == [3, 25]
    assert tracks.log(1, "rest: extended")["Kest"]["hp"] == 0


def test_a_level_changes_maximums_not_present_values(tracks):
    brann = tracks.log(0, "level_up: Brann, hp: 38, surges: 12")["Brann"]
    assert [brann[key] for key in ("level", "hp", "max_hp", "surges")] == [2, 32, 38, 11]


def test_raising_leaves_injuries_and_ends_what_was_owed(tracks):
    tracks.log(0, "injure: Brann, injury: Knee", "rest: extended", "away: Brann", "death: Brann", "raise: Brann")
    assert (vitals(tracks), tracks["Brann"]["can_adventure"], tracks.state["due"]) == (("injured", 32, 11), True, [])


def test_surges_need_not_be_counted(tracks):
    tracks.write({"characters/Brann.md": "---\nstart: {hp: 32}\n---\n"})
    assert vitals(tracks.log(0, "hit: Brann, hp: 1", "healing: Brann, surges: 2")) == ("fit", 17, None)


def test_training_takes_real_weeks_and_then_counts(mortal):
    mortal.log(0, "train: Kest, weeks: 2, in: Field surgery, trained: [heal]", "away: Sela, why: Family").on(13)
    assert [(mortal[name]["status"], mortal[name]["until"]) for name in ("Kest", "Sela")] == [
        ("training", day(14)),
        ("away", None),
    ]
    mortal.log(14, "mortal_wounds: Brann, by: Kest, roll: 8", "back: Sela", "retire: Tam")
    assert [mortal[name]["status"] for name in ("Kest", "Brann", "Sela", "Tam")] == ["fit", "injured", "fit", "retired"]


def test_training_cut_short_teaches_nothing(mortal):
    mortal.log(0, "train: Kest, weeks: 2, trained: heal").log(7, "back: Kest")
    assert mortal.log(21, "mortal_wounds: Brann, by: Kest, roll: 8")["Brann"]["status"] == "dead"


def test_until_is_the_latest_hold_or_unknown(mortal):
    holds = ["train: Kest, weeks: 2", f"away: Kest, until: {day(20)}"]
    assert mortal.log(0, *holds)["Kest"]["until"] == day(20)
    assert mortal.log(0, *holds, "injure: Kest, severity: serious")["Kest"]["until"] is None


def test_a_late_joiner_is_nowhere_until_the_day(mortal):
    mortal.write({"characters/Ilse.md": f"---\njoined: {day(7)}\nstart: {{hp: 20}}\n---\n"})
    assert not any("ilse" in text.lower() for text in mortal.build().values())
    assert mortal.on(7)["Ilse"]["status"] == "fit"
    assert mortal.log(0, "away: Ilse").refuses("doesn't join until 11 October 2026")
    assert mortal.on(7).refuses("doesn't join until 11 October 2026")


def test_party_all_is_whoever_could_go_at_any_point(mortal):
    mortal.log(0, "away: Sela", "away: Tam").log(7, "back: Sela", "down: Brann", header="party: all\n")
    assert "Brann , Kest and Sela The story" in mortal.words(f"sessions/{day(7)}")
