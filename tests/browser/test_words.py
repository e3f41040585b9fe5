"""Search and "Narrow this list" agree on what a word is: with each other, and with a plain scan of short pages."""

import json
import random
import re
import unicodedata

import pytest
from playwright.sync_api import expect

from generator.site.search.words import initial, terms_in
from tests.table import DAY_0

WORDS = [
    *("K'thara", "K’thara", "Kthara", "d'Cannith", "Cannith", "O'Brannock", "O’Brannock’s", "Ka'ra'thos", "Kiln"),
    *("l'épée", "l’épée", "épée", "Thieves’", "Łódź", "Straße", "Bjørn", "Дракон", "ΟΔΥΣΣΕΥΣ", "किताब"),
    *("2d6", "2d6+3", "12d6", "d20", "20", "3.5", "35", "3", "5", "1,200", "1/2", "x", "Zor\xadvak"),
    *("มังกรแดงบินข้ามภูเขา", "ภูเขาน้ำแข็ง", "ข้าวมันไก่", "ข่าวมังกร", "赤い竜の洞窟", "竜王"),
]
JOINTS = [" ", " ", ", ", ". ", "-", "\u2010", "\u2011", "–", "—", "…", "+", " (", ") ", " “", "” ", "·", "\xa0", "→"]
QUERIES = [
    *("K'thara", "k’th", "kthara", "thara", "d'Cannith", "cannith", "O'Brannock", "brannock's", "ra'thos", "annith"),
    *("l'épée", "l'epee", "épée", "thieves'", "lodz", "strasse", "bjorn", "дракон", "οδυσσευς", "किताब", "zorvak"),
    *("2d6", "d6", "d20", "20", "3.5", "35", "5", "1,200", "1200", "1/2", "x", "2d6 kiln", "cannith 3.5"),
    *("มังกร", "ภูเขา", "น้ำ", "ข้าว", "ข่าว", "บินข้ามภูเขา", "竜", "洞窟", "竜王", "王竜"),
]


def folded(text):
    text = text.casefold().replace("’", "'").replace("\xad", "").replace("ł", "l").replace("ø", "o")
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text))


def scan(text, query):
    """Whether each word of the query stands at the start of one in the text, or anywhere in a script with no spaces."""
    for word in folded(query).split():
        letters = re.sub("'s$|[',]", "", word)
        start = "" if word >= "\u0e00" else "(?<![a-z0-9])"
        if not re.search(start + "(?:'|,(?=200))?".join(map(re.escape, letters)), folded(text)):
            return False
    return True


@pytest.fixture
def texts(mortal, request):
    """Short notes by their titles. Every word is in at least one."""
    rng = random.Random(request.param)
    texts = {}
    for n, word in enumerate(WORDS * 2):
        words = rng.sample([word, *rng.sample(WORDS, 2)], 3)
        texts[f"Note{n}"] = "Lo " + "".join(one + rng.choice(JOINTS) for one in words) + "fin"
    mortal.write({f"notes/{title}.md": text for title, text in texts.items()})
    return texts


@pytest.mark.parametrize("texts", range(2), indirect=True)
def test_search_finds_the_pages_of_a_plain_scan(page, host, mortal, texts):
    page.goto(host(mortal.root, DAY_0) + "search.html")
    titles_found = """async (query) => {
        const { find } = await import("./assets/finding.js");
        const pages = await Promise.all((await find(query)).map((read) => read()));
        return pages.map(({ title }) => title).filter((title) => title.startsWith("Note"));
    }"""
    for query in QUERIES:
        expected = [title for title, text in texts.items() if scan(text, query)]
        assert sorted(page.evaluate(titles_found, query)) == sorted(expected), query
        assert expected or " " in query or query in ("annith", "d6", "王竜")


@pytest.mark.parametrize("texts", [2], indirect=True)
def test_narrowing_leaves_the_rows_of_a_plain_scan(page, host, mortal, texts):
    page.goto(host(mortal.root, DAY_0) + "notes/")
    for query in QUERIES:
        page.get_by_role("searchbox").fill(query)
        expected = [title for title, text in texts.items() if scan(text, query)]
        expect(page.locator(".contents li:visible h2"), query).to_have_text(expected)


def test_the_build_and_the_browser_make_the_same_terms_of_any_text(page, host, mortal):
    # Characters that are newer than Python's tables are left out, since only the browser knows them.
    known = [c for c in map(chr, range(0x21, 0x10000)) if unicodedata.category(c) not in ("Cn", "Cs", "Co")]
    rng = random.Random(0)
    common = [*"aZs1 '’.,/-_\xad\u0301ก่竜½Σ\U00020000"]
    samples = [f"{c}a{c}" for c in known if not "\u4e10" < c < "\u9ff0" and not "\uac10" < c < "\ud790"]
    samples += ["".join(rng.choices(common, k=8)) for _ in range(5000)]
    samples.append(",".join(map(str, range(30))))
    page.goto(host(mortal.root, DAY_0) + "search.html")
    theirs = page.evaluate(
        """async (samples) => {
            const { loosely, termsOf, wordsIn } = await import("./assets/words.js");
            const terms = (text) => wordsIn(text).flatMap(({ spelling }) => termsOf(spelling));
            return JSON.stringify(samples.map((text) => terms(text).map((term) => [term, [...loosely(term)][0]])));
        }""",
        samples,
    )
    for text, pairs in zip(samples, json.loads(theirs), strict=True):
        assert dict(pairs) == {term: initial(term) for term in terms_in(text)}, ascii(text)


@pytest.mark.parametrize("language", ["th", "en"])
def test_thai_is_found_and_marked_inside_a_sentence(page, host, mortal, language):
    mortal.set(language=language).write({"notes/One.md": "มังกรแดงบินข้ามภูเขาน้ำแข็ง", "notes/Two.md": "ข่าวจากภูเขา"})
    page.goto(host(mortal.root, DAY_0) + "search.html?q=น้ำแข็ง บิน")
    expect(page.locator("#results p")).to_have_text(["One. มังกรแดงบินข้ามภูเขาน้ำแข็ง."])
    expect(page.locator("#results mark")).to_have_text(["บิน", "น้ำแข็ง"])
