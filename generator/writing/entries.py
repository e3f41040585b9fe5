"""Which entry is today's, and the opening lines of a new one."""

from datetime import timedelta
from pathlib import Path
from typing import NamedTuple

from generator.markup.syntax import folded, slug
from generator.problems import Refusal, did_you_mean
from generator.reading.content.addresses import natural
from generator.reading.content.dating import Dated, says_replay
from generator.reading.content.journal import Journal
from generator.reading.headers.flow import as_yaml
from generator.reading.headers.nodes import Node
from generator.reading.secrets.gate import Gate, Wording
from generator.reading.secrets.labels import Labels
from generator.reports.owed import quoted
from generator.reports.schedule import GameDays
from generator.words import full_date

SMALL_HOURS = timedelta(hours=5)  # A session that runs past midnight belongs to the evening before.


class Choice(NamedTuple):
    file: str
    effect: str  # What logging into it would publish, as the rest of a sentence.
    command: str = ""  # The same, where a command line needs other words.


class WhichEntry(Refusal):
    def __init__(self, choices: list[Choice]) -> None:
        lines = (f"--entry {quoted(choice.file)} {choice.command or choice.effect}" for choice in choices)
        super().__init__("one of today's entries is hidden, so say which is meant", "\n  ".join(lines))
        self.choices = choices


def folder_named(root: Path, name: str) -> str:
    """A folder of content/, in the letter case that the campaign has it in."""
    found = (path.name for path in sorted((root / "content").iterdir()) if folded(path.name) == name)
    return f"content/{next(found, name)}"


def new_file(root: Path, journal: Journal, title: str) -> str:
    name = f"{journal.today}-{slug(title)[:60].strip('-')}".strip("-")
    return f"{folder_named(root, 'sessions')}/{name}.md"


def may_be_numbered(journal: Journal, file: str) -> bool:
    """Whether a new entry with a `session` would replay after today's events. Raises Refusal if it can't either way.

    A day's entries with no number replay last, by name.
    """
    later = [entry for entry in journal.dated if entry.day == journal.today and entry.replayed and not entry.session]
    if later and natural(later[-1].source.file_name) > natural(Path(file).stem):
        raise Refusal(
            f"{later[-1].source.file} has today's date and no `session`, so it would replay after the new entry",
            "Add the rolls to that file, or give it a session number.",
        )
    return not later


def opening_lines(journal: Journal, title: str, *, numbered: bool, with_hint: bool) -> list[str]:
    """The keys that say what a new entry is. Only a game day's has a session number."""
    settings = journal.settings
    is_a_game = GameDays(settings, journal.clock).is_game_day(journal.today)
    usual = f"Session {journal.next_session}" if is_a_game else f"Note of {full_date(journal.today)}"
    lines = [f"title: {as_yaml(title or usual)}", f"{as_yaml(settings.date_key)}: {journal.today}"]
    session = f"session: {journal.next_session}"
    if numbered and is_a_game:
        lines.append(session)
    elif numbered and with_hint:
        lines.append(f"# {session}   # today is no game day, so take off the first # only if this was a game")
    if settings.unflagged == "hide":
        lines.append("publish: yes")
    return lines


def entry_text(header: list[str]) -> bytes:
    return "\n".join(["---", *header, "---", "", ""]).encode()


def entry_to_log_in(root: Path, journal: Journal, named: Path | None) -> tuple[str, Dated | None]:
    """The file for `log`, and its entry unless it has yet to be made. Raises Refusal rather than guess at a secret."""
    todays = [entry for entry in journal.dated if entry.day == journal.today]
    hidden = [entry for entry in todays if entry.source.hidden]
    fresh = new_file(root, journal, "")
    if hidden or (root / fresh).exists():
        fresh = new_file(root, journal, "rolls")
    if named:
        paths = [(folder / named).resolve() for folder in (Path(), root, root / "content", (root / fresh).parent)]
        for entry in journal.dated:
            if entry.source.file.endswith(named.name) and (root / entry.source.file).resolve() in paths:
                return entry.source.file, entry
        if (root / fresh).resolve() not in paths:
            names = [Path(entry.source.file).name for entry in journal.dated]
            raise Refusal(f"{named} is no entry", did_you_mean(named.name, names, "Name a file in content/sessions/."))
    elif hidden:
        choices = [_choice(entry) for entry in todays]
        if len(hidden) == len(todays):
            choices.append(Choice(fresh, "starts an entry, and publishes these events in it."))
        raise WhichEntry(choices)
    elif todays:
        return todays[-1].source.file, todays[-1]
    if (root / fresh).exists():
        raise Refusal(f"{fresh} is already there, and is not today's entry", "Name the entry with --entry.")
    return fresh, None


def _choice(entry: Dated) -> Choice:
    file = entry.source.file
    if not entry.source.hidden:
        return Choice(file, "publishes these events, with that entry's story.")
    if says_replay(entry.source.header):
        return Choice(file, "publishes these events, and its story stays hidden.")
    effect = "first, which publishes all its events, but not its story."
    return Choice(file, f"needs its events to be made to count {effect}", f"needs `log entry replay=yes` {effect}")


def public_title(title: str, labels: Labels) -> str:
    """A file's name becomes its page's address, so it is made of only what the players may read."""
    try:
        return Gate(labels).text(Node(title, 0), Wording.TITLE)
    except Refusal as refusal:
        remedy = "A title's secret needs its closer, as in any text. If this is no secret, reword the title."
        raise Refusal(f"in the title, {refusal.message}", remedy) from None
