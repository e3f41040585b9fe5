import pytest

from generator.build import make
from generator.problems import Stopped
from tests.live import Live, eventually
from tests.table import DAY_0, leaks

SECRET = "---\nsecret: yes\n---\n"
IN_ICLOUD = "this file is in iCloud, and not on this machine"


def stub(file):
    folder, slash, name = file.rpartition("/")
    return {f"{folder}{slash}.{name}.icloud": b"bplist00"}


def errors(table):
    with pytest.raises(Stopped) as stopped:
        make(table.root, DAY_0).site.draw()
    return [(problem.where.file, problem.message) for problem in stopped.value.problems]


@pytest.mark.parametrize(
    "file", ["notes/Plot/index.md", "sessions/2026-10-04.md", "characters/Ivy.md", "notes/Inn.md", "sessions/Arc 1"]
)
def test_a_stub_of_what_the_build_would_read_is_an_error(mortal, file):
    mortal.write({**stub(file), "notes/Plot/End.md": "CANARY"})
    assert errors(mortal) == [(f"content/{file}", IN_ICLOUD)]


def test_so_is_one_of_a_template_or_of_the_settings(mortal):
    assert errors(mortal.write(stub("../templates/ledger.html"))) == [("templates/ledger.html", IN_ICLOUD)]
    (mortal.root / "content/campaign.yml").unlink()
    assert errors(mortal.write(stub("campaign.yml"))) == [("content/campaign.yml", IN_ICLOUD)]


@pytest.mark.parametrize(
    "file",
    [
        *("notes/DM/Plot.md", "notes/DM/index.md", "notes/DM notes.md", "notes/Plot/End.md", "notes/Arc 2/End.md"),
        *("notes/DM", "scraps/Idea.md", "notes/unused.png", "characters/Brann.md", "notes/Inn.md.bak"),
    ],
)
def test_a_stub_that_changes_nothing_stops_nothing(mortal, file):
    mortal.set(exclude="[notes/Arc 2]").write({"notes/Plot/index.md": SECRET, "notes/Arc 2/Start.md": ""})
    before = dict(make(mortal.root, DAY_0).site)
    built = make(mortal.write(stub(file)).root, DAY_0)
    assert built.warnings == []
    assert dict(built.site) == before
    assert make(mortal.root, DAY_0, dm=True).warnings == []


def test_a_folder_of_attachments_stays_hidden_while_its_index_is_away(mortal):
    mortal.write({**stub("art/index.md"), "art/plan.txt": "CANARY", "notes/Inn.md": "[A plan](plan.txt)"})
    assert leaks(mortal.build()) == []
    assert f"content/art/index.md: warning: {IN_ICLOUD}, so its folder is kept hidden" in mortal.result.stderr


def test_a_hidden_entry_that_is_away_earns_a_warning_since_its_events_may_count(mortal):
    assert "its events are left out" in mortal.write(stub("sessions/drafts/2026-10-04.md")).warnings


def test_an_attachment_that_is_away_is_left_out_and_no_namesake_takes_its_place(mortal):
    mortal.write({**stub("notes/plan.txt"), **stub("../templates/assets/custom.css"), "old/plan.txt": "CANARY"})
    assert leaks(mortal.write({"notes/Inn.md": "![[plan.txt]]"}).build()) == []
    assert "Hid content/notes/plan.txt, because of not being downloaded from iCloud." in mortal.result.stdout
    assert f"templates/assets/custom.css: warning: {IN_ICLOUD}, so it is left out" in mortal.result.stderr
    warnings = make(mortal.root, DAY_0, dm=True).warnings
    assert f"{IN_ICLOUD}, so it is left out" in [w.message for w in warnings if w.where.file.endswith("plan.txt")]


def test_serve_notices_a_stub_come_and_go(mortal):
    with Live(mortal.root) as live:
        mortal.write(stub("notes/Inn.md"))
        live.shows("/", IN_ICLOUD)
        (mortal.root / "content/notes/.Inn.md.icloud").unlink()
        eventually(lambda: IN_ICLOUD not in live.get("/")[1])
