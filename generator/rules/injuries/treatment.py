"""The events that every kind of injury shares. Each kind adds its own fields to them, and does the work."""

from dataclasses import fields
from datetime import date
from typing import Any, ClassVar, Literal

from generator.problems import Refusal
from generator.public import Public
from generator.rules.company.treasury import Expense, Purpose, Treasury
from generator.rules.engine.character import Character, Ending
from generator.rules.engine.facts import Fact
from generator.rules.engine.feature import Feature, Handlers, InjuryKind
from generator.rules.engine.game import Game
from generator.rules.engine.log import Anyone, Check, Event, Group, Holder, Money, Who, Words, record
from generator.rules.injuries.checks import SKILLS, attempt, helper_for, refuse_bad_checks
from generator.rules.injuries.waiting import WaitingAid
from generator.words import full_date, listed

Severity = Literal["wounded", "serious", "grievous", "minor", "major"]


def field_names(kind: Any) -> set[str]:
    return {field.name for field in fields(kind)}


def given_fields(event: Event) -> set[str]:
    return {field.name for field in fields(event) if field.default is None and getattr(event, field.name) is not None}


class Ruled(Fact):
    why: str


class RitualPerformed(Fact):
    name: str
    by: str | None


class Overruled(Fact):
    died: date


class NotNeeded(Fact):
    """Rolls past a cure or a death."""

    is_dead: bool


class CountedAbove(Fact):
    """A part of a round, whose checks counted with an earlier event of the entry."""


@record
class Injure(Event):
    verb = "injure"
    who: Group


@record
class Recovery(Event):
    verb = "recovery"
    who: Who
    endurance: Check | None = None
    heal: Check | None = None

    def __post_init__(self) -> None:
        refuse_bad_checks(self.who, self.made)

    @property
    def made(self) -> dict[str, Check]:
        """The checks that have a roll, in the order in which they count."""
        return {skill: check for skill in SKILLS if (check := getattr(self, skill, None)) and check.roll}

    @property
    def aided(self) -> dict[str, Check]:
        """The checks that have no roll, though some of their aid has."""
        checks = {skill: check for skill in SKILLS if (check := getattr(self, skill, None)) and not check.roll}
        return {skill: check for skill, check in checks.items() if any(aid.roll for aid in check.aid)}

    @property
    def blank(self) -> bool:
        return not (self.made or self.aided)


@record
class Change(Event):
    who: Who
    cure: bool = False

    @property
    def changes(self) -> list[str]:
        """The keys that say what changes: `cure`, and those that the kinds of injury add, but for `injury`."""
        others = (given_fields(self) - field_names(Ruling) - field_names(Ritual)) - {"injury"}
        return ["cure", *sorted(others)] if self.cure else sorted(others)

    def begin(self, game: Game, patient: Character) -> tuple[Fact, ...]:
        """Do what precedes the change itself."""
        raise NotImplementedError


@record
class Ruling(Change):
    verb = "ruling"
    who: Anyone
    why: Public
    alive: bool = False

    def begin(self, game: Game, patient: Character) -> tuple[Fact, ...]:
        return (Ruled("" if self.alive else self.why),)  # Striking out the death has given the reason already.


@record
class Ritual(Change):
    verb = "ritual"
    name: Words
    by: Anyone | None = None
    cost: Money = 0
    purse: Holder | None = None

    def begin(self, game: Game, patient: Character) -> tuple[Fact, ...]:
        if self.by:
            helper_for(game, patient, self.by)
        cost = game.feature(Treasury).pay(self.cost, Expense(Purpose.RITUAL, self.name, patient.name), self.purse)
        return RitualPerformed(self.name, self.by), cost


def refuse_foreign_fields(event: Event, kind: InjuryKind, what: str) -> None:
    """Refuse the fields that only another kind of injury has a use for."""
    own = field_names(kind.extensions[event.verb]) | field_names(Ruling) | field_names(Ritual)
    if foreign := sorted(given_fields(event) - own):
        remedy = "Remove it, or say with `injury` which injury is meant."
        raise Refusal(f"{what} has no use for `{foreign[0]}`", remedy)


def refuse_no_change(event: Change, *possible: str) -> None:
    if not event.changes or (event.cure and len(event.changes) > 1):
        raise Refusal("this needs one change", f"Write `cure: yes`, or else give {listed(possible, 'or')}.")


def ending_message(ending: Ending, name: str) -> str:
    at = ending.where
    message = f"by the `{ending.verb}` at {at.file}:{at.line}" if at else "when its time was up"
    return f"{ending.injury.bearer.name}'s {name} ended on {full_date(ending.day)}, {message}."


def emit_unneeded_rolls(game: Game, patient: Character, event: Recovery) -> None:
    rolls = tuple(attempt(game, patient, skill, check) for skill, check in event.made.items())
    game.emit(patient, NotNeeded(is_dead=bool(patient.died)), rolls=rolls)


class Treatment(Feature):
    settings = ("dc_table", "aid")

    def kind_for(self, patient: Character, event: Event) -> InjuryKind:
        """With no injury that fits, the house rule's own kind says so."""
        kinds = sorted(self.game.kinds, key=lambda kind: kind.affliction_type is not None)
        return next((kind for kind in kinds if kind.treats(patient, event)), self.game.kinds[0])

    def on_injure(self, event: Injure) -> None:
        game = self.game
        named = getattr(event, "injury", None)
        offered = [game.feature(kind) for kind in game.preset.kinds]
        if named:
            file_type = type(named.affliction)
            kinds = [kind for kind in offered if kind.affliction_type and issubclass(kind.affliction_type, file_type)]
        else:
            kinds = [kind for kind in offered if not kind.affliction_type]
        if not kinds and named:
            raise Refusal(f"the {game.preset.name} rules can't give {named.typed}", "Name a track or a condition.")
        if not kinds:
            remedy = "Name one from content/injuries/, or make one up with `lasts`."
            raise Refusal("`injury` needs a value here", remedy)
        for patient in game.group(event.who):
            kinds[-1].injure(patient, event)

    def on_recovery(self, event: Recovery) -> None:
        if event.blank:
            return
        game = self.game
        patient = game.person(event.who)
        kind = self.kind_for(patient, event)
        if event.made and event in game.counted_early:
            game.emit(patient, CountedAbove())
        elif event.made and game.died_in_this_entry(patient):
            emit_unneeded_rolls(game, patient, event)
        elif event.made:
            kind.recover(game.living(event.who), event)
        if event not in game.counted_early:
            self.keep_aid(kind, event)

    def keep_aid(self, kind: InjuryKind, event: Recovery) -> None:
        game = self.game
        waiting = game.feature(WaitingAid)
        for skill, check in event.aided.items():
            try:
                waiting.keep(kind.slot_for(game.living(event.who), event, skill), check)
            except Refusal as refusal:
                waiting.warn_of_all(check, refusal.message)

    def on_change(self, event: Change) -> None:
        patient = self.game.living(event.who)
        self.kind_for(patient, event).change(patient, event)

    def on_ruling(self, event: Ruling) -> None:
        if not event.alive:
            self.on_change(event)
            return
        game = self.game
        character = game.person(event.who)
        death = character.death
        if not (death and character.died):
            raise Refusal(f"{character.name} is not dead", "Check the name, or remove `alive`.")
        if death.preset is not game.preset:
            message = f"`rules` has changed since {character.name} died, so that death can't be overruled"
            raise Refusal(message, "Put this ruling before the `amend`, or log a `raise`.")
        character.died = None
        character.cause = ""
        death.undo()
        game.overruled |= dict.fromkeys(death.happenings, len(game.happenings))
        game.emit(character, Ruled(event.why), Overruled(death.day))
        for feature in game.features.values():
            feature.revived(character)
        if event.changes:
            self.on_change(event)

    handlers: ClassVar[Handlers] = {Injure: on_injure, Recovery: on_recovery, Ruling: on_ruling, Ritual: on_change}
