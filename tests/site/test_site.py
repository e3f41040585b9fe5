import os
import re
import subprocess
import sys
from datetime import date, timedelta
from html import unescape
from urllib.parse import unquote, urljoin, urlsplit
from xml.etree import ElementTree

import pytest
from icalendar import Calendar

from generator.build import make
from generator.reports import timeline
from tests.table import DAY_0, REPOSITORY, day

ATOM = "{http://www.w3.org/2005/Atom}"
CAMPAIGNS = [REPOSITORY, *sorted((REPOSITORY / "examples").iterdir())]


@pytest.mark.parametrize("root", CAMPAIGNS, ids=lambda root: "demo" if root == REPOSITORY else root.name)
def test_the_examples_have_no_warning_no_broken_link_and_a_light_front_page(root):
    built = make(root, None)
    site, base = built.site.draw(), "https://dm.example/deep/path/"
    assert not built.warnings
    weight = len(site["index.html"])
    for name in (name for name in site if name.endswith(".html")):
        assert f"{built.campaign.today.day} " in site[name].decode().partition("As of")[2]
        for link in re.findall(r'(?:href|src)="(?!data:)([^"]*)"', site[name].decode()):
            url = urlsplit(urljoin(base + name, unescape(link)))
            assert url.geturl().startswith(base)
            target = unquote(url.path.removeprefix("/deep/path/")) + "index.html" * url.path.endswith("/")
            assert target in site, f"{name} links to {link}"
            assert not url.fragment or f'id="{url.fragment}"'.encode() in site[target]
            weight += len(site[target]) if name == "index.html" and target.startswith("assets/") else 0
    assert weight < 60_000


def test_two_builds_are_the_same_bytes(tmp_path):
    for seed in "12":
        command = [sys.executable, "-m", "generator", "-C", REPOSITORY, "build", "--out", tmp_path / seed]
        subprocess.run(command, check=True, env={**os.environ, "PYTHONHASHSEED": seed, "TZ": f"Etc/GMT-{seed}"})
    first, second = (
        {p.relative_to(out): p.read_bytes() for p in out.rglob("*") if p.is_file()} for out in tmp_path.iterdir()
    )
    assert first == second


@pytest.mark.parametrize(
    ("settings", "events", "today", "headline"),
    [
        ({}, [], 0, "All four can play now."),
        ({"game_day": "Sundays"}, ["injure: Brann, severity: serious"], 1, "Three can play on Sunday; Brann cannot."),
        ({"game_day": "sun"}, ["train: Kest, weeks: 1"], 1, "All four can play on Sunday."),
        ({"game_day": "Sunday"}, ["train: Kest, weeks: 1"], 0, "All four can play on 11 October."),
        (
            {"game_day": "Sunday", "next_session": day(3)},
            ["train: Kest, weeks: 1"],
            1,
            "Three can play on Wednesday; Kest cannot.",
        ),
        (
            {"game_day": "Sunday", "next_session": day(3)},
            ["injure: all, severity: serious"],
            4,
            "Nobody can play on Sunday.",
        ),
        ({}, ["injure: [Brann, Kest, Tam], severity: serious"], 1, "Sela can play now; three cannot."),
    ],
)
def test_who_can_play(mortal, settings, events, today, headline):
    assert headline in mortal.set(**settings).log(0, *events).on(today).words("")


def test_a_link_preview_gives_a_characters_status(mortal):
    page = mortal.log(0, "injure: Brann, severity: serious", "move: Brann, to: town").page("characters/brann")
    assert (
        'og:description" content="Level 1. Seriously wounded (0 of 6 successes, 0 of 3 failures; 100% to pull through)'
        in page
    )


def test_users_text_stays_text_everywhere(tracks):
    text = '<img src=x onerror=boom()> & {{ 6*7 }} \\"\\x07\\e[2J\\r\\nEND:VEVENT'
    tracks.set(title=f'"{text}"', description=f'"{text}"', game_day="Sunday")
    tracks.write(
        {"characters/X.md": f'---\nname: "{text}"\nclass: "{text}"\ntags: "{text}"\nstart: {{hp: 9}}\n---\n\x0c\ufffe'}
    )
    tracks.write(
        {"injuries/Y.md": f'---\nname: "{text}"\nseverity: moderate\nstages: ["{text}"]\nstarts: "{text}"\n---\n'}
    )
    tracks.log(
        0,
        f'injure: X, injury: Y, note: "{text}"',
        "rest: extended",
        f'treasure: 1, for: "{text}"',
        header=f'title: "{text}"\n',
    )
    site = tracks.build()
    assert not any(
        "<img src=x" in page or "\x1b" in page or "\0" in page
        for name, page in site.items()
        if name.endswith((".html", ".xml"))
    )
    assert "{{ 6*7 }}" in ElementTree.parse(tracks.site / "feed.xml").findtext(f"{ATOM}entry/{ATOM}title")
    assert len(Calendar.from_ical((tracks.site / "calendar.ics").read_bytes()).events) == 15
    assert "\x1b" not in tracks.run("status").output + tracks.run("check").output


def test_feed_ids_survive_a_new_title_and_address(mortal):
    def feed():
        return ElementTree.fromstring(mortal.page("feed.xml"))

    mortal.log(0, "down: Brann").write({f"sessions/{day(0)}.md": "[[Brann]]"})
    ids = [element.text for element in feed().iter(f"{ATOM}id")]
    mortal.set(title="Other", url="https://new.example").write(
        {f"sessions/{day(0)}.md": "---\ntitle: New\n---\n[[Brann]]"}
    )
    assert [element.text for element in feed().iter(f"{ATOM}id")] == ids
    assert 'href="https://new.example/characters/brann/"' in feed().findtext(f"{ATOM}entry/{ATOM}content")
    assert "<loc>https://new.example/characters/brann/</loc>" in mortal.page("sitemap.xml")


def test_the_calendar_feed_has_stable_ids_and_exclusive_ends(mortal):
    def events():
        return {event["uid"]: event for event in Calendar.from_ical(mortal.page("calendar.ics")).events}

    mortal.set(game_day="Sunday").log(0, "injure: Brann, severity: serious", "train: Kest, weeks: 3").on(1)
    before = events()
    assert all(
        e["dtend"].dt - e["dtstart"].dt == timedelta(1) and type(e["dtstart"].dt) is date for e in before.values()
    )
    dates = {str(event["summary"]): event["dtstart"].dt for event in before.values()}
    assert (dates["Brann: Week 1 of recovery"], dates["Kest: Free to play"]) == (
        DAY_0 + timedelta(7),
        DAY_0 + timedelta(21),
    )
    mortal.set(title="Other", url="https://new.example").on(2)
    assert events().keys() == before.keys()


def test_what_needs_url_is_left_out_and_the_build_says_so(mortal):
    site = mortal.set(url="").build()
    assert not {"feed.xml", "sitemap.xml"} & site.keys()
    assert "need `url`" in mortal.result.stdout
    assert "feed.xml" not in site["index.html"]


def test_the_journal_goes_by_year_and_the_timeline_by_status(mortal):
    mortal.write({"sessions/old.md": "Long ago."}).log(0, "away: Sela").log(400, "back: Sela")
    assert "Previous old Next 2027-11-08" in mortal.words(f"sessions/{day(0)}")
    assert "Long ago." in mortal.words("sessions/undated.html")
    assert day(0) in mortal.words("sessions/2026.html")
    assert "Away from 4 October 2026. Fit from 8 November 2027." in mortal.words("timeline.html")


def test_the_rules_page_has_the_campaigns_settings_and_the_partys_dcs(mortal):
    words = mortal.set(dc_table="essentials", aid="errata", fighting_while_wounded="yes").words("rules.html")
    for expected in ("1 DC 8 DC 12 DC 19 4 DC 10 DC 14 DC 21", "half the helper's level", "Fighting while wounded"):
        assert expected in words


def test_the_rules_page_gives_each_total_the_result_that_the_replay_does(mortal):
    row = r'<tr><th scope="row">(\d+) (?:to|or) (\w+)</th>\s*<td>([^<]*)</td><td>([^<]*)</td>'
    printed = {}
    for first, last, result, successes in re.findall(row, mortal.page("rules.html")):
        low, high = {"less": (1, first), "more": (first, 20)}.get(last, (first, last))
        printed |= dict.fromkeys(range(int(low), int(high) + 1), (result, successes))
    for total in range(1, 21):
        brann = mortal.log(0, f"mortal_wounds: Brann, by: Kest, roll: {total}")["Brann"]
        result, successes = printed[total]
        assert [injury["needed"] for injury in brann["injuries"]] == ([int(successes)] if successes.isdigit() else [])
        assert (brann["status"] == "dead") == (result == "Dead")


def test_a_campaign_can_replace_a_template_or_add_css(mortal):
    (mortal.root / "templates/assets").mkdir(parents=True)
    (mortal.root / "templates/assets/custom.css").write_text("body {}")
    own = mortal.root / "templates/ledger.html"
    own.write_text('{% extends "built-in/ledger.html" %}\n{% block main %}Mine {{ super() }}{% endblock %}')
    assert re.search(r"custom\.css.*Mine.*treasury", mortal.page("ledger.html"), re.S)
    for mistake in ("{{ nothing }}", "{% if %}", '{% include "gone.html" %}', "{{ 1 / 0 }}"):
        own.write_text(f"\n{mistake}")
        assert mortal.errors.startswith("templates/ledger.html:2: error")


def test_a_long_timeline_comes_in_pages(mortal, monkeypatch):
    monkeypatch.setattr(timeline, "MOST_BARS", 4)
    assert ["Kest" in mortal.words(name) for name in ("timeline.html", "timeline.2.html")] == [True, False]
    assert "Tam" in mortal.words("timeline.2.html")
