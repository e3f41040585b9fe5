"""import-linter checks the order of the layers. These are the rules that it can't state."""

import ast
import re
import sys

import pytest

from generator.public import Public
from generator.rules.features import PRESETS
from tests.table import REPOSITORY

SOURCES = {path.relative_to(REPOSITORY / "generator"): path for path in (REPOSITORY / "generator").rglob("*.py")}
TREES = {name: ast.parse(path.read_text(encoding="utf-8")) for name, path in SOURCES.items()}
CORE = {name: tree for name, tree in TREES.items() if name.parts[0] == "rules"}
FOR_THE_DM = re.compile(r"Refusal|warn.*|refuse_.*|called_injury|save|nursed_in|__init__")


def test_the_core_imports_only_the_standard_library_and_no_files_or_dice():
    allowed = sys.stdlib_module_names - {"os", "pathlib", "random", "secrets", "time"}
    imported = set()
    for node in (node for tree in CORE.values() for node in ast.walk(tree)):
        imported |= {alias.name for alias in node.names} if isinstance(node, ast.Import) else set()
        imported |= {node.module} if isinstance(node, ast.ImportFrom) else set()
    assert {"fractions", "generator.rules.dice.walks"} <= imported
    ours = ("generator.rules", "generator.problems", "generator.public", "generator.words")
    assert not {name for name in imported if name.split(".")[0] not in allowed and not name.startswith(ours)}


def sentences(node):
    """Text with words in it, other than docstrings and what goes into a problem for the DM."""
    match node:
        case ast.Expr(ast.Constant()) | ast.Assert():
            return
        case ast.Call(ast.Name(name) | ast.Attribute(attr=name)) if FOR_THE_DM.fullmatch(name):
            return
        case ast.Assign([ast.Name("remedy" | "why" | "message")]):
            return
        case ast.FunctionDef(name) if name.endswith(("_message", "_warning")) or name.startswith("refuse_"):
            return
        case ast.Constant(str(text)) if re.search(r"[A-Za-z] |^[A-Z][a-z]+\.?$| [a-z]", text):
            yield text
    for child in ast.iter_child_nodes(node):
        yield from sentences(child)


def test_the_core_holds_no_sentence_for_players():
    assert list(sentences(ast.parse('game.emit(who, Told("Fit again", f"{n} hp left."))')))
    # A setting's value, as the DM types it, and the names of types.
    assert {text for tree in CORE.values() for text in sentences(tree)} == {
        "point of light",
        " or less",
        " or more",
        " to ",
        "Constitution",
        "Medicine",
        "Stacks",
        "Saves | None",
        "Injury | None",
        "Injury",
        "Character",
        "Game",
        "Rolled",
        "Tally",
        "Preset",
        "Rules",
    }


def test_only_the_list_of_presets_and_their_titles_name_a_house_rule():
    names = re.compile(
        "|".join(f'"{name}"' for name in PRESETS if name not in ("none", "5e"))
    )  # Values of settings too.
    paths = [*SOURCES.values(), *(REPOSITORY / "templates").glob("*.html")]
    assert {path.name for path in paths if names.search(path.read_text(encoding="utf-8"))} == {
        "features.py",
        "presets.py",
    }


def test_days_are_counted_by_the_clock_alone():
    counts_days = re.compile("timedelta|fromordinal")
    assert [str(name) for name, tree in CORE.items() if counts_days.search(ast.dump(tree))] == ["rules/engine/clock.py"]


def test_only_the_gate_makes_public_text():
    with pytest.raises(TypeError):
        Public("as typed")
    makers = re.compile(r"__new__\(Public|cast\(\W?Public|\b_public\b")
    assert {name.name for name, path in SOURCES.items() if makers.search(path.read_text(encoding="utf-8"))} == {
        "gate.py",
        "public.py",
    }
