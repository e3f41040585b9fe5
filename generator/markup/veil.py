"""Two characters that enclose hidden text in the DM's view. Unlike a tag, they survive in code and in a table's cell.

Unicode reserves both for a program's own use. The space on the inside keeps them out of emphasis and addresses.
"""

import re

BEGINS = "\ufdd0"
ENDS = "\ufdd1"
_VEILED = re.compile(f"{BEGINS}[^{ENDS}]*{ENDS}?")


def veiled(text: str) -> str:
    words = text.strip()
    return text.replace(words, f"{BEGINS} {words} {ENDS}", 1) if words else text


def without_veiled(text: str) -> str:
    return _VEILED.sub("", text)


def only_veiled(text: str) -> list[str]:
    return [stretch.strip(f"{BEGINS}{ENDS} ") for stretch in _VEILED.findall(text)]
