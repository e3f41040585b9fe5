"""No marker in any field of any record reaches the site."""

import json
import random
from dataclasses import dataclass
from html import unescape

import pytest

from generator.build import make
from generator.output import chunks_of
from generator.problems import Stopped
from generator.reading.fields.schema import record_type
from generator.reading.read import read
from tests.reading.fields.samples import SAMPLES, changed, text_paths
from tests.table import DAY_0, day

# These say how far they reach, so what is left is the text before them.
HIDING = [
    "{} %% CANARY %%",
    "{} <!-- CANARY -->",
    "{} ||CANARY||",
    "{} >!CANARY!<",
    "{} <span hidden>CANARY</span>",
    '{} <span data-visibility="gm">CANARY</span>',
    "{} {{% comment %}}CANARY{{% endcomment %}}",
    "{} (dm:: CANARY)",
    "{} [secret]CANARY[/secret]",
    "{} %% gm %% CANARY %% /gm %%",
    "{}\n\n> [!secret]\n> CANARY",
    "{}\n\n## DM notes\nCANARY",
    "{}\n\n::: secret\nCANARY\n:::",
    "{}\n\n```secret\nCANARY\n```",
]
UNCLEAR = [
    "{} (DM note: CANARY)",
    "{}. Secret: CANARY",
    "{} CANARY (DM only)",
    "{} CANARY (secret)",
    "{}\ndm: CANARY",
    "{} CANARY\nsecret: yes",
    "{} > [!secret] CANARY",
    "{} %% CANARY",
]
every_sample = pytest.mark.parametrize("name", SAMPLES)


def site_of(table):
    return {path: b"".join(chunks_of(content)) for path, content in make(table.root, DAY_0).site.items()}


def paths_in(sample):
    """To each text that the sample has, but for a picture's name, which is looked up and not shown."""
    paths = [(*sample.path, *path) for path in text_paths(sample.record) if path[0] not in ("map", "portrait")]
    return [path for path in paths if changed(sample.header, path, str.swapcase) != sample.header]


@every_sample
def test_with_a_marker_in_every_text_the_site_is_the_same_and_the_dm_is_told(tmp_path, name):
    sample = SAMPLES[name]()
    rng = random.Random(name)
    header = sample.header
    for path in paths_in(sample):
        # In a title or a tag, a marker with a label in it hides the whole page or pin.
        names_the_page = path in (("title",), ("name",), ("tags",), ("tag",), ("pins", "label"))
        header = changed(header, path, rng.choice(HIDING[:5] if names_the_page else HIDING).format)
    clean = site_of(sample.write(tmp_path, sample.header))
    assert header != sample.header
    marked = site_of(sample.write(tmp_path, header))
    assert [path for path in {*clean, *marked} if clean.get(path) != marked.get(path)] == []
    assert any(secret.what == "part of a value" for secret in read(tmp_path, DAY_0, dm=True).secrets)


@every_sample
def test_every_marker_in_every_text_is_cut_or_refused_or_hides_its_page(tmp_path, name):
    sample = SAMPLES[name]()
    assert paths_in(sample)
    for path in paths_in(sample):
        for marker in (*HIDING, *UNCLEAR):
            if (name, path, marker) == ("entry", ("title",), "{} CANARY (secret)"):
                continue  # An entry may be called anything of the kind.
            sample.write(tmp_path, changed(sample.header, path, marker.format))
            try:
                campaign = read(tmp_path, DAY_0)
            except Stopped:
                assert marker in UNCLEAR, (path, marker)
                continue
            handed_on = (campaign.pages, campaign.log, campaign.catalogue, campaign.settings)
            assert "canary" not in " ".join(texts_in(handed_on)).lower(), (path, marker)


def texts_in(value):
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict):
        yield from texts_in(list(value.items()))
    elif isinstance(value, list | tuple):
        for item in value:
            yield from texts_in(item)
    elif hasattr(value, "__dataclass_fields__") or hasattr(value, "breaks"):
        yield from texts_in(vars(value))


def test_a_record_cannot_hold_text_that_has_not_passed_the_gate():
    @dataclass
    class Boast:
        of: str

    with pytest.raises(TypeError, match="Public"):
        record_type(Boast)


@pytest.mark.parametrize("marker", HIDING + UNCLEAR)
@pytest.mark.parametrize("shape", ['"{}"', '[Guild, "{}"]', '{{name: "{}"}}', '[{{rank: "{}"}}]'])
def test_a_fact_and_an_inline_query_are_gated(mortal, marker, shape):
    value = shape.format(marker.format("Human").replace('"', '\\"').replace("\n", "\\n"))
    mortal.set(show="[race]").write({"notes/a.md": f"---\nrace: {value}\n---\n"})
    mortal.write({"notes/b.md": f"---\nkin: {value}\n---\nHe is `=this.kin`.\n"})
    if marker in UNCLEAR:
        assert mortal.errors.count(".md:2: error") == 2
        return
    for page in read(mortal.root, DAY_0).pages[-2:]:
        shown = f"{page.facts} {page.text}"
        assert "Human" in shown
        assert "CANARY" not in shown


@pytest.mark.parametrize(
    "flag", ["secret: yes", "dm: yes", "visibility: gm", "publish: no", "secert: yes", "tags: spoiler"]
)
def test_a_flagged_item_of_a_fact_is_cut_and_listed(mortal, flag):
    header = f"faction:\n  - name: The Guild\n  - name: CANARY\n    {flag}\nlord: {{name: CANARY, {flag}}}"
    mortal.set(show="[faction]").write({"notes/Marl.md": f"---\n{header}\n---\nHe serves `=this.lord.name`.\n"})
    words = mortal.words("notes/marl")
    assert "The Guild" in words
    assert "CANARY" not in words
    listed = mortal.run("check", "--secrets").stdout
    assert "Marl.md:4: a value" in listed
    assert "Marl.md:6: a value" in listed


@pytest.mark.parametrize(
    ("file", "text", "line"),
    [
        ("notes/a.md", "faction:\n  - name: CANARY\n  - secret: yes", 4),
        ("notes/a.md", "map: a.png\npins:\n  - label: CANARY\n    at: [1, 2]\n  - secret: yes", 6),
        ("notes/a.md", "map: a.png\npins:\n  - label: CANARY\n    at: [1, 2]\n  - secret: yes\n    dm: x", 6),
        ("notes/a.md", "summary: >\n  A tale.\n  secret: yes", 2),
        ("notes/a.md", "tags: [npc secret]", 2),
        ("notes/a.md", "cover:\n  image: x.png\n  secret: yes", 4),
        ("notes/a.md", "aliases:\n  - Odo\n  - secret: yes", 4),
        ("notes/a.md", "geheim: ja", 2),
        ("notes/a.md", "entwurf: true", 2),
        (f"sessions/{day(0)}.md", "events:\n  - loot: Ring\n    note: It glints\n      dm:CANARY", 4),
        (f"sessions/{day(0)}.md", "events:\n  - loot: Ring\n    note: |\n      It glints\n      SL: CANARY", 4),
        ("places/a.md", "portrait: 'https://example.org/a.png (DM note: CANARY)'", 2),
        (f"sessions/{day(0)}.md", "events:\n  - {loot: CANARY, dm: yes}", 3),
        (f"sessions/{day(0)}.md", "events:\n  - loot: Ring\n    note: >\n      It glints.\n      dm: CANARY", 4),
        (f"sessions/{day(0)}.md", "events:\n  - {loot: Ring, note: 'It glints, dm: CANARY'}", 3),
        (f"sessions/{day(0)}.md", "events:\n  - {injure: Brann, injury: CANARY (hidden), lasts: 1 day}", 3),
    ],
)
def test_a_slip_that_would_publish_is_an_error_at_its_line(mortal, file, text, line):
    mortal.set(show="[faction]", language="de").write({file: f"---\n{text}\n---\n"})
    assert f"{file}:{line}: error" in mortal.errors


@pytest.mark.parametrize(
    "text",
    [
        "The Secret Door",
        "Private Jenkins",
        "Hidden Valley",
        "The GM's Secret Weapon",
        "Private",
        "Rope (50 ft)",
        "Keeper",
    ],
)
def test_ordinary_text_stays_public(mortal, text):
    mortal.set(show="[rank]").write({"notes/Marl.md": f'---\nrank: "{text}"\n---\n'})
    mortal.log(0, f'quest: "{text}", giver: "{text}", note: "{text}"', f'encounter: "{text}"', f'loot: "{text}"')
    assert text in unescape(mortal.words("notes/marl"))
    assert unescape(mortal.words(f"sessions/{day(0)}")).count(text) == 5


def test_prose_and_the_name_of_a_fight_may_hold_more(mortal):
    mortal.log(0, "encounter: 'Secret: The Vault', note: 'They found a door (hidden).'")
    assert "Secret: The Vault They found a door (hidden)." in mortal.words(f"sessions/{day(0)}")


@pytest.mark.parametrize("folder", ["notes", "characters"])
def test_a_hireling_goes_by_the_label_of_a_link(mortal, folder):
    mortal.write({f"{folder}/CANARY.md": "---\nsecret: yes\n---\n"})
    link = '"[[CANARY|a porter]]"'
    mortal.log(
        0,
        f"hire: {link}, wage: 1",
        f"pay: {link}, amount: 1 sp",
        "pay: a porter, amount: 1 sp",
        header=f"party: [{link}]\n",
    )
    assert mortal.state["company"]["owed_cp"] == {"a porter": -20}
    assert not mortal.warnings.count("hidden")
    assert not any(b"CANARY" in content for content in site_of(mortal).values())


@pytest.mark.parametrize(
    "event", ["loot: {}", "quest: {}", "quest: x, giver: {}", "hire: {}, wage: 1", "supply: {}, add: 1"]
)
def test_a_hidden_name_that_is_typed_plainly_earns_a_warning(mortal, event):
    mortal.write({"notes/Lord Vole.md": "---\nsecret: yes\n---\n"})
    assert mortal.log(0, event.format("lord vole")).warns("hidden page")
    assert not mortal.log(0, event.format('"[[Lord Vole|Lord Vole]]"')).warnings


@pytest.mark.parametrize(
    "header",
    [
        *("tags: npc secret", "tags: NPC secret fen", "tags: NPC Spoiler", "tags: [npc; secret]", "tags: [spoilers]"),
        *("tags:\n  - npc\n   - secret", "role: dm", "type: GM notes", "categories: [lore, secret]"),
    ],
)
def test_these_hide_a_page(mortal, header):
    mortal.write({"notes/Odo.md": f"---\n{header}\n---\n"})
    assert "Odo" not in [page.title for page in read(mortal.root, DAY_0).pages]


@pytest.mark.parametrize(
    ("header", "tags"),
    [
        ("tags: lore fen", ("lore", "fen")),
        ("tags: The Secret Door", ("The Secret Door",)),
        ("tags: [secret door, C#]", ("secret door", "C#")),
        ("tags: '#lore #fen'", ("lore", "fen")),
        ("tags: red hand, fen", ("red hand", "fen")),
        ("role: Private", ()),
    ],
)
def test_these_do_not(mortal, header, tags):
    mortal.write({"notes/Odo.md": f"---\n{header}\n---\n"})
    assert {page.title: page.tags for page in read(mortal.root, DAY_0).pages}["Odo"] == tags


@pytest.mark.parametrize("marker", HIDING + UNCLEAR)
def test_the_name_of_an_injury_that_an_event_makes_up_is_gated(mortal, marker):
    mortal.log(0, f"injure: Brann, injury: {json.dumps(marker.format('Limp'))}, lasts: 2 days")
    if marker in UNCLEAR:
        assert f"{mortal.last}: error" in mortal.errors
    else:
        assert mortal.injuries("Brann", "name") == ["Limp"]


def test_a_fact_that_ends_in_a_secret_tag_is_not_shown(mortal):
    mortal.set(show="[faction]").write({"notes/Marl.md": "---\nfaction:\n  - The Guild #1\n  - CANARY #secret\n---\n"})
    assert "Faction The Guild Characters" in mortal.words("notes/marl")


@pytest.mark.parametrize("page", ["notes/DM/The Canary.md", "DM/Canary.md", "NPCs/Canary.md"])
@pytest.mark.parametrize("file", ["canary-token.png", "Canarys Lair.png"])
def test_no_attachment_repeats_the_name_of_a_page_that_the_players_lack(mortal, page, file):
    mortal.write({page: "A spy.", f"notes/{file}": "x", "notes/Fen.md": f"![[{file}]]"})
    site = site_of(mortal)
    assert len([name for name in site if name.startswith("files/")]) == 1
    assert "canary" not in " ".join([*site, site["notes/fen/index.html"].decode()]).lower()


def test_a_name_in_the_dms_own_folder_earns_a_warning_and_a_templates_does_not(mortal):
    mortal.write({"DM/Lord Vole.md": "", "notes/Templates/Potion.md": ""})
    assert mortal.log(0, "quest: Lord Vole").warns("hidden page")
    assert not mortal.log(0, "loot: Potion").warnings
