"""The names that a control offers: its type's own, set in order and added to by how the game stands."""

from collections.abc import Callable

from generator.desk.controls import Control
from generator.reading.campaign import Campaign
from generator.reading.content.events import subject_of
from generator.reading.fields.names import InjuryName
from generator.rules.engine.log import Affliction, Event
from generator.rules.injuries.named import NamedInjury
from generator.rules.injuries.track import Track
from generator.rules.injuries.two_step import TwoStepSpec
from generator.writing.trial import Trial


def choices_for(control: Control, trial: Trial, kind: type[Event] | None) -> list[str]:
    game = trial.chronicle.game
    choices = control.type.choices(trial.campaign.glossary)
    if isinstance(control.type, InjuryName):
        choices += [injury.numbered for injury in game.injuries(NamedInjury)]
    elif control.type.is_closed:
        gone = {name for name, character in game.people.items() if character.died or character.retired}
        # The dead can't help or be in a list, but several events are about one of them.
        last = [] if control.type.is_list or control.key == "by" else [choice for choice in choices if choice in gone]
        choices = [choice for choice in choices if choice not in gone] + last
    elif kind and control.name == subject_of(kind):
        for feature in game.features.values():
            if any(own.verb == kind.verb for own in feature.handlers):
                choices += feature.names()
    return list(dict.fromkeys(choices))


def injuries_that_fit(campaign: Campaign, fits: Callable[[Affliction], bool]) -> dict[str, str]:
    """By name, a few words on what each would mean."""
    return {affliction.name: _meaning(affliction) for affliction in campaign.catalogue if fits(affliction)}


def _meaning(affliction: Affliction) -> str:
    if isinstance(affliction, TwoStepSpec):
        return f"{affliction.minor.name}, or if major, {affliction.major.name}"
    if isinstance(affliction, Track):
        first = next(stage for stage in affliction.stages if stage.name.casefold() == affliction.starts.casefold())
        return ": ".join(filter(None, (affliction.severity, first.effect or first.name)))
    return ""
