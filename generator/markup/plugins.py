"""The code blocks that Obsidian's plugins draw, and this site can't."""

from generator.markup.blocks import Block
from generator.markup.notices import Notices

MAP = "leaflet"
_BLOCKS = ("statblock", "encounter", "encounter-table", "button", "meta-bind", "meta-bind-button", "calendarium")
_DATAVIEW = ("dataview", "dataviewjs", "datacore", "datacorejsx")
_QUERIES = ("query", "tasks", "base")
_DIAGRAMS = ("mermaid", "plantuml", "chart", "timeline", "aat-vertical")
# Those that are written as keys and values.
KEYED = (*_BLOCKS, MAP, "base", "chart", "timeline", "aat-vertical")


def plugin_of(block: Block) -> str:
    """The first word of a fence's type."""
    return block.info.partition(" ")[0]


def notice_for(plugin: str, notices: Notices) -> str | None:
    """What is shown in place of a plugin's block. None for ordinary code."""
    if plugin in _DATAVIEW:
        return notices.undrawn_dataview
    if plugin in _QUERIES:
        return notices.undrawn_query
    if plugin in _DIAGRAMS:
        return notices.undrawn_diagram
    if plugin in _BLOCKS:
        return notices.undrawn_block
    return notices.undrawn_map if plugin == MAP else None
