"""Keeps a phrase of `never_publish` from being written, since the site could not be built with it."""

from collections.abc import Iterable

from generator.desk.controls import Values
from generator.problems import Refusal
from generator.reading.campaign import Campaign
from generator.reading.secrets.views import players_view
from generator.site.never_publish import forbidden_in
from generator.telling.narrator import Outcome

_NEVER_SHOWN = ("dm", "aliases")


def refuse_in_outcomes(campaign: Campaign, outcomes: list[Outcome], values: Values) -> None:
    texts = (text for it in outcomes for text in (*it.who, it.title, it.detail, it.note))
    if phrase := forbidden_in(campaign, "\n".join(texts)):
        holders = (name for name, typed in values.items() if name not in _NEVER_SHOWN and forbidden_in(campaign, typed))
        raise _refusal(phrase, next(holders, ""))


def refuse_in_controls(campaign: Campaign, names: Iterable[str], values: Values) -> None:
    """For controls whose text goes onto a page."""
    if not campaign.settings.never_publish:
        return
    for name in names:
        shown = "" if name in _NEVER_SHOWN else str(players_view(values.get(name, ""), campaign.glossary.labels).text)
        if phrase := forbidden_in(campaign, shown):
            raise _refusal(phrase, name)


def _refusal(phrase: str, name: str) -> Refusal:
    message = f'"{phrase}" is among the words that you never publish, and the players would see it'
    return Refusal(message, "Reword it, or put it between %% and %%.", field=tuple(name.split(".")))
