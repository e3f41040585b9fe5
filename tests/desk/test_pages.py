"""What each page shows, asks and writes."""

import pytest

from generator.desk import labels
from generator.desk.controls import event_controls, fields_from, leaves
from generator.desk.events import event_values
from generator.reading.content.events import VERBS
from generator.reading.headers.names import Glossary
from generator.rules.features import PRESETS, events_of
from tests.desk.tab import desk_of, entry, events
from tests.table import AILMENTS, Table, day, leaks

FALL = ("mortal_wounds: Brann, by: Sela, roll: 12", "move: Brann, to: Hilltop Camp")


@pytest.fixture
def nursing(mortal):
    week_1 = "recovery: Brann, endurance: 8, heal: {by: Sela, roll: 7, aid: {by: Kest, skill: nature, roll: 9}}"
    return mortal.log(-14, *FALL).log(-7, week_1).on(0)


def test_a_due_roll_has_its_helper_modifier_and_dc_and_says_what_a_number_would_mean(nursing):
    tab = desk_of(nursing)
    card = tab.form("Brann · Week 2")
    assert all(words in tab.words for words in ("DC 10 at Hilltop Camp", "d20+7", "Sela (+6)", "Kest (+6)"))
    assert [card.values[name] for name in ("at", "heal.by", "heal.aid.0.by")] == ["Hilltop Camp", "Sela", "Kest"]
    assert "9 against DC 10 failure" in card.preview(endurance__roll=9)
    assert "3 of 3 failures: dead. Brann dies." in card.preview(endurance__roll=9)
    assert "Brann dies." in card.send("What would it mean?", endurance__roll=9).words
    assert "dies" not in card.preview(endurance__roll=10)
    assert "thrown when you log it" in card.preview(endurance__roll="roll")
    assert entry(nursing) == ""


def test_the_parts_of_a_round_join(nursing):
    tab = desk_of(nursing).form("Week 2").send(endurance__roll=14)
    assert "endurance.roll" not in tab.form("Week 2").names
    tab.form("Week 2").send(heal__roll=9, heal__aid__0__roll=12)
    assert "by: Sela, roll: 9, aid: [{by: Kest, roll: 12, skill: nature}]" in entry(nursing)
    assert (entry(nursing).count("recovery"), nursing.injuries("Brann", "successes")) == (1, [2])


def test_roll_the_rest_keeps_what_was_typed(nursing):
    desk_of(nursing).form("Week 2").send("Roll the rest", endurance__roll=14)
    assert all(words in entry(nursing) for words in ("endurance: 14", "rolled: [heal, heal.aid.Kest]", "+6"))


def test_only_the_oldest_of_several_weeks_has_a_box_for_endurance(mortal):
    tab = desk_of(mortal.log(-21, *FALL).on(0))
    assert ("2 more weeks are owed" in tab.words, "Week 2 of" in tab.words) == (True, False)
    tab.form("Week 1").send(endurance__roll=14).form("Week 2").send(endurance__roll=15)
    tab.form("Week 1").send(heal__by="Sela", heal__roll=16)
    assert events(mortal)[0] == "{recovery: Brann, at: Hilltop Camp, endurance: 14, heal: {by: Sela, roll: 16}}"


def test_two_wounds_of_one_name_have_a_form_each(tracks):
    tab = desk_of(tracks.log(0, "injure: Brann, injury: Knee", "injure: Brann, injury: Knee", "rest: extended"))
    tab.form("Brann · Knee (2)").send(endurance__roll=20)
    assert tracks.injuries("Brann", "stage") == ["Limping", "Stiff"]


def test_who_came(mortal):
    mortal.log(-1, "hire: Odo, wage: 1 gp").on(0)
    tab = desk_of(mortal).form("party").send(party=["Brann", "Odo"])
    assert ("party: [Brann, Odo]" in entry(mortal), tab.form("party").values.getlist("party")) == (
        True,
        ["Brann", "Odo"],
    )
    assert [form.values["near"] for form in tab.go("fight").forms if "number" in form.names] == ["Brann"]


def test_a_name_in_the_party_that_fits_nobody_is_not_dropped(mortal):
    desk_of(mortal.log(0, "treasure: 1", header="party: brann, A guest\n")).form("party").send()
    assert "party: [Brann, A guest]" in entry(mortal)


def test_an_event_that_needs_the_party_points_to_tonight(mortal):
    assert "Tick who came, on Tonight" in desk_of(mortal).event("xp", points=100).words


def test_each_chore_takes_one_tap(plain):
    plain.log(-8, "treasure: 9", "hire: Odo, wage: 2 gp", "supply: rations, add: 8, per_week: 7", "xp: 1000, to: Sela")
    tab = desk_of(plain.on(0)).form("Pay Odo").send().form("Add 7 rations").send().form("Raise Sela").send(hp=30)
    assert events(plain) == ["pay: Odo", "{supply: rations, add: 7}", "{level_up: Sela, level: 2, hp: 30}"]
    assert "Pay Odo" not in tab.words


def test_pasted_lines_are_shown_first_and_only_due_rolls_are_taken(nursing):
    lines = [
        "Cat, today at 19:02",
        "`Brann week=2 endurance=1d20 (12) + 7 = 19`",
        "Brann week=2 endurance=20",
        "treasure 900 to=Brann",
        "ruling Brann why=x cure=yes",
        "Brann heal=3 dc=1",
        "Brann heal=passed",
        "Brann heal=roll",
        "Brann week=1 nature.by=Kest nature=20",
        "Sela endurance=12",
        "entry title=Mine",
    ]
    tab = desk_of(nursing).form("paste").send(lines="\n".join(lines))
    assert ("12 + 7 = 19" in tab.words, tab.words.count("is left out"), entry(nursing)) == (True, 10, "")
    tab.form("paste").send("Log these", lines="Brann endurance=2")
    assert entry(nursing) == ""
    tab.form("paste").send(lines="\n".join(lines)).form("paste").send("Log these")
    assert events(nursing) == ["{recovery: Brann, at: Hilltop Camp, week: 2, endurance: 12+7}"]


@pytest.mark.parametrize(
    ("typed", "button", "hp", "surges"),
    [
        ("7", None, 13, 11),
        (" -7 ", None, 13, 11),
        ("+7", None, 27, 11),
        ("7", "healing", 27, 11),
        ("=25", None, 25, 11),
        ("=3", None, 3, 11),
        ("3", "left", 3, 11),
        ("", "surge", 28, 10),
        ("3", "surge", 31, 10),
    ],
)
def test_the_box_takes_damage_and_healing(plain, typed, button, hp, surges):
    desk_of(plain.log(0, "hit: Brann, hp: 20")).blow("Brann", typed, button)
    assert (plain["Brann"]["hp"], plain["Brann"]["surges"]) == (hp, surges)


@pytest.mark.parametrize("typed", ["", "five", "5+3", "2.5", "--5", "+-5", "=99", "+0"])
def test_a_mistake_in_the_box_stays_in_it(plain, typed):
    tab = desk_of(plain).blow("Brann", typed)
    assert (bool(tab.mistake_at("")), tab.form("blow Brann").values["number"], entry(plain)) == (True, typed, "")


def test_a_second_drop_asks_for_its_save_and_then_for_an_injury_that_fits(pairs):
    tab = desk_of(pairs.write(AILMENTS)).blow("Brann", 35).answer(save=10).blow("Brann", "+5")
    assert "Drops 1 next: save at −2" in tab.words
    assert "At −2, against DC 10. It takes 12 or more." in tab.form("blow Brann").preview(number=6)
    assert "Brann: saving throw at −2" in tab.blow("Brann", 6).words
    assert "not a roll" in tab.answer(save="many").mistake_at("save")
    assert tab.answer(save=11).forms[0].choices.getlist("injury") == ["Arm", "Leg"]
    assert len(events(pairs)) == 2
    assert "Sprained Ankle. -1 speed." in tab.answer(injury="Leg").words
    assert events(pairs)[-1] == "{hit: Brann, damage: 6, save: 11, injury: Leg}"


@pytest.mark.parametrize(("hp", "wounds"), [(17, None), (16, ["Knee"]), (0, ["Ribs"]), (-16, ["Skull"])])
def test_heroic_effort_is_offered_when_it_is_allowed_with_the_wounds_that_fit(tracks, hp, wounds):
    tab = desk_of(tracks).blow("Brann", f"={hp}")
    offered = [form.choices.getlist("injury") for form in tab.forms if "Heroic Effort" in form.text]
    assert offered == ([wounds] if wounds else [])


def test_a_row_has_its_marks_and_what_aggravates_each_wound(tracks):
    words = (
        desk_of(tracks.log(0, "injure: Brann, injury: Knee", "hit: Brann, hp: 0", "death_save: Brann, roll: 4"))
        .go("fight")
        .words
    )
    assert "Brann Down 0 of 32 hp Bloodied at 16 Lethal at −16 Surges 11 of 11 Failed saves 1 of 3" in words
    assert "Knee: Limping. -1 speed. Aggravated by: Running." in words


@pytest.mark.parametrize("opening", [(), ("encounter: The pit, note: Wet",)])
def test_a_fight_that_stops_goes_on_next_time_and_the_time_after(pairs, opening):
    pairs.log(0, "treasure: 1", *opening, "hit: Brann, hp: -1, save: 15", "death_save: Brann, roll: 2")
    for n in (7, 14):
        desk_of(pairs).blow("Sela", 1).form("stop").send()
        words = desk_of(pairs.on(n)).go("fight").words
        assert "Failed saves 1 of 3 Drops 1" in words
    assert "Failed saves 1" not in desk_of(pairs).go("fight").form("rest short").send().words


@pytest.mark.parametrize("rules", PRESETS)
def test_every_verb_has_a_form_that_can_give_each_of_its_fields(tmp_path, rules):
    tab = desk_of(Table(tmp_path, rules))
    for verb, kind in events_of(PRESETS[rules]).items():
        assert (f'/.desk/events/{verb}"' in tab.go("events").html) != kind.is_another_spelling
        form = tab.go(f"events/{verb}").form(f"event {verb}")
        assert {control.name for control in leaves(event_controls(kind))} <= form.names
        assert "needs a value" in form.send().words
    assert not (tmp_path / "content/sessions").exists()


def test_every_verb_has_words_for_what_it_means():
    assert [verb for verb in VERBS if not labels.verb_meaning(verb)] == ["stabilize"]


def test_a_forms_values_give_back_the_event():
    kind = events_of(PRESETS["mortal-wounds"])["recovery"]
    heal = {"by": "Sela", "roll": "9", "aid": [{"by": "A", "roll": "3"}, {"by": "B", "roll": "4", "skill": "arcana"}]}
    values = event_values(kind, {"recovery": "Brann", "heal": heal})
    assert fields_from(event_controls(kind), values, Glossary()) == {"who": "Brann", "heal": heal}


def test_generated_forms_write_lists_mappings_and_text(mortal):
    mortal.write({"characters/Odo.md": "---\nname: Odo, the Bold\nstart: {hp: 9}\n---\n"})
    tab = desk_of(mortal).event("level_up", who=["Brann", "Odo, the Bold"], skills__heal=3, trained="heal, stealth")
    tab.event("amend", changes__results__grievous=6, changes__drop_saves="0, -1")
    tab.event("loot", name="<i>Axe</i>: #1", note="%%CANARY%% Cold", dm="CANARY")
    assert (mortal["Odo, the Bold"]["level"], events(mortal)[1]) == (
        2,
        "amend: {results: {grievous: 6}, drop_saves: [0, -1]}",
    )
    assert "<i>" not in tab.html
    assert leaks(mortal.build()) == []


def test_forms_offer_the_campaigns_own_names_and_no_hidden_one(tracks):
    tracks.write({"characters/Canary.md": "---\nsecret: yes\nstart: {hp: 9}\n---\n"})
    tab = desk_of(tracks.log(0, "loot: Frost Axe", "quest: The Mill", "death: Tam", "hire: Odo, wage: 1"))

    def choices(verb, name):
        return tab.go(f"events/{verb}").form(f"event {verb}").choices.getlist(name)

    assert (choices("give", "name"), choices("quest", "name")) == (["Frost Axe"], ["The Mill"])
    assert choices("move", "who") == ["Brann", "Kest", "Sela", "all", "party"]
    assert choices("raise", "who") == ["", "Brann", "Kest", "Sela", "Odo", "Tam"]
    assert ("Reedham" in choices("move", "to"), "Knee" in choices("injure", "injury")) == (True, True)


@pytest.mark.parametrize(
    ("verb", "typed", "control", "words"),
    [
        ("treasure", {"amount": "lots"}, "amount", "money"),
        ("hire", {"name": "Odo"}, "wage", "needs a value"),
        ("hit", {"who": "Brann", "hp": "99"}, "hp", "maximum"),
        ("healing", {"who": "Kest", "surges": "2"}, "surges", "1 surge left"),
        ("recovery", {"who": "Brann", "heal__by": "Sela", "heal__roll": "x"}, "heal.roll", "roll"),
        ("recovery", {"who": "Brann", "heal__roll": "9"}, "heal", "who rolled"),
        ("amend", {"changes__fatal_failures": "0"}, "changes.fatal_failures", "1"),
    ],
)
def test_a_mistake_is_shown_beside_its_field(mortal, verb, typed, control, words):
    tab = desk_of(mortal).event(verb, **typed)
    assert words in tab.mistake_at(control)
    assert all(tab.form(f"event {verb}").values[key.replace("__", ".")] == value for key, value in typed.items())


def test_a_recruit_gets_a_sheet_once_and_can_fight(mortal):
    tab = desk_of(mortal)
    assert "taken" in tab.go("recruit").form("recruit").send(name="brann").mistake_at("name")
    assert "whole number" in tab.form("recruit").send(name="Grub", hp="x").mistake_at("hp")
    form = tab.form("recruit")
    form.send(hp=20, skills__heal=6)
    assert "done once" in form.send(hp=20, skills__heal=6).words
    assert "15 of 20" in tab.blow("Grub", 5).words


def test_the_odds_under_another_plan_are_the_commands(nursing):
    tab = desk_of(nursing)
    present = nursing.run("odds", "Brann", "--heal", "Sela", "--aid", "heal:Kest:nature").stdout.splitlines()[0]
    other = nursing.run("odds", "Brann", "--at", "town", "--nature", "Kest").stdout.splitlines()[0]
    assert present != other
    assert present in tab.go("odds").words
    assert other in tab.go("odds?who=Brann&at=town&heal=&nature=Kest").words
    assert "Nobody makes the Heal check" in tab.go("odds?who=Brann&aid.heal=Kest").words


def test_the_chat_post_is_the_commands_and_heeds_never_publish(nursing):
    tab = desk_of(nursing)
    assert " ".join(nursing.run("status", "--chat").stdout.split()) in tab.go("chat").words
    nursing.set(never_publish="[Sela]")
    assert ("never publish" in tab.go("chat").words, "<textarea" in tab.html) == (True, False)


def test_beside_a_hidden_entry_the_desk_asks_which_is_meant(mortal):
    tab = desk_of(mortal.log(-1, "death: Tam").on(0).write({f"sessions/{day(0)}.md": "---\nsecret: yes\n---\nCANARY"}))
    assert ("Which entry" in tab.words, tab.forms) == (True, [])
    hidden = f"?entry=content/sessions/{day(0)}.md"
    assert "don't count" in tab.go(f"events/treasure{hidden}").form("event treasure").send(amount=1).mistake_at("")
    assert "No roll is due" not in tab.go(hidden).words
    assert "dies" not in tab.form("Make its events count").send().words
    tab.go(f"fight{hidden}").form("blow Brann").send(number=5)
    tab.go(f"fight?entry=content/sessions/{day(0)}-rolls.md").form("blow Sela").send(number=5).form("blow Sela").send(
        number=5
    )
    assert (mortal["Brann"]["hp"], mortal["Sela"]["hp"], leaks(mortal.build())) == (27, 15, [])


@pytest.mark.parametrize("named", ["content/campaign.yml", "../outside.md", "content/characters/Brann.md", "%00"])
def test_only_an_entry_can_be_named(mortal, named):
    tab = desk_of(mortal).go(f"entry?entry={named}")
    assert ("is no entry" in tab.words, tab.forms) == (True, [])


def test_first_aid_says_that_it_ends_the_fight_and_is_not_offered_beside_the_dying(tracks):
    tab = desk_of(tracks.log(0, "hit: Brann, hp: 5", "heroic_effort: Brann, injury: Knee")).go("fight")
    assert "This ends the fight." in tab.form("First aid").preview(by="Sela", roll=12)
    assert "First aid" not in tab.blow("Kest", 27).words
    preview = tab.go("events/first_aid").form("event first_aid").preview(who="Brann", by="Sela", roll=12)
    assert "Kest is left at 0 hp, and is no longer dying." in preview


def test_a_phrase_that_is_never_published_is_refused_where_it_is_typed(mortal):
    tab = desk_of(mortal.set(never_publish="[Lord Vole]"))
    assert "never publish" in tab.event("treasure", **{"amount": 5, "for": "Lord Vole's purse"}).mistake_at("for")
    assert "never publish" in tab.go("recruit").form("recruit").send(name="Lord Vole").mistake_at("name")
    assert "never publish" in tab.go("entry").form("entry").send(story="They met lord vole.").mistake_at("story")
    tab.form("entry").send(story="They met %%Lord Vole%%.", dm="Lord Vole").event("treasure", amount=5, dm="Lord Vole")
    assert (len(events(mortal)), "index.html" in mortal.build()) == (1, True)


def test_a_line_for_a_track_that_is_pasted_twice_counts_once(tracks):
    tab = desk_of(tracks.log(0, "injure: Brann, injury: Knee", "rest: extended, nights: 3"))
    line = "Brann injury=Knee endurance=1+7"
    tab.form("paste").send(lines=line).form("paste").send("Log these")
    assert "in the entry already" in tab.form("paste").send(lines=line).words


def test_a_table_of_dcs_can_be_typed_as_the_manual_has_it(mortal):
    desk_of(mortal).event("amend", changes__dc_table="{1: [5, 10, 15], 4: [7, 12, 17]}")
    assert events(mortal) == ["amend: {dc_table: {1: [5, 10, 15], 4: [7, 12, 17]}}"]


def test_undo_names_only_the_part_of_a_round_that_it_takes_out(nursing):
    tab = desk_of(nursing).form("Week 2").send(heal__roll=14).form("Week 2").send(endurance__roll=15)
    assert "Taken out: Recovery: Brann, endurance 15." in tab.form("Undo").send().words
