"""Money, wages and supplies in words."""

from datetime import date

from generator.language.locale import Locale
from generator.rules.company import hirelings, supplies, treasury
from generator.rules.company.treasury import Expense, Purpose
from generator.rules.engine.facts import Fact
from generator.rules.engine.log import Wage
from generator.telling.rewards import lot
from generator.telling.wording import Words, sentences
from generator.words import sentence


def wage_text(wage: Wage, locale: Locale) -> str:
    money = locale.money(wage.copper)
    if wage.days == 1:
        return locale.say("%(money)s a day", money=money)
    return locale.say("%(money)s a week", money=money)


def expense_text(expense: Expense, locale: Locale) -> str:
    say = locale.say
    name = expense.name
    match expense.purpose:
        case Purpose.TREASURE:
            return name or say("Treasure")
        case Purpose.SPENDING:
            # Translators: A line of the ledger, for money spent on nothing in particular.
            return name or say("Spent")
        case Purpose.WAGES:
            return say("%(name)s's wages", name=name)
        case Purpose.SUPPLIES:
            return f"{expense.number} {name}" if expense.number else name
        case Purpose.RAISING:
            # Translators: From the dead.
            return say("Raising %(name)s", name=name)
        case Purpose.TRAINING:
            return say("%(name)s's training", name=name)
        case Purpose.RITUAL:
            return say("%(ritual)s for %(name)s", ritual=name, name=expense.patient)
        case Purpose.SHARE:
            return say("Shared out")
        case Purpose.DEPOSIT:
            return say("%(name)s's deposit", name=name)
        case Purpose.SALE:
            return say("Sold %(item)s", item=lot(name, expense.number, locale))


def _cost(fact: treasury.Cost, locale: Locale) -> str:
    money = locale.money(fact.copper)
    if not fact.copper:
        return ""
    if fact.purse:
        return locale.say("It cost %(money)s, from %(name)s's purse.", money=money, name=fact.purse)
    return locale.say("It cost %(money)s.", money=money)


def _split(fact: treasury.Split, locale: Locale) -> str:
    if fact.among == 1:
        return ""
    arithmetic = f"{locale.money(fact.copper)} ÷ {fact.among} = {locale.money(fact.each)}"
    if fact.left_over:
        left = locale.money(fact.left_over)
        return locale.say("%(sum)s each, with %(money)s over for the treasury.", sum=arithmetic, money=left)
    # Translators: As in "10 gp ÷ 2 = 5 gp each."
    return locale.say("%(sum)s each.", sum=arithmetic)


def _balance_of_wages(owed: int, locale: Locale) -> str:
    if owed > 0:
        return locale.say("%(money)s still owed.", money=locale.money(owed))
    return locale.say("%(money)s in advance.", money=locale.money(-owed)) if owed else ""


def _stock(change: supplies.Restocked, locale: Locale) -> str:
    steps = str(change.before)
    if change.added is not None:
        steps += f" + {change.added}"
    if change.used is not None:
        steps += f" − {change.used}"
    if change.added is not None or change.used is not None:
        steps += f" = {change.stock}"
    rate = "" if change.per_week is None else locale.say("The company uses %(num)s a week.", num=change.per_week)
    return sentences(locale.say("%(sum)s in store.", sum=steps), rate)


def of_money(fact: Fact, day: date, locale: Locale) -> Words | None:
    say = locale.say
    money = locale.money
    match fact:
        case treasury.Gained(copper, what):
            return Words(say("Gained %(money)s", money=money(copper)), tone="good", quoted=sentence(what))
        case treasury.Spent(copper, what):
            return Words(say("Spent %(money)s", money=money(copper)), quoted=sentence(what))
        case treasury.Cost():
            return Words(detail=_cost(fact, locale))
        case treasury.Balance(copper, purse) if purse:
            return Words(detail=say("%(name)s's purse holds %(money)s.", name=purse, money=money(copper)))
        case treasury.Balance(copper):
            # Translators: The treasury is the money that the whole company shares.
            return Words(detail=say("The treasury holds %(money)s.", money=money(copper)))
        case treasury.Split():
            return Words(detail=_split(fact, locale))
        case treasury.SharedOut(copper):
            return Words(say("Shared %(money)s from the treasury", money=money(copper)))
        case treasury.Deposited(copper):
            return Words(say("Put %(money)s in the treasury", money=money(copper)))
        case hirelings.Hired(wage):
            return Words(say("Hired"), sentence(wage_text(wage, locale)))
        case hirelings.NothingOwed():
            return Words(say("No wages were owed"))
        case hirelings.Paid(copper, owed):
            # Translators: The hireling receives this.
            title = say("Paid %(money)s", money=money(copper)) if copper else say("Was owed nothing")
            return Words(title, _balance_of_wages(owed, locale))
        case hirelings.Dismissed(owed):
            return Words(say("Dismissed"), _balance_of_wages(max(owed, 0), locale))
        case supplies.Restocked():
            return Words(say("Supplies: %(name)s", name=fact.name), _stock(fact, locale))
    return None
