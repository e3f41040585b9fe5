"""A feature is one module with its events, its state, its facts and its JSON. `rules/features.py` names them all."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from datetime import date
from fractions import Fraction
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from generator.problems import Refusal
from generator.rules.dice.difficulty import DC
from generator.rules.engine.character import Character, Due, Injury, Slot
from generator.rules.engine.log import Affliction, Event
from generator.rules.engine.ruleset import Rules
from generator.rules.engine.terms import Terms

if TYPE_CHECKING:
    from generator.rules.engine.game import Game


class Offer(NamedTuple):
    """An event that the rules allow one character now, though it is no due roll."""

    verb: str
    asks: tuple[str, ...]  # The fields that the DM must give.
    dcs: tuple[DC, ...] = ()
    injury: Injury | None = None  # The one that it is for.
    fits: Callable[[Affliction], bool] | None = None  # Whether it may give an injury of the catalogue.
    is_urgent: bool = False  # A life hangs on it.
    ends_fight: bool = False


class DropCount(NamedTuple):
    so_far: int
    next_save: int | None  # Its modifier. None if the next drop allows no save.
    is_injured: bool  # In this encounter, so that a further drop does no more.


class Marks(NamedTuple):
    """The figures at which things happen to one character. None where the way of falling has no such thing."""

    bloodied: int | None = None
    surge_value: int | None = None
    lethal_hp: int | None = None
    lethal_failures: int | None = None
    drops: DropCount | None = None
    successes: tuple[int, int] | None = None  # Death saves made, and how many make them stable.
    is_stable: bool = False


Handlers = dict[type[Event], Callable[[Any, Any], None]]
Extensions = dict[str, type[Event]]


class Feature:
    handlers: ClassVar[Handlers] = {}  # Its own verbs.
    settings: ClassVar[tuple[str, ...]] = ()  # The fields of Rules that it reads.
    extensions: ClassVar[Extensions] = {}  # By verb, a record with the fields that it adds to another feature's event.

    def __init__(self, game: "Game") -> None:
        self.game = game

    def stops(self) -> Iterable[date]:
        """Days on which something of its own will happen by the calendar alone."""
        return ()

    def day_begins(self) -> None:
        """The date has moved on, to an entry's day, today or one of any feature's stops."""

    def replay_ends(self) -> None:
        """The date has reached today, and there are no more events."""

    def encounter_begins(self) -> None:
        """A new fight is open."""

    def encounter_ends(self) -> None:
        """The open fight is over."""

    def entry_ends(self) -> None:
        """Its events are over, and so is its encounter unless that is unfinished."""

    def rested(self, characters: list[Character], extended: bool, nights: int) -> None:
        """A `rest` event has been replayed."""

    def raised(self, character: Character) -> None:
        """The character lives again."""

    def revived(self, character: Character) -> None:
        """A ruling has struck the character's death out, and time has run on meanwhile."""

    def rules_changed(self) -> None:
        """An `amend` has been replayed."""

    def due(self, character: Character) -> list[Due]:
        """The rolls that they owe it, other than those for an injury."""
        return []

    def offers(self, character: Character) -> list[Offer]:
        return []

    def names(self) -> list[str]:
        """What its events have named so far, such as items, and later ones may name again."""
        return []

    def add_json(self, state: dict[str, Any]) -> None:
        """Put its own keys in what `status --json` prints."""


class Falling(Feature):
    """What happens at 0 hit points. One way is in force at a time, and it has the verb `hit`."""

    affliction_type: ClassVar[type[Affliction] | None] = None  # The injuries that its falls give, from files.
    rests_overnight: ClassVar[bool] = False  # Whether each new day brings an extended rest that nobody logs.
    rests_heal: ClassVar[bool] = True
    is_fourth_edition: ClassVar[bool] = True  # With its surges, its bloodied value and half the level on each skill.
    examines: ClassVar[bool] = False  # Whether a companion rolls for the fallen.

    def can_heal(self, character: Character) -> bool:
        return True

    def healed(self, character: Character) -> None:
        """They have regained hit points."""

    def last_roll_made(self, character: Character) -> None:
        """They have made a roll that was due on a table, and owe no other."""

    def marks(self, character: Character) -> Marks:
        return Marks(character.bloodied, character.surge_value) if self.is_fourth_edition else Marks()

    def chance_of_living(self, character: Character, hp: int) -> Fraction:
        """Through a fall to these hit points, as far as it is counted beside a table's."""
        return Fraction(1)


class InjuryKind(Feature, ABC):
    """Owns its injuries. The events that every kind shares are passed to it, with the fields that it added."""

    affliction_type: ClassVar[type[Affliction] | None] = None  # What its files in content/injuries/ hold.

    @abstractmethod
    def treats(self, patient: Character, event: Any) -> bool:
        """Whether a `recovery`, `ruling` or `ritual` is meant for this kind. The first to say so has it."""

    @abstractmethod
    def injure(self, patient: Character, event: Any) -> None: ...

    @abstractmethod
    def recover(self, patient: Character, event: Any) -> None: ...

    def slot_for(self, patient: Character, event: Any, skill: str) -> Slot:
        """The check for which a `recovery` has aid and no roll. Raises Refusal if there will be none."""
        raise Refusal("a condition needs no rolls")

    @abstractmethod
    def change(self, patient: Character, event: Any) -> None:
        """Change an injury by a ruling or a ritual."""


@dataclass(frozen=True)
class Preset:
    """A house rule: one way of falling, and the kinds of injury that can be given under it."""

    name: str
    falling: type[Falling]
    kinds: tuple[type[InjuryKind], ...]
    earlier_kinds: tuple[type[InjuryKind], ...] = ()  # Of rules that were amended away. Their open injuries finish.
    # The defaults, for a campaign that begins with it.
    rules: Rules = field(default_factory=Rules, compare=False)
    terms: Terms = field(default_factory=Terms, compare=False)

    @property
    def all_kinds(self) -> tuple[type[InjuryKind], ...]:
        return tuple(dict.fromkeys((*self.kinds, *self.earlier_kinds)))

    def after(self, earlier: "Preset") -> "Preset":
        return replace(self, earlier_kinds=tuple(kind for kind in earlier.all_kinds if kind not in self.kinds))
