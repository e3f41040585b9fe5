"""The chat post: the news, and what each player owes."""

from tests.table import CAST, day

CARE = "heal: {by: Sela, roll: 9, aid: {by: Tam, skill: religion, roll: 12}}"


def post(table):
    return table.run("status", "--chat").stdout


def section(table, heading):
    lines = post(table).partition(f"**{heading}")[2].partition("\n**")[0].splitlines()[1:]
    return [line.removeprefix("- ") for line in lines]


def news(table):
    return section(table, "What happened")


def rolls(table):
    return section(table, "Rolls due")


def played_by(table, **players):
    sheets = {f"characters/{name}.md": player for name, player in players.items()}
    return table.write({file: CAST[file].replace("---", f"---\nplayer: {it}", 1) for file, it in sheets.items()})


def nursed(table):
    played_by(table, Brann="Cat", Sela="Bo").set(game_day="Sunday").log(0, "injure: Brann, severity: grievous")
    return table.log(7, f"recovery: Brann, at: camp, endurance: 14, {CARE}")


def test_the_post_leads_with_the_weightiest_news(mortal):
    falls = (
        "down: Tam",
        "down: Brann",
        "mortal_wounds: Brann, by: Sela, roll: 12",
        "mortal_wounds: Tam, by: Kest, roll: 3",
    )
    mortal.log(0, "treasure: 5 gp", "level_up: Sela", "level_up: Kest", *falls)
    assert post(mortal).startswith("**What happened on 4 October**\n")
    assert news(mortal) == ["Tam died.", "Brann was seriously wounded.", "Sela and Kest reached level 2."]


def test_a_death_that_was_struck_out_is_no_news(mortal):
    ruling = "ruling: Tam, alive: yes, why: A slip"
    assert news(mortal.log(0, "death: Tam", ruling, "treasure: 5 gp")) == ["The company gained 5 gp."]
    assert news(mortal.log(0, "death: Tam").log(1, ruling)) == ["Tam lived after all, by the DM's ruling."]


def test_nor_is_a_death_that_was_cheated(tracks):
    tracks.log(0, "hit: Brann, damage: 60", "heroic_effort: Brann, injury: Skull")
    assert news(tracks) == ["Brann cheated death.", "Brann suffered Skull."]


def test_a_days_entries_count_together_and_a_blank_form_is_not_the_latest(mortal):
    hidden = "---\ntitle: CANARY\nsecret: yes\nreplay: yes\nevents:\n- {%s}\n---\nCANARY\n"
    death = "death: Tam, cause: 'A fall %%CANARY%%', dm: CANARY"
    mortal.log(0, "level_up: Kest").log(1, "injure: Brann, severity: serious")
    mortal.write({f"sessions/{day(1)} CANARY.md": hidden % death}).on(8).run("new")
    mortal.write({f"sessions/{day(7)} CANARY.md": hidden % "recovery: Brann, endurance: "})
    assert news(mortal) == ["Tam died.", "Brann was seriously wounded."]
    assert "canary" not in post(mortal).lower()


def test_a_later_story_makes_the_news_old(mortal):
    mortal.log(0, "death: Tam").write({f"sessions/{day(7)}.md": "We talked."})
    assert "What happened" not in post(mortal.on(7))


def test_recoveries_are_news(tracks):
    tracks.log(0, "injure: Brann, injury: Knee", "injure: Kest, injury: Knee", "rest: extended")
    tracks.log(1, "recovery: Brann, endurance: 30", "ruling: Kest, cure: yes, why: Luck")
    assert news(tracks) == ["Kest recovered from Knee.", "Brann saw Knee change to Stiff."]


def test_each_player_is_told_what_they_owe_once(mortal):
    assert rolls(nursed(mortal)) == [
        "Bo: Sela's Heal for Brann, d20+6 against DC 10 in a camp.",
        "Cat: Brann's Endurance, d20+7 against DC 10 in a camp.",
        "Tam's aid to Heal for Brann, d20 plus Religion against DC 10.",
    ]


def test_a_part_logged_week_has_only_what_is_left(mortal):
    nursed(mortal).log(10, "recovery: Brann, endurance: 14, heal: {aid: {by: Tam, roll: 4}}")
    assert rolls(mortal) == ["Bo: Sela's Heal for Brann, d20+6 against DC 10 in a camp."]


def test_overdue_weeks_share_a_line(mortal):
    weeks = "Weeks 2 to 5 are owed, and the first was due on 18 October."
    assert rolls(nursed(mortal).on(33))[1] == f"Cat: Brann's Endurance, d20+7 against DC 10 in a camp. {weeks}"
    assert len(rolls(mortal)) == 3


def test_a_hireling_and_an_examiner_have_no_player(mortal):
    mortal.log(0, "hire: Odo, wage: 1", "injure: Brann, severity: grievous")
    mortal.log(7, "recovery: Brann, at: camp, endurance: 14, heal: {by: Odo, roll: 12}", "down: Kest")
    assert rolls(mortal)[0].startswith("Somebody must examine Kest. The Mortal Wounds roll for Kest, the bare d20")
    assert "Odo's Heal for Brann, d20 plus Heal against DC 10 in a camp. It is due on 18 October." in rolls(mortal)


def test_the_news_and_the_rolls_are_cut_last(mortal):
    quests = (f"quest: {'Long ' * 20}{n}" for n in range(40))
    whole = rolls(nursed(mortal))
    mortal.log(8, "death: Kest", *quests)
    assert (news(mortal), rolls(mortal)) == (["Kest died."], whole)
    assert "more" in post(mortal)
    assert len(post(mortal)) <= 2000
