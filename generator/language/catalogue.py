"""A language's wording for each of our phrases. A phrase that it lacks stays English."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple

SHIPPED = Path(__file__).with_name("catalogues")
TEMPLATE = SHIPPED / "messages.pot"  # Every phrase, with its comment.
OWN_FILE = "templates/messages.po"  # In a campaign.

Key = tuple[str | None, str]  # A phrase's context, and its English.


def english_form(count: int) -> int:
    return 0 if count == 1 else 1


class Wording(NamedTuple):
    forms: tuple[str, ...]
    form_for: Callable[[int], int] = english_form  # Which of them a count takes.


class Catalogue:
    def __init__(self, wordings: Mapping[Key, Wording]) -> None:
        self.wordings = wordings

    def text(self, context: str | None, english: str) -> str:
        wording = self.wordings.get((context, english))
        return wording.forms[0] if wording else english

    def plural_wording(self, one: str, many: str) -> Wording:
        return self.wordings.get((None, one)) or Wording((one, many))

    def plural_text(self, one: str, many: str, count: int) -> str:
        forms, form_for = self.plural_wording(one, many)
        return forms[min(form_for(count), len(forms) - 1)]


NO_CATALOGUE = Catalogue({})


# These only mark a phrase that is said later, so that it is found for the catalogues.


def phrase(english: str) -> str:
    return english


def phrase_as(context: str, english: str) -> tuple[str, str]:
    return context, english


def plural_phrase(one: str, many: str) -> tuple[str, str]:
    return one, many


def agreeing(english: str) -> tuple[str, str]:
    """For a sentence that is the same for one and for many in English, and may not be in another language."""
    return english, english
