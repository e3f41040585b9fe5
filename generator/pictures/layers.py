"""The layers, groups and shapes of an SVG that are named as secret in the editor that drew it."""

import re
from collections.abc import Callable, Iterator
from xml.etree.ElementTree import Element

from generator.pictures.elements import local_name, remove_children
from generator.problems import Refusal

IsSecret = Callable[[str], bool]

_TYPED_NAMES = (
    "{http://www.inkscape.org/namespaces/inkscape}label",
    "{http://www.serif.com/}id",  # Affinity.
    "data-name",  # Illustrator.
)
# These shape how other things are drawn. Taking a part out of one could uncover what it is there to cover.
_EFFECTS = ("clippath", "mask", "filter", "lineargradient", "radialgradient", "style")
_ESCAPE = re.compile(r"_x([0-9A-F]{2,4})_")  # Illustrator's, for a character that an id can't have.
_SERIAL = re.compile(r"[a-z]{1,2}\d{3,}")
_SHORT = re.compile(r"[a-zA-Z]{1,2}")
_LETTERS = 26
# Fog of war is often drawn as a layer with such a name, and removing it would show what lies beneath.
_COVER = re.compile("hidden|fog|cover|mask", re.I)


def remove_secret_layers(root: Element, is_secret: IsSecret, is_hidden: Callable[[Element], bool]) -> list[str]:
    """Removes each element that has a secret label, and gives those labels.

    Raises Refusal if the whole picture has one, as it does when Illustrator exports a single layer, or if
    such a layer may be a cover over others.
    """
    layers = _Layers(root, is_secret, is_hidden)
    if label := layers.secret_label(root):
        remedy = "Export the players' version, or add that label to `not_secret` in campaign.yml."
        raise Refusal(f'this whole picture is labelled "{label}"', remedy)
    return list(layers.remove_from(root, is_drawn=True))


def _identifiers(element: Element) -> list[str]:
    return [element.get("id", ""), *element.get("class", "").split()]


class _Layers:
    def __init__(self, root: Element, is_secret: IsSecret, is_hidden: Callable[[Element], bool]) -> None:
        self.is_hidden = is_hidden
        self.is_secret = is_secret
        # A minifier counts a, b, c and so on, and comes to "dm" and "gm" in time.
        short = {name for element in root.iter() for name in _identifiers(element) if _SHORT.fullmatch(name)}
        self.is_minified = len(short) > _LETTERS

    def remove_from(self, parent: Element, *, is_drawn: bool) -> Iterator[str]:
        unwanted = set()
        for child in parent:
            if local_name(child.tag) in _EFFECTS:
                continue
            is_child_drawn = is_drawn and not self.is_hidden(child)
            if label := self.secret_label(child):
                if is_child_drawn and _COVER.search(label):
                    raise Refusal(
                        f'the layer "{label}" may be a secret, or a cover over one',
                        "Export the players' version as a PNG. If the layer is the secret, name it DM only.",
                    )
                unwanted.add(child)
                yield label
            else:
                yield from self.remove_from(child, is_drawn=is_child_drawn)
        remove_children(parent, unwanted)

    def secret_label(self, element: Element) -> str:
        """The first of an element's labels that is secret, or nothing."""
        for label in self.labels(element):
            if label and self.is_secret(label):
                return " ".join(label.split())
        return ""

    def labels(self, element: Element) -> Iterator[str]:
        for key in _TYPED_NAMES:
            yield element.get(key, "")
        for child in element:
            if local_name(child.tag) == "title":
                yield "".join(child.itertext())
        for name in _identifiers(element):
            is_generated = _SERIAL.fullmatch(name) or (self.is_minified and _SHORT.fullmatch(name))
            if not is_generated:
                yield _ESCAPE.sub(lambda escape: chr(int(escape[1], 16)), name)
