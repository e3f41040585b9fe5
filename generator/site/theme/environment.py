"""Jinja as the theme has it set up."""

from collections.abc import Callable, MutableMapping
from contextlib import suppress
from datetime import date
from functools import partial
from pickle import UnpicklingError
from typing import Any

from jinja2 import Environment, FileSystemBytecodeCache, FunctionLoader, StrictUndefined
from jinja2.bccache import Bucket

from generator import words
from generator.disk_cache import cache_folder, version_of
from generator.reports.tables import chances_by_row
from generator.rules.company.supplies import Supply
from generator.rules.engine.terms import Terms
from generator.site.hrefs import href
from generator.telling.company import cause_text, wage_text
from generator.telling.injuries import lasts_text, period_text, severity_text
from generator.telling.rewards import lot


def short_date(day: date, today: date) -> str:
    if day == words.UNKNOWN_DAY:
        return "after the break"
    short = f"{words.weekday(day)[:3]} {day.day} {words.short_month(day)}"
    return short if day.year == today.year else f"{short} {day.year}"


def runs_out(supply: Supply) -> date | None:
    return supply.runs_out if supply.stock else None


FILTERS = (
    *(words.full_date, words.weekday, words.listed, words.counted, words.percent, words.about),
    *(words.sentence, words.spelled, words.ordinal, words.signed, href, runs_out, severity_text, cause_text),
    *(period_text, lasts_text, lot, words.fine_percent, chances_by_row),
)


class _CompiledTemplates(FileSystemBytecodeCache):
    """In the user's cache folder, which is as trusted as Python's own. A fault there costs only the time to compile."""

    def __init__(self, writes: bool) -> None:
        self.folder = cache_folder(f"templates-{version_of(('site/theme/environment.py',), ('jinja2',))}")
        self.writes = writes
        super().__init__(str(self.folder))

    def load_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError, EOFError, UnpicklingError):
            super().load_bytecode(bucket)

    def dump_bytecode(self, bucket: Bucket) -> None:
        if self.writes:
            with suppress(OSError):
                self.folder.mkdir(0o700, parents=True, exist_ok=True)
                super().dump_bytecode(bucket)


class Jinja(Environment):
    def __init__(
        self, load: Callable[[str], tuple[str, str, None] | None], today: date, terms: Terms, *, writes: bool
    ) -> None:
        """`load` gives a template's source and file. Without `writes`, nothing is added to the cache."""
        super().__init__(
            loader=FunctionLoader(load),
            bytecode_cache=_CompiledTemplates(writes),
            autoescape=True,
            undefined=StrictUndefined,
            auto_reload=False,
            optimized=False,  # Folding constants takes longer than it saves.
            trim_blocks=True,
            lstrip_blocks=True,
        )
        self.filters |= {function.__name__: function for function in FILTERS}
        self.filters["money"] = terms.money
        self.filters["wage_text"] = partial(wage_text, terms=terms)
        self.filters["skill"] = terms.skill
        self.filters["day_month"] = partial(words.near_date, today=today)
        self.filters["short_date"] = partial(short_date, today=today)

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """No template has its own. Jinja would chain two mappings, which is slow to copy for each page."""
        return self.globals
