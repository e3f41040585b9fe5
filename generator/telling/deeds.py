"""A fact as a piece of news: how much it weighs, and what a sentence would say of whoever it befell."""

from enum import IntEnum, auto
from typing import NamedTuple

from generator.rules.company import experience, hirelings, items, levels, quests, roster, treasury, whereabouts
from generator.rules.company.quests import QuestStatus
from generator.rules.dice.rolls import Result
from generator.rules.engine.facts import Fact
from generator.rules.engine.terms import Terms
from generator.rules.falling import drops, examination, fifth_edition, heroic_effort, hit_points
from generator.rules.injuries import challenge, condition, stacking, staged, track, treatment, two_step
from generator.telling.company import place_name
from generator.telling.injuries import severity_text, tally_text
from generator.telling.rewards import lot
from generator.words import listed


class Weight(IntEnum):
    """The weightiest first."""

    LIFE_OR_DEATH = auto()
    INJURY = auto()
    FALL = auto()
    CURE = auto()
    MENDING = auto()
    LEVEL = auto()
    RETIREMENT = auto()
    QUEST = auto()
    EXPERIENCE = auto()
    ITEM = auto()
    MONEY = auto()
    ROUTINE = auto()


class Deed(NamedTuple):
    weight: Weight
    predicate: str
    is_passive: bool = False  # "Was" or "were" comes before it.
    is_the_companys: bool = False  # Whoever the event names.


_QUESTS = {
    QuestStatus.RUMOUR: "heard a rumour",
    QuestStatus.OPEN: "took a quest",
    QuestStatus.DONE: "finished a quest",
    QuestStatus.FAILED: "failed a quest",
    QuestStatus.DROPPED: "dropped a quest",
}


def is_a_death(fact: Fact) -> bool:
    match fact:
        case challenge.Suffered(result):
            return Result(result) is Result.DEAD
        case challenge.Tallied(tally):
            return tally.lost
    return isinstance(fact, roster.Died)


def deeds_in(facts: tuple[Fact, ...], terms: Terms) -> list[Deed]:
    """The news in one happening's facts, in their order."""
    deeds = []
    checked = ""  # A stage is that of the injury which an earlier fact names.
    for fact in facts:
        if isinstance(fact, staged.Checked | track.Strained | track.FirstAidGiven):
            checked = fact.injury
        if deed := _of_harm(fact) or _of_mending(fact, checked) or _of_company(fact, terms):
            deeds.append(deed)
    return deeds


def deed_text(who: tuple[str, ...], deed: Deed) -> str:
    subject = listed(who) or "The company"
    if not deed.is_passive:
        return f"{subject} {deed.predicate}."
    return f"{subject} {'were' if len(who) > 1 else 'was'} {deed.predicate}."


def _of_harm(fact: Fact) -> Deed | None:
    if is_a_death(fact):
        return Deed(Weight.LIFE_OR_DEATH, "died")
    match fact:
        case roster.Raised():
            return Deed(Weight.LIFE_OR_DEATH, "raised from the dead", is_passive=True)
        case treatment.Overruled():
            return Deed(Weight.LIFE_OR_DEATH, "lived after all, by the DM's ruling")
        case challenge.Suffered(result) if Result(result) is Result.UP:
            return Deed(Weight.FALL, "went down, and got up again")
        case challenge.Suffered(result):
            return Deed(Weight.INJURY, severity_text(result).lower(), is_passive=True)
        case track.WoundTaken() | two_step.PairTaken() | condition.Afflicted():
            return Deed(Weight.INJURY, f"suffered {fact.injury}")
        case stacking.Stacked(injury, before, level) if level > before:
            return Deed(Weight.INJURY, f"reached level {level} of {injury}")
        case fifth_edition.Stabilised():
            return Deed(Weight.FALL, "went down, and became stable")
        case heroic_effort.DeathCheated():
            return Deed(Weight.INJURY, "cheated death")
        case examination.Dropped() | drops.Spared():
            return Deed(Weight.FALL, "went down")
        case hit_points.Struck() if fact.after <= 0:
            return Deed(Weight.FALL, "went down")
    return None


def _of_mending(fact: Fact, checked: str) -> Deed | None:
    match fact:
        case challenge.Cured() | challenge.FitAgain():
            return Deed(Weight.CURE, "recovered")
        case challenge.Tallied(tally) if tally.won:
            return Deed(Weight.CURE, "pulled through")
        case challenge.Tallied(tally):
            return Deed(Weight.MENDING, f"reached {tally_text(tally)}")
        case condition.Lifted(injury) | condition.WoreOff(injury):
            return Deed(Weight.CURE, f"recovered from {injury}")
        case stacking.Stacked(injury, _, 0):
            return Deed(Weight.CURE, f"recovered from {injury}")
        case stacking.Stacked(injury, _, level):
            return Deed(Weight.MENDING, f"eased to level {level} of {injury}")
        case staged.Decreed(injury, _, reached):
            return _of_stage(reached, injury)
        case staged.Staged() if checked:
            return _of_stage(fact, checked)
    return None


def _of_stage(reached: staged.Staged, injury: str) -> Deed:
    if not reached.stage:
        return Deed(Weight.CURE, f"recovered from {injury}")
    if not reached.moved:
        return Deed(Weight.MENDING, f"saw no change in {injury}")
    return Deed(Weight.MENDING, f"saw {injury} change to {reached.stage.name}")


def _of_company(fact: Fact, terms: Terms) -> Deed | None:
    match fact:
        case levels.LevelReached(level):
            return Deed(Weight.LEVEL, f"reached level {level}")
        case roster.Retired():
            return Deed(Weight.RETIREMENT, "retired")
        case quests.QuestMoved(name, status) if status:
            return Deed(Weight.QUEST, f"{_QUESTS[status]}: {name}", is_the_companys=True)
        case experience.Awarded(each, _, among):
            return Deed(Weight.EXPERIENCE, f"earned {each:,} XP{' each' if among > 1 else ''}")
        case items.Looted(name, number):
            return Deed(Weight.ITEM, f"gained {lot(name, number)}")
        case items.Lost(name, number, _, sold):
            return Deed(Weight.ITEM, f"{'parted with' if sold is None else 'sold'} {lot(name, number)}")
        case treasury.Gained(copper):
            return Deed(Weight.MONEY, f"gained {terms.money(copper)}")
        case treasury.Spent(copper):
            return Deed(Weight.MONEY, f"spent {terms.money(copper)}")
        case treasury.SharedOut(copper):
            return Deed(Weight.MONEY, f"shared out {terms.money(copper)}", is_the_companys=True)
        case treasury.Deposited(copper):
            return Deed(Weight.MONEY, f"put {terms.money(copper)} in the treasury")
        case hirelings.Paid(copper) if copper:
            return Deed(Weight.MONEY, f"paid {terms.money(copper)}", is_passive=True)
        case hirelings.Hired():
            return Deed(Weight.ROUTINE, "hired", is_passive=True)
        case hirelings.Dismissed():
            return Deed(Weight.ROUTINE, "dismissed", is_passive=True)
        case whereabouts.Moved(place):
            return Deed(Weight.ROUTINE, f"moved to {place_name(place)}")
        case whereabouts.TrainingBegan():
            return Deed(Weight.ROUTINE, "began training")
        case whereabouts.Left():
            return Deed(Weight.ROUTINE, "went away")
        case whereabouts.CameBack():
            return Deed(Weight.ROUTINE, "came back")
        case hit_points.Rested():
            return Deed(Weight.ROUTINE, "rested")
    return None
