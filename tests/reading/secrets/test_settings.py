"""`exclude`, `never_publish` and `check --secrets`."""

import pytest

from tests.table import day, leaks


@pytest.mark.parametrize(
    ("pattern", "file"),
    [
        ("notes/Arc 2/*", "notes/Arc 2/deep/Plot.md"),
        ("content/NOTES/arc 2/", "notes/Arc 2/Plot.md"),
        ("notes/[Arc 2]*", "notes/[Arc 2] The Fen/Plot.md"),
        ("notes\\Plot", "notes/Plot.md"),
        ("**/Plot.md", "notes/a/b/Plot.md"),
        ("*.plan.md", "notes/a/Plot.plan.md"),
    ],
)
def test_what_is_excluded_is_never_read(mortal, pattern, file):
    mortal.set(exclude=f"['{pattern}']").write({file: b"\xff CANARY", "notes/Arc 3/Plotless.md": ""})
    assert "notes/arc-3/plotless/index.html" in mortal.build()
    assert not mortal.result.stderr


def test_an_exclusion_that_matches_nothing_is_warned_of(mortal):
    assert 'Did you mean "notes/Arc 2"' in mortal.set(exclude="notes/Ark 2").write({"notes/Arc 2/a.md": ""}).warnings
    assert "not a path inside" in mortal.set(exclude="../x").errors


@pytest.mark.parametrize(
    ("file", "text", "where"),
    [
        ("notes/b.md", "%% Canary Vole %%\n\nWe met CANARY *vole*'s cat.", "notes/b.md:3"),
        ("notes/b.md", "\nWe met Canary\nVole.", "notes/b.md:2"),
        ("notes/b.md", "\n[him](https://wiki.example/Canary_Vole)", "notes/b.md:2"),
        ("notes/b.md", "\n# Canary Vole\n", "notes/b.md:2"),
        ("notes/b.md", "---\nmotive: serves Canary Vole\ntags: canary-vole\n---\n", "notes/b.md:3"),
        ("notes/Canary Vole/b.md", "", "notes/Canary Vole/b.md"),
        (f"sessions/{day(0)}.md", "---\nevents:\n- {treasure: 1, for: Canary Vole}\n---\n", f"sessions/{day(0)}.md:3"),
        ("map.svg", '<svg xmlns="http://www.w3.org/2000/svg"><text>Canary <tspan>Vole</tspan></text></svg>', "map.svg"),
        ("../templates/ledger.html", "Canary Vole", "campaign.yml"),
    ],
)
def test_a_name_that_must_never_be_published_is_an_error_where_it_stands(mortal, file, text, where):
    errors = mortal.set(never_publish="Canary Vole").write({"notes/a.md": "![[map.svg]]", file: text}).errors
    assert (f"content/{where}: error" in errors, errors.count(": error")) == (True, 1)


def test_but_not_where_it_stays_hidden_or_is_part_of_another_word(mortal):
    mortal.set(never_publish="[Canary, Vole]").write({"notes/Canary.md": "---\nsecret: yes\n---\n"})
    mortal.write({"notes/a.md": "---\naliases: Canary\ndm: Canary\n---\nA benevolent [[Canary|stranger]]. ||Canary||"})
    assert not leaks(mortal.build())


def test_check_lists_every_secret_with_its_line_and_marker(mortal):
    text = "---\ntitle: Inn %% a %%\n---\nOpen ||b||.\n\n## GM prep\nc[^1]\n\n## Menu\n\n[^1]: d\n"
    mortal.write({"notes/Inn.md": text, "notes/Lair.md": "---\n\ndraft: yes\n---\n", "notes/DM/map.png": "x"})
    mortal.write({"Plots/a.md": "", f"sessions/{day(7)}.md": ""}).log(0, "treasure: 1, dm: e")
    assert mortal.run("check", "--secrets").stdout.splitlines()[:-2] == [
        "content/Plots/a.md: the page, hidden by being outside the published folders",
        "content/notes/DM/map.png: the attachment, hidden by its folder's name (content/notes/DM/)",
        "content/notes/Inn.md:2: part of a value, hidden by %%",
        "content/notes/Inn.md:4: a passage, hidden by ||",
        'content/notes/Inn.md:6: a passage, to line 8, hidden by the heading "GM prep"',
        "content/notes/Inn.md:11: a passage, hidden by being a footnote that no public text cites",
        "content/notes/Lair.md:3: the page, hidden by `draft` in its header",
        f"content/sessions/{day(0)}.md:3: a value, hidden by `dm`",
        f"content/sessions/{day(7)}.md: the page, hidden by its date, which has not come",
    ]
