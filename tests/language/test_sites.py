"""Whole sites in other languages."""

import json
import re
import shutil
from html import unescape

import pytest
from click.testing import CliRunner

from generator.build import make
from generator.cli import main
from generator.language.catalogue import Catalogue
from generator.language.po_files import shipped_wordings
from generator.language.regional import RegionalLocale, region_of
from generator.rules.engine.terms import Terms
from generator.telling.deeds import deed_text, deeds_in
from generator.telling.narrator import tell
from tests.language.pseudo import fill_in
from tests.rules.test_properties import played
from tests.table import AILMENTS, REPOSITORY, day

CAMPAIGNS = [REPOSITORY, *sorted((REPOSITORY / "examples").iterdir())]
FALL = "mortal_wounds: Brann, by: Sela, roll: 12"
STORY = """
Ω[^ω]

- [x] ω
- [ ] ω

```mermaid
ω
```

<iframe src="https://ω.ελ/ω"></iframe>

[^ω]: ω
"""
# A sheet's key and the folder in advice for the DM, coins, and the two editions' names.
NOT_OURS = {"start", "skills", "content", "characters", "gp", "sp", "cp", "e"}


def bloodied(root, *words):
    result = CliRunner().invoke(main, ["-C", str(root), *words], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def copy_of(campaign, root, language):
    shutil.copytree(campaign / "content", root / "content")
    settings = root / "content/campaign.yml"
    settings.write_text(f"{settings.read_text('utf-8')}\nlanguage: {language}\nurl: https://dm.example/\n", "utf-8")
    return root


def read_by_players(name, text):
    if name.endswith(".js"):
        phrases = " ".join(str(json.loads(it)) for it in re.findall(r'gettext\((\[.*?"\]|".*?")', text))
        return re.sub(r"%\(\w+\)s", "", phrases)
    if name.endswith(".ics"):
        return " ".join(re.findall(r"(?m)^(?:SUMMARY|DESCRIPTION):(.*)", text.replace("\r\n ", "")))
    if name == "feed.xml":
        text = unescape(re.sub(r"<(id|updated|published)>.*?</\1>", "", text))
    # The line that a player sends is the log's own keys.
    text = re.sub(r'(?s)<style>.*?</style>|(?<=translate="no">)[^<]*', "", text)
    labels = re.findall(r'(?: aria-label| alt| title| placeholder|description" content)="([^"]*)"', text)
    return unescape(" ".join([re.sub(r"<[^>]*>", " ", text), *labels]))


def the_dms_words(root):
    """Takes out every story, and gives the words of the names and the values that are left."""
    typed = []
    for path in (root / "content").rglob("*"):
        typed.append(path.stem if path.parent.name != "content" or path.is_file() else "")
        if path.suffix in (".md", ".yml"):
            text = path.read_text("utf-8")
            header = text if path.suffix == ".yml" else "".join(re.findall(r"(?s)\A---\n.*?\n---\n", text))
            path.write_text(header + STORY if path.suffix == ".md" else header, "utf-8")
            typed.append(
                re.sub(r"(?m)\b(status|severity|safety|rest|every|lasts): [a-z0-9 ]+|#.*|\b[a-z_]+:", " ", header)
            )
            typed += re.findall(r"(?m)^coins: .*", header)
            typed += [key.title() for key in re.findall(r"(?m)(?:skill: |^show: .*|skills: .*|trained: .*)\w*", header)]
    return set(re.findall("[A-Za-z]+", " ".join(typed)))


@pytest.mark.parametrize("campaign", CAMPAIGNS, ids=lambda path: "demo" if path == REPOSITORY else path.name)
def test_no_word_of_ours_is_left_in_a_pseudo_language(campaign, tmp_path):
    root = copy_of(campaign, tmp_path, "el")
    theirs = the_dms_words(root) | NOT_OURS
    bloodied(root, "words")
    fill_in(root)
    site = make(root, None).site
    names = [name for name in site if name.endswith((".html", ".js", ".ics")) or name == "feed.xml"]
    texts = {name: read_by_players(name, site[name].decode()) for name in names}
    texts["chat"] = bloodied(root, "status", "--chat").replace("<https://dm.example/>", "")
    assert all(re.search("[α-ω]{3}", texts[name]) for name in ("chat", "calendar.ics", "assets/owed.js", "feed.xml"))
    left = {word: name for name, text in texts.items() for word in re.findall("[A-Za-z]+", text) if word not in theirs}
    assert not left, left


@pytest.mark.parametrize("campaign", CAMPAIGNS[:3], ids=lambda path: "demo" if path == REPOSITORY else path.name)
def test_the_language_changes_no_address_id_or_result(campaign, tmp_path):
    found = []
    for language in ("en", "pl"):
        site = make(copy_of(campaign, tmp_path / language, language), None).site
        feeds = site["feed.xml"].decode() + site["calendar.ics"].decode()
        ids = re.findall(r"<id>.*?</id>|UID:.*", feeds)
        found.append((sorted(site), ids, site["state.json"], site["results.json"], site["sitemap.xml"]))
    assert found[0] == found[1]


@pytest.mark.parametrize("rules", ["mortal-wounds", "wound-track", "minor-major", "5e", "old-school"])
@pytest.mark.parametrize("language", ["de", "es", "fr", "pl"])
def test_every_happening_of_a_random_log_can_be_told(rules, language):
    locale = RegionalLocale(Terms(), Catalogue(shipped_wordings(language)), region_of(language))
    for happening in played(rules, 0)[1][-1].game.happenings:
        outcome = tell(happening, locale)
        news = [deed_text(happening.who, deed, locale) for deed in deeds_in(happening.facts, locale)]
        assert outcome.title
        assert "%(" not in " ".join([outcome.title, outcome.detail, *map(str, outcome.rolls), *news])


@pytest.mark.parametrize(
    ("language", "shown", "gone"),
    [
        ("de", ["4. Oktober 2026", "Schwer verwundet", "1.200 gp"], "wounded"),
        ("de-XY", ["4. Oktober 2026"], "October"),
        ("pl", ["4 października 2026"], "wounded"),
        ("fr-CA", ["4 octobre 2026"], "wounded"),
        ("es", ["4 de octubre de 2026"], "wounded"),
        ("fi", ["4. lokakuuta 2026", "Seriously wounded", "1 200 gp"], "October"),
        ("en-US", ["4 October 2026", "1,200 gp"], "October 4"),
        ("qqq", ["4 October 2026", "Seriously wounded"], "verwundet"),
    ],
)
def test_an_entry_in_each_language(mortal, language, shown, gone):
    words = mortal.set(language=language).log(0, FALL, "treasure: 1200").words(f"sessions/{day(0)}")
    assert [text for text in shown if text not in words] == []
    assert gone not in words


def test_polish_counts_take_three_forms():
    locale = RegionalLocale(Terms(), Catalogue(shipped_wordings("pl")), region_of("pl"))
    weeks = [locale.plural("%(num)s week", "%(num)s weeks", count).split()[1] for count in (1, 2, 5, 12, 22)]
    assert weeks == ["tydzień", "tygodnie", "tygodni", "tygodni", "tygodnie"]


def test_a_spanish_list_minds_the_sound_of_its_last_name():
    locale = RegionalLocale(Terms(), Catalogue(shipped_wordings("es")), region_of("es"))
    assert [locale.listed(["Ana", name]) for name in ("Ilse", "Hiena", "Tam")] == [
        "Ana e Ilse",
        "Ana y Hiena",
        "Ana y Tam",
    ]


def test_the_dm_is_told_everything_in_english(mortal):
    mortal.write(AILMENTS).log(0, FALL, "injure: Kest, injury: Cough", "move: Brann, to: camp").on(7)
    commands = (["status"], ["check"], ["odds", "Brann", "--at", "camp"], ["log", "Brann", "endurance=9", "--dry-run"])
    english = [mortal.run(*command).output for command in commands]
    assert [mortal.set(language="de").run(*command).output for command in commands] == english
    assert "Oktober" in mortal.run("status", "--chat").stdout


def test_english_words_can_be_kept_with_the_languages_secret_labels(mortal):
    mortal.set(language="de", site_language="en").log(0, FALL)
    mortal.write({"notes/a.md": "Offen.\n\n## Geheim\n\nCANARY"})
    assert "Seriously wounded" in mortal.words(f"sessions/{day(0)}")
    assert "CANARY" not in mortal.page("notes/a")


def test_a_hidden_entrys_rolls_and_a_menu_keep_their_addresses(mortal):
    mortal.set(language="de", menu="[Journal, Characters]").log(0, FALL, header="secret: yes\nreplay: yes\n")
    mortal.write({"sessions/Prolog.md": "Es war einmal."})
    assert "Oktober" in mortal.words(f"sessions/rolls-{day(0)}.html")
    assert mortal.run("check").stderr == ""


def test_one_campaigns_words_never_reach_another_through_the_cache(tracks):
    assert "Ausdauer" in tracks.set(language="de").build()["rules.html"]
    assert "roll Grit" in tracks.set(language="en", skill_names="{endurance: Grit}").build()["rules.html"]
    assert "roll Endurance" in tracks.set(skill_names="").build()["rules.html"]
