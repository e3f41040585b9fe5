"""Every page's Markdown as a fragment of HTML: from memory, from the disk, or made by the workers."""

import re

from generator.cache import Cache
from generator.disk_cache import DiskCache
from generator.markup.fragment import Fragment
from generator.problems import Refusal, Stopped, Where
from generator.reading.content.page import Page
from generator.terminal import Progress, no_progress
from generator.workers import WORTH_A_POOL

Failure = tuple[str, str, int]


def _fragment(text: str, disk: DiskCache | None) -> Fragment | Failure:
    name = disk.name_of(text.encode()) if disk else ""
    if disk and (data := disk.take(name)):
        return Fragment.from_json(data)
    from generator.markup.to_html import to_html

    try:
        fragment = to_html(text)
    except Refusal as refusal:
        return refusal.message, refusal.remedy, refusal.line
    if disk:
        disk.put(name, fragment.as_json())
    return fragment


def fragment_of(text: str, cache: Cache) -> Fragment | None:
    """For an embedded section of a page, or a fact."""
    result = cache.call(_fragment, text, None)
    return result if isinstance(result, Fragment) else None


def has_markup(fact: str) -> bool:
    return bool(re.search(r"[\[*_`\\$\n]|://|~~|==|<br|&\w+;", fact))


def cached_texts(pages: list[Page], disk: DiskCache) -> set[str]:
    return {disk.name_of(str(page.text).encode()) for page in pages}


class Conversion:
    """It begins when it is made, so that the workers convert while the build replays."""

    def __init__(self, pages: list[Page], cache: Cache) -> None:
        self.cache = cache
        self.texts = {page: str(page.text) for page in pages}
        if self._is_much_work():
            cache.workers.start()
        for text in self.texts.values():
            cache.prefetch(_fragment, text, cache.disk)

    def _is_much_work(self) -> bool:
        disk = self.cache.disk
        unknown = [text for text in self.texts.values() if not self.cache.get(_fragment, text, disk)]
        lengths = [len(text) for text in unknown if not (disk and disk.holds(disk.name_of(text.encode())))]
        return len(lengths) > 1 and sum(lengths) > WORTH_A_POOL

    def finish(self, progress: Progress = no_progress) -> dict[Page, Fragment]:
        fragments, errors = {}, []
        for done, (page, text) in enumerate(self.texts.items(), 1):
            result = self.cache.call(_fragment, text, self.cache.disk)
            progress("Converting text", done, len(self.texts))
            if isinstance(result, Fragment):
                fragments[page] = result
            elif page.secret:
                fragments[page] = Fragment((f"<p>This page can't be shown: {result[0]}.</p>",), {}, "")
            else:
                message, remedy, line = result
                errors.append(Refusal(message, remedy).at(Where(page.file, page.text.numbers[max(line - 1, 0)])))
        if errors:
            raise Stopped(*errors)
        return fragments
