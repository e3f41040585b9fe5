"""Holds a frozen campaign against what an earlier release made of it."""

import json
import re

from generator.build import make
from generator.output import chunks_of
from generator.rules.injuries.challenge import ChallengeBegan
from generator.rules.injuries.checks import SKILLS
from generator.telling.amendments import SETTINGS
from generator.telling.injuries import terms_text
from tests.table import ENGLISH


def holds(now, then):
    """Whether a JSON value still has all that it had. Later releases may add keys."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


def results_in_words(briefing):
    """How each event came out, in the form in which the first releases recorded it."""
    campaign = briefing.campaign
    game = briefing.chronicle.game
    addresses = {entry.file: entry.address for entry in campaign.entries}
    found = {}
    for happening, outcome in zip(game.happenings, briefing.outcomes, strict=True):
        if outcome.where and len(outcome.who) == 1:
            (who,) = outcome.who
            told = found.setdefault(addresses[outcome.where.file], {})
            for rolled, roll in zip(happening.rolls, outcome.rolls, strict=True):
                kind = "check" if rolled.test.value in SKILLS else "roll"
                told.setdefault(f"{who}'s {roll.label} {kind}", []).append(roll.result)
            for fact in happening.facts:
                if isinstance(fact, ChallengeBegan):
                    told.setdefault(f"{who}'s recovery", []).append(
                        terms_text(fact.tally.needed, fact.tally.fatal, ENGLISH)
                    )
            if not outcome.rolls:
                told.setdefault(f"{who}'s `{outcome.verb}`", []).append(outcome.title)
    found[""] = {name: ["dead" if person.died else "alive"] for name, person in game.people.items()}
    values = vars(campaign.log.rules) | {"rules": campaign.log.preset.name}
    found["campaign.yml"] = {name: [text(values[name], ENGLISH)] for name, (_, text) in SETTINGS.items()}
    return found


def assert_unchanged(record):
    """Builds the campaign that lies beside a recorded JSON file, and compares the two."""
    then = json.loads(record.read_text(encoding="utf-8"))
    built = make(record.parent, None)
    site = built.site.draw()
    # A later release may warn of more, as the changelog says.
    assert {warning.kind for warning in built.warnings} <= {"unlikely total"}, built.warnings
    assert holds(json.loads(site["state.json"]), then["state"]), site["state.json"]
    results = results_in_words(built.briefing)
    assert holds(results, then["results"]), results
    lost = set(then["addresses"]) - site.keys()
    assert not lost, lost
    feed_ids = re.findall("<id>(.*?)</id>", site["feed.xml"].decode())
    assert feed_ids == then["feed_ids"], feed_ids
    for name, content in site.items():
        assert b"CANARY" not in b"".join(chunks_of(content)), name
