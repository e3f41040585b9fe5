"""Places, and the three degrees of safety, in words."""

from generator.language.catalogue import phrase
from generator.language.locale import Locale
from generator.rules.dice.difficulty import Safety
from generator.rules.engine.log import Place

_TITLES = {
    Safety.UNSAFE: phrase("Unsafe"),
    Safety.CAMP: phrase("Camp"),
    # Translators: In 4th edition, a town or other haven in a dark world.
    Safety.POINT_OF_LIGHT: phrase("Point of light"),
}
_WHERE = {
    # Translators: Each of these is the %(where)s of other phrases, as in "DC 10 in a camp".
    Safety.UNSAFE: phrase("somewhere unsafe"),
    Safety.CAMP: phrase("in a camp"),
    Safety.POINT_OF_LIGHT: phrase("at a point of light"),
}


def safety_title(safety: Safety, locale: Locale) -> str:
    return locale.say(_TITLES[safety])


def nameless(place: Place) -> Safety | None:
    """The safety of a place that is known only by that."""
    return None if place.file else place.safety


def at_place(place: Place, locale: Locale) -> str:
    if safety := nameless(place):
        return at_safety(safety, locale)
    # Translators: The %(where)s of other phrases. The place's name can't be declined.
    return locale.say("at %(place)s", place=place.name)


def at_safety(safety: Safety, locale: Locale) -> str:
    return locale.say(_WHERE[safety])
