"""Hirelings and their wages."""

from dataclasses import dataclass
from datetime import date
from typing import Annotated, Any, ClassVar

from generator.problems import Refusal, did_you_mean
from generator.rules.company.treasury import Expense, Purpose, Treasury
from generator.rules.engine.character import Character
from generator.rules.engine.facts import Fact
from generator.rules.engine.feature import Feature, Handlers
from generator.rules.engine.game import Game
from generator.rules.engine.log import PARTY, Anyone, Event, HirelingNames, Holds, Money, Sheet, Start, Wage, record


@record
class Hire(Event):
    verb = "hire"
    name: Annotated[str, Holds.NEW_HIRELING]
    wage: Wage


@record
class Pay(Event):
    verb = "pay"
    names: HirelingNames
    amount: Money | None = None


@record
class Dismiss(Event):
    verb = "dismiss"
    name: Anyone


class Hired(Fact):
    wage: Wage


class Paid(Fact):
    copper: int
    still_owed: int  # Below 0 for an advance.


class NothingOwed(Fact):
    pass


class Dismissed(Fact):
    still_owed: int


@dataclass
class Hireling:
    name: str
    wage: Wage
    next_due: date
    owed: int = 0
    employed: bool = True


class Hirelings(Feature):
    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.hired: dict[str, Hireling] = {}

    def is_present(self, hireling: Hireling) -> bool:
        return hireling.employed and not self.game.people[hireling.name].died

    def present(self) -> list[Hireling]:
        return [hireling for hireling in self.hired.values() if self.is_present(hireling)]

    def payroll(self) -> list[Hireling]:
        """Present hirelings, and former ones who are still owed."""
        for hireling in self.hired.values():
            self.bring_up_to_date(hireling)
        return [hireling for hireling in self.hired.values() if hireling.owed > 0 or self.is_present(hireling)]

    def accounts(self) -> list[Hireling]:
        """The payroll, and former hirelings who left with an advance."""
        return [hireling for hireling in self.hired.values() if hireling.owed or self.is_present(hireling)]

    def named(self, name: str) -> Hireling:
        if name not in self.hired:
            raise Refusal(f"{name} has not been hired", did_you_mean(name, self.hired, "Log the `hire` first."))
        return self.hired[name]

    def on_hire(self, event: Hire) -> None:
        game = self.game
        if event.name not in game.people:
            game.people[event.name] = Character(Sheet(event.name, Start()), has_file=False)
        person = game.living(event.name)
        before = self.hired.get(event.name)
        if before and before.employed:
            raise Refusal(f"{event.name} is already hired", "To change the wage, `dismiss` and then `hire` again.")
        owed = before.owed if before else 0
        self.hired[event.name] = Hireling(event.name, event.wage, game.in_days(event.wage.days), owed)
        game.emit(person, Hired(event.wage))

    def on_pay(self, event: Pay) -> None:
        treasury = self.game.feature(Treasury)
        if event.names == PARTY:
            hirelings = [self.hired[member.name] for member in self.game.group(PARTY) if member.name in self.hired]
        else:
            hirelings = [self.named(name) for name in event.names] or self.payroll()
        if not hirelings:
            self.game.emit(None, NothingOwed())
        for hireling in hirelings:
            self.bring_up_to_date(hireling)
            copper = max(hireling.owed, 0) if event.amount is None else event.amount
            hireling.owed -= copper
            if copper:
                treasury.book(-copper, Expense(Purpose.WAGES, hireling.name))
            self.game.emit(self.game.people[hireling.name], Paid(copper, hireling.owed), treasury.balance())

    def on_dismiss(self, event: Dismiss) -> None:
        hireling = self.named(event.name)
        if not self.is_present(hireling):
            remedy = "A dismissal or a death has ended it already."
            raise Refusal(f"{event.name} is no longer in the company's pay", remedy)
        self.bring_up_to_date(hireling)
        hireling.employed = False
        self.game.emit(self.game.people[event.name], Dismissed(hireling.owed))

    def raised(self, character: Character) -> None:
        hireling = self.hired.get(character.name)
        if hireling and character.death:
            self.accrue(hireling, character.death.day)
            hireling.employed = False

    def replay_ends(self) -> None:
        for hireling in self.hired.values():
            self.bring_up_to_date(hireling)

    def bring_up_to_date(self, hireling: Hireling) -> None:
        """Wages are added up only when they matter, since a long log has many entries and many hirelings."""
        self.accrue(hireling, self.game.people[hireling.name].died or self.game.today)

    def accrue(self, hireling: Hireling, until: date) -> None:
        clock = self.game.clock
        if hireling.employed and hireling.next_due <= until:
            periods = clock.between(hireling.next_due, until) // hireling.wage.days + 1
            hireling.owed += periods * hireling.wage.copper
            hireling.next_due = clock.after(hireling.next_due, periods * hireling.wage.days)

    def add_json(self, state: dict[str, Any]) -> None:
        state["company"]["owed_cp"] = {hireling.name: hireling.owed for hireling in self.payroll()}

    handlers: ClassVar[Handlers] = {Hire: on_hire, Pay: on_pay, Dismiss: on_dismiss}
