"""The desk's templates. A campaign's own have no part in them, so none can read or break the desk."""

import re
from datetime import date

from flask import url_for
from markupsafe import Markup, escape

from generator import words
from generator.built_in import BUILT_IN
from generator.desk import labels
from generator.desk.replies import typed_in
from generator.site.theme.environment import Jinja
from generator.terminal import location


def _source(name: str) -> tuple[str, str, None]:
    return (BUILT_IN / name).read_text(encoding="utf-8"), f"templates/{name}", None


def with_keys(message: str) -> Markup:
    """A message for the DM as a sentence, with what it has between backticks set apart."""
    text = str(escape(words.sentence(words.upper_first(message)))) if message else ""
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", text))


def environment() -> Jinja:
    jinja = Jinja(_source, date.min, writes=True)
    helpers = (with_keys, location, typed_in, labels.verb_title, labels.verb_meaning, labels.in_words, words.near_date)
    jinja.filters |= {function.__name__: function for function in helpers}
    jinja.globals["url_for"] = url_for
    return jinja
