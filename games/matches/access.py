"""Reading a match, and changing one.

A match and its seats are remembered with their table's revision, which saves a move four
queries. So whatever writes to either must do it inside `changing`, through the match it gives.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy, deepcopy

from django.db import transaction

from games.matches.models import Match
from games.matches.recent import Recent
from games.tables.models import Table, touch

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
    match = copy(shared)
    match.options, match.plans = deepcopy(shared.options), dict(shared.plans)
    match.seating = [copy(seat) for seat in shared.seating]
    for seat in match.seating:
        # A seat that pointed back at a match would keep each move's copy for the collector.
        seat._state.fields_cache.clear()
    return match
