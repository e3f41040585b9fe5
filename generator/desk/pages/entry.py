"""The entry so far: how its events came out, and its title, story and other keys."""

from typing import NamedTuple

from flask import url_for
from werkzeug.datastructures import MultiDict

from generator.desk.controls import Control, Values, controls_of, fields_from
from generator.desk.forbidden import refuse_in_controls
from generator.desk.sending import Sent
from generator.desk.view import View
from generator.desk.workspace import mark_of
from generator.problems import Problem, Stopped
from generator.reading.fields.figures import YES_OR_NO
from generator.reading.fields.text import MARKDOWN
from generator.reading.headers.frontmatter import split
from generator.reading.headers.nodes import word
from generator.telling.narrator import tell
from generator.writing.merging import Fields
from generator.writing.mistakes import NOWHERE
from generator.writing.story import plain_story, story_of, write_story
from generator.writing.trial import Trial
from generator.writing.verbs import ENTRY_KEYS

MOST_OTHERS = 8
_KEYS = {key: ENTRY_KEYS[key] for key in ("title", "place", "world_date", "session", "date", "tags", "dm")}
_STORY = Control("story", MARKDOWN, "Story", "In Markdown. Put a secret between %% and %%.")


class Clash(NamedTuple):
    """What the file has now, where it was changed while the DM typed."""

    label: str
    text: str


def _controls() -> tuple[Control, ...]:
    title, *others = controls_of("entry", _KEYS | {"replay": YES_OR_NO})
    return title, _STORY, *(control._replace(is_folded=True) for control in others)


def _in_file(trial: Trial) -> dict[str, str]:
    """By control, what the entry has now. A box has one line, so a key's line breaks are spaces in it."""
    header = split(trial.data).header
    found = {_STORY.name: story_of(trial.data)}
    for key in (*_KEYS, "replay"):
        node = header.get(word(trial.campaign.glossary.date_key) if key == "date" else key)
        texts = [item.value for item in node.items if isinstance(item.value, str)] if node else []
        found[key] = " ".join(", ".join(texts).split())
    return found


def page(view: View) -> dict[str, object]:
    trial = view.trial
    now = _in_file(trial)
    values: Values = MultiDict(now | {f"was.{name}": mark_of(text) for name, text in now.items()})
    controls = _controls()
    reply = view.reply
    clashing = _clashing(now, reply.values) if reply and reply.form == "entry" and not reply.is_done else []
    dated = [entry for entry in view.campaign.entries if entry.day and entry.file != trial.file]
    return {
        "outcomes": [tell(happening, view.campaign.locale) for happening in view.moment.happenings],
        "controls": controls,
        # A story may be saved long after it was begun, when another entry is today's.
        "address": "" if view.entry.is_new else url_for("desk.entry", entry=view.query.get("entry"), file=trial.file),
        "values": values,
        "clashes": [Clash(it.label, now[it.name]) for it in controls if it.name in clashing],
        "file_now": mark_of(now),
        "others": dated[::-1][:MOST_OTHERS],
        "warnings": [
            it for it in (*view.campaign.warnings, *trial.chronicle.game.problems) if it.where.file == trial.file
        ],
    }


def _typed(values: Values, name: str) -> str:
    return plain_story(values[name]) if name == _STORY.name else " ".join(values[name].split())


def _edited(now: dict[str, str], values: Values) -> list[str]:
    """The controls that the DM has changed, and that don't say what the file says."""
    given = [name for name in now if name in values]
    changed = [name for name in given if mark_of(_typed(values, name)) != values.get(f"was.{name}")]
    return [name for name in changed if _typed(values, name) != now[name]]


def _clashing(now: dict[str, str], values: Values) -> list[str]:
    return [name for name in _edited(now, values) if mark_of(now[name]) != values.get(f"was.{name}")]


def save(sent: Sent) -> None:
    draft = sent.draft
    values = sent.values
    now = _in_file(draft.trial)
    clashing = _clashing(now, values)
    if clashing and values.get("mark") != mark_of(now):
        message = "this was changed in the file while you typed, so nothing was written"
        remedy = "The file's version is below."
        raise Stopped(*(Problem("error", NOWHERE, message, remedy, field=(name,)) for name in clashing))
    edited = _edited(now, values)
    given = fields_from(_controls(), values, draft.trial.campaign.glossary)
    keys: Fields = {name: given.get(name, "") for name in edited if name != _STORY.name}
    if keys:
        draft.set_keys(keys)
    if _STORY.name in edited:
        write_story(draft, _typed(values, _STORY.name))
    if draft.trial.is_public:
        refuse_in_controls(draft.trial.campaign, edited, values)
    if edited:
        sent.reply.lines = [f"Saved in {draft.file}."]


def make_it_count(sent: Sent) -> None:
    sent.draft.set_keys({"replay": "yes"})
    sent.reply.lines = ["This entry's events now count."]
