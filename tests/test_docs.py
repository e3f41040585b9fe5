"""The manual's examples are run, and its tables are held against the code."""

import re
import shlex
import subprocess
from pathlib import Path

import pytest
from click.testing import CliRunner

from generator.cli import main
from generator.reading.content import events
from generator.reading.content.settings import SETTINGS
from generator.reading.fields.schema import fields_of
from generator.reading.read import read
from generator.reports.replaying import chronicle_of
from generator.rules import features, replay
from generator.rules.company import roster
from generator.rules.dice.difficulty import DMG2
from generator.rules.engine.log import Event
from generator.rules.features import PRESETS, events_of
from tests.table import DAY_0, REPOSITORY

DOCS = {path.name: path.read_text(encoding="utf-8") for path in sorted((REPOSITORY / "docs").glob("*.md"))}
# A block under "`FILE`:" is for the reader to save. One under "`FILE` now reads:" is what a command wrote.
BLOCK = re.compile(r"^(?:`([^`\n]+)`( now reads)?:\n)?```(\w+)\n(.*?)^```$", re.M | re.S)


@pytest.mark.parametrize("name", [name for name, text in DOCS.items() if "```console" in text])
def test_the_examples_run(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for file, is_written, language, text in BLOCK.findall(DOCS[name]):
        if is_written:
            assert Path(file).read_text(encoding="utf-8").rstrip("\n") == text.rstrip("\n")
        elif file:
            Path(file).parent.mkdir(parents=True, exist_ok=True)
            Path(file).write_text(text, encoding="utf-8")
        else:
            assert language == "console"
            for command, *expected in (session.splitlines() for session in re.split(r"(?m)^\$ ", text)[1:]):
                _run(command, expected, monkeypatch)


def _run(command, expected, monkeypatch):
    program, *words = shlex.split(command)
    if program == "cd":
        monkeypatch.chdir(words[0])
    elif program == "git":
        subprocess.run([program, *words], check=True)
    else:
        piped = None
        if words[-2:-1] == ["<"]:
            words, piped = words[:-2], Path(words[-1]).read_bytes()
        result = CliRunner().invoke(main, words, input=piped, catch_exceptions=False)
        told = f"$ {command}\n{result.output}"
        assert result.exit_code == any(re.search(r"(^|: )error:", line) for line in expected), told
        printed = iter(result.output.splitlines())
        assert all(line in printed for line in expected), told


def test_every_command_is_in_the_manual():
    assert {name for name in main.commands if f"\n## {name}\n" not in DOCS["commands.md"]} == set()


def test_every_setting_event_and_field_is_in_the_manual():
    names = set(SETTINGS)
    for preset in PRESETS.values():
        for verb, kind in events_of(preset).items():
            names |= {verb, *list(fields_of(kind))[len(fields_of(Event)) + 1 :], *fields_of(Event)}
    assert {name for name in names if not re.search(f"`{name}[`:]", DOCS["log-format.md"])} == set()


def test_every_template_is_in_the_manual():
    assert {
        path.name for path in (REPOSITORY / "templates").glob("*.html") if path.name not in DOCS["site.md"]
    } == set()


def test_the_printed_dcs_are_the_ones_in_use():
    for name, column in zip(("easy", "moderate", "hard"), zip(*DMG2.rows.values(), strict=True), strict=True):
        assert f"| {name} | {' | '.join(map(str, column))} |" in DOCS["rules.md"]


@pytest.mark.parametrize(
    "path", [REPOSITORY / "README.md", *(REPOSITORY / "docs" / name for name in DOCS)], ids=lambda p: p.name
)
def test_links_lead_somewhere(path):
    for file, anchor in re.findall(
        r"\]\((?!http)([^)#]*)#?([^)]*)\)", re.sub(r"`[^`\n]+`", "", path.read_text("utf-8"))
    ):
        target = path.parent / file if file else path
        assert target.exists()
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8"))
            # As GitHub makes them.
            assert anchor in (re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings)


def test_the_feature_that_the_architecture_shows_is_a_whole_one(mortal, monkeypatch):
    module = {**vars(roster), "__name__": roster.__name__}
    exec(re.search(r"```python\n(.*?)```", DOCS["architecture.md"], re.S)[1], module)
    monkeypatch.setattr(features, "COMMON", (*features.COMMON, module["Boasts"]))
    monkeypatch.setattr(replay, "COMMON", features.COMMON)
    monkeypatch.setattr(events, "VERBS", {*events.VERBS, "boast"})
    monkeypatch.setattr(events, "events_of", events_of.__wrapped__)
    campaign = read(mortal.log(0, "boast: Brann, of: Eels").root, DAY_0)
    assert chronicle_of(campaign).game.happenings[0].facts == (module["Boasted"]("Eels"),)
