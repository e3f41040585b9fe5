"""Jinja as the theme has it set up. Compiling is a pure function, so that the workers and the cache can take it on."""

import marshal
from collections.abc import Callable, Iterable, MutableMapping
from datetime import date
from functools import cache, partial
from typing import Any

from jinja2 import BaseLoader, Environment, StrictUndefined, Template, TemplateNotFound

from generator import words
from generator.built_in import BUILT_IN
from generator.cache import Cache
from generator.rules.company.supplies import Supply
from generator.site.hrefs import href
from generator.telling.company import cause_text, wage_text
from generator.telling.injuries import lasts_text, period_text, severity_text
from generator.telling.rewards import lot


def short_date(day: date, today: date) -> str:
    if day == words.UNKNOWN_DAY:
        return "after the break"
    short = f"{words.weekday(day)[:3]} {day.day} {words.MONTHS[day.month - 1][:3]}"
    return short if day.year == today.year else f"{short} {day.year}"


def runs_out(supply: Supply) -> date | None:
    return supply.runs_out if supply.stock else None


FILTERS = (
    *(words.full_date, words.weekday, words.listed, words.counted, words.money, words.percent, words.about),
    *(words.sentence, words.spelled, words.ordinal, words.signed, href, runs_out, wage_text, severity_text, cause_text),
    *(period_text, lasts_text, lot),
)


class Jinja(Environment):
    def __init__(self, loader: BaseLoader | None, today: date) -> None:
        super().__init__(
            loader=loader,
            autoescape=True,
            undefined=StrictUndefined,
            auto_reload=False,
            optimized=False,  # Folding constants takes longer than it saves.
            trim_blocks=True,
            lstrip_blocks=True,
        )
        self.filters |= {function.__name__: function for function in FILTERS}
        self.filters["day_month"] = partial(words.near_date, today=today)
        self.filters["short_date"] = partial(short_date, today=today)

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """No template has its own. Jinja would chain two mappings, which is slow to copy for each page."""
        return self.globals


@cache
def _compiler() -> Jinja:
    """A filter is never called while compiling, so the date makes no difference."""
    return Jinja(None, date.min)


def _compiled(name: str, source: str) -> bytes:
    return marshal.dumps(_compiler().compile(source, name, f"templates/{name}"))


def begin_compiling(cache: Cache, without: Iterable[str]) -> None:
    """The built-in templates, while the build reads the campaign."""
    names = {path.relative_to(BUILT_IN).as_posix() for path in BUILT_IN.rglob("*.html")} - set(without)
    for name in sorted(names):
        cache.prefetch(_compiled, name, (BUILT_IN / name).read_text("utf-8"))
    cache.workers._send()


class Loader(BaseLoader):
    """Lets `serve` compile a template once, though every build has its own environment."""

    def __init__(self, source_of: Callable[[str], str | None], cache: Cache) -> None:
        self.source_of = source_of
        self.cache = cache

    def load(self, environment: Environment, name: str, globals: MutableMapping[str, Any] | None = None) -> Template:
        source = self.source_of(name)
        if source is None:
            raise TemplateNotFound(name)
        code = marshal.loads(self.cache.call(_compiled, name, source))
        return environment.template_class.from_code(environment, code, environment.globals)
