"""An SVG with only what it draws: no metadata, comments, scripts, or hidden or secret layers."""

import re
from base64 import b64decode, b64encode
from collections.abc import Iterator
from typing import NamedTuple
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from generator.pictures.elements import local_name, remove_children
from generator.pictures.layers import IsSecret, remove_secret_layers
from generator.pictures.photos import SAVE_AGAIN, clean_data_address
from generator.problems import Refusal

SVG = "{http://www.w3.org/2000/svg}"
XLINK = "{http://www.w3.org/1999/xlink}"
_XHTML = "{http://www.w3.org/1999/xhtml}"  # Diagram editors set their text in it.
_XML = "{http://www.w3.org/XML/1998/namespace}"
_NOT_DRAWN = ("metadata", "title", "desc", "script", "handler", "iframe", "object", "embed", "form", "meta", "link")
_DRAWN_ONLY_WHEN_USED = ("symbol", "pattern", "marker", "mask")
_EDITORS_OWN = re.compile(r"on.*|data-.*|aria-.*|content", re.I)
_INVISIBLE = re.compile(
    r"(?<![\w-])(?:display\s*:\s*none|visibility\s*:\s*(?:hidden|collapse)|opacity\s*:\s*0(?:\.0*)?%?(?![\d.]))", re.I
)
_CSS_COMMENT = re.compile(r"/\*.*?(?:\*/|$)", re.S)
_SELECTOR = re.compile(r"([\w-]*)((?:[.#][\w-]+)*)")

ElementTree.register_namespace("", SVG.strip("{}"))
ElementTree.register_namespace("xlink", XLINK.strip("{}"))


class CleanedSvg(NamedTuple):
    data: bytes
    secret_layers: tuple[str, ...]  # The labels of what was removed for its label.


def clean_svg(data: bytes, is_secret: IsSecret) -> CleanedSvg:
    """An SVG with only what it draws for players. Raises Refusal if it is unreadable, or secret as a whole."""
    try:
        root = ElementTree.fromstring(data.lstrip())
        cleaning = _Cleaning(root, is_secret)
        cleaning.run()
        return CleanedSvg(ElementTree.tostring(root, "utf-8"), tuple(dict.fromkeys(cleaning.secret_layers)))
    except (ElementTree.ParseError, ValueError, LookupError, RecursionError) as error:
        raise Refusal(f"this can't be read as SVG ({error})", SAVE_AGAIN) from None


def _references(root: Element) -> Iterator[str]:
    for element in root.iter():
        for text in (*element.attrib.values(), element.text if local_name(element.tag) == "style" else ""):
            yield from re.findall(r"""(?:^|url\(\s*["']?)#([^\s"')]+)""", text or "")


class _Cleaning:
    def __init__(self, root: Element, is_secret: IsSecret) -> None:
        self.root = root
        self.is_secret = is_secret
        self.secret_layers: list[str] = []
        self.hiding_selectors: list[set[str]] = []
        self.set_aside: dict[str, Element] = {}  # By id, what isn't drawn where it stands but may be used elsewhere.
        for style in (element for element in root.iter() if local_name(element.tag) == "style"):
            style.text = _CSS_COMMENT.sub("", style.text or "")
            for rule in style.text.split("}"):
                selectors, _, declarations = rule.rpartition("{")
                if _INVISIBLE.search(declarations):
                    self.hiding_selectors += filter(None, map(_traits_wanted, selectors.split(",")))

    def run(self) -> None:
        # First, since pruning drops the labels, and brings back hidden parts that are used elsewhere.
        self.secret_layers += remove_secret_layers(self.root, self.is_secret, self.is_hidden)
        self.prune(self.root)
        wanted = list(_references(self.root))
        used = Element(f"{SVG}defs")
        while wanted:
            element = self.set_aside.pop(wanted.pop(), None)
            if element is not None and not self.is_hidden(element):
                self.prune(element)
                used.append(element)
                wanted += _references(element)
        if len(used):
            self.root.insert(0, used)

    def is_hidden(self, element: Element) -> bool:
        declared = ";".join(f"{key}:{element.get(key, '')}" for key in ("display", "visibility", "opacity", "style"))
        classes = [f".{name}" for name in element.get("class", "").split()]
        traits = {local_name(element.tag), f"#{element.get('id')}", *classes}
        return bool(_INVISIBLE.search(declared)) or any(selector <= traits for selector in self.hiding_selectors)

    def prune(self, element: Element) -> None:
        kept = {key: self.attribute(key, value) for key, value in element.items()}
        element.attrib = {key: value for key, value in kept.items() if value is not None}
        unwanted = set()
        for child in element:
            name = local_name(child.tag)
            is_spare = local_name(element.tag) == "defs" and not name.startswith("font")
            if _is_no_drawing(child):
                unwanted.add(child)
            elif name == "style":
                continue
            elif self.is_hidden(child) or name in _DRAWN_ONLY_WHEN_USED or is_spare:
                unwanted.add(child)
                parts = (part for part in child.iter() if not _is_no_drawing(part))
                self.set_aside |= {part.attrib["id"]: part for part in parts if "id" in part.attrib}
            else:
                self.prune(child)
        remove_children(element, unwanted)

    def attribute(self, key: str, value: str) -> str | None:
        """What to keep of an attribute's value, if anything."""
        name = local_name(key)
        if _EDITORS_OWN.fullmatch(name) or (key.startswith("{") and not key.startswith((XLINK, _XML))):
            return None
        if name not in ("href", "src"):
            return value
        if value.lstrip().lower().startswith("data:"):
            return self.pasted(value) or None
        return value if value.startswith(("#", "https://", "http://")) else None

    def pasted(self, address: str) -> str:
        """A pasted picture's address, cleaned. Excalidraw and draw.io paste whole SVGs."""
        opening = "data:image/svg+xml;base64,"
        if not address.startswith(opening):
            return clean_data_address(address)
        inner = clean_svg(b64decode(address.removeprefix(opening) + "=="), self.is_secret)
        self.secret_layers += inner.secret_layers
        return opening + b64encode(inner.data).decode()


def _traits_wanted(selector: str) -> set[str]:
    """The name, classes and id that a simple selector asks for. Editors hide their layers with no other kind."""
    simple = _SELECTOR.fullmatch(selector.strip())
    if not simple:
        return set()
    return {simple[1].lower(), *re.findall(r"[.#][\w-]+", simple[2])} - {""}


def _is_no_drawing(element: Element) -> bool:
    is_foreign = element.tag.startswith("{") and not element.tag.startswith((SVG, _XHTML))
    sets_a_link = element.get("attributeName", "").endswith("href")
    return is_foreign or sets_a_link or local_name(element.tag) in _NOT_DRAWN
