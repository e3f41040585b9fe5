"""The theme: the built-in templates, with the campaign's own in their place."""

import traceback
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from pathlib import Path
from types import SimpleNamespace

from jinja2 import TemplateNotFound, TemplateSyntaxError
from markupsafe import Markup

from generator.built_in import BUILT_IN, DESK, STARTERS
from generator.cache import Cache
from generator.language.locale import Locale
from generator.markup.syntax import printable
from generator.output import chunks_of
from generator.problems import Problem, Refusal, Stopped, Where
from generator.reading.content import icloud, lfs
from generator.reading.content.files import list_files, read_bytes
from generator.reading.headers.frontmatter import decode
from generator.site.hrefs import ROOT, href
from generator.site.pictures.attachments import left_out, published
from generator.site.theme.environment import Jinja
from generator.site.theme.phrases import translated_script


class Theme:
    def __init__(self, root: Path, today: date, locale: Locale, cache: Cache) -> None:
        self.problems: list[Problem] = []
        self.cached: set[str] = set()
        built_in = (path for path in BUILT_IN.rglob("*.*") if {STARTERS, DESK}.isdisjoint(path.parents))
        self.files = {path.relative_to(BUILT_IN).as_posix(): path for path in built_in}
        self.files |= {f"built-in/{name}": path for name, path in self.files.items()}
        listed = list_files(root, "templates", self.problems) if (root / "templates").is_dir() else []
        self.own = {file.removeprefix("templates/"): file for file in listed}
        for name, file in self.own_assets.items():
            if icloud.is_evicted(root / file):
                self._leave_out(name, icloud.not_downloaded())
        self.files |= {name: root / file for name, file in self.own.items()}
        with self.blamed():
            self.assets = {
                name: path.read_bytes() for name, path in sorted(self.files.items()) if name.startswith("assets/")
            }
        self._clean_assets(cache)
        for name, script in self.assets.items():
            # Any other script of a campaign's may have a gettext of its own.
            if name.endswith(".js") and f"built-in/{name}" in self.files:
                with self.blamed():
                    self.assets[name] = translated_script(script, locale)
        self.environment = Jinja(self._source, today, locale, writes=not cache.disk or cache.disk.writes)
        # The version makes a phone fetch a stylesheet again when it has changed.
        assets = {
            name.removeprefix("assets/"): f"{href(name)}?v={zlib.crc32(data):x}" for name, data in self.assets.items()
        }
        self.environment.globals |= {"root": Markup(ROOT), "assets": assets, "styles": self._styles()}

    @property
    def own_assets(self) -> dict[str, str]:
        """By its path in the site, the campaign's file behind each asset of its own."""
        return {name: file for name, file in self.own.items() if name.startswith("assets/")}

    def _styles(self) -> Markup:
        """For a page that carries its own. In CSS, an escaped slash is the same, and can't close the element."""
        sheets = (self.assets.get(f"assets/{name}.css", b"") for name in ("style", "custom"))
        return Markup(
            "\n".join(printable(sheet.decode("utf-8-sig", "replace")) for sheet in sheets).replace("</", "<\\/")
        )

    def _clean_assets(self, cache: Cache) -> None:
        """An SVG among the assets is left alone: it is the theme's own code, and may be a sheet of hidden icons."""
        for name in self.own_assets:
            try:
                if name.lower().endswith(".svg"):
                    lfs.refuse_pointer(self.assets[name])
                else:
                    cleaned = published(self.files[name], cache)
                    self.cached.add(cleaned.name)
                    self.assets[name] = b"".join(chunks_of(cleaned.content))
            except Refusal as refusal:
                del self.assets[name]
                self._leave_out(name, refusal)

    def _leave_out(self, name: str, refusal: Refusal) -> None:
        self.problems.append(left_out(self.own.pop(name), refusal))

    def share(self, rules: str, variables: dict[str, object]) -> None:
        """Give every template these, and the macros as `parts` and `injuries`."""
        shared = self.environment.globals
        shared |= variables
        with self.blamed():
            # A campaign's own parts.html may lack macros that the built-in templates call.
            built_in, own = (
                self.environment.get_template(name).module for name in (self._built_in("parts.html"), "parts.html")
            )
            shared["parts"] = SimpleNamespace(**vars(built_in) | vars(own))
            shared["injuries"] = self.environment.get_template(f"systems/{rules}.html").module

    def _built_in(self, name: str) -> str:
        """Under its plain name if the campaign has none of its own, so that it is compiled only once."""
        return name if self.files[name] == self.files[f"built-in/{name}"] else f"built-in/{name}"

    def _source(self, name: str) -> tuple[str, str, None] | None:
        if name not in self.files:
            return None
        try:
            return decode(read_bytes(self.files[name])), f"templates/{name}", None
        except Refusal as refusal:
            raise Stopped(refusal.at(Where(f"templates/{name}"))) from None

    def render(self, name: str, **context: object) -> str:
        with self.blamed():
            return self.environment.get_template(name).render(context)

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """A template can go wrong in any way that Python can. Report it at the template's line."""
        remedy = "Correct it, or remove it to use the built-in one. The manual lists each template's variables."
        try:
            yield
        except Stopped:
            raise
        except TemplateSyntaxError as error:
            where = Where(error.filename or "templates", error.lineno)
            raise Stopped(Problem("error", where, error.message or "this can't be read", remedy)) from None
        except Exception as error:
            frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename.startswith("templates/")]
            where = Where(frames[-1].filename, frames[-1].lineno or 1) if frames else Where("templates", 0)
            message = f"there is no template {error}" if isinstance(error, TemplateNotFound) else str(error)
            raise Stopped(Problem("error", where, message, remedy)) from None
