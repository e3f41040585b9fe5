"""An SVG with only what it draws: no metadata, comments, scripts or hidden layers."""

import re
from base64 import b64decode, b64encode
from collections.abc import Iterator
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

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


def clean_svg(data: bytes) -> bytes:
    try:
        root = ElementTree.fromstring(data.lstrip())
        _Cleaning(root).run()
        return bytes(ElementTree.tostring(root, "utf-8"))
    except (ElementTree.ParseError, ValueError, LookupError, RecursionError) as error:
        raise Refusal(f"this can't be read as SVG ({error})", SAVE_AGAIN) from None


def _name(tag: str) -> str:
    return tag.rpartition("}")[2].lower()


def _references(element: Element) -> Iterator[str]:
    for text in (*element.attrib.values(), element.text if _name(element.tag) == "style" else ""):
        yield from re.findall(r"""(?:^|url\(\s*["']?)#([^\s"')]+)""", text or "")


def _remove(parent: Element, unwanted: set[Element]) -> None:
    """The text after an element belongs to its parent, and stays."""
    kept: list[Element] = []
    for child in parent:
        if child not in unwanted:
            kept.append(child)
        elif kept:
            kept[-1].tail = (kept[-1].tail or "") + (child.tail or "")
        else:
            parent.text = (parent.text or "") + (child.tail or "")
    parent[:] = kept


class _Cleaning:
    def __init__(self, root: Element) -> None:
        self.root = root
        self.hiding_selectors: list[set[str]] = []
        self.set_aside: dict[str, Element] = {}  # By id, what isn't drawn where it stands but may be used elsewhere.
        for style in (element for element in root.iter() if _name(element.tag) == "style"):
            style.text = _CSS_COMMENT.sub("", style.text or "")
            for rule in style.text.split("}"):
                selectors, _, declarations = rule.rpartition("{")
                if _INVISIBLE.search(declarations):
                    self.hiding_selectors += filter(None, map(_traits_wanted, selectors.split(",")))

    def run(self) -> None:
        self.prune(self.root)
        wanted = [name for element in self.root.iter() for name in _references(element)]
        used = Element(f"{SVG}defs")
        while wanted:
            element = self.set_aside.pop(wanted.pop(), None)
            if element is not None and not self.is_hidden(element):
                self.prune(element)
                used.append(element)
                wanted += [name for inner in element.iter() for name in _references(inner)]
        if len(used):
            self.root.insert(0, used)

    def is_hidden(self, element: Element) -> bool:
        declared = ";".join(f"{key}:{element.get(key, '')}" for key in ("display", "visibility", "opacity", "style"))
        traits = {
            _name(element.tag),
            f"#{element.get('id')}",
            *(f".{name}" for name in element.get("class", "").split()),
        }
        return bool(_INVISIBLE.search(declared)) or any(selector <= traits for selector in self.hiding_selectors)

    def prune(self, element: Element) -> None:
        element.attrib = {key: kept for key, value in element.items() if (kept := _attribute(key, value)) is not None}
        unwanted = set()
        for child in element:
            name = _name(child.tag)
            if _is_no_drawing(child):
                unwanted.add(child)
            elif name == "style":
                continue
            elif self.is_hidden(child) or name in _DRAWN_ONLY_WHEN_USED or _is_a_spare_part(element, child):
                unwanted.add(child)
                parts = (part for part in child.iter() if not _is_no_drawing(part))
                self.set_aside |= {part.attrib["id"]: part for part in parts if "id" in part.attrib}
            else:
                self.prune(child)
        _remove(element, unwanted)


def _traits_wanted(selector: str) -> set[str]:
    """The name, classes and id that a simple selector asks for. Editors hide their layers with no other kind."""
    simple = _SELECTOR.fullmatch(selector.strip())
    if not simple:
        return set()
    return {simple[1].lower(), *re.findall(r"[.#][\w-]+", simple[2])} - {""}


def _is_no_drawing(element: Element) -> bool:
    is_foreign = element.tag.startswith("{") and not element.tag.startswith((SVG, _XHTML))
    sets_a_link = element.get("attributeName", "").endswith("href")
    return is_foreign or sets_a_link or _name(element.tag) in _NOT_DRAWN


def _is_a_spare_part(parent: Element, child: Element) -> bool:
    return _name(parent.tag) == "defs" and not _name(child.tag).startswith("font")


def _attribute(key: str, value: str) -> str | None:
    """What to keep of it, if anything."""
    name = _name(key)
    if _EDITORS_OWN.fullmatch(name) or (key.startswith("{") and not key.startswith((XLINK, _XML))):
        return None
    if name not in ("href", "src"):
        return value
    if value.lstrip().lower().startswith("data:"):
        return _pasted(value) or None
    return value if value.startswith(("#", "https://", "http://")) else None


def _pasted(address: str) -> str:
    """Excalidraw and draw.io paste whole SVGs into their exports."""
    opening = "data:image/svg+xml;base64,"
    if address.startswith(opening):
        return opening + b64encode(clean_svg(b64decode(address.removeprefix(opening) + "=="))).decode()
    return clean_data_address(address)
