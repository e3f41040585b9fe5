"""Comments and #tags that hold only a label, and hide what lies between two of them."""

import re
from collections import defaultdict
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from generator.reading.secrets.labels import Labels, Spot, gist

LONGEST_MARKER = 300
_FIRST_WORD = re.compile(r"(\w+?)[\s:_-]+(?:of\s+)?(.+)", re.S)
_LAST_WORD = re.compile(r"(.+?)[\s:_-]+([^\W_]+)", re.S)
_CAMEL = re.compile(r"(?<=[a-z])(?=[A-Z][a-z])")


class Span(NamedTuple):
    """A stretch of characters, or a run of whole lines by their indexes."""

    start: int
    end: int
    marker: str = ""  # What hid it, as the DM would know it.


def merged_spans(spans: list[Span], *, joins_touching: bool = True) -> list[Span]:
    """The spans in order, with those that overlap or touch as one, under the first one's marker."""
    merged: list[Span] = []
    for span in sorted(spans, key=lambda span: (span.start, -span.end)):
        if merged and (span.start < merged[-1].end or (joins_touching and span.start == merged[-1].end)):
            merged[-1] = merged[-1]._replace(end=max(span.end, merged[-1].end))
        else:
            merged.append(span)
    return merged


def stretches(source: str, spans: list[Span]) -> Iterator[tuple[str, Span | None]]:
    """The whole source in pieces, each with its span if it is one. The spans are in order and apart."""
    at = 0
    for span in spans:
        yield source[at : span.start], None
        yield source[span.start : span.end], span
        at = span.end
    yield source[at:], None


class Side(Enum):
    OPENS = auto()
    CLOSES = auto()
    EITHER = auto()


class Marker(NamedTuple):
    span: Span
    label: str
    side: Side
    needs_partner: bool  # Otherwise it may be only a remark, such as "DM note: he lies".
    has_own_line: bool


def read_marker(text: str, span: Span, labels: Labels, *, has_own_line: bool) -> Marker | None:
    """The marker that a comment or tag holding `text` is, if any."""
    if len(text) > LONGEST_MARKER or not labels.may_mark(text):
        return None
    text = text.strip(" \t\n*_-")
    label, side = _side(text, labels)
    if not labels.is_secret(label, Spot.PAIR):
        return None
    # In <!-- gm-only the mill -->, the hyphen shows that the first word is a marker and no part of a sentence.
    first = label.split()[0]
    is_firm = "-" in first and ":" not in label and labels.is_secret(first, Spot.ALONE)
    needs_partner = is_firm or text.startswith("/") or labels.is_secret(label, Spot.ALONE)
    return Marker(span, label, side, needs_partner, has_own_line)


def _side(text: str, labels: Labels) -> tuple[str, Side]:
    if text.startswith("/"):
        return text[1:].strip(" *_"), Side.CLOSES
    text = _CAMEL.sub(" ", text)
    readings = []
    if first := _FIRST_WORD.fullmatch(text):
        readings.append((first[1], first[2]))
    if last := _LAST_WORD.fullmatch(text):
        readings.append((last[2], last[1]))
    for word, label in readings:
        if word.casefold() in labels.words.begins:
            return label, Side.OPENS
        if word.casefold() in labels.words.ends:
            return label, Side.CLOSES
    return text, Side.EITHER


def pair_up(markers: list[Marker]) -> tuple[list[Span], list[Marker]]:
    """What the pairs hide, and the markers that lack the partner they need. Closers go first, so that pairs nest."""
    spans = []
    lone = []
    firm: list[Marker] = []
    remarks: list[Marker] = []
    for marker in markers:
        if marker.side is not Side.CLOSES:
            (firm if marker.needs_partner else remarks).append(marker)
        elif opener := _opener_for(marker, firm, remarks):
            spans.append(_between(opener, marker))
        elif marker.needs_partner:
            lone.append(marker)
    twins: defaultdict[str, list[Marker]] = defaultdict(list)
    # The same remark may be made twice in passing. On lines of their own, the two are a pair.
    for marker in sorted([*firm, *(remark for remark in remarks if remark.has_own_line)], key=lambda m: m.span):
        waiting = twins[gist(marker.label)]
        if waiting and marker.side is Side.EITHER:
            spans.append(_between(waiting.pop(), marker))
        else:
            waiting.append(marker)
    lone += [marker for waiting in twins.values() for marker in waiting if marker.needs_partner]
    return spans, sorted(lone, key=lambda marker: marker.span)


def _opener_for(closer: Marker, firm: list[Marker], remarks: list[Marker]) -> Marker | None:
    if firm:
        return firm.pop()
    # Of the latest remarks, the one that the closer names, so that another remark between the two doesn't stand in.
    for i in reversed(range(len(remarks))[-20:]):
        if gist(remarks[i].label).startswith(gist(closer.label)):
            return remarks.pop(i)
    if remarks and closer.needs_partner:
        return remarks.pop()
    return None


def _between(opener: Marker, closer: Marker) -> Span:
    return Span(opener.span.start, closer.span.end, f'a pair marked "{opener.label}"')
