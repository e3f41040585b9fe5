"""Facts, folders, menus, maps and the front page."""

import re

import pytest

from tests.table import Table, day, leaks, sheet

PICTURE = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 30"><path d="M0 0h40v30z"/></svg>'


def header(table, address=""):
    return re.findall(r">([^<>]+)</a>", table.page(address).partition('aria-label="Main"')[2].partition("</nav>")[0])


def test_facts_are_shown_only_when_asked_for(mortal):
    mortal.write({"notes/Odo.md": "---\nrace: <b>Halfling\nhome: '[[Reedham]]'\nmotive: CANARY\n---\nRows."})
    assert "Halfling" not in mortal.page("notes/odo")
    site = mortal.set(show="[race, home, age]").build()
    assert re.search(
        r"Race</dt><dd>&lt;b&gt;Halfling.*Home</dt><dd><a [^>]*reedham", site["notes/odo/index.html"], re.S
    )
    assert (leaks(site), "Name Race Home Odo" in mortal.words("notes")) == ([], True)
    assert "`dm` is never shown" in mortal.set(show="[race, dm]").errors


def test_a_listing_with_facts_keeps_its_portraits(mortal):
    mortal.set(show="[race]").write(
        {"characters/Odo.md": "---\nrace: Elf\nportrait: odo.svg\n---\n", "odo.svg": PICTURE}
    )
    assert re.search(r'<th scope="row"><img class="face" src="[^"]*odo', mortal.page("characters"))


def test_each_folder_has_a_page_and_a_way_up(mortal):
    mortal.write({"notes/Lands/Fen/Weir.md": "Wet.", "notes/Lands/Fen.md": "Wide."})
    trail = mortal.page("notes/lands/fen/weir").partition('class="trail"')[2].partition("</nav>")[0]
    assert re.findall(r'href="[./]*([^"]*)"', trail) == ["notes/", "notes/lands/", "notes/lands/fen/all.html"]
    assert ("Wide." in mortal.words("notes/lands/fen"), "Weir" in mortal.words("notes/lands/fen/all.html")) == (
        True,
        True,
    )


@pytest.mark.parametrize(
    ("file", "own", "listing"),
    [
        ("SaltMarket/saltmarket.md", "notes/saltmarket/saltmarket", "notes/saltmarket"),
        ("SaltMarket.md", "notes/saltmarket", "notes/saltmarket/all.html"),
    ],
)
def test_a_note_named_as_its_folder_gives_it_a_title_and_keeps_its_address(plain, file, own, listing):
    plain.set(menu="[The Salt Market]")
    plain.write({f"notes/{file}": "# The Salt Market\nStalls.", "notes/SaltMarket/Odo.md": "Rows."})
    assert "<h1>The Salt Market</h1>" in plain.page(listing)
    assert "Odo" in plain.words(listing)
    assert "Stalls." in plain.words(own)
    assert "The Salt Market Odo" in plain.words("notes/saltmarket/odo")
    assert f'href="./{own}/">The Salt Market' in plain.page("").partition('aria-label="Main"')[2].partition("</nav>")[0]


def test_no_title_comes_from_a_hidden_note_or_outweighs_an_index_or_a_section(plain):
    plain.write({"notes/Fen/Fen.md": "---\ntitle: CANARY\nsecret: yes\n---\n", "notes/Fen/Odo.md": "Rows."})
    plain.write({"notes/Hill/Hill.md": "# Tor", "notes/Hill/index.md": "# High Hill", "notes/Notes.md": "# Jottings"})
    site = plain.build()
    titles = [re.findall("<h1>(.*)</h1>", site[f"notes/{folder}index.html"]) for folder in ("fen/", "hill/", "")]
    assert (titles, leaks(site)) == ([["Fen"], ["High Hill"], ["Notes"]], [])


def test_long_lists_come_in_pages(mortal):
    mortal.write({f"notes/People/P{n}.md": "---\ntags: npc\n---\n" for n in range(230)})
    mortal.log(0, *["treasure: 1"] * 150).log(100, *["spend: 1 cp, purse: Brann"] * 210)
    assert "People 230 pages" in mortal.words("notes")
    assert [
        mortal.page(name).count("<h2>") for name in ("notes/people", "notes/people/index.2.html", "tags/npc.2.html")
    ] == [200, 30, 30]
    assert [
        mortal.page(name).count('scope="row"') for name in ("ledger.html", "ledger.2.html", "ledger/2026.html")
    ] == [200, 10, 150]
    assert mortal.page("characters/brann/index.2.html").count("<h3>") == 60


def test_a_long_page_has_a_table_of_contents(mortal):
    mortal.write(
        {"notes/Lore.md": "".join(f"## {name}\n{'Words. ' * 200}\n" for name in ("One", "*Two*", "Three", "DM notes"))}
    )
    outline = mortal.page("notes/lore").partition("On this page")[2].partition("</details>")[0]
    assert re.findall(r'href="#(\w+)">(\w+)', outline) == [("one", "One"), ("two", "Two"), ("three", "Three")]


def test_the_header_and_front_page_show_what_the_campaign_has(mortal):
    assert header(mortal) == ["Roster", "Rules", "Search"]
    assert header(mortal.log(0, "treasure: 1", "quest: X")) == [
        "Roster",
        "Journal",
        "Quests",
        "Calendar",
        "Ledger",
        "Rules",
        "Search",
    ]
    for path in [*mortal.root.glob("content/characters/*"), *mortal.root.glob("content/sessions/*")]:
        path.unlink()
    mortal.write({"notes/Welcome.md": "Wipe your feet.", "notes/Gods/Mol.md": "Moody."})
    assert (header(mortal), "Gods 1 page" in mortal.words("")) == (["Home", "Places", "Notes", "Search"], True)
    mortal.set(home="Welcome", menu="[Gods, '[[Reedham]]', Nowhere]")
    assert (header(mortal), "Wipe your feet." in mortal.words("")) == (["Home", "Gods", "Reedham", "Search"], True)
    assert '`menu` names "Nowhere"' in mortal.run("check").stderr


def test_what_each_player_can_bring_and_owes(mortal):
    for name in ("Brann", "Sela"):
        mortal.write(
            {f"characters/{name}.md": sheet(30, 7, "endurance: 2, heal: 5").replace("start", "player: Ann\nstart")}
        )
    mortal.log(0, "injure: Sela, severity: serious")
    mortal.log(7, "recovery: Sela, at: camp, endurance: 12, heal: {by: Brann, roll: 12, aid: {by: Kest, roll: 3}}")
    assert "Ann: Brann ready, Sela laid up" in mortal.words("")
    assert "Heal for Sela , week 2 Roll d20+5 against DC 10 in a camp." in mortal.words("characters/brann")
    assert "It is due Sun 18 Oct" in mortal.words("characters/brann")
    assert "Aid to Heal for Sela" in mortal.words("characters/kest")


def test_a_map(mortal):
    pins = "- {to: Reedham, at: [34, 61.5]}\n- {label: The weir, at: [50, 20]}\n- {label: Far, at: [150, 2]}\n"
    mortal.write({"notes/Fen.md": f"---\nmap: fen.svg\npins:\n{pins}---\n", "fen.svg": PICTURE}).log(
        0, "move: Kest, to: Reedham"
    )
    assert 'style="left: 34.0%; top: 61.5%"' in mortal.page("notes/fen")
    assert "Reedham Point of light · Kest The weir" in mortal.words("notes/fen")
    assert ("On the map: Fen" in mortal.words("places/reedham"), "The weir" in mortal.words("")) == (True, True)
    assert "Fen.md:6: warning: `at` is no position" in mortal.warnings


@pytest.mark.parametrize("pins", ["", "pins: 3", "pins: [a, b]", "pins: [{x: 1}]"])
def test_other_tools_map_keys_publish_nothing(mortal, pins):
    assert not leaks(
        mortal.write({"notes/A.md": f"---\nmap: canary.svg\n{pins}\n---\n", "canary.svg": PICTURE}).build()
    )


def test_hidden_text_changes_no_byte_of_facts_pins_items_quests_menus_or_breadcrumbs(tmp_path):
    def site(hide):
        def secret(text):
            return text if hide else ""

        note = secret(" %% CANARY %%")
        table = Table(tmp_path / str(hide), "mortal-wounds").set(show="[race, home, gm_notes]", home="Lair")
        table.set(menu="[Lair, Plots, Fen]", calendar="{months: {Ash: 30}}")
        pins = "- {to: Lair, label: CANARY, at: [1, 2]}\n- {to: Plan, at: [3, 4]}\n"
        pins += "- {label: CANARY, secret: yes, at: [5, 6]}\n"
        pins += "- {label: '%% CANARY %%', at: [7, 8]}\n- {label: 'Secret: CANARY', at: [7, 8]}\n"
        table.write(
            {
                "notes/Fen.md": f"---\nmap: fen.svg\npins:\n{secret(pins)}- {{label: 'Weir{note}', at: [9, 9]}}\n---\n",
                "fen.svg": PICTURE,
                "notes/Folk/Odo.md": f"---\nrace: 'Elf{note}'\nhome: '{note}'\ngm_notes: {secret('CANARY')}\n---\n",
            }
        )
        if hide:
            hidden = "---\nsecret: yes\nrace: CANARY\nhome: CANARY\nworld_date: 9 Ash 9\n---\nCANARY"
            names = (
                "places/Lair",
                "notes/Plots/A",
                "notes/Folk/CANARY/B",
                "notes/Axe",
                "notes/Toll",
                f"sessions/{day(1)}",
            )
            table.write({f"{name}.md": hidden for name in names} | {"Private/Plan.md": "CANARY"})
        events = (
            f"loot: 'Axe{note}', dm: {secret('CANARY')}",
            f"quest: 'Toll{note}', giver: '{note}', reward: 'Pie{note}'",
        )
        return table.log(0, *events, header="world_date: 1 Ash 1\n").on(2).build()

    plain, with_secrets = site(False), site(True)
    assert ("Weir" in plain["index.html"], "Elf" in plain["notes/index.html"]) == (True, True)
    assert with_secrets == plain


def test_a_campaigns_own_parts_need_only_the_macros_that_it_changes(mortal):
    (mortal.root / "templates").mkdir()
    (mortal.root / "templates/parts.html").write_text("{% macro calling(standing) %}Hero{% endmacro %}")
    assert "Brann Hero" in mortal.words("")


def test_a_list_of_maps_is_another_tools(mortal):
    mortal.write({"notes/A.md": "---\nmap: [a.svg]\npins: [{label: Weir, at: [1, 2]}]\n---\n", "a.svg": PICTURE})
    assert "Weir" not in mortal.words("notes/a")


def test_an_alias_never_links_an_item_a_quest_or_its_giver(mortal):
    mortal.write({"notes/The Innkeeper.md": "---\naliases: [Valdrun]\n---\nKind."})
    mortal.log(0, "quest: Valdrun, giver: Valdrun", "loot: Valdrun", "quest: Ale, giver: the innkeeper")
    assert "Quest" not in mortal.words("notes/the-innkeeper").partition("Kind.")[0]
    assert (mortal.page("quests.html").count("the-innkeeper/"), "the-innkeeper/" in mortal.page("items.html")) == (
        1,
        False,
    )


@pytest.mark.parametrize(
    "value", ["[[Brann]], [[Sela]]  # CANARY", "{a: 1, gm_notes: CANARY", "[[Brann]], [[Sela]] #CANARY"]
)
def test_a_value_that_yaml_cannot_read_keeps_its_comment_and_notes_private(mortal, value):
    mortal.set(show="[friends]").write({"notes/A.md": f"---\nfriends: {value}\n---\n`=this.friends`"})
    assert not leaks(mortal.build())
