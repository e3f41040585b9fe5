"""Every page's Markdown as a fragment of HTML: from memory, or made by the workers."""

import re

from generator.cache import Cache
from generator.markup.fragment import Fragment
from generator.problems import Refusal, Stopped, Where
from generator.reading.content.page import Page
from generator.terminal import Progress, no_progress
from generator.workers import WORTH_A_POOL


def _fragment(text: str) -> Fragment:
    from generator.markup.to_html import to_html  # With workers, only they wait for Python-Markdown to load.

    return to_html(text)


def fragment_of(text: str, cache: Cache) -> Fragment | None:
    """An embedded section of a page, or a fact, as HTML. None if it is past a limit."""
    try:
        return cache.call(_fragment, text)
    except Refusal:
        return None


def has_markup(fact: str) -> bool:
    return bool(re.search(r"[\[*_`\\$\n]|://|~~|==|<br|&\w+;", fact))


def prefetch_fragments(pages: list[Page], cache: Cache) -> None:
    """Has the workers convert these pages while the build replays, if there is enough for them to do."""
    texts = [text for page in pages if not cache.get(_fragment, text := str(page.text))]
    if len(texts) > 1 and sum(map(len, texts)) > WORTH_A_POOL:
        cache.workers.start()
    for text in texts:
        cache.prefetch(_fragment, text)


def convert(pages: list[Page], cache: Cache, progress: Progress = no_progress) -> dict[Page, Fragment]:
    """Raises Stopped with an error for each public page that is past a limit."""
    fragments = {}
    errors = []
    for done, page in enumerate(pages, 1):
        try:
            fragments[page] = cache.call(_fragment, str(page.text))
        except Refusal as refusal:
            fragments[page] = Fragment((f"<p>This page can't be shown: {refusal.message}.</p>",), {}, "")
            if not page.secret:
                where = Where(page.file, page.text.numbers[max(refusal.line - 1, 0)])
                errors.append(Refusal(refusal.message, refusal.remedy).at(where))
        progress("Converting text", done, len(pages))
    if errors:
        raise Stopped(*errors)
    return fragments
