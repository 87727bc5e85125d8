"""A table's sockets, served together, with a room that only notes what it is asked."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connections, transaction
from django.utils import timezone

from games.tables import gathering, heartbeat, rooms, threads
from games.tables.attendant import Order
from games.tables.gathering import Gathering
from games.tables.models import Stay, Table, touch
from games.tables.refusals import Refusal

pytestmark = pytest.mark.django_db(transaction=True)


class Notebook(rooms.Room):
    """`early` is too early until someone has said `go`."""

    page = in_progress = None

    def regions(self, visitor):
        return {"said": " ".join(self.said)}

    @transaction.atomic
    def act(self, visitor, form, lag):
        if form["request"] == "early" and "go" not in self.said:
            raise Refusal("Not yet.", wait=20)
        touch(self.table.pk)
        self.said.append(form["request"])


class Page:
    def __init__(self, table, device):
        self.visitor = rooms.Visitor(device, table.code, False, "fr", "token", "http://site")
        self.gathering = Gathering.join(table, self.visitor, self)
        self.seen = asyncio.Queue()

    def say(self, request):
        self.gathering.take(Order(self.visitor, {"request": request}, 0))

    def show(self, scene, receipt):
        self.seen.put_nowait((scene.regions["said"], receipt and receipt.request))

    def dismiss(self):
        self.seen.put_nowait("dismissed")

    async def receipts(self, count):
        answered = []
        while len(answered) < count:
            answered += filter(None, [(await self.seen.get())[1]])
        return answered

    async def sees(self, wanted):
        while await self.seen.get() != wanted:
            pass


@pytest.fixture
def at_table(monkeypatch):
    """Run `scenario(anne, basile)` at one table, and give what the room was told."""
    monkeypatch.setitem(rooms._rooms, "notebook", Notebook)
    monkeypatch.setattr(Notebook, "said", [], raising=False)
    Stay.objects.create(code="COUSINS").phones.create(device="anne")
    monkeypatch.setattr(heartbeat, "INTERVAL", 3600)  # so that no beat makes up for a fault
    table = Table.objects.open("notebook", "anne")

    async def run(scenario):
        pages = [Page(table, "anne"), Page(table, "basile")]
        await asyncio.wait_for(scenario(*pages), 30)
        for page in pages:
            page.gathering.leave(page.visitor)
        while gathering._gatherings:  # until the last roll is taken
            await asyncio.sleep(0.01)
        return Notebook.said

    with ThreadPoolExecutor(1) as thread:  # one of our own, so that its connection can be closed
        monkeypatch.setattr(threads, "_threads", thread)
        yield lambda scenario: asyncio.run(run(scenario))
        thread.submit(connections.close_all)


def test_a_held_action_keeps_its_senders_next_ones_behind_it_and_nobody_elses(at_table):
    async def scenario(anne, basile):
        for request in ("early", "second", "third"):
            anne.say(request)
        basile.say("hello")
        assert await basile.receipts(1) == ["hello"]
        basile.say("go")
        assert await anne.receipts(3) == ["early", "second", "third"]

    assert at_table(scenario) == ["hello", "go", "early", "second", "third"]


def test_a_change_from_elsewhere_reaches_every_page(at_table):
    async def scenario(anne, basile):
        await basile.sees(("", None))
        room = rooms.enter(await threads.in_thread(Table.objects.get))
        await threads.in_thread(lambda: room.act(None, {"request": "posted"}, 0))
        for page in (anne, basile):
            await page.sees(("posted", None))

    assert at_table(scenario) == ["posted"]


def test_an_action_after_the_stay_closed_is_not_written_and_every_page_is_dismissed(at_table):
    async def scenario(anne, basile):
        await basile.sees(("", None))
        await threads.in_thread(lambda: Stay.objects.update(closed_at=timezone.now()))
        anne.say("late")
        for page in (anne, basile):
            await page.sees("dismissed")

    assert at_table(scenario) == []
