"""What reading hands on: the campaign as the players may know it, or as the DM does under `serve --dm`."""

from dataclasses import dataclass, field
from datetime import date
from pathlib import Path

from generator.language.locale import Locale
from generator.problems import Problem
from generator.reading.content.page import Entry, Page
from generator.reading.content.settings import Settings
from generator.reading.content.sources import Policy, Source
from generator.reading.content.targets import Targets
from generator.reading.headers.names import Glossary
from generator.reading.secrets.inventory import Secret
from generator.reading.secrets.naming import HiddenFolders
from generator.rules.engine.feature import Preset
from generator.rules.engine.log import Affliction
from generator.rules.engine.world import World
from generator.rules.replay import Log


@dataclass
class Campaign:
    root: Path
    settings: Settings
    today: date
    dm: bool
    pages: list[Page]  # Entries among them.
    entries: list[Entry]  # In the order of play.
    catalogue: list[Affliction]
    log: Log
    targets: Targets
    glossary: Glossary  # For names given on the command line.
    warnings: list[Problem]
    next_session: int  # The number for a new entry.
    # To read one file again after a save. By file: what it held, and the house rule in force where an entry begins.
    sources: dict[str, Source]
    presets: dict[str, Preset]
    preset: Preset  # The one in force after the last.
    policy: Policy
    folders: HiddenFolders
    locale: Locale  # English if no story was read, since all that is then worded is for the DM.
    world: World | None = None
    secrets: list[Secret] = field(default_factory=list)  # In the DM's view alone.
    remarks: list[str] = field(default_factory=list)  # For the build's summary.

    @property
    def journal(self) -> list[Entry]:
        """The entries that have something to read."""
        return [entry for entry in self.entries if not entry.is_blank_form]
