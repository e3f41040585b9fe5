"""Search in Chromium, against a plain scan of the text."""

import random
import re
from itertools import product

import pytest
from playwright.sync_api import expect

from generator.site import search
from tests.live import Live
from tests.table import DAY_0, REPOSITORY


@pytest.fixture
def page(browser):
    with browser.new_context() as context:
        yield context.new_page()


def finds(page, query, count):
    page.get_by_role("searchbox").fill("")
    expect(page.get_by_role("status")).to_have_text("")
    page.get_by_role("searchbox").fill(query)
    expect(page.get_by_role("status"), query).to_have_text(f"{count or 'No'} page{'' if count == 1 else 's'} found")


def test_search_loads_only_when_used_and_leads_to_the_page(page, host):
    base, requests = host(REPOSITORY), []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(base + "search.html")
    assert not any("pagefind" in url for url in requests)
    for query, count in {"Theron": 0, "inkwells": 1, "kest moss": 2, "Assessor's": 2, "potatoes": 1}.items():
        finds(page, query, count)
    page.get_by_role("link", name="Paperwork").click()
    expect(page).to_have_url(base + "sessions/2026-09-20-paperwork/")
    page.goto(base + "search.html?q=Session 8")
    expect(page.locator("#results h2").first).to_have_text("The Audit")


@pytest.mark.parametrize("seed", range(2))
def test_the_count_is_that_of_a_plain_scan(page, host, mortal, seed):
    rng, syllables = random.Random(seed), ["zor", "vak", "qum", "jub", "xa", "qo", "kru"]
    names = ["".join(rng.choices(syllables, k=rng.randint(1, 4))) for _ in range(250)]
    joints = [" ", " ", ", ", "—", "…", "/", "-like ", ". ", "–", "’s ", " “", "” "]
    texts = ["".join(rng.choice(names).capitalize() + rng.choice(joints) for _ in range(25)) for _ in range(120)]
    page.goto(host(mortal.write({f"notes/{n}.md": text for n, text in enumerate(texts)}).root, DAY_0) + "search.html")
    queries = [*rng.sample(names, 12), *(f"{name}ko" for name in names[:4]), *(name[:4] for name in names[:4]), "xa"]
    for query in [*queries, *(" ".join(rng.sample(names, 2)) for _ in range(5))]:
        count = sum(all(re.search(rf"\b{word}", text.lower()) for word in query.split()) for text in texts)
        finds(page, query, count)


def test_one_or_two_letters_find_words_in_every_piece_of_the_index(page, host, mortal, monkeypatch):
    monkeypatch.setitem(search.HINTS, "PAGEFIND_UNSTABLE_INDEX_CHUNK_SIZE", "20")
    notes = {f"notes/{n}.md": f"Qo{one}{other}k " * 10 for n, (one, other) in enumerate(product("bcdfghk", repeat=2))}
    base = host(mortal.write(notes).root, DAY_0)
    for query in ("qo", "q"):
        page.goto(f"{base}search.html?q={query}")
        expect(page.get_by_role("status")).to_have_text("49 pages found")


def test_inflections_accents_tags_and_world_dates_but_no_alias(page, host, mortal):
    notes = {"a": "Going by Bjørn", "b": "Goblins of Łódź", "c": "They go up the Straße", "d": "Running"}
    mortal.write({f"notes/{name}.md": text for name, text in notes.items()})
    mortal.write(
        {"sessions/One.md": "---\ntags: [smugglers]\nworld_date: 3 Harvestmoon\naliases: [Truename]\n---\nHm."}
    )
    page.goto(host(mortal.root, DAY_0) + "search.html")
    for query in ("going bjorn", "Lodz", "strasse going", "runn", "smugglers", "harvestmoon"):
        finds(page, query, 1)
    for query in ("going goblins", "truename"):
        finds(page, query, 0)


@pytest.mark.parametrize("lost", ["*.pf_index", "*.pf_fragment", "words.txt", "pagefind.js*", "*.pf_meta"])
def test_a_dropped_connection_says_so_and_can_be_tried_again(page, host, lost):
    page.route(f"**/{lost}", lambda route: route.abort())
    page.goto(host(REPOSITORY) + "search.html?q=inkwells")
    expect(page.get_by_role("status")).to_contain_text("could not be loaded")
    page.unroute_all()
    page.get_by_role("searchbox").press("Enter")
    expect(page.get_by_role("status")).to_have_text("1 page found")


def test_back_keeps_the_further_results(page, host):
    page.goto(host(REPOSITORY) + "search.html?q=the")
    page.get_by_role("button", name="More results").click()
    expect(page.locator("#results li")).to_have_count(20)
    page.locator("#results a").last.click()
    page.wait_for_url(lambda url: "search" not in url)
    page.go_back()
    expect(page.locator("#results li").nth(19)).to_be_in_viewport()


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


def test_the_dms_search_marks_the_secret_part_of_an_excerpt(browser, mortal):
    mortal.write({"notes/Inn.md": "Marl keeps the inn. %% He smuggles brandy. %% Ale is cheap."})
    with Live(mortal.root, "--dm") as live, browser.new_context() as context:
        page = context.new_page()
        page.goto(live.url + "search.html?q=brandy")
        expect(page.locator("#results p .secret")).to_have_text(["He smuggles", "brandy."])
        expect(page.locator("#results p")).to_contain_text("inn. He smuggles brandy. Ale")
