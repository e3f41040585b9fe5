"""Whole blocks that are hidden: secret callouts and the DM's sections."""

from collections.abc import Iterator

from generator.markup import blocks
from generator.markup.blocks import Block
from generator.reading.markers import is_aside, is_secret_callout, is_secret_fence, is_secret_heading, may_mark
from generator.rules.problems import Refusal

Reading = list[tuple[Block, tuple[Block, ...]]]


def hidden_lines(lines: list[str], *, refuse_asides: bool = True) -> set[int]:
    """The indexes of the lines to hide. A line in a refusal counts from 1."""
    if not may_mark("\n".join(lines)):
        return set()
    hidden: set[int] = set()
    # A marker that stray indentation or HTML turns into plain text was still meant, so both readings count.
    readings = [list(blocks.parse(lines, flat=flat).walk()) for flat in (False, True)]
    for reading in readings:
        until = 0
        for start, end in _hidden_ranges(reading, lines):
            hidden.update(range(max(start, until), end))
            until = max(until, end)
    for block, _ in readings[1] if refuse_asides else ():
        _refuse_stray_markers(block, hidden)
    return hidden


def _refuse_stray_markers(block: Block, hidden: set[int]) -> None:
    is_fence = block.kind == "fence"
    if block.closed or (block.kind == "heading" and not block.mark):
        return
    for index, line in enumerate(block.lines, block.start + is_fence):
        if index in hidden or not may_mark(line):
            continue
        if is_fence and (is_secret_callout(line.lstrip("> ")) or (line[:1] == "#" and is_secret_heading(line))):
            message = "this code block is never closed, so it would show the secret below it"
            raise Refusal(message, f"End it with {block.mark}.", line=block.start + 1)
        if not is_fence and is_aside(line, opens=index == block.start or line.startswith("<")):
            raise Refusal(
                "this looks meant for the DM alone, but nothing says where it ends",
                "Put it between %% and %%, in a > [!secret] callout or under a ## DM notes heading. "
                "If players may read it, reword its opening.",
                line=index + 1,
            )


def _hidden_ranges(reading: Reading, lines: list[str]) -> Iterator[tuple[int, int]]:
    section_end = callout_end = 0
    for position, (block, ancestors) in enumerate(reading):
        quote = next((above for above in reversed(ancestors) if above.kind == "quote"), None)
        if block.kind == "heading" and block.start >= section_end and is_secret_heading(block.lines[-1]):
            section_end = _section_end(reading, position, quote, len(lines))
            yield block.start, section_end
        if block.kind == "fence":
            if is_secret_fence(lines[block.start]):
                yield block.start, block.end
        elif quote and block.start >= callout_end:
            for index, line in enumerate(block.lines, block.start):
                if "!" in line and is_secret_callout(line):
                    callout_end = _callout_end(reading, position, quote)
                    yield index, callout_end
                    break


def _section_end(reading: Reading, position: int, quote: Block | None, length: int) -> int:
    heading, its_ancestors = reading[position]
    for i in range(position + 1, len(reading)):
        block, ancestors = reading[i]
        if quote and block.start >= quote.end:
            break
        if block.kind == "heading" and block.number <= heading.number and ancestors[-1] in its_ancestors:
            # Hyphens under text make a heading, but are often meant as a rule under the last line of a secret.
            stands_alone = len(block.lines) == 1 and reading[i - 1][0].end < block.start
            if not block.mark.startswith("-") or (stands_alone and (block.mark != "---" or heading.mark)):
                return block.start
    return _callout_end(reading, position, quote) if quote else length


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
