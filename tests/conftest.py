from pathlib import Path

import pytest
from django.core.cache import cache
from django.utils import timezone, translation
from hypothesis import settings

from tests.site import ROOT, Site

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

MARKERS_OF_FOLDERS = {
    "rules": "rules",
    "scoring": "scoring",
    "stays": "scoring",
    "matches": "online",
    "online": "online",
    "tables": "online",
    "catalogue": "catalogue",
    "production": "production",
    "browser": "browser",
}


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(items):
    for item in items:
        for folder in item.path.relative_to(Path(__file__).parent).parts:
            if folder in MARKERS_OF_FOLDERS:
                item.add_marker(MARKERS_OF_FOLDERS[folder])
        if item.get_closest_marker("django_db") or {"db", "transactional_db"} & {
            *item.fixturenames
        }:
            item.add_marker("database")
    yield
    # Last, because Playwright keeps an event loop running and the ORM refuses to work beside one.
    items.sort(key=lambda item: item.get_closest_marker("browser") is not None)


@pytest.fixture(autouse=True)
def clean_slate():
    cache.clear()
    with translation.override("fr"):
        yield


@pytest.fixture
def one_moment(time_machine):
    """The wall clock stands still, so that no rate's window ends and no count expires."""
    time_machine.move_to(timezone.now(), tick=False)


@pytest.fixture(scope="session")
def samples():
    """Real collections and rulebooks. They belong to others, so they stay outside the project."""
    folder = ROOT.parent / "shared" / "samples"
    if not folder.is_dir():
        pytest.skip("the real samples are not in ../shared/samples")
    return folder


@pytest.fixture(scope="session")
def blank_data(tmp_path_factory):
    """A data folder that has been through one start, to copy rather than migrate each time."""
    with Site(tmp_path_factory.mktemp("blank")) as site:
        site.start()
    return site.data


@pytest.fixture
def site(tmp_path, blank_data):
    """A real server of its own, started. The test fails if it logs a traceback."""
    with Site(tmp_path / "site", copy_of=blank_data) as site:
        site.start()
        yield site
    assert site.may_fail or "Traceback" not in site.log(), site.log()
