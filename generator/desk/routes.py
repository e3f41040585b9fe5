"""The desk's addresses: each request is checked, takes its turn, and is answered by a page or a redirect to one."""

import threading
from collections.abc import Callable
from datetime import date
from functools import partial
from http import HTTPStatus
from pathlib import Path
from typing import Any

from flask import Blueprint, Flask, Response, abort, redirect, request, send_file, url_for
from werkzeug.wrappers import Response as AnyResponse

from generator.built_in import BUILT_IN, DESK
from generator.desk import access, events, templates
from generator.desk.access import Access
from generator.desk.pages import chat, entry, fight, forms, odds, paste, phone, question, rolls, tonight, undoing
from generator.desk.replies import Replies, Reply, typed_in
from generator.desk.sending import Action, Sender, problems_of
from generator.desk.view import View
from generator.desk.workspace import MISTAKES, Workspace, state_mark
from generator.foreground import Foreground
from generator.terminal import describe
from generator.writing.entries import WhichEntry
from generator.writing.opening import OpenEntry

PAGES: dict[str, tuple[str, Callable[..., dict[str, object]]]] = {
    "tonight": ("/", tonight.page),
    "fight": ("/fight", fight.page),
    "events": ("/events", forms.events_page),
    "event": ("/events/<verb>", forms.event_page),
    "recruit": ("/recruit", forms.recruit_page),
    "odds": ("/odds", odds.page),
    "entry": ("/entry", entry.page),
    "chat": ("/chat", chat.page),
}
ACTIONS = {
    "event": Action(events.log_event),
    "due": Action(rolls.log_due_roll),
    "count": Action(entry.make_it_count, needs_state=False),
    "paste": Action(paste.log_pasted),
    "party": Action(tonight.set_party),
    "blow": Action(fight.log_blow),
    "stop": Action(fight.stop_for_tonight),
    "entry": Action(entry.save, needs_state=False),
    "recruit": Action(forms.recruit, on_entry=False),
    "undo": Action(undoing.undo, on_entry=False),
}
ASSETS = {
    "style.css": (BUILT_IN / "assets/style.css", "text/css"),
    "icon.svg": (BUILT_IN / "assets/icon.svg", "image/svg+xml"),
    "desk.css": (DESK / "desk.css", "text/css"),
    **{name: (DESK / name, "text/javascript") for name in ("desk.js", "preview.js", "typed.js")},
}
Alert = Callable[[], tuple[str, str] | None]  # What is wrong with the players' site, if anything is.


class Desk:
    def __init__(self, root: Path, today: date | None, access: Access, foreground: Foreground, alert: Alert) -> None:
        self.access = access
        self.workspace = Workspace(root, today)
        self._foreground = foreground
        self._alert = alert
        self._replies = Replies()
        self._sender = Sender(self.workspace, self._replies)
        self._turn = threading.Lock()
        self._jinja = templates.environment()
        self._jinja.globals["token"] = access.form_token

    def add_to(self, app: Flask) -> None:
        app.config["MAX_FORM_MEMORY_SIZE"] = None  # The server limits a whole request.
        blueprint = Blueprint("desk", __name__, url_prefix=access.PATH)
        blueprint.before_request(self._guard)
        blueprint.after_request(access.protect)
        blueprint.url_defaults(_keep_entry)
        for name, (rule, _) in PAGES.items():
            blueprint.add_url_rule(rule, name, partial(self._answer, name), methods=["GET", "POST"])
        blueprint.add_url_rule("/state", "state", self._state, methods=["POST"])
        blueprint.add_url_rule("/assets/<name>", "asset", _asset)
        app.register_blueprint(blueprint)

    def _guard(self) -> Response | None:
        """The answer to a request that may go no further."""
        if not self.access.is_our_host(request):
            return self._refused("The desk doesn't answer to this name.")
        if "key" in request.args and request.method == "GET" and self.access.takes_key(request.args["key"]):
            # A redirect would go without the cookie if the address was a link on another site.
            response = self._page("admitted")
            self.access.admit(response)
            return response
        if access.is_from_elsewhere(request):
            return self._refused("The desk takes nothing from another site.")
        if not self.access.is_admitted(request):
            return self._refused("This browser doesn't have the key to the desk.", echo=True)
        if request.method == "POST" and not self.access.has_token(request):
            return self._refused("That page is from an earlier run of the desk, so nothing was written.", echo=True)
        if request.endpoint != "desk.asset" and access.is_by_script(request) and not self.access.has_token(request):
            return self._refused("The desk's pages are not for scripts.")
        return None

    def _refused(self, why: str, *, echo: bool = False) -> Response:
        return self._page("refused", HTTPStatus.FORBIDDEN, why=why, typed=typed_in(request.form) if echo else [])

    def _page(self, name: str, status: HTTPStatus = HTTPStatus.OK, **context: Any) -> Response:
        html = self._jinja.get_template(f"desk/{name}.html").render(context)
        return Response(html.encode(errors="replace"), status, mimetype="text/html")

    def _answer(self, name: str, **arguments: str) -> AnyResponse:
        with self._foreground.busy(), self._turn:
            if request.method == "POST":
                return self._take_form(name, arguments)
            return self._draw(name, arguments, self._replies.get(request.args.get("said", "")))

    def _take_form(self, name: str, arguments: dict[str, Any]) -> AnyResponse:
        action = ACTIONS.get(request.form.get("do", ""))
        only_looking = request.form.get("preview") == "live"
        if not action or ("preview" in request.form and not action.on_entry):
            abort(HTTPStatus.BAD_REQUEST)
        named = request.args.get("entry", "")
        if not named and request.args.get("file") not in (None, self._todays_file()):
            named = request.args["file"]
        reply = self._sender.send(action, request.form, named, only_looking=only_looking)
        if only_looking:
            return self._page("preview", reply=reply)
        address = url_for(f"desk.{name}", **arguments, entry=reply.entry or named or None, said=reply.id)
        return redirect(address, HTTPStatus.SEE_OTHER)

    def _todays_file(self) -> str:
        try:
            return self.workspace.open("").trial.file
        except MISTAKES:
            return ""

    def _draw(self, name: str, arguments: dict[str, Any], reply: Reply | None) -> Response:
        """After an error, the page is drawn from the campaign as it last was, so that what was typed has its form."""
        root = self.workspace.root
        context: dict[str, Any] = {"view": None, "here": name, "fault": "", "alert": self._alert(), "reply": reply}
        context |= {"undoable": undoing.undoable(root), "phones": phone.codes(self.access)}
        named = request.args.get("entry", "")
        opened: OpenEntry | None
        try:
            opened = self.workspace.open(named)
        except WhichEntry as which:
            return self._page("which", choices=which.choices, **context)
        except MISTAKES as mistake:
            context["fault"] = describe(root, problems_of(mistake))
            opened = self.workspace.as_it_was(named)
        if not opened:
            return self._page("broken", HTTPStatus.SERVICE_UNAVAILABLE, **context)
        view = View(self.workspace, opened, reply, request.args)
        context["view"] = view
        if name in ("tonight", "fight") and not view.counts:
            return self._page("uncounted", **context)
        if reply and reply.question:
            context |= question.page(view, reply.question)
            return self._page("question", back=url_for(f"desk.{name}", **arguments), **context)
        context |= PAGES[name][1](view, **arguments)
        return self._page(name, **context)

    def _state(self) -> Response:
        """For a page that asks whether it is out of date."""
        with self._foreground.busy(), self._turn:
            try:
                mark = state_mark(self.workspace.open(request.args.get("entry", "")))
            except MISTAKES:
                mark = ""
        return Response(mark, mimetype="text/plain")


def _keep_entry(endpoint: str, values: dict[str, Any]) -> None:
    """Once the DM has named an entry, every page is for that one."""
    if endpoint != "desk.asset":
        values.setdefault("entry", request.args.get("entry"))


def _asset(name: str) -> Response:
    if name not in ASSETS:
        abort(HTTPStatus.NOT_FOUND)
    return send_file(*ASSETS[name])
