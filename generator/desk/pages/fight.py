"""The fight: a row for each of the party, with one box for damage and healing."""

import re
from typing import NamedTuple

from generator.desk.choices import injuries_that_fit
from generator.desk.controls import Control, Values, event_controls
from generator.desk.events import event_values, log_event
from generator.desk.labels import verb_title
from generator.desk.pages.rolls import RollCard, roll_cards
from generator.desk.sending import Sent
from generator.desk.view import View
from generator.desk.workspace import mark_of
from generator.problems import Refusal
from generator.reading.fields.figures import YES_OR_NO
from generator.reading.fields.names import ROSTER_MEMBER, InjuryName
from generator.reports.fight import Fighter, Option
from generator.reports.injuries.report import Form
from generator.rules.engine.log import Event
from generator.rules.falling.hit_points import Healing, Hit, NewEncounter
from generator.rules.features import events_of
from generator.rules.injuries.staged import StagedInjury
from generator.writing.merging import Fields
from generator.writing.unfinished import mark_unfinished

_AMOUNT = re.compile(r"([-−+=]?) *([-−]?[0-9]{1,6})")


class OptionForm(NamedTuple):
    id: str
    title: str
    option: Option
    kind: type[Event]
    controls: tuple[Control, ...]
    values: Values
    injuries: dict[str, str] | None  # Those that fit, if it asks for one.


class Row(NamedTuple):
    fighter: Fighter
    options: list[OptionForm]
    cards: list[RollCard]  # The rolls that are due at once.


def page(view: View) -> dict[str, object]:
    kinds = events_of(view.trial.preset)
    fighters = view.moment.fighters
    here = {fighter.name for fighter in fighters}
    cards = [card for card in roll_cards(view.trial) if not card.form.injury and card.who in here]
    rows = []
    for fighter in fighters:
        options = [_option_form(view, fighter, option) for option in fighter.options]
        rows.append(Row(fighter, options, [card for card in cards if card.who == fighter.name and card.form.table]))
    return {
        "rows": rows,
        "flags": _flags(kinds[Hit.verb]),
        "opening": tuple(it for it in event_controls(kinds[NewEncounter.verb]) if it.name in ("name", "rested")),
        "owing": [who for who, forms in view.moment.forms.items() if any(map(_is_owed_for_a_rest, forms))],
        "cards": [card for card in cards if not card.form.table],
    }


def _is_owed_for_a_rest(form: Form) -> bool:
    return form.is_owed and isinstance(form.injury, StagedInjury) and bool(form.injury.owed)


def _flags(hit: type[Event]) -> list[Control]:
    """What the rules in force ask about a hit, such as whether it came from an action point."""
    return [control for control in event_controls(hit) if control.type is YES_OR_NO]


def _option_form(view: View, fighter: Fighter, option: Option) -> OptionForm:
    glossary = view.campaign.glossary
    kind = events_of(view.trial.preset)[option.verb]
    event: Fields = {kind.verb: ROSTER_MEMBER.write(fighter.name, glossary)}
    title = verb_title(kind.verb)
    if option.injury:
        event["injury"] = InjuryName().write(option.injury, glossary)
        title = f"{title}: {option.injury.in_full}"
    controls = tuple(control for control in event_controls(kind) if control.name in option.asks)
    injuries = injuries_that_fit(view.campaign, option.fits) if option.fits else None
    return OptionForm(mark_of(event), title, option, kind, controls, event_values(kind, event), injuries)


def log_blow(sent: Sent) -> None:
    """7 is damage, +7 is healing, and =7 is the hit points that are left."""
    values = sent.values
    fighter = next((it for it in sent.draft.trial.moment.fighters if it.name == sent.reply.near), None)
    if not fighter:
        raise Refusal("this character is no longer in the fight")
    verb, fields = _blow(fighter, values.get("number", "").strip(), values.get("as", ""))
    kind = events_of(sent.draft.trial.preset)[verb]
    who = ROSTER_MEMBER.write(fighter.name, sent.draft.trial.campaign.glossary)
    for name, value in event_values(kind, {verb: who, **fields}).items():
        values[name] = value
    log_event(sent)


def _blow(fighter: Fighter, typed: str, button: str) -> tuple[str, Fields]:
    if button == "surge" and not typed:
        return Healing.verb, {"surges": "1"}
    found = _AMOUNT.fullmatch(typed)
    if not found:
        raise Refusal(
            "this needs one whole number", "Type 7 for damage, +7 for healing, or =7 for the hit points left."
        )
    sign = found[1].replace("−", "-")
    number = int(found[2].replace("−", "-"))
    if button == "left":
        sign = "="
        number = -number if found[1] in ("-", "−") else number
    elif button and sign in ("-", "="):
        raise Refusal(f"{typed} is no amount of healing", "Type just the number.")
    if sign == "=":
        return (Healing.verb if number > max(fighter.hp, 0) else Hit.verb), {"hp": str(number)}
    if not number and (button == "healing" or sign == "+"):
        raise Refusal("healing is 1 hit point or more")
    if button == "surge":
        return Healing.verb, {"amount": str((fighter.marks.surge_value or 0) + number), "surges": "1"}
    if button or sign == "+":
        return Healing.verb, {"amount": str(number)}
    return Hit.verb, {"damage": str(number)}


def stop_for_tonight(sent: Sent) -> None:
    sent.draft.refuse_uncounted()
    mark_unfinished(sent.draft)
    sent.reply.lines = ["The fight goes on next time, with everyone as they are now."]
