"""Python-Markdown with our block structure in place of its own, and Obsidian's inline syntax."""

import re
from typing import Any, cast
from xml.etree.ElementTree import Element, SubElement

from markdown import Markdown
from markdown.blockparser import BlockParser
from markdown.inlinepatterns import BACKTICK_RE, HtmlInlineProcessor, InlineProcessor, SubstituteTagInlineProcessor
from markdown.treeprocessors import UnescapeTreeprocessor
from markdown.util import AtomicString

from generator.markup import inline
from generator.markup.blocks import BLOCK_TAGS
from generator.markup.builder import Builder
from generator.markup.dice import CodeOrDice
from generator.markup.notices import Notices
from generator.markup.syntax import ATTRIBUTE, CITATION, INLINE_TAGS, MATHS, holds_any

# The inline patterns, by the signs of which a text must hold one for them to match.
SIGNS = {
    ("]:",): ("reference", "short_reference", "image_reference", "short_image_ref"),
    ("<",): ("autolink", "automail", "html"),
    ("\\",): ("escape", "linebreak"),
    ("`",): ("backtick",),
    ("[^", "^["): ("citation",),
    ("](",): ("link",),
    ("![",): ("image_link",),
    (":/", "www."): ("bare_url",),
    ("@",): ("email",),
    ("$",): ("maths",),
    tuple(f"*{following}" for following in "(0123456789"): ("times",),
    ("&",): ("entity",),
}

# Anything else in angle brackets is the writer's own text, such as <name of the ship>.
_TAG = rf"(</?(?i:{BLOCK_TAGS}|{INLINE_TAGS})(?:{ATTRIBUTE}){{0,50}}+\s*+/?>)"


class _Citations(InlineProcessor):
    md: "Converter"

    def handleMatch(self, m: re.Match[str], data: str) -> tuple[Element | None, int, int]:  # type: ignore[override]
        builder = self.md.builder
        label = m[1].casefold()
        if label not in builder.cited:
            return None, m.start(), m.end()
        number = builder.cited[label]
        mark = Element("sup", {} if label in builder.linked else {"id": f"fnref:{number}"})
        builder.linked.add(label)
        SubElement(mark, "a", href=f"#fn:{number}").text = AtomicString(str(number))
        return mark, m.start(), m.end()


class _BlockParser(BlockParser):
    md: "Converter"

    def parseChunk(self, parent: Element, text: str) -> None:
        # Python-Markdown would cut the text at blank lines, which lists, quotes and fences all run across.
        self.md.builder = Builder(self.md, text, self.md.notices)
        self.md.builder.document(parent, text.split("\n"))
        self.md.choose_patterns(text)


class Converter(Markdown):
    builder: Builder  # Of the latest text.
    notices: Notices  # For the next.

    def __init__(self) -> None:
        super().__init__(output_format="html")
        self.preprocessors.deregister("html_block")
        self.parser = _BlockParser(self)
        self.block_level_elements.remove("math")  # A formula that stands alone keeps its paragraph.
        self.ESCAPED_CHARS += [c for c in "\"$%&',/:;<=?@^|~" if c not in self.ESCAPED_CHARS]
        patterns = self.inlinePatterns
        patterns.register(CodeOrDice(BACKTICK_RE), "backtick", 190)
        patterns.register(inline.Wikilinks(inline.BRACKETS_OF_A_WIKILINK, self), "wikilink", 185)
        patterns.register(_Citations(CITATION, self), "citation", 175)
        patterns.register(HtmlInlineProcessor(_TAG, self), "html", 90)
        patterns.register(inline.BareAddresses(inline.BARE_URL, self), "bare_url", 85)
        patterns.register(inline.BareAddresses(inline.EMAIL, self), "email", 84)
        patterns.register(inline.Times(inline.TIMES, self), "times", 83)
        patterns.register(inline.Maths(MATHS, self), "maths", 183)
        patterns.register(SubstituteTagInlineProcessor(r"\\\n", "br"), "linebreak", 100)
        patterns.register(SubstituteTagInlineProcessor(r"\n", "br"), "newline", 5)
        for name in ("reference", "image_reference"):
            # Python-Markdown would read [one] [two] as a single link.
            cast(Any, patterns[name]).RE_LINK = re.compile(r"\[([^\]]*)\]")
        assert self.delimiters
        self.delimiters.add("~", "del", double=True)
        self.delimiters.add("=", "mark", double=True)

    def choose_patterns(self, text: str) -> None:
        """Leaves out the inline patterns that can't match in this text, since each scans every paragraph."""
        patterns = self.inlinePatterns
        idle = [patterns[name] for signs, names in SIGNS.items() if not holds_any(text, signs) for name in names]
        processor: Any = self.treeprocessors["inline"]
        processor.inlinePatterns = [pattern for pattern in patterns if pattern not in idle]
        # This step reads all the text again for escapes, which only a backslash or a decoded address can leave.
        self.treeprocessors.deregister("unescape", strict=False)
        if holds_any(text, ("\\", "%")):
            self.treeprocessors.register(UnescapeTreeprocessor(self), "unescape", 0)
