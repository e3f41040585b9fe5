"""Where the built-in templates and starter campaigns are."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
# A wheel has them inside the package, and a checkout beside it.
BUILT_IN = _PACKAGE / "templates" if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent / "templates"
STARTERS = BUILT_IN / "starters"
DESK = BUILT_IN / "desk"
