"""The party in the middle of a fight: each one's figures, what hinders them, and what the rules offer them."""

from collections.abc import Callable
from itertools import takewhile
from typing import NamedTuple

from generator.language.locale import Locale
from generator.reports.standing import standing_of
from generator.rules.chronicle import Chronicle
from generator.rules.engine.character import Character
from generator.rules.engine.feature import Marks, Offer
from generator.rules.engine.log import Affliction, Named
from generator.rules.falling.hit_points import Hit
from generator.rules.injuries.named import NamedInjury
from generator.telling.rolls import dcs_text


class Hindrance(NamedTuple):
    injury: str
    penalty: str
    aggravated_by: str


class Option(NamedTuple):
    """An offer of the rules, as it stands now. The game moves on after a pause, and this doesn't."""

    verb: str
    asks: tuple[str, ...]
    against: str
    injury: Named | None
    fits: Callable[[Affliction], bool] | None
    is_urgent: bool
    ends_fight: bool


class Fighter(NamedTuple):
    name: str
    state: str  # dead, down, stable, bloodied, or empty.
    hp: int
    max_hp: int
    surges: int | None
    max_surges: int | None
    can_heal: bool
    failed_saves: int
    marks: Marks
    hindrances: list[Hindrance]
    options: list[Option]


def fighters_in(chronicle: Chronicle) -> list[Fighter]:
    """The party of the entry at which the replay is paused, with anyone else who is down or has been hit in it."""
    game = chronicle.game
    entry = game.entry
    assert entry
    party = entry.party
    active = set(game.active())
    own = takewhile(lambda it: not it.where or it.where.file == entry.file, reversed(game.happenings))
    struck = {name for happening in own if happening.verb == Hit.verb for name in happening.who}
    fighters = []
    for character in chronicle.roster:
        came = character.name in party if party else character.can_adventure(game.today)
        died_here = character.died and character.died_in and character.died_in.file == entry.file
        if died_here or (character in active and (came or character.down_since or character.name in struck)):
            fighters.append(_fighter(chronicle, character))
    return fighters


def _fighter(chronicle: Chronicle, character: Character) -> Fighter:
    game = chronicle.game
    marks = game.falling.marks(character)
    reports = standing_of(chronicle, character, with_odds=False).injuries if character.injuries else []
    offers = [offer for feature in reversed(game.features.values()) for offer in feature.offers(character)]
    # Nobody should be let off their death saves by a slip of the finger.
    if any(game.falling.offers(other) for other in game.people.values() if other.down_since):
        offers = [offer for offer in offers if not offer.ends_fight]
    return Fighter(
        name=character.name,
        state=_state(character, marks),
        hp=character.hp,
        max_hp=character.max_hp,
        surges=character.surges,
        max_surges=character.max_surges,
        can_heal=game.falling.can_heal(character),
        failed_saves=character.failed_saves,
        marks=marks,
        hindrances=[Hindrance(report.label, report.penalty, report.aggravated_by) for report in reports],
        options=[_option(offer, Locale(game.terms)) for offer in offers],
    )


def _state(character: Character, marks: Marks) -> str:
    if marks.is_stable and not character.died:
        return "stable"
    if character.status in ("dead", "down"):
        return character.status
    return "bloodied" if marks.bloodied is not None and character.hp <= marks.bloodied else ""


def _option(offer: Offer, english: Locale) -> Option:
    injury = offer.injury
    named = None
    if isinstance(injury, NamedInjury):
        named = Named(injury.affliction, injury.name, injury.nth if injury.twins else 0)
    return Option(
        offer.verb, offer.asks, dcs_text(offer.dcs, english), named, offer.fits, offer.is_urgent, offer.ends_fight
    )
