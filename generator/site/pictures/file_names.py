"""What an attachment's name gives away: the name of a hidden page, or that it is the DM's version."""

import re
from functools import cached_property
from pathlib import PurePosixPath

from generator.problems import Problem, Where
from generator.reading.campaign import Campaign
from generator.reading.secrets.gate import public_name
from generator.reading.secrets.vocabulary import words_of

# Letters between digits, as in 4f8dm2c, were chosen by a machine.
_RANDOM_LETTERS = re.compile(r"(?<=\d)[^\W\d_]+(?=\d)")


def _phrases(name: str) -> set[str]:
    """Every run of whole words in a name, each run together, since how words are joined makes no difference."""
    words = words_of(name)
    return {"".join(words[start:end]) for end in range(len(words) + 1) for start in range(end)}


def _joined(name: str) -> str:
    return "".join(words_of(name))


class FileNames:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign

    @cached_property
    def _hidden_names(self) -> set[str]:
        names = map(_joined, self.campaign.glossary.hidden_names)
        # A hidden entry may be named by its date alone, which is no secret, and is in many photos' names.
        return {name for name in names if name and not name.isdigit()}

    @cached_property
    def _withheld_names(self) -> set[str]:
        """Of every page that the players lack, also without an article and with an s, as in "voles-lair"."""
        glossary = self.campaign.glossary
        names = set()
        for words in map(words_of, glossary.hidden_names | glossary.unpublished_names):
            has_article = len(words) > 1 and words[0] in glossary.labels.words.articles
            name = "".join(words[1:] if has_article else words)
            if name and not name.isdigit():
                names |= {name, f"{name}s"}
        return names

    def _stem(self, file: str) -> str:
        return public_name(PurePosixPath(file).stem, self.campaign.glossary.labels)

    def holds_hidden_name(self, file: str) -> bool:
        """Whether a file's name has the name of a hidden or unpublished page in it, as whole words."""
        return bool(self._withheld_names and self._withheld_names & _phrases(self._stem(file)))

    def hidden_name_warning(self, file: str, where: Where) -> Problem | None:
        """A warning for a public use of a file that is named exactly as a hidden page is."""
        if self.campaign.dm or _joined(self._stem(file)) not in self._hidden_names:
            return None
        name = PurePosixPath(file).name
        message = f'"{name}" is named after a hidden page. It is published without that name, but may show the secret'
        remedy = "Take it off this page or, if the players may see it, rename the file."
        return Problem("warning", where, message, remedy, "hidden name")

    def dms_version_warning(self, file: str) -> Problem | None:
        """A warning for a published file with a word for the DM in its name, unless `not_secret` has the name."""
        stem = self._stem(file)
        words_for_the_dm = self.campaign.glossary.labels.words.dm
        if self.campaign.dm or not words_for_the_dm & _phrases(_RANDOM_LETTERS.sub(" ", stem)):
            return None
        allowed = set(map(_joined, self.campaign.settings.not_secret))
        if _joined(stem) in allowed or _joined(PurePosixPath(file).name) in allowed:
            return None
        message = "this file is published, but its name suggests that it is the DM's version"
        remedy = f'Use the players\' version, rename it, or add "{stem}" to `not_secret` in campaign.yml.'
        return Problem("warning", Where(file, 0), message, remedy, "file name")
