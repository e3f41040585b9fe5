"""Rolls on injury tables: those that are due, and what each row does."""

from dataclasses import replace
from datetime import date
from typing import Annotated, ClassVar, NamedTuple

from generator.problems import Refusal
from generator.rules.company.roster import Died
from generator.rules.dice.pools import Throw
from generator.rules.dice.rolls import Modifier, Reason, Result, Roll, Rolled, Test
from generator.rules.engine.character import Character, Due, Injury
from generator.rules.engine.facts import Fact, SlainByRow
from generator.rules.engine.feature import Feature, Handlers
from generator.rules.engine.game import Encounter, Game
from generator.rules.engine.log import Event, GivenLasts, Lasts, RolledLasts, TableName, Who, record
from generator.rules.injuries.condition import Conditions, ConditionSpec
from generator.rules.injuries.stacking import Stacks, StackSpec
from generator.rules.injuries.track import Track, Tracks
from generator.rules.injuries.treatment import NotNeeded
from generator.rules.tables.table import Row, Table
from generator.words import listed


@record
class InjuryRoll(Event):
    verb = "injury_roll"
    who: Who
    table: TableName | None = None
    roll: Throw | None = None
    bonus: Annotated[int, range(-99, 100)] = 0
    lasts: GivenLasts | None = None

    @property
    def blank(self) -> bool:
        return self.roll is None


class RollCalled(Fact):
    table: str


class RowRolled(Fact):
    table: str
    row: str
    effect: str  # Of a row that leaves no condition to carry it.
    is_mild: bool


class HitPointsSet(Fact):
    hp: int
    max_hp: int


class CalledFor(NamedTuple):
    """A roll that is due."""

    table: Table
    day: date
    depth: int  # Hit points below 0.
    encounter: Encounter | None  # The one that was open.


def injuries_of(character: Character) -> int:
    """As `per_injury` counts them."""
    return sum(injury.weighs_on_tables for injury in character.injuries)


class InjuryTables(Feature):
    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.tables: dict[str, Table] = {table.name: table for table in game.catalogue if isinstance(table, Table)}
        self.called: dict[str, list[CalledFor]] = {}  # By character, the oldest first.

    @property
    def fall_table(self) -> Table | None:
        return self.tables.get(self.game.rules.fall_table) if "fall_table" in self.game.falling.settings else None

    def due(self, character: Character) -> list[Due]:
        dues = []
        for table, day, _, encounter in self.called.get(character.name, ()):
            deadline = encounter.ended if encounter else day
            dues.append(Due(character.name, InjuryRoll.verb, day, deadline=deadline, table=table.name))
        return dues

    def raised(self, character: Character) -> None:
        self.called.pop(character.name, None)

    def fell(self, character: Character, depth: int) -> list[Fact]:
        """Calls for a roll on the `fall_table`, if there is one and none on it is due."""
        table = self.fall_table
        if not table or any(it.table is table for it in self.called.get(character.name, ())):
            return []
        return [self._call(character, table, depth)]

    def _call(self, character: Character, table: Table, depth: int) -> RollCalled:
        self.called.setdefault(character.name, []).append(CalledFor(table, self.game.today, depth, self.game.encounter))
        return RollCalled(table.name)

    def on_roll(self, event: InjuryRoll) -> None:
        game = self.game
        if not event.roll:
            return
        roll = Rolled(Test.TABLE, None, Roll(event.roll.terms), table=event.table or "")
        if game.died_in_this_entry(game.person(event.who)):
            game.emit(game.person(event.who), NotNeeded(is_dead=True), rolls=(roll,))
            return
        character = game.living(event.who)
        called = self.called.setdefault(character.name, [])
        table = self._table_for(event, called)
        event.roll.refuse_unless_made_by(table.dice)
        before = list(called)
        due = next((it for it in called if it.table is table), None)
        depth = due.depth if due else max(-character.hp, 0)
        if due:
            called.remove(due)
        roll = roll._replace(modifiers=_modifiers(table, injuries_of(character), depth, event.bonus), table=table.name)
        row = table.row_for(roll.total)
        injuries = list(character.injuries)
        facts = self._apply(character, table, row, event.lasts)
        if character.died:
            self._make_reversible(character, injuries, before)
        elif row.table:
            facts.append(self._call(character, self.tables[row.table], depth))
        if due and not (called or character.died):
            game.falling.last_roll_made(character)
        game.emit(character, *facts, rolls=(roll._replace(result=Result.ROW, row=row.name),))

    def _make_reversible(self, character: Character, injuries: list[Injury], called: list[CalledFor]) -> None:
        """A ruling that strikes the death out takes back the whole roll. These are how things stood before it."""
        death = character.death
        assert death
        added = [injury for injury in character.injuries if injury not in injuries]

        def undo() -> None:
            death.undo()
            character.injuries = [injury for injury in character.injuries if injury not in added]
            self.called[character.name] = called

        character.death = death._replace(undo=undo)

    def _table_for(self, event: InjuryRoll, called: list[CalledFor]) -> Table:
        if event.table:
            return self.tables[event.table]
        if called:
            return called[0].table
        if len(self.tables) == 1:
            return next(iter(self.tables.values()))
        if not self.tables:
            raise Refusal("there is no table to roll on", "Add a file with `dice` and `rows` to content/injuries/.")
        remedy = f"Add `table`: {listed(self.tables, 'or')}."
        raise Refusal(f"{event.who} has no roll due, so nothing says which table this is on", remedy, field=("table",))

    def _apply(self, character: Character, table: Table, row: Row, lasts: Lasts | int | None) -> list[Fact]:
        game = self.game
        conditions = game.feature(Conditions)
        given = row.injury.affliction if row.injury else None
        is_for_the_injury = isinstance(given, ConditionSpec) and (
            row.lasts is None or isinstance(given.lasts, RolledLasts)
        )
        if lasts is not None and row.lasts is None and not is_for_the_injury:
            raise Refusal(
                f"{row.name} leaves no condition, so it calls for no `lasts`",
                "Remove it, or check the roll.",
                field=("lasts",),
            )
        is_mild = not (row.dead or row.injuries_added or row.injury or row.table)
        facts: list[Fact] = [RowRolled(table.name, row.name, row.effect if row.lasts is None else "", is_mild)]
        if row.dead:
            game.kill(character, SlainByRow(table.name, row.name))
            return [*facts, Died(SlainByRow(table.name, row.name))]
        if row.lasts is not None:
            assert row.known_as
            time = conditions.duration(row.name, row.lasts, None if is_for_the_injury else lasts)
            own = ConditionSpec(
                name=row.name, file=table.file, lasts=time, effect=row.effect, benched=row.benched, then=row.then
            )
            facts.append(conditions.afflict(character, row.known_as, own))
        if isinstance(given, ConditionSpec):
            time = conditions.duration(given.name, given.lasts, lasts if is_for_the_injury else None)
            facts.append(conditions.afflict(character, given, replace(given, lasts=time)))
        elif isinstance(given, StackSpec):
            facts += game.feature(Stacks).add(character, given, 1)
        elif isinstance(given, Track):
            facts.append(game.feature(Tracks).wound(character, given))
        if row.hp and not character.died and game.falling.can_heal(character):
            character.set_hp(min(row.hp, character.ceiling), game.today)
            game.falling.healed(character)
            facts.append(HitPointsSet(character.hp, character.max_hp))
        return facts

    handlers: ClassVar[Handlers] = {InjuryRoll: on_roll}


def _modifiers(table: Table, injuries: int, depth: int, bonus: int) -> tuple[Modifier, ...]:
    for_injuries, for_depth = table.modifiers(injuries, depth)
    modifiers = (
        Modifier(for_injuries, Reason.INJURIES, injuries),
        Modifier(for_depth, Reason.BELOW_ZERO, depth),
        Modifier(bonus, Reason.THE_DM),
    )
    return tuple(modifier for modifier in modifiers if modifier.amount)
