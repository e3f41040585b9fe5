"""The locale of a campaign's site: its language's own words, with any that templates/messages.po changes."""

from pathlib import Path
from typing import TYPE_CHECKING

from generator.cache import Cache
from generator.language.catalogue import OWN_FILE, Catalogue, Key, Wording
from generator.language.locale import Locale
from generator.language.typing_in import without_region
from generator.problems import Problem, Refusal, Where
from generator.reading.content import icloud
from generator.reading.content.files import list_files, read_bytes
from generator.reading.content.settings import Settings
from generator.reading.headers.frontmatter import decode

if TYPE_CHECKING:
    from babel.messages import Message

    from generator.language.po_files import PoFile

Templates = tuple[tuple[str, bytes], ...]  # A campaign's own, each with its file.


def read_locale(root: Path, settings: Settings, cache: Cache, problems: list[Problem]) -> Locale:
    """Adds to `problems` what is wrong with the campaign's own wording."""
    code = settings.site_language or settings.language
    language = without_region(code)
    has_own = (root / OWN_FILE).exists() or icloud.is_evicted(root / OWN_FILE)
    if language == "en" and not has_own:
        return Locale(settings.terms)
    from generator.language.po_files import shipped_wordings
    from generator.language.regional import RegionalLocale, region_of

    own = _own_wordings(root, code, cache, problems) if has_own else {}
    catalogue = Catalogue(shipped_wordings(language) | own)
    region = region_of(code) if language != "en" else None
    return RegionalLocale(settings.terms, catalogue, region) if region else Locale(settings.terms, catalogue)


def remarks_on_language(root: Path, settings: Settings) -> list[str]:
    """For a setting or a file that does nothing, and so may be a slip."""
    remarks = []
    for code in dict.fromkeys(filter(None, (settings.language, settings.site_language))):
        if without_region(code) != "en" and not _is_known(code):
            remarks.append(f"No language is known by the code {code}, so its dates and numbers are English.")
    if not (root / OWN_FILE).exists():
        others = sorted(path.name for path in root.glob("templates/*") if ".po" in path.suffixes)
        remarks += [f"Left out templates/{name}. Your own words belong in {OWN_FILE}." for name in others]
    return remarks


def _is_known(language: str) -> bool:
    from generator.language.regional import region_of

    return region_of(language) is not None


def own_templates(root: Path) -> Templates:
    """One that can't be read is reported when it is drawn."""
    found = []
    for file in list_files(root, "templates", []) if (root / "templates").is_dir() else []:
        if file.endswith(".html"):
            try:
                found.append((file, decode(read_bytes(root / file)).encode()))
            except Refusal:
                continue
    return tuple(found)


def phrases_with(templates: Templates) -> "dict[Key, Message]":
    """Ours, and those that a campaign's own templates add."""
    from babel.messages import Catalog

    from generator.language.extracting import add_phrases
    from generator.language.po_files import key_of, our_phrases

    own = Catalog()
    for file, source in templates:
        add_phrases(own, file, source)
    return our_phrases() | {key_of(it): it for it in own if it.id and key_of(it) not in our_phrases()}


def _read_own(text: str, language: str, templates: Templates) -> "PoFile":
    from generator.language.po_files import read_po
    from generator.language.regional import region_of

    return read_po(text, region_of(language), phrases_with(templates))


def _own_wordings(root: Path, language: str, cache: Cache, problems: list[Problem]) -> dict[Key, Wording]:
    try:
        text = decode(read_bytes(root / OWN_FILE))
    except Refusal as refusal:
        problems.append(refusal.at(Where(OWN_FILE)))
        return {}
    found = cache.call(_read_own, text, language, own_templates(root))
    problems += [mistake.at(Where(OWN_FILE)) for mistake in found.mistakes]
    for message in found.unknown:
        remedy = (
            "Leave the English as `bloodied words` wrote it. If an upgrade has changed it, copy it from a new file."
        )
        where = Where(OWN_FILE, message.lineno or 1)
        problems.append(Problem("warning", where, "the site has no such phrase", remedy, "unknown phrase"))
    if found.wordings and found.language and without_region(found.language) != without_region(language):
        message_text = f"this file is for the language {found.language}, but its words are used on a site in {language}"
        remedy = "Rename the file to leave them out, or correct `Language` here."
        line = text.count("\n", 0, max(text.find('"Language:'), 0)) + 1
        problems.append(Problem("warning", Where(OWN_FILE, line), message_text, remedy, "language"))
    return found.wordings
