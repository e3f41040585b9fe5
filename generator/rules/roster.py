"""Death and raising, levels, places, training and absence."""

from dataclasses import field
from datetime import date, timedelta
from typing import Annotated

from generator.rules.combat import ceiling, set_hp
from generator.rules.company import pay_cost
from generator.rules.difficulty import TOP_LEVEL, Safety
from generator.rules.log import Anyone, Count, Event, Group, Level, Money, Place, Positive, Skills, Trained, Who, record
from generator.rules.problems import Refusal
from generator.rules.state import Absence, Character, Game, Training
from generator.rules.system import AnySystem, Handlers
from generator.rules.words import counted, full_date, listed, sentence

SAFETY_WORDS = {Safety.UNSAFE: "somewhere unsafe", Safety.CAMP: "a camp", Safety.POINT_OF_LIGHT: "a point of light"}


@record
class Death(Event):
    verb = "death"
    who: Anyone
    cause: str = ""


@record
class Raise(Event):
    verb = "raise"
    who: Anyone
    cost: Money = 0


@record
class LevelUp(Event):
    verb = "level_up"
    who: Group
    level: Level | None = None
    hp: Positive | None = None
    surges: Count | None = None
    skills: Skills = field(default_factory=dict)
    trained: Trained = ()


@record
class Move(Event):
    verb = "move"
    who: Group
    to: Place


@record
class NewSafety(Event):
    verb = "safety"
    place: Place
    now: Safety

    def __post_init__(self) -> None:
        if not self.place.file:
            raise Refusal(f'"{self.place.name}" is a degree of safety, not a place', "Name a file in content/places/.")


@record
class Train(Event):
    verb = "train"
    who: Who
    weeks: Annotated[int, range(1, 521)]
    in_: str = ""
    cost: Money = 0
    skills: Skills = field(default_factory=dict)
    trained: Trained = ()


@record
class Away(Event):
    verb = "away"
    who: Who
    until: date | None = None
    why: str = ""


@record
class Back(Event):
    verb = "back"
    who: Who


@record
class Retire(Event):
    verb = "retire"
    who: Who


def place_name(place: Place) -> str:
    return SAFETY_WORDS[place.safety] if place.safety and not place.file else place.name


def at_place(place: Place) -> str:
    name = place_name(place)
    return name if name == SAFETY_WORDS[Safety.UNSAFE] else f"{'in' if name == 'a camp' else 'at'} {name}"


def kill(game: Game, character: Character, cause: str) -> None:
    """Training, absence and wages are left as they are, since a Heroic Effort may yet undo this."""
    character.died, character.died_in = game.today, game.where
    character.cause = cause
    character.down_since = None
    character.hp = 0


def on_death(system: AnySystem, event: Death) -> None:
    game = system.game
    character = game.person(event.who)
    if character.died:
        character.cause = event.cause or character.cause
        game.tell(character, "Cause of death", sentence(character.cause), tone="bad")
    else:
        kill(game, game.living(event.who), event.cause)
        game.tell(character, "Died", sentence(event.cause), tone="bad")


def on_raise(system: AnySystem, event: Raise) -> None:
    game = system.game
    character = game.person(event.who)
    if not character.died:
        raise Refusal(f"{character.name} is not dead", "Check the name, and the rolls before this.")
    character.died = character.training = character.absence = None
    character.cause = ""
    hireling = game.hirelings.get(character.name)
    if hireling:
        hireling.employed = False
    system.raised(character)
    character.surges = character.max_surges
    if character.on_roster:
        set_hp(system, character, character.max_hp)
    cost = pay_cost(game, event.cost, f"Raising {character.name}")
    game.tell(
        character, "Raised from the dead", cost + " No wages run until a new hiring." * bool(hireling), tone="good"
    )


def learn(character: Character, skills: dict[str, int], trained: tuple[str, ...]) -> str:
    character.skills.update(skills)
    character.trained.update(trained)
    gains = [f"{skill.title()} is {bonus:+}." for skill, bonus in skills.items()]
    return " ".join([*gains, f"Trained in {listed(map(str.title, trained))}." * bool(trained)])


def on_level_up(system: AnySystem, event: LevelUp) -> None:
    for character in system.game.group(event.who):
        level = event.level or character.level + 1
        if not character.level <= level <= TOP_LEVEL:
            raise Refusal(
                f"{character.name} is level {character.level}, and can't rise to {level}",
                f"Levels go up, as far as {TOP_LEVEL}. To change only the figures, give the present `level`.",
            )
        rise, character.level = level - character.level, level
        gains = ""
        if event.hp:
            system.game.remarks.pop(character.name, None)
        elif rise:
            system.game.remarks[character.name] = (
                f"{character.name} reached level {level} with no new `hp`, so the maximum is still {character.max_hp} "
                f"({event.where.file}:{event.where.line})."
            )
        if event.hp:
            if character.hp == character.max_hp:
                character.hp_logged = system.game.today  # It is this event that leaves them below the maximum.
            character.max_hp = event.hp
            character.hp = min(character.hp, ceiling(system, character))
            gains += f"Maximum {event.hp} hp. "
        if event.surges is not None:
            character.max_surges = event.surges
            character.surges = event.surges if character.surges is None else min(character.surges, event.surges)
            gains += f"{counted(event.surges, 'surge')} a day. "
        if (bonus := level // 2 - (level - rise) // 2) and character.skills.keys() - event.skills.keys():
            character.skills = {skill: modifier + bonus for skill, modifier in character.skills.items()}
            gains += f"Half the level adds {bonus} to each {'other skill' if event.skills else 'skill'}. "
        gains += learn(character, event.skills, event.trained)
        system.game.tell(character, f"Reached level {level}", gains, tone="good")


def put(character: Character, place: Place) -> None:
    character.place = place
    character.placed_since_fall = True


def on_move(system: AnySystem, event: Move) -> None:
    characters = system.game.group(event.who)
    for character in characters:
        put(character, event.to)
    system.game.tell_all(characters, f"Moved to {place_name(event.to)}")


def on_safety(system: AnySystem, event: NewSafety) -> None:
    system.game.safety[event.place.file] = event.now
    system.game.tell(None, f"{event.place.name} is now {SAFETY_WORDS[event.now].removeprefix('somewhere ')}")


def on_train(system: AnySystem, event: Train) -> None:
    game = system.game
    character = game.living(event.who)
    if not system.can_adventure(character):
        raise Refusal(
            f"{character.name} is {character.status} and can't adventure, so can't train",
            "Log the training once they are free. `back` ends an absence or other training.",
        )
    until = game.today + timedelta(weeks=event.weeks)
    character.training = Training(until, event.in_, event.skills, event.trained)
    cost = pay_cost(game, event.cost, f"{character.name}'s training")
    title = f"Began training: {event.in_}" if event.in_ else "Began training"
    game.tell(character, title, f"{counted(event.weeks, 'week')}, until {game.dated(until)}. {cost}")


def on_away(system: AnySystem, event: Away) -> None:
    game = system.game
    character = game.living(event.who)
    if event.until and event.until < game.today:
        raise Refusal(f"`until` is {full_date(event.until)}, before this entry's date", "Check its month and year.")
    character.absence = Absence(event.until, event.why)
    game.tell(character, f"Away until {game.dated(event.until)}" if event.until else "Away", sentence(event.why))
    come_free(game, character)


def on_back(system: AnySystem, event: Back) -> None:
    game = system.game
    character = game.living(event.who)
    if not (character.training or character.absence or character.freed):
        raise Refusal(f"{character.name} is neither away nor training", "Check the name, or remove this event.")
    game.tell(character, "Back", "Training cut short teaches nothing." if character.training else "")
    character.training = character.absence = character.freed = None


def on_retire(system: AnySystem, event: Retire) -> None:
    character = system.game.living(event.who)
    character.retired = system.game.today
    character.training = character.absence = character.down_since = None
    character.hp = max(character.hp, 0)
    system.game.tell(character, "Retired")


def come_free(game: Game, character: Character) -> None:
    """End the training or absence whose day has come."""
    training, absence = character.training, character.absence
    if training and training.until <= game.today:
        character.training, character.freed = None, game.today
        title = f"Finished training: {training.subject}" if training.subject else "Finished training"
        game.tell(character, title, learn(character, training.skills, training.trained), tone="good")
    if absence and absence.until and absence.until <= game.today:
        character.absence, character.freed = None, game.today
        game.tell(character, "Back")


HANDLERS: Handlers = {
    Death: on_death,
    Raise: on_raise,
    LevelUp: on_level_up,
    Move: on_move,
    NewSafety: on_safety,
    Train: on_train,
    Away: on_away,
    Back: on_back,
    Retire: on_retire,
}
