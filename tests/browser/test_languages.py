"""Pages and scripts in languages whose words are longer than English ones."""

import shutil
from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from tests.browser.test_pages import EVERY_SITE, KINDS
from tests.table import DAY_0, REPOSITORY


@pytest.mark.parametrize("language", ["de", "pl"])
@pytest.mark.parametrize("campaign", KINDS)
def test_every_kind_of_page_fits_a_phone_in_large_text(browser, host, tmp_path, campaign, language):
    content = shutil.copytree(REPOSITORY / campaign / "content", tmp_path / "campaign/content")
    with (content / "campaign.yml").open("a", encoding="utf-8") as settings:
        settings.write(f"\nlanguage: {language}\n")
    base = host(tmp_path / "campaign")
    faults = []
    with browser.new_context(viewport={"width": 360, "height": 740}) as context:
        page = context.new_page()
        page.on("pageerror", faults.append)
        for address in (it for it in EVERY_SITE + KINDS[campaign] if "awkward" not in it):
            assert page.goto(base + address).ok
            page.evaluate("document.querySelectorAll('details').forEach((it) => (it.open = true))")
            for size in (100, 200):
                page.add_style_tag(content=f"html {{ font-size: {size}%; }}")
                if page.evaluate("document.documentElement.scrollWidth") > 360:
                    faults.append((address, size))
    assert faults == []


def test_the_scripts_speak_polish(page, host, mortal):
    mortal.set(language="pl").write({f"notes/{n}.md": "Węgorz" for n in range(5)})
    base = host(mortal.log(0, "injure: Brann, severity: serious", "move: Brann, to: camp").root, DAY_0)
    page.clock.set_fixed_time(datetime(2026, 10, 8, 12, tzinfo=UTC))
    page.goto(base + "characters/brann/")
    expect(page.locator(".card time").first).to_contain_text("za 3 dni")
    page.locator(".owed input").fill("12")
    expect(page.locator(".owed [role=status]")).to_contain_text("k20")
    expect(page.locator(".owed code")).to_have_text("Brann week=1 endurance=12+7")
    page.goto(base + "search.html?q=wegorz")
    expect(page.locator("#found")).to_contain_text("5 stron")
