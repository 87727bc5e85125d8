"""Reading a match, and changing one.

A match and its seats are remembered with their table's revision, which saves a move four
queries. So whatever writes to either must do it inside `changing`, through the match it gives.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from copy import deepcopy
from typing import Any, TypeVar

from django.db import models, transaction
from django.db.models.base import ModelState

from games.matches.models import Match
from games.matches.recent import Recent
from games.tables.models import Table, touch

Row = TypeVar("Row", bound=models.Model)

_matches: Recent[Match] = Recent()  # by code: a restored database may give an id to another table


def _load(code: str) -> Match:
    match = Match.objects.select_related("table").get(table__code=code)
    match.seating  # noqa: B018 (read now, with the match)
    return match


def reading(table: Table) -> Match:
    """A match that others may be reading too: do not change it."""
    revision, match = _matches.get(table.code) or (None, None)
    if match is None or revision != table.revision:
        _matches.keep(table.code, table.revision, match := _load(table.code))
    return match


@contextmanager
def changing(table_id: int) -> Iterator[Match]:
    """A table's match, locked and current. Its pages see the change once the block commits."""
    with transaction.atomic():
        code, revision = touch(table_id)
        known_at, known = _matches.get(code) or (None, None)
        match = _own_copy(known) if known and known_at == revision - 1 else _load(code)
        yield match
        _matches.keep(code, revision, match)


def _own_copy(shared: Match) -> Match:
    match = _copy(shared, shared._state.fields_cache)
    match.options, match.plans = deepcopy(shared.options), dict(shared.plans)
    # With no way back to a match: that cycle would leave each move's copy to the collector.
    match.seating = [_copy(seat, {}) for seat in shared.seating]
    return match


def _copy(row: Row, related: Mapping[str, Any]) -> Row:
    """As `copy.copy`, which takes ten times longer by way of pickling's hooks."""
    twin, state = object.__new__(type(row)), ModelState()
    vars(state).update(vars(row._state), fields_cache=dict(related))
    vars(twin).update(vars(row), _state=state)
    return twin
