"""results.json: how each entry's events came out, so that the next build can say what an edit has changed."""

import json
from collections import defaultdict
from functools import partial
from pathlib import Path
from typing import Any

from generator.language.locale import Locale
from generator.reading.campaign import Campaign
from generator.reports.briefing import Briefing
from generator.rules.company.levels import Levels, LevelUp
from generator.rules.dice.rolls import Test
from generator.rules.engine.terms import Terms
from generator.rules.injuries.challenge import ChallengeBegan
from generator.rules.injuries.checks import SKILLS
from generator.rules.injuries.condition import Afflicted
from generator.telling.gists import Gist, gist_of_event, gist_of_fate, gist_of_roll, gist_text
from generator.telling.rolls import name_of_test
from generator.words import listed, near_date

RESULTS = "results.json"
FORMAT = 2  # A file of any other is not compared. The first had no number, and held English.
MOST_NEWS = 20
AMEND = "To change the rules from now on, put the old value back and log an `amend` event."

Row = list[Any]  # Whose it is; "roll", "event", "terms" or "fate"; its test, verb or injury; and its gist.


def _first_rules(campaign: Campaign) -> dict[str, object]:
    """Each setting as JSON gives it back."""
    values = json.dumps(vars(campaign.log.rules), default=lambda member: member.value)
    return {"rules": campaign.log.preset.name, **json.loads(values)}


def results(briefing: Briefing) -> bytes:
    game = briefing.chronicle.game
    addresses = {entry.file: entry.address for entry in briefing.campaign.entries}
    entries: defaultdict[str, list[Row]] = defaultdict(list)
    for happening in game.happenings:
        if happening.where and len(happening.who) == 1:
            (who,) = happening.who
            rows = entries[addresses[happening.where.file]]
            for rolled in happening.rolls:
                rows.append([who, "roll", rolled.test.value, gist_of_roll(rolled)])
            for fact in happening.facts:
                if isinstance(fact, ChallengeBegan):
                    rows.append([who, "terms", "", ["terms", fact.tally.needed, fact.tally.fatal]])
                # The death that this may bring comes between entries, where no row is kept.
                if isinstance(fact, Afflicted) and (happening.rolls or fact.is_fatal):
                    rows.append([who, "fate", fact.injury, gist_of_fate(fact)])
            if not happening.rolls:
                rows.append([who, "event", happening.verb, gist_of_event(happening)])
    dead = {name: bool(person.died) for name, person in game.people.items()}
    found = {"format": FORMAT, "rules": _first_rules(briefing.campaign), "dead": dead, "entries": entries}
    return json.dumps(found, ensure_ascii=False, separators=(",", ":")).encode()


def earlier_results(out: Path) -> bytes:
    """The results of the site that is there now."""
    try:
        return (out / RESULTS).read_bytes()
    except OSError:
        return b""


def _parsed(before: bytes) -> dict[str, Any]:
    try:
        found = json.loads(before)
    except ValueError:
        found = None
    if isinstance(found, dict) and found.get("format") == FORMAT:
        return found
    return {"rules": {}, "dead": {}, "entries": {}}


def _by_subject(results: dict[str, Any], address: str) -> dict[tuple[str, str, str], list[Gist]]:
    gists = defaultdict(list)
    for who, kind, name, gist in results["entries"].get(address, []):
        gists[who, kind, name].append(gist)
    return gists


def levels_without_hp(briefing: Briefing, before: bytes) -> list[str]:
    """A remark for each level with no new `hp` that the earlier build didn't have."""
    without_hp = briefing.chronicle.game.feature(Levels).without_hp
    if not without_hp:
        return []
    old = _parsed(before)
    if before and not old["rules"]:
        return []  # The release that wrote that file has made these remarks.
    addresses = {entry.file: entry.address for entry in briefing.campaign.entries}
    remarks = []
    for standing in briefing.active:
        character = standing.character
        at = without_hp.get(character.name)
        if at and (character.name, "event", LevelUp.verb) not in _by_subject(old, addresses[at.file]):
            remarks.append(
                f"{character.name} reached level {character.level} with no new `hp`, "
                f"so the maximum is still {character.max_hp} ({at.file}:{at.line})."
            )
    return remarks


def edited_rules(campaign: Campaign, before: bytes) -> str:
    """A sentence on the rule settings that differ from the earlier build's, or nothing."""
    old = _parsed(before)["rules"]
    edited = [f"`{name}`" for name, value in _first_rules(campaign).items() if old.get(name, value) != value]
    return f"the edit to {listed(edited)} in campaign.yml applies from the first entry" if edited else ""


def news(campaign: Campaign, before: bytes, after: bytes, *, with_newest: bool = False) -> list[str]:
    """What an edit has changed. The newest entry is being filled in, so its changes are news only `with_newest`."""
    if before == after:
        return []
    old = _parsed(before)
    new = _parsed(after)
    # Parsing is most of the work, so the file is read again only if its settings differ.
    edited = edited_rules(campaign, before) if old["rules"] != new["rules"] else ""
    changed = _changes(campaign, old, new, with_newest=with_newest or bool(edited))
    if not changed:
        return []
    if len(changed) > MOST_NEWS:
        changed[MOST_NEWS:] = [f"… and {len(changed) - MOST_NEWS:,} more."]
    advice = [f"That is because {edited}. {AMEND}"] if edited else []
    return ["An edit changed earlier results:", *(f"  {line}" for line in changed), *advice]


def _changes(campaign: Campaign, old: dict[str, Any], new: dict[str, Any], *, with_newest: bool) -> list[str]:
    """Who is now dead or alive, and then what comes out differently in the entries."""
    dated = [(entry.address, entry.day) for entry in campaign.entries if entry.day and entry.day <= campaign.today]
    changes = []
    touched = {row[0] for address in old["entries"].keys() - new["entries"].keys() for row in old["entries"][address]}
    terms = campaign.log.terms
    for address, day in dated:
        if old["entries"].get(address) == new["entries"].get(address):
            continue
        is_newest = address == dated[-1][0]
        earlier = _by_subject(old, address)
        later = _by_subject(new, address)
        touched |= {who for who, kind, _ in later.keys() - earlier.keys() if kind == "fate" or not is_newest}
        for (who, kind, name), was in earlier.items():
            now = later.get((who, kind, name), [])
            # Adding to the newest entry is no edit.
            if was != (now[: len(was)] if is_newest else now):
                touched.add(who)
                subject = f"{near_date(day, campaign.today)}, {who}'s {_subject_text(kind, name, terms)}"
                changes += [
                    (who, is_newest, f"{subject}: {difference}") for difference in _differences(was, now, terms)
                ]
    turned = {who: dead for who, dead in new["dead"].items() if who in touched and old["dead"].get(who, dead) != dead}
    fates = [f"{who} is now {'dead' if dead else 'alive'}." for who, dead in turned.items()]
    return fates + [line for who, is_newest, line in changes if with_newest or not is_newest or who in turned]


def _subject_text(kind: str, name: str, terms: Terms) -> str:
    if kind == "roll":
        return f"{name_of_test(Test(name), Locale(terms))} {'check' if name in SKILLS else 'roll'}"
    if kind == "fate":
        return name
    return f"`{name}`" if kind == "event" else "recovery"


def _differences(was: list[Gist], now: list[Gist], terms: Terms) -> list[str]:
    text = partial(gist_text, terms=terms)
    if len(was) == len(now):
        return [f"{text(old)} is now {text(new)}" for old, new in zip(was, now, strict=True) if old != new]
    return [f"{', '.join(map(text, was))} is now {', '.join(map(text, now)) or 'not logged'}"]
