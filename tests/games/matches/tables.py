"""Matches for tests, and a wall clock that they move by hand."""

from random import Random

import pytest

from games.matches import clock, lifecycle, log, states
from games.matches.access import changing
from games.matches.models import Match
from games.rules.protocol import Level


class Wall:
    now = 1_800_000_000_000


@pytest.fixture
def wall(monkeypatch):
    moment = Wall()
    monkeypatch.setattr(clock, "wall", lambda: moment.now)
    monkeypatch.setattr(log, "_random", Random(7))
    return moment


def started(game, *players, **options):
    """A player is a device's name or a bot's level."""
    match = lifecycle.open_match(game, "anne")
    for player in players or ("anne", "basile"):
        who = {"bot": player} if isinstance(player, Level) else {"device": player, "name": player}
        lifecycle.add_seat(match, **who)
    match.options = options
    lifecycle.start(match)
    return fresh(match)


def fresh(match):
    return Match.objects.get(pk=match.pk)


def submit(match, seat, request=None, **action):
    with changing(match.table_id) as locked:
        log.advance(locked, log.Submission(seat, match.definition.rules.parse(action), request))


def view(match, seat=None):
    return match.definition.rules.view(states.state_of(fresh(match)), seat)


def play_out(match, wall, moves=5000):
    """Let the game's best bot choose for every seat, until the end or for that many moves."""
    game, random = match.definition, Random(1)
    for _ in range(moves):
        with changing(match.table_id) as match:
            if match.ended_at:
                break
            state = states.state_of(match)
            plans = [
                (plan.at, seat, plan.action)
                for seat in range(len(match.seating))
                if (
                    plan := game.bot.plan(
                        game.rules.view(state, seat), match.time, Level.HARD, random
                    )
                )
            ]
            deadline = game.rules.deadline(state)
            if plans and not (deadline and deadline.at <= min(plans)[0]):
                at, seat, action = min(plans)
                wall.now = match.zero + at
                log.advance(match, log.Submission(seat, action))
            else:
                wall.now = match.zero + deadline.at
                log.advance(match)
    return fresh(match)
