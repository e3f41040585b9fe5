"""Whole nights through the desk alone, in Chromium, against states that were worked out by hand."""

import re
from contextlib import contextmanager

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.desk.tab import entry, events
from tests.live import Live, eventually
from tests.table import AILMENTS, TABLES, day, leaks, published, sheet


class Desk:
    def __init__(self, page, live):
        self.page = page
        self.live = live
        self.failures = []
        page.on("pageerror", lambda error: self.failures.append(error))
        page.goto(live.desk)
        page.wait_for_url("**/.desk/")

    def go(self, *links):
        for link in links:
            self.press(self.page.get_by_role("link", name=re.compile(rf"^{link}\b")).first)
        return self

    def press(self, target, key=None):
        with self.page.expect_navigation():
            if key:
                target.press(key)
            else:
                target.click()

    def tap(self, button, within=None):
        self.press((within or self.page).get_by_role("button", name=button, exact=True))

    def row(self, who):
        return self.page.get_by_role("region", name=who)

    def blow(self, who, number):
        box = self.page.get_by_label(f"Damage or healing for {who}")
        box.fill(str(number))
        self.press(box, "Enter")

    def answer(self, typed):
        """Into whatever has the focus."""
        expect(self.page.locator("input:focus")).to_be_visible()
        self.page.keyboard.type(str(typed))
        self.press(self.page.locator("input:focus"), "Enter")

    def pick(self, choice, within=None):
        within = within or self.page
        within.get_by_role("radio", name=choice).check()
        self.tap("Log it", within)

    def form(self, name):
        form = self.page.get_by_role("form", name=name, include_hidden=True)
        if not form.is_visible():
            form.locator("xpath=../summary").click()
        return form

    def send(self, form, **typed):
        for key, value in typed.items():
            control = form.locator(f"[name='{key.replace('__', '.')}']")
            if control.and_(self.page.locator("select")).count():
                control.select_option(value)
            else:
                control.fill(str(value))
        self.tap("Log it", form)

    def event(self, title, **typed):
        self.go("Events", title).send(self.page.locator("form.card"), **typed)

    def seat(self, *names):
        for name in names:
            self.page.get_by_role("checkbox", name=name).check()
        self.tap("Save the party")

    def shows(self, words):
        expect(self.page.locator("main")).to_contain_text(words)


@contextmanager
def desk_in(browser, table, **options):
    with (
        Live(table.root, "--no-browser", "--today", day(table.today), command="desk") as live,
        browser.new_context(**options) as context,
    ):
        desk = Desk(context.new_page(), live)
        yield desk
        assert desk.failures == []


@pytest.mark.parametrize("script", [True, False], ids=["script", "no script"])
def test_a_night_under_mortal_wounds(browser, mortal, script):
    mortal.log(-7, "treasure: 10", "hire: Odo, wage: 2 gp", "mortal_wounds: Tam, by: Sela, roll: 16").on(0)
    with desk_in(browser, mortal, java_script_enabled=script) as desk:
        desk.seat("Brann", "Sela", "Kest")
        # DC 12 in a camp at level 4: Endurance fails and Heal succeeds.
        desk.send(desk.form("Tam, Week 1"), at="Hilltop Camp", endurance__roll=11, heal__by="Sela", heal__roll="6+6")
        desk.page.get_by_label("Paste the lines").fill("Tam week=1 nature.by=Kest nature=15")
        desk.tap("Show what they say")
        desk.tap("Log these")
        desk.tap("Pay Odo")
        desk.go("Fight").blow("Brann", 20)
        desk.tap("Surge for Brann")
        desk.blow("Kest", 9)
        desk.blow("Kest", 90)
        desk.tap("Undo")
        desk.blow("Brann", 25)
        desk.shows("When the fight ends")
        # 12 and 2 for training is 14, a serious wound.
        desk.send(desk.form("Brann, Mortal Wounds roll"), by="Sela", roll=12)
        desk.event("Treasure", amount="25 gp")
        desk.event("Experience", points=300, split="yes")
        desk.go("Entry").page.get_by_label("Title").fill("The Pit")
        desk.page.get_by_label("Story").fill("Brann fell. %%CANARY%%")
        desk.tap("Save")
        desk.go("Chat")
        expect(desk.page.get_by_role("textbox")).to_have_value(re.compile("Brann.*seriously wounded"))
        desk.live.shows(f"/sessions/{day(0)}/", "Brann fell.")
        eventually(lambda: "The Pit" in (mortal.site / "index.html").read_text())
    assert mortal.injuries("Tam", "severity", "successes", "failures") == [("wounded", 2, 1)]
    assert mortal.injuries("Brann", "severity", "successes", "failures") == [("serious", 0, 0)]
    assert [(mortal[name]["hp"], mortal[name]["surges"]) for name in ("Brann", "Kest")] == [(0, 10), (17, 1)]
    assert (mortal["Sela"]["xp"], mortal.state["company"]["treasury_cp"]) == (100, 3300)
    assert (leaks(published(mortal.site)), mortal.warnings) == ([], "")


def test_a_night_under_wound_track(browser, tracks):
    with desk_in(browser, tracks) as desk:
        desk.seat("Brann", "Sela", "Kest")
        desk.go("Fight").page.get_by_label("Name").fill("The wyrm")
        desk.tap("Begin")
        desk.row("Brann").get_by_label("Action point").check()
        desk.blow("Brann", 17)
        desk.shows("saving throw at +8")
        desk.answer(1)
        desk.pick("Knee")
        desk.blow("Sela", 40)
        desk.shows("Sela dies.")
        desk.pick("Skull", desk.form("Sela, Heroic Effort"))
        desk.blow("Kest", 27)
        desk.send(desk.form("Kest, Death save"), roll=9)
        desk.send(desk.form("Kest, Death save"), roll=20)
        desk.send(desk.form("Brann, Aggravate: Knee"), roll=12)
        desk.send(desk.form("Brann, First aid: Knee"), by="Sela", roll=8)
        assert [(tracks[name]["hp"], tracks[name]["surges"]) for name in ("Brann", "Sela", "Kest")] == [
            (15, 11),
            (6, 6),
            (6, 0),
        ]
        desk.tap("Extended rest")
        # 8 and 2 for first aid meets the DC of 10 to improve. Sela's 11 misses the 12 to maintain.
        desk.go("Tonight").send(desk.form("Brann, Knee"), endurance__roll=8)
        desk.send(desk.form("Sela, Skull"), endurance__roll=11)
    assert tracks.injuries("Brann", "name", "stage") == [("Knee", "Stiff")]
    assert tracks.injuries("Sela", "name", "stage") == [("Skull", "Coma")]
    assert (tracks["Kest"]["hp"], tracks.state["due"], tracks.warnings) == (26, [], "")


def test_a_night_under_minor_major_by_keyboard(browser, pairs):
    with desk_in(browser, pairs, viewport={"width": 360, "height": 700}) as desk:
        keys = desk.page.keyboard
        desk.go("Fight")
        while not desk.page.get_by_label("Damage or healing for Brann").and_(desk.page.locator(":focus")).count():
            keys.press("Tab")
        for typed in (33, 10, "+4", 5):
            desk.answer(typed)
        desk.shows("saving throw at −2")
        keys.type("11")
        desk.shows("the save fails (a total of 9)")
        desk.press(desk.page.locator("input:focus"), "Enter")
        expect(desk.page.get_by_role("radio", name="Arm")).to_be_focused()
        keys.press("ArrowDown")
        desk.press(desk.page.locator("input:focus"), "Enter")
        desk.shows("Sprained Ankle")
        desk.answer(30)  # Lethal, so the minor injury becomes the major one.
        desk.blow("Sela", 26)
        desk.tap("Roll")
        if desk.page.get_by_role("radio").count():
            desk.tap("Roll")
        assert "rolled: [save" in entry(pairs)
        desk.tap("Undo")
        desk.tap("Extended rest")
        assert pairs.injuries("Brann", "name") == ["Broken Leg"]
        desk.go("Tonight").send(desk.form("Brann, Broken Leg"), heal__by="Sela", heal__roll=15)
    assert (pairs.injuries("Brann", "name"), pairs["Sela"]["injuries"]) == (["Sprained Ankle"], [])
    assert (pairs["Brann"]["hp"], pairs.warnings) == (32, "")


def test_a_night_under_fifth_edition(browser, fifth):
    with desk_in(browser, fifth.with_tables()) as desk:
        desk.go("Fight").blow("Brann", 40)
        desk.answer("3+4")
        desk.shows("3d4 weeks")
        desk.answer(5)
        desk.send(desk.form("Brann, Death save"), roll=1)
        desk.send(desk.form("Brann, Stabilise"), by="Sela", roll=11)
        expect(desk.row("Brann")).to_contain_text("Stable")
        desk.row("Brann").get_by_label("Critical").check()
        desk.blow("Brann", 2)
        expect(desk.row("Brann")).to_contain_text("2 of 3")
        desk.send(desk.form("Brann, Death save"), roll=20)
        desk.blow("Kest", 52)
        desk.shows("Kest dies.")
        assert "urge" not in desk.page.locator("main").inner_text()
        desk.go("Events", "Injure").page.get_by_role("checkbox", name="Sela").check()
        desk.send(desk.page.locator("form.card"), injury="Exhaustion", levels=2)
        assert fifth["Brann"]["hp"] == 1
        desk.go("Fight").tap("Extended rest")
    assert (fifth.injuries("Brann", "name", "until"), fifth["Brann"]["hp"]) == ([("Broken Arm", day(35))], 32)
    assert (fifth.injuries("Sela", "level"), fifth["Kest"]["status"], fifth.state["due"]) == ([1], "dead", [])


def test_a_night_of_old_school_play(browser, old):
    old.write({"injuries/Dismemberment.md": TABLES["injuries/Dismemberment.md"].replace("1d3 weeks", "1d1+1 weeks")})
    with desk_in(browser, old, viewport={"width": 360, "height": 700}, bypass_csp=True) as desk:
        desk.go("Fight").blow("Brann", 99)
        assert not Axe().run(desk.page).violations_count
        desk.answer(5)
        desk.shows("Brann · Lost Parts")
        desk.answer(2)
        desk.blow("Sela", "=-1")
        desk.answer(4)
        desk.tap("Roll")
        desk.shows("Dies on 18 October unless cured")
        desk.blow("Kest", 26)
        desk.tap("Roll", desk.form("Kest, Dismemberment"))
        if desk.page.get_by_text("Not logged yet").count():
            desk.tap("Roll")
        assert re.search(r"injury_roll: Kest.*roll: \d\+\d.*rolled: \[roll", entry(old), re.S)
        desk.tap("Undo")
        desk.send(desk.form("Kest, Dismemberment"), roll=12)
        desk.blow("Brann", "+3")
    assert old.injuries("Brann", "name", "until") == [("Bed Rest", day(7)), ("Lost Ear", None)]
    assert [old[name]["hp"] for name in ("Brann", "Sela", "Kest")] == [3, 0, 1]
    assert (old.state["due"], old.on(14)["Sela"]["status"]) == ([], "dead")


def test_a_double_click_back_and_a_reload_log_nothing_twice(browser, plain):
    with desk_in(browser, plain) as desk:
        page = desk.go("Fight").page
        page.get_by_label("Damage or healing for Sela").fill("4")
        page.get_by_label("Damage or healing for Brann").fill("5")
        page.get_by_role("button", name="Hit Brann").dblclick()
        desk.shows("32 − 5 damage")
        expect(page.get_by_label("Damage or healing for Sela")).to_have_value("4")
        page.reload()
        page.go_back()
        page.go_forward()
        assert events(plain) == ["{hit: Brann, damage: 5}"]


def test_hits_that_are_typed_faster_than_they_are_answered_are_each_logged(browser, plain):
    with desk_in(browser, plain) as desk:
        page = desk.go("Fight").page
        held = []
        page.route("**/fight*", lambda route: held.append(route), times=1)
        page.get_by_label("Damage or healing for Brann").focus()
        page.keyboard.type("1\n2\n2\n4")
        while not held:
            page.wait_for_timeout(20)
        held[0].continue_()
        expect(desk.row("Brann")).to_contain_text("29 − 2 damage")
        expect(page.locator("input:focus")).to_have_value("4")
        assert events(plain) == [f"{{hit: Brann, damage: {n}}}" for n in (1, 2, 2)]


def test_a_question_or_a_lost_connection_takes_nothing_out_of_a_box(browser, pairs):
    with desk_in(browser, pairs) as desk:
        page = desk.go("Fight").page
        box = page.get_by_label("Damage or healing for Sela")
        box.fill("9")
        desk.blow("Brann", 35)
        desk.answer(15)
        expect(box).to_have_value("9")
        page.context.set_offline(True)
        box.press("Enter")
        desk.shows("didn't answer")
        page.context.set_offline(False)
        desk.press(box, "Enter")
        assert events(pairs)[1:] == ["{hit: Sela, damage: 9}"]


def test_a_page_follows_the_files_unless_something_is_typed_into_it(browser, plain):
    with desk_in(browser, plain) as desk:
        page = desk.go("Fight").page
        plain.run("log", "hit", "Brann", "damage=9")
        expect(desk.row("Brann")).to_contain_text("23 of 32", timeout=20_000)
        desk.go("Entry").page.get_by_label("Story").press_sequentially("Unsaved")
        plain.run("log", "hit", "Brann", "damage=1")
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        with page.expect_event("dialog") as leaving:
            page.once("dialog", lambda dialog: dialog.dismiss())
            page.get_by_role("link", name="Fight").click(no_wait_after=True)
        assert leaving.value.type == "beforeunload"
        expect(page.get_by_label("Story")).to_have_value("Unsaved")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_page_fits_a_phone_and_has_no_axe_violation(browser, tracks, scheme):
    tracks.write(AILMENTS).log(-9, "treasure: 9", "hire: Odo, wage: 1", "xp: 1000, to: Sela")
    tracks.log(0, "injure: Brann, injury: Knee", "rest: extended", "hit: Brann, hp: 0", "hit: Kest, hp: -20")
    options = {"color_scheme": scheme, "viewport": {"width": 360, "height": 700}, "bypass_csp": True}
    with desk_in(browser, tracks, **options) as desk:
        page = desk.page

        def check():
            page.evaluate("document.querySelectorAll('details').forEach((it) => (it.open = true))")
            found = Axe().run(page)
            assert not found.violations_count, found.generate_report()
            for size in (100, 150):
                page.evaluate(f"document.documentElement.style.fontSize = '{size}%'")
                assert page.evaluate("document.documentElement.scrollWidth") <= 360, page.url

        for address in ("", "events", "events/recovery", "events/amend", "recruit", "odds", "entry", "chat", "fight"):
            page.goto(f"{desk.live.url}.desk/{address}")
            check()
        desk.blow("Sela", "x")
        check()
        desk.row("Sela").get_by_label("Action point").check()
        desk.blow("Sela", 20)
        check()
        desk.answer(1)
        check()
        desk.pick("Knee")
        check()
        page.context.clear_cookies()
        page.reload()
        check()


def test_the_fight_prints_on_one_sheet(browser, tracks):
    tracks.write({f"characters/Hero {n}.md": sheet(30, 8, "heal: 1") for n in range(4)})
    tracks.log(0, "injure: all, injury: Knee", "injure: all, injury: Ribs", "hit: Brann, hp: 0")
    with desk_in(browser, tracks) as desk:
        page = desk.go("Fight").page
        for paper in ("A4", "Letter"):
            assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1
