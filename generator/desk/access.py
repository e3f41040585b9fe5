"""Who may use the desk: a browser that was given this run's key, on one of the desk's own pages."""

import secrets
from hmac import compare_digest
from ipaddress import ip_address
from urllib.parse import urlsplit

import ifaddr
from flask import Request, Response

from generator.hosts import in_a_url, is_loopback

PATH = "/.desk"  # No page of a site has a dot at the start of its address.
_EVERYWHERE = {"0.0.0.0": "127.0.0.1", "": "127.0.0.1", "::": "::1"}
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; style-src 'self'; script-src 'self'; connect-src 'self'; img-src 'self' data:; "
        "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def hosts_of(host: str) -> list[str]:
    """The names under which a server on this host is reached, with one that works on this machine first."""
    if host not in _EVERYWHERE:
        return [host.lower()]
    found = [address.ip for adapter in ifaddr.get_adapters() for address in adapter.ips]
    # An IPv6 address comes with its flow and scope.
    own = (
        [it[0] for it in found if isinstance(it, tuple)] if ":" in host else [it for it in found if isinstance(it, str)]
    )
    return [_EVERYWHERE[host], *(it for it in own if not (is_loopback(it) or ip_address(it).is_link_local))]


def is_same(given: str, secret: str) -> bool:
    return compare_digest(given.encode(errors="replace"), secret.encode())


class Access:
    def __init__(self, hosts: list[str], port: int) -> None:
        self.hosts = hosts
        self.port = port
        self.key = secrets.token_urlsafe(24)
        self.form_token = secrets.token_urlsafe(24)
        self._pass = secrets.token_urlsafe(24)
        self._single_use: list[str] = []
        self._cookie = f"bloodied-desk-{port}"  # A browser gives one cookie to every port of a host.

    def address(self, host: str, key: str = "") -> str:
        return f"http://{in_a_url(host, self.port)}{PATH}/?key={key or self.key}"

    def single_use_address(self) -> str:
        """For a browser's command line, which the other users of this machine can read."""
        self._single_use.append(secrets.token_urlsafe(24))
        return self.address(self.hosts[0], self._single_use[-1])

    @property
    def network_addresses(self) -> list[str]:
        return [self.address(host) for host in self.hosts if not is_loopback(host)]

    def is_our_host(self, request: Request) -> bool:
        """A page elsewhere can point its own name at this machine, but can't give one of ours."""
        try:
            host = urlsplit(f"//{request.headers.get('Host', '')}").hostname
        except ValueError:
            return False
        return host in self.hosts or (host == "localhost" and is_loopback(self.hosts[0]))

    def takes_key(self, key: str) -> bool:
        for single in self._single_use:
            if is_same(key, single):
                self._single_use.remove(single)
                return True
        return is_same(key, self.key)

    def admit(self, response: Response) -> None:
        response.set_cookie(self._cookie, self._pass, path=PATH, httponly=True, samesite="Strict")

    def is_admitted(self, request: Request) -> bool:
        return any(is_same(given, self._pass) for given in request.cookies.getlist(self._cookie))

    def has_token(self, request: Request) -> bool:
        return is_same(request.form.get("token") or request.headers.get("X-Desk-Token", ""), self.form_token)


def is_from_elsewhere(request: Request) -> bool:
    """Another port of this machine is the same site, so a strict cookie alone doesn't keep it out."""
    own = f"{request.scheme}://{request.headers.get('Host', '')}"
    is_ours = request.headers.get("Sec-Fetch-Site", "none") in ("none", "same-origin")
    return not is_ours or request.headers.get("Origin", own) != own


def is_by_script(request: Request) -> bool:
    """The players' site shares our origin, and its theme may load anybody's script."""
    return request.headers.get("Sec-Fetch-Dest", "document") != "document"


def protect(response: Response) -> Response:
    response.headers.update(_HEADERS)
    return response
