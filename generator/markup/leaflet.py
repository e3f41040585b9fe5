"""The picture that a block of the Leaflet plugin lays its markers on."""

import re
from urllib.parse import unquote

from generator.markup.blocks import Block
from generator.markup.syntax import LINK, WIKILINK, Wikilink, wikilink

# The value may open a list of layers, below the key or in brackets.
_IMAGE = re.compile(r"^ *+image: *+(?:\n\s*+(?=[-\[]))?(?:- ++)*+", re.M)
_LINKED = re.compile(rf"""(?:\[\s*+)??["']?(?:{WIKILINK}|{LINK})(?:\|(?P<alias>[^,"'\]\n]*+))?""")
_QUOTED = re.compile(r"""(?:\[\s*+)?(?:"([^"\n]++)"|'([^'\n]++)')""")
_BARE = re.compile(r"\[\s*+([^,\[\]\n]++)|([^\[\]\n]++)")


def first_layer(block: Block) -> Wikilink | None:
    """The name or address of the picture that the map opens on, with the layer's own name as its label."""
    text = "\n".join(block.lines)
    key = _IMAGE.search(text)
    if not key:
        return None
    if link := _LINKED.match(text, key.end()):
        layer = wikilink(link[2]) if link[2] else Wikilink(link[5].strip("<> "), link[4])
        if not link[2] and not is_an_address(layer.target):
            layer = layer._replace(target=unquote(layer.target))
        return layer._replace(label=link["alias"] or layer.label)
    value = _QUOTED.match(text, key.end()) or _BARE.match(text, key.end())
    return wikilink(value[1] or value[2].partition(" #")[0]) if value else None


def is_an_address(target: str) -> bool:
    return target.lower().startswith(("http://", "https://"))
