"""Labels in running text. They hide nothing, since nothing says how far they reach, so they are refused."""

import re
from collections.abc import Iterator

from generator.markup.blocks import BLOCK_TAGS, Block, cells
from generator.markup.syntax import ANY_LINK, plain
from generator.problems import Refusal
from generator.reading.secrets import tables, titles
from generator.reading.secrets.labels import Labels, Spot
from generator.reading.secrets.pairs import Span, read_marker
from generator.reading.secrets.spans import HASHTAG

_BLOCK_TAG = re.compile(rf"(?i)(?=<(?:{BLOCK_TAGS})\b)|</(?:{BLOCK_TAGS})>")
_CODE = re.compile(r"`[^`\n]{1,500}`")
_HEADING_IN_ALL_BUT_FORM = re.compile(r"\s*(?:##+|<(?:h\d|summary)\b)", re.I)
_BOLD_LINE = re.compile(r"\s*(?:\*\*|__|<(?:b|strong|p)\b)", re.I)
_BOLD = re.compile(r"(\*\*|__)(.{1,80}?)\1(:?)")
_TICK_BOX = re.compile(r"\A\[.\] ")
_LABEL = r"([^:()\[\]{}–—|!]{1,80}?)"
_OPENING = re.compile(rf"(?:\[.\] )?([\W_]*+){_LABEL}\s*([:()\]–—|!]|\s-\s|\.(?=\s[A-Z]|$)|$)")
_IN_BRACKETS = re.compile(rf"[(\[{{]\s*+{_LABEL}\s*([:()\]}}–—]|\s-\s)")
_AFTER_A_SENTENCE = re.compile(r"""[.!?…]["”’']?\s+([^:.!?()\[\]]{1,60}):""")
# A label inside a line stands in brackets, as a tag or before a colon. An entity may spell any of those.
_SETS_A_LABEL_OFF = re.compile(r"[(\[{#:&]")
_DASHES = ("–", "—", "-")


def refuse_asides(blocks: list[Block], hidden: set[int], labels: Labels) -> None:
    for block in blocks:
        if block.start not in hidden and titles.fence_label(block, labels):
            remedy = f"End it with {block.mark}. If it holds a code block, make its own two fences longer."
            raise Refusal("this hidden part is never closed", remedy, line=block.start + 1)
        if block.closed or (block.kind == "heading" and not block.mark):
            continue
        first = block.start + 1 if block.kind == "fence" else block.start
        for index, line in enumerate(block.lines, first):
            if index in hidden or not labels.may_mark(line):
                continue
            if block.kind == "fence":
                _refuse_open_fence(block, line, labels)
            elif block.kind == "table" and (name := tables.first_label(block, index, labels)):
                raise Refusal(tables.UNCLEAR, tables.remedy_for(name), line=index + 1)
            elif label := next(_labels_in(line, block, index, labels), None):
                raise Refusal(
                    "this looks meant for the DM alone, but nothing says where it ends",
                    "Put it between %% and %%, in a > [!secret] callout, or in a header under `dm`. "
                    f'If players may read it, add "{plain(label).strip(":# ")}" to `not_secret` in campaign.yml.',
                    line=index + 1,
                )


def _refuse_open_fence(fence: Block, line: str, labels: Labels) -> None:
    is_secret_heading = line.startswith("#") and titles.heading_label(line, labels)
    if is_secret_heading or titles.callout_label(line.lstrip("> "), labels):
        message = "this code block is never closed, so it would show the secret below it"
        raise Refusal(message, f"End it with {fence.mark}.", line=fence.start + 1)


def _labels_in(line: str, block: Block, index: int, labels: Labels) -> Iterator[str]:
    if label := titles.callout_label(line, labels):
        yield label
    if line.startswith((":::", "!!!", "???")) and index == block.start:
        return  # A block's opening line, whose type and title have been judged as such.
    in_table = block.kind == "table"
    opens = in_table or index == block.start or line.startswith("<")
    pieces = [line]
    if in_table:
        pieces = cells(line)
    elif "<" in line:
        pieces = _BLOCK_TAG.split(line)
    for piece in filter(labels.may_mark, pieces):
        prose = ANY_LINK.sub("link", _CODE.sub("code", piece))
        if prose.strip() != "link":
            yield from _mock_heading(piece, labels, in_table=in_table)
            yield from _opening(piece[:1000], labels, opens=opens)
        if _SETS_A_LABEL_OFF.search(prose):
            yield from _within(prose, labels)


def _mock_heading(piece: str, labels: Labels, *, in_table: bool) -> Iterator[str]:
    is_heading = _HEADING_IN_ALL_BUT_FORM.match(piece)
    is_bold_line = _BOLD_LINE.match(piece) and not in_table
    if not (is_heading or is_bold_line):
        return
    words = plain(piece[:1000])
    stands_alone = is_heading or (not words.endswith(":") and labels.is_secret(words, Spot.ALONE))
    if stands_alone and labels.is_secret(words, Spot.HEADING):
        yield words


def _leads_in(label: str, ending: str, labels: Labels) -> bool:
    """Whether a label opens a secret. With no colon or dash for its ending, it may be just a short sentence."""
    if not labels.may_mark(label):
        return False
    if ending == ":":
        return labels.is_secret(f"{label}:", Spot.LEAD_IN)
    if ending.strip() in _DASHES:
        return labels.is_secret(label, Spot.LEAD_IN)
    return labels.is_secret(label, Spot.LEAD_IN) and labels.is_secret(label, Spot.ALONE)


def _opening(piece: str, labels: Labels, *, opens: bool) -> Iterator[str]:
    """The labels that open a piece. Unless it `opens` its paragraph, it may be the tail of a wrapped sentence."""
    bold = _BOLD.match(_TICK_BOX.sub("", piece))
    if bold and labels.is_secret(bold[2] + bold[3], Spot.LEAD_IN):
        yield bold[2]
    opening = _OPENING.match(plain(piece))
    if not opening:
        return
    marks, label, ending = opening.groups()
    if not opens and not marks:
        is_a_plain_word = label.islower() and not labels.is_secret(label, Spot.LEAD_IN)
        if ending in ("", ".", "!") or is_a_plain_word:
            return
    if _leads_in(label, ending, labels):
        yield label


def _within(prose: str, labels: Labels) -> Iterator[str]:
    if label := titles.class_label(prose, labels):
        yield label
    if "#" in prose:
        yield from _tags(prose, labels)
    words = plain(prose)
    for label, ending in _IN_BRACKETS.findall(words):
        if _leads_in(label, ending, labels):
            yield label
    if ":" not in prose and ":" not in words:
        return
    set_off = [bold[2].rstrip(":") for bold in _BOLD.finditer(prose) if bold[3] or bold[2].endswith(":")]
    for label in (*set_off, *_AFTER_A_SENTENCE.findall(words)):
        if _leads_in(label, ":", labels):
            yield label


def _tags(prose: str, labels: Labels) -> Iterator[str]:
    for tag in re.findall(HASHTAG, re.sub(r"<[^<>]*>", " ", prose)):
        marker = read_marker(tag, Span(0, 0), labels, has_own_line=False)
        if marker and labels.is_secret(marker.label, Spot.TAG):
            yield tag
