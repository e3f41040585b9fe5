"""How an event came out, for the terminal."""

from generator.telling.narrator import Outcome
from generator.words import listed


def outcome_lines(outcome: Outcome) -> list[str]:
    lines = [f"  {listed(outcome.who)}: {outcome.title}" if outcome.who else f"  {outcome.title}"]
    for roll in outcome.rolls:
        lines += [f"    {roll}", *(f"      {aid}" for aid in roll.aid)]
    return lines + [f"    {text}" for text in (outcome.detail, outcome.thrown) if text]
