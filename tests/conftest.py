import os
import shutil

import pytest
from hypothesis import HealthCheck, settings

from tests.table import Table

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def cache_folder(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("cache")
    monkeypatch.setenv("XDG_CACHE_HOME", str(folder))
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path_factory.mktemp("state")))
    return folder


@pytest.fixture
def mortal(tmp_path):
    return Table(tmp_path / "campaign", "mortal-wounds")


@pytest.fixture
def tracks(tmp_path):
    return Table(tmp_path / "campaign", "wound-track")


@pytest.fixture
def pairs(tmp_path):
    return Table(tmp_path / "campaign", "minor-major")


@pytest.fixture
def plain(tmp_path):
    return Table(tmp_path / "campaign", "none")


@pytest.fixture
def fifth(tmp_path):
    return Table(tmp_path / "campaign", "5e")


@pytest.fixture
def old(tmp_path):
    return Table(tmp_path / "campaign", "old-school").with_tables()


@pytest.fixture(scope="session")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        stop = pytest.fail if os.environ.get("BLOODIED_NEEDS_BROWSER") else pytest.skip
        stop("browser tests need chromium on PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)
