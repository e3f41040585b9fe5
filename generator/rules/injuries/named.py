"""What all injuries with a name share: telling two apart, and finding the one that an event means."""

from abc import abstractmethod
from collections.abc import Callable
from typing import Any, TypeVar, cast

from generator.problems import Refusal
from generator.rules.engine.character import Character, Ending, Injury
from generator.rules.engine.feature import InjuryKind
from generator.rules.engine.log import Affliction, Named, record
from generator.rules.injuries import treatment
from generator.words import listed


@record
class Injure(treatment.Injure):
    injury: Named | None = None


@record
class Recovery(treatment.Recovery):
    injury: Named | None = None


@record
class Change(treatment.Change):
    injury: Named | None = None


@record
class NamedInjury(Injury):
    kind: InjuryKind
    affliction: Affliction
    nth: int = 1  # Its number among its bearer's injuries of one file. It keeps that when the others heal.

    @property
    def name(self) -> str:
        return self.affliction.name

    @abstractmethod
    def decree(self, event: Any) -> None:
        """Make the change that a ruling or ritual gives."""

    @property
    def twins(self) -> list["NamedInjury"]:
        """Its bearer's other injuries of the same file."""
        others = (other for other in self.bearer.injuries if isinstance(other, NamedInjury) and other is not self)
        return [other for other in others if other.affliction is self.affliction]

    @property
    def numbered(self) -> str:
        """Its name as the DM would type it."""
        return f"{self.name} ({self.nth})" if any(twin.name == self.name for twin in self.twins) else self.name

    def answers_to(self, named: Named | None) -> bool:
        return not named or (self.affliction is named.affliction and named.nth in (0, self.nth))

    def inflict(self) -> None:
        self.nth = max((twin.nth for twin in self.twins), default=0) + 1
        self.bearer.injuries.append(self)


InjuryT = TypeVar("InjuryT", bound=NamedInjury)


def last_ending(patient: Character, named: Named | None, kind: type[NamedInjury] = NamedInjury) -> Ending | None:
    endings = (ending for ending in reversed(patient.endings) if isinstance(ending.injury, kind))
    return next((ending for ending in endings if cast(NamedInjury, ending.injury).answers_to(named)), None)


def fitting(
    patient: Character, named: Named | None, kind: type[InjuryT], fits: Callable[[InjuryT], object]
) -> list[InjuryT]:
    return [
        injury for injury in patient.injuries if isinstance(injury, kind) and injury.answers_to(named) and fits(injury)
    ]


def pick(patient: Character, named: Named | None, injuries: list[InjuryT], unfit: Refusal | None = None) -> InjuryT:
    """The one that an event means, of those that fit it. `unfit` is raised if it names only others."""
    if not injuries:
        all_named = [injury for injury in patient.injuries if isinstance(injury, NamedInjury)]
        if unfit and any(injury.answers_to(named) for injury in all_named):
            raise unfit
        ending = last_ending(patient, named)
        has = listed(injury.numbered for injury in all_named)
        remedy = f"{patient.name} has {has}." if has else "Check the name, and whether it has already healed."
        if ending:
            remedy = f"{treatment.ending_message(ending, cast(NamedInjury, ending.injury).name)} {remedy}"
        raise Refusal(f"{patient.name} has no {f'injury of the name {named.in_full}' if named else 'injury'}", remedy)
    if named:
        return min(injuries, key=lambda injury: injury.name.casefold() != named.typed.casefold())
    if len(injuries) > 1:
        names = listed(dict.fromkeys(injury.numbered for injury in injuries), "or")
        raise Refusal(f"{patient.name} has more than one injury that this could mean", f"Add `injury`: {names}.")
    return injuries[0]


class NamedKind(InjuryKind):
    """An event finds its injury among those of every such kind, and that injury does the work."""

    def treats(self, patient: Character, event: Any) -> bool:
        has_one = any(isinstance(injury, NamedInjury) for injury in patient.injuries)
        return bool(event.injury or has_one or last_ending(patient, None))

    def change(self, patient: Character, event: Change) -> None:
        injuries = fitting(patient, event.injury, NamedInjury, bool)
        # A scar is meant only if nothing else can be.
        pick(patient, event.injury, [injury for injury in injuries if not injury.is_scar] or injuries).decree(event)
