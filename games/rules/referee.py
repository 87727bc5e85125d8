"""The order of things, for live matches and simulations alike: deadlines, the move, draws."""

from dataclasses import dataclass
from random import Random
from typing import Any, Generic

from games.rules.protocol import ActionT, Move, Rules, Setup, StateT


@dataclass(frozen=True, slots=True)
class Step(Generic[StateT, ActionT]):
    """A new state, and the moves to log that led to it."""

    state: StateT
    moves: tuple[Move[ActionT], ...] = ()


def begin(
    rules: Rules[StateT, ActionT, Any], setup: Setup, random: Random
) -> Step[StateT, ActionT]:
    """Set a match up and make its opening draws, at time 0."""
    return _draw(rules, Step(rules.set_up(setup)), 0, random)


def catch_up(
    rules: Rules[StateT, ActionT, Any], state: StateT, now: int, random: Random
) -> Step[StateT, ActionT]:
    """Let every deadline that is due by `now` happen, each at its own time."""
    step: Step[StateT, ActionT] = Step(state)
    while (due := rules.deadline(step.state)) and due.at <= now:
        step = _draw(rules, _apply(rules, step, Move(None, due.action, due.at)), due.at, random)
    return step


def play(
    rules: Rules[StateT, ActionT, Any], state: StateT, move: Move[ActionT], random: Random
) -> Step[StateT, ActionT]:
    """Apply a seat's move, after the deadlines before it and with the draws that it calls for.

    On `Illegal` there is nothing to log: the deadlines are still due, at the same times.
    """
    step = catch_up(rules, state, move.at, random)
    return _draw(rules, _apply(rules, step, move), move.at, random)


def _apply(
    rules: Rules[StateT, ActionT, Any], step: Step[StateT, ActionT], move: Move[ActionT]
) -> Step[StateT, ActionT]:
    return Step(rules.apply(step.state, move), (*step.moves, move))


def _draw(
    rules: Rules[StateT, ActionT, Any], step: Step[StateT, ActionT], at: int, random: Random
) -> Step[StateT, ActionT]:
    while (action := rules.draw(step.state, random)) is not None:
        step = _apply(rules, step, Move(None, action, at))
    return step
