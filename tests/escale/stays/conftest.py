import pytest
from django.contrib.auth.models import User
from django.test import Client

from escale.stays import lifecycle
from games.catalogue import builtin
from tests.escale.stays.house import arrive, shelve
from tests.games.matches.tables import wall  # noqa: F401
from tests.scoring.conftest import other, phone, quick_thumbs, sheet  # noqa: F401


@pytest.fixture
def stay(db):
    builtin.install()
    stay = lifecycle.open_stay("Les cousins", days_kept=7)
    for name, age in {"Léa": 4, "Tom": 9, "Zoé": None}.items():
        stay.guests.create(name=name, age=age)
    return stay


@pytest.fixture
def lea(stay):
    return arrive(stay)


@pytest.fixture
def tom(stay):
    return arrive(stay)


@pytest.fixture
def azul(db):
    return shelve("Azul", shelf="B10")


@pytest.fixture
def host(db):
    client = Client()
    client.force_login(User.objects.create(username="host", is_staff=True))
    return client
