"""The rolls on a character's page, as they are without script."""

import re
from html import unescape

from generator.site.search.text import searched_blocks


def lines(table, name):
    found = re.findall(r"<code translate=\"no\">(.*)</code>", table.page(f"characters/{name}"))
    return [unescape(re.sub(r"</?b>", "", line)) for line in found]


def nursed(table):
    table.log(0, "injure: Brann, severity: grievous")
    return table.log(7, "recovery: Brann, at: camp, endurance: 14, heal: {by: Sela, roll: 9}")


def test_each_week_has_a_line_whose_placeholder_logs_nothing(mortal):
    assert lines(nursed(mortal).on(15), "sela") == [f"Brann week={n} heal.by=Sela heal=NUMBER+6" for n in (2, 3)]
    assert "is not a roll" in mortal.run("log", *lines(mortal, "brann")[0].split(), status=1).stderr


def test_a_week_that_is_still_to_come_says_when_it_begins(mortal):
    assert "The week begins on 12 October" in nursed(mortal).words("characters/sela")
    assert "The week begins" not in mortal.on(8).words("characters/sela")


def test_only_a_page_with_a_roll_loads_the_script_and_search_leaves_the_roll_out(mortal):
    page = nursed(mortal).page("characters/sela")
    assert "owed.js" in page
    assert not any("owed.js" in mortal.page(address) for address in ("", "characters/kest"))
    assert not any("Brann" in block.text or "d20" in block.text for block in searched_blocks(page))


def test_a_campaigns_own_template_still_has_duties(mortal):
    (nursed(mortal).root / "templates").mkdir()
    (mortal.root / "templates/character.html").write_text(
        "{% for it in duties %}{{ it.patient }} {{ it.roll }}{% endfor %}"
    )
    assert mortal.page("characters/sela").startswith("Brann Heal, DC 10")
