"""A pytest plugin: the markers that tests get from their folder and fixtures, and their order."""

import os
from pathlib import Path

import pytest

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
DATABASE_FIXTURES = {"db", "transactional_db"}
# These start a server or Tesseract, or read large files.
COSTLY_FIXTURES = {"blank_data", "new_site", "postgresql", "redis", "project", "ocr", "samples"}
MOST_WORKERS = 8  # each may hold a browser and a site


def has(item, marker):
    return item.get_closest_marker(marker) is not None


def add_markers(item):
    for folder in item.path.relative_to(Path(__file__).parent).parts:
        if folder in MARKERS_OF_FOLDERS:
            item.add_marker(MARKERS_OF_FOLDERS[folder])
    fixtures = set(item.fixturenames)
    if has(item, "django_db") or fixtures & DATABASE_FIXTURES:
        item.add_marker("database")
    if not (has(item, "browser") or has(item, "slow") or fixtures & COSTLY_FIXTURES):
        item.add_marker("quick")


def rank(item):
    """Long tests first, so that workers end together. Browser tests in one run, for one launch."""
    if has(item, "browser"):
        return 1 if has(item, "slow") else 2
    if has(item, "slow"):
        return 0
    # Database tests keep pytest-django's order, where those that empty the tables come last.
    return 4 if has(item, "quick") or has(item, "database") else 3


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(items):
    for item in items:
        add_markers(item)
    yield
    items.sort(key=rank)


def pytest_xdist_auto_num_workers(config):
    """What `-n auto` means, which `manage.py test` passes."""
    names_only_files = all(".py" in argument for argument in config.args)
    if names_only_files or config.option.capture == "no":  # workers would hide what is printed
        return 0
    cores = os.cpu_count() or 1
    never_waits = config.option.markexpr in ("quick", "rules")
    # A few more fill the waits. Many more add work: a drill's crowd plays for as long as it lasts.
    return min(cores if never_waits else cores + (cores + 1) // 2, MOST_WORKERS)
