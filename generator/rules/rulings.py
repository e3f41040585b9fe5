"""What rituals and the DM's rulings have in common. Each system adds the change that they can make."""

from generator.rules.company import pay_cost
from generator.rules.helpers import helper_for
from generator.rules.log import Anyone, Event, Money, Who, record
from generator.rules.state import Character
from generator.rules.system import AnySystem
from generator.rules.words import sentence


@record
class Change(Event):
    who: Who
    cure: bool = False

    def announce(self, system: AnySystem, patient: Character) -> tuple[str, str]:
        """Do what precedes the change itself, and give the outcome's title and first words."""
        raise NotImplementedError


@record
class Ruling(Change):
    verb = "ruling"
    why: str

    def announce(self, system: AnySystem, patient: Character) -> tuple[str, str]:
        return "The DM's ruling", sentence(self.why)


@record
class Ritual(Change):
    verb = "ritual"
    name: str
    by: Anyone | None = None
    cost: Money = 0

    def announce(self, system: AnySystem, patient: Character) -> tuple[str, str]:
        caster = f"Performed by {helper_for(system, patient, self.by).name}. " if self.by else ""
        cost = pay_cost(system.game, self.cost, f"{self.name} for {patient.name}")
        return f"Ritual: {self.name}", f"{caster}{cost}".strip()
