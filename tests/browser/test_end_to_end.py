"""A DM's first two weeks, with the command as a separate process."""

import subprocess

from playwright.sync_api import expect

from tests.git import git, with_remote
from tests.live import COMMAND, Live


def test_from_init_to_publish(browser, tmp_path):
    root = tmp_path / "fen"

    def bloodied(*words):
        return subprocess.run([*COMMAND, *words], cwd=root, check=True, capture_output=True, encoding="utf-8").stdout

    root.mkdir()
    bloodied("init")
    (root / "content/characters/Sela.md").write_text("---\nstart: {hp: 25, skills: {heal: 6}, trained: [heal]}\n---\n")
    events = "- {mortal_wounds: Brann, by: Sela, roll: 9}\n- {move: Brann, to: camp}"
    (root / "content/sessions/2026-10-04.md").write_text(f"---\nsession: 1\nevents:\n{events}\n---\nBrann fell.\n")
    bloodied("new", "--today", "2026-10-11")
    entry = root / "content/sessions/2026-10-11.md"
    form = entry.read_text()

    with (
        Live(root, "--today", "2026-10-11") as live,
        browser.new_context(viewport={"width": 390, "height": 500}) as context,
    ):
        page = context.new_page()
        page.goto(live.url + "characters/brann/")
        expect(page.locator(".successes")).to_have_text("0 of 8 successes")
        page.evaluate("scrollTo(0, 120)")
        entry.write_text(form.replace("endurance:", "endurance: fourteen"))
        expect(page.get_by_role("alert")).to_contain_text('"fourteen" is not a roll', timeout=30_000)
        entry.write_text(
            form.replace("endurance:", "endurance: 14").replace("heal: {by: , roll: }", "heal: {by: Sela, roll: 11}")
        )
        expect(page.locator(".successes")).to_have_text("2 of 8 successes", timeout=30_000)
        expect(page.get_by_role("alert")).to_have_count(0)
        page.wait_for_function("scrollY === 120")

    remote = with_remote(root)
    assert "Published" in bloodied("publish", "--today", "2026-10-11")
    assert "2 of 8 successes" in git(remote, "show", "gh-pages:index.html")
