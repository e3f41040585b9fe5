"""Experience, loot and quests in words."""

from datetime import date

from generator.language.catalogue import phrase, phrase_as
from generator.language.locale import Locale
from generator.rules.company import experience, items, quests
from generator.rules.company.quests import QuestStatus
from generator.rules.engine.facts import Fact
from generator.telling.wording import Tone, Words, sentences
from generator.words import sentence

_QUESTS: dict[QuestStatus | None, tuple[str, Tone]] = {
    None: (phrase("Quest"), "plain"),
    QuestStatus.RUMOUR: (phrase("Rumour"), "plain"),
    QuestStatus.OPEN: (phrase("Quest taken"), "plain"),
    QuestStatus.DONE: (phrase("Quest done"), "good"),
    QuestStatus.FAILED: (phrase("Quest failed"), "bad"),
    QuestStatus.DROPPED: (phrase("Quest dropped"), "plain"),
}
_STATUSES = {
    QuestStatus.RUMOUR: phrase_as("quest", "rumour"),
    QuestStatus.OPEN: phrase_as("quest", "open"),
    QuestStatus.DONE: phrase_as("quest", "done"),
    QuestStatus.FAILED: phrase_as("quest", "failed"),
    QuestStatus.DROPPED: phrase_as("quest", "dropped"),
}
_HEADINGS = {
    QuestStatus.RUMOUR: phrase_as("quests", "Rumours"),
    QuestStatus.OPEN: phrase_as("quests", "Open"),
    QuestStatus.DONE: phrase_as("quests", "Done"),
    QuestStatus.FAILED: phrase_as("quests", "Failed"),
    QuestStatus.DROPPED: phrase_as("quests", "Dropped"),
}


def lot(name: str, number: int, locale: Locale) -> str:
    return name if number == 1 else f"{name} ×{locale.number(number)}"


def quest_status(status: QuestStatus, locale: Locale) -> str:
    return locale.say_as(*_STATUSES[status])


def quest_heading(status: QuestStatus, locale: Locale) -> str:
    return locale.say_as(*_HEADINGS[status])


def _awarded(award: experience.Awarded, locale: Locale) -> Words:
    say = locale.say
    each = locale.number(award.each)
    # Translators: Experience points.
    title = say("%(xp)s XP each", xp=each) if award.among > 1 else say("%(xp)s XP", xp=each)
    detail = ""
    if award.shared is not None:
        division = f"{locale.number(award.shared)} ÷ {award.among}"
        detail = say("%(sum)s, rounded down.", sum=division)
    return Words(title, detail, "good", quoted=sentence(award.what))


def _way(giver: str, to: str, locale: Locale) -> str:
    """An empty name is the company."""
    if not giver:
        return locale.say("From the company's stores to %(name)s.", name=to)
    if not to:
        return locale.say("From %(name)s to the company's stores.", name=giver)
    return locale.say("From %(giver)s to %(name)s.", giver=giver, name=to)


def of_rewards(fact: Fact, day: date, locale: Locale) -> Words | None:
    say = locale.say
    match fact:
        case experience.Awarded():
            return _awarded(fact, locale)
        case experience.LevelEarned(name, level):
            return Words(detail=say("%(name)s has earned level %(level)s.", name=name, level=level))
        case items.Looted(name, number, to):
            detail = say("It goes to %(name)s.", name=to) if to else say("It goes to the company's stores.")
            return Words(say("Gained %(item)s", item=lot(name, number, locale)), detail, "good")
        case items.Given(name, number, giver, to):
            return Words(say("%(item)s changed hands", item=lot(name, number, locale)), _way(giver, to, locale))
        case items.Lost(name, number, holder, None):
            # Translators: Whose the item was.
            detail = say("From %(name)s.", name=holder) if holder else say("From the company's stores.")
            return Words(say("Parted with %(item)s", item=lot(name, number, locale)), detail)
        case items.Lost(name, number, holder, int(sold)):
            title = say("Sold %(item)s", item=lot(name, number, locale))
            return Words(title, say("For %(money)s.", money=locale.money(sold)))
        case quests.QuestMoved(name, status, giver, reward):
            title, tone = _QUESTS[status]
            # Translators: Who gave the quest.
            by = sentence(say("From %(giver)s", giver=giver)) if giver else ""
            prize = sentence(say("Reward: %(reward)s", reward=reward)) if reward else ""
            return Words(locale.labelled(say(title), name), tone=tone, quoted=sentences(by, prize))
    return None
