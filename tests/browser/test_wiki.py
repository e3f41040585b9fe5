"""Listings and maps in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from tests.live import Live
from tests.site.test_wiki import PICTURE
from tests.table import DAY_0, REPOSITORY


def test_a_listing_is_sorted_and_narrowed_across_its_pages(browser, host, mortal):
    mortal.set(show="[race, age]")
    mortal.write({f"notes/P{n}.md": f"---\nrace: {'Elf' if n % 100 else 'Dwarf'}\nage: {n}\n---\n" for n in range(210)})
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(host(mortal.root, DAY_0) + "notes/")
        page.get_by_role("searchbox").fill("dwarf")
        rows = page.locator("tbody tr:visible th")
        expect(rows).to_have_text(["P0", "P100", "P200"])
        for order in ("ascending", "descending"):
            page.get_by_role("button", name="Age").click()
            expect(page.locator("th[aria-sort]")).to_have_attribute("aria-sort", order)
        expect(rows).to_have_text(["P200", "P100", "P0"])


def test_a_map_works_on_a_phone_by_keyboard_and_with_no_script(browser, host):
    with browser.new_context(viewport={"width": 360, "height": 740}, java_script_enabled=False) as context:
        page = context.new_page()
        page.goto(host(REPOSITORY) + "notes/the-fen-road/")
        page.get_by_label("Enlarge").press("Space")
        picture, pin = page.locator(".map img").bounding_box(), page.locator(".pin").first.bounding_box()
        assert picture["width"] > 800
        assert (pin["x"] + pin["width"] / 2 - picture["x"]) / picture["width"] == pytest.approx(0.115, abs=0.005)
        page.locator(".pin").first.press("Enter")
        expect(page.get_by_role("heading", level=1)).to_have_text("Reedham")


def test_in_the_dms_view_a_click_gives_the_position(browser, mortal):
    mortal.write({"notes/Fen.md": "---\nmap: fen.svg\npins: [{label: Weir, at: [9, 9]}]\n---\n", "fen.svg": PICTURE})
    with Live(mortal.root, "--dm") as live, browser.new_context() as context:
        page = context.new_page()
        page.goto(live.url + "notes/fen/")
        page.locator(".map img").click()
        expect(page.locator("output")).to_contain_text(re.compile(r"at: \[(50|49\.\d|50\.\d), (50|49\.\d|50\.\d)\]"))
