"""Rolls on injury tables, and conditions with levels, in words."""

from datetime import date

from generator.rules.engine.facts import Fact
from generator.rules.engine.terms import Terms
from generator.rules.injuries import stacking
from generator.rules.tables import rolls
from generator.telling.wording import Tone, Words
from generator.words import sentence


def effects_text(effects: tuple[str, ...]) -> str:
    return "; ".join(effect.removesuffix(".") for effect in effects)


def _stacked(fact: stacking.Stacked) -> Words:
    if not fact.level:
        return Words(f"{fact.injury} is over", tone="good")
    change = f"It was at level {fact.before}." if fact.before not in (0, fact.level) else ""
    detail = " ".join(filter(None, (change, "No adventuring." if fact.benched else "")))
    tone: Tone = "good" if fact.level < fact.before else "bad"
    return Words(f"{fact.injury}: level {fact.level}", detail, tone, quoted=sentence(effects_text(fact.effects)))


def of_tables(fact: Fact, day: date, terms: Terms) -> Words | None:
    match fact:
        case rolls.RollCalled(table):
            return Words(detail=f"A roll on {table} is due.")
        case rolls.RowRolled(table, row, effect, is_mild):
            return Words(f"{table}: {row}", tone="plain" if is_mild else "bad", quoted=sentence(effect))
        case rolls.HitPointsSet(hp, max_hp):
            return Words(detail=f"Now at {hp} of {max_hp} hp.")
        case stacking.Stacked():
            return _stacked(fact)
    return None
