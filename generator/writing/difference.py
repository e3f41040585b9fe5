"""How two headers differ in what they say, whatever their layout."""

from typing import NamedTuple

from generator.reading.headers.flow import as_yaml
from generator.writing.splice import meaning, stripped


class Said(NamedTuple):
    """Some events and some keys of a header, each as one line of YAML."""

    events: list[str]
    keys: list[str]

    def __bool__(self) -> bool:
        return bool(self.events or self.keys)


class Difference(NamedTuple):
    gone: Said
    come: Said


def said_in(data: bytes) -> Said:
    events, keys = meaning(data)
    return Said(
        [as_yaml(stripped(event)) for event in events],
        [f"{key}: {as_yaml(stripped(value))}".rstrip() for key, value in keys.items()],
    )


def difference(before: bytes, after: bytes) -> Difference:
    """What only the first file's header says, and what only the second's does."""
    old = said_in(before)
    new = said_in(after)
    return Difference(
        Said(_less(old.events, new.events), _less(old.keys, new.keys)),
        Said(_less(new.events, old.events), _less(new.keys, old.keys)),
    )


def shown(said: Said) -> list[str]:
    """As lines for the terminal."""
    return [*(f"| {key}" for key in said.keys), *(f"| - {event}" for event in said.events)]


def _less(these: list[str], those: list[str]) -> list[str]:
    left = list(these)
    for line in those:
        if line in left:
            left.remove(line)
    return left
