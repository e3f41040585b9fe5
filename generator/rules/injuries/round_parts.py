"""A round that one entry logs as several events. The order in which they are typed must not change how it ends."""

from collections.abc import Iterable
from typing import Annotated

from generator.problems import Refusal
from generator.rules.dice.difficulty import DC
from generator.rules.engine.character import Slot
from generator.rules.engine.log import Check, Event, OwnDC, Place, record
from generator.rules.engine.ruleset import MOST_FAILURES, MOST_SUCCESSES
from generator.rules.injuries import treatment
from generator.rules.injuries.checks import SKILLS
from generator.rules.injuries.rounds import Challenge, recovery_dc
from generator.rules.injuries.tally import Tally
from generator.rules.injuries.waiting import WaitingAid


@record
class Recovery(treatment.Recovery):
    at: Place | None = None
    nature: Check | None = None
    dc: OwnDC | None = None
    week: Annotated[int, range(1, MOST_SUCCESSES + MOST_FAILURES + 1)] | None = None


def dc_of(challenge: Challenge, event: Recovery, place: Place | None) -> DC:
    """`place` is where the patient is nursed, if that is not where they were last placed."""
    if event.dc:
        return DC(event.dc)
    _, safety = challenge.nursed_in(place, "`at`")
    return recovery_dc(challenge.game, safety, challenge.bearer)


def parts_that_count_now(challenge: Challenge, first: Recovery, week: int) -> list[Recovery]:
    """The event itself and, unless they are typed in their own order, the later parts of its round.

    Another kind of event between the parts may change a DC, so then they stay apart. That raises Refusal if their
    order could change the tallies.
    """
    if first in challenge.in_written_order:
        return [first]
    parts, is_interrupted = _parts(challenge, first, week)
    if _are_in_order(challenge, parts):
        return [first]
    if not is_interrupted:
        return parts
    if _may_matter(challenge, parts, week):
        raise Refusal(
            f"week {week} of {first.who}'s recovery is logged in parts, whose order would change how it ends",
            f"Join this and line {parts[-1].where.line} into one event. Its checks count as Endurance, Heal, Nature.",
            command="Take the earlier part out, with `bloodied log --undo` or by hand, and log the checks in one line.",
        )
    challenge.in_written_order = parts
    return [first]


def place_of(parts: list[Recovery]) -> Place | None:
    """The `at` for the parts that have none: that of the check which counts first, among those that have one."""
    placed = [(SKILLS.index(skill), part.at) for part in parts for skill in part.made if part.at]
    return min(placed, key=lambda pair: pair[0])[1] if placed else None


def _parts(challenge: Challenge, first: Recovery, week: int) -> tuple[list[Recovery], bool]:
    """The events of this entry that add to the round, and whether any other kind of event stands between them."""
    parts = [first]
    made = {*challenge.rounds.get(week, ()), *first.made}
    has_passed_another = is_interrupted = False
    for event in challenge.game.later_events():
        if _changes_the_challenge(event, first.who):
            break
        if not isinstance(event, Recovery):
            has_passed_another = True
            continue
        if event.who != first.who or event.blank or getattr(event, "injury", None):
            continue
        if made & event.made.keys() or _round_of(challenge, event, week, made) != week:
            break
        parts.append(event)
        made |= event.made.keys()
        is_interrupted = has_passed_another
    return parts, is_interrupted


def _are_in_order(challenge: Challenge, parts: list[Recovery]) -> bool:
    """Whether the checks come in their order, each after its aid, and none before the `at` that it would use."""
    made: list[str] = []
    for part in parts:
        if any(skill in made for skill in part.aided):
            return False
        made += part.made
    is_placed_late = not parts[0].at and place_of(parts) not in (None, challenge.place)
    return made == sorted(made, key=SKILLS.index) and not is_placed_late


def _may_matter(challenge: Challenge, parts: list[Recovery], week: int) -> bool:
    as_typed = _ending(challenge.tally, _outcomes(challenge, parts, week, None).values())
    outcomes = _outcomes(challenge, parts, week, place_of(parts))
    as_one = _ending(challenge.tally, (outcomes[skill] for skill in SKILLS if skill in outcomes))
    # Neither reckoning has the aid that these parts bring, which could turn a deciding check.
    has_aid = any(part.aided for part in parts)
    return as_typed != as_one or (has_aid and (as_one.won or as_one.lost))


def _changes_the_challenge(event: Event, patient: str) -> bool:
    """After such an event, the DM has put the parts in their order on purpose."""
    return getattr(event, "who", None) == patient and event.verb in ("ruling", "ritual", "mortal_wounds", "death")


def _round_of(challenge: Challenge, event: Recovery, week: int, made: set[str]) -> int:
    """The round that an event would go to, once round `week` has the checks that are `made`."""
    next_week = challenge.week
    if week == next_week and "endurance" in made:
        next_week += 1
    if "endurance" in event.made:
        return next_week
    return event.week or challenge.latest_round(next_week)


def _outcomes(challenge: Challenge, parts: list[Recovery], week: int, place: Place | None) -> dict[str, bool]:
    """Whether each check would succeed, in the written order and starting at `place`. It leaves no trace."""
    game = challenge.game
    known_problems = len(game.problems)
    outcomes = {}
    try:
        for part in parts:
            place = part.at or place
            dc = dc_of(challenge, part, place)
            for skill, check in part.made.items():
                roll = game.feature(WaitingAid).attempt(Slot(challenge, week, skill), check)
                outcomes[skill] = roll.against(dc).succeeded
    except Refusal:
        pass  # It is raised again at its own line, when that part is replayed.
    del game.problems[known_problems:]
    return outcomes


def _ending(tally: Tally, successes: Iterable[bool]) -> Tally:
    for success in successes:
        if not (tally.won or tally.lost):
            tally = tally.after(success)
    return tally
