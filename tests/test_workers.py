"""Work that is shared among processes comes out as it does in one."""

import multiprocessing
import os
import shutil
import subprocess
import sys

import pytest

from generator import workers
from generator.build import make
from generator.cache import Cache
from generator.output import chunks_of
from generator.problems import Refusal
from generator.site.links import converting
from tests.table import REPOSITORY

# A process of its own has no other thread, so it may fork. It says what it did on standard error.
ON_THREE_CORES = """
import os
os.cpu_count = lambda: 3
os.register_at_fork(after_in_child=lambda: os.write(2, b"forked "))
from generator.cli import main
main()
"""


def who(number):
    if number == 2:
        raise Refusal("not two")
    return os.getpid()


def killed(text, notices):
    assert multiprocessing.parent_process()
    os._exit(9)


@pytest.fixture
def two_cores(monkeypatch):
    monkeypatch.setattr(os, "cpu_count", lambda: 2)


def test_a_call_that_was_prefetched_is_made_elsewhere_and_a_refused_one_here(two_cores):
    cache = Cache()
    cache.prefetch(who, 0)
    with cache.workers:
        cache.workers.start()
        cache.prefetch(who, 1)
        cache.prefetch(who, 2)
        assert cache.call(who, 0) == os.getpid() != cache.call(who, 1)
        with pytest.raises(Refusal, match="not two"):
            cache.call(who, 2)


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux forks.")
def test_a_large_campaign_is_the_same_on_three_cores_as_on_one(tmp_path, monkeypatch, cache_folder):
    root = tmp_path / "large"
    shutil.copytree(REPOSITORY / "content", root / "content")
    prose = "A *long* road. " * (workers.WORTH_A_POOL // 1000)
    for n in range(100):
        text = f"# Mile {n}\n\n{prose} %% CANARY %% [[Mile {n // 2}]]"
        (root / f"content/notes/mile-{n}.md").write_text(text)
    (root / "content/notes/prep.md").write_text("---\nsecret: yes\n---\nCANARY")
    (root / "content/sessions/2999-01-01.md").write_text("CANARY")
    command = [sys.executable, "-c", ON_THREE_CORES, "-C", root, "build"]
    assert subprocess.run(command, check=True, capture_output=True).stderr.count(b"forked") == 3
    monkeypatch.setattr(os, "cpu_count", lambda: 1)
    alone = make(root, None).site.draw_and_index()
    assert {name: (root / "site" / name).read_bytes() for name in alone} == {
        name: b"".join(chunks_of(content)) for name, content in alone.items()
    }
    assert not any(b"CANARY" in path.read_bytes() for path in cache_folder.rglob("*") if path.is_file())


def test_a_killed_worker_ends_the_build_with_a_message(mortal, monkeypatch, two_cores):
    monkeypatch.setattr(converting, "WORTH_A_POOL", 0)
    monkeypatch.setattr(converting, "_fragment", killed)
    assert "was killed" in mortal.write({"notes/a.md": "Never seen", "notes/b.md": "before"}).errors
