"""The variables that every template has. docs/site.md promises these names."""

from typing import NamedTuple

from generator.reports.world import WorldDates
from generator.rules.dice.aid import MOST_HELPERS
from generator.rules.engine.ruleset import Rules
from generator.rules.tables.rolls import InjuryTables
from generator.site.pages.histories import LATEST, history_address
from generator.site.pages.layout import Layout
from generator.telling.presets import ABOUT
from generator.words import UNKNOWN_DAY


class System(NamedTuple):
    """The rules in force, as templates know them."""

    name: str
    title: str
    options: Rules
    rests_heal: bool


def shared_variables(layout: Layout) -> dict[str, object]:
    briefing = layout.briefing
    campaign = layout.campaign
    game = layout.chronicle.game
    title = layout.locale.say(ABOUT[game.preset.name].title)
    return {
        "settings": campaign.settings,
        "today": campaign.today,
        "dm": campaign.dm,
        "system": System(game.preset.name, title, game.rules, game.falling.rests_heal),
        "house": layout.house_rules,
        "tables": game.feature(InjuryTables).tables,
        "most_helpers": MOST_HELPERS,
        "game": briefing.accounts,
        "roster": briefing.roster,
        "briefing": briefing,
        "schedule": briefing.schedule,
        "unknown_day": UNKNOWN_DAY,
        "people": layout.people,
        "pages": layout.by_file,
        "pictures": layout.pictures,
        "portraits": {page: picture.src for page, picture in layout.pictures.items()},
        "previews": layout.previews,
        "summaries": layout.summaries,
        "storyless": layout.storyless,
        "menu": layout.navigation.header,
        "more": layout.navigation.more,
        "world": WorldDates(campaign),
        "facts": layout.facts,
        "note_of": layout.notes,
        "history_address": history_address,
        "latest_events": LATEST,
        "maps": layout.maps,
        "outline": layout.outline,
        "page_named": layout.page_named,
    }
