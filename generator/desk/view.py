"""What every template is given: the open entry, the reply to the last form and the page's forms."""

import secrets
from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property

from werkzeug.datastructures import MultiDict

from generator.desk.controls import Control, Values
from generator.desk.form_view import FormView
from generator.desk.replies import Reply
from generator.desk.workspace import Workspace, mark_of, state_mark
from generator.rules.engine.log import Event
from generator.writing.opening import OpenEntry


class View:
    def __init__(self, workspace: Workspace, entry: OpenEntry, reply: Reply | None, query: Values) -> None:
        self.workspace = workspace
        self.entry = entry
        self.trial = entry.trial
        self.campaign = entry.trial.campaign
        self.moment = entry.trial.moment
        self.reply = reply
        self.query = query
        self.reply_is_shown = False  # Once the page's body is drawn. If not, the reply goes at the top.
        self._ids = secrets.token_hex(8)

    @cached_property
    def seen(self) -> str:
        return state_mark(self.entry)

    @property
    def file_mark(self) -> str:
        return mark_of(self.trial.file)

    @property
    def counts(self) -> bool:
        """Whether the entry's events are replayed."""
        return any(entry.file == self.trial.file for entry in self.campaign.log.entries)

    def form(
        self,
        id: str,
        defaults: Mapping[str, str] | None = None,
        controls: tuple[Control, ...] = (),
        *,
        kind: type[Event] | None = None,
        patient: str = "",
        address: str = "",
        focus: str = "",
    ) -> FormView:
        """If this is the form that was refused, it has what was typed, and the reply is shown in it."""
        form = FormView(
            id, mark_of(self._ids, id), MultiDict(defaults or {}), controls, self.trial, kind, patient, address, focus
        )
        reply = self.reply
        if reply and reply.form == id and not (reply.is_done or reply.is_loose):
            self.reply_is_shown = True
            return replace(form, once=reply.id, values=reply.values, reply=reply)
        return form

    def done_near(self, name: str) -> Reply | None:
        """The reply, if it tells of something done to this character."""
        if self.reply and self.reply.is_done and self.reply.near == name:
            self.reply_is_shown = True
            return self.reply
        return None
