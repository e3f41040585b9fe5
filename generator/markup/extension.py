"""The Python-Markdown extension: our block structure in place of its own, and Obsidian's inline syntax."""

import re
from typing import Any, cast
from xml.etree.ElementTree import Element, SubElement

from markdown import Extension, Markdown
from markdown.blockprocessors import BlockProcessor
from markdown.inlinepatterns import BACKTICK_RE, HtmlInlineProcessor, InlineProcessor, SubstituteTagInlineProcessor
from markdown.util import AtomicString

from generator.markup import inline
from generator.markup.blocks import BLOCK_TAGS
from generator.markup.builder import CITATION, Builder
from generator.markup.dice import CodeOrDice
from generator.markup.syntax import ATTRIBUTE, INLINE_TAGS, MATHS, holds_any

# What a text must hold for each inline pattern to match.
SIGNS = {
    **dict.fromkeys(("reference", "short_reference", "image_reference", "short_image_ref"), ("]:",)),
    **dict.fromkeys(("autolink", "automail", "html"), ("<",)),
    **dict.fromkeys(("escape", "linebreak"), ("\\",)),
    "backtick": ("`",),
    "citation": ("[^", "^["),
    "link": ("](",),
    "image_link": ("![",),
    "bare_url": (":/", "www."),
    "email": ("@",),
    "maths": ("$",),
    "times": ("*(", *(f"*{digit}" for digit in range(10))),
    "entity": ("&",),
}

# Anything else in angle brackets is the writer's own text, such as <name of the ship>.
_TAG = rf"(</?(?i:{BLOCK_TAGS}|{INLINE_TAGS})(?:{ATTRIBUTE}){{0,50}}+\s*+/?>)"


class _Citations(InlineProcessor):
    def __init__(self, extension: "Obsidian") -> None:
        super().__init__(CITATION.pattern)
        self.extension = extension

    def handleMatch(self, m: re.Match[str], data: str) -> tuple[Element | None, int, int]:  # type: ignore[override]
        builder, label = self.extension.builder, m[1].casefold()
        if label not in builder.cited:
            return None, m.start(), m.end()
        number = builder.cited[label]
        mark = Element("sup", {} if label in builder.linked else {"id": f"fnref:{number}"})
        builder.linked.add(label)
        SubElement(mark, "a", href=f"#fn:{number}").text = AtomicString(str(number))
        return mark, m.start(), m.end()


class _Blocks(BlockProcessor):
    def __init__(self, md: Markdown, extension: "Obsidian") -> None:
        super().__init__(md.parser)
        self.extension = extension

    def test(self, parent: Element, block: str) -> bool:
        return True

    def run(self, parent: Element, blocks: list[str]) -> None:
        # Python-Markdown has cut the text at blank lines, which lists, quotes and fences all run across.
        text = "\n\n".join(blocks)
        self.extension.builder = Builder(self.parser.md, text)
        self.extension.builder.document(parent, text.split("\n"))
        self.extension.choose_patterns(text)
        blocks.clear()


class Obsidian(Extension):
    builder: Builder

    def choose_patterns(self, text: str) -> None:
        """Each pattern scans every paragraph, so leave out those that can't match anywhere in this text."""
        patterns = self.md.inlinePatterns
        idle = [patterns[name] for name, signs in SIGNS.items() if not holds_any(text, signs)]
        processor: Any = self.md.treeprocessors["inline"]
        processor.inlinePatterns = [pattern for pattern in patterns if pattern not in idle]

    def extendMarkdown(self, md: Markdown) -> None:
        self.md = md
        md.preprocessors.deregister("html_block")
        md.parser.blockprocessors.register(_Blocks(md, self), "blocks", 1000)
        md.block_level_elements.remove("math")  # A formula that stands alone keeps its paragraph.
        md.ESCAPED_CHARS += [c for c in "\"$%&',/:;<=?@^|~" if c not in md.ESCAPED_CHARS]
        patterns = md.inlinePatterns
        patterns.register(CodeOrDice(BACKTICK_RE), "backtick", 190)
        patterns.register(inline.Wikilinks(inline.BRACKETS_OF_A_WIKILINK, md), "wikilink", 185)
        patterns.register(_Citations(self), "citation", 175)
        patterns.register(HtmlInlineProcessor(_TAG, md), "html", 90)
        patterns.register(inline.BareAddresses(inline.BARE_URL, md), "bare_url", 85)
        patterns.register(inline.BareAddresses(inline.EMAIL, md), "email", 84)
        patterns.register(inline.Times(inline.TIMES, md), "times", 83)
        patterns.register(inline.Maths(MATHS, md), "maths", 183)
        patterns.register(SubstituteTagInlineProcessor(r"\\\n", "br"), "linebreak", 100)
        patterns.register(SubstituteTagInlineProcessor(r"\n", "br"), "newline", 5)
        for name in ("reference", "image_reference"):
            # Python-Markdown would read [one] [two] as a single link.
            cast(Any, patterns[name]).RE_LINK = re.compile(r"\[([^\]]*)\]")
        assert md.delimiters
        md.delimiters.add("~", "del", double=True)
        md.delimiters.add("=", "mark", double=True)
