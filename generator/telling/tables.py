"""Rolls on injury tables, and conditions with levels, in words."""

from datetime import date

from generator.language.locale import Locale
from generator.rules.engine.facts import Fact
from generator.rules.engine.log import OPEN_END, Band
from generator.rules.injuries import stacking
from generator.rules.tables import rolls
from generator.telling.wording import Tone, Words, sentences
from generator.words import minus, sentence


def effects_text(effects: tuple[str, ...]) -> str:
    return "; ".join(effect.removesuffix(".") for effect in effects)


def band_text(band: Band, locale: Locale) -> str:
    if band.first == -OPEN_END:
        return locale.say("%(total)s or less", total=minus(band.last))
    if band.last == OPEN_END:
        return locale.say("%(total)s or more", total=minus(band.first))
    if band.first < min(band.last, 0):
        return locale.say("%(low)s to %(high)s", low=minus(band.first), high=minus(band.last))
    return str(band)


def level_text(injury: str, level: int, locale: Locale) -> str:
    # Translators: Of a condition such as exhaustion.
    return locale.say("%(injury)s: level %(level)s", injury=injury, level=level)


def _stacked(fact: stacking.Stacked, locale: Locale) -> Words:
    if not fact.level:
        return Words(locale.say("%(injury)s is over", injury=fact.injury), tone="good")
    change = locale.say("It was at level %(level)s.", level=fact.before) if fact.before not in (0, fact.level) else ""
    detail = sentences(change, locale.say("No adventuring.") if fact.benched else "")
    tone: Tone = "good" if fact.level < fact.before else "bad"
    return Words(level_text(fact.injury, fact.level, locale), detail, tone, quoted=sentence(effects_text(fact.effects)))


def of_tables(fact: Fact, day: date, locale: Locale) -> Words | None:
    match fact:
        case rolls.RollCalled(table):
            return Words(detail=locale.say("A roll on %(table)s is due.", table=table))
        case rolls.RowRolled(table, row, effect, is_mild):
            return Words(locale.labelled(table, row), tone="plain" if is_mild else "bad", quoted=sentence(effect))
        case rolls.HitPointsSet(hp, max_hp):
            return Words(detail=locale.say("Now at %(hp)s of %(most)s hp.", hp=hp, most=max_hp))
        case stacking.Stacked():
            return _stacked(fact, locale)
    return None
