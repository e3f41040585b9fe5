"""Who may help a patient, and what Aid Another adds."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import ClassVar, NamedTuple

from generator.rules.dice import D20, Modifier, Roll, Rolled
from generator.rules.difficulty import DC
from generator.rules.log import MOST_HELPERS, AidRule, Check, Event, Who, record
from generator.rules.odds import Care, modifier
from generator.rules.problems import Refusal
from generator.rules.state import Character
from generator.rules.system import AnySystem
from generator.rules.words import full_date


class Attempt(NamedTuple):
    """A check that was made, with its aid worked out."""

    skill: str
    by: Character
    roll: Roll
    modifiers: tuple[Modifier, ...]
    aid: tuple[Rolled, ...]


def aid_dc(rule: AidRule, level: int) -> int:
    return 10 if rule is AidRule.PHB else 10 + level // 2


def aid_bonus(rule: AidRule, level: int, roll: Roll) -> int:
    if roll.meets(aid_dc(rule, level)):
        return 2
    return 0 if rule is AidRule.PHB else -1


@lru_cache(maxsize=4096)
def bonuses(rule: AidRule, aiders: tuple[tuple[int, int], ...]) -> Counter[int]:
    """How many of the aiders' combined throws give each bonus. An aider is a modifier and a level."""
    if not aiders:
        return Counter({0: 1})
    skill, level = aiders[-1]
    ways: Counter[int] = Counter()
    for added, faces in Counter(aid_bonus(rule, level, Roll((face, skill))) for face in D20).items():
        for bonus, count in bonuses(rule, aiders[:-1]).items():
            ways[bonus + added] += count * faces
    return ways


@lru_cache(maxsize=1024)
def _faces(modifier: int, dc: int) -> int:
    return sum(Roll((face, modifier)).meets(dc) for face in D20)


def success_chance(modifier: int, dc: int, aid: Counter[int]) -> Fraction:
    ways = sum(count * _faces(modifier + bonus, dc) for bonus, count in aid.items())
    return Fraction(ways, aid.total() * len(D20))


def planned_bonuses(system: AnySystem, care: Care, check: str) -> Counter[int]:
    aiders = [(system.game.people[aider.name], aider.skill) for aider in care.aid if aider.check == check]
    return bonuses(system.options.aid, tuple((modifier(who, skill), who.level) for who, skill in aiders))


def able(system: AnySystem, name: str) -> Character:
    """The named helper, if alive and conscious."""
    game = system.game
    helper = game.person(name)
    if helper.died:
        raise Refusal(f"{name} can't help, having died on {full_date(helper.died)}", "Name another helper.")
    if helper.down_since:
        raise Refusal(f"{name} is down, and can't help", f"Name another helper, or first log what became of {name}.")
    return helper


def hindrance(system: AnySystem, helper: Character) -> str:
    if helper.absence:
        return "away"
    if not helper.has_file and not system.game.hirelings[helper.name].employed:
        return "no longer hired"
    return "too injured to adventure" if helper.injuries and system.laid_up(helper, system.game.today) else ""


def helper_for(system: AnySystem, patient: Character, name: str) -> Character:
    helper = able(system, name)
    if helper is not patient and (reason := hindrance(system, helper)):
        system.game.warn(f"{name} helps {patient.name} while {reason}", "The help counts. Check the name.", "helper")
    return helper


def refuse_self_care(patient: str, by: str | None, what: str) -> None:
    if by == patient:
        raise Refusal(f"{patient} is the patient, and can't {what}", "Name a companion as `by`.", field=("by",))


def companions(system: AnySystem, patient: Character) -> list[Character]:
    """Those who are free to help this week."""
    game = system.game
    hired = [game.people[hireling.name] for hireling in game.present_hirelings()]
    free = (c for c in dict.fromkeys([*game.active(), *hired]) if system.can_adventure(c))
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


def check_care(system: AnySystem, patient: Character, care: Care) -> None:
    """Refuse a plan that the log would refuse."""
    refuse_self_care(patient.name, care.heal, "make the Heal check")
    rollers = {"endurance": patient.name, "heal": care.heal, "nature": care.nature}
    for name in filter(None, (care.heal, care.nature, *(aider.name for aider in care.aid))):
        able(system, name)
    for check, roller in rollers.items():
        aiders = [aider.name for aider in care.aid if aider.check == check]
        if aiders and not roller:
            raise Refusal(f"nobody makes the {check.title()} check that is aided", f"Add --{check} WHO.")
        refuse_bad_aid(patient.name, roller or "", aiders)


def _refuse_bad_checks(patient: str, checks: dict[str, Check]) -> None:
    """What can be seen to be wrong without knowing the state of the game."""
    for skill, check in checks.items():
        try:
            if skill == "endurance" and check.by not in (None, patient):
                raise Refusal("only the patient rolls Endurance", f"Log {check.by}'s part under `aid`.")
            if skill != "endurance" and not check.by:
                raise Refusal(f"`{skill}` doesn't say who rolled it", f"Write {skill}: {{by: NAME, roll: 12}}.")
            if skill == "heal":
                refuse_self_care(patient, check.by, "make the Heal check")
            refuse_bad_aid(patient, check.by or patient, [aid.by for aid in check.aid if aid.roll and aid.by])
        except Refusal as refusal:
            refusal.field = (skill,)
            raise


@record
class Checks(Event):
    """What every system's `recovery` has."""

    verb = "recovery"
    skills: ClassVar[tuple[str, ...]] = ("endurance", "heal")
    who: Who
    endurance: Check | None = None
    heal: Check | None = None

    def __post_init__(self) -> None:
        _refuse_bad_checks(self.who, self.made)

    @property
    def made(self) -> dict[str, Check]:
        """Those that have a roll, in the order in which they count."""
        return {skill: check for skill in self.skills if (check := getattr(self, skill)) and check.roll}

    @property
    def blank(self) -> bool:
        return not self.made


def attempt(system: AnySystem, patient: Character, skill: str, check: Check) -> Attempt:
    assert check.roll
    roller = helper_for(system, patient, check.by) if check.by and skill != "endurance" else patient
    rule = system.options.aid
    rolls = []
    bonus = 0
    for aid in check.aid:
        if aid.roll and aid.by:
            level = helper_for(system, patient, aid.by).level
            added = aid_bonus(rule, level, aid.roll)
            bonus += added
            label = f"Aid with {aid.skill[0].upper()}{aid.skill[1:]}" if aid.skill else "Aid"
            result = {2: "+2", 0: "no help", -1: "−1"}[added]
            dc = DC(aid_dc(rule, level), "Aid Another")
            rolls.append(Rolled(label, aid.by, aid.roll, (), (dc,), result, "good" if added > 0 else "plain"))
    return Attempt(skill, roller, check.roll, (Modifier(bonus, "aid"),) if bonus else (), tuple(rolls))
