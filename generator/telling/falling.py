"""Fights and falls in words."""

from datetime import date

from generator.language.catalogue import phrase_as
from generator.language.locale import Locale
from generator.rules.engine.facts import Fact
from generator.rules.falling import death_saves, drops, examination, fifth_edition, heroic_effort, hit_points
from generator.telling.company import status_text
from generator.telling.injuries import failures_text, tally_figures_text
from generator.telling.rolls import tone_of
from generator.telling.wording import Words, sentences
from generator.words import minus, sentence

_BLOWS = {
    # Translators: The character took damage.
    "hit": phrase_as("blow", "Hit"),
    # Translators: The character is at half hit points or less.
    "bloodied": phrase_as("blow", "Bloodied"),
    "down": phrase_as("status", "Down"),
}


def _regained(healing: hit_points.Regained, locale: Locale) -> str:
    total = healing.before + healing.amount
    arithmetic = f"{healing.before} + {healing.amount} = {total}"
    if healing.after < total:
        return locale.say("%(sum)s hp, which stops at %(hp)s.", sum=arithmetic, hp=healing.after)
    # Translators: Hit points, as in "3 + 4 = 7 hp."
    return locale.say("%(sum)s hp.", sum=arithmetic)


def _struck(hit: hit_points.Struck, locale: Locale) -> Words:
    figures = {"before": minus(hit.before), "damage": hit.damage, "hp": minus(hit.after), "most": hit.max_hp}
    if hit.damage is None:
        blow = locale.say("At %(hp)s of %(most)s hp.", **figures)
    else:
        blow = locale.say("%(before)s − %(damage)s damage = %(hp)s of %(most)s hp.", **figures)
    return Words(locale.say_as(*_BLOWS[hit.state]), blow, "bad" if hit.state == "down" else None)


def _struck_while_down(hit: fifth_edition.StruckWhileDown, locale: Locale) -> str:
    if not hit.failures:
        return locale.say("%(damage)s damage at 0 hp.", damage=hit.damage)
    return locale.plural(
        "%(damage)s damage at 0 hp, which counts as %(num)s failure.",
        "%(damage)s damage at 0 hp, which counts as %(num)s failures.",
        hit.failures,
        damage=hit.damage,
    )


def _surges(spent: hit_points.SurgesSpent, locale: Locale) -> str:
    if not spent.surges:
        return ""
    if spent.left is None:
        return locale.plural("%(num)s surge spent.", "%(num)s surges spent.", spent.surges)
    return locale.plural(
        "%(num)s surge spent, %(left)s left.", "%(num)s surges spent, %(left)s left.", spent.surges, left=spent.left
    )


def _of_fifth_edition(fact: Fact, locale: Locale) -> Words | None:
    say = locale.say
    match fact:
        case fifth_edition.StoppedAtZero(left_over):
            return Words(detail=say("Hit points stop at 0, with %(damage)s damage left over.", damage=left_over))
        case fifth_edition.Overwhelmed(damage, most):
            detail = say("%(damage)s damage reaches the maximum of %(hp)s hp, and is lethal.", damage=damage, hp=most)
            return Words(detail=detail)
        case fifth_edition.StruckWhileDown():
            return Words(say("Dying"), _struck_while_down(fact, locale), "bad")
        case fifth_edition.SavesCounted(result, successes, failures, lethal_failures, is_natural_1):
            opening = say("A natural 1 is two failures.") if is_natural_1 else ""
            counts = tally_figures_text(successes, fifth_edition.TO_BE_STABLE, failures, lethal_failures, locale)
            return Words(say("Dying"), sentences(opening, sentence(counts)), tone_of(result))
        case fifth_edition.Stabilised(by):
            detail = say("%(name)s stops the dying.", name=by) if by else say("No more death saves are needed.")
            return Words(say("Stable"), detail, "good")
        case fifth_edition.StillDying():
            return Words(say("Still dying"), tone="bad")
    return None


def of_falling(fact: Fact, day: date, locale: Locale) -> Words | None:
    say = locale.say
    match fact:
        case hit_points.EncounterBegan(name, continues, unfinished):
            goes_on = say("The fight goes on.") if continues else ""
            stopped = say("Unfinished when play stopped.") if unfinished else ""
            return Words(say("Encounter: %(name)s", name=name), sentences(goes_on, stopped))
        case hit_points.Struck():
            return _struck(fact, locale)
        case hit_points.Healed():
            # Translators: Hit points came back.
            return Words(say("Healed"), tone="good")
        case hit_points.HealingWasted():
            return Words(say("Healing has no effect"), say("The fallen must be examined first."))
        case hit_points.Regained():
            return Words(detail=_regained(fact, locale))
        case hit_points.RestoredTo(hp, max_hp):
            return Words(detail=say("At %(hp)s of %(most)s hp.", hp=hp, most=max_hp))
        case hit_points.SurgesSpent():
            return Words(detail=_surges(fact, locale))
        case hit_points.Rested(_, nights) if nights > 1:
            return Words(locale.plural("%(num)s extended rest", "%(num)s extended rests", nights))
        case hit_points.Rested(extended):
            # Translators: An extended rest is a night's sleep, or a long rest.
            return Words(say("Extended rest") if extended else say("Short rest"))
        case examination.Dropped():
            return Words(status_text("down", locale), say("At 0 hp, and out of the fight."), "bad")
        case death_saves.Lethal(bloodied):
            return Words(detail=say("That is −%(hp)s or less, and lethal.", hp=bloodied))
        case death_saves.SaveMade(result, failures, lethal_failures):
            counted = failures_text(failures, lethal_failures, locale)
            return Words(say("Dying"), sentence(counted), tone_of(result))
        case death_saves.NoSurgeLeft():
            return Words(detail=say("There is no surge left to spend."))
        case death_saves.BackInTheFight():
            return Words(say("Back in the fight"), tone="good")
        case death_saves.Surged(regained):
            return Words(detail=locale.labelled(say("A healing surge"), _regained(regained, locale)))
        case drops.Unhurt():
            return Words(detail=say("No injury."))
        case drops.NoSaveAllowed(drop):
            return Words(detail=say("A %(nth)s drop allows no save.", nth=locale.ordinal(drop)))
        case drops.Spared():
            return Words(status_text("down", locale), say("Down at 0 hp instead of dead."), "bad")
        case drops.Replaced(injury):
            return Words(detail=say("This replaces %(injury)s.", injury=injury))
        case heroic_effort.Unwounded():
            return Words(detail=say("The action point leaves no wound."))
        case heroic_effort.DeathCheated():
            return Words(detail=say("Death is cheated."))
        case heroic_effort.EffortMade(injury):
            # Translators: A character takes a wound in order to fight on.
            return Words(say("Heroic Effort: %(injury)s", injury=injury), tone="bad")
    return _of_fifth_edition(fact, locale)
