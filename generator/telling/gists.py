"""How a roll or an event came out, at its shortest: first as data that can be kept, and then in words."""

from datetime import date
from typing import Any

from generator.language.locale import Locale
from generator.rules.company import experience, hirelings, items, levels, roster, treasury, whereabouts
from generator.rules.dice.rolls import Result, Rolled
from generator.rules.engine.facts import Fact, Happening
from generator.rules.engine.log import Lasts
from generator.rules.engine.terms import Terms
from generator.rules.falling import drops, fifth_edition, heroic_effort, hit_points
from generator.rules.injuries import challenge, condition, stacking, staged, track, treatment, two_step
from generator.rules.injuries.tally import Tally
from generator.telling.durations import lasts_text
from generator.telling.injuries import tally_text, terms_text
from generator.telling.rewards import lot
from generator.telling.rolls import result_text
from generator.words import full_date, signed

Gist = list[Any]  # A kind, and then its values. They are published, so they must be on the entry's page too.


def gist_text(gist: Gist, terms: Terms) -> str:
    """For the DM."""
    english = Locale(terms)
    match gist:
        case ["result", name]:
            return result_text(Result[name], english)
        case ["gives", bonus]:
            return signed(bonus)
        case ["terms", needed, fatal]:
            return terms_text(needed, fatal, english)
        case ["xp", points]:
            return f"{points:,} XP"
        case ["level", level]:
            return f"level {level}"
        case ["until", day]:
            return f"until {full_date(date.fromisoformat(day))}"
        case ["item", name, number]:
            return lot(name, number, english)
        case ["place", name]:
            return f"moved to {name}"
        case ["copper", amount]:
            return terms.money(amount)
        case ["tally", *figures]:
            return tally_text(Tally(*figures), english)
        case ["lasts", *lasts]:
            return lasts_text(Lasts(*lasts), english)
        case ["fatal", *lasts]:
            return f"{lasts_text(Lasts(*lasts), english)} and then fatal"
        case ["condition", name, *lasts]:
            return f"{name} {lasts_text(Lasts(*lasts), english)}"
    return str(gist[-1])  # A state, a name, or just "logged".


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
