"""The few words of ours that stand inside a story. They are plain text."""

from typing import NamedTuple


class Notices(NamedTuple):
    back_to_the_text: str
    done: str
    not_done: str
    under_way: str
    dropped: str
    a_map: str
    open_at: str  # With the placeholder %(host)s.
    undrawn_dataview: str
    undrawn_query: str
    undrawn_diagram: str
    undrawn_block: str
    undrawn_map: str
