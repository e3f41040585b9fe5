"""Experience, loot and quests in words."""

from datetime import date

from generator.rules.company import experience, items, quests
from generator.rules.company.quests import QuestStatus
from generator.rules.engine.facts import Fact
from generator.rules.engine.terms import Terms
from generator.telling.wording import Tone, Words
from generator.words import sentence

_QUESTS: dict[QuestStatus | None, tuple[str, Tone]] = {
    None: ("Quest", "plain"),
    QuestStatus.RUMOUR: ("Rumour", "plain"),
    QuestStatus.OPEN: ("Quest taken", "plain"),
    QuestStatus.DONE: ("Quest done", "good"),
    QuestStatus.FAILED: ("Quest failed", "bad"),
    QuestStatus.DROPPED: ("Quest dropped", "plain"),
}


def lot(name: str, number: int) -> str:
    return name if number == 1 else f"{name} ×{number:,}"


def _holder(name: str) -> str:
    return name or "the company's stores"


def of_rewards(fact: Fact, day: date, terms: Terms) -> Words | None:
    match fact:
        case experience.Awarded(each, shared, among, what):
            arithmetic = "" if shared is None else f"{shared:,} ÷ {among}, rounded down."
            return Words(f"{each:,} XP{' each' if among > 1 else ''}", arithmetic, "good", quoted=sentence(what))
        case experience.LevelEarned(name, level):
            return Words(detail=f"{name} has earned level {level}.")
        case items.Looted(name, number, to):
            return Words(f"Gained {lot(name, number)}", f"It goes to {_holder(to)}.", "good")
        case items.Given(name, number, giver, to):
            return Words(f"{lot(name, number)} changed hands", f"From {_holder(giver)} to {_holder(to)}.")
        case items.Lost(name, number, holder, None):
            return Words(f"Parted with {lot(name, number)}", f"From {_holder(holder)}.")
        case items.Lost(name, number, holder, int(sold)):
            return Words(f"Sold {lot(name, number)}", f"For {terms.money(sold)}.")
        case quests.QuestMoved(name, status, giver, reward):
            title, tone = _QUESTS[status]
            said = (sentence(f"From {giver}") if giver else "", sentence(f"Reward: {reward}") if reward else "")
            return Words(f"{title}: {name}", tone=tone, quoted=" ".join(said).strip())
    return None
