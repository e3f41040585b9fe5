"""The site's language for templates and scripts. In both, a translation is only ever text."""

import json
import re
from collections.abc import Callable
from functools import cache

from markupsafe import Markup, escape

from generator.built_in import BUILT_IN
from generator.language.locale import Locale

_STRING = r'("(?:[^"\\\n]|\\.)*")'
_IN_A_SCRIPT = re.compile(rf"\bngettext\(\s*{_STRING},\s*{_STRING}|\bgettext\(\s*{_STRING}")
COUNTS_IN_A_SCRIPT = 200  # Any larger count takes the form of the one from 100 to 199 that ends as it does.


def _as_html(text: str, *english: str) -> str:
    """The English is a part of its template, and is HTML as all the rest of that is."""
    return text if text in english else str(escape(text))


def _filled(html: str, values: dict[str, object]) -> Markup:
    """Markup's own % does the same, at several times the cost."""
    return Markup(html % {name: escape(value) for name, value in values.items()})


def template_functions(locale: Locale) -> dict[str, Callable[..., Markup]]:
    """Those that Jinja's i18n extension calls. Its own would take a translation for HTML."""
    catalogue = locale.catalogue

    @cache
    def html(context: str | None, english: str) -> str:
        return _as_html(catalogue.text(context, english), english)

    @cache
    def without_values(english: str) -> Markup:
        return _filled(html(None, english), {})

    def gettext(english: str, /, **values: object) -> Markup:
        return _filled(html(None, english), values) if values else without_values(english)

    def pgettext(context: str, english: str, /, **values: object) -> Markup:
        return _filled(html(context, english), values)

    def ngettext(one: str, many: str, count: int, /, **values: object) -> Markup:
        form = _as_html(catalogue.plural_text(one, many, count), one, many)
        return _filled(form, {"num": locale.number(count), **values})

    return {"_": gettext, "gettext": gettext, "pgettext": pgettext, "ngettext": ngettext}


def translated_script(script: bytes, locale: Locale) -> bytes:
    """With each phrase in the site's language, and the two functions that fill in its values."""

    def translated(call: re.Match[str]) -> str:
        if call[3]:
            return f"gettext({json.dumps(locale.catalogue.text(None, json.loads(call[3])))}"
        forms, form_for = locale.catalogue.plural_wording(json.loads(call[1]), json.loads(call[2]))
        choices = "".join(str(form_for(count)) for count in range(COUNTS_IN_A_SCRIPT))
        return f'ngettext({json.dumps(forms)}, "{choices}"'

    text, calls = _IN_A_SCRIPT.subn(translated, script.decode(errors="replace"))
    return text.encode() + (BUILT_IN / "gettext.js").read_bytes() if calls else script
