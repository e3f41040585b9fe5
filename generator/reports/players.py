"""The week ahead for each person at the table: whom they can bring, and the rolls that they owe for others."""

from collections import defaultdict
from datetime import date
from typing import NamedTuple

from generator.reports.briefing import Briefing


class Duty(NamedTuple):
    patient: str
    roll: str
    day: date | None


def players_of(briefing: Briefing) -> dict[str, str]:
    """By a character's name, who plays them."""
    return {page.name: page.player for page in briefing.campaign.pages if page.player and not page.secret}


def by_player(briefing: Briefing) -> dict[str, list[tuple[str, str]]]:
    """Each player's characters, with a word for how they will stand at the next game."""
    players = players_of(briefing)
    found = defaultdict(list)
    for standing in briefing.active:
        if player := players.get(standing.name):
            found[player].append((standing.name, briefing.prospects[standing.name].word))
    return dict(sorted(found.items()))


def duties(briefing: Briefing) -> dict[str, list[Duty]]:
    """Each helper's rolls, on the guess that whoever helped last time will again."""
    found = defaultdict(list)
    for standing in briefing.active:
        for report in standing.injuries:
            due = next((due for due in standing.due if due.injury is report.injury), None)
            if not due:
                continue
            for helper, roll in report.helpers:
                if helper != standing.name:
                    found[helper].append(Duty(standing.name, roll, due.deadline or briefing.next_game))
    return found
