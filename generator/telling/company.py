"""The company's affairs in words."""

from datetime import date

from generator.rules.company import hirelings, levels, roster, supplies, treasury, whereabouts
from generator.rules.company.treasury import Expense, Purpose
from generator.rules.dice.difficulty import Safety
from generator.rules.engine.facts import Cause, CauseOfDeath, Fact, FailedSaves, SlainByRow, Succumbed
from generator.rules.engine.log import Place, Wage
from generator.rules.engine.terms import Terms
from generator.telling.rewards import lot
from generator.telling.wording import Words
from generator.words import counted, listed, near_date, sentence, spelled

_SAFETIES = {Safety.UNSAFE: "somewhere unsafe", Safety.CAMP: "a camp", Safety.POINT_OF_LIGHT: "a point of light"}
_PREPOSITIONS = {Safety.UNSAFE: "", Safety.CAMP: "in ", Safety.POINT_OF_LIGHT: "at "}
_CAUSES = {
    Cause.MORTAL_WOUNDS: "Mortally wounded",
    Cause.FAILED_RECOVERY: "Died of wounds",
    Cause.DAMAGE: "Slain in battle",
}


def place_name(place: Place) -> str:
    return _SAFETIES[place.safety] if place.safety and not place.file else place.name


def at_place(place: Place) -> str:
    return at_safety(place.safety) if place.safety and not place.file else f"at {place.name}"


def at_safety(safety: Safety) -> str:
    return _PREPOSITIONS[safety] + _SAFETIES[safety]


def cause_text(cause: CauseOfDeath) -> str:
    if isinstance(cause, FailedSaves):
        return f"{spelled(cause.failures).capitalize()} failed death {'save' if cause.failures == 1 else 'saves'}"
    if isinstance(cause, Succumbed):
        return f"Died of {cause.condition}"
    if isinstance(cause, SlainByRow):
        return f"{cause.row}, on the table {cause.table}"
    return _CAUSES[cause] if isinstance(cause, Cause) else cause


def wage_text(wage: Wage, terms: Terms) -> str:
    return f"{terms.money(wage.copper)} a {'day' if wage.days == 1 else 'week'}"


def expense_text(expense: Expense) -> str:
    name = expense.name
    return {
        Purpose.TREASURE: name or "Treasure",
        Purpose.SPENDING: name or "Spent",
        Purpose.WAGES: f"{name}'s wages",
        Purpose.SUPPLIES: f"{expense.number} {name}" if expense.number else name,
        Purpose.RAISING: f"Raising {name}",
        Purpose.TRAINING: f"{name}'s training",
        Purpose.RITUAL: f"{name} for {expense.patient}",
        Purpose.SHARE: "Shared out",
        Purpose.DEPOSIT: f"{name}'s deposit",
        Purpose.SALE: f"Sold {lot(name, expense.number)}",
    }[expense.purpose]


def _titled(title: str, subject: str) -> str:
    return f"{title}: {subject}" if subject else title


def of_company(fact: Fact, day: date, terms: Terms) -> Words | None:
    match fact:
        case treasury.Gained(copper, what):
            return Words(f"Gained {terms.money(copper)}", tone="good", quoted=sentence(what))
        case treasury.Spent(copper, what):
            return Words(f"Spent {terms.money(copper)}", quoted=sentence(what))
        case treasury.Cost(copper, purse):
            payer = f", from {purse}'s purse" if purse else ""
            return Words(detail=f"It cost {terms.money(copper)}{payer}." if copper else "")
        case treasury.Balance(copper, purse):
            holder = f"{purse}'s purse" if purse else "The treasury"
            return Words(detail=f"{holder} holds {terms.money(copper)}.")
        case treasury.Split(copper, among, each, left_over):
            rest = f", with {terms.money(left_over)} over for the treasury" if left_over else ""
            arithmetic = f"{terms.money(copper)} ÷ {among} = {terms.money(each)} each{rest}."
            return Words(detail=arithmetic if among != 1 else "")
        case treasury.SharedOut(copper):
            return Words(f"Shared {terms.money(copper)} from the treasury")
        case treasury.Deposited(copper):
            return Words(f"Put {terms.money(copper)} in the treasury")
        case hirelings.Hired(wage):
            return Words("Hired", f"{wage_text(wage, terms)}.")
        case hirelings.NothingOwed():
            return Words("No wages were owed")
        case hirelings.Paid(copper, owed):
            left = f"{terms.money(abs(owed))} {'still owed' if owed > 0 else 'in advance'}." if owed else ""
            return Words(f"Paid {terms.money(copper)}" if copper else "Was owed nothing", left)
        case hirelings.Dismissed(owed):
            return Words("Dismissed", f"{terms.money(owed)} still owed." if owed > 0 else "")
        case supplies.Restocked():
            return Words(f"Supplies: {fact.name}", _stock(fact))
        case roster.Died(str(cause)):
            return Words("Died", tone="bad", quoted=sentence(cause))
        case roster.Died(Succumbed() as cause):
            return Words(cause_text(cause), tone="bad")
        case roster.Died():
            return Words("Died", tone="bad")
        case roster.CauseGiven(cause):
            return Words("Cause of death", tone="bad", quoted=sentence(cause_text(cause)))
        case roster.Raised(was_hired):
            return Words("Raised from the dead", "No wages run until a new hiring." if was_hired else "", "good")
        case roster.Retired():
            return Words("Retired")
        case levels.LevelReached():
            return Words(f"Reached level {fact.level}", " ".join(_gains(fact)), "good")
        case levels.Learned(skills, trained):
            gains = [f"{terms.skill(skill)} is {bonus:+}." for skill, bonus in skills.items()]
            if trained:
                gains.append(f"Trained in {listed(map(terms.skill, trained))}.")
            return Words(detail=" ".join(gains))
        case whereabouts.Moved(place):
            return Words(f"Moved to {place_name(place)}")
        case whereabouts.SafetyChanged(place, now):
            return Words(f"{place.name} is now {'unsafe' if now is Safety.UNSAFE else _SAFETIES[now]}")
        case whereabouts.TrainingBegan(subject, weeks, until):
            length = f"{counted(weeks, 'week')}, until {near_date(until, day)}."
            return Words(_titled("Began training", subject), length)
        case whereabouts.TrainingEnded(subject):
            return Words(_titled("Finished training", subject), tone="good")
        case whereabouts.Left(until, why):
            return Words(f"Away until {near_date(until, day)}" if until else "Away", quoted=sentence(why))
        case whereabouts.CameBack(cut_training_short):
            return Words("Back", "Training cut short teaches nothing." if cut_training_short else "")
    return None


def _stock(change: supplies.Restocked) -> str:
    steps = str(change.before)
    if change.added is not None:
        steps += f" + {change.added}"
    if change.used is not None:
        steps += f" − {change.used}"
    if change.added is not None or change.used is not None:
        steps += f" = {change.stock}"
    rate = "" if change.per_week is None else f" The company uses {change.per_week} a week."
    return f"{steps} in store.{rate}"


def _gains(reached: levels.LevelReached) -> list[str]:
    gains = []
    if reached.max_hp:
        gains.append(f"Maximum {reached.max_hp} hp.")
    if reached.surges is not None:
        gains.append(f"{counted(reached.surges, 'surge')} a day.")
    if reached.half_level:
        skill = "other skill" if reached.names_skills else "skill"
        gains.append(f"Half the level adds {reached.half_level} to each {skill}.")
    return gains
