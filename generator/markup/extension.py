"""The Python-Markdown extension: our block structure in place of its own, and Obsidian's inline syntax."""

import html
import re
from collections import Counter
from typing import Any, cast
from urllib.parse import quote
from xml.etree.ElementTree import Element, SubElement

from markdown import Extension, Markdown
from markdown.blockprocessors import BlockProcessor
from markdown.inlinepatterns import HtmlInlineProcessor, InlineProcessor, SubstituteTagInlineProcessor
from markdown.util import AtomicString, code_escape

from generator.markup import blocks
from generator.markup.blocks import BLOCK_TAGS, Block
from generator.markup.fragment import Heading
from generator.markup.limits import Budget
from generator.markup.syntax import INLINE_TAGS, LINK, WIKILINK, plain, slug, wikilink
from generator.markup.veil import without_veiled

LONGEST_RUN = 4000
WORDY_CELL = 40  # Characters. A longer cell keeps a readable width, however many columns its table has.
CITATION = re.compile(r"\[\^([^\]\s]{1,200})\]")
WARNINGS = ("warning", "caution", "attention", "danger", "error", "failure", "bug", "important")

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
    "entity": ("&",),
}

_CALLOUT = re.compile(r"\[!([^\]|]*)[^\]]*\]([+-]?) *(.*)")
_TASK = re.compile(r"\[([ xX])\] ")
_REFERENCE = re.compile(r"""\[([^\[\]]++)\]:\s*+(?:<([^<>]*+)>|(\S++))(?:\s++["'(](.*)["')])? *+$""", re.M)
_HAS_SYNTAX = re.compile(r"[*_`\[<&\\~=\n:@]|www\.")
_BLOCK_ID = re.compile(r"(?:^|\s)\^[A-Za-z0-9-]+$")
_INLINE_NOTE = re.compile(r"`[^`\n]{1,500}`|(?<![\\[])\^\[((?:[^\[\]]|\[\[?[^\[\]]{0,200}+\]\]?){1,1000}+)\]")
# Other generators' ways to name a page. Nothing else of their templates is understood, and none of it is run.
_TEMPLATE_LINK = re.compile(
    r"""\{\{[<%] *(?:rel)?ref +(?:path=)?["`]?([^"`{}\n]{1,300}?)["`]? *[>%]\}\}"""
    r"""|\{% *(?:post_url|link) +([^{}\n]{1,300}?) *%\}"""
    r"""|\{\{ *["']([^"'{}\n]{1,300})["'] *\| *(?:relative|absolute)_url *\}\}"""
    r"""|\{\{ *site\.(?:base)?url *\}\}"""
)
# Anything else in angle brackets is the writer's own text, such as <name of the ship>.
_ATTRIBUTE = r"""\s++[^\s"'=<>]++(?:\s*+=\s*+(?:"[^"]*+"|'[^']*+'|[^\s"'<>]++))?+"""
_TAG = rf"(</?(?i:{BLOCK_TAGS}|{INLINE_TAGS})(?:{_ATTRIBUTE}){{0,50}}+\s*+/?>)"
_BARE_URL = r"(?:https?://|www\.)[\w-](?:[^\s<>()\x02\x03]|\([^\s<>()\x02\x03]{0,200}\))*(?<![.,;:!?'\"’”*_~\]])"


class Builder:
    """Turns one text's blocks into elements."""

    def __init__(self, md: Markdown) -> None:
        self.md = md
        self.budget = Budget()
        self.headings: dict[str, Heading] = {}
        self.ids: Counter[str] = Counter()
        self.outline: list[int] = []
        self.shift = 0
        self.footnotes: dict[str, Block] = {}
        self.cited: dict[str, int] = {}
        self.linked: set[str] = set()

    def document(self, root: Element, lines: list[str]) -> None:
        document = blocks.parse(lines)
        for block, _ in document.walk():
            if block.kind == "footnote":
                self.footnotes.setdefault(block.mark.casefold(), block)
            elif block.kind == "heading" and block.number == 1:
                self.shift = 1  # The page's title is its only h1.
        self.children(root, document)
        if self.cited:
            notes = SubElement(root, "ol", {"class": "footnotes"})
            # A footnote may cite another. One that nothing cites is never written.
            while len(notes) < len(self.cited):
                for label in list(self.cited)[len(notes) :]:
                    number = self.cited[label]
                    item = SubElement(notes, "li", id=f"fn:{number}")
                    self.children(item, self.footnotes[label])
                    last = item[-1] if len(item) and item[-1].tag == "p" else item
                    back = {"href": f"#fnref:{number}", "class": "back", "aria-label": "Back to the text"}
                    SubElement(last, "a", back).text = "↩\ufe0e"

    def children(self, parent: Element, container: Block, tight: bool = False) -> None:
        for block in container.children:
            if block.kind == "paragraph":
                self.paragraph(parent, block, tight)
            elif block.kind == "heading":
                self.heading(parent, block)
            elif block.kind == "list":
                self.items(parent, block)
            elif block.kind == "quote":
                self.quote(parent, block)
            elif block.kind == "table":
                self.table(parent, block)
            elif block.kind == "rule":
                SubElement(parent, "hr")
            elif block.kind in ("code", "fence"):
                SubElement(SubElement(parent, "pre"), "code").text = AtomicString(code_escape("\n".join(block.lines)))
            elif block.kind == "html":
                source = re.sub(WIKILINK, _wikilink_html, _template_links("\n".join(block.lines)))
                SubElement(parent, "p").text = self.md.htmlStash.store(re.sub(LINK, _link_html, source))

    def inline(self, parent: Element, lines: list[str], line: int) -> None:
        """Append running text. A very long paragraph goes in pieces, because the cost grows with its square."""
        pieces: list[list[str]] = [[]]
        size = 0
        for text in lines:
            if size > LONGEST_RUN:
                pieces.append([])
                size = 0
            pieces[-1].append(text.strip(" "))
            size += len(text) + 1
        for i, piece in enumerate(pieces):
            if i:
                SubElement(parent, "br")
            run = _template_links("\n".join(piece))
            if "^" in run:
                run = _INLINE_NOTE.sub(self.inline_note, _BLOCK_ID.sub("", run))
                for label in map(str.casefold, CITATION.findall(re.sub(r"`[^`\n]{1,500}`", "", run))):
                    if label in self.footnotes:
                        self.cited.setdefault(label, len(self.cited) + 1)
            if _HAS_SYNTAX.search(run):
                self.budget.spend_on(run, line)
            else:
                run = AtomicString(run)
            if len(parent):
                parent[-1].tail = run
            else:
                parent.text = run

    def inline_note(self, note: re.Match[str]) -> str:
        """Obsidian's ^[footnote in place], as an ordinary one."""
        if not note[1]:
            return note[0]
        label = f"inline:{len(self.footnotes)}"
        self.footnotes[label] = blocks.parse(note[1].split("\n"))
        return f"[^{label}]"

    def paragraph(self, parent: Element, block: Block, tight: bool) -> None:
        lines, skip = block.lines, 0
        while skip < len(lines) and (reference := _REFERENCE.match("\n".join(lines[skip : skip + 3]))):
            address = _template_links(reference[2] or reference[3] or "")
            self.md.references.setdefault(reference[1].strip().lower(), (address, reference[4]))
            skip += reference[0].count("\n") + 1
        if skip == len(lines) or lines[skip:] == _BLOCK_ID.findall(lines[skip]):
            return
        opens_an_item = parent.tag == "li" and len(parent) == 0
        element, lines = parent if tight else SubElement(parent, "p"), lines[skip:]
        if opens_an_item and (task := _TASK.match(lines[0])):
            done = task[1] != " "
            parent.set("class", "task")
            box = SubElement(element, "input", {"aria-label": "Done" if done else "Not done"})
            if done:
                box.set("checked", "checked")
            lines = [lines[0][task.end() :], *lines[1:]]
        self.inline(element, lines, block.start)

    def heading(self, parent: Element, block: Block) -> None:
        words = " ".join(block.lines)
        name = slug(plain(without_veiled(words))) or slug(plain(words)) or "section"
        self.ids[name] += 1
        anchor = f"{name}_{self.ids[name]}" if self.ids[name] > 1 else name
        self.headings[anchor] = Heading(block.number, anchor, block.start)
        level = min(block.number + self.shift, 6)
        element = SubElement(parent, f"h{level}", id=anchor)
        self.outline = [*(above for above in self.outline if above < level), level]
        if level != len(self.outline) + 1:
            element.set("aria-level", str(len(self.outline) + 1))  # Writers skip levels; screen readers mind.
        self.inline(element, block.lines, block.start)

    def quote(self, parent: Element, block: Block) -> None:
        element = SubElement(parent, "blockquote")
        first = block.children[0] if block.children else None
        if first and first.kind == "callout" and (callout := _CALLOUT.match(first.lines[0])):
            kind, fold, title = callout[1].strip().lower(), callout[2], callout[3]
            element.set("class", "callout warning" if kind in WARNINGS else "callout")
            if fold:
                element = SubElement(element, "details", {"open": "open"} if fold == "+" else {})
            head = SubElement(element, "summary" if fold else "p", {"class": "callout-title"})
            self.inline(head, [title or kind.capitalize()], first.start)
            if first.lines[1:]:
                self.inline(SubElement(element, "p"), first.lines[1:], first.start)
        self.children(element, block)

    def table(self, parent: Element, block: Block) -> None:
        head, rule, *body = map(blocks.cells, block.lines)
        self.budget.spend(len(rule) * len(block.lines) * 40, block.start)
        sides = {(True, True): "center", (True, False): "left", (False, True): "right"}
        aligned = [sides.get((column[0] == ":", column[-1] == ":")) for column in rule]
        table = SubElement(SubElement(parent, "div", {"class": "scroll", "tabindex": "0"}), "table")
        for part, rows in (("thead", [head]), ("tbody", body)):
            section = SubElement(table, part) if rows else table
            for texts in rows:
                row = SubElement(section, "tr")
                for i, side in enumerate(aligned):
                    text = texts[i].replace("\\|", "|") if i < len(texts) else ""
                    cell = SubElement(row, "th" if part == "thead" and text else "td", {"align": side} if side else {})
                    if cell.tag == "td" and len(text) > WORDY_CELL and len(plain(text[:1000])) > WORDY_CELL:
                        cell.set("class", "wordy")
                    self.inline(cell, [text], block.start)

    def items(self, parent: Element, block: Block) -> None:
        ordered = block.mark in ".)"
        start = {"start": str(block.number)} if ordered and block.number != 1 else {}
        element, tight = SubElement(parent, "ol" if ordered else "ul", start), not block.loose
        for item in block.children:
            self.children(SubElement(element, "li"), item, tight)


def _template_links(text: str) -> str:
    return _TEMPLATE_LINK.sub(lambda link: link[1] or link[2] or link[3] or "", text) if "{" in text else text


def _wikilink_element(match: re.Match[str]) -> Element:
    link = wikilink(match[2])
    if match[1]:
        return Element("img", {"src": quote(link.target, "/#"), "alt": link.label, "data-wiki": "embed"})
    element = Element("a", {"href": quote(link.target, "/#"), "data-wiki": "label" if link.label else "bare"})
    element.text = link.label or AtomicString(link.shown)
    return element


def _wikilink_html(match: re.Match[str]) -> str:
    element = _wikilink_element(match)
    attributes = "".join(f' {name}="{html.escape(value)}"' for name, value in element.items())
    return f"<{element.tag}{attributes}>" + (f"{html.escape(element.text)}</a>" if element.text else "")


def _link_html(link: re.Match[str]) -> str:
    address = html.escape(link[3].partition(' "')[0].strip(" <>"))
    return f'<img src="{address}" alt="{html.escape(link[2])}">' if link[1] else f'<a href="{address}">{link[2]}</a>'


class _Wikilinks(InlineProcessor):
    def handleMatch(self, m: re.Match[str], data: str) -> tuple[Element, int, int]:  # type: ignore[override]
        return _wikilink_element(m), m.start(), m.end()


class _BareUrls(InlineProcessor):
    ANCESTOR_EXCLUDES = ("a",)

    def handleMatch(self, m: re.Match[str], data: str) -> tuple[Element, int, int]:  # type: ignore[override]
        link = Element("a", href=m[0] if m[0].startswith("http") else f"https://{m[0]}")
        link.text = AtomicString(m[0])
        return link, m.start(), m.end()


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
        self.extension.builder = Builder(self.parser.md)
        text = "\n\n".join(blocks)
        self.extension.builder.document(parent, text.split("\n"))
        self.extension.choose_patterns(text)
        blocks.clear()


class Obsidian(Extension):
    builder: Builder

    def choose_patterns(self, text: str) -> None:
        """Each pattern scans every paragraph, so leave out those that can't match anywhere in this text."""
        patterns = self.md.inlinePatterns
        idle = [patterns[name] for name, signs in SIGNS.items() if not any(sign in text for sign in signs)]
        inline: Any = self.md.treeprocessors["inline"]
        inline.inlinePatterns = [pattern for pattern in patterns if pattern not in idle]

    def extendMarkdown(self, md: Markdown) -> None:
        self.md = md
        md.preprocessors.deregister("html_block")
        md.parser.blockprocessors.register(_Blocks(md, self), "blocks", 1000)
        md.ESCAPED_CHARS += [c for c in "\"$%&',/:;<=?@^|~" if c not in md.ESCAPED_CHARS]
        patterns = md.inlinePatterns
        patterns.register(_Wikilinks(WIKILINK, md), "wikilink", 185)
        patterns.register(_Citations(self), "citation", 175)
        patterns.register(HtmlInlineProcessor(_TAG, md), "html", 90)
        patterns.register(_BareUrls(_BARE_URL, md), "bare_url", 85)
        patterns.register(SubstituteTagInlineProcessor(r"\\\n", "br"), "linebreak", 100)
        patterns.register(SubstituteTagInlineProcessor(r"\n", "br"), "newline", 5)
        for name in ("reference", "image_reference"):
            # Python-Markdown would read [one] [two] as a single link.
            cast(Any, patterns[name]).RE_LINK = re.compile(r"\[([^\]]*)\]")
        assert md.delimiters
        md.delimiters.add("~", "del", double=True)
        md.delimiters.add("=", "mark", double=True)
