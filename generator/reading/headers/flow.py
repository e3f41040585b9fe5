"""Values written back as YAML, so that each is read again as the same text."""

import json
import re

Typed = str | list["Typed"] | dict[str, "Typed"]  # An empty text is a blank.

_NEEDS_NO_QUOTES = re.compile(r"-?[^\W_][\w .'()+-]*(?<! )")


def as_yaml(typed: Typed) -> str:
    """One line of YAML, which is right inside braces too."""
    if isinstance(typed, dict):
        return "{" + ", ".join(f"{as_yaml(key)}: {as_yaml(inner)}" for key, inner in typed.items()) + "}"
    if isinstance(typed, list):
        return "[" + ", ".join(as_yaml(item) or "~" for item in typed) + "]"
    if not typed or (_NEEDS_NO_QUOTES.fullmatch(typed) and typed != "null"):
        return typed
    # YAML refuses some characters that can't be seen, and takes others for line ends.
    return "".join(map(_escaped, json.dumps(typed, ensure_ascii=False)))


def _escaped(letter: str) -> str:
    if letter.isprintable():
        return letter
    return f"\\u{ord(letter):04x}" if ord(letter) <= 0xFFFF else f"\\U{ord(letter):08x}"
