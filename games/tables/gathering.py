"""The sockets of one table in this process, served together.

One trip to a thread applies the waiting actions and renders every visitor's scene from a single
reading of the table.
"""

import asyncio
import logging
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Protocol

from games.tables import actions, bell, doors, presence, rooms
from games.tables.actions import Receipt
from games.tables.models import Table, revision_of
from games.tables.scenes import Scene
from games.tables.threads import in_thread, write_then_read

logger = logging.getLogger(__name__)

HEARTBEAT = 3.0
RELOAD_TIME = 4  # seconds for which a page that closed still counts as there


class Guest(Protocol):
    visitor: rooms.Visitor

    def show(self, scene: Scene, receipts: Sequence[Receipt]) -> None: ...

    def dismiss(self) -> None: ...


@dataclass(frozen=True)
class Order:
    guest: Guest
    form: rooms.Form
    lag: int
    answer: asyncio.Future[Receipt]


class Gathering:
    def __init__(self, table: Table) -> None:
        self.table_id = table.pk
        self._table = table  # only its revision is kept current
        self.guests: set[Guest] = set()
        self._loop = asyncio.get_running_loop()
        self._orders: list[Order] = []
        self._left: set[str] = set()
        self._shown: dict[Guest, int] = {}  # the revision of each guest's last scene
        self._stale = False  # the bell rang since the table was last read
        self._next_beat = 0.0
        self._woken = asyncio.Event()
        self._task = self._loop.create_task(self._run())

    @classmethod
    def join(cls, table: Table, guest: Guest) -> "Gathering":
        if table.pk not in _gatherings:
            _gatherings[table.pk] = cls(table)
        gathering = _gatherings[table.pk]
        gathering.guests.add(guest)
        gathering._next_beat = 0
        gathering._woken.set()
        return gathering

    def leave(self, guest: Guest) -> None:
        self.guests.discard(guest)
        self._left.add(guest.visitor.device)
        self._next_beat = 0
        self._woken.set()

    def stir(self) -> None:
        """Ask for new scenes, from any thread."""
        self._stale = True
        self._loop.call_soon_threadsafe(self._woken.set)

    async def perform(self, guest: Guest, form: rooms.Form, lag: int) -> Receipt:
        self._orders.append(order := Order(guest, form, lag, self._loop.create_future()))
        self._woken.set()
        return await order.answer

    async def _run(self) -> None:
        try:
            while self.guests or self._left:
                with suppress(TimeoutError):
                    async with asyncio.timeout_at(self._next_beat):
                        await self._woken.wait()
                self._woken.clear()
                beat = self._loop.time() >= self._next_beat - 0.01
                if beat or self._stale or self._orders:
                    await self._serve(beat)
        except Exception as error:
            if not isinstance(error, Table.DoesNotExist):
                logger.exception("A table could not be served")
            for guest in self.guests:  # their pages reconnect, and send again what is unanswered
                guest.dismiss()
        finally:
            del _gatherings[self.table_id]

    async def _serve(self, beat: bool) -> None:
        orders, self._orders = self._orders, []
        guests = list(self.guests)
        left = None
        if beat:
            left, self._left = self._left, set()
            self._next_beat = self._loop.time() + HEARTBEAT
        write = partial(self._perform, orders, guests, left)
        render = partial(self._render, guests, orders)
        if orders:
            receipts, scenes = await write_then_read(write, render)
        else:
            receipts, scenes = await in_thread(lambda: render(write()))
        answered = list(zip(orders, receipts, strict=True))
        for guest, scene in scenes.items():
            guest.show(scene, [r for order, r in answered if order.guest is guest and not r.held])
        for order, receipt in answered:
            if not order.answer.cancelled():
                order.answer.set_result(receipt)

    # In a thread

    def _perform(
        self, orders: list[Order], guests: Sequence[Guest] = (), left: set[str] | None = None
    ) -> list[Receipt]:
        """`left` is given at a heartbeat, which is the time to note who is there."""
        doors.check_still_open(self._table)
        if left is not None:
            presence.mark(self.table_id, left, RELOAD_TIME)
            presence.mark(self.table_id, {guest.visitor.device for guest in guests})
            self._current_room().attend()
        return [actions.perform(self._table, o.guest.visitor, o.form, o.lag) for o in orders]

    def _current_room(self) -> rooms.Room:
        _code, self._table.revision = revision_of(self.table_id)
        return rooms.enter(self._table)

    def _render(
        self, guests: list[Guest], orders: list[Order], receipts: list[Receipt]
    ) -> tuple[list[Receipt], dict[Guest, Scene]]:
        self._stale = False
        room, revision = self._current_room(), self._table.revision
        behind = {guest for guest in guests if self._shown.get(guest) != revision}
        self._shown = dict.fromkeys(guests, revision)
        served = behind | {order.guest for order in orders}
        return receipts, {guest: Scene.of(room, guest.visitor) for guest in served}


_gatherings: dict[int, Gathering] = {}


def _on_ring(table_id: int) -> None:
    if gathering := _gatherings.get(table_id):
        gathering.stir()


bell.listeners.append(_on_ring)
