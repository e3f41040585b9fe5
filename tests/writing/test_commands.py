"""`log`, `recruit` and `new` by example, with their errors, help and completion."""

import re
import shlex
from datetime import datetime

import pytest
from click.testing import CliRunner

from generator.cli import main
from generator.reading.content import settings
from generator.rules.features import PRESETS, events_of
from generator.writing import verbs
from generator.writing.line import words_in
from tests.reading.fields.samples import table_for
from tests.table import day, leaks
from tests.writing.lines import entry, events, files, invoke, refused, run, tended, with_entry

OF_A_FILE = re.compile(
    r"YAML|mapping|braces|hyphen before|\.md:\d|[Ll]ine \d|`\w+: |\{\w+: |in \[|[Rr]emove this event"
)


def test_a_fall_starts_an_entry_with_no_forms_or_hints(mortal):
    printed = run(mortal, "log mortal_wounds Brann by=Sela roll=14")
    assert all(words in printed for words in ("Started", "14 + 2", "Seriously wounded", "Owed next:", "Endurance"))
    assert entry(mortal).read_text() == (
        "---\ntitle: Session 1\ndate: 2026-10-04\nsession: 1\n"
        "events:\n  - {mortal_wounds: Brann, by: Sela, roll: 14}\n---\n\n"
    )


@pytest.mark.parametrize("verb", ["", "recovery"])
@pytest.mark.parametrize("has_form", [False, True])
def test_a_due_roll_takes_its_place_and_helper_from_the_form(mortal, verb, has_form):
    tended(mortal)
    if has_form:
        run(mortal, "new")
    assert "Sela's Heal for Brann" in run(mortal, f"log {verb} Brann endurance=14")
    run(mortal, f"log {verb} Brann heal=9")
    heal = {"by": "Sela", "roll": "9"}
    assert events(mortal) == [{"recovery": "Brann", "at": "Hilltop Camp", "endurance": "14", "heal": heal}]
    assert mortal.injuries("Brann", "successes", "failures") == [(3, 1)]
    assert "# Week" not in entry(mortal).read_text()


def test_every_other_byte_stays(mortal):
    text = "\ufeff---\r\ntitle:  Pit # x\r\nevents:\r\n    # chest\r\n    - treasure: 5 gp\r\n%s\r\ntag: a\r\n---\r\n"
    run(with_entry(mortal, text % ""), ["log", "treasure", "1,200 gp", "for=Toll: #3, {paid}"])
    assert entry(mortal).read_bytes().decode() == text % '    - {treasure: "1,200 gp", for: "Toll: #3, {paid}"}\r\n'
    assert mortal.state["company"]["treasury_cp"] == 120500


def test_a_list_takes_commas_unless_the_whole_is_a_name(mortal):
    mortal.write({"characters/Odo, the Bold.md": "---\nstart: {hp: 9}\n---\n"})
    run(with_entry(mortal, "We went in.\n"), "log -", "xp 300 to=Brann,Sela\nxp 5 to='Odo, the Bold'")
    assert [mortal[name]["xp"] for name in ("Brann", "Sela", "Kest", "Odo, the Bold")] == [300, 300, 0, 5]
    assert entry(mortal).read_text().endswith("---\nWe went in.\n")


def test_aid_and_the_entrys_own_keys(mortal):
    tended(mortal)
    for line in ("Brann endurance.aid.Kest=12", "Brann endurance=9", "entry party=Sela,Kest", "xp 100"):
        run(mortal, f"log {line}")
    assert mortal.injuries("Brann", "successes", "failures") == [(3, 0)]
    assert (mortal["Brann"]["xp"], mortal["Kest"]["xp"]) == (0, 100)


def test_amend_takes_only_fields_and_changes_the_verbs(mortal):
    run(mortal, "log -", "amend results.grievous=6\namend rules=none\nhit Brann hp=0\ndeath_save Brann roll=3")
    assert events(mortal)[0] == {"amend": {"results": {"grievous": "6"}}}


def test_the_last_encounter_is_still_open(plain):
    run(plain, "log hit Brann hp=-3")
    run(plain, "log death_save Brann roll=3")
    assert re.search(r"2 of 3|[Ss]econd", run(plain, "log death_save Brann roll=4"))


def test_a_deciding_check_waits_for_endurance(mortal):
    mortal.log(0, "injure: Brann, severity: wounded", "ruling: Brann, why: Near, successes: 3, failures: 2").on(2)
    assert "Endurance counts first" in refused(mortal, "log Brann at=camp heal.by=Sela heal.roll=15")
    run(mortal, "log Brann at=camp heal.by=Sela heal.roll=15 endurance=2")
    assert mortal["Brann"]["status"] == "dead"


def test_several_rolls_that_fit_are_listed(tracks):
    tracks.log(0, "injure: Brann, injury: Knee", "injure: Brann, injury: Skull", "rest: extended")
    printed = refused(tracks, "log Brann endurance=14")
    assert "injury=Knee" in printed and "injury=Skull" in printed
    run(tracks, "log Brann endurance=14 injury=Skull")


def test_several_lines_are_all_or_none_and_one_undo(mortal):
    assert "line 3, raise Brann: Brann is not dead" in refused(mortal, "log -", "treasure 5\nspend 1\nraise Brann\n")
    run(mortal, "log -", "\ufeff# tonight\r\n\r\ntreasure 5\r\n`bloodied log spend 1 for=“K'thara's toll”`\r\n")
    assert events(mortal) == [{"treasure": "5"}, {"spend": "1", "for": "K'thara's toll"}]
    assert "its file is gone too" in run(mortal, "log --undo")
    assert not entry(mortal).exists()


def test_lines_that_are_not_utf_8(mortal):
    assert refused(mortal, "log -", "treasure 5".encode("utf-16")).startswith("error: the input is not UTF-8")


def test_undo_takes_nothing_that_was_typed_or_that_is_needed(mortal):
    assert "nothing to undo" in refused(mortal.log(0, "treasure: 5"), "log --undo")
    run(mortal, "log loot Axe")
    assert "Nothing was undone" in refused(mortal.log(1, "give: Axe, to: Brann"), "log --undo")


@pytest.mark.parametrize(("hour", "n"), [(1, 0), (4, 0), (5, 1)])
def test_the_small_hours_belong_to_the_evening_before(mortal, monkeypatch, hour, n):
    class Clock(datetime):
        @classmethod
        def now(cls, tz=None):
            return datetime(2026, 10, 5, hour, 30, tzinfo=tz)

    monkeypatch.setattr(settings, "datetime", Clock)
    for words in (["log", "treasure", "5"], ["recruit", "Grub"]):
        assert CliRunner().invoke(main, ["-C", str(mortal.root), *words]).exit_code == 0
    assert events(mortal.on(n)) == [{"treasure": "5"}]
    assert day(n) in (mortal.root / "content/characters/Grub.md").read_text()


def test_the_last_of_todays_entries_is_used(mortal):
    mortal.write({f"sessions/{day(0)}-{name}.md": f"---\nsession: {n}\n---\nx\n" for name, n in (("a", 2), ("b", 1))})
    assert f"Added to content/sessions/{day(0)}-a.md" in run(mortal, "log treasure 5")


def test_an_older_entry_can_be_named_but_not_made_to_break_a_later_one(mortal):
    tended(mortal)
    run(mortal, f"log treasure 5 --entry {day(0)}.md")
    assert events(mortal.on(0))[-1] == {"treasure": "5"}
    assert f"content/sessions/{day(7)}.md:3: error" in refused(mortal.on(14), f"log death Brann --entry {day(0)}.md")
    assert f'Did you mean "{day(7)}.md"' in refused(mortal, "log treasure 5 --entry 2026-10-11.m")


def test_a_hidden_entry_is_never_guessed_at(mortal):
    with_entry(mortal, "---\ndraft: yes\n---\nCANARY\n")
    printed = refused(mortal, "log treasure 5")
    assert "--entry content/sessions/2026-10-04-rolls.md starts an entry" in printed
    assert "publishes all its events" in printed
    assert "replay=yes" in refused(mortal, f"log treasure 5 --entry {day(0)}.md")
    run(mortal, f"log entry replay=yes --entry {day(0)}.md")
    run(mortal, f"log treasure 5 --entry {day(0)}.md")
    run(mortal, "log treasure 2 --entry content/sessions/2026-10-04-rolls.md")
    assert mortal.state["company"]["treasury_cp"] == 700
    assert not leaks(mortal.build())


@pytest.mark.parametrize("name", ["2026-12-01.md", "Prologue.md"])
@pytest.mark.parametrize("header", ["", "---\ndraft: yes\nreplay: yes\n---\n"])
def test_an_entry_that_is_not_yet_played_takes_no_events(mortal, name, header):
    mortal.write({f"sessions/{name}": f"{header}Story.\n"})
    assert "no date, or one still to come" in refused(mortal, f"log treasure 5 --entry {name}")


def test_new_files_are_published_where_unflagged_ones_hide(plain):
    plain.set(unflagged="hide")
    run(plain, "recruit Grub hp=20")
    run(plain, "log xp 5 to=Grub")
    assert plain["Grub"]["xp"] == 5


@pytest.mark.parametrize("key", ["played", "Played On"])
def test_the_date_goes_under_the_campaigns_own_key(plain, key):
    run(plain.set(date_key=key).on(1), "log treasure 5")
    run(plain, f"log entry date={day(0)}")
    assert re.findall(r"(?i)(played.*|date): (.*)", entry(plain).read_text()) in (
        [(key, day(0))],
        [(key.lower().replace(" ", "_"), day(0))],
    )


def test_recruit(mortal):
    run(mortal, "recruit Grub class=Wizard player=Cat hp=20 skills.heal=6 trained=heal")
    assert "8 + 2" in run(mortal, "log mortal_wounds Brann by=Grub roll=8")
    assert (mortal["Grub"]["max_hp"], mortal["Brann"]["status"]) == (20, "injured")
    assert "joined: 2026-10-04" in (mortal.root / "content/characters/Grub.md").read_text()
    run(mortal, ["recruit", 'Odo "Eel": the 2nd %% CANARY %%', "hp=9"])
    assert not leaks(mortal.build())


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("brann hp=20", "Brann is taken"),
        ("Grub aliases=Sela", "Sela is taken"),
        ("Hidden hp=20", "is taken"),
        ("hp=20", "no name"),
        ("../", "no name"),
        ("Grub hp=lots", "whole number"),
        ("Grub hitpoints=3", "no field"),
        ("Grub skills=heal", "skills.endurance=N"),
        ("Grub skills.heal=1 skills.Heal=2", "given twice"),
        ("Grub trained='heal checks'", "comma"),
        ("Grub joined=soon", "date"),
    ],
)
def test_recruit_refuses(mortal, line, says):
    printed = refused(mortal.write({"characters/Hidden.md": "---\nsecret: yes\n---\n"}), f"recruit {line}")
    assert says in printed
    assert not OF_A_FILE.search(printed)


@pytest.mark.parametrize("way", ["pasted", "piped", "uncommented"])
def test_the_chores_of_new_work(plain, way):
    hire = """hire: "Odo, K'thara's $on", wage: 1 gp a week"""
    plain.log(0, "treasure: 99", hire, "supply: lamp oil, add: 3, per_week: 2", "xp: 1000, to: Brann").on(7)
    commands = [line for line in run(plain, "new").splitlines() if "bloodied log" in line]
    assert len(commands) == 3
    if way == "pasted":
        for command in commands:
            run(plain, shlex.split(command)[1:])
    elif way == "piped":
        run(plain, "log -", "\n".join(commands))
    else:
        with_entry(plain, re.sub(r"# (- \{(pay|supply|level_up):)", r"\1", entry(plain).read_text()))
    company = plain.state["company"]
    assert (company["treasury_cp"], company["supplies"], plain["Brann"]["level"]) == (9800, {"lamp oil": 3}, 2)


@pytest.mark.parametrize("rules", PRESETS)
def test_wrong_input_is_explained_in_the_terms_of_the_command_line(rules, tmp_path):
    table = table_for(tmp_path, rules)
    before = files(table)
    earlier = list(PRESETS.values())[: list(PRESETS).index(rules)]
    refusals = 0
    for kind in events_of(PRESETS[rules]).values():
        if any(kind in events_of(preset).values() for preset in earlier):
            continue
        usage = words_in(verbs.usage(kind))
        lines = [usage, usage[:1], usage[:2], [kind.verb, "zzz", *usage[2:]], [*usage, "stray"], [*usage, "dm=yes"]]
        for key, field_type in verbs.line_fields(kind).items():
            others = [typed for typed in usage if not typed.startswith(f"{key}=")]
            if key not in ("note", "dm", "rolled"):
                lines += [[*others, f"{key}={value}"] for value in ("zzz", ",")]
                lines.append([*others, *words_in(verbs.example(key, field_type))])
        for words in lines:
            result = invoke(table, ["log", *words, "--dry-run"])
            if result.exit_code:
                refusals += 1
                assert re.match(r"error: .+\n  \S", result.output), (words, result.output)
                assert not OF_A_FILE.search(result.output), (words, result.output)
    assert refusals > 5
    assert files(table) == before


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("mortal_wounds Brann by=Sella roll=14", 'Did you mean "Sela"'),
        ("tresure 5", 'Did you mean "treasure"'),
        ("death_save Brann roll=3", "rules have no `death_save`"),
        ("treasure 5 gp", '"gp" belongs to no field'),
        ("treasure 5 for=", "has no value"),
        ("treasure 5 for=a for=b", "given twice"),
        ("treasure 5 for.x=a", "has no part"),
        ("treasure 5 --dry", "No such option"),
        ("Sela endurance=3", "no roll due"),
        ("Brann", "no roll"),
        ("Brann heal.aid=3", "heal.aid.NAME=3"),
        ("Brann endurance.by=Sela endurance=3", "endurance.aid.NAME"),
        ("xp 5", "log entry party="),
        ("Brann injury=roll endurance=3", "Give the name of the injury"),
        ("entry date=soon", "not a whole date"),
        ("entry", "needs a field"),
        ("entry events=x", "no field"),
        ("entry title=%%", "never closed"),
    ],
)
def test_a_mistake(mortal, line, says):
    printed = refused(tended(mortal), f"log {line}")
    assert says in printed
    assert not OF_A_FILE.search(printed)


def test_no_error_names_a_line_that_was_never_saved(mortal):
    assert "by the event that you are logging" in refused(mortal, "log -", "death Tam\ndown Tam")
    mortal.log(0, "death: Tam")
    assert f"{day(0)}.md:3\n" in refused(mortal, "log -", "entry title=Pit\ndown Tam")
    printed = refused(mortal.log(0, "treasure: 1", header="party: [Bran]\n"), "log xp 5")
    assert "log entry party=" in printed
    assert "line 5" not in printed


@pytest.mark.parametrize("rules", PRESETS)
def test_help_follows_the_rules_in_force(rules, tmp_path):
    table = table_for(tmp_path, rules)
    listed = re.findall(r"(?m)^  (\w+) ", run(table, "log --help").partition("The verbs under")[2])
    assert listed == [*sorted(events_of(PRESETS[rules]).keys() - {"stabilize"}), "entry"]
    assert ("save=" in run(table, "log hit -h")) == (rules in ("wound-track", "minor-major"))
    assert "party=" in run(table, "log entry --help")
    assert "no verb" in refused(table, "log zzz --help")


def completed(table, shell, words):
    """What a shell is offered for the last of its words, which each shell parts in its own way."""
    line = f"bloodied -C {table.root} {words}"
    position = len(line.split(" ")) - 1
    env = {"_BLOODIED_COMPLETE": f"{shell}_complete", "COMP_WORDS": line, "COMP_CWORD": str(position)}
    lines = CliRunner().invoke(main, [], env=env, prog_name="bloodied", catch_exceptions=False).stdout.splitlines()
    return [line.removeprefix("plain,") for line in lines if line] if shell == "bash" else lines[1::3]


@pytest.mark.parametrize(
    ("shell", "words", "offered"),
    [
        ("bash", "log mor", ["mortal_wounds"]),
        ("zsh", "log Br", ["Brann"]),
        ("bash", "log mortal_wounds Br", ["Brann"]),
        ("zsh", "log mortal_wounds Brann b", ["by=", "bonus="]),
        ("zsh", "log mortal_wounds Brann by=Se", ["by=Sela"]),
        ("bash", "log mortal_wounds Brann by = Se", ["Sela"]),
        ("bash", "log mortal_wounds Brann by =", ["Brann", "Kest", "Sela", "Tam"]),
        ("bash", "log mortal_wounds Brann by = Sela ro", ["roll="]),
        ("bash", "log Brann at = Hi", ["Hilltop\\ Camp"]),
        ("zsh", "log Brann at=Hi", ["at=Hilltop Camp"]),
        ("zsh", "log Brann heal.aid.T", ["heal.aid.Tam="]),
        ("zsh", "log xp 5 to=Brann,S", ["to=Brann,Sela"]),
        ("zsh", "log amend results.g", ["results.grievous="]),
        ("zsh", "log entry par", ["party="]),
        ("bash", "roll K", ["Kest"]),
        ("zsh", "recruit Grub skills.h", ["skills.heal="]),
    ],
)
def test_completion(mortal, shell, words, offered):
    assert completed(mortal, shell, words) == offered


def test_a_check_after_a_rest_is_never_a_part_of_the_one_before_it(tracks):
    tracks.log(0, "injure: Brann, injury: Knee", "rest: extended")
    for line in ("recovery Brann heal.by=Sela heal=5", "rest extended nights=2", "Brann endurance=7"):
        run(tracks, f"log {line}")
    assert [("heal" in event, "endurance" in event) for event in events(tracks)[2::2]] == [(True, False), (False, True)]


def test_logging_into_an_older_entry_says_what_that_changes_in_the_newest(mortal):
    mortal.log(0, "injure: Brann, severity: serious")
    mortal.log(7, "recovery: Brann, at: camp, endurance: 14")
    printed = run(mortal, f"log amend dc_table.1=5,15,20 --entry {day(0)}.md")
    assert "11 October, Brann's Endurance check: success is now failure" in printed


def test_the_chat_post_asks_for_what_is_left_of_a_round_on_its_last_day(mortal):
    run(tended(mortal), "log Brann endurance=14")
    post = run(mortal, "status --chat")
    assert "Sela's Heal for Brann, d20+6 against DC 10" in post
    assert "Endurance" not in post


@pytest.mark.parametrize(
    ("header", "field"),
    [
        ("date: 2026-01-05\ntags: [secret]", "tags=fen"),
        ("date: 2026-01-05\ntitle: DM notes", "title=Fen"),
        ("date: 2099-01-05", "date=2026-01-05"),
    ],
)
def test_a_key_never_publishes_an_entry_that_the_players_cannot_see(mortal, header, field):
    mortal.write({"sessions/Plans.md": f"---\n{header}\n---\nCANARY\n"})
    assert "would publish its story" in refused(mortal, f"log entry {field} --entry content/sessions/Plans.md")


@pytest.mark.parametrize("field", ["tags=secret", "date=2026-11-10", "'title=DM notes'"])
def test_a_key_never_takes_an_entrys_events_out_of_the_replay_unasked(mortal, field):
    run(mortal, "log death Kest")
    assert "would no longer count" in refused(mortal, f"log entry {field}")
    assert "now hidden from the players" in run(mortal, "log entry tags=secret replay=yes")
    assert mortal["Kest"]["status"] == "dead"


@pytest.mark.parametrize("order", ["EHEH", "EEHH", "HHEE", "HEEH"])
def test_a_tracks_checks_pair_up_in_whatever_order_the_players_send_them(tracks, order):
    tracks.log(0, "injure: Brann, injury: Knee", "rest: extended, nights: 2")
    lines = {"E": "Brann injury=Knee endurance=1+5", "H": "Brann injury=Knee heal.by=Sela heal=1+5"}
    run(tracks, "log -", "\n".join(lines[letter] for letter in order))
    assert [("heal" in event, "endurance" in event) for event in events(tracks)[2:]] == [(True, True)] * 2


def test_parts_with_a_note_each_join_and_keep_both(mortal):
    run(tended(mortal), "log Brann heal=9 note=First")
    assert "success" in run(mortal, "log Brann heal.aid.Kest=15 note=Second")
    assert [event["note"].split() for event in events(mortal)] == [["First", "Second"]]
    assert "already has a Heal check" in refused(mortal, "log Brann heal=12")


def test_nobody_is_recruited_under_the_name_of_a_folders_own_page(mortal):
    assert "no name for a character" in refused(mortal, "recruit index hp=3")


def test_the_chat_post_tells_one_persons_news_in_order_and_nothing_is_overdue_on_its_day(mortal):
    mortal.log(0, "injure: Brann, severity: grievous")
    heal = "recovery: Brann, at: camp, heal: {by: Sela, roll: 12}"
    assert "overdue since 18 October" not in run(mortal.log(7, heal).on(14), "status --chat")
    post = run(mortal.log(14, "ruling: Brann, why: x, cure: yes", "injure: Brann, severity: serious"), "status --chat")
    assert post.index("recovered") < post.index("seriously wounded")


def test_a_due_roll_can_be_the_first_event_of_a_hidden_entry(mortal):
    mortal.log(0, "down: Brann").on(1).write({"sessions/2026-10-05.md": "---\nsecret: yes\nreplay: yes\n---\n"})
    mortal.run("log", "Brann", "by=Sela", "roll=20", "--entry", "2026-10-05.md")
    assert mortal["Brann"]["hp"] == 1
