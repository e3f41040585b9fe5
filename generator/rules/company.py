"""The treasury, hirelings and supplies."""

from datetime import date, timedelta

from generator.rules.log import Anyone, Count, Event, Hirelings, Money, Sheet, Start, Wage, record
from generator.rules.problems import Refusal, did_you_mean
from generator.rules.state import Character, Game, Hireling, LedgerLine, Supply
from generator.rules.system import AnySystem, Handlers
from generator.rules.words import money, sentence


@record
class Treasure(Event):
    verb = "treasure"
    amount: Money
    for_: str = ""


@record
class Spend(Treasure):
    verb = "spend"


@record
class Hire(Event):
    verb = "hire"
    name: Anyone
    wage: Wage


@record
class Pay(Event):
    verb = "pay"
    names: Hirelings
    amount: Money | None = None


@record
class Dismiss(Event):
    verb = "dismiss"
    name: Anyone


@record
class Restock(Event):
    verb = "supply"
    name: str
    add: Count | None = None
    use: Count | None = None
    per_week: Count | None = None
    cost: Money = 0

    def __post_init__(self) -> None:
        if self.add is None and self.use is None and self.per_week is None:
            raise Refusal("this supply doesn't change", "Give at least one of `add`, `use` and `per_week`.")


def wage_text(wage: Wage) -> str:
    return f"{money(wage.copper)} a {'day' if wage.days == 1 else 'week'}"


def book(game: Game, copper: int, what: str) -> None:
    game.treasury += copper
    game.ledger.append(LedgerLine(game.today, game.where, what, copper, game.treasury))
    if copper < 0 and game.treasury < 0:
        game.warn(
            f"this leaves the treasury at {money(game.treasury)}",
            "Log the `treasure` that paid for it before this event.",
            "treasury",
        )


def pay_cost(game: Game, copper: int, what: str) -> str:
    if not copper:
        return ""
    book(game, -copper, what)
    return f"It cost {money(copper)}."


def _balance(game: Game) -> str:
    return f"The treasury holds {money(game.treasury)}."


def on_treasure(system: AnySystem, event: Treasure) -> None:
    game = system.game
    book(game, event.amount, event.for_ or "Treasure")
    game.tell(None, f"Gained {money(event.amount)}", f"{sentence(event.for_)} {_balance(game)}", tone="good")


def on_spend(system: AnySystem, event: Spend) -> None:
    game = system.game
    book(game, -event.amount, event.for_ or "Spent")
    game.tell(None, f"Spent {money(event.amount)}", f"{sentence(event.for_)} {_balance(game)}")


def on_hire(system: AnySystem, event: Hire) -> None:
    game = system.game
    if event.name not in game.people:
        game.people[event.name] = Character(Sheet(event.name, Start()), has_file=False)
    person = game.living(event.name)
    before = game.hirelings.get(event.name)
    if before and before.employed:
        raise Refusal(f"{event.name} is already hired", "To change the wage, `dismiss` and then `hire` again.")
    first_due = game.today + timedelta(event.wage.days)
    game.hirelings[event.name] = Hireling(event.name, event.wage, first_due, before.owed if before else 0)
    game.tell(person, "Hired", f"{wage_text(event.wage)}.")


def _hireling(game: Game, name: str) -> Hireling:
    if name not in game.hirelings:
        raise Refusal(f"{name} has not been hired", did_you_mean(name, game.hirelings, "Log the `hire` first."))
    return game.hirelings[name]


def on_pay(system: AnySystem, event: Pay) -> None:
    game = system.game
    hirelings = [_hireling(game, name) for name in event.names] or game.payroll()
    if not hirelings:
        game.tell(None, "No wages were owed")
    for hireling in hirelings:
        copper = max(hireling.owed, 0) if event.amount is None else event.amount
        hireling.owed -= copper
        if copper:
            book(game, -copper, f"{hireling.name}'s wages")
        left = f"{money(abs(hireling.owed))} {'still owed' if hireling.owed > 0 else 'in advance'}. "
        title = f"Paid {money(copper)}" if copper else "Was owed nothing"
        game.tell(game.people[hireling.name], title, left * bool(hireling.owed) + _balance(game))


def on_dismiss(system: AnySystem, event: Dismiss) -> None:
    game = system.game
    hireling = _hireling(game, event.name)
    if hireling not in game.present_hirelings():
        raise Refusal(f"{event.name} is no longer in the company's pay", "A dismissal or a death has ended it already.")
    hireling.employed = False
    game.tell(game.people[event.name], "Dismissed", f"{money(hireling.owed)} still owed." * (hireling.owed > 0))


def on_supply(system: AnySystem, event: Restock) -> None:
    game = system.game
    others = [supply.name for key, supply in game.supplies.items() if key != event.name.casefold()]
    supply = game.supplies.setdefault(event.name.casefold(), Supply(event.name))
    steps = str(supply.stock)
    if event.add:
        supply.stock += event.add
        steps += f" + {event.add}"
    if event.use:
        if event.use > supply.stock:
            game.warn(
                f"this uses {event.use} {supply.name}, and the company has {supply.stock}",
                did_you_mean(event.name, others, "The stock stops at 0. Log what was bought with `add`."),
                "supplies",
            )
        steps += f" − {min(event.use, supply.stock)}"
        supply.stock = max(supply.stock - event.use, 0)
    detail = f"{steps} = {supply.stock} in store." if event.add or event.use else f"{steps} in store."
    if event.per_week is not None:
        supply.per_week, supply.rate_set = event.per_week, event.where
        supply.next_use = game.today + timedelta(7) if event.per_week else None
        detail += f" The company uses {event.per_week} a week."
    cost = pay_cost(game, event.cost, f"{event.add} {supply.name}" if event.add else supply.name)
    game.tell(None, f"Supplies: {supply.name}", f"{detail} {cost}")


def runs_out(supply: Supply) -> date | None:
    """The day on which the weekly use takes the last of it."""
    if not supply.next_use or not supply.stock:
        return None
    days = (supply.stock - 1) // supply.per_week * 7
    return supply.next_use + timedelta(min(days, (date.max - supply.next_use).days))


def accrue(game: Game) -> None:
    """Bring wages and supplies up to today."""
    for hireling in game.present_hirelings():
        if hireling.next_due <= game.today:
            periods = (game.today - hireling.next_due).days // hireling.wage.days + 1
            hireling.owed += periods * hireling.wage.copper
            hireling.next_due += timedelta(periods * hireling.wage.days)
    for supply in game.supplies.values():
        if supply.next_use and supply.next_use <= game.today:
            weeks = (game.today - supply.next_use).days // 7 + 1
            if weeks * supply.per_week > supply.stock and supply.rate_set:
                short = supply.next_use + timedelta(weeks=supply.stock // supply.per_week)
                game.warn(
                    f"the company ran short of {supply.name} on {game.dated(short)}",
                    "The stock stops at 0. Log more with `add`, or stop the use with `per_week: 0`.",
                    "supplies",
                    supply.rate_set,
                )
                supply.rate_set = None
            supply.stock = max(supply.stock - weeks * supply.per_week, 0)
            supply.next_use += timedelta(weeks=weeks)


HANDLERS: Handlers = {
    Treasure: on_treasure,
    Spend: on_spend,
    Hire: on_hire,
    Pay: on_pay,
    Dismiss: on_dismiss,
    Restock: on_supply,
}
