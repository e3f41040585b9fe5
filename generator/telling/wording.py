"""How one fact is worded."""

from typing import Literal, NamedTuple

Tone = Literal["good", "bad", "plain"]


class Words(NamedTuple):
    """Of a happening's facts, the last to have a title gives the title, and the last to have a tone the tone."""

    title: str = ""
    detail: str = ""
    tone: Tone | None = None
    quoted: str = ""  # Sentences with the DM's own words. They come before the detail, and search finds them.


def sentences(*said: str) -> str:
    """Those that aren't empty, one after another."""
    return " ".join(filter(None, said))
