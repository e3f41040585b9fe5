"""The desk's templates. A campaign's own have no part in them, so none can read or break the desk."""

import re
from datetime import date

from flask import url_for
from markupsafe import Markup, escape

from generator import words
from generator.built_in import BUILT_IN
from generator.desk import labels
from generator.desk.replies import typed_in
from generator.language.locale import Locale
from generator.rules.engine.terms import Terms
from generator.site.theme.environment import Jinja
from generator.terminal import location

_KEYS_IN_MESSAGES = {"by": "who rolled it", "hp": "hit points", "at": "where", "dm": "private note"}


def _source(name: str) -> tuple[str, str, None]:
    return (BUILT_IN / name).read_text(encoding="utf-8"), f"templates/{name}", None


def with_keys(message: str) -> Markup:
    """A message for the DM as a sentence. What it has between backticks is a verb or a field, which goes into words."""
    opened = message if message.startswith("content/") else message[:1].upper() + message[1:]
    return Markup(re.sub(r"`([^`]+)`", _in_words, str(escape(words.sentence(opened)))))


def _in_words(quoted: re.Match[str]) -> str:
    field = re.fullmatch(r"([a-z_]+)(?:(?:=|: )(.+))?", quoted[1])
    if not field:
        return f"<code>{quoted[1]}</code>"
    key = _KEYS_IN_MESSAGES.get(field[1], field[1].replace("_", " "))
    return f"<i>{key}</i>" if field[2] in (None, "…") else f"<i>{key}: {field[2]}</i>"


def environment() -> Jinja:
    jinja = Jinja(_source, date.min, Locale(Terms()), writes=True)
    helpers = (with_keys, location, typed_in, labels.verb_title, labels.verb_meaning, labels.in_words, words.near_date)
    jinja.filters |= {function.__name__: function for function in helpers}
    jinja.globals["url_for"] = url_for
    return jinja
