"""Any event, and a new recruit, each from a form that is made from its fields."""

from flask import abort

from generator.desk.controls import Control, controls_of, event_controls, fields_from
from generator.desk.forbidden import refuse_in_controls
from generator.desk.labels import in_groups
from generator.desk.sending import Sent
from generator.desk.view import View
from generator.reading.campaign import Campaign
from generator.reading.fields.text import NAME
from generator.rules.features import events_of
from generator.writing.recruiting import sheet_keys, write_sheet

_TO_FIGHT = "If you have saved tonight's party, tick the new name there too."
_FIRST = ("class", "player", "level", "hp", "surges", "skills", "trained")
_SELDOM = ("joined", "aliases", "tags", "portrait", "xp", "purse")


def events_page(view: View) -> dict[str, object]:
    return {
        "groups": in_groups(verb for verb, kind in events_of(view.trial.preset).items() if not kind.is_another_spelling)
    }


def event_page(view: View, verb: str) -> dict[str, object]:
    kind = events_of(view.trial.preset).get(verb)
    if not kind:
        abort(404)
    return {"verb": verb, "kind": kind, "controls": event_controls(kind)}


def _sheet_controls(campaign: Campaign) -> tuple[Control, ...]:
    types = sheet_keys(campaign.glossary)
    if not campaign.preset.falling.is_fourth_edition:
        del types["surges"]
    own_last = sorted(types, key=lambda key: key not in _FIRST)
    controls = controls_of("recruit", {key: types[key] for key in own_last if key != "name"})
    folded = (it._replace(is_folded=True) if it.name in _SELDOM else it for it in controls)
    return Control("name", NAME, "Name", required=True), *folded


def recruit_page(view: View) -> dict[str, object]:
    return {"controls": _sheet_controls(view.campaign)}


def recruit(sent: Sent) -> None:
    campaign = sent.workspace.open(sent.named).trial.campaign
    fields = fields_from(_sheet_controls(campaign), sent.values, campaign.glossary)
    refuse_in_controls(campaign, fields, sent.values)
    name = fields.pop("name", "")
    recruited = write_sheet(campaign, name, fields, sent.workspace.cache)
    sent.reply.is_done = True
    sent.reply.lines = [f"{name}'s sheet is in {recruited.file}.", recruited.remark or _TO_FIGHT]
    sent.reply.problems = recruited.warnings
