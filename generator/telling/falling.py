"""Fights and falls in words."""

from datetime import date

from generator.rules.engine.facts import Fact
from generator.rules.engine.terms import Terms
from generator.rules.falling import death_saves, drops, examination, fifth_edition, heroic_effort, hit_points
from generator.telling.rolls import tone_of
from generator.telling.wording import Words
from generator.words import counted, ordinal


def _regained(healing: hit_points.Regained) -> str:
    total = healing.before + healing.amount
    stopped = f", which stops at {healing.after}" if healing.after < total else ""
    return f"{healing.before} + {healing.amount} = {total} hp{stopped}."


def _struck(hit: hit_points.Struck) -> Words:
    left = f"{hit.after} of {hit.max_hp} hp."
    blow = f"At {left}" if hit.damage is None else f"{hit.before} − {hit.damage} damage = {left}"
    return Words(hit.state.capitalize(), blow.replace("-", "−"), "bad" if hit.state == "down" else None)


def _of_fifth_edition(fact: Fact) -> Words | None:
    match fact:
        case fifth_edition.StoppedAtZero(left_over):
            return Words(detail=f"Hit points stop at 0, with {left_over} damage left over.")
        case fifth_edition.Overwhelmed(damage, max_hp):
            return Words(detail=f"{damage} damage reaches the maximum of {max_hp} hp, and is lethal.")
        case fifth_edition.StruckWhileDown(damage, failures):
            counts = f", which counts as {counted(failures, 'failure')}" if failures else ""
            return Words("Dying", f"{damage} damage at 0 hp{counts}.", "bad")
        case fifth_edition.SavesCounted(result, successes, failures, lethal_failures, is_natural_1):
            opening = "A natural 1 is two failures. " if is_natural_1 else ""
            counts = f"{successes} of {fifth_edition.TO_BE_STABLE} successes, {failures} of {lethal_failures} failures."
            return Words("Dying", opening + counts, tone_of(result))
        case fifth_edition.Stabilised(by):
            return Words("Stable", f"{by} stops the dying." if by else "No more death saves are needed.", "good")
        case fifth_edition.StillDying():
            return Words("Still dying", tone="bad")
    return None


def of_falling(fact: Fact, day: date, terms: Terms) -> Words | None:
    match fact:
        case hit_points.EncounterBegan(name, continues, unfinished):
            said = ["The fight goes on." if continues else "", "Unfinished when play stopped." if unfinished else ""]
            return Words(f"Encounter: {name}", " ".join(said).strip())
        case hit_points.Struck():
            return _struck(fact)
        case hit_points.Healed():
            return Words("Healed", tone="good")
        case hit_points.HealingWasted():
            return Words("Healing has no effect", "The fallen must be examined first.")
        case hit_points.Regained():
            return Words(detail=_regained(fact))
        case hit_points.RestoredTo(hp, max_hp):
            return Words(detail=f"At {hp} of {max_hp} hp.")
        case hit_points.SurgesSpent(surges, left):
            remaining = "" if left is None else f", {left} left"
            return Words(detail=f"{counted(surges, 'surge')} spent{remaining}." if surges else "")
        case hit_points.Rested(extended, nights):
            one_rest = "Extended rest" if extended else "Short rest"
            return Words(f"{nights} extended rests" if nights > 1 else one_rest)
        case examination.Dropped():
            return Words("Down", "At 0 hp, and out of the fight.", "bad")
        case death_saves.Lethal(bloodied):
            return Words(detail=f"That is −{bloodied} or less, and lethal.")
        case death_saves.SaveMade(result, failures, lethal_failures):
            return Words("Dying", f"{failures} of {lethal_failures} failures.", tone_of(result))
        case death_saves.NoSurgeLeft():
            return Words(detail="There is no surge left to spend.")
        case death_saves.BackInTheFight():
            return Words("Back in the fight", tone="good")
        case death_saves.Surged(regained):
            return Words(detail=f"A healing surge: {_regained(regained)}")
        case drops.Unhurt():
            return Words(detail="No injury.")
        case drops.NoSaveAllowed(drop):
            return Words(detail=f"A {ordinal(drop)} drop allows no save.")
        case drops.Spared():
            return Words("Down", "Down at 0 hp instead of dead.", "bad")
        case drops.Replaced(injury):
            return Words(detail=f"This replaces {injury}.")
        case heroic_effort.Unwounded():
            return Words(detail="The action point leaves no wound.")
        case heroic_effort.DeathCheated():
            return Words(detail="Death is cheated.")
        case heroic_effort.EffortMade(injury):
            return Words(f"Heroic Effort: {injury}", tone="bad")
    return _of_fifth_edition(fact)
