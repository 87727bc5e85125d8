"""The database work of one table's sockets. Its gathering runs it in a thread, a job at a time."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from games.tables import actions, presence, rooms
from games.tables.actions import Receipt
from games.tables.models import Table, check_still_open, revision_of
from games.tables.rooms import Form, Visitor
from games.tables.scenes import Scene

RELOAD_TIME = 4  # seconds for which a page that closed still counts as there


@dataclass(frozen=True)
class Order:
    visitor: Visitor
    form: Form
    lag: int


Receipts = dict[Visitor, Receipt]
News = dict[Visitor, tuple[Scene, Receipt | None]]


class Attendant:
    def __init__(self, table: Table) -> None:
        self._table = table  # only its revision is kept current
        self._shown: dict[Visitor, int] = {}  # the revision of each visitor's last scene

    def take_roll(self, visitors: Collection[Visitor], left: Collection[str]) -> None:
        check_still_open(self._table)
        presence.mark(self._table.pk, left, RELOAD_TIME)
        presence.mark(self._table.pk, {visitor.device for visitor in visitors})
        self._current_room().attend()

    def perform(self, orders: Sequence[Order]) -> Receipts:
        check_still_open(self._table)
        return {o.visitor: actions.perform(self._table, o.visitor, o.form, o.lag) for o in orders}

    def news(self, visitors: Collection[Visitor], receipts: Receipts) -> News:
        """From one reading of the table, a scene for whoever is behind or awaits a receipt."""
        room, revision = self._current_room(), self._table.revision
        shown, self._shown = self._shown, dict.fromkeys(visitors, revision)
        return {
            visitor: (Scene.of(room, visitor), receipts.get(visitor))
            for visitor in visitors
            if shown.get(visitor) != revision or visitor in receipts
        }

    def _current_room(self) -> rooms.Room:
        _code, self._table.revision = revision_of(self._table.pk)
        return rooms.enter(self._table)
