"""campaign.yml."""

import re
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from functools import partial
from pathlib import Path
from typing import Annotated, Literal, NamedTuple
from urllib.parse import quote
from zoneinfo import ZoneInfo, available_timezones

from generator.language.typing_in import weekday_called
from generator.problems import Problem, Refusal, did_you_mean
from generator.public import BLANK, Public
from generator.reading.content.events import VERBS, fields_of_verb
from generator.reading.content.files import read_bytes
from generator.reading.content.maps import PAGE_NAME
from generator.reading.content.queries import NEVER_SHOWN
from generator.reading.fields.base import Parsed
from generator.reading.fields.money import Coinage
from generator.reading.fields.records import at_its_field, unknown_field
from generator.reading.fields.rule_settings import HOUSE_RULE
from generator.reading.fields.schema import CHANGES, fields_of, record_type
from generator.reading.headers import durations, nodes, values
from generator.reading.headers.dates import Order, read_time, time_after_date
from generator.reading.headers.frontmatter import decode
from generator.reading.headers.names import Glossary
from generator.reading.headers.nodes import Node, word
from generator.reading.headers.reader import Reader
from generator.reading.headers.world_dates import first_weekday
from generator.reading.secrets.labels import Labels, labels_for
from generator.rules.engine.clock import WEEK, Break, refuse_overlaps
from generator.rules.engine.feature import Preset
from generator.rules.engine.log import Check, Heading, Holds, Name, record
from generator.rules.engine.ruleset import Rules
from generator.rules.engine.terms import Coins, Terms
from generator.rules.engine.world import Calendar
from generator.rules.injuries.treatment import Recovery
from generator.words import WEEKDAYS, counted, full_date, weekday

SETTINGS_FILE = "content/campaign.yml"
MOST_SHOWN = 20
MOST_PHRASES = 500
LONGEST_PHRASE = 300


def _url(node: Node) -> str:
    typed = values.scalar(node)
    if not re.fullmatch(r"(?i)https?://[^\s/?#@<>\"]+(/[^?#]*)?", typed):
        raise node.refusal(f'"{typed}" is not a site\'s address', "Write it in full, as in https://example.org/fen/.")
    return quote(typed.rstrip("/"), safe=":/%~[]") + "/"


def _language(node: Node) -> str:
    typed = values.scalar(node).replace("_", "-")
    if not re.fullmatch(r"[A-Za-z]{2,3}(-[A-Za-z0-9]{2,8})*", typed):
        raise node.refusal(f'"{typed}" is not a language code', "Write one such as en, de or pt-BR.")
    return typed


def _timezone(node: Node) -> ZoneInfo:
    typed = values.scalar(node)
    try:
        return ZoneInfo(typed)
    except (KeyError, ValueError, OSError):
        zones = {word(zone): zone for zone in sorted(available_timezones())}
    if word(typed) in zones:
        return ZoneInfo(zones[word(typed)])
    remedy = did_you_mean(typed, zones.values(), "Write one such as Europe/London or America/Chicago.")
    raise node.refusal(f'there is no time zone "{typed}"', remedy)


def _weekday(node: Node) -> int:
    days = {name.lower(): n for n, name in enumerate(WEEKDAYS)}
    typed = word(values.scalar(node)).removesuffix("s")
    short = [n for name, n in days.items() if len(typed) >= 3 and name.startswith(typed)]
    return short[0] if short else values.choice(node, days)


class Weekday(Parsed[int]):
    def read(self, reader: Reader, node: Node) -> int:
        try:
            return super().read(reader, node)
        except Refusal:
            own = weekday_called(reader.name(node), reader.glossary.labels.language)
            if own is None:
                raise
            return own


def _time(node: Node) -> time:
    return read_time(values.scalar(node))


def _weeks(node: Node) -> int:
    typed = values.scalar(node).lower().removeprefix("every ")
    aliases = {"other week": "2 weeks", "fortnightly": "2 weeks", "weekly": "week"}
    days = int(typed) * WEEK if re.fullmatch("[0-9]{1,3}", typed) else 0
    with suppress(Refusal):
        days = days or durations.period(Node(aliases.get(typed, typed), node.line)).days
    if days % WEEK or not 1 <= days // WEEK <= 52:
        raise node.refusal(f'`{node.key}` can\'t be "{typed}"', "Write a number of weeks up to 52, as in 2 weeks.")
    return days // WEEK


def _folders(node: Node) -> tuple[str, ...]:
    folders = []
    for item in node.items:
        folder = values.scalar(item).replace("\\", "/").removeprefix("./").removeprefix("content/").strip("/")
        if any(part in ("", ".", "..") for part in folder.split("/")) or word(folder) in values.YES_NO:
            raise item.refusal(
                f'"{item.value}" is not a folder inside content/', "Write a list such as [Lore, Handouts]."
            )
        folders.append(folder)
    return tuple(folders)


def _phrases(node: Node) -> tuple[str, ...]:
    """A list of phrases as typed. They name secrets, so nothing is cut from them."""
    phrases = []
    for item in node.items:
        if item.flaw or not isinstance(item.value, str):
            raise item.refusal(f"`{node.key}` takes a list of texts", "Put quotes around each one that has a : or #.")
        if len(item.value) > LONGEST_PHRASE:
            raise item.refusal(f"this is longer than the limit of {LONGEST_PHRASE} characters", "Shorten it.")
        # One line with commas is a list to the DM. Taken whole, it would match nothing and hide nothing.
        typed = item.value.split(",") if item is node else [item.value]
        phrases += [" ".join(phrase.split()) for phrase in typed if phrase.strip()]
    if len(phrases) > MOST_PHRASES:
        raise node.refusal(f"`{node.key}` has {len(phrases):,} items", f"The limit is {MOST_PHRASES}.")
    return tuple(phrases)


def _paths(node: Node) -> tuple[str, ...]:
    paths = []
    for typed in _phrases(node):
        path = typed.replace("\\", "/").removeprefix("./").lstrip("/").removeprefix("content/").rstrip("/")
        if any(part in ("", ".", "..") for part in path.split("/")):
            raise node.refusal(f'"{typed}" is not a path inside content/', 'Write a list such as [Plots, "*.pdf"].')
        paths.append(path)
    return tuple(paths)


def _keys(node: Node) -> tuple[str, ...]:
    keys = tuple({word(key): key for key in _phrases(node)}.values())
    if private := [key for key in keys if word(key) in NEVER_SHOWN]:
        raise node.refusal(f"`{private[0]}` is never shown", "Take it out of `show`.")
    if len(keys) > MOST_SHOWN:
        raise node.refusal(f"`show` has {len(keys)} keys", f"The limit is {MOST_SHOWN}.")
    return keys


def _pages(node: Node) -> tuple[str, ...]:
    if len(node.items) > MOST_SHOWN:
        raise node.refusal(f"`{node.key}` has {len(node.items):,} items", f"The limit is {MOST_SHOWN}.")
    names = (
        _phrases(node) if isinstance(node.value, str) and "[[" not in node.value else map(PAGE_NAME.parse, node.items)
    )
    return tuple(filter(None, names))


class Verbatim(Parsed[tuple[str, ...]]):
    """A list that names secrets, so nothing is cut from it. It is never shown."""

    def read(self, reader: Reader, node: Node) -> tuple[str, ...]:
        return self.parse(node)


def _refuse_taken_skill_names(terms: Terms) -> None:
    """Each becomes a key of `recovery`, so it can't be a word that an event has already."""
    taken = {*VERBS, *fields_of_verb(Recovery.verb), *fields_of(Check)}
    for ours, name in terms.skill_names.items():
        key = terms.skill_key(ours)
        if key in taken - {ours} or not re.fullmatch(r"[^\W\d]{1,40}", key):
            remedy = "Use letters alone, and no word that is a verb, a field of `recovery` or another skill."
            raise Refusal(f'a skill can\'t be called "{name}"', remedy, field=("skill_names", ours))
        taken.add(key)


def _spell_weekday(day: int) -> str:
    return WEEKDAYS[day]


def _spell_time(hour: time) -> str:
    return f"{hour:%H:%M}"


LANGUAGE = Parsed(_language, "a language code", "pt-BR")
PHRASES = Verbatim(_phrases, "a list of words or phrases", "[Backstage]")


@record
class SkillNames:
    endurance: Name | None = None
    heal: Name | None = None
    nature: Name | None = None


@record
class Settings:
    title: Heading
    rules: Annotated[Preset, HOUSE_RULE]
    description: Public = BLANK
    url: Annotated[str, Parsed(_url, "the site's address", '"https://example.org/fen/"')] = ""
    language: Annotated[str, LANGUAGE] = "en"
    site_language: Annotated[str, LANGUAGE] = ""  # For the site's own words, if that is another.
    timezone: Annotated[ZoneInfo | None, Parsed(_timezone, "a time zone", "Europe/London")] = None
    as_of: date | None = None
    game_day: Annotated[int | None, Weekday(_weekday, "a weekday", "Sunday", _spell_weekday, words=WEEKDAYS)] = None
    game_time: Annotated[time | None, Parsed(_time, "a time of day", '"19:30"', _spell_time)] = None
    game_every: Annotated[int, Parsed(_weeks, "a number of weeks", "2 weeks", partial(counted, one="week"))] = 1
    game_from: date | None = None
    next_session: date | None = None
    next_session_time: Annotated[time | None, Holds.NOT_TYPED] = None  # Read from `next_session`.
    breaks: tuple[Break, ...] = ()
    odds: bool = True
    coins: Annotated[Coins | None, Coinage()] = None
    skill_names: SkillNames | None = None
    calendar: Calendar | None = None
    show: Annotated[tuple[str, ...], Verbatim(_keys, "a list of keys", "[race]")] = ()
    home: Annotated[str, PAGE_NAME] = ""
    menu: Annotated[tuple[str, ...], Parsed(_pages, "a list of pages or folders", "[notes]")] = ()
    publish: Annotated[tuple[str, ...], Parsed(_folders, "a list of folders", "[Lore]")] = ()
    unflagged: Literal["publish", "hide"] | None = None
    date_key: Annotated[str, Parsed(values.label, "a header's key", "played")] = "date"
    date_order: Order | None = None
    feed_id: Annotated[str, Parsed(values.label, "any text, which is not shown", "fen")] = ""
    secret_labels: Annotated[tuple[str, ...], PHRASES] = ()
    not_secret: Annotated[tuple[str, ...], PHRASES] = ()
    exclude: Annotated[tuple[str, ...], Verbatim(_paths, "a list of paths or globs", "[Plots]")] = ()
    never_publish: Annotated[tuple[str, ...], PHRASES] = ()

    def __post_init__(self) -> None:
        refuse_overlaps(self.breaks)
        _refuse_taken_skill_names(self.terms)
        if self.game_every > 1 and not self.game_from:
            remedy = "Add `game_from`, with the date of any game."
            raise Refusal("nothing says which weeks have a game", remedy, field=("game_every",))
        if self.game_from and self.game_day is None:
            self.game_day = self.game_from.weekday()
        if self.game_from and self.game_day is not None and self.game_from.weekday() != self.game_day:
            message = f"{full_date(self.game_from)} is a {weekday(self.game_from)}, not a {WEEKDAYS[self.game_day]}"
            raise Refusal(message, "Give the date of any regular game.", field=("game_from",))

    @property
    def terms(self) -> Terms:
        """What is not set here follows the rules with which the campaign began."""
        usual = self.rules.terms
        renamed = {ours: name for ours, name in vars(self.skill_names or SkillNames()).items() if name}
        return Terms(self.coins or usual.coins, {**usual.skill_names, **renamed})

    def today(self, grace: timedelta = timedelta()) -> date:
        """With `grace`, the small hours still count as the day before."""
        return self.as_of or (datetime.now(self.timezone) - grace).date()


def _labels(reader: Reader, settings: Node) -> Labels:
    """The secret labels. They are read first, since any text among the settings may hold one."""
    language = LANGUAGE.read(reader, node) if (node := settings.get("language")) else "en"
    secret, not_secret = (_phrases(settings.fields.get(key, Node([], 1))) for key in ("secret_labels", "not_secret"))
    return labels_for(language, secret, not_secret)


SETTINGS = [*fields_of(Settings), *fields_of(Rules)]


class Configuration(NamedTuple):
    settings: Settings
    rules: Rules
    header: Node


def _usual_rules(reader: Reader, settings: Node) -> Rules:
    """The defaults of the house rule that the settings name."""
    with suppress(Refusal):  # Reported when the settings are read.
        if named := settings.get("rules"):
            return HOUSE_RULE.read(reader.aside(), named).rules
    return Rules()


def read_settings(reader: Reader, root: Path) -> Configuration | None:
    """The reader's glossary learns the labels and the order of dates."""
    glossary = reader.glossary
    with reader.reporting():
        node = nodes.parse(decode(read_bytes(root / SETTINGS_FILE)))
        if not node.blank and not node.fields:
            raise node.refusal("the settings are not made of `key: value` lines", "Put a space after each colon.")
        for key, value in node.fields.items():
            if key not in SETTINGS:
                reader.report(unknown_field(value, SETTINGS, "setting"))
        if order := node.get("date_order"):
            glossary.date_order = values.choice(reader.gate.uncommented(order), {"dmy": "dmy", "mdy": "mdy"})
        with reader.reporting():
            glossary.labels = reader.gate.labels = _labels(reader, node)
        rules = None
        with reader.reporting():
            others = {key: value for key, value in node.fields.items() if key != "fall_table"}
            figures = CHANGES.read_figures(reader, Node(others, node.line))
            with at_its_field(node):
                rules = _usual_rules(reader, node).amended(figures)
        given: dict[str, time | None] = {"next_session_time": None}
        if moved := node.get("next_session"):
            with reader.reporting(moved.line):
                given = {"next_session_time": time_after_date(reader.name(moved), glossary.labels.language)}
        settings = record_type(Settings).fill(reader, node, node.fields, given, strict=False)
        glossary.date_key = word(settings.date_key)
        glossary.shown_keys = settings.show
        glossary.terms = settings.terms
        if settings.calendar and settings.calendar.known_day:
            with reader.reporting(node.fields["calendar"].fields["known_day"].line):
                settings.calendar.first_weekday = first_weekday(settings.calendar)
        return Configuration(settings, rules, node) if rules else None
    return None


def with_fall_table(configuration: Configuration, reader: Reader) -> Rules:
    """That setting names a table, so it is read after the catalogue."""
    if node := configuration.header.get("fall_table"):
        return configuration.rules.amended(CHANGES.read_figures(reader, Node({"fall_table": node}, node.line)))
    return configuration.rules


def spelled_in_settings(header: Node, glossary: Glossary) -> list[Problem]:
    """The settings are read before anything is known to be hidden, so this reads them once more for hidden names."""
    reader = Reader(SETTINGS_FILE, glossary)
    with reader.reporting():
        record_type(Settings).fill(reader, header, header.fields, {}, strict=False)
    return reader.problems
