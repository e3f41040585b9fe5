"""Stretches of text that are hidden from one marker to another: comments, spoilers, pairs and hidden elements."""

import re
from collections import defaultdict
from typing import NamedTuple

from generator.markup.blocks import BLOCK_TAGS
from generator.markup.syntax import INLINE_TAGS, holds_any
from generator.problems import Refusal
from generator.reading.secrets.elements import element_marker, has_a_label_in_its_name
from generator.reading.secrets.labels import Labels, Spot
from generator.reading.secrets.layout import Layout
from generator.reading.secrets.pairs import Marker, Side, Span, merged_spans, pair_up, read_marker

# Autocorrect turns two hyphens into a dash.
COMMENT_OPENS = "<!(?:--|[–—])"
COMMENT_CLOSES = "(?:--!?|[–—])>"
HASHTAG = r"(?<![^\s*_>(])(?<!\]\()#(/?[^\W\d][\w/:-]{0,100}(?<![/:-]))"
_PERCENT = re.compile("%%")
_COMMENT_MARK = re.compile(f"(?=[<–—-])(?:({COMMENT_OPENS})|{COMMENT_CLOSES})")
_TOKEN = re.compile(
    r"(?:^|(?=[`%<{|>#]))"  # Rules out most positions at once.
    r"(?:(?P<fence>^[ \t>]*+(?:(?:[-*+]|\d{1,9}[.)])[ \t]++)?(?P<bar>`{3,}+(?![^\n]*`)|~{3,}+))"
    r"|(?P<ticks>`++)|(?P<percent>%%)"
    rf"|(?P<comment>{COMMENT_OPENS})"
    r"|(?P<liquid>\{%-? *(?P<liquid_end>end)?comment *-?%\}|\{::comment\}|(?P<kramdown_end>\{:/(?:comment)?\}))"
    r"|(?P<tag><(?P<slash>/?)(?P<name>[a-z][\w-]{0,40}+)"
    r"""(?P<attributes>(?:"[^"]*+"|'[^']*+'|[^<>"']++){0,100}+)>)"""
    rf"|(?P<spoiler>(?<!\\)(?:\|\||>!))|(?P<hashtag>{HASHTAG}))",
    re.I | re.M,
)
_SPOILER_CLOSES = {"||": re.compile(r"(?<!\\)\|\|"), ">!": re.compile(r"!<(?!/?[a-zA-Z][^<>]{0,200}>)")}
# In a quote, the > that opens a line does not close a tag.
_QUOTED_ATTRIBUTES = re.compile(r"""(?:"[^"]*+"|'[^']*+'|\n[ \t>]*+|[^<>"'\n]++){0,100}+>""")
_KNOWN = re.compile(f"{BLOCK_TAGS}|{INLINE_TAGS}|pre|template|.*-.*")
_VOID = ("img", "br", "hr", "input", "wbr", "col", "source")
_ADMONITION = re.compile(r" *ad-", re.I)
_BLANK_LINE = re.compile(r"\n[ \t>]*\n")
_SIGNS = ("%%", "<", "{%", "{:", "||", ">!")
_MAY_BE_A_TAG = re.compile(r"#[^\s#]")


class _Opener(NamedTuple):
    start: int
    marker: str  # Empty for an element that hides nothing, inside one of its name that does.
    must_close: bool
    closer: str


def hidden_spans(text: str, labels: Labels) -> list[Span]:
    """A text's hidden spans, in order and apart. Raises Refusal for a marker left open."""
    if not (holds_any(text, _SIGNS) or _MAY_BE_A_TAG.search(text)):
        return []
    return merged_spans(_Scanner(text, labels).scan())


def code_spans(text: str, labels: Labels) -> list[Span]:
    """The code blocks and the code in backticks, in order."""
    scanner = _Scanner(text, labels)
    scanner.scan()
    return scanner.code_spans


class _Scanner:
    """Finds a text's spans, left to right. In code, a lone marker is only text, but a pair still hides."""

    def __init__(self, text: str, labels: Labels) -> None:
        self.text = text
        self.labels = labels
        self.layout = Layout(text)
        self.spans: list[Span] = []
        self.open: defaultdict[str, list[_Opener]] = defaultdict(list)
        self.comments: list[Marker] = []
        self.comments_in_code: list[Marker] = []
        self.hashtags: defaultdict[int, list[Marker]] = defaultdict(list)  # By the end of their paragraph.
        self.code_until = 0
        self.code_spans: list[Span] = []
        self.admonition_ends: set[int] = set()
        self.tag_end = 0
        self.spoiler_until = 0
        self.no_closer_until = dict.fromkeys(_SPOILER_CLOSES, 0)
        self.unclosed_fence = {"`": len(text), "~": len(text)}  # The shortest that is known to have no end.
        self.comment_ends: dict[int, re.Match[str]] = {}
        starts = []
        for mark in _COMMENT_MARK.finditer(text):
            if mark[1]:
                starts.append(mark.start())
            elif starts:
                self.comment_ends[starts.pop()] = mark

    def refusal(self, at: int, message: str, remedy: str) -> Refusal:
        return Refusal(message, remedy, line=self.layout.line(at))

    def scan(self) -> list[Span]:
        at = 0
        while token := _TOKEN.search(self.text, at):
            at = token.end()
            in_code = token.start() < self.code_until
            if token["percent"] or token["comment"]:
                at = self.open_comment(token, in_code)
            elif token["liquid"]:
                self.template_comment(token, in_code)
            elif token["tag"]:
                self.tag(token, in_code)
                at = token.end("name")  # A comment may begin among what looked like attributes.
            elif in_code:
                continue
            elif token["spoiler"]:
                self.spoiler(token)
            elif token["hashtag"]:
                self.hashtag(token)
            else:
                self.code(token)
        if unclosed := [opener for openers in self.open.values() for opener in openers if opener.must_close]:
            opener = min(unclosed)
            raise self.refusal(opener.start, "this hidden part is never closed", f"End it with {opener.closer}.")
        self.pair_markers()
        return self.spans

    def pair_markers(self) -> None:
        # A tag with no partner stays in the text, where it is refused unless something else hides it.
        for markers in (self.comments_in_code, *self.hashtags.values()):
            self.spans += pair_up(markers)[0]
        spans, lone = pair_up(self.comments)
        self.spans += spans
        if lone:
            marker = lone[0]
            fault = "closes nothing" if marker.side is Side.CLOSES else "is never closed"
            raise self.refusal(
                marker.span.start,
                f'this comment marks a part as "{marker.label}", but {fault}',
                f"Put the part between %% {marker.label} %% and %% /{marker.label} %%. If the comment is all that "
                "is secret, reword it, or list its words under `not_secret` in campaign.yml.",
            )

    def code(self, token: re.Match[str]) -> None:
        end = None
        if token.start() in self.admonition_ends:
            return
        if bar := token["bar"]:
            if len(bar) < self.unclosed_fence[bar[0]]:
                end = re.compile(rf"^[ \t>]*+{bar[0]}{{{len(bar)},}}+[ \t]*$", re.M).search(self.text, token.end())
            if not end:
                self.unclosed_fence[bar[0]] = min(len(bar), self.unclosed_fence[bar[0]])
            elif _ADMONITION.match(self.text, token.end()):
                self.admonition_ends.add(end.start())  # What it holds is Markdown, not code.
                return
        elif len(token[0]) < 10:
            end = re.compile(rf"[^\n]*?(?<!`){token[0]}(?!`)").match(self.text, token.end(), token.end() + 500)
        self.code_until = end.end() if end else 0
        if end:
            self.code_spans.append(Span(token.start(), end.end()))

    def open_comment(self, token: re.Match[str], in_code: bool) -> int:
        """Hides the comment that a %% or <!-- opens, and gives the position at which the scan goes on."""
        if token["percent"]:
            closer = _PERCENT.search(self.text, token.end(), self.code_until if in_code else len(self.text))
        else:
            closer = self.comment_ends.get(token.start())
        if closer:
            span = Span(token.start(), closer.end(), token["percent"] or "<!--")
            self.comment(span, self.text[token.end() : closer.start()], in_code)
            return closer.end()
        if in_code:
            return token.end()
        if token["percent"]:
            remedy = "End the hidden text with %%. If this one was meant to close it, an earlier %% lacks its partner."
            raise self.refusal(token.start(), "this %% is never closed", remedy)
        raise self.refusal(token.start(), "this comment is never closed", "End it with -->.")

    def comment(self, span: Span, inside: str, in_code: bool) -> None:
        self.spans.append(span)
        opens_line = self.layout.opens_line(span.start)
        ends_line = self.layout.ends_line(span.end)
        if not (in_code or opens_line or ends_line) and _BLANK_LINE.search(self.text, span.start, span.end):
            raise self.refusal(
                span.start,
                f"this {span.marker} runs on into the middle of line {self.layout.line(span.end)}, "
                "as if two closers had been forgotten",
                "Close each hidden part. If it is all one, put a line break after its closer.",
            )
        if marker := read_marker(inside, span, self.labels, has_own_line=opens_line and ends_line):
            (self.comments_in_code if in_code else self.comments).append(marker)

    def spoiler(self, token: re.Match[str]) -> None:
        """Hides a Discord or Reddit spoiler. The scan goes on inside it, where a comment may begin."""
        mark = token[0]
        start, end = token.span()
        if start < max(self.spoiler_until, self.tag_end) or (mark == "||" and self.layout.in_table(start)):
            return
        limit = self.layout.paragraph_end(start)
        following = self.text[end : end + 1]
        if start >= self.no_closer_until[mark] and (closer := _SPOILER_CLOSES[mark].search(self.text, end, limit)):
            self.spans.append(Span(start, closer.end(), mark))
            self.spoiler_until = closer.end()
            return
        self.no_closer_until[mark] = limit
        begins_a_word = not self.text[start - 1 : start].strip()
        is_other_syntax = following == "[" if mark == ">!" else not following.strip()
        if begins_a_word and not is_other_syntax:
            closing = "||" if mark == "||" else "!<"
            remedy = f"End it with {closing} in the same paragraph. If it is no spoiler, write \\{mark}."
            raise self.refusal(start, f"this spoiler's {mark} is never closed", remedy)

    def hashtag(self, token: re.Match[str]) -> None:
        span = Span(*token.span())
        marker = read_marker(token[0][1:], span, self.labels, has_own_line=True)
        if not marker or span.start < self.tag_end or not self.labels.is_secret(marker.label, Spot.TYPE):
            return
        earlier = self.hashtags[self.layout.paragraph_end(span.start)]
        # A tag at the end of a line of text is about that text, so it opens nothing.
        if len(earlier) % 2 or self.layout.opens_line(span.start) or not self.layout.ends_line(span.end):
            earlier.append(marker)

    def template_comment(self, token: re.Match[str], in_code: bool) -> None:
        """Opens or closes a Liquid or kramdown comment. A bare {:/} also ends kramdown's other extensions."""
        name = token[0][:2]
        closer = "{% endcomment %}" if name == "{%" else "{:/comment}"
        if not (token["liquid_end"] or token["kramdown_end"]):
            self.open[name].append(_Opener(token.start(), token[0], not in_code, closer))
        elif self.open[name]:
            self.close(name, token.end(), in_code)
        elif not in_code and token[0] != "{:/}":
            raise self.refusal(token.start(), f"this {closer} closes nothing", "Mark where the hidden part begins.")

    def close(self, name: str, end: int, in_code: bool) -> None:
        openers = self.open[name]
        if not (in_code and openers[-1].must_close):
            opener = openers.pop()
            if opener.marker:
                self.spans.append(Span(opener.start, end, opener.marker))

    def tag(self, token: re.Match[str], in_code: bool) -> None:
        name = token["name"].lower()
        attributes = token["attributes"]
        end = token.end()
        if "\n" in attributes:
            line = self.text.rfind("\n", 0, token.start()) + 1
            in_quote = self.text[line : line + 100].lstrip(" \t-*").startswith(">")
            if in_quote and (whole := _QUOTED_ATTRIBUTES.match(self.text, token.end("name"))):
                attributes = whole[0]
                end = whole.end()
        is_known = bool(_KNOWN.fullmatch(name))
        if is_known:
            self.tag_end = end
        if token["slash"]:
            if self.open[name]:
                self.close(name, end, in_code)
            return
        marker = element_marker(name, attributes, self.text[end : end + 1200], self.labels)
        if marker and name in _VOID:
            self.spans.append(Span(token.start(), end, marker))
        elif marker:
            # Prose such as <the hidden door> is no element, unless something closes it.
            self.open[name].append(_Opener(token.start(), marker, is_known and not in_code, f"</{name}>"))
        elif has_a_label_in_its_name(name, self.labels):
            self.open[name].append(_Opener(token.start(), f"<{name}>", False, f"</{name}>"))
        elif self.open[name] and not in_code:
            self.open[name].append(_Opener(token.start(), "", False, ""))
