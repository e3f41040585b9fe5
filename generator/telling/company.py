"""Deaths, levels and whereabouts in words."""

from datetime import date

from generator.language.catalogue import phrase, phrase_as
from generator.language.locale import Locale
from generator.rules.company import levels, roster, whereabouts
from generator.rules.dice.difficulty import Safety
from generator.rules.engine.facts import Cause, CauseOfDeath, Fact, FailedSaves, SlainByRow, Succumbed
from generator.telling.places import nameless
from generator.telling.wording import Words, sentences
from generator.words import sentence, upper_first

_STATUSES = {
    # Translators: How a character stands. None of these may need a gender.
    "fit": phrase_as("status", "Fit"),
    "injured": phrase_as("status", "Injured"),
    # Translators: At 0 hit points.
    "down": phrase_as("status", "Down"),
    "training": phrase_as("status", "Training"),
    "away": phrase_as("status", "Away"),
    "retired": phrase_as("status", "Retired"),
    "dead": phrase_as("status", "Dead"),
    # Translators: The players' holiday.
    "break": phrase_as("status", "Break"),
}
_CAUSES = {
    Cause.MORTAL_WOUNDS: phrase("Mortally wounded"),
    Cause.FAILED_RECOVERY: phrase("Died of wounds"),
    Cause.DAMAGE: phrase("Slain in battle"),
}
_MOVES = {
    None: phrase("Moved to %(place)s"),
    Safety.UNSAFE: phrase("Moved to somewhere unsafe"),
    Safety.CAMP: phrase("Moved to a camp"),
    Safety.POINT_OF_LIGHT: phrase("Moved to a point of light"),
}
_NEW_SAFETIES = {
    Safety.UNSAFE: phrase("%(place)s is now unsafe"),
    Safety.CAMP: phrase("%(place)s is now a camp"),
    Safety.POINT_OF_LIGHT: phrase("%(place)s is now a point of light"),
}


def status_text(status: str, locale: Locale) -> str:
    return locale.say_as(*_STATUSES[status])


def cause_text(cause: CauseOfDeath, locale: Locale) -> str:
    if isinstance(cause, FailedSaves):
        count = locale.spelled(cause.failures)
        failed = locale.plural(
            "%(count)s failed death save", "%(count)s failed death saves", cause.failures, count=count
        )
        return upper_first(failed)
    if isinstance(cause, Succumbed):
        return locale.say("Died of %(injury)s", injury=cause.condition)
    if isinstance(cause, SlainByRow):
        return locale.say("%(result)s, on the table %(table)s", result=cause.row, table=cause.table)
    return locale.say(_CAUSES[cause]) if isinstance(cause, Cause) else cause


def _titled(title: str, subject: str, locale: Locale) -> str:
    return locale.labelled(title, subject) if subject else title


def _gains(reached: levels.LevelReached, locale: Locale) -> str:
    gains = []
    if reached.max_hp:
        gains.append(locale.say("Maximum %(hp)s hp.", hp=reached.max_hp))
    if reached.surges is not None:
        # Translators: A healing surge, of which a character in 4th edition has so many each day.
        gains.append(locale.plural("%(num)s surge a day.", "%(num)s surges a day.", reached.surges))
    if reached.half_level and reached.names_skills:
        gains.append(locale.say("Half the level adds %(num)s to each other skill.", num=reached.half_level))
    elif reached.half_level:
        gains.append(locale.say("Half the level adds %(num)s to each skill.", num=reached.half_level))
    return sentences(*gains)


def _learned(fact: levels.Learned, locale: Locale) -> str:
    bonuses = {locale.skill(skill): f"{bonus:+}" for skill, bonus in fact.skills.items()}
    gains = [locale.say("%(skill)s is %(bonus)s.", skill=skill, bonus=bonus) for skill, bonus in bonuses.items()]
    if fact.trained:
        gains.append(locale.say("Trained in %(skills)s.", skills=locale.listed(map(locale.skill, fact.trained))))
    return sentences(*gains)


def of_company(fact: Fact, day: date, locale: Locale) -> Words | None:
    say = locale.say
    match fact:
        case roster.Died(str(cause)):
            return Words(say("Died"), tone="bad", quoted=sentence(cause))
        case roster.Died(Succumbed() as cause):
            return Words(cause_text(cause, locale), tone="bad")
        case roster.Died():
            return Words(say("Died"), tone="bad")
        case roster.CauseGiven(cause):
            return Words(say("Cause of death"), tone="bad", quoted=sentence(cause_text(cause, locale)))
        case roster.Raised(was_hired):
            return Words(
                say("Raised from the dead"), say("No wages run until a new hiring.") if was_hired else "", "good"
            )
        case roster.Retired():
            return Words(status_text("retired", locale))
        case levels.LevelReached():
            return Words(say("Reached level %(level)s", level=fact.level), _gains(fact, locale), "good")
        case levels.Learned():
            return Words(detail=_learned(fact, locale))
        case whereabouts.Moved(place):
            return Words(say(_MOVES[nameless(place)], place=place.name))
        case whereabouts.SafetyChanged(place, now):
            return Words(say(_NEW_SAFETIES[now], place=place.name))
        case whereabouts.TrainingBegan(subject, weeks, until):
            end = locale.near_date(until, day)
            length = locale.plural("%(num)s week, until %(date)s.", "%(num)s weeks, until %(date)s.", weeks, date=end)
            return Words(_titled(say("Began training"), subject, locale), length)
        case whereabouts.TrainingEnded(subject):
            return Words(_titled(say("Finished training"), subject, locale), tone="good")
        case whereabouts.Left(date() as until, why):
            return Words(say("Away until %(date)s", date=locale.near_date(until, day)), quoted=sentence(why))
        case whereabouts.Left(_, why):
            return Words(status_text("away", locale), quoted=sentence(why))
        case whereabouts.CameBack(cut_training_short):
            # Translators: From an absence.
            title = say("Back")
            return Words(title, say("Training cut short teaches nothing.") if cut_training_short else "")
    return None
