"""An attachment as a page shows it: a picture at its size, a player, or a link."""

import re
from html import escape, unescape
from pathlib import PurePosixPath
from typing import NamedTuple

from generator.cache import Cache
from generator.language.locale import Locale
from generator.markup.fragment import Link
from generator.markup.syntax import folded
from generator.problems import Refusal
from generator.reading.campaign import Campaign
from generator.reading.content.targets import Attachment
from generator.site.hrefs import href
from generator.site.links.results import LinkResults
from generator.site.pictures.attachments import (
    IN_TEXT,
    Published,
    Size,
    address_of_file,
    left_out,
    neutral_address,
    published,
    resized,
)
from generator.site.pictures.file_names import FileNames
from generator.terminal import Progress

PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".avif", ".svg", ".bmp", ".heic", ".heif", ".hif")
PLAYERS = dict.fromkeys((".mp3", ".wav", ".m4a", ".ogg", ".opus", ".flac", ".3gp"), "audio")
PLAYERS |= dict.fromkeys((".mp4", ".webm", ".ogv", ".mov", ".mkv"), "video")


class Picture(NamedTuple):
    src: str
    original: str  # The same, if no smaller copy is needed.
    size: tuple[int, int] | None = None


def _kind_of(file: str, locale: Locale) -> str:
    """A word that stands in for a file's name."""
    if file.lower().endswith(PICTURES):
        return locale.say("Picture")
    player = PLAYERS.get(PurePosixPath(file).suffix.lower())
    if not player:
        return locale.say("Attachment")
    return locale.say("Audio") if player == "audio" else locale.say("Video")


class Media:
    """Each method notes in `results` what must be published."""

    def __init__(self, campaign: Campaign, cache: Cache, progress: Progress) -> None:
        self.campaign = campaign
        self.cache = cache
        self.progress = progress
        self.names = FileNames(campaign)
        self._pictures = 0
        self._hidden_files = {secret.where.file for secret in campaign.secrets}  # Only the DM's view has any.

    def embed(self, results: LinkResults, link: Link, attachment: Attachment, anchor: str, name: str) -> str:
        if stand_in := self.stand_in(attachment, link.alt):
            link = link._replace(alt=stand_in)
        if attachment.file.lower().endswith(PICTURES):
            return self._image(results, link, attachment, link.alt or name.rpartition(".")[0] or name)
        if not (address := self.open_at(results, attachment, anchor)):
            return link.alt
        label = link.alt or name
        if tag := PLAYERS.get(PurePosixPath(attachment.file).suffix.lower()):
            return f'<{tag} controls preload="none" src="{address}" aria-label="{label}"{link.attributes}></{tag}>'
        return f'<a href="{address}">{label}</a>'

    def stand_in(self, attachment: Attachment, label: str) -> str:
        """A word to show for a file whose name holds a hidden page's. Empty if its name or `label` can be shown.

        `label` is HTML. One that only repeats the file's name or path is an editor's, and not the DM's choice.
        """
        if not self.names.holds_hidden_name(attachment.file):
            return ""
        path = PurePosixPath(attachment.file)
        repeats = ("", folded(path.name), folded(path.stem))
        if folded(unescape(label).rpartition("/")[2]) not in repeats:
            return ""
        return escape(_kind_of(attachment.file, self.campaign.locale))

    def _address(self, attachment: Attachment, file: Published) -> str:
        if self.names.holds_hidden_name(attachment.file):
            return neutral_address(self.campaign.root / attachment.file, file, self.cache)
        return address_of_file(attachment.file, self.campaign.glossary.labels)

    def _publish(self, results: LinkResults, attachment: Attachment, address: str, file: Published) -> str:
        results.files[address] = file.content
        results.attachments[address] = attachment.file
        results.cached.add(file.name)
        return href(address)

    def _cleaned(self, attachment: Attachment) -> Published:
        """Raises Refusal if it can't be cleaned. A picture that only the DM sees keeps its secret layers."""
        path = self.campaign.root / attachment.file
        if attachment.file in self._hidden_files:
            return published(path, self.cache)
        return published(path, self.cache, self.campaign.glossary.labels)

    def _attach(self, results: LinkResults, attachment: Attachment) -> str:
        """Empty if it is left out."""
        try:
            file = self._cleaned(attachment)
        except Refusal as refusal:
            results.warnings[attachment] = left_out(attachment.file, refusal)
            return ""
        if file.secret_layers:
            results.secret_layers[attachment.file] = file.secret_layers
        if warning := self.names.dms_version_warning(attachment.file):
            results.warnings[attachment] = warning
        return self._publish(results, attachment, self._address(attachment, file), file)

    def at_size(self, results: LinkResults, attachment: Attachment, size: Size) -> Picture | None:
        self._pictures += 1
        self.progress(f"Preparing picture {self._pictures:,}", self._pictures)
        if not (original := self._attach(results, attachment)):
            return None
        try:
            whole = self._cleaned(attachment)
            small = resized(self.campaign.root / attachment.file, size, self.cache) if whole.size else Published(b"")
        except Refusal:
            return None  # It has changed in the last moment, so this build will be done again.
        if not small.size:
            results.cached.add(small.name)
            return Picture(original, original, whole.size)
        stem = self._address(attachment, whole).rpartition(".")[0]
        address = f"{stem}.{size.width}{'-square' if size.square else ''}.{size.kind.lower()}"
        return Picture(self._publish(results, attachment, address, small), original, small.size)

    def _image(self, results: LinkResults, link: Link, attachment: Attachment, alt: str) -> str:
        typed = re.search(r' width="([1-9]\d{0,3})"', link.attributes)
        picture = self.at_size(results, attachment, Size(min(2 * int(typed[1]), IN_TEXT.width)) if typed else IN_TEXT)
        if not picture:
            return link.alt
        attributes = link.attributes
        if picture.size and " height=" not in attributes:
            width, height = picture.size
            if typed:
                attributes += f' height="{round(int(typed[1]) * height / width)}"'
            elif " width=" not in attributes:
                attributes += f' width="{width}" height="{height}"'
        image = f'<img src="{picture.src}" alt="{alt}"{attributes} loading="lazy">'
        return (
            image if link.is_linked or picture.src == picture.original else f'<a href="{picture.original}">{image}</a>'
        )

    def open_at(self, results: LinkResults, attachment: Attachment, anchor: str) -> str:
        """A PDF at its page, or a recording at its time."""
        address = self._attach(results, attachment)
        spot = re.match(r"page=\d+|t=[\d:.,]+", anchor)
        return f"{address}#{spot[0]}" if address and spot else address
