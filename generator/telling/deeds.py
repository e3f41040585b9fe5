"""A fact as a piece of news: how much it weighs, and what a sentence would say of whoever it befell."""

from enum import IntEnum, auto
from typing import NamedTuple

from generator.language.catalogue import agreeing, plural_phrase
from generator.language.locale import Locale
from generator.rules.company import experience, hirelings, items, levels, quests, roster, treasury, whereabouts
from generator.rules.company.quests import QuestStatus
from generator.rules.dice.difficulty import Safety
from generator.rules.dice.rolls import Result
from generator.rules.engine.facts import Fact
from generator.rules.falling import drops, examination, fifth_edition, heroic_effort, hit_points
from generator.rules.injuries import challenge, condition, stacking, staged, track, treatment, two_step
from generator.telling.injuries import tally_text
from generator.telling.places import nameless
from generator.telling.rewards import lot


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
    forms: tuple[str, str]  # Its sentence about one, and about several.
    values: tuple[tuple[str, object], ...] = ()
    is_the_companys: bool = False  # Whoever the event names.


def _deed(weight: Weight, forms: tuple[str, str], **values: object) -> Deed:
    return Deed(weight, forms, tuple(values.items()))


_QUESTS = {
    # Translators: In all the news, %(who)s is a name, a list of names, or "The company".
    # The first form is for one of them, and the others for several. None may need a gender.
    QuestStatus.RUMOUR: agreeing("%(who)s heard a rumour: %(quest)s."),
    QuestStatus.OPEN: agreeing("%(who)s took a quest: %(quest)s."),
    QuestStatus.DONE: agreeing("%(who)s finished a quest: %(quest)s."),
    QuestStatus.FAILED: agreeing("%(who)s failed a quest: %(quest)s."),
    QuestStatus.DROPPED: agreeing("%(who)s dropped a quest: %(quest)s."),
}
_WOUNDS = {
    Result.GRIEVOUS: plural_phrase("%(who)s was grievously wounded.", "%(who)s were grievously wounded."),
    Result.SERIOUS: plural_phrase("%(who)s was seriously wounded.", "%(who)s were seriously wounded."),
    Result.WOUNDED: plural_phrase("%(who)s was wounded.", "%(who)s were wounded."),
}
_MOVES = {
    None: agreeing("%(who)s moved to %(place)s."),
    Safety.UNSAFE: agreeing("%(who)s moved to somewhere unsafe."),
    Safety.CAMP: agreeing("%(who)s moved to a camp."),
    Safety.POINT_OF_LIGHT: agreeing("%(who)s moved to a point of light."),
}
_WENT_DOWN = _deed(Weight.FALL, agreeing("%(who)s went down."))


def is_a_death(fact: Fact) -> bool:
    match fact:
        case challenge.Suffered(result):
            return Result(result) is Result.DEAD
        case challenge.Tallied(tally):
            return tally.lost
    return isinstance(fact, roster.Died)


def deeds_in(facts: tuple[Fact, ...], locale: Locale) -> list[Deed]:
    """The news in one happening's facts, in their order."""
    deeds = []
    checked = ""  # A stage is that of the injury which an earlier fact names.
    for fact in facts:
        if isinstance(fact, staged.Checked | track.Strained | track.FirstAidGiven):
            checked = fact.injury
        if deed := _of_harm(fact) or _of_mending(fact, checked, locale) or _of_gains(fact, locale) or _of_routine(fact):
            deeds.append(deed)
    return deeds


def deed_text(who: tuple[str, ...], deed: Deed, locale: Locale) -> str:
    subject = locale.listed(who) or locale.say("The company")
    return locale.plural(*deed.forms, 2 if len(who) > 1 else 1, who=subject, **dict(deed.values))


def _of_harm(fact: Fact) -> Deed | None:
    if is_a_death(fact):
        return _deed(Weight.LIFE_OR_DEATH, agreeing("%(who)s died."))
    match fact:
        case roster.Raised():
            forms = plural_phrase("%(who)s was raised from the dead.", "%(who)s were raised from the dead.")
            return _deed(Weight.LIFE_OR_DEATH, forms)
        case treatment.Overruled():
            return _deed(Weight.LIFE_OR_DEATH, agreeing("%(who)s lived after all, by the DM's ruling."))
        case challenge.Suffered(result) if Result(result) is Result.UP:
            return _deed(Weight.FALL, agreeing("%(who)s went down, and got up again."))
        case challenge.Suffered(result):
            return _deed(Weight.INJURY, _WOUNDS[Result(result)])
        case track.WoundTaken() | two_step.PairTaken() | condition.Afflicted():
            return _deed(Weight.INJURY, agreeing("%(who)s suffered %(injury)s."), injury=fact.injury)
        case stacking.Stacked(injury, before, level) if level > before:
            forms = agreeing("%(who)s reached level %(level)s of %(injury)s.")
            return _deed(Weight.INJURY, forms, level=level, injury=injury)
        case fifth_edition.Stabilised():
            return _deed(Weight.FALL, agreeing("%(who)s went down, and became stable."))
        case heroic_effort.DeathCheated():
            return _deed(Weight.INJURY, agreeing("%(who)s cheated death."))
        case examination.Dropped() | drops.Spared():
            return _WENT_DOWN
        case hit_points.Struck() if fact.after <= 0:
            return _WENT_DOWN
    return None


def _cure_of(injury: str) -> Deed:
    return _deed(Weight.CURE, agreeing("%(who)s recovered from %(injury)s."), injury=injury)


def _of_mending(fact: Fact, checked: str, locale: Locale) -> Deed | None:
    match fact:
        case challenge.Cured() | challenge.FitAgain():
            return _deed(Weight.CURE, agreeing("%(who)s recovered."))
        case challenge.Tallied(tally) if tally.won:
            return _deed(Weight.CURE, agreeing("%(who)s pulled through."))
        case challenge.Tallied(tally):
            return _deed(Weight.MENDING, agreeing("%(who)s reached %(tally)s."), tally=tally_text(tally, locale))
        case condition.Lifted(injury) | condition.WoreOff(injury) | stacking.Stacked(injury, _, 0):
            return _cure_of(injury)
        case stacking.Stacked(injury, _, level):
            forms = agreeing("%(who)s eased to level %(level)s of %(injury)s.")
            return _deed(Weight.MENDING, forms, level=level, injury=injury)
        case staged.Decreed(injury, _, reached):
            return _of_stage(reached, injury)
        case staged.Staged() if checked:
            return _of_stage(fact, checked)
    return None


def _of_stage(reached: staged.Staged, injury: str) -> Deed:
    if not reached.stage:
        return _cure_of(injury)
    if not reached.moved:
        return _deed(Weight.MENDING, agreeing("%(who)s saw no change in %(injury)s."), injury=injury)
    forms = agreeing("%(who)s saw %(injury)s change to %(stage)s.")
    return _deed(Weight.MENDING, forms, injury=injury, stage=reached.stage.name)


def _of_gains(fact: Fact, locale: Locale) -> Deed | None:
    money = locale.money
    match fact:
        case levels.LevelReached(level):
            return _deed(Weight.LEVEL, agreeing("%(who)s reached level %(level)s."), level=level)
        case quests.QuestMoved(name, status) if status:
            return _deed(Weight.QUEST, _QUESTS[status], quest=name)._replace(is_the_companys=True)
        case experience.Awarded(each):
            forms = plural_phrase("%(who)s earned %(xp)s XP.", "%(who)s earned %(xp)s XP each.")
            return _deed(Weight.EXPERIENCE, forms, xp=locale.number(each))
        case items.Looted(name, number):
            return _deed(Weight.ITEM, agreeing("%(who)s gained %(item)s."), item=lot(name, number, locale))
        case items.Lost(name, number, _, None):
            return _deed(Weight.ITEM, agreeing("%(who)s parted with %(item)s."), item=lot(name, number, locale))
        case items.Lost(name, number):
            return _deed(Weight.ITEM, agreeing("%(who)s sold %(item)s."), item=lot(name, number, locale))
        case treasury.Gained(copper):
            return _deed(Weight.MONEY, agreeing("%(who)s gained %(money)s."), money=money(copper))
        case treasury.Spent(copper):
            return _deed(Weight.MONEY, agreeing("%(who)s spent %(money)s."), money=money(copper))
        case treasury.SharedOut(copper):
            shared = _deed(Weight.MONEY, agreeing("%(who)s shared out %(money)s."), money=money(copper))
            return shared._replace(is_the_companys=True)
        case treasury.Deposited(copper):
            return _deed(Weight.MONEY, agreeing("%(who)s put %(money)s in the treasury."), money=money(copper))
        case hirelings.Paid(copper) if copper:
            forms = plural_phrase("%(who)s was paid %(money)s.", "%(who)s were paid %(money)s.")
            return _deed(Weight.MONEY, forms, money=money(copper))
    return None


def _of_routine(fact: Fact) -> Deed | None:
    match fact:
        case roster.Retired():
            return _deed(Weight.RETIREMENT, agreeing("%(who)s retired."))
        case hirelings.Hired():
            return _deed(Weight.ROUTINE, plural_phrase("%(who)s was hired.", "%(who)s were hired."))
        case hirelings.Dismissed():
            return _deed(Weight.ROUTINE, plural_phrase("%(who)s was dismissed.", "%(who)s were dismissed."))
        case whereabouts.Moved(place):
            return _deed(Weight.ROUTINE, _MOVES[nameless(place)], place=place.name)
        case whereabouts.TrainingBegan():
            return _deed(Weight.ROUTINE, agreeing("%(who)s began training."))
        case whereabouts.Left():
            return _deed(Weight.ROUTINE, agreeing("%(who)s went away."))
        case whereabouts.CameBack():
            return _deed(Weight.ROUTINE, agreeing("%(who)s came back."))
        case hit_points.Rested():
            return _deed(Weight.ROUTINE, agreeing("%(who)s rested."))
    return None
