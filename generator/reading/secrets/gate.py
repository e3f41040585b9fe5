"""The one gate between a header and the site. It cuts what is hidden, refuses what is unclear, and keeps a record."""

import re
from collections.abc import Iterable
from contextlib import suppress
from enum import Enum, auto
from typing import NamedTuple

from generator.markup.syntax import ANY_LINK, plain, printable, without_links
from generator.problems import Refusal
from generator.public import Public
from generator.reading.headers import values
from generator.reading.headers.nodes import Node
from generator.reading.secrets import titles
from generator.reading.secrets.flags import is_a_flag
from generator.reading.secrets.labels import LONGEST_ABBREVIATION, Labels, Spot, gist
from generator.reading.secrets.views import Passage, players_view, without_spans

_MAY_HAVE_A_SPAN = re.compile(r"[%<>#|{\[]|::")
_BRACKET = re.compile(r"[(\[{]([^()\[\]{}]{1,80})[)\]}]")
_REFERENCE_LINK = re.compile(r"(?<!\[)\[([^\[\]]{1,500})\]\[[^\[\]]{0,200}\]")
_CALLOUT = re.compile(r"\[![^\]]{1,160}\].{0,200}")
_KEY_OPENS_A_LINE = re.compile(r"\n[ \t]*+(?:- )?([^\W\d][\w -]{0,30}):(?!:)[ \t]*+(.*)")
_DM_IN_A_LINE = re.compile(r"(?:^|[.,;!?]\s)dm:\s")


class Wording(Enum):
    """What kind of text a value is. That decides which of the DM's labels can stand in it."""

    PROSE = auto()  # A note or a reason. It is read as a page's text is.
    NAME = auto()  # An item, a quest or a fact. "Kill the mayor (hidden)" is a label here too.
    HEADING = auto()  # The name of a fight or of the campaign. "Secret: The Vault" is a fine one.
    TITLE = auto()  # Also a tag. A label in it has hidden its page or pin, unless the DM has overruled that.
    UNSHOWN = auto()  # An alias, or a value that is only looked at. Just its comments are cut.


class Cut(NamedTuple):
    """Something that the gate kept from the players."""

    node: Node
    marker: str
    passages: tuple[Passage, ...] = ()  # The parts of the value that were cut. With none, all of it was.


def _public(text: str) -> Public:
    return str.__new__(Public, " ".join(text.split()))


class Gate:
    """One file's values pass through one of these. `check --secrets` and the DM's view report its `cuts`."""

    def __init__(self, labels: Labels) -> None:
        self.labels = labels
        self.cuts: list[Cut] = []

    def withhold(self, node: Node, marker: str) -> None:
        """Note that a whole value is the DM's alone."""
        self.cuts.append(Cut(node, marker))

    def markdown(self, node: Node, wording: Wording) -> Public:
        """A value on one line, less its hidden parts. Raises Refusal for a secret of unknown reach."""
        return _public(self.lines(node, wording))

    def lines(self, node: Node, wording: Wording) -> Public:
        """A value with its line breaks, less its hidden parts. Raises Refusal for a secret of unknown reach."""
        text = values.as_text(node)
        try:
            if "\n" in text or "dm:" in text:
                self._refuse_swallowed_keys(text)
            may_have_a_block = "```" in text or self.labels.may_mark(text)
            if not may_have_a_block or self._is_exempt(node, wording):
                return str.__new__(Public, self._without_spans(node))
            view = players_view(text, self.labels)
            if label := self._label_in(str(view.text), wording):
                remedy = "Put the secret between %% and %%, or under `dm`. If the players may read it, reword it."
                raise Refusal(f'"{label}" marks this as secret, but it would be published', remedy)
        except Refusal as refusal:
            # A hidden page's faults stop no build, and the DM's view should still have the value.
            self.withhold(node, "a label with no end")
            raise node.refusal(refusal.message, refusal.remedy) from None
        self._note(node, view.passages)
        return str.__new__(Public, str(view.text))

    def text(self, node: Node, wording: Wording) -> Public:
        """A value on one line, less its hidden parts and with each link as its label."""
        return with_links_as_labels(self.markdown(node, wording))

    def uncommented(self, node: Node) -> Node:
        """A value of any shape less its comments, for one that is parsed or looked up and never shown as typed."""
        if isinstance(node.value, list):
            return node.with_value([self.uncommented(item) for item in node.value])
        if isinstance(node.value, dict):
            return node.with_value({key: self.uncommented(field) for key, field in node.value.items()})
        if node.flaw or not _MAY_HAVE_A_SPAN.search(node.value):
            return node
        return node.with_value(self._without_spans(node))

    def _without_spans(self, node: Node) -> str:
        text = values.as_text(node)
        if not _MAY_HAVE_A_SPAN.search(text):
            return text
        try:
            view = without_spans(text, self.labels)
        except Refusal as refusal:
            raise node.refusal(refusal.message, refusal.remedy) from None
        self._note(node, view.passages)
        return str(view.text)

    def _note(self, node: Node, passages: tuple[Passage, ...]) -> None:
        if passages:
            self.cuts.append(Cut(node, passages[0].marker, passages))

    def _is_exempt(self, node: Node, wording: Wording) -> bool:
        """Whether the labels in a value are judged elsewhere, or are its own words."""
        if wording in (Wording.PROSE, Wording.NAME):
            return False
        if wording is Wording.UNSHOWN:
            return True
        text = Gate(self.labels)._without_spans(node)
        if "\n" in text.strip() or "[!" in text:
            return False
        if wording is Wording.TITLE:
            return self.labels.is_secret(text, Spot.NAME)
        opening, _, rest = text.partition(":")
        return gist(opening) in self.labels.words.lead_ins and not self.labels.may_mark(rest)

    def _refuse_swallowed_keys(self, text: str) -> None:
        """Raises Refusal for a `dm:` or a flag that is indented so far as to be part of the value above."""
        swallowed = ["dm"] if _DM_IN_A_LINE.search(text) else []
        for key, value in _KEY_OPENS_A_LINE.findall(text):
            is_the_dms = key.casefold() in self.labels.words.dm and len(key) <= LONGEST_ABBREVIATION
            if is_the_dms or is_a_flag(key, value) or ("_" in key and self.labels.is_secret(key, Spot.KEY)):
                swallowed.append(key)
        if swallowed:
            raise Refusal(
                f"`{swallowed[0]}:` is read as part of this value, where it hides nothing and would be published",
                "Line it up with the other keys, outside any quotes. If the players may read it, reword it.",
            )

    def _label_in(self, text: str, wording: Wording) -> str:
        """A label that a page's text might hold as plain words, but that in a header can only be about the value."""
        labels = self.labels
        for callout in _CALLOUT.findall(text):
            if label := titles.callout_label(callout, labels):
                return label
        words = plain(text)
        # A value that is just the word, such as the rank Private or the condition Hidden, gives nothing away.
        if gist(words) in labels.words.secret | labels.words.secrets | labels.words.whole:
            return ""
        for bracket in _BRACKET.findall(words):
            is_plain_enough = wording is Wording.NAME or (
                wording is not Wording.TITLE and gist(bracket) in labels.words.lead_ins
            )
            if is_plain_enough and labels.is_secret(bracket, Spot.NAME):
                return str(bracket)
        if wording is Wording.NAME and labels.is_secret(words, Spot.NAME):
            return words
        if wording is Wording.HEADING and labels.is_secret(words, Spot.ENTRY_NAME):
            return words
        return ""


def with_links_as_labels(text: Public) -> Public:
    return _public(without_links(text)) if "[" in text else text


def with_only_inner_links(text: Public) -> Public:
    """The text with embeds as links, and each link to an address or a reference as its label."""
    if "[" not in text:
        return text

    def kept(link: re.Match[str]) -> str:
        is_inner = link[1] or not re.search(r"[:@]|^\s*<?//", link[3])
        return link[0].removeprefix("!") if is_inner else link[2]

    return _public(_REFERENCE_LINK.sub(r"\1", ANY_LINK.sub(kept, text)))


def with_embeds_as_links(text: Public) -> Public:
    return str.__new__(Public, text.replace("![", "["))


def joined(parts: Iterable[Public], between: str = ", ") -> Public:
    """The parts that aren't blank, on one line."""
    return _public(between.join(filter(None, parts)))


def on_lines(parts: Iterable[Public]) -> Public:
    """The parts that aren't blank, one to a line."""
    return str.__new__(Public, "\n".join(filter(None, parts)))


def pieces(text: Public, between: str) -> list[Public]:
    """The text split at the pattern `between`, less the blank pieces."""
    return [_public(piece) for piece in re.split(between, text) if piece.strip()]


def peek(node: Node, labels: Labels) -> Public:
    """A value less its comments and links, for a look at it before its page is read. No record is kept."""
    return Gate(labels).text(node, Wording.UNSHOWN)


def public_name(name: str, labels: Labels) -> str:
    """A file's or folder's name, less any comment in it. A lone %% there is only text."""
    if "%%" in name or "<!" in name:
        with suppress(Refusal):
            return str(without_spans(name, labels).text)
    return name


def public_title(name: str, labels: Labels) -> Public:
    """A title that is no header's value: a file's name, a heading of the players' text, or one that we word."""
    return _public(printable(public_name(name, labels)))
