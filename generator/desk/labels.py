"""What the desk calls the verbs and their fields."""

import tomllib
from collections.abc import Iterable
from pathlib import Path

from generator.words import upper_first

_LABELS = tomllib.loads(Path(__file__).with_name("labels.toml").read_text(encoding="utf-8"))


def in_words(key: str) -> str:
    return upper_first(key.replace("_", " "))


def verb_title(verb: str) -> str:
    return str(_LABELS["titles"].get(verb, in_words(verb)))


def verb_meaning(verb: str) -> str:
    return next((group[verb] for group in _LABELS["verbs"].values() if verb in group), "")


def in_groups(verbs: Iterable[str]) -> dict[str, list[str]]:
    left = list(verbs)
    groups = {title: [verb for verb in group if verb in left] for title, group in _LABELS["verbs"].items()}
    groups["Other events"] = [verb for verb in left if not verb_meaning(verb)]
    return {title: group for title, group in groups.items() if group}


def field_label(verb: str, key: str) -> tuple[str, str]:
    """The label, and a hint if it has one."""
    label, *hint = _LABELS["fields"].get(f"{verb}.{key}") or _LABELS["fields"].get(key) or [in_words(key)]
    return label, "".join(hint)
