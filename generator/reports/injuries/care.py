"""A plan of care in words: who tends a patient, and who aids."""

from generator.language.locale import Locale
from generator.rules.dice.difficulty import DC
from generator.rules.engine.log import Place
from generator.rules.injuries.checks import SKILLS, Care
from generator.telling.places import at_place
from generator.words import upper_first


def dc_at_text(dc: DC, where: str, locale: Locale) -> str:
    return locale.say("DC %(dc)s %(where)s", dc=dc.value, where=where)


def plan_name(care: Care, locale: Locale) -> str:
    roles = [
        f"{name} ({locale.skill(skill)})" for name, skill in ((care.heal, "heal"), (care.nature, "nature")) if name
    ]
    return locale.listed(roles) or locale.say("Nobody")


def aid_text(care: Care, locale: Locale) -> str:
    teams = []
    for skill in SKILLS:
        if names := locale.listed(aider.name for aider in care.aid if aider.check == skill):
            teams.append(locale.say("%(skill)s aided by %(names)s", skill=locale.skill(skill), names=names))
    return "; ".join(teams)


def tending(care: Care, locale: Locale) -> str:
    rollers = locale.listed(dict.fromkeys(filter(None, (care.heal, care.nature))))
    aiders = locale.listed(dict.fromkeys(aider.name for aider in care.aid))
    if rollers and aiders:
        return locale.say("tended by %(names)s, with aid", names=rollers)
    if rollers:
        return locale.say("tended by %(names)s", names=rollers)
    return locale.say("aided by %(names)s", names=aiders) if aiders else locale.say("untended")


def care_text(dc: DC, place: Place, care: Care, locale: Locale) -> str:
    tended = upper_first(tending(care._replace(aid=()), locale))
    return f"{dc_at_text(dc, at_place(place, locale), locale)}. {tended}. {aid_text(care, locale)}".rstrip()
