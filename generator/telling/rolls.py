"""Rolls and DCs in words."""

from typing import NamedTuple

from generator.language.catalogue import phrase, phrase_as
from generator.language.locale import Locale
from generator.rules.dice.difficulty import DC, Aim, Difficulty
from generator.rules.dice.rolls import Modifier, Reason, Result, Rolled, Test, Verdict
from generator.rules.engine.log import Thrown
from generator.telling.wording import Tone
from generator.words import signed, upper_first

TESTS = {
    # Translators: A companion's roll to help with a check.
    Test.AID: phrase("Aid"),
    Test.FIRST_AID: phrase("First aid"),
    Test.SAVE: phrase("Saving throw"),
    Test.DEATH_SAVE: phrase("Death save"),
    # Translators: A house rule, and its roll, which says how badly someone who fell is hurt.
    Test.EXAMINATION: phrase("Mortal Wounds"),
    Test.TABLE: phrase("Injury table"),
}
_THROWN = {
    # Translators: These four go into "Bloodied rolled the dice for …".
    "roll": phrase_as("rolled for", "this"),
    "save": phrase_as("rolled for", "the saving throw"),
    "injury": phrase_as("rolled for", "the injury"),
    "lasts": phrase_as("rolled for", "how long it lasts"),
}
_REASONS = {
    # Translators: Each of these follows a number in a sum, as in "9 + 2 aid = 11".
    Reason.AID: phrase_as("modifier", "aid"),
    Reason.FIRST_AID: phrase_as("modifier", "first aid"),
    Reason.TRAINED_EXAMINER: phrase_as("modifier", "trained examiner"),
    # Translators: Bloodied is at half hit points or less.
    Reason.BLOODIED: phrase_as("modifier", "when bloodied"),
    Reason.DROPPED: phrase_as("modifier", "when dropped"),
    Reason.THE_DM: phrase_as("modifier", "from the DM"),
}
RESULTS: dict[Result, tuple[str, Tone]] = {
    Result.SUCCESS: (phrase("success"), "good"),
    Result.FAILURE: (phrase("failure"), "bad"),
    Result.NOT_NEEDED: (phrase("not needed"), "plain"),
    # Translators: What a check does to an injury with stages.
    Result.IMPROVES: (phrase("improves"), "good"),
    Result.MAINTAINS: (phrase("maintains"), "plain"),
    Result.WORSENS: (phrase("worsens"), "bad"),
    Result.NO_EFFECT: (phrase("no effect"), "plain"),
    Result.DEAD: (phrase("dead"), "bad"),
    # Translators: The worst of three degrees: grievously wounded, seriously wounded and wounded.
    Result.GRIEVOUS: (phrase("grievously wounded"), "bad"),
    Result.SERIOUS: (phrase("seriously wounded"), "bad"),
    Result.WOUNDED: (phrase("wounded"), "bad"),
    Result.UP: (phrase("up at 1 hp"), "good"),
}
_VERDICTS = {
    # Translators: These three stand in place of a roll whose number nobody kept.
    Verdict.PASSED: phrase_as("roll", "passed"),
    Verdict.MAINTAINED: phrase_as("roll", "maintained"),
    Verdict.FAILED: phrase_as("roll", "failed"),
}
_DIFFICULTIES = {
    Difficulty.EASY: phrase_as("difficulty", "easy"),
    Difficulty.MODERATE: phrase_as("difficulty", "moderate"),
    Difficulty.HARD: phrase_as("difficulty", "hard"),
}
_DCS = {
    # Translators: A difficulty class, which is the total that a roll must reach.
    None: phrase("DC %(dc)s"),
    # Translators: The total that keeps an injury from getting worse.
    Aim.MAINTAIN: phrase("DC %(dc)s to maintain"),
    Aim.IMPROVE: phrase("DC %(dc)s to improve"),
}


class ToldRoll(NamedTuple):
    label: str
    by: str | None
    arithmetic: str
    against: str
    result: str
    tone: Tone
    aid: tuple["ToldRoll", ...]
    line: str  # All of these but the aid.

    def __str__(self) -> str:
        return self.line


def tone_of(result: Result) -> Tone:
    return RESULTS[result][1]


def result_text(result: Result, locale: Locale) -> str:
    return locale.say(RESULTS[result][0])


def difficulty_text(difficulty: Difficulty, locale: Locale) -> str:
    return locale.say_as(*_DIFFICULTIES[difficulty])


def dc_text(dc: DC, locale: Locale) -> str:
    return locale.say(_DCS[dc.aim], dc=dc.value)


def dcs_text(dcs: tuple[DC, ...], locale: Locale) -> str:
    return ", ".join(dc_text(dc, locale) for dc in dcs)


def name_of_test(test: Test, locale: Locale) -> str:
    return locale.say(TESTS[test]) if test in TESTS else locale.skill(test.value)


def _reason(modifier: Modifier, locale: Locale) -> str:
    match modifier.reason:
        case Reason.STRONG_PATIENT:
            return locale.skill("endurance")
        case Reason.INJURIES:
            return locale.plural("for %(num)s injury", "for %(num)s injuries", modifier.nth)
        case Reason.BELOW_ZERO:
            return locale.say("for %(hp)s hp below 0", hp=modifier.nth)
        case Reason.LATER_DROP:
            # Translators: A drop is a fall below 0 hit points.
            return locale.say_as("modifier", "%(nth)s drop", nth=locale.ordinal(modifier.nth))
    return locale.say_as(*_REASONS[modifier.reason])


def _arithmetic(rolled: Rolled, locale: Locale) -> str:
    if rolled.roll.verdict:
        return locale.say_as(*_VERDICTS[rolled.roll.verdict])
    first, *others = rolled.roll.terms
    added = [(term, "") for term in others]
    added += [(modifier.amount, _reason(modifier, locale)) for modifier in rolled.modifiers]
    steps = "".join(f" {'−' if amount < 0 else '+'} {abs(amount)} {reason}".rstrip() for amount, reason in added)
    return f"{first}{steps} = {rolled.total}" if steps else str(first)


def _result(rolled: Rolled, locale: Locale) -> tuple[str, Tone]:
    if rolled.result is Result.ROW:
        return rolled.row, "plain"
    if rolled.result is not Result.HELPS:
        return result_text(rolled.result, locale), tone_of(rolled.result)
    if not rolled.gives:
        return locale.say("no help"), "plain"
    gives = signed(rolled.gives)
    if rolled.test is not Test.AID:
        gives = locale.say("%(bonus)s to %(skill)s", bonus=gives, skill=locale.skill("heal"))
    return gives, "good" if rolled.gives > 0 else "plain"


def tell_roll(rolled: Rolled, locale: Locale) -> ToldRoll:
    label = rolled.table or name_of_test(rolled.test, locale)
    if rolled.skill:
        skill = locale.terms.skill_names.get(rolled.skill.casefold()) or upper_first(rolled.skill)
        # Translators: As in "Aid with Religion".
        label = locale.say("%(roll)s with %(skill)s", roll=label, skill=locale.skill_called(skill))
    arithmetic = _arithmetic(rolled, locale)
    against = locale.say("against %(dcs)s", dcs=dcs_text(rolled.dcs, locale)) if rolled.dcs else ""
    result, tone = _result(rolled, locale)
    aid = tuple(tell_roll(it, locale) for it in rolled.aid)
    figures = f"{arithmetic} {against}".rstrip()
    line = locale.labelled(f"{label} ({rolled.by})" if rolled.by else label, f"{figures}, {result}")
    return ToldRoll(label, rolled.by, arithmetic, against, result, tone, aid, line)


def thrown_text(thrown: tuple[Thrown, ...], locale: Locale) -> str:
    """Says which dice the program threw. A helper's name in `rolled` is as it was typed, so it is never shown."""
    if not thrown:
        return ""
    names = []
    for field, aider in thrown:
        name = locale.say_as(*_THROWN[field]) if field in _THROWN else locale.skill(field)
        names.append(locale.say_as("rolled for", "the aid to %(skill)s", skill=name) if aider else name)
    # Translators: Bloodied is this program's name.
    return locale.say("Bloodied rolled the dice for %(rolls)s.", rolls=locale.listed(dict.fromkeys(names)))
