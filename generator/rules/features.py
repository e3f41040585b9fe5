"""The one list of features, the house rules as presets of them, and the events that a preset understands."""

from functools import cache

from generator.rules.amendments import Amendments
from generator.rules.company.experience import Experience
from generator.rules.company.hirelings import Hirelings
from generator.rules.company.items import Items
from generator.rules.company.levels import Levels
from generator.rules.company.quests import Quests
from generator.rules.company.roster import Roster
from generator.rules.company.supplies import Supplies
from generator.rules.company.treasury import Treasury
from generator.rules.company.whereabouts import Whereabouts
from generator.rules.engine.feature import Feature, Preset
from generator.rules.engine.log import Event, record
from generator.rules.falling.death_saves import DeathSaves
from generator.rules.falling.drops import Drops
from generator.rules.falling.examination import Examination
from generator.rules.falling.heroic_effort import HeroicEfforts
from generator.rules.falling.hit_points import Encounters
from generator.rules.injuries.challenge import Challenges
from generator.rules.injuries.condition import Conditions
from generator.rules.injuries.track import Tracks
from generator.rules.injuries.treatment import Treatment
from generator.rules.injuries.two_step import TwoSteps
from generator.rules.injuries.waiting import WaitingAid

# Under any rules. They hear of each new day in this order, and then the kinds of injury and the way of falling do.
COMMON: tuple[type[Feature], ...] = (
    *(Encounters, Roster, Levels, Whereabouts, Treasury, Hirelings, Supplies),
    *(Experience, Items, Quests, Treatment, WaitingAid, Amendments),
)
ANY_INJURY = (Tracks, Conditions)

PRESETS = {
    preset.name: preset
    for preset in (
        Preset("mortal-wounds", Examination, (Challenges, *ANY_INJURY)),
        Preset("wound-track", HeroicEfforts, ANY_INJURY),
        Preset("minor-major", Drops, (TwoSteps, *ANY_INJURY)),
        Preset("none", DeathSaves, ANY_INJURY),
    )
}


@cache
def events_of(preset: Preset) -> dict[str, type[Event]]:
    """By verb, a record with its own feature's fields and those that the others add."""
    events = {}
    features = (*COMMON, *preset.all_kinds, preset.falling)
    for own in (kind for feature in features for kind in feature.handlers):
        parts = [feature.extensions[own.verb] for feature in features if own.verb in feature.extensions]
        events[own.verb] = _joined(tuple(dict.fromkeys([*parts, own])))
    return events


def _joined(parts: tuple[type[Event], ...]) -> type[Event]:
    fullest = [part for part in parts if not any(other is not part and issubclass(other, part) for other in parts)]
    if len(fullest) == 1:
        return fullest[0]
    # The verb's own record is the last part. Its types outweigh those that the others share with it.
    own = parts[-1]
    own_first = sorted(fullest, key=lambda part: part is not own)
    return record(type(own.__name__, tuple(own_first), {}))
