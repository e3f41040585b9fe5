"""Serves the last good site from memory, so a page is always whole and no other file can be reached."""

import mimetypes
import threading
from collections.abc import Iterable, Iterator
from contextlib import suppress
from html import escape
from http import HTTPStatus
from itertools import chain
from urllib.parse import quote, urlsplit

from flask import Flask, Response, request

from generator.hosts import is_loopback
from generator.output import Streamed, chunks_of
from generator.problems import Stopped
from generator.serving.screen import Screen, Showing
from generator.serving.server import THREADS
from generator.words import counted

WAIT_PATH = "/.wait"
LONGEST_WAIT = 25
MOST_WAITING = THREADS - 12  # Each open page holds a thread. Any more than these ask again and again instead.
_NOTHING_YET = b'<!doctype html><html lang="en"><meta charset="utf-8"><title>Bloodied</title><body></body></html>'
# A hidden tab lets go of its connection, since a browser allows only a few to one host.
_RELOAD = """<script>(async () => {
  let waiting;
  document.addEventListener("visibilitychange", () => waiting?.abort());
  for (;;) {
    try {
      waiting = new AbortController();
      const now = document.hidden ? "" : await (await fetch("%s?%s", { signal: waiting.signal })).text();
      if (now && now !== "%s") return location.reload();
      if (now) continue;
    } catch {}
    await new Promise((resume) => setTimeout(resume, 300));
  }
})()</script>"""
_OVERLAY = """<div role="alert" style="position:fixed;inset:auto 0 0;z-index:9;max-height:60vh;overflow:auto;
padding:1rem;background:#2a0f0f;color:#ffe9e4;border-top:4px solid #e5584a;font:15px/1.4 system-ui,sans-serif">
<b>%s</b>
<pre style="margin:.6rem 0 0;padding:0;border:0;background:none;font-size:13px;white-space:pre-wrap">%s</pre></div>"""
_WARNINGS = """<details role="status" style="position:fixed;inset:auto 0 0 auto;z-index:9;max-width:100%%;
max-height:60vh;overflow:auto;padding:.6rem 1rem;background:#33270a;color:#fff1cf;border-top:4px solid #e8b556;
font:15px/1.4 system-ui,sans-serif"><summary>%s</summary>
<pre style="margin:.6rem 0 0;padding:0;border:0;background:none;font-size:13px;white-space:pre-wrap">%s</pre>
</details>"""


def create_app(screen: Screen, *, dm: bool) -> Flask:
    """With `dm`, the screen has the DM's view, which is for this machine alone."""
    app = Flask(__name__, static_folder=None)
    waiting = threading.BoundedSemaphore(MOST_WAITING)

    @app.before_request
    def keep_secrets_at_home() -> Response | None:
        if dm and not _is_the_dm():
            return _answer("refused.txt", b"The DM's view is served to localhost alone.\n", HTTPStatus.FORBIDDEN)
        return None

    @app.after_request
    def forbid_caching(response: Response) -> Response:
        response.headers.setdefault("Cache-Control", "no-store")
        return response

    @app.get(WAIT_PATH)
    def wait() -> Response:
        shown = request.query_string.decode(errors="replace")
        if waiting.acquire(blocking=False):
            try:
                return _answer("version.txt", screen.version_after(shown, LONGEST_WAIT).encode())
            finally:
                waiting.release()
        version = screen.now[0]
        return _answer("version.txt", b"" if version == shown else version.encode())

    @app.get("/")
    @app.get("/<path:path>")
    def site(path: str = "") -> Response:
        return _file(f"/{path}", *screen.now)

    return app


def _is_the_dm() -> bool:
    """On this machine, and not through a proxy, or a page that has pointed its own name at this machine."""
    with suppress(ValueError):
        host = urlsplit(f"//{request.headers.get('Host', '')}").hostname or ""
        relayed = "Forwarded" in request.headers or "X-Forwarded-For" in request.headers
        return is_loopback(request.remote_addr or "") and is_loopback(host) and not relayed
    return False


def _file(path: str, version: str, showing: Showing) -> Response:
    name = f"{path[1:]}index.html" if path.endswith("/") else path[1:]
    content = showing.site.get(name)
    if name.startswith("pagefind/") and showing.search:
        content = showing.search.result().get(name)
    if isinstance(content, Streamed):
        with suppress(OSError, Stopped):  # It has gone, or can't be cleaned any more.
            return _attachment(name, content)
    elif content is not None and name.endswith(".html"):
        return _answer(name, _with_overlay(content, version, showing))
    elif content is not None:
        return _in_ranges(_answer(name, content), len(content))
    if f"{name}/index.html" in showing.site:
        return _redirect(f"/{name}/")
    if showing.sub_path != "/" and path.startswith(showing.sub_path):
        return _redirect("/" + path.removeprefix(showing.sub_path).lstrip("/"))
    missing = showing.site.get("404.html")
    page = missing.replace(b'href="./', b'href="/') if isinstance(missing, bytes) else _NOTHING_YET
    status = HTTPStatus.NOT_FOUND if showing.site else HTTPStatus.SERVICE_UNAVAILABLE
    return _answer("404.html", _with_overlay(page, version, showing), status)


def _attachment(name: str, file: Streamed) -> Response:
    chunks = chunks_of(file)
    first = next(chunks, b"")

    def the_rest() -> Iterator[bytes]:
        # If the file is cut short meanwhile, so is the answer, and the save brings a new build.
        with suppress(OSError, Stopped):
            yield from chunks

    response = _answer(name, chain([first], the_rest()))
    response.content_length = file.size
    return _in_ranges(response, file.size)


def _in_ranges(response: Response, size: int) -> Response:
    """Safari plays no recording from a server that can't send a part of it."""
    response.make_conditional(request, accept_ranges=True, complete_length=size)
    return response


def _with_overlay(page: bytes, version: str, showing: Showing) -> bytes:
    extra = (_overlay(showing) + _RELOAD % (WAIT_PATH, version, version)).encode()
    before, end, after = page.rpartition(b"</body>")
    return before + extra + end + after if end else page + extra


def _overlay(showing: Showing) -> str:
    # A problem quotes the source, which may be a secret.
    if showing.alert:
        headline, details = showing.alert
        return _OVERLAY % (headline, escape(details) if _is_the_dm() else "The details are in the DM's terminal.")
    if showing.warnings and _is_the_dm():
        return _WARNINGS % (counted(showing.warning_count, "warning"), escape(showing.warnings))
    return ""


def _redirect(path: str) -> Response:
    return Response(status=HTTPStatus.FOUND, headers={"Location": quote(path)})


def _answer(name: str, body: bytes | Iterable[bytes], status: HTTPStatus = HTTPStatus.OK) -> Response:
    # Windows can have any type registered for .js, and a browser runs a module only under this one.
    kind = "text/javascript" if name.endswith(".js") else mimetypes.guess_type(name)[0] or "application/octet-stream"
    return Response(body, status, content_type=f"{kind}; charset=utf-8" if kind.startswith("text/") else kind)
