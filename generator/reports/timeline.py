"""Who was fit, hurt, training or dead, as bars measured in percent, so that the chart fits any screen."""

import math
from datetime import date, timedelta
from typing import NamedTuple

from generator.language.locale import Locale
from generator.rules.chronicle import Chronicle

RECENT = timedelta(weeks=26)
MOST_BARS = 600
MOST_TICKS = 6


class Bar(NamedTuple):
    status: str
    start: date
    end: date
    x: float
    width: float


class Timeline(NamedTuple):
    title: str
    rows: list[tuple[str, list[Bar]]]
    ticks: list[tuple[float, str]]
    breaks: list[Bar]


def timeline_pages(chronicle: Chronicle) -> list[list[str]]:
    """The roster in as few parts as each fit on a page."""
    found: list[list[str]] = [[]]
    bars = 0
    for name, spans in chronicle.spans.items():
        bars += len(spans) + 1
        if bars > MOST_BARS and found[-1]:
            found.append([])
            bars = len(spans) + 1
        found[-1].append(name)
    return found


def timelines(chronicle: Chronicle, names: list[str], locale: Locale) -> list[Timeline]:
    today = chronicle.game.today
    first = min(spans[0].start for spans in chronicle.spans.values())
    whole = _timeline(locale.say("The whole campaign"), chronicle, first, names, locale)
    if today - first <= 2 * RECENT:
        return [whole]
    return [_timeline(locale.say("The last six months"), chronicle, today - RECENT, names, locale), whole]


def _timeline(title: str, chronicle: Chronicle, first: date, names: list[str], locale: Locale) -> Timeline:
    end = chronicle.game.today + timedelta(1)

    def x(day: date) -> float:
        return round(100 * (day - first).days / (end - first).days, 2)

    def bar(status: str, start: date, until: date, since: date) -> Bar:
        return Bar(status, since, until - timedelta(1), x(start), round(x(until) - x(start), 2))

    rows = []
    for name in names:
        spans = chronicle.spans[name]
        ends = [*(span.start for span in spans[1:]), end]
        shown = [
            (span, max(span.start, first), until) for span, until in zip(spans, ends, strict=True) if until > first
        ]
        if spans[-1].start >= first or spans[-1].status not in ("dead", "retired"):
            rows.append((name, [bar(span.status, start, until, span.start) for span, start, until in shown]))
    pauses = ((max(it.from_, first), min(it.to, chronicle.game.today)) for it in chronicle.game.clock.breaks)
    breaks = [bar("break", start, last + timedelta(1), start) for start, last in pauses if start <= last]
    return Timeline(title, rows, [(x(day), label) for day, label in _ticks(first, end, locale) if x(day) < 88], breaks)


def _ticks(first: date, end: date, locale: Locale) -> list[tuple[date, str]]:
    """The first label has the year, and so does each that begins another."""
    days = (end - first).days
    by_week = days <= 7 * 2 * MOST_TICKS
    by_year = days > 3 * 365
    if by_week:
        ticks = [first + timedelta(n) for n in range(0, days, 7)]
    else:
        months = (1,) if by_year else range(1, 13)
        firsts = (date(year, month, 1) for year in range(first.year, end.year + 1) for month in months)
        ticks = [day for day in firsts if first <= day < end]
    labels = []
    year = 0
    for day in ticks[:: math.ceil(len(ticks) / MOST_TICKS)]:
        label = locale.day_short_month(day) if by_week else locale.short_month(day)
        if by_year:
            label = str(day.year)
        elif day.year != year:
            label += f"\n{day.year}"
        labels.append((day, label))
        year = day.year
    return labels
