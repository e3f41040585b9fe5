"""One text's blocks as elements, ready for Python-Markdown's inline patterns."""

import re
from collections import Counter
from xml.etree.ElementTree import Element, SubElement

from markdown import Markdown
from markdown.util import AtomicString, code_escape

from generator.markup import blocks
from generator.markup.blocks import Block
from generator.markup.dialects import as_obsidian
from generator.markup.fields import with_fields_as_text
from generator.markup.fragment import Anchor
from generator.markup.inline import FRAME, frame_as_link, layer_element, links_in_html, template_links
from generator.markup.leaflet import first_layer
from generator.markup.limits import Budget
from generator.markup.liquid import Liquid
from generator.markup.notices import Notices
from generator.markup.plugins import MAP, notice_for, plugin_of
from generator.markup.raw_html import RawHtml
from generator.markup.syntax import CITATION, CODE, plain, slug
from generator.markup.veil import BEGINS, without_veiled

LONGEST_RUN = 4000
WORDY_CELL = 40  # Characters. A longer cell keeps a readable width, however many columns its table has.
# Obsidian's callout types and their aliases, by colour. Any other is a note.
CALLOUTS = {
    **dict.fromkeys(("abstract", "summary", "tldr", "tip", "hint", "important"), "tip"),
    **dict.fromkeys(("success", "check", "done"), "success"),
    **dict.fromkeys(("question", "help", "faq", "warning", "caution", "attention"), "warning"),
    **dict.fromkeys(("failure", "fail", "missing", "danger", "error", "bug"), "danger"),
    **dict.fromkeys(("quote", "cite"), "quote"),
    "example": "example",
    # Themes use these for layout, and show no title for them.
    **dict.fromkeys(("infobox", "aside", "caption", "metadata"), "box"),
    **dict.fromkeys(("multi-column", "column", "columns", "col", "col-md", "grid", "cards"), "layout"),
    **dict.fromkeys(("blank", "blank-container"), "layout"),
}

_CALLOUT = re.compile(r"\[!([^\]|]*)[^\]]*\]([+-]?) *(.*)")
_TASK = re.compile(r"\[([^\[\]])\] ")
_REFERENCE = re.compile(r"""\[([^\[\]]++)\]:\s*+(?:<([^<>]*+)>|(\S++))(?:\s++["'(](.*)["')])? *+$""", re.M)
_HAS_SYNTAX = re.compile(r"[*_`\[<&\\~=\n:@$]")
_BLOCK_ID = re.compile(r"(?:^|\s)\^[A-Za-z0-9-]+$")
_INLINE_NOTE = re.compile(r"`[^`\n]{1,500}`|(?<![\\[])\^\[((?:[^\[\]]|\[\[?[^\[\]]{0,200}+\]\]?){1,1000}+)\]")


class Builder:
    """Turns one text's blocks into elements."""

    def __init__(self, md: Markdown, text: str, notices: Notices) -> None:
        self.md = md
        self.notices = notices
        self.liquid = Liquid()
        self.raw_html = RawHtml(text)
        self.budget = Budget()
        self.anchors: dict[str, Anchor] = {}
        self.sections: list[Anchor] = []  # Those that no later heading has ended yet.
        self.definitions: list[tuple[int, int]] = []
        self.undrawn = 0
        self.length = 0
        self.ids: Counter[str] = Counter()
        self.outline: list[int] = []
        self.shift = 0
        self.footnotes: dict[str, Block] = {}
        self.cited: dict[str, int] = {}
        self.linked: set[str] = set()

    def document(self, root: Element, lines: list[str]) -> None:
        document = blocks.parse(as_obsidian(lines))
        self.length = len(lines)
        for block, _ in document.walk():
            if block.kind == "footnote":
                self.footnotes.setdefault(block.mark.casefold(), block)
                self.definitions.append((block.start, block.end))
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
                    back = {"href": f"#fnref:{number}", "class": "back", "aria-label": self.notices.back_to_the_text}
                    SubElement(last, "a", back).text = "↩\ufe0e"

    def children(self, parent: Element, container: Block, tight: bool = False) -> None:
        before = None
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
            elif block.kind == "html" or (block.kind == "code" and self.raw_html.goes_on_in("\n".join(block.lines))):
                source = "\n".join(block.lines)
                self.raw_html.follow(source)
                self.html(parent, self.without_templates(source))
            elif block.kind in ("code", "fence"):
                self.code(parent, block)
            may_be_named = block.kind in ("paragraph", "table") and "^" in block.lines[-1]
            if may_be_named and (name := _BLOCK_ID.search(block.lines[-1].rstrip())):
                self.name_block(name[0].strip().lower(), parent, container, block, before)
            before = block

    def name_block(self, name: str, parent: Element, container: Block, block: Block, before: Block | None) -> None:
        """Gives a ^name to its block: the one above if it stands alone, or the whole of an item or a quote."""
        if container.kind in ("item", "quote"):
            element = parent
            named = container
        elif len(parent):
            element = parent[-1]
            named = before if before and block.lines[0].strip().lower() == name else block
        else:
            return
        if name not in self.anchors and not element.get("id"):
            element.set("id", name)
            # The last lines of a formula or of another tool's block were blanked when it was rewritten.
            end = max(named.end, block.end)
            self.anchors[name] = Anchor(name, named.start, end)

    def without_templates(self, source: str) -> str:
        return self.liquid.without_statements(template_links(source))

    def story(self, lines: list[str]) -> list[str]:
        """Running text less Liquid's statements and custom elements' tags, and less any line that held only those.

        They go once the blocks are read. Any sooner, the text that they indent would turn into code, which shows
        the names that its links lead to.
        """
        source = "\n".join(lines)
        if "<" not in source and "{" not in source:
            return lines
        self.raw_html.follow(source)
        text = self.raw_html.without_custom_tags(self.without_templates(source))
        return [line for line in text.split("\n") if line.strip()]

    def html(self, parent: Element, source: str) -> None:
        if source.strip():
            SubElement(parent, "p").text = self.md.htmlStash.store(links_in_html(self.frames(source.lstrip())))

    def frames(self, source: str) -> str:
        source, count = FRAME.subn(lambda frame: frame_as_link(frame, self.notices), source)
        self.undrawn += count
        return source

    def code(self, parent: Element, block: Block) -> None:
        text = "\n".join(block.lines)
        plugin = plugin_of(block)
        # A map's text names what its markers stand for. Only the DM's view, in which it is veiled, may show it.
        shows_text = plugin != MAP or BEGINS in text
        if plugin == MAP and (layer := first_layer(block)):
            SubElement(parent, "p").append(layer_element(layer, self.notices))
            if not shows_text:
                return
        if (words := notice_for(plugin, self.notices)) is not None:
            self.undrawn += 1
            notice = AtomicString(words)
            if not shows_text:
                SubElement(parent, "p", {"class": "undrawn"}).text = notice
                return
            parent = SubElement(parent, "details", {"class": "undrawn"})
            SubElement(parent, "summary").text = notice
        SubElement(SubElement(parent, "pre"), "code").text = AtomicString(code_escape(text))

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
            run = with_fields_as_text("\n".join(piece))
            if "<iframe" in run:
                run = self.frames(run)
            if "^" in run:
                run = _INLINE_NOTE.sub(self.inline_note, _BLOCK_ID.sub("", run))
                for label in map(str.casefold, re.findall(CITATION, re.sub(CODE, "", run))):
                    if label in self.footnotes:
                        self.cited.setdefault(label, len(self.cited) + 1)
            if _HAS_SYNTAX.search(run) or "www." in run:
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
        lines = block.lines
        skip = 0
        while skip < len(lines) and (reference := _REFERENCE.match("\n".join(lines[skip : skip + 3]))):
            address = template_links(reference[2] or reference[3] or "")
            self.md.references.setdefault(reference[1].strip().lower(), (address, reference[4]))
            skip += reference[0].count("\n") + 1
        if skip:
            self.definitions.append((block.start, block.start + skip))
        if skip == len(lines) or (skip == len(lines) - 1 and _BLOCK_ID.fullmatch(lines[skip])):
            return
        lines = self.story(lines[skip:])
        if not lines or blocks.HTML_OPENING.match(lines[0].lstrip()):
            self.html(parent, "\n".join(lines))
            return
        opens_an_item = parent.tag == "li" and len(parent) == 0
        element = parent if tight else SubElement(parent, "p")
        if opens_an_item and (task := _TASK.match(lines[0])):
            parent.set("class", "task dropped" if task[1] == "-" else "task")
            box = SubElement(element, "input", {"aria-label": self.state_of_task(task[1])})
            if task[1] in "xX":
                box.set("checked", "checked")
            lines = [lines[0][task.end() :], *lines[1:]]
        self.inline(element, lines, block.start)

    def state_of_task(self, mark: str) -> str:
        notices = self.notices
        return {"x": notices.done, "/": notices.under_way, "-": notices.dropped}.get(mark.lower(), notices.not_done)

    def heading(self, parent: Element, block: Block) -> None:
        words = " ".join(block.lines)
        name = slug(plain(without_veiled(words))) or slug(plain(words)) or "section"
        self.ids[name] += 1
        anchor = f"{name}_{self.ids[name]}" if self.ids[name] > 1 else name
        while self.sections and self.sections[-1].level >= block.number:
            ended = self.sections.pop()
            self.anchors[ended.id] = ended._replace(end=block.start)
        lines = self.story(block.lines)
        shown = plain(_BLOCK_ID.sub("", with_fields_as_text(" ".join(lines))))
        self.anchors[anchor] = Anchor(anchor, block.start, self.length, block.number, shown)
        self.sections.append(self.anchors[anchor])
        level = min(block.number + self.shift, 6)
        element = SubElement(parent, f"h{level}", id=anchor)
        self.outline = [*(above for above in self.outline if above < level), level]
        if level != len(self.outline) + 1:
            element.set("aria-level", str(len(self.outline) + 1))  # Writers skip levels; screen readers mind.
        self.inline(element, lines, block.start)

    def quote(self, parent: Element, block: Block) -> None:
        element = SubElement(parent, "blockquote")
        first = block.children[0] if block.children else None
        if first and first.kind == "callout" and (callout := _CALLOUT.match(first.lines[0])):
            kind, fold, title = callout.groups()
            kind = kind.strip().lower()
            look = CALLOUTS.get(kind, "")
            element.set("class", f"callout {look}".strip())
            if fold:
                element = SubElement(element, "details", {"open": "open"} if fold == "+" else {})
            if fold or title or look not in ("box", "layout"):
                head = SubElement(element, "summary" if fold else "p", {"class": "callout-title"})
                self.inline(head, self.story([title or kind.capitalize()]), first.start)
            if lines := self.story(first.lines[1:]):
                self.inline(SubElement(element, "p"), lines, first.start)
        self.children(element, block)

    def table(self, parent: Element, block: Block) -> None:
        head = blocks.cells("".join(self.story(block.lines[:1])))
        rule = blocks.cells(block.lines[1])
        body = [blocks.cells(line) for line in self.story(block.lines[2:]) if not _BLOCK_ID.fullmatch(line.strip())]
        self.budget.spend(len(rule) * len(block.lines) * 40, block.start)
        sides = {(True, True): "center", (True, False): "left", (False, True): "right"}
        aligned = [sides.get((column[0] == ":", column[-1] == ":")) for column in rule]
        table = SubElement(SubElement(parent, "div", {"class": "scroll", "tabindex": "0"}), "table")
        for part, rows in (("thead", [head]), ("tbody", body)):
            if not rows:
                continue
            section = SubElement(table, part)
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
        element = SubElement(parent, "ol" if ordered else "ul", start)
        tight = not block.loose
        for item in block.children:
            self.children(SubElement(element, "li"), item, tight)
