"""The templates' filters, in the site's language."""

from collections.abc import Callable, Iterable, Mapping
from datetime import date
from fractions import Fraction
from functools import lru_cache, partial
from typing import Any

from jinja2 import pass_context
from markupsafe import Markup, escape

from generator import words
from generator.language.locale import UNITS, Locale
from generator.reading.content.page import Page
from generator.reports.tables import chances_by_row
from generator.rules.company.supplies import Supply
from generator.site.hrefs import href
from generator.telling.company import cause_text, status_text
from generator.telling.durations import lasts_text, period_text
from generator.telling.injuries import failures_text, grade_text, severity_text, start_text, successes_text
from generator.telling.money import wage_text
from generator.telling.places import safety_title
from generator.telling.rewards import lot, quest_heading, quest_status
from generator.telling.tables import band_text


def runs_out(supply: Supply) -> date | None:
    return supply.runs_out if supply.stock else None


def inside(text: object, tag: str, classes: str = "") -> Markup:
    """A translation has no markup, so whatever a sentence sets off is one of its values."""
    if classes:
        return Markup('<{0} class="{1}">{2}</{0}>').format(tag, classes, text)
    return Markup("<{0}>{1}</{0}>").format(tag, text)


def linked(text: object, address: object) -> Markup:
    return Markup('<a href="{}">{}</a>').format(address, text)


@lru_cache(maxsize=1024)
def _name_as_html(name: str, address: str | None) -> str:
    """A long campaign has the same few names tens of thousands of times."""
    return str(escape(name) if address is None else linked(name, href(address)))


def linked_names(names: Iterable[str], people: Mapping[str, Page], locale: Locale) -> Markup:
    """A list of names, each as a link if it has a page."""
    return Markup(
        locale.listed([_name_as_html(name, people[name].address if name in people else None) for name in names])
    )


def counted(number: int, one: str, many: str = "", *, locale: Locale) -> str:
    """Its words are translated if a catalogue has them, as it has "%(num)s page"."""
    one = one.replace("%", "%%")
    many = many.replace("%", "%%") or f"{one}s"
    form = locale.catalogue.plural_text(f"%(num)s {one}", f"%(num)s {many}", number)
    return form % {"num": locale.number(number)}


def about(mean: Fraction, unit: str, locale: Locale) -> str:
    ours = next((known for known in UNITS if known == unit), None)
    return locale.about(mean, ours) if ours else locale.about_own(mean, unit)


_PLAIN: tuple[Callable[..., Any], ...] = (
    *(words.sentence, words.signed, words.minus, words.upper_first),
    *(href, runs_out, chances_by_row, inside, linked),
)
_WORDED: tuple[Callable[..., str], ...] = (
    *(linked_names, counted, about, lot, wage_text, band_text, period_text, lasts_text, start_text),
    *(successes_text, failures_text),
    *(severity_text, grade_text, cause_text, status_text, safety_title, quest_status, quest_heading),
)


def _unfolded(function: Callable[..., str]) -> Callable[..., str]:
    """Jinja applies a plain filter to a constant as it compiles, and every campaign shares the compiled templates."""
    return pass_context(lambda _, *values, **named: function(*values, **named))


def filters_in(locale: Locale, today: date) -> dict[str, Callable[..., Any]]:
    own: tuple[Callable[..., str], ...] = (
        *(locale.full_date, locale.weekday, locale.number, locale.spelled, locale.ordinal),
        *(locale.percent, locale.fine_percent, locale.money, locale.skill, locale.dice),
    )
    filters = {function.__name__: function for function in own}
    filters |= {function.__name__: partial(function, locale=locale) for function in _WORDED}
    filters["listed"] = lambda names, joint=None: words.listed(names, joint) if joint else locale.listed(names)
    filters["day_month"] = partial(locale.near_date, today=today)
    filters["short_date"] = partial(locale.short_date, today=today)
    return {function.__name__: function for function in _PLAIN} | {name: _unfolded(it) for name, it in filters.items()}
