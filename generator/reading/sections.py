"""Whole blocks that are hidden: secret callouts and the DM's sections."""

import re
from collections.abc import Iterator

from generator.markup import blocks
from generator.markup.blocks import Block
from generator.markup.syntax import plain
from generator.rules.problems import Refusal

_DM = r"(?:[dg]\.?m\.?|(?:dungeon|game) ?master)"
_PRIVATE = r"(?:notes?|only|prep|secrets?|eyes)"
# Every marker has one of these. Each begins with fixed letters, which makes the search quick.
_HINTS = [re.compile(hint) for hint in ("secret", "spoiler", "master", r"\.m", "dm(?<![a-z]dm)", "gm(?<![a-z]gm)")]
_HEADING = re.compile(
    rf"secrets?$|(?:for )?(?:the )?{_DM} ?s? (?:private |session )?{_PRIVATE}\b|.*\b{_DM} ?s? {_PRIVATE}$"
    rf"|(?:secret |private )?{_PRIVATE} (?:for |of |to )?(?:the )?{_DM}$"
)
_CALLOUT = re.compile(r"[\s*_`#=]*+\\?\[[\s*_]*+!([^\]]{1,80})\](.*)")
_CALLOUT_KIND = re.compile(rf"(?:secrets?|spoilers?|{_DM}(?: ?s)?(?: ?{_PRIVATE})?)\b")
_ASIDE = re.compile(
    rf"[\W_]*+(?:(?:for )?(?:the )?{_DM}(?:['’]?s)?[ _-]+{_PRIVATE}(?: only)?|(?:notes? (?:for|to)|for) (?:the )?{_DM})"
    r"\s*(?:[:)\]–—.!|(]|-\s|$)|[\W_]*+secrets?\s*:",
    re.I,
)
_MOCK_HEADING = re.compile(rf"\s*(?:##+|\*\*|__|<\w)|\s*#{_DM} ", re.I)


def _may_mark(text: str) -> bool:
    text = text.casefold()
    return any(hint.search(text) for hint in _HINTS)


def _words(text: str) -> str:
    text = re.sub(r"\{#[^{}]*\}|\.", "", plain(text[:500]))
    return " ".join(re.findall(r"[^\W_]+", text.casefold()))


def _is_secret_callout(line: str) -> bool:
    callout = _CALLOUT.match(line)
    return bool(callout and (_CALLOUT_KIND.match(_words(callout[1])) or _HEADING.match(_words(callout[2]))))


def hidden_lines(lines: list[str], *, refuse_asides: bool = True) -> set[int]:
    """The indexes of the lines to hide. A line in a refusal counts from 1."""
    if not _may_mark("\n".join(lines)):
        return set()
    hidden: set[int] = set()
    # A marker that stray indentation or HTML turns into plain text was still meant, so both readings count.
    readings = [list(blocks.parse(lines, flat=flat).walk()) for flat in (False, True)]
    for reading in readings:
        until = 0
        for start, end in _hidden_ranges(reading, len(lines)):
            hidden.update(range(max(start, until), end))
            until = max(until, end)
    if refuse_asides:
        for block, _ in readings[1]:
            for index, line in enumerate(block.lines if block.kind != "fence" else (), block.start):
                if index not in hidden and _may_mark(line[:200]) and _is_aside(block, line):
                    raise Refusal(
                        "this looks meant for the DM alone, but nothing says where it ends",
                        "Put it between %% and %%, in a > [!secret] callout or under a ## DM notes heading. "
                        "If players may read it, reword its opening.",
                        line=index + 1,
                    )
    return hidden


def _is_aside(block: Block, line: str) -> bool:
    if block.kind == "heading" and not block.mark:
        return False
    if _is_secret_callout(line) or _ASIDE.match(plain(line[:500])):
        return True
    bold = re.match(r"(\*\*|__)(.{1,60}?)\1", line)
    if bold and _ASIDE.fullmatch(bold[2]):
        return True
    return bool(_MOCK_HEADING.match(line) and len(line) < 80 and _HEADING.fullmatch(_words(line)))


Reading = list[tuple[Block, tuple[Block, ...]]]


def _hidden_ranges(reading: Reading, length: int) -> Iterator[tuple[int, int]]:
    covered = {"section": 0, "callout": 0}
    for position, (block, ancestors) in enumerate(reading):
        quote = next((above for above in reversed(ancestors) if above.kind == "quote"), None)
        if block.kind == "heading" and block.start >= covered["section"] and _HEADING.match(_words(block.lines[-1])):
            covered["section"] = _section_end(reading, position, quote, length)
            yield block.start, covered["section"]
        if quote and block.kind != "fence" and block.start >= covered["callout"]:
            for index, line in enumerate(block.lines, block.start):
                if "!" in line and _is_secret_callout(line):
                    covered["callout"] = _callout_end(reading, position, quote)
                    yield index, covered["callout"]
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
