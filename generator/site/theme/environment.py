"""Jinja as the theme has it set up."""

from collections.abc import Callable, MutableMapping
from contextlib import suppress
from datetime import date
from pickle import UnpicklingError
from typing import Any

from jinja2 import Environment, FileSystemBytecodeCache, FunctionLoader, StrictUndefined
from jinja2.bccache import Bucket

from generator.disk_cache import cache_folder, version_of
from generator.language.locale import Locale
from generator.site.theme.filters import filters_in
from generator.site.theme.phrases import template_functions


class _CompiledTemplates(FileSystemBytecodeCache):
    """In the user's cache folder, which is as trusted as Python's own. A fault there costs only the time to compile."""

    def __init__(self, writes: bool) -> None:
        self.folder = cache_folder(
            f"templates-{version_of(('site/theme/environment.py', 'site/theme/filters.py'), ('jinja2',))}"
        )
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
        self, load: Callable[[str], tuple[str, str, None] | None], today: date, locale: Locale, *, writes: bool
    ) -> None:
        """`load` gives a template's source and file. Without `writes`, nothing is added to the cache."""
        super().__init__(
            loader=FunctionLoader(load),
            bytecode_cache=_CompiledTemplates(writes),
            extensions=["jinja2.ext.i18n"],
            autoescape=True,
            undefined=StrictUndefined,
            auto_reload=False,
            optimized=False,  # Folding constants takes longer than it saves.
            trim_blocks=True,
            lstrip_blocks=True,
        )
        self.policies["ext.i18n.trimmed"] = True
        self.newstyle_gettext = True
        self.filters |= filters_in(locale, today)
        self.globals |= {"locale": locale, **template_functions(locale)}

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """No template has its own. Jinja would chain two mappings, which is slow to copy for each page."""
        return self.globals
