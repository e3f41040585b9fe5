"""Pages, attachments and folders that are hidden by what they are called."""

import posixpath
import re
from contextlib import suppress
from itertools import pairwise

from generator.markup.syntax import folded, without_links
from generator.problems import Refusal
from generator.public import Public
from generator.reading.headers import values
from generator.reading.headers.frontmatter import Document
from generator.reading.headers.nodes import Node
from generator.reading.secrets.flags import Hiding, hides_its_mapping
from generator.reading.secrets.gate import Gate, Wording, peek, pieces, public_name, with_links_as_labels
from generator.reading.secrets.labels import Labels, Spot, gist
from generator.reading.secrets.titles import heading_label
from generator.reading.secrets.views import without_comments

_TOP_HEADING = re.compile(r"^ {0,3}#[ \t]+(.*)", re.M)
_BETWEEN_TAGS = r"[,;]\s*#*|(?:^|\s)#+"
_BETWEEN_JEKYLLS_TAGS = r"\s#*|^#+"
AUDIENCE_KEYS = ("status", "visibility", "access", "audience")
_SORTING_KEYS = ("category", "categories", "cssclass", "cssclasses")
_PURPOSE_KEYS = ("role", "type", *_SORTING_KEYS)


def _values(header: Node, labels: Labels, *keys: str) -> list[tuple[str, int]]:
    found: list[tuple[str, int]] = []
    for node in filter(None, map(header.get, keys)):
        for item in node.items:
            with suppress(Refusal):
                typed = Node(item.value, item.line)
                found.append((peek(typed, labels), item.line))
                # In "Odo [secret]is the spy[/secret]", the marker is also a label on the whole.
                if labels.may_mark(whole := values.scalar(typed)):
                    found.append((without_links(without_comments(whole, labels)), item.line))
    return found


def tags_in(node: Node, gate: Gate, wording: Wording) -> list[tuple[Public, int]]:
    """Each tag with its line. Other tools fill this key in their own ways, so an item of another shape is skipped."""
    tags = []
    for item in node.items:
        if not isinstance(item.value, str):
            continue
        # An item that is indented too far has been joined to the one above it.
        typed = gate.markdown(Node(item.value.replace("\n-", ","), item.line), wording)
        is_parted_by_spaces = item is node and _is_jekylls_list(typed, gate.labels)
        between = _BETWEEN_JEKYLLS_TAGS if is_parted_by_spaces else _BETWEEN_TAGS
        tags += [(tag, item.line) for tag in pieces(with_links_as_labels(typed), between)]
    return tags


def _peek_at_tags(node: Node, labels: Labels) -> list[tuple[Public, int]]:
    tags = []
    for item in node.items:
        with suppress(Refusal):  # Reported when the page is read.
            tags += tags_in(node if item is node else node.with_value([item]), Gate(labels), Wording.UNSHOWN)
    return tags


def _is_jekylls_list(typed: str, labels: Labels) -> bool:
    """Whether spaces part a line of tags, as in `npc secret`. A name such as The Secret Door is one tag."""
    words = typed.split()
    if len(words) < 2 or re.search(r"[,;\[]", typed):
        return False
    if typed[0].islower() or any(word.islower() and labels.is_secret(word, Spot.TAG) for word in words):
        return True
    return labels.is_secret(words[-1], Spot.TAG) and words[-2].casefold() not in labels.words.articles


def _tags(header: Node, labels: Labels) -> list[tuple[str, int]]:
    """All that could be meant as a tag: each tag, each part of a nested one, and "DM notes" before it is parted."""
    tags = _values(header, labels, "tags", "tag")
    for node in filter(None, map(header.get, ("tags", "tag"))):
        tags += _peek_at_tags(node, labels)
        # YAML takes `tags: #secret` for a comment, but the DM took it for a tag.
        for item in node.items:
            tags += _peek_at_tags(Node(item.comment, item.line), labels)
    return tags + [(part, line) for tag, line in tags if "/" in tag for part in tag.split("/")]


def by_audience(header: Node, labels: Labels) -> Hiding | None:
    for key in AUDIENCE_KEYS:
        typed = _values(header, labels, key)
        named = [(part.strip(), line) for text, line in typed for part in re.split("[,;]", text)]
        if key != "status" and any(gist(value) in labels.words.everyone for value, _ in named):
            continue
        for value, line in (*typed, *named):
            if labels.is_secret(value, Spot.STATUS if key == "status" else Spot.VISIBILITY):
                return Hiding(f"`{key}: {value}`", line, by_label=True)
    return None


def by_purpose(header: Node, labels: Labels) -> Hiding | None:
    """What `role: dm` or `category: secret` hides. In a role or type, which stories have, only the DM counts."""
    for key in _PURPOSE_KEYS:
        typed = _values(header, labels, key)
        if any(gist(value) in labels.words.everyone for value, _ in typed):
            continue
        for value, line in typed:
            is_the_dms = gist(value) in labels.words.dm or gist(value) in labels.words.dm_then_kept
            if (is_the_dms or key in _SORTING_KEYS) and labels.is_secret(value, Spot.TAG):
                return Hiding(f"`{key}: {value}`", line, by_label=True)
    return None


def by_tag(header: Node, labels: Labels) -> Hiding | None:
    for tag, line in _tags(header, labels):
        if labels.is_secret(tag, Spot.TAG):
            return Hiding(f'the tag "{tag}"', line, by_label=True)
    return None


def refuse_unclear_tags(header: Node, labels: Labels) -> None:
    """Raises Refusal for [npc secret], which may be one tag or two. "secret door" is clearly one."""
    for node in filter(None, map(header.get, ("tags", "tag"))):
        for tag, line in _peek_at_tags(node, labels):
            first, _, last = tag.rpartition(" ")
            if first and gist(last) in labels.words.lead_ins and labels.is_secret(last, Spot.TAG):
                raise Refusal(
                    f'"{tag}" is read as one tag, so it would not hide this page',
                    f'Put a comma before "{last}". If it is one tag, join its words with a hyphen.',
                    line=line,
                )


def hiding_key(item: Node, labels: Labels) -> Node | None:
    """The key that hides a mapping inside a header, such as a pin or an item of a fact, as it would hide a page."""
    for key, field in item.fields.items():
        alone = Node({key: field}, field.line)
        if hides_its_mapping(key, field, labels) or by_audience(alone, labels) or by_tag(alone, labels):
            return field
    return None


def refuse_lone_flags(items: Node, labels: Labels) -> None:
    """Raises Refusal for a flag that a hyphen makes an item of its own, leaving the one above public."""
    for above, item in pairwise(items.items):
        flag = hiding_key(item, labels)
        # An item that shares no key with the one above, but for flags and notes, is the rest of that one.
        shared = (item.fields.keys() & above.fields.keys()) - {"dm"}
        is_the_rest = not shared and flag is next(iter(item.fields.values()), None)
        if flag and (len(item.fields) == 1 or (is_the_rest and above.fields)):
            raise flag.refusal(
                f"the hyphen makes `{flag.key}` an item of its own, so it would not hide the one above",
                "Remove the hyphen, and line it up with that item's keys.",
            )


def by_title(document: Document, kind: str, labels: Labels) -> Hiding | None:
    keys = ("title",) if kind == "entry" else ("title", "name")
    spot = Spot.ENTRY_NAME if kind == "entry" else Spot.NAME
    titles = _values(document.header, labels, *keys)
    for title, line in titles:
        if labels.is_secret(title, spot):
            return Hiding(f'the title "{title}"', line, by_label=True)
    # A note's opening heading is its title, if it has no other. Hiding only that section would leave the file's name.
    opening = _TOP_HEADING.match(document.body.lstrip("\n")) if kind == "note" and not titles else None
    if opening and (title := heading_label(public_name(opening[1], labels), labels)):
        is_the_only_one = len(_TOP_HEADING.findall(document.body)) == 1
        if is_the_only_one:
            blank_lines = len(document.body) - len(opening.string)
            return Hiding(f'the title "{title}"', document.body_line + blank_lines, by_label=True)
    return None


def by_file_name(file: str, labels: Labels, spot: Spot = Spot.NAME) -> Hiding | None:
    name = public_name(posixpath.splitext(posixpath.basename(file))[0], labels)
    return Hiding("its name", by_label=True) if labels.is_secret(name, spot) else None


class HiddenFolders:
    """Folders that their name hides, or their index's header."""

    def __init__(self, labels: Labels, published: tuple[str, ...], by_index: set[str]) -> None:
        self.labels = labels
        self.published = [folded(f"content/{folder}/") for folder in published]
        self.by_index = by_index
        self._known: dict[str, Hiding | None] = {"content": None}

    def holding(self, file: str) -> Hiding | None:
        folder = posixpath.dirname(file)
        # A folder listed under `publish` outweighs the names on the way to it.
        listed = max((path.count("/") for path in self.published if folded(file).startswith(path)), default=1)
        if folder not in self._known:
            parts = folder.split("/")
            above = (self._own("/".join(parts[:depth]), depth > listed) for depth in range(2, len(parts) + 1))
            self._known[folder] = next(filter(None, above), None)
        return self._known[folder]

    def _own(self, folder: str, name_counts: bool) -> Hiding | None:
        name = public_name(posixpath.basename(folder), self.labels)
        if name_counts and self.labels.is_secret(name, Spot.FOLDER):
            return Hiding("its folder's name", by_label=True, folder=folder)
        if folder in self.by_index:
            return Hiding("its folder's index", by_label=True, folder=folder)
        return None
