"""The names that a control offers: its type's own, set in order and added to by how the game stands."""

from generator.desk.controls import Control
from generator.reading.content.events import subject_of
from generator.reading.fields.names import InjuryName
from generator.rules.engine.log import Event
from generator.rules.injuries.named import NamedInjury
from generator.writing.trial import Trial


def choices_for(control: Control, trial: Trial, kind: type[Event] | None) -> list[str]:
    game = trial.chronicle.game
    choices = control.type.choices(trial.campaign.glossary)
    if isinstance(control.type, InjuryName):
        choices += [injury.numbered for injury in game.injuries(NamedInjury)]
    elif control.type.is_closed:
        gone = {name for name, character in game.people.items() if character.died or character.retired}
        # No event takes a list with the dead in it, but several name one of them.
        last = [] if control.type.is_list else [choice for choice in choices if choice in gone]
        choices = [choice for choice in choices if choice not in gone] + last
    elif kind and control.name == subject_of(kind):
        for feature in game.features.values():
            if any(own.verb == kind.verb for own in feature.handlers):
                choices += feature.names()
    return list(dict.fromkeys(choices))
