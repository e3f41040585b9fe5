"""Nothing is read or written without the key, from another origin, or under another name."""

import re
from types import SimpleNamespace

import ifaddr
import pytest

from generator.desk.access import hosts_of
from generator.desk.routes import PAGES
from tests.desk.tab import HOST, desk_of, events, stranger_at
from tests.live import Live, eventually
from tests.table import published

ADDRESSES = [f"/.desk{rule.replace('<verb>', 'hit')}" for rule, _ in PAGES.values()] + ["/.desk/assets/desk.js"]


def test_the_key_is_exchanged_for_a_strict_cookie_that_no_script_can_read(mortal):
    tab = stranger_at(mortal)
    response = tab.client.get(f"/.desk/?key={tab.access.key}", base_url=HOST, headers={"Sec-Fetch-Site": "cross-site"})
    cookie = response.headers["Set-Cookie"]
    assert all(part in cookie for part in ("HttpOnly", "SameSite=Strict", "Path=/.desk"))
    assert tab.access.key not in cookie + response.text
    assert "Brann" in tab.go().words


@pytest.mark.parametrize("key", ["", "?key=", "?key=wrong", "?key=%F0%9F%8E%B2"])
def test_without_the_key_no_page_is_given(mortal, key):
    tab = stranger_at(mortal)
    for address in ADDRESSES:
        assert (tab.go(address + key).status, "Brann" in tab.html, tab.access.form_token in tab.html) == (
            403,
            False,
            False,
        )
    assert tab.client.post("/.desk/state", base_url=HOST, data={"token": tab.access.form_token}).status_code == 403


def test_the_key_on_a_browsers_command_line_works_once(mortal):
    tab = stranger_at(mortal)
    address = tab.access.single_use_address().removeprefix(HOST)
    assert tab.go(address).status == 200
    tab.client.delete_cookie("bloodied-desk-8000", domain="127.0.0.1", path="/.desk")
    assert tab.go(address).status == 403


def test_without_the_cookie_nothing_is_written_and_what_was_typed_is_given_back(mortal):
    tab = desk_of(mortal)
    form = tab.go("entry").form("entry")
    tab.client.delete_cookie("bloodied-desk-8000", domain="127.0.0.1", path="/.desk")
    assert (form.send(story="A <b>long</b> tale").status, events(mortal)) == (403, [])
    assert "A &lt;b&gt;long&lt;/b&gt; tale" in tab.html


def test_a_page_of_an_earlier_run_writes_nothing(mortal):
    form = desk_of(mortal).go("fight").form("blow Brann")
    form.tab = desk_of(mortal)
    assert "earlier run" in form.send(number=5).words
    assert events(mortal) == []


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://evil.example"},
        {"Origin": "http://127.0.0.1:9999"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "same-site"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Host": "rebound.example:8000"},
        {"Host": "["},
    ],
)
def test_another_origin_or_name_is_refused_even_with_the_cookie(mortal, headers):
    tab = desk_of(mortal)
    values = tab.go("fight").form("blow Brann").filled({"number": 5})
    cookie = tab.client.get_cookie("bloodied-desk-8000", domain="127.0.0.1", path="/.desk")
    client = tab.client.application.test_client(use_cookies=False)

    def statuses(more):
        environ = {f"HTTP_{name.upper().replace('-', '_')}": value for name, value in more.items()}
        options = {"base_url": HOST, "environ_overrides": {"HTTP_COOKIE": f"{cookie.key}={cookie.value}", **environ}}
        return client.get("/.desk/", **options).status_code, client.post("/.desk/", data=values, **options).status_code

    assert all(status in (400, 403) for status in statuses(headers))
    assert events(mortal) == []
    assert statuses({"Origin": HOST, "Sec-Fetch-Site": "same-origin"}) == (200, 303)


def test_the_key_itself_is_no_use_under_another_name(mortal):
    tab = stranger_at(mortal)
    response = tab.client.get(f"/.desk/?key={tab.access.key}", base_url="http://rebound.example:8000")
    assert (response.status_code, "Set-Cookie" in response.headers) == (403, False)


@pytest.mark.parametrize("destination", ["empty", "iframe", "script"])
def test_a_script_or_frame_of_the_players_site_cannot_read_a_page(mortal, destination):
    client = desk_of(mortal).client
    headers = {"Sec-Fetch-Site": "same-origin", "Sec-Fetch-Dest": destination}
    assert client.get("/.desk/entry", base_url=HOST, headers=headers).status_code == 403
    assert "frame-ancestors 'none'" in client.get("/.desk/entry", base_url=HOST).headers["Content-Security-Policy"]


def test_on_a_network_the_desk_answers_to_this_machines_addresses(mortal, monkeypatch):
    found = ["127.0.0.1", "192.0.2.7", "169.254.0.9", ("2001:db8::7", 0, 0)]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [SimpleNamespace(ips=[SimpleNamespace(ip=it) for it in found])])
    assert (hosts_of("0.0.0.0"), hosts_of("::"), hosts_of("Den.local")) == (
        ["127.0.0.1", "192.0.2.7"],
        ["::1", "2001:db8::7"],
        ["den.local"],
    )
    tab = stranger_at(mortal, hosts=hosts_of("0.0.0.0"))
    phone = {"base_url": "http://192.0.2.7:8000", "environ_base": {"REMOTE_ADDR": "192.0.2.50"}}
    assert tab.client.get("/.desk/", **phone).status_code == 403
    tab.client.get(f"/.desk/?key={tab.access.key}", **phone)
    assert f"http://192.0.2.7:8000/.desk/?key={tab.access.key}" in tab.client.get("/.desk/", **phone).text


def test_plain_serve_has_no_desk_and_takes_no_form(mortal):
    with Live(mortal.root) as live:
        assert (live.get("/.desk/")[0], live.get("/.desk/", "POST")[0], live.get("/", "POST")[0]) == (404, 405, 405)


def test_no_byte_of_the_desk_reaches_the_site(mortal):
    built = mortal.build()
    with Live(mortal.root, "--no-browser", "--today", "2026-10-04", command="desk") as live:
        key = re.search("key=(.*)", live.desk)[1]
        eventually(lambda: "Built" in live.output)
        assert published(mortal.site) == built
        assert not [name for name, text in built.items() if "desk" in text.lower() and "pagefind" not in name]
        assert key not in live.get("/")[1]


def test_a_campaigns_own_templates_have_no_part_in_the_desk(mortal):
    for name in ("parts.html", "desk/tonight.html"):
        (mortal.root / "templates" / name).parent.mkdir(exist_ok=True)
        (mortal.root / "templates" / name).write_text("CANARY")
    words = desk_of(mortal).words
    assert ("Who came" in words, "CANARY" in words) == (True, False)
