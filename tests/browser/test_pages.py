"""The built site in Chromium, under a sub-path."""

import shutil
from datetime import UTC, datetime, timedelta

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.table import AILMENTS, DAY_0, REPOSITORY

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
            "quests.html",
            "items.html",
            "notes/the-fen-road/",
            "notes/the-toll-seal/",
            "tags/fen.html",
            "notes/awkward/",
        ),
    ],
    "examples/wound-track": ["characters/wren/", "sessions/2026-03-06/", "injuries/", "injuries/frostbite/"],
    "examples/lasting-injuries": ["characters/yarrow/", "characters/marl/", "injuries/deep-gash/"],
    "examples/old-school": ["characters/crake/", "sessions/2026-06-02/", "injuries/the-butcher-s-bill/"],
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
        page.get_by_role("link", name="Brann Holt").first.click()
        expect(page.get_by_text("to pull through")).to_be_visible()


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


@pytest.mark.parametrize("rules", ["mortal-wounds", "wound-track", "minor-major", "none"])
def test_the_rules_and_a_patient_fit_a_phone_in_large_text(browser, host, mortal, rules):
    mortal.write(AILMENTS).log(
        0, "injure: Kest, injury: Cough", "injure: Kest, severity: grievous", "move: all, to: camp"
    )
    base = host(mortal.log(1, f"amend: {{rules: {rules}}}").root, DAY_0 + timedelta(1))
    with browser.new_context(viewport={"width": 360, "height": 740}) as context:
        page = context.new_page()
        for address in ("rules.html", "characters/kest/", ""):
            page.goto(base + address)
            page.add_style_tag(content="html { font-size: 200%; }")
            page.evaluate("document.querySelectorAll('details').forEach((it) => (it.open = true))")
            assert page.evaluate("document.documentElement.scrollWidth") <= 360, address
