"""import-linter checks the order of the layers. These are the rules that it can't state."""

import ast
import re
import sys

from generator.rules.systems import SYSTEMS
from tests.table import REPOSITORY

SOURCES = sorted((REPOSITORY / "generator").rglob("*.py"))


def test_the_rules_core_imports_only_the_standard_library_and_no_files_or_dice():
    allowed = sys.stdlib_module_names - {"os", "pathlib", "random", "secrets", "time"}
    imported = set()
    for path in (path for path in SOURCES if path.parent.name == "rules"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            imported |= {alias.name for alias in node.names} if isinstance(node, ast.Import) else set()
            imported |= {node.module} if isinstance(node, ast.ImportFrom) else set()
    assert "fractions" in imported
    assert not {
        name for name in imported if name.split(".")[0] not in allowed and not name.startswith("generator.rules")
    }


def test_nothing_outside_the_core_names_a_system():
    names = re.compile("|".join(name.replace("-", "[-_]") for name in SYSTEMS))
    outside = [path for path in SOURCES if path.parent.name != "rules"] + list(
        (REPOSITORY / "templates").glob("*.html")
    )
    assert [path.name for path in outside if names.search(path.read_text(encoding="utf-8"))] == []
