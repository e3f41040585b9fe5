"""Injuries and their recovery in words."""

from datetime import date

from generator.language.catalogue import agreeing, phrase, phrase_as
from generator.language.locale import Locale
from generator.rules.dice.rolls import Result
from generator.rules.engine.facts import Fact
from generator.rules.injuries import challenge, condition, staged, track, treatment, two_step, waiting
from generator.rules.injuries.tally import Tally
from generator.telling.durations import deadline_text, lasts_text, period_text
from generator.telling.places import at_place
from generator.telling.rolls import dc_text, difficulty_text, result_text, tone_of
from generator.telling.wording import Words, sentences
from generator.words import sentence, upper_first

_GRADES = {
    # Translators: Three degrees of wound, the mildest first.
    "moderate": phrase_as("grade", "Moderate"),
    "significant": phrase_as("grade", "Significant"),
    "severe": phrase_as("grade", "Severe"),
    # Translators: Two degrees of injury, under another house rule.
    "minor": phrase_as("grade", "Minor"),
    "major": phrase_as("grade", "Major"),
}
_WOUNDS = {
    None: phrase("It starts at %(stage)s."),
    "moderate": phrase("A moderate wound, which starts at %(stage)s."),
    "significant": phrase("A significant wound, which starts at %(stage)s."),
    "severe": phrase("A severe wound, which starts at %(stage)s."),
}
_PAIRS = {"minor": phrase("Minor injury: %(injury)s"), "major": phrase("Major injury: %(injury)s")}


def severity_text(result: str, locale: Locale) -> str:
    return upper_first(result_text(Result(result), locale))


def grade_text(severity: str, locale: Locale) -> str:
    return locale.say_as(*_GRADES[severity])


def start_text(stage: str, severity: str | None, locale: Locale) -> str:
    """A sentence on a track's first stage."""
    return locale.say(_WOUNDS[severity], stage=stage)


def successes_text(successes: int, needed: int, locale: Locale) -> str:
    # Translators: Here and for failures, the form goes by %(most)s.
    forms = agreeing("%(successes)s of %(most)s successes")
    return locale.plural(*forms, needed, successes=successes, most=needed)


def failures_text(failures: int, fatal: int, locale: Locale) -> str:
    forms = agreeing("%(failures)s of %(most)s failures")
    return locale.plural(*forms, fatal, failures=failures, most=fatal)


def tally_figures_text(successes: int, needed: int, failures: int, fatal: int, locale: Locale) -> str:
    return f"{successes_text(successes, needed, locale)}, {failures_text(failures, fatal, locale)}"


def tally_text(tally: Tally, locale: Locale) -> str:
    return tally_figures_text(tally.successes, tally.needed, tally.failures, tally.fatal, locale)


def terms_text(needed: int, fatal: int, locale: Locale) -> str:
    successes = locale.plural("%(num)s success", "%(num)s successes", needed)
    failures = locale.plural("%(num)s failure", "%(num)s failures", fatal)
    # Translators: As in "6 successes before 3 failures".
    return locale.say("%(successes)s before %(failures)s", successes=successes, failures=failures)


def _stage(stage: staged.Stage) -> str:
    return f"{stage.name} ({stage.effect})" if stage.effect else stage.name


def _staged(fact: staged.Staged, locale: Locale) -> str:
    if not fact.stage:
        # Translators: Said of an injury.
        return locale.say("healed.")
    if fact.moved:
        return locale.say("now %(stage)s.", stage=_stage(fact.stage))
    return locale.say("still %(stage)s.", stage=_stage(fact.stage))


def _tallied(fact: challenge.Tallied, day: date, locale: Locale) -> Words:
    say = locale.say
    tally = tally_text(fact.tally, locale)
    if fact.by_decree:
        # Translators: A tally is such as "2 of 6 successes, 1 of 3 failures".
        tally = say("Now %(tally)s", tally=tally)
    if fact.tally.lost:
        return Words(detail=say("%(tally)s: dead.", tally=tally), tone="bad")
    if fact.fit_on == day:
        return Words(detail=say("%(tally)s: fit again.", tally=tally), tone="good")
    if fact.fit_on:
        fit_on = locale.near_date(fact.fit_on, day)
        return Words(
            detail=say("%(tally)s: out of danger, and fit on %(date)s.", tally=tally, date=fit_on), tone="good"
        )
    return Words(detail=sentence(tally))


def _round(fact: challenge.RoundRolled, locale: Locale) -> Words:
    say = locale.say
    title = say("Week %(week)s of recovery", week=fact.week)
    if fact.place:
        title = say("Week %(week)s %(where)s", week=fact.week, where=at_place(fact.place, locale))
    dc = dc_text(fact.dc, locale)
    if not fact.dc.difficulty:
        return Words(title, say("%(dc)s is the DM's own.", dc=dc))
    difficulty = difficulty_text(fact.dc.difficulty, locale)
    return Words(
        title, say("%(dc)s is %(difficulty)s at level %(level)s.", dc=dc, difficulty=difficulty, level=fact.dc.level)
    )


def _began(fact: challenge.ChallengeBegan, day: date, locale: Locale) -> str:
    return sentences(
        locale.say("This replaces the earlier injury.") if fact.replaces else "",
        locale.say("Recovery takes %(terms)s.", terms=terms_text(fact.tally.needed, fact.tally.fatal, locale)),
        locale.say("Week 1 is due on %(date)s.", date=locale.near_date(fact.first_due, day)),
    )


def _lapsed(fact: staged.Lapsed, day: date, locale: Locale) -> Words:
    detail = locale.plural(
        "%(num)s check from %(date)s went unrolled.",
        "%(num)s checks from %(date)s went unrolled.",
        fact.checks,
        date=locale.near_date(fact.since, day),
    )
    return Words(locale.say("%(injury)s: lapsed", injury=fact.injury), detail)


def _afflicted(fact: condition.Afflicted, day: date, locale: Locale) -> Words:
    say = locale.say
    lasts = lasts_text(fact.lasts, locale)
    if fact.is_fatal and not (fact.until or fact.is_in_a_fight):
        end = say("Dies at the end of this session unless cured.")
    elif fact.is_fatal:
        end = sentence(upper_first(deadline_text(fact.until, day, locale)))
    elif fact.until:
        end = say("It lasts %(time)s, until %(date)s.", time=lasts, date=locale.near_date(fact.until, day))
    else:
        end = say("It lasts %(time)s.", time=lasts)
    title = say("Afflicted: %(injury)s", injury=fact.injury)
    if fact.lasts.forever:
        title = say("Scarred: %(injury)s", injury=fact.injury)
    return Words(title, sentences(say("No adventuring.") if fact.benched else "", end), "bad", sentence(fact.effect))


def of_injuries(fact: Fact, day: date, locale: Locale) -> Words | None:
    say = locale.say
    match fact:
        case treatment.Ruled(why):
            return Words(say("The DM's ruling"), quoted=sentence(why))
        case treatment.RitualPerformed(name, by):
            return Words(
                say("Ritual: %(name)s", name=name), quoted=say("Performed by %(name)s.", name=by) if by else ""
            )
        case treatment.Overruled(died):
            detail = say("This strikes out the death of %(date)s.", date=locale.near_date(died, day))
            return Words(detail=detail, tone="good")
        case treatment.CountedAbove():
            # Translators: A round is one week's checks.
            title = say("Part of the same round")
            return Words(title, say("It is counted above, where the checks stand in their order."))
        case waiting.AidWaits(skill):
            name = locale.skill(skill)
            detail = say("It waits for the %(skill)s check, and will count then.", skill=name)
            return Words(say("Aid for %(skill)s", skill=name), detail)
        case treatment.NotNeeded(is_dead):
            return Words(say("Not needed"), say("Already dead.") if is_dead else say("Nothing was left to roll for."))
        case challenge.Suffered(result):
            return Words(severity_text(result, locale), tone=tone_of(Result(result)))
        case challenge.ChallengeBegan():
            return Words(detail=_began(fact, day, locale))
        case challenge.EarlierStands(tally):
            figures = tally_text(tally, locale)
            return Words(detail=say("The earlier injury stands, and its recovery goes on: %(tally)s.", tally=figures))
        case challenge.EarlierGone():
            return Words(detail=say("This replaces the earlier injury, and leaves none."))
        case challenge.RoundRolled():
            return _round(fact, locale)
        case challenge.Regraded(severity):
            # Translators: As in "Now seriously wounded."
            return Words(detail=say("Now %(severity)s.", severity=result_text(Result(severity), locale)))
        case challenge.Tallied():
            return _tallied(fact, day, locale)
        case challenge.AlreadyWon():
            return Words(say("Recovery already won"))
        case challenge.FitAgain():
            return Words(say("Fit again"), tone="good")
        case challenge.Cured():
            return Words(detail=say("Cured."), tone="good")
        case staged.Checked(injury, result):
            return Words(say("Recovery from %(injury)s", injury=injury), tone=tone_of(result))
        case staged.Staged():
            return Words(detail=upper_first(_staged(fact, locale)))
        case staged.Decreed(injury, steps, reached):
            return Words(detail=locale.labelled(injury, _staged(reached, locale)), tone="good" if steps > 0 else "bad")
        case staged.Lapsed():
            return _lapsed(fact, day, locale)
        case track.WoundTaken(injury, None, stage):
            return Words(say("Afflicted: %(injury)s", injury=injury), start_text(_stage(stage), None, locale), "bad")
        case track.WoundTaken(injury, severity, stage):
            return Words(say("Wounded: %(injury)s", injury=injury), start_text(_stage(stage), severity, locale), "bad")
        case track.FirstAidGiven(injury, result):
            return Words(say("First aid for %(injury)s", injury=injury), tone=tone_of(result))
        case track.BonusEarned(bonus):
            return Words(detail=say("+%(bonus)s to the next recovery check.", bonus=bonus) if bonus else "")
        case track.Strained(injury, result):
            return Words(say("Strain on %(injury)s", injury=injury), tone=tone_of(result))
        case track.Retimed(injury, every):
            often = period_text(every, locale)
            return Words(
                detail=say("From now on, %(injury)s has a check %(how_often)s.", injury=injury, how_often=often)
            )
        case two_step.PairTaken(injury, severity, effect):
            penalty = sentence(say("Penalty: %(effect)s", effect=effect)) if effect else ""
            return Words(say(_PAIRS[severity], injury=injury), tone="bad", quoted=penalty)
        case condition.Afflicted():
            return _afflicted(fact, day, locale)
        case condition.WoreOff(injury):
            return Words(say("%(injury)s is over", injury=injury), tone="good")
        case condition.Lifted(injury):
            return Words(detail=say("%(injury)s: cured.", injury=injury), tone="good")
    return None
