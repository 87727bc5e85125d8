import dataclasses

import pytest

from games.tables import limits
from tests.scoring.phones import Phone


@pytest.fixture(autouse=True)
def quick_thumbs(monkeypatch):
    """Tests enter scores faster than a phone may."""
    monkeypatch.setattr(limits, "ACTIONS", dataclasses.replace(limits.ACTIONS, per_device=10**6))


@pytest.fixture
def phone(db):
    return Phone()


@pytest.fixture
def other(db):
    return Phone()


@pytest.fixture
def sheet(phone):
    return phone.open(["Léa", "Tom", "Zoé"])
