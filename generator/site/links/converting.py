"""Every page's Markdown as a fragment of HTML: from memory, or made by the workers."""

import re

from generator.cache import Cache
from generator.language.catalogue import phrase
from generator.language.locale import Locale
from generator.markup.fragment import Fragment
from generator.markup.notices import Notices
from generator.problems import Refusal, Stopped, Where
from generator.reading.content.page import Page
from generator.terminal import Progress, no_progress
from generator.workers import WORTH_A_POOL


def notices_in(locale: Locale) -> Notices:
    say = locale.say
    return Notices(
        # Translators: The link at the end of a footnote.
        back_to_the_text=say("Back to the text"),
        # Translators: These four are for a box in a list of tasks.
        done=locale.say_as("task", "Done"),
        not_done=locale.say_as("task", "Not done"),
        under_way=locale.say_as("task", "Under way"),
        dropped=locale.say_as("task", "Dropped"),
        a_map=say("Map"),
        open_at=locale.catalogue.text(None, phrase("Open this at %(host)s")),
        undrawn_dataview=say("A Dataview query, which this site can't show"),
        undrawn_query=say("A query, which this site can't show"),
        undrawn_diagram=say("A diagram, which this site can't show"),
        undrawn_block=say("A plugin's block, which this site can't show"),
        undrawn_map=say("A map, which this site can't show"),
    )


def _fragment(text: str, notices: Notices) -> Fragment:
    from generator.markup.to_html import to_html  # With workers, only they wait for Python-Markdown to load.

    return to_html(text, notices)


def fragment_of(text: str, notices: Notices, cache: Cache) -> Fragment | None:
    """An embedded section of a page, or a fact, as HTML. None if it is past a limit."""
    try:
        return cache.call(_fragment, text, notices)
    except Refusal:
        return None


def has_markup(fact: str) -> bool:
    return bool(re.search(r"[\[*_`\\$\n]|://|~~|==|<br|&\w+;", fact))


def prefetch_fragments(pages: list[Page], locale: Locale, cache: Cache) -> None:
    """Has the workers convert these pages while the build replays, if there is enough for them to do."""
    notices = notices_in(locale)
    texts = [text for page in pages if not cache.get(_fragment, text := str(page.text), notices)]
    if len(texts) > 1 and sum(map(len, texts)) > WORTH_A_POOL:
        cache.workers.start()
    for text in texts:
        cache.prefetch(_fragment, text, notices)


def convert(pages: list[Page], locale: Locale, cache: Cache, progress: Progress = no_progress) -> dict[Page, Fragment]:
    """Raises Stopped with an error for each public page that is past a limit."""
    notices = notices_in(locale)
    fragments = {}
    errors = []
    for done, page in enumerate(pages, 1):
        try:
            fragments[page] = cache.call(_fragment, str(page.text), notices)
        except Refusal as refusal:
            fragments[page] = Fragment((f"<p>This page can't be shown: {refusal.message}.</p>",), {}, "")
            if not page.secret:
                where = Where(page.file, page.text.numbers[max(refusal.line - 1, 0)])
                errors.append(Refusal(refusal.message, refusal.remedy).at(where))
        progress("Converting text", done, len(pages))
    if errors:
        raise Stopped(*errors)
    return fragments
