"""Recovery checks: who may make or aid one, and what their aid adds."""

from collections import Counter
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from generator.problems import Refusal
from generator.rules.company.hirelings import Hirelings
from generator.rules.dice.aid import MOST_HELPERS, bonuses
from generator.rules.dice.difficulty import DC
from generator.rules.dice.rolls import D20, Modifier, Reason, Result, Roll, Rolled, Test, Verdict
from generator.rules.engine.character import Character
from generator.rules.engine.game import Game
from generator.rules.engine.log import Aid, Check, Place
from generator.rules.engine.terms import Terms
from generator.words import full_date

SKILLS = ("endurance", "heal", "nature")  # In the order in which they count.
# How far from the sheet's own range a total may lie, for penalties and bonuses that the sheet doesn't have.
LIKELY_PENALTY = 2
LIKELY_BONUS = 10


class Aider(NamedTuple):
    check: str
    name: str
    skill: str


class Care(NamedTuple):
    """Where a patient is nursed, and by whom."""

    heal: str | None = None
    nature: str | None = None
    aid: tuple[Aider, ...] = ()
    at: Place | None = None


class Lack(NamedTuple):
    """A skill that is not on a sheet."""

    name: str
    skill: str


class UnknownSkill(Refusal):
    def __init__(self, name: str, skill: str, terms: Terms) -> None:
        self.lack = Lack(name, skill)
        super().__init__(
            f"the odds are unknown without {name}'s {terms.skill(skill)} modifier",
            f"Add {terms.skill_key(skill)} to start.skills in {name}'s file under content/characters/.",
        )


def modifier(game: Game, character: Character, skill: str) -> int:
    if skill not in character.skills:
        raise UnknownSkill(character.name, skill, game.terms)
    return character.skills[skill]


def planned_bonuses(game: Game, care: Care, check: str, rolled: Sequence[Rolled] = ()) -> Counter[int]:
    """How many throws of the plan's aid give each bonus, beside the aid that is `rolled` already."""
    done = [aid.by for aid in rolled]
    to_roll = [aider for aider in care.aid if aider.check == check and aider.name not in done]
    aiders = [(game.people[aider.name], aider.skill) for aider in to_roll[: MOST_HELPERS - len(done)]]
    ways = bonuses(game.rules.aid, tuple((modifier(game, who, skill), who.level) for who, skill in aiders))
    known = sum(aid.gives for aid in rolled)
    return Counter({bonus + known: count for bonus, count in ways.items()}) if known else ways


def able(game: Game, name: str) -> Character:
    """The named helper, if alive and conscious."""
    helper = game.person(name)
    if helper.died:
        raise Refusal(f"{name} can't help, having died on {full_date(helper.died)}", "Name another helper.")
    if helper.down_since:
        raise Refusal(f"{name} is down, and can't help", f"Name another helper, or first log what became of {name}.")
    return helper


def hindrance_warning(game: Game, helper: Character) -> str:
    """Why this helper should not be at hand, for the DM. Empty if they are."""
    if helper.absence:
        return "away"
    if not helper.has_file and not game.feature(Hirelings).hired[helper.name].employed:
        return "no longer hired"
    return "too injured to adventure" if helper.is_laid_up(game.today) else ""


def is_elsewhere(game: Game, helper: Character, patient: Character) -> bool:
    """Whether the helper was placed somewhere else, no earlier than the patient was placed."""
    there = helper.place
    here = patient.place
    if not (there and here) or helper.placed_on < patient.placed_on:
        return False
    if there.file and here.file:
        return there.file != here.file
    # A bare word such as "town" could be any place that is as safe.
    safeties = {game.safety_of(there), game.safety_of(here)}
    return None not in safeties and len(safeties) > 1


def helper_for(game: Game, patient: Character, name: str, by: date = date.max) -> Character:
    """`by` is the last day on which the help can have been given, for a roll that is logged late."""
    helper = able(game, name)
    if helper is patient:
        return helper
    if reason := hindrance_warning(game, helper):
        game.warn(f"{name} helps {patient.name} while {reason}", "The help counts. Check the name.", "helper")
    elif helper.place and helper.placed_on <= by and is_elsewhere(game, helper, patient):
        game.warn(
            f"{name} helps {patient.name}, but was last placed elsewhere ({helper.place.name})",
            "The help counts. Check the name, or log the `move` that brought them together.",
            "helper",
        )
    return helper


def warn_of_unlikely_total(game: Game, roller: Character, skill: str, roll: Roll) -> None:
    """A single number may be the die alone, or a slip. A sum is taken as meant."""
    bonus = roller.skills.get(skill)
    if bonus is None or len(roll.terms) != 1:
        return
    lowest = D20[0] + bonus
    highest = D20[-1] + bonus
    if not lowest - LIKELY_PENALTY <= roll.terms[0] <= highest + LIKELY_BONUS:
        game.warn(
            f"{roller.name}'s {game.terms.skill(skill)} is {bonus:+}, so a total of {roll.terms[0]} is unlikely",
            f"Give the d20 plus the skill, from {lowest} to {highest}. If the total is right, write it as a sum.",
            "unlikely total",
        )


def refuse_self_care(patient: str, by: str | None, what: str) -> None:
    if by == patient:
        raise Refusal(f"{patient} is the patient, and can't {what}", "Name a companion as `by`.", field=("by",))


def companions(game: Game, patient: Character) -> list[Character]:
    """The companions who are free to help this week."""
    hired = [game.people[hireling.name] for hireling in game.feature(Hirelings).present()]
    free = (c for c in dict.fromkeys([*game.active(), *hired]) if c.can_adventure(game.today))
    return [companion for companion in free if companion is not patient]


def refuse_bad_aid(patient: str, roller: str, aiders: Sequence[str]) -> None:
    if len(aiders) > MOST_HELPERS:
        raise Refusal(f"{len(aiders)} helpers aid one check", f"At most {MOST_HELPERS} may. Remove the others.")
    for name in aiders:
        if name in (patient, roller):
            role = "is the patient" if name == patient else "rolls this check"
            raise Refusal(f"{name} {role}, and can't aid it", "Aid comes from someone else.")
        if aiders.count(name) > 1:
            raise Refusal(f"{name} aids one check twice", "Each helper aids it once.")


def refuse_maintained(checks: dict[str, Check]) -> None:
    if any(check.roll and check.roll.verdict is Verdict.MAINTAINED for check in checks.values()):
        raise Refusal('"maintained" is not a roll for a check with one DC', "Write a total, passed or failed.")


def refuse_bad_care(game: Game, patient: Character, care: Care) -> None:
    """Refuse a plan that the log would refuse."""
    refuse_self_care(patient.name, care.heal, "make the Heal check")
    rollers = {"endurance": patient.name, "heal": care.heal, "nature": care.nature}
    for name in filter(None, (care.heal, care.nature, *(aider.name for aider in care.aid))):
        able(game, name)
    for check, roller in rollers.items():
        aiders = [aider.name for aider in care.aid if aider.check == check]
        if aiders and not roller:
            raise Refusal(f"nobody makes the {game.terms.skill(check)} check that is aided", f"Add --{check} WHO.")
        refuse_bad_aid(patient.name, roller or "", aiders)


def refuse_bad_checks(patient: str, checks: dict[str, Check]) -> None:
    """What can be seen to be wrong without knowing the state of the game."""
    for skill, check in checks.items():
        try:
            if skill == "endurance" and check.by not in (None, patient):
                remedy = f"Log {check.by}'s part under `aid`."
                raise Refusal("only the patient rolls Endurance", remedy, command="Log it as endurance.aid.NAME=ROLL.")
            if skill != "endurance" and not check.by:
                remedy = f"Write {skill}: {{by: NAME, roll: 12}}."
                raise Refusal(f"`{skill}` doesn't say who rolled it", remedy, command=f"Add {skill}.by=NAME.")
            if skill == "heal":
                refuse_self_care(patient, check.by, "make the Heal check")
            refuse_bad_aid(patient, check.by or patient, [aid.by for aid in check.aid if aid.roll and aid.by])
        except Refusal as refusal:
            refusal.field = (skill,)
            raise


def aid_given(game: Game, patient: Character, aid: Aid, by: date = date.max) -> Rolled:
    assert aid.roll and aid.by
    helper = helper_for(game, patient, aid.by, by)
    # With no `skill`, it may have been any that suited the moment.
    if aid.skill:
        warn_of_unlikely_total(game, helper, game.terms.our_skill(aid.skill), aid.roll)
    rule = game.rules.aid
    dcs = (DC(rule.dc(helper.level)),)
    gives = rule.bonus(helper.level, aid.roll)
    return Rolled(Test.AID, aid.by, aid.roll, dcs=dcs, result=Result.HELPS, gives=gives, skill=aid.skill or "")


def attempt(
    game: Game, patient: Character, skill: str, check: Check, earlier: Sequence[Rolled] = (), by: date = date.max
) -> Rolled:
    """A check that was made, with its own aid and any `earlier` aid, and as yet no DC."""
    assert check.roll
    roller = helper_for(game, patient, check.by, by) if check.by and skill != "endurance" else patient
    warn_of_unlikely_total(game, roller, skill, check.roll)
    aids = [*earlier, *(aid_given(game, patient, aid, by) for aid in check.aid if aid.roll)]
    bonus = sum(aid.gives for aid in aids)
    name = None if skill == "endurance" else roller.name
    return Rolled(Test(skill), name, check.roll, (Modifier(bonus, Reason.AID),) if bonus else (), tuple(aids))
