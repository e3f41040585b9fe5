"""The source files whose content a site holds, and the record by which `publish` knows them the next time."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from markupsafe import escape

from generator.build import Built
from generator.built_in import BUILT_IN
from generator.markup.syntax import slug
from generator.reading.content.addresses import address_of, is_index
from generator.reading.content.page import Entry, Page
from generator.site.hrefs import ROOT

RECORD = ".published.json"


class Exposure(NamedTuple):
    """One source file whose content, or part of it, is on the site."""

    file: str
    # Stands for the file in the record, which is public. So it says only what the site does, and hashes no name.
    key: str
    note: str = ""  # For the DM, beside the file's name.
    # For a branch with no record: the file has gone out if `path` is there, and holds all of `signs`.
    path: str = ""
    signs: tuple[str, ...] = ()

    def __str__(self) -> str:
        return f"{self.file} ({self.note})" if self.note else self.file


def exposures(built: Built) -> list[Exposure]:
    """One for each page, hidden entry that counts, attachment, and file of the campaign's own theme."""
    return sorted([*_pages(built), *_hidden_entries(built), *_attachments(built), *_theme_files(built)])


def as_record(exposed: list[Exposure]) -> bytes:
    return json.dumps({"published": sorted({exposure.key for exposure in exposed})}, indent=0).encode()


def recorded_keys(record: str) -> set[str] | None:
    """The keys in a record's text. None if it is empty or damaged."""
    try:
        return set(json.loads(record)["published"])
    except (ValueError, KeyError, TypeError):
        return None


def _pages(built: Built) -> Iterator[Exposure]:
    for page in built.campaign.pages:
        if page.file not in built.campaign.sources:
            continue
        note = ""
        if _address_says_more(page):
            note = f'titled "{page.title}", but its address is {page.address}'
        kind = "index" if is_index(page.file) else "page"
        path = f"{page.address}index.html"
        yield Exposure(page.file, f"{kind} {page.address}", note, path, _signs_of(built, page))


def _address_says_more(page: Page) -> bool:
    """Whether the last part of a page's address has a word that its title lacks. A date is no word."""
    if page.address == address_of(page.section):
        return False
    name = page.address.rstrip("/").rpartition("/")[2]
    words = re.findall(r"[^\d-]+", name)
    return not set(words) <= set(re.findall(r"[^\d-]+", slug(page.title)))


def _signs_of(built: Built, page: Page) -> tuple[str, ...]:
    """A folder has its page even with no introduction, so only the text shows that one has gone out."""
    if page.kind != "intro":
        return ()
    signs = str(built.rendered.links.body(page)).split(ROOT)
    if page.is_titled or page.heading:
        signs.append(str(escape(page.title)))
    return tuple(signs)


def _hidden_entries(built: Built) -> Iterator[Exposure]:
    """Those of one day are told apart only by their order, so they count as new together when one is added."""
    by_day: defaultdict[object, list[Entry]] = defaultdict(list)
    for entry in built.campaign.entries:
        if entry.file not in built.campaign.sources:
            by_day[entry.day].append(entry)
    for entries in by_day.values():
        last = entries[-1].address
        for entry in entries:
            yield Exposure(entry.file, f"events {last}", "only its events, not its text", last)


def _attachments(built: Built) -> Iterator[Exposure]:
    addresses = defaultdict(list)
    for address, file in built.rendered.links.results.attachments.items():
        addresses[file].append(address)
    for file, sizes in addresses.items():
        # The address of a photo's smaller copy is that of the original, with the size added.
        original = min(sizes, key=lambda address: address.count("."))
        yield Exposure(file, f"file {original}", path=original)


def _theme_files(built: Built) -> Iterator[Exposure]:
    included = []
    for name, file in built.rendered.theme_files.items():
        replaces_ours = (BUILT_IN / name).is_file()
        if name in built.site and name.startswith("assets/"):
            content = built.site[name]
            assert isinstance(content, bytes)
            signs = (content.decode(errors="replace").strip(),) if replaces_ours else ()
            yield Exposure(file, f"asset {name}", path=name, signs=signs)
        elif replaces_ours:
            yield Exposure(file, f"template {name}")
        else:
            included.append(file)
    # The site doesn't show these names, so the record has only their number.
    for file in included:
        yield Exposure(file, f"other templates {len(included)}", "if a template includes it")
