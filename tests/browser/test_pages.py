"""The built site in Chromium, under a sub-path."""

import shutil
import threading
from datetime import UTC, datetime
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from generator.build import make, save
from generator.site import search
from tests.live import Live
from tests.table import DAY_0, REPOSITORY

EVERY_SITE = [
    "",
    "calendar.html",
    "timeline.html",
    "ledger.html",
    "rules.html",
    "search.html?q=the",
    "404.html",
    "sessions/",
    "characters/",
]
KINDS = {
    ".": [
        *(
            "characters/brann-holt/",
            "characters/perrin-ash/",
            "characters/ilse-marrow/",
            "characters/mother-quill/",
            "memorial.html",
        ),
        *(
            "sessions/2026-10-04-the-audit/",
            "places/",
            "places/reedham/",
            "notes/what-we-know/",
            "tags.html",
            "tags/fen.html",
            "notes/awkward/",
        ),
    ],
    "examples/wound-track": ["characters/wren/", "sessions/2026-03-06/", "injuries/", "injuries/frostbite/"],
    "examples/lasting-injuries": ["characters/yarrow/", "characters/marl/", "injuries/deep-gash/"],
    "examples/minor-major": ["characters/gorse/", "sessions/2026-05-02/", "injuries/", "injuries/knee/"],
}
AWKWARD = f"""# {"Long" * 30}
#### Skipped levels
https://long.example/{"x" * 120} ![[fen.svg|900]]

{"| wide " * 14}|
{"|---" * 14}|
{"| unbreakable " * 14}|

```
{"code " * 60}
```
> [!note]- Folded
> - [x] ==done==

![[What We Know]]
"""


COUNTS = {
    "sluice": "No pages found",
    "inkwells": "1 page found",
    "kest moss": "2 pages found",
    "tambourine": "No pages found. These come nearest:",
    "Assessor's": "2 pages found",
    "potatoes": "1 page found",
}


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture
def host(tmp_path):
    """Builds a campaign under a sub-path of a plain file server, and gives its address."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=tmp_path / "www")) as server:
        threading.Thread(target=server.serve_forever, kwargs={"poll_interval": 0.02}, daemon=True).start()

        def put(root, today=None):
            save(make(root, today), tmp_path / "www/deep/path")
            return f"http://127.0.0.1:{server.server_port}/deep/path/"

        yield put
        server.shutdown()


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("campaign", KINDS)
def test_every_kind_of_page_fits_a_phone_loads_cleanly_and_passes_axe(browser, host, tmp_path, campaign, scheme):
    shutil.copytree(REPOSITORY / campaign / "content", tmp_path / "campaign/content")
    if campaign == ".":
        (tmp_path / "campaign/content/notes/Awkward.md").write_text(AWKWARD)
    base, faults = host(tmp_path / "campaign"), []
    with browser.new_context(viewport={"width": 360, "height": 740}, color_scheme=scheme) as context:
        page = context.new_page()
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.on("pageerror", faults.append)
        page.on("requestfailed", faults.append)
        page.on(
            "response",
            lambda response: (response.status < 400 and response.url.startswith(base)) or faults.append(response),
        )
        for address in EVERY_SITE + KINDS[campaign]:
            page.goto(base + address)
            if address.startswith("search"):
                expect(page.locator("#results li").first).to_be_visible()
            assert page.evaluate("document.documentElement.scrollWidth") <= 360, address
            results = Axe().run(page)
            assert results.violations_count == 0, address + results.generate_report()
            assert not faults, address


@pytest.mark.parametrize("part_size", [10**6, 3000])
def test_search_loads_only_when_used_and_leads_to_the_page(browser, host, monkeypatch, part_size):
    monkeypatch.setattr(search, "PART_CHARACTERS", part_size)
    base, requests = host(REPOSITORY), []
    with browser.new_context() as context:
        page = context.new_page()
        page.on("request", lambda request: requests.append(request.url))
        page.goto(base + "search.html")
        assert not any("pagefind" in url for url in requests)
        for word, found in COUNTS.items():
            page.get_by_role("searchbox").fill(word)
            expect(page.get_by_role("status")).to_have_text(found)
        page.get_by_role("link", name="Paperwork").click()
        expect(page).to_have_url(base + "sessions/2026-09-20-paperwork/")


def test_search_results_are_text(browser, host, mortal):
    base = host(
        mortal.write({"notes/龍 & Co.md": "---\ntitle: <i>Odd</i>\n---\nRunes `<img src=x> &amp; a<b`"}).root, DAY_0
    )
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(base + "search.html?q=runes")
        expect(page.locator("#results p")).to_contain_text("<img src=x> &amp; a<b")
        page.get_by_role("link", name="<i>Odd</i>").click()
        expect(page.get_by_role("heading")).to_have_text("<i>Odd</i>")


@pytest.mark.parametrize(
    ("zone", "utc_day", "words"),
    [
        ("Pacific/Honolulu", 9, "in 3 days"),
        ("Pacific/Auckland", 9, "in 2 days"),
        ("Pacific/Honolulu", 12, "today"),
        ("Pacific/Auckland", 12, "overdue"),
    ],
)
def test_dates_are_told_by_the_readers_clock(browser, host, mortal, zone, utc_day, words):
    base = host(mortal.log(0, "injure: Brann, severity: serious").root, DAY_0)
    with browser.new_context(timezone_id=zone) as context:
        page = context.new_page()
        page.clock.set_fixed_time(datetime(2026, 10, utc_day, 3, tzinfo=UTC))
        page.goto(base)
        expect(page.locator(".card time")).to_contain_text(words)
        page.goto(host(mortal.set(as_of=DAY_0).root) + "index.html?again")
        expect(page.locator(".card time")).to_have_text("Sun 11 Oct")


def test_the_site_reads_without_javascript(browser, host):
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto(host(REPOSITORY))
        page.get_by_role("link", name="Brann Holt").click()
        expect(page.get_by_text("to pull through")).to_be_visible()


def test_the_dms_search_marks_the_secret_part_of_an_excerpt(browser, mortal):
    mortal.write({"notes/Inn.md": "Marl keeps the inn. %% He smuggles brandy. %% Ale is cheap."})
    with Live(mortal.root, "--dm") as live, browser.new_context() as context:
        page = context.new_page()
        page.goto(live.url + "search.html?q=brandy")
        expect(page.locator("#results p .secret")).to_have_text(["He smuggles", "brandy."])
        expect(page.locator("#results p")).to_contain_text("inn. He smuggles brandy. Ale")


def test_large_text_wide_tables_and_long_timelines_can_be_read_on_a_phone(browser, host, mortal):
    mortal.write({f"characters/Recruit {n}.md": "---\nstart: {hp: 9}\n---\n" for n in range(50)})
    mortal.write({"notes/a.md": f"{'| Column ' * 9}|\n{'|-' * 9}|\n{'| unbreakable ' * 8}| {'many words ' * 20}|"})
    base = host(mortal.log(0, "injure: Brann, severity: serious").root, DAY_0)
    with browser.new_context(viewport={"width": 360, "height": 740}) as context:
        page = context.new_page()
        page.goto(base + "notes/a/")
        assert page.locator("td").last.bounding_box()["width"] > 240
        assert all(link.bounding_box()["height"] >= 44 for link in page.locator(".masthead .wrap a").all())
        page.goto(base + "timeline.html")
        page.locator("svg .name").last.scroll_into_view_if_needed()
        expect(page.locator(".axis span").first).to_be_in_viewport()
        page.goto(base + "characters/brann/")
        page.add_style_tag(content="html { font-size: 150% }")
        assert all(name.bounding_box()["width"] > 200 for name in page.locator(".plans tbody th").all())
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
