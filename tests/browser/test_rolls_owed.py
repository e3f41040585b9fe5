"""From the box on a character's page, by the clipboard, to `bloodied log -`."""

from datetime import date

import pytest
from axe_playwright_python.sync_playwright import Axe
from click.testing import CliRunner
from playwright.sync_api import expect

from generator.cli import main
from tests.table import day, sheet

PEOPLE = {
    "characters/Old Wen.md": sheet(30, 7, "endurance: -1, heal: 2, religion: 4"),
    "characters/K'thara.md": sheet(30, 7, "endurance: 0, heal: 5"),
}
AID = "aid: [{by: Old Wen, skill: religion, roll: 12}, {by: Tam, roll: 3}]"


@pytest.fixture
def nursed(mortal):
    mortal.write(PEOPLE).log(0, "injure: Brann, severity: grievous", "injure: Kest, severity: serious")
    return mortal.log(7, f"recovery: Brann, at: camp, endurance: 14, heal: {{by: K'thara, roll: 9, {AID}}}").on(10)


@pytest.fixture
def visit(page, host):
    def go(table, name):
        page.context.grant_permissions(["clipboard-read", "clipboard-write"])
        page.goto(host(table.root, date.fromisoformat(day(table.today))) + "characters/")
        page.get_by_role("link", name=name, exact=True).click()
        expect(page.get_by_role("textbox").first).to_be_visible()

    return go


def copied(page, typed):
    page.get_by_role("textbox").first.fill(typed)
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.get_by_role("status").first).to_contain_text("The line is copied")
    return page.evaluate("navigator.clipboard.readText()")


def logged(table, line):
    """The entry that the line went into."""
    result = CliRunner().invoke(main, ["-C", str(table.root), "log", "-", "--today", day(table.today)], input=line)
    assert result.exit_code == 0, result.output
    return next((table.root / "content/sessions").glob(f"{day(table.today)}*")).read_text()


def test_the_copied_lines_log_a_whole_week(page, visit, nursed):
    lines = []
    for name, typed in {
        "Old Wen": "11",
        "K'thara": "1d20 (**12**) + 5 = `17`",
        "Brann": "1d20 + 7 = 9 + 7 = 16",
    }.items():
        visit(nursed, name)
        lines.append(copied(page, typed))
    entry = logged(nursed, "\n".join(lines))
    assert all(words in entry for words in ("Old Wen", "religion", "11+4", "K'thara", "12+5", "endurance: 9+7"))
    assert "11 + 4 = 15" in nursed.words(f"sessions/{day(10)}")
    assert nursed.injuries("Brann", "successes") == [4]


def test_a_named_injury_is_told_from_another(page, visit, tracks):
    burn = "---\nseverity: moderate\nstages: [Sore, Raw, Weeping]\nstarts: Raw\n---\n"
    tracks.write({**PEOPLE, "injuries/Dragon's Burn.md": burn})
    tracks.log(0, "injure: Old Wen, injury: Dragon's Burn", "injure: Old Wen, injury: Knee", "rest: extended")
    visit(tracks.on(1), "Old Wen")
    expect(page.locator(".owed h3").first).to_have_text("Endurance for Dragon's Burn")
    entry = logged(tracks, copied(page, "20"))
    assert all(words in entry for words in ("recovery: Old Wen", "Dragon's Burn", "endurance: 20-1"))


def test_a_bare_die_never_becomes_a_total(page, visit, nursed):
    visit(nursed, "Brann")
    for typed, roll in {"12": "12+7", "1d20 (12) = 12": "12+7", " 12 + 9 ": "12+9", "3+7+2=12": "3+7+2"}.items():
        assert copied(page, typed).endswith(f"endurance={roll}")
    for typed, words in {"": "Type", "roll": "Type", "23": "can't show 23", "12+7=20": "makes 19"}.items():
        page.get_by_role("textbox").fill(typed)
        page.keyboard.press("Enter")
        expect(page.get_by_role("status")).to_contain_text(words)
        expect(page.locator(".owed code")).to_contain_text("NUMBER")
    visit(nursed, "Tam")
    page.get_by_role("textbox").fill("12")
    expect(page.get_by_role("status")).to_contain_text("Add your Heal modifier")
    assert copied(page, "12+0").endswith("heal.aid.Tam=12+0")


def test_with_no_clipboard_the_line_is_selected_and_nothing_is_sent(page, visit, nursed):
    page.add_init_script("delete Navigator.prototype.clipboard; document.execCommand = () => false")
    visit(nursed, "Brann")
    requests = []
    page.on("request", lambda request: request.resource_type != "other" and requests.append(request))
    page.get_by_role("textbox").fill("12")
    page.keyboard.press("Enter")
    expect(page.get_by_role("status")).to_contain_text("The line is selected")
    assert page.evaluate("getSelection().toString()") == "Brann week=2 endurance=12+7"
    assert not requests


def test_without_script_there_is_only_the_line(browser, host, nursed):
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto(host(nursed.root, date.fromisoformat(day(10))) + "characters/brann/")
        expect(page.get_by_text("in place of NUMBER")).to_be_visible()
        expect(page.get_by_text("endurance=NUMBER+7")).to_be_visible()
        expect(page.get_by_role("textbox")).to_have_count(0)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_boxes_fit_a_phone_in_large_text_and_pass_axe(page, visit, nursed, scheme):
    page.set_viewport_size({"width": 360, "height": 740})
    page.emulate_media(color_scheme=scheme)
    visit(nursed.on(24), "Old Wen")
    page.get_by_text("2 more weeks").click()
    copied(page, "12")
    results = Axe().run(page)
    assert results.violations_count == 0, results.generate_report()
    page.add_style_tag(content="html { font-size: 200%; }")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
