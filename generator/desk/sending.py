"""From a form that was sent to its reply. Every write passes through here, and none is lost or made twice."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from generator.desk.controls import Values
from generator.desk.forbidden import refuse_in_outcomes
from generator.desk.replies import Question, Replies, Reply
from generator.desk.workspace import MISTAKES, Workspace, mark_of, state_mark
from generator.problems import Problem, Refusal, Stopped, Where
from generator.telling.narrator import tell
from generator.writing.commit import MOST_TRIES, Changed, keeps_changing, taking_turns
from generator.writing.draft import Draft
from generator.writing.mistakes import NOWHERE
from generator.writing.undo import write_id

STALE = "Nothing was written: the log or the day changed after you opened the page. Check it, and send it again."


@dataclass
class Sent:
    """A form, as the code that does its work sees it."""

    workspace: Workspace
    replies: Replies
    named: str  # The entry that its page was for, if not today's.
    reply: Reply
    _draft: Draft | None = None

    @property
    def values(self) -> Values:
        return self.reply.values

    @property
    def draft(self) -> Draft:
        assert self._draft, "only an action on the entry has a draft"
        return self._draft


class Action(NamedTuple):
    """What one kind of form does. It raises Refusal or Stopped for a mistake."""

    run: Callable[[Sent], None]
    on_entry: bool = True  # It fills a draft, which is then checked and saved for it.
    needs_state: bool = True  # Its meaning hangs on how the game stands, so the page must have shown that.


def problems_of(mistake: Exception) -> list[Problem]:
    if isinstance(mistake, Stopped):
        return [problem for problem in mistake.problems if problem.level == "error"]
    if isinstance(mistake, Refusal):
        return [mistake.at(NOWHERE)._replace(where=NOWHERE)]
    assert isinstance(mistake, OSError)
    return [Problem("error", Where(str(mistake.filename or ""), 0), mistake.strerror or str(mistake))]


class Sender:
    def __init__(self, workspace: Workspace, replies: Replies) -> None:
        self.workspace = workspace
        self.replies = replies
        self._secret = secrets.token_hex()

    def send(self, action: Action, values: Values, named: str, *, only_looking: bool) -> Reply:
        """`named` is the entry that the page was for, if not today's. With `only_looking`, no trace is left."""
        sent = mark_of(sorted(values.items(multi=True)))
        id = values.get("once", "")
        earlier = self.replies.get(id)
        if earlier and earlier.is_done and earlier.sent != sent:
            # A page from the browser's history, with something else typed into it.
            id = sent
            earlier = self.replies.get(id)
        if earlier and earlier.is_done and not only_looking:
            earlier.was_repeated = True
            return earlier
        with taking_turns(self.workspace.root):
            for _ in range(MOST_TRIES):
                reply = Reply(id, values.get("form", ""), sent, values.get("seen", ""), values.get("near", ""))
                reply.values = values.copy()
                reply.is_preview = only_looking or "preview" in values
                try:
                    self._run(action, reply, named)
                    break
                except Changed:
                    reply.problems = problems_of(keeps_changing())
                except MISTAKES as mistake:
                    reply.problems = problems_of(mistake)
                    break
        _settle_question(reply, earlier)
        if reply.is_loose and earlier and earlier.question:
            self._ask_again(action, reply, earlier.question, named)
        if not only_looking:
            self.replies.keep(reply)
        return reply

    def _ask_again(self, action: Action, reply: Reply, question: Question, named: str) -> None:
        """After a stale answer, the same question on its present terms, if the rules still ask it."""
        unanswered = reply.values.copy()
        for name in (question.need.key, "answering", "throw"):
            unanswered.pop(name, None)
        unanswered["seen"] = reply.seen
        now = self.send(action, unanswered, named, only_looking=True).question
        if now and now.need.key == question.need.key:
            reply.question = now
            reply.is_loose = False

    def _run(self, action: Action, reply: Reply, named: str) -> None:
        if not action.on_entry:
            action.run(Sent(self.workspace, self.replies, named, reply))
            return
        entry = self.workspace.open(named)
        seen = state_mark(entry) if action.needs_state else mark_of(entry.trial.file)
        if reply.seen != seen:
            reply.seen = seen
            reply.lines = [STALE]
            reply.is_loose = "answering" in reply.values
            return
        # The same form throws the same dice, so a second tap is no second chance.
        draft = Draft(entry, Random(self._secret + reply.sent))
        action.run(Sent(self.workspace, self.replies, named, reply, draft))
        draft.finish()
        if draft.trial.data == draft.first.data:
            reply.lines = reply.lines or ["There was nothing to change."]
            return
        _tell(draft, reply)
        if reply.is_preview:
            return
        before = write_id(self.workspace.root)
        self.workspace.save(draft)
        reply.is_done = True
        after = write_id(self.workspace.root)
        reply.write = after if after != before else ""
        if not draft.trial.is_public or draft.trial.campaign.glossary.date_key in draft.keys:
            reply.entry = draft.file


def _tell(draft: Draft, reply: Reply) -> None:
    before = draft.first.moment
    after = draft.trial.moment
    outcomes = [tell(happening, draft.trial.campaign.locale) for happening in draft.happenings]
    refuse_in_outcomes(draft.trial.campaign, outcomes, reply.values)
    reply.outcomes = outcomes
    reply.problems += draft.warnings
    touched = dict.fromkeys(name for outcome in outcomes for name in outcome.who)
    reply.deaths = [name for name in touched if name in after.dead and name not in before.dead]
    if before.encounter and outcomes and not after.encounter:
        was_down = {fighter.name for fighter in before.fighters if fighter.state == "down"}
        up = [
            it.name for it in after.fighters if it.name in was_down and it.state not in ("down", "dead") and it.hp <= 0
        ]
        reply.lines.append("This ends the fight.")
        reply.lines += [f"{name} is left at 0 hp, and is no longer dying." for name in up]
    reply.lines += draft.later_changes


def _settle_question(reply: Reply, earlier: Reply | None) -> None:
    """A missing field becomes a question, and a wrong answer leaves its question open."""
    errors = reply.errors
    if len(errors) == 1 and errors[0].need and not errors[0].where.file and "verb" in reply.values:
        reply.question = Question(errors[0].need, errors[0].message, reply.values["verb"])
        reply.problems = []
    elif "answering" in reply.values and not (reply.is_done or reply.is_loose):
        reply.question = earlier.question if earlier else None
        reply.is_loose = not reply.question
