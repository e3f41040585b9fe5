"""Stretches of text that are hidden from one marker to another: comments, gm-only regions and hidden elements."""

import re
from collections import defaultdict
from typing import NamedTuple

from generator.markup.blocks import BLOCK_TAGS
from generator.markup.syntax import INLINE_TAGS
from generator.rules.problems import Refusal

# Autocorrect turns two hyphens into a dash.
_OPEN, _CLOSE = "<!(?:--|[–—])", "(?:--!?|[–—])>"
_COMMENT_MARK = re.compile(f"({_OPEN})|{_CLOSE}")
_TOKEN = re.compile(
    r"(?P<fence>^[ \t>]*+(?:(?:[-*+]|\d{1,9}[.)])[ \t]++)?(?P<bar>`{3,}+(?![^\n]*`)|~{3,}+))"
    r"|(?P<ticks>`++)|(?P<percent>%%)"
    rf"|(?P<comment>{_OPEN})"
    r"|(?P<liquid>\{%-? *(?P<liquid_end>end)?comment *-?%\}|\{::comment\}|(?P<kramdown_end>\{:/(?:comment)?\}))"
    r"|(?P<tag><(?P<slash>/?)(?P<name>[a-z][\w-]{0,40}+)"
    r"""(?P<attributes>(?:"[^"]*+"|'[^']*+'|[^<>"']++){0,100}+)>)""",
    re.I | re.M,
)
_REGION = re.compile(
    rf"{_OPEN}[\s*_-]*+(?P<end>/|end\b)?[\s*_:-]*+(?:(?:begin|start) )?(?:of )?[dg]m(?P<gap>[\s_-]*+)only(?![a-z])"
    rf"[\s*_]*+(?P<more>.*?)[\s-]*{_CLOSE}",
    re.I | re.S,
)
# In a quote, the > that opens a line does not close a tag.
_QUOTED_ATTRIBUTES = re.compile(r"""(?:"[^"]*+"|'[^']*+'|\n[ \t>]*+|[^<>"'\n]++){0,100}+>""")
_QUOTED = re.compile(r""""[^"]*"|'[^']*'""")
_HIDDEN = re.compile(r"(?<![\w=-])hidden(?![\w-])", re.I)
# The sanitiser drops styles and classes, which would bring these into view.
_UNSEEN = re.compile(
    r"""display\s*:\s*none|visibility\s*:\s*hidden"""
    r"""|class\s*=\s*["']?(?:[\w-]+\s+){0,20}(?:hidden|secret|[dg]m-only)(?![\w-])""",
    re.I,
)
_KNOWN = re.compile(f"{BLOCK_TAGS}|{INLINE_TAGS}|pre|template|.*-.*")
_HIDING_TAGS = ("secret", "spoiler", "dm", "gm", "dm-only", "gm-only")
_VOID = ("img", "br", "hr", "input", "wbr", "col", "source")
_HINTS = ("%%", "<", "{%", "{:")
LONGEST_MARKER = 300


class Span(NamedTuple):
    start: int
    end: int


class _Opener(NamedTuple):
    start: int
    hides: bool
    must_close: bool
    remedy: str


def hidden_spans(text: str) -> list[Span]:
    """In order, and with none inside another."""
    if not any(hint in text for hint in _HINTS):
        return []
    merged: list[Span] = []
    for span in sorted(_Scanner(text).scan()):
        if merged and span.start <= merged[-1].end:
            merged[-1] = Span(merged[-1].start, max(span.end, merged[-1].end))
        else:
            merged.append(span)
    return merged


class _Scanner:
    """Reads left to right. In code, a marker with no partner is only text, but a pair still hides."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.spans: list[Span] = []
        self.open: defaultdict[str, list[_Opener]] = defaultdict(list)
        self.code_until = 0
        self.unclosed_fence = {"`": len(text), "~": len(text)}  # The shortest that is known to have no end.
        self.comment_ends: dict[int, int] = {}
        starts = []
        for mark in _COMMENT_MARK.finditer(text):
            if mark[1]:
                starts.append(mark.start())
            elif starts:
                self.comment_ends[starts.pop()] = mark.end()

    def refusal(self, at: int, message: str, remedy: str) -> Refusal:
        return Refusal(message, remedy, line=self.text.count("\n", 0, at) + 1)

    def scan(self) -> list[Span]:
        at = 0
        while token := _TOKEN.search(self.text, at):
            at, in_code = token.end(), token.start() < self.code_until
            if token["percent"]:
                at = self.percent(token, in_code)
            elif token["comment"]:
                at = self.comment(token, in_code)
            elif token["liquid"]:
                self.template_comment(token, in_code)
            elif token["tag"]:
                self.tag(token, in_code)
                at = token.end("name")  # A comment may begin among what looked like attributes.
            elif not in_code:
                self.code(token)
        for opener in sorted(opener for openers in self.open.values() for opener in openers if opener.must_close):
            raise self.refusal(opener.start, "this hidden part is never closed", f"End it with {opener.remedy}.")
        return self.spans

    def code(self, token: re.Match[str]) -> None:
        end = None
        if bar := token["bar"]:
            if len(bar) < self.unclosed_fence[bar[0]]:
                end = re.compile(rf"^[ \t>]*+{bar[0]}{{{len(bar)},}}+[ \t]*$", re.M).search(self.text, token.end())
            if not end:
                self.unclosed_fence[bar[0]] = min(len(bar), self.unclosed_fence[bar[0]])
        elif len(token[0]) < 10:
            end = re.compile(rf"[^\n]*?(?<!`){token[0]}(?!`)").match(self.text, token.end(), token.end() + 500)
        self.code_until = end.end() if end else 0

    def percent(self, token: re.Match[str], in_code: bool) -> int:
        end = self.text.find("%%", token.end(), self.code_until if in_code else None)
        if end >= 0:
            self.spans.append(Span(token.start(), end + 2))
            return end + 2
        if in_code:
            return token.end()
        raise self.refusal(
            token.start(),
            "this %% is never closed",
            "End the hidden text with %%. If this one was meant to close it, an earlier %% lacks its partner.",
        )

    def comment(self, token: re.Match[str], in_code: bool) -> int:
        end = self.comment_ends.get(token.start())
        if end is None:
            if in_code:
                return token.end()
            raise self.refusal(token.start(), "this comment is never closed", "End it with -->.")
        span = Span(token.start(), end)
        self.spans.append(span)
        if region := _REGION.fullmatch(self.text, span.start, min(end, span.start + LONGEST_MARKER)):
            more = region["more"].lower()
            closes = bool(region["end"]) or more.strip(": ") in ("end", "ends")
            # <!-- GM only: the butler did it --> is a whole comment, unless a closer shows that it opens a region.
            whole = not closes and more.strip(": ") not in ("", "start", "starts", "begin", "begins")
            if not (whole and (more[0] == ":" or region["gap"] != "-")):
                self.pair("<!", span, closes, in_code, "<!-- /gm-only -->")
            elif not any(opener.must_close for opener in self.open["<!"][-1:]):
                self.open["<!"].append(_Opener(span.start, True, False, ""))
        return end

    def template_comment(self, token: re.Match[str], in_code: bool) -> None:
        """Jekyll's two kinds. A bare {:/} also ends kramdown's other extensions."""
        name, closer = ("{%", "{% endcomment %}") if token[0][1] == "%" else ("{:", "{:/comment}")
        if token[0] != "{:/}" or self.open[name]:
            self.pair(name, Span(*token.span()), bool(token["liquid_end"] or token["kramdown_end"]), in_code, closer)

    def pair(self, name: str, mark: Span, closes: bool, in_code: bool, closer: str) -> None:
        if not closes:
            self.open[name].append(_Opener(mark.start, True, not in_code, closer))
        elif self.open[name]:
            self.close(name, mark.end, in_code)
        elif not in_code:
            raise self.refusal(mark.start, f"this {closer} closes nothing", "Mark where the hidden part begins.")

    def close(self, name: str, end: int, in_code: bool) -> None:
        openers = self.open[name]
        if not (in_code and openers[-1].must_close):
            opener = openers.pop()
            if opener.hides:
                self.spans.append(Span(opener.start, end))

    def in_quote(self, at: int) -> bool:
        start = self.text.rfind("\n", 0, at) + 1
        return self.text[start : start + 100].lstrip(" \t-*").startswith(">")

    def tag(self, token: re.Match[str], in_code: bool) -> None:
        name, attributes, end = token["name"].lower(), token["attributes"], token.end()
        if "\n" in attributes and self.in_quote(token.start()):
            whole = _QUOTED_ATTRIBUTES.match(self.text, token.end("name"))
            attributes, end = (whole[0], whole.end()) if whole else (attributes, end)
        if token["slash"]:
            if self.open[name]:
                self.close(name, end, in_code)
            return
        hides = bool(name in _HIDING_TAGS or _HIDDEN.search(_QUOTED.sub("", attributes)) or _UNSEEN.search(attributes))
        if hides and name in _VOID:
            self.spans.append(Span(token.start(), end))
        elif hides:
            # Prose such as <the hidden door> is no element, unless something closes it.
            must_close = not in_code and bool(_KNOWN.fullmatch(name))
            self.open[name].append(_Opener(token.start(), True, must_close, f"</{name}>"))
        elif self.open[name] and not in_code:
            self.open[name].append(_Opener(token.start(), False, False, ""))
