import json
import shutil
import socket
import sys
import threading
import time
from contextlib import ExitStack
from datetime import timedelta

import pytest

from generator.commands.serve import serve
from generator.reading.content.settings import Settings
from generator.serving.screen import Screen
from generator.serving.server import THREADS, Server
from generator.serving.watcher import Watcher
from tests.live import Live, eventually
from tests.table import DAY_0, leaks, published


def test_it_follows_every_kind_of_change(mortal):
    content = mortal.write({"notes/a.md": "One"}).root / "content"
    with Live(mortal.root) as live:
        assert "One" in (mortal.site / "notes/a/index.html").read_text()
        (content / "notes/.a.md.swp").write_text("Ignored")
        mortal.write({"notes/a.md": "Two"})
        live.shows("/notes/a/", "Two")
        (content / "notes/a.md.tmp").write_text("Three")
        (content / "notes/a.md.tmp").replace(content / "notes/a.md")
        live.shows("/notes/a/", "Three")
        eventually(lambda: "Three" in (mortal.site / "notes/a/index.html").read_text())
        eventually(lambda: live.output.count("Built ") == 3)
        (content / "notes/a.md").rename(content / "notes/b.md")
        live.shows("/notes/b/", "Three")
        (content / "notes/b.md").unlink()
        eventually(lambda: live.get("/notes/b/")[0] == 404)
        mortal.set(title="Renamed")
        live.shows("/", "Renamed")
        (mortal.root / "templates").mkdir()
        (mortal.root / "templates/ledger.html").write_text("Mine")
        live.shows("/ledger.html", "Mine")
        (mortal.root / "templates/ledger.html").write_text("{{ broken }}")
        assert live.shows("/ledger.html", "templates/ledger.html:1")
        shutil.rmtree(mortal.root / "templates")
        shutil.copytree(content, mortal.root / "saved")
        shutil.rmtree(content)
        live.shows("/", "campaign.yml")
        shutil.copytree(mortal.root / "saved", content)
        eventually(lambda: "could not be built" not in live.get("/")[1])
        mortal.write({"notes/c.md": "Four"})
        live.shows("/notes/c/", "Four")
        (mortal.root / "saved/linked.md").write_text("Five")
        (content / "notes/d.md").symlink_to(mortal.root / "saved/linked.md")
        live.shows("/notes/d/", "Five")
        (mortal.root / "saved/linked.md").write_text("Six")
        live.shows("/notes/d/", "Six")


def test_an_error_is_shown_over_the_last_good_site_and_its_excerpt_to_the_dm_alone(mortal):
    with Live(mortal.write({"notes/a.md": "Good"}).root) as live:
        mortal.write({"notes/a.md": "%% CANARY <b>"})
        live.shows("/notes/a/", "CANARY &lt;b&gt;")
        for headers in ({"Host": "tunnel.example"}, {"X-Forwarded-For": "someone"}):
            page = live.get("/notes/a/", **headers)[1]
            assert ("Good" in page, "could not be built" in page, "CANARY" in page) == (True, True, False)
        mortal.write({"notes/a.md": "Better"})
        assert live.shows("/notes/a/", "Better")


def test_it_starts_on_a_broken_campaign_and_reports_changed_outcomes(mortal):
    with Live(mortal.log(0, "down: Bran").root, "--today", "2026-12-01") as live:
        status, page = live.get("/")
        assert (status, "nothing to show" in page, "last good" in page) == (503, True, False)
        mortal.log(0, "mortal_wounds: Brann, by: Kest, roll: 12").log(1, "treasure: 1")
        live.shows("/ledger.html", "1 gp")
        mortal.log(0, "mortal_wounds: Brann, by: Kest, roll: 2")
        eventually(lambda: "grievously wounded is now dead" in live.output)


def test_it_serves_nothing_but_the_site(mortal):
    with Live(mortal.root) as live:
        for path in (
            "/content/campaign.yml",
            "/../content/campaign.yml",
            "/%2e%2e/content/campaign.yml",
            "/.bloodied-manifest.json",
        ):
            assert live.get(path)[0] == 404
        assert [live.get(path)[0] for path in ("/sessions", "/fen/search.html", "/pagefind/pagefind.js")] == [
            302,
            302,
            200,
        ]


def test_the_dms_view_marks_secrets_checks_the_host_and_writes_nothing(mortal):
    mortal.write(
        {"notes/a.md": "---\nsecret: yes\n---\nPage", "notes/b.md": "A %%inline%% [[a]]\n\n## DM notes\nSection"}
    )
    mortal.write({"characters/Spy.md": "---\ndraft: yes\nstart: {hp: 9}\n---\n", "sessions/2999-01-01.md": "Later"})
    before = published(mortal.log(0, "down: Brann, dm: Aside").root)
    with Live(mortal.root, "--dm", "--today", "2026-12-01") as live:
        assert 'class="secret">Hidden from the players' in live.get("/notes/a/")[1]
        page = live.get("/notes/b/")[1]
        assert '<span class="secret">inline</span> <a href' in page
        assert '<span class="secret">Section</span>' in page
        assert 'class="secret">Aside' in live.get("/characters/brann/")[1]
        assert [live.get(path)[0] for path in ("/characters/spy/", "/sessions/2999-01-01/")] == [200, 200]
        assert live.get("/notes/a/", Host="rebound.example")[0] == 403
    assert published(mortal.root) == before
    assert "loopback" in mortal.run("serve", "--dm", "--host", "dm.example", status=2).stderr


def test_a_port_in_use_gets_one_line(mortal):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        (line,) = mortal.run("serve", "--port", str(taken.getsockname()[1]), status=1).stderr.splitlines()
    assert "in use" in line


def test_midnight_brings_a_rebuild_though_no_file_changes(mortal, monkeypatch):
    clock, shown = [DAY_0], []

    def wait(watcher, timeout):
        if len(shown) == 2 or clock[0] > DAY_0 + timedelta(3):
            raise KeyboardInterrupt
        clock[0] += timedelta(1)
        return False

    monkeypatch.setattr(Settings, "today", lambda _: clock[0])
    monkeypatch.setattr(Watcher, "wait", wait)
    monkeypatch.setattr(Server, "run", lambda server, app: server._socket.close())
    monkeypatch.setattr(
        Screen, "show", lambda _, showing: shown.append(json.loads(showing.site["state.json"])["as_of"])
    )
    serve(mortal.root, "127.0.0.1", 0, None, dm=False)
    assert shown == ["2026-10-04", "2026-10-05"]


def test_warnings_reach_the_dms_browser_alone(mortal):
    with Live(mortal.write({"notes/a.md": "[[Nobody]] %% CANARY %%"}).root) as live:
        assert "<summary>1 warning</summary>" in live.get("/")[1]
        assert "CANARY" not in live.get("/", Host="tunnel.example")[1]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux tells when a file is closed")
def test_a_file_that_is_still_being_written_is_waited_for(mortal):

    path, watcher = mortal.root / "content/places/Reedham.md", Watcher(mortal.root)

    def save_slowly():
        with path.open("w") as file:
            time.sleep(0.2)
            file.write("whole")

    threading.Thread(target=save_slowly).start()
    assert watcher.wait(30)
    assert (path.read_text(), watcher.wait(0.1)) == ("whole", False)
    watcher.stop()


def test_a_site_folder_that_cannot_be_written_is_shown_and_then_repaired(mortal):
    with Live(mortal.write({"notes/Lair.md": "CANARY"}).root) as live:
        obstacle = mortal.site / "notes/new/index.html"
        obstacle.mkdir(parents=True)
        mortal.write({"notes/New.md": "New", "notes/Lair.md": "---\nsecret: yes\n---\nCANARY"})
        live.shows("/", "may still hold what is now hidden")
        eventually(lambda: "site/ is out of date" in live.output)
        assert live.output.count("Built ") == 1
        obstacle.rmdir()
        eventually(lambda: "up to date again" in live.output)
        assert (leaks(published(mortal.site)), 'role="alert"' in live.get("/")[1]) == ([], False)


def test_a_deleted_site_is_written_again(mortal):
    with Live(mortal.write({"notes/a.md": "One"}).root) as live:
        whole = published(mortal.site)
        mortal.site.rename(mortal.root / "bin")
        eventually(lambda: live.output.count("Built ") == 2)
        assert published(mortal.site) == whole
        (mortal.site / "index.html").unlink()
        eventually(lambda: live.output.count("Built ") == 3)
        assert published(mortal.site) == whole


def test_an_attachment_is_sent_in_the_parts_that_are_asked_for(mortal):
    mortal.write({"notes/a.md": "[The charter](charter.txt)", "notes/charter.txt": "0123456789"})
    with Live(mortal.root) as live:
        address = "/" + next(name for name in published(mortal.site) if name.endswith(".txt") and "charter" in name)
        assert live.get(address) == (200, "0123456789")
        assert live.get(address, Range="bytes=2-4") == (206, "234")
        assert live.get(address, Range="bytes=20-")[0] == 416


def test_many_open_pages_leave_room_for_another_request(mortal):
    with Live(mortal.root) as live, ExitStack() as pages:
        version = live.get("/.wait?")[1]
        for _ in range(THREADS + 5):
            page = pages.enter_context(socket.create_connection(("127.0.0.1", live.port)))
            page.sendall(f"GET /.wait?{version} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
        eventually(lambda: live.get(f"/.wait?{version}") == (200, ""))
        assert live.get("/")[0] == 200
