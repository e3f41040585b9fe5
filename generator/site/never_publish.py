"""The `never_publish` setting. The finished site is searched, so it doesn't matter by which way a name got there."""

import json
import re
import unicodedata
from collections.abc import Iterator, Mapping
from contextlib import suppress
from html import unescape
from urllib.parse import unquote

from generator.markup.syntax import INLINE_TAGS, plain, printable
from generator.output import Content, chunks_of
from generator.problems import Problem, Refusal, Where
from generator.reading.campaign import Campaign
from generator.reading.content.files import read_bytes
from generator.reading.content.page import Page
from generator.reading.content.settings import SETTINGS_FILE
from generator.reading.headers import nodes
from generator.reading.headers.frontmatter import decode, split
from generator.reading.headers.nodes import Node
from generator.reading.secrets.gate import peek
from generator.reading.secrets.views import players_view

_ATTRIBUTE = re.compile(r' (?:href|src|alt|title|content|id|aria-label)="(?!data:)([^"]*)"')
_STYLES = re.compile(r"<style\b.*?</style>", re.S)
_INLINE_TAG = re.compile(rf"</?(?!br\b)(?:{INLINE_TAGS}|tspan)\b[^<>]*>")
_INVISIBLE = re.compile("[\xad\u200b-\u200d\u2060\ufeff]")
_UNSPACED_SCRIPTS = "\u0e00"  # From Thai on, many scripts put no space between words.
_TEXT_FILES = (".html", ".svg", ".xml", ".json", ".ics", ".txt", ".csv", ".css", ".js")


def _comparable(text: str) -> str:
    return _INVISIBLE.sub("", unicodedata.normalize("NFKC", text).casefold())


def _pattern(phrase: str) -> re.Pattern[str]:
    """Whole words, with any punctuation or none between them, so that an address and a plural are found too."""
    words = re.findall(r"[^\W_]+", _comparable(phrase)) or [_comparable(phrase)]
    first, *others = map(re.escape, words)
    opening = first if words[0] >= _UNSPACED_SCRIPTS else rf"{first}(?<![^\W\d_]{first})"
    closing = "" if words[-1][-1] >= _UNSPACED_SCRIPTS else r"s?(?![^\W\d_])"
    return re.compile(r"[\W_]{0,8}".join([opening, *others]) + closing)


def _words_of(name: str, content: Content) -> str:
    if not name.endswith(_TEXT_FILES):
        return ""
    text = b"".join(chunks_of(content)).decode(errors="replace")
    if name.endswith(".json"):
        with suppress(ValueError):
            return json.dumps(json.loads(text), ensure_ascii=False)
    if not name.endswith((".html", ".svg", ".xml")):
        return text.replace("\r\n ", "")
    text = _STYLES.sub("", unescape(text) if name.endswith(".xml") else text)
    attributes = map(unquote, _ATTRIBUTE.findall(text))
    return unescape("\n".join([re.sub(r"<[^<>]*>", " ", _INLINE_TAG.sub("", text)), *attributes]))


def forbidden_words(campaign: Campaign, files: Mapping[str, Content], origins: Mapping[str, str]) -> list[Problem]:
    """`origins` has the campaign's own file behind each attachment and asset, by address."""
    if not campaign.settings.never_publish:
        return []
    ours = (name for name in files if name in origins or not name.startswith("assets/"))
    site = {name: _comparable(f"{name}\n{_words_of(name, files[name])}") for name in ours}
    problems = []
    for phrase in campaign.settings.never_publish:
        pattern = _pattern(phrase)
        holders = {name: words for name, words in site.items() if pattern.search(words)}
        if not holders:
            continue
        places = [Where(origins[name], 0) for name in holders if name in origins]
        places += _in_settings(campaign, pattern)
        for page in campaign.pages:
            if words := holders.get(page.address if page.address.endswith(".html") else f"{page.address}index.html"):
                places += _in_page(campaign, page, pattern, words)
        remedy = "Reword it or hide it, or take it out of `never_publish` once the players know."
        message = f'"{phrase}" is under `never_publish`, and would reach the site'
        problems += [Problem("error", where, message, remedy) for where in places]
        if not places:
            problems.append(Problem("error", Where(SETTINGS_FILE, 0), f"{message} in {min(holders)}", remedy))
    return problems


def forbidden_in(campaign: Campaign, text: str) -> str:
    """The first phrase that may not be published and is in a text. Empty if there is none."""
    found = (phrase for phrase in campaign.settings.never_publish if _pattern(phrase).search(_comparable(text)))
    return next(found, "")


def refuse_forbidden(campaign: Campaign, post: str) -> None:
    """Raises Refusal if a post for the players' chat has a phrase that may not be published."""
    if phrase := forbidden_in(campaign, post):
        remedy = "`bloodied check` says where it is. Reword it or hide it, or take it out of `never_publish`."
        raise Refusal(f'"{phrase}" is under `never_publish`, and would be in this post', remedy)


def _shown_values(campaign: Campaign, node: Node) -> Iterator[tuple[int, str]]:
    if node.key.casefold() in ("dm", "alias", "aliases"):
        return
    if isinstance(node.value, str):
        with suppress(Refusal):
            yield node.line, _comparable(peek(node, campaign.glossary.labels))
        return
    for inner in node.fields.values() or node.items:
        yield from _shown_values(campaign, inner)


def _in_settings(campaign: Campaign, pattern: re.Pattern[str]) -> list[Where]:
    settings = nodes.parse(decode(read_bytes(campaign.root / SETTINGS_FILE)))
    shown = filter(None, map(settings.get, ("title", "description", "url")))
    found = (line for node in shown for line, value in _shown_values(campaign, node) if pattern.search(value))
    return [Where(SETTINGS_FILE, line) for line in found]


def _in_page(campaign: Campaign, page: Page, pattern: re.Pattern[str], words: str) -> list[Where]:
    """`words` are those of the finished page, which tell a value that is shown from another tool's."""
    document = split(read_bytes(campaign.root / page.file))
    found = [
        line for line, value in _shown_values(campaign, document.header) if pattern.search(value) and value in words
    ]
    if page.text.lines:
        text = players_view(printable(document.body), campaign.glossary.labels, document.body_line).text
        # A link's target is shown only if it is an address on another site.
        lines = (" ".join([plain(line), *re.findall(r"https?://\S+", unquote(line))]) for line in text.lines)
        story = _comparable("\n".join(lines))
        found += [text.numbers[story.count("\n", 0, match.start())] for match in pattern.finditer(story)]
    if pattern.search(_comparable(page.address)):
        found.append(0)
    return [Where(page.file, line) for line in found]
