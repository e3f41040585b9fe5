"""A campaign as it would be with an entry's unsaved text, by the ordinary reading and replay."""

from copy import copy
from datetime import date
from functools import cached_property
from typing import NamedTuple

from generator.cache import Cache
from generator.language.locale import Locale
from generator.reading.campaign import Campaign
from generator.reading.content.events import preset_after
from generator.reading.read import read
from generator.reading.revision import revise
from generator.reports.fight import Fighter, fighters_in
from generator.reports.injuries.report import Form
from generator.reports.owed import Owed, open_forms, owed_in
from generator.reports.replaying import chronicle_of
from generator.rules.chronicle import Chronicle
from generator.rules.engine.facts import Happening
from generator.rules.engine.feature import Preset
from generator.rules.engine.game import Encounter
from generator.rules.engine.log import Event
from generator.rules.injuries.challenge import decided_without_endurance
from generator.rules.replay import Pause
from generator.writing.splice import events_in


class Moment(NamedTuple):
    """How things stand after an entry's last event, while its encounter and today's rounds are still open."""

    day: date
    forms: dict[str, list[Form]]  # By character.
    owed: dict[str, list[Owed]]
    skills: dict[str, dict[str, int]]
    happenings: list[Happening]  # Of the entry's events.
    too_early: list[Happening]  # Those that decided a challenge while that week's Endurance was owed.
    dead: list[str]
    fighters: list[Fighter]
    encounter: Encounter | None  # The one that is open.


class Trial:
    def __init__(self, campaign: Campaign, file: str, data: bytes, cache: Cache) -> None:
        self.campaign = campaign
        self.file = file
        self.data = data
        self._cache = cache
        self._moment = Moment(
            campaign.today, {}, {}, {}, [], [], [], [], None
        )  # It stays so unless the entry is replayed.

    def with_text(self, data: bytes) -> "Trial":
        """Raises Stopped if the campaign can't be read with this text."""
        campaign = self.campaign
        unsaved = {self.file: data}
        revised = revise(campaign, {self.file}, unsaved)
        revised = revised or read(campaign.root, campaign.today, stories=False, cache=self._cache, unsaved=unsaved)
        return Trial(revised, self.file, data, self._cache)

    def after_saves(self, files: set[str], data: bytes) -> "Trial | None":
        """With these files read again, and `data` as the entry's. None if the whole campaign must be."""
        revised = revise(self.campaign, files, {self.file: data})
        return Trial(revised, self.file, data, self._cache) if revised else None

    @property
    def preset(self) -> Preset:
        """The house rule in force after the entry's last event."""
        return preset_after(self.campaign.presets[self.file], events_in(self.data))

    @property
    def is_public(self) -> bool:
        """Whether the players have the entry's story."""
        return self.file in self.campaign.sources and any(page.file == self.file for page in self.campaign.entries)

    @cached_property
    def events(self) -> tuple[Event, ...]:
        """Those of the entry, if they count."""
        return next((entry.events for entry in self.campaign.log.entries if entry.file == self.file), ())

    @cached_property
    def chronicle(self) -> Chronicle:
        """Raises Stopped at the replay's first error."""
        return chronicle_of(self.campaign, Pause(self.file, self._look))

    @property
    def moment(self) -> Moment:
        _ = self.chronicle
        return self._moment

    def _look(self, chronicle: Chronicle) -> None:
        game = chronicle.game
        touched = (c for c in chronicle.roster if c.injuries or c.endings or chronicle.due(c))
        forms = {character.name: open_forms(chronicle, character) for character in touched}
        happenings = [it for it in game.happenings if it.where and it.where.file == self.file]
        self._moment = Moment(
            day=game.today,
            forms=forms,
            owed={name: owed_in(own, game, Locale(game.terms)) for name, own in forms.items()},
            skills={name: dict(character.skills) for name, character in game.people.items()},
            happenings=happenings,
            too_early=[it for it in happenings if decided_without_endurance(game, it)],
            dead=[name for name, character in game.people.items() if character.died],
            fighters=fighters_in(chronicle),
            encounter=copy(game.encounter),
        )
