"""Finds the phrases in the code, the templates and the scripts.

`make phrases` runs this module, which brings the shipped catalogues up to date with them.
"""

import re
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract
from babel.messages.pofile import read_po, write_po

from generator.built_in import BUILT_IN, DESK, STARTERS
from generator.language.catalogue import SHIPPED, TEMPLATE

_PACKAGE = Path(__file__).parent.parent
_WORDED = ("language", "reading/content/journal.py", "reports", "site", "telling")
IN_PYTHON = {
    "say": None,
    "phrase": None,
    "say_as": ((1, "c"), 2),
    "phrase_as": ((1, "c"), 2),
    "plural": (1, 2),
    "plural_phrase": (1, 2),
    "agreeing": (1, 1),
}
_IN_TEMPLATES = {"_": None, "gettext": None, "ngettext": (1, 2), "pgettext": ((1, "c"), 2)}
_METHODS = {
    ".py": ("python", IN_PYTHON),
    ".html": ("jinja2.ext:babel_extract", _IN_TEMPLATES),
    ".js": ("javascript", {"gettext": None, "ngettext": (1, 2)}),
}


def our_sources() -> Iterator[tuple[str, Path]]:
    """Each file that may hold a phrase, with its name."""
    for part in _WORDED:
        for path in sorted((_PACKAGE / part).rglob("*.py")) or [_PACKAGE / part]:
            yield path.relative_to(_PACKAGE.parent).as_posix(), path
    for path in sorted(BUILT_IN.rglob("*")):
        if path.suffix in _METHODS and path.name != "gettext.js" and {STARTERS, DESK}.isdisjoint(path.parents):
            yield f"templates/{path.relative_to(BUILT_IN).as_posix()}", path


def add_phrases(phrases: Catalog, name: str, source: bytes) -> None:
    method, keywords = _METHODS[Path(name).suffix]
    options = {"newstyle_gettext": "true", "trim_blocks": "true", "lstrip_blocks": "true", "trimmed": "true"}
    found = extract(method, BytesIO(source), keywords, ["Translators:"], options, strip_comment_tags=True)  # type: ignore[arg-type]
    for _, english, comments, context in found:
        # With no line numbers, an edit that changes no phrase changes no catalogue.
        phrases.add(english, locations=[(name, 0)], auto_comments=comments, context=context)


def extracted() -> Catalog:
    phrases = Catalog()
    for name, path in our_sources():
        add_phrases(phrases, name, path.read_bytes())
    return phrases


def entries_of(phrases: Catalog, *, with_files: bool = True) -> str:
    """As a .po file has them, below its header."""
    file = BytesIO()
    write_po(
        file, phrases, width=0, omit_header=True, no_location=not with_files, include_lineno=False, ignore_obsolete=True
    )
    return file.getvalue().decode()


def updated(path: Path, phrases: Catalog) -> str:
    """A shipped catalogue with just these phrases. Its header stays as it is."""
    text = path.read_text(encoding="utf-8")
    old = read_po(BytesIO(text.encode()))
    old.update(phrases, no_fuzzy_matching=True, update_creation_date=False)
    header = re.split(r"\n\n", text, maxsplit=1)[0]
    return f"{header}\n\n{entries_of(old, with_files=False)}"


def main() -> None:
    phrases = extracted()
    TEMPLATE.write_text(entries_of(phrases), encoding="utf-8", newline="\n")
    for path in SHIPPED.glob("*.po"):
        path.write_text(updated(path, phrases), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
