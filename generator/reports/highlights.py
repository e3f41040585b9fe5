"""What some entries did, the weightiest first: the chat post's news, and the summary of an entry with no story."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from generator.language.locale import Locale
from generator.reading.campaign import Campaign
from generator.reading.content.page import Entry
from generator.rules.engine.game import Game
from generator.rules.falling.heroic_effort import DeathCheated
from generator.rules.injuries.challenge import Tallied
from generator.telling.deeds import Deed, Weight, deed_text, deeds_in, is_a_death
from generator.telling.narrator import tell
from generator.words import sentence

MOST_IN_A_SUMMARY = 3  # Sentences, where several outcomes weigh the same.
HEALTH = (Weight.INJURY, Weight.FALL, Weight.CURE, Weight.MENDING)


class Highlight(NamedTuple):
    weight: Weight
    text: str
    who: tuple[str, ...]
    position: int  # In the order of play.


class _Told(NamedTuple):
    who: tuple[str, ...]
    deed: Deed
    is_tally: bool


class Highlights:
    def __init__(self, game: Game, locale: Locale) -> None:
        self._locale = locale
        self._game = game
        self._by_file: defaultdict[str, list[int]] = defaultdict(list)
        for i, happening in enumerate(game.happenings):
            if happening.where:
                self._by_file[happening.where.file].append(i)

    def of(self, entries: Iterable[Entry]) -> list[Highlight]:
        """Several entries count as one. People to whom the same thing happened share a sentence."""
        told: list[_Told] = []
        for i in self._standing(entries):
            happening = self._game.happenings[i]
            is_tally = any(isinstance(fact, Tallied) for fact in happening.facts)
            is_fatal = any(map(is_a_death, happening.facts))
            for deed in deeds_in(happening.facts, self._locale):
                new = _Told(() if deed.is_the_companys else happening.who, deed, is_tally)
                told = [old for old in told if not _outdates(new, old, is_fatal=is_fatal)]
                told.append(new)
        return sorted(_shared(told, self._locale), key=lambda highlight: highlight.weight)

    def summary(self, entry: Entry) -> str:
        """Its weightiest outcome. Empty if nothing came of it."""
        if highlights := self.of([entry]):
            weightiest = [it.text for it in highlights if it.weight is highlights[0].weight]
            return " ".join(weightiest[:MOST_IN_A_SUMMARY])
        for i in self._standing([entry]):
            outcome = tell(self._game.happenings[i], self._locale)
            if outcome.title:
                who = self._locale.listed(outcome.who)
                return sentence(self._locale.labelled(who, outcome.title) if who else outcome.title)
        return ""

    def _standing(self, entries: Iterable[Entry]) -> list[int]:
        """Their happenings, less any death that was taken back. A ruling is news only if the death was told earlier."""
        found = [i for entry in entries for i in self._by_file.get(entry.file, ())]
        overruled = self._game.overruled
        rulings = {overruled[i] for i in found if i in overruled}
        return [i for i in found if i not in overruled and i not in rulings and not self._is_cheated(i)]

    def _is_cheated(self, i: int) -> bool:
        """Whether this is a death that a Heroic Effort undid."""
        happenings = self._game.happenings
        if not any(map(is_a_death, happenings[i].facts)):
            return False
        later = (fact for it in happenings[i + 1 :] if it.who == happenings[i].who for fact in it.facts)
        decisive = (fact for fact in later if isinstance(fact, DeathCheated) or is_a_death(fact))
        return isinstance(next(decisive, None), DeathCheated)


def _outdates(new: _Told, old: _Told, *, is_fatal: bool) -> bool:
    """Whether a later piece of news leaves an earlier one not worth telling."""
    if new.who != old.who:
        return False
    if is_fatal:
        return old.deed.weight in HEALTH
    if old.deed.weight is Weight.FALL:
        return new.deed.weight in (Weight.INJURY, Weight.FALL)
    if old.deed.weight is Weight.MENDING:
        return old.is_tally and new.is_tally
    return old.deed.weight is new.deed.weight is Weight.LEVEL


def _shared(told: list[_Told], locale: Locale) -> list[Highlight]:
    """Two who each gained 5 gp didn't gain it together, so amounts keep a sentence each."""
    names: dict[tuple[Deed, int | None], tuple[str, ...]] = {}
    last = {}
    for i, (who, deed, _) in enumerate(told):
        is_an_amount = deed.weight in (Weight.EXPERIENCE, Weight.ITEM, Weight.MONEY)
        key = deed, i if is_an_amount else None
        names[key] = tuple(dict.fromkeys((*names.get(key, ()), *who)))
        last[key] = i
    return [Highlight(key[0].weight, deed_text(who, key[0], locale), who, last[key]) for key, who in names.items()]


def person_by_person(highlights: list[Highlight]) -> list[Highlight]:
    """The weightiest news decides who is first. Each one's is in the order of play, so it ends as things stand."""
    weightiest_first = list(dict.fromkeys(highlight.who for highlight in highlights))
    return sorted(highlights, key=lambda highlight: (weightiest_first.index(highlight.who), highlight.position))


def latest_entries(campaign: Campaign) -> list[Entry]:
    """Those of the last day on which anything was played. A blank form is not play, even in a hidden entry."""
    hidden = (entry for entry in campaign.log.entries if entry.is_hidden)
    blank = {entry.file for entry in hidden if all(event.blank for event in entry.events)}
    played = [entry for entry in campaign.entries if entry.day and entry.played and entry.file not in blank]
    return [entry for entry in played if entry.day == played[-1].day]
