"""How a roll or an event came out, at its shortest: first as data that can be kept, and then in words."""

from collections.abc import Callable
from datetime import date
from typing import Any

from generator.rules.company import experience, hirelings, items, levels, roster, treasury, whereabouts
from generator.rules.dice.rolls import Result, Rolled
from generator.rules.engine.facts import Fact, Happening
from generator.rules.engine.log import Lasts
from generator.rules.engine.terms import Terms
from generator.rules.falling import drops, fifth_edition, heroic_effort, hit_points
from generator.rules.injuries import challenge, condition, stacking, staged, track, treatment, two_step
from generator.rules.injuries.tally import Tally
from generator.telling.injuries import lasts_text, tally_text, terms_text
from generator.telling.rewards import lot
from generator.telling.rolls import RESULTS
from generator.words import full_date, signed

Gist = list[Any]  # A kind, and then its values. They are published, so they must be on the entry's page too.

_TEXTS: dict[str, Callable[..., str]] = {
    "logged": lambda: "logged",
    "state": str,
    "result": lambda name: RESULTS[Result[name]][0],
    "gives": signed,
    "terms": terms_text,
    "xp": "{:,} XP".format,
    "level": "level {}".format,
    "until": lambda day: f"until {full_date(date.fromisoformat(day))}",
    "item": lot,
    "name": str,
    "place": "moved to {}".format,
    "tally": lambda *figures: tally_text(Tally(*figures)),
    "lasts": lambda *lasts: lasts_text(Lasts(*lasts)),
    "fatal": lambda *lasts: f"{lasts_text(Lasts(*lasts))} and then fatal",
    "condition": lambda name, *lasts: f"{name} {lasts_text(Lasts(*lasts))}",
}


def gist_text(gist: Gist, terms: Terms) -> str:
    if gist[0] == "copper":
        return terms.money(gist[1])
    return _TEXTS[gist[0]](*gist[1:])


def gist_of_roll(rolled: Rolled) -> Gist:
    if rolled.result is Result.ROW:
        return ["name", rolled.row]
    return ["gives", rolled.gives] if rolled.result is Result.HELPS else ["result", rolled.result.name]


def gist_of_fate(fact: condition.Afflicted) -> Gist:
    return ["fatal" if fact.is_fatal else "lasts", *fact.lasts]


def gist_of_event(happening: Happening) -> Gist:
    """The last of its facts to have a gist gives it."""
    return next(filter(None, map(_gist, reversed(happening.facts))), ["logged"])


def _gist(fact: Fact) -> Gist | None:
    match fact:
        case hit_points.Struck():
            return ["state", fact.state]
        case treasury.Gained() | treasury.Spent() | treasury.SharedOut() | treasury.Deposited() | hirelings.Paid():
            return ["copper", fact.copper]
        case drops.Spared():
            return ["state", "down"]
        case roster.Died():
            return ["result", Result.DEAD.name]
        case hit_points.HealingWasted():
            return ["result", Result.NO_EFFECT.name]
        case challenge.Suffered(result):
            return ["result", Result(result).name]
        case experience.Awarded(each):
            return ["xp", each]
        case levels.LevelReached(level):
            return ["level", level]
        case items.Looted() | items.Given() | items.Lost():
            return ["item", fact.name, fact.number]
        case whereabouts.Left(date() as until):
            return ["until", until.isoformat()]
        case whereabouts.Moved(place):
            return ["place", place.name]
        case whereabouts.TrainingBegan(name) | treatment.RitualPerformed(name) if name:
            return ["name", name]
        case challenge.Tallied(tally):
            return ["result", Result.DEAD.name] if tally.lost else ["tally", *tally]
        case challenge.Cured() | staged.Decreed(staged=staged.Staged(None)):
            return ["state", "cured"]
        case staged.Decreed(staged=staged.Staged(stage)) if stage:
            return ["name", stage.name]
        case condition.Afflicted():
            # The last of these is left off where it is false, so that a site's earlier results still compare.
            return ["condition", fact.injury, *(fact.lasts if fact.lasts.encounter else fact.lasts[:-1])]
        case stacking.Stacked(level=level):
            return ["level", level]
        case fifth_edition.Stabilised():
            return ["state", "stable"]
        case track.WoundTaken() | two_step.PairTaken() | heroic_effort.EffortMade():
            return ["name", fact.injury]
        case staged.Lapsed() | condition.WoreOff():
            return ["name", fact.injury]
    return None
