"""A match's state, derived from its log and remembered with the sequence number it stands for."""

import threading
from collections import OrderedDict
from functools import reduce
from typing import Any

from django.db import transaction

from games.matches.models import Match
from games.rules.protocol import Move

REMEMBERED = 2000

_known: OrderedDict[object, tuple[int, Any]] = OrderedDict()
_lock = threading.Lock()


def _key(match: Match) -> object:
    return match.pk, match.started_at  # a restored database may give the same id to another match


def moves(match: Match, after: int = 0) -> list[Move[Any]]:
    parse = match.definition.rules.parse
    events = match.events.filter(sequence__gt=after, sequence__lte=match.length)
    rows = events.values_list("seat", "action", "at", "lag")
    return [Move(seat, parse(action), at, lag) for seat, action, at, lag in rows]


def state_of(match: Match) -> Any:
    rules = match.definition.rules
    sequence, state = _known.get(_key(match), (None, None))
    if sequence == match.length:
        return state
    if sequence is None or sequence > match.length:
        sequence, state = 0, rules.set_up(match.setup)
    state = reduce(rules.apply, moves(match, after=sequence), state)
    remember(match, state)
    return state


def remember(match: Match, state: Any) -> None:
    """Only once committed: after a rollback, this sequence number will be another move's."""
    key, entry = _key(match), (match.length, state)

    def store() -> None:
        with _lock:
            _known[key] = entry
            _known.move_to_end(key)
            if len(_known) > REMEMBERED:
                _known.popitem(last=False)

    transaction.on_commit(store)
