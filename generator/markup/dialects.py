"""Other tools' blocks, rewritten as Obsidian's. Every line keeps its place, so that a section can still be found."""

import re

from generator.markup import blocks
from generator.markup.formulas import find_formulas, on_one_line
from generator.markup.syntax import holds_any

DEEPEST = 10
_SIGNS = ("ad-", ":::", "!!!", "???", "<aside", "column", "$$")
_CONTAINER = re.compile(r":{3,}+ *+(?:\{\.?)?([\w-]*+)(.*)")
_MKDOCS = re.compile(r"(!!!|\?\?\?\+?) ++([\w-]++)[\w -]*+(?:\"(.*)\")? *+$")
_OPTION = re.compile(r"(title|collapse|icon|color|metadata): *(.*)", re.I)
_COLUMN_MARKER = re.compile(
    r"(?:---|===) ++(?:(?:start-multi-column|multi-column-start)\b.*|end-multi-column|multi-column-end"
    r"|(?:(?:column|col)-(?:break|end)|(?:break|end)-(?:column|col)) *+(?:---|===)?) *+$"
)
_COLUMN_SETTINGS = ("column-settings", "multi-column-settings", "start-multi-column", "multi-column-start")
_FOLDS = {"!!!": "", "???": "-", "???+": "+", "open": "+", "none": "", "": ""}


def _split(line: str) -> tuple[str, str]:
    text = line.lstrip(" \t>")
    return line.removesuffix(text), text.rstrip()


class _Rewriter:
    def __init__(self, lines: list[str], depth: int) -> None:
        self.lines = list(lines)
        self.depth = depth
        reading = [block for block, _ in blocks.parse(lines).walk()]
        self.verbatim = {block.start: block for block in reading if block.kind in ("fence", "code")}
        code = {i for block in self.verbatim.values() for i in range(block.start, block.end)}
        self.closers = self._pair_up(code)
        self.formulas = find_formulas(lines, code)

    def _pair_up(self, code: set[int]) -> dict[int, int]:
        opened: dict[str, list[int]] = {":::": [], "aside": []}
        closers = {}
        for i, (_, text) in enumerate(map(_split, self.lines)):
            kind = ":::" if text.startswith(":::") else text.strip("</>").lower()
            if i in code or kind not in opened or kind == text == "aside":
                continue
            if not text.strip(":") or text.startswith("</"):
                if opened[kind]:
                    closers[opened[kind].pop()] = i
            else:
                opened[kind].append(i)
        return closers

    def rewrite_at(self, i: int) -> int:
        """Rewrites what opens on line `i`, and gives the next line to look at."""
        margin, text = _split(self.lines[i])
        if block := self.verbatim.get(i):
            if block.info in _COLUMN_SETTINGS:
                self.blank(i, block.end, margin)
            elif block.info.startswith("ad-") and block.closed and text.startswith(block.mark):
                self.admonition(block, margin)
            return block.end
        if end := self.closers.get(i):
            self.enclosed(i, end, margin, text)
            return end + 1
        if formula := self.formulas.get(i):
            self.lines[i : formula.last + 1] = on_one_line(formula, self.lines, margin)
            return formula.last + 1
        if opening := _MKDOCS.match(text):
            return self.mkdocs(i, margin, opening)
        if _COLUMN_MARKER.match(text):
            self.blank(i, i + 1, margin)
        return i + 1

    def blank(self, start: int, end: int, margin: str) -> None:
        self.lines[start:end] = [margin.rstrip()] * (end - start)

    def callout(self, start: int, margin: str, head: str, inside: list[str]) -> None:
        quoted = (head, *as_obsidian(inside, self.depth + 1))
        self.lines[start : start + 1 + len(inside)] = [f"{margin}> {line}" for line in quoted]

    def inside(self, start: int, end: int, margin: str) -> list[str]:
        return [line[len(margin) :] if line.startswith(margin) else line.lstrip(" >") for line in self.lines[start:end]]

    def admonition(self, fence: blocks.Block, margin: str) -> None:
        inside = list(fence.lines)
        options = {}
        for n, line in enumerate(fence.lines):
            if not (option := _OPTION.match(line)):
                break
            options[option[1].lower()] = option[2].strip()
            inside[n] = ""
        fold = _FOLDS.get(options.get("collapse", ""), "-")
        self.callout(fence.start, margin, f"[!{fence.info[3:] or 'note'}]{fold} {options.get('title', '')}", inside)
        self.blank(fence.end - 1, fence.end, margin)

    def enclosed(self, start: int, end: int, margin: str, text: str) -> None:
        inside = self.inside(start + 1, end, margin)
        container = _CONTAINER.match(text)
        kind, rest = container.groups() if container else ("", "")
        title = rest.partition("{")[0].strip(' :[]}"')
        self.callout(start, margin, f"[!{kind or 'aside'}] {title}", inside)
        self.blank(end, end + 1, margin)

    def mkdocs(self, start: int, margin: str, opening: re.Match[str]) -> int:
        end = start + 1
        for i in range(start + 1, len(self.lines)):
            if self.lines[i].startswith(f"{margin}    ") and self.lines[i].strip():
                end = i + 1
            elif self.lines[i].strip(" >"):
                break
        if end > start + 1:
            head = f"[!{opening[2]}]{_FOLDS[opening[1]]} {opening[3] or ''}"
            self.callout(start, margin, head, self.inside(start + 1, end, f"{margin}    "))
        return end


def as_obsidian(lines: list[str], depth: int = 0) -> list[str]:
    if depth > DEEPEST or not holds_any("\n".join(lines).lower(), _SIGNS):
        return lines
    rewriter = _Rewriter(lines, depth)
    i = 0
    while i < len(lines):
        i = rewriter.rewrite_at(i)
    return rewriter.lines
