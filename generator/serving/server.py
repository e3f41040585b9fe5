"""Serves the last good site from memory, so a page is always whole and no other file can be reached."""

import errno
import ipaddress
import mimetypes
import secrets
import socket
import sys
import threading
from collections.abc import Iterable, Mapping
from concurrent.futures import Future
from contextlib import suppress
from html import escape
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from itertools import chain
from socketserver import ThreadingTCPServer
from typing import Any, NamedTuple
from urllib.parse import quote, unquote, urlsplit

from generator.output import Content, Streamed, chunks_of
from generator.problems import Refusal, Stopped
from generator.words import counted

WAIT_PATH = "/.wait"
LONGEST_WAIT = 25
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


class Showing(NamedTuple):
    site: Mapping[str, Content]
    search: Future[dict[str, Content]] | None = None
    error: str = ""
    sub_path: str = "/"  # Of the public address, which the 404 page's links begin with.
    unwritten: str = ""  # Why site/ can't be written.
    warnings: str = ""
    warning_count: int = 0

    @property
    def alert(self) -> tuple[str, str] | None:
        """A headline for everyone, and details for the DM."""
        if self.error and not self.site:
            return "The site could not be built. There is nothing to show until the error is fixed.", self.error
        if self.error:
            return "The site could not be built. This is the last good one, until the error is fixed.", self.error
        if self.unwritten:
            return "The site/ folder could not be written, so it may still hold what is now hidden.", self.unwritten
        return None


def is_loopback(host: str) -> bool:
    try:
        return host.lower() == "localhost" or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False


class Server(ThreadingTCPServer):
    daemon_threads = True
    allow_reuse_address = sys.platform != "win32"  # There, it would let two servers share a port.
    request_queue_size = 64

    def __init__(self, host: str, port: int, *, dm: bool) -> None:
        self.address_family = socket.AF_INET6 if ":" in host else socket.AF_INET
        self.dm = dm
        self.now = "", Showing({})
        self.news = threading.Condition()
        try:
            super().__init__((host, port), _Handler)
        except (OSError, TypeError) as error:
            if getattr(error, "errno", None) == errno.EADDRINUSE:
                raise Refusal(f"port {port} is in use; stop what is using it, or choose another with --port") from None
            raise Refusal(f"can't serve on {host}, port {port}: {getattr(error, 'strerror', error)}") from None
        self.url = f"http://{f'[{host}]' if ':' in host else host}:{self.server_address[1]}/"

    def show(self, showing: Showing) -> None:
        with self.news:
            self.now = secrets.token_hex(4), showing
            self.news.notify_all()

    def amend(self, **changes: Any) -> None:
        with self.news:
            self.show(self.now[1]._replace(**changes))

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):
            super().handle_error(request, client_address)


class _Handler(BaseHTTPRequestHandler):
    server: Server

    def log_message(self, format: str, *args: Any) -> None:
        pass

    @property
    def is_the_dm(self) -> bool:
        """On this machine, and not through a proxy, or a page that has pointed its own name at this machine."""
        with suppress(ValueError):
            host = urlsplit(f"//{self.headers.get('Host', '')}").hostname or ""
            relayed = "Forwarded" in self.headers or "X-Forwarded-For" in self.headers
            return is_loopback(self.client_address[0]) and is_loopback(host) and not relayed
        return False

    def do_GET(self) -> None:
        path, _, query = self.path.partition("?")
        if self.server.dm and not self.is_the_dm:
            self.answer(HTTPStatus.FORBIDDEN, "refused.txt", b"The DM's view is served to localhost alone.\n")
        elif path == WAIT_PATH:
            with self.server.news:
                self.server.news.wait_for(lambda: self.server.now[0] != query, LONGEST_WAIT)
            self.answer(HTTPStatus.OK, "version.txt", self.server.now[0].encode())
        else:
            self.page(unquote(path))

    do_HEAD = do_GET

    def page(self, path: str) -> None:
        version, showing = self.server.now
        name = f"{path[1:]}index.html" if path.endswith("/") else path[1:]
        content = showing.site.get(name)
        if name.startswith("pagefind/") and showing.search:
            content = showing.search.result().get(name)
        if isinstance(content, Streamed):
            if self.attachment(name, content):
                return None
            content = None
        status = HTTPStatus.OK
        if content is None:
            if f"{name}/index.html" in showing.site:
                return self.answer(HTTPStatus.FOUND, "", b"", Location=quote(f"/{name}/"))
            if showing.sub_path != "/" and path.startswith(showing.sub_path):
                return self.answer(
                    HTTPStatus.FOUND, "", b"", Location=quote("/" + path.removeprefix(showing.sub_path).lstrip("/"))
                )
            status = HTTPStatus.NOT_FOUND
            name = "404.html"
            missing = showing.site.get("404.html")
            content = missing.replace(b'href="./', b'href="/') if isinstance(missing, bytes) else _NOTHING_YET
            status = status if showing.site else HTTPStatus.SERVICE_UNAVAILABLE
        if name.endswith(".html"):
            extra = self.overlay(showing) + _RELOAD % (WAIT_PATH, version, version)
            before, end, after = content.rpartition(b"</body>")
            content = before + extra.encode() + end + after if end else content + extra.encode()
        return self.answer(status, name, content)

    def attachment(self, name: str, file: Streamed) -> bool:
        """Sends a file from the disk. False, with nothing sent, if it has gone or can't be cleaned any more."""
        chunks = chunks_of(file)
        try:
            first = next(chunks, b"")
        except (OSError, Stopped):
            return False
        # If the file is cut short meanwhile, so is the answer, and the save brings a new build.
        with suppress(Stopped):
            self.send(HTTPStatus.OK, name, file.size, chain([first], chunks), {})
        return True

    def overlay(self, showing: Showing) -> str:
        if not showing.alert:
            show_warnings = showing.warnings and self.is_the_dm
            return (
                _WARNINGS % (counted(showing.warning_count, "warning"), escape(showing.warnings))
                if show_warnings
                else ""
            )
        headline, details = showing.alert
        # An error quotes the source, which may be a secret.
        return _OVERLAY % (headline, escape(details) if self.is_the_dm else "The details are in the DM's terminal.")

    def answer(self, status: HTTPStatus, name: str, content: bytes, **headers: str) -> None:
        self.send(status, name, len(content), [content], headers)

    def send(self, status: HTTPStatus, name: str, length: int, body: Iterable[bytes], headers: dict[str, str]) -> None:
        # Windows can have any type registered for .js, and a browser runs a module only under this one.
        kind = (
            "text/javascript" if name.endswith(".js") else mimetypes.guess_type(name)[0] or "application/octet-stream"
        )
        self.send_response(status)
        self.send_header("Content-Type", f"{kind}; charset=utf-8" if kind.startswith("text/") else kind)
        self.send_header("Content-Length", str(length))
        self.send_header("Cache-Control", "no-store")
        for header, value in headers.items():
            self.send_header(header, value)
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.writelines(body)
