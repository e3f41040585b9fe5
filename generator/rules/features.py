"""The one list of features, the house rules as presets of them, and the events that a preset understands."""

from dataclasses import replace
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
from generator.rules.dice.difficulty import DCTable
from generator.rules.engine.feature import Feature, Preset
from generator.rules.engine.log import Event, record
from generator.rules.engine.ruleset import XP_TABLES, Rules
from generator.rules.engine.terms import COINS, Terms
from generator.rules.falling.death_saves import DeathSaves
from generator.rules.falling.drops import Drops
from generator.rules.falling.examination import Examination
from generator.rules.falling.fifth_edition import FifthEdition
from generator.rules.falling.heroic_effort import HeroicEfforts
from generator.rules.falling.hit_points import Encounters
from generator.rules.falling.old_school import OldSchool
from generator.rules.injuries.challenge import Challenges
from generator.rules.injuries.condition import Conditions
from generator.rules.injuries.stacking import Stacks
from generator.rules.injuries.track import Tracks
from generator.rules.injuries.treatment import Treatment
from generator.rules.injuries.two_step import TwoSteps
from generator.rules.injuries.waiting import WaitingAid
from generator.rules.tables.rolls import InjuryTables

# Under any rules. They hear of each new day in this order, and then the kinds of injury and the way of falling do.
COMMON: tuple[type[Feature], ...] = (
    *(Encounters, Roster, Levels, Whereabouts, Treasury, Hirelings, Supplies),
    *(Experience, Items, Quests, Treatment, WaitingAid, InjuryTables, Amendments),
)
ANY_INJURY = (Tracks, Stacks, Conditions)
_FIFTH_EDITION = Rules(dc_table=DCTable("custom", {1: (10, 15, 20)}), xp_table=XP_TABLES["5e"])
_FIFTH_TERMS = Terms(COINS["5e"], {"endurance": "Constitution", "heal": "Medicine"})
_OLD_SCHOOL = replace(_FIFTH_EDITION, xp_table=XP_TABLES["none"])

PRESETS = {
    preset.name: preset
    for preset in (
        Preset("mortal-wounds", Examination, (Challenges, *ANY_INJURY)),
        Preset("wound-track", HeroicEfforts, ANY_INJURY),
        Preset("minor-major", Drops, (TwoSteps, *ANY_INJURY)),
        Preset("none", DeathSaves, ANY_INJURY),
        Preset("5e", FifthEdition, ANY_INJURY, rules=_FIFTH_EDITION, terms=_FIFTH_TERMS),
        Preset("old-school", OldSchool, ANY_INJURY, rules=_OLD_SCHOOL, terms=Terms(COINS["5e"])),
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
