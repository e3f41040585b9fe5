"""From the core's happenings to the outcomes that pages, feeds and the terminal show."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from generator.language.locale import Locale
from generator.markup.syntax import without_links
from generator.problems import Where
from generator.rules.engine.facts import Fact, Happening
from generator.rules.engine.game import Game
from generator.telling import amendments, company, falling, injuries, money, rewards, tables
from generator.telling.rolls import ToldRoll, tell_roll, thrown_text
from generator.telling.wording import Tone, Words

WORDINGS = (
    company.of_company,
    money.of_money,
    falling.of_falling,
    injuries.of_injuries,
    rewards.of_rewards,
    tables.of_tables,
    amendments.of_amendments,
)


class Passage(NamedTuple):
    """One or more sentences of an outcome's detail."""

    text: str
    is_quoted: bool  # Whether it has the DM's own words, and not the rules' arithmetic.


class Outcome(NamedTuple):
    day: date
    where: Where | None  # None for what the calendar alone brought about.
    verb: str
    who: tuple[str, ...]
    title: str
    passages: tuple[Passage, ...]
    rolls: tuple[ToldRoll, ...]
    tone: Tone
    note: str  # With each link as its label.
    dm: str
    note_markdown: str = ""
    thrown: str = ""  # A sentence on the dice that the program threw, if it threw any.
    overruled_by: "Outcome | None" = None  # For a death, the ruling that struck it out.
    overrules: "Outcome | None" = None  # For that ruling, the death.

    @property
    def detail(self) -> str:
        return " ".join(passage.text for passage in self.passages)


def words_for(fact: Fact, day: date, locale: Locale) -> Words:
    for wording in WORDINGS:
        if words := wording(fact, day, locale):
            return words
    raise NotImplementedError(f"no wording for {type(fact).__name__}")


def tell(happening: Happening, locale: Locale) -> Outcome:
    day, where, verb, who, facts, rolls, note, dm, thrown = happening
    title = ""
    passages = []
    tone: Tone = "plain"
    for fact in facts:
        words = words_for(fact, day, locale)
        title = words.title or title
        tone = words.tone or tone
        if words.quoted:
            passages.append(Passage(words.quoted, is_quoted=True))
        if words.detail:
            passages.append(Passage(words.detail, is_quoted=False))
    told = tuple(tell_roll(rolled, locale) for rolled in rolls)
    shown = without_links(note)
    return Outcome(
        day, where, verb, who, title, tuple(passages), told, tone, shown, dm, note, thrown_text(thrown, locale)
    )


def tell_all(game: Game, locale: Locale, told: Sequence[Outcome] = ()) -> list[Outcome]:
    """`told` are the first few, if `tell` has been through them already."""
    outcomes = [*told, *(tell(happening, locale) for happening in game.happenings[len(told) :])]
    for death, ruling in game.overruled.items():
        died = outcomes[death]
        ruled = outcomes[ruling]
        outcomes[death] = died._replace(overruled_by=ruled)
        # The first is the death itself, and any other only gave its cause.
        outcomes[ruling] = ruled._replace(overrules=ruled.overrules or died)
    return outcomes
