"""The sockets of one table in this process, served together.

A gathering makes one trip to a thread at a time: for the roll, for each guest's next action, or
because the bell rang. Every trip brings back the new scenes.
"""

import asyncio
import logging
from collections import deque
from dataclasses import dataclass, field
from functools import partial
from typing import Protocol

from games.tables import bell, heartbeat
from games.tables.actions import Receipt
from games.tables.attendant import Attendant, News, Order, Receipts
from games.tables.models import Table
from games.tables.rooms import Visitor
from games.tables.scenes import Scene
from games.tables.threads import in_thread, write_then_read

logger = logging.getLogger(__name__)


class Page(Protocol):
    def show(self, scene: Scene, receipt: Receipt | None) -> None: ...

    def dismiss(self) -> None: ...


@dataclass
class Place:
    page: Page
    orders: deque[Order] = field(default_factory=deque)  # until they are answered
    is_held: bool = False  # the first is a little early, and the others wait behind it


class Gathering:
    def __init__(self, table: Table) -> None:
        self._table_id = table.pk
        self._attendant = Attendant(table)
        self._loop = asyncio.get_running_loop()
        self._places: dict[Visitor, Place] = {}
        self._left: set[str] = set()
        self._on_trip = False
        self._roll_is_due = False
        self._stale = False  # the bell rang since the table was last read
        self._next_beat = heartbeat.after(heartbeat.INTERVAL, self._beat)

    @classmethod
    def join(cls, table: Table, visitor: Visitor, page: Page) -> "Gathering":
        if table.pk not in _gatherings:
            _gatherings[table.pk] = cls(table)
        gathering = _gatherings[table.pk]
        gathering._places[visitor] = Place(page)
        gathering._beat()
        return gathering

    def leave(self, visitor: Visitor) -> None:
        if self._places.pop(visitor, None):
            self._left.add(visitor.device)
            self._beat()

    def take(self, order: Order) -> int:
        """Queue an action behind its visitor's others, and say how many now wait."""
        if not (place := self._places.get(order.visitor)):
            return 0
        place.orders.append(order)
        self._set_off()
        return len(place.orders)

    def stir(self) -> None:
        """Ask for new scenes, from any thread."""
        self._stale = True
        if not self._on_trip:  # whose end looks at `_stale` again
            self._loop.call_soon_threadsafe(self._set_off)

    def _beat(self) -> None:
        self._next_beat.cancel()
        self._next_beat = heartbeat.after(heartbeat.INTERVAL, self._beat)
        self._roll_is_due = True
        self._set_off()

    def _set_off(self) -> None:
        if self._on_trip or _gatherings.get(self._table_id) is not self:
            return
        visitors = list(self._places)
        orders = [at.orders[0] for at in self._places.values() if at.orders and not at.is_held]
        if self._roll_is_due:
            left, self._left, self._roll_is_due = self._left, set(), False
            trip = in_thread(partial(self._roll_then_read, visitors, left))
        elif orders:
            perform = partial(self._attendant.perform, orders)
            trip = write_then_read(perform, partial(self._read, visitors))
        elif self._stale and visitors:
            trip = in_thread(partial(self._read, visitors, {}))
        else:
            if not visitors:
                self._end()
            return
        self._on_trip = True
        trip.add_done_callback(self._come_back)

    def _roll_then_read(self, visitors: list[Visitor], left: set[str]) -> News:
        self._attendant.take_roll(visitors, left)
        return self._read(visitors, {})

    def _read(self, visitors: list[Visitor], receipts: Receipts) -> News:
        self._stale = False
        return self._attendant.news(visitors, receipts)

    def _come_back(self, trip: asyncio.Future[News]) -> None:
        self._on_trip = False
        if error := trip.exception():
            if not isinstance(error, Table.DoesNotExist):
                logger.error("A table could not be served", exc_info=error)
            self._end()
            return
        for visitor, (scene, receipt) in trip.result().items():
            if place := self._places.get(visitor):
                self._deliver(place, scene, receipt)
        self._set_off()

    def _deliver(self, place: Place, scene: Scene, receipt: Receipt | None) -> None:
        if receipt and receipt.held:
            place.is_held = True
            self._loop.call_later((receipt.wait or 1) / 1000, self._release, place)
            receipt = None
        elif receipt:
            place.orders.popleft()
        place.page.show(scene, receipt)

    def _release(self, place: Place) -> None:
        place.is_held = False
        self._set_off()

    def _end(self) -> None:
        del _gatherings[self._table_id]
        self._next_beat.cancel()
        while self._places:  # their pages reconnect, and send again what is unanswered
            self._places.popitem()[1].page.dismiss()


_gatherings: dict[int, Gathering] = {}


def _on_ring(table_id: int) -> None:
    if gathering := _gatherings.get(table_id):
        gathering.stir()


bell.listeners.append(_on_ring)
