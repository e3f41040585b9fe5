"""The HTML that a writer has typed into a text: its custom elements, and which of its elements are open."""

import re

from generator.markup.blocks import BLOCK_TAGS
from generator.markup.syntax import ATTRIBUTE, CODE, INLINE_TAGS

_CUSTOM_NAME = r"[a-z][a-z0-9]*+-[\w-]*+"
_CUSTOM_CLOSER = re.compile(rf"</({_CUSTOM_NAME})\s*+>", re.I)
_CUSTOM_TAG = re.compile(
    rf"{CODE}|(?<!\\)(?<!\]\()(?<!\{{\{{)</?(?P<name>{_CUSTOM_NAME})(?:{ATTRIBUTE}){{0,50}}+\s*+/?>", re.I
)
_TAG = re.compile(rf"{CODE}|<(?P<slash>/?)(?P<name>[a-z][\w-]*+)(?=[\s>])", re.I)
# Those whose closing tag can't be left out.
_CONTAINER = re.compile(
    "article|aside|blockquote|center|details|div|dl|figure|footer|form|header|main|nav|ol|section|table|ul"
)
_MARKUP_LINE = re.compile(rf"^ *+(?:\{{%|</?(?:{BLOCK_TAGS}|{INLINE_TAGS}|{_CUSTOM_NAME})(?=[\s/>]|$))", re.I | re.M)


class RawHtml:
    """Follows one text's blocks in order."""

    def __init__(self, text: str) -> None:
        self.custom_elements = {name.lower() for name in _CUSTOM_CLOSER.findall(text)}
        self.depth = 0

    def follow(self, source: str) -> None:
        """Notes the elements that a block opens and closes."""
        for tag in _TAG.finditer(source):
            name = (tag["name"] or "").lower()
            if name in self.custom_elements or _CONTAINER.fullmatch(name):
                self.depth = max(self.depth - 1, 0) if tag["slash"] else self.depth + 1

    def goes_on_in(self, indented: str) -> bool:
        """Whether an indented block is more of an open element's HTML, and not code."""
        return self.depth > 0 and bool(_MARKUP_LINE.search(indented))

    def without_custom_tags(self, text: str) -> str:
        """The text less the tags of custom elements, which only a script could give a meaning."""
        return _CUSTOM_TAG.sub(self._shown, text)

    def _shown(self, tag: re.Match[str]) -> str:
        """What is left of a tag. Code stays, and so does a writer's <ship-name>, which nothing closes."""
        if not tag["name"]:
            return tag[0]
        is_an_element = tag["name"].lower() in self.custom_elements or "=" in tag[0] or tag[0].endswith("/>")
        return "" if is_an_element else tag[0]
