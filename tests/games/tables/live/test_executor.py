"""Writes that share a commit."""

from contextlib import suppress

import pytest
from django.db import OperationalError, connection, transaction

from games.tables.live import actions, executor, pages
from games.tables.models import Table

pytestmark = pytest.mark.django_db(transaction=True)


def opening(device):
    def read(table):
        assert not connection.in_atomic_block
        return Table.objects.get(pk=table.pk).opened_by

    return executor.Job(lambda: Table.objects.open("match", device), read)


def owners():
    return sorted(Table.objects.values_list("opened_by", flat=True))


def test_writes_that_wait_together_are_read_after_their_commit():
    jobs = [executor.Job(None, lambda _nothing: owners()), opening("anne"), opening("basile")]
    assert executor.serve(jobs) == [["anne", "basile"], "anne", "basile"]


def test_a_write_that_fails_fails_alone():
    jobs = [opening("anne"), executor.Job(lambda: 1 / 0, print), opening("basile")]
    first, error, last = executor.serve(jobs)
    assert isinstance(error, ZeroDivisionError)
    assert [first, last] == owners() == ["anne", "basile"]


def test_an_error_that_a_write_swallows_does_not_lose_the_others():
    def swallow():
        with suppress(OperationalError), transaction.atomic(savepoint=False):
            raise OperationalError("disk full")

    jobs = [opening("anne"), executor.Job(swallow, str)]
    assert executor.serve(jobs)[:1] == owners() == ["anne"]


def test_a_full_disk_leaves_the_connection_open_so_that_tables_can_still_be_read(monkeypatch):
    def fail(*arguments):
        raise OperationalError("database or disk is full")

    table, before = Table.objects.open("match", "anne"), connection.connection
    visitor = pages.Visitor("anne", table.code, False, "fr", "token", "http://site")
    monkeypatch.setattr(pages, "for_table", fail)
    assert actions.perform(table, visitor, {"request": "r"}).code == "unsaved"
    assert connection.connection is before
    assert isinstance(executor.serve([executor.Job(fail, str)])[0], OperationalError)
    assert connection.connection is before
