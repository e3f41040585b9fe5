"""Whole blocks that are hidden: the DM's sections, callouts, admonitions and containers."""

import re
from collections.abc import Iterator

from generator.markup import blocks
from generator.markup.blocks import Block
from generator.markup.syntax import holds_any
from generator.problems import Refusal
from generator.reading.secrets import titles
from generator.reading.secrets.asides import refuse_asides
from generator.reading.secrets.labels import Labels, Spot
from generator.reading.secrets.pairs import Span, merged_spans
from generator.reading.secrets.plugins import hidden_in_plugin, may_have_plugins
from generator.reading.secrets.prep import prepared_headings

DEEPEST_ADMONITION = 10
_MARGIN = r"(?:[ \t>]|[-*+] |\d{1,9}[.)] )*+"
_CONTAINER = re.compile(_MARGIN + r"(:{3,}+)(.*)")
_MKDOCS = re.compile(rf"({_MARGIN})(?:!!!|\?\?\?\+?) *+(\S.*)")
_ATX = re.compile(r"[ \t>]*#{1,6} ")

Reading = list[tuple[Block, tuple[Block, ...]]]


def hidden_runs(
    lines: list[str], labels: Labels, *, titled_by_heading: bool = False, refuses_asides: bool = True, depth: int = 0
) -> list[Span]:
    """The runs of lines that are hidden, in order and apart. Raises Refusal, whose line counts from 1.

    With `titled_by_heading`, the text is an entry whose opening # heading would be its title.
    """
    text = "\n".join(lines)
    if not (any(map(labels.may_mark, lines)) or may_have_plugins(text)):
        return []
    # A marker that stray indentation or HTML turns into plain text was still meant, so both readings count.
    flat = list(blocks.parse(lines, flat=True).walk())
    readings = [flat]
    if "<" in text or "\t" in text or "    " in text:
        readings.insert(0, list(blocks.parse(lines).walk()))
    title_line = _title_line(readings[0], labels) if titled_by_heading else None
    headings = [block.lines[-1] for block, _ in flat if block.kind == "heading" and block.start != title_line]
    finder = _Finder(lines, labels, title_line, prepared_headings(headings, labels))
    found = [
        run
        for find in (finder.sections, finder.callouts, finder.fences)
        for reading in readings
        for run in find(reading)
    ]
    code = {i for block, _ in flat if block.closed for i in range(block.start, block.end)}
    found += finder.containers(code)
    if holds_any(text, ("!!!", "???")):
        found += finder.mkdocs(code)
    hidden = line_indexes(merged_spans(found))
    for block, _ in flat:
        if block.closed and block.start not in hidden and titles.ADMONITION.search(lines[block.start]):
            found += _inside_admonition(block, labels, refuses_asides, depth + 1)
    if refuses_asides:
        refuse_asides([block for block, _ in flat], hidden, labels)
    return merged_spans(found, joins_touching=False)


def line_indexes(runs: list[Span]) -> set[int]:
    return {index for run in runs for index in range(run.start, run.end)}


def _title_line(reading: Reading, labels: Labels) -> int | None:
    top = [block for block, _ in reading if block.kind == "heading" and block.number == 1]
    if len(top) != 1 or top[0] is not reading[0][0]:
        return None
    # A heading of just "Secrets" is a marker at any level.
    return None if labels.is_secret(f"{top[0].lines[-1].rstrip(':')}:", Spot.LEAD_IN) else top[0].start


def _inside_admonition(fence: Block, labels: Labels, refuses_asides: bool, depth: int) -> list[Span]:
    """The hidden runs in an ad- block, which looks like code but holds Markdown."""
    first = fence.start + 1
    if depth > DEEPEST_ADMONITION:
        raise Refusal(f"ad- blocks nest more than {DEEPEST_ADMONITION} deep here", "Flatten them.", line=first)
    try:
        runs = hidden_runs(fence.lines, labels, refuses_asides=refuses_asides, depth=depth)
    except Refusal as refusal:
        refusal.line += first
        raise
    return [Span(first + run.start, first + run.end, run.marker) for run in runs]


def _has_a_clear_end(fence: Block) -> bool:
    """Whether a fence is closed, with no other as long inside it that the closing line may belong to."""
    return fence.closed and not any(line.lstrip().startswith(fence.mark) for line in fence.lines)


def _innermost_quote(ancestors: tuple[Block, ...]) -> Block | None:
    return next((above for above in reversed(ancestors) if above.kind == "quote"), None)


class _Finder:
    def __init__(self, lines: list[str], labels: Labels, title_line: int | None, prepared: set[str]) -> None:
        self.lines = lines
        self.labels = labels
        self.title_line = title_line
        self.prepared = prepared

    def heading_label(self, heading: Block) -> str:
        line = heading.lines[-1]
        if heading.start == self.title_line:
            return titles.heading_label(line, self.labels, Spot.ENTRY_NAME)
        if line in self.prepared:
            return titles.heading_words(line)
        return titles.heading_label(line, self.labels)

    def sections(self, reading: Reading) -> Iterator[Span]:
        end = 0
        for position, (block, _) in enumerate(reading):
            if block.kind == "heading" and block.start >= end and (label := self.heading_label(block)):
                end = self.section_end(reading, position)
                yield Span(block.start, end, f'the heading "{label}"')

    def section_end(self, reading: Reading, position: int) -> int:
        heading, its_ancestors = reading[position]
        quote = _innermost_quote(its_ancestors)
        for i in range(position + 1, len(reading)):
            block, ancestors = reading[i]
            if quote and block.start >= quote.end:
                break
            if block.kind != "heading" or block.number > heading.number or ancestors[-1] not in its_ancestors:
                continue
            if not block.mark.startswith("-"):
                return block.start
            # Hyphens under text make a heading, but are often meant as a rule under the last line of a secret.
            if len(block.lines) > 1 or reading[i - 1][0].end >= block.start:
                continue
            if heading.mark.startswith("-") or self.heading_label(block):
                return block.start
            raise Refusal(
                "the hyphens under this line make it a heading, which would end the secret section above",
                "If they are a rule, put a blank line above them. If it is a heading, write it with ## instead.",
                line=block.start + 1,
            )
        return _callout_end(reading, position, quote) if quote else len(self.lines)

    def callouts(self, reading: Reading) -> Iterator[Span]:
        end = 0
        for position, (block, ancestors) in enumerate(reading):
            quote = _innermost_quote(ancestors)
            if not quote or block.kind == "fence" or block.start < end:
                continue
            for index, line in enumerate(block.lines, block.start):
                if "!" in line and (label := titles.callout_label(line, self.labels)):
                    end = _callout_end(reading, position, quote)
                    yield Span(index, end, f'the callout "{label}"')
                    break

    def fences(self, reading: Reading) -> Iterator[Span]:
        for block, _ in reading:
            if block.kind != "fence":
                continue
            if label := titles.admonition_label(self.lines[block.start], block.lines, self.labels):
                yield Span(block.start, block.end, f'the ad- block "{label}"')
            elif _has_a_clear_end(block) and (label := titles.fence_label(block, self.labels)):
                yield Span(block.start, block.end, f'the code block "{label}"')
            else:
                yield from hidden_in_plugin(block, self.labels)

    def containers(self, code: set[int]) -> Iterator[Span]:
        """The secret containers. A bare ::: closes the innermost, and a longer one all up to one as long."""
        opened: list[tuple[int, int, str]] = []  # Its line, its number of colons and its label, if that is secret.
        for index, line in enumerate(self.lines):
            fence = _CONTAINER.match(line) if ":::" in line and index not in code else None
            if not fence:
                continue
            colons = len(fence[1])
            info = fence[2]
            if info.strip(": \t"):
                opened.append((index, colons, titles.container_label(info, self.labels)))
                continue
            while opened and opened[-1][1] <= colons:
                start, its_colons, label = opened.pop()
                if label:
                    yield Span(start, index + 1, f'the ::: container "{label}"')
                if its_colons == colons:
                    break
        for start, colons, label in opened:
            if label:
                raise Refusal("this hidden part is never closed", f"End it with {':' * colons}.", line=start + 1)

    def mkdocs(self, code: set[int]) -> Iterator[Span]:
        end = 0
        for index, line in enumerate(self.lines):
            opening = _MKDOCS.match(line.expandtabs(4)) if index >= end and index not in code else None
            if opening and (label := titles.container_label(opening[2], self.labels)):
                end = self.indented_end(index, opening[1])
                if end == index + 1:
                    remedy = "Indent its text by four spaces."
                    raise Refusal("nothing says where this hidden part ends", remedy, line=index + 1)
                yield Span(index, end, f'the admonition "{label}"')

    def indented_end(self, start: int, margin: str) -> int:
        """The end of the lines that are indented under `start`, or run on from those with no blank line."""
        blank = " >" if ">" in margin else " "
        end = start + 1
        for index in range(end, len(self.lines)):
            line = self.lines[index].expandtabs(4)
            if not line.strip(blank):
                continue
            is_indented = len(line) - len(line.lstrip(blank)) > len(margin)
            runs_on = index == end and not _ATX.match(line) and not _MKDOCS.match(line)
            if not (is_indented or runs_on):
                break
            end = index + 1
        return end


def _callout_end(reading: Reading, position: int, quote: Block) -> int:
    """The quote's end, and whatever runs on from it with no blank line, up to a heading or the next item."""
    outside = reading[position][1]
    end = quote.end
    for i in range(position + 1, len(reading)):
        block, ancestors = reading[i]
        if block.start < end:
            continue
        next_item = block.kind == "item" and ancestors[-1] in outside
        if block.start > end or next_item or block.kind == "rule" or (block.kind == "heading" and not block.mark):
            break
        end = block.end
    return end
