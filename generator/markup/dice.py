"""The Dice Roller plugin's code, such as `dice: 1d8+2|avg`. Nothing is rolled: it shows what to roll, or on what."""

import html
import re
from urllib.parse import unquote
from xml.etree.ElementTree import Element

from markdown.inlinepatterns import BacktickInlineProcessor
from markdown.util import AtomicString, code_escape

from generator.markup.inline import wikilink_element
from generator.markup.syntax import ANY_LINK, Wikilink, wikilink

# Its flags follow a bar. One inside a link's brackets begins that link's label.
_ROLLER = re.compile(r"dice(?:[+-]|-mod)?: *+(?P<roll>(?:\[\[[^\[\]]*+\]\]|[^|])++)(?P<flags>.*)", re.S)
_LABEL = re.compile(r"\|text\(([^|]{1,300})\)")
_BLOCK_WITH_NO_HASH = re.compile(r"(?<!#)\^")


class CodeOrDice(BacktickInlineProcessor):
    def handleMatch(  # type: ignore[override]
        self, m: re.Match[str], data: str
    ) -> tuple[Element | str | None, int | None, int | None]:
        code, start, end = super().handleMatch(m, data)
        if isinstance(code, Element) and (roller := _ROLLER.match(html.unescape(code.text or ""))):
            return _element(roller["roll"].strip(), roller["flags"]), start, end
        return code, start, end


def _element(roll: str, flags: str) -> Element:
    labelled = _LABEL.search(flags)
    label = labelled[1].strip() if labelled else ""
    link = ANY_LINK.search(roll)
    if not link:
        code = Element("code")
        code.text = AtomicString(code_escape(f"{label} ({roll})" if label else roll))
        return code
    table = wikilink(link[1]) if link[1] else Wikilink(unquote(link[3]), link[2])
    target = _BLOCK_WITH_NO_HASH.sub("#^", table.target)
    element = Element("span")
    # "3d[[Loot]]" is three rolls on that table, and "1d4[[Loot]]" is 1d4 of them.
    if times := roll[: link.start()].strip().removesuffix("d"):
        element.text = AtomicString(f"{times} × ")
    element.append(wikilink_element(f"{target}|{label or table.label}", embed=False))
    return element
