"""What the site does while PostgreSQL or Redis does not answer, and just after."""

from time import time

import psycopg
import pytest
from django.db import OperationalError, connection
from django.db.utils import ConnectionHandler
from psycopg_pool import pool
from redis import RedisError

from escale import environment
from escale.core import cache, rates
from escale.core.cache import shared
from games.catalogue.rulebooks import pictures
from games.tables import limits
from games.tables.live import presence
from tests.guest import Guest, words
from tests.production.world import World


@pytest.fixture
def silent_redis(monkeypatch, one_moment):
    """The calls that reached it."""
    calls = []

    def fail(*arguments):
        calls.append(arguments)
        raise RedisError

    for method in ("add", "get_many", "set_many"):
        monkeypatch.setattr(shared, method, fail)
    monkeypatch.setattr(cache, "RETRY_AFTER", 10**9)
    monkeypatch.setattr(cache, "_failed_at", -cache.RETRY_AFTER)
    yield calls
    rates._own_counts.clear()


@pytest.mark.django_db
def test_limits_hold_without_redis_and_it_is_not_asked_again_at_once(silent_redis):
    guesser = Guest("guesser")
    assert [guesser.get("/t/AAAAA").status_code for _ in range(21)][-2:] == [404, 429]
    assert len(silent_redis) == 1


def test_nobody_is_taken_for_absent_without_redis(silent_redis):
    assert presence.among(1, ["anne"]) == {"anne"}


def test_a_mark_made_before_the_clock_was_set_back_does_not_keep_someone_present(monkeypatch):
    presence.mark(1, ["anne", "basile"])
    monkeypatch.setattr(presence, "time", lambda: time() - 3600)
    presence.mark(1, ["anne"])
    assert presence.among(1, ["anne", "basile"]) == {"anne"}


def test_a_count_that_expires_while_it_is_added_to_starts_again(monkeypatch):
    monkeypatch.setattr(shared, "add", lambda *arguments: False)
    assert limits.ACTIONS._add_one("gone", shared) == 1


@pytest.mark.django_db
@pytest.mark.parametrize(("language", "says"), [("fr", "le disque"), ("en", "the disk")])
def test_a_page_without_its_database_says_so(language, says):
    def fail(*query):
        raise OperationalError("database or disk is full")

    with connection.execute_wrapper(fail):
        page = Guest("anne").get("/", headers={"Accept-Language": language})
    assert (page.status_code, says in words(page.text)) == (503, True)


@pytest.mark.django_db(transaction=True)
def test_a_request_holds_no_connection_while_it_waits(settings, tmp_path, monkeypatch):
    settings.DATA_DIR, settings.MEDIA_ROOT = tmp_path, tmp_path / "files"
    rulebook = World(tmp_path).rulebook
    download = Guest().get(f"/ludotheque/livrets/{rulebook.pk}/original/")
    assert (download.streaming, connection.connection) == (True, None)
    download.close()

    monkeypatch.setattr(pictures, "_webp", lambda *page: repr(connection.connection).encode())
    assert Guest().get(f"/ludotheque/pages/{rulebook.checksum}/1-normal.webp").content == b"None"


def test_the_first_request_after_postgresql_restarts_does_not_wait(
    postgresql, monkeypatch, django_db_blocker
):
    monkeypatch.setenv("DATABASE_URL", postgresql.new_database())
    config = environment.database(None)
    database = ConnectionHandler({"default": config, "restarted": config})["restarted"]
    database.pool.open()
    for held in [database.pool.getconn(30) for _ in range(6)]:
        database.pool.putconn(held)
    with psycopg.connect(postgresql.url()) as administrator:
        ending = "SELECT pg_terminate_backend(pid, 30000) FROM pg_stat_activity WHERE datname = %s"
        assert len(administrator.execute(ending, [config["NAME"]]).fetchall()) >= 6

    monkeypatch.setattr(pool, "sleep", lambda seconds: pytest.fail("the pool backed off"))
    with django_db_blocker.unblock(), database.cursor() as cursor:
        assert cursor.execute("SELECT 1").fetchone() == (1,)
    database.close()
    database.close_pool()
