"""A match's state, derived from its log and remembered with the sequence number it stands for."""

from functools import reduce
from typing import Any

from games.matches.models import Match
from games.matches.recent import Recent
from games.rules.protocol import Move

_states: Recent[Any] = Recent()


def _key(match: Match) -> tuple[object, ...]:
    return match.pk, match.started_at  # a restored database may give the same id to another match


def moves(match: Match, after: int = 0) -> list[Move[Any]]:
    parse = match.definition.rules.parse
    events = match.events.filter(sequence__gt=after, sequence__lte=match.length)
    rows = events.values_list("seat", "action", "at", "lag")
    return [Move(seat, parse(action), at, lag) for seat, action, at, lag in rows]


def state_of(match: Match) -> Any:
    rules = match.definition.rules
    sequence, state = _states.get(_key(match)) or (None, None)
    if sequence == match.length:
        return state
    if sequence is None or sequence > match.length:
        sequence, state = 0, rules.set_up(match.setup)
    state = reduce(rules.apply, moves(match, after=sequence), state)
    remember(match, state)
    return state


def remember(match: Match, state: Any) -> None:
    _states.keep(_key(match), match.length, state)
