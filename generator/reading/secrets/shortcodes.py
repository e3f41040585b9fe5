"""Pairs of tags that are not HTML: BBCode's [spoiler]…[/spoiler], and Hugo's {{< secret >}}…{{< /secret >}}."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from generator.markup.syntax import ANY_LINK, folded
from generator.reading.secrets.labels import Labels, Spot, gist
from generator.reading.secrets.layout import GAP
from generator.reading.secrets.pairs import Span
from generator.reading.secrets.remainder import Fault, Finding, Hidden, Remainder, is_within
from generator.reading.secrets.titles import container_label

# A converter may have escaped the brackets.
_BBCODE = re.compile(r"\[(/?)(?![!^])([^\[\]\n=:/\\]{1,100}+)(?:=([^\[\]\n]{0,500}+))?\\?\]")
_SHORTCODE = re.compile(r"""\{\{[<%]\s*+(/?)\s*+([\w-][\w/-]{0,100}+)((?:"[^"]{0,1000}+"|[^{}"]){0,1000}?)[>%]\}\}""")
# With no spaces, a shortcode is an HTML element too, and only its braces are left.
_EMPTIED = re.compile(rf"\{{\{{{GAP}++\}}\}}")
_DEFINITION = re.compile(r"^[ \t>]*+\[([^\[\]\n]{1,200}+)\]:[ \t]*+\n?[ \t]*+\S++[ \t]*+(?:$|[\"'(])", re.M)
_LINKS = ("ref", "relref", "url", "img")  # What follows these names is an address, not a title.


class _Tag(NamedTuple):
    span: Span  # Its marker is empty unless the tag has a label.
    closer: str  # The tag that ends it, as the DM would write it.
    closes: bool
    is_firm: bool  # Otherwise it may be a link or a story's bracket, and counts only if a closer is left for it.


def find_shortcodes(remainder: Remainder) -> Iterator[Finding]:
    yield from _pair_up(list(_bbcode_tags(remainder)), remainder)
    tags = []
    for found in _SHORTCODE.finditer(remainder.text):
        tag = _shortcode_tag(found, remainder.labels)
        if not found[3].rstrip().endswith("/"):
            tags.append(tag)
        elif tag.span.marker:
            yield Hidden(tag.span)  # It closes itself, so its parameters are all that it holds.
    yield from _pair_up(tags, remainder)
    for braces in _EMPTIED.finditer(remainder.text):
        if remainder.source.startswith("{{<", braces.start()):
            yield Hidden(Span(braces.start(), braces.end(), "a shortcode"))


def _shortcode_tag(found: re.Match[str], labels: Labels) -> _Tag:
    name = found[2]
    label = ""
    if name not in _LINKS and labels.may_mark(found[0]):
        label = container_label(" ".join(f"{name} {found[3]}".split()).rstrip("/"), labels)
    marker = f'the shortcode "{label}"' if label else ""
    closer = "{{< /" + name + " >}}"
    return _Tag(Span(found.start(), found.end(), marker), closer, closes=bool(found[1]), is_firm=True)


def _bbcode_tags(remainder: Remainder) -> Iterator[_Tag]:
    text = remainder.text
    labels = remainder.labels
    brackets = list(_BBCODE.finditer(text))
    closed = {folded(bracket[2]) for bracket in brackets if bracket[1]}
    defined = {folded(name) for name in _DEFINITION.findall(text)}
    links = [Span(*link.span()) for link in ANY_LINK.finditer(text)]
    for bracket in brackets:
        start, end = bracket.span()
        name = bracket[2].strip()
        if bracket[3] is not None and " " in name and folded(name) not in closed:
            name = name.split()[0]  # The rest names a parameter, as in [spoiler title=…].
        is_wikilink = text.endswith("[", 0, start) and text.startswith("]", end)
        if is_wikilink or not (folded(name) in closed or labels.may_mark(bracket[0])):
            continue
        title = (bracket[3] or "").strip("\"' ")
        marker = ""
        is_firm = not (folded(name) in defined or is_within(start, links) or _may_be_a_link(bracket, closed))
        if labels.is_secret(name, Spot.TYPE):
            marker = f"[{name}]"
            is_firm = is_firm and labels.is_secret(name, Spot.ALONE)
        elif name.lower() not in _LINKS and labels.is_secret(title, Spot.HEADING):
            marker = f"[{name}={title}]"
        if text.endswith("\\", 0, start):
            start -= 1
        yield _Tag(Span(start, end, marker), f"[/{name}]", bool(bracket[1]), is_firm)


def _may_be_a_link(bracket: re.Match[str], closed: set[str]) -> bool:
    """Whether a bracket is escaped or may be a link. `closed` names the closing tags, which are no references."""
    text = bracket.string
    if text.endswith("\\", 0, bracket.start()) or text.startswith("(", bracket.end()):
        return True
    following = _BBCODE.match(text, bracket.end())
    if following:
        return folded(following[2]) not in closed
    return text.startswith("[]", bracket.end())


def _pair_up(tags: list[_Tag], remainder: Remainder) -> Iterator[Finding]:
    """What pairs of tags hide. In code, a lone tag is text, and a closer ends nothing that began outside."""
    names = {gist(tag.closer) for tag in tags if tag.span.marker}
    firm: defaultdict[str, list[_Tag]] = defaultdict(list)
    others: defaultdict[str, list[_Tag]] = defaultdict(list)
    for tag in tags:
        name = gist(tag.closer)
        if name not in names:
            continue
        in_code = remainder.in_code(tag.span.start)
        opener = None
        if not tag.closes:
            waiting = firm if tag.is_firm and not in_code else others
            waiting[name].append(tag)
        elif firm[name] and not in_code:
            opener = firm[name].pop()
        elif others[name] and (not in_code or remainder.in_code(others[name][-1].span.start)):
            opener = others[name].pop()
        elif tag.span.marker and not in_code:
            yield Fault(tag.span.start, f"this {tag.closer} closes nothing", "Mark where the hidden part begins.")
        if opener and opener.span.marker:
            yield Hidden(opener.span._replace(end=tag.span.end))
    for openers in firm.values():
        yield from (_never_closed(tag) for tag in openers if tag.span.marker)


def _never_closed(tag: _Tag) -> Fault:
    is_bracket = tag.closer.startswith("[")
    remedy = f"End it with {tag.closer}."
    if is_bracket:
        remedy += " If players may read it, put a \\ before its bracket."
    return Fault(tag.span.start, "this hidden part is never closed", remedy, may_be_a_label=is_bracket)
