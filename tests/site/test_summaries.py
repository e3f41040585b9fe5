"""An entry with no story is summed up by what came of it."""

import re
from datetime import date

import pytest

from generator.build import make
from tests.table import day


def storyless(table, n, *events, header="", story=""):
    listed = "".join(f"- {{{event}}}\n" for event in events)
    return table.write({f"sessions/{day(n)}.md": f"---\n{header}events:\n{listed}---\n{story}"}).on(n)


EVENTS = {
    "death: Tam": "Tam died.",
    "injure: Brann, severity: serious": "Brann was seriously wounded.",
    "down: Kest": "Kest went down.",
    "level_up: Sela": "Sela reached level 2.",
    "quest: The Ferry": "The company took a quest: The Ferry.",
    "loot: Rope": "The company gained Rope.",
    "treasure: 5 gp": "The company gained 5 gp.",
    "move: Sela, to: Reedham": "Sela moved to Reedham.",
    "supply: oil, add: 3": "Supplies: oil.",
}


@pytest.mark.parametrize("first", range(len(EVENTS)))
def test_the_weightiest_outcome_sums_it_up(mortal, first):
    events = list(EVENTS)[first:]
    assert f"<span>{EVENTS[events[0]]}</span>" in storyless(mortal, 0, *events[::-1]).page("sessions")


def test_it_does_so_wherever_the_entry_is_listed(mortal):
    storyless(mortal, 0, "death: Tam, dm: CANARY", header="tags: [grim]\n")
    assert all("Tam died." in mortal.words(address) for address in ("", "sessions", "tags/grim.html"))
    assert 'og:description" content="Tam died."' in mortal.page(f"sessions/{day(0)}")
    assert "<summary>Tam died.</summary>" in mortal.page("feed.xml")


def test_only_an_entry_with_no_story_and_no_number_takes_one_line(mortal):
    storyless(mortal, 0, "level_up: Sela")
    storyless(mortal, 1, "level_up: Kest", header="session: 2\n")
    journal = mortal.log(2, "level_up: Brann").page("sessions")
    assert re.findall(r"<p>(Kest.*|Brann.*|The story.)</p>", journal) == ["The story.", "Kest reached level 2."]
    assert journal.count('class="brief"') == 1
    assert f"{day(0)} Sela reached level 2." in mortal.words("sessions")


def test_a_death_that_was_struck_out_sums_up_nothing(mortal):
    storyless(mortal, 0, "death: Tam", "treasure: 5 gp").log(1, "ruling: Tam, alive: yes, why: A slip")
    assert "The company gained 5 gp." in mortal.words("sessions")


def test_the_dms_view_lists_it_as_the_players_site_does(mortal):
    storyless(mortal, 0, "death: Tam, cause: 'A fall %%CANARY%%'", story="%%CANARY%%\n")
    storyless(mortal, 1, "injure: Brann, severity: serious", header="secret: yes\nreplay: yes\n", story="CANARY\n")
    site = make(mortal.root, date.fromisoformat(day(1)), dm=True).site
    lines = re.compile(r'(?s)<li class="brief">.*?</li>')
    theirs = lines.findall(mortal.page("sessions"))
    assert len(theirs) == 2
    assert lines.findall(site["sessions/index.html"].decode()) == theirs
    boxes = re.compile(r"(?s)<section class=\"debts\" data-pagefind-ignore>.*?</section>")
    (box,) = boxes.findall(mortal.page("characters/brann"))
    assert box in site["characters/brann/index.html"].decode()
