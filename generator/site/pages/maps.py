"""Maps, with only the pins that lead somewhere public."""

import math
from collections import Counter, defaultdict
from typing import NamedTuple

from generator.reading.content.page import Page
from generator.reports.briefing import Briefing
from generator.rules.dice.difficulty import Safety
from generator.site.links.media import Picture
from generator.site.links.resolver import Links
from generator.site.pages.plans import NavLink
from generator.site.pictures.attachments import ON_A_MAP

SAME_SPOT = 2  # Percent. On a phone, a pin that is this near to another covers its number.
PINS_IN_A_ROW = 4


class PlacedPin(NamedTuple):
    label: str
    page: Page | None
    x: float
    y: float
    safety: Safety | None
    here: list[str]  # Who was last placed there.
    is_secret: bool  # It is in the DM's view alone.
    shift: tuple[int, int] = (0, 0)  # In pins' widths, across and down, to clear the others at its spot.


class DrawnMap(NamedTuple):
    picture: Picture
    pins: list[PlacedPin]


def _side_by_side(pins: list[PlacedPin]) -> list[PlacedPin]:
    """Pins at one spot are set in rows, which run towards the middle of the map."""
    spots: list[PlacedPin] = []
    crowds: Counter[int] = Counter()
    placed = []
    for pin in pins:
        near = (i for i, spot in enumerate(spots) if math.dist((pin.x, pin.y), (spot.x, spot.y)) <= SAME_SPOT)
        index = next(near, len(spots))
        if index == len(spots):
            spots.append(pin)
        spot = spots[index]
        down, across = divmod(crowds[index], PINS_IN_A_ROW)
        crowds[index] += 1
        shift = (across if spot.x <= 50 else -across, down if spot.y <= 50 else -down)
        placed.append(pin._replace(x=spot.x, y=spot.y, shift=shift))
    return placed


class Maps:
    def __init__(self, briefing: Briefing, links: Links) -> None:
        self.drawn: dict[Page, DrawnMap] = {}
        self.showing: defaultdict[Page, list[NavLink]] = defaultdict(list)  # The maps that have a pin to a page.
        here = defaultdict(list)
        for standing in briefing.active:
            if standing.character.place:
                here[standing.character.place.file].append(standing.name)
        for page in briefing.campaign.pages:
            if not (page.map and (picture := links.picture(page, page.map.picture, ON_A_MAP))):
                continue
            pins = []
            for place, x, y, is_secret in page.map.pins:
                if not place.target:
                    pins.append(PlacedPin(place.label, None, x, y, None, [], is_secret))
                elif target := links.pinned(page, place):
                    safety = briefing.chronicle.game.safety.get(target.file, target.safety)
                    label = place.label or target.title
                    is_hidden = is_secret or bool(target.secret)
                    pins.append(PlacedPin(label, target, x, y, safety, here[target.file], is_hidden))
                    self.showing[target].append(NavLink(page.title, page.address))
            # The secret ones come last, so that a pin has the same number for the DM as for the players.
            pins.sort(key=lambda pin: pin.is_secret)
            self.drawn[page] = DrawnMap(picture, _side_by_side(pins))
