"""Pages and `status` when more than one thing is true of a character."""

import re
from datetime import date

import pytest
from icalendar import Calendar

from tests.table import day


@pytest.fixture
def sundays(mortal):
    return mortal.set(game_day="Sunday", fighting_while_wounded="yes")


def calendar(table):
    return {str(event["summary"]): event for event in Calendar.from_ical(table.page("calendar.ics")).events}


def test_one_who_is_injured_and_in_training_has_both_reasons_everywhere(sundays):
    sundays.log(0, "injure: Tam, severity: wounded", "train: Tam, weeks: 4, in: Locks").on(1)
    for address in ("", "characters/tam"):
        words = sundays.words(address)
        assert ("Wounded, training" in words, "Training (Locks) until Sun 1 Nov" in words) == (True, True)
        assert ("Fit on 18 October at the earliest" in words, "Back on" in words) == (True, False)
    assert "Tam: Wounded, training until 1 November" in sundays.run("status").stdout.partition("Cannot play")[2]
    assert calendar(sundays)["Tam: Free to play"]["dtstart"].dt == date(2026, 11, 1)


@pytest.mark.parametrize(("until", "words"), [(f", until: {day(60)}", "Back on 3 December"), ("", "Fit on 18 October")])
def test_a_return_waits_for_the_absence_too(sundays, until, words):
    assert words in sundays.log(0, "injure: Tam, severity: serious", f"away: Tam{until}").words("")


def test_a_wounded_absentee_is_shown_as_away(tracks):
    words = tracks.log(0, "injure: Brann, injury: Knee", f"away: Brann, until: {day(430)}").words("")
    assert ("1 injury, away" in words, "Away until Wed 8 Dec 2027" in words) == (True, True)
    assert "Away until 8 December 2027" in tracks.words(f"sessions/{day(0)}")


def test_the_card_agrees_with_the_headline_on_the_day_of_a_fall(sundays):
    words = sundays.log(0, "mortal_wounds: Kest, by: Sela, roll: 17").words("")
    assert ("All four can play" in words, "Kest Wounded, fighting on" in words) == (True, True)


def test_one_who_fights_on_is_fit_again_and_not_free_again(sundays):
    sundays.log(0, "injure: Kest, severity: wounded", "ruling: Kest, why: Luck, successes: 3")
    assert {"Kest: Fit again"} == {
        name for name in calendar(sundays.log(1, "recovery: Kest, at: town, endurance: 9")) if "Kest" in name
    }


def test_hit_points_that_no_rest_has_restored_are_not_ready(tracks):
    tracks.log(0, "hit: Brann, hp: -2", "hit: Sela, hp: 5").on(70)
    state = "At 0 hp since 4 October, with no rest logged"
    assert (state in tracks.words(""), f"Brann: {state}" in tracks.run("status").stdout) == (True, True)
    assert "At 5 hp since 4 October" in tracks.words("characters/sela")
    assert "hp since" not in tracks.log(70, "rest: extended").on(77).words("")


def test_the_mortal_wounds_roll_waits_for_the_end_of_the_fight(sundays):
    sundays.log(0, "encounter: Pit, unfinished: yes", "down: Brann").on(5)
    assert (sundays.state["due"][0]["overdue"], 'data-relative="due"' in sundays.page("")) == (False, False)
    assert "Due once the fight ends" in sundays.words("")
    assert [sundays.log(7, "encounter: Pit").on(n).state["due"][0]["overdue"] for n in (7, 8)] == [False, True]


def test_the_dying_show_their_failed_saves(tracks):
    tracks.log(0, "encounter: Pit, unfinished: yes", "hit: Brann, hp: -2", *["death_save: Brann, roll: 3"] * 2)
    assert ("2 of 3 death saves failed" in tracks.words(""), "2 failed death saves" in tracks.run("status").stdout) == (
        True,
        True,
    )


@pytest.mark.parametrize("today", [10, 14])
def test_a_round_in_parts_stays_open_until_its_week_ends(mortal, today):
    helpers = "heal: {by: Sela, roll: 9}, nature: {by: Kest, roll: 15}"
    mortal.log(0, "injure: Brann, severity: grievous").log(7, f"recovery: Brann, at: camp, endurance: 14, {helpers}")
    page = mortal.log(10, "recovery: Brann, endurance: 15").on(today).page("characters/brann")
    assert "Heal and Nature still open for week 2" in page
    assert "By 25 October: 47% back" in page  # Four rolls at 85% and one at 90%.
    assert [row["date"] for row in mortal.state["due"]] == [day(21)]
    mortal.run("new", "Sunday")
    form = (mortal.root / f"content/sessions/{day(today)}-sunday.md").read_text()
    assert ("heal: {by: Sela" in form, "nature: {by: Kest" in form, "endurance" in form) == (True, True, False)
    assert "still open" not in mortal.on(15).page("characters/brann")


def test_a_level_raises_each_skill_that_it_does_not_name(mortal):
    mortal.log(0, "level_up: Brann, level: 10, skills: {heal: 2}", "injure: Brann, severity: grievous")
    assert mortal.odds("Brann", "--at", "camp")["survive"] == pytest.approx(0.8201964804)
    assert "Endurance +12, Heal +2, Nature +6" in mortal.words("characters/brann")
    assert "Brann reached level 10 with no new `hp`" in mortal.run("check", "--strict").stdout
    assert "no new `hp`" not in mortal.log(1, "level_up: Brann, level: 10, hp: 80").run("check").stdout


@pytest.mark.parametrize("later", [[], ["treasure: 1"]])
def test_an_edit_that_kills_or_saves_leads_the_report(mortal, later):
    mortal.log(0, "injure: Brann, severity: serious", "ruling: Brann, why: Luck, failures: 2")
    mortal.log(7, "recovery: Brann, at: Hilltop Camp, endurance: 12")
    if later:
        mortal.log(8, *later)
    mortal.run("build")
    for safety, fate in (("unsafe", "dead"), ("camp", "alive")):
        printed = mortal.write({"places/Hilltop Camp.md": f"---\nsafety: {safety}\n---\n"}).run("build").stdout
        assert printed.splitlines()[1] == f"  Brann is now {fate}."
    assert "is now" not in mortal.log(14, "death: Brann").run("build").stdout


def test_a_check_names_its_skill_and_its_bonus_and_the_worst_stage_no_worse(tracks):
    tracks.log(
        0,
        "injure: Brann, injury: Knee",
        "first_aid: Brann, by: Sela, roll: 6",
        "aggravate: Brann, roll: 1",
        "rest: extended",
    )
    words = tracks.on(7).words("characters/brann")
    assert ("to roll now: Endurance or Heal, DC 5" in words, "a stage worse" in words) == (True, False)
    tracks.run("new")
    assert "adds 2 for first aid" in (tracks.root / f"content/sessions/{day(7)}.md").read_text()


@pytest.mark.parametrize("second", ["Knee (2)", "knee 2", "'Knee #2'"])
def test_two_injuries_of_one_file_are_told_apart_by_number(tracks, second):
    events = [*["injure: Brann, injury: Knee"] * 2, "rest: extended"]
    assert "Knee (2): Limping" in tracks.log(0, *events).run("status").stdout
    tracks.log(0, *events, f"recovery: Brann, injury: {second}, endurance: 1")
    assert tracks.injuries("Brann", "stage") == ["Limping", "Lame"]
    assert tracks.log(0, *events, "aggravate: Brann, injury: Knee (3), roll: 1").refuses("Knee (1) and Knee (2)")


def test_an_unfilled_form_is_in_no_list_until_it_has_a_story(mortal):
    mortal.log(0, "injure: Brann, severity: serious").on(7).run("new", "Ambush")
    listings = ("feed.xml", "sessions", "", "calendar.html", f"sessions/{day(0)}", "sitemap.xml")
    assert not any("mbush" in mortal.page(address) for address in listings)
    entry = mortal.root / f"content/sessions/{day(7)}-ambush.md"
    entry.write_text(entry.read_text() + "It rained.")
    assert all("mbush" in mortal.page(address) for address in listings)


def test_the_calendar_feed_keeps_past_games_and_is_never_empty(mortal):
    assert len(Calendar.from_ical(mortal.page("calendar.ics")).subcomponents) == 1
    mortal.set(game_day="Sunday").log(0, "treasure: 1").log(3, "treasure: 1").on(8)
    days = [event["dtstart"].dt.isoformat() for event in Calendar.from_ical(mortal.page("calendar.ics")).events]
    assert days[:2] == [day(0), day(14)]
    assert 'href="webcal://dm.example/fen/calendar.ics"' in mortal.page("")


def test_a_return_that_moves_does_not_reuse_its_id(mortal):
    ids = {calendar(mortal.log(0, f"away: Sela, until: {day(n)}"))["Sela: Free to play"]["uid"] for n in (9, 5)}
    assert len(ids) == 2


def test_the_timelines_axis_has_its_years(mortal):
    labels = re.findall(r'left: [\d.]+%">([^<]*)', mortal.log(0, "away: Sela").on(150).page("timeline.html"))
    assert labels[:3] == ["Nov\n2026", "Dec", "Jan\n2027"]


def test_the_memorial_and_the_ledger_leave_nobody_out(mortal):
    hires = [f"hire: {name}, wage: 2" for name in ("Odo", "Pip", "Wat")]
    mortal.log(0, "treasure: 9", *hires, "pay: Pip, amount: 5", "dismiss: Pip").log(
        7, "death: Odo, cause: Eels", header="title: Weir\n"
    )
    assert "Odo Hireling · fell on 11 October 2026 · Weir Eels." in mortal.words("memorial.html")
    assert re.search("Pip no longer hired 5 gp in advance .* Total owed 4 gp", mortal.words("ledger.html"))


def test_summaries_tags_and_names_that_windows_refuses(mortal):
    mortal.write(
        {"notes/a.md": "---\ntags: [C++, Aux]\n---\nOne.[^1]\n\n[^1]: Aside.", "notes/con.md": "---\ntags: C\n---\n"}
    )
    site = mortal.build()
    assert "Aside" not in site["notes/index.html"]
    assert (sum(name.startswith("tags/c") for name in site), "Tagged C<" in site["tags/c.html"]) == (2, True)
    assert not {"tags/aux.html", "notes/con/index.html"} & site.keys()


def test_a_campaigns_stylesheet_is_never_read_as_a_template(mortal):
    css = "@media print{#q{display:none}} /* {{ </style> */"
    page = mortal.write({"../templates/assets/style.css": css}).page("404.html")
    assert ("@media print{#q{" in page, page.count("</style>")) == (True, 1)
