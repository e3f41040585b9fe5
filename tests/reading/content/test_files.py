"""Files as people really save them."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from generator.problems import Refusal
from generator.reading.content.addresses import natural
from generator.reading.fields.money import Amount
from generator.reading.headers.dates import read_date
from generator.reading.headers.frontmatter import split
from generator.reading.headers.names import Glossary
from generator.reading.headers.nodes import Node
from generator.reading.headers.reader import Reader
from tests.table import DAY_0, day

HURT = "events:\n- {injure: Brann, severity: grievous}\n"


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (
            "One.md",
            "\ufeff\r\n--- \r\nDate: 4 Oct 2026\r\nEvents:\r\n"
            '  - Mortal Wounds: "[[brann]]"\r\n    By: [[Sela]]\r\n    Roll: 09\r\n---\t\r\n',
        ),
        ("One.MD", f"---\ndate: 2026-10-04T19:30:00+01:00\n{HURT}...\n".replace("\n", "\r")),
        ("[Arc 1] Fen/2026-10-04 the pit.md", f"---\n{HURT}---"),
        ("2026-10-04/index.md", f"---\n{HURT}---"),
        (
            "One.md",
            "---\ndate:\u00a02026-10-04\nevents:\n"
            "\u00a0\u00a0injure: [[characters/Brann|him]]\n  severity: GRIEVOUS\n---\n",
        ),
        (
            "One.md",
            '---\n{\n\t"date": "2026-10-04",\n'
            '\t"events": [{"injure": "Brann", "severity": "grievous", "note": null}]\n}\n---\n',
        ),
        (
            "One.md",
            '{"date": "2026-10-04", "title": "\\ud83d\\udc09", '
            '"events": {"injure": "Brann", "severity": "grievous"}}\nText',
        ),
        ("One.md", '+++\ndate = 2026-10-04\n[[events]]\ninjure = "Brann"\nseverity = "grievous"\n+++\n'),
    ],
)
def test_the_same_entry_saved_in_other_ways(mortal, name, text):
    assert mortal.write({f"sessions/{name}": text}).injuries("Brann", "severity", "since") == [("grievous", day(0))]


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("Café".encode("cp1252"), 1, "Save it as UTF-8"),
        ("Text".encode("utf-16-le"), 1, "Save it as UTF-8"),
        ("\n---\nsecret: true\n--\nText", 2, "never closed"),
        ("secret: true\n---\nText", 1, "outside the header"),
        (f"date: 2026-10-04\n{HURT}---\n", 2, "outside the header"),
        (f"---\ndate: 2026-10-04\n---\n{HURT}", 4, "outside the header"),
        ("----\n" + "key: value\n" * 20 + "draft: yes\n---\n", 22, "outside the header"),
        ("---\npublished: not before 2030\n---\n", 2, "neither yes nor no"),
        ("---\ndate: 2026-10-04\nevents:\n- down: Brann\n  note: 'DM only: x'\n---\n", 5, "for the DM alone"),
        ("title: x\ndm: a secret\n", 2, "outside the header"),
        ("---\nsecret:true\n---\n", 2, "space after"),
        ("---\ntitle: Session 4: The Toll\n---\n", 2, "title: 'Session 4: The Toll'"),
        ("---\ntitle: Room #3\n---\n", 2, "quotes"),
        ("---\ntitle: !important thing\n---\n", 2, "quotes"),
        ("---\ntitle: [Draft]\n---\n", 2, "quotes"),
        ("---\ntitle: A\nTitle: B\n---\n", 3, "twice"),
        ("---\nevents:\n\t- down: Brann\n---\n", 3, "no tabs"),
        ("---\nparty: [[Brann]], [[Sela]]\n---\n", 2, "as a list"),
        (f"---\ndate: 04/10/2026\n{HURT}---\n", 2, "date_order"),
        (f"---\ndate: 4 October\n{HURT}---\n", 2, "four-digit year"),
        (f"---\n{HURT}---\n", 2, "needs a date"),
        ("---\ndate: 2026-10-04\nevnets:\n- {down: Brann}\n---\n", 3, '"events"'),
        ("---\ndate: 2026-10-04\nevents:\ndown: Brann\n---\n", 4, "outside `events`"),
        ("---\ndate: 2026-10-04\nevents:\n- down: Brann\n  rest: short\n---\n", 5, "hyphen"),
        ("---\ndate: 2026-10-04\nevents:\n- hit: Brann\n  hp: 3\n- damage: 3\n---\n", 6, "remove its hyphen"),
        ("---\ndate: 2026-10-04\nevents:\n- recovry: Brann\n---\n", 4, '"recovery"'),
        ("---\ndate: 2026-10-04\nevents:\n- down: Bran\n---\n", 4, 'Did you mean "Brann"'),
        ("---\ndate: 2026-10-04\nevents:\n- recovery: Brann\n  endurence:\n---\n", 5, '"endurance"'),
    ],
)
def test_a_mistake_gets_its_line_and_a_remedy(mortal, text, line, words):
    errors = mortal.write({"sessions/One.md": text}).errors
    assert errors.startswith(f"content/sessions/One.md:{line}: error: ")
    assert f"\n{line:>5} | " in errors
    assert words in errors
    assert errors.count(": error: ") == 1


@pytest.mark.parametrize(
    ("name", "header", "line", "words"),
    [
        ("characters/Priest.md", "trained: [heal]", 2, "inside `start`"),
        ("characters/Priest.md", "start: {hp: 9, trained: [heel]}", 2, '"heal"'),
        ("characters/Priest.md", "strat: {hp: 9}", 2, '"start"'),
        ("characters/Two.md", "name: brann\nstart: {hp: 9}", 2, "also on the roster"),
        ("places/Inn.md", "safety: twon", 2, '"town"'),
        ("notes/Inn.md", HURT, 2, "only in an entry"),
        ("injuries/Cut.md", "severity: moderate\nstages: [Open]\nstarts: Opne", 4, '"Open"'),
        ("injuries/Cut.md", "severity: moderate\nstages: [Cured, Open]\nstarts: Cured", 4, "can start"),
        ("injuries/Cut.md", "severity: moderate\nstages:\n- Open\n- open\nstarts: Open", 5, "two stages"),
        ("injuries/Cut.md", "severity: moderate\nstages: [Open]\nstarts: Open\nmaintain: 12\nimprove: 11", 6, "below"),
        ("injuries/Cut.md", "severity: moderate\nstages: [Open]\nstarts: Open\nmaintian: 12", 5, '"maintain"'),
        ("injuries/Cut.md", "severity: moderate\nstages: [Open]\nstarts: Open\nmaintain: hard", 5, "below"),
        ("injuries/Cut.md", "severity: moderate\nstages: [Open]\nstarts: Open\nimprove: 4", 5, "below"),
        ("injuries/Cut.md", "severity: moderate\nstages: [Open]", 2, "`starts` needs a value"),
    ],
)
def test_a_faulty_sheet_place_or_track(tracks, name, header, line, words):
    errors = tracks.write({name: f"---\n{header}\n---\n"}).errors
    assert errors.startswith(f"content/{name}:{line}: error: ")
    assert words in errors


def test_two_rows_with_one_number(pairs):
    errors = pairs.write({"injuries/Toe.md": "---\nminor: Stubbed\nmajor: Lost\nnumber: 2\n---\n"}).errors
    assert "Toe.md:4: error: content/injuries/Arm.md is also number 2" in errors


@pytest.mark.parametrize(
    ("setting", "words"),
    [
        ({"fighting_wile_wounded": "yes"}, '"fighting_while_wounded"'),
        ({"timezone": "Europe/Londn"}, '"Europe/London"'),
        ({"rules": "3e"}, "mortal-wounds"),
        ({"url": "dm.example"}, "in full"),
        ({"dc_table": "{4: [1, 2, 3]}"}, "level 1"),
        ({"dc_table": "{1: [15, 10, 5]}"}, "lowest first"),
        ({"publish": "../elsewhere"}, "inside content/"),
        ({"title": ""}, "`title` needs a value"),
    ],
)
def test_faulty_settings(mortal, setting, words):
    assert "content/campaign.yml:" in mortal.set(**setting).errors
    assert words in mortal.errors


def test_every_bad_file_is_reported_in_one_run_and_the_site_stays(mortal):
    before = mortal.build()
    mortal.write({"notes/a.md": "---\nsecret: maybe\n---\n", "characters/Kest.md": "---\nstart: {hp: lots}\n---\n"})
    errors = mortal.log(0, "down: Bran", "down: Kest", "hit: Sela, hp: x, dmg: 3").run("build", status=1).stderr
    assert errors.count(": error: ") == 5  # Kest's name is not one of them.
    assert (mortal.site / "index.html").read_text() == before["index.html"].removeprefix("index.html")


def test_a_name_that_fits_two_is_an_error_only_where_it_is_used(mortal):
    mortal.write({"characters/Other.md": "---\naliases: [BRANN]\n---\n"}).run("check", "--strict")
    assert mortal.log(0, "down: Brann").refuses("could be")


def test_two_pages_with_one_address(mortal):
    assert (
        "old-mill.md:1: error: this file and content/notes/Old Mill.md"
        in mortal.write({"notes/Old Mill.md": "A", "notes/old-mill.md": "B"}).errors
    )


def test_values_stay_as_typed(mortal):
    mortal.write(
        {"sessions/a.md": "---\ntitle: 010\nworld_date: 1312-02-30\nsession: 19:30\ntags: #npc\nx: {{date}}\n---\n"}
    )
    mortal.write(
        {"sessions/b.md": "---\ntitle: No\n---\nA\n\n---\n\nLoot: a spoon\n\n---\n", "sessions/c.md": "---\n---\nBare."}
    )
    assert "Session 19:30 · 1312-02-30 010" in mortal.words("sessions/a")
    assert "No A Loot: a spoon" in mortal.words("sessions/b")
    assert "Bare." in mortal.words("sessions/c")


@pytest.mark.parametrize(
    "typed",
    [
        "2026/10/04",
        "4 Oct 2026",
        "October 4th, 2026",
        "2026-Oct-04",
        "4.10.2026",
        "Sunday, 4th of October 2026 7pm",
        "2026-10-04 19:30 +0100",
    ],
)
def test_dates(typed):
    assert read_date(typed, None) == DAY_0


def test_the_order_of_day_and_month():
    assert read_date("04/10/2026", "dmy") == read_date("10/04/2026", "mdy") == read_date("4.10.2026", "mdy") == DAY_0
    assert read_date("25/10/2026", None) == read_date("10/25/2026", None)


@pytest.mark.parametrize(
    "typed", ["0", "October 2026", "4/10/26", "29/02/2025", "2026-10-04 or 11", "9999-01-01", "00/00/0000"]
)
def test_what_is_not_a_date(typed):
    with pytest.raises(Refusal):
        read_date(typed, None)


@pytest.mark.parametrize(
    ("typed", "copper"),
    [
        ("12", 1200),
        ("3 gp 5 sp", 350),
        ("3gp, 5sp and 1 cp", 351),
        ("1,200 GP", 120000),
        ("2.5 gp", 250),
        ("1 pp", 10000),
        ("0.07", 7),
    ],
)
def test_money(typed, copper):
    assert Amount().read(Reader("", Glossary()), Node(typed, 1)) == copper


@pytest.mark.parametrize("typed", ["1.200 gp", "2,5 gp", "-5 gp", "0.5 cp", "5 ep", "3 gp 5", "gp"])
def test_what_is_not_money(typed):
    with pytest.raises(Refusal):
        Amount().read(Reader("", Glossary()), Node(typed, 1))


def test_a_bad_date_in_an_old_write_up_is_only_a_warning(mortal):
    assert (
        "One.md:2: warning" in mortal.write({"sessions/One.md": "---\ndate: 29/02/2025\n---\nThe ferry sank."}).warnings
    )
    assert "The ferry sank" in mortal.words("sessions/one")


def test_date_key_is_suggested_and_then_comes_before_date(mortal):
    assert "date_key: Datum" in mortal.write({"sessions/One.md": "---\nDatum: 4.10.2026\n---\n"}).warnings
    mortal.set(date_key="Datum").write({"sessions/One.md": f"---\nDatum: 4.10.2026\ndate: 2026-01-01\n{HURT}---\n"})
    assert mortal.injuries("Brann", "since") == [day(0)]


def test_an_entry_saved_as_txt_is_not_skipped_in_silence(mortal):
    mortal.write({"sessions/2026-10-04.md.txt": f"---\n{HURT}---\n", "sessions/handout.txt": "A riddle"})
    assert mortal.warnings.startswith("content/sessions/2026-10-04.md.txt: warning")
    assert mortal.warnings.count("warning") == 1


def test_natural_order():
    names = ["0", "0.5", "1", "1UP", "2", "10", "part 1.2", "part 1.9", "part 1.10"]
    assert sorted(names[4:] + names[:4], key=natural) == names


def test_entries_of_one_day_replay_by_session_then_by_name(mortal):
    for name, session, gp in (("z", "2", 1), ("y", "10", 2), ("note 9", "", 3), ("note 10", "", 4)):
        mortal.write(
            {f"sessions/{name}.md": f"---\ndate: {day(0)}\nsession: {session}\nevents: {{treasure: {gp}}}\n---\n"}
        )
    assert [n for n in mortal.words("ledger.html").split() if n[0] == "+"] == ["+4", "+3", "+2", "+1"]


def test_a_title_is_the_only_heading_unless_another_entry_shares_it(mortal):
    mortal.write(
        {"sessions/a.md": "# The *Toll*\nText", "sessions/b.md": "# Recap\nText", "sessions/c.md": "# Recap\nText"}
    )
    assert mortal.words("sessions/a").count("The Toll") == 1
    assert "<h1>b</h1>" in mortal.page("sessions/b")


def test_a_link_out_of_the_campaign_is_not_followed(mortal, tmp_path):
    (tmp_path / "diary.md").write_text("CANARY")
    mortal.write({"notes/a.md": "![[out.png]]"})
    for name, target in (
        ("b.md", tmp_path / "diary.md"),
        ("out.png", tmp_path / "diary.md"),
        ("all", tmp_path),
        ("loop", "."),
    ):
        (mortal.root / "content/notes" / name).symlink_to(target)
    assert not any("CANARY" in text for text in mortal.build().values())


PIECES = [
    "---\n",
    "+++\n",
    "\n",
    "a",
    ": ",
    "- ",
    "  ",
    "\t",
    "{",
    "}",
    "[",
    "]",
    ",",
    '"',
    "'",
    "#",
    "&a ",
    "*a",
    "!",
    "|",
    "? ",
    "%",
    "=",
    "\\ud800",
]


@settings(max_examples=1000)
@given(
    st.sampled_from(["---\n", "+++\n", '{"a":', ""]),
    st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=14),
)
def test_any_header_is_read_or_refused(opening, pieces):
    text = opening + "".join(pieces) + "\n" + opening
    try:
        assert text.replace("\r\n", "\n").replace("\r", "\n").endswith(split(text.encode()).body)
    except Refusal as refusal:
        assert refusal.remedy


KEYS = [
    "events",
    "date",
    "title",
    "session",
    "party",
    "place",
    "tags",
    "start",
    "joined",
    "portrait",
    "name",
    "aliases",
    "hit",
    "recovery",
    "heal",
    "aid",
    "by",
    "roll",
    "ruling",
    "hire",
    "wage",
    "supply",
    "rest",
    "who",
    "hp",
    "skills",
    "trained",
    "dm",
    "stages",
    "starts",
    "severity",
    "every",
    "safety",
    "replay",
    "secret",
]
WORDS = [
    "Brann",
    "all",
    "3",
    "-1",
    "yes",
    "''",
    "2026-10-04",
    "camp",
    "'%% x'",
    "[[Brann]]",
    "Knee",
    "moderate",
    "'a, b'",
]
trees = st.recursive(
    st.sampled_from(WORDS),
    lambda inner: (
        st.lists(inner, max_size=2).map(lambda items: f"[{', '.join(items)}]")
        | st.dictionaries(st.sampled_from(KEYS), inner, max_size=3).map(
            lambda d: "{" + ", ".join(f"{k}: {v}" for k, v in d.items()) + "}"
        )
    ),
    max_leaves=6,
)


@settings(max_examples=250)
@given(
    st.sampled_from(["sessions/2026-10-04", "characters/x", "injuries/x", "places/x"]),
    st.dictionaries(st.sampled_from(KEYS), trees, max_size=3),
)
def test_any_shape_of_header_is_read_or_refused(tracks, name, header):
    from generator.build import make
    from generator.problems import Stopped

    tracks.write({f"{name}.md": "---\n" + "".join(f"{key}: {value}\n" for key, value in header.items()) + "---\n"})
    try:
        assert "</html>" in make(tracks.root, DAY_0).site[f"{name}/index.html"].decode()
    except Stopped as stopped:
        assert all(problem.where.file.startswith("content/") for problem in stopped.problems)
    except KeyError:
        assert "secret" in header or "joined" in header
    finally:
        (tracks.root / "content" / f"{name}.md").unlink()
