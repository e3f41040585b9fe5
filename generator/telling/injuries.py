"""Injuries and their recovery in words."""

from datetime import date

from generator.rules.dice.rolls import Result
from generator.rules.engine.clock import WEEK
from generator.rules.engine.facts import Fact
from generator.rules.engine.log import Lasts, Period, RolledLasts
from generator.rules.engine.terms import Terms
from generator.rules.injuries import challenge, condition, staged, track, treatment, two_step, waiting
from generator.rules.injuries.tally import Tally
from generator.telling.company import at_place
from generator.telling.rolls import RESULTS, dc_text, tone_of
from generator.telling.wording import Words
from generator.words import UNKNOWN_DAY, counted, near_date, sentence, upper_first


def severity_text(result: str) -> str:
    return RESULTS[Result(result)][0].capitalize()


def tally_text(tally: Tally) -> str:
    return f"{tally.successes} of {tally.needed} successes, {tally.failures} of {tally.fatal} failures"


def terms_text(needed: int, fatal: int) -> str:
    return f"{counted(needed, 'success', 'successes')} before {counted(fatal, 'failure')}"


def days_text(days: int) -> str:
    return counted(days, "day") if days % WEEK else counted(days // WEEK, "week")


def period_text(every: Period) -> str:
    if every.days:
        return {1: "every day", WEEK: "every week"}.get(every.days, f"every {days_text(every.days)}")
    if every.short_rests:
        return "at every rest, short or extended"
    return "at every extended rest" if every.rests == 1 else f"at intervals of {every.rests} extended rests"


def deadline_text(until: date | None, today: date) -> str:
    """For a condition that kills. With no day, it lasts for an encounter."""
    if until == UNKNOWN_DAY:
        return "dies some time after the break unless cured"
    return f"dies on {near_date(until, today)} unless cured" if until else "dies when the fight ends unless cured"


def lasts_text(lasts: Lasts | RolledLasts) -> str:
    if isinstance(lasts, RolledLasts):
        return f"for {lasts}"
    if lasts.encounter:
        return "until the fight ends"
    if lasts.days:
        return f"for {days_text(lasts.days)}"
    if lasts.rests:
        return f"for {counted(lasts.rests, 'extended rest')}"
    return "for ever" if lasts.forever else "until cured"


def _stage(stage: staged.Stage) -> str:
    return f"{stage.name} ({stage.effect})" if stage.effect else stage.name


def _staged(fact: staged.Staged) -> str:
    if not fact.stage:
        return "healed."
    return f"{'now' if fact.moved else 'still'} {_stage(fact.stage)}."


def _tallied(fact: challenge.Tallied, day: date) -> Words:
    tally = f"Now {tally_text(fact.tally)}" if fact.by_decree else tally_text(fact.tally)
    if fact.tally.lost:
        return Words(detail=f"{tally}: dead.", tone="bad")
    if fact.fit_on == day:
        return Words(detail=f"{tally}: fit again.", tone="good")
    if fact.fit_on:
        return Words(detail=f"{tally}: out of danger, and fit on {near_date(fact.fit_on, day)}.", tone="good")
    return Words(detail=f"{tally}.")


def _round(fact: challenge.RoundRolled) -> Words:
    dc = fact.dc
    reason = f"{dc.difficulty.value} at level {dc.level}" if dc.difficulty else "the DM's own"
    title = f"Week {fact.week} {at_place(fact.place)}" if fact.place else f"Week {fact.week} of recovery"
    return Words(title, f"{dc_text(dc)} is {reason}.")


def of_injuries(fact: Fact, day: date, terms: Terms) -> Words | None:
    match fact:
        case treatment.Ruled(why):
            return Words("The DM's ruling", quoted=sentence(why))
        case treatment.RitualPerformed(name, by):
            return Words(f"Ritual: {name}", quoted=f"Performed by {by}." if by else "")
        case treatment.Overruled(died):
            return Words(detail=f"This strikes out the death of {near_date(died, day)}.", tone="good")
        case treatment.CountedAbove():
            return Words("Part of the same round", "It is counted above, where the checks stand in their order.")
        case waiting.AidWaits(skill):
            name = terms.skill(skill)
            return Words(f"Aid for {name}", f"It waits for the {name} check, and will count then.")
        case treatment.NotNeeded(is_dead):
            return Words("Not needed", "Already dead." if is_dead else "Nothing was left to roll for.")
        case challenge.Suffered(result):
            return Words(severity_text(result), tone=tone_of(Result(result)))
        case challenge.ChallengeBegan(tally, first_due, replaces):
            opening = "This replaces the earlier injury. " if replaces else ""
            takes = terms_text(tally.needed, tally.fatal)
            return Words(detail=f"{opening}Recovery takes {takes}. Week 1 is due on {near_date(first_due, day)}.")
        case challenge.EarlierStands(tally):
            return Words(detail=f"The earlier injury stands, and its recovery goes on: {tally_text(tally)}.")
        case challenge.EarlierGone():
            return Words(detail="This replaces the earlier injury, and leaves none.")
        case challenge.RoundRolled():
            return _round(fact)
        case challenge.Regraded(severity):
            return Words(detail=f"Now {severity_text(severity).lower()}.")
        case challenge.Tallied():
            return _tallied(fact, day)
        case challenge.AlreadyWon():
            return Words("Recovery already won")
        case challenge.FitAgain():
            return Words("Fit again", tone="good")
        case challenge.Cured():
            return Words(detail="Cured.", tone="good")
        case staged.Checked(injury, result):
            return Words(f"Recovery from {injury}", tone=tone_of(result))
        case staged.Staged():
            return Words(detail=upper_first(_staged(fact)))
        case staged.Decreed(injury, steps, reached):
            return Words(detail=f"{injury}: {_staged(reached)}", tone="good" if steps > 0 else "bad")
        case staged.Lapsed(injury, checks, since):
            return Words(f"{injury}: lapsed", f"{counted(checks, 'check')} from {near_date(since, day)} went unrolled.")
        case track.WoundTaken(injury, None, stage):
            return Words(f"Afflicted: {injury}", f"It starts at {_stage(stage)}.", "bad")
        case track.WoundTaken(injury, severity, stage):
            return Words(f"Wounded: {injury}", f"A {severity} wound, which starts at {_stage(stage)}.", "bad")
        case track.FirstAidGiven(injury, result):
            return Words(f"First aid for {injury}", tone=tone_of(result))
        case track.BonusEarned(bonus):
            return Words(detail=f"+{bonus} to the next recovery check." if bonus else "")
        case track.Strained(injury, result):
            return Words(f"Strain on {injury}", tone=tone_of(result))
        case track.Retimed(injury, every):
            return Words(detail=f"From now on, {injury} has a check {period_text(every)}.")
        case two_step.PairTaken(injury, severity, effect):
            penalty = sentence(f"Penalty: {effect}") if effect else ""
            return Words(f"{severity.capitalize()} injury: {injury}", tone="bad", quoted=penalty)
        case condition.Afflicted(injury, effect, _, None, benched, True, False):
            detail = f"{'No adventuring. ' if benched else ''}Dies at the end of this session unless cured."
            return Words(f"Afflicted: {injury}", detail, "bad", quoted=sentence(effect))
        case condition.Afflicted(injury, effect, _, until, benched, True):
            detail = f"{'No adventuring. ' if benched else ''}{upper_first(deadline_text(until, day))}."
            return Words(f"Afflicted: {injury}", detail, "bad", quoted=sentence(effect))
        case condition.Afflicted(injury, effect, lasts, until, benched):
            ends = f", until {near_date(until, day)}" if until else ""
            title = f"{'Scarred' if lasts.forever else 'Afflicted'}: {injury}"
            bench = "No adventuring. " if benched else ""
            return Words(title, f"{bench}It lasts {lasts_text(lasts)}{ends}.", "bad", quoted=sentence(effect))
        case condition.WoreOff(injury):
            return Words(f"{injury} is over", tone="good")
        case condition.Lifted(injury):
            return Words(detail=f"{injury}: cured.", tone="good")
    return None
