"""From a set-up and its log back to the state, and a log's form as JSON lines."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from functools import reduce
from itertools import accumulate
from typing import Any

from games.rules.protocol import ActionT, Move, Rules, Setup, StateT


def replay(
    rules: Rules[StateT, ActionT, Any], setup: Setup, moves: Iterable[Move[ActionT]]
) -> StateT:
    return reduce(rules.apply, moves, rules.set_up(setup))


def states(
    rules: Rules[StateT, ActionT, Any], setup: Setup, moves: Iterable[Move[ActionT]]
) -> Iterator[StateT]:
    """The state as set up, then after each move."""
    return accumulate(moves, rules.apply, initial=rules.set_up(setup))


def dump_log(
    rules: Rules[Any, ActionT, Any], setup: Setup, moves: Iterable[Move[ActionT]]
) -> Iterator[str]:
    """The set-up on the first line, then `[seat, at, lag, action]` for each move."""
    yield _compact(asdict(setup))
    for move in moves:
        yield _compact([move.seat, move.at, move.lag, rules.dump(move.action)])


def parse_log(
    rules: Rules[Any, ActionT, Any], lines: Iterable[str]
) -> tuple[Setup, list[Move[ActionT]]]:
    setup, *moves = map(json.loads, lines)
    return Setup(**setup), [Move(seat, rules.parse(do), at, lag) for seat, at, lag, do in moves]


def _compact(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
