"""The block structure of a text, with the lines that each block spans.

Both the renderer and the secret stripper use it, so they can't disagree about where a callout ends. It follows
CommonMark and GitHub's tables, and is more generous about indented lists, as Obsidian is.
"""

import re
from collections.abc import Iterator
from itertools import pairwise

from generator.markup.syntax import CITATION
from generator.problems import Refusal

DEEPEST = 20  # Lists and quotes.
MOST_BLOCKS = 40_000

BLOCK_TAGS = (
    "address|article|aside|blockquote|caption|center|dd|details|div|dl|dt|figcaption|figure|footer|form|h[1-6]|header|"
    "hr|iframe|li|main|nav|ol|p|section|summary|table|tbody|td|tfoot|th|thead|tr|ul"
)
_QUOTE = re.compile(r" {0,3}> ?")
_ITEM = re.compile(r"(?:[-+*]|(\d{1,9})[.)])(?= |$)")
_RULE = re.compile(r"([-*_])(?: *+\1){2,}+ *$")
_HEADING = re.compile(r"(#{1,6})(?: +|$)")
_UNDERLINE = re.compile(r"(?:=++|-++) *$")
_FENCE = re.compile(r"`{3,}+(?!.*`)|~{3,}")
_FOOTNOTE = re.compile(rf"{CITATION}: *")
_CALLOUT = re.compile(r"\[![^\]]{1,80}\]")
HTML_OPENING = re.compile(rf"<(?:(script|style|pre|textarea)|/?(?:{BLOCK_TAGS}))(?=[ >/]|$)", re.I)
_ALIGNMENT = re.compile(r":?-+:?")
_CELL = re.compile(r"(?:\\.|\[\[[^\[\]]{0,300}\]\]|[^|])*+")
_CONTAINERS = ("list", "item", "quote", "footnote")
_VERBATIM = ("fence", "code", "html")
_MAY_OPEN = frozenset("-+*_#=`~>[<|:0123456789")


class Block:
    def __init__(self, kind: str, start: int, mark: str = "", number: int = 0, indent: int = 0, width: int = 0) -> None:
        self.kind = kind
        self.start = start
        self.end = start + 1  # The line after its last that isn't blank.
        self.mark = mark  # A list's bullet, a fence, a heading's underline, a footnote's label, an HTML block's closer.
        self.number = number  # A heading's level, or a list's first number.
        self.closed = False  # Whether a fence has its closing line.
        self.info = ""  # What follows a fence's opening mark, in lower case.
        self.indent = indent
        self.width = width  # How far an item's content is indented.
        self.children: list[Block] = []
        self.lines: list[str] = []

    @property
    def loose(self) -> bool:
        """Whether a list has blank lines between its items, or between the blocks of one."""
        rows = (self.children, *(item.children for item in self.children))
        return any(above.end < below.start for row in rows for above, below in pairwise(row))

    def walk(self, ancestors: tuple["Block", ...] = ()) -> Iterator[tuple["Block", tuple["Block", ...]]]:
        for child in self.children:
            yield child, (*ancestors, self)
            if child.children:
                yield from child.walk((*ancestors, self))


def cells(row: str) -> list[str]:
    row = row.strip()
    return [row[start:end].strip() for start, end in cell_bounds(row)]


def cell_bounds(row: str) -> list[tuple[int, int]]:
    """Where each cell begins and ends, in a row with no space around it."""
    found = []
    at = 1 if row.startswith("|") else 0
    while at < len(row) and (cell := _CELL.match(row, at)):
        found.append(cell.span())
        at = cell.end() + 1
    return found


def parse(lines: list[str], *, flat: bool = False) -> Block:
    """The lines as a tree of blocks. With `flat`, indentation and HTML keep none from being Markdown."""
    parser = _Parser(flat)
    for number, line in enumerate(lines):
        parser.number = number
        parser.take(line.expandtabs(4))
    return parser.open[0]


def _indent(text: str) -> int:
    return len(text) - len(text.lstrip(" "))


class _Parser:
    def __init__(self, flat: bool) -> None:
        self.flat = flat
        self.open = [Block("document", 0)]  # The containers that the last line was in.
        self.leaf: Block | None = None
        self.depth = 1  # How many of them the present line is in.
        self.number = 0
        self.blocks = 0

    def take(self, line: str) -> None:
        rest = self.continue_containers(line)
        leaf = self.leaf
        if leaf and leaf.kind in _VERBATIM and self.depth == len(self.open) and self.continue_verbatim(leaf, rest):
            return
        while rest.strip(" "):
            remaining = self.begin(rest)
            if remaining is None:
                self.reach(len(self.open))
                return
            rest = remaining
        del self.open[self.depth :]
        self.leaf = None
        # A bare `>` or a bare bullet is no blank line to the containers that hold it.
        for depth, block in enumerate(self.open, 1):
            if block.kind == "quote" or block.start == self.number:
                self.reach(depth)

    def reach(self, depth: int) -> None:
        for block in self.open[:depth]:
            block.end = self.number + 1

    def continue_containers(self, rest: str) -> str:
        self.depth = 1
        for block in self.open[1:]:
            if block.kind == "quote":
                if not (quote := _QUOTE.match(rest.lstrip(" ") if self.flat else rest)):
                    break
                rest = quote.string[quote.end() :]
            elif block.kind != "list":
                indent = _indent(rest)
                if indent == len(rest):
                    if not block.children:
                        break
                elif indent < block.width:
                    # Two spaces nest a list under "1." too, though its text starts further in.
                    if indent < block.indent + 2 or not _ITEM.match(rest, indent):
                        break
                    block.width = indent
                rest = rest[block.width :]
            self.depth += 1
        return rest

    def continue_verbatim(self, leaf: Block, rest: str) -> bool:
        text = rest.strip(" ")
        indent = _indent(rest)
        if leaf.kind == "fence":
            if text.startswith(leaf.mark) and not text.strip(leaf.mark[0]) and (indent < 4 or self.flat):
                self.leaf = None
                leaf.closed = True
            else:
                leaf.lines.append(rest[min(indent, leaf.indent) :])
        elif leaf.kind == "code" and (indent >= 4 or not text):
            leaf.lines.append(rest[4:])
            if not text:
                return True
        elif leaf.kind == "html" and (text or leaf.mark):
            leaf.lines.append(rest)
            if leaf.mark and leaf.mark in rest.lower():
                self.leaf = None
        else:
            return False
        leaf.end = self.number + 1
        self.reach(len(self.open))
        return True

    def add(self, block: Block) -> Block:
        del self.open[self.depth :]
        if self.open[-1].kind == "list" and block.kind != "item":
            self.open.pop()
        self.count(block)
        self.open[-1].children.append(block)
        self.leaf = None
        self.depth = len(self.open)
        return block

    def count(self, block: Block) -> None:
        """Counts a block, or raises Refusal. A list counts as its items, and a container with its first paragraph."""
        opens_a_container = block.kind not in _CONTAINERS and len(self.open) > 1 and not self.open[-1].children
        if block.kind != "list" and not opens_a_container:
            self.blocks += 1
        too_deep = block.kind in _CONTAINERS and sum(above.kind != "list" for above in self.open[1:]) >= DEEPEST
        if too_deep or self.blocks > MOST_BLOCKS:
            what = "lists and quotes nest too deeply here" if too_deep else "this file has too many blocks"
            limits = f"The limits are {DEEPEST} lists deep, and {MOST_BLOCKS:,} paragraphs and items in a file."
            raise Refusal(what, limits, line=self.number + 1)

    def add_container(self, block: Block) -> None:
        self.open.append(self.add(block))
        self.depth += 1

    def add_leaf(self, block: Block, *lines: str) -> None:
        self.leaf = self.add(block)
        block.lines += lines

    def begin(self, rest: str) -> str | None:
        """Open what the rest of the line opens. Returns what follows a container's mark, or None when all is taken."""
        indent = _indent(rest)
        leaf = self.leaf
        text = rest[indent:]
        running = leaf if leaf and leaf.kind in ("paragraph", "callout") else None
        is_inside = self.depth == len(self.open)
        paragraph = running if running and running.kind == "paragraph" and is_inside else None
        if indent >= 4 and not self.flat and not (paragraph and _ITEM.match(text)):
            if not running or (running.kind == "callout" and is_inside):
                self.add_leaf(Block("code", self.number), rest[4:])
                return None
        elif text[0] in _MAY_OPEN:
            if text[0] == ">":
                self.add_container(Block("quote", self.number))
                return text[1:].removeprefix(" ")
            if (paragraph and self.underline(paragraph, text)) or self.begin_leaf(text, indent):
                return None
            if note := _FOOTNOTE.match(text):
                self.add_container(Block("footnote", self.number, note[1], width=2))
                return text[note.end() :]
            item = _ITEM.match(text)
            if item and not (paragraph and (int(item[1] or 1) != 1 or not text[item.end() :].strip())):
                return self.begin_item(item, indent)
        container = self.open[self.depth - 1]
        if leaf and (paragraph or (running and not is_inside) or (leaf.kind == "table" and is_inside)):
            leaf.lines.append(text)
            leaf.end = self.number + 1
        elif container.kind == "quote" and not container.children and _CALLOUT.match(text):
            self.add_leaf(Block("callout", self.number), text)
        else:
            self.add_leaf(Block("paragraph", self.number), text)
        return None

    def underline(self, paragraph: Block, text: str) -> bool:
        """Turn a paragraph into a heading, or its last line into a table's head."""
        if _UNDERLINE.match(text) and text.rstrip() != "-":
            paragraph.kind = "heading"
            paragraph.mark = text.rstrip()
            paragraph.number = 1 if text[0] == "=" else 2
            paragraph.end = self.number + 1
            self.leaf = None
            return True
        if "|" not in text or text.startswith("- ") or not all(map(_ALIGNMENT.fullmatch, columns := cells(text))):
            return False
        if not columns or len(cells(paragraph.lines[-1])) != len(columns):
            return False
        head = paragraph.lines.pop()
        paragraph.end -= 1
        if not paragraph.lines:
            self.open[-1].children.pop()
        table = Block("table", self.number - 1)
        table.end += 1
        self.add_leaf(table, head, text)
        return True

    def begin_leaf(self, text: str, indent: int) -> bool:
        if heading := _HEADING.match(text):
            words = text[heading.end() :].rstrip()
            bare = words.rstrip("#")
            self.add_leaf(Block("heading", self.number, number=len(heading[1])), bare if bare[-1:] in " " else words)
        elif fence := _FENCE.match(text):
            block = Block("fence", self.number, fence[0], indent=indent)
            block.info = text[fence.end() :].strip().lower()
            self.add_leaf(block)
        elif _RULE.match(text):
            self.add_leaf(Block("rule", self.number))
        elif not self.flat and (html := HTML_OPENING.match(text)):
            closer = f"</{html[1].lower()}>" if html[1] else ""
            self.add_leaf(Block("html", self.number, closer), text)
            if closer and closer in text.lower():
                self.leaf = None
        else:
            return False
        return True

    def begin_item(self, item: re.Match[str], indent: int) -> str:
        after = item.string[item.end() :]
        gap = _indent(after)
        if gap > 4 or gap == len(after):
            gap = 1
        mark = item[0][-1]
        inside = self.open[self.depth - 1]
        if inside.kind != "list" or inside.mark != mark:
            self.add_container(Block("list", self.number, mark, int(item[1] or 1)))
        self.add_container(Block("item", self.number, indent=indent, width=indent + item.end() + gap))
        return after[gap:]
