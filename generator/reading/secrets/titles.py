"""The labels in a block's opening lines, in each of the ways that tools write them."""

import re

from generator.markup.blocks import Block
from generator.reading.secrets.labels import Labels, Spot

ADMONITION = re.compile(r"(?:```|~~~) *ad-([\w-]+)(.*)", re.I)
_CALLOUT = re.compile(r"[\s*_`#=]*+\\?\[[\s*_]*+!([^\]]{1,160})\][+-]?(.*)")
_PARAMETER = re.compile(r"\s*(title|collapse|icon|color)\s*:(.*)", re.I)
_ATTRIBUTES = re.compile(r"\{[:#.][^{}]*\}")
_BLOCK_ID = re.compile(r"\s\^[\w-]+\s*$")
_QUOTED = re.compile(r'"([^"]*)"|“([^”]*)”|\[([^\]]*)\]')


def _first_secret(labels: Labels, types: list[str], titles: list[str]) -> str:
    for spot, candidates in ((Spot.TYPE, types), (Spot.HEADING, titles)):
        for label in candidates:
            if labels.is_secret(label, spot):
                return label.strip()
    return ""


def _classes(line: str) -> list[str]:
    """The classes in a line's attribute lists, such as {: .secret}."""
    return re.findall(r"\.([\w-]+)", " ".join(_ATTRIBUTES.findall(line)))


def class_label(line: str, labels: Labels) -> str:
    return _first_secret(labels, _classes(line), [])


def heading_words(line: str) -> str:
    """A heading without its attribute list and its block id."""
    return _BLOCK_ID.sub("", _ATTRIBUTES.sub("", line[:1000])).strip()


def heading_label(line: str, labels: Labels, spot: Spot = Spot.HEADING) -> str:
    words = heading_words(line)
    return words if labels.is_secret(words, spot) else class_label(line[:1000], labels)


def callout_label(line: str, labels: Labels) -> str:
    callout = _CALLOUT.match(line)
    if not callout:
        return ""
    return _first_secret(labels, callout[1].split("|"), []) or heading_label(callout[2], labels)


def admonition_label(opening: str, lines: list[str], labels: Labels) -> str:
    """The secret label of an Admonition plugin's fence, whose first lines may give a title."""
    fence = ADMONITION.search(opening)
    if not fence:
        return ""
    titles = [fence[2]]
    for line in filter(str.strip, lines[:8]):
        parameter = _PARAMETER.match(line)
        if not parameter:
            break
        if parameter[1].lower() == "title":
            titles.append(parameter[2])
    return _first_secret(labels, [fence[1]], titles)


def fence_label(fence: Block, labels: Labels) -> str:
    """The label in a code fence's type or title. An ad- block has rules of its own."""
    if fence.kind != "fence" or fence.info.startswith("ad-") or not labels.may_mark(fence.info):
        return ""
    return container_label(fence.info, labels)


def container_label(info: str, labels: Labels) -> str:
    """The secret label in what follows ::: or !!!, such as `note "DM only"`, `tip[DM only]` or `{.secret}`."""
    info = info[:1000].strip()
    quoted = ["".join(groups) for groups in _QUOTED.findall(info)]
    kind, _, title = _QUOTED.sub(" ", info).strip("{}: ").partition(" ")
    types = [kind.removeprefix("ad-"), *_classes(info)]
    # A label may be given with no type before it. These two types would read as a part of the title.
    if kind.lower() not in ("note", "info"):
        types.append(info)
    if quoted:
        types += title.split()  # Before a title in quotes, each word is a class.
    return _first_secret(labels, types, [*quoted, info.partition(" ")[2]])
