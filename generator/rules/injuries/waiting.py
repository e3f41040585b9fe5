"""Aid that is rolled before its check, and waits for it."""

from typing import NamedTuple

from generator.problems import Where
from generator.rules.dice.aid import MOST_HELPERS
from generator.rules.dice.rolls import Rolled
from generator.rules.engine.character import Slot
from generator.rules.engine.facts import Fact
from generator.rules.engine.feature import Feature
from generator.rules.engine.game import Game
from generator.rules.engine.log import Aid, Check
from generator.rules.injuries.checks import aid_given, attempt


class AidWaits(Fact):
    skill: str


class Waiting(NamedTuple):
    aid: Aid
    rolled: Rolled
    where: Where


class WaitingAid(Feature):
    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.held: dict[Slot, dict[str, Waiting]] = {}  # By check, then by helper.

    def keep(self, slot: Slot, check: Check) -> None:
        patient = slot.injury.bearer
        held = self.held.setdefault(slot, {})
        rolls = []
        for aid in check.aid:
            if not (aid.roll and aid.by):
                continue
            if aid.by == patient.name:
                self.warn_never_counts(aid.by, "the patient can't aid")
            elif aid.by in held:
                self.warn_never_counts(aid.by, "each helper aids a check once")
            elif len(held) == MOST_HELPERS:
                self.warn_never_counts(aid.by, f"at most {MOST_HELPERS} may aid one check")
            else:
                held[aid.by] = Waiting(aid, aid_given(self.game, patient, aid), self.game.where)
                rolls.append(held[aid.by].rolled)
        if rolls:
            self.game.emit(patient, AidWaits(slot.skill), rolls=tuple(rolls))

    def fitting(self, slot: Slot, check: Check) -> list[Waiting]:
        """The waiting aid that a check has room for. Aid that is typed again beside the check counts there."""
        own = [aid.by for aid in check.aid if aid.roll]
        others = [waiting for name, waiting in self.held.get(slot, {}).items() if name not in (*own, check.by)]
        return others[: MOST_HELPERS - len(own)]

    def attempt(self, slot: Slot, check: Check) -> Rolled:
        """A check with its own aid and that which waited for it, and as yet no DC. The waiting aid stays."""
        earlier = [waiting.rolled for waiting in self.fitting(slot, check)]
        return attempt(self.game, slot.injury.bearer, slot.skill, check, earlier, slot.injury.last_day_of(slot))

    def use_up(self, slot: Slot, check: Check) -> Check:
        """End the wait for a check that is made. Gives the check with all of its aid."""
        used = self.fitting(slot, check)
        repeated = [(aid.by, aid.roll) for aid in check.aid]
        for name, waiting in self.held.pop(slot, {}).items():
            if waiting not in used and (name, waiting.aid.roll) not in repeated:
                why = "they have another part in that check, or it has aid enough"
                self.warn_never_counts(name, why, waiting.where)
        return Check(roll=check.roll, by=check.by, aid=(*(waiting.aid for waiting in used), *check.aid))

    def replay_ends(self) -> None:
        for slot, held in self.held.items():
            if not slot.injury.may_still_roll(slot):
                for name, waiting in held.items():
                    self.warn_never_counts(
                        name, f"its {self.game.terms.skill(slot.skill)} check was never made", waiting.where
                    )

    def warn_of_all(self, check: Check, why: str) -> None:
        for aid in check.aid:
            if aid.roll and aid.by:
                self.warn_never_counts(aid.by, why)

    def warn_never_counts(self, name: str, why: str, where: Where | None = None) -> None:
        remedy = "Log it in the same event as its check, or remove it."
        self.game.warn(f"{name}'s aid never counts: {why}", remedy, "aid", where)
