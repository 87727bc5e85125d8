"""An old name does what it did, and says what to use in its place."""

import subprocess
import sys
from importlib import import_module
from itertools import product
from unittest.mock import patch

import pytest

from escale.core import compat, locks, restore_lock
from games.catalogue import finder
from games.catalogue.models import CatalogueRevision, Game
from games.tables.live import broadcast, hub
from tests.site import ROOT, Site

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning")


@pytest.mark.parametrize(("old", "new"), compat.MOVED_MODULES.items())
def test_a_moved_module_is_the_new_one(old, new):
    assert import_module(old) is import_module(new)


def test_a_module_moves_with_its_package():
    assert import_module("scoring.stays.models") is import_module("escale.stays.models")


def test_a_renamed_class_is_imported_by_its_old_name():
    with pytest.warns(DeprecationWarning, match="Edition is now CatalogueRevision"):
        from games.catalogue.models import Edition
    assert Edition is CatalogueRevision


def test_a_star_import_brings_old_names_and_new():
    imported = {}
    exec("from games.tables.gathering import *", imported)
    assert imported["Gathering"] is imported["Hub"] is hub.Hub


def test_setting_an_old_name_sets_the_new_one():
    with patch.object(restore_lock, "PATIENCE", 1):
        assert restore_lock.TIMEOUT == 1
    assert restore_lock.TIMEOUT == 60


def test_a_renamed_field_is_given_read_and_set_by_its_old_name():
    member = hub.Member(page="socket", orders=["first"])
    member.page = "another"
    assert (member.connection, member.orders) == ("another", ["first"])


def test_a_renamed_argument_is_taken_by_either_name():
    warns = pytest.warns(DeprecationWarning, match="is now timeout")
    with locks.holding("test", timeout=0), warns, pytest.raises(locks.Busy):
        locks.holding("test", patience=0).__enter__()


def test_a_listener_of_the_bell_hears_a_change():
    from games.tables import bell

    heard = []
    bell.listeners.append(heard.append)
    bell.ring(7)
    broadcast.notify(8)
    bell.listeners.clear()
    assert heard == [7, 8]


@pytest.mark.django_db
def test_the_released_sql_verdict_agrees_with_todays_criteria():
    columns = {
        "min_players": [None, 2, 3, 4],
        "max_players": [None, 2, 3],
        "open_ended": [False, True],
        "min_age": [None, 6, 7],
        "min_minutes": [None, 30, 31],
        "max_minutes": [None, 30, 31],
    }
    Game.objects.bulk_create(
        Game(code=f"g{number}", **dict(zip(columns, facts, strict=True)))
        for number, facts in enumerate(product(*columns.values()))
    )
    games = Game.objects.order_by("pk").values_list("pk")
    for asked in product([None, 3], [None, 6], [None, 30]):
        criteria = finder.Criteria(*asked)
        fitting, unknown = (games.filter(criteria.verdict(form)) for form in ("{}", "{} IS NULL"))
        assert set(finder.fitting(criteria).values_list("pk")) == set(fitting)
        assert set(finder.unknown(criteria).values_list("pk")) == set(unknown)
        assert finder.count(criteria) == (len(fitting), len(unknown))


def test_the_warning_points_at_the_program_that_uses_the_name():
    program = "import scoring.stays"  # with no Django set up, and no part of the site imported
    done = subprocess.run([sys.executable, "-c", program], cwd=ROOT, capture_output=True, text=True)
    assert done.stderr == "<string>:1: MovedWarning: scoring.stays is now escale.stays.\n"


def test_settings_may_name_an_app_and_a_middleware_as_released(tmp_path):
    (tmp_path / "theirs.py").write_text(
        "from escale.settings import *\n"
        "INSTALLED_APPS[INSTALLED_APPS.index('escale.stays')] = 'scoring.stays'\n"
        "MIDDLEWARE.append('games.tables.refusals.RefusalMiddleware')\n"
    )
    site = Site(tmp_path / "data", DJANGO_SETTINGS_MODULE="theirs", PYTHONPATH=str(tmp_path))
    load = "from django.core.asgi import get_asgi_application; get_asgi_application()"
    assert site.shell(f"{load}; print(Wish._meta.db_table)") == "stays_wish"
