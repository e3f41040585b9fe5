"""init, new, check and status."""

import re
import sys
from datetime import date, datetime
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest
import yaml
from click.testing import CliRunner

from generator import terminal
from generator.cli import main
from generator.reading.content import settings
from generator.reading.read import read
from generator.rules.features import PRESETS
from tests.table import REPOSITORY, day, sheet


def bloodied(*words):
    return CliRunner().invoke(main, list(map(str, words)), catch_exceptions=False)


@pytest.mark.parametrize("rules", PRESETS)
def test_a_new_campaign_and_its_first_entry_build_strictly(tmp_path, rules):
    root = tmp_path / "the fen: part #2"
    for words in (
        ["init", root, "--rules", rules],
        ["-C", root, "new", "A toll:", "#3"],
        ["-C", root, "build", "--strict"],
    ):
        assert bloodied(*words).exit_code == 0
    campaign = read(root)
    assert (campaign.settings.title, campaign.entries[0].title) == ("The Fen: Part #2", "A toll: #3")
    assert campaign.settings.timezone
    names = {affliction.name for affliction in campaign.catalogue}
    if rules in ("5e", "old-school"):
        assert {"Exhaustion", campaign.log.rules.fall_table} <= names
    else:
        assert {"Marsh Fever", "Lost Eye"} <= names
    if rules == "wound-track":
        severities = [it.severity for it in campaign.catalogue if it.kind == "track" and it.severity]
        assert sorted(severities) == sorted(["moderate", "significant", "severe"] * 3)
    if rules == "minor-major":
        assert sorted(it.number.first for it in campaign.catalogue if it.number) == list(range(1, 13))


def test_init_never_overwrites(tmp_path):
    (tmp_path / ".gitignore").write_text("mine")
    assert "Kept your own" in bloodied("init", tmp_path).stdout
    assert bloodied("init", tmp_path).exit_code == 1
    assert (tmp_path / ".gitignore").read_text() == "mine"


def test_the_campaign_is_the_nearest_one_above(mortal, monkeypatch, tmp_path):
    monkeypatch.chdir(mortal.root / "content/places")
    assert bloodied("status").exit_code == 0
    monkeypatch.chdir(tmp_path)
    assert "bloodied init" in bloodied("status").stderr
    assert bloodied("status", "--today", "soon").exit_code == 2


def test_new_writes_a_form_for_each_due_round_with_last_weeks_helpers(mortal):
    mortal.write({"characters/Sela.md": sheet(25, 7, "heal: 6").replace("start", "name: 'Sela, the Knife'\nstart")})
    mortal.log(0, "injure: Brann, severity: grievous")
    helpers = "heal: {by: Sela, roll: 9, aid: {by: Tam, skill: religion, roll: 12}}"
    mortal.log(7, f"recovery: Brann, at: Hilltop Camp, endurance: 14, {helpers}", "down: Kest", header="session: 6.5\n")
    before = mortal.on(21).state
    mortal.run("new")
    path = mortal.root / f"content/sessions/{day(21)}.md"
    text = path.read_text()
    assert re.findall(r"# (Week \d).*(DC 10 at Hilltop Camp)", text) == [
        (f"Week {n}", "DC 10 at Hilltop Camp") for n in (2, 3)
    ]
    assert ("session: 7\n" in text, "mortal_wounds: Kest" in text) == (True, True)
    mortal.run("check", "--strict")
    assert mortal.state == before
    path.write_text(
        text.replace("endurance:", "endurance: 12")
        .replace('Knife", roll: ', 'Knife", roll: 8')
        .replace("religion, roll: ", "religion, roll: 10")
    )
    assert mortal.injuries("Brann", "successes", "failures") == [(6, 0)]
    assert "already there" in mortal.run("new", status=1).stderr
    assert "endurance: 12" in path.read_text()


def test_new_writes_one_form_for_a_run_of_nights(tracks):
    tracks.set(date_key="played").log(0, "injure: Brann, injury: Knee", "rest: extended, nights: 14").on(7).run("new")
    path = tracks.root / f"content/sessions/{day(7)}.md"
    assert ("DC 5 to maintain, DC 10 to improve" in path.read_text(), f"played: {day(7)}" in path.read_text()) == (
        True,
        True,
    )
    assert (path.read_text().count("- recovery:"), "Up to 14 checks" in path.read_text()) == (1, True)
    path.write_text(path.read_text().replace("endurance:", "endurance: [12, 7, 12, 3]"))
    assert tracks["Brann"]["status"] == "fit"


@pytest.mark.parametrize(("utc_hour", "name"), [(8, day(0)), (9, day(1))])
def test_before_five_in_the_morning_new_writes_yesterdays_entry(mortal, monkeypatch, utc_hour, name):
    class Clock:
        now = datetime(2026, 10, 5, utc_hour, 30, tzinfo=ZoneInfo("UTC")).astimezone

    monkeypatch.setattr(settings, "datetime", Clock)
    assert name in bloodied("-C", mortal.set(timezone="America/New_York").root, "new").stdout


def test_check_tells_the_newest_rolls_and_writes_nothing(mortal):
    output = mortal.log(0, "mortal_wounds: Brann, by: Sela, roll: 9").run("check").stdout
    assert "Mortal Wounds (Sela): 9 + 2 trained examiner = 11, grievously wounded" in output
    assert not mortal.site.exists()


def test_strict_fails_on_a_warning_and_writes_nothing(mortal):
    assert "--strict" in mortal.log(0, "spend: 1").run("build", "--strict", status=1).stderr
    assert not mortal.site.exists()


def test_a_build_says_when_an_edit_changed_an_earlier_outcome(mortal):
    mortal.log(0, "injure: Brann, severity: serious").log(
        7, "recovery: Brann, at: Hilltop Camp, heal: {by: Sela, roll: 12}"
    )
    assert "changed" not in mortal.log(9, "treasure: 1").run("build").stdout
    mortal.write({"places/Hilltop Camp.md": "---\nsafety: unsafe\n---\n"})
    assert "11 October, Brann's Heal check: success is now failure" in mortal.run("build").stdout
    assert "changed" not in mortal.run("build").stdout


def test_an_injury_that_is_named_ready_is_still_told(mortal):
    mortal.log(0, "injure: Brann, injury: Ready, lasts: until cured, effect: Twitchy")
    assert "Brann: Ready (Twitchy)" in mortal.run("status").stdout


def test_status_leads_with_who_can_play_and_its_json_is_the_sites(mortal):
    events = [
        "injure: Brann, severity: serious",
        "move: Brann, to: camp",
        "hire: Odo, wage: 1",
        "supply: oil, add: 9, per_week: 3",
    ]
    output = mortal.set(game_day="Sunday").log(0, *events).on(8).run("status").stdout
    order = (
        "^Three can play.*Brann: Seriously wounded.*overdue since 11 October \\(DC 10.*Odo: 1 gp owed.*oil, 25 October"
    )
    assert re.search(order, output, re.S)
    assert "state.json" + mortal.run("status", "--json").stdout == mortal.build()["state.json"]


def test_chat_fits_discord_and_pings_nobody(mortal):
    mortal.write(
        {
            f"characters/{n}.md": f"---\nname: '@everyone <@&{n}> **🐉{'x' * n}'\nstart: {{hp: 9}}\n---\n"
            for n in range(60)
        }
    )
    chat = mortal.log(0, "injure: all, severity: serious").run("status", "--chat").stdout
    assert 1500 < len(chat.encode("utf-16-le")) // 2 <= 2000
    assert ("everyone" in chat, "Rolls due" in chat, "more" in chat) == (True, True, True)
    assert not re.search(r"@[\w&!]", chat)


def test_progress_shows_only_on_a_terminal(monkeypatch, capsys):
    for tty, shown in ((False, False), (True, True)):
        monkeypatch.setattr(sys.stderr, "isatty", lambda tty=tty: tty)
        with monkeypatch.context() as patch:
            patch.setattr(terminal.time, "monotonic", iter(range(99)).__next__)
            with terminal.progress() as show:
                show("Drawing pages", 3, 9)
        assert ("Drawing pages 3 of 9" in capsys.readouterr().err) == shown


def test_the_pre_commit_hook_is_a_command_that_fails_on_errors(mortal):
    (hook,) = yaml.safe_load((REPOSITORY / ".pre-commit-hooks.yaml").read_text())
    assert "Bran" in mortal.log(0, "down: Bran").run(*hook["entry"].split()[1:], status=1).stderr


def fill_in(table, name, *replacements):
    path = table.root / f"content/sessions/{name}.md"
    text = path.read_text()
    for old, new in replacements:
        assert old in text
        text = text.replace(old, new, 1)
    path.write_text(text)


def test_a_form_replays_after_the_entry_of_the_same_day_that_made_it_due(mortal):
    mortal.log(0, "down: Brann").run("new", "Evening")
    assert (
        "replay after"
        in mortal.write({f"sessions/{day(0)} z.md": "---\nevents: {down: Kest}\n---\n"})
        .run("new", "Dawn", status=1)
        .stderr
    )
    fill_in(mortal, f"{day(0)}-evening", ("by:", "by: Sela"), ("roll:", "roll: 19"))
    assert mortal["Brann"]["status"] == "fit"


def test_the_old_challenges_round_comes_before_a_second_examination(mortal):
    mortal.log(0, "injure: Brann, severity: wounded").log(7, "down: Brann").on(8).run("new")
    blanks = [("at:", "at: camp"), ("endurance:", "endurance: 3"), ("by:\n    roll:", "by: Sela\n    roll: 12")]
    fill_in(mortal, day(8), *blanks)
    assert mortal.injuries("Brann", "severity", "failures") == [("serious", 0)]


def test_a_form_names_the_present_form_of_its_injury(pairs):
    injuries = (f"injure: Brann, injury: Leg, severity: {severity}" for severity in ("major", "minor"))
    pairs.log(0, *injuries, "rest: extended").on(1).run("new")
    fill_in(pairs, day(1), ("Sprained Ankle\n    endurance:", "Sprained Ankle\n    endurance: 12"))
    assert pairs.injuries("Brann", "name") == ["Broken Leg"]


@pytest.mark.parametrize("gone", ["retire: Sela", "away: Sela", "injure: Sela, severity: serious", "death: Sela"])
def test_a_helper_who_can_no_longer_help_is_not_in_the_form(mortal, gone):
    mortal.log(0, "injure: Brann, severity: grievous")
    mortal.log(7, "recovery: Brann, at: camp, endurance: 12, heal: {by: Sela, roll: 12}", gone).on(14).run("new")
    assert "by: Sela" not in (mortal.root / f"content/sessions/{day(14)}.md").read_text()


def test_new_numbers_only_a_game_and_never_as_a_later_one(mortal):
    mortal.set(game_day="Sunday").log(0, header="session: 8\n").log(21, header="session: 9\n")
    for n in (3, 7):
        mortal.on(n).run("new", "100%% fun")
    note, game = read(mortal.root, date.fromisoformat(day(7))).entries[1:]
    assert (note.session, game.session, game.title.replace("\u2060", "")) == ("", "10", "100%% fun")
    assert "# - {mortal_wounds: " in (mortal.root / game.file).read_text()


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_a_full_disk_leaves_nothing_that_stops_a_second_try(tmp_path, monkeypatch):
    real = Path.open

    def full(path, mode="r", *arguments, **options):
        file = real(path, mode, *arguments, **options)
        if "x" not in mode:
            return file
        file.close()
        return real(Path("/dev/full"), mode.replace("x", "w"))

    for words in (["init", tmp_path], ["-C", tmp_path, "new"]):
        with monkeypatch.context() as patch:
            patch.setattr(Path, "open", full)
            assert "No space left" in bloodied(*words).stderr
        again = bloodied(*words)
        assert (again.exit_code, "Kept your own" in again.stdout) == (0, False)


@pytest.mark.parametrize("option", ["--chat", "--json"])
def test_a_report_for_the_players_stops_at_a_marker_that_may_have_meant_the_whole_entry(mortal, option):
    mortal.write({"sessions/2026-10-04.md": "---\nevents:\n- quest: CANARY\n---\n#secret\n\nPlans."})
    result = mortal.run("status", option, status=1)
    assert (result.stdout, "meant for the DM alone" in result.stderr) == ("", True)
    assert "CANARY" in mortal.run("status").stdout


def test_the_chat_post_heeds_never_publish(mortal):
    result = mortal.set(never_publish="[Lord Vole]").log(0, "quest: Kill Lord_Vole").run("status", "--chat", status=1)
    assert (result.stdout, "would be in this post" in result.stderr) == ("", True)
