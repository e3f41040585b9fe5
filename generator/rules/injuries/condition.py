"""Conditions: an effect that needs no rolls. It lasts for a time, until it is cured or for ever, and may kill."""

from collections.abc import Iterator
from datetime import date
from typing import Any, ClassVar, Literal

from generator.problems import Need, Refusal, Where
from generator.public import BLANK, Public
from generator.rules.company.roster import Died
from generator.rules.engine.character import Character
from generator.rules.engine.facts import Fact, Succumbed
from generator.rules.engine.feature import Extensions
from generator.rules.engine.game import Encounter, Game
from generator.rules.engine.log import Affliction, GivenLasts, Lasts, LastsInFile, RolledLasts, record
from generator.rules.injuries import named
from generator.rules.injuries.named import Change, NamedInjury, NamedKind, fitting
from generator.rules.injuries.treatment import refuse_foreign_fields

Fate = Literal["dead"]
ENDS = "lasts"  # In place of a verb, for what the end of a condition brings about during an entry.


def refuse_timeless_death(lasts: Lasts | RolledLasts | None, then: Fate | None) -> None:
    unit = lasts.unit if isinstance(lasts, RolledLasts) else lasts
    if then and not (unit and (unit.days or unit.encounter)):
        remedy = "Give `lasts` as encounter, or as so many days, weeks or months."
        raise Refusal("`then: dead` needs a time at which it kills", remedy, field=("then",))


@record
class ConditionSpec(Affliction):
    kind = "condition"
    lasts: LastsInFile
    effect: Public = BLANK
    benched: bool = False
    then: Fate | None = None

    def __post_init__(self) -> None:
        refuse_timeless_death(self.lasts, self.then)


@record
class Injure(named.Injure):
    """Each of these outweighs the file's."""

    lasts: GivenLasts | None = None
    effect: Public | None = None
    benched: bool | None = None
    then: Fate | None = None


class Afflicted(Fact):
    injury: str
    effect: str
    lasts: Lasts
    until: date | None
    benched: bool
    is_fatal: bool = False
    is_in_a_fight: bool = True


class WoreOff(Fact):
    injury: str


class Lifted(Fact):
    injury: str


@record
class Condition(NamedInjury):
    effect: str
    lasts: Lasts
    benched: bool
    is_fatal: bool
    until: date | None  # It ends at the start of that day.
    rests_left: int
    encounter: Encounter | None  # The one that was open when it began.
    given_at: Where

    def json(self) -> dict[str, object]:
        fate = {"then": "dead"} if self.is_fatal and not (self.bearer.retired or self.bearer.died) else {}
        return {"severity": None, "since": self.since, "name": self.name, "until": self.until, **fate}

    @property
    def ends_on(self) -> date | None:
        return None if self.is_fatal else self.until

    @property
    def kills_on(self) -> date | None:
        return self.until if self.is_fatal else None

    @property
    def is_waited_for(self) -> bool:
        return self.benched

    @property
    def is_scar(self) -> bool:
        return self.lasts.forever

    def benches(self, day: date) -> bool:
        if self.until and day >= self.until:
            return self.is_fatal
        return self.benched

    def decree(self, event: Change) -> None:
        game = self.kind.game
        name = self.numbered
        if event.changes != ["cure"]:
            raise Refusal(f"{name} is a condition, which has no stages and no checks", "`cure: yes` ends it.")
        opening = event.begin(game, self.bearer)
        game.cure(self)
        game.emit(self.bearer, *opening, Lifted(name))


class Conditions(NamedKind):
    affliction_type = ConditionSpec
    extensions: ClassVar[Extensions] = {"injure": Injure, "ruling": Change, "ritual": Change}

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.brief: list[Condition] = []  # Those that last for an encounter. Most fights have none to look for.

    def treats(self, patient: Character, event: Any) -> bool:
        return event.verb != "recovery" and super().treats(patient, event)

    def recover(self, patient: Character, event: Any) -> None:
        raise Refusal("a condition needs no rolls", "Remove this event.", command="Check which injury is meant.")

    def injure(self, patient: Character, event: Injure) -> None:
        assert event.injury
        affliction = event.injury.affliction
        refuse_foreign_fields(event, self, "a condition")
        file = affliction if isinstance(affliction, ConditionSpec) else None
        spec = ConditionSpec(
            name=affliction.name,
            file=affliction.file,
            lasts=self.duration(affliction.name, file.lasts if file else None, event.lasts),
            effect=file.effect if file and event.effect is None else event.effect or BLANK,
            benched=file.benched if file and event.benched is None else bool(event.benched),
            then=event.then or (file.then if file else None),
        )
        self.game.emit(patient, self.afflict(patient, affliction, spec))

    def duration(self, name: str, usual: Lasts | RolledLasts | None, given: Lasts | int | None) -> Lasts:
        """From what a file or a row says, and what the event does."""
        if isinstance(given, Lasts):
            return given
        if isinstance(usual, RolledLasts):
            return self._rolled(name, usual, given)
        if given is not None:
            remedy = f"Write {given} days, {given} weeks or the like."
            raise Refusal(f"{name} has no dice, so nothing says what {given} counts", remedy, field=("lasts",))
        if usual is None:
            raise Refusal(f"{name} has no file that says how long it lasts", "Add `lasts: 2 weeks`, or the like.")
        return usual

    def _rolled(self, name: str, usual: RolledLasts, count: int | None) -> Lasts:
        if count is None:
            need = Need("lasts", dice=usual.dice)
            raise Refusal(
                f"{name} lasts {usual}, which must be rolled", "Add `lasts`, with what they came to.", need=need
            )
        if count > usual.most:
            raise Refusal(f"`lasts` can't be {count:,}", f"It runs from 1 to {usual.most:,}.", field=("lasts",))
        if count not in usual.dice.totals:
            remedy = "Check the number. If it is your own choice, write its unit too."
            self.game.warn(f"{name} lasts {usual}, which can't come to {count}", remedy, "duration")
        return usual.times(count)

    def afflict(self, patient: Character, affliction: Affliction, spec: ConditionSpec) -> Afflicted:
        """`affliction` is what later events name it by, and `spec` has its terms, with any dice rolled."""
        game = self.game
        lasts = spec.lasts
        assert isinstance(lasts, Lasts)
        condition = Condition(
            kind=self,
            bearer=patient,
            affliction=affliction,
            since=game.today,
            effect=spec.effect,
            lasts=lasts,
            benched=spec.benched,
            is_fatal=bool(spec.then),
            until=game.in_days(lasts.days) if lasts.days else None,
            rests_left=lasts.rests,
            encounter=game.encounter,
            given_at=game.where,
        )
        condition.inflict()
        if lasts.encounter:
            self.brief.append(condition)
        return Afflicted(
            condition.numbered,
            spec.effect,
            lasts,
            condition.until,
            spec.benched,
            condition.is_fatal,
            bool(game.encounter),
        )

    def end(self, condition: Condition, where: Where | None = None) -> None:
        """`where` is the place in an entry at which it ends, unless the calendar or a rest ends it."""
        game = self.game
        bearer = condition.bearer
        name = condition.numbered
        game.cure(condition)
        if condition.is_fatal and not (bearer.died or bearer.retired):
            game.kill(bearer, Succumbed(condition.name), where=where or condition.given_at)
            game.emit_apart(bearer, Died(Succumbed(condition.name)), where=where, verb=ENDS if where else "")
        elif where and not bearer.died:
            game.emit_apart(bearer, WoreOff(name), where=where, verb=ENDS)
        elif not bearer.died:
            game.emit(bearer, WoreOff(name))

    def encounter_ends(self) -> None:
        self._end_brief(self.game.encounter)

    def entry_ends(self) -> None:
        self._end_brief(None)

    def _end_brief(self, encounter: Encounter | None) -> None:
        game = self.game
        for condition in [condition for condition in self.brief if condition.encounter is encounter]:
            self.brief.remove(condition)
            if condition in condition.bearer.injuries:
                assert game.entry
                self.end(condition, game.event.where if game.event else Where(game.entry.file, 0))

    def stops(self) -> Iterator[date]:
        return (condition.until for condition in self.game.injuries(Condition) if condition.until)

    def day_begins(self) -> None:
        for condition in self.game.injuries(Condition):
            if condition.until and condition.until <= self.game.today:
                self.end(condition)

    def rested(self, characters: list[Character], extended: bool, nights: int) -> None:
        if not extended:
            return
        for character in characters:
            for condition in fitting(character, None, Condition, lambda condition: condition.rests_left):
                condition.rests_left = max(condition.rests_left - nights, 0)
                if not condition.rests_left:
                    self.end(condition)
