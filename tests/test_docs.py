"""The manual's examples are run, and its tables are held against the code."""

import re
import shlex
import subprocess
from pathlib import Path

import pytest
from click.testing import CliRunner

from generator.cli import main
from generator.markup.syntax import slug
from generator.reading.records import fields_of
from generator.reading.settings import Settings
from generator.rules.difficulty import DMG2
from generator.rules.systems import SYSTEMS
from tests.table import REPOSITORY

DOCS = {path.name: path.read_text(encoding="utf-8") for path in sorted((REPOSITORY / "docs").glob("*.md"))}
BLOCK = re.compile(r"^(?:`([^`\n]+)`:\n)?```(\w+)\n(.*?)^```$", re.M | re.S)


@pytest.mark.parametrize("name", [name for name, text in DOCS.items() if "```console" in text])
def test_the_examples_run(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for file, language, text in BLOCK.findall(DOCS[name]):
        if file:
            Path(file).parent.mkdir(parents=True, exist_ok=True)
            Path(file).write_text(text, encoding="utf-8")
            continue
        assert language == "console"
        for command, *expected in (session.splitlines() for session in re.split(r"(?m)^\$ ", text)[1:]):
            program, *words = shlex.split(command)
            if program == "cd":
                monkeypatch.chdir(words[0])
            elif program == "git":
                subprocess.run([program, *words], check=True)
            else:
                result = CliRunner().invoke(main, words, catch_exceptions=False)
                assert result.exit_code == any(": error:" in line for line in expected), result.output
                printed = iter(result.output.splitlines())
                assert all(line in printed for line in expected), result.output


def test_every_setting_event_and_field_is_in_the_manual():
    names = set(fields_of(Settings))
    for system in SYSTEMS.values():
        names |= {*fields_of(system.option_type), *(kind.verb for kind in system.handlers)}
        names |= {key for kind in system.handlers for key in list(fields_of(kind))[3:]}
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
    for file, anchor in re.findall(r"\]\((?!http)([^)#]+)#?([^)]*)\)", path.read_text(encoding="utf-8")):
        assert (path.parent / file).exists()
        assert not anchor or anchor in map(slug, re.findall(r"(?m)^#+ (.*)", DOCS[Path(file).name]))
