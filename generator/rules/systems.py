"""The injury systems that a campaign can choose from."""

from generator.rules.minor_major import MinorMajor
from generator.rules.mortal_wounds import MortalWounds
from generator.rules.system import AnySystem
from generator.rules.wound_track import WoundTrack

_ALL: tuple[type[AnySystem], ...] = (MortalWounds, WoundTrack, MinorMajor)
SYSTEMS = {system.name: system for system in _ALL}
