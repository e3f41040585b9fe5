"""A language that has each of our phrases in Greek letters, so that any Latin word on a page was left out."""

import re
from io import BytesIO

from babel.messages.pofile import read_po, write_po

GREEK = str.maketrans("abcdefghijklmnopqrstuvwxyz", "αβψδεφγηιξκλμνοπϙρστθωςχυζ")


def in_greek(english):
    return re.sub(r"%\(\w+\)s|([^%]+)", lambda it: it[1].lower().translate(GREEK) if it[1] else it[0], english)


def fill_in(root, wording=in_greek):
    """Translates every phrase of the file that `bloodied words` wrote."""
    path = root / "templates/messages.po"
    phrases = read_po(BytesIO(path.read_bytes()))
    for it in (it for it in phrases if it.id):
        it.string = tuple(map(wording, it.id)) if it.pluralizable else wording(it.id)
    with path.open("wb") as file:
        write_po(file, phrases)
