"""The players' lines. Only rolls that are due are taken, and nothing is written before it has been shown."""

from generator.desk.sending import Sent, problems_of
from generator.desk.workspace import mark_of
from generator.problems import Refusal, Stopped
from generator.reading.fields.figures import DiceRoll
from generator.reading.headers.pasted import as_sum
from generator.reading.headers.values import ROLL
from generator.reports.injuries.report import Form
from generator.rules.injuries.checks import SKILLS
from generator.words import upper_first
from generator.writing.choosing import verb_of
from generator.writing.draft import Draft
from generator.writing.line import words_in
from generator.writing.merging import Fields
from generator.writing.verbs import verb_named

MOST_LINES = 100
_PLAYERS_FIELDS = {"week", "injury", "table", "lasts", "by", "roll", *SKILLS}
_NOT_A_ROLL = "this is no roll that is due"


def log_pasted(sent: Sent) -> None:
    reply = sent.reply
    lines = sent.values.get("lines", "").splitlines()
    if len(lines) > MOST_LINES:
        raise Refusal(f"this is {len(lines):,} lines, and the limit is {MOST_LINES}", "Paste them in parts.")
    shown = mark_of(lines, reply.seen)
    reply.is_preview = reply.is_preview or sent.values.get("mark") != shown
    sent.draft.refuse_uncounted()
    for number, line in enumerate(lines, 1):
        try:
            _log_line(sent.draft, line)
        except (Refusal, Stopped) as mistake:
            why = upper_first(problems_of(mistake)[0].message)
            reply.lines.append(f"Line {number} is left out: “{line.strip()[:80]}”. {why}.")
    if sent.draft.trial is sent.draft.first:
        reply.lines.append("There is no roll to log.")
    else:
        sent.values["mark"] = shown


def _log_line(draft: Draft, line: str) -> None:
    words = words_in(line)
    if not words:
        return
    kind = verb_named(words[0], draft.trial.preset)
    if kind:
        words = words[1:]
    if not (words and draft.trial.campaign.glossary.knows_person(words[0])):
        raise Refusal(_NOT_A_ROLL)
    if kind and not any(kind.verb in form.fields for forms in draft.trial.moment.forms.values() for form in forms):
        raise Refusal(_NOT_A_ROLL)
    form, given = draft.due_roll(words[0], words[1:])
    if kind and kind.verb != verb_of(form):
        raise Refusal(_NOT_A_ROLL)
    if foreign := given.keys() - _PLAYERS_FIELDS:
        raise Refusal(f"`{min(foreign)}` is for you to give, and not for a player")
    if given.get("week", str(form.week)) != str(form.week) or not given.keys() & SKILLS <= form.fields.keys():
        raise Refusal("that check is not owed, and may have been logged already")
    rolls = _rolls_in(given) + ([given["lasts"]] if "lasts" in given else [])
    if not given.get("lasts", "0").replace("+", "").isdigit():
        raise Refusal("a player gives only what the dice for its time came to")
    if not rolls or any(roll.casefold() == ROLL or not any(map(str.isdigit, roll)) for roll in rolls):
        raise Refusal("it has no number for its roll")
    if not form.week and _is_logged(draft, form, given):
        raise Refusal("just this roll is in the entry already. If it is another check, type it on its card")
    draft.add_to_form(form, given)


def _is_logged(draft: Draft, form: Form, given: Fields) -> bool:
    """A line for a track doesn't say which of its checks it is, so one that is pasted twice would be taken for two."""
    rolls = {skill: as_sum(given[skill].get("roll", "")) for skill in SKILLS if skill in given}
    for happening in draft.trial.moment.happenings:
        if happening.where in getattr(form.injury, "checked_at", ()):
            made = {it.test.value: DiceRoll().write(it.roll, draft.trial.campaign.glossary) for it in happening.rolls}
            if rolls and rolls.items() <= made.items():
                return True
    return False


def _rolls_in(fields: Fields) -> list[str]:
    parts = [fields[skill] for skill in SKILLS if skill in fields] + fields.get("aid", [])
    own = [fields["roll"]] if "roll" in fields else []
    return own + [roll for part in parts for roll in _rolls_in(part)]
